"""A Water Guild Infestation at a real table, as Discord shows it."""
