"""Gang Fight: two whole gangs from opposite edges, until one bottles."""

from rules.classic import tunnels
from rules.classic.battle import Battle
from rules.classic.experience import seize_territory, usual_rewards
from rules.classic.missions import Mission, register, step, then
from rules.classic.openings import choose_edge, deploy_on_edge, in_reserve, opposite, roll_off
from rules.classic.state import SetupStep
from rules.core.engine import Question, Scenario

RULE = "classic.gang-fight"
DEPTH = 8


@step("gang-fight/roll-off")
def _roll_off(battle: Battle, _side: int, _answer: str | None) -> None:
    low = 1 - roll_off(battle, RULE, "the set-up, the lower choosing an edge")
    then(battle, SetupStep("gang-fight/edge", low), SetupStep("gang-fight/opposite", 1 - low))


@step("gang-fight/edge")
def _edge(battle: Battle, side: int, answer: str | None) -> Question | None:
    edge = choose_edge(battle, side, RULE, answer)
    if isinstance(edge, Question):
        return edge
    battle.state.edge = edge
    deploy_on_edge(battle, in_reserve(battle, side, infiltrating=False), edge, DEPTH, RULE)
    return None


@step("gang-fight/opposite")
def _opposite(battle: Battle, side: int, _answer: str | None) -> None:
    edge = opposite(battle.state.edge)
    deploy_on_edge(battle, in_reserve(battle, side, infiltrating=False), edge, DEPTH, RULE)


@step("gang-fight/first-turn")
def _first_turn(battle: Battle, _side: int, _answer: str | None) -> None:
    battle.state.active = roll_off(battle, RULE, "the first turn")


def _rewards(battle: Battle) -> None:
    usual_rewards(battle)
    seize_territory(battle)


register(
    Mission(
        Scenario(
            id="gang-fight",
            name="Gang Fight",
            rule=RULE,
            roles=("First gang", "Second gang"),
            forces=("orlock", "goliath"),
            aims=("Make the other gang bottle out.", "Make the other gang bottle out."),
        ),
        (
            *tunnels.CHOICES,
            SetupStep("gang-fight/roll-off"),
            SetupStep("infiltration"),
            SetupStep("gang-fight/first-turn"),
        ),
        _rewards,
    )
)
