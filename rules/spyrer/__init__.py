"""Spyrer hunting teams, after "Death Stalks the Underhive" by Jervis Johnson."""
