"""The ``hard`` player: it weighs each way to spend a turn against the enemy's best replies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.classic import hooks
from rules.classic.actions import Charge, Face, Hide, Hold, Overwatch
from rules.classic.battle import FRONT_ARC, Battle, Shot, gap
from rules.classic.charging import cannot_charge
from rules.classic.contact import approach
from rules.classic.destinations import Destination, completes, destinations
from rules.classic.facing import natural_facing
from rules.classic.hiding import giveaway
from rules.classic.missions import mission_of
from rules.classic.nerve import dread
from rules.classic.odds import rough_chance
from rules.classic.routes import allowance, crawls
from rules.classic.stances import cannot_hide, cannot_turn, cannot_watch
from rules.classic.state import Fighter
from rules.core.engine import Action
from rules.core.geometry import Point, bearing, between, in_arc
from rules.players.classic.chances import duel
from rules.players.classic.foresight import Foresight
from rules.players.classic.normal import NormalPlayer, duty, manoeuvre, movers, next_shot
from rules.players.classic.positions import Outlook, Temper
from rules.players.classic.riders import best_hit_and_run
from rules.players.classic.stakes import Stakes
from rules.players.classic.targets import best_charge, shot_value

_SCALE = 0.45
"""Brings an ``Outlook``'s figures to casualties."""
_GROUND = 0.6
_CAUTION = 1.0
_PATIENCE = 8
"""The round after which its caution fades, so that two careful gangs still come to blows."""
_NEXT_TURN = 0.3
"""What a shot that he may have next turn counts for."""
_WATCH_STILL, _WATCH_LANE = 1.1, 0.9
"""Overwatch, against the same shot in his own turn: at one in sight now, and at one who may come into it."""
_WEIGHED = 18
_GUN = 0.35
"""What running out of ammo costs him."""
_TIED_UP = 0.15


class Plan(NamedTuple):
    worth: float
    action: Action


class Planner:
    """One fighter's choices in the movement phase."""

    def __init__(self, battle: Battle, fighter: Fighter, stakes: Stakes) -> None:
        self.battle, self.fighter = battle, fighter
        self.sight = Foresight(battle, fighter, stakes)
        waits = stakes.winning(fighter.side)
        self.outlook = Outlook(battle, fighter, Temper(ground=0 if waits else _GROUND))
        self.caution = _CAUTION * min(1.0, _PATIENCE / max(1, battle.state.round)) ** 2

    def _ground(self, point: Point) -> float:
        return _SCALE * (self.outlook.progress(point) - self.outlook.trap_danger(point))

    def _staying(self) -> Iterator[Plan]:
        battle, fighter, at = self.battle, self.fighter, self.fighter.at
        (shot, mark), (lane, crossing) = self.sight.shot(at, False), self.sight.lane(at)
        seen, hidden = self.sight.danger(at)
        base = self._ground(at) + _NEXT_TURN * max(shot, lane) + 0.005
        yield Plan(base + shot * (not fighter.turn.busy) - self.caution * seen, self._facing(mark))
        if fighter.hidden or not cannot_hide(battle, fighter):
            keep_down = Hold(fighter.id) if fighter.hidden else Hide(fighter.id)
            yield Plan(base - self.caution * hidden + 0.001, keep_down)
        if not cannot_watch(battle, fighter):
            still, moving = _WATCH_STILL * shot * (mark is not None and not mark.device), _WATCH_LANE * lane
            toward = mark.at if mark and still >= moving else crossing
            watch = Overwatch(fighter.id, bearing(at, toward) if toward else None)
            yield Plan(base + max(still, moving) - self.caution * seen + 0.002, watch)

    def _facing(self, mark: Fighter | None) -> Action:
        battle, fighter = self.battle, self.fighter
        settled = mark is None or fighter.turn.faced or cannot_turn(battle, fighter)
        if not mark or settled or in_arc(fighter.at, natural_facing(battle, fighter), FRONT_ARC, mark.at):
            return Hold(fighter.id)
        return Face(fighter.id, bearing(fighter.at, mark.at))

    def best(self) -> Plan:
        battle, fighter, sight = self.battle, self.fighter, self.sight
        best = max(self._staying(), key=lambda plan: plan.worth)
        hopes: list[tuple[float, float, Fighter | None, Destination]] = []
        for each in destinations(battle, fighter):
            to = each.go.to
            later, mark = sight.shot(to, False)
            now, mark = sight.shot(to, True) if later and self.outlook.guns_after(each) else (0, None)
            base = self._ground(to) + _NEXT_TURN * max(later, sight.lane(to)[0])
            hopes.append((base + now, base, mark, each))
        hopes.sort(key=lambda hope: -hope[0])
        for hope, base, mark, each in hopes[:_WEIGHED] if self.outlook.temper.ground else hopes:
            if hope <= best.worth:
                break
            go = each.go
            seen, hidden = sight.danger(go.to)
            toll = sight.gauntlet(fighter.at, between(fighter.at, go.to, 0.5), go.to) / 2
            facing = bearing(go.to, mark.at) if mark else None
            plan = Plan(hope - self.caution * (seen + toll), replace(go, facing=facing))
            hiding = base - self.caution * (hidden + toll) + 0.001
            may_hide = go.pace == "walk" or fighter.has("classic.dive")
            if may_hide and hiding > max(plan.worth, best.worth):
                plan = (
                    plan if giveaway(battle, fighter, go.to, False) else Plan(hiding, replace(go, hide=True))
                )
            if plan.worth > best.worth and completes(battle, fighter, each):
                best = plan
        return best

    def charge(self, target: Fighter, gain: float, wins: float) -> float:
        """One who wins is left standing where the loser was."""
        at = self.fighter.at
        others = [foe for foe in self.sight.foes if foe.model is not target]
        exposed = self.sight.danger(target.at, others)[0] * wins + self.sight.gauntlet(target.at) / 2
        return self._ground(at) + gain - self.caution * exposed + _NEXT_TURN * 0.3


def _follows_the_scenario(battle: Battle, fighter: Fighter) -> bool:
    """Riding, creeping up on sentries and making for an objective are each done one way at every level."""
    return fighter.mounted or battle.state.quiet or mission_of(battle).goal(battle, fighter) is not None


def _best_charge(battle: Battle, fighter: Fighter, stakes: Stakes) -> Action | None:
    if fighter.mounted:
        return best_hit_and_run(battle, fighter)
    if _follows_the_scenario(battle, fighter):
        return best_charge(battle, fighter)
    budget, rated = allowance(fighter, "charge"), []
    for enemy in battle.enemies(fighter):
        if gap(fighter.at, enemy.at) > budget or cannot_charge(battle, fighter, enemy):
            continue
        wins, loses = duel(battle, fighter, enemy)
        if enemy.mounted:
            fended = hooks.FENDING_ODDS.first(fighter, enemy) or 0
            wins, loses = wins * (1 - fended), loses + fended / 2
        gain = wins * stakes.worth(enemy) - loses * stakes.worth(fighter) + _TIED_UP * enemy.alert
        gain *= (0.5 if enemy.foes else 1) * (0.6 if dread(fighter, enemy) else 1)
        if gain > 0.1 and approach(battle, fighter, enemy, "charge", budget):
            rated.append((enemy, gain, wins))
    if not rated:
        return None
    planner = Planner(battle, fighter, stakes)
    worth, target = max(((planner.charge(*each), each[0]) for each in rated), key=lambda each: each[0])
    return Charge(fighter.id, target.id) if worth > planner.best().worth else None


def _rate(stakes: Stakes, battle: Battle, shot: Shot) -> float:
    """Every 6 to hit is an ammo roll, so a hopeless shot is worse than none."""
    mode, shooter = shot.mode, shot.shooter
    fails = 1.0 if mode.ammo == "auto" else 1 - rough_chance(mode.ammo) if mode.ammo else 0
    jams = fails / 6 * (2 * mode.sustained or 1) * (shot.weapon.kind != "grenade")
    value = shot_value(battle, shot, stakes.worth) - _GUN * jams * stakes.worth(shooter)
    if shooter.hidden and value > 0 and not _follows_the_scenario(battle, shooter):
        seen, hidden = Foresight(battle, shooter, stakes).danger(shooter.at)
        return value if value > _CAUTION * (seen - hidden) else 0
    return value


class HardPlayer(NormalPlayer):
    def charge(self, battle: Battle) -> Action | None:
        if battle.state.phase != "charges":
            return None
        stakes = Stakes(battle)
        charges = (_best_charge(battle, each, stakes) for each in movers(battle) if not crawls(each))
        return next(filter(None, charges), None)

    def move(self, battle: Battle, fighter: Fighter) -> Action:
        if crawls(fighter) or _follows_the_scenario(battle, fighter):
            return manoeuvre(battle, fighter, Temper())
        return duty(battle, fighter, Temper()) or Planner(battle, fighter, Stakes(battle)).best().action

    def shoot(self, battle: Battle) -> Action | None:
        return next_shot(battle, partial(_rate, Stakes(battle)))
