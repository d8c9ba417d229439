"""Scenarios as the engine runs them."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.engine import Option, Scenario
from rules.core.geometry import Point
from rules.core.playbook import Playbook
from rules.gothic.battle import Battle
from rules.gothic.forces import Engagement
from rules.gothic.state import Ship, Task, Unit


@dataclass(frozen=True)
class Mission:
    scenario: Scenario
    points: tuple[int, int]
    """The size of each side's ready-made fleet."""
    steps: tuple[Task, ...]
    """Deployment, and settling who goes first."""
    battlezones: tuple[str, ...]
    """Those that the dice choose among."""
    rounds: int | None = None
    """Left out, it runs until a fleet is gone or the house limit is reached."""
    central_planet: bool = False
    objection: Callable[[Engagement], str | None] = lambda _engagement: None
    score: Callable[[Battle, int], int] | None = None
    """In place of the standard victory points."""
    misplaced: Callable[[Battle, Unit, Point], str | None] = lambda _battle, _unit, _at: None
    """Why a unit cannot be set up at a point of its zone."""
    facing: Callable[[Battle, Unit, Point], float | None] = lambda _battle, _unit, _at: None
    """The way that it must face there."""
    unready: Callable[[Battle, int], str | None] = lambda _battle, _side: None
    """Why a side's deployment cannot stand."""
    remedy: Callable[[Battle, int], Option | None] = lambda _battle, _side: None
    """A step towards one that can."""
    goal: Callable[[Battle, Unit], Point | None] = lambda _battle, _unit: None
    """Where the scenario wants a unit to go, for menus and for the bot."""
    escapes: Callable[[Battle, Ship], bool] = lambda _battle, _ship: False
    """Whether a ship that has just left the table has won through."""


_PLAYBOOK = Playbook[Mission]()
register, missions = _PLAYBOOK.register, _PLAYBOOK.missions


def mission_of(battle: Battle) -> Mission:
    return missions()[battle.state.scenario]


def last_round(battle: Battle) -> int:
    return mission_of(battle).rounds or int(battle.figure("gothic.turn", "last-round"))
