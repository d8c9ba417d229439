"""Draws a fleet battle as a star map."""
