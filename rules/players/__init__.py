"""The bot as a player."""
