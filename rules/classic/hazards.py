"""What the scenario table can add to a battle: an unsafe roof, or toxic ground."""

from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.battle import Battle, Hit
from rules.classic.checks import Outcomes, initiative_test, roll_over
from rules.classic.ending import finish
from rules.classic.profiles import Mode
from rules.classic.shooting import ROOF
from rules.classic.state import Fighter, Move
from rules.classic.wounds import mishap, strike
from rules.core.catalogue import catalogue
from rules.core.events import Modifier

TOXIC_GROUND = "classic.toxic-ground"
_RUBBLE = Mode(save=-1, nature="other")
_RUBBLE_STRENGTH = 4
_TOXIN_STRENGTH = 3


def warn(battle: Battle) -> None:
    for rule in (ROOF, TOXIC_GROUND):
        if rule in battle.state.conditions:
            battle.log(rule, f"{catalogue()[rule].title}. {catalogue()[rule].summary}")


def cave_in(battle: Battle) -> None:
    """End the battle if a shot has brought the roof down."""
    if not battle.roof_falling or battle.state.result:
        return
    for fighter in battle.present():
        if not fighter.device and not initiative_test(
            battle,
            fighter,
            ROOF,
            f"{fighter.name} scrambles from under the roof",
            Outcomes("Clear.", "Caught."),
            modifier=Modifier(ROOF, -1, "to roll under it"),
        ):
            strike(battle, Hit(fighter, _RUBBLE, _RUBBLE_STRENGTH, "mishap", ROOF))
    finish(battle, None, ROOF, "A draw: the roof has fallen in.")


@hooks.STEP.add
def _wade(battle: Battle, fighter: Fighter, move: Move) -> None:
    if TOXIC_GROUND in battle.state.conditions:
        step = move.steps[move.done]
        fighter.turn.waded |= not step.at.z and step.kind not in ("fly", "climb")


@hooks.END_OF_MOVEMENT.add
def _burn(battle: Battle) -> None:
    waders = [fighter for fighter in battle.gang(battle.state.active) if fighter.turn.waded]
    for fighter in waders:
        outcomes = Outcomes("Unharmed.", f"A hit at S{_TOXIN_STRENGTH}.")
        what = f"{fighter.name} has crossed toxic ground"
        if fighter.present and not roll_over(battle, TOXIC_GROUND, what, 2, outcomes):
            strike(battle, mishap(fighter, TOXIC_GROUND, _TOXIN_STRENGTH))
    if waders:
        settle(battle)
