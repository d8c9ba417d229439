"""Leagues, whatever their game: members, rosters, fixtures, matches, standings and corrections."""
