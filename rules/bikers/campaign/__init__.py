"""Bikes and biker gangs between battles."""
