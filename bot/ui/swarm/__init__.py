"""A Tyranid fleet at a real table, as Discord shows it."""
