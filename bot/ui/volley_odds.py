"""The chances of a ship's volley, in words."""

from bot.ui.odds import percent
from rules.core.names import counted
from rules.gothic.gunnery import LANCE_NEEDS, Aim, battery_dice, column
from rules.gothic.odds import volley_odds

VOLLEY_OPTIONS = {
    "shields": "The target's shields that are still up.",
    "lock_on": "The shooter is on Lock On.",
    "braced": "The target is braced, or is a Kraken.",
}
_ROWS = 6


def battery_lines(
    firepower: int, aim: Aim, armour: int, shields: int, *, lock_on: bool, braced: bool, acid: bool
) -> list[str]:
    place, shifts = column(aim)
    dice = battery_dice(firepower, place)
    moved = "".join(f", {'left' if each.value < 0 else 'right'} for {each.reason}" for each in shifts)
    heading = f"Firepower {firepower} at {aim.distance:g} cm, {aim}{moved}"
    return _lines(heading, dice, armour, shields, lock_on, braced, acid)


def lance_lines(strength: int, shields: int, *, lock_on: bool, braced: bool) -> list[str]:
    return _lines(f"Lances, strength {strength}", strength, LANCE_NEEDS, shields, lock_on, braced, False)


def _lines(
    heading: str, dice: int, needs: int, shields: int, lock_on: bool, braced: bool, acid: bool
) -> list[str]:
    odds = volley_odds(dice, needs, shields, lock_on=lock_on, braced=braced, acid=acid)
    against = f"{counted(shields, 'shield')}{', braced' * braced}"
    again = ", misses re-rolled" * lock_on
    most = min(_ROWS, len(odds.damage) - 1)
    return [
        f"**{heading}**",
        f"{counted(dice, 'die', 'dice')} needing {needs}+{again}, against {against}.",
        f"Hits on average: **{float(odds.hits):.2f}**",
        f"No damage: **{percent(odds.damage[0])}**",
        *(f"{points} or more damage: **{percent(odds.at_least(points))}**" for points in range(1, most + 1)),
        f"A critical hit: **{percent(odds.critical)}**",
        "-# The extra damage of a critical hit is not counted.",
    ]
