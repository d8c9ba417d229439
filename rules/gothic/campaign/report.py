"""Reporting a game played at a table. The answers fill in a battle, which is then scored as any other."""

from rules.core.company import Task
from rules.core.engine import Result
from rules.core.errors import RefusalError
from rules.core.menus import MOST_PICKS, Prompt
from rules.core.names import counted, read_number
from rules.core.reports import ask_counts, ask_winner, ask_witness, read_counts, verdict, witnessed
from rules.core.sequences import Picks, both
from rules.gothic.campaign.after import conclude
from rules.gothic.campaign.doctrine import doctrine_of
from rules.gothic.campaign.records import ENCOUNTER_STEPS, Desk, Encounter
from rules.gothic.muster import blank_battle
from rules.gothic.state import BattleState, Ship
from rules.gothic.victory import holds_field, hulks_held, victory_points

RULE = "gothic.table-report"
_MOST_POINTS = 5000
_PICKING = {
    "healed": "{fleet}: which were crippled in the battle, and healed?",
    "left": "{fleet}: which disengaged or left the table?",
    "hulk": "{fleet}: which of those destroyed ended the game as hulks?",
}


def begin_report(office: Desk, match: Encounter, reporter: str) -> None:
    if match.stage not in ("ready", "report") or match.engagement is None:
        raise RefusalError("This match is not ready to be reported.")
    match.stage, match.report = "report", blank_battle(match.scenario, match.engagement)
    match.report.turn = 1
    for ship in match.report.ships.values():
        ship.fate = "active"
    steps = [("losses", ""), *(("fates", word) for word in _PICKING), ("other-points", ""), ("subplot", "")]
    match.steps = [
        Task(name="winner", roster=reporter),
        *(
            Task(name=name, roster=reporter, word=word, member=side)
            for name, word in steps
            for side in (0, 1)
        ),
        Task(name="confirm", roster=reporter),
    ]
    ENCOUNTER_STEPS.run(office, match)


def _state(match: Encounter) -> BattleState:
    assert match.report
    return match.report


def _entries(state: BattleState, side: int) -> dict[str, tuple[str, list[Ship]]]:
    """By id, the name and ships of each capital ship and each squadron of escorts."""
    found: dict[str, tuple[str, list[Ship]]] = {}
    for unit in (each for each in state.units.values() if each.side == side):
        ships = [state.ships[each] for each in unit.ships]
        found |= {s.id: (s.name, [s]) for s in ships} if ships[0].capital else {unit.id: (unit.name, ships)}
    return found


@ENCOUNTER_STEPS.step("winner")
def _winner(_office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    if picks is None:
        return ask_winner(match, task.roster, RULE)
    winner = None if picks[0] == "draw" else int(picks[0])
    _state(match).result = Result(winner=winner, rule=RULE, text=verdict(match, picks[0]))
    return None


@ENCOUNTER_STEPS.step("losses")
def _losses(_office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    entries = _entries(_state(match), task.member)
    if picks is None:
        question = (
            f"{match.names[task.member]}: how many hits did each capital ship lose in this game, and how "
            "many escorts did each squadron lose? A ship that lost all it had is destroyed.\n"
        )
        return ask_counts(task.roster, RULE, question, [name for name, _ in entries.values()])
    named = [(name, key) for key, (name, _) in entries.items()]
    for key, count in read_counts(picks[0], named, "ship or squadron").items():
        name, ships = entries[key]
        if ships[0].capital:
            ship, was = ships[0], ships[0].crippled
            ship.hits = max(0, ship.hits - count)
            ship.was_crippled, ship.fate = ship.crippled and not was, "active" if ship.hits else "destroyed"
        elif count > len(ships):
            raise RefusalError(f"{name} brought {counted(len(ships), 'escort')}, and cannot lose {count}.")
        else:
            for ship in ships[len(ships) - count :]:
                ship.hits, ship.fate = 0, "destroyed"
    return None


def _could_be(office: Desk, match: Encounter, task: Task, ships: list[Ship]) -> bool:
    first = ships[0]
    if task.word == "healed":
        heals = doctrine_of(both(office, match)[task.member]).heals
        return heals and first.capital and first.active and not first.crippled
    if task.word == "hulk":
        return first.capital and first.lost and any(holds_field(_state(match), side) for side in (0, 1))
    return any(ship.active for ship in ships)


@ENCOUNTER_STEPS.step("fates")
def _fates(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    entries = _entries(_state(match), task.member)
    if picks is None:
        among = [
            (key, name) for key, (name, ships) in entries.items() if _could_be(office, match, task, ships)
        ]
        text, choices = _PICKING[task.word].format(fleet=match.names[task.member]), dict(among[:MOST_PICKS])
        return Prompt(roster=task.roster, rule=RULE, text=text, choices=choices, most=max(1, len(choices)))
    for ship in (ship for key in picks for ship in entries[key][1]):
        if task.word == "healed":
            ship.was_crippled = True
        elif task.word == "hulk":
            ship.fate = "drifting"
        elif ship.active:
            ship.fate = "disengaged"
    return None


@ENCOUNTER_STEPS.step("other-points")
def _other_points(_office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    state, side = _state(match), task.member
    points = victory_points(state, side)
    if picks is None:
        text = (
            f"That gives {match.names[side]} {counted(points, 'victory point')}. "
            "Did it score others, for defences, sub-plot ships or running a blockade?"
        )
        return Prompt(
            roster=task.roster, rule=RULE, text=text, asks="Other victory points, or blank for none"
        )
    others = read_number(picks[0].strip() or "0", "victory points", 0, _MOST_POINTS)
    state.fleets[side].victory_points = points + others
    state.fleets[side].hulks_captured = hulks_held(state, side)
    return None


@ENCOUNTER_STEPS.step("subplot")
def _subplot(_office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    """The question does not name it, or a report could be begun just to learn a secret."""
    if picks is None:
        text = f"Did {match.names[task.member]} complete its sub-plot?"
        return Prompt(roster=task.roster, rule=RULE, text=text, choices={"no": "No", "yes": "Yes"})
    if plot := _state(match).fleets[task.member].subplot:
        plot.won = picks[0] == "yes"
    return None


def _fate(ships: list[Ship]) -> str:
    first = ships[0]
    if all(ship.lost for ship in ships):
        return "a hulk" if first.hulk else "destroyed"
    lost = first.began_with - first.hits if first.capital else sum(ship.lost for ship in ships)
    parts = [f"lost {counted(lost, 'hit' if first.capital else 'escort')}"] * bool(lost)
    parts += ["was crippled"] * first.was_crippled + ["disengaged"] * (first.fate == "disengaged")
    return " and ".join(parts)


def _summary(state: BattleState) -> str:
    assert state.result
    lines = [state.result.text]
    for side, fleet in enumerate(state.fleets):
        fates = [f"{name} {fate}" for name, ships in _entries(state, side).values() if (fate := _fate(ships))]
        plot = "completed" if fleet.subplot and fleet.subplot.won else "failed"
        scored = counted(fleet.victory_points, "victory point")
        lines.append(f"{state.names[side]}: {scored}, sub-plot {plot}. {'; '.join(fates) or 'No losses'}.")
    return "\n".join(lines)


@ENCOUNTER_STEPS.step("confirm")
def _confirm(office: Desk, match: Encounter, task: Task, picks: Picks) -> Prompt | None:
    state = _state(match)
    if picks is None:
        return ask_witness(office, match, task.roster, RULE, _summary(state))
    if witnessed(office, match, task.roster, RULE, _summary(state), picks[0]):
        conclude(office, match, state)
    match.report = None
    return None
