"""Scavengers: two whole gangs race for loot, while something hunts the stragglers."""

import math
from functools import partial

from rules.classic import hooks
from rules.classic.battle import Battle, gap
from rules.classic.experience import award
from rules.classic.missions import Fact, Goal, Mission, register, step, then
from rules.classic.openings import by_edge, from_edge, opposite, roll_off
from rules.classic.scenarios import loot
from rules.classic.scenarios.sites import choose_site, sites
from rules.classic.state import Award, Fighter, Marker, SetupStep
from rules.classic.tunnels import CHOICES
from rules.classic.wounds import mishap, strike
from rules.core.engine import Question, Result, Scenario
from rules.core.geometry import EPSILON
from rules.core.names import counted
from rules.core.terrain import BASE_RADIUS

RULE, MONSTER = "classic.scavengers", "classic.monster-roll"
SCENARIO = "scavengers"
EDGE_MARGIN, APART, HOME = 8, 4, 8


@step("scavengers/loot")
def _loot(battle: Battle, _side: int, _answer: str | None) -> None:
    number = battle.dice.d6()
    battle.log(RULE, f"The D6 gives {counted(number, 'loot counter')}.")
    then(battle, *(SetupStep("scavengers/counter", turn % 2) for turn in range(number)))


@step("scavengers/counter")
def _counter(battle: Battle, side: int, answer: str | None) -> Question | None:
    places = sites(battle, EDGE_MARGIN, [marker.at for marker in battle.state.markers], APART)
    place = choose_site(battle, side, RULE, "a loot counter", places, answer)
    if isinstance(place, Question):
        return place
    battle.state.markers.append(Marker(kind="loot", at=place))
    return None


@step("scavengers/roll-off")
def _roll_off(battle: Battle, _side: int, _answer: str | None) -> None:
    low = 1 - roll_off(battle, RULE, "the set-up, the lower choosing an edge")
    then(
        battle,
        SetupStep("gang-fight/edge", low),
        SetupStep("gang-fight/opposite", 1 - low),
        SetupStep("scavengers/homes", low),
    )


@step("scavengers/homes")
def _homes(battle: Battle, side: int, _answer: str | None) -> None:
    edge = battle.state.edge
    battle.state.homes = (opposite(edge), edge) if side else (edge, opposite(edge))


@hooks.START_OF_TURN.add
def _monster(battle: Battle) -> None:
    state = battle.state
    prey = [each for each in battle.gang(1 - state.active) if each.up and not each.foes]
    if state.scenario != SCENARIO or not prey:
        return
    needs, die = int(battle.figure(MONSTER, "attacks-on")), battle.dice.d6()
    if die < needs:
        battle.log(MONSTER, f"Monster roll: needs {needs}+, rolls {die}. Nothing stirs.")
        return

    def solitude(fighter: Fighter) -> float:
        others = (other for other in battle.present() if other is not fighter)
        return min((gap(fighter.at, other.at) for other in others), default=0.0)

    victim = max(prey, key=solitude)
    battle.log(MONSTER, f"Monster roll: needs {needs}+, rolls {die}. Something lunges at {victim.name}.")
    strike(battle, mishap(victim, MONSTER, int(battle.figure(MONSTER, "strength"))))


def _home(battle: Battle, fighter: Fighter) -> bool:
    homes = battle.state.homes
    if homes is None:
        return False
    return from_edge(battle.state.board, homes[fighter.side], fighter.at) - BASE_RADIUS <= HOME + EPSILON


def _has_it_all(battle: Battle, side: int) -> bool:
    return bool(loot.haul(battle, side)) and not (loot.loose(battle) or loot.haul(battle, 1 - side))


def _settled(battle: Battle) -> Result | None:
    for side in (0, 1):
        carriers = filter(loot.carried, battle.gang(side))
        if _has_it_all(battle, side) and all(_home(battle, each) for each in carriers):
            text = f"{battle.state.names[side]} win: they have carried all the loot home."
            return Result(winner=side, rule=RULE, text=text)
    return None


def _clear_up(battle: Battle) -> None:
    state = battle.state
    winner = state.result.winner if state.result else None
    for fighter in state.fighters:
        if fighter.condition == "out":
            dropped = fighter.tallies.pop(loot.LOOT, 0)
            state.markers += [Marker(kind="loot", at=fighter.at) for _ in range(dropped)]
    able = [each for each in state.fighters if each.side == winner and each.up]
    for marker in loot.loose(battle) if able and battle.figure(RULE, "winners-gather") else ():
        finder = min(able, key=lambda each: math.dist(each.at, marker.at))
        loot.give(finder, 1)
        state.markers.remove(marker)
        battle.log(RULE, f"{finder.name} gathers the loot left at {battle.square(marker.at)}.")


def _goal(battle: Battle, fighter: Fighter) -> Goal | None:
    """Each counter goes to the nearest who has no nearer one. Heavies stay to cover them."""
    state = battle.state
    runners = [each for each in battle.gang(fighter.side) if each.alert and not (each.foes or each.broken)]
    trips = sorted(
        (math.dist(each.at, marker.at) + 24 * each.carries("heavy"), number, each.id)
        for number, marker in enumerate(loot.loose(battle))
        for each in runners
    )
    fetched: dict[int, str] = {}
    for _, number, runner in trips:
        if number not in fetched and runner not in fetched.values():
            fetched[number] = runner
            if runner == fighter.id:
                return Goal(loot.loose(battle)[number].at)
    if state.homes and loot.carried(fighter) and not _home(battle, fighter):
        ours = _has_it_all(battle, fighter.side) or not loot.haul(battle, 1 - fighter.side)
        return Goal(by_edge(state.board, state.homes[fighter.side], fighter.at, HOME / 2)) if ours else None
    carriers = [each for each in battle.enemies(fighter) if loot.carried(each)]
    if carriers and _has_it_all(battle, 1 - fighter.side):
        nearest = min(carriers, key=lambda each: gap(each.at, fighter.at))
        return Goal(nearest.at, nearest)
    return None


def _progress(battle: Battle, side: int) -> str:
    homes, total = battle.state.homes, loot.haul(battle, 0) + loot.haul(battle, 1) + len(loot.loose(battle))
    return f"{loot.haul(battle, side)} of {total} loot, home is {homes[side]}" if homes else ""


def _feats(battle: Battle, fighter: Fighter) -> list[Award]:
    return [loot.loot_experience(battle, fighter)]


def _rewards(battle: Battle) -> None:
    for side in (0, 1):
        award(battle, side, feats=partial(_feats, battle))
    for side in (0, 1):
        loot.sell(battle, side, loot.haul(battle, side))


_AIM = f'Carry all the loot to within {HOME}" of your edge, or make them bottle out.'

register(
    Mission(
        Scenario(
            id=SCENARIO,
            name="Scavengers",
            rule=RULE,
            roles=("First gang", "Second gang"),
            forces=("escher", "orlock"),
            aims=(_AIM, _AIM),
        ),
        (
            SetupStep("scavengers/loot"),
            *CHOICES,
            SetupStep("scavengers/roll-off"),
            SetupStep("infiltration"),
            SetupStep("gang-fight/first-turn"),
        ),
        _rewards,
        facts=(Fact(loot.LOOT, "Who had loot at the end, and how many counters?"),),
        settled=_settled,
        clear_up=_clear_up,
        goal=_goal,
        progress=_progress,
    )
)
