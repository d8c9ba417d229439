"""What every game shares: dice, tables, the board, the engine, events and the rule catalogue."""
