"""Arenas for Spyrers. Those who are shot at have ten wounds or more, so that wounds can be counted."""

from rules.core.geometry import Point
from rules.spyrer.defences import ASLEEP, SLEEPING, new_counter
from tests.support.arena import Arena
from tests.support.fights import bystanders


def hunting(kind, distance=8, traits=(), *, prey=None, shooting=True, **terrain):
    """A Spyrer whose turn it is, and a ganger called Blue at that range."""
    arena = Arena(**terrain)
    spyrer = arena.add(0, "Spyrer", (10, 24), kind, traits=traits)
    blue = arena.add(1, "Blue", (11 + distance, 24), **{"w": 9, **(prey or {})})
    bystanders(arena, 1)
    if shooting:
        arena.to_shooting()
    return arena, spyrer, blue


def under_fire(kind, gun, distance=8, **spyrer):
    """Red, who is BS3, is about to shoot a Spyrer who faces him unless told otherwise."""
    arena = Arena()
    red = arena.add(0, "Red", (10, 24), "heavy", [gun], w=9)
    spyrer = arena.add(1, "Spyrer", (11 + distance, 24), kind, w=9, **spyrer)
    arena.to_shooting()
    return arena, red, spyrer


def sleeper(arena, name, at, kind="malcadon", *, hidden=True, **more):
    spyrer = arena.add(1, name, at, kind, **more)
    spyrer.statuses[ASLEEP], spyrer.hidden = SLEEPING, hidden
    return spyrer


def asleep(*spyrers):
    return [ASLEEP in spyrer.statuses for spyrer in spyrers]


def counter(arena, at, owner):
    made = new_counter(sum(each.device for each in arena.state.fighters) + 1, owner)
    made.at, made.condition = Point(*at), "standing"
    arena.state.fighters.append(made)
    return made
