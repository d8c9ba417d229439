"""Putting an objective down: a player picks one of a spread of legal places, or the dice do."""

import math
from collections.abc import Sequence

from rules.classic.battle import Battle
from rules.classic.codex import Recruit
from rules.classic.muster import enlist
from rules.classic.openings import EDGES, from_edge
from rules.classic.state import Fighter
from rules.core.engine import Question
from rules.core.geometry import Point, flat_distance
from rules.core.paths import UNREACHABLE, distance_field
from rules.core.terrain import BASE_RADIUS

GATEWAY, STILL = STRUCTURES = ("gateway", "water-still")
_OFFERED = 24
_GANGWAY = 2.0
"""Kept clear at the ends of ladders, which a structure would block."""
_PROFILE = {"t": "toughness", "w": "wounds"}


def sites(battle: Battle, margin: float, clear_of: Sequence[Point] = (), apart: float = 0) -> list[Point]:
    """Places that can be walked to, over ``margin`` from every edge and ``apart`` from other objectives.

    Limits that a league has made too tight for the board give way.
    """
    board, terrain = battle.state.board, battle.terrain
    way = distance_field(terrain, min((spot.at for spot in terrain.spots if not spot.at.z), key=sum))
    ends = [Point(*end) for ladder in board.ladders for end in (ladder.foot, ladder.head)]
    open_to_all = [
        spot.at
        for spot in terrain.spots
        if way(spot.at) < UNREACHABLE and all(math.dist(spot.at, end) >= _GANGWAY for end in ends)
    ]
    return [
        place
        for place in open_to_all
        if min(from_edge(board, edge, place) for edge in EDGES) > margin + BASE_RADIUS
        and all(flat_distance(place, other) >= apart + 2 * BASE_RADIUS for other in clear_of)
    ] or open_to_all


def _spread(places: list[Point]) -> list[Point]:
    chosen, room = [places[0]], [math.inf] * len(places)
    while len(chosen) < min(_OFFERED, len(places)):
        room = [min(far, math.dist(place, chosen[-1])) for far, place in zip(room, places, strict=True)]
        chosen.append(places[room.index(max(room))])
    return sorted(chosen)


def choose_site(
    battle: Battle, side: int, rule: str, what: str, places: list[Point], answer: str | None
) -> Question | Point:
    offered = {battle.square(place): place for place in _spread(places)}
    if answer is None and battle.state.by_hand[side]:
        choices = {square: f"{square}, {battle.terrain.place_name(at)}" for square, at in offered.items()}
        prompt, choices = f"Where do you put {what}?", {"auto": "Anywhere", **choices}
        return Question(side=side, rule=rule, topic="set-up", prompt=prompt, choices=choices)
    place = offered.get(answer or "") or battle.dice.pick(places)
    where = f"{battle.square(place)}, {battle.terrain.place_name(place)}"
    battle.log(rule, f"{battle.state.names[side]} put {what} at {where}.")
    return place


def build(battle: Battle, kind: str, name: str, rule: str, at: Point) -> None:
    """A structure of side 1's, with the Toughness and Wounds that its rule gives. Its id is its kind."""
    figures = {key: max(1, int(battle.figure(rule, f"{kind}-{word}"))) for key, word in _PROFILE.items()}
    structure = enlist(Recruit(name=name, type=kind, advances=figures), kind, 1, name[0])
    structure.at, structure.condition = at, "standing"
    battle.state.fighters.append(structure)


def structure(battle: Battle, kind: str) -> Fighter | None:
    return next((each for each in battle.state.fighters if each.kind == kind), None)
