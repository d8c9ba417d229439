"""Before a battle: a stand-in if one is needed, the scenario, and the crews."""

from itertools import cycle, islice

from rules.core.company import Task, busy, refuse
from rules.core.errors import RefusalError
from rules.core.menus import Prompt
from rules.core.names import either, fold
from rules.core.sequences import Picks, ask, both
from rules.modern.campaign.fighters import crew_of, rating_of, recruit_of, value_of
from rules.modern.campaign.founding import add_listed
from rules.modern.campaign.injuries import REST
from rules.modern.campaign.records import BOUT_STEPS, STAND_IN, Bout, Desk, Gang
from rules.modern.campaign.settings import league_cards
from rules.modern.campaign.trading import top_heavy
from rules.modern.codex import Engagement, Force, codex
from rules.modern.codex import recruit_of as listed_recruit
from rules.modern.missions import missions

RULE = "modern.matches"
_MOST_STAND_INS = 24


def stand_in(office: Desk, against: Gang) -> Gang:
    """Another house's Leader, and as many of its ready-made fighters as that gang's crew is worth."""
    rating = sum(map(value_of, crew_of(against)))
    house = office.dice.pick([each for each in codex().gangs if each != against.faction])
    made = codex().gangs[house]
    taken = any(fold(gang.name) == fold(made.name) for gang in office.rosters.values())
    name = f"{codex().houses[house]} stand-ins" if taken else f"Stand-in {made.name}"
    gang = Gang(key=STAND_IN, name=name, faction=house, status="active")
    leader, *others = made.fighters
    add_listed(office, gang, leader)
    for place, listed in enumerate(islice(cycle(others), 4 * len(others))):
        recruit, again = listed_recruit(listed, office.house), place >= len(others)
        room = len(gang.members) < _MOST_STAND_INS and rating_of(gang) + recruit.value <= rating
        if room and not (again and recruit.rank == "champion" and top_heavy(gang, 1)):
            add_listed(office, gang, listed.model_copy(update={"name": ""}) if again else listed)
    gang.ledger, gang.purchases = [], []
    return gang


def open_bout(office: Desk, first: Gang, second: Gang | None, scenario: str = "") -> Bout:
    if first is second:
        raise RefusalError("A gang cannot fight itself.")
    for gang in filter(None, (first, second)):
        reason = busy(gang) or f"{gang.name} have nobody to field." * (not gang.present)
        refuse([reason] if reason else [])
    other = second or stand_in(office, first)
    bout = Bout(
        rosters=(first.key, other.key), names=(first.name, other.name), stand_in=None if second else other
    )
    for gang in (first, other):
        gang.engaged, gang.purchases = True, []
    text = f"{first.name} (rating {rating_of(first)}) meet {other.name} (rating {rating_of(other)})"
    office.log(first, RULE if second else "modern.stand-in", text, other=other, heading=True)
    choosing = [] if scenario else [Task(name="scenario", roster=min(first, other, key=rating_of).key)]
    bout.scenario, bout.steps = scenario, [*choosing, Task(name="crews")]
    BOUT_STEPS.run(office, bout)
    return bout


@BOUT_STEPS.step("scenario")
def _scenario(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    gang, other = both(office, bout, task.roster)
    names = {key: mission.scenario.name for key, mission in missions().items()}
    if picks is None:
        return ask(gang, RULE, "You have the lower rating. Which scenario?", names)
    bout.scenario = picks[0]
    office.log(gang, RULE, f"The scenario is {names[bout.scenario]}.", other=other)
    return None


def _force(office: Desk, gang: Gang, enemy: Gang) -> Force:
    crew = crew_of(gang)
    if resting := [member.name for member in gang.present if member.recovery]:
        text = f"In Recovery, and staying at home: {either(resting, 'and')}."
        forced = f"All of {gang.name} are in Recovery, and have to fight anyway."
        office.log(gang, REST, forced if crew[0].recovery else text)
    fighters = tuple(recruit_of(gang, member, office.house, enemy.key) for member in crew)
    return Force(name=gang.name, faction=gang.faction, key=gang.key, fighters=fighters)


@BOUT_STEPS.step("crews")
def _crews(office: Desk, bout: Bout, _task: Task, _picks: Picks) -> None:
    first, second = both(office, bout)
    bout.stage = "ready"
    bout.engagement = Engagement(
        forces=(_force(office, first, second), _force(office, second, first)),
        cards=league_cards(office.house),
        house=dict(office.house),
    )
