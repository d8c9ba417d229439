"""Helm orders by intent, worked out as a legal course for each ship of a unit."""

from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead, bearing, turn_between
from rules.gothic.actions import Helm, Leg
from rules.gothic.battle import Battle, middle, nearest
from rules.gothic.courses import Course
from rules.gothic.helmsman import Aim, Helmsman
from rules.gothic.space import cm, distance, on_table
from rules.gothic.state import Ship, Unit

CLOSE_RANGE = 12
"""Where a ship that closes means to stop: inside the 15 cm that sharpens batteries."""
_STATION = 9
"""The farthest from its leader that a ship rejoins its squadron."""
_BERTHS = (0, 50, -50, 100, -100, 150, -150)


def cannot_move(battle: Battle, ship: Ship) -> str:
    if ship.turn.moved:
        return "has moved this turn"
    if ship.profile.type == "defence":
        return "is a fixed defence"
    if battle.state.units[ship.unit].standby:
        return "is on standby"
    return "is grappled" if battle.grappled(ship) else ""


def movers(battle: Battle, unit: Unit) -> list[Ship]:
    return [ship for ship in battle.members(unit) if not cannot_move(battle, ship)]


def leader(battle: Battle, unit: Unit, ships: list[Ship]) -> Ship:
    """The one of these that the others keep station on."""
    if len(ships) == 1:
        return ships[0]
    formed = {ship.id for ship in battle.formation(unit)}
    ships = [ship for ship in ships if ship.id in formed] or ships
    return nearest(ships, middle(ships))


def closing(at: Point) -> Aim:
    def cost(away: float, off: float, _heading: float) -> float:
        return max(away - CLOSE_RANGE, 0.3 * (CLOSE_RANGE - away)) + 0.15 * off

    return Aim(at, cost, stand_off=CLOSE_RANGE)


def _broadside(ship: Ship, at: Point) -> Aim:
    guns = [each.range for each in ship.profile.weapons if each.kind != "bay" and "left" in each.arcs]
    reach = min(guns, default=30)

    def cost(away: float, off: float, _heading: float) -> float:
        if away > reach + 15:
            return 15 + away - reach + 0.15 * off
        abeam = abs(off - 90)
        return (
            max(0, away - reach + 1) + min(14, 0.5 * max(0, abeam - 40)) + 0.03 * abeam + 0.1 * abs(away - 13)
        )

    return Aim(at, cost, (-90, 0, 90), CLOSE_RANGE)


def station(ship: Ship, lead: Ship, course: Course) -> Aim:
    """A place beside the leader, once it has moved."""
    at = ahead(course.end, bearing(lead.at, ship.at), min(_STATION, max(4, distance(lead.at, ship.at))))
    return Aim(
        at if on_table(at) or not on_table(course.end) else course.end,
        lambda away, off, heading: (
            away + 0.1 * (off if away > 15 else abs(turn_between(heading, course.heading)))
        ),
        parallel=course.heading,
    )


def quarry(battle: Battle, unit: Unit, target: str) -> list[Ship]:
    ships = battle.named(target) if target else battle.enemies(unit.side)
    if not ships:
        raise RefusalError(
            f"{battle.name_of(target)} is not on the table." if target else "No enemy is in sight."
        )
    return ships


def _aim(battle: Battle, helm: Helm, lead: Ship) -> Aim:
    if helm.intent == "toward":
        if helm.to is None:
            raise RefusalError("Say where it is to go.")
        return Aim(helm.to, lambda away, off, _heading: away + 0.1 * off * (away > 5))
    at = nearest(quarry(battle, battle.unit(helm.unit), helm.target), lead.at).at
    if helm.intent == "away":
        return Aim(at, lambda away, off, _heading: -away - 0.1 * off, (180,))
    return _broadside(lead, at) if helm.intent == "broadside" else closing(at)


def _ships(battle: Battle, helm: Helm) -> list[Ship]:
    unit = battle.unit(helm.unit)
    members = [ship for ship in battle.members(unit) if helm.ship in ("", ship.id)]
    if not members:
        raise RefusalError(f"{battle.ship(helm.ship).name if helm.ship else unit.name} is not in the battle.")
    ships = [ship for ship in members if not cannot_move(battle, ship)]
    if not ships:
        raise RefusalError(
            f"{members[0].name if helm.ship else unit.name} {cannot_move(battle, members[0])}."
        )
    if helm.ship and ships[0] not in battle.formation(unit):
        raise RefusalError(
            f"{ships[0].name} is out of formation and must return: give {unit.name} the order."
        )
    return ships


def lead_course(battle: Battle, helm: Helm, ships: list[Ship]) -> tuple[Ship, Course]:
    """The course of the ship that the others follow."""
    unit = battle.unit(helm.unit)
    lead = leader(battle, unit, ships)
    helmsman = Helmsman(battle, lead)
    if helm.intent == "hold":
        return lead, least_move(helmsman)
    if helm.intent == "course":
        return lead, _as_told(helmsman, helm, alone=len(ships) == 1)
    aim = _aim(battle, helm, lead)
    if helm.ship or not (gone := [ship for ship in battle.formation(unit) if ship.turn.moved]):
        spread = min(_STATION, max(distance(ship.at, lead.at) for ship in ships))
        slowest = min(ship.profile.speed for ship in ships) + lead.turn.boost
        return lead, helmsman.steer(aim, most=slowest, margin=spread)
    return lead, helmsman.steer(aim if len(gone) < len(battle.formation(unit)) else closing(middle(gone)))


def least_move(helmsman: Helmsman) -> Course:
    return helmsman.fit(() if helmsman.in_orbit else (Leg(helmsman.handling.least),))


def _as_told(helmsman: Helmsman, helm: Helm, *, alone: bool) -> Course:
    """In a squadron, a ship that meets a blast marker simply falls short."""
    course = helmsman.lay(helm.legs)
    if not alone and course.length <= helmsman.handling.most:
        course = helmsman.fit(helm.legs)
    if objection := helmsman.objection(course):
        raise RefusalError(objection)
    return course


def contacts(battle: Battle, helm: Helm, ships: list[Ship]) -> dict[str, tuple[Ship, Course]]:
    """For each ship that can end its move touching the target: which of its ships, and how."""
    unit = battle.unit(helm.unit)
    prey = [ship for ship in quarry(battle, unit, helm.target) if ship.side != unit.side and ship.active]
    if not prey:
        raise RefusalError(f"{battle.name_of(helm.target)} is not an enemy ship.")
    if helm.intent == "board":
        if all(ship.bonus("unboardable") for ship in prey):
            raise RefusalError(f"{prey[0].name} cannot be boarded.")
        prey = [ship for ship in prey if not ship.bonus("unboardable")]
    found: dict[str, tuple[Ship, Course]] = {}
    for ship in ships:
        helmsman = Helmsman(battle, ship)
        for target in sorted(prey, key=lambda each: distance(each.at, ship.at)):
            if course := helmsman.reach(target, berth(len(found))):
                found[ship.id] = target, course
                break
    return found


def berth(number: int) -> float:
    return _BERTHS[number % len(_BERTHS)]


def plot(battle: Battle, helm: Helm) -> dict[str, Course]:
    """Each ship's course, the leader's first. It is refused if the order cannot be carried out."""
    return plot_with_prey(battle, helm)[0]


def plot_with_prey(battle: Battle, helm: Helm) -> tuple[dict[str, Course], dict[str, str]]:
    """The same, and the enemy that each ship will end up touching on purpose."""
    ships = _ships(battle, helm)
    courses: dict[str, Course] = {}
    prey: dict[str, str] = {}
    if helm.intent in ("board", "contact"):
        for ship_id, (target, course) in contacts(battle, helm, ships).items():
            courses[ship_id], prey[ship_id] = course, target.id
        if not courses:
            raise RefusalError(_out_of_reach(battle, helm, ships))
        ships = [ship for ship in ships if ship.id not in courses]
    if ships:
        lead, course = lead_course(battle, helm, ships)
        courses[lead.id] = course
        formed = {ship.id for ship in battle.formation(battle.unit(helm.unit))}
        for ship in ships:
            if ship is not lead:
                courses[ship.id] = _follow(Helmsman(battle, ship), helm, lead, course, ship.id in formed)
    return courses, prey


def _follow(helmsman: Helmsman, helm: Helm, lead: Ship, course: Course, formed: bool) -> Course:
    ship = helmsman.ship
    if formed and helm.intent == "hold":
        return least_move(helmsman)
    if formed and helm.intent == "course":
        return _as_told(helmsman, helm, alone=False)
    if formed and abs(turn_between(ship.heading, lead.heading)) < 1:
        same = helmsman.fit(course.legs)
        if (on_table(same.end) or not on_table(course.end)) and not helmsman.objection(same):
            return same
    return helmsman.steer(station(ship, lead, course))


def _out_of_reach(battle: Battle, helm: Helm, ships: list[Ship]) -> str:
    unit = battle.unit(helm.unit)
    target = nearest(quarry(battle, unit, helm.target), middle(ships))
    ship = nearest(ships, target.at)
    least, most, *_ = Helmsman(battle, ship).handling
    off = abs(turn_between(ship.heading, bearing(ship.at, target.at)))
    return (
        f"No legal move ends touching {target.name}, which is {cm(distance(ship.at, target.at))} away and "
        f"{off:.0f}° off the bow. {ship.name} moves {least:g} to {cm(most)}. Close on it instead."
    )
