"""Cyborg cults between battles."""
