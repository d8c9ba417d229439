"""The screens of a league, whatever its game."""
