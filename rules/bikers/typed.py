"""Typed commands for those on a bike: a move is a ride, and a charge is a hit-and-run."""

from dataclasses import replace

from rules.bikers.actions import Dismount, Ride
from rules.bikers.courses import Plotter
from rules.bikers.menus import way_out
from rules.bikers.prospects import attack_on, nearest_to, ride_to
from rules.bikers.riding import cannot_attack, cannot_ride
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.battle import Battle, gap
from rules.classic.scenarios.errands import landmark_named
from rules.classic.state import Fighter
from rules.classic.typed import enemy_named, pointer, square_for
from rules.core.engine import Action
from rules.core.errors import RefusalError
from rules.core.geometry import inches
from rules.core.pointing import Words, chosen, needed

_PACES = {
    "slow": [Speed.SLOW],
    "cruisin": [Speed.CRUISIN],
    "cruising": [Speed.CRUISIN],
    "fast": [Speed.FAST],
    "walk": [Speed.SLOW],
    "run": [Speed.CRUISIN, Speed.FAST],
}
_THEN = {"stop": Speed.STOPPED, "brake to slow": Speed.SLOW, "brake to cruisin": Speed.CRUISIN}


@hooks.MOUNTED_TYPED.add
def _read(battle: Battle, fighter: Fighter, verb: str, words: Words) -> list[Action] | None:
    if not battle.state.turn or fighter.id in battle.state.placing:
        return None
    if fighter.carried_by:
        if verb != "move":
            return None
        to = needed(words, "to", "Say where to jump off: a square such as F12, or a model.")
        if pointer(battle).is_square(to):
            return [Dismount(fighter.id, square_for(battle, fighter, to))]
        return [Dismount(fighter.id, pointer(battle).on_table(to, "a square such as F12").at)]
    if verb not in ("move", "charge", "face"):
        return None
    if reason := cannot_ride(battle, fighter):
        raise RefusalError(reason)
    if verb == "face":
        toward = needed(words, "toward", "Say which way: north, a square or a model.")
        return [
            Ride(fighter.id, fighter.at, Speed.SLOW, pointer(battle).heading(fighter, toward, fighter.at))
        ]
    return [(_move if verb == "move" else _hit_and_run)(Plotter(battle, fighter), words)]


def _move(plotter: Plotter, words: Words) -> Ride:
    battle, rider = plotter.battle, plotter.rider
    to = needed(words, "to", "Say where to: a square such as F12, or a model to ride toward.")
    if words.get("then", "").casefold() == "hide":
        raise RefusalError(f"{rider.name} cannot hide on a bike.")
    speeds = [speed for speed in chosen(words, "pace", _PACES, plotter.speeds()) if speed in plotter.speeds()]
    if not speeds:
        raise RefusalError(f"{rider.name}'s bike is damaged, and can only go at Slow.")
    brake = chosen(words, "then", _THEN, None)
    speeds = [speed for speed in speeds if speed > (brake or Speed.STOPPED)] or speeds
    if pointer(battle).is_square(to):
        goal, jumps = square_for(battle, rider, to), chosen(words, "way", {"jump": True, "leap": True}, False)
        found = ride_to(plotter, goal, speeds, jumps=jumps)
        if found is None:
            raise RefusalError(plotter.why_not(goal, speeds[-1], jumps=jumps))
    else:
        landmark = landmark_named(battle, rider, to)
        mark = landmark.places[0] if landmark else pointer(battle).on_table(to, "a square such as F12").at
        found = way_out(plotter) if landmark and landmark.task == "exit" else None
        found = found or nearest_to(plotter, mark, speeds)
        if found is None:
            raise RefusalError(f"{rider.name} can ride no nearer without a skid. Name a square.")
    facing = pointer(battle).heading(rider, words["facing"], found.ride.to) if "facing" in words else None
    return replace(found.ride, facing=facing, brake=brake)


def _hit_and_run(plotter: Plotter, words: Words) -> Ride:
    battle, rider = plotter.battle, plotter.rider
    victim = enemy_named(battle, rider, needed(words, "target", "Say whom to hit and run."))
    if reason := cannot_attack(battle, rider, "hit-and-run", victim):
        raise RefusalError(reason)
    if found := attack_on(plotter, "hit-and-run", victim):
        return found.ride
    reach = plotter.reach(plotter.bike.top_speed)
    if (away := gap(rider.at, victim.at)) >= reach:
        raise RefusalError(f"{victim.name} is {inches(away)} away; {rider.name}'s bike covers {reach}\".")
    why = "a bike cannot climb" if victim.at.z > rider.at.z else "there is no room to ride past"
    raise RefusalError(f'{rider.name} has no route past {victim.name} within {reach}": {why}.')
