"""Sump tentacles on the board: handing them out, placing them, and their strikes."""

import math

from rules.core.events import Trace
from rules.core.geometry import Point
from rules.core.measure import gap, within
from rules.core.terrain import bases_overlap
from rules.modern.agenda import task
from rules.modern.battle import Battle, faces_toward
from rules.modern.hits import Hit
from rules.modern.muster import summon
from rules.modern.placing import ZONES, Zone, does_by_hand, set_down
from rules.modern.state import Fighter, Placing, Task
from rules.modern.wounds import strike
from rules.water_guild.instinct import TENTACLE_REACH, TENTACLES, tentacle_strikes

PLACEMENT = "water_guild.tentacle-placement"
ATTACK = "water_guild.tentacle-attack"
CLEARANCE = 6
_HANDED_OUT = "tentacles"


def in_hand(battle: Battle, side: int) -> int:
    return battle.state.tallies.get(f"tentacles/{side}", 0)


def give(battle: Battle, side: int, number: int = 1) -> None:
    battle.state.tallies[f"tentacles/{side}"] = in_hand(battle, side) + number


def hand_out(battle: Battle) -> None:
    """Each player gets one while any are left, and places all that they hold, by turns."""
    state = battle.state
    order = (state.due, 1 - state.due)
    for side in order:
        if state.tallies.get(_HANDED_OUT, 0) < TENTACLES:
            state.tallies[_HANDED_OUT] = state.tallies.get(_HANDED_OUT, 0) + 1
            give(battle, side)
    for number in range(TENTACLES):
        for side in order:
            if number < in_hand(battle, side):
                battle.then("place-tentacle", side=side, other=str(number))


@task("place-tentacle")
def _place(battle: Battle, job: Task) -> None:
    state = battle.state
    state.others = [each for each in state.others if each.role != "lair" or each.present]
    taken = {each.id for each in state.others}
    number = next(n for n in range(1, TENTACLES + 1) if f"t{n}" not in taken)
    beast = battle.codex.beasts["tentacle"]
    state.others.append(summon(beast, f"t{number}", f"T{number}", f"{beast.name} {number}"))
    placing = Placing(side=job.side, zone="tentacle", models=[f"t{number}"])
    if set_down(battle, placing, does_by_hand(battle, job.side, "tentacles")):
        give(battle, job.side, -1)
    else:
        state.others.pop()
        battle.log(PLACEMENT, f"{state.names[job.side]} find no room for a tentacle, and keep it.")


def _allows(battle: Battle, _placing: Placing, _tentacle: Fighter, point: Point) -> bool:
    clear = not any(within(each.at, point, CLEARANCE) for each in battle.creatures())
    return (
        not point.z and clear and not any(bases_overlap(each.at, point) for each in battle.neutral("casket"))
    )


def _ambushes(battle: Battle, placing: Placing, tentacle: Fighter) -> list[Point]:
    """In the enemy's way to the loot, and well away from one's own gang and the other tentacles."""
    own, enemy = ([each.at for each in battle.fielded(side)] for side in (placing.side, 1 - placing.side))
    loot = [each.at for each in battle.neutral("casket")]
    lairs = [each.at for each in battle.neutral("lair") if each is not tentacle]

    def nearest(point: Point, among: list[Point], most: float) -> float:
        return min([most, *(math.dist(point, each) for each in among)])

    def promise(point: Point) -> float:
        spread = nearest(point, own, 16) + nearest(point, lairs, 7)
        return spread - 1.5 * nearest(point, enemy, 99) - 0.5 * nearest(point, loot, 10)

    return sorted((spot.at for spot in battle.terrain.spots if not spot.at.z), key=promise, reverse=True)


def _tell(battle: Battle, placing: Placing) -> None:
    tentacle = battle.fighter(placing.models[0])
    text = f"{battle.state.names[placing.side]} place {tentacle.name} at {battle.where(tentacle.at)}."
    battle.log(PLACEMENT, text)


ZONES["tentacle"] = Zone(
    PLACEMENT,
    lambda _battle: f'on the ground, more than {CLEARANCE}" from every model, and not on a casket',
    _allows,
    _ambushes,
    _tell,
)


def in_range(battle: Battle, point: Point) -> list[Fighter]:
    return [each for each in battle.neutral("lair") if within(each.at, point, TENTACLE_REACH)]


def grope(battle: Battle, fighter: Fighter) -> bool:
    """Each tentacle in range has one roll in an activation. True if any strikes."""
    activation, struck = battle.activation_of(fighter), False
    for tentacle in in_range(battle, fighter.at):
        if activation and fighter.present and tentacle.id not in activation.checked:
            activation.checked.append(tentacle.id)
            if tentacle_strikes(battle, tentacle.name, fighter.name, gap(tentacle.at, fighter.at)):
                lash(battle, tentacle, fighter)
                struck = True
    return struck


def lash(battle: Battle, tentacle: Fighter, victim: Fighter) -> None:
    """It needs no hit roll, and pins nobody."""
    mode = tentacle.weapons[0].weapon.modes[0]
    text = f"{tentacle.name} lashes {victim.name}: S{mode.strength}, AP {mode.ap}, damage {mode.damage}."
    battle.log("modern.lairs", text, trace=Trace("hit", tentacle.side, (tentacle.at, victim.at)))
    front = faces_toward(victim, tentacle.at)
    strike(battle, Hit(victim, mode, mode.strength or 0, "close", ATTACK, tentacle, tentacle.at, front=front))
