"""The activation of a fighter who is on fire."""

from rules.core.events import Modifier, Trace
from rules.core.geometry import compass, flat_distance, inches
from rules.modern.battle import BERTH, Battle
from rules.modern.falling import teeter
from rules.modern.injuries import go_prone
from rules.modern.pushing import slide
from rules.modern.state import Fighter
from rules.modern.wounds import mishap, strike

RULE = "modern.on-fire"
GOES_OUT = 6


def burn(battle: Battle, fighter: Fighter) -> None:
    battle.log(RULE, f"{fighter.name} burns: a hit at S3, AP -1.")
    strike(battle, mishap(fighter, RULE, 3, -1))
    if fighter.condition == "pinned":
        fighter.condition = "standing"
        battle.log(RULE, f"{fighter.name} leaps up.")
    if battle.is_active(fighter):
        _run_about(battle, fighter)
    if not fighter.present:
        return
    helpers = sum(battle.is_active(each) for each in battle.friends(fighter, 1))
    modifiers = [Modifier(RULE, helpers, "from friends"), Modifier(RULE, 2 * fighter.prone, "prone")]
    modifiers = [each for each in modifiers if each.value]
    die = battle.dice.d6()
    fighter.burning = die + sum(each.value for each in modifiers) < GOES_OUT
    rolled = ", ".join([str(die), *map(str, modifiers)])
    outcome = "Still burning." if fighter.burning else "They go out."
    battle.log(RULE, f"Beating out the flames: needs {GOES_OUT}+, rolls {rolled}. {outcome}")


def _run_about(battle: Battle, fighter: Fighter) -> None:
    start, distance, heading = fighter.at, battle.dice.total(2), battle.dice.die(360)
    fighter.at, edge = slide(battle, fighter, heading, distance, BERTH)
    fighter.facing = heading
    ran = inches(flat_distance(start, fighter.at))
    text = f"{fighter.name} runs {ran} {compass(heading)} (2D6: {distance}), to {battle.where(fighter.at)}."
    battle.log(RULE, text, trace=Trace("move", fighter.side, (start, fighter.at)))
    if edge:
        teeter(battle, fighter)
    if fighter.condition == "standing" and battle.order(fighter.side, "on-fire") == "drop":
        go_prone(battle, fighter)
        battle.log(RULE, f"{fighter.name} drops and rolls.")
