"""The ``hard`` player: it tries every order with a wide fan of courses, and looks ahead from the best."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.core.engine import Action, SetOrder
from rules.core.errors import RefusalError
from rules.gothic import condition
from rules.gothic.actions import Disengage, GiveOrder, Helm, Leg
from rules.gothic.aiming import ready_guns
from rules.gothic.battle import Battle
from rules.gothic.courses import Course, Legs
from rules.gothic.disengaging import chance_to_leave, free_to_leave
from rules.gothic.ending import score
from rules.gothic.gunnery import hit_chance
from rules.gothic.helm import contacts, lead_course, leader, movers
from rules.gothic.helmsman import Helmsman
from rules.gothic.leadership import for_order, for_test
from rules.gothic.missions import last_round
from rules.gothic.orders import why_not
from rules.gothic.profiles import Order
from rules.gothic.space import arc_of, distance, on_table
from rules.gothic.state import Ship, Unit
from rules.players.gothic.exchanges import Blow, pose
from rules.players.gothic.lookahead import Lookahead, stance_of
from rules.players.gothic.normal import NormalPlayer, commanded, routed, strength, to_move
from rules.players.gothic.prospects import HITS_A_GRIP, Outlook, Temper, boarding_margin, grips
from rules.players.gothic.steering import Plan, courses, worth_of_reloading

TEMPER = Temper(caution=0.8, closing=0.5, foresight=0.7, cohesion=1)
_ORDERS: tuple[Order, ...] = ("lock-on", "come-to-new-heading", "burn-retros")
_DEEPENED = 9
"""Of each order's courses, how many are looked at beyond this turn's fire."""
_A_CHECK = 2
_A_LOST_ORDER = 3
"""To each unit that is still to move, when a command check fails."""
BRACE = "always"
_OUTGUNNED = 0.8
_RELOAD = 0.5
_LATE = 6
"""With fewer turns than this to come, counting both sides', it plays for the score as it stands."""
_PLAYS_THE_SCORE = 0.5
"""How much more wary it then is with a lead, and how much bolder without."""


class HardPlayer(NormalPlayer):
    def steer(self, battle: Battle, unit: Unit) -> Action:
        if battle.standing_order(unit.side, "brace") != BRACE:
            return SetOrder("brace", BRACE)
        return _Bridge(battle, unit).decide()

    def gunners(self, battle: Battle) -> list[Unit]:
        """Those with the most batteries go first, before blast markers spoil their aim."""

        def lances(unit: Unit) -> float:
            guns = [(gun.kind, left) for ship in battle.members(unit) for _, gun, left in ready_guns(ship)]
            return sum(left * (3 if kind == "lance" else -1) for kind, left in guns)

        return sorted(commanded(battle), key=lances)


class _Try(NamedTuple):
    value: float
    """So far: all but the enemy's reply and what follows it."""
    action: Action
    course: Course


def _wide_fan(battle: Battle, ship: Ship) -> list[Course]:
    helmsman = Helmsman(battle, ship)
    least, most, after, limit, turns = helmsman.handling
    lengths = (least, (least + most) / 2, most)
    fan: list[Legs] = [(Leg(length),) for length in lengths]
    for turn in (-limit, limit) if turns and after <= most else ():
        for length in (max(each, after) for each in lengths):
            if turns == 1:
                fan += [(Leg(pivot, turn), Leg(length - pivot)) for pivot in (after, length)]
            elif length >= 2 * after:
                fan += [(Leg(after, turn), Leg(length - after, again)) for again in (turn, -turn)]
        if turns == 1:
            fan += [(Leg(after, turn / 2), Leg(max(0, length - after))) for length in (least, most)]
    return [each for each in dict.fromkeys(map(helmsman.fit, fan)) if not helmsman.objection(each)]


class _Bridge:
    """One unit's decision."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit, self.ships = battle, unit, movers(battle, unit)
        self.lead = leader(battle, unit, self.ships)
        self.turns_left = 2 * last_round(battle) - battle.state.turn
        self.margin = score(battle, unit.side) - score(battle, 1 - unit.side)
        lead = math.copysign(_PLAYS_THE_SCORE, self.margin) if self.margin and self.turns_left < _LATE else 0
        self.caution = TEMPER.caution * (self.turns_left > 0) * (1 + lead)
        self.foresight = TEMPER.foresight * (self.turns_left > 1)
        temper = TEMPER._replace(caution=0, foresight=0)
        self.outlook = Outlook(battle, unit, self.ships, self.lead, temper)
        self.table = Lookahead(battle, unit, self.ships, self.lead)
        self._standing: dict[Course, float] = {}
        self._sequels: dict[tuple[object, ...], float] = {}

    def decide(self) -> Action:
        best = max([self._best(self.lead, self._moves()), *self._assaults()], key=lambda plan: plan.value)
        if self._withdraws(best):
            return Disengage(self.unit.id)
        return max(
            [best, *self._orders(best.value), *self._rams(best.value)], key=lambda plan: plan.value
        ).action

    def _moves(self) -> Iterator[tuple[Action, Course]]:
        """A squadron is sent toward where its leader could go, since its ships may not all turn alike."""
        yield from courses(self.battle, self.unit, self.outlook)
        fan = _wide_fan(self.battle, self.lead)
        if len(self.battle.members(self.unit)) == 1:
            yield from ((Helm(self.unit.id, "course", legs=each.legs), each) for each in fan)
            return
        for end in dict.fromkeys(each.end for each in fan if on_table(each.end)):
            helm = Helm(self.unit.id, "toward", to=end)
            yield helm, lead_course(self.battle, helm, self.ships)[1]

    def _best(self, ship: Ship, moves: Iterator[tuple[Action, Course]]) -> Plan:
        stance = stance_of(ship, loaded=ship.tubes_loaded)
        tries: dict[Course, _Try] = {}
        for action, course in moves:
            if course not in tries:
                fire = self.table.fire(stance, pose(course.end, course.heading)) * on_table(course.end)
                tries[course] = _Try(fire + self._stands(course), action, course)
        hopeful = sorted(tries.values(), key=lambda each: -each.value)[:_DEEPENED]
        plans = (Plan(each.value + self._sequel(each.course), each.action) for each in hopeful)
        return max(
            plans, key=lambda plan: plan.value, default=Plan(-float("inf"), Helm(self.unit.id, "hold"))
        )

    def _stands(self, course: Course) -> float:
        if course not in self._standing:
            self._standing[course] = self.outlook.standing(course)
        return self._standing[course]

    def _sequel(self, course: Course) -> float:
        place = pose(course.end, course.heading, course.length)
        if place not in self._sequels:
            cost, enemies = self.table.answer(place if on_table(place.at) else None)
            gain = self.foresight and self.table.follow_up(place, enemies, loaded=self.lead.tubes_loaded)
            self._sequels[place] = self.foresight * gain - self.caution * cost
        return self._sequels[place]

    def _assaults(self) -> Iterator[Plan]:
        lead, ships = self.lead, self.ships
        reach = condition.speed(lead) + lead.turn.boost + self.outlook.spread + 6
        for foe in self.table.foes:
            if distance(lead.at, foe.lead.at) > reach:
                continue
            helm = Helm(self.unit.id, "contact", foe.lead.unit)
            with suppress(RefusalError):
                if not (met := contacts(self.battle, helm, ships)):
                    continue
                boarders = [self.battle.ship(each) for each in met]
                target, course = next(iter(met.values()))
                gripped = sum(map(grips, boarders)) * HITS_A_GRIP
                stance = stance_of(lead, loaded=lead.tubes_loaded)
                fire = self.table.fire(stance, pose(course.end, course.heading))
                value = self._stands(course) + self._sequel(course)
                yield Plan(value + foe.loss(Blow(piercing=gripped)) + fire, helm)
                margin = boarding_margin(self.battle, boarders, target)
                if margin > 0 and not target.bonus("unboardable"):
                    won = foe.loss(Blow(piercing=gripped + min(margin, target.hits)))
                    fire *= 1 - len(met) / len(ships)
                    yield Plan(value + won + fire, Helm(self.unit.id, "board", foe.lead.unit))

    def _orders(self, usual: float) -> Iterator[Plan]:
        for order, value in self._under_orders(usual):
            yield self._if_passed(GiveOrder(self.unit.id, order), usual, value)

    def _if_passed(self, action: GiveOrder, usual: float, value: float) -> Plan:
        """An order is worth its gain if the check is passed, less what a failure would cost the others."""
        battle, unit = self.battle, self.unit
        chance = 1 if unit.turn.commanded else for_order(battle, unit, action.order).chance
        cost = _A_CHECK + (1 - chance) * _A_LOST_ORDER * (len(to_move(battle)) - 1)
        return Plan(usual + chance * (value - usual) - cost, action)

    def _under_orders(self, usual: float) -> Iterator[tuple[Order, float]]:
        battle, unit, lead = self.battle, self.unit, self.lead

        def best(**changes: object) -> float:
            ship = lead.model_copy(update=changes)
            return self._best(ship, ((Helm(unit.id, "hold"), each) for each in _wide_fan(battle, ship))).value

        if not why_not(battle, unit, "reload"):
            now = usual if lead.tubes_loaded else max(usual, best(tubes_loaded=True))
            yield "reload", now + _RELOAD * worth_of_reloading(self.ships)
        for order in _ORDERS:
            if not why_not(battle, unit, order):
                yield order, best(order=order)
        if not why_not(battle, unit, "all-ahead-full"):
            boosts = [lead.turn.model_copy(update={"boost": lead.profile.boost_dice * n}) for n in (2, 5)]
            yield "all-ahead-full", sum(best(order="all-ahead-full", turn=each) for each in boosts) / 2

    def _rams(self, usual: float) -> Iterator[Plan]:
        """At a capital ship dead ahead, within reach of a low roll."""
        battle, unit, lead = self.battle, self.unit, self.lead
        if len(self.ships) > 1 or not lead.capital or why_not(battle, unit, "all-ahead-full"):
            return
        turn = lead.turn.model_copy(update={"boost": 3 * lead.profile.boost_dice})
        ship = lead.model_copy(update={"order": "all-ahead-full", "turn": turn})
        for course in _wide_fan(battle, ship):
            for foe in self.table.foes:
                target = foe.lead
                if not foe.capital or course.reaches(target.at, lead.radius + target.radius) is None:
                    continue
                struck = arc_of(target.at, target.heading, lead.at)
                dealt = lead.profile.hits * hit_chance(target.profile.armour_on(struck))
                taken = target.profile.hits * hit_chance(lead.profile.armour_on("front"))
                taken /= 1 if struck == "front" else 2
                gain = foe.loss(Blow(piercing=dealt)) - self.table.own[0].loss(Blow(piercing=taken))
                action = GiveOrder(unit.id, "all-ahead-full", target.id)
                value = self._best(ship, iter([(action, course)])).value
                value += gain * for_test(battle, [lead]).chance
                yield self._if_passed(action, usual, value)

    def _withdraws(self, best: Plan) -> bool:
        """To keep a lead that staying would put at risk, or to save a ship that is about to be lost."""
        battle, side = self.battle, self.unit.side
        ships = free_to_leave(battle, self.unit)
        if (
            not ships
            or self.outlook.goal
            or not self.turns_left
            or chance_to_leave(battle, ships).chance < 0.4
        ):
            return False
        if routed(battle, side):
            return True
        weaker = strength(battle.fleet(side)) < _OUTGUNNED * strength(battle.enemies(side))
        if (
            (weaker or self.turns_left < _LATE)
            and self.margin > 0
            and _margin_after_leaving(battle, side) > 0
        ):
            return True
        spent = all(ship.crippled for ship in ships) or self.turns_left <= 2
        alone = len(battle.units(side)) == 1
        if not spent or (alone and _margin_after_leaving(battle, side) <= 0):
            return False
        return -self.caution * self.table.answer(None)[0] > best.value + 5


def _margin_after_leaving(battle: Battle, side: int) -> int:
    state = battle.state
    gone = {
        ship.id: ship.model_copy(update={"fate": "disengaged"})
        for ship in state.ships.values()
        if ship.side == side and ship.fate in ("active", "reserve")
    }
    after = Battle(state.model_copy(update={"ships": state.ships | gone}))
    return score(after, side) - score(after, 1 - side)
