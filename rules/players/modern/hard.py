"""The ``hard`` player: it plans a whole activation against the enemy's replies, and races for the monster."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.core.engine import Action
from rules.core.geometry import Point, between
from rules.core.squares import level_of
from rules.modern import actions
from rules.modern.aiming import guns
from rules.modern.ammo import cannot_reload
from rules.modern.attack_options import runs
from rules.modern.battle import Battle
from rules.modern.charging import charge_chance
from rules.modern.commands import FOLLOWERS, activation_for, followers
from rules.modern.loot import at_hand
from rules.modern.move_options import to_casket
from rules.modern.routes import crosses_danger, destinations, survey
from rules.modern.state import ACTIONS, Fighter
from rules.players.modern.chances import striking
from rules.players.modern.foresight import Foresight, monster_of, punch
from rules.players.modern.normal import NormalPlayer, able, caution, reflex
from rules.players.modern.race import Race
from rules.players.modern.weighing import Outlook, Temper

_VICTORY = 14
"""Winning the race for the monster, in gangers put down."""
_A_WOUND = 0.1
"""What a wound on the monster adds to the chance of that, when it is too soon to search."""
_NEXT_ROUND = 0.5
_GROUND = 0.4
_CAUTION = 1.0
_HEIGHT = 0.1
_CASKET = 0.3
_GUNNER = 0.45
"""One with this much punch leaves the caskets to others while the monster lives."""
_KEPT_BACK = 0.5
_LEADS = True
_NEAR, _FAR = 14, 8
"""The places weighed, within one move and two."""
_WORTH_A_CARD = 1.5
_RESTLESSNESS = 0.01


class Plan(NamedTuple):
    worth: float
    """With that of the place where it leaves him."""
    action: Action
    attack: float = 0
    """The part of its worth that is a shot or a charge."""


class Planner:
    """What is left of one fighter's activation. He is standing, and not engaged."""

    def __init__(self, battle: Battle, fighter: Fighter, race: Race | None) -> None:
        self.battle, self.fighter = battle, fighter
        self.activation = activation_for(battle, fighter)
        self.beast = beast = monster_of(battle)
        steady = [_VICTORY * _A_WOUND * lost for lost in range(beast.profile.w + 1)] if beast else []
        self.later = Foresight(battle, fighter, steady)
        self.now = (
            Foresight(battle, fighter, [_VICTORY * e for e in race.gains(fighter)]) if race else self.later
        )
        self.loots = punch(fighter, beast) < _GUNNER and not race and bool(fighter.profile.intelligence)
        self.outlook = Outlook(battle, fighter, Temper(loot=self.loots))
        self.caution = _CAUTION * caution(battle.state)
        self.shoots = "shoot" not in self.activation.done or "fast-shot" in fighter.skills
        self.standing = cache(self._standing)

    def _footing(self, at: Point) -> float:
        """The part of a place's worth that needs no line of sight."""
        height = _HEIGHT * bool(level_of(at.z) and self.beast) * self.caution
        ground = _GROUND / max(0.3, self.caution) * self.outlook.progress(at)
        return ground + self.now.worth * (height - self.outlook.perils(at))

    def _standing(self, at: Point) -> float:
        """Ending his activation there."""
        shot = max((each.worth for each in self.later.volleys(at, ACTIONS)), default=0)
        return self._footing(at) + _NEXT_ROUND * max(0, shot) - self.caution * self.now.danger(at)

    def _casket(self) -> float:
        return _CASKET * (1 if self.beast else 3)

    def _moves(self) -> Iterator[Plan]:
        battle, fighter, left = self.battle, self.fighter, self.activation.actions
        single = fighter.profile.m
        around = survey(battle, fighter, single * min(ACTIONS, left))
        places = destinations(battle, fighter, around)
        if left >= ACTIONS:
            places += destinations(battle, fighter, survey(battle, fighter, single))
        ranked = sorted(dict(places).items(), key=lambda each: -self._footing(each[0]))
        near = [each for each in ranked if each[1] <= single][:_NEAR]
        far = [each for each in ranked if each[1] > single][:_FAR]
        casket = self.outlook.casket if not at_hand(battle, fighter) else None
        beside = to_casket(battle, fighter, around, casket) if casket else None
        for at, cost in (*near, *far, *([beside] if beside else [])):
            if crosses_danger(battle, around, at, cost):
                continue
            spare = left - (1 if cost <= single else ACTIONS)
            volleys = self.now.volleys(at, spare) if spare and self.shoots else ()
            shot = max([0, *(each.worth for each in volleys)])
            loot = self._casket() * (1 if spare else 0.6) * ((at, cost) == beside)
            go = actions.Go(fighter.id, at, "move" if cost <= single else "double")
            yield Plan(self.standing(at) + max(shot, loot) - _RESTLESSNESS, go, shot)

    def _charges(self) -> Iterator[Plan]:
        battle, fighter, now = self.battle, self.fighter, self.now
        for target, run in runs(battle, fighter, most=3):
            if target.condition == "down":
                dealt, taken = now.dealt((), target) + 0.3, 0.0
            else:
                blows = striking(battle, fighter, target, charging=True)
                dealt, taken = now.dealt(blows, target), now.struck_back(blows, target)
            there = self._footing(run.route.end) - self.caution * now.danger(run.route.end, but=target)
            short = between(fighter.at, run.route.end, 0.8)
            stranded = self._footing(short) - self.caution * now.danger(short)
            odds = charge_chance(fighter, run)
            arrives = dealt - taken + there + _NEXT_ROUND * dealt / 3
            yield Plan(
                odds * arrives + (1 - odds) * stranded, actions.Charge(fighter.id, target.id), odds * dealt
            )

    def best(self) -> Plan:
        battle, fighter, activation = self.battle, self.fighter, self.activation
        here, moves = self.standing(fighter.at), list(self._moves())
        steps = [
            each.action.to
            for each in moves
            if isinstance(each.action, actions.Go) and each.action.pace == "move"
        ]
        after = max([here, *(self.standing(at) - _RESTLESSNESS for at in steps)])

        def on_the_spot(worth: float, action: Action, cost: int = 1, attack: float = 0) -> Plan:
            """With an action to spare, he can move afterwards."""
            return Plan(worth + (after if cost < activation.actions else here), action, attack)

        plans = [Plan(here, actions.Finish(fighter.id)), *moves, *self._charges()]
        if self.shoots:
            volleys = self.now.volleys(fighter.at, activation.actions, may_aim="aim" not in activation.done)
            again = "shoot" in activation.done
            plans += [
                on_the_spot(worth, order, cost, worth)
                for worth, order, cost in volleys
                if worth > 0 and not (again and _unwieldy(fighter, order))
            ]
        caskets = at_hand(battle, fighter)
        if caskets and fighter.profile.intelligence and "bypass a casket" not in activation.done:
            plans.append(
                Plan(
                    here + self._casket() + max(0, after - here),
                    actions.Open(fighter.id, caskets[0].id, "bypass"),
                )
            )
        for index, carried in enumerate(fighter.weapons):
            if carried.dry and not cannot_reload(battle, fighter, carried):
                worth = 0.2 * self.now.worth if any(guns(fighter)) else 0.6
                plans.append(on_the_spot(worth, actions.Reload(fighter.id, index)))
        return max(plans, key=lambda plan: plan.worth)


def _unwieldy(fighter: Fighter, order: actions.Shoot) -> bool:
    return "unwieldy" in fighter.weapons[order.weapon].weapon.modes[order.mode].traits


def _card(battle: Battle, fighter: Fighter, plan: Plan) -> Action | None:
    """Those that sharpen an attack are kept for the monster while it lives."""
    held = battle.state.camps[fighter.side].cards
    if plan.attack < (_WORTH_A_CARD if monster_of(battle) else _WORTH_A_CARD / 3):
        return None
    if "steady-hands" in held and not isinstance(plan.action, actions.Go):
        return actions.PlayCard(fighter.id, "steady-hands")
    hurried = not (isinstance(plan.action, actions.Shoot) and plan.action.aim)
    if "second-wind" in held and hurried and not isinstance(plan.action, actions.Charge):
        return actions.PlayCard(fighter.id, "second-wind")
    return None


def _urgency(battle: Battle, fighter: Fighter) -> float:
    """A good shot is taken before it is lost, but the best guns are kept Ready for the monster to surface."""
    beast = monster_of(battle)
    if fighter.condition == "down" or fighter.broken:
        return 0.0
    sight = Foresight(battle, fighter, ())
    shot = max([0, *(each.worth for each in sight.volleys(fighter.at, ACTIONS))])
    return shot + sight.danger(fighter.at) + bool(battle.foes(fighter)) - _KEPT_BACK * punch(fighter, beast)


class HardPlayer(NormalPlayer):
    def activate(self, battle: Battle) -> Action:
        ready, monsters = able(battle), battle.neutral("monster")
        race = Race(battle, monsters[0], battle.state.active) if monsters else None
        if race:
            _, fighter, led = race.opener(ready)
        else:
            urgency = cache(lambda name: _urgency(battle, battle.fighter(name)))
            fighter = ready[0] if len(ready) == 1 else max(ready, key=lambda each: urgency(each.id))
            near = [each for each in followers(battle, fighter) if urgency(each.id) > 0.2 and _LEADS]
            led = tuple(near[: FOLLOWERS.get(fighter.rank, 0)])
        if led:
            return actions.Lead(fighter.id, tuple(each.id for each in led))
        if forced := reflex(battle, fighter):
            return forced
        plan = Planner(battle, fighter, race).best()
        return _card(battle, fighter, plan) or plan.action
