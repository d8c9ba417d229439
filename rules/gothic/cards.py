"""Ships and battles in words."""

from collections import Counter
from collections.abc import Iterator

from rules.core.geometry import compass
from rules.core.names import counted
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle, middle
from rules.gothic.damage import CRITICALS
from rules.gothic.ending import score
from rules.gothic.flight import goal
from rules.gothic.helm import movers
from rules.gothic.leadership import for_test
from rules.gothic.missions import last_round
from rules.gothic.orders import unloaded
from rules.gothic.profiles import ORDERS
from rules.gothic.space import square
from rules.gothic.state import Ship, Unit, Wave
from rules.gothic.subplots import briefing

_FATES = {
    "reserve": "in reserve",
    "drifting": "a drifting hulk",
    "blazing": "a blazing hulk",
    "destroyed": "destroyed",
    "disengaged": "disengaged",
    "escaped": "through the blockade",
}


def headline(battle: Battle) -> str:
    state = battle.state
    if state.result:
        return f"Battle over in turn {state.round}"
    if not state.turn:
        return f"Set-up: {state.names[state.question.side if state.question else state.active]}"
    return f"Turn {state.round} of {last_round(battle)}: {state.names[state.active]}, {state.phase}"


def tally(battle: Battle, side: int) -> str:
    ships = [ship for ship in battle.state.ships.values() if ship.side == side]
    counts = {
        "crippled": sum(ship.active and ship.crippled for ship in ships),
        "in reserve": sum(ship.fate == "reserve" for ship in ships),
        "lost": sum(ship.lost for ship in ships),
        "gone": sum(ship.fate in ("disengaged", "escaped") for ship in ships),
    }
    words = [
        counted(sum(ship.active for ship in ships), "ship"),
        *(f"{n} {what}" for what, n in counts.items() if n),
    ]
    parts = [
        ", ".join(words),
        f"score {score(battle, side)}" * bool(battle.state.turn),
        _to_move(battle, side),
    ]
    return "; ".join(filter(None, parts))


def _to_move(battle: Battle, side: int) -> str:
    """Said only part of the way through the phase, when it is easy to lose count."""
    state = battle.state
    if state.result or state.phase != "movement" or state.active != side:
        return ""
    left = [unit.id for unit in battle.units(side) if movers(battle, unit)]
    begun = any(ship.turn.moved for ship in battle.fleet(side))
    return f"to move: {', '.join(left)}" if left and begun else ""


def tagged(battle: Battle, target: str) -> str:
    """The log knows a ship by its name and the map by its tag, so a menu gives both."""
    return battle.name_of(target) + f" ({target})" * (not battle.wave(target))


def status(battle: Battle, unit: Unit) -> str:
    roster, members = battle.roster(unit), battle.members(unit)
    if not members:
        return _FATES[min(roster, key=lambda ship: ship.lost).fate]
    first = members[0]
    words = [
        f"{square(middle(members))}, heading {compass(first.heading)}",
        f"{len(members)} of {len(roster)} ships"
        if len(roster) > 1
        else f"{first.hits}/{first.profile.hits} hits",
        "crippled" * any(ship.crippled for ship in members),
        *(CRITICALS[each] for each in dict.fromkeys(first.criticals) if len(members) == 1),
        "needs reloading" * any(map(unloaded, members)),
        ORDERS[first.order] if first.order else "",
        "on standby" * unit.standby,
        "on instinct" * bool(unit.turn.automatic),
        "boarding" * any(ship.turn.boarding for ship in members),
    ]
    return ", ".join(filter(None, words))


def wave_status(wave: Wave) -> str:
    escort = f" with {counted(wave.fighters, 'fighter')}" if wave.fighters else ""
    return f"{square(wave.at)}, strength {wave.strength}{escort}"


def wave_card(battle: Battle, wave: Wave) -> list[str]:
    lines = [f"{wave.kind.name.capitalize()} · {wave_status(wave)} · speed {wave.speed:g} cm"]
    if wave.kind.roles == ("torpedo",):
        return [*lines, f"Running {compass(wave.heading)}"]
    target = None if wave.waits else goal(battle, wave)
    return [*lines, f"Making for {battle.name_of(target.id)}" if target else "Waiting"]


def _profile(ship: Ship, count: int) -> Iterator[str]:
    profile = ship.profile
    armour = (
        f"{profile.prow_armour}+ prow, {profile.armour}+" if profile.prow_armour else f"{profile.armour}+"
    )
    yield (
        f"{f'{count} × ' * (count > 1)}{profile.name} · {profile.type}/{profile.hits} · {profile.speed} cm · "
        f"{profile.turns}° · shields {profile.shields} · armour {armour} · turrets {profile.turrets}"
    )
    yield from (f"• {weapon.describe()}" for weapon in profile.weapons)


def _condition(battle: Battle, ship: Ship) -> str:
    if not ship.active:
        return f"{ship.tag} {ship.name}: {_FATES[ship.fate]}"
    words = [
        f"{square(ship.at)}, heading {compass(ship.heading)}",
        f"{ship.hits}/{ship.profile.hits} hits",
        f"shields {condition.shields(battle, ship)}/{ship.profile.shields}" * bool(ship.profile.shields),
        "crippled" * ship.crippled,
        *(CRITICALS[each] for each in ship.criticals),
        "tubes empty" * (not ship.tubes_loaded),
        "bays empty" * (not ship.bays_loaded),
        "grappled" * battle.grappled(ship),
        "out of formation" * (ship not in battle.formation(battle.unit(ship.unit))),
    ]
    return f"{ship.tag} {ship.name}: {', '.join(filter(None, words))}"


def card(battle: Battle, unit: Unit) -> list[str]:
    roster, members, fleet = battle.roster(unit), battle.members(unit), battle.state.fleets[unit.side]
    lines = [f"{status(battle, unit)} · {sum(ship.points for ship in roster)} points"]
    if members and (leadership := for_test(battle, members)).base:
        commanders = [ship.commander for ship in members if ship.commander]
        lines.append(" · ".join([str(leadership), *commanders, f"fleet re-rolls {fleet.rerolls}"]))
    lines += hooks.NOTES.all(battle, unit)
    classes = Counter(ship.profile for ship in members or roster)
    for profile, count in classes.items():
        lines += _profile(next(ship for ship in roster if ship.profile == profile), count)
    if traits := dict.fromkeys(battle.codex.traits[key].name for ship in roster for key in ship.traits):
        lines.append(", ".join(traits))
    lines += [_condition(battle, ship) for ship in members or roster[:1]]
    if (plot := fleet.subplot) and plot.rule:
        named = "".join(f" ({battle.ship(each).name})" for each in plot.ships[:1])
        lines.append(f"Fleet's sub-plot{named}: {briefing(plot.rule)}")
    return lines
