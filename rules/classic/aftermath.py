"""What an attack or a move leaves to be settled: footing, the fallen in a combat, nerve, and who is seen."""

from rules.classic.battle import Battle
from rules.classic.falling import keep_footing
from rules.classic.hiding import spot_everyone
from rules.classic.injuries import take_out
from rules.classic.nerve import keeps_nerve
from rules.classic.state import Fighter


def finish_off(battle: Battle, fighter: Fighter) -> None:
    """When all of one side in his combat are down, they are out of action."""
    among = battle.combat(fighter)
    sides_up = {each.side for each in among if each.up}
    for fallen in among:
        if fallen.condition != "down" or fallen.side in sides_up:
            continue
        foes = sorted(battle.foes(fallen), key=lambda foe: foe.id != fallen.taken_out_by)
        if victor := next((foe for foe in foes if foe.alert), None):
            text = f"{fallen.name} is down with no friend in the fight, and {victor.name} finishes it."
            battle.log("classic.down-in-combat", f"{text} Out of action.")
            if fallen.taken_out_by != victor.id:
                fallen.taken_out_by, fallen.taken_out_with = victor.id, "classic.down-in-combat"
            take_out(battle, fallen, close=True)


def settle(battle: Battle) -> None:
    """A fall or a flight can cause more of either, so this goes on until nothing is owed."""
    while battle.stumbles or battle.shaken:
        if battle.stumbles:
            fighter_id = next(iter(battle.stumbles))
            keep_footing(battle, battle.fighter(fighter_id), battle.stumbles.pop(fighter_id))
        else:
            owed = battle.shaken[0]
            battle.shaken = [each for each in battle.shaken if each[0] is not owed[0] or each[1:] != owed[1:]]
            keeps_nerve(battle, *owed)
    for fighter in battle.state.fighters:
        if fighter.foes and not any(each.up for each in battle.combat(fighter)):
            battle.disengage(fighter)
    spot_everyone(battle)
