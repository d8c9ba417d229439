"""Reporting a game played at a table. The answers fill in a battle, which ends as any other does."""

from rules.core.boards import boards
from rules.core.campaign import Note
from rules.core.company import Task
from rules.core.errors import RefusalError
from rules.core.menus import MOST_PICKS, Prompt
from rules.core.names import read_number
from rules.core.reports import ask_counts, ask_witness, read_counts, verdict, witnessed
from rules.core.sequences import Picks, next_steps
from rules.modern.battle import Battle
from rules.modern.campaign.after import conclude
from rules.modern.campaign.records import BOUT_STEPS, Bout, Desk
from rules.modern.ending import finish
from rules.modern.experience import worth
from rules.modern.missions import Fact, missions
from rules.modern.muster import blank_battle
from rules.modern.state import BattleState, Fighter

RULE = "modern.table-report"
NOBODY = "nobody"
_CONCEDED = "conceded"
_MOST_FOUND = 100
_PICKING = {
    "reserve": "{gang}: did anyone stay in reserve all game?",
    "out": "{gang}: who went out of action?",
    "down": "{gang}: who ended seriously injured, or fled while so? I roll for them.",
}
_OTHER_XP = (
    "who earned other XP?\nA serious injury to an enemy is 1, or 2 to a Leader or Champion. Rallying is 1, "
    "and so is assisting a recovery. I add all the rest.\n"
)


def begin_report(office: Desk, bout: Bout, reporter: str) -> None:
    if bout.stage not in ("ready", "report") or bout.engagement is None:
        raise RefusalError("This match is not ready to be reported.")
    mission = missions()[bout.scenario]
    bout.stage = "report"
    bout.report = blank_battle(bout.scenario, bout.engagement, boards("scenario-boards")[mission.board])
    bout.report.turn = 1
    for fighter in bout.report.fighters:
        fighter.condition, fighter.took_part = "standing", True

    def task(name: str, word: str = "", side: int = 0) -> Task:
        return Task(name=name, roster=reporter, word=word, member=side)

    bout.steps = [task("ending"), task("bottled")]
    bout.steps += [task("pick", word, side) for word in _PICKING for side in (0, 1)]
    bout.steps += [task(name, side=side) for name in ("other-xp", "found") for side in (0, 1)]
    for fact in mission.facts:
        bout.steps += [task("fact", fact.key, side) for side in ((0, 1) if fact.kind == "number" else (0,))]
    bout.steps.append(task("confirm"))
    BOUT_STEPS.run(office, bout)


def _state(bout: Bout) -> BattleState:
    assert bout.report
    return bout.report


def _fielded(state: BattleState, side: int) -> list[Fighter]:
    return [each for each in state.fighters if each.side == side and each.took_part]


def _prompt(task: Task, text: str, choices: dict[str, str], most: int = 0) -> Prompt:
    return Prompt(roster=task.roster, rule=RULE, text=text, choices=choices, most=most)


@BOUT_STEPS.step("ending")
def _ending(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        choices = {"played": "With both gangs on the field"}
        choices |= {
            f"left-{side}": f"{name} all fled, withdrew or fell" for side, name in enumerate(bout.names)
        }
        choices |= {f"{_CONCEDED}-{side}": f"{name} conceded" for side, name in enumerate(bout.names)}
        return _prompt(task, "How did it end?", choices)
    state, (how, _, side) = _state(bout), picks[0].partition("-")
    if side:
        state.camps[int(side)].withdrawn = True
    if how == _CONCEDED:
        state.facts[_CONCEDED], state.camps[int(side)].bottled = side, True
    return None


@BOUT_STEPS.step("bottled")
def _bottled(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        steady = {
            str(side): name for side, name in enumerate(bout.names) if not _state(bout).camps[side].bottled
        }
        return _prompt(task, "Who bottled out, if anyone?", steady, len(steady))
    for side in picks:
        _state(bout).camps[int(side)].bottled = True
    return None


@BOUT_STEPS.step("pick")
def _pick(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    """The task's member is the side, and its numbers are the places of those already asked about."""
    state, side = _state(bout), task.member
    among = [
        place
        for place, each in enumerate(state.fighters)
        if each.side == side and each.condition == "standing" and place not in task.numbers
    ]
    asked = among[:MOST_PICKS]
    if picks is None:
        choices = {state.fighters[place].id: state.fighters[place].name for place in asked}
        text = _PICKING[task.word].format(gang=bout.names[side]) + " (More names follow.)" * (among != asked)
        return _prompt(task, text, choices, max(1, len(choices)))
    follow = []
    for fighter in (each for each in state.fighters if each.id in picks):
        if task.word == "reserve":
            fighter.condition, fighter.took_part = "reserve", False
        elif task.word == "out":
            fighter.condition, fighter.lasting = "out", 1
            follow.append(Task(name="culprit", roster=task.roster, word=fighter.id))
        else:
            fighter.condition = "down"
    if not _fielded(state, side):
        raise RefusalError(f"Somebody of {bout.names[side]} took part. Leave at least one unpicked.")
    if among != asked:
        follow.append(task.model_copy(update={"numbers": [*task.numbers, *asked]}))
    next_steps(bout, *follow)
    return None


@BOUT_STEPS.step("culprit")
def _culprit(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    state = _state(bout)
    victim = next(each for each in state.fighters if each.id == task.word)
    if picks is None:
        enemies = {each.id: each.name for each in _fielded(state, 1 - victim.side)}
        text = f"Who took {victim.name} out of action?"
        return _prompt(task, text, {NOBODY: "No enemy: a monster, a fall or an accident", **enemies})
    victim.felled_by = "" if picks[0] == NOBODY else picks[0]
    return None


@BOUT_STEPS.step("other-xp")
def _other_xp(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    fighters = _fielded(_state(bout), task.member)
    if picks is None:
        question = f"{bout.names[task.member]}: {_OTHER_XP}"
        return ask_counts(task.roster, RULE, question, [each.name for each in fighters])
    counts = read_counts(picks[0], [(each.name, each.id) for each in fighters])
    for fighter in fighters:
        fighter.xp = counts.get(fighter.id, 0)
    return None


@BOUT_STEPS.step("found")
def _found(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        text = f"How many credits did {bout.names[task.member]} find inside caskets?"
        return Prompt(roster=task.roster, rule=RULE, text=text, asks="Credits, or blank for none")
    _state(bout).camps[task.member].credits = read_number(picks[0].strip() or "0", "credits", 0, _MOST_FOUND)
    return None


@BOUT_STEPS.step("fact")
def _fact(_office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    state, side = _state(bout), task.member
    fact = next(fact for fact in missions()[bout.scenario].facts if fact.key == task.word)
    if picks is None and fact.kind == "fighter":
        names = {
            each.id: f"{each.name} ({bout.names[each.side]})" for each in state.fighters if each.took_part
        }
        return _prompt(task, fact.question, {NOBODY: "Nobody", **names})
    if picks is None:
        left = fact.most - int(state.facts[f"{fact.key}/0"] if side else 0)
        return _prompt(
            task, fact.question.format(gang=bout.names[side]), {str(n): str(n) for n in range(left + 1)}
        )
    key = fact.key if fact.kind == "fighter" else f"{fact.key}/{side}"
    state.facts[key] = "" if picks[0] == NOBODY else picks[0]
    return None


def _told(state: BattleState, fact: Fact, side: int) -> list[str]:
    """What a fact says of one side."""
    if fact.kind == "number":
        return [state.facts[f"{fact.key}/{side}"]]
    return [each.name for each in _fielded(state, side) if each.id == state.facts[fact.key]]


def _winner(bout: Bout) -> int | None:
    state = _state(bout)
    if _CONCEDED in state.facts:
        return 1 - int(state.facts[_CONCEDED])
    return missions()[bout.scenario].verdict(Battle(state)).winner


def _summary(bout: Bout) -> str:
    state, winner = _state(bout), _winner(bout)
    names = {each.id: each.name for each in state.fighters}
    lines = [verdict(bout, "draw" if winner is None else str(winner))]
    for side, camp in enumerate(state.camps):
        own = [each for each in state.fighters if each.side == side]
        lists = {
            "in reserve": [each.name for each in own if not each.took_part],
            "out": [
                each.name + (f" (by {names[each.felled_by]})" if each.felled_by else "")
                for each in own
                if each.condition == "out"
            ],
            "seriously injured": [each.name for each in own if each.condition == "down"],
            "other XP": [f"{each.name} {each.xp}" for each in own if each.xp],
            **{fact.key: _told(state, fact, side) for fact in missions()[bout.scenario].facts},
        }
        parts = [
            ("conceded" if _CONCEDED in state.facts else "left the field") * camp.withdrawn,
            "bottled out" * camp.bottled,
            *(f"{what}: {', '.join(among)}" for what, among in lists.items() if among),
            f"found {camp.credits} credits" * bool(camp.credits),
        ]
        lines.append(f"{bout.names[side]}: {'; '.join(filter(None, parts)) or 'nothing to report'}.")
    return "\n".join(lines)


@BOUT_STEPS.step("confirm")
def _confirm(office: Desk, bout: Bout, task: Task, picks: Picks) -> Prompt | None:
    state = _state(bout)
    if picks is None:
        return ask_witness(office, bout, task.roster, RULE, _summary(bout))
    if not witnessed(office, bout, task.roster, RULE, _summary(bout), picks[0]):
        bout.report = None
        return None
    for fighter in state.fighters:
        fighter.xp += sum(worth(True, each.rank) for each in state.fighters if each.felled_by == fighter.id)
    battle = Battle(state, office.dice)
    if _CONCEDED in state.facts:
        why = f"{bout.names[int(state.facts[_CONCEDED])]} concede."
        finish(battle, why, "modern.withdrawal", _winner(bout))
    else:
        finish(battle, "The battle is over.")
    office.notes += [Note(event, bout.rosters) for event in battle.events if event.text]
    conclude(office, bout, state)
    return None
