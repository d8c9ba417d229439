"""Shoot Out: two small crews walk toward each other until somebody goes for a gun."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rules.classic.aftermath import settle
from rules.classic.aiming import aim, nearer_target, unable, unready
from rules.classic.battle import BASE, Battle, Shot, gap
from rules.classic.checks import explained
from rules.classic.experience import award
from rules.classic.missions import Fact, Mission, register, step
from rules.classic.openings import roll_off
from rules.classic.scenarios.garrison import draw
from rules.classic.shooting import fire, forecast
from rules.classic.state import Award, Fighter, SetupStep, Weapon
from rules.core.engine import Question, Scenario
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point, ahead, bearing, between, flat_distance, inches
from rules.core.names import either
from rules.core.sight import Cover, cover

RULE, NERVE, FAST_DRAW = "classic.shoot-out", "classic.stare-down", "classic.fast-draw"
APART = 16
DREW_FIRST = "drew-first"
_DRAWERS = ("attackers", "defenders")
_CHOSEN = "drawn-weapon"
_PLAN, _HOLD = "secret/plan-", "hold"
_EARLY = 2
_NEAREST = 2
"""The crews stop walking this far apart."""


@step("shoot-out/crews")
def _crews(battle: Battle, _side: int, _answer: str | None) -> None:
    state, crews = battle.state, []
    for side in (0, 1):
        die = battle.dice.d6()
        crews.append(draw(battle, side, 1 + (die + 1) // 2))
        names = either([each.name for each in crews[side]], "and")
        battle.log(RULE, f"{state.names[side]} roll {die} for their crew, and the dice pick {names}.")
    state.fighters = [*crews[0], *crews[1]]
    for crew, line in zip(crews, _street(battle, len(crews[0]), len(crews[1])), strict=True):
        for fighter, place in zip(crew, line, strict=True):
            others = [other.at for other in battle.present()]
            fighter.at = battle.terrain.nearest_standable(place, 48, others) or place
            fighter.condition = "standing"
    _square_up(battle)
    where = " and ".join(battle.square(crew[0].at) for crew in crews)
    battle.log(RULE, f'The crews face each other {APART}" apart, at {where}.')


def _layouts(battle: Battle, *sizes: int) -> Iterator[list[list[Point]]]:
    """Two facing lines, the nearest to the middle of the board first."""
    board = battle.state.board
    middle = Point(board.width / 2, board.depth / 2)
    centres = [Point(x, y) for x in range(2, int(board.width), 2) for y in range(2, int(board.depth), 2)]
    for centre in sorted(centres, key=lambda each: flat_distance(each, middle)):
        for heading, spacing in ((h, s) for s in (2.0, 1.1) for h in (0, 90, 45, 135)):
            ends = [ahead(centre, heading, (APART + BASE) / 2 * way) for way in (-1, 1)]
            yield [
                [ahead(end, heading + 90, (number - (size - 1) / 2) * spacing) for number in range(size)]
                for end, size in zip(ends, sizes, strict=True)
            ]


def _street(battle: Battle, *sizes: int) -> list[list[Point]]:
    """The first layout in which everyone is in full view or, on a crowded board, the nearest to that."""
    terrain = battle.terrain
    best, least = next(_layouts(battle, *sizes)), float("inf")
    for first, second in _layouts(battle, *sizes):
        if not all(map(terrain.standable, (*first, *second))):
            continue
        hidden = 0
        for one, other in ((a, b) for a in first for b in second):
            hidden += max(cover(terrain, one, other), cover(terrain, other, one))
            if hidden >= least:
                break
        if hidden < least:
            best, least = [first, second], hidden
        if not least:
            break
    return best


def _middle(crew: list[Fighter]) -> Point:
    return between(crew[0].at, crew[-1].at, 0.5)


def _square_up(battle: Battle) -> None:
    for fighter in battle.present():
        fighter.facing = bearing(fighter.at, _middle(battle.gang(1 - fighter.side)))


def _guns(battle: Battle, fighter: Fighter) -> dict[int, Weapon]:
    return {
        index: weapon
        for index, weapon in enumerate(fighter.weapons)
        if not unready(battle, weapon)
        and any(mode.effect != "smoke" and "classic.placed" not in mode.rules for mode in weapon.modes)
    }


@step("shoot-out/guns")
def _choose_guns(battle: Battle, side: int, answer: str | None) -> Question | None:
    """Whoever is left to the bot draws what gives him the best shot when the moment comes."""
    for fighter in battle.gang(side):
        guns = {weapon.name: index for index, weapon in _guns(battle, fighter).items()}
        if _CHOSEN in fighter.tallies or len(guns) < 2:
            continue
        if answer is None:
            choices = {"-1": "Whichever is best"} | {str(n): name.capitalize() for name, n in guns.items()}
            prompt = f"What will {fighter.name} draw? A pistol is quicker, and a heavy weapon slower."
            return Question(side=side, rule=FAST_DRAW, topic="fast draw", prompt=prompt, choices=choices)
        fighter.tallies[_CHOSEN], answer = int(answer), None
        battle.log(FAST_DRAW, f"{fighter.name} has a weapon in mind.", private_to=side)
    return None


def _walk(battle: Battle, distance: float) -> None:
    """Each goes as far as he can in a straight line without losing sight of anybody."""
    crews = battle.gang(0), battle.gang(1)
    heading = bearing(_middle(crews[0]), _middle(crews[1]))
    for fighter in (*crews[0], *crews[1]):
        place = ahead(fighter.at, heading + 180 * fighter.side, distance)
        if battle.fits(fighter, place) and all(
            gap(place, enemy.at) >= _NEAREST and battle.sight(enemy, place) is Cover.NONE
            for enemy in crews[1 - fighter.side]
        ):
            fighter.at = place


@step("shoot-out/plan")
def _plan(battle: Battle, side: int, answer: str | None) -> Question | None:
    """The answer is how many steps the crew will take before it draws by choice."""
    if answer is None:
        closer = APART - 2 * _EARLY * battle.figure(NERVE, "step")
        choices = {_HOLD: "Hold our nerve", str(_EARLY): f"Draw at {inches(closer)}", "0": "Draw at once"}
        prompt = "The crews start walking. Whoever draws first loses face, but picks the range. When do you?"
        return Question(side=side, rule=NERVE, topic="fast draw", prompt=prompt, choices=choices)
    battle.state.facts[f"{_PLAN}{side}"] = answer
    battle.log(NERVE, f"{battle.state.names[side]} are ready.")
    return None


@step("shoot-out/nerve")
def _nerve(battle: Battle, _side: int, _answer: str | None) -> None:
    state, limit, totals = battle.state, int(battle.figure(NERVE, "draws-at")), [0, 0]
    starts = {fighter.id: fighter.at for fighter in battle.present()}
    plans, steps = [state.facts.pop(f"{_PLAN}{side}", _HOLD) for side in (0, 1)], 0
    while max(totals) < limit and str(steps) not in plans:
        steps += 1
        _walk(battle, battle.figure(NERVE, "step"))
        rolled = battle.dice.roll(2)
        totals = [total + die for total, die in zip(totals, rolled, strict=True)]
        away = min(gap(one.at, other.at) for one in battle.gang(0) for other in battle.gang(1))
        told = " and ".join(f"{state.names[side]} {totals[side]} (+{rolled[side]})" for side in (0, 1))
        battle.log(NERVE, f"They walk on, to {inches(away)} apart. Strain, of {limit}: {told}.")
    _square_up(battle)
    cracked = max(totals) >= limit
    haste = totals if cracked else [plan == str(steps) for plan in plans]
    first, tied = int(haste[1] > haste[0]), haste[0] == haste[1]
    how = "crack, and draw first" if cracked else "choose to draw first"
    state.facts[DREW_FIRST] = "both" if tied else _DRAWERS[first]
    text = "Both crews go for their guns at once." if tied else f"{state.names[first]} {how}."
    leader = battle.gang(first)[0]
    walked = Trace("move", first, (starts[leader.id], leader.at)) if leader.at != starts[leader.id] else None
    battle.log(NERVE, text, trace=walked)


class Draw(NamedTuple):
    score: int
    pistol: bool
    fighter: Fighter
    weapon: Weapon


def _best_shot(battle: Battle, fighter: Fighter, weapon: Weapon) -> tuple[float, Shot] | None:
    rated = []
    for enemy in battle.enemies(fighter):
        for mode in weapon.modes:
            shot = aim(battle, fighter, weapon, mode, enemy)
            if isinstance(shot, Shot) and mode.effect != "smoke" and not nearer_target(battle, shot):
                hit, harm = forecast(battle, shot)
                rated.append(((hit + 2 * harm) * max(1, 2 * mode.sustained) * (1 if enemy.up else 0.1), shot))
    return max(rated, key=lambda each: each[0], default=None)


def _speed(weapon: Weapon) -> int:
    return {"pistol": 1, "heavy": -1}.get(weapon.kind, 0)


def _go_for_gun(battle: Battle, fighter: Fighter) -> Draw | None:
    guns = _guns(battle, fighter)
    if not guns:
        battle.log(FAST_DRAW, f"{fighter.name} has nothing to draw.")
        return None

    def worth(weapon: Weapon) -> float:
        found = _best_shot(battle, fighter, weapon)
        return found[0] * (1 + 0.2 * _speed(weapon)) if found else 0.0

    weapon = guns.get(fighter.tallies.pop(_CHOSEN, -1)) or max(guns.values(), key=worth)
    possible = [
        Modifier("classic.quick-draw", fighter.initiative * fighter.has("classic.quick-draw"), "Quick Draw"),
        Modifier(FAST_DRAW, _speed(weapon), "pistol" if weapon.kind == "pistol" else "heavy weapon"),
    ]
    modifiers, die = [each for each in possible if each.value], battle.dice.d6()
    score = die + fighter.initiative + sum(each.value for each in modifiers)
    why = explained(f"rolls {die}, I{fighter.initiative}", modifiers)
    battle.log(FAST_DRAW, f"{fighter.name} draws {weapon.name}: {score} {why}.", modifiers=modifiers)
    return Draw(score, weapon.kind == "pistol", fighter, weapon)


@step("shoot-out/fast-draw")
def _fast_draw(battle: Battle, _side: int, _answer: str | None) -> None:
    battle.log(FAST_DRAW, "The fast draw", heading=True)
    draws = [each for fighter in battle.present() if (each := _go_for_gun(battle, fighter))]
    for _, together in groupby(sorted(draws, key=lambda each: each[:2], reverse=True), lambda each: each[:2]):
        # Those who tie all aim before any of them is hit.
        shots = []
        for _, _, fighter, weapon in together:
            if unable(fighter) or any(each is fighter for each in battle.struck):
                battle.log(FAST_DRAW, f"{fighter.name} is too slow, and loses the shot.")
            elif found := _best_shot(battle, fighter, weapon):
                shots.append((found[1], fighter.flesh_wounds))
            else:
                battle.log(FAST_DRAW, f"{fighter.name}'s {weapon.name} has nobody in range.")
        for shot, flesh_wounds in shots:
            since = shot.shooter.flesh_wounds - flesh_wounds
            shot.modifiers += [Modifier(FAST_DRAW, since, "fired as he was hit")] * bool(since)
            fire(battle, shot, FAST_DRAW)
        settle(battle)


@step("shoot-out/first-turn")
def _first_turn(battle: Battle, _side: int, _answer: str | None) -> None:
    battle.state.active = roll_off(battle, RULE, "the first turn")


def _rewards(battle: Battle) -> None:
    state = battle.state
    points, credits = int(battle.figure(NERVE, "xp")), int(battle.figure(NERVE, "credits"))

    def held(side: int) -> bool:
        return state.facts.get(DREW_FIRST) == _DRAWERS[1 - side]

    for side in (0, 1):
        award(battle, side, feats=lambda each: [Award(points * held(each.side), "not drawing first")])
        if held(side):
            state.spoils.income[side] += credits
            battle.log(
                NERVE, f"Word gets round that {state.names[side]} kept their nerve: {credits} credits."
            )


_AIM = "Outdraw them, then make them bottle out."

register(
    Mission(
        Scenario(
            id="shoot-out",
            name="Shoot Out",
            rule=RULE,
            roles=("Challengers", "Challenged"),
            forces=("cawdor", "delaque"),
            aims=(_AIM, _AIM),
        ),
        (
            SetupStep("shoot-out/crews"),
            SetupStep("shoot-out/guns", 0),
            SetupStep("shoot-out/plan", 0),
            SetupStep("shoot-out/guns", 1),
            SetupStep("shoot-out/plan", 1),
            SetupStep("shoot-out/nerve"),
            SetupStep("shoot-out/fast-draw"),
            SetupStep("shoot-out/first-turn"),
        ),
        _rewards,
        whole_gangs=(False, False),
        facts=(
            Fact(
                DREW_FIRST,
                "Who drew first?",
                {"attackers": "The attackers", "defenders": "The defenders", "both": "Both at once"},
            ),
        ),
    )
)
