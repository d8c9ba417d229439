"""Moving a bike at a real table. The board's rules roll, and the players are told where to put the model."""

from rules.bikers import tables
from rules.bikers.campaign.damage import RESULTS, TABLE
from rules.bikers.campaign.machines import DAMAGE, FIGURES
from rules.bikers.table_hits import Model, hurt_bike, referee
from rules.bikers.tables import Skid, Speed
from rules.classic import falling
from rules.classic.battle import Battle
from rules.classic.checks import Outcomes, roll_under
from rules.classic.codex import codex
from rules.core.dice import Dice
from rules.core.errors import RefusalError
from rules.core.events import Event
from rules.core.geometry import inches
from rules.core.house import figure


def _at_speed(speed: Speed, what: str) -> None:
    if speed < Speed.CRUISIN:
        raise RefusalError(f"A bike {what} only at Cruisin' or Fast.")


def _wreck(battle: Battle, moved: float | None, move: int) -> None:
    full = Speed.FAST * move
    rest = f'for what is left of {full}"' if moved is None else inches(max(0, full - moved))
    text = (
        f"Any passenger falls off. Run the wreck straight on {rest}, or until it collides. It then bursts: "
        f'everyone within {tables.BURST_RADIUS}" takes a hit at S{tables.BURST_STRENGTH}.'
    )
    battle.log("bikers.crash", text)


def skid(
    dice: Dice, rider: str, speed: Speed, turns: int, moved: float | None, move: int, *, veteran: bool
) -> list[Event]:
    _at_speed(speed, "skids")
    battle = referee(dice)
    if tables.skids(battle, rider, speed, turns, {}, braking=False, veteran=veteran) is Skid.CRASH:
        if made := len(battle.events) - 1:
            battle.log(
                "bikers.skid-turn", f"Turn the bike only {made * tables.TURN}°, for the skids before it."
            )
        _wreck(battle, moved, move)
    else:
        battle.log("bikers.skid-turn", f"Turn the bike a further {turns * tables.TURN}°, and ride on.")
    return battle.events


def brake(
    dice: Dice, rider: str, speed: Speed, to: Speed, moved: float | None, move: int, *, veteran: bool
) -> list[Event]:
    if to >= speed:
        raise RefusalError(f"Braking from {speed.label} must end at a lower speed than {to.label}.")
    battle, rolls = referee(dice), tables.brake_rolls(speed, to)
    if tables.skids(battle, rider, speed, rolls, {}, braking=True, veteran=veteran) is Skid.CRASH:
        _wreck(battle, moved, move)
    else:
        free = "One band takes no roll. " * (not rolls)
        then = "Stop the bike where it is." if to is Speed.STOPPED else f"The bike is now at {to.label}."
        battle.log("bikers.skid-brake", free + then)
    return battle.events


def jump(dice: Dice, machine: Model, speed: Speed, gap: float, height: float, leadership: int) -> list[Event]:
    """With no gap it rides off an edge. ``height`` is how far it would fall."""
    battle, rule, name = referee(dice), "bikers.jump", machine.name
    if not (gap or height):
        raise RefusalError("Give the gap to jump, or the height to ride off.")
    short = False
    if gap:
        _at_speed(speed, "jumps")
        distance = tables.jump(battle, name, speed, gap)
        short = not tables.clears(distance, gap)
        battle.log(rule, f'Move the bike {distance}" straight ahead, and take that from its move.')
    if short and not height:
        battle.log(rule, "Put it straight down, and roll the fall with /bikers jump gap:0 and its height.")
    elif short:
        _drop(battle, machine, height)
        battle.log(rule, "Its move ends here.")
    elif gap or _drop(battle, machine, height):
        outcomes = Outcomes("Under control.", "It gets away.")
        if not roll_under(battle, rule, f"{name} lands", leadership, f"Ld{leadership}", outcomes, dice=2):
            turn = tables.bad_landing(battle, name)
            battle.log(rule, "Turn it, and finish its move that way." if turn else "Its move ends here.")
    return battle.events


def _drop(battle: Battle, machine: Model, height: float) -> bool:
    """False if the bike can no longer be ridden."""
    rule = "bikers.jump"
    too = f" {machine.name} takes the fall too." * (height >= tables.RIDER_FALLS_FROM)
    battle.log(rule, f"Put it down {inches(height)} below, and take that from its move.{too}")
    if height > falling.FATAL_FALL:
        battle.log("classic.fall-damage", "From that height, bike and rider are out of action.")
        return False
    return hurt_bike(battle, machine, rule, *falling.fall_hit(height))


def lose_control(dice: Dice, rider: str, speed: Speed, *, pinned: bool, riderless: bool) -> list[Event]:
    battle = referee(dice)
    veer = (tables.out_of_control if pinned else tables.waaay_out_of_control)(battle, rider, speed)
    way = " It runs down anyone in its path." * tables.dangerous(veer.distance)
    text = f"Move it that way now.{way} It collides with anything solid, and stops at the table's edge."
    if riderless:
        slower = Speed(speed - 1)
        text += f" Next turn it is at {slower.label}."
    battle.log(battle.events[0].rule, text)
    return battle.events


def damage(dice: Dice, rider: str, *, reroll: bool) -> list[Event]:
    """For a gang that is kept on paper. ``reroll`` is a Mechanic's."""
    battle, known = referee(dice), codex().tables
    rolls = [known[TABLE].roll(dice)]
    while reroll and rolls[-1][1] == "captured":
        rolls.append(known[TABLE].roll(dice))
    result, told = rolls[-1][1], ", re-rolled to ".join(str(die) for die, _ in rolls)
    text = f"Bike damage roll for {rider}'s bike: {told}, {RESULTS[result]}."
    if result == "damaged":
        die, key = known["damaged-bike"].roll(dice)
        text += f" A further {die}: its {FIGURES[key]}, for -1 {key.upper()}."
    elif result == "captured":
        text += (
            f" The enemy may sell it for {figure({}, DAMAGE, 'sale-credits'):g}+D6 credits, or trade it back."
        )
    battle.log(DAMAGE, text, also=["bikers.mechanic"] * reroll)
    return battle.events
