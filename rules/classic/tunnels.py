"""Tunnels and vents: fighters who are held back from the set-up, and arrive as their first turn ends."""

from typing import Literal

from rules.classic.battle import Battle
from rules.classic.deployment import deploy
from rules.classic.missions import step
from rules.classic.openings import in_reserve
from rules.classic.state import Fighter, SetupStep, Zone
from rules.core.engine import Question
from rules.core.geometry import Point, ahead, bearing
from rules.core.names import either

MOST = 3
KEEP_AWAY = 8
_LEFT_BEHIND = 2
_BOT_SENDS_ONE_IN = 4
_WAYS: dict[str, tuple[str, Literal["ground", "raised"], str]] = {
    "classic.tunnels": ("tunnels", "ground", "at ground level"),
    "classic.vents": ("vents", "raised", "above ground level"),
}

CHOICES = tuple(SetupStep(way, side) for side in (0, 1) for way, _, _ in _WAYS.values())
"""A scenario that allows infiltration takes these steps before anybody is set up."""


def _sent(battle: Battle, side: int, rule: str) -> list[Fighter]:
    return [each for each in battle.gang(side) if each.arrives == rule and each.condition == "reserve"]


def _reach(fighter: Fighter) -> float:
    return max((mode.range[1] for gun in fighter.weapons for mode in gun.modes if mode.range), default=0)


def _choose(battle: Battle, side: int, rule: str, answer: str | None) -> Question | None:
    """The bot sends those with the shortest reach, and keeps its leader and heavy weapons with the gang."""
    if rule not in battle.state.perks[side]:
        return None
    way = _WAYS[rule][0]
    if answer not in (None, "auto", "done"):
        battle.fighter(answer or "").arrives = rule
    left = [
        each
        for each in in_reserve(battle, side, infiltrating=False)
        if not each.captive and "infiltrates" not in each.never
    ]
    sent = _sent(battle, side, rule)
    room = max(0, min(MOST - len(sent), len(left) - _LEFT_BEHIND))
    if answer == "auto":
        light = [each for each in left if not each.leader and not each.carries("heavy")]
        for fighter in sorted(light, key=_reach)[: min(room, len(left) // _BOT_SENDS_ONE_IN)]:
            fighter.arrives = rule
    elif answer != "done" and room:
        choices = {"done": "Nobody else"} if sent else {"auto": "Choose for me", "done": "Nobody"}
        choices |= {fighter.id: fighter.name for fighter in left[: 25 - len(choices)]}
        prompt = f"Who goes through the {way}? Up to {room}{' more' if sent else ''} may."
        return Question(side=side, rule=rule, topic="set-up", prompt=prompt, choices=choices)
    if names := [fighter.name for fighter in _sent(battle, side, rule)]:
        battle.log(rule, f"{either(names, 'and')} will come through the {way}.")
    return None


@step("tunnels")
def _tunnels(battle: Battle, side: int, answer: str | None) -> Question | None:
    return _choose(battle, side, "classic.tunnels", answer)


@step("vents")
def _vents(battle: Battle, side: int, answer: str | None) -> Question | None:
    return _choose(battle, side, "classic.vents", answer)


def arrivals(battle: Battle) -> list[SetupStep]:
    """The steps that bring the active side's fighters on and then pass the turn, if any are to come."""
    side = battle.state.active
    if any(_sent(battle, side, rule) for rule in _WAYS):
        return [SetupStep("tunnels/arrive", side), SetupStep("first-turn", 1 - side)]
    return []


@step("tunnels/arrive")
def _arrive(battle: Battle, side: int, _answer: str | None) -> None:
    board = battle.state.board
    placing: dict[str, Zone] = {}
    centre = Point(board.width / 2, board.depth / 2)
    marks = [each.at for each in battle.gang(1 - side) if each.present] or [centre]
    enemy = Point(sum(at.x for at in marks) / len(marks), sum(at.y for at in marks) / len(marks))
    flank = ahead(enemy, bearing(enemy, centre) + 60, KEEP_AWAY + 4)
    for rule, (way, level, where) in _WAYS.items():
        text = f'from the {way}, {where} and {KEEP_AWAY}" or more from the enemy'
        zone = Zone(rule=rule, text=text, ideal=flank, clear=KEEP_AWAY, level=level)
        zones = {fighter.id: zone for fighter in _sent(battle, side, rule)}
        deploy(battle, zones)
        placing |= zones
    battle.state.placing = placing
