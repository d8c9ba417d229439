"""From a hit to its injury dice: pinning, the wound roll, the save, damage and the weapon's traits."""

import math
from dataclasses import replace

from rules.core.checks import Outcomes, explained, roll_over
from rules.core.events import gamble
from rules.core.geometry import ahead, bearing, nearest_on
from rules.core.names import counted
from rules.core.shapes import BASE_RADIUS
from rules.modern.armour import saved
from rules.modern.battle import Battle, faces_toward
from rules.modern.charts import FLESH_WOUND, toxin_needs, wound_needs
from rules.modern.checks import check
from rules.modern.hits import Hit
from rules.modern.injuries import go_prone, injure, knock_down, suffer, take_out
from rules.modern.profiles import Mode
from rules.modern.pushing import drag, knock_back
from rules.modern.state import Fighter

_IMPALE_REACH = 12


def mishap(fighter: Fighter, rule: str, strength: int, ap: int = 0, damage: int = 1) -> Hit:
    return Hit(fighter, Mode(strength=strength, ap=ap, damage=damage), strength, "mishap", rule)


def strike(battle: Battle, hit: Hit) -> None:
    target = hit.target
    if not target.present or target.role not in ("fighter", "monster", "lair"):
        return
    if hit.kind in ("shot", "area") and not hit.again and not hit.has("gas"):
        _pin(battle, hit)
    if hit.has("flash"):
        _flash(battle, target)
        return
    extra = knock_back(battle, hit) if hit.has("knockback") and not hit.again else 0
    rolls = 1
    if hit.has("scattershot"):
        rolls = battle.dice.d6()
        battle.log("modern.scattershot", f"Scattershot: {counted(rolls, 'wound roll')}.")
    wounded = False
    for _ in range(rolls):
        if target.present:
            wounded |= _harm(battle, hit, extra)
    if target.present and target.creature:
        _afflict(battle, hit)
    if wounded and hit.has("impale"):
        _impale(battle, hit)


def _pin(battle: Battle, hit: Hit) -> None:
    target = hit.target
    if target.role != "fighter" or not battle.is_active(target):
        return
    if "nerves-of-steel" in target.skills and not hit.has("seismic"):
        what, outcomes = f"{target.name}'s Nerves of Steel", Outcomes("Stays up.", "Ducks.")
        if check(battle, target, "cl", "modern.nerves-of-steel", what, outcomes):
            return
    go_prone(battle, target)
    battle.log("modern.pinning", f"{target.name} is pinned.", also=["modern.seismic"] * hit.has("seismic"))


def _flash(battle: Battle, target: Fighter) -> None:
    what, outcomes = f"{target.name} shields against the flash", Outcomes("Unharmed.", "Blinded.")
    if target.role == "fighter" and not check(battle, target, "i", "modern.flash", what, outcomes):
        target.blind, target.loses_ready, target.ready = True, not target.ready, False


def _harm(battle: Battle, hit: Hit, extra: int) -> bool:
    """One wound roll and what follows. True if a wound went unsaved."""
    target = hit.target
    die = _wound_roll(battle, hit)
    if die is None:
        return False
    if hit.has("web"):
        if target.role == "fighter":
            target.webbed = True
            battle.log("modern.web", "A web allows no save, and takes no wounds.")
            if target.condition != "down":
                knock_down(battle, target, hit.attacker, "webbed, and as good as seriously injured")
        return False
    power = hit.has("power") and hit.die == 6
    if power:
        battle.log("modern.power", "Power: a 6 to hit allows no save, and adds 1 damage.")
    elif hit.has("seismic") and die == 6:
        battle.log("modern.seismic", "Seismic: a 6 to wound allows no save.")
    elif not hit.has("gas") and saved(battle, hit):
        return False
    if "dodge" in target.skills and roll_over(
        battle, "modern.dodge", f"{target.name}'s Dodge", 6, Outcomes("Dodged.", "Too slow.")
    ):
        return False
    if hit.has("toxin") or hit.has("gas") or not hit.mode.damage:
        injure(battle, hit, 1)
        return True
    rending = hit.has("rending") and die == 6
    damage = hit.mode.damage + extra + power + rending
    dice = damage - max(0, target.wounds - 1)
    target.wounds = max(0, target.wounds - damage)
    if damage > 1 or target.wounds or target.role != "fighter":
        left = f"{target.name} has {counted(target.wounds, 'wound') if target.wounds else 'no wounds'} left"
        text = f"Damage {damage}{', with Rending' * rending}: {left}."
        battle.log("modern.damage", text, also=["modern.rending"] * rending)
    if target.role != "fighter":
        if not target.wounds:
            take_out(battle, target, hit.attacker)
    elif dice > 0:
        injure(battle, hit, dice)
    return True


def _wound_roll(battle: Battle, hit: Hit) -> int | None:
    """The die that wounds, 0 if none was needed, or None if it fails."""
    target, toughness, also = hit.target, hit.target.toughness, [hit.rule]
    if hit.has("shock") and hit.die == 6:
        battle.log("modern.shock", f"Shock: a 6 to hit wounds {target.name} with no roll.", also=also)
        return 0
    poison = "gas" if hit.has("gas") else "toxin" if hit.has("toxin") else ""
    if poison:
        masked = poison == "gas" and "respirator" in target.gear
        also += ["modern.respirator"] * masked
        needs, basis = toxin_needs(toughness + 2 * masked), f"(T{toughness}{', +2 respirator' * masked})"
        what, rule = f"{poison.capitalize()} on {target.name}", f"modern.{poison}"
    else:
        needs = wound_needs(hit.strength, toughness)
        basis = explained(f"S{hit.strength} against T{toughness}", ())
        basis = basis[:-1] + "".join(f", with {each}" for each in hit.modifiers) + ")"
        what, rule = f"To wound {target.name}", "modern.wounding"
    die = battle.dice.d6()
    outcome = ("It takes hold." if poison else "Wounded.") if die >= needs else "No effect."
    battle.log(
        rule,
        f"{what}: needs {needs}+ {basis}, rolls {die}. {outcome}",
        modifiers=hit.modifiers,
        also=also,
        gamble=gamble(hit.attacker.side, needs, die) if hit.attacker else None,
    )
    return die if die >= needs else None


def _afflict(battle: Battle, hit: Hit) -> None:
    """What some weapons do to anyone whom they hit and leave on the table."""
    target = hit.target
    sealed = "hazard-suit" in target.gear
    if sealed and (hit.has("blaze") or hit.has("rad-phage")):
        battle.log("modern.hazard-suit", f"{target.name}'s hazard suit keeps out the worst.")
    if hit.has("blaze") and not sealed and not target.burning:
        outcomes = Outcomes(f"{target.name} is on fire.", "It does not catch.")
        target.burning = roll_over(battle, "modern.blaze", "Blaze", 4, outcomes)
    if hit.has("drag"):
        drag(battle, hit)
    if hit.has("concussion") and not target.concussed:
        target.concussed = True
        battle.log("modern.concussion", f"{target.name} is concussed: I {target.initiative}+ for this round.")
    if hit.has("rad-phage") and not sealed and target.role == "fighter":
        outcomes = Outcomes("An extra flesh wound.", "No effect.")
        if roll_over(battle, "modern.rad-phage", "Rad-phage", 4, outcomes):
            suffer(battle, target, [FLESH_WOUND], hit.attacker)


def _impale(battle: Battle, hit: Hit) -> None:
    if hit.origin is None or hit.strength <= 1:
        return
    start = hit.target.at
    heading = bearing(hit.origin, start)
    end = ahead(start, heading, max(0.0, (hit.mode.range[1] or _IMPALE_REACH) - math.dist(hit.origin, start)))
    behind = [
        each
        for each in battle.creatures()
        if each is not hit.target and each is not hit.attacker
        if (foot := nearest_on(start, end, each.at)) != start and math.dist(foot, each.at) <= 1 + BASE_RADIUS
    ]
    victim = battle.nearest(start, behind)
    if victim and roll_over(
        battle, "modern.impale", f"Impale: it flies on at {victim.name}", 3, Outcomes("Hit.", "Missed.")
    ):
        onward = replace(hit, target=victim, strength=hit.strength - 1, die=None, again=False)
        onward.front = faces_toward(victim, hit.origin)
        strike(battle, onward)
