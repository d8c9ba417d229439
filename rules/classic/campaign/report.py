"""Reporting a game played at a table. The answers fill in a battle, which ends as any other does."""

from rules.classic.battle import Battle
from rules.classic.campaign.after import conclude
from rules.classic.campaign.agenda import Picks
from rules.classic.campaign.bouts import bout_step, next_steps, run_bout
from rules.classic.campaign.records import Bout, Desk, Task
from rules.classic.ending import finish
from rules.classic.missions import missions
from rules.classic.muster import blank_battle
from rules.classic.state import BattleState, Fighter
from rules.core.board import Board
from rules.core.campaign import Note
from rules.core.errors import RefusalError
from rules.core.menus import MOST_PICKS, Prompt
from rules.core.reports import ask_counts, ask_winner, ask_witness, read_counts, verdict, witnessed

RULE = "classic.table-report"
HITS = "hits"
_PICKING = {
    "took-part": "{side}: who took part?",
    "out": "{side}: who went out of action?",
    "down": "{side}: who was still down at the end? I roll for them.",
    "seized": "{side}: whom did the bounty hunter put out of action hand-to-hand?",
}


def begin_report(office: Desk, bout: Bout, reporter: str) -> None:
    if bout.stage not in ("ready", "report") or bout.engagement is None:
        raise RefusalError("This match is not ready to be reported.")
    mission = missions()[bout.scenario]
    bout.stage, bout.report = (
        "report",
        blank_battle(bout.scenario, bout.engagement, Board(id="table", name="Table")),
    )
    bout.report.turn = 1
    for side in (0, 1):
        force = [fighter for fighter in bout.report.fighters if fighter.side == side]
        everyone = sum(not fighter.captive for fighter in force) <= (_party(bout, side) or 1)
        for fighter in force:
            fielded = mission.whole_gangs[side] or everyone or fighter.captive
            fighter.condition = "standing" if fielded else "reserve"

    def task(name: str, word: str = "", side: int = 0) -> Task:
        return Task(name=name, roster=reporter, word=word, member=side)

    bout.steps = [task("winner"), *(task("pick", "took-part", side) for side in (0, 1))]
    for side in (0, 1):
        bout.steps += [task("pick", word, side) for word in ("out", "down", "seized")]
        bout.steps.append(task("count", HITS, side))
    for fact in mission.facts:
        bout.steps += (
            [task("fact", fact.key)] if fact.choices else [task("count", fact.key, s) for s in fact.sides]
        )
    bout.steps.append(task("confirm"))
    run_bout(office, bout)


def _party(bout: Bout, side: int) -> int:
    """How many of a side fought, if the rules fix that."""
    return bout.guests_fielded if bout.rosters[side] == bout.guests_only else 0


def _state(bout: Bout) -> BattleState:
    assert bout.report
    return bout.report


def _fielded(state: BattleState, side: int) -> list[Fighter]:
    return [each for each in state.fighters if each.side == side and each.condition != "reserve"]


@bout_step("winner")
def _winner(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        return ask_winner(bout, task.roster, RULE)
    _state(bout).facts["winner"] = picks[0]
    return None


@bout_step("pick")
def _pick(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    """The task's member is the side, and its numbers are the places of those already asked about."""
    state, side, what = _state(bout), task.member, task.word
    enemies = [each for each in _fielded(state, 1 - side) if not each.captive]
    hunter = next((each for each in enemies if each.kind == "bounty-hunter"), None)
    wanted = {"took-part": "reserve", "seized": "out" if hunter else ""}.get(what, "standing")
    among = [
        place
        for place, each in enumerate(state.fighters)
        if each.side == side and each.condition == wanted and place not in task.numbers
    ]
    asked = among[:MOST_PICKS]
    if picks is None:
        choices = {state.fighters[place].id: state.fighters[place].name for place in asked}
        text = _PICKING[what].format(side=bout.names[side]) + " (More names follow.)" * (
            len(among) > len(asked)
        )
        most = (what == "took-part" and _party(bout, side)) or max(1, len(choices))
        return Prompt(roster=task.roster, rule=RULE, text=text, choices=choices, most=most)
    for fighter in (each for each in state.fighters if each.id in picks):
        fighter.condition = "standing" if what == "took-part" else "down" if what == "down" else "out"
        if what != "took-part":
            culprit = hunter if what == "seized" and hunter else max(enemies, key=lambda each: each.leader)
            fighter.taken_out_by, fighter.taken_out_close = culprit.id, what == "seized"
    if len(among) > len(asked):
        next_steps(bout, task.model_copy(update={"numbers": [*task.numbers, *asked]}))
    elif what == "took-part" and all(each.captive for each in _fielded(state, side)):
        raise RefusalError(f"Somebody of {bout.names[side]} took part. Pick at least one.")
    return None


@bout_step("count")
def _count(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    fighters = _fielded(_state(bout), task.member)
    facts = {fact.key: fact.question for fact in missions()[bout.scenario].facts}
    if picks is None:
        question = facts.get(task.word, "Who scored wounding hits, and how many?")
        names = [each.name for each in fighters]
        return ask_counts(task.roster, RULE, f"{bout.names[task.member]}: {question}", names)
    counts = read_counts(picks[0], [(each.name, each.id) for each in fighters])
    for fighter in (each for each in fighters if each.id in counts):
        if task.word == HITS:
            fighter.wounding_hits = counts[fighter.id]
        else:
            fighter.tallies[task.word] = counts[fighter.id]
    return None


@bout_step("fact")
def _fact(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    fact = next(fact for fact in missions()[bout.scenario].facts if fact.key == task.word)
    if picks is None:
        return Prompt(roster=task.roster, rule=RULE, text=fact.question, choices=dict(fact.choices))
    _state(bout).facts[fact.key] = picks[0]
    return None


def _summary(bout: Bout) -> str:
    state, mission = _state(bout), missions()[bout.scenario]
    lines = [verdict(bout, state.facts["winner"])]
    for side in (0, 1):
        fighters = _fielded(state, side)
        parts = {
            "took part": [] if mission.whole_gangs[side] else [each.name for each in fighters],
            "out": [
                each.name + " (seized)" * each.taken_out_close for each in fighters if each.condition == "out"
            ],
            "down": [each.name for each in fighters if each.condition == "down"],
            "wounding hits": [f"{each.name} {each.wounding_hits}" for each in fighters if each.wounding_hits],
        }
        for fact in mission.facts:
            parts[fact.key] = [
                f"{each.name} {each.tallies[fact.key]}" for each in fighters if fact.key in each.tallies
            ]
        told = "; ".join(f"{what}: {', '.join(names)}" for what, names in parts.items() if names)
        lines.append(f"{bout.names[side]}: {told or 'nothing to report'}.")
    lines += [
        f"{fact.question} {fact.choices[state.facts[fact.key]]}" for fact in mission.facts if fact.choices
    ]
    return "\n".join(lines)


@bout_step("confirm")
def _confirm(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    state = _state(bout)
    if picks is None:
        return ask_witness(office, bout, task.roster, RULE, _summary(bout))
    if not witnessed(office, bout, task.roster, RULE, _summary(bout), picks[0]):
        bout.report = None
        return None
    freed = state.facts["winner"] == "0" or any(each.tallies.get("freed") for each in state.fighters)
    state.fighters = [
        each
        for each in state.fighters
        if each.condition != "reserve" and (freed or not each.captive or each.condition != "standing")
    ]
    ratings = [
        sum(each.value for each in _fielded(state, side)) if key == bout.guests_only else state.ratings[side]
        for side, key in enumerate(bout.rosters)
    ]
    state.ratings = ratings[0], ratings[1]
    battle, winner = Battle(state, office.dice), state.facts["winner"]
    finish(battle, None if winner == "draw" else int(winner), RULE, "")
    # Each gang's own sequence tells of its experience, once it is known who has lived.
    told = [event for event in battle.events if event.text and event.rule != "classic.experience"]
    office.notes += [Note(event, bout.rosters) for event in told]
    conclude(office, bout, state)
    return None
