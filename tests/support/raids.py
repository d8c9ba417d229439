"""Laying out scenarios with objectives in the arena, and reporting them as table games."""

from rules.classic.battle import Battle
from rules.classic.codex import Engagement, Recruit, codex
from rules.classic.ending import finish
from rules.classic.muster import blank_battle, enlist
from rules.classic.scenarios.sentries import ON_DUTY
from rules.classic.state import Marker
from rules.core.board import Board
from rules.core.dice import ScriptedDice
from rules.core.geometry import Point
from tests.support.arena import Arena


def raid(scenario="the-raid", **terrain):
    """Side 0 may leave by the west edge."""
    arena = Arena(scenario, **terrain)
    arena.state.exit = "west"
    return arena


def post(arena, name, at, **options):
    """A sentry, who faces west."""
    sentry = arena.add(1, name, at, **options)
    sentry.statuses["classic.sentries"], arena.state.quiet = ON_DUTY, True
    return sentry


def unplaced(name, side):
    return enlist(Recruit(name=name, type="ganger"), name, side)


def drop_loot(arena, *places):
    arena.state.markers += [Marker(kind="loot", at=Point(*place)) for place in places]


def feats(fighter):
    """His experience after the D6 for surviving."""
    return [award.points for award in fighter.experience[1:]]


def table_game(scenario, sizes=(2, 2), house=None):
    """The state of a game played at a table, by so many Orlocks and Goliaths, leaders left at home."""
    forces = tuple(
        codex().forces[name].model_copy(update={"fighters": codex().forces[name].fighters[1 : 1 + size]})
        for name, size in zip(("orlock", "goliath"), sizes, strict=True)
    )
    engagement = Engagement(forces=forces, ratings=(1000, 1000), house=house or {})
    state = blank_battle(scenario, engagement, Board(id="table", name="Table"))
    state.turn = 1
    for fighter in state.fighters:
        fighter.condition = "standing"
    return state


def report(state, winner, *faces):
    """Everyone rolls 1 for surviving, and then these dice are rolled."""
    dice = ScriptedDice([1] * len(state.fighters) + list(faces))
    finish(Battle(state, dice), winner, "classic.bottle", "Reported.")
    assert not dice.left
    return state.spoils
