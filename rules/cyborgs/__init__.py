"""Cyborg cults, after fan rules adapted from Robert J. Reiner's Pit Slave gangs."""
