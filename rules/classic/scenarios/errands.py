"""Moves with a purpose: to pick up loot, to free a captive, or to leave the table."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.classic import hooks
from rules.classic.actions import Errand
from rules.classic.aftermath import settle
from rules.classic.battle import BASE, Battle
from rules.classic.missions import mission_of
from rules.classic.movement import begin, cannot_move, cannot_walk, check_go, close_charges
from rules.classic.openings import by_edge, from_edge
from rules.classic.routes import allowance, crawls, gaits, halts, plan, survey, too_near_to_run
from rules.classic.state import Fighter, Marker, Move
from rules.classic.travel import move_along
from rules.core.engine import Option
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON, Point, ahead, bearing, inches
from rules.core.names import fold
from rules.core.terrain import BASE_RADIUS

Task = Literal["loot", "captive", "exit"]
Pace = Literal["walk", "run", "crawl"]

LEAVING, FREEING = "classic.leaving-the-table", "classic.freeing-a-captive"
_AT_EDGE = BASE_RADIUS + 0.05
_RULES: dict[Task, tuple[str, ...]] = {"loot": (), "captive": (FREEING,), "exit": (LEAVING,)}


class Landmark(NamedTuple):
    task: Task
    name: str
    places: list[Point]
    """Where he could stand to do it, the nearest first."""


def may_loot(battle: Battle, fighter: Fighter) -> bool:
    """Where one side has an exit, the other is guarding the loot and leaves it where it is."""
    return not (battle.state.exit and fighter.side)


def at_exit(battle: Battle, fighter: Fighter, point: Point) -> bool:
    """Whether he could leave the table from there."""
    state = battle.state
    if not state.exit or fighter.side or point.z:
        return False
    return from_edge(state.board, state.exit, point) <= _AT_EDGE + EPSILON


def ways_out(battle: Battle, fighter: Fighter) -> list[Point]:
    """The places on the exit edge, the nearest to him first."""
    board, edge = battle.state.board, battle.state.exit
    along = (Point(n, n) for n in range(1, int(max(board.width, board.depth))))
    places = [by_edge(board, edge, point, _AT_EDGE) for point in (fighter.at, *along)]
    return sorted(filter(battle.terrain.standable, places), key=lambda place: math.dist(place, fighter.at))


def homeward(battle: Battle, fighter: Fighter) -> bool:
    """Whether all that the scenario still wants of him is to leave."""
    state = battle.state
    goal = mission_of(battle).goal(battle, fighter) if state.exit else None
    return bool(
        goal and not goal.target and from_edge(state.board, state.exit, goal.at) <= _AT_EDGE + EPSILON
    )


def _beside(fighter: Fighter, marker: Marker) -> list[Point]:
    if math.dist(fighter.at, marker.at) <= BASE + EPSILON:
        return [fighter.at]
    toward = bearing(marker.at, fighter.at)
    ring = [ahead(marker.at, toward + turn, BASE - 0.01) for turn in (0, 45, -45, 90, -90, 135, -135, 180)]
    return [marker.at, *ring] if marker.kind == "loot" else [*ring, marker.at]


def landmarks(battle: Battle, fighter: Fighter) -> Iterator[Landmark]:
    """What there is for him to do, however far off. Markers come nearest first."""
    state = battle.state
    for marker in sorted(state.markers, key=lambda each: math.dist(each.at, fighter.at)):
        if marker.prisoner and marker.prisoner.side == fighter.side:
            yield Landmark("captive", marker.prisoner.name, _beside(fighter, marker))
        elif marker.kind == "loot" and may_loot(battle, fighter):
            yield Landmark("loot", f"the loot at {battle.square(marker.at)}", _beside(fighter, marker))
    if state.exit and not fighter.side:
        there = at_exit(battle, fighter, fighter.at)
        yield Landmark("exit", f"the {state.exit} edge", [fighter.at] if there else ways_out(battle, fighter))


def landmark_named(battle: Battle, fighter: Fighter, word: str) -> Landmark | None:
    """The nearest ``loot``, the ``exit``, or the ``captive``, who may also go by his name."""
    if any(fold(word) in (fold(each.name), fold(each.tag)) for each in battle.present()):
        return None
    named = (each for each in landmarks(battle, fighter) if fold(word) in (each.task, fold(each.name)))
    return next((each for each in named if each.places), None)


def _paces(battle: Battle, fighter: Fighter, task: Task) -> list[Pace]:
    if crawls(fighter):
        return ["crawl"] if task == "exit" else []
    return ["walk"] if fighter.turn.walks or too_near_to_run(battle, fighter, fighter.at) else ["walk", "run"]


def errand_to(
    battle: Battle, fighter: Fighter, landmark: Landmark, only: Pace | None = None
) -> tuple[Errand, float] | None:
    """The slowest move that does it this turn, and its cost."""
    for pace in _paces(battle, fighter, landmark.task):
        budget = allowance(fighter, pace)
        near = [place for place in landmark.places if math.dist(place[:2], fighter.at[:2]) <= budget]
        if not near or only not in (None, pace):
            continue
        if near[0] == fighter.at:
            return Errand(fighter.id, fighter.at, pace, task=landmark.task), 0.0
        arounds = [survey(battle, fighter, gait, budget) for gait in gaits(fighter, pace, budget)]
        for place in near:
            if battle.fits(fighter, place) and any(around.cost(place) for around in arounds):
                found = plan(battle, fighter, place, pace, budget)
                if found and not halts(battle, fighter, pace, found.route):
                    return Errand(fighter.id, place, pace, task=landmark.task), found.route.cost
    return None


def errands(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """Those that he can carry out this turn."""
    if cannot_walk(battle, fighter):
        return
    offered = set()
    for landmark in landmarks(battle, fighter):
        found = errand_to(battle, fighter, landmark)
        if found and found[0] not in offered:
            errand, cost = found
            offered.add(errand)
            verb, note = {
                "loot": ("Pick up", "no shooting" * (errand.pace == "run")),
                "captive": ("Free", "takes the rest of the turn"),
                "exit": ("Leave by", "for good"),
            }[errand.task]
            detail = " · ".join(filter(None, [f"{errand.pace} {inches(cost)}", note]))
            option = Option(errand, f"{verb} {landmark.name}", detail, at=errand.to)
            # Leaving is kept out of the way of a stray tap until the job is done.
            early = errand.task == "exit" and not homeward(battle, fighter)
            yield option._replace(menu="other", at=None) if early else option


def run_errand(battle: Battle, fighter: Fighter, errand: Errand) -> None:
    if reason := cannot_walk(battle, fighter):
        raise RefusalError(reason)
    if not any(
        each.task == errand.task and errand.to in each.places for each in landmarks(battle, fighter)
    ) or (crawls(fighter) and errand.task != "exit"):
        raise RefusalError(f"There is nothing for {fighter.name} to do at {battle.square(errand.to)}.")
    found = None if errand.to == fighter.at else check_go(battle, fighter, errand)
    close_charges(battle)
    if cannot_move(battle, fighter):
        return
    if found is None:
        fighter.turn.moved, fighter.overwatch = True, False
        _carry_out(battle, fighter, _RULES[errand.task])
        settle(battle)
        return
    sprint = ["classic.sprint"] * (errand.pace == "run" and fighter.has("classic.sprint"))
    move = move_along(fighter, found, errand.pace, *_RULES[errand.task], *sprint)
    move.hide, move.facing = errand.hide, errand.facing
    fighter.turn.busy = found.gait.busy or fighter.turn.busy
    begin(battle, move)


@hooks.STEP.add
def _on_the_way(battle: Battle, fighter: Fighter, move: Move) -> None:
    if battle.state.markers or battle.state.exit:
        _carry_out(battle, fighter, move.rules if move.done == len(move.steps) - 1 else ())


def _carry_out(battle: Battle, fighter: Fighter, rules: tuple[str, ...]) -> None:
    """Loot is only claimed here: logging it would pause the move as if he had been shot at."""
    able = fighter.condition == "standing" and not fighter.broken and not fighter.mounted
    for marker in list(battle.state.markers):
        if able and math.dist(marker.at, fighter.at) <= BASE + EPSILON:
            if marker.kind == "loot" and may_loot(battle, fighter):
                marker.finder = marker.finder or fighter.id
            elif marker.prisoner and FREEING in rules:
                _free(battle, fighter, marker, marker.prisoner)
    if LEAVING in rules:
        leave_table(battle, fighter)


def leave_table(battle: Battle, fighter: Fighter) -> None:
    hooks.TAKE_STOCK.all(battle)
    fighter.condition, fighter.left, fighter.hidden, fighter.statuses = "reserve", True, False, {}
    battle.log(LEAVING, f"{fighter.name} leaves the table.")


def _free(battle: Battle, rescuer: Fighter, marker: Marker, captive: Fighter) -> None:
    others = [other.at for other in battle.present()]
    # An enemy may be standing on the marker, and only a charge may end touching one.
    others += [ahead(e.at, heading, 0.15) for e in battle.enemies(rescuer) for heading in range(0, 360, 45)]
    terrain, ground = battle.terrain, marker.at._replace(z=0.0)
    place = terrain.nearest_standable(marker.at, 6, others) or terrain.nearest_standable(ground, 48, others)
    captive.at, captive.condition, captive.facing = place or marker.at, "standing", rescuer.facing
    captive.turn.moved, captive.turn.busy = True, "has only just been freed"
    rescuer.turn.busy, rescuer.tallies["freed"] = f"is freeing {captive.name}", 1
    battle.state.markers.remove(marker)
    battle.state.fighters.append(captive)
    battle.log(FREEING, f"{rescuer.name} frees {captive.name}, who has only a knife.")
