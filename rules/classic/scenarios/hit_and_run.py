"""Hit and Run: a few of side 0 strike at a water still, a store of loot or one enemy."""

from functools import partial

from rules.classic.battle import Battle
from rules.classic.codex import codex
from rules.classic.experience import award
from rules.classic.missions import Fact, Goal, Mission, register, step
from rules.classic.openings import EDGES, from_edge, pick_party
from rules.classic.scenarios import loot
from rules.classic.scenarios.garrison import (
    ATTACKERS,
    DEFENDERS,
    HELP_FROM,
    WAY_IN,
    draw,
    nearest_few,
    post_guards,
    way_home,
)
from rules.classic.scenarios.raid import OBJECTIVE, can_wreck, credit_objective
from rules.classic.scenarios.sites import STILL, build, choose_site, sites, structure
from rules.classic.state import Award, Fighter, Marker, SetupStep
from rules.core.engine import Question, Result, Scenario
from rules.core.geometry import inches
from rules.core.names import counted

RULE = "classic.hit-and-run"
MARKED = "marked"
APART = 8
_NAMES = {"blitz": "Blitz", "stick-up": "Stick Up", "bushwhack": "Bushwhack"}
_THIEVES = 3


@step("hit-and-run/loot")
def _loot(battle: Battle, side: int, answer: str | None) -> Question | None:
    places = sites(battle, battle.figure(RULE, "edge-margin"))
    place = choose_site(battle, side, RULE, "the loot", places, answer)
    if isinstance(place, Question):
        return place
    battle.state.markers.append(Marker(kind="loot", at=place))
    return None


@step("hit-and-run/still")
def _still(battle: Battle, side: int, answer: str | None) -> Question | None:
    margin, store = battle.figure(RULE, "edge-margin"), battle.state.markers[0].at
    places, anywhere = sites(battle, margin, [store], APART), sites(battle, 0, [store], APART)
    high = [each for each in places if each.z] or [each for each in anywhere if each.z]
    place = choose_site(battle, side, RULE, "the water still", high or places, answer)
    if isinstance(place, Question):
        return place
    build(battle, STILL, "Water still", RULE, place)
    number = int(battle.figure(RULE, "guards")) + battle.dice.d3()
    guards = draw(battle, side, number)
    battle.log(RULE, f"{battle.state.names[side]} have {counted(len(guards), 'guard')}, drawn at random.")
    post_guards(battle, guards, [store, place], margin, RULE)
    return None


@step("hit-and-run/mission")
def _mission(battle: Battle, side: int, _answer: str | None) -> None:
    state = battle.state
    die, mission = codex(state.house).tables["hit-and-run-missions"].roll(battle.dice)
    state.facts |= {"mission": mission, HELP_FROM: str(int(battle.figure(RULE, "reinforced-from-round")))}
    if mission == "bushwhack":
        max(battle.gang(DEFENDERS), key=lambda each: each.value).tallies[MARKED] = 1
    battle.log(RULE, f"{state.names[side]} roll {die} for their mission. {_progress(battle, side)}.")


@step("hit-and-run/party")
def _party(battle: Battle, side: int, answer: str | None) -> Question | None:
    size = 0
    if answer is None:
        size = int(battle.figure(RULE, "attackers")) + battle.dice.d3()
        battle.log(RULE, f"The D3 lets {battle.state.names[side]} bring up to {counted(size, 'fighter')}.")
    return pick_party(battle, side, RULE, answer, size)


@step("hit-and-run/edge")
def _edge(battle: Battle, side: int, answer: str | None) -> Question | None:
    """The edge nearest the mission is offered first."""
    state = battle.state
    if answer:
        state.exit = answer
        return None
    at = (_target(battle) or state.markers[0]).at
    away = sorted((from_edge(state.board, edge, at), edge) for edge in EDGES)
    choices = {edge: f"{edge.capitalize()}, {inches(far)} away" for far, edge in away}
    prompt = f"{_progress(battle, side)}. Which edge do you come from?"
    return Question(side=side, rule=RULE, topic="set-up", prompt=prompt, choices=choices)


def _target(battle: Battle) -> Fighter | None:
    if battle.state.facts.get("mission") == "blitz":
        return structure(battle, STILL)
    return next((each for each in battle.gang(DEFENDERS) if each.tallies.get(MARKED)), None)


def _stick_up(battle: Battle) -> bool:
    return battle.state.facts.get("mission") == "stick-up"


def _settled(battle: Battle) -> Result | None:
    target, deed = _target(battle), None
    if target and not target.up:
        deed = "the water still is wrecked" if target.device else f"{target.name} has fallen"
    elif _stick_up(battle) and any(each.left and loot.carried(each) for each in battle.gang(ATTACKERS)):
        deed = "the loot is off the table"
    text = f"{battle.state.names[ATTACKERS]} win: {deed}."
    return Result(winner=ATTACKERS, rule=RULE, text=text) if deed else None


def _clear_up(battle: Battle) -> None:
    result = battle.state.result
    won = bool(result and result.winner == ATTACKERS)
    credit_objective(battle, _target(battle))
    for fighter in battle.gang(ATTACKERS):
        if not (won or fighter.left):
            fighter.tallies.pop(loot.LOOT, None)
        if _stick_up(battle) and loot.carried(fighter):
            fighter.tallies[OBJECTIVE] = 1


def _goal(battle: Battle, fighter: Fighter) -> Goal | None:
    target = _target(battle)
    carrier = next((each for each in battle.present() if loot.carried(each)), None)
    if carrier and carrier.side != fighter.side and (fighter.side == DEFENDERS or _stick_up(battle)):
        return Goal(carrier.at, carrier)
    if fighter.side == DEFENDERS:
        return None
    if target and target.up:
        return Goal(target.at, target) if not target.device or can_wreck(fighter, target) else None
    if carrier is fighter:
        return way_home(battle, fighter)
    stores = (each.at for each in loot.loose(battle))
    return next((Goal(at) for at in stores if nearest_few(battle, fighter, at, _THIEVES)), None)


def _progress(battle: Battle, side: int) -> str:
    mission, target = battle.state.facts.get("mission"), _target(battle)
    if side == DEFENDERS or mission is None:
        return ""
    if target is None:
        return f"{_NAMES[mission]}: carry the loot off the table"
    deed = "shoot the water still" if target.device else f"bring down {target.name}"
    return f"{_NAMES[mission]}: {deed}, at {battle.square(target.at)}"


def _feats(battle: Battle, fighter: Fighter) -> list[Award]:
    points = int(battle.figure(RULE, "mission-xp")) * bool(fighter.tallies.get(OBJECTIVE))
    return [Award(points, "the mission"), loot.loot_experience(battle, fighter)]


def _rewards(battle: Battle) -> None:
    state = battle.state
    award(battle, ATTACKERS, feats=partial(_feats, battle))
    award(battle, DEFENDERS)
    loot.sell(battle, ATTACKERS, min(1, loot.haul(battle, ATTACKERS)))
    if state.result and state.result.winner == ATTACKERS:
        die, each = battle.dice.d6(), int(battle.figure(RULE, "pay-a-pip"))
        state.spoils.income[ATTACKERS] += die * each
        text = (
            f"{state.names[ATTACKERS]} are paid D6x{each} for the job: rolls {die}, for {die * each} credits."
        )
        battle.log(RULE, text)


register(
    Mission(
        Scenario(
            id="hit-and-run",
            name="Hit and Run",
            rule=RULE,
            roles=("Attackers", "Defenders"),
            forces=("delaque", "goliath"),
            aims=(
                "Carry out your mission before their reinforcements overwhelm you.",
                "Foil their mission until they bottle out or leave.",
            ),
            picks_board=DEFENDERS,
        ),
        (
            SetupStep("hit-and-run/loot", DEFENDERS),
            SetupStep("hit-and-run/still", DEFENDERS),
            SetupStep("hit-and-run/mission", ATTACKERS),
            SetupStep("hit-and-run/party", ATTACKERS),
            SetupStep("hit-and-run/edge", ATTACKERS),
            *WAY_IN,
        ),
        _rewards,
        whole_gangs=(False, False),
        facts=(
            Fact(OBJECTIVE, "Who completed the mission?", sides=(ATTACKERS,)),
            Fact(loot.LOOT, "Who got away with the loot?", sides=(ATTACKERS,)),
        ),
        settled=_settled,
        clear_up=_clear_up,
        goal=_goal,
        progress=_progress,
    )
)
