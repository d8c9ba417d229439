"""Classic Necromunda (the 2003 Underhive rules)."""
