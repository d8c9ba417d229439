"""The steps of set-up that every scenario shares."""

from rules.core.checks import roll_off
from rules.core.engine import Question
from rules.gothic import hooks
from rules.gothic.agenda import chore, set_up_choice, step, then
from rules.gothic.battle import Battle
from rules.gothic.damage import critical
from rules.gothic.launching import pre_launch
from rules.gothic.missions import mission_of
from rules.gothic.muster import UNROLLED
from rules.gothic.sky import Size, generate
from rules.gothic.state import Task


def opening_steps(battle: Battle, battlezone: str) -> list[Task]:
    return [
        Task("sky", subject=battlezone),
        Task("subplot", 0),
        Task("subplot", 1),
        Task("leadership"),
        *mission_of(battle).steps,
        Task("last-touches"),
        Task("begin-turn"),
    ]


@chore("sky")
def _sky(battle: Battle, task: Task) -> None:
    mission, points = mission_of(battle), battle.state.fleets[1].points
    size: Size = "small" if points <= 500 else "medium" if points <= 1500 else "large"
    generate(
        battle,
        task.subject or battle.dice.pick(mission.battlezones),
        size if mission.central_planet else None,
    )


@chore("leadership")
def _leadership(battle: Battle, _task: Task) -> None:
    state = battle.state
    for side, fleet in enumerate(state.fleets):
        if hooks.BORROWS_LEADERSHIP.first(fleet.faction):
            continue
        told = []
        for unit in state.units.values():
            ships = [
                ship for ship in battle.roster(unit) if unit.side == side and ship.leadership == UNROLLED
            ]
            for group in [[ship] for ship in ships] if not ships or ships[0].capital else [ships]:
                value = int(battle.codex.tables["leadership"].roll(battle.dice)[1])
                told.append(f"{group[0].name if group[0].capital else unit.name} {value}")
                for ship in group:
                    ship.leadership = value
        if told:
            battle.log("gothic.leadership", f"Leadership of {state.names[side]}: {', '.join(told)}.")


@chore("deploy-in-turn")
def _deploy_in_turn(battle: Battle, task: Task) -> None:
    """The loser of a roll-off runs the step named, and then the winner."""
    winner = roll_off(battle, battle.state.names, mission_of(battle).scenario.rule, "deploying second")
    then(battle, Task(task.subject, 1 - winner), Task(task.subject, winner))


@chore("roll-for-first-turn")
def _roll_for_first_turn(battle: Battle, _task: Task) -> None:
    winner = roll_off(battle, battle.state.names, mission_of(battle).scenario.rule, "the first turn")
    then(battle, Task("choose-first-turn", winner))


@step("choose-first-turn")
def _choose_first_turn(battle: Battle, task: Task, answer: str | None) -> Question | None:
    if answer is None:
        choices = {"first": "Go first", "second": "Go second"}
        return set_up_choice(task.side, mission_of(battle).scenario.rule, "You won the roll-off.", choices)
    battle.state.active = task.side if answer == "first" else 1 - task.side
    return None


@chore("goes-first")
def _goes_first(battle: Battle, task: Task) -> None:
    battle.state.active = task.side


@chore("last-touches")
def _last_touches(battle: Battle, _task: Task) -> None:
    for ship in battle.state.ships.values():
        for rule in ship.rules("starts-damaged"):
            battle.log(rule, f"{ship.name} comes to battle damaged.")
            critical(battle, ship, spare=True)
        if ship.active:
            pre_launch(battle, ship)
