"""What pit slave weapons do beyond their profiles, and what is left of one that is broken."""

from dataclasses import replace

from rules.classic import hooks
from rules.classic.battle import Battle, Hit
from rules.classic.codex import codex
from rules.classic.injuries import take_out
from rules.classic.state import Fighter, Weapon
from rules.core.events import Modifier
from rules.cyborgs.parts import DAMAGED

DRILL, SHEARS = "cyborgs.rock-drill", "cyborgs.shears"


def _grafted(weapon: Weapon) -> bool:
    return any(kind.grafted and kind.rule == weapon.rule for kind in codex().weapons.values())


def _made_with(hit: Hit, rule: str) -> bool:
    return hit.rule == rule and hit.weapon is not None and DAMAGED not in hit.weapon.attachments


@hooks.TRADE.add
def _drill_through(hits: list[Hit]) -> Hit | None:
    drilled = next((hit for hit in hits if _made_with(hit, DRILL)), None)
    if drilled is None or len(hits) < 2:
        return None
    extra = len(hits) - 1
    return replace(
        drilled,
        mode=drilled.mode.model_copy(update={"damage": str(1 + extra)}),
        strength=drilled.strength + extra,
        modifiers=(Modifier(DRILL, extra, "thrust of the drill"), *drilled.modifiers),
    )


@hooks.WOUNDED.add
def _decapitate(battle: Battle, hit: Hit, die: int) -> bool | None:
    if die != 6 or hit.target.device or not _made_with(hit, SHEARS):
        return None
    battle.log(SHEARS, f"The shears close on {hit.target.name}'s neck. Out of action.")
    battle.injured.append(hit.target)
    hit.target.wounds = 0
    take_out(battle, hit.target, hit)
    return True


@hooks.DISARMED.add
def _still_a_club(battle: Battle, fighter: Fighter, weapon: Weapon) -> None:
    if not _grafted(weapon):
        return
    weapon.lost = ""
    if DAMAGED not in weapon.attachments:
        weapon.attachments += (DAMAGED,)
        weapon.modes, weapon.name = codex(battle.state.house).weapons["club"].modes, f"broken {weapon.name}"
    if weapon.rule == "cyborgs.claw" and fighter.traits.get("classic.hurl-opponent") == "claw":
        del fighter.traits["classic.hurl-opponent"]
    battle.log(DAMAGED, f"{fighter.name}'s {weapon.name} still serves as a club.")


@hooks.NOISY.add
def _whines(weapon: Weapon) -> bool | None:
    return (_grafted(weapon) and DAMAGED not in weapon.attachments) or None
