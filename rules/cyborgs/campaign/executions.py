"""What becomes of a cult's captured members."""

from rules.classic.campaign.agenda import Picks, step
from rules.classic.campaign.captives import strip
from rules.classic.campaign.fighters import bounty_on
from rules.classic.campaign.records import Desk, Gang, Member, Task
from rules.classic.campaign.upkeep import credit, depart
from rules.classic.campaign.ways import ways_of

RULE = "cyborgs.captured"


def execute(office: Desk, cult: Gang, member: Member) -> None:
    assert member.captivity
    captor, name = office.rosters.get(member.captivity.holder), member.captivity.holder_name
    text, also = f"{name} execute {member.name}.", []
    if captor and not (captor.outlaw or member.hired or ways_of(captor).no_economy):
        credit(captor, bounty_on(member), f"Bounty on {member.name}")
        text, also = f"{text} The Guilders pay them a bounty of {bounty_on(member)}.", ["cyborgs.bounty"]
    else:
        strip(office, member, captor)
    office.log(cult, RULE, text, member.id, other=captor, also=also)
    depart(office, cult, member, f"executed by {name}")


@step("cyborgs/executions")
def _overdue(office: Desk, cult: Gang, _task: Task, _picks: Picks) -> None:
    """The Doctor comes last, since the cult ends with him."""
    for member in sorted(cult.members, key=lambda each: each is cult.leader):
        if member.captivity and member.captivity.since < cult.games:
            execute(office, cult, member)
