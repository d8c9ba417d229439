"""How the bot plays classic Necromunda."""
