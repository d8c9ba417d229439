"""Tyranid weapons on the board, and how their ships differ from others when crippled."""

from functools import partial

from rules.core.engine import Question
from rules.gothic import condition, hooks
from rules.gothic.agenda import step
from rules.gothic.battle import Battle, in_contact
from rules.gothic.boarding import party
from rules.gothic.courses import Course
from rules.gothic.damage import Attack, strike
from rules.gothic.melee import advantages
from rules.gothic.orders import threaten
from rules.gothic.raids import raid
from rules.gothic.space import TOUCH, distance
from rules.gothic.state import Ship, Task
from rules.tyranids.brood import FACTION, is_tyranid, is_vanguard_drone
from rules.tyranids.maws import CLAWS, TENTACLES, roll_claws, roll_tentacles

SPOTTING = 15
_QUALITIES = {
    "tyranids.bio-plasma": hooks.Quality(pierces_shields=True),
    "tyranids.pyro-acid": hooks.Quality(rerolls_criticals=True),
}
_CRIPPLED = hooks.Crippling("tyranids.crippled", weakens_defences=False, ordnance=0)


@hooks.QUALITY.add
def _quality(rule: str) -> hooks.Quality | None:
    return _QUALITIES.get(rule)


@hooks.CRIPPLING.add
def _crippling(ship: Ship) -> hooks.Crippling | None:
    return _CRIPPLED if is_tyranid(ship) else None


@hooks.BOOST_RULE.add
def _boost(ship: Ship) -> str | None:
    return "tyranids.all-ahead-full" if is_tyranid(ship) else None


@hooks.TARGETING.add
def _targeting(battle: Battle, side: int) -> hooks.Targeting | None:
    if battle.state.fleets[side].faction != FACTION:
        return None
    drones = [ship.at for ship in battle.fleet(side) if is_vanguard_drone(ship)]
    spotted = frozenset(
        enemy.id
        for enemy in (battle.enemies(side) if drones else ())
        if any(distance(enemy.at, at) <= SPOTTING + TOUCH for at in drones)
    )
    reminder = (
        f"Tyranids fire each weapon at its nearest enemy ship, or at one within {SPOTTING} cm of a "
        "Vanguard Drone, and never at ordnance or hulks."
    )
    return hooks.Targeting("tyranids.targeting", spotted, reminder)


def _sets(ship: Ship, rule: str) -> int:
    return (
        0
        if ship.crippled
        else sum(each.rule == rule and condition.working(ship, each) for each in ship.profile.weapons)
    )


def strikes_on_contact(ship: Ship) -> bool:
    return bool(_sets(ship, CLAWS) or _sets(ship, TENTACLES))


@hooks.ENCOUNTER.add
def _contact(battle: Battle, ship: Ship, course: Course, quarry: str) -> hooks.Encounter | None:
    """Once a move: the ship that it is steering for, or else the first that it comes to."""
    if not strikes_on_contact(ship):
        return None
    met = [
        (enemy.id != quarry, along, enemy.id)
        for enemy in battle.enemies(ship.side)
        if (along := course.reaches(enemy.at, ship.radius + enemy.radius - TOUCH)) is not None
        and (along or enemy.id == quarry)
    ]
    if not met:
        return None
    _, along, victim = min(met)
    return hooks.Encounter(along, partial(_seize, battle, ship, battle.ship(victim)))


def _seize(battle: Battle, ship: Ship, victim: Ship) -> bool:
    hooks.EXPOSED.all(battle, ship, None)
    tentacles, claws = _sets(ship, TENTACLES), _sets(ship, CLAWS)
    if not victim.active or not tentacles + claws:
        return False
    threaten(battle, victim, tentacles + claws)
    if tentacles:
        raid(battle, victim, ship, roll_tentacles(battle, ship.name, victim.name, tentacles))
    if not (claws and victim.active and ship.active):
        return False
    mauling = roll_claws(battle, ship.name, victim.name, claws)
    strike(battle, victim, mauling.hits, Attack(ship.at, ship.id))
    if mauling.latches:
        ship.turn.latched, ship.turn.silenced = victim.id, f"is latched on to {victim.name}"
    return mauling.latches


def _held(battle: Battle, ship: Ship) -> Ship | None:
    victim = battle.state.ships.get(ship.turn.latched)
    return victim if victim and victim.active and ship.active and in_contact(ship, victim) else None


@hooks.START_OF_SHOOTING.add
def _latched_on(battle: Battle) -> list[Task]:
    side = battle.state.active
    return [Task("latched", side, ship.id) for ship in battle.fleet(side) if ship.turn.latched]


@step("latched")
def _board_as_well(battle: Battle, task: Task, answer: str | None) -> Question | None:
    """A ship that its claws have stopped may board, though it did not set out to. On instinct it must."""
    ship = battle.ship(task.subject)
    victim = _held(battle, ship)
    if not victim or ship.turn.boarding or victim.bonus("unboardable") or answer == "no":
        return None
    if answer is None and not battle.unit(ship.unit).turn.automatic:
        sides = party(battle, [ship], boarded=False), party(battle, [victim], boarded=True)
        own, theirs = (sum(each.value for each in advantages(*pair)) for pair in (sides, sides[::-1]))
        choices = [("yes", f"Board, at {own:+d} against {theirs:+d}"), ("no", "Claws only")]
        return Question(
            side=task.side,
            rule=CLAWS,
            topic="latched",
            prompt=f"{ship.name} is latched on to {victim.name}. Does it board as well?",
            choices=dict(choices if own >= theirs else choices[::-1]),
        )
    ship.turn.boarding = victim.id
    battle.log(CLAWS, f"{ship.name} will board {victim.name} as well.")
    return None


@hooks.START_OF_END_PHASE.add
def _maul(battle: Battle) -> None:
    for ship in battle.fleet(battle.state.active):
        if (victim := _held(battle, ship)) and (claws := _sets(ship, CLAWS)):
            threaten(battle, victim, claws + 0.5)
            mauling = roll_claws(battle, ship.name, victim.name, claws, latched=True)
            strike(battle, victim, mauling.hits, Attack(ship.at, ship.id))
