"""Tyranid splinter fleets, for Battlefleet Gothic."""
