"""Numbered SQL, applied in order to each server's database."""
