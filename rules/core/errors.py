"""Refusals: mistakes that a player can put right."""


class RefusalError(Exception):
    """Something the rules or the bot will not do. The message is plain text, fit to show the player."""
