"""The standard scenarios that have an objective, and the rules that they share."""
