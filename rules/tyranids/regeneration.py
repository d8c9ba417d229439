"""Damage control that heals hits too."""

from typing import NamedTuple

from rules.core.checks import faces
from rules.core.events import Referee
from rules.core.names import counted
from rules.gothic import hooks
from rules.gothic.battle import Battle
from rules.gothic.repairs import hampered, mend, repair_dice, repairable
from rules.gothic.state import Ship
from rules.tyranids.brood import is_tyranid


class Healing(NamedTuple):
    criticals: int
    hits: int


def roll_regeneration(
    referee: Referee,
    name: str,
    hits_left: int,
    hits_lost: int,
    criticals: int,
    blast_marker: bool = False,
    also: tuple[str, ...] = (),
    *,
    hit_first: bool = False,
) -> Healing:
    """Sixes go to the critical hits that can be repaired, and one to a hit: the first, or one left over."""
    rolled = referee.dice.roll(repair_dice(hits_left, blast_marker))
    sixes = rolled.count(6)
    regrown = int(hits_lost > 0 and sixes > (0 if hit_first else criticals))
    healing = Healing(min(criticals, sixes - regrown), regrown)
    gains = [
        counted(count, what) for count, what in zip(healing, ("critical hit", "hit"), strict=True) if count
    ]
    outcome = f"It heals {' and '.join(gains)}." if gains else "Nothing heals."
    referee.log(
        "tyranids.regeneration", f"{name} regenerates: needs 6s, rolls {faces(rolled)}. {outcome}", also=also
    )
    return healing


@hooks.DAMAGE_CONTROL.add
def _regenerate(battle: Battle, ship: Ship) -> bool | None:
    if not is_tyranid(ship):
        return None
    lost, criticals = ship.profile.hits - ship.hits, repairable(ship)
    if lost or criticals:
        also = tuple(ship.rules("clean-repairs"))
        hit_first = battle.standing_order(ship.side, "regeneration") == "hit"
        healing = roll_regeneration(
            battle, ship.name, ship.hits, lost, criticals, hampered(battle, ship), also, hit_first=hit_first
        )
        mend(battle, ship, healing.criticals)
        ship.hits += healing.hits
    return True
