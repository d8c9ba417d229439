"""Battles of any game: their use cases and their SQL. Nothing here knows Discord's objects."""
