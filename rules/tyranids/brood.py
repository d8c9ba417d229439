"""Telling Tyranid ships from others, and one kind from another."""

from rules.gothic.state import Ship

FACTION = "tyranids"


def is_tyranid(ship: Ship) -> bool:
    return ship.faction == FACTION


def is_hive(ship: Ship) -> bool:
    return ship.hull == "hive-ship"


def is_vanguard_drone(ship: Ship) -> bool:
    return ship.hull == "vanguard-drone"


def is_vanguard(ship: Ship) -> bool:
    return ship.hull in ("vanguard-drone", "kraken")
