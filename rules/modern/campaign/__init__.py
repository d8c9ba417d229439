"""What happens to a modern gang between its battles."""
