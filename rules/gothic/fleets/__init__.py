"""Building fleets: ships from options, the limits of each list, and the ready-made fleets."""
