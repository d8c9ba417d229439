"""Loot counters: picking them up, losing them, and what they fetch."""

from rules.classic import hooks
from rules.classic.battle import Battle, within
from rules.classic.checks import faces
from rules.classic.state import Award, Fighter, Marker
from rules.core.names import counted

RULE = "classic.loot"
LOOT = "loot"
_ARMS_LENGTH = 3
"""A combat may be fought across a wall or from a ladder."""


def carried(fighter: Fighter) -> int:
    return 0 if fighter.condition == "out" else fighter.tallies.get(LOOT, 0)


def haul(battle: Battle, side: int) -> int:
    return sum(map(carried, battle.gang(side)))


def loose(battle: Battle) -> list[Marker]:
    return [marker for marker in battle.state.markers if marker.kind == "loot"]


def give(fighter: Fighter, number: int) -> None:
    fighter.tallies[LOOT] = fighter.tallies.get(LOOT, 0) + number


@hooks.TAKE_STOCK.add
def _pick_up(battle: Battle) -> None:
    for marker in loose(battle):
        if marker.finder:
            finder = battle.fighter(marker.finder)
            give(finder, 1)
            battle.state.markers.remove(marker)
            battle.log(RULE, f"{finder.name} picks up the loot at {battle.square(marker.at)}.")


@hooks.FELLED.add
def _let_go(battle: Battle, fighter: Fighter) -> None:
    if fighter.condition != "out":
        return
    _pick_up(battle)
    if not (number := fighter.tallies.pop(LOOT, 0)):
        return
    victor = next((each for each in battle.enemies(fighter) if each.id == fighter.taken_out_by), None)
    close = battle.state.phase == "hand-to-hand" or fighter.taken_out_close
    counters = counted(number, "loot counter")
    if victor and close and victor.alert and within(victor.at, fighter.at, _ARMS_LENGTH):
        give(victor, number)
        battle.log(RULE, f"{victor.name} takes {counters} from {fighter.name}.")
        return
    below = battle.terrain.surface_below(fighter.at)
    place = battle.terrain.nearest_standable(below, 6) or below
    battle.state.markers += [Marker(kind="loot", at=place) for _ in range(number)]
    battle.log(RULE, f"{fighter.name} drops {counters} at {battle.square(place)}.")


def loot_experience(battle: Battle, fighter: Fighter) -> Award:
    return Award(carried(fighter) * int(battle.figure(RULE, "xp")), "loot")


def sell(battle: Battle, side: int, number: int) -> None:
    spoils, each = battle.state.spoils, int(battle.figure(RULE, "credits-a-pip"))
    spoils.loot[side] = number
    if number:
        rolled = battle.dice.roll(number)
        spoils.income[side] += each * sum(rolled)
        battle.log(
            RULE,
            f"{battle.state.names[side]} recover {counted(number, 'loot counter')} at D6x{each} each: "
            f"rolls {faces(rolled)}, for {each * sum(rolled)} credits.",
        )
