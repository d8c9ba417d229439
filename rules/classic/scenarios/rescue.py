"""Rescue: a raid in which side 0 frees one of its own and gets him off the table."""

from rules.classic.battle import Battle
from rules.classic.codex import Force
from rules.classic.experience import award
from rules.classic.missions import Fact, Goal, Mission, register, step
from rules.classic.muster import arm
from rules.classic.scenarios.errands import FREEING
from rules.classic.scenarios.garrison import ATTACKERS, DEFENDERS, nearest_few, way_home
from rules.classic.scenarios.raid import RAIDERS, alarm_news
from rules.classic.scenarios.sentries import post_sentries
from rules.classic.scenarios.sites import choose_site, sites
from rules.classic.state import Award, Fighter, Marker, SetupStep
from rules.core.engine import Question, Result, Scenario

RULE = "classic.rescue"
_RESCUERS = 3
"""How many the bot sends for the captive once the alarm is up. The rest cover them."""


def _cell(battle: Battle) -> Marker | None:
    return next((marker for marker in battle.state.markers if marker.prisoner), None)


def _freed(battle: Battle) -> Fighter | None:
    return next((each for each in battle.gang(ATTACKERS) if each.captive), None)


@step("rescue/captive")
def _captive(battle: Battle, side: int, answer: str | None) -> Question | None:
    state, gang = battle.state, battle.gang(ATTACKERS)
    place = choose_site(
        battle, side, RULE, "the captive", sites(battle, battle.figure(RULE, "edge-margin")), answer
    )
    if isinstance(place, Question):
        return place
    captive = _freed(battle) or battle.dice.pick([each for each in gang if not each.leader] or gang)
    captive.captive, captive.weapons = True, [arm("knife", state.house)]
    state.fighters = [each for each in state.fighters if not each.captive]
    state.markers.append(Marker(kind="captive", at=place, prisoner=captive))
    battle.log(RULE, f"The captive is {captive.name}.")
    post_sentries(battle, place)
    return None


def _away(battle: Battle) -> str | None:
    captive = _freed(battle)
    return f"{captive.name} is rescued" if captive and captive.left else None


def _settled(battle: Battle) -> Result | None:
    captive = _freed(battle)
    if captive and captive.condition == "out":
        text = f"{battle.state.names[DEFENDERS]} win: the captive, {captive.name}, is out of action."
        return Result(winner=DEFENDERS, rule=RULE, text=text)
    return None


def _clear_up(battle: Battle) -> None:
    """With the guards beaten, nothing keeps him there."""
    state, cell = battle.state, _cell(battle)
    if cell and cell.prisoner and state.result and state.result.winner == ATTACKERS:
        cell.prisoner.left = True
        state.fighters.append(cell.prisoner)
        state.markers.remove(cell)


def _goal(battle: Battle, fighter: Fighter) -> Goal | None:
    cell, captive = _cell(battle), _freed(battle)
    if fighter.side == DEFENDERS:
        return Goal(captive.at, captive) if captive and captive.up else None
    if cell:
        return (
            Goal(cell.at) if battle.state.quiet or nearest_few(battle, fighter, cell.at, _RESCUERS) else None
        )
    if captive and (fighter is captive or captive.left or battle.state.quiet):
        return way_home(battle, fighter)
    return None


def _progress(battle: Battle, side: int) -> str:
    cell, captive = _cell(battle), _freed(battle)
    if side == DEFENDERS:
        return alarm_news(battle)
    if cell and cell.prisoner:
        return f"{cell.prisoner.name} is held at {battle.square(cell.at)}"
    if captive and not captive.left:
        return f"{captive.name} is free, and must leave by the {battle.state.exit} edge"
    return f"the captive is safe, so leave by the {battle.state.exit} edge"


def _rewards(battle: Battle) -> None:
    state, points = battle.state, int(battle.figure(FREEING, "xp"))
    award(
        battle,
        ATTACKERS,
        feats=lambda each: [Award(points * bool(each.tallies.get("freed")), "freeing the captive")],
    )
    award(battle, DEFENDERS)
    state.spoils.rescued = bool(state.result and state.result.winner == ATTACKERS)
    battle.log(RULE, "The captive goes home." if state.spoils.rescued else "The rescue has failed.")


def _objection(rescuers: Force, _captors: Force) -> str | None:
    if len(rescuers.fighters) < 2 or all(recruit.captive for recruit in rescuers.fighters):
        return "A Rescue needs a captive, and somebody to rescue him."
    return None


register(
    Mission(
        Scenario(
            id="rescue",
            name="Rescue",
            rule=RULE,
            roles=("Rescuers", "Captors"),
            forces=("escher", "cawdor"),
            aims=(
                "Reach the captive, free them, and get them off by the edge you came from.",
                "Keep hold of the captive. The bot runs your sentries until the alarm.",
            ),
            picks_board=DEFENDERS,
        ),
        (SetupStep("rescue/captive", DEFENDERS), *RAIDERS),
        _rewards,
        _objection,
        whole_gangs=(False, False),
        facts=(Fact("freed", "Who freed the captive?", sides=(ATTACKERS,)),),
        settled=_settled,
        achieved=_away,
        clear_up=_clear_up,
        goal=_goal,
        progress=_progress,
    )
)
