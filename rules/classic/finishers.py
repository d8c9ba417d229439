"""What the winner of a round does with his hits: deal them, or trade them for a butt, a kick or a throw."""

import math
from dataclasses import replace

from rules.classic import hooks
from rules.classic.battle import BASE, Battle, Hit
from rules.classic.falling import land, set_down
from rules.classic.grips import blow, blows, deal
from rules.classic.state import Fighter
from rules.classic.wounds import harm_chance, mishap, strike
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point, bearing, between, flat_distance, nearest_on

_USUAL_THROW = 3
_GOOD_DROP = 3
_HARM = {"D3": 2, **{str(damage): damage for damage in range(10)}}


def land_hits(battle: Battle, winner: Fighter, loser: Fighter, number: int) -> None:
    order = battle.order(winner.side, "finisher")
    hits = blows(winner, loser, number)
    if order == "blows":
        deal(battle, hits)
        return
    if (
        winner.has("classic.hurl-opponent")
        and not loser.mounted
        and (
            order == "trade" or loser.at.z - _best_throw(battle, winner, loser, _USUAL_THROW).z >= _GOOD_DROP
        )
    ):
        _hurl(battle, winner, loser)
        return
    trades = hooks.TRADE.all(hits)
    if winner.has("classic.head-butt") and number > 1:
        trades.append(blow(winner, loser, None, Modifier("classic.head-butt", number - 1, "Head Butt")))
    if winner.has("classic.bionic-leg"):
        kick = blow(winner, loser, None, Modifier("classic.bionic-leg", 2, "kick"))
        trades.append(replace(kick, mode=kick.mode.model_copy(update={"damage": "D3"})))

    def worth(hit: Hit) -> float:
        return harm_chance(battle, hit) * _HARM.get(hit.mode.damage, 1)

    trade = max(trades, key=worth, default=None)
    if trade and (order == "trade" or worth(trade) > sum(map(worth, hits))):
        move = trade.modifiers[0]
        battle.log(move.rule, f"{winner.name} trades the hits for one {move.reason.lower()}.")
        hits = [trade]
    deal(battle, hits)


def _best_throw(battle: Battle, winner: Fighter, loser: Fighter, distance: int) -> Point:
    """Off the highest edge, or else into another enemy, and never into a friend if he can help it."""
    away = bearing(winner.at, loser.at)

    def merit(landing: Point) -> tuple[float, int, float]:
        struck = _struck(battle, winner, loser, landing)
        if struck:
            return 0, 1 if struck.side == loser.side else -1, 0
        return loser.at.z - landing.z, 0, round(flat_distance(loser.at, landing), 3)

    turns = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)
    return max((battle.terrain.thrown(loser.at, away + turn, distance) for turn in turns), key=merit)


def _struck(battle: Battle, winner: Fighter, loser: Fighter, landing: Point) -> Fighter | None:
    end = Point(landing.x, landing.y, loser.at.z)
    met = [
        other
        for other in battle.present()
        if other is not winner and other is not loser
        if (point := nearest_on(loser.at, end, other.at)) != loser.at and math.dist(point, other.at) < BASE
    ]
    return min(met, key=lambda other: math.dist(loser.at, other.at), default=None)


def _hurl(battle: Battle, winner: Fighter, loser: Fighter) -> None:
    distance, start = battle.dice.d6(), loser.at
    landing = _best_throw(battle, winner, loser, distance)
    struck = _struck(battle, winner, loser, landing)
    if struck:
        landing = between(start, struck.at, max(0.0, 1 - BASE / math.dist(start, struck.at)))._replace(
            z=start.z
        )
    battle.disengage(loser)
    battle.stumbles.pop(loser.id, None)
    set_down(battle, loser, landing)
    strength = (distance + 1) // 2
    battle.log(
        "classic.hurl-opponent",
        f'{winner.name} hurls {loser.name}: the D6 gives {distance}", '
        f"{f'into {struck.name}' if struck else f'to {battle.square(loser.at)}'}, and a hit at S{strength}.",
        trace=Trace("move", loser.side, (start, loser.at)),
    )
    for victim in (loser, struck):
        if victim:
            strike(battle, replace(mishap(victim, "classic.hurl-opponent", strength), attacker=winner))
    if loser.present and start.z - loser.at.z >= 1:
        land(battle, loser, start.z - loser.at.z)
