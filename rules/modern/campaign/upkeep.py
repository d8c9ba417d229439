"""The changes that many rules make to a gang: joining, leaving, succession and reputation."""

from rules.core.company import spare_name, tidy_name
from rules.core.errors import RefusalError
from rules.modern.campaign.book import book, number
from rules.modern.campaign.fighters import profile_of
from rules.modern.campaign.records import MOST_FIGHTERS, MOST_STASHED, Desk, Gang, Item, Member
from rules.modern.codex import FighterType, codex

CAPTIVES = "modern.captives"
SETTLEMENT = "modern.settlement"
REPUTATION = "modern.reputation"
DEATHS = "modern.deaths"


def types_of(gang: Gang) -> dict[str, FighterType]:
    """What it can recruit. A house that the codex does not have takes on any house's fighters."""
    types = codex().types
    return {key: each for key, each in types.items() if each.house == gang.faction} or types


def free_name(gang: Gang, typed: str, keeping: Member | None = None) -> str:
    """A name that nobody else in the gang has. With none typed, one is found."""
    taken = {member.name.casefold() for member in gang.members if member is not keeping}
    if not typed.strip():
        return spare_name(gang, book().names["fighters"], [*taken, *(each.name for each in gang.former)])
    name = tidy_name(typed)
    if name.casefold() in taken:
        raise RefusalError(f"{gang.name} already have a fighter called {name}.")
    return name


def no_room(gang: Gang) -> str:
    return f"A gang can have {MOST_FIGHTERS} fighters." * (len(gang.members) >= MOST_FIGHTERS)


def enrol(office: Desk, gang: Gang, kind: str, typed_name: str = "") -> Member:
    """Without paying."""
    if reason := no_room(gang):
        raise RefusalError(reason)
    known = codex(office.house).types[kind]
    member = Member(
        id=gang.new_id(),
        name=free_name(gang, typed_name),
        type=kind,
        type_name=known.name,
        rank=known.rank,
        profile=known.profile,
        cost=known.cost,
        items=[Item(id=gang.new_id(), kind=each, value=0, fixed=True) for each in known.gear],
    )
    gang.members.append(member)
    return member


def forget_purchase(gang: Gang, thing_id: int) -> None:
    gang.purchases = [purchase for purchase in gang.purchases if purchase.id != thing_id]


def stow_gear(gang: Gang, member: Member, *, armour: bool = True) -> list[Item]:
    """Move what the fighter can hand over to the stash, while it has room."""
    worn = {key for key, each in codex().gear.items() if each.worn}
    loose = [item for item in member.items if not item.fixed and (armour or item.kind not in worn)]
    stowed = loose[: max(0, MOST_STASHED - len(gang.stash))]
    member.items = [item for item in member.items if item not in stowed]
    gang.stash += stowed
    return stowed


def depart(office: Desk, gang: Gang, member: Member, fate: str) -> None:
    """Leave for good, with whatever is still carried."""
    gang.members = [each for each in gang.members if each is not member]
    member.fate, member.captivity, member.critical = fate, None, False
    gang.former.append(member)
    for thing_id in (member.id, *(item.id for item in member.items)):
        forget_purchase(gang, thing_id)
    if member.rank == "leader":
        find_leader(office, gang)


def find_leader(office: Desk, gang: Gang) -> None:
    if gang.leader or not gang.members:
        return
    heir = min(
        gang.present or gang.members,
        key=lambda each: (each.rank != "champion", profile_of(each).ld or 13, -len(each.advances)),
    )
    heir.rank = "leader"
    office.log(gang, "modern.succession", f"{heir.name} takes over as Leader of {gang.name}.", heir.id)


def least_reputation(office: Desk) -> int:
    """What a gang starts with, its Settlement's included."""
    return 1 + number(office, SETTLEMENT, "reputation")


def disband(office: Desk, gang: Gang) -> None:
    if gang.engaged:
        raise RefusalError(f"{gang.name} are in a match. Finish it, or have an arbitrator void it.")
    gang.status, gang.prompt, gang.agenda = "disbanded", None, []
    office.log(gang, "modern.founding", f"{gang.name} disband", heading=True)
    for other in office.rosters.values():
        for member in other.members:
            if member.captivity and member.captivity.holder == gang.key:
                member.captivity = None
                office.log(other, CAPTIVES, f"{member.name} walks free.", member.id)
