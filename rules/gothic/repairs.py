"""The end phase's chores: damage control, fires, and blast markers fading."""

import math

from rules.core.checks import faces
from rules.core.names import counted, either
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle, touches_blast
from rules.gothic.damage import CRITICALS, Attack, strike
from rules.gothic.space import distance
from rules.gothic.state import Critical, Ship

_WEAPONS: tuple[Critical, ...] = ("port", "starboard", "prow", "dorsal")
_PRIORITIES: dict[str, tuple[Critical, ...]] = {
    "fires": ("fire", "engines", "thrusters", *_WEAPONS),
    "weapons": (*_WEAPONS, "fire", "engines", "thrusters"),
    "engines": ("engines", "thrusters", "fire", *_WEAPONS),
}


def repair_dice(hits_left: int, blast_marker: bool) -> int:
    return math.ceil(hits_left / 2) if blast_marker else hits_left


def repairable(ship: Ship) -> int:
    return sum(each not in condition.PERMANENT for each in ship.criticals)


def hampered(battle: Battle, ship: Ship) -> bool:
    return not ship.bonus("clean-repairs") and bool(battle.blasts_on(ship))


def mend(battle: Battle, ship: Ship, count: int) -> None:
    """Repair so many critical hits, in the order that its side has set."""
    priority = _PRIORITIES[battle.standing_order(ship.side, "repairs")]
    mended = sorted((each for each in ship.criticals if each in priority), key=priority.index)[:count]
    for each in mended:
        ship.criticals.remove(each)
    if mended:
        what = either([CRITICALS[each] for each in mended], "and")
        battle.log("gothic.damage-control", f"Repaired on {ship.name}: {what}.")


def damage_control(battle: Battle) -> None:
    for ship in battle.state.ships.values():
        if not ship.active or not ship.capital:
            continue
        if not hooks.DAMAGE_CONTROL.first(battle, ship) and repairable(ship):
            rolled = battle.dice.roll(
                repair_dice(ship.hits, hampered(battle, ship)) + ship.bonus("repair-dice")
            )
            text = f"Damage control on {ship.name}: needs 6s, rolls {faces(rolled)}."
            battle.log("gothic.damage-control", text, also=ship.rules("repair-dice"))
            mend(battle, ship, rolled.count(6))
        if fires := ship.criticals.count("fire"):
            battle.log("gothic.damage-control", f"{ship.name} burns: {counted(fires, 'fire')}.")
            strike(battle, ship, fires, Attack(ship.at, saves=False))


def clear_blasts(battle: Battle) -> None:
    """The active side removes those that touch no ship, nearest its own first. Defences shed their own."""
    state = battle.state
    ships = [ship for ship in state.ships.values() if ship.present]
    own = battle.fleet(state.active)
    loose = [blast for blast in state.blasts if not any(touches_blast(ship, blast) for ship in ships)]
    loose.sort(key=lambda blast: min((distance(blast, ship.at) for ship in own), default=0))
    lots = [("", loose)] + [
        (f" from {ship.name}", [blast for blast in state.blasts if touches_blast(ship, blast)])
        for ship in ships
        if ship.profile.type == "defence"
    ]
    for where, blasts in lots:
        if blasts := [blast for blast in blasts if blast in state.blasts]:
            gone = blasts[: battle.dice.d6()]
            for blast in gone:
                state.blasts.remove(blast)
            battle.log("gothic.blast-markers", f"{counted(len(gone), 'blast marker')} cleared{where}.")
