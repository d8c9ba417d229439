"""The games themselves: no Discord, no SQL, no clock and no global random."""
