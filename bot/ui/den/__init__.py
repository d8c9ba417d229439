"""A Spyrer den at a real table, as Discord shows it."""
