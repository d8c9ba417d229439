"""A move judged three steps on: this turn's fire, each enemy's best reply, and the fire that follows it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.core.geometry import ahead
from rules.gothic import condition, hooks
from rules.gothic.aiming import in_sight
from rules.gothic.battle import Battle, nearest
from rules.gothic.courses import Handling, closest_approach, relative
from rules.gothic.helm import leader, movers
from rules.gothic.helmsman import handling
from rules.gothic.leadership import for_test
from rules.gothic.raids import TELEPORT_RANGE
from rules.gothic.space import distance, on_table
from rules.gothic.state import Ship, Unit
from rules.players.gothic.exchanges import UNHARMED, Blow, Piece, Pose, Sighting, Stance, blows, pose, sight
from rules.players.gothic.prospects import HITS_A_GRIP, boarding_margin, grips

_FOES, _FRIENDS = 4, 3
SALVO = 0.75
"""Torpedoes count for less than their hits, since the tubes must then be reloaded."""
_RELOADED = 0.6
_LIKELY = (0.45, 0.3, 0.25)
"""The chances of an enemy's most harmful replies, in order."""
_NEARNESS = 0.05
"""Points a centimetre: with little to fire at, an enemy is taken to close."""
_A_RAID = 0.5
"""A teleport attack's critical hit, as damage."""
Tally = Mapping[int, Blow]


class Reply(NamedTuple):
    """One of an enemy's moves, and what it would do to the units that are not being moved."""

    pose: Pose
    stance: Stance
    seen: list[Sighting]
    blows: Tally
    value: float


def stance_of(ship: Ship, *, loaded: bool) -> Stance:
    share = condition.gun_share(ship) * (2 if ship.crippled else 1)
    return Stance(share, ship.order == "lock-on", SALVO * loaded)


def _next_stance(ship: Ship) -> Stance:
    return Stance(0.5 if ship.order == "brace" else 1, False, SALVO * (1 if ship.tubes_loaded else _RELOADED))


def _usual(ship: Ship) -> Handling:
    return handling(ship.model_copy(update={"order": None}))


def _moves(start: Pose, limits: Handling) -> list[Pose]:
    """Slow and fast straight ahead, and then hard over either way, early and late."""
    least, most, pivot, turn, turns = limits
    at, heading = start.at, start.heading
    ends = [(ahead(at, heading, run), heading) for run in (least, most)]
    if turns and pivot <= most and most:
        corner, far = ahead(at, heading, pivot), ends[1][0]
        for new in (heading - turn, heading + turn):
            ends += [(ahead(corner, new, max(0, run - pivot)), new) for run in (least, most)]
            ends.append((far, new))
    return [pose(*end, most) for end in ends if on_table(end[0])] or [start]


def _sightings(piece: Piece, start: Pose, others: Iterable[tuple[int, Pose]]) -> list[Sighting]:
    return [seen for number, end in others if (seen := sight(piece.reach, start, number, end))]


def _value(targets: Sequence[Piece], tally: Tally) -> float:
    return sum(targets[number].loss(blow) for number, blow in tally.items())


def _joined(tally: Tally, more: Tally) -> Tally:
    return {**tally, **{number: tally.get(number, UNHARMED).plus(blow) for number, blow in more.items()}}


def _mean(chances: list[tuple[Tally, float]]) -> Tally:
    sums: dict[int, Blow] = {}
    for tally, chance in chances:
        for number, blow in tally.items() if chance else ():
            dice, hits, piercing = sums.get(number, UNHARMED)
            sums[number] = Blow(
                dice + chance * blow.dice, hits + chance * blow.hits, piercing + chance * blow.piercing
            )
    return sums


class Lookahead:
    """The table about one unit that is to move. Among ``own``, that unit is number 0."""

    def __init__(self, battle: Battle, unit: Unit, ships: list[Ship], lead: Ship) -> None:
        self.battle, self.limits = battle, _usual(lead)
        self.hulks = battle.hulks()
        self.teleports = lead.hits * (lead.capital and not lead.crippled and not lead.bonus("no-teleport"))
        """The most hits that a ship it teleports aboard may have."""
        self.obscured = bool(self.hulks or battle.features("asteroids", "rift", "planet"))
        near = self._nearest(1 - unit.side, lead)[:_FOES]
        self.foes = [Piece(battle, each, nearest(each, lead.at), moving=False) for each in near]
        self.later = [Piece(battle, foe.ships, foe.lead, moving=True) for foe in self.foes]
        self.there = [pose(foe.lead.at, foe.lead.heading, foe.lead.travelled) for foe in self.foes]
        self.own = [Piece(battle, ships, lead, moving=True)]
        self.fleet_fire: Tally = {}
        self.places: list[tuple[int, Pose]] = []
        for friends in [each for each in self._nearest(unit.side, lead) if each[0].unit != unit.id][
            :_FRIENDS
        ]:
            self._add_friend(battle.unit(friends[0].unit), friends)
        self.spoken_for = _value(self.foes, self.fleet_fire)
        self.handlings = [_usual(foe.lead) for foe in self.foes]
        self.control = [self._control(foe) for foe in self.foes]
        self.replies = [self._replies(number) for number in range(len(self.foes))]
        self.grips = [
            sum(map(grips, foe.ships)) * HITS_A_GRIP + max(0, boarding_margin(battle, foe.ships, lead) - 1)
            for foe in self.foes
        ]

    def _nearest(self, side: int, lead: Ship) -> list[list[Ship]]:
        units = [self.battle.members(each) for each in self.battle.units(side)]
        return sorted(units, key=lambda ships: distance(nearest(ships, lead.at).at, lead.at))

    def _add_friend(self, unit: Unit, ships: list[Ship]) -> None:
        """One that has yet to move is taken to go where it can fire best, or else slowly ahead."""
        lead = leader(self.battle, unit, ships)
        piece, here = (
            Piece(self.battle, ships, lead, moving=True),
            pose(lead.at, lead.heading, lead.travelled),
        )
        stance = stance_of(lead, loaded=lead.tubes_loaded)
        places = _moves(here, _usual(lead)) if movers(self.battle, unit) else [here]
        fired = [(place, _joined(self.fleet_fire, self._fire(piece, stance, place))) for place in places]
        place, fire = max(fired, key=lambda each: _value(self.foes, each[1]))
        if not condition.silenced(self.battle, lead):
            self.fleet_fire = fire
        self.places.append((len(self.own), place))
        self.own.append(piece)

    def _control(self, foe: Piece) -> float:
        """The chance that it is steered at all."""
        if not hooks.BORROWS_LEADERSHIP.first(foe.lead.faction):
            return 1
        return max(0.4, for_test(self.battle, foe.ships).chance)

    def _replies(self, number: int) -> list[Reply]:
        foe, start, found = self.later[number], self.there[number], []
        standby = self.battle.unit(foe.lead.unit).standby
        for place in [start] if standby else _moves(start, self.handlings[number]):
            stance = _next_stance(foe.lead)
            if place.heading == start.heading and stance.guns == 1 and foe.lead.tubes_loaded:
                stance = stance._replace(lock_on=self.control[number] == 1)
            seen = _sightings(foe, place, self.places)
            dealt = blows(foe, stance, seen, self.own)
            found.append(Reply(place, stance, seen, dealt, _value(self.own, dealt)))
        return found

    def _fire(self, piece: Piece, stance: Stance, place: Pose) -> Tally:
        seen = _sightings(piece, place, enumerate(self.there))
        if self.obscured:
            seen = [
                each
                for each in seen
                if in_sight(self.battle, place.at, self.there[each.target].at, self.hulks)
            ]
        return blows(piece, stance, seen, self.foes)

    def fire(self, stance: Stance, place: Pose) -> float:
        """What the unit would add to its fleet's fire this turn."""
        dealt = self._fire(self.own[0], stance, place)
        if not dealt:
            return 0
        tally = _joined(self.fleet_fire, dealt)
        for number, blow in tally.items() if self.teleports and stance.guns == 1 else ():
            foe = self.foes[number]
            if distance(foe.lead.at, place.at) <= TELEPORT_RANGE and foe.lead.hits <= self.teleports:
                down = min(1, blow.hits / (foe.shields + 1))
                tally = _joined(tally, {number: Blow(piercing=_A_RAID * down)})
                break
        return _value(self.foes, tally) - self.spoken_for

    def answer(self, place: Pose | None) -> tuple[float, list[list[Pose]]]:
        """What the enemy's turn would cost the fleet, and the likeliest ways that they would then lie.

        With no place, the unit has left the battle.
        """
        tally: Tally = {}
        likeliest = []
        for number, replies in enumerate(self.replies):
            weighed = [self._against(number, reply, place) for reply in replies]
            at, control = (place or self.there[number]).at, self.control[number]
            ranked = sorted(weighed, key=lambda each: _NEARNESS * distance(each.pose.at, at) - each.value)
            ranked = (ranked * len(_LIKELY))[: len(_LIKELY)]
            chances = [(reply.blows, control * chance) for reply, chance in zip(ranked, _LIKELY, strict=True)]
            if place and (grip := self._grip(number, place)) and self.own[0].loss(grip) > ranked[0].value:
                chances = [({0: grip}, control)]
            tally = _joined(tally, _mean([*chances, (weighed[0].blows, 1 - control)]))
            poses = [reply.pose for reply in ranked]
            likeliest.append(poses if control > _LIKELY[0] + _LIKELY[1] else [weighed[0].pose, *poses[:-1]])
        return _value(self.own, tally), [list(each) for each in zip(*likeliest, strict=True)]

    def _against(self, number: int, reply: Reply, place: Pose | None) -> Reply:
        foe = self.later[number]
        if not place or not (seen := sight(foe.reach, reply.pose, 0, place)):
            return reply
        dealt = blows(foe, reply.stance, [seen, *reply.seen], self.own)
        return Reply(reply.pose, reply.stance, reply.seen, dealt, _value(self.own, dealt))

    def _grip(self, number: int, place: Pose) -> Blow | None:
        """From claws and boarders, if a legal move would bring them into contact."""
        start, limits = self.there[number], self.handlings[number]
        contact = self.foes[number].lead.radius + self.own[0].lead.radius
        if not self.grips[number] or distance(start.at, place.at) > limits.most + contact:
            return None
        missed, _ = closest_approach(limits, relative(start.at, start.heading, place.at))
        return Blow(piercing=self.grips[number]) if missed <= contact else None

    def follow_up(self, place: Pose, outcomes: list[list[Pose]], *, loaded: bool) -> float:
        """The best that it could fire next turn, on average."""
        piece, ends, total = self.own[0], _moves(place, self.limits), 0.0
        stance = Stance(torpedoes=SALVO * (1 if loaded else _RELOADED))
        for chance, enemies in zip(_LIKELY, outcomes, strict=False):
            reach = piece.reach + self.limits.most
            near = [(n, there) for n, there in enumerate(enemies) if distance(there.at, place.at) <= reach]
            fired = (blows(piece, stance, _sightings(piece, end, near), self.later) for end in ends if near)
            total += chance * max((_value(self.later, each) for each in fired), default=0)
        return total
