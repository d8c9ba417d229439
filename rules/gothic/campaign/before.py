"""Before a game: initiative, the system, the scenario, its size, the ships and the sub-plots."""

from rules.core.checks import faces
from rules.core.company import Task, busy, credit, refuse
from rules.core.errors import RefusalError
from rules.core.house import figure
from rules.core.menus import Prompt
from rules.core.names import counted, either
from rules.core.sequences import Picks, ask, both, next_steps
from rules.gothic.campaign import favours, fielding, founding, repairs
from rules.gothic.campaign.book import book
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import ENCOUNTER_STEPS, STAND_IN, Desk, Encounter, Kind, Register
from rules.gothic.codex import codex
from rules.gothic.fleets.lists import lists
from rules.gothic.fleets.values import composition
from rules.gothic.forces import Engagement
from rules.gothic.missions import missions
from rules.gothic.subplots import briefing, draw_subplot

INITIATIVE = "gothic.initiative"
SCENARIOS = "gothic.campaign-scenarios"
FORCES = "gothic.campaign-forces"
TABLE_SCENARIOS = {
    "convoy": "Convoy",
    "escalating-engagement": "Escalating Engagement",
    "exterminatus": "Exterminatus",
    "planetary-assault": "Planetary Assault",
}
_CHOOSES_AT = 21
_MOST_ROLLS = 12
_NEUTRAL = "neutral"


def scenario_name(scenario: str) -> str:
    return TABLE_SCENARIOS.get(scenario) or missions()[scenario].scenario.name


def _stand_in(office: Desk, against: Register) -> Register:
    faction = office.dice.pick([each for each in book().navies if each != against.faction])
    name = lists().ready[faction].name.removeprefix("The ")
    register = Register(key=STAND_IN, name=f"Stand-in {name}", faction=faction)
    founding.fill_ready_made(register, office.house)
    credit(register, against.renown, "As renowned as its enemy")
    register.status = "active"
    return register


def open_encounter(office: Desk, first: Register, second: Register | None, scenario: str = "") -> Encounter:
    if first is second:
        raise RefusalError("A fleet cannot fight itself.")
    if scenario and scenario not in missions():
        raise RefusalError(f'There is no scenario called "{scenario[:40]}".')
    refuse([reason for each in (first, second) if each and (reason := busy(each))])
    other = second or _stand_in(office, first)
    text = f"{first.name} (renown {first.renown}) meets {other.name} (renown {other.renown})"
    office.log(first, INITIATIVE if second else "gothic.stand-in", text, other=other, heading=True)
    for register in (first, other):
        repairs.spend_the_rest(office, register)
        if not fielding.Muster(register, office.house, fielding.SURE_POINTS).usual():
            raise RefusalError(f"{register.name} has nothing that it can field. Recall a withdrawn unit.")
        register.engaged, register.newcomers = True, []
        if register is not other or second:
            founding.roll_leadership(office, register, 1)
    match = Encounter(
        rosters=(first.key, other.key),
        names=(first.name, other.name),
        stand_in=None if second else other,
        scenario=scenario,
    )
    if scenario:
        raid = scenario in book().rolls["raids"].rows.values()
        match.kind = "raid" if raid else "major raid" if _raider(first, other) else "battle"
    rolled = ["system"] if scenario else ["initiative", "kind", "system", "scenario"]
    match.steps = [Task(name=name) for name in (*rolled, "size")]
    match.steps += [Task(name="ships", member=0), Task(name="ships", member=1), Task(name="forces")]
    ENCOUNTER_STEPS.run(office, match)
    return match


def _raider(first: Register, second: Register) -> Register | None:
    return next((each for each in (first, second) if doctrine_of(each).raider), None)


def _initiative_roll(office: Desk, own: Register, enemy: Register) -> tuple[int, str]:
    if figure(office.house, INITIATIVE, "attack-ratings"):
        dice = office.dice.roll(codex().factions[own.faction].attack_rating)
        return max(dice), f"{own.name} {faces(dice)}"
    die, bonus = office.dice.d6(), len(own.systems) < len(enemy.systems)
    return die + bonus, f"{own.name} {die}{' +1 for fewer systems' * bonus}"


@ENCOUNTER_STEPS.step("initiative")
def _initiative(office: Desk, match: Encounter, _task: Task, _picks: Picks) -> None:
    sides, rerolled = both(office, match), set[int]()
    rolls = [_initiative_roll(office, sides[n], sides[1 - n]) for n in (0, 1)]
    while True:
        loser, told = int(rolls[1][0] < rolls[0][0]), f"Initiative: {rolls[0][1]}; {rolls[1][1]}."
        if rolls[0][0] == rolls[1][0]:
            office.log(sides[0], INITIATIVE, f"{told} A tie.", other=sides[1])
            rolls = [_initiative_roll(office, sides[n], sides[1 - n]) for n in (0, 1)]
        elif favours.holds(sides[loser], favours.INITIATIVE) and loser not in rerolled:
            office.log(sides[0], favours.RULE, f"{told} {sides[loser].name} rolls again.", other=sides[1])
            rerolled.add(loser)
            rolls[loser] = _initiative_roll(office, sides[loser], sides[1 - loser])
        else:
            break
    attacker, defender = sides[1 - loser], sides[loser]
    match.rosters, match.names = (attacker.key, defender.key), (attacker.name, defender.name)
    office.log(attacker, INITIATIVE, f"{told} {attacker.name} attacks.", other=defender)


@ENCOUNTER_STEPS.step("kind")
def _kind(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    sides = both(office, match)
    if picks is None and not task.roster:
        if renowned := [each for each in sides if each.renown >= _CHOOSES_AT]:
            chooser = office.dice.pick(renowned)
            task.roster, how = chooser.key, " wins the roll-off, and" * (len(renowned) > 1)
            office.log(chooser, SCENARIOS, f"{chooser.name}{how} chooses between a raid and a battle.")
        else:
            die, rolled = book(office.house).rolls["kinds"].roll(office.dice)
            match.kind = "raid" if rolled == "raid" else "battle"
            office.log(sides[0], SCENARIOS, f"Raid or battle: rolls {die}. A {rolled}.", other=sides[1])
            return None
    if picks is None:
        choices = {"battle": "A battle: 750 to 1,500 points", "raid": "A raid: 500 to 750 points"}
        return Prompt(roster=task.roster, rule=SCENARIOS, text="A raid or a battle?", choices=choices)
    match.kind = "raid" if picks[0] == "raid" else "battle"
    return None


@ENCOUNTER_STEPS.step("system")
def _system(office: Desk, match: Encounter, _task: Task, picks: Picks) -> Prompt | None:
    (attacker, defender), systems = both(office, match), book().systems
    if picks is None:
        theirs = {key: f"Their {systems[key].name.lower()}" for key in defender.systems}
        return ask(
            attacker, founding.SYSTEMS, "Where do you strike?", {_NEUTRAL: "A neutral system", **theirs}
        )
    match.contested, match.system = picks[0] != _NEUTRAL, picks[0]
    told = f"The fight is for a system of {defender.name}:"
    if not match.contested:
        die, match.system = book(office.house).rolls["systems"].roll(office.dice)
        told = f"The fight is for a neutral system: rolls {die}."
    office.log(attacker, founding.SYSTEMS, f"{told} {systems[match.system].name}.", other=defender)
    return None


@ENCOUNTER_STEPS.step("scenario")
def _scenario(office: Desk, match: Encounter, task: Task, _picks: Picks) -> None:
    """The task's member counts the rolls so far, and its word is the kind of game that was first settled."""
    sides = both(office, match)
    kind: Kind = "raid" if (task.word or match.kind) == "raid" else "battle"
    again = Task(name="scenario", member=task.member + 1, word=kind)
    if task.member >= _MOST_ROLLS:
        match.kind, match.scenario = "major raid" if _raider(*sides) else "battle", fielding.ENGAGEMENT
        office.log(
            sides[0], SCENARIOS, "Nothing rolled will do, so it is a Fleet Engagement.", other=sides[1]
        )
        return
    roller = _raider(*sides) or sides[0]
    draw = doctrine_of(roller).roll_scenario(office, kind, roller is sides[0])
    match.kind, match.scenario = draw.kind, draw.scenario
    text = f"Scenario for a {draw.kind}: {draw.told}. {scenario_name(draw.scenario)}."
    if not fielding.sizes(match, sides, office.house):
        text += " One side has no ships that fit it, so it is rolled again."
        next_steps(match, again)
    elif draw.scenario in TABLE_SCENARIOS:
        next_steps(match, again.model_copy(update={"name": "table-only", "roster": sides[0].key}))
    office.log(sides[0], draw.rule, text, other=sides[1])


@ENCOUNTER_STEPS.step("table-only")
def _table_only(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    asked, other = both(office, match, task.roster)
    name = scenario_name(match.scenario)
    if picks is None:
        text = f"{name} cannot be played on the bot's map. Will you play it at a table?"
        return ask(asked, SCENARIOS, text, {"again": "No, roll again", "table": "Yes, at a table"})
    if picks[0] == "again":
        office.log(asked, SCENARIOS, f"{asked.name} cannot play {name} at a table.", other=other)
        next_steps(match, task.model_copy(update={"name": "scenario"}))
    elif asked.key == match.rosters[0]:
        next_steps(match, task.model_copy(update={"roster": other.key}))
    return None


@ENCOUNTER_STEPS.step("size")
def _size(office: Desk, match: Encounter, _task: Task, picks: Picks) -> Prompt | None:
    sides, clash = both(office, match), match.scenario == fielding.CLASH
    if picks is None:
        offered = fielding.sizes(match, sides, office.house)
        if not offered:
            raise RefusalError(f"One side has no ships that fit {scenario_name(match.scenario)}.")
        choices = {str(n): f"{counted(n, 'cruiser')} a side" if clash else f"{n:,} points" for n in offered}
        return ask(sides[0], FORCES, f"{scenario_name(match.scenario)}: how big a game?", choices)
    match.size = int(picks[0])
    for side, register in enumerate(sides):
        limit = fielding.muster_of(match, side, sides, office.house, match.size).limit()
        less = {} if clash else fielding.deductions(match, side, register, sides[1 - side])
        why = f" ({', '.join(f'-{points} for {each}' for each, points in less.items())})" * bool(less)
        office.log(register, FORCES, f"{register.name} may bring {limit}{why}.", other=sides[1 - side])
    return None


@ENCOUNTER_STEPS.step("ships")
def _ships(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    muster = fielding.muster_of(match, task.member, both(office, match), office.house, match.size)
    if picks is None:
        choices = {
            str(each.id): f"{each.name}, {muster.values[each.id]}: {composition(each)}"
            + " (damaged)" * bool(each.repairs_needed)
            for each in muster.candidates
        }
        prompt = ask(muster.register, FORCES, f"Pick your ships: {muster.limit()}.", choices)
        prompt.most, prompt.usual = len(choices), [str(each.id) for each in muster.usual()]
        return prompt
    members = [each for each in muster.candidates if str(each.id) in picks]
    refuse(muster.faults(members))
    match.picked.append([each.id for each in members])
    if muster.baited:
        next_steps(match, Task(name="bait", member=task.member))
    return None


@ENCOUNTER_STEPS.step("bait")
def _bait(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    muster = fielding.muster_of(match, task.member, both(office, match), office.house, match.size)
    if picks is None:
        baits = muster.baits([muster.register.member(each) for each in match.picked[task.member]])
        return ask(muster.register, FORCES, "Which is the bait?", {str(each.id): each.name for each in baits})
    match.bait = int(picks[0])
    return None


@ENCOUNTER_STEPS.step("forces")
def _forces(office: Desk, match: Encounter, _task: Task, _picks: Picks) -> None:
    sides = both(office, match)
    for side, register in enumerate(sides):
        names = either([register.member(each).name for each in match.picked[side]], "and")
        office.log(register, FORCES, f"{register.name} brings {names}.", other=sides[1 - side])
        register.subplot = draw_subplot(office.dice, register.faction, office.house)
        rule = codex().factions[register.faction].subplot_rule
        if codex().subplots[register.subplot].secret:
            office.dice.take_rolls()
            office.log(register, rule, f"{register.name} has a secret sub-plot, shown in its /fleet menu.")
        else:
            office.log(register, rule, f"Sub-plot for {register.name}: {briefing(register.subplot)}")
    first, second = (fielding.force_of(match, side, sides, office.house) for side in (0, 1))
    match.stage, match.engagement = "ready", Engagement(forces=(first, second), house=dict(office.house))
