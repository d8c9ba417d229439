"""What a ship can still do, given its damage and its orders."""

import math

from rules.gothic import hooks
from rules.gothic.battle import Battle
from rules.gothic.profiles import Weapon
from rules.gothic.state import Critical, Ship

MANOEUVRES = ("all-ahead-full", "come-to-new-heading", "burn-retros")
PERMANENT: tuple[Critical, ...] = ("bridge", "shields")
BRACED = 4, "gothic.brace"
_USUAL = hooks.Crippling("gothic.crippled")


def crippling(ship: Ship) -> hooks.Crippling | None:
    return (hooks.CRIPPLING.first(ship) or _USUAL) if ship.crippled else None


def weakened(ship: Ship) -> bool:
    crippled = crippling(ship)
    return bool(crippled and crippled.weakens_defences)


def speed(ship: Ship) -> int:
    return max(0, ship.profile.speed - 5 * ship.crippled - 10 * ("thrusters" in ship.criticals))


def shield_value(ship: Ship) -> int:
    if ship.hulk or "shields" in ship.criticals:
        return 0
    return math.ceil(ship.profile.shields / 2) if weakened(ship) else ship.profile.shields


def shields(battle: Battle, ship: Ship) -> int:
    """Those that are working."""
    value = shield_value(ship)
    return value and max(0, value - battle.blasts_on(ship))


def turrets(ship: Ship) -> int:
    if ship.hulk:
        return 0
    return math.ceil(ship.profile.turrets / 2) if weakened(ship) else ship.profile.turrets


def save(ship: Ship) -> tuple[int, str] | None:
    """The roll that saves a point of damage or a hit-and-run attack, and its rule."""
    if rules := ship.rules("save"):
        return ship.bonus("save"), rules[0]
    return BRACED if ship.order == "brace" else None


def working(ship: Ship, weapon: Weapon) -> bool:
    return weapon.mount not in ship.criticals


def gun_share(ship: Ship) -> float:
    """How much of its batteries' and lances' strength it has."""
    share = 0.5 if ship.crippled else 1.0
    if ship.order == "brace":
        return share / 2
    if ship.order in MANOEUVRES and not ship.bonus("full-guns"):
        return share * (0.75 if ship.bonus("steady-guns") else 0.5)
    return share


def gun_rules(ship: Ship) -> list[str]:
    """The rules that have a say in that."""
    crippled = crippling(ship)
    rules = [crippled.rule] if crippled else []
    if ship.order in MANOEUVRES:
        rules += [f"gothic.{ship.order}", *ship.rules("full-guns"), *ship.rules("steady-guns")]
    return rules


def ordnance_share(ship: Ship) -> float:
    crippled = crippling(ship)
    return (crippled.ordnance if crippled else 1) * (0.5 if ship.order == "brace" else 1)


def silenced(battle: Battle, ship: Ship) -> str:
    """Why it can neither fire nor launch."""
    if battle.state.units[ship.unit].standby:
        return "is on standby"
    if ship.turn.boarding:
        return "is boarding"
    return ship.turn.silenced or ("is grappled" if battle.grappled(ship) else "")
