"""Home Defence: a few gangers, side 0, creep up on a den of sleeping Spyrers."""

from rules.classic.battle import Battle, within
from rules.classic.codex import Force, codex
from rules.classic.deployment import deploy
from rules.classic.experience import award
from rules.classic.missions import Mission, register, step
from rules.classic.openings import choose_edge, deploy_on_edge, pick_party
from rules.classic.state import Fighter, SetupStep, Zone
from rules.core.engine import Question, Scenario
from rules.core.geometry import Point, ahead
from rules.core.names import counted
from rules.spyrer.defences import ASLEEP, SLEEPING, new_counter
from rules.spyrer.suits import FACTION

RULE = "spyrer.home-defence"
ATTACKERS, SPYRERS = 0, 1
DEN_RADIUS = 6
COUNTER_RANGE = 12
_WIDEST_RING = 10


def _centre(battle: Battle) -> Point:
    return Point(battle.state.board.width / 2, battle.state.board.depth / 2)


@step("home-defence/sleepers")
def _sleepers(battle: Battle, side: int, _answer: str | None) -> None:
    battle.state.jammed = ATTACKERS
    centre, team = _centre(battle), battle.gang(side)
    zones = {}
    for number, spyrer in enumerate(team):
        spyrer.statuses[ASLEEP] = SLEEPING
        zones[spyrer.id] = Zone(
            rule=RULE,
            text=f'within {DEN_RADIUS}" of the centre, hidden and asleep',
            ideal=ahead(centre, 360 * number / len(team), 3.5),
            centre=centre,
            radius=DEN_RADIUS,
            hidden=True,
        )
    deploy(battle, zones)


def _post(battle: Battle, counter: Fighter, heading: float) -> Point | None:
    """The farthest place out that way that is in range of every Spyrer, and so could be anybody's."""
    team = battle.gang(counter.side)
    for half_inches in range(2 * _WIDEST_RING, 0, -1):
        for turn in (0, 4, -4):
            point = ahead(_centre(battle), heading + turn, half_inches / 2)
            if all(within(each.at, point, COUNTER_RANGE) for each in team) and battle.fits(counter, point):
                return point
    return None


@step("home-defence/counters")
def _counters(battle: Battle, side: int, _answer: str | None) -> None:
    """They ring the den and are numbered round it, so that neither place nor number names an owner."""
    owners = []
    for spyrer in battle.gang(side):
        number = battle.dice.d3()
        text = f"{spyrer.name} runs {counted(number, 'defence counter')} (D3)."
        battle.log("spyrer.defence-counter", text, private_to=side)
        owners += [spyrer] * number
    count, zones = len(owners), {}
    for number in range(1, count + 1):
        owner = owners.pop(battle.dice.pick(range(len(owners))))
        counter = new_counter(number, owner, battle.state.house)
        battle.state.fighters.append(counter)
        if post := _post(battle, counter, 360 * number / count):
            counter.at, counter.condition = post, "standing"
        zones[counter.id] = Zone(
            rule="spyrer.defence-counter",
            text=f'within {COUNTER_RANGE}" of {owner.name}',
            ideal=post or owner.at,
            near=(owner.id,),
            radius=COUNTER_RANGE,
        )
    ties = ", ".join(
        f"{each.tag} to {battle.fighter(each.owner).name}" for each in battle.state.fighters if each.owner
    )
    battle.log("spyrer.defence-counter", f"The counters are tied: {ties}.", private_to=side)
    deploy(
        battle, {key: zone for key, zone in zones.items() if not battle.fighter(key).present}, announce=False
    )
    battle.state.placing = zones
    text = f'The den has {counted(count, "defence counter")}. An enemy within 6" of one sets it off.'
    battle.log("spyrer.defence-counter", text)


@step("home-defence/party")
def _party(battle: Battle, side: int, answer: str | None) -> Question | None:
    size = 0
    if answer is None:
        size = min(battle.dice.d6(), len(battle.gang(side)))
        battle.log(RULE, f"The D6 lets {battle.state.names[side]} bring {counted(size, 'fighter')}.")
    return pick_party(battle, side, RULE, answer, size)


@step("home-defence/edge")
def _edge(battle: Battle, side: int, answer: str | None) -> Question | None:
    edge = choose_edge(battle, side, RULE, answer)
    if isinstance(edge, Question):
        return edge
    deploy_on_edge(battle, battle.gang(side), edge, battle.figure(RULE, "edge-depth"), RULE)
    return None


def _rewards(battle: Battle) -> None:
    state, rule = battle.state, "spyrer.home-defence-xp"
    winner = state.result.winner if state.result else None
    award(battle, ATTACKERS, rule)
    if winner != ATTACKERS:
        award(battle, SPYRERS, rule, dice=2 if winner == SPYRERS else 1)
        return
    battle.log(rule, f"{state.names[SPYRERS]} gain no experience, and lose their base camp.")
    total, state.spoils.new_camp = codex(state.house).tables["territories"].roll(battle.dice)
    territory = state.spoils.new_camp.replace("-", " ").title()
    battle.log(rule, f"Their new base camp: the D66 shows {total}, {territory}.")


def _objection(attackers: Force, defenders: Force) -> str | None:
    if defenders.faction != FACTION or attackers.faction == FACTION:
        return "In Home Defence a house gang attacks and the Spyrers defend."
    return None


register(
    Mission(
        Scenario(
            id="home-defence",
            name="Home Defence",
            rule=RULE,
            roles=("Attackers", "Spyrers"),
            forces=("orlock-veterans", "spyrer"),
            aims=(
                "Get past the defence counters and put the Spyrers out before they wake.",
                "Let the defences wake you, then hunt the intruders down.",
            ),
            picks_board=SPYRERS,
        ),
        (
            SetupStep("home-defence/sleepers", SPYRERS),
            SetupStep("home-defence/counters", SPYRERS),
            SetupStep("home-defence/party", ATTACKERS),
            SetupStep("home-defence/edge", ATTACKERS),
            SetupStep("first-turn", ATTACKERS),
        ),
        _rewards,
        _objection,
        ending="spyrer.home-defence-end",
        whole_gangs=(False, True),
    )
)
