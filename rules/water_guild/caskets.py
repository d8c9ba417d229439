"""Setting out the loot caskets, and who holds them at the end."""

import math

from rules.core.geometry import Point
from rules.core.measure import within
from rules.core.squares import level_of
from rules.modern.agenda import task
from rules.modern.battle import Battle
from rules.modern.loot import bypassed
from rules.modern.muster import marker
from rules.modern.placing import ZONES, Zone, set_down
from rules.modern.routes import danger_at
from rules.modern.state import Fighter, Placing, Task
from rules.water_guild.instinct import CASKETS

RULE = "water_guild.battlefield"
ON_EACH_LEVEL = 2
"""At least so many go on the ground, and so many above it."""
_SHORTLIST = 6


@task("place-casket")
def _place(battle: Battle, job: Task) -> None:
    number = int(job.other)
    casket = marker("casket", f"c{number}", f"C{number}", f"Casket {number}")
    battle.state.others.append(casket)
    placing = Placing(side=job.side, zone="casket", models=[casket.id])
    if not battle.state.by_hand[job.side]:
        # Left to itself the bot would lay out every battle alike.
        placing.anchor = battle.dice.pick(_spread_out(battle, placing, casket)[:_SHORTLIST])
    set_down(battle, placing, battle.state.by_hand[job.side])


def _allows(battle: Battle, _placing: Placing, casket: Fighter, point: Point) -> bool:
    raised = [bool(level_of(each.at.z)) for each in battle.neutral("casket") if each is not casket]
    flat = not any(map(level_of, battle.terrain.heights))
    return flat or raised.count(bool(level_of(point.z))) < CASKETS - ON_EACH_LEVEL


def _spread_out(battle: Battle, placing: Placing, casket: Fighter) -> list[Point]:
    """Toward the middle, which favours no edge, and apart from each other."""
    if placing.anchor:
        return [placing.anchor]
    board = battle.state.board
    middle = Point(board.width / 2, board.depth / 2)
    others = [each.at for each in battle.neutral("casket") if each is not casket]

    def promise(point: Point) -> float:
        apart = min([9, *(math.dist(point[:2], each[:2]) for each in others)])
        return apart - 0.6 * max(6, math.dist(point[:2], middle[:2])) - 0.2 * point.z

    spots = (spot.at for spot in battle.terrain.spots)
    fit = [at for at in spots if _allows(battle, placing, casket, at) and not danger_at(battle, at)]
    return sorted((at for at in fit if not battle.in_the_way(casket, at)), key=promise, reverse=True)


def _tell(battle: Battle, placing: Placing) -> None:
    casket = battle.fighter(placing.models[0])
    battle.log(RULE, f"{battle.state.names[placing.side]} place {casket.name} at {battle.where(casket.at)}.")


ZONES["casket"] = Zone(
    RULE,
    lambda _battle: f"so that at least {ON_EACH_LEVEL} are on the ground and {ON_EACH_LEVEL} above it",
    _allows,
    _spread_out,
    _tell,
)


def held(battle: Battle, side: int) -> int:
    """Those that it has bypassed, and those still shut that only its fighters are beside."""

    def claims(claimant: int, casket: Fighter) -> bool:
        near = (each for each in battle.fielded(claimant) if each.condition != "down")
        return any(within(each.at, casket.at, 1) for each in near)

    shut = battle.neutral("casket")
    return bypassed(battle, side) + sum(claims(side, each) and not claims(1 - side, each) for each in shut)
