"""Shields, damage, critical hits and the loss of ships."""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

from rules.core.checks import faces
from rules.core.events import Referee, Trace
from rules.core.geometry import Point, ahead, bearing
from rules.core.names import counted
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle, in_contact
from rules.gothic.codex import Codex
from rules.gothic.orders import threaten
from rules.gothic.space import TOUCH, distance, on_table
from rules.gothic.state import BLAST_RADIUS, Critical, Ship

CRITICALS = {
    "dorsal": "dorsal weapons out",
    "starboard": "starboard weapons out",
    "port": "port weapons out",
    "prow": "prow weapons out",
    "engines": "engine room damaged",
    "fire": "fire",
    "thrusters": "thrusters damaged",
    "bridge": "bridge smashed",
    "shields": "shields collapsed",
    "breach": "hull breach",
    "bulkhead": "bulkhead collapse",
}
EXTRA_DAMAGE = {"engines": "1", "thrusters": "1", "breach": "D3", "bulkhead": "D6"}
_MOUNTS = ("dorsal", "starboard", "port", "prow")


class Attack(NamedTuple):
    origin: Point
    source: str = ""
    """The ship behind it."""
    shields: bool = False
    """Whether shields stop it."""
    saves: bool = True
    markers: bool = True
    """Whether a shield that stops it leaves a blast marker."""
    reroll: str = ""
    """A rule under which failures to cause a critical hit are re-rolled."""
    unit: str = ""
    """The unit that is shooting. A hulk rolls only once for all its hits."""
    singly: bool = False
    """It stops at the first critical hit, since what is left may be wanted for another ship."""


def blast_beside(battle: Battle, ship: Ship, towards: float) -> None:
    """Put a marker against its base, as near that bearing as there is room."""
    reach = ship.radius + BLAST_RADIUS - 0.05
    step = math.degrees(2 * math.asin(BLAST_RADIUS / reach))
    blasts = battle.state.blasts
    near = [each for each in blasts if distance(each, ship.at) < reach + 2 * BLAST_RADIUS]
    places = [ahead(ship.at, towards + step * n, reach) for n in (0, 1, -1, 2, -2, 3, -3)]
    free = (at for at in places if all(distance(at, each) > 2 * BLAST_RADIUS - 0.1 for each in near))
    blasts.append(next(free, places[0]))


def _packed(centre: Point) -> Iterator[Point]:
    yield centre
    for ring in range(1, 9):
        yield from (ahead(centre, 60 * n / ring, 2 * BLAST_RADIUS * ring) for n in range(6 * ring))


def strike(battle: Battle, ship: Ship, hits: int, attack: Attack) -> int:
    """Apply hits until it is destroyed, and return how many that took."""
    if not hits or not ship.present:
        return 0
    if ship.hulk:
        return _strike_hulk(battle, ship, hits, attack)
    words: list[str] = []
    also: list[str] = []
    left = _shield(battle, ship, hits, attack, words, also) if attack.shields else hits
    save = condition.save(ship) if attack.saves else None
    saves: list[int] = []
    lost = criticals = 0
    singly = attack.singly or not ship.capital
    while left and lost < ship.hits and not (singly and criticals):
        batch = 1 if singly else min(left, ship.hits - lost)
        left -= batch
        if save:
            saves += battle.dice.roll(batch)
            batch = sum(face < save[0] for face in saves[-batch:])
        lost += batch
        if batch and lost < ship.hits:
            criticals += roll_for_criticals(battle, batch, reroll=bool(attack.reroll))
    if save and saves:
        words.append(f"saves on {save[0]}+, rolls {faces(saves)}")
        also.append(save[1])
    words.append(f"{lost} damage, {counted(ship.hits - lost, 'hit')} left" if lost else "no damage")
    if lost and attack.reroll:
        also.append(attack.reroll)
    if criticals and lost < ship.hits:
        words.append(counted(criticals, "critical hit"))
    if lost >= ship.hits and not ship.capital:
        words[-1] = "destroyed"
    battle.log("gothic.damage" if lost else also[0], f"{ship.name}: {'; '.join(words)}.", also=also)
    lose_hits(battle, ship, lost, attack.source, told=True)
    for _ in range(criticals):
        if ship.active:
            critical(battle, ship, source=attack.source)
    return hits - left


def _strike_hulk(battle: Battle, ship: Ship, hits: int, attack: Attack) -> int:
    shaken = battle.unit(attack.unit).turn.shaken if attack.unit else []
    if ship.id not in shaken:
        shaken.append(ship.id)
        catastrophe(battle, ship)
    return hits


def _shield(battle: Battle, ship: Ship, hits: int, attack: Attack, words: list[str], also: list[str]) -> int:
    working, stopped = condition.shields(battle, ship), 0
    while working and stopped < hits:
        stopped += 1
        if ship.bonus("shield-save") and battle.dice.d6() == 6:
            also += ship.rules("shield-save")
            continue
        working -= 1
        if attack.markers:
            blast_beside(battle, ship, bearing(ship.at, attack.origin))
    if stopped:
        words.append(f"shields stop {stopped}")
        also.insert(0, "gothic.shields")
    return hits - stopped


def roll_for_criticals(referee: Referee, count: int, *, reroll: bool) -> int:
    """How many so many points of damage cause."""
    sixes = referee.dice.roll(count).count(6)
    return sixes + (referee.dice.roll(count - sixes).count(6) if reroll and sixes < count else 0)


def lose_hits(
    battle: Battle, ship: Ship, lost: int, source: str = "", *, told: bool = False, wreck: bool = True
) -> None:
    """Take damage that nothing can stop. Without ``wreck``, the caller settles a capital ship's end."""
    if not lost or not ship.active:
        return
    crippled, lost = ship.crippled, min(lost, ship.hits)
    ship.hits, ship.damaged = ship.hits - lost, True
    battle.state.fleets[ship.side].damage_taken += lost
    if ship.hits and (crippled or not ship.crippled):
        return
    ship.struck_by = source or ship.struck_by
    if became := condition.crippling(ship):
        ship.was_crippled = True
        battle.log(became.rule, f"{ship.name} is crippled.")
    elif not ship.capital:
        ship.fate, ship.order = "destroyed", None
        battle.state.blasts.append(ship.at)
        if not told:
            battle.log("gothic.damage", f"{ship.name} is destroyed.")
    else:
        ship.fate, ship.order = "drifting", None
        if wreck:
            catastrophe(battle, ship)
    hooks.FELLED.all(battle, ship)


def _applies(ship: Ship, result: str) -> bool:
    if result in _MOUNTS:
        return any(weapon.mount == result for weapon in ship.profile.weapons)
    return result not in condition.PERMANENT or result not in ship.criticals


def critical(
    battle: Battle, ship: Ship, total: int | None = None, *, source: str = "", spare: bool = False
) -> None:
    """Roll on the table, or take the row given. With ``spare``, it never takes the last hit."""
    if not ship.capital:
        battle.log("gothic.criticals", f"The critical hit destroys {ship.name}.")
        lose_hits(battle, ship, ship.hits, source, told=True)
        return
    table, rolled = battle.codex.tables["criticals"], total or battle.dice.total(2)
    rows = (table.row(each) for each in range(rolled, 13))
    result = next((row for row in rows if _applies(ship, row)), "bulkhead")
    extra, also = battle.dice.amount(EXTRA_DAMAGE.get(result, "0")), []
    bays = any(weapon.kind == "bay" and weapon.mount == result for weapon in ship.profile.weapons)
    if bays and any("mine" in battle.codex.ordnance[kind].roles for kind in ship.profile.ordnance):
        extra, also = extra + battle.dice.d3(), ["gothic.mines"]
    extra = min(extra, ship.hits - spare)
    if result not in ("breach", "bulkhead"):
        ship.criticals.append(cast("Critical", result))
    text = f"Critical hit on {ship.name} ({rolled}): {CRITICALS[result]}"
    if extra:
        text += f"; {extra} more damage, {counted(ship.hits - extra, 'hit')} left"
    if result == "bridge" and ship.flagship and battle.state.fleets[ship.side].rerolls:
        battle.state.fleets[ship.side].rerolls = 0
        text += "; the fleet's re-rolls are lost"
    battle.log("gothic.criticals", f"{text}.", also=also)
    lose_hits(battle, ship, extra, source)


def become_hulk(battle: Battle, ship: Ship, text: str, rule: str, *, blazing: bool = False) -> None:
    ship.fate = "blazing" if blazing else "drifting"
    blast_beside(battle, ship, ship.heading + 180)
    battle.log(rule, text)


def roll_catastrophe(referee: Referee, known: Codex, name: str, overkill: int) -> tuple[str, int, str]:
    """The table's result, the radius of any explosion, and how the log tells of them."""
    rolled = referee.dice.total(2)
    result = known.tables["catastrophes"].row(min(12, rolled + overkill))
    opening = f"Catastrophic damage to {name} ({rolled}{f' + {overkill} overkill' * bool(overkill)})"
    if result in ("drifting", "blazing"):
        return result, 0, f"{opening}: a {result} hulk."
    radius = referee.dice.total(3)
    what = "its warp drive implodes" if result == "warp" else "its plasma drive overloads"
    return result, radius, f"{opening}: {what}, catching all within {radius} cm."


def catastrophe(battle: Battle, ship: Ship, overkill: int = 0, rule: str = "gothic.catastrophes") -> None:
    result, radius, told = roll_catastrophe(battle, battle.codex, ship.name, overkill)
    if not radius:
        become_hulk(battle, ship, told, rule, blazing=result == "blazing")
        return
    strength = ship.profile.hits if result == "warp" else math.ceil(ship.profile.hits / 2)
    ship.fate = "destroyed"
    battle.log(rule, told, trace=Trace("burst", ship.side, (ship.at,), radius))
    for other in list(battle.state.ships.values()):
        rammed = (other.turn.ramming == ship.id or ship.turn.ramming == other.id) and in_contact(ship, other)
        if other.present and (rammed or distance(other.at, ship.at) <= radius + TOUCH):
            threaten(battle, other, strength / 2 - condition.shields(battle, other))
            attack = Attack(ship.at, ship.struck_by, shields=True)
            bombard(battle, other, strength, 4, attack, "gothic.catastrophes", "The blast strikes")
    battle.state.blasts += [
        at for at, _ in zip(_packed(ship.at), range(strength), strict=False) if on_table(at)
    ]


def roll_hits(battle: Battle, dice: int, needs: int) -> tuple[int, str]:
    """The hits, and how the log tells of them."""
    rolled = battle.dice.roll(dice) if dice else ()
    hits = sum(face >= needs for face in rolled)
    return hits, f"needs {needs}+, rolls {faces(rolled) or 'no dice'}. {tell_hits(hits)}"


def tell_hits(hits: int) -> str:
    return f"{counted(hits, 'hit')}." if hits else "No hits."


def bombard(
    battle: Battle, ship: Ship, dice: int, needs: int, attack: Attack, rule: str, opening: str
) -> int:
    """Roll to hit, log it and apply the hits."""
    hits, told = roll_hits(battle, dice, needs)
    battle.log(rule, f"{opening} {ship.name}: {told}")
    strike(battle, ship, hits, attack)
    return hits
