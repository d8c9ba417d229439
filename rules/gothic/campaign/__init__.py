"""A Battlefleet Gothic campaign: fleet registers, renown, repairs and appeals."""
