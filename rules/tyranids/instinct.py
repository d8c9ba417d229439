"""Squadrons that failed their synapse test, moved and fired by the bot."""

from rules.core.engine import Question
from rules.core.geometry import bearing, turn_between
from rules.core.names import either
from rules.gothic import condition, hooks
from rules.gothic.actions import Launch, Leg
from rules.gothic.agenda import step, then
from rules.gothic.aiming import Shot, shots
from rules.gothic.battle import FORMATION, Battle, nearest
from rules.gothic.courses import Course, lay
from rules.gothic.helm import berth, movers, station
from rules.gothic.helmsman import Helmsman
from rules.gothic.launching import kinds, launch, strikes_now
from rules.gothic.movement import move
from rules.gothic.orders import put_on, unloaded, why_not
from rules.gothic.shooting import let_fly, volleys
from rules.gothic.space import TOUCH, distance, on_table
from rules.gothic.state import Ship, Task, Unit, Wave
from rules.tyranids.bio_weapons import strikes_on_contact
from rules.tyranids.control import BOT
from rules.tyranids.urges import BOARD, DRIFT, Prey, Situation, Urge, urge

_LISTED = 24
_SWINGS = 15
"""The parts into which a free turn is cut, in looking for a way to board."""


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
    for unit in _instinctive(battle, task.side):
        if not why_not(battle, unit, "reload"):  # Only one that is grappled has yet to move.
            _reload(battle, unit, battle.members(unit))
    return None


def decide(battle: Battle, ship: Ship, place: int = 0) -> tuple[Urge, Course]:
    """One ship's urge, and the course that obeys it. ``place`` is how many of its squadron are boarding."""
    helmsman = Helmsman(battle, ship)
    prey, course = [], None
    for enemy in sorted(battle.enemies(ship.side), key=lambda each: distance(each.at, ship.at)):
        if not enemy.bonus("unboardable"):
            course = helmsman.reach(enemy, berth(place)) or _swinging(battle, helmsman, enemy)
        prey.append(Prey(enemy.name, distance(enemy.at, ship.at), course is not None, enemy.id))
        if course:
            break
    wish = urge(Situation(ship.name, condition.speed(ship), tuple(prey), unloaded(ship)))
    return wish, course or helmsman.fit((Leg(wish.distance),))


def _swinging(battle: Battle, helmsman: Helmsman, enemy: Ship) -> Course | None:
    """A course into contact that opens with some part of a gravity well's free turn."""
    ship = helmsman.ship
    pull = helmsman.swing(ship.at, ship.heading)
    if not pull or distance(ship.at, enemy.at) > helmsman.handling.most + ship.radius + enemy.radius:
        return None
    direct = turn_between(ship.heading, bearing(ship.at, enemy.at)) / pull
    for share in (min(1, max(0, direct)), *(n / _SWINGS for n in range(1, _SWINGS + 1))):
        turned = ship.model_copy(update={"heading": (ship.heading + pull * share) % 360})
        if course := Helmsman(battle, turned, gravity=False).reach(enemy):
            return helmsman.lay((Leg(0, pull * share), *course.legs))
    return None


def follow_instinct(battle: Battle, unit: Unit) -> None:
    """Those with claws or tentacles go first and singly, since each may destroy what the next would board."""
    ships, may_reload = movers(battle, unit), not why_not(battle, unit, "reload")

    def go(courses: dict[str, Course], verb: str, rule: str, prey: dict[str, str]) -> None:
        if not any(battle.ship(each).active for each in courses):
            return
        who = unit.name if len(courses) == len(ships) else battle.ship(next(iter(courses))).name
        if 1 < len(courses) < len(ships):
            who = f"Part of {unit.name} ({len(courses)} ships)"
        move(battle, unit, courses, f"{who} {verb}", rule, prey, boarding=bool(prey))

    boarders: list[Ship] = []
    rest: dict[str, tuple[Urge, Course]] = {}
    for group in [*([ship] for ship in ships if strikes_on_contact(ship)), ships]:
        courses, prey, rest = {}, {}, {}
        for ship in (each for each in group if each.active and not each.turn.moved):
            wish, course = decide(battle, ship, len(boarders))
            if wish.board:
                courses[ship.id], prey[ship.id] = course, wish.board
                boarders.append(ship)
            else:
                rest[ship.id] = wish, course
        if prey:
            victims = either([battle.ship(each).name for each in dict.fromkeys(prey.values())], "and")
            go(courses, f"lunges to board {victims}", BOARD, prey)
    if may_reload:
        _reload(battle, unit, [battle.ship(each) for each, (wish, _) in rest.items() if wish.reload])
    drifting = {each: course for each, (_, course) in rest.items()}
    go(_keep_up(battle, [ship for ship in boarders if ship.active], drifting), "keeps up", BOARD, {})
    go(drifting, "drifts on instinct", DRIFT, {})


def _reload(battle: Battle, unit: Unit, ships: list[Ship]) -> None:
    if ships:
        battle.log("gothic.reload", f"{unit.name} reloads by instinct.", also=[DRIFT])
        put_on(battle, ships, "reload")


def _keep_up(battle: Battle, boarders: list[Ship], drifting: dict[str, Course]) -> dict[str, Course]:
    """Take from the drifters any that would lose touch with the boarders, and can avoid it."""
    linked = [ship.at for ship in boarders]
    following: dict[str, Course] = {}

    def gap(course: Course) -> float:
        return min(distance(course.end, at) for at in linked)

    for ship_id in sorted(drifting, key=lambda each: gap(drifting[each])) if linked else ():
        ship, course = battle.ship(ship_id), drifting[ship_id]
        if gap(course) > FORMATION + TOUCH:
            lead = nearest(boarders, ship.at)
            course = Helmsman(battle, ship).steer(station(ship, lead, lay(lead.at, lead.heading, ())))
            if gap(course) > FORMATION + TOUCH or not on_table(course.end):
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
    for ship in battle.members(unit) if _salvoes(battle, unit) else ():
        hooks.EXPOSED.all(battle, ship, None)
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
