"""The race to slay a monster. Only the last wound wins, so a blow that merely weakens it may help the enemy.

The rest of this round and all of the next are searched, activation by activation, with exact odds.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from rules.core.measure import gap, within
from rules.modern.aiming import Shot, aim, guns, longest
from rules.modern.battle import Battle, touching
from rules.modern.charging import LONGEST_ROLL, pace
from rules.modern.commands import FOLLOWERS, GROUP_RANGE, followers
from rules.modern.state import Fighter
from rules.players.modern.chances import Attack, Toll, average, firing, striking, together, toll

_FINDS_A_SHOT = 0.6
"""The chance that one move gives a line of sight to a fighter who has none."""
_CLEAR_RUN = 0.7
_SETTLED = 0.75
"""How much of what the gangs' places promise for next round is still true by then."""

Volleys = tuple[Toll, ...]
"""What a gang's activations would do, the strongest first. A group's count as one."""


def _perhaps(taken: Toll, chance: float) -> Toll:
    return (1 - chance + chance * taken[0], *(chance * each for each in taken[1:]))


def best_effort(battle: Battle, fighter: Fighter, beast: Fighter) -> Toll:
    """What his next activation could do to it, judged without planning a route."""
    found = [toll((), beast)]
    if fighter.condition == "down" or fighter.broken or fighter.burning:
        return found[0]
    if touching(fighter.at, beast.at):
        return toll(striking(battle, fighter, beast, charging=False), beast)
    if battle.foes(fighter):
        return found[0]
    profile, distance, upright = fighter.profile, gap(fighter.at, beast.at), not fighter.prone
    shooter = fighter if upright else fighter.model_copy(update={"condition": "standing"})
    for index, number, mode in guns(fighter):
        slow = "unwieldy" in mode.traits
        shot = aim(battle, shooter, fighter.weapons[index], number, beast)
        if isinstance(shot, Shot) and (upright or not slow):
            spare = upright and not slow
            twice = spare and "fast-shot" in fighter.skills
            found.append(toll([firing(shot)] * 2 if twice else [firing(shot, spare)], beast))
        elif upright and not slow and distance <= longest(battle, fighter, mode) + profile.m - 1:
            modifier = mode.accuracy[distance - profile.m > mode.range[0]] - 1
            found.append(
                _perhaps(toll([Attack(profile.bs, modifier, mode, profile.s)], beast), _FINDS_A_SHOT)
            )
    run = distance + abs(fighter.at.z - beast.at.z)
    arrives = min(1.0, (pace(fighter) + LONGEST_ROLL + 1 - run) / LONGEST_ROLL)
    if upright and arrives > 0:
        blows = toll(striking(battle, fighter, beast, charging=True), beast)
        found.append(_perhaps(blows, arrives * (1 if run < pace(fighter) - 1 else _CLEAR_RUN)))
    return max(found, key=average)


def _expected(taken: Toll, after: Sequence[float], wounds: int) -> float:
    """``after`` is by the wounds that are left."""
    return sum(chance * after[max(0, wounds - lost)] for lost, chance in enumerate(taken) if chance)


class Opener(NamedTuple):
    """A way to spend the side's next activation."""

    chance: float
    """Of being the slayers."""
    fighter: Fighter
    led: tuple[Fighter, ...]
    """Those whom he must first name for a group activation."""


class Race:
    """Each search gives the side's chance of being the slayers, by the wounds that the monster has left."""

    def __init__(self, battle: Battle, beast: Fighter, side: int) -> None:
        self.battle, self.beast, self.side = battle, beast, side
        own, other = battle.fielded(side), battle.fielded(1 - side)
        self.tolls = {each.id: best_effort(battle, each, beast) for each in (*own, *other)}
        self._punch = {name: average(taken) for name, taken in self.tolls.items()}
        self._wounds = range(1, beast.profile.w + 1)
        self._ready = [each for each in own if each.ready]
        self._theirs = self._volleys(each for each in other if each.ready)

        ours, theirs = (sum(self._punch[each.id] for each in gang) + 0.5 for gang in (own, other))
        self._at_end = [ours / (ours + theirs)] * (len(self._wounds) + 1)
        self._known: dict[tuple[Volleys, Volleys, bool], list[float]] = {}
        gangs = self._volleys(own), self._volleys(other)
        either = zip(self._search(*gangs, first=True), self._search(*gangs, first=False), strict=True)
        self._at_end = [0.5 + _SETTLED * ((one + two) / 2 - 0.5) for one, two in either]
        self._known = {}

    def _strongest(self, fighters: Iterable[Fighter]) -> list[Fighter]:
        return sorted(fighters, key=lambda each: -self._punch[each.id])

    def _volleys(self, fighters: Iterable[Fighter]) -> Volleys:
        left, found = self._strongest(fighters), []
        while left:
            first = max(left, key=lambda each: FOLLOWERS.get(each.rank, 0) * bool(self._punch[each.id]))
            near = [
                each
                for each in left
                if each is not first and self._punch[each.id] and within(each.at, first.at, GROUP_RANGE)
            ]
            group = [each.id for each in (first, *near[: FOLLOWERS.get(first.rank, 0)])]
            found.append(reduce(together, (self.tolls[name] for name in group)))
            left = [each for each in left if each.id not in group]
        return tuple(sorted(found, key=average, reverse=True))

    def _after(self, taken: Toll, later: list[float], *, ours: bool) -> list[float]:
        outcomes = [float(ours), *later[1:]]
        return [outcomes[0], *(_expected(taken, outcomes, wounds) for wounds in self._wounds)]

    def _search(self, ours: Volleys, theirs: Volleys, *, first: bool) -> list[float]:
        """The enemy strike with their strongest. We use our strongest or our weakest, who may hold back."""
        if not ours and not theirs:
            return self._at_end
        if (key := (ours, theirs, first)) not in self._known:
            if ours and (first or not theirs):
                strong = self._search(ours[1:], theirs, first=False)
                weak = self._search(ours[:-1], theirs, first=False)
                ways = self._after(ours[0], strong, ours=True), self._after(ours[-1], weak, ours=True), weak
                self._known[key] = list(map(max, *ways))
            else:
                later = self._search(ours, theirs[1:], first=True)
                self._known[key] = self._after(theirs[0], later, ours=False)
        return self._known[key]

    def _once_done(self, fighter: Fighter, group: Sequence[Fighter]) -> list[float]:
        """Once he has acted, with the rest of his group still to follow."""
        if rest := [each for each in group if each is not fighter]:
            acting = {each.id for each in group}
        else:
            acting = {fighter.id}
        ours = self._volleys(each for each in self._ready if each.id not in acting)
        later = self._search(ours, self._theirs, first=False)
        for each in self._strongest(rest):
            later = list(map(max, later, self._after(self.tolls[each.id], later, ours=True)))
        return [1.0, *later[1:]]

    def _group(self) -> list[Fighter]:
        return [each for each in self._ready if each.id in self.battle.state.group]

    def gains(self, fighter: Fighter) -> list[float]:
        """What it adds to the side's chance if he takes none of its wounds, one, and so on."""
        after, wounds = self._once_done(fighter, self._group()), self.beast.wounds
        return [after[max(0, wounds - lost)] - after[wounds] for lost in range(len(after))]

    def _chance(self, fighter: Fighter, group: Sequence[Fighter]) -> float:
        after, wounds = self._once_done(fighter, group), self.beast.wounds
        return max(after[wounds], _expected(self.tolls[fighter.id], after, wounds))

    def opener(self, able: Sequence[Fighter]) -> Opener:
        ways = [Opener(self._chance(each, self._group()), each, ()) for each in able]
        for leader in able:
            near = self._strongest(each for each in followers(self.battle, leader) if self._punch[each.id])
            for count in range(min(len(near), FOLLOWERS.get(leader.rank, 0))):
                group = [leader, *near[: count + 1]]
                ways.append(Opener(max(self._chance(each, group) for each in group), leader, (*group[1:],)))
        return max(ways, key=lambda way: way.chance)
