"""Showing a player a plotted route, with its risks, and letting him change or drop it before he commits."""

from dataclasses import replace

from rules.bikers import tables
from rules.bikers.actions import Ride
from rules.bikers.bikes import crew_of
from rules.bikers.courses import Course, Plotter, chance_of_crash, in_the_path, skid_rolls, strides
from rules.bikers.gunnery import SPEED, Moment, best_moment
from rules.bikers.prospects import attack_on
from rules.bikers.riding import check_ride, take_ride
from rules.bikers.tables import Speed
from rules.classic import hooks
from rules.classic.battle import Battle
from rules.classic.state import EXTRAS, SECRET, Fighter
from rules.core.data import Record
from rules.core.engine import Question
from rules.core.errors import RefusalError
from rules.core.geometry import compass, inches
from rules.core.names import counted, either

TOPIC = f"{SECRET}route"


class Draft(Record):
    """The ride that a player is being shown."""

    ride: Ride


EXTRAS[TOPIC] = Draft


def draft_of(fighter: Fighter) -> Ride | None:
    draft = fighter.extras.get(TOPIC)
    return draft.ride if isinstance(draft, Draft) else None


def hazards(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> list[str]:
    """The dice that a ride will take."""
    found = []
    if rolls := skid_rolls(course, ride):
        found.append(
            f"{counted(rolls, 'skid roll')}, {chance_of_crash(battle, rider, course, ride):.0%} to crash"
        )
    for leg in course.legs:
        if leg.kind == "jump":
            found.append(
                f"jumps {inches(leg.gap)}, {1 - tables.jump_chance(course.speed, leg.gap):.0%} to fall"
            )
        elif leg.kind == "hop":
            found.append(f"crosses the {leg.obstacle} on 4+")
    if (height := course.start.z - course.end.z) > 0.01:
        found.append(f"drops {inches(height)}")
    return found


def _distraction(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> list[str]:
    """A skid that is no crash may still cost him his attack. A drive-by may be over before it is rolled."""
    every, strikes = skid_rolls(course, ride), ride.attack == "hit-and-run"
    rolls = course.skids if strikes else every
    if not rolls or ride.attack == "drive-by":
        return []
    veteran = rider.has("bikers.veteran") and rolls == every
    lost = 1 - tables.clean_chance(course.speed, rolls, battle.state.house, veteran=veteran)
    return [f"{lost:.0%} to lose his {'attack' if strikes else 'shot'}"]


def run_down(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> list[str]:
    spared = ride.victim if ride.attack == "hit-and-run" else None
    return [enemy.name for _, enemy in in_the_path(battle, rider, course, spared)]


def drive_by_shots(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> list[Moment]:
    path = strides(course)
    moments = (best_moment(battle, each, path, ride.speed, ride.victim) for each in crew_of(battle, rider))
    return [moment for moment in moments if moment]


def order_ride(battle: Battle, rider: Fighter, ride: Ride) -> None:
    course = check_ride(battle, rider, ride)
    plain = not hazards(battle, rider, ride, course) and battle.order(rider.side, "routes") == "risky"
    if ride.sure or plain or not course.legs:
        take_ride(battle, rider, ride)
    else:
        _show(battle, rider, ride, course)


def _show(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> None:
    rider.extras[TOPIC] = Draft(ride=ride)
    squares = list(
        dict.fromkeys(battle.square(at) for at in (course.start, *(leg.to for leg in course.legs)))
    )
    details = [f"Route for {rider.name}: {' → '.join(squares)}, then facing {compass(course.facing)}."]
    if ride.attack == "hit-and-run" and ride.victim:
        details.append(f"Hit-and-run on {battle.fighter(ride.victim).name}.")
    for _, _, shot in drive_by_shots(battle, rider, ride, course) if ride.attack == "drive-by" else ():
        mark = shot.target.name if shot.target else ""
        details.append(f"{shot.shooter.name} fires at {mark} on the way, needing {max(2, shot.needs)}.")
    if names := run_down(battle, rider, ride, course):
        details.append(f"It runs down {either(names, 'and')}.")
    battle.log(SPEED, " ".join(details), private_to=rider.side)
    brake = "" if ride.brake is None else f", braking to {ride.brake.label}"
    dangers = [*hazards(battle, rider, ride, course), *_distraction(battle, rider, ride, course)]
    risks = "; ".join(dangers) or "no skid rolls, 0% to crash"
    changes = {key: label for key, (label, _) in _changes(battle, rider, ride, course).items()}
    battle.state.question = Question(
        side=rider.side,
        rule="bikers.skid-turn" if course.skids else SPEED,
        topic=TOPIC,
        prompt=f"{rider.name}: {inches(course.cost)} at {ride.speed.label} to {squares[-1]}{brake}; {risks}.",
        choices={"ride": "Ride", **changes, "cancel": "Cancel"},
    )


def _at_speed(battle: Battle, rider: Fighter, ride: Ride, speed: Speed) -> Ride | None:
    if ride.victim and ride.attack in ("hit-and-run", "overrun"):
        found = attack_on(Plotter(battle, rider), ride.attack, battle.fighter(ride.victim), [speed])
        return found.ride if found else None
    changed = replace(ride, speed=speed, brake=None)
    try:
        check_ride(battle, rider, changed)
    except RefusalError:
        return None
    return changed


def _changes(battle: Battle, rider: Fighter, ride: Ride, course: Course) -> dict[str, tuple[str, Ride]]:
    """Each button steps to the next of its choices, so that all fit in one row."""
    changes = {}
    others = sorted(Plotter(battle, rider).speeds(), key=lambda speed: (speed - ride.speed) % 3)[1:]
    if paced := next(filter(None, (_at_speed(battle, rider, ride, speed) for speed in others)), None):
        changes["speed"] = f"At {paced.speed.label}", paced
    if ride.brake is Speed.STOPPED:
        changes["brake"] = "No braking", replace(ride, brake=None)
    elif not ride.leaves:
        lower = Speed((ride.brake or ride.speed) - 1)
        changes["brake"] = f"Brake to {lower.label if lower else 'a stop'}", replace(ride, brake=lower)
    if ride.attack == "drive-by":
        changes["drive-by"] = "No drive-by", replace(ride, attack="", victim=None)
    elif (
        ride.attack != "hit-and-run"
        and ride.speed > Speed.SLOW
        and drive_by_shots(battle, rider, ride, course)
    ):
        changes["drive-by"] = "Add a drive-by", replace(ride, attack="drive-by")
    return changes


@hooks.ANSWER.add
def _answered(battle: Battle, question: Question, choice: str) -> bool | None:
    if question.topic != TOPIC:
        return None
    rider, ride = next((each, draft) for each in battle.gang(question.side) if (draft := draft_of(each)))
    del rider.extras[TOPIC]
    if choice == "ride":
        take_ride(battle, rider, ride)
    elif choice == "cancel":
        battle.log(SPEED, f"{rider.name}'s route is dropped.", private_to=rider.side)
    else:
        _, changed = _changes(battle, rider, ride, check_ride(battle, rider, ride)).get(choice, ("", ride))
        _show(battle, rider, changed, check_ride(battle, rider, changed))
    return True
