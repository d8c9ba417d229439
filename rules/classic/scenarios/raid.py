"""The Raid: side 0 creeps past the sentries to wreck a gateway, and gets away."""

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.experience import award
from rules.classic.hooks import Bottle
from rules.classic.missions import Fact, Goal, Mission, register, step
from rules.classic.odds import wound_needs
from rules.classic.openings import pick_party
from rules.classic.scenarios.garrison import ATTACKERS, DEFENDERS, WAY_IN, way_home
from rules.classic.scenarios.sentries import post_sentries
from rules.classic.scenarios.sites import GATEWAY, build, choose_site, sites, structure
from rules.classic.state import Award, Fighter, SetupStep
from rules.core.engine import Question, Scenario
from rules.core.names import counted

RULE = "classic.the-raid"
OBJECTIVE = "objective"
RAIDS = ("the-raid", "rescue")


@step("the-raid/gateway")
def _gateway(battle: Battle, side: int, answer: str | None) -> Question | None:
    places = [place for place in sites(battle, battle.figure(RULE, "edge-margin")) if not place.z]
    place = choose_site(battle, side, RULE, "the gateway", places or sites(battle, 0), answer)
    if isinstance(place, Question):
        return place
    build(battle, GATEWAY, "Gateway", RULE, place)
    post_sentries(battle, place)
    return None


@step("the-raid/party")
def _party(battle: Battle, side: int, answer: str | None) -> Question | None:
    size = 0
    if answer is None:
        dice = int(battle.figure(RULE, "raider-dice"))
        size = battle.dice.total(dice)
        text = f"The {dice}D6 let {battle.state.names[side]} bring up to {counted(size, 'fighter')}."
        battle.log(RULE, text)
    return pick_party(battle, side, RULE, answer, size)


@hooks.BOTTLE.add
def _home_ground(battle: Battle, side: int) -> Bottle | None:
    if side == DEFENDERS and battle.state.scenario in RAIDS and not battle.figure(RULE, "defenders-bottle"):
        return Bottle(False, RULE)
    return None


def can_wreck(fighter: Fighter, target: Fighter) -> bool:
    return any(
        wound_needs(mode.strength or 0, target.profile.t)
        for weapon in fighter.weapons
        if weapon.kind != "close" and not weapon.lost
        for mode in weapon.modes
    )


def credit_objective(battle: Battle, target: Fighter | None) -> None:
    """Whoever brought it down has done the job."""
    for fighter in battle.gang(ATTACKERS):
        if target and not target.up and fighter.id == target.taken_out_by:
            fighter.tallies[OBJECTIVE] = 1


def _wrecked(battle: Battle) -> str | None:
    gateway = structure(battle, GATEWAY)
    return "the gateway is destroyed" if gateway and not gateway.present else None


def _goal(battle: Battle, fighter: Fighter) -> Goal | None:
    gateway = structure(battle, GATEWAY)
    if fighter.side == DEFENDERS or gateway is None:
        return None
    if not gateway.present or not any(
        can_wreck(each, gateway) for each in battle.gang(ATTACKERS) if each.present
    ):
        return way_home(battle, fighter)
    return Goal(gateway.at, gateway) if can_wreck(fighter, gateway) else None


def alarm_news(battle: Battle) -> str:
    return "no alarm yet" if battle.state.quiet else "alarm raised"


def _progress(battle: Battle, side: int) -> str:
    gateway = structure(battle, GATEWAY)
    if side == DEFENDERS or gateway is None:
        return alarm_news(battle)
    if gateway.present:
        return f"the gateway at {battle.square(gateway.at)} has {counted(gateway.wounds, 'wound')} left"
    return f"gateway destroyed, so leave by the {battle.state.exit} edge"


def _rewards(battle: Battle) -> None:
    state, points = battle.state, int(battle.figure(RULE, "objective-xp"))
    award(
        battle,
        ATTACKERS,
        feats=lambda each: [Award(points * bool(each.tallies.get(OBJECTIVE)), "the gateway")],
    )
    award(battle, DEFENDERS)
    if state.result and state.result.winner == ATTACKERS:
        state.spoils.raided = DEFENDERS
        battle.log(RULE, f"The best territory of {state.names[DEFENDERS]} is wrecked.")


RAIDERS = (SetupStep("sentries/on-duty", DEFENDERS), SetupStep("the-raid/party", ATTACKERS), *WAY_IN)

register(
    Mission(
        Scenario(
            id="the-raid",
            name="The Raid",
            rule=RULE,
            roles=("Raiders", "Defenders"),
            forces=("van-saar", "goliath"),
            aims=(
                "Shoot the gateway to pieces, then leave by the edge you came from.",
                "Keep the gateway standing. The bot runs your sentries until the alarm.",
            ),
            picks_board=DEFENDERS,
        ),
        (SetupStep("the-raid/gateway", DEFENDERS), *RAIDERS),
        _rewards,
        whole_gangs=(False, False),
        facts=(Fact(OBJECTIVE, "Who destroyed the gateway?", sides=(ATTACKERS,)),),
        achieved=_wrecked,
        clear_up=lambda battle: credit_objective(battle, structure(battle, GATEWAY)),
        goal=_goal,
        progress=_progress,
    )
)
