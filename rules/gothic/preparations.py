"""What sub-plots do to a fleet before it deploys. Each returns what its player is told."""

import math
from collections.abc import Callable

from rules.core.events import Modifier
from rules.core.names import counted, either
from rules.gothic.battle import Battle
from rules.gothic.codex import Effect, codex
from rules.gothic.damage import critical
from rules.gothic.fleets.ready import extra_unit
from rules.gothic.forces import Squadron, Vessel
from rules.gothic.muster import enlist
from rules.gothic.profiles import Changes, Profile
from rules.gothic.sky import scatter
from rules.gothic.state import Ship, Subplot


def ships_of(battle: Battle, side: int) -> list[Ship]:
    return [ship for ship in battle.state.ships.values() if ship.side == side]


def capitals(battle: Battle, side: int) -> list[Ship]:
    return [ship for ship in ships_of(battle, side) if ship.capital]


def _grant(ship: Ship, plot: Subplot, effect: Effect, value: int) -> None:
    name = codex().subplots[plot.rule].name.lower()
    ship.effects[effect] = [*ship.modifiers(effect), Modifier(plot.rule, value, name)]


def _gunnery_practice(battle: Battle, side: int, plot: Subplot) -> str:
    drilled = [ship for ship in capitals(battle, side) if battle.dice.d6() >= 4]
    for ship in drilled:
        _grant(ship, plot, "leadership/lock-on", 1)
    return f"+1 Ld for Lock On: {either([ship.name for ship in drilled] or ['no ship'], 'and')}."


def _extended_duty(battle: Battle, side: int, plot: Subplot) -> str:
    told = []
    for ship in capitals(battle, side):
        rolled = battle.dice.d6()
        if rolled == 1:
            lost = min(battle.dice.d3(), ship.hits - 1)
            ship.hits -= lost
            told.append(f"{ship.name} starts {counted(lost, 'hit')} down.")
        elif rolled == 2:
            _grant(ship, plot, "leadership/lock-on", -1)
            _grant(ship, plot, "leadership/reload", -1)
            told.append(f"{ship.name} has -1 Ld for Lock On and Reload Ordnance.")
    return " ".join(told) or "No ship is the worse for it."


def _meteor_storm(battle: Battle, side: int, plot: Subplot) -> str:
    struck = [ship for ship in capitals(battle, side) if battle.dice.d6() <= 3]
    battle.log(plot.rule, f"Meteors strike {either([ship.name for ship in struck] or ['no ship'], 'and')}.")
    for ship in struck:
        critical(battle, ship, spare=True)
    return ""


def _unexpected_help(battle: Battle, side: int, plot: Subplot) -> str:
    points = battle.dice.d3() * 50
    squadron = extra_unit(battle.state.fleets[side].faction, points)
    if squadron is None:
        return f"Help worth {points} points is offered, but no ship is that cheap."
    unit = enlist(battle.state, side, squadron)
    plot.ships = list(unit.ships)
    return f"Help worth up to {points} points arrives: {unit.name}."


def _navigational_hazards(battle: Battle, _side: int, _plot: Subplot) -> str:
    rolled = battle.dice.d6()
    clouds = (1, 1, 2, 2, 0)[rolled - 1] if rolled < 6 else battle.dice.d3()
    for _ in range(clouds):
        scatter(battle, "cloud")
    if rolled >= 5:
        scatter(battle, "asteroids")
    added = [counted(clouds, "cloud")] * bool(clouds) + ["an asteroid field"] * (rolled >= 5)
    return f"Added to the table: {either(added, 'and')}."


def _fresh_captain(battle: Battle, side: int, plot: Subplot) -> str:
    if not (ships := [ship for ship in capitals(battle, side) if not ship.flagship]):
        return ""
    ship = battle.dice.pick(ships)
    plot.ships = [ship.id]
    _grant(ship, plot, "leadership", -1)
    return f"{ship.name} has the fresh captain."


def _caught_napping(battle: Battle, side: int, plot: Subplot) -> str:
    plot.number = battle.dice.d3()
    return f"{battle.state.names[1 - side]} can take no special orders for {counted(plot.number, 'turn')}."


def _secret_intelligence(battle: Battle, side: int, _plot: Subplot) -> str:
    battle.state.fleets[side].rerolls += 1
    return ""


def _guns(profile: Profile, *, reach: float = 1, strength: float = 1) -> Profile:
    weapons = [
        each.model_copy(update={"range": each.range * reach, "strength": math.ceil(each.strength * strength)})
        if each.kind in ("battery", "lance")
        else each
        for each in profile.weapons
    ]
    return profile.model_copy(update={"weapons": tuple(weapons)})


_Refit = tuple[str, str, Callable[[Profile], Profile]]
"""What it touches, how it is told, and the change. A gain and a flaw never touch the same thing."""
_GAINS: tuple[_Refit, ...] = (
    ("range", "half as much gun range again", lambda profile: _guns(profile, reach=1.5)),
    ("shields", "+1 shield", lambda profile: profile.plus(Changes(shields=1))),
    ("speed", "+5 cm speed", lambda profile: profile.plus(Changes(speed=5))),
    ("hits", "+2 hits", lambda profile: profile.plus(Changes(hits=2))),
    ("turns", "90° turns", lambda profile: profile.model_copy(update={"turns": 90})),
    ("leadership", "+1 Ld", lambda profile: profile),
)
_FLAWS: tuple[_Refit, ...] = (
    ("shields", "-1 shield", lambda profile: profile.plus(Changes(shields=-1))),
    ("range", "half gun range", lambda profile: _guns(profile, reach=0.5)),
    ("hits", "-2 hits", lambda profile: profile.plus(Changes(hits=-2))),
    ("speed", "-5 cm speed", lambda profile: profile.plus(Changes(speed=-5))),
    ("leadership", "-1 Ld", lambda profile: profile),
    ("strength", "half gun strength", lambda profile: _guns(profile, strength=0.5)),
)


def _experimental_ship(battle: Battle, side: int, plot: Subplot) -> str:
    if not (ships := capitals(battle, side)):
        return ""
    ship, gain, flaw = battle.dice.pick(ships), battle.dice.pick(_GAINS), battle.dice.pick(_FLAWS)
    while flaw[0] == gain[0]:
        flaw = battle.dice.pick(_FLAWS)
    plot.ships, damage = [ship.id], ship.profile.hits - ship.hits
    ship.profile = flaw[2](gain[2](ship.profile))
    ship.hits = ship.began_with = max(1, ship.profile.hits - damage)
    if "leadership" in (gain[0], flaw[0]):
        _grant(ship, plot, "leadership", 1 if gain[0] == "leadership" else -1)
    return f"{ship.name} has {gain[1]}, but {flaw[1]}."


def _decoy(battle: Battle, side: int, plot: Subplot) -> str:
    if not (ships := capitals(battle, side)):
        return "You have no capital ship for it to pass as."
    model = min(ships, key=lambda ship: ship.points)
    name, profile = f"{model.name} II", model.profile.model_copy(update={"traits": ()})
    vessel = Vessel(name=name, hull="transport", profile=profile, points=model.points)
    plot.ships = list(enlist(battle.state, side, Squadron(name=name, ships=(vessel,))).ships)
    battle.ship(plot.ships[0]).effects.pop("pre-launched", None)
    return f"{name} is your decoy."


def _quick_strike(battle: Battle, _side: int, plot: Subplot) -> str:
    plot.number = battle.dice.total(2)
    return f"You must win within {plot.number} turns."


PREPARATIONS: dict[str, Callable[[Battle, int, Subplot], str]] = {
    "gothic.gunnery-practice": _gunnery_practice,
    "gothic.extended-duty": _extended_duty,
    "gothic.meteor-storm": _meteor_storm,
    "gothic.unexpected-help": _unexpected_help,
    "gothic.navigational-hazards": _navigational_hazards,
    "gothic.fresh-captain": _fresh_captain,
    "gothic.caught-napping": _caught_napping,
    "gothic.secret-intelligence": _secret_intelligence,
    "gothic.experimental-ship": _experimental_ship,
    "gothic.decoy": _decoy,
    "gothic.quick-strike": _quick_strike,
}
