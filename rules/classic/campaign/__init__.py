"""Classic Necromunda between battles: gangs, the sequences before and after a game, and trading."""
