"""The titles, credits and reputation of a finished Infestation, wherever it was played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.checks import faces
from rules.core.events import Referee
from rules.core.house import House, figure
from rules.core.names import counted

SLAYER = "Slayer of the Larvae"
LOOTERS = "Looters of the Pond"
_CREDITS = "water_guild.credits"
_TITLES = "water_guild.titles"
_REPUTATION = "water_guild.reputation"


class Ending(NamedTuple):
    names: tuple[str, str]
    slayers: int | None
    """The side that took the Larvae out of action."""
    slayer: str
    """The name of the fighter who did."""
    caskets: Sequence[int]
    """How many each side holds."""
    bottled: Sequence[bool]

    @property
    def looters(self) -> int | None:
        first, second = self.caskets
        return None if first == second else int(second > first)


@dataclass
class Spoils:
    credits: int = 0
    reputation_gained: int = 0
    reputation_lost: int = 0
    titles: list[str] = field(default_factory=list)
    slayer_xp: int = 0


def roll_spoils(referee: Referee, ending: Ending, house: House) -> tuple[Spoils, Spoils]:
    spoils, dice = (Spoils(), Spoils()), referee.dice
    if ending.slayers is not None:
        gang, won = ending.names[ending.slayers], spoils[ending.slayers]
        won.titles.append(SLAYER)
        referee.log(_TITLES, f"{gang} are named {SLAYER}, and have the Water Guild's favour.")
        bounty = dice.roll(2)
        won.credits += 10 * sum(bounty)
        referee.log(_CREDITS, f"The Guild pays {gang} 2D6x10: rolls {faces(bounty)}. {won.credits} credits.")
        won.slayer_xp = dice.d3()
        referee.log("water_guild.experience", f"{ending.slayer} earns D3 XP for the kill: {won.slayer_xp}.")
        won.reputation_gained = dice.d3()
        referee.log(_REPUTATION, f"{gang} gain D3 reputation: {won.reputation_gained}.")
    if ending.looters is not None:
        gain = int(figure(house, _TITLES, "looters-reputation"))
        spoils[ending.looters].titles.append(LOOTERS)
        spoils[ending.looters].reputation_gained += gain
        referee.log(_TITLES, f"{ending.names[ending.looters]} are named {LOOTERS}: +{gain} reputation.")
    for gang, won, held, bottled in zip(ending.names, spoils, ending.caskets, ending.bottled, strict=True):
        if held:
            prices = [10 * dice.d3() for _ in range(held)]
            won.credits += sum(prices)
            total = f"{' + '.join(map(str, prices))}{f' = {sum(prices)}' * (held > 1)}"
            referee.log(_CREDITS, f"{gang} sell {counted(held, 'casket')} at D3x10 each: {total} credits.")
        if bottled:
            won.reputation_lost = 1
            referee.log(_REPUTATION, f"{gang} bottled out, and lose 1 reputation.")
    return spoils
