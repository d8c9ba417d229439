"""Set-up tasks that scenarios share: table edges, deployment, reserves and tactics."""

import math
from collections.abc import Iterator

from rules.core.checks import roll_off
from rules.core.edges import EDGES, by_edge, from_edge, opposite, strip_along
from rules.core.engine import Question
from rules.core.errors import RefusalError
from rules.core.geometry import EPSILON, Point
from rules.core.measure import gap
from rules.core.names import counted, either
from rules.core.shapes import BASE_RADIUS
from rules.modern.agenda import SECRET, SET_UP, question_task, task
from rules.modern.battle import Battle
from rules.modern.placing import GANG, ZONES, Zone, being_placed, does_by_hand, set_down
from rules.modern.routes import danger_at
from rules.modern.state import Fighter, Placing, Task
from rules.modern.tactics import RULE as TACTICS
from rules.modern.tactics import card_name, deck

RULE = "modern.deployment"
RESERVES = "modern.reserves"
NO_MANS_LAND = 12
"""From the centre line."""
ARRIVAL_CLEARANCE = 6
CHOSEN_CARDS = 2
CREDITS_A_CARD = 100
_SPACING = 4.2
"""Fighters this far apart take no nerve test for each other."""
_MOST_CHOICES = 25


def _depth(battle: Battle, edge: str) -> float:
    board = battle.state.board
    return (board.depth if edge in ("north", "south") else board.width) / 2 - NO_MANS_LAND


def _in_zone(battle: Battle, placing: Placing, _fighter: Fighter, point: Point) -> bool:
    edge = battle.state.edges[placing.side]
    return from_edge(battle.state.board, edge, point) + BASE_RADIUS <= _depth(battle, edge) + EPSILON


def _grid(battle: Battle) -> Iterator[Point]:
    board = battle.state.board
    return (Point(x, y) for x in range(1, int(board.width)) for y in range(1, int(board.depth)))


def _good_starts(battle: Battle, placing: Placing, fighter: Fighter) -> Iterator[Point]:
    board, edge = battle.state.board, battle.state.edges[placing.side]
    front = by_edge(board, edge, Point(board.width / 2, board.depth / 2), _depth(battle, edge))
    friends = [each.at for each in battle.fielded(placing.side) if each is not fighter]

    def drawbacks(point: Point, name: str) -> float:
        crowded = sum(math.dist(point, at) < _SPACING for at in friends)
        lag = _depth(battle, edge) - from_edge(board, edge, point)
        return 0.4 * math.dist(point, front) + lag + 3 * crowded + 3 * (name == "in the open") + point.z / 2

    spots = [spot for spot in battle.terrain.spots if _in_zone(battle, placing, fighter, spot.at)]
    yield from (at for at, _ in sorted(spots, key=lambda spot: drawbacks(*spot)) if not danger_at(battle, at))
    yield from _grid(battle)


def _tell_deployed(battle: Battle, placing: Placing) -> None:
    state, side = battle.state, placing.side
    held = [each.name for each in battle.gang(side) if not each.present]
    crew = counted(len(battle.fielded(side)), "fighter")
    text = f"{state.names[side]} deploy {crew} on the {state.edges[side]} edge"
    text += f", holding back {either(held, 'and')}" if held else ""
    battle.log(RULE, f"{text}.", also=[RESERVES] * bool(held))


ZONES[GANG] = Zone(
    RULE,
    lambda _battle: f'in your own half, at least {NO_MANS_LAND}" from the centre line',
    _in_zone,
    _good_starts,
    _tell_deployed,
    strip=lambda battle, placing: strip_along(
        battle.state.board, edge := battle.state.edges[placing.side], _depth(battle, edge)
    ),
)


@question_task("edges")
def _edges(battle: Battle, job: Task, answer: str | None) -> Question | None:
    """The winner of a roll-off picks an edge, and deploys first. ``word`` is the scenario's rule."""
    state = battle.state
    if answer is None:
        job.side = roll_off(battle, state.names, job.word, "the choice of edge")
        if state.by_hand[job.side]:
            choices = {edge: f"The {edge} edge" for edge in EDGES}
            prompt = "Which edge do you come from?"
            return Question(side=job.side, rule=job.word, topic=SET_UP, prompt=prompt, choices=choices)
    edge = answer or battle.dice.pick(EDGES)
    state.edges = (opposite(edge), edge) if job.side else (edge, opposite(edge))
    battle.log(job.word, f"{state.names[job.side]} take the {edge} edge.")
    battle.then("deploy", side=job.side)
    battle.then("deploy", side=1 - job.side)
    return None


@task("deploy")
def _deploy(battle: Battle, job: Task) -> None:
    placing = Placing(side=job.side, zone=GANG, models=[each.id for each in battle.gang(job.side)])
    set_down(battle, placing, battle.state.by_hand[job.side])


def hold_back(battle: Battle, fighter: Fighter) -> None:
    if being_placed(battle, fighter).zone != GANG or not fighter.present:
        raise RefusalError(f"{fighter.name} cannot go into reserve now.")
    if len(battle.fielded(fighter.side)) == 1:
        raise RefusalError("At least one fighter must be deployed.")
    fighter.condition = "reserve"
    battle.log(RESERVES, f"{fighter.name} is held in reserve.")


@question_task("tactics")
def _tactics(battle: Battle, job: Task, answer: str | None) -> Question | None:
    """Two are chosen, and the cheaper starting crew draws more. ``word`` is the scenario's rule."""
    state, hand, cards = battle.state, battle.state.camps[job.side].cards, deck(battle)
    hand += [answer] if answer else []
    left = [card for card in cards if card not in hand]
    if len(hand) < CHOSEN_CARDS and does_by_hand(battle, job.side, "tactics"):
        choices = {card: cards[card] for card in left[:_MOST_CHOICES]}
        prompt = f"Choose gang tactic {len(hand) + 1} of {CHOSEN_CARDS}."
        return Question(side=job.side, rule=job.word, topic=SECRET, prompt=prompt, choices=choices)
    own, other = (sum(each.value for each in battle.fielded(side)) for side in (job.side, 1 - job.side))
    extra = min(len(cards) - CHOSEN_CARDS, max(0, other - own) // CREDITS_A_CARD)
    text = f"{state.names[job.side]} choose {CHOSEN_CARDS} gang tactics"
    more = f", and draw {extra} more for a crew that is {other - own} credits cheaper" * bool(extra)
    battle.log(job.word, f"{text}{more}.", also=[TACTICS])
    for _ in range(CHOSEN_CARDS - len(hand)):
        hand.append(battle.dice.pick([card for card in battle.codex.cards if card not in hand]))
    for _ in range(extra):
        hand.append(battle.dice.pick([card for card in left if card not in hand]))
    held = either([card_name(battle, card) for card in hand], "and")
    battle.log(TACTICS, f"Your gang tactics: {held}.", private_to=job.side, reveals=True)
    return None


def _may_arrive(battle: Battle, _placing: Placing, fighter: Fighter, point: Point) -> bool:
    by_an_edge = min(from_edge(battle.state.board, edge, point) for edge in EDGES) <= 1.5
    return by_an_edge and all(gap(point, each.at) > ARRIVAL_CLEARANCE for each in battle.enemies(fighter))


def _entrances(battle: Battle, placing: Placing, fighter: Fighter) -> list[Point]:
    """His own side wants him near his friends, and the other wants him far from them."""
    board = battle.state.board
    friends = [each.at for each in battle.fielded(fighter.side) if each is not fighter]
    along = [Point(n, n) for n in range(1, int(max(board.width, board.depth)), 2)]
    ring = [by_edge(board, edge, point, 1) for edge in EDGES for point in along]
    return sorted(
        (point for point in ring if not danger_at(battle, point)),
        key=lambda point: min((math.dist(point, at) for at in friends), default=0),
        reverse=placing.side != fighter.side,
    )


def _tell_arrival(battle: Battle, placing: Placing) -> None:
    fighter = battle.fighter(placing.models[0])
    battle.log(RESERVES, f"{fighter.name} arrives at {battle.where(fighter.at)}.")


ZONES["reinforcement"] = Zone(
    RESERVES,
    lambda _battle: f'at a table edge, more than {ARRIVAL_CLEARANCE}" from every enemy',
    _may_arrive,
    _entrances,
    _tell_arrival,
)


@task("reinforcements")
def _reinforcements(battle: Battle, job: Task) -> None:
    waiting = [each for each in battle.gang(job.side) if each.condition == "reserve"]
    if not waiting:
        return
    count = battle.dice.d3()
    arriving = []
    for _ in range(min(count, len(waiting))):
        arriving.append(waiting.pop(battle.dice.pick(range(len(waiting)))))
    names = either([each.name for each in arriving], "and")
    battle.log(RESERVES, f"Reinforcements for {battle.state.names[job.side]} (D3: {count}): {names}.")
    for each in arriving:
        battle.then("arrive", who=each.id)


@task("arrive")
def _arrive(battle: Battle, job: Task) -> None:
    fighter, die = battle.fighter(job.who), battle.dice.d6()
    placer = fighter.side if die >= 3 else 1 - fighter.side
    battle.log(RESERVES, f"Who places {fighter.name}? Rolls {die}: {battle.state.names[placer]}.")
    placing = Placing(side=placer, zone="reinforcement", models=[fighter.id])
    if not set_down(battle, placing, does_by_hand(battle, placer, "reinforcements")):
        battle.log(RESERVES, f"No edge is clear, so {fighter.name} stays in reserve.")
