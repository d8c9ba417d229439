"""Serious injuries: the first step after a battle."""

from rules.classic.campaign.agenda import Picks, ask, step
from rules.classic.campaign.book import book, roll_on
from rules.classic.campaign.captives import capture, swap
from rules.classic.campaign.fighters import SIDES, bounty_on, felt, knows
from rules.classic.campaign.goods import name_of, part_of
from rules.classic.campaign.records import Casualty, Desk, Gang, Injury, Member, Task
from rules.classic.campaign.upkeep import credit, depart, earn, learns, stow_gear, take
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import codex
from rules.core.menus import Prompt

RULE = "classic.serious-injuries"
TABLE = "serious-injuries"
_WELCOME = ("full-recovery", "impressive-scars", "against-the-odds")
_NOT_AMONG_MANY = ("dead", "full-recovery", "multiple-injuries")


def _name(result: str) -> str:
    return book().injuries[result].name


def _roll(office: Desk, gang: Gang, member: Member, casualty: Casualty, rule: str, what: str) -> None:
    casualty.roll, result = codex(office.house).tables[TABLE].roll(office.dice)
    office.log(gang, rule, f"{what} for {member.name}: {casualty.roll}, {_name(result)}.", member.id)


def count_the_dead(office: Desk, victor: Gang, fallen: list[str]) -> None:
    """A stand-in keeps no injuries, so its casualties roll only for an enemy who is counting kills."""
    for name in fallen if ways_of(victor).counts_kills(victor) else ():
        total, result = codex(office.house).tables[TABLE].roll(office.dice)
        outcome = "dead" if result == "dead" else "alive"
        office.log(victor, "classic.stand-in", f"Serious injury roll for {name}: {total}, {outcome}.")
        if result == "dead":
            ways_of(victor).killed(office, victor)


@step("injuries")
def _injuries(office: Desk, gang: Gang, _task: Task, picks: Picks) -> Prompt | None:
    after, table = gang.aftermath, codex(office.house).tables[TABLE]
    hurt = [(member, each) for each in after.casualties if (member := gang.member(each.member))]
    stunned = [member for member, each in hurt if each.stunned]
    hurt = [(member, each) for member, each in hurt if not each.stunned]
    rolled = [(member, each) for member, each in hurt if not each.seized]
    if picks is None:
        for member in stunned:
            text = f"{member.name} was only stunned by a power maul, and recovers."
            office.log(gang, "classic.power-maul", text, member.id)
        for member, casualty in rolled:
            _roll(office, gang, member, casualty, RULE, "Serious injury roll")
        out = {each.member for each in after.casualties}
        medic = next((each for each in gang.present if knows(each, "medic") and each.id not in out), None)
        bad = {
            str(member.id): f"{member.name}: {_name(table.row(each.roll))}"
            for member, each in rolled
            if table.row(each.roll) not in _WELCOME
        }
        if medic and bad:
            text = f"{medic.name} is a Medic, and may re-roll one result. The second roll stands."
            return ask(gang, "classic.medic", text, {**bad, "none": "Keep them all"})
    for member, casualty in rolled:
        if picks and str(member.id) in picks:
            _roll(office, gang, member, casualty, "classic.medic", "The Medic's re-roll")
    # The leader comes last, so that his heir is chosen from those who are left, as they now are.
    for member, casualty in sorted(hurt, key=lambda pair: pair[0] is gang.leader):
        if casualty.seized:
            office.log(
                gang, "classic.bounty-hunter", f"{casualty.by_name} has taken {member.name} alive.", member.id
            )
        _suffer(office, gang, member, casualty, "captured" if casualty.seized else table.row(casualty.roll))
    if (enemy := office.rosters.get(after.enemy)) and not _still_to_roll(enemy, gang):
        swap(office, gang, enemy)
    return None


def _still_to_roll(gang: Gang, enemy: Gang) -> bool:
    """Whether its injuries from their battle are yet to be settled."""
    return any(task.name == "injuries" for task in gang.agenda) and gang.aftermath.enemy == enemy.key


def _suffer(office: Desk, gang: Gang, member: Member, casualty: Casualty, result: str) -> None:
    if (
        member.fate
        or result == "full-recovery"
        or (result == "against-the-odds" and not learns(office, gang, member))
    ):
        return
    if result == "dead":
        _die(office, gang, member, casualty)
    elif result == "captured":
        capture(office, gang, member)
    elif result == "multiple-injuries":
        count = office.dice.d6()
        office.log(gang, RULE, f"{member.name} rolls {count} more (D6).", member.id)
        for _ in range(count):
            rolls, each = (
                ("", "") if member.fate else roll_on(office, TABLE, lambda r: r not in _NOT_AMONG_MANY)
            )
            if each:
                office.log(
                    gang, RULE, f"Further injury for {member.name}: {rolls}, {_name(each)}.", member.id
                )
                _suffer(office, gang, member, casualty, each)
    elif result == "against-the-odds":
        points = office.dice.d6()
        office.log(gang, RULE, f"{member.name} learns from it: {points} XP (D6).", member.id)
        earn(office, gang, member, points)
    elif result == "bitter-enmity":
        _embitter(office, gang, member, casualty)
    else:
        _maim(office, gang, member, result)


def _die(office: Desk, gang: Gang, member: Member, casualty: Casualty) -> None:
    after, enemy = gang.aftermath, office.rosters.get(gang.aftermath.enemy)
    after.killed += not member.hired
    office.log(gang, RULE, f"{member.name} is dead, killed in battle with {after.enemy_name}.", member.id)
    if enemy and enemy.status == "active" and casualty.by_enemy:
        ways_of(enemy).killed(office, enemy)
        if gang.outlaw and not (enemy.outlaw or member.hired or ways_of(enemy).no_economy):
            bounty = bounty_on(member) // 2
            credit(enemy, bounty, f"Bounty on {member.name}")
            office.log(
                enemy, "classic.bounty", f"{enemy.name} claim half the bounty on {member.name}: {bounty}."
            )
    depart(office, gang, member, "dead")


def _maim(office: Desk, gang: Gang, member: Member, result: str) -> None:
    injury, part = Injury(kind=result), book().injuries[result].part
    if part:
        injury.side = "left" if office.dice.d6() <= 3 else "right"
        bionic = next((i for i in member.items if part_of(i) == part and i.detail == injury.side), None)
        if bionic and ways_of(gang).salvages(office, gang, member, bionic):
            return
        if bionic:
            take(gang, bionic)
            office.log(gang, "classic.bionics", f"It wrecks {member.name}'s {name_of(bionic)}.", member.id)
            return
        injury.fingers = office.dice.d3() if result == "hand-injury" else 0
        lost = f", and loses {injury.fingers} of its fingers (D3)" if injury.fingers else ""
        office.log(gang, RULE, f"{member.name} takes it on the {injury.side}{lost}.", member.id)
    if part == "eye" and injury in felt(member):
        office.log(gang, RULE, "That eye was blind already.", member.id)
    else:
        member.injuries.append(injury)
    if {each.side for each in felt(member) if each.kind == "blinded"} >= set(SIDES):
        office.log(gang, RULE, f"{member.name} is blind in both eyes, and must retire.", member.id)
        stow_gear(office, gang, member)
        depart(office, gang, member, "retired")


def _embitter(office: Desk, gang: Gang, member: Member, casualty: Casualty) -> None:
    after = gang.aftermath
    leader = (after.enemy_leader, f"{after.enemy_leader_name} of {after.enemy_name}")
    hated = {
        "culprit": (casualty.by, f"{casualty.by_name} of {after.enemy_name}") if casualty.by else leader,
        "their-leader": leader,
        "their-gang": (after.enemy, after.enemy_name),
        "their-house": (after.enemy_faction, f"all {book().factions[after.enemy_faction].name}"),
    }
    rolls, whom = roll_on(
        office, "enmity", lambda each: each != "their-house" or after.enemy_faction != gang.faction
    )
    key, name = hated[whom or "their-gang"]
    member.injuries.append(Injury(kind="bitter-enmity", hates=key, note=name))
    office.log(
        gang, RULE, f"{member.name} rolls {rolls}, and now hates {name}.", member.id, also=["classic.hatred"]
    )
