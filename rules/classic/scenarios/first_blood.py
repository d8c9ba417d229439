"""First Blood: three fighters a side, a move apart. It is short enough to learn the game on."""

from rules.classic.battle import Battle
from rules.classic.deployment import deploy
from rules.classic.experience import usual_rewards
from rules.classic.missions import Mission, register, step
from rules.classic.state import SetupStep, Zone
from rules.core.engine import Scenario
from rules.core.geometry import Point

ID, RULE = "first-blood", "classic.first-blood"
CREW = 3
APART, SPREAD = 18, 4
HOUSES = ("cawdor", "delaque", "escher", "goliath", "orlock", "van-saar")
ONLY_HOUSES = "First Blood is for two house gangs."


@step("first-blood/crew")
def _crew(battle: Battle, side: int, _answer: str | None) -> None:
    state = battle.state
    crew = sorted(battle.gang(side), key=lambda each: each.carries("heavy"))[:CREW]
    state.fighters = [each for each in state.fighters if each.side != side or each in crew]
    start = Point(state.board.width / 2, state.board.depth / 2 + APART * (0.5 - side))
    text = f'within {SPREAD}" of {battle.square(start)}'
    zone = Zone(rule=RULE, text=text, ideal=start, centre=start, radius=SPREAD, level="ground")
    deploy(battle, {each.id: zone for each in crew})


register(
    Mission(
        Scenario(
            id=ID,
            name="First Blood",
            rule=RULE,
            roles=("First crew", "Second crew"),
            forces=("orlock", "goliath"),
            aims=("Put one of them down, and make the rest bottle out.",) * 2,
        ),
        (SetupStep("first-blood/crew", 0), SetupStep("first-blood/crew", 1), SetupStep("first-turn", 0)),
        usual_rewards,
        objection=lambda *forces: None if all(each.faction in HOUSES for each in forces) else ONLY_HOUSES,
        whole_gangs=(False, False),
    )
)
