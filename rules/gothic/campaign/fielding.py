"""What each side may bring to a match, and the force that its picks make."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from rules.core.house import House
from rules.core.names import counted
from rules.gothic.campaign.book import book, rank_of
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import Encounter, Register
from rules.gothic.fleets.limits import LIST_FAULTS
from rules.gothic.fleets.ready import listed
from rules.gothic.fleets.register import RANKED, Member
from rules.gothic.fleets.values import bought_rerolls, has_flag, squadron_of, units_of, value_of, vessels_of
from rules.gothic.forces import Commander, Force, Vessel
from rules.gothic.scenarios.cruiser_clash import MOST_CRUISERS, barred
from rules.gothic.scenarios.the_bait import DEAREST_BAIT, PURSUED

CLASH, BAIT, ENGAGEMENT = "cruiser-clash", "the-bait", "fleet-engagement"
SURE_POINTS = 1000
"""What is left of the largest battle after the worst deductions."""
_HALF_STRENGTH = ("the-raiders", "blockade-run")
_DEFENDED = ("surprise-attack", "planetary-assault", "exterminatus")
_PURSUIT, _EACH_SYSTEM, _NO_SUPPLIES = 500, 10, 100


@dataclass
class Muster:
    """One side's limits."""

    register: Register
    house: House
    points: int = 0
    cruisers: int = 0
    """In place of points."""
    baited: bool = False
    """One member, which is not counted, is the bait."""

    @cached_property
    def values(self) -> dict[int, int]:
        return {member.id: value_of(member, self.house) for member in self.register.available}

    @cached_property
    def candidates(self) -> list[Member]:
        if not self.cruisers:
            return self.register.available
        return [
            member
            for member in self.register.available
            if not barred(vessels_of(member, self.house)[0], self.house)
        ]

    def total(self, members: Sequence[Member]) -> int:
        return sum(self.values[member.id] for member in members)

    def baits(self, members: Sequence[Member]) -> list[Member]:
        over = self.total(members) - self.points
        return [member for member in members if over <= self.values[member.id] <= DEAREST_BAIT]

    def limit(self) -> str:
        if self.cruisers:
            return counted(self.cruisers, "cruiser")
        return f"a bait of up to {DEAREST_BAIT} points, and " * self.baited + f"up to {self.points:,} points"

    def faults(self, members: Sequence[Member]) -> list[str]:
        if self.cruisers:
            return [f"Pick {self.limit()}, not {len(members)}."] * (len(members) != self.cruisers)
        if not members:
            return ["Pick at least one ship or squadron."]
        if not self.baits(members) if self.baited else self.total(members) > self.points:
            return [f"Those are worth {self.total(members):,} points. You may bring {self.limit()}."]
        return [each for own in LIST_FAULTS.all(self.register.faction, members, self.house) for each in own]

    def usual(self) -> list[Member]:
        """A strong legal pick, or none if there is no legal one. Some ships can only come in pairs."""

        def worth(members: Sequence[Member]) -> tuple[bool, int]:
            return any(map(has_flag, members)), self.total(members)

        if self.cruisers:
            best = sorted(self.candidates, key=lambda each: worth([each]), reverse=True)[: self.cruisers]
            return [] if self.faults(best) else best
        picked: list[Member] = []
        while True:
            left = [each for each in self.candidates if all(each is not other for other in picked)]
            fuller = [[*picked, *more] for count in (1, 2) for more in combinations(left, count)]
            fuller.sort(key=worth, reverse=True)
            if not (legal := next((each for each in fuller if not self.faults(each)), None)):
                return picked
            picked = legal


def deductions(match: Encounter, side: int, own: Register, enemy: Register) -> dict[str, int]:
    found = {
        "more systems to guard": _EACH_SYSTEM * max(0, len(own.systems) - len(enemy.systems)),
        "an uninhabited system": _NO_SUPPLIES * (side == 1 and match.system == "uninhabited"),
        "sabotage": _cut(enemy, "fleet"),
    }
    return {why: points for why, points in found.items() if points}


def _cut(enemy: Register, what: str) -> int:
    return sum(each.points for each in enemy.favours if book().favours[each.kind].cuts == what)


def muster_of(match: Encounter, side: int, sides: Sequence[Register], house: House, size: int) -> Muster:
    own, enemy = sides[side], sides[1 - side]
    if match.scenario == CLASH:
        return Muster(own, house, cruisers=size)
    points = size // 2 if side == 0 and match.scenario in _HALF_STRENGTH else size
    points -= min(points // 3, sum(deductions(match, side, own, enemy).values()))
    return Muster(own, house, points, baited=match.scenario == BAIT and side == PURSUED)


def sizes(match: Encounter, sides: Sequence[Register], house: House) -> list[int]:
    """Those at which both sides can field something, the usual one first."""
    offered: Sequence[int] = (750, 600, 500) if match.kind == "raid" else (1000, 750, 1250, 1500)
    offered = {CLASH: range(MOST_CRUISERS, 0, -1), BAIT: [_PURSUIT]}.get(match.scenario, offered)
    return [size for size in offered if all(muster_of(match, n, sides, house, size).usual() for n in (0, 1))]


def spent(match: Encounter, side: int, kind: str) -> bool:
    """Whether that match uses up a side's favour."""
    gift = book().favours[kind]
    if gift.cuts == "defences":
        return side == 0 and match.scenario in _DEFENDED
    return not gift.lasts and not (match.scenario == CLASH and (gift.allies or gift.cuts))


def force_of(match: Encounter, side: int, sides: Sequence[Register], house: House) -> Force:
    register, rank = sides[side], rank_of(sides[side], house)
    members = [register.member(each) for each in match.picked[side]]
    commander = Commander(title=rank.title, leadership=rank.leadership)

    def ships(member: Member) -> list[Vessel]:
        boons = [each.trait for each in register.favours if each.member == member.id and each.trait]
        return vessels_of(member, house, commander, boons + register.marks * (member.officer == RANKED))

    bait = [member for member in members if side == PURSUED and member.id == match.bait]
    units = [*[bait] * bool(bait), *units_of(member for member in members if member not in bait)]
    for favour in register.favours:
        if (allies := book().favours[favour.kind].allies) and spent(match, side, favour.kind):
            units += [[ally] for ally in listed(register.faction, allies)]
    ranked = doctrine_of(register).raider or any(member.officer == RANKED for member in members)
    return Force(
        name=register.name,
        faction=register.faction,
        squadrons=tuple(
            squadron_of(unit, (ship for member in unit for ship in ships(member)), unit is bait)
            for unit in units
        ),
        rerolls=rank.rerolls if ranked else bought_rerolls(members),
        subplot=register.subplot,
        defences_lost=_cut(sides[0], "defences") if side == 1 and match.scenario in _DEFENDED else 0,
        key=register.key,
    )
