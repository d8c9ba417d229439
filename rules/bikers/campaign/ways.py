"""How an outlaw biker gang's campaign differs from a house gang's."""

from collections.abc import Iterable
from functools import partial

from rules.bikers.campaign.machines import BIKE, BIKER, FACTION, bike_of
from rules.classic.campaign import recruiting, trading
from rules.classic.campaign.agenda import Picks, step, then
from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.classic.campaign.territory import described
from rules.classic.campaign.upkeep import give, take, too_dear
from rules.classic.campaign.ways import WAYS, Ways
from rules.classic.codex import codex
from rules.core.menus import Node
from rules.core.names import counted

RULE = "bikers.outlaw-gang"
NOMADS = "bikers.nomads"


def _too_few_riders(gang: Gang, joining: int = 0) -> str:
    """``joining`` are recruits on foot."""
    members = [member for member in gang.members if not member.hired]
    size, riders = len(members) + joining, sum(each.type == BIKER and bool(bike_of(each)) for each in members)
    if 2 * riders >= size:
        return ""
    needed = counted(-(-size // 2), "Biker on a bike", "Bikers on bikes")
    return f"Half the gang must ride: a gang of {size} needs {needed} besides its leader, not {riders}."


def _leader_on_foot(gang: Gang) -> str:
    leader = gang.leader
    return f"{leader.name} leads the pack, and must have a bike." if leader and not bike_of(leader) else ""


class BikerWays(Ways):
    born_outlaw = True

    def objections(self, office: Desk, gang: Gang) -> list[str]:
        own = filter(None, [_leader_on_foot(gang), _too_few_riders(gang)])
        return [*super().objections(office, gang), *own]

    def cannot_recruit(self, office: Desk, gang: Gang, kind: str) -> str:
        """A draft is only counted when it is founded, so that it can be built in any order."""
        if gang.status == "draft" or not gang.leader or kind == gang.leader.type:
            return super().cannot_recruit(office, gang, kind)
        short = _too_few_riders(gang, joining=1)
        return _leader_on_foot(gang) or (short and f"{short} Recruit a Biker with a bike.")

    def single_territory(self, gang: Gang) -> str:
        return NOMADS

    def barred_skills(self, member: Member, table: str) -> tuple[str, ...]:
        return ("specialist",)

    def sequence(self, steps: list[str]) -> list[str]:
        return [*steps[:-1], "bikers/move-on", steps[-1]]

    def recruit_nodes(self, office: Desk, gang: Gang) -> Iterable[Node]:
        spare = any(item.kind == BIKE for item in gang.stash)
        price = codex(office.house).types[BIKER].cost + (0 if spare else trading.new_item(office, BIKE).value)
        unled = _leader_on_foot(gang) if gang.status == "active" else ""
        yield Node(
            "mounted",
            "Biker with a bike",
            f"{price} credits" + ", with the bike from the stash" * spare,
            do=partial(_recruit_mounted, office, gang),
            asks="Name (leave blank to be given one)",
            barred=unled or too_dear(gang, price),
        )


def _recruit_mounted(office: Desk, gang: Gang, name: str) -> None:
    member = recruiting.sign_on(office, gang, BIKER, name)
    recruiting.welcome(office, gang, member)
    if spare := next((item for item in gang.stash if item.kind == BIKE), None):
        take(gang, spare)
        give(office, gang, member, spare)
        office.log(gang, RULE, f"{member.name} takes a bike from the stash.", member.id)
    else:
        bike = trading.new_item(office, BIKE)
        trading.buy(office, gang, member, bike, bike.value)


@step("bikers/move-on")
def _move_on(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    for territory in gang.territories:
        office.log(gang, NOMADS, f"{gang.name} ride on from {described(territory, office.house)}.")
    gang.territories = []
    then(gang, Task(name="roll-territory"))


WAYS[FACTION] = BikerWays()
