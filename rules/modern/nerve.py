"""Nerve, rallying, bottling out and leaving the field."""

from rules.core.checks import Outcomes
from rules.core.events import Modifier
from rules.core.measure import within
from rules.modern.agenda import task
from rules.modern.battle import Battle
from rules.modern.checks import check
from rules.modern.experience import earn
from rules.modern.fighting import break_away, parting_blows
from rules.modern.fleeing import flee
from rules.modern.injuries import knock_down
from rules.modern.state import Fighter, Task
from rules.modern.tactics import springs

NERVE_RANGE = 3
BOTTLE = "modern.bottle-test"
BROKEN = "modern.broken"
LEADS = {"leader": 12, "champion": 6}
"""How far the example of one who stays reaches."""


def _cool(battle: Battle, fighter: Fighter, rule: str, what: str, outcomes: Outcomes) -> bool:
    steady = [
        each for each in battle.friends(fighter, NERVE_RANGE) if not each.broken and each.condition != "down"
    ]
    support = Modifier("modern.nerve", len(steady), "for friends nearby")
    return check(battle, fighter, "cl", rule, what, outcomes, [support])


@task("nerve")
def _nerve(battle: Battle, job: Task) -> None:
    fallen = battle.fighter(job.who)
    minor = fallen.rank == "juve" and fallen.condition == "out"
    shaken = [
        friend
        for friend in battle.fielded(fallen.side)
        if friend is not fallen and not friend.broken and within(friend.at, job.at or fallen.at, NERVE_RANGE)
        if not minor or friend.rank == "juve"
    ]
    outcomes = Outcomes("Holds.", "Broken.")
    broken = [
        each for each in shaken if not _cool(battle, each, "modern.nerve", f"{each.name}'s nerve", outcomes)
    ]
    for friend in broken:
        friend.broken, friend.ready = True, False
        if activation := battle.activation_of(friend):
            activation.actions = 0
        battle.then("panic", who=friend.id)


@task("panic")
def _panic(battle: Battle, job: Task) -> None:
    """Running for cover. An engaged fighter must first break away."""
    fighter = battle.fighter(job.who)
    if battle.foes(fighter):
        if not break_away(battle, fighter, BROKEN):
            return
        parting_blows(battle, fighter, BROKEN)
    battle.then("run", who=fighter.id)


@task("run")
def _run(battle: Battle, job: Task) -> None:
    fighter = battle.fighter(job.who)
    if fighter.prone:
        flee(battle, fighter, fighter.profile.m / 2, BROKEN, "crawls for cover:")
    elif fighter.present:
        distance = battle.dice.total(2)
        flee(battle, fighter, distance, BROKEN, f'runs for cover, up to {distance}" (2D6):')


@task("rally")
def _rally(battle: Battle, job: Task) -> None:
    for fighter in battle.fielded(job.side):
        what, outcomes = f"{fighter.name} tries to rally", Outcomes("Rallies.", "Still broken.")
        if fighter.broken and _cool(battle, fighter, "modern.rally", what, outcomes):
            fighter.broken = False
            earn(battle, fighter, 1, "rallying")


def casualties(battle: Battle, side: int) -> int:
    return sum(each.condition in ("down", "out") for each in battle.gang(side))


@task("bottle")
def _bottle(battle: Battle, job: Task) -> None:
    camp, name, lost = (
        battle.state.camps[job.side],
        battle.state.names[job.side],
        casualties(battle, job.side),
    )
    if camp.bottled or not lost:
        return
    if camp.giving_way:
        camp.bottled = True
        battle.log(BOTTLE, f"{name} choose to bottle out.")
        return
    wills = sum("iron-will" in each.skills and each.condition != "down" for each in battle.fielded(job.side))
    modifiers = [Modifier("modern.iron-will", -1, "Iron Will")] if wills else []
    die, crew = battle.dice.d6(), len(battle.gang(job.side))
    total = die + lost - len(modifiers)
    sums = f"rolls {die}, +{lost} down or out{''.join(f', {each}' for each in modifiers)}"
    outcome = "They bottle out." if total > crew else "They hold."
    battle.log(
        BOTTLE,
        f"Bottle test for {name}: {sums}, makes {total} against a crew of {crew}. {outcome}",
        modifiers=modifiers,
    )
    camp.bottled = total > crew and not springs(battle, job.side, "hold-the-line")


def _leave(fighter: Fighter) -> None:
    fighter.fled_down, fighter.condition, fighter.ready = fighter.condition == "down", "fled", False


@task("flight")
def _flight(battle: Battle, job: Task) -> None:
    """Leaders and Champions test first, since one who stays keeps others with him."""
    if not battle.state.camps[job.side].bottled:
        return
    examples: list[Fighter] = []
    for fighter in sorted(battle.fielded(job.side), key=lambda each: -LEADS.get(each.rank, 0)):
        example = next((each for each in examples if within(each.at, fighter.at, LEADS[each.rank])), None)
        what, outcomes = f"{fighter.name} thinks of fleeing", Outcomes("Stays.", "Flees the battlefield.")
        if example:
            battle.log("modern.fleeing", f"{fighter.name} stays, by {example.name}'s example.")
        elif not check(battle, fighter, "cl", "modern.fleeing", what, outcomes):
            _leave(fighter)
        elif fighter.rank in LEADS:
            examples.append(fighter)


def cannot_withdraw(battle: Battle, side: int) -> str | None:
    camp = battle.state.camps[side]
    if not camp.bottled:
        return "Only a gang that has bottled out can withdraw. To give up now, concede."
    return "A gang withdraws before its first activation of a round." if camp.begun else None


def withdraw(battle: Battle, side: int) -> None:
    battle.state.camps[side].withdrawn = True
    battle.log("modern.withdrawal", f"{battle.state.names[side]} withdraw.")
    for fighter in battle.fielded(side):
        if fighter.condition == "down":
            continue
        if battle.foes(fighter) and not break_away(battle, fighter, "modern.withdrawal"):
            knock_down(battle, fighter, None)
        else:
            _leave(fighter)
