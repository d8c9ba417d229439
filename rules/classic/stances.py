"""What a fighter does without leaving the spot: hide, go on overwatch, turn, or change weapons."""

from rules.classic import hooks
from rules.classic.aftermath import settle
from rules.classic.aiming import unable
from rules.classic.battle import Battle
from rules.classic.facing import natural_facing
from rules.classic.grips import grip_name, grips
from rules.classic.hiding import giveaway, hide, never_hides
from rules.classic.overwatch import guns
from rules.classic.state import Fighter
from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError
from rules.core.geometry import compass


def cannot_turn(battle: Battle, fighter: Fighter) -> str | None:
    if battle.state.turn and battle.state.phase not in ("charges", "movement"):
        return "The movement phase is over."
    reason = unable(fighter) or ("is not on foot" if fighter.mounted else None)
    return f"{fighter.name} {reason}." if reason else None


def cannot_hide(battle: Battle, fighter: Fighter) -> str | None:
    name, turn = fighter.name, fighter.turn
    if reason := "The battle has not begun." if not battle.state.turn else cannot_turn(battle, fighter):
        return reason
    if habit := never_hides(fighter):
        return f"{name} cannot hide: {habit[1]}."
    if fighter.hidden:
        return f"{name} is already hidden."
    if turn.pace == "charge" or (turn.pace == "run" and not fighter.has("classic.dive")):
        return f"{name} {'ran' if turn.pace == 'run' else 'charged'} this turn and cannot hide."
    if fighter.overwatch and not fighter.has("classic.ambush-skill"):
        return f"{name} is on overwatch, which takes the whole turn."
    found = giveaway(battle, fighter, fighter.at, bool(hooks.CAMOUFLAGE.first(battle, fighter)))
    return f"{name} cannot hide there: {found[1]}." if found else None


def take_cover(battle: Battle, fighter: Fighter) -> None:
    if reason := cannot_hide(battle, fighter):
        raise RefusalError(reason)
    fighter.turn.moved = True
    hide(battle, fighter)
    if fighter.overwatch:
        battle.log("classic.ambush-skill", f"{fighter.name} keeps watch from hiding.")


def cannot_watch(battle: Battle, fighter: Fighter) -> str | None:
    name, turn = fighter.name, fighter.turn
    if reason := "The battle has not begun." if not battle.state.turn else cannot_turn(battle, fighter):
        return reason
    if rule := fighter.never.get("watches"):
        return f"{name} cannot go on overwatch: the {catalogue()[rule].title} rule forbids it."
    if fighter.overwatch:
        return f"{name} is already on overwatch."
    only_hid = (
        turn.pace == "still" and not turn.distance and fighter.hidden and fighter.has("classic.ambush-skill")
    )
    if (turn.moved or turn.busy) and not only_hid:
        return f"Overwatch takes the whole turn, and {name} has already acted."
    return None if any(True for _ in guns(battle, fighter)) else f"{name} has nothing to fire."


def watch(battle: Battle, fighter: Fighter, facing: float | None) -> None:
    if reason := cannot_watch(battle, fighter):
        raise RefusalError(reason)
    if facing is not None:
        fighter.facing = facing
    elif not fighter.turn.faced and battle.order(fighter.side, "facing") != "keep":
        fighter.facing = natural_facing(battle, fighter)
    turn, ambush = fighter.turn, fighter.hidden and fighter.has("classic.ambush-skill")
    turn.moved, turn.faced, turn.busy = True, True, "is on overwatch"
    how = "lies in ambush, on overwatch" if ambush else "goes on overwatch"
    if fighter.hidden and not ambush:
        how = f"comes out of hiding and {how}"
    fighter.overwatch, fighter.hidden = True, ambush
    text = f"{fighter.name} {how}, facing {compass(fighter.facing)}."
    battle.log("classic.overwatch", text, also=["classic.ambush-skill"] if ambush else [])
    settle(battle)


def face(battle: Battle, fighter: Fighter, facing: float) -> None:
    if reason := None if fighter.id in battle.state.placing else cannot_turn(battle, fighter):
        raise RefusalError(reason)
    fighter.facing, fighter.turn.faced = facing % 360, True
    battle.log("classic.move", f"{fighter.name} turns to face {compass(facing)}.")


def wield(battle: Battle, fighter: Fighter, keys: tuple[tuple[int, int], ...]) -> None:
    grip = next((grip for grip in grips(fighter) if tuple(held.key for held in grip) == keys), None)
    if grip is None or not fighter.alert:
        raise RefusalError(f"{fighter.name} cannot fight with those weapons.")
    fighter.grip = keys
    battle.log("classic.attack-dice", f"{fighter.name} will fight with {grip_name(grip)}.")


def hold(battle: Battle, fighter: Fighter) -> None:
    shooting = battle.state.phase == "shooting"
    if battle.state.phase == "set-up" or not fighter.present or fighter.device:
        raise RefusalError(f"{fighter.name} has nothing to pass up.")
    if shooting:
        fighter.turn.holds_fire = True
    else:
        fighter.turn.stays = True
    text = f"{fighter.name} {'holds fire' if shooting else 'stays put'}."
    battle.log("classic.turn", text, private_to=fighter.side)
