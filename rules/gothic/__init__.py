"""Battlefleet Gothic: fleet battles on a star map, and the campaigns between them."""
