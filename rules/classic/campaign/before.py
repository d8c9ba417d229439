"""Before a battle: the scenario, who is fit to fight, and the forces that take the field."""

from itertools import chain

from rules.classic.campaign import hooks
from rules.classic.campaign.agenda import Picks, ask
from rules.classic.campaign.book import book, number
from rules.classic.campaign.bouts import both, bout_step, next_steps, run_bout
from rules.classic.campaign.captives import held_by
from rules.classic.campaign.curios import MAP, is_fake, maps_of, scenario_shift
from rules.classic.campaign.fighters import carries, rating_of, recruit_of, suffers
from rules.classic.campaign.records import Bout, Desk, Gang, Member, Task
from rules.classic.campaign.stand_in import stand_in
from rules.classic.campaign.upkeep import credit, depart, take
from rules.classic.campaign.ways import ways_of
from rules.classic.codex import Engagement, Force, codex
from rules.classic.missions import missions
from rules.classic.muster import value_of
from rules.core.company import busy
from rules.core.errors import RefusalError
from rules.core.menus import Prompt

RULE = "classic.scenario-table"
OUTLAW_RULE = "classic.outlaw-scenarios"
DOUBLE_XP = "double-xp"
PAID_JOB = "paid-job"
_PICKS = {
    "higher-picks": (1, ""),
    "lower-picks": (0, ""),
    "unsafe-roof": (1, "classic.unsafe-roof"),
    "toxic-ground": (1, "classic.toxic-ground"),
    "grudge-match": (0, DOUBLE_XP),
}
"""Whether the gang that did not roll chooses, and what the result adds to the battle."""
_TWISTS = {
    "classic.unsafe-roof": ", under an unsafe roof",
    "classic.toxic-ground": ", on toxic ground",
    DOUBLE_XP: ", for double experience",
}
_FIXED = {"paid-job": ("hit-and-run", 0), "the-hunters": ("ambush", 1)}
_ALARM_GEAR = ("stummers", "screamers")
"""What each side of a raid or a rescue uses up."""


def unready(gang: Gang) -> str:
    return (
        busy(gang)
        or ways_of(gang).unready(gang)
        or f"{gang.name} have nobody to field." * (not gang.regulars)
    )


def open_bout(office: Desk, first: Gang, second: Gang | None, scenario: str = "") -> Bout:
    if first is second:
        raise RefusalError("A gang cannot fight itself.")
    for gang in filter(None, (first, second)):
        if reason := unready(gang):
            raise RefusalError(reason)
    other = second or stand_in(office, rating_of(first))
    bout = Bout(
        rosters=(first.key, other.key), names=(first.name, other.name), stand_in=None if second else other
    )
    for gang in (first, other):
        gang.engaged, gang.offers, gang.purchases = True, [], []
    text = f"{first.name} (rating {rating_of(first)}) meet {other.name} (rating {rating_of(other)})"
    office.log(first, RULE if second else "classic.stand-in", text, other=other, heading=True)
    if scenario:
        set_scenario(office, bout, scenario, first, RULE, "attack")
    bout.steps = [
        *(Task(name="fees", roster=key) for key in bout.rosters),
        *(Task(name="rescue", roster=key) for key in bout.rosters),
        *chain(*hooks.BEFORE_SCENARIO.all(first, other), *hooks.BEFORE_SCENARIO.all(other, first)),
        Task(name="scenario-roll"),
        Task(name="factions"),
        *(Task(name="fitness", roster=key) for key in bout.rosters),
        Task(name="ready"),
    ]
    run_bout(office, bout)
    return bout


@bout_step("fees")
def _fees(office: Desk, bout: Bout, task: Task, _picks: Picks) -> None:
    gang = both(office, bout, task.roster)[0]
    for member in [member for member in gang.present if member.hired]:
        fee = member.cost // max(1, number(office, "classic.hired-guns", "rating-times"))
        if not member.paid_up and fee > gang.credits:
            office.log(
                gang, "classic.hired-guns", f"{member.name} cannot be paid {fee}, and leaves.", member.id
            )
            depart(office, gang, member, "left")
        elif not member.paid_up:
            credit(gang, -fee, f"{member.name}'s fee")
            office.log(gang, "classic.hired-guns", f"{member.name} is paid {fee} for this game.", member.id)
        member.paid_up = False


@bout_step("rescue")
def _rescue(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    gang, captor = both(office, bout, task.roster)
    held = {gang.key_of(member): member.name for owner, member in held_by(office, captor) if owner is gang}
    if bout.scenario or not held:
        return None
    if picks is None:
        choices = {
            **{key.partition("/")[2]: f"Rescue {name}" for key, name in held.items()},
            "no": "Roll as usual",
        }
        return ask(gang, "classic.captives", f"{captor.name} hold one of yours. Attempt a Rescue?", choices)
    if picks[0] != "no":
        bout.captive = f"{gang.key}/{picks[0]}"
        set_scenario(office, bout, "rescue", gang, "classic.captives", f"go after {held[bout.captive]}")
    return None


def set_scenario(office: Desk, bout: Bout, scenario: str, attacker: Gang, rule: str, how: str) -> None:
    bout.scenario, bout.attacker = scenario, attacker.key
    lead = f"{attacker.name} {how}: the" if how else "The"
    text = f"{lead} scenario is {missions()[scenario].scenario.name}."
    office.log(attacker, rule, text, other=both(office, bout, attacker.key)[1])


def _table(office: Desk, bout: Bout) -> tuple[str, str]:
    gangs = both(office, bout)
    outlaws = any(gang.outlaw for gang in gangs) and not any(ways_of(gang).no_economy for gang in gangs)
    return ("outlaw-scenarios", OUTLAW_RULE) if outlaws else ("scenarios", RULE)


@bout_step("scenario-roll")
def _scenario_roll(office: Desk, bout: Bout, _task: Task, _picks: Picks) -> None:
    """The lower-rated gang rolls, or the outlaws if only one gang is."""
    if bout.scenario:
        return
    one, other = both(office, bout)
    for gang, enemy in ((one, other), (other, one)):
        for fake in filter(is_fake, maps_of(gang)):
            take(gang, fake)
            office.log(gang, MAP, f"{gang.name} follow a fake map, so {enemy.name} choose the scenario.")
            next_steps(bout, Task(name="choose", roster=enemy.key))
            return
    table, rule = _table(office, bout)
    gap = rating_of(one) - rating_of(other)
    if rule == OUTLAW_RULE and one.outlaw != other.outlaw:
        gap = -1 if one.outlaw else 1
    while not gap:
        first, second = office.dice.roll(2)
        gap = first - second
        office.log(
            one, rule, f"The ratings are equal, so the lower D6 rolls: {first} against {second}.", other=other
        )
    roller, enemy = (one, other) if gap < 0 else (other, one)
    total = office.dice.total(2)
    result = _reading(codex(office.house).tables[table].row(total), roller, enemy)
    office.log(roller, rule, f"{roller.name} roll {total} for the scenario: {result}.", other=enemy)
    next_steps(bout, Task(name="shift", roster=roller.key, word=roller.key, numbers=[total]))


def _reading(result: str, roller: Gang, enemy: Gang) -> str:
    if result in _PICKS:
        chooser, condition = _PICKS[result]
        return f"{(roller, enemy)[chooser].name} choose{_TWISTS.get(condition, '')}"
    return missions()[_FIXED.get(result, (result,))[0]].scenario.name


@bout_step("shift")
def _shift(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    """Each gang with a map or a scout may move the roll, the roller first. The task's word is the roller."""
    roller, enemy = both(office, bout, task.word)
    gang, total = both(office, bout, task.roster)[0], task.numbers[0]
    table, (most, rule) = codex(office.house).tables[_table(office, bout)[0]], scenario_shift(office, gang)
    if picks is None:
        totals = sorted(
            range(max(2, total - most), min(12, total + most) + 1), key=lambda each: abs(each - total)
        )
        nearest = {table.row(each): each for each in reversed(totals)}
        choices = {
            str(each): f"{each}: {_reading(table.row(each), roller, enemy)}"
            for each in totals
            if each in nearest.values()
        }
        return ask(gang, rule, f"You may shift the scenario roll of {total} by up to {most}.", choices)
    if (chosen := int(picks[0])) != total:
        office.log(
            gang,
            rule,
            f"{gang.name} shift the roll to {chosen}: {_reading(table.row(chosen), roller, enemy)}.",
        )
    if gang is roller:
        next_steps(bout, Task(name="shift", roster=enemy.key, word=roller.key, numbers=[chosen]))
        return None
    result = table.row(chosen)
    if result in _PICKS:
        chooser, condition = _PICKS[result]
        bout.conditions += filter(None, [condition])
        next_steps(bout, Task(name="choose", roster=(roller, enemy)[chooser].key))
    else:
        scenario, attacker = _FIXED.get(result, (result, 0))
        bout.conditions += [PAID_JOB] * (result == PAID_JOB)
        how = "attack" * (result in _FIXED)
        set_scenario(office, bout, scenario, (roller, enemy)[attacker], _table(office, bout)[1], how)
    return None


@bout_step("choose")
def _choose(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    gang, enemy = both(office, bout, task.roster)
    open_to_it = [*ways_of(gang).scenarios(gang, enemy), *ways_of(enemy).invites(enemy, gang)]
    if picks is None and gang is not bout.stand_in:
        choices = {each: missions()[each].scenario.name for each in open_to_it}
        return ask(
            gang, RULE, f"Choose the scenario against {enemy.name}. You will be the attacker.", choices
        )
    set_scenario(office, bout, picks[0] if picks else office.dice.pick(open_to_it), gang, RULE, "choose")
    return None


@bout_step("factions")
def _factions(office: Desk, bout: Bout, _task: Task, _picks: Picks) -> None:
    next_steps(
        bout, *(task for gang in both(office, bout) for task in ways_of(gang).before_battle(gang, bout))
    )


@bout_step("fitness")
def _fitness(office: Desk, bout: Bout, task: Task, _picks: Picks) -> None:
    gang = both(office, bout, task.roster)[0]
    if bout.guests_only == gang.key:
        return
    missing = [member for member in gang.present if not _turns_up(office, gang, member)]
    if len(missing) == len(gang.present):
        text = f"With nobody else to send, {missing.pop().name} fights all the same."
        office.log(gang, "classic.old-battle-wound", text)
    bout.absent += map(gang.key_of, missing)
    for member in gang.present:
        if suffers(member, "head-wound") and not carries(member, "lobo-chip") and member not in missing:
            die = office.dice.d6()
            bout.moods[gang.key_of(member)] = mood = "stupidity" if die <= 3 else "frenzy"
            office.log(
                gang, "classic.head-wound", f"{member.name}'s head wound: rolls {die}, {mood}.", member.id
            )


def _turns_up(office: Desk, gang: Gang, member: Member) -> bool:
    if member.sick:
        die = office.dice.d6()
        member.sick = die < 4
        outcome = "misses the game" if member.sick else "is cured"
        office.log(
            gang,
            "classic.spore-cave",
            f"{member.name}'s spore sickness: rolls {die}, and {outcome}.",
            member.id,
        )
    for _ in (injury for injury in member.injuries if injury.kind == "old-battle-wound"):
        die = office.dice.d6()
        outcome = "misses the game" if die == 1 else "is fit"
        text = f"{member.name}'s old battle wound: rolls {die}, and {outcome}."
        office.log(gang, "classic.old-battle-wound", text, member.id)
        if die == 1:
            return False
    return not member.sick


def _force(office: Desk, bout: Bout, gang: Gang, side: int) -> Force:
    fighters = [
        recruit_of(gang, member, office.house, bout.moods.get(key, "")).model_copy(
            update={"captive": key == bout.captive}
        )
        for member in gang.members
        if (key := gang.key_of(member)) == bout.captive or not (member.captivity or key in bout.absent)
    ]
    perks = [book().territories[each].perk for each in gang.territories]
    perks += ["classic.auto-repairer"] * (
        gang.repairing and any(i.kind == "auto-repairer" for i in gang.stash)
    )
    gang.repairing = False
    if bout.scenario in ("the-raid", "rescue"):
        for item in [item for item in gang.stash if item.kind == _ALARM_GEAR[side]][:1]:
            take(gang, item)
            perks.append(f"classic.{item.kind}")
            office.log(gang, perks[-1], f"{gang.name} use up their {item.kind}.")
    alone = bout.guests_only == gang.key
    return Force(
        name=gang.name,
        faction=gang.faction,
        key=gang.key,
        fighters=(*bout.guests.get(gang.key, ()), *(() if alone else fighters)),
        perks=() if alone else tuple(dict.fromkeys(filter(None, perks))),
    )


@bout_step("ready")
def _ready(office: Desk, bout: Bout, _task: Task, _picks: Picks) -> None:
    gangs = both(office, bout, bout.attacker)
    first, second = gangs[::-1] if missions()[bout.scenario].attacker else gangs

    def rating(gang: Gang) -> int:
        guests = sum(value_of(guest) for guest in bout.guests.get(gang.key, ()))
        return guests + (0 if bout.guests_only == gang.key else rating_of(gang))

    bout.rosters, bout.names, bout.stage = (first.key, second.key), (first.name, second.name), "ready"
    bout.engagement = Engagement(
        forces=(_force(office, bout, first, 0), _force(office, bout, second, 1)),
        ratings=(rating(first), rating(second)),
        conditions=tuple(each for each in bout.conditions if each.startswith("classic.")),
        house=dict(office.house),
    )
