"""The clip harness: fastening it, hanging from it and having it cut."""

from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.checks import Outcomes, initiative_test
from rules.classic.state import Fighter, Status

HARNESS = "classic.clip-harness"
DANGLING = Status(label="dangling", acts=False, helpless=True)


@hooks.END_OF_MOVEMENT.add
def _fasten(battle: Battle) -> None:
    for fighter in battle.gang(battle.state.active):
        if not fighter.has(HARNESS) or fighter.clipped_at == fighter.at:
            continue
        fighter.clipped_at = None
        if fighter.at.z and fighter.alert and not (fighter.turn.distance or fighter.foes):
            fighter.clipped_at = fighter.at
            battle.log(HARNESS, f"{fighter.name} fastens a clip harness.")


@hooks.STEP.add
def _unfasten(_battle: Battle, fighter: Fighter, _move: object) -> None:
    fighter.clipped_at = None


def holds(battle: Battle, fighter: Fighter) -> bool:
    """He has lost his footing. True if the line saves him."""
    if fighter.clipped_at != fighter.at:
        return False
    fighter.statuses[HARNESS], fighter.overwatch = DANGLING, False
    battle.disengage(fighter)
    battle.log(HARNESS, f"The harness holds, and {fighter.name} dangles from it unharmed.")
    return True


def scramble_up(battle: Battle, fighter: Fighter) -> None:
    if HARNESS not in fighter.statuses or not fighter.up or "classic.web" in fighter.statuses:
        return
    outcomes = Outcomes("Back on the edge.", "Still dangling.")
    if initiative_test(battle, fighter, HARNESS, f"{fighter.name} scrambles up the line", outcomes):
        del fighter.statuses[HARNESS]
