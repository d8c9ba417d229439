"""The grapnel: fired at a place in one turn, and winched up to in the next."""

import math
from collections.abc import Iterator

from rules.classic.actions import Grapple, Winch
from rules.classic.aftermath import settle
from rules.classic.aiming import line_up, look, unable
from rules.classic.battle import Battle, Shot
from rules.classic.movement import begin, cannot_walk, close_charges
from rules.classic.odds import LONGEST_SHOT
from rules.classic.profiles import Mode
from rules.classic.routes import crawls, steps_of
from rules.classic.shooting import fire
from rules.classic.state import Fighter, Line, Move, Weapon
from rules.core.errors import RefusalError
from rules.core.events import Modifier
from rules.core.geometry import Point, inches
from rules.core.paths import Leg, Route
from rules.core.sight import Cover
from rules.core.squares import level_of

GRAPNEL = "classic.grapnel"
_APART = 4


def cannot_grapple(battle: Battle, fighter: Fighter) -> str | None:
    name, turn = fighter.name, fighter.turn
    if not fighter.has(GRAPNEL) or not fighter.hands or fighter.mounted:
        return f"{name} has no grapnel to hand."
    if battle.state.phase != "shooting":
        return "A grapnel is fired in the shooting phase."
    if hindrance := unable(fighter) or turn.busy or ("ran this turn" if turn.pace == "run" else ""):
        return f"{name} {hindrance} and cannot fire the grapnel."
    if turn.shots:
        return f"{name} has already fired this turn."
    return f"{name}'s grapnel is out of ammo." if GRAPNEL in fighter.used else None


def aim_grapnel(battle: Battle, fighter: Fighter, point: Point) -> Shot | str:
    """The shot, or a sentence that says why there is none."""
    reach, square = battle.figure(GRAPNEL, "range"), battle.square(point)
    if not battle.fits(fighter, point) or point == fighter.at:
        return f"There is no room for {fighter.name} to land at {square}."
    sighting = look(battle, fighter, point)
    if sighting is None:
        return f"{fighter.name} cannot see {square}."
    mode = Mode(range=(reach, reach), strength=0, ammo=int(battle.figure(GRAPNEL, "ammo")))
    launcher = Weapon(rule=GRAPNEL, name="grapnel", kind="pistol", modes=(mode,))
    shot = line_up(battle, fighter, launcher, mode, None, sighting._replace(cover=Cover.NONE), point)
    if shot is None:
        return f"{square} is {inches(sighting.distance)} away; a grapnel reaches {inches(reach)}."
    shot.modifiers.append(Modifier("classic.small-target", -1, "small target"))
    return shot if shot.needs <= LONGEST_SHOT else f"{fighter.name} would need {shot.needs} to hit {square}."


def anchors(battle: Battle, fighter: Fighter) -> Iterator[Shot]:
    """Shots at raised places that lie well apart, those nearest the enemy first."""
    if not fighter.has(GRAPNEL) or cannot_grapple(battle, fighter):
        return
    marks = [enemy.at for enemy in battle.enemies(fighter)] or [fighter.at]
    reach = battle.figure(GRAPNEL, "range") + 1
    raised = [s.at for s in battle.terrain.spots if level_of(s.at.z) and math.dist(s.at, fighter.at) <= reach]
    chosen = [fighter.at]
    for point in sorted(raised, key=lambda point: min(math.dist(point, mark) for mark in marks)):
        if all(math.dist(point, other) >= _APART for other in chosen):
            shot = aim_grapnel(battle, fighter, point)
            if isinstance(shot, Shot):
                chosen.append(point)
                yield shot


def grapple(battle: Battle, fighter: Fighter, order: Grapple) -> None:
    shot = cannot_grapple(battle, fighter) or aim_grapnel(battle, fighter, order.to)
    if isinstance(shot, str):
        raise RefusalError(shot)
    fighter.turn.busy = "fired a grapnel this turn"
    fire(battle, shot, GRAPNEL)
    if shot.weapon.lost:
        fighter.used.append(GRAPNEL)
    if shot.landed:
        fighter.line = Line(fighter.at, order.to, battle.next_turn_of(fighter))
        text = f"The grapnel bites at {battle.square(order.to)}. {fighter.name} can winch there next turn."
        battle.log(GRAPNEL, text)
    settle(battle)


def way_to_winch(battle: Battle, fighter: Fighter) -> Point | str:
    """Where his line would take him, or why it cannot."""
    line = fighter.line
    if line is None or line.turn != battle.state.turn or line.start != fighter.at:
        return f"{fighter.name} has no grapnel line to winch along."
    if reason := cannot_walk(battle, fighter):
        return reason
    if crawls(fighter):
        return f"{fighter.name} can only crawl."
    if other := battle.in_the_way(fighter, line.end):
        return f"{other.name} is in the way at {battle.square(line.end)}."
    return line.end


def winch(battle: Battle, fighter: Fighter, _order: Winch) -> None:
    end = way_to_winch(battle, fighter)
    if isinstance(end, str):
        raise RefusalError(end)
    close_charges(battle)
    if not isinstance(way_to_winch(battle, fighter), str):
        length = math.dist(fighter.at, end)
        steps = steps_of(Route(fighter.at, (Leg(end, length, "climb"),), length))
        begin(battle, Move(fighter=fighter.id, pace="walk", steps=steps, rules=(GRAPNEL,)))
