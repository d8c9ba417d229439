"""Overwatch. The watcher's standing order picks the moment, so the mover never waits for an answer."""

from collections.abc import Iterator

from rules.classic.aiming import line_up, look, nearer_target, unable, unready
from rules.classic.battle import Battle, Shot, Sighting, in_front
from rules.classic.shooting import fire, forecast
from rules.classic.state import Fighter, Move, Watch
from rules.core.geometry import Point
from rules.core.sight import Cover


def guns(battle: Battle, watcher: Fighter) -> Iterator[tuple[int, int]]:
    """The weapons and modes that he could fire on overwatch."""
    for index, weapon in enumerate(watcher.weapons):
        if not unready(battle, weapon):
            for number, mode in enumerate(weapon.modes):
                if mode.effect != "smoke" and "classic.placed" not in mode.rules:
                    yield index, number


def fleeting(battle: Battle, watcher: Fighter, move: Move, all_round: bool = False) -> bool:
    """Whether the mover is charging, or is out of the watcher's sight at either end of the move."""
    return move.pace == "charge" or any(
        battle.sight(watcher, end.at) is Cover.BLOCKED or not (all_round or in_front(watcher, end.at))
        for end in (move.steps[0], move.steps[-1])
    )


def _sighting(battle: Battle, watcher: Fighter, at: Point, brief: bool) -> Sighting | None:
    sighting = look(battle, watcher, at) if in_front(watcher, at) else None
    return sighting._replace(fleeting=brief) if sighting else None


def _best_shot(
    battle: Battle, watcher: Fighter, target: Fighter, at: Point, brief: bool
) -> tuple[float, Shot, int, int] | None:
    sighting = _sighting(battle, watcher, at, brief)
    if sighting is None:
        return None
    close_only = battle.order(watcher.side, "overwatch") == "close"
    best = None
    for index, number in guns(battle, watcher):
        weapon = watcher.weapons[index]
        shot = line_up(battle, watcher, weapon, weapon.modes[number], target, sighting, at)
        if shot and not (close_only and shot.long):
            hit, harm = forecast(battle, shot)
            worth = (hit + 2 * harm) * max(1, 2 * shot.mode.sustained)
            if worth > (best[0] if best else 0):
                best = worth, shot, index, number
    return best


def _watching(battle: Battle, side: int) -> list[Fighter]:
    return [
        fighter
        for fighter in battle.state.fighters
        if fighter.overwatch
        and fighter.side == side
        and not unable(fighter)
        and battle.order(side, "overwatch") != "hold"
    ]


def lie_in_wait(battle: Battle, mover: Fighter, move: Move) -> None:
    """Choose, for each enemy on overwatch, the point of the move at which he will fire."""
    for watcher in _watching(battle, 1 - mover.side):
        brief = fleeting(battle, watcher, move)
        patient = battle.order(watcher.side, "overwatch") == "best"
        best = 0.0
        for number, step in enumerate(move.steps):
            if mover.hidden and battle.sight(watcher, step.at) is not Cover.NONE:
                continue
            found = _best_shot(battle, watcher, mover, step.at, brief)
            if found and found[0] > best:
                best, move.watches[watcher.id] = found[0], Watch(number, found[2], found[3])
                if not patient:
                    break


def spring(battle: Battle, mover: Fighter, move: Move) -> None:
    """Fire the shots that are due at this step, until one of them hits."""
    struck = len(battle.struck)
    for watcher_id, watch in move.watches.items():
        if watch.step != move.done or mover.hidden or any(each is mover for each in battle.struck[struck:]):
            continue
        watcher = battle.fighter(watcher_id)
        sighting = _sighting(battle, watcher, mover.at, fleeting(battle, watcher, move))
        weapon = watcher.weapons[watch.weapon]
        shot = sighting and line_up(battle, watcher, weapon, weapon.modes[watch.mode], mover, sighting)
        if shot and watcher.overwatch:
            watcher.overwatch = False
            fire(battle, shot, "classic.overwatch")


def last_chance(battle: Battle) -> None:
    """As the movement phase ends, those still on overwatch fire at whoever stands in their sights."""
    for watcher in _watching(battle, 1 - battle.state.active):
        shots = [
            found
            for enemy in battle.enemies(watcher)
            if enemy.up and not enemy.hidden and not enemy.foes
            if (found := _best_shot(battle, watcher, enemy, enemy.at, False))
            and not nearer_target(battle, found[1])
        ]
        if shots and watcher.overwatch:
            watcher.overwatch = False
            fire(battle, max(shots, key=lambda found: found[0])[1], "classic.overwatch")
