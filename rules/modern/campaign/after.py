"""Taking a finished battle into the campaign, whether it was played on the board or reported from a table."""

from rules.core.checks import faces
from rules.core.company import Task, credit
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.core.names import either
from rules.core.reports import close
from rules.core.sequences import Picks, ask, both, then
from rules.modern.campaign.advances import RULE as ADVANCES
from rules.modern.campaign.advances import can_advance
from rules.modern.campaign.book import number
from rules.modern.campaign.captives import rescue
from rules.modern.campaign.fighters import rating_of
from rules.modern.campaign.injuries import REST, Circumstances, old_wounds, roll_injuries
from rules.modern.campaign.injuries import RULE as INJURIES
from rules.modern.campaign.kit import name_of, take, weapon_of
from rules.modern.campaign.records import GANG_STEPS, Bout, Desk, Gang, Member
from rules.modern.campaign.upkeep import (
    REPUTATION,
    SETTLEMENT,
    enrol,
    find_leader,
    least_reputation,
    no_room,
    types_of,
)
from rules.modern.missions import missions
from rules.modern.state import BattleState, Camp, Fighter

WRAP_UP = "modern.wrap-up"
REWARDS = "modern.rewards"
_SUCCUMBS = 2

Crew = list[tuple[Member, Fighter]]


def conclude(office: Desk, bout: Bout, state: BattleState) -> None:
    """Both gangs' injuries come before any question, because a death earns the other side experience."""
    if state.result is None:
        raise RefusalError("This match is not waiting for that result.")
    gangs, winner = both(office, bout), state.result.winner
    scenario = missions()[bout.scenario].scenario.name
    close(office, bout, winner, state.result.rule, scenario)
    sides = [side for side, gang in enumerate(gangs) if gang is not bout.stand_in]
    bout.report, bout.engagement, bout.stand_in = None, None, None
    if not state.turn:
        text = "It was given up before the first round, so nobody rolls for injuries, rewards or income."
        office.log(gangs[0], "modern.matches", text, other=gangs[1])
        return
    crews = {side: _crew(gangs[side], state) for side in sides}
    for side, crew in crews.items():
        _come_home(office, gangs[side], crew, state)
    if winner is not None:
        rescue(office, gangs[winner], gangs[1 - winner])
    for side in sides:
        _count_the_cost(office, gangs, side, crews, state)
    for side in sides:
        gang = gangs[side]
        _take_rewards(office, gang, state.camps[side], scenario)
        gang.agenda.insert(0, Task(name="settlement"))
        GANG_STEPS.start(office, gang, Task(name="ganger-advances"), Task(name="close-sequence"))


def _crew(gang: Gang, state: BattleState) -> Crew:
    fighters = {fighter.key: fighter for fighter in state.fighters}
    return [(member, fighters[key]) for member in gang.members if (key := gang.key_of(member)) in fighters]


def _come_home(office: Desk, gang: Gang, crew: Crew, state: BattleState) -> None:
    gang.games += 1
    if mended := [member.name for member in gang.members if member.recovery]:
        office.log(gang, REST, f"Out of Recovery: {either(mended, 'and')}.")
    for member in gang.members:
        member.recovery = member.convalescence = member.acted = False
    for member, fighter in crew:
        victims = [each for each in state.fighters if each.condition == "out" and each.side != fighter.side]
        member.kills += sum(each.felled_by == fighter.id for each in victims)
        member.games += fighter.took_part
        member.xp += fighter.xp
        _use_up(office, gang, member, fighter)
    if earned := [f"{member.name} {fighter.xp}" for member, fighter in crew if fighter.xp]:
        office.log(gang, ADVANCES, f"XP for {gang.name}: {', '.join(earned)}.")
    old_wounds(office, gang)


def _use_up(office: Desk, gang: Gang, member: Member, fighter: Fighter) -> None:
    """Strike off Limited ammunition that has run out."""
    armed = [item for item in member.items if weapon_of(item, office.house)]
    for item, carried in zip(armed, fighter.weapons, strict=False):
        if not carried.used_up:
            continue
        left = tuple(mode for place, mode in enumerate(carried.weapon.modes) if place not in carried.used_up)
        if left:
            item.weapon = carried.weapon.model_copy(update={"modes": left})
        else:
            take(gang, item)
        what = f"some of the ammunition for: {name_of(item)}" if left else f"the last of: {name_of(item)}"
        office.log(gang, WRAP_UP, f"{member.name} has used up {what}.", member.id, also=["modern.limited"])


def _count_the_cost(
    office: Desk, gangs: tuple[Gang, Gang], side: int, crews: dict[int, Crew], state: BattleState
) -> None:
    assert state.result
    gang, enemy, winner = gangs[side], gangs[1 - side], state.result.winner
    foes = {fighter.id: member for member, fighter in crews.get(1 - side, ())}
    for member, fighter in crews[side]:
        rolls = fighter.lasting
        if fighter.condition == "down" or (fighter.fled_down and fighter.condition != "out"):
            die = office.dice.d6()
            rolls += die <= _SUCCUMBS
            result = "Out of action" if die <= _SUCCUMBS else "Pulls through"
            text = f"{member.name} ended the battle seriously injured: needs 3+, rolls {die}. {result}."
            office.log(gang, WRAP_UP, text, member.id)
        setting = Circumstances(
            enemy.key,
            enemy.name,
            "draw" if winner is None else "win" if winner == side else "loss",
            fighter.webbed,
        )
        if roll_injuries(office, gang, member, rolls, setting) and (killer := foes.get(fighter.felled_by)):
            killer.xp += 1
            office.log(enemy, INJURIES, f"{killer.name} earns 1 XP for that death.", killer.id)


def _take_rewards(office: Desk, gang: Gang, camp: Camp, scenario: str) -> None:
    credit(gang, camp.credits, scenario)
    gang.titles += camp.titles
    if spoils := [
        *[f"{camp.credits} credits"] * bool(camp.credits),
        *(f"the title {t}" for t in camp.titles),
    ]:
        office.log(gang, REWARDS, f"{gang.name} take home {either(spoils, 'and')}.")
    if camp.reputation_gained or camp.reputation_lost:
        before, least = gang.reputation, min(gang.reputation, least_reputation(office))
        gang.reputation = max(least, before + camp.reputation_gained - camp.reputation_lost)
        change = (
            f"stays at {before}" if gang.reputation == before else f"goes from {before} to {gang.reputation}"
        )
        office.log(gang, REPUTATION, f"The reputation of {gang.name} {change}.")


@GANG_STEPS.step("settlement")
def _settlement(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    die, each_pip = office.dice.d6(), number(office, SETTLEMENT, "credits-each-pip")
    credit(gang, die * each_pip, "Settlement")
    text = f"The Settlement of {gang.name} pays D6x{each_pip}: rolls {die}. {die * each_pip} credits."
    office.log(gang, SETTLEMENT, text)
    if rents := len(gang.territories) * number(office, SETTLEMENT, "other-territory"):
        credit(gang, rents, "Other territory")
        office.log(gang, SETTLEMENT, f"Their other territory pays {rents} credits.")
    dice = office.dice.roll(2)
    rank = ("", "juve", "ganger")[dice.count(6)]
    result = f"A {rank.capitalize()} wants to join" if rank else "Nobody comes"
    office.log(gang, SETTLEMENT, f"They look for recruits, needing sixes: rolls {faces(dice)}. {result}.")
    if rank:
        then(gang, Task(name="settler", word=rank))


@GANG_STEPS.step("settler")
def _settler(office: Desk, gang: Gang, task: Task, picks: Picks) -> Prompt | None:
    if reason := no_room(gang):
        office.log(gang, SETTLEMENT, f"There is no room. {reason}")
        return None
    if picks is None:
        choices = {key: each.name for key, each in types_of(gang).items() if each.rank == task.word}
        return ask(gang, SETTLEMENT, f"A {task.word.capitalize()} joins for nothing. Of which kind?", choices)
    member = enrol(office, gang, picks[0])
    office.log(gang, SETTLEMENT, f"{member.name}, {member.type_name}, joins for nothing, unarmed.", member.id)
    find_leader(office, gang)
    return None


@GANG_STEPS.step("close-sequence")
def _close(office: Desk, gang: Gang, _task: Task, _picks: Picks) -> None:
    due = [member.name for member in gang.present if can_advance(office, gang, member)]
    spend = f" XP to spend, in /gang menu: {either(due, 'and')}." if due else ""
    text = f"{gang.name} now rate {rating_of(gang)}, and are ready for another game.{spend}"
    office.log(gang, "modern.rating", text)
