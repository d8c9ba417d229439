"""Nerve, fear and terror, and the bottle roll."""

from rules.classic import hooks
from rules.classic.battle import Battle, within
from rules.classic.checks import Outcomes, leadership_test, roll_under
from rules.classic.hooks import Bottle
from rules.classic.retreat import break_off, flee, unseen
from rules.classic.state import Fighter

TERROR_RANGE = 8


def _free_to_flee(fighter: Fighter) -> bool:
    return fighter.up and all(status.acts and not status.crawls for status in fighter.statuses.values())


def keeps_nerve(battle: Battle, fighter: Fighter, rule: str, clause: str) -> bool:
    """A fighter who fails is broken, and runs at once."""
    if not fighter.alert or fighter.broken or fighter.device:
        return True
    if fearless := fighter.never.get("afraid"):
        battle.log(fearless, f"{fighter.name} {clause}, and feels nothing.")
        return True
    if leadership_test(battle, fighter, rule, f"{fighter.name} {clause}", Outcomes("Holds.", "Broken.")):
        return True
    fighter.broke_on, fighter.overwatch = battle.state.turn, False
    if _free_to_flee(fighter):
        fighter.condition = "standing"
        if fighter.foes:
            break_off(battle, fighter)
        else:
            flee(battle, fighter)
    return False


def keep_fleeing(battle: Battle, fighter: Fighter) -> None:
    """The compulsory move of a fighter who was broken before this turn."""
    able = _free_to_flee(fighter) and fighter.condition == "standing" and not fighter.foes
    if fighter.broken and fighter.broke_on != battle.state.turn and able and not unseen(battle, fighter):
        flee(battle, fighter)


def rally(battle: Battle, fighter: Fighter) -> None:
    if not fighter.broken or fighter.broke_on == battle.state.turn or not fighter.alert or fighter.foes:
        return
    outcomes = Outcomes("Rallied.", "Still broken.")
    if unseen(battle, fighter) and leadership_test(
        battle, fighter, "classic.recovering-nerve", f"{fighter.name} tries to rally", outcomes
    ):
        fighter.broke_on = None


def dread(fighter: Fighter, source: Fighter, *, charged: bool = False) -> str | None:
    """The rule by which another frightens him, if one does."""
    if fighter.has("classic.terror") or fighter.frenzied or "afraid" in fighter.never or not source.alert:
        return None
    hardened = fighter.has("classic.fear")
    if source.has("classic.terror"):
        return "classic.fear" if hardened else "classic.terror"
    if hardened:
        return None
    if source.has("classic.fear"):
        return "classic.fear"
    return "classic.killer-reputation" if charged and source.has("classic.killer-reputation") else None


def dares_to_charge(battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    rule = dread(fighter, target)
    if rule == "classic.terror":
        return keeps_nerve(battle, fighter, rule, f"dreads charging {target.name}")
    outcomes = Outcomes("Charges.", "Stays put, but may still shoot.")
    return not rule or leadership_test(
        battle, fighter, rule, f"{fighter.name} dreads charging {target.name}", outcomes
    )


def face_terror(battle: Battle, fighter: Fighter) -> None:
    for enemy in battle.enemies(fighter):
        if dread(fighter, enemy) == "classic.terror" and within(enemy.at, fighter.at, TERROR_RANGE):
            keeps_nerve(battle, fighter, "classic.terror", f"is near the terrifying {enemy.name}")
            return


def bottle_due(battle: Battle, side: int) -> Bottle:
    gang = battle.gang(side)
    lost = sum(fighter.condition in ("down", "out") for fighter in gang)
    return hooks.BOTTLE.first(battle, side) or Bottle(4 * lost >= len(gang), "classic.bottle")


def holds_bottle(battle: Battle, side: int) -> bool:
    """Roll if the side must. Somebody of it is still up, or the battle would be over."""
    due = bottle_due(battle, side)
    if not due.required:
        return True
    standing = [fighter for fighter in battle.gang(side) if fighter.up]
    stand_in = hooks.STAND_IN_LEADER.first(battle, side)
    leader = next((fighter for fighter in standing if fighter.leader), None)
    best = max(standing, key=lambda fighter: fighter.profile.ld)
    tester = best if stand_in or not leader else leader
    iron_will = any(fighter.leader and fighter.has("classic.iron-will") for fighter in standing)
    return roll_under(
        battle,
        "classic.bottle",
        f"Bottle roll for {battle.state.names[side]}",
        tester.profile.ld,
        f"{tester.name}'s Ld{tester.profile.ld}",
        Outcomes("They fight on.", "They bottle out."),
        dice=2,
        reroll="classic.iron-will" if iron_will else None,
        also=[due.rule, *([stand_in] if stand_in else [])],
    )
