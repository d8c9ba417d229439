"""Losing one's footing near an edge, and hitting the ground."""

import math

from rules.core.checks import Outcomes
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point
from rules.core.terrain import bases_overlap
from rules.modern.agenda import task
from rules.modern.battle import Battle
from rules.modern.charts import FALLS
from rules.modern.checks import check
from rules.modern.hits import Hit
from rules.modern.profiles import Mode
from rules.modern.state import Fighter, Task
from rules.modern.wounds import strike

RULE = "modern.falling"
EDGE_RANGE = 0.5


@task("teeter")
def _teeter(battle: Battle, job: Task) -> None:
    fighter = battle.fighter(job.who)
    if fighter.present and fighter.role == "fighter":
        teeter(battle, fighter)


def teeter(battle: Battle, fighter: Fighter) -> None:
    """A low wall along the edge is a railing."""
    open_edge = battle.terrain.ledge(fighter.at, EDGE_RANGE)
    landing = open_edge or battle.terrain.without_clutter().ledge(fighter.at, EDGE_RANGE)
    if landing is None:
        return
    railing = Modifier(RULE, int(open_edge is None), "railing")
    what, outcomes = f"{fighter.name} teeters on the edge", Outcomes("Hangs on.", "Falls.")
    if not check(battle, fighter, "i", RULE, what, outcomes, [railing], one_fails=True):
        fall(battle, fighter, landing)


def fall(battle: Battle, fighter: Fighter, landing: Point) -> None:
    start = fighter.at
    beneath = [
        each
        for each in battle.state.fighters
        if each.present and each is not fighter and bases_overlap(each.at, landing)
    ]
    fighter.at = battle.room_near(fighter, landing)
    if activation := battle.activation_of(fighter):
        activation.actions = 0
    height = math.ceil(round(start.z - landing.z, 3))
    catfall = "catfall" in fighter.skills
    counts_as = math.ceil(height / 2) if catfall else height
    row = next((each for each in FALLS if counts_as >= each.inches), None)
    halved = f', halved to {counts_as}" by Catfall' * catfall
    landed_on = "".join(f", onto {each.name}" for each in beneath)
    hurt = f"a hit at S{row.strength}, AP {row.ap}, damage {row.damage}" if row else "too short to hurt"
    battle.log(
        RULE,
        f'{fighter.name} falls {height}"{halved}, to {battle.square(fighter.at)}{landed_on}: {hurt}.',
        also=["modern.catfall"] * catfall,
        trace=Trace("move", fighter.side, (start, fighter.at)),
    )
    for each in (fighter, *beneath):
        if each.condition == "standing":
            each.condition = "pinned"
        if row:
            mode = Mode(strength=row.strength, ap=row.ap, damage=row.damage)
            strike(battle, Hit(each, mode, row.strength, "fall" if each is fighter else "mishap", RULE))
