"""Hit-and-run attacks, and the teleporters that deliver them."""

from collections.abc import Sequence

from rules.core.events import Modifier, Referee
from rules.gothic import condition, hooks
from rules.gothic.battle import Battle, nearest
from rules.gothic.checks import in_words
from rules.gothic.codex import codex
from rules.gothic.damage import CRITICALS, critical, lose_hits
from rules.gothic.orders import threaten
from rules.gothic.space import TOUCH, distance
from rules.gothic.state import Ship

TELEPORT_RANGE = 10
KILLS_ESCORT = 4


def gets_through(total: int, escort: bool) -> bool:
    return total >= (KILLS_ESCORT if escort else 2)


def roll_raid(referee: Referee, victim: str, escort: bool, modifiers: Sequence[Modifier] = ()) -> int:
    """The modified D6. Against a capital ship, anything above 1 is that row of the critical hit table."""
    rolled = referee.dice.d6()
    total = rolled + sum(each.value for each in modifiers)
    if not gets_through(total, escort):
        outcome = "Beaten off."
    elif escort:
        outcome = "Enough to destroy it."
    else:
        outcome = f"Critical hit {total}: {CRITICALS[codex().tables['criticals'].row(total)]}."
    text = f"Hit-and-run attack on {victim}: rolls {rolled}{in_words(modifiers)}. {outcome}"
    referee.log("gothic.hit-and-run", text, modifiers=modifiers)
    return total


def raid(battle: Battle, victim: Ship, attacker: Ship | None, attacks: int = 1) -> None:
    for _ in range(attacks):
        if not victim.active:
            return
        hooks.ENTERED.all(battle, victim, False)
        modifiers = attacker.modifiers("hit-and-run") if attacker else []
        total = roll_raid(battle, victim.name, not victim.capital, modifiers)
        if not gets_through(total, not victim.capital) or saved(battle, victim.name, condition.save(victim)):
            continue
        source = attacker.id if attacker else ""
        if victim.capital:
            critical(battle, victim, total, source=source)
        else:
            lose_hits(battle, victim, victim.hits, source)


def saved(referee: Referee, victim: str, save: tuple[int, str] | None) -> bool:
    if not save:
        return False
    rolled = referee.dice.d6()
    outcome = "Saved." if rolled >= save[0] else "Not saved."
    referee.log(save[1], f"{victim} saves on {save[0]}+: rolls {rolled}. {outcome}")
    return rolled >= save[0]


def _can_teleport(battle: Battle, ship: Ship) -> bool:
    able = ship.active and ship.capital and not ship.crippled and not ship.bonus("no-teleport")
    return able and ship.order in (None, "lock-on", "reload") and not battle.unit(ship.unit).standby


def teleports(battle: Battle) -> None:
    """Each of the active side's ships attacks the nearest enemy that it may."""
    for ship in battle.fleet(battle.state.active):
        if not _can_teleport(battle, ship):
            continue
        open_to = [
            enemy
            for enemy in battle.enemies(ship.side)
            if distance(enemy.at, ship.at) <= TELEPORT_RANGE + TOUCH
            and enemy.hits <= ship.hits
            and not condition.shields(battle, enemy)
        ]
        if open_to:
            hooks.EXPOSED.all(battle, ship, None)
        if open_to and ship.capital:
            victim = nearest(open_to, ship.at)
            battle.log("gothic.teleports", f"{ship.name} teleports raiders aboard {victim.name}.")
            threaten(battle, victim, 0.5)
            raid(battle, victim, ship)
