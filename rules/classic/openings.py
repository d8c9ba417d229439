"""Set-up steps that scenarios share: the board, table edges, infiltrators and the first turn."""

from rules.classic.battle import Battle
from rules.classic.deployment import deploy
from rules.classic.missions import step, then
from rules.classic.state import Fighter, SetupStep, Zone
from rules.core import checks
from rules.core.boards import board_choices, board_named
from rules.core.edges import EDGES as EDGES
from rules.core.edges import by_edge as by_edge
from rules.core.edges import from_edge as from_edge
from rules.core.edges import opposite as opposite
from rules.core.edges import strip_along as strip_along
from rules.core.engine import Question
from rules.core.geometry import Point, ahead
from rules.core.terrain import terrain_of

_SPACING = 3.5


@step("terrain")
def _terrain(battle: Battle, side: int, answer: str | None) -> Question | None:
    if answer is None:
        prompt = "Choose the terrain."
        return Question(
            side=side, rule="classic.terrain", topic="set-up", prompt=prompt, choices=board_choices()
        )
    battle.state.board = board_named(answer, battle.dice)
    battle.terrain = terrain_of(battle.state.board)
    battle.log("classic.terrain", f"{battle.state.names[side]} choose to fight at {battle.state.board.name}.")
    return None


def roll_off(battle: Battle, rule: str, what: str) -> int:
    return checks.roll_off(battle, battle.state.names, rule, what)


def choose_edge(battle: Battle, side: int, rule: str, answer: str | None) -> Question | str:
    if answer or not battle.state.by_hand[side]:
        return answer or battle.dice.pick(EDGES)
    choices = {edge: f"The {edge} edge" for edge in EDGES}
    return Question(
        side=side, rule=rule, topic="set-up", prompt="Which edge do you come from?", choices=choices
    )


def pick_party(battle: Battle, side: int, rule: str, answer: str | None, size: int) -> Question | None:
    """Only those picked stay in the battle. The first choice is always the most valuable fighter left.

    ``size`` counts only on the first call, the one with no answer.
    """
    state, gang = battle.state, battle.gang(side)
    if answer is None:
        state.party_size, state.groups = min(max(1, size), len(gang)), [[]]
    party = state.groups[0]
    party += [answer] if answer else []
    if len(party) < state.party_size:
        left = sorted((each for each in gang if each.id not in party), key=lambda each: -each.value)
        choices = {each.id: f"{each.name}: {', '.join(w.name for w in each.weapons)}" for each in left[:25]}
        prompt = f"Pick fighter {len(party) + 1} of {state.party_size} for the raid."
        return Question(side=side, rule=rule, topic="set-up", prompt=prompt, choices=choices)
    state.fighters = [each for each in state.fighters if each.side != side or each.id in party]
    return None


def deploy_on_edge(battle: Battle, fighters: list[Fighter], edge: str, depth: float, rule: str) -> None:
    board = battle.state.board
    strip, along = strip_along(board, edge, depth), 90 if edge in ("north", "south") else 0
    front = by_edge(board, edge, Point(board.width / 2, board.depth / 2), depth - 1)
    zones = {
        fighter.id: Zone(
            rule=rule,
            text=f'within {depth:g}" of the {edge} edge',
            ideal=ahead(front, along, (number + 1) // 2 * _SPACING * (-1) ** number),
            strip=strip,
        )
        for number, fighter in enumerate(fighters)
    }
    deploy(battle, zones)


def in_reserve(battle: Battle, side: int, *, infiltrating: bool) -> list[Fighter]:
    return [
        fighter
        for fighter in battle.gang(side)
        if fighter.condition == "reserve" and fighter.has("classic.infiltration") == infiltrating
        if not fighter.arrives
    ]


@step("infiltration")
def _infiltration(battle: Battle, _side: int, _answer: str | None) -> None:
    sides = [side for side in (0, 1) if in_reserve(battle, side, infiltrating=True)]
    if len(sides) == 2:
        high = roll_off(battle, "classic.infiltration", "infiltration, the lower setting up first")
        sides = [1 - high, high]
    then(battle, *(SetupStep("infiltrate", side) for side in sides))


@step("infiltrate")
def _infiltrate(battle: Battle, side: int, _answer: str | None) -> None:
    board, zones = battle.state.board, {}
    centre = Point(board.width / 2, board.depth / 2)
    for fighter in in_reserve(battle, side, infiltrating=True):
        enemies = battle.enemies(fighter)
        x = sum(enemy.at.x for enemy in enemies) / len(enemies) if enemies else centre.x
        y = sum(enemy.at.y for enemy in enemies) / len(enemies) if enemies else centre.y
        ideal = Point((x + centre.x) / 2, (y + centre.y) / 2)
        text = "anywhere out of the enemy's sight"
        zones[fighter.id] = Zone(rule="classic.infiltration", text=text, ideal=ideal, sight="unseen")
    deploy(battle, zones)


@step("first-turn")
def _first_turn(battle: Battle, side: int, _answer: str | None) -> None:
    battle.state.active = side
