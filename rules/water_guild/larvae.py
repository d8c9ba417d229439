"""The Sump Larvae on the board. ``instinct`` decides what it does; this measures, moves and fights."""

import math
from collections.abc import Sequence

from rules.core.geometry import EPSILON, Point, ahead
from rules.core.measure import BASE, gap
from rules.core.names import counted
from rules.core.shapes import TOUCH
from rules.core.squares import level_of
from rules.modern.agenda import stand_if_engaged, task
from rules.modern.battle import Battle, touching
from rules.modern.charging import plan_charge, rush
from rules.modern.fighting import provoke
from rules.modern.injuries import take_out
from rules.modern.melee import attack
from rules.modern.placing import ZONES, Zone, does_by_hand, set_down
from rules.modern.routes import toward
from rules.modern.state import Fighter, Placing, Task
from rules.modern.travel import travel
from rules.water_guild.instinct import Situation, drags_under, larvae_action, larvae_appears

LARVAE = "larvae"
ARRIVES = "water_guild.larvae-arrives"
ACTION = "water_guild.larvae-action"
MOVEMENT = "water_guild.larvae-movement"
_ROLLS = "larvae-rolls"
_APPEARED = "larvae-appeared"


def larvae_of(battle: Battle) -> Fighter:
    return battle.fighter(LARVAE)


def new_round(battle: Battle) -> None:
    battle.state.tallies |= {_ROLLS: 0, _APPEARED: 0}
    battle.then("larvae-acts")


def _lurks(battle: Battle) -> bool:
    return larvae_of(battle).condition == "reserve" and not battle.state.tallies.get(_APPEARED)


def blood_in_the_water(battle: Battle, fighter: Fighter) -> None:
    if _lurks(battle):
        battle.then("larvae-roll", who=fighter.id)


@task("larvae-roll")
def _roll(battle: Battle, job: Task) -> None:
    if not _lurks(battle):
        return
    state, injured = battle.state, battle.fighter(job.who)
    earlier = state.tallies.get(_ROLLS, 0)
    state.tallies[_ROLLS] = earlier + 1
    if larvae_appears(battle, state.names[injured.side], injured.name, earlier):
        state.tallies[_APPEARED] = 1
        anchor = injured.at._replace(z=0.0) if level_of(injured.at.z) else injured.at
        placing = Placing(side=injured.side, zone="larvae", models=[LARVAE], anchor=anchor)
        if set_down(battle, placing, does_by_hand(battle, injured.side, "larvae")):
            battle.then("larvae-acts")


def _surfacings(battle: Battle, placing: Placing, larvae: Fighter) -> list[Point]:
    """Where the fighter was, if nobody is there. Or else in base contact, toward the placer's enemies.

    With no room at all there, it is the nearest place that has some.
    """
    anchor = placing.anchor or larvae.at
    if battle.fits(larvae, anchor, 0):
        return [anchor]
    ring = [ahead(anchor, heading, BASE + TOUCH) for heading in range(0, 360, 30)]
    enemies = [each.at for each in battle.fielded(1 - placing.side)]
    ring.sort(key=lambda point: min((math.dist(point, each) for each in enemies), default=0))
    return [point for point in ring if battle.fits(larvae, point, 0)] or [battle.room_near(larvae, anchor)]


def _allows(battle: Battle, placing: Placing, larvae: Fighter, point: Point) -> bool:
    found = _surfacings(battle, placing, larvae)
    return point in found or (len(found) > 1 and touching(point, placing.anchor or point))


def _tell(battle: Battle, _placing: Placing) -> None:
    larvae = larvae_of(battle)
    hurt = f", with {counted(larvae.wounds, 'wound')} left" * (larvae.wounds < larvae.profile.w)
    battle.log(ARRIVES, f"The {larvae.name} bursts from the sludge at {battle.where(larvae.at)}{hurt}.")


ZONES["larvae"] = Zone(
    ARRIVES, lambda _battle: "in base contact with the injured fighter", _allows, _surfacings, _tell, berth=0
)


def _prey(battle: Battle) -> list[Fighter]:
    return [each for each in battle.state.fighters if each.present and not level_of(each.at.z)]


def situation_of(battle: Battle, larvae: Fighter) -> Situation:
    prey = _prey(battle)
    return Situation(
        nearest=min((gap(larvae.at, each.at) for each in prey), default=None),
        in_contact=any(touching(larvae.at, each.at) for each in prey),
        wounded=larvae.wounds < larvae.profile.w,
        blazing=larvae.burning,
    )


@task("larvae-acts")
def _acts(battle: Battle, _job: Task) -> None:
    larvae = larvae_of(battle)
    if not larvae.present:
        return
    situation = situation_of(battle, larvae)
    deed = larvae_action(situation)
    battle.log(ACTION, f"The {larvae.name} acts, and {deed.trigger}: {deed.action}.")
    if deed.action == "Burrow":
        larvae.condition, larvae.burning = "reserve", False
        battle.log(ACTION, "It sinks into the sludge, and is gone.")
    elif deed.action == "Regenerate":
        larvae.wounds += 1
        text = f"Its flesh knits: it has {larvae.wounds} of {larvae.profile.w} wounds."
        battle.log("water_guild.larvae-regenerate", text)
    elif deed.action == "Fight":
        _fight(battle, larvae, charging=False)
    else:
        limit = (situation.nearest or 0) + EPSILON
        nearest = [each for each in _prey(battle) if gap(larvae.at, each.at) <= limit]
        (_charge if deed.action == "Charge" else _stalk)(battle, larvae, battle.dice.pick(nearest))


def _charge(battle: Battle, larvae: Fighter, victim: Fighter) -> None:
    run = plan_charge(battle, larvae, victim, limit=math.inf)
    if run is None:
        _stalk(battle, larvae, victim, larvae.profile.m + battle.dice.d3())
    elif rush(battle, larvae, victim, run, MOVEMENT):
        if any(touching(larvae.at, each.at) for each in _prey(battle)):
            _fight(battle, larvae, charging=True)
        else:
            battle.log(MOVEMENT, "It falls short.")


def _stalk(battle: Battle, larvae: Fighter, victim: Fighter, budget: float = 0) -> None:
    steps = toward(battle, larvae, victim, budget or 2 * larvae.profile.m)
    if len(steps) > 1:
        travel(battle, larvae, steps, MOVEMENT, f"slithers toward {victim.name},")
    else:
        battle.log(MOVEMENT, f"It can get no nearer to {victim.name}.")


def _fight(battle: Battle, larvae: Fighter, *, charging: bool) -> None:
    victims = battle.foes(larvae)
    if not victims:
        battle.log(ACTION, "It coils round the seriously injured, and waits to drag them under.")
        return
    maul(battle, larvae, victims, charging=charging)
    provoke(battle, larvae, victims)


def maul(battle: Battle, larvae: Fighter, victims: Sequence[Fighter], *, charging: bool) -> None:
    for victim in victims:
        stand_if_engaged(battle, victim)
    rule = "water_guild.larvae-attack"
    attack(battle, larvae, victims, ((0, 0),), charging=charging, rule=rule, at_random=True)


@task("larvae-drags")
def _drags(battle: Battle, _job: Task) -> None:
    larvae = larvae_of(battle)
    everyone = [each for each in battle.state.fighters if each.present] if larvae.present else []
    prey = next(
        (each for each in everyone if each.condition == "down" and touching(larvae.at, each.at)), None
    )
    nearest = min((gap(larvae.at, each.at) for each in everyone if each is not prey), default=None)
    if prey and drags_under(True, nearest):
        # It is still on the table as he goes out of action, so his loss brings no roll for it.
        why = f"is dragged into the sump by the {larvae.name}, and is out of action"
        take_out(battle, prey, larvae, why=why, rule="water_guild.dragged")
        larvae.condition, larvae.burning = "reserve", False
