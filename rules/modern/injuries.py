"""Injury dice and what they do to a fighter, and recovery in the End phase."""

from collections.abc import Iterable

from rules.core.checks import Outcomes, roll_over
from rules.core.measure import gap
from rules.modern.battle import Battle
from rules.modern.charts import FLESH_WOUND, INJURIES, OUT, SERIOUS, toxin_needs
from rules.modern.experience import credit, earn
from rules.modern.hits import Hit
from rules.modern.missions import mission_of
from rules.modern.state import Fighter
from rules.modern.tactics import springs

RULE = "modern.injury-dice"


def roll_injuries(battle: Battle, count: int) -> list[str]:
    table = battle.codex.tables["injury-die"]
    return [table.row(face) for face in battle.dice.roll(count)]


def _told(results: Iterable[str]) -> str:
    return ", ".join(results)


def mildest(results: Iterable[str]) -> str:
    return min(results, key=INJURIES.index)


def injure(battle: Battle, hit: Hit, count: int) -> None:
    """Roll so many injury dice for a hit's target, and apply them all."""
    fighter = hit.target
    lethal = "sever" if hit.has("sever") else "melta" if hit.has("melta") and hit.short else ""
    softeners = ["true-grit"] * ("true-grit" in fighter.skills)
    if "bio-booster" in fighter.gear and not fighter.boosted:
        fighter.boosted = True
        softeners.append("bio-booster")
    fewer = min(len(softeners), count - 1)
    choose = len(softeners) > fewer
    count -= fewer
    also = [f"modern.{each}" for each in softeners]
    helped = " and ".join({"true-grit": "True Grit"}.get(each, "a bio-booster") for each in softeners)
    if lethal and not fighter.wounds:
        results = [OUT] * count
        battle.log(f"modern.{lethal}", f"{lethal.capitalize()} needs no injury dice: out of action.")
    else:
        results = roll_injuries(battle, count + choose)
        text = f"Injury for {fighter.name}{f', with {helped}' if helped else ''}: {_told(results)}."
        if hit.kind == "fall" and (rule := mission_of(battle).softens(battle, fighter, results)):
            results = roll_injuries(battle, count + choose)
            text += f" The ground is soft, and the re-roll is {_told(results)}."
            also.append(rule)
        if choose:
            results = [mildest(results)]
            text += f" Keeps the {results[0]}." if results[0] != OUT else ""
        battle.log(RULE, text, also=also)
    if fighter.role != "fighter":
        if OUT in results:
            take_out(battle, fighter, hit.attacker)
        return
    if hit.has("pulverise") and FLESH_WOUND in results:
        outcomes = Outcomes("A flesh wound becomes serious.", "No worse.")
        if roll_over(battle, "modern.pulverise", "Pulverise", toxin_needs(fighter.toughness), outcomes):
            results[results.index(FLESH_WOUND)] = SERIOUS
    if (
        OUT in results
        and fighter.rank in ("leader", "champion")
        and springs(battle, fighter.side, "lucky-charm")
    ):
        results[results.index(OUT)] = SERIOUS
    suffer(battle, fighter, results, hit.attacker)


def suffer(battle: Battle, fighter: Fighter, results: list[str], by: Fighter | None) -> None:
    if OUT in results:
        take_out(battle, fighter, by, results.count(OUT))
        return
    falls = SERIOUS in results and fighter.condition != "down"
    flesh = len(results) - falls
    fighter.flesh_wounds += flesh
    if fighter.toughness <= 0:
        take_out(battle, fighter, by, why="has no Toughness left, and is out of action")
        return
    if flesh:
        battle.log("modern.flesh-wounds", f"{fighter.name} is down to Toughness {fighter.toughness}.")
    if falls:
        knock_down(battle, fighter, by)
    else:
        mission_of(battle).injured(battle, fighter)


def go_prone(battle: Battle, fighter: Fighter, condition: str = "pinned") -> None:
    if fighter.condition == "standing" and fighter.at.z:
        battle.then("teeter", who=fighter.id, at=fighter.at)
    fighter.condition = "down" if condition == "down" else "pinned"


def knock_down(battle: Battle, fighter: Fighter, by: Fighter | None, how: str = "seriously injured") -> None:
    go_prone(battle, fighter, "down")
    battle.log("modern.seriously-injured", f"{fighter.name} is {how}.")
    credit(battle, by, fighter)
    _shake(battle, fighter)


def take_out(
    battle: Battle,
    fighter: Fighter,
    by: Fighter | None,
    lasting: int = 1,
    *,
    why: str = "is out of action",
    rule: str = "modern.out-of-action",
) -> None:
    fighter.condition, fighter.felled_by = "out", by.id if by else ""
    fighter.ready = fighter.burning = False
    if fighter.role != "fighter":
        mission_of(battle).destroyed(battle, fighter, by)
        return
    fighter.lasting = lasting
    battle.log(rule, f"{fighter.name} {why}.")
    credit(battle, by, fighter)
    _shake(battle, fighter)


def _shake(battle: Battle, fighter: Fighter) -> None:
    battle.then("nerve", who=fighter.id, at=fighter.at)
    mission_of(battle).injured(battle, fighter)


def recover(battle: Battle, fighter: Fighter, helpers: list[Fighter]) -> Fighter | None:
    """One fighter's recovery roll. Whichever of the ``helpers`` assists is returned."""
    near = [each for each in helpers if gap(each.at, fighter.at) <= 1 + 1e-6 and battle.is_active(each)]
    helper = max(near, key=lambda each: "medicae-kit" in each.gear, default=None)
    kit = helper is not None and "medicae-kit" in helper.gear
    results = roll_injuries(battle, 1 + (helper is not None) + kit)
    result = mildest(results)
    helped = f", helped by {helper.name}{' with a medicae kit' * kit}" if helper else ""
    text = f"{fighter.name} tries to recover{helped}: {_told(results)}."
    text += {FLESH_WOUND: " Comes round, pinned.", SERIOUS: " Stays down.", OUT: ""}[result]
    also = ["modern.assisted-recovery"] * bool(helper) + ["modern.medicae-kit"] * kit
    battle.log("modern.recovery", text, also=also)
    if result == FLESH_WOUND:
        fighter.condition, fighter.webbed = "pinned", False
    if result == OUT:
        take_out(battle, fighter, None)
    elif helper is None:
        suffer(battle, fighter, [FLESH_WOUND], None)
    elif result == FLESH_WOUND:
        earn(battle, helper, 1, f"helping {fighter.name} up")
    return helper
