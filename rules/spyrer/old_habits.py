"""Old Habits Die Hard: an Ambush in which the elders, side 1, hunt alone."""

from rules.classic import ambush
from rules.classic.battle import Battle
from rules.classic.codex import Force
from rules.classic.experience import award
from rules.classic.missions import Mission, register, step
from rules.classic.state import SetupStep
from rules.core.engine import Question, Scenario
from rules.spyrer.suits import FACTION

RULE = "spyrer.old-habits"
DEFENDERS, ELDERS = 0, 1
ONE_ELDER_UP_TO = 1500


@step("old-habits/elders")
def _elders(battle: Battle, side: int, answer: str | None) -> Question | None:
    state, elders = battle.state, battle.gang(side)
    rating = state.ratings[1 - side]
    if rating > ONE_ELDER_UP_TO:
        battle.log(RULE, f"Against a rating of {rating}, both elders hunt.")
        return None
    if answer is None and state.by_hand[side]:
        prompt = f"Against a rating of {rating}, only one elder hunts. Which?"
        choices = {elder.id: elder.name for elder in elders}
        return Question(side=side, rule=RULE, topic="set-up", prompt=prompt, choices=choices)
    hunter = battle.fighter(answer) if answer else battle.dice.pick(elders)
    state.fighters = [each for each in state.fighters if each.side != side or each is hunter]
    state.ratings = (rating, hunter.value)
    battle.log(RULE, f"Against a rating of {rating}, {hunter.name} hunts alone.")
    return None


def _rewards(battle: Battle) -> None:
    award(battle, DEFENDERS, RULE, times=2)
    award(battle, ELDERS, RULE)


def _objection(defenders: Force, attackers: Force) -> str | None:
    elders = sorted(recruit.type for recruit in attackers.fighters) == ["matriarch", "patriarch"]
    if not elders or defenders.faction == FACTION:
        return "In Old Habits Die Hard the Spyrer elders ambush a house gang."
    return None


register(
    Mission(
        Scenario(
            id="old-habits",
            name="Old Habits Die Hard",
            rule=RULE,
            roles=("Defenders", "Elders"),
            forces=("escher", "spyrer-elders"),
            aims=("Bring the elders down before your nerve goes.", "Cut them down until they bottle out."),
        ),
        (SetupStep("old-habits/elders", ELDERS), *ambush.STEPS),
        _rewards,
        _objection,
        attacker=ELDERS,
        whole_gangs=(True, False),
    )
)
