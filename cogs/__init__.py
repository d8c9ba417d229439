"""Slash commands. A cog parses, calls a use case and shows the answer."""
