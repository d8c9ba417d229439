"""Batteries and lances: a unit's shots gathered into volleys, their odds, and their dice."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.checks import faces
from rules.core.errors import RefusalError
from rules.core.events import Modifier, Trace, gamble
from rules.core.geometry import Point, bearing, turn_between
from rules.core.names import counted
from rules.gothic import condition, gunnery, hooks
from rules.gothic.actions import Fire
from rules.gothic.aiming import (
    Mark,
    Shot,
    asteroids_round,
    cannot_fire,
    in_sight,
    ready_guns,
    shots,
    through_blasts,
)
from rules.gothic.battle import Battle, middle
from rules.gothic.damage import Attack, strike, tell_hits
from rules.gothic.leadership import for_test, take_test
from rules.gothic.orders import threaten
from rules.gothic.ordnance import remove
from rules.gothic.profiles import Arc, Weapon
from rules.gothic.space import HEADINGS, TOUCH, arc_of, cm, distance
from rules.gothic.state import Ship, Unit, Wave

_ASPECTS: dict[Arc, gunnery.Aspect] = {
    "front": "closing",
    "rear": "moving away",
    "left": "abeam",
    "right": "abeam",
}
STATIONARY = 5


@dataclass
class Volley:
    """Weapons of one kind that roll their dice together."""

    weapon: Weapon
    aim: gunnery.Aim
    column: int
    shifts: list[Modifier]
    lock_on: bool
    shots: list[Shot] = field(default_factory=list)

    @property
    def origin(self) -> Ship:
        return self.shots[0].ship

    @property
    def mark(self) -> Mark:
        return self.shots[0].marks[0]

    @property
    def quality(self) -> hooks.Quality:
        return hooks.QUALITY.first(self.weapon.rule) or hooks.Quality()

    @property
    def strength(self) -> int:
        """Capital ships are halved one by one, and escorts all together."""
        parts: dict[str, float] = {}
        for shot in self.shots:
            key = shot.ship.id if shot.ship.capital else ""
            parts[key] = parts.get(key, 0) + shot.strength * condition.gun_share(shot.ship)
        return sum(map(math.ceil, parts.values()))

    @property
    def dice(self) -> int:
        lance = self.weapon.kind == "lance"
        return self.strength if lance else gunnery.battery_dice(self.strength, self.column)

    def needs(self, thing: Ship | Wave) -> int:
        if isinstance(thing, Wave):
            return 6
        if self.weapon.kind == "lance":
            return gunnery.LANCE_NEEDS
        return thing.profile.armour_on(arc_of(thing.at, thing.heading, self.origin.at))


class Forecast(NamedTuple):
    target: str
    name: str
    at: Point
    distance: float
    dice: int
    hits: float
    damage: float
    """Expected, past shields. Against ordnance, the chance of removing it."""
    test: bool


def _profile_of(thing: Ship | Wave, seen_from: Point) -> gunnery.Aim:
    away = distance(thing.at, seen_from)
    if isinstance(thing, Wave):
        return gunnery.Aim("ordnance", "abeam", away)
    aspect = _ASPECTS[arc_of(thing.at, thing.heading, seen_from)]
    if thing.profile.type == "defence" or thing.travelled < STATIONARY - TOUCH:
        return gunnery.Aim("defence", aspect, away)
    return gunnery.Aim("capital" if thing.capital else "escort", aspect, away)


def _aim(battle: Battle, ship: Ship, thing: Ship | Wave) -> gunnery.Aim:
    aim, sky = _profile_of(thing, ship.at), battle.state.sky
    others = [*ship.modifiers("column-shift")]
    sunward = sky.glare and abs(turn_between(HEADINGS[sky.sunward], bearing(ship.at, thing.at))) <= 45
    if aim.distance > gunnery.LONG + TOUCH:
        others += [each._replace(value=-1 - sunward) for each in ship.modifiers("no-long-range")[:1]]
    elif aim.distance <= gunnery.CLOSE and asteroids_round(battle, ship.at):
        others.append(Modifier("gothic.asteroids", 1 + sunward, "asteroids"))
    blasts = through_blasts(battle, ship.at, thing.at) or bool(battle.blasts_on(ship))
    if isinstance(thing, Ship):
        others += thing.modifiers("shrouded")[:1]
        blasts = blasts or bool(battle.blasts_on(thing))
    return aim._replace(blast_markers=blasts, sunward=sunward, others=tuple(others))


def volleys(battle: Battle, laid: list[Shot]) -> list[Volley]:
    """Batteries first, so that the lances' blast markers do not spoil their aim."""
    found: dict[tuple[object, ...], Volley] = {}
    alone = all(shot.ship is laid[0].ship for shot in laid)
    strays = set() if alone else battle.strays(battle.unit(laid[0].ship.unit))
    for shot in sorted(laid, key=lambda shot: (shot.weapon.kind == "lance", shot.marks[0].distance)):
        weapon, thing, lock_on = shot.weapon, shot.marks[0].thing, shot.ship.order == "lock-on"
        if weapon.kind == "lance":
            volley = Volley(weapon, _profile_of(thing, shot.ship.at), 0, [], lock_on, [shot])
        else:
            aim = _aim(battle, shot.ship, thing)
            volley = Volley(weapon, aim, *gunnery.column(aim), lock_on, [shot])
        stray = shot.ship.id if shot.ship.id in strays else ""
        key = weapon.kind, weapon.rule, volley.column, lock_on, volley.needs(thing), stray
        if key in found:
            found[key].shots.append(shot)
        else:
            found[key] = volley
    return list(found.values())


def forecast(battle: Battle, target: str, laid: list[Shot]) -> Forecast:
    mark = min((shot.marks[0] for shot in laid), key=lambda mark: mark.distance)
    dice, stopped, piercing, missed = 0, 0.0, 0.0, 1.0
    for volley in volleys(battle, laid):
        count, chance = volley.dice, gunnery.hit_chance(volley.needs(volley.mark.thing), volley.lock_on)
        dice, missed = dice + count, missed * (1 - chance) ** count
        if volley.quality.pierces_shields:
            piercing += count * chance
        else:
            stopped += count * chance
    if isinstance(mark.thing, Wave):
        damage = 1 - missed
    else:
        damage = piercing + _beyond(stopped, dice, condition.shields(battle, mark.thing))
    test = any(shot.test for shot in laid)
    name = battle.name_of(target)
    return Forecast(target, name, mark.thing.at, mark.distance, dice, stopped + piercing, damage, test)


def _beyond(hits: float, dice: int, shields: int) -> float:
    """The expected hits that get past, taking every die to have the same chance."""
    if not hits:
        return 0
    chance = hits / dice
    few = (math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(min(shields, dice + 1)))
    return max(0, hits - shields + sum(each * (shields - n) for n, each in enumerate(few)))


def targets(battle: Battle, unit: Unit) -> list[Forecast]:
    """Nearest first. Those at which it would roll no dice are left out."""
    found = (forecast(battle, target, laid) for target, laid in shots(battle, unit).items())
    return sorted((each for each in found if each.dice), key=lambda each: each.distance)


def has_target(battle: Battle, unit: Unit) -> bool:
    return any(volley.dice for laid in shots(battle, unit).values() for volley in volleys(battle, laid))


def _chosen(battle: Battle, unit: Unit, action: Fire) -> list[Shot]:
    laid = shots(battle, unit).get(action.target, [])
    laid = [shot for shot in laid if action.weapons in ("", shot.weapon.kind, shot.weapon.mount)]
    if action.most is None:
        return laid
    kept, room = [], float(action.most)
    for shot in laid:
        share = condition.gun_share(shot.ship)
        if (strength := min(shot.strength, int(room / share))) > 0:
            kept.append(shot._replace(strength=strength))
            room -= strength * share
    return kept


def fire(battle: Battle, unit: Unit, action: Fire) -> None:
    if not (laid := _chosen(battle, unit, action)):
        raise RefusalError(_why_not(battle, unit, action))
    for ship in battle.members(unit):
        hooks.EXPOSED.all(battle, ship, None)
    if battle.events:
        laid = _chosen(battle, unit, action)
    if any(shot.test for shot in laid):
        attempt = f"{unit.name} tests to fire past a nearer target"
        leadership = for_test(battle, battle.members(unit))
        unit.turn.free_choice = take_test(battle, unit, "gothic.target-priority", attempt, leadership)
        laid = _chosen(battle, unit, action)
    if laid:
        let_fly(battle, unit, action.target, laid)


def let_fly(battle: Battle, unit: Unit, target: str, laid: list[Shot], rule: str = "") -> None:
    """``rule`` is what made the unit fire, if its player did not."""
    thing = min((shot.marks[0] for shot in laid), key=lambda mark: mark.distance).thing
    name = battle.name_of(target)
    if isinstance(thing, Ship):
        threaten(battle, thing, forecast(battle, target, laid).damage, laid[0].ship)
    for shot in laid:
        shot.ship.turn.fired[shot.slot] = shot.ship.turn.fired.get(shot.slot, 0) + shot.strength
    unit.turn.volleys += sorted({f"{target}/{shot.weapon.kind}" for shot in laid})
    targeting = hooks.TARGETING.first(battle, unit.side)
    also = [each for each in (rule, targeting.rule if targeting else "") if each]
    hulks = {hulk.id for hulk in battle.hulks()}
    strays = battle.strays(battle.unit(thing.unit)) if isinstance(thing, Ship) else set()
    for volley in volleys(battle, laid):
        if victims := _victims(battle, volley, hulks, strays):
            _roll(battle, unit, name, volley, victims, also)


def _victims(battle: Battle, volley: Volley, hulks: set[str], strays: set[str]) -> list[Ship | Wave]:
    """Nearest first. A ship that is harder to hit than the one aimed at, or not in its squadron, is safe.

    Only what was among the ``hulks`` before the unit opened fire is hit as one.
    """
    marks = sorted((mark for shot in volley.shots for mark in shot.marks), key=lambda mark: mark.distance)
    found: dict[str, Ship | Wave] = {}
    for mark in marks:
        thing = mark.thing
        if isinstance(thing, Wave):
            there = battle.wave(thing.id) is not None
        else:
            there = thing.active or (thing.hulk and thing.id in hulks)
        aimed_at = any(shot.marks[0].thing is thing for shot in volley.shots)
        easy = aimed_at or _profile_of(thing, volley.origin.at).unshifted <= volley.aim.unshifted
        together = aimed_at or strays.isdisjoint((thing.id, volley.mark.thing.id))
        if there and together and (easy or volley.weapon.kind == "lance"):
            found.setdefault(thing.id, thing)
    return list(found.values())


def _roll(
    battle: Battle, unit: Unit, name: str, volley: Volley, victims: list[Ship | Wave], also: list[str]
) -> None:
    weapon, origin, dice = volley.weapon, volley.origin, volley.dice
    if not origin.active:
        return
    needs = min(map(volley.needs, victims))
    rolled = list(battle.dice.roll(dice)) if dice else []
    told = f"need{'s' * (dice == 1)} {needs}+, rolls {faces(rolled)}" if dice else "to roll"
    hits = [face for face in rolled if face >= needs]
    also = [*also, *filter(None, [weapon.rule]), *condition.gun_rules(origin)]
    if volley.lock_on and len(hits) < dice:
        again = battle.dice.roll(dice - len(hits))
        hits += [face for face in again if face >= needs]
        told += f", re-rolls {faces(again)}"
        also.append("gothic.lock-on")
    lance = weapon.kind == "lance"
    how = "" if lance else f" ({', '.join([str(volley.aim), *(each.reason for each in volley.shifts)])})"
    battle.log(
        "gothic.lances" if lance else "gothic.batteries",
        f"{unit.name} fires {weapon.name} {volley.strength} at {name}{how}: "
        f"{counted(dice, 'die', 'dice')} {told}. {tell_hits(len(hits))}",
        modifiers=volley.shifts,
        also=also,
        trace=Trace("hit" if hits else "miss", unit.side, (origin.at, victims[0].at)),
        gamble=gamble(unit.side, needs, *rolled),
    )
    quality = volley.quality
    reroll = weapon.rule if quality.rerolls_criticals else ""
    attack = Attack(origin.at, origin.id, shields=not quality.pierces_shields, reroll=reroll, unit=unit.id)
    hits.sort()
    for victim in victims:
        if isinstance(victim, Ship):
            _take(
                battle, victim, hits, volley.needs(victim), attack._replace(singly=victim is not victims[-1])
            )
        elif hits:
            remove(battle, victim)
            battle.log("gothic.shooting-ordnance", f"The {name} are destroyed.")


def _take(battle: Battle, ship: Ship, hits: list[int], needs: int, attack: Attack) -> None:
    """It takes the dice that can hurt it, lowest first, until it is destroyed. The rest stay in ``hits``."""
    while hurting := [face for face in hits if face >= needs]:
        for face in hurting[: strike(battle, ship, len(hurting), attack)]:
            hits.remove(face)
        if not ship.active:
            return


def _why_not(battle: Battle, unit: Unit, action: Fire) -> str:
    members, name = battle.members(unit), battle.name_of(action.target)
    wave = battle.wave(action.target)
    things: list[Ship | Wave] = [wave] if wave else [*battle.named(action.target)]
    if not things:
        return f"{name} is not on the table."
    if things[0].side == unit.side:
        return f"{name} is on your own side."
    if not (ships := [ship for ship in members if not cannot_fire(battle, ship)]):
        return f"{unit.name} {cannot_fire(battle, members[0])}."
    guns = [
        (ship, weapon)
        for ship in ships
        for _, weapon, _ in ready_guns(ship)
        if action.weapons in ("", weapon.kind, weapon.mount)
    ]
    if not guns or (action.most is not None and action.most < 1):
        return f"{unit.name} has no such batteries or lances left to fire."
    thing = min(things, key=lambda each: distance(each.at, middle(ships)))
    ship = min(ships, key=lambda each: distance(each.at, thing.at))
    away, arc = distance(ship.at, thing.at), arc_of(ship.at, ship.heading, thing.at)
    if not (ranges := [weapon.range for _, weapon in guns if arc in weapon.arcs]):
        return f"{name} is in the {arc} arc, and {unit.name} has nothing left that fires there."
    if away > max(ranges) + TOUCH:
        return f"{name} is {cm(away)} away; {unit.name} reaches {cm(max(ranges))} in its {arc} arc."
    if not in_sight(battle, ship.at, thing.at, battle.hulks()):
        return f"A hulk or a celestial phenomenon blocks the line of fire to {name}."
    if any(each.startswith(f"{action.target}/") for each in unit.turn.volleys):
        return f"{unit.name} has already fired such weapons at {name}."
    if targeting := hooks.TARGETING.first(battle, unit.side):
        return targeting.reminder
    return f"{unit.name} failed its test, so what bears on the nearest enemy must fire at that."
