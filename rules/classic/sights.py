"""Gunsights, and the chances that a target has to duck a shot that has hit."""

from rules.classic.battle import Battle, Shot
from rules.classic.checks import Outcomes, roll_over
from rules.classic.state import Fighter
from rules.core.events import Modifier
from rules.core.geometry import EPSILON

RED_DOT = "classic.red-dot-sight"
TELESCOPIC = "classic.telescopic-sight"
POUCH = "classic.blindsnake-pouch"
_DUCKS = {RED_DOT: ("may spot the red dot", 6), POUCH: ("may sense it coming, by a blindsnake pouch", 4)}


def take_aim(battle: Battle, shot: Shot, short: float) -> None:
    """Use the sight that helps most, before the range is counted. One that can be ducked comes last."""
    shooter, mode, sighting = shot.shooter, shot.mode, shot.sighting
    if mode.template == "flame" or (battle.own_turn(shooter) and shooter.turn.pace == "run"):
        return
    steady = not (shooter.turn.distance or sighting.fleeting)
    stretched = steady and shot.long and sighting.distance <= min(2 * short, _long(shot)) + EPSILON
    offers = [
        Modifier("classic.mono-sight", int(steady), "mono sight"),
        Modifier(
            "classic.infra-red-sight",
            int(steady and bool(sighting.cover) and not mode.sustained),
            "infra-red",
        ),
        Modifier(TELESCOPIC, stretched * (mode.to_hit[0] - mode.to_hit[1]), "telescopic sight"),
        Modifier(RED_DOT, 1, "red-dot sight"),
    ]
    useful = [
        each
        for each in offers
        if each.rule in shot.weapon.attachments
        and (each.value > 0 or (each.rule == TELESCOPIC and stretched))
    ]
    if best := max(useful, key=lambda each: each.value, default=None):
        shot.rules = (*shot.rules, best.rule)
        if best.rule == TELESCOPIC:
            shot.long = False
        else:
            shot.modifiers.append(best)


def _long(shot: Shot) -> float:
    return shot.mode.range[1] if shot.mode.range else 0


def _warnings(battle: Battle, shot: Shot, victim: Fighter) -> list[str]:
    if victim is not shot.target or not (RED_DOT in shot.rules or victim.has(POUCH)):
        return []
    if victim.device or not victim.alert:
        return []
    overwatch = not battle.own_turn(shot.shooter) and battle.state.phase in ("charges", "movement")
    return [RED_DOT] * (RED_DOT in shot.rules) + [POUCH] * (overwatch and victim.has(POUCH))


def ducks(battle: Battle, shot: Shot, victim: Fighter) -> bool:
    """Whether he avoids a hit altogether, and so is not even pinned."""
    outcomes = Outcomes("Ducks it.", "Too late.")
    return any(
        roll_over(battle, rule, f"{victim.name} {_DUCKS[rule][0]}", _DUCKS[rule][1], outcomes)
        for rule in _warnings(battle, shot, victim)
    )


def unducked_chance(battle: Battle, shot: Shot) -> float:
    chance = 1.0
    for rule in _warnings(battle, shot, shot.target) if shot.target else ():
        chance *= (_DUCKS[rule][1] - 1) / 6
    return chance
