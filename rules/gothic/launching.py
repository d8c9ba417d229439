"""Tubes and bays."""

import math
from typing import Literal

from rules.core.engine import Option
from rules.core.errors import RefusalError
from rules.core.geometry import ahead, bearing, turn_between
from rules.gothic import condition, hooks
from rules.gothic.actions import Direct, Launch
from rules.gothic.aiming import asteroids_round
from rules.gothic.battle import Battle, in_contact, middle, nearest, nearest_units
from rules.gothic.flight import cannot_direct, next_id, task_for
from rules.gothic.profiles import OrdnanceType, Weapon
from rules.gothic.space import arcs_of, cm, distance, entry
from rules.gothic.state import ORDNANCE_RADIUS, Ship, Unit, Wave

System = Literal["tubes", "bay"]
LEAST_TO_SPLIT, LEAST_PART = 7, 3
_LISTED = 3
_FLIGHTS = 3
"""Torpedoes are offered against targets within so many moves."""


def system_of(kind: OrdnanceType) -> System:
    return "tubes" if "torpedo" in kind.roles else "bay"


def _launchers(ship: Ship, system: System) -> list[Weapon]:
    return [each for each in ship.profile.weapons if each.kind == system and condition.working(ship, each)]


def capacity(ship: Ship, system: System) -> int:
    return math.ceil(sum(each.strength for each in _launchers(ship, system)) * condition.ordnance_share(ship))


def ready(battle: Battle, ship: Ship, kind: OrdnanceType) -> int:
    """The strength of that ordnance that it could launch now."""
    system = system_of(kind)
    loaded = ship.tubes_loaded if system == "tubes" else ship.bays_loaded
    rest = "bay" in ship.turn.launched if system == "bay" else (ship.turn.salvo or ("",))[0] == kind.name
    left = capacity(ship, system) - ship.turn.launched.get(system, 0) if loaded or rest else 0
    if (
        left <= 0
        or condition.silenced(battle, ship)
        or (system == "tubes" and asteroids_round(battle, ship.at))
    ):
        return 0
    return left


def kinds(battle: Battle, ships: list[Ship]) -> dict[str, OrdnanceType]:
    """What these ships could launch now."""
    known = battle.codex.ordnance
    return {
        key: known[key] for ship in ships for key in ship.profile.ordnance if ready(battle, ship, known[key])
    }


def room_for_craft(battle: Battle, ship: Ship) -> float:
    """How many more markers its fleet may have in play."""
    if ship.bonus("no-craft-limit"):
        return math.inf
    known = battle.codex.ordnance
    bays = sum(
        math.ceil(sum(bay.strength for bay in _launchers(each, "bay")) / (2 if each.crippled else 1))
        for each in battle.fleet(ship.side)
        if not any("mine" in known[key].roles for key in each.profile.ordnance)
    )
    flying = (wave for wave in battle.state.waves if wave.side == ship.side and wave.craft)
    return bays - sum(wave.strength + wave.fighters for wave in flying)


def speed_of(ship: Ship, kind: OrdnanceType) -> float:
    return kind.speed or min(each.range for each in _launchers(ship, "tubes"))


def heading_for(ship: Ship, kind: OrdnanceType, target: Ship | Wave | None) -> float:
    if target is None:
        return ship.heading
    turn = turn_between(ship.heading, bearing(ship.at, target.at))
    if system_of(kind) == "tubes" and all(len(each.arcs) == 1 for each in _launchers(ship, "tubes")):
        turn = max(-45, min(45, turn))
    return (ship.heading + turn) % 360


def strikes_now(ship: Ship, kind: OrdnanceType, target: Ship | Wave) -> bool:
    """Whether what it launched at a target would reach it in this turn's ordnance phase."""
    heading = heading_for(ship, kind, target)
    start = ahead(ship.at, heading, ship.radius)
    reach = ORDNANCE_RADIUS + (target.radius if isinstance(target, Ship) else ORDNANCE_RADIUS)
    return entry(start, ahead(start, heading, speed_of(ship, kind)), target.at, reach) is not None


def _wave(ship: Ship, kind: OrdnanceType, strength: int, heading: float) -> Wave:
    at, speed = ahead(ship.at, heading, ship.radius), speed_of(ship, kind)
    return Wave(
        id="",
        side=ship.side,
        kind=kind,
        strength=strength,
        speed=speed,
        at=at,
        heading=heading,
        source=ship.id,
    )


def release(battle: Battle, ship: Ship, kind: OrdnanceType, strength: int, heading: float) -> list[Wave]:
    """Put markers at the edge of its base. Mines go singly, fanned out."""
    waves = [_wave(ship, kind, strength, heading)]
    if "mine" in kind.roles:
        waves = [_wave(ship, kind, 1, heading + 40 * (n - (strength - 1) / 2)) for n in range(strength)]
    friends = [ship, *(each for each in battle.beside(ship) if each.side == ship.side)]
    beside = [each.id for each in battle.state.waves if distance(each.at, ship.at) <= ship.radius + 3]
    for wave in waves:
        wave.id, wave.passed = next_id(battle), [*(each.id for each in friends), *beside]
    battle.state.waves += waves
    return waves


def _target(battle: Battle, target: str, ship: Ship) -> Ship | Wave | None:
    if not target:
        return None
    if wave := battle.wave(target):
        return wave
    if not (ships := battle.named(target)):
        raise RefusalError(f"{battle.name_of(target)} is not on the table.")
    return nearest(ships, ship.at)


def _loads(
    battle: Battle, unit: Unit, action: Launch, kind: OrdnanceType, only: str
) -> list[tuple[Ship, int]]:
    """Which ships launch, and how much. Everything that could be refused is refused here."""
    members = [ship for ship in battle.members(unit) if only in ("", ship.id)]
    carriers = [
        ship for ship in members if action.kind in ship.profile.ordnance and _launchers(ship, system_of(kind))
    ]
    if not carriers:
        raise RefusalError(f"{unit.name} has nothing working that launches {kind.name}.")
    if not (ships := [ship for ship in carriers if ready(battle, ship, kind)]):
        raise RefusalError(f"{unit.name} {_unready(battle, carriers[0], kind)}.")
    if action.strength is not None and action.strength < 1:
        raise RefusalError("Launch at least 1.")
    room = (
        room_for_craft(battle, ships[0])
        if system_of(kind) == "bay" and "mine" not in kind.roles
        else math.inf
    )
    if room < 1:
        raise RefusalError("Your fleet has as many attack craft in play as it has bays. Recall some first.")
    loads = []
    for ship in ships:
        left, target = ready(battle, ship, kind), _target(battle, action.target, ship)
        if (action.strength or 0) > left:
            raise RefusalError(f"{ship.name} can launch at most {left}.")
        if strength := int(min(action.strength or left, room)):
            _check_load(battle, ship, action, kind, strength, target)
            loads.append((ship, strength))
            room -= strength
    return loads


def _unready(battle: Battle, ship: Ship, kind: OrdnanceType) -> str:
    if silenced := condition.silenced(battle, ship):
        return silenced
    if not capacity(ship, system_of(kind)):
        return "is crippled, and cannot launch"
    if system_of(kind) == "tubes" and asteroids_round(battle, ship.at):
        return "cannot fire torpedoes among asteroids"
    return "must Reload Ordnance first"


def _check_load(
    battle: Battle, ship: Ship, action: Launch, kind: OrdnanceType, strength: int, target: Ship | Wave | None
) -> None:
    if action.fighters and (
        system_of(kind) != "bay" or "fighter" in kind.roles or "fighters" not in ship.profile.ordnance
    ):
        raise RefusalError("Only bombers and assault boats take a fighter escort.")
    if not 0 <= action.fighters < strength:
        raise RefusalError(f"The wave is {strength} strong, so at most {strength - 1} can be its escort.")
    if system_of(kind) == "tubes":
        if isinstance(target, Ship) and target.side == ship.side:
            raise RefusalError(f"{target.name} is on your own side.")
        heading = heading_for(ship, kind, target)
        if ship.turn.salvo and (abs(turn_between(heading, ship.turn.salvo[1])) < 1 or strength < LEAST_PART):
            raise RefusalError(f"The second part of a salvo needs another bearing, and {LEAST_PART} or more.")
    elif "mine" not in kind.roles:
        order = Direct("", "attack", action.target)
        if objection := cannot_direct(battle, _wave(ship, kind, strength, 0), order):
            raise RefusalError(objection)


def launch(battle: Battle, unit: Unit, action: Launch, *, only: str = "", rule: str = "") -> None:
    """``only`` names the one member that launches, and ``rule`` what made it, if its player did not."""
    if action.kind not in battle.codex.ordnance:
        raise RefusalError("There is no such ordnance.")
    kind = battle.codex.ordnance[action.kind]
    loads = _loads(battle, unit, action, kind, only)
    for ship, _ in loads:
        hooks.EXPOSED.all(battle, ship, None)
    launched: list[Wave] = []
    aimed = [
        (ship, strength, _target(battle, action.target, ship))
        for ship, strength in loads
        if ship.profile.ordnance
    ]
    for ship, strength, target in sorted(
        aimed, key=lambda each: -distance(each[0].at, (each[2] or each[0]).at)
    ):
        heading = heading_for(ship, kind, target)
        _spend(ship, kind, strength, heading)
        joined = next((wave for wave in launched if in_contact(battle.ship(wave.source), ship)), None)
        if joined and "mine" not in kind.roles:
            joined.strength += strength - action.fighters
            joined.fighters += action.fighters
            continue
        for wave in release(battle, ship, kind, strength - action.fighters, heading):
            wave.fighters, wave.target = action.fighters, task_for(battle, wave, action.target)
            launched.append(wave)
    if launched:
        what = ", ".join(
            f"{wave.strength}{f'+{wave.fighters}' * bool(wave.fighters)} ({wave.id})" for wave in launched
        )
        at = f" for {battle.name_of(action.target)}" if action.target else ""
        also = filter(None, ["gothic.launching", rule])
        battle.log(kind.rule, f"{unit.name} launches {kind.name}{at}: strength {what}.", also=also)


def _spend(ship: Ship, kind: OrdnanceType, strength: int, heading: float) -> None:
    system, turn = system_of(kind), ship.turn
    if system == "bay":
        ship.bays_loaded = False
    else:
        whole = capacity(ship, system)
        splits = (
            ship.tubes_loaded and whole >= LEAST_TO_SPLIT and LEAST_PART <= strength <= whole - LEAST_PART
        )
        ship.tubes_loaded, turn.salvo = False, (kind.name, heading) if splits else None
    turn.launched[system] = turn.launched.get(system, 0) + strength


def pre_launch(battle: Battle, ship: Ship) -> None:
    """A ship whose ordnance starts in play puts out one load of each system, and stays loaded."""
    rules, known = ship.rules("pre-launched"), battle.codex.ordnance
    loads = {system_of(known[key]): known[key] for key in reversed(ship.profile.ordnance)} if rules else {}
    for system, kind in loads.items():
        if strength := capacity(ship, system):
            release(battle, ship, kind, strength, ship.heading + 180 * (system == "bay"))
            battle.log(rules[0], f"{ship.name} starts with {kind.name} in play, strength {strength}.")


def launches(battle: Battle, unit: Unit) -> list[Option]:
    """The launches worth listing."""
    members = battle.members(unit)
    found: list[Option] = []
    for key, kind in kinds(battle, members).items():
        ships = [ship for ship in members if key in ship.profile.ordnance and ready(battle, ship, kind)]
        strength = sum(ready(battle, ship, kind) for ship in ships)
        if system_of(kind) == "tubes":
            found += _salvos(battle, unit, key, ships, strength)
        elif "mine" in kind.roles:
            found.append(
                Option(Launch(unit.id, key), f"Lay {kind.name}", f"{strength} · they seek the nearest enemy")
            )
        elif (room := room_for_craft(battle, ships[0])) >= 1:
            found += _sorties(battle, unit, key, ships, int(min(strength, room)))
    return found


def _salvos(battle: Battle, unit: Unit, key: str, ships: list[Ship], strength: int) -> list[Option]:
    kind, lead = battle.codex.ordnance[key], ships[0]
    reach, arcs = speed_of(lead, kind) * _FLIGHTS, _launchers(lead, "tubes")[0].arcs
    ahead_of = [
        enemy
        for enemy in battle.enemies(unit.side)
        if distance(lead.at, enemy.at) <= reach and set(arcs_of(lead.at, lead.heading, enemy.at)) & set(arcs)
    ]
    found = []
    for enemy in nearest_units(ahead_of, middle(ships), _LISTED):
        aims = [(ship, heading_for(ship, kind, nearest(battle.named(enemy.unit), ship.at))) for ship in ships]
        if any(ship.turn.salvo and abs(turn_between(aim, ship.turn.salvo[1])) < 1 for ship, aim in aims):
            continue
        away = distance(lead.at, enemy.at)
        words = [f"strength {strength}", cm(away), "strikes this turn" * strikes_now(lead, kind, enemy)]
        if kind.roles == ("torpedo",) and any(friend_in_line(battle, ship, aim, away) for ship, aim in aims):
            words.append("a friend is in the way")
        label = f"{kind.name.capitalize()} at {battle.name_of(enemy.unit)}"
        found.append(
            Option(Launch(unit.id, key, enemy.unit), label, " · ".join(filter(None, words)), at=enemy.at)
        )
    return found


def friend_in_line(battle: Battle, ship: Ship, heading: float, length: float) -> bool:
    end = ahead(ship.at, heading, length)
    return any(
        not in_contact(ship, friend) and entry(ship.at, end, friend.at, friend.radius + ORDNANCE_RADIUS)
        for friend in battle.fleet(ship.side)
    )


def _sorties(battle: Battle, unit: Unit, key: str, ships: list[Ship], strength: int) -> list[Option]:
    kind, lead = battle.codex.ordnance[key], ships[0]
    name = kind.name.capitalize()
    found = [Option(Launch(unit.id, key), f"Launch {kind.name}", f"{strength} · they pick their own target")]
    if kind.roles != ("fighter",):
        for enemy in nearest_units(battle.enemies(unit.side), middle(ships), 2):
            now = " · strikes this turn" * strikes_now(lead, kind, enemy)
            detail = f"{strength} · {cm(distance(lead.at, enemy.at))}{now}"
            label = f"{name} at {battle.name_of(enemy.unit)}"
            found.append(Option(Launch(unit.id, key, enemy.unit), label, detail, at=enemy.at))
    if "fighter" in kind.roles:
        detail = f"{strength} · they ride with it and intercept ordnance"
        found.append(Option(Launch(unit.id, key, lead.id), f"{name} to patrol {lead.name}", detail, "other"))
    return found
