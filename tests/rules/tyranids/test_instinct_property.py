"""Random skirmishes, judged by a referee that shares no code with the helm."""

import cmath
import math
import os
import random
from collections import Counter

import pytest

from rules.core.dice import SeededDice
from rules.gothic.battle import Battle
from rules.gothic.state import Task
from rules.gothic.turns import run_agenda
from rules.tyranids import instinct
from tests.support.swarm import Swarm

SKIRMISHES = int(os.environ.get("SKIRMISHES", "400"))
HULLS = {
    # speed, turn, distance before it, base radius
    "void-kraken": (15, 45, 15, 3),
    "beast": (20, 45, 15, 3),
    "pyroclaster": (20, 45, 10, 3),
    "razorfiend": (25, 45, 10, 1.6),
    "escort-drone": (15, 45, 0, 1.6),
    "prowler": (25, 90, 0, 1.6),
    "death-burner": (25, 90, 0, 1.6),
}
MARKER, SLACK = 1.25, 1e-3
MARGIN = 0.05
"""The search looks this far inside every limit, so that rounding decides nothing."""


def spot(point):
    return complex(point.x, point.y)


def on_table(at):
    return 0 <= round(at.real, 9) <= 180 and 0 <= round(at.imag, 9) <= 120


def gap(start, end, point):
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(start + (end - start) * min(1, max(0, along)) - point)


class Limits:
    """A normal move: so far ahead, one turn, and so far again."""

    def __init__(self, kind, ship, state):
        speed, self.turn, pivot, self.radius = HULLS[kind]
        crippled = ship.capital and 2 * ship.hits <= ship.profile.hits
        self.speed = max(0, speed - 5 * crippled - 10 * ("thrusters" in ship.criticals))
        self.pivot = max(0, pivot - 5 * ("tyranids.discharge-vents" in ship.traits))
        self.turn *= "engines" not in ship.criticals
        self.markers = [] if "tyranids.celestial-fins" in ship.traits else [spot(at) for at in state.blasts]
        self.at, self.bow = spot(ship.at), cmath.rect(1, math.radians(ship.heading - 90))

    def path(self, first, turn, second):
        corner = self.at + self.bow * first
        return self.at, corner, corner + self.bow * cmath.rect(second, math.radians(turn))

    def slowed(self, first, turn, second, slack):
        start, corner, end = self.path(first, turn, second)
        reach = self.radius + MARKER - slack
        return any(min(gap(start, corner, at), gap(corner, end, at)) <= reach for at in self.markers)

    def allows(self, first, turn, second, slack):
        if min(first, second) < 0 or (turn and (abs(turn) > self.turn + slack or first < self.pivot - SLACK)):
            return False
        length = first + second
        if length > self.speed + slack:
            return False
        most = max(0, self.speed - 5) if self.slowed(first, turn, second, slack) else self.speed
        onward = self.slowed(first, turn, second + self.speed - length, -slack)
        least = min(self.speed / 2, self.speed - 5) if onward and slack > 0 else self.speed / 2
        return least - slack <= length <= most + slack

    def can_board(self, enemy):
        centre, contact = spot(enemy.at), self.radius + enemy.radius - MARGIN
        if abs(centre - self.at) > self.speed + contact:
            return False
        ends = [
            centre + cmath.rect(contact * ring, math.tau * n / 36)
            for ring in (1, 0.7, 0.35)
            for n in range(36)
        ]
        moves = [(n / 4, 0, 0) for n in range(self.speed * 4 + 1)]
        for first in (n / 2 for n in range(self.pivot * 2, self.speed * 2)):
            polar = (cmath.polar((end - self.at) / self.bow - first) for end in ends)
            moves += [(first, math.degrees(angle), run) for run, angle in polar if first + run <= self.speed]
        return any(
            self.allows(*move, -MARGIN)
            and all(map(on_table, path := self.path(*move)))
            and abs(path[-1] - centre) <= contact + SLACK
            for move in moves
        )


def skirmish(rng):
    """Ships with no Hive Ship to spare, among enemies and blast markers, often near an edge."""
    void, kind = Swarm(), rng.choice(list(HULLS))
    centre = complex(rng.choice([8, 90, 172]), rng.choice([8, 60, 60]))
    heading = rng.uniform(0, 360)

    def near(least, most, spread=180):
        at = centre + cmath.rect(
            rng.uniform(least, most), math.radians(heading - 90 + rng.uniform(-spread, spread))
        )
        return min(180, max(0, at.real)), min(120, max(0, at.imag))

    traits = tuple(
        each for each in ("tyranids.discharge-vents", "tyranids.celestial-fins") if rng.random() < 0.15
    )
    places = [near(0, 7) for _ in range(1 if HULLS[kind][2] else rng.randint(2, 4))]
    for ship in void.squadron(0, kind, places, heading, traits=traits):
        if ship.capital:
            ship.hits = rng.choice([ship.hits, ship.hits, 4])
            ship.criticals = [each for each in ("engines", "thrusters") if rng.random() < 0.15]
    for _ in range(rng.randint(1, 3)):
        void.enemy(near(3, 30, 70), kind=rng.choice(["lunar", "retribution", "sword"]))
    void.blast(*(near(0, 22, 60) for _ in range(rng.choice([0, 0, 2, 6]))))
    void.state.units["A"].turn.automatic = "tyranids.instinct-drift"
    void.state.agenda = [Task("instinct-moves")]
    return void.state, kind


def as_one_turn(course):
    first, *rest = course.legs
    assert not any(leg.turn for leg in rest)
    return first.distance, first.turn, sum(leg.distance for leg in rest)


@pytest.mark.rule("tyranids.instinct-board", "tyranids.instinct-drift")
def test_an_instinctive_move_is_legal_and_boards_the_nearest_ship_that_any_legal_move_could(monkeypatch):
    seen, move = Counter(), instinct.move

    def judged(battle, unit, courses, opening, rule, prey, *, boarding):
        for ship_id, course in courses.items():
            ship, sailed = battle.ship(ship_id), as_one_turn(course)
            limits, where = Limits(kind, ship, battle.state), f"seed {seed}: {ship.name} {sailed}"
            assert limits.allows(*sailed, SLACK), where
            victim = battle.ship(prey[ship_id]) if ship_id in prey else None
            chosen = abs(spot(victim.at) - limits.at) if victim else math.inf
            nearer = [each for each in battle.enemies(0) if abs(spot(each.at) - limits.at) < chosen - SLACK]
            assert not any(map(limits.can_board, nearer)), where
            if victim:
                path = limits.path(*sailed)
                assert all(map(on_table, path)), where
                assert abs(path[-1] - spot(victim.at)) <= limits.radius + victim.radius + SLACK, where
                seen["found by the search too"] += limits.can_board(victim)
            elif rule == "tyranids.instinct-drift":
                assert not sailed[1], where
                assert sailed[0] == pytest.approx(limits.speed / 2) or limits.markers, where
            seen["boards" if victim else "does not"] += 1
        move(battle, unit, courses, opening, rule, prey, boarding=boarding)

    monkeypatch.setattr(instinct, "move", judged)
    for seed in range(SKIRMISHES):
        state, kind = skirmish(random.Random(seed))
        run_agenda(Battle(state, SeededDice(str(seed))))
        assert state.result or all(ship.turn.moved for ship in Battle(state).fleet(0)), seed
    assert min(seen["boards"], seen["does not"]) > SKIRMISHES / 2, seen
    assert seen["found by the search too"] > 0.95 * seen["boards"], seen
