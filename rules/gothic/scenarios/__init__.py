"""The six raid scenarios."""
