"""Claws, tentacles, boarding and healing at a real table, rolled through to the critical hits."""

from typing import NamedTuple

from rules.core.errors import RefusalError
from rules.core.events import Modifier, Referee
from rules.core.names import counted
from rules.gothic.codex import codex
from rules.gothic.condition import BRACED
from rules.gothic.damage import CRITICALS, EXTRA_DAMAGE, roll_catastrophe, roll_for_criticals
from rules.gothic.melee import Party, roll_boarding, roll_boarding_critical
from rules.gothic.raids import gets_through, roll_raid, saved
from rules.tyranids.maws import RAIDERS, roll_claws, roll_tentacles, swarm
from rules.tyranids.regeneration import roll_regeneration

ATTACKER, ENEMY, BOARDERS = "the Tyranid ship", "the enemy", "the swarm"
_CRITICALS = "gothic.criticals"


class Victim(NamedTuple):
    escort: bool = False
    braced: bool = False


class Crew(NamedTuple):
    """One side of a boarding action."""

    hits: int
    """Those left, to all its ships together."""
    ships: int = 1
    escorts: bool = False
    blast_marker: bool = False
    on_orders: bool = False
    crippled: bool = False
    bonus: int = 0
    doubled: bool = False


class Wounds(NamedTuple):
    hits_left: int
    criticals: int
    """Those that can be repaired."""
    whole: bool = False
    blast_marker: bool = False
    hit_first: bool = False


def regenerate(referee: Referee, wounds: Wounds) -> None:
    if wounds.whole and not wounds.criticals:
        raise RefusalError("It has lost no hits and has no critical hit, so there is nothing to heal.")
    name, lost = _opening(ATTACKER), int(not wounds.whole)
    roll_regeneration(
        referee,
        name,
        wounds.hits_left,
        lost,
        wounds.criticals,
        wounds.blast_marker,
        hit_first=wounds.hit_first,
    )


def claws(referee: Referee, sets: int, victim: Victim, *, latched: bool = False) -> None:
    hits = roll_claws(referee, _opening(ATTACKER), ENEMY, sets, latched).hits
    save = BRACED if victim.braced else None
    damage = sum(not saved(referee, _opening(ENEMY), save) for _ in range(hits))
    if damage and victim.escort:
        referee.log("gothic.damage", f"It takes {damage} damage, which destroys an escort with one hit.")
    elif damage:
        criticals = roll_for_criticals(referee, damage, reroll=False)
        outcome = counted(criticals, "critical hit") if criticals else "no critical hit"
        referee.log(_CRITICALS, f"It takes {damage} damage, and {outcome}.")
        for _ in range(criticals):
            _critical(referee, ENEMY)


def tentacles(referee: Referee, sets: int, victim: Victim) -> None:
    save = BRACED if victim.braced else None
    for _ in range(roll_tentacles(referee, ATTACKER, ENEMY, sets)):
        total = roll_raid(referee, ENEMY, victim.escort, RAIDERS)
        if not gets_through(total, victim.escort) or saved(referee, _opening(ENEMY), save):
            continue
        if victim.escort:
            referee.log("gothic.damage", "The escort is destroyed.")
            return
        if extra := _extra_damage(referee, total):
            referee.log(_CRITICALS, f"That critical hit does {extra} damage.")


def boarding(referee: Referee, tyranids: Crew, enemy: Crew, turrets: int, *, defending: bool = False) -> None:
    """``turrets`` are those of the ship that is boarded."""
    ours = swarm(BOARDERS, tyranids.hits + turrets * defending, tyranids.blast_marker, tyranids.on_orders)
    theirs = Party(
        ENEMY,
        enemy.hits * (1 + enemy.doubled) + turrets * (not defending),
        (Modifier("gothic.boarding", enemy.bonus, "crew"),) * bool(enemy.bonus),
        blast_marker=enemy.blast_marker,
        crippled=enemy.crippled,
        on_orders=enemy.on_orders,
    )
    margin = -roll_boarding(referee, theirs, ours) if defending else roll_boarding(referee, ours, theirs)
    sides = [(ENEMY, enemy, -margin), (BOARDERS, tyranids, margin)]
    for name, crew, lead in sorted(sides, key=lambda side: side[2]) if margin else ():
        left = crew.hits + min(0, lead)
        if left <= 0:
            _overrun(referee, name, crew, -left)
        for number in range(1, min(crew.ships, left) + 1):
            ship = f"ship {number} of {name}" if crew.ships > 1 else name
            if not roll_boarding_critical(referee, _opening(ship), lead):
                continue
            if crew.escorts:
                referee.log(_CRITICALS, "The critical hit destroys that escort.")
            else:
                _critical(referee, ship)


def _overrun(referee: Referee, name: str, crew: Crew, overkill: int) -> None:
    if crew.escorts:
        referee.log("gothic.damage", f"{_opening(name)} is destroyed: an escort leaves a blast marker.")
    elif name == ENEMY:
        *_, told = roll_catastrophe(referee, codex(), name, overkill)
        referee.log("tyranids.all-is-lost", f"All is Lost. {told}")
    else:
        referee.log("gothic.boarding", f"{_opening(ATTACKER)} is taken, and left a drifting hulk.")


def _critical(referee: Referee, name: str) -> None:
    total = referee.dice.total(2)
    extra, result = _extra_damage(referee, total), CRITICALS[codex().tables["criticals"].row(total)]
    referee.log(
        _CRITICALS, f"Critical hit on {name} ({total}): {result}{f'; {extra} more damage' * bool(extra)}."
    )


def _extra_damage(referee: Referee, total: int) -> int:
    return referee.dice.amount(EXTRA_DAMAGE.get(codex().tables["criticals"].row(total), "0"))


def _opening(name: str) -> str:
    return name[0].upper() + name[1:]
