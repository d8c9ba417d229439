"""The den on the board: what sets its defences off, and what wakes its sleepers."""

from rules.classic import hooks
from rules.classic.aiming import look
from rules.classic.battle import Battle, gap, within
from rules.classic.hiding import spot
from rules.classic.hooks import Volley
from rules.classic.overwatch import fleeting
from rules.classic.state import Fighter, Move
from rules.spyrer.defences import (
    ASLEEP,
    COUNTER,
    TRIGGER_RANGE,
    activate,
    destroyed,
    dormant,
    has_ammo,
    second_alarm,
    sentry_fires,
    sleepers,
    wake,
)


def _open_fire(battle: Battle, gun: Fighter, target: Fighter, move: Move | None) -> bool:
    if target.hidden:
        spot(battle, target, gun)
    if not target.hidden and (sighting := look(battle, gun, target.at)):
        brief = bool(move and fleeting(battle, gun, move, all_round=True))
        return sentry_fires(battle, gun, target, sighting._replace(fleeting=brief))
    return False


def _second_sleeper(battle: Battle, side: int) -> Fighter:
    asleep, order = sleepers(battle), battle.order(side, "second-alarm")
    if liked := [each for each in asleep if each.kind == order]:
        return liked[0]
    enemies = [each.at for each in battle.gang(1 - side) if each.up]
    if order == "strongest" or not enemies:
        return max(asleep, key=lambda each: each.value)
    return min(asleep, key=lambda each: min(gap(each.at, at) for at in enemies))


def _spring(battle: Battle, counter: Fighter, cause: str, target: Fighter, move: Move | None) -> None:
    battle.log("spyrer.defence-counter", f"{counter.name} activates: {cause}.")
    for _ in range(activate(battle, counter)):
        second_alarm(battle, _second_sleeper(battle, counter.side))
    armed = has_ammo(counter) and target.present and target.side != counter.side
    if armed and not _open_fire(battle, counter, target, move):
        battle.log("spyrer.sentry-gun", f"{counter.name} has no line of fire to {target.name}.")


@hooks.STEP.add
def _intruder(battle: Battle, fighter: Fighter, move: Move) -> None:
    """Every counter in range activates, even once an earlier one has stopped him."""
    for device in battle.state.fighters:
        if device.kind != COUNTER or device.side == fighter.side or not fighter.present:
            continue
        if dormant(device):
            if within(device.at, fighter.at, TRIGGER_RANGE):
                _spring(battle, device, f'{fighter.name} is within {TRIGGER_RANGE}"', fighter, move)
        elif device.overwatch and has_ammo(device) and battle.own_turn(fighter):
            _open_fire(battle, device, fighter, move)


@hooks.START_OF_TURN.add
def _guns_take_watch(battle: Battle) -> None:
    for device in battle.state.fighters:
        if device.kind == COUNTER:
            device.overwatch = device.side != battle.state.active and has_ammo(device)


@hooks.AFTER_VOLLEY.add
def _disturbed(battle: Battle, volley: Volley) -> None:
    for fighter in {each.id: each for each in (*volley.aimed_at, *volley.struck)}.values():
        hit = any(each is fighter for each in volley.struck)
        if dormant(fighter) and hit:
            _spring(battle, fighter, "it was hit", volley.shooter, None)
        elif (
            ASLEEP in fighter.statuses and fighter.up and not any(each is fighter for each in volley.injured)
        ):
            wake(battle, fighter, ASLEEP, "The shot fails to injure.")


@hooks.FELLED.add
def _felled(battle: Battle, fighter: Fighter) -> None:
    fighter.statuses.pop(ASLEEP, None)
    if fighter.kind == COUNTER:
        destroyed(battle, fighter)


@hooks.CAMOUFLAGE.add
def _lying_low(_battle: Battle, fighter: Fighter) -> str | None:
    return ASLEEP if ASLEEP in fighter.statuses else None


@hooks.DANGER.add
def _trigger_range(_battle: Battle, fighter: Fighter) -> float | None:
    return TRIGGER_RANGE if dormant(fighter) else None
