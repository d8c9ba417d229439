"""How a faction's campaign differs from a house gang's. A faction subclasses ``Ways`` and registers it."""

from collections.abc import Iterable

from rules.classic.campaign.book import book, faction_of, number
from rules.classic.campaign.records import Bout, Desk, Gang, Item, Member, Task
from rules.core.campaign import Correction
from rules.core.errors import RefusalError
from rules.core.house import House
from rules.core.menus import Node
from rules.core.names import counted

STANDARD_SCENARIOS = ("gang-fight", "scavengers", "hit-and-run", "ambush", "the-raid", "shoot-out")


class Ways:
    """Those of a house gang. Steps of a sequence are named here, and written beside their rules."""

    no_economy = ""
    """If set, the rule under which it has no income, trade or hired guns."""
    keeps_captives = ""
    """If set, the rule under which its prisoners can only be rescued."""
    dies_in_captivity = ""
    never_returned = ""
    """If set, the rule under which its captured fighters can only be rescued."""
    sells_no_captives = ""
    irreplaceable = ""
    """If set, the rule under which nobody succeeds its leader."""
    self_repair = ""
    """If set, the rule under which its weapons are never lost."""
    born_outlaw = False
    advance_rule = "classic.advances"

    def objections(self, office: Desk, gang: Gang) -> list[str]:
        """What keeps a draft from being founded."""
        regulars = [member for member in gang.members if not member.hired]
        least, leaders = number(office, "classic.founding", "least-fighters"), self._count(gang, "leader")
        found = [f"A gang needs at least {least} fighters, not {len(regulars)}."] * (len(regulars) < least)
        found += [f"A gang needs exactly one leader, not {leaders}."] * (leaders != 1)
        return found + self._excesses(office, [member.type for member in regulars])

    def _count(self, gang: Gang, kind: str) -> int:
        return sum(member.type == faction_of(gang).type_of(kind) for member in gang.members)

    def _excesses(self, office: Desk, types: list[str]) -> list[str]:
        most, heavies, juves = (
            number(office, "classic.founding", "most-heavies"),
            *map(types.count, ("heavy", "juve")),
        )
        found = [f"A gang may have {counted(most, 'heavy', 'heavies')}, not {heavies}."] * (heavies > most)
        return found + [f"Juves may be half the gang at most, not {juves} of {len(types)}."] * (
            2 * juves > len(types)
        )

    def cannot_recruit(self, office: Desk, gang: Gang, kind: str) -> str:
        """A draft's juves are only counted when it is founded, so that it can be built in any order."""
        if faction_of(gang).rank_of(kind) == "leader" and (
            gang.leader or (gang.status != "draft" and gang.regulars)
        ):
            return "A gang has one leader, and cannot recruit another."
        if kind == "heavy" or (kind == "juve" and gang.status != "draft"):
            before = [member.type for member in gang.members if not member.hired]
            excesses = self._excesses(office, [*before, kind])
            return next((each for each in excesses if each.startswith("Juves") == (kind == "juve")), "")
        return ""

    def outfit(self, office: Desk, gang: Gang, member: Member, gear: list[str], xp: int) -> None:
        """Take or refuse what a typed list says of a fighter. His gear is bought afterwards."""
        if xp:
            raise RefusalError(f"{member.name}'s experience is rolled when the gang is founded.")

    def recruiting(self, gang: Gang) -> bool:
        """Whether it can take on fighters at all just now."""
        return True

    def seasoning(self, member: Member) -> list[Task]:
        """Its own steps for a new fighter."""
        return []

    def founding(self, office: Desk, gang: Gang) -> list[Task]:
        territories = 1 if gang.outlaw else number(office, "classic.founding", "territories")
        return [Task(name="roll-territory") for _ in range(territories)]

    def single_territory(self, gang: Gang) -> str:
        """If it can hold only one territory, the rule that says so."""
        return "classic.hideout" if gang.outlaw else ""

    def barred_skills(self, member: Member, table: str) -> tuple[str, ...]:
        """Those that are re-rolled when an advance names the table."""
        return ()

    def nodes(self, office: Desk, gang: Gang) -> Iterable[Node]:
        """Its own entries in the gang's menu."""
        return ()

    def recruit_nodes(self, office: Desk, gang: Gang) -> Iterable[Node]:
        """Its own ways to recruit."""
        return ()

    def card_lines(self, gang: Gang, house: House) -> list[str]:
        return []

    def unready(self, gang: Gang) -> str:
        """What it must still do before it can be founded, or can fight."""
        return ""

    def scenarios(self, gang: Gang, enemy: Gang) -> list[str]:
        """Those that it may choose."""
        return list(STANDARD_SCENARIOS)

    def invites(self, gang: Gang, enemy: Gang) -> list[str]:
        """Those that its enemy may choose as well."""
        return []

    def before_battle(self, gang: Gang, bout: Bout) -> list[Task]:
        """Its own steps, once the scenario is chosen."""
        return []

    def fought(self, office: Desk, gang: Gang, guests: list[str], took_part: bool) -> None:
        """A battle is over. ``guests`` are the types of those who joined it for that battle."""

    def sequence(self, steps: list[str]) -> list[str]:
        """The steps that follow its advances, given a house gang's."""
        return steps

    def meal(self, office: Desk, member: Member) -> int | None:
        """What it costs outlaws to feed him, or None if he does not eat."""
        return number(office, "classic.starvation", "credits")

    def salvages(self, office: Desk, gang: Gang, member: Member, item: Item) -> bool:
        """An implant is wrecked. True if the faction deals with that itself."""
        return False

    def prisoner_nodes(self, office: Desk, gang: Gang, owner: Gang, member: Member) -> Iterable[Node]:
        """What else it can do with a prisoner, once he could be sold."""
        return ()

    def forsaken(self, office: Desk, gang: Gang, member: Member) -> None:
        """It has given up one of its own, whose captors still hold him."""

    def earned(self, office: Desk, gang: Gang, points: int) -> None:
        """One of it has earned experience."""

    def counts_kills(self, gang: Gang) -> bool:
        """Whether it matters to it who dies, even of a stand-in."""
        return False

    def killed(self, office: Desk, gang: Gang) -> None:
        """An enemy that it put out of action has died."""

    def last_to_leave(self, gang: Gang) -> str:
        """What it would mean if its only member left."""
        return ""

    def lost_member(self, office: Desk, gang: Gang) -> None:
        """One of it has gone for good."""

    def check(self, gang: Gang) -> None:
        """Raise ValueError if an imported gang's ``extras`` are not what this faction keeps."""

    def corrections(self) -> dict[str, Correction]:
        return {}

    def correct(self, office: Desk, gang: Gang, what: str, value: str) -> str:
        """Make one of its own corrections, and say what changed."""
        raise NotImplementedError


WAYS: dict[str, Ways] = {"house": Ways()}


def ways_of(gang: Gang) -> Ways:
    return WAYS[book().factions[gang.faction].ways]
