"""Taking fighters on and letting them go, hired guns included."""

from rules.classic import hooks
from rules.classic.campaign.advances import raisable
from rules.classic.campaign.agenda import Picks, member_step, start, step, then
from rules.classic.campaign.book import book, number, roll_on
from rules.classic.campaign.fighters import band_of
from rules.classic.campaign.records import Desk, Gang, Member, Purchase, Task
from rules.classic.campaign.upkeep import credit, depart, enrol, find_leader, stow_gear, too_dear
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.classic.profiles import CHARACTERISTICS
from rules.classic.state import Fighter
from rules.core.errors import RefusalError
from rules.core.names import counted

RULE = "classic.recruiting"
HIRED = "classic.hired-guns"
NO_BOUNTY_HUNTERS = "Bounty hunters do not work for outlaws."


@hooks.NO_EXPERIENCE.add
def _only_paid(fighter: Fighter) -> str | None:
    return HIRED if fighter.kind in book().hired else None


def cannot_recruit(office: Desk, gang: Gang, kind: str) -> str:
    cost = codex(office.house).types[kind].cost
    return ways_of(gang).cannot_recruit(office, gang, kind) or too_dear(gang, cost)


def sign_on(office: Desk, gang: Gang, kind: str, name: str) -> Member:
    """Pay for a fighter or a hired gun, unchecked."""
    cost, hired = codex(office.house).types[kind].cost, kind in book().hired
    member = enrol(gang, kind, name, cost * number(office, HIRED, "rating-times") if hired else cost)
    member.hired = member.paid_up = hired
    credit(gang, -cost, f"{'Hired' if hired else 'Recruited'} {member.name}")
    if not hired or gang.status == "draft":
        gang.purchases.append(Purchase(id=member.id, paid=cost))
    return member


def recruit(office: Desk, gang: Gang, kind: str, name: str) -> None:
    """A draft's fighters roll nothing until the gang is founded."""
    if (
        reason := cannot_hire(office, gang, kind)
        if kind in book().hired
        else cannot_recruit(office, gang, kind)
    ):
        raise RefusalError(reason)
    welcome(office, gang, sign_on(office, gang, kind, name))


def welcome(office: Desk, gang: Gang, member: Member) -> None:
    kind_of = codex(office.house).types[member.type]
    text = f"{member.name}, {kind_of.name}, joins {gang.name} for {kind_of.cost} credits."
    office.log(gang, HIRED if member.hired else RULE, text, member.id)
    if gang.status != "draft":
        start(office, gang, Task(name="season", member=member.id))
        find_leader(office, gang)


def cannot_hire(office: Desk, gang: Gang, kind: str) -> str:
    most, name = book(office.house).hired[kind]["most"], codex().types[kind].name
    if sum(member.type == kind for member in gang.members) >= most:
        return f"A gang may hire {counted(most, name, name if kind == 'scum' else '')} at most."
    if kind == "bounty-hunter" and gang.outlaw:
        return NO_BOUNTY_HUNTERS
    return too_dear(gang, codex(office.house).types[kind].cost)


@member_step("season")
def _season(office: Desk, gang: Gang, member: Member, _task: Task, _picks: Picks) -> None:
    """A new fighter's starting experience, or a hired gun's advances."""
    base = book(office.house).starting_xp.get(member.type)
    then(gang, *ways_of(gang).seasoning(member))
    if member.hired:
        _train_hired_gun(office, gang, member)
    elif base:
        kept = bool(gang.kept_dice)
        die = gang.kept_dice.pop(0) if kept else office.dice.d6()
        for purchase in (each for each in gang.purchases if each.id == member.id):
            purchase.die = die
        member.xp = base + die
        member.band = band_of(gang, member.xp, office.house)
        how = f"{base}+D6" + ", rolled for a recruit who was given back" * kept
        office.log(gang, RULE, f"{member.name} starts with {member.xp} XP ({how}).", member.id)


def _train_hired_gun(office: Desk, gang: Gang, member: Member) -> None:
    data, gains = codex(office.house), []

    def new_to_him(result: str) -> bool:
        known = [written.partition(":")[0] for written in member.traits]
        return result in raisable(office, gang, member) if result in CHARACTERISTICS else result not in known

    for _ in range(book(office.house).hired[member.type]["advances"]):
        rolls, result = roll_on(office, f"{member.type}-advances", new_to_him)
        if result in CHARACTERISTICS:
            member.advances[result] = member.advances.get(result, 0) + 1
            gains.append(f"+1 {CHARACTERISTICS[result]} ({rolls})")
        elif result:
            gun = data.types[member.type].weapons[0].partition("+")[0]
            member.traits.append(f"{result}:{gun}" if data.traits[result].choice else result)
            gains.append(f"{data.traits[result].name} ({rolls})")
    office.log(gang, HIRED, f"{member.name} has: {', '.join(gains) or 'no advances'}.", member.id)


def retire(office: Desk, gang: Gang, member: Member) -> None:
    stow_gear(office, gang, member)
    fate = "dismissed" if member.hired else "retired"
    office.log(gang, HIRED if member.hired else RULE, f"{member.name} is {fate}.", member.id)
    depart(office, gang, member, fate)


@step("scouting")
def _scouting(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    rule, out = "classic.ratskin-scout", {casualty.member for casualty in gang.aftermath.casualties}
    for scout in [
        member for member in gang.present if member.type == "ratskin-scout" and member.id not in out
    ]:
        die = office.dice.d6()
        found = die >= number(office, rule, "finds-on")
        outcome = "a new territory" if found else "nothing"
        office.log(gang, rule, f"{scout.name} explores: rolls {die}, and finds {outcome}.", scout.id)
        if found:
            then(gang, Task(name="roll-territory"), *[Task(name="keep-one-territory")] * gang.outlaw)
