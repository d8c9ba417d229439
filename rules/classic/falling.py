"""Losing one's footing near an edge, and hitting the ground."""

from rules.classic.battle import Battle, Stumble
from rules.classic.checks import Outcomes, initiative_test
from rules.classic.harness import HARNESS, holds
from rules.classic.injuries import take_out
from rules.classic.state import Fighter
from rules.classic.wounds import mishap, strike
from rules.core.events import Modifier, Trace
from rules.core.geometry import Point, inches

EDGE_RANGE = 1
SHORT_FALL = 3
FATAL_FALL = 12


def keep_footing(battle: Battle, fighter: Fighter, stumble: Stumble) -> None:
    landing = battle.terrain.ledge(fighter.at, EDGE_RANGE) if fighter.present and fighter.at.z else None
    if landing is None or fighter.mounted or HARNESS in fighter.statuses:
        return
    if not initiative_test(
        battle,
        fighter,
        "classic.falling",
        f"{fighter.name} teeters on the edge",
        Outcomes("Hangs on.", "Falls."),
        modifier=Modifier("classic.knock-back", -1, "knock-back") if stumble.knocked_back else None,
        six_fails=stumble.six_fails,
    ) and not holds(battle, fighter):
        drop(battle, fighter, landing)


def cut_line(battle: Battle, fighter: Fighter) -> None:
    """An enemy who has reached a dangling fighter cuts him loose."""
    cutter = next((foe for foe in battle.foes(fighter) if foe.alert), None)
    if cutter and HARNESS in fighter.statuses and (landing := battle.terrain.ledge(fighter.at, EDGE_RANGE)):
        del fighter.statuses[HARNESS]
        battle.log(HARNESS, f"{cutter.name} cuts the line that {fighter.name} hangs from.")
        drop(battle, fighter, landing)


def set_down(battle: Battle, fighter: Fighter, point: Point) -> None:
    """Put him there, or as near as there is room."""
    others = [other.at for other in battle.present() if other is not fighter]
    fighter.at = battle.terrain.nearest_standable(point, 6, others) or point


def drop(battle: Battle, fighter: Fighter, landing: Point) -> None:
    start = fighter.at
    battle.disengage(fighter)
    set_down(battle, fighter, landing)
    land(battle, fighter, start.z - landing.z, Trace("move", fighter.side, (start, fighter.at)))


def fall_hit(height: float) -> tuple[int, str]:
    """The Strength and the damage of a fall."""
    return int(height + 0.5), "D6" if height > SHORT_FALL else "1"


def land(battle: Battle, fighter: Fighter, height: float, trace: Trace | None = None) -> None:
    """The damage of a fall or a jump."""
    # The difference between two decks can miss a whole number by a hair, and whole numbers are thresholds.
    height = round(height, 3)
    what = f"{fighter.name} drops {inches(height)} to {battle.square(fighter.at)}"
    if fighter.has("classic.grav-chute"):
        battle.log("classic.grav-chute", f"{what}, unharmed under a grav chute.", trace=trace)
        return
    if height > FATAL_FALL:
        battle.log("classic.fall-damage", f"{what} and is out of action.", trace=trace)
        take_out(battle, fighter)
        return
    catfall = fighter.has("classic.catfall")
    strength, damage = fall_hit(height)
    strength = int(height / 2) if catfall else strength
    text = f"{what}: a hit at S{strength}{', halved by Catfall' if catfall else ''}."
    battle.log("classic.fall-damage", text, also=["classic.catfall"] if catfall else [], trace=trace)
    strike(battle, mishap(fighter, "classic.fall-damage", strength, damage))
