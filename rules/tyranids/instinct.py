"""Squadrons that failed their synapse test, moved and fired by the bot."""

from rules.core.engine import Question
from rules.core.names import either
from rules.gothic import condition, hooks
from rules.gothic.actions import Launch, Leg
from rules.gothic.agenda import step, then
from rules.gothic.aiming import Shot, shots
from rules.gothic.battle import FORMATION, Battle, nearest
from rules.gothic.courses import Course
from rules.gothic.helm import berth, movers, station
from rules.gothic.helmsman import Helmsman
from rules.gothic.launching import kinds, launch, strikes_now
from rules.gothic.movement import move
from rules.gothic.orders import put_on, unloaded, why_not
from rules.gothic.shooting import let_fly, volleys
from rules.gothic.space import TOUCH, distance
from rules.gothic.state import Ship, Task, Unit, Wave
from rules.tyranids.control import BOT
from rules.tyranids.urges import BOARD, DRIFT, Prey, Situation, Urge, urge

_LISTED = 24


def _instinctive(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.units(side) if unit.turn.automatic]


@step("instinct-moves")
def _next_move(battle: Battle, task: Task, answer: str | None) -> Question | None:
    """Those still to move are the units marked ``automatic`` whose ships have not moved."""
    units = [unit for unit in _instinctive(battle, task.side) if movers(battle, unit)]
    automatic = BOT in (answer, task.subject) or battle.standing_order(task.side, "instinct") != "ask"
    if answer is None and len(units) > 1 and not automatic:
        choices = {BOT: "Move them all", **{unit.id: unit.name for unit in units[:_LISTED]}}
        prompt = "Which squadron follows its instinct next?"
        return Question(side=task.side, rule=DRIFT, topic="instinct", prompt=prompt, choices=choices)
    if units:
        follow_instinct(battle, battle.unit(answer) if answer and answer != BOT else units[0])
        then(battle, task._replace(subject=BOT * automatic))
    return None


def decide(battle: Battle, ship: Ship, place: int = 0) -> tuple[Urge, Course]:
    """One ship's urge, and the course that obeys it. ``place`` is how many of its squadron are boarding."""
    helmsman = Helmsman(battle, ship, gravity=False)
    courses: dict[str, Course] = {}
    prey = []
    for enemy in sorted(battle.enemies(ship.side), key=lambda each: distance(each.at, ship.at)):
        course = None if enemy.bonus("unboardable") else helmsman.reach(enemy, berth(place))
        prey.append(Prey(enemy.id, distance(enemy.at, ship.at), course is not None))
        if course:
            courses[enemy.id] = course
            break
    wish = urge(Situation(ship.name, condition.speed(ship), tuple(prey), unloaded(ship)))
    return wish, courses[wish.board] if wish.board else helmsman.fit((Leg(wish.distance),))


def follow_instinct(battle: Battle, unit: Unit) -> None:
    prey: dict[str, str] = {}
    boarding: dict[str, Course] = {}
    drifting: dict[str, Course] = {}
    reloading = []
    for ship in movers(battle, unit):
        wish, course = decide(battle, ship, len(prey))
        if wish.board:
            prey[ship.id], boarding[ship.id] = wish.board, course
        else:
            drifting[ship.id] = course
            reloading += [ship] * wish.reload
    if reloading and not why_not(battle, unit, "reload"):
        battle.log("gothic.reload", f"{unit.name} reloads by instinct.", also=[DRIFT])
        put_on(battle, reloading, "reload")
    following = _keep_up(battle, boarding, drifting)
    whole = len(boarding) + len(drifting) + len(following)

    def who(courses: dict[str, Course]) -> str:
        if len(courses) == whole:
            return unit.name
        return (
            battle.ship(next(iter(courses))).name
            if len(courses) == 1
            else f"Part of {unit.name} ({len(courses)} ships)"
        )

    if boarding:
        victims = either([battle.ship(each).name for each in dict.fromkeys(prey.values())], "and")
        move(battle, unit, boarding, f"{who(boarding)} lunges to board {victims}", BOARD, prey, boarding=True)
    for courses, verb, rule in ((following, "keeps up", BOARD), (drifting, "drifts on instinct", DRIFT)):
        if any(battle.ship(each).active for each in courses):
            move(battle, unit, courses, f"{who(courses)} {verb}", rule, {}, boarding=False)


def _keep_up(battle: Battle, boarding: dict[str, Course], drifting: dict[str, Course]) -> dict[str, Course]:
    """Take from the drifters any that would lose touch with the boarders, and can avoid it."""
    linked = [course.end for course in boarding.values()]
    following: dict[str, Course] = {}

    def in_touch(course: Course) -> bool:
        return any(distance(course.end, at) <= FORMATION + TOUCH for at in linked)

    for ship_id in (
        sorted(drifting, key=lambda each: min(distance(drifting[each].end, at) for at in linked))
        if linked
        else ()
    ):
        ship, course = battle.ship(ship_id), drifting[ship_id]
        if not in_touch(course):
            lead = nearest([battle.ship(each) for each in boarding], ship.at)
            course = Helmsman(battle, ship, gravity=False).steer(station(ship, lead, boarding[lead.id]))
            if not in_touch(course):
                continue
            following[ship_id] = course
            del drifting[ship_id]
        linked.append(course.end)
    return following


@hooks.START_OF_SHOOTING.add
def _shots_due(battle: Battle) -> list[Task]:
    side = battle.state.active
    return [Task("instinct-fire", side, unit.id) for unit in _instinctive(battle, side)]


def _salvoes(battle: Battle, unit: Unit) -> dict[str, list[Shot]]:
    """What is left to fire, by target and kind: batteries first."""
    found: dict[str, list[Shot]] = {}
    for kind in ("battery", "lance"):
        for target, laid in shots(battle, unit, nearest_only=True).items():
            chosen = [shot for shot in laid if shot.weapon.kind == kind]
            if any(volley.dice for volley in volleys(battle, chosen)):
                found[f"{target}/{kind}"] = chosen
    return found


@step("instinct-fire")
def _fire(battle: Battle, task: Task, answer: str | None) -> Question | None:
    unit = battle.unit(task.subject)
    asks = battle.standing_order(task.side, "instinct") != BOT
    while left := _salvoes(battle, unit):
        if asks and answer is None and len(left) > 1:
            choices = {
                key: f"{laid[0].weapon.name.capitalize()} at {battle.name_of(key.partition('/')[0])}"
                for key, laid in list(left.items())[:_LISTED]
            }
            prompt = f"{unit.name} fires on instinct. Which weapons go first?"
            return Question(side=task.side, rule=DRIFT, topic="instinct", prompt=prompt, choices=choices)
        key, answer = answer or next(iter(left)), None
        let_fly(battle, unit, key.partition("/")[0], left[key], DRIFT)
    for ship in battle.members(unit):
        _launch(battle, unit, ship)
    return None


def _launch(battle: Battle, unit: Unit, ship: Ship) -> None:
    for key, kind in kinds(battle, [ship]).items():
        things: list[Ship | Wave] = [*battle.enemies(ship.side)]
        if "fighter" in kind.roles:
            things += [wave for wave in battle.state.waves if wave.side != ship.side]
        elif "torpedo" in kind.roles:
            things += [wave for wave in battle.state.waves if wave.side != ship.side and wave.can("torpedo")]
        things.sort(key=lambda each: distance(each.at, ship.at))
        target = next(
            (each for each in things if key in kinds(battle, [ship]) and strikes_now(ship, kind, each)), None
        )
        if target:
            launch(battle, unit, Launch(unit.id, key, target.id), only=ship.id, rule=DRIFT)
