"""The changes that many rules make to a gang: paying, being paid, gaining an item, joining and leaving."""

from rules.classic.campaign.book import book
from rules.classic.campaign.fighters import SIDES, bare_profile, felt
from rules.classic.campaign.goods import BIONICS, IMPLANTS, RELOAD, cannot_carry, hosts
from rules.classic.campaign.records import MOST_FIGHTERS, Desk, Gang, Item, Member
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.core.company import credit as credit
from rules.core.company import in_match as in_match
from rules.core.company import pay as pay
from rules.core.company import spare_name
from rules.core.company import tidy_name as tidy_name
from rules.core.company import too_dear as too_dear
from rules.core.errors import RefusalError


def free_name(gang: Gang, typed: str, keeping: Member | None = None) -> str:
    """A name that nobody else in the gang has. With none typed, one is found for him."""
    taken = {member.name.casefold() for member in gang.members if member is not keeping}
    if typed.strip():
        name = tidy_name(typed)
        if name.casefold() in taken:
            raise RefusalError(f"{gang.name} already have a fighter called {name}.")
        return name
    pool = book().names[book().factions[gang.faction].bands]
    return spare_name(gang, pool, [*taken, *(member.name for member in gang.former)])


def enrol(gang: Gang, kind: str, typed_name: str, cost: int) -> Member:
    if len(gang.members) >= MOST_FIGHTERS:
        raise RefusalError(f"A gang can have {MOST_FIGHTERS} fighters.")
    member = Member(id=gang.new_id(), name=free_name(gang, typed_name), type=kind, origin=kind, cost=cost)
    gang.members.append(member)
    return member


def give(office: Desk, gang: Gang, member: Member | None, item: Item) -> None:
    """To a fighter, fitting it where it does most good, or to the stash."""
    if item.kind in codex().attachments and item.kind != RELOAD:
        item.detail = next((host.kind for host in hosts(member, item, office.house)), "") if member else ""
    if member and (part := BIONICS.get(item.kind)):
        free = [
            side
            for side in SIDES
            if all((each.kind, each.detail) != (item.kind, side) for each in member.items)
        ]
        hurt = [
            each.side
            for each in felt(member)
            if book().injuries[each.kind].part == part and each.side in free
        ]
        item.detail = [*hurt, *reversed(free), SIDES[0]][0]
    (member.items if member else gang.stash).append(item)


def take(gang: Gang, item: Item) -> None:
    """From whoever has it."""
    for items in (gang.stash, *(member.items for member in gang.members)):
        items[:] = [each for each in items if each is not item]


def stow_gear(office: Desk, gang: Gang, member: Member) -> None:
    """Whatever he can hand over goes to the stash."""
    for item in list(member.items):
        if item.kind not in IMPLANTS and not cannot_carry(gang, None, item, office.house):
            take(gang, item)
            give(office, gang, None, item)


def forget_purchase(gang: Gang, thing_id: int) -> None:
    gang.purchases = [purchase for purchase in gang.purchases if purchase.id != thing_id]


def depart(office: Desk, gang: Gang, member: Member, fate: str) -> None:
    """He leaves for good, with whatever he still carries."""
    gang.members = [each for each in gang.members if each is not member]
    member.fate, member.captivity = fate, None
    gang.former.append(member)
    for thing_id in (member.id, *(item.id for item in member.items)):
        forget_purchase(gang, thing_id)
    if member.type == "leader":
        find_leader(office, gang)
    ways_of(gang).lost_member(office, gang)


def find_leader(office: Desk, gang: Gang) -> None:
    candidates = gang.regulars or [member for member in gang.members if not member.hired]
    if gang.leader or not candidates or "leader" not in book().factions[gang.faction].types:
        return
    heir = max(candidates, key=lambda member: (bare_profile(member, office.house).ld, member.xp))
    heir.type = "leader"
    office.log(gang, "classic.succession", f"{heir.name} takes over as leader of {gang.name}.", heir.id)


def earn(office: Desk, gang: Gang, member: Member, points: int) -> None:
    if not member.hired:
        member.xp += points
        ways_of(gang).earned(office, gang, points)


def disband(office: Desk, gang: Gang, rule: str, text: str) -> None:
    gang.status, gang.prompt, gang.agenda = "disbanded", None, []
    office.log(gang, rule, text, heading=True)
    for other in office.rosters.values():
        for member in other.members:
            if member.captivity and member.captivity.holder == gang.key:
                member.captivity = None
                office.log(other, "classic.captives", f"{member.name} walks free.", member.id)
