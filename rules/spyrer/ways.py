"""How a Spyrer team's campaign differs from a gang's."""

from collections.abc import Iterable

from rules.classic.campaign.book import book
from rules.classic.campaign.records import Bout, Desk, Gang, Member, Task
from rules.classic.campaign.upkeep import disband
from rules.classic.campaign.ways import WAYS, Ways
from rules.core.campaign import Correction
from rules.core.errors import RefusalError
from rules.core.house import House
from rules.core.menus import Node
from rules.core.names import either, find, read_number
from rules.spyrer import elders, hunt
from rules.spyrer.hunt import changing, count_toward, hunt_of
from rules.spyrer.suits import FACTION

_BARRED = {
    ("orrus", "ferocity"): "iron-will",
    ("orrus", "muscle"): "bulging-biceps",
    ("jakara", "agility"): "quick-draw",
    ("malcadon", "ferocity"): "iron-will",
    ("malcadon", "agility"): "quick-draw",
    ("yeld", "shooting"): "gunfighter",
}


class SpyrerWays(Ways):
    no_economy = "spyrer.no-economy"
    keeps_captives = "spyrer.captives"
    dies_in_captivity = "spyrer.captured"
    self_repair = "spyrer.self-repair"
    advance_rule = "spyrer.advance"

    def objections(self, office: Desk, gang: Gang) -> list[str]:
        return [] if gang.members else ["A team needs at least one hunter."]

    def recruiting(self, gang: Gang) -> bool:
        return not hunt_of(gang).under_way

    def cannot_recruit(self, office: Desk, gang: Gang, kind: str) -> str:
        return "" if self.recruiting(gang) else "Nobody joins a team during a hunt."

    def outfit(self, office: Desk, gang: Gang, member: Member, gear: list[str], xp: int) -> None:
        if gear:
            raise RefusalError(f"{member.name} has only what comes with the suit: leave the gear out.")
        if xp:
            hunt.train(office, gang, member, xp, checked=False)

    def founding(self, office: Desk, gang: Gang) -> list[Task]:
        return [Task(name="roll-territory"), Task(name="spyrer/begin-hunt"), Task(name="advances")]

    def single_territory(self, gang: Gang) -> str:
        return "spyrer.base-camp"

    def barred_skills(self, member: Member, table: str) -> tuple[str, ...]:
        return (_BARRED[member.type, table],) if (member.type, table) in _BARRED else ()

    def nodes(self, office: Desk, gang: Gang) -> Iterable[Node]:
        yield from hunt.nodes(office, gang)
        camp = [f"Base camp: {book().territories[each].name}." for each in gang.territories]
        yield Node("hunt", "The hunt", lines=lambda: [*self.card_lines(gang, office.house), *camp])

    def card_lines(self, gang: Gang, house: House) -> list[str]:
        free = [f"the {elder.title()}" for elder in elders.available(gang)]
        helpers = f"Elders still to call on: {either(free, 'and')}." if free else "Both elders have helped."
        above = gang.status == "active" and not hunt_of(gang).under_way
        return [*["Above the wall, between hunts."] * above, hunt.progress(gang, house), helpers]

    def unready(self, gang: Gang) -> str:
        state = hunt_of(gang)
        if gang.status == "draft":
            return "" if state.vow else "The team must choose a vow."
        return "" if state.under_way else f"{gang.name} are above the wall, and must begin their new hunt."

    def scenarios(self, gang: Gang, enemy: Gang) -> list[str]:
        old_habits = len(elders.available(gang)) == len(elders.ELDERS) and enemy.faction != FACTION
        return ["gang-fight", "ambush", "hit-and-run", "the-raid", *["old-habits"] * old_habits]

    def invites(self, gang: Gang, enemy: Gang) -> list[str]:
        return ["home-defence"] * (enemy.faction != FACTION)

    def before_battle(self, gang: Gang, bout: Bout) -> list[Task]:
        return [Task(name="spyrer/elder-call", roster=gang.key)]

    def fought(self, office: Desk, gang: Gang, guests: list[str], took_part: bool) -> None:
        with changing(gang) as state:
            state.elders_used += guests
        if took_part:
            gang.agenda.append(Task(name="spyrer/survived"))

    def earned(self, office: Desk, gang: Gang, points: int) -> None:
        count_toward(office, gang, "experience", points)

    def counts_kills(self, gang: Gang) -> bool:
        return gang.status == "active" and hunt_of(gang).vow == "kills"

    def killed(self, office: Desk, gang: Gang) -> None:
        count_toward(office, gang, "kills", 1)

    def last_to_leave(self, gang: Gang) -> str:
        return "With no hunters left, the team will be disbanded." * hunt_of(gang).under_way

    def lost_member(self, office: Desk, gang: Gang) -> None:
        if not hunt_of(gang).under_way:
            hunt.refund_the_lost(office, gang)
        elif not gang.members:
            disband(office, gang, "spyrer.vow", f"{gang.name} have no hunters left. The hunt has failed")

    def check(self, gang: Gang) -> None:
        hunt_of(gang)

    def corrections(self) -> dict[str, Correction]:
        return {
            "vow-progress": Correction("A Spyrer vow's progress", "3", False),
            "elders": Correction(
                "The Spyrer elders still to call on", "both, matriarch, patriarch or none", False
            ),
        }

    def correct(self, office: Desk, gang: Gang, what: str, value: str) -> str:
        with changing(gang) as state:
            if what == "elders":
                free = {"both": elders.ELDERS, "none": (), **{elder: (elder,) for elder in elders.ELDERS}}
                chosen = find(value, free.items(), "choice")
                state.elders_used = [elder for elder in elders.ELDERS if elder not in chosen]
                return f"the elders still to call on are {', '.join(chosen) or 'none'}"
            before, state.progress = state.progress, read_number(value, "progress", 0, 100_000)
            state.complete = False
        if state.vow:
            count_toward(office, gang, state.vow, 0)
        return f"the vow's progress was {before} and is {state.progress}"


WAYS[FACTION] = SpyrerWays()
