"""What a fighter could do from a place, and what would be done to him there. All in gangers put down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.core.geometry import Point
from rules.core.measure import gap
from rules.core.sight import Cover
from rules.modern.actions import Shoot
from rules.modern.aiming import Shot, aim, guns, is_area, longest, marks, rival
from rules.modern.battle import Battle
from rules.modern.charging import pace
from rules.modern.prospects import harm, shot_chance, shot_worth
from rules.modern.state import ACTIONS, Fighter
from rules.players.modern.chances import Attack, average, firing, injury, striking, toll

_TARGETS, _THREATS = 4, 6
_PUNCH = 0.9
"""What a fighter is worth for each wound that he could take from the monster in an activation."""
_HELPLESS = 0.3
_LAIR = 0.15
_SPLASH = 0.6
_MISFIRE = 0.35
_DISTRACTED = 0.75
"""A shot that needs a Cool test may go at somebody else."""
_PICKS_HIM = 0.4
"""The chance that an enemy who has a shot at him takes that one."""
_LATER = 0.7
"""One who has acted is a threat only next round."""
_MOVES_TO_SEE = 0.25


def monster_of(battle: Battle) -> Fighter | None:
    """The one that is still to be slain, whether it has surfaced or not."""
    return next((e for e in battle.state.others if e.role == "monster" and e.condition != "out"), None)


def punch(fighter: Fighter, beast: Fighter | None) -> float:
    """The wounds that his best gun would take from it, with a fair shot."""
    if beast is None:
        return 0.0
    profile, shots = fighter.profile, 1 + ("fast-shot" in fighter.skills)
    attacks = ([Attack(profile.bs, 0, mode, profile.s)] * shots for _, _, mode in guns(fighter))
    return max((average(toll(each, beast)) for each in attacks), default=0)


def worth(fighter: Fighter, beast: Fighter | None) -> float:
    if fighter.condition == "down":
        return _HELPLESS
    return 0.6 + min(fighter.value, 300) / 400 + _PUNCH * punch(fighter, beast)


class Volley(NamedTuple):
    worth: float
    order: Shoot
    actions: int


class Foresight:
    def __init__(self, battle: Battle, fighter: Fighter, gains: Sequence[float]) -> None:
        """``gains`` is the worth of taking none of the monster's wounds, one, and so on."""
        self.battle, self.fighter, self.gains = battle, fighter, gains
        self.beast = monster_of(battle)
        self.worth = worth(fighter, self.beast)
        self._worth_of = cache(lambda name: worth(battle.fighter(name), self.beast))
        enemies = [each for each in battle.fielded(1 - fighter.side) if each.condition != "down"]
        self._threats = sorted(enemies, key=lambda each: gap(each.at, fighter.at))[:_THREATS]
        self._shot_by = cache(self._incoming)
        self._charged_by = cache(self._charged)

    def dealt(self, attacks: Sequence[Attack], target: Fighter) -> float:
        if target.role == "fighter":
            return self._worth_of(target.id) * injury(self.battle, attacks, target)
        if target.role == "monster":
            return sum(chance * gain for chance, gain in zip(toll(attacks, target), self.gains, strict=True))
        return _LAIR * average(toll(attacks, target))

    def struck_back(self, attacks: Sequence[Attack], target: Fighter) -> float:
        """What a target who survives those would do to him."""
        if target.role == "fighter":
            survives = 1 - injury(self.battle, attacks, target)
        else:
            survives = sum(toll(attacks, target)[: target.wounds])
        blows = striking(self.battle, target, self.fighter, charging=False)
        return survives * self.worth * injury(self.battle, blows, self.fighter)

    def _targets(self, shooter: Fighter) -> list[Fighter]:
        found = [each for each in marks(self.battle, shooter) if each.role != "frag trap"]
        found.sort(key=lambda each: (each.role != "monster", each.role == "lair", each.condition == "down"))
        return found[:_TARGETS]

    def _volley(self, shots: Sequence[Shot], order: Shoot, modifier: int, actions: int) -> Volley:
        battle, first = self.battle, shots[0]
        assert first.target
        value = self.dealt([firing(each, modifier) for each in shots], first.target)
        for shot in shots:
            if is_area(shot.mode) or "unstable" in shot.mode.traits:
                direct = shot_chance(shot, modifier) * harm(battle, shot.shooter, shot.mode, first.target)
                unstable = "unstable" in shot.mode.traits
                value += (
                    -_MISFIRE * self.worth / 3
                    if unstable
                    else _SPLASH * (shot_worth(battle, shot, modifier) - direct)
                )
        return Volley(value, order, actions)

    def volleys(self, at: Point, actions: int, *, may_aim: bool = True) -> Iterator[Volley]:
        """Every way to shoot from there with so many actions."""
        battle, fighter = self.battle, self.fighter
        shooter = fighter if at == fighter.at else fighter.model_copy(update={"at": at})
        for target in self._targets(shooter):
            found, pistols = [], []
            for index, number, mode in guns(fighter):
                cost = ACTIONS if "unwieldy" in mode.traits else 1
                if cost > actions or gap(at, target.at) > longest(battle, fighter, mode) + 0.01:
                    continue
                shot = aim(battle, shooter, fighter.weapons[index], number, target)
                if not isinstance(shot, Shot):
                    continue
                order = Shoot(fighter.id, target.id, index, number)
                found.append((shot, self._volley([shot], order, 0, cost)))
                if cost < actions and may_aim and "template" not in mode.traits:
                    found.append((shot, self._volley([shot], replace(order, aim=True), 1, cost + 1)))
                if cost == 1 < actions and "fast-shot" in fighter.skills:
                    found.append((shot, self._volley([shot] * actions, order, 0, actions)))
                pistols += [(shot, order)] * ("sidearm" in mode.traits)
            for (one, order), (two, other) in combinations(pistols, 2):
                if order.weapon != other.weapon and not other.mode:
                    found.append((one, self._volley([one, two], replace(order, twin=other.weapon), -1, 1)))
            if found:
                best = max(found, key=lambda each: each[1].worth)[0]
                sure = _DISTRACTED if rival(battle, best) else 1
                yield from (each._replace(worth=sure * each.worth) for _, each in found)

    def _incoming(self, name: str, distance: int, modifier: int) -> float:
        enemy = self.battle.fighter(name)
        profile = enemy.profile
        attacks = (
            Attack(profile.bs, mode.accuracy[distance > mode.range[0]] + modifier, mode, profile.s)
            for _, _, mode in guns(enemy)
            if distance <= longest(self.battle, enemy, mode)
        )
        return max((injury(self.battle, [each], self.fighter) for each in attacks), default=0)

    def _charged(self, name: str) -> float:
        blows = striking(self.battle, self.battle.fighter(name), self.fighter, charging=True)
        return injury(self.battle, blows, self.fighter)

    def danger(self, at: Point, but: Fighter | None = None) -> float:
        """What the enemy's next activations would cost him there."""
        battle, spared = self.battle, 1.0
        for enemy in self._threats:
            if enemy is but or enemy.broken or battle.foes(enemy):
                continue
            distance, upright = int(gap(at, enemy.at)) + 1, not enemy.prone
            loss = _MOVES_TO_SEE * self._shot_by(enemy.id, max(1, distance - enemy.profile.m), 0) * upright
            if (
                self._shot_by(enemy.id, distance, 0)
                and (cover := battle.sight(enemy.at, at)) is not Cover.BLOCKED
            ):
                loss = max(loss, self._shot_by(enemy.id, distance, upright - cover))
            if upright and distance + abs(at.z - enemy.at.z) <= pace(enemy) + 2:
                loss = max(loss, self._charged_by(enemy.id))
            spared *= 1 - _PICKS_HIM * loss * (1 if enemy.ready else _LATER)
        return self.worth * (1 - spared)
