"""The ordnance phase: every marker flies by itself, to the task that it was given or the best in reach."""

from functools import partial

from rules.core.errors import RefusalError
from rules.core.events import Trace
from rules.core.geometry import Point, ahead, bearing, turn_between
from rules.gothic.actions import Direct
from rules.gothic.battle import Battle, nearest
from rules.gothic.hooks import Encounter
from rules.gothic.ordnance import (
    attack_ship,
    attacks,
    clash,
    clashes,
    remove,
    survives_blast,
    title,
    touching,
)
from rules.gothic.space import distance, entry, entry_to, gap_to, near_line, on_table, square
from rules.gothic.state import BLAST_RADIUS, ORDNANCE_RADIUS, Feature, Ship, Wave

_WORTH_A_DETOUR = 15
"""How much farther bombers will go for a capital ship."""
_HOMING = 45


def ordnance_phase(battle: Battle) -> None:
    state = battle.state
    battle.turret_targets.clear()
    for wave in sorted(state.waves, key=lambda wave: wave.side != state.active):
        if wave.strength:
            _fly(battle, wave)
    for wave in state.waves:
        wave.passed = []


def goal(battle: Battle, wave: Wave) -> Ship | Wave | None:
    """What it makes for: its task while that can be done, and otherwise its own choice."""
    state = battle.state
    if wave.target and not wave.can("mine"):
        if other := battle.wave(wave.target):
            return other
        known = wave.target in state.ships or wave.target in state.units
        if ships := [ship for ship in (battle.named(wave.target) if known else []) if ship.active]:
            return nearest(ships, wave.at)
    choices: list[tuple[float, Ship | Wave]] = []
    if wave.kind.roles != ("fighter",):
        bonus = _WORTH_A_DETOUR * wave.can("bomber")
        choices += [
            (distance(wave.at, each.at) - bonus * each.capital, each) for each in battle.enemies(wave.side)
        ]
    if wave.can("fighter"):
        choices += [(distance(wave.at, each.at), each) for each in state.waves if each.side != wave.side]
    return min(choices, key=lambda each: each[0])[1] if choices else None


def _path(battle: Battle, wave: Wave) -> float:
    """Point it the way that it will go, and say how far."""
    if wave.can("torpedo"):
        if wave.can("assault") and not wave.fresh and (target := goal(battle, wave)):
            turn = turn_between(wave.heading, bearing(wave.at, target.at))
            wave.heading = (wave.heading + max(-_HOMING, min(_HOMING, turn))) % 360
        return wave.speed
    target = None if wave.waits else goal(battle, wave)
    if target is None or (isinstance(target, Ship) and target.side == wave.side and touching(wave, target)):
        return 0
    wave.heading = bearing(wave.at, target.at)
    short = target.radius if isinstance(target, Ship) else 0
    return min(wave.speed, max(0, distance(wave.at, target.at) - short))


def _fly(battle: Battle, wave: Wave) -> None:
    length = _path(battle, wave)
    start, end, told = wave.at, ahead(wave.at, wave.heading, length), len(battle.events)
    wave.fresh = False
    for encounter in sorted(_encounters(battle, wave, end), key=lambda each: each.distance):
        wave.at = ahead(start, wave.heading, encounter.distance)
        if encounter.meet():
            break
    else:
        wave.at = end
        if not on_table(end):
            remove(battle, wave)
    if length and (wave.strength or len(battle.events) > told):
        trace = Trace("move", wave.side, (start, wave.at))
        battle.log(wave.kind.rule, f"{title(wave)} fly to {square(wave.at)}.", trace=trace)
        battle.events.insert(told, battle.events.pop())


def _encounters(battle: Battle, wave: Wave, end: Point) -> list[Encounter]:
    state, start = battle.state, wave.at
    span, tested = distance(start, end) + 2 * ORDNANCE_RADIUS + 3, False

    def cross_blast() -> bool:
        nonlocal tested
        already, tested = tested, True
        return not already and not survives_blast(battle, wave)

    def meet_ship(ship: Ship) -> bool:
        if attacks(wave, ship) and not (battle.blasts_on(ship) and cross_blast()):
            attack_ship(battle, wave, ship, ahead(wave.at, wave.heading, -0.01))
        return not wave.strength

    def meet_wave(other: Wave) -> bool:
        if other.strength and clashes(battle, wave, other):
            clash(battle, wave, other)
        return not wave.strength

    found: list[tuple[float | None, partial[bool]]] = []
    if start != end:
        found.append(
            (near_line(state.blasts, start, end, BLAST_RADIUS + ORDNANCE_RADIUS), partial(cross_blast))
        )
    for feature in state.sky.features:
        if feature.kind != "cloud":
            found.append(
                (entry_to(feature, start, end), partial(_meet_feature, battle, wave, feature, start))
            )
        elif start != end:
            found.append((entry_to(feature, start, end), partial(cross_blast)))
    for other in state.waves:
        if other is not wave and distance(start, other.at) <= span and clashes(battle, wave, other):
            found.append((entry(start, end, other.at, 2 * ORDNANCE_RADIUS), partial(meet_wave, other)))
    bound_for = goal(battle, wave) if wave.craft and wave.target else None
    for ship in state.ships.values():
        if distance(start, ship.at) <= span and attacks(wave, ship) and (bound_for in (None, ship)):
            found.append(
                (entry(start, end, ship.at, ship.radius + ORDNANCE_RADIUS), partial(meet_ship, ship))
            )
    return [Encounter(along, meet) for along, meet in found if along is not None]


def _meet_feature(battle: Battle, wave: Wave, feature: Feature, start: Point) -> bool:
    rule = {"asteroids": "gothic.asteroids", "rift": "gothic.rifts", "planet": "gothic.planets"}[feature.kind]
    if feature.kind == "planet" and not (wave.can("torpedo") and gap_to(feature, start)):
        return False
    if feature.kind == "asteroids" and not wave.can("torpedo") and (rolled := battle.dice.d6()) < 6:
        battle.log(rule, f"{title(wave)} thread the asteroids: rolls {rolled}.")
        return False
    battle.log(rule, f"{title(wave)} are lost to the {feature.kind}.")
    remove(battle, wave)
    return True


def next_id(battle: Battle) -> str:
    battle.state.launched += 1
    return f"w{battle.state.launched}"


def cannot_direct(battle: Battle, wave: Wave, action: Direct) -> str | None:
    if wave.can("mine") or wave.kind.roles == ("torpedo",):
        return f"{title(wave)} take no orders."
    if action.task != "attack" and not wave.craft:
        return f"{title(wave)} can only be steered at a ship."
    if action.task == "split" and wave.strength + wave.fighters < 2:
        return "A single marker cannot be split."
    if action.task != "attack" or not action.target:
        return None
    other = battle.wave(action.target)
    if other:
        hunts = wave.can("fighter") and other.side != wave.side
        return None if hunts else "Only fighters can be sent after ordnance, and only the enemy's."
    ships = [ship for ship in battle.named(action.target) if ship.active]
    if not ships:
        return f"{battle.name_of(action.target)} is not in the battle."
    if ships[0].side == wave.side:
        return None if wave.can("fighter") else "Only fighters can patrol a friendly ship."
    return "Fighters cannot harm a ship." if wave.kind.roles == ("fighter",) else None


def direct(battle: Battle, wave: Wave, action: Direct) -> None:
    if objection := cannot_direct(battle, wave, action):
        raise RefusalError(objection)
    if action.task == "recall":
        remove(battle, wave)
        text = "are recalled"
    elif action.task == "split":
        text = f"split off {_split(battle, wave).id}"
    else:
        wave.waits, wave.target = action.task == "wait", task_for(battle, wave, action.target)
        text = "will wait" if wave.waits else "will choose their own target"
        text = f"will make for {battle.name_of(wave.target)}" if wave.target else text
    battle.log("gothic.ordnance", f"{title(wave)} {text}.")


def task_for(battle: Battle, wave: Wave, target: str) -> str:
    """A patrol is of one ship, even when a squadron was named."""
    unit = battle.state.units.get(target)
    return nearest(battle.members(unit), wave.at).id if unit and unit.side == wave.side else target


def _split(battle: Battle, wave: Wave) -> Wave:
    """Its escort leaves it, or else half of it does."""
    part = wave.model_copy(update={"id": next_id(battle), "passed": [], "target": "", "fighters": 0})
    if wave.fighters:
        part.kind = battle.codex.ordnance["fighters"]
        part.strength, part.speed, wave.fighters = wave.fighters, part.kind.speed, 0
    else:
        part.strength = wave.strength // 2
        wave.strength -= part.strength
    battle.state.waves.append(part)
    return part
