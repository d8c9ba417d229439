"""Where a fighter goes when he only wants to get away. The bot steers him."""

from rules.core.geometry import Point
from rules.core.measure import gap
from rules.core.sight import Cover
from rules.core.strides import steps_of
from rules.modern.battle import Battle
from rules.modern.routes import crosses_danger, destinations, survey
from rules.modern.state import Fighter
from rules.modern.travel import travel

SAFE_DISTANCE = 3
_THREATS = 3
_WEIGHED = 14


def flee(battle: Battle, fighter: Fighter, distance: float, rule: str, verb: str) -> None:
    """His goals, in order: clear of enemies, out of their sight, in cover, far away."""
    enemies = [each.at for each in battle.enemies(fighter) if each.condition != "down"]
    threats = sorted(enemies, key=lambda at: gap(at, fighter.at))[:_THREATS]
    around = survey(battle, fighter, distance + 0.02)

    def clearance(point: Point) -> float:
        return min((gap(point, at) for at in enemies), default=0)

    def safety(point: Point) -> tuple[bool, Cover, float]:
        shelter = min((battle.sight(at, point) for at in threats), default=Cover.BLOCKED)
        return clearance(point) > SAFE_DISTANCE, shelter, clearance(point)

    places = sorted(destinations(battle, fighter, around), key=lambda each: -clearance(each[0]))[:_WEIGHED]
    safe = [at for at, cost in places if not crosses_danger(battle, around, at, cost)]
    stay = [] if battle.foes(fighter) else [fighter.at]
    best = max([*safe, *stay], key=safety, default=fighter.at)
    route = around.route(best) if best != fighter.at else None
    if route is None:
        battle.log(rule, f"{fighter.name} {verb} nowhere within reach is any safer.")
    elif travel(battle, fighter, steps_of(route), rule, verb):
        battle.look_around(fighter)
