"""Pinning, injury rolls, recovery, and going down or out of action."""

from typing import Literal

from rules.classic import hooks
from rules.classic.battle import Battle, Hit, Stumble, within
from rules.classic.odds import HIGH_IMPACT, InjuryChart
from rules.classic.state import Fighter, Status

Injury = Literal["flesh wound", "down", "comatose", "out of action"]

NERVE_RANGE = 2
_WORST_LAST: tuple[Injury, ...] = ("flesh wound", "down", "comatose", "out of action")
_POISONED = Status(label="poisoned")
_COMATOSE = Status(label="comatose", acts=False)


def stumble(battle: Battle, fighter: Fighter, *, knocked_back: bool = False, six_fails: bool = False) -> None:
    owed = battle.stumbles.get(fighter.id, Stumble())
    battle.stumbles[fighter.id] = Stumble(owed.knocked_back or knocked_back, owed.six_fails or six_fails)


def pin(battle: Battle, fighter: Fighter, *, knocked_back: bool = False) -> None:
    fighter.overwatch = False
    if not fighter.up or fighter.device or fighter.foes:
        return
    if rule := fighter.never.get("pinned"):
        battle.log(rule, f"{fighter.name} is not pinned.")
        return
    if fighter.condition == "standing":
        battle.log("classic.pinning", f"{fighter.name} is pinned.")
    fighter.condition = "pinned"
    fighter.turn.began_pinned = False
    stumble(battle, fighter, knocked_back=knocked_back)


def _shake_friends(battle: Battle, fighter: Fighter) -> None:
    battle.shaken += [
        (friend, "classic.nerve", f"sees {fighter.name} fall")
        for friend in battle.friends(fighter)
        if within(friend.at, fighter.at, NERVE_RANGE)
    ]


def knock_down(battle: Battle, fighter: Fighter, hit: Hit | None = None) -> None:
    if not fighter.up:
        return
    fighter.condition, fighter.overwatch = "down", False
    _blame(fighter, hit)
    stumble(battle, fighter, knocked_back=bool(hit and "classic.knock-back" in hit.mode.rules))
    _shake_friends(battle, fighter)
    hooks.FELLED.all(battle, fighter)


def take_out(battle: Battle, fighter: Fighter, hit: Hit | None = None, *, close: bool = False) -> None:
    """Friends nearby test their nerve whether or not he was down already."""
    fighter.condition, fighter.overwatch, fighter.hidden, fighter.broke_on = "out", False, False, None
    _blame(fighter, hit)
    fighter.taken_out_close = close or bool(
        hit and (hit.kind == "close" or hit.rule == "classic.hurl-opponent")
    )
    battle.disengage(fighter)
    if not fighter.device:
        _shake_friends(battle, fighter)
    hooks.FELLED.all(battle, fighter)
    fighter.statuses = {}


def _blame(fighter: Fighter, hit: Hit | None) -> None:
    if hit and hit.attacker:
        fighter.taken_out_by, fighter.taken_out_with = hit.attacker.id, hit.rule


def _read(chart: InjuryChart, die: int, toxic: bool) -> Injury:
    if die >= chart.out_from:
        return "out of action"
    if die <= chart.flesh_wound_up_to:
        return "flesh wound"
    return "comatose" if toxic and die == 5 else "down"


def _chart(
    fighter: Fighter, toxic: bool, aid: str | None, high_impact: bool
) -> tuple[InjuryChart, list[str]]:
    """``aid`` is a bio-booster or a medi-pack."""
    flesh, rules = (2, ["classic.toxic"]) if toxic else (1, [])
    if aid:
        flesh = 4 if aid == "classic.medi-pack" else 3
        rules.append(aid)
    if fighter.has("classic.true-grit"):
        flesh += 1
        rules.append("classic.true-grit")
    if high_impact:
        rules.append("classic.high-impact")
    return InjuryChart(flesh, 5 if high_impact else 6), rules


def _bands(chart: InjuryChart) -> str:
    if chart == InjuryChart():
        return ""
    flesh = "1" if chart.flesh_wound_up_to == 1 else f"1-{chart.flesh_wound_up_to}"
    return f" (flesh wound on {flesh}, out on {'6' if chart.out_from == 6 else f'{chart.out_from}-6'})"


def _crack_shot(battle: Battle, hit: Hit, injury: Injury) -> bool:
    shooter = hit.attacker
    if (
        hit.kind != "shot"
        or not shooter
        or not shooter.has("classic.crack-shot")
        or shooter.side == hit.target.side
    ):
        return False
    order = battle.order(shooter.side, "crack-shot")
    return (order == "flesh" and injury == "flesh wound") or (order == "all" and injury != "out of action")


def _roll_injury(battle: Battle, hit: Hit, toxic: bool) -> Injury:
    fighter = hit.target
    booster = "classic.bio-booster"
    boosted = fighter.has(booster) and booster not in fighter.used
    if boosted:
        fighter.used.append(booster)
    high_impact = hit.kind == "shot" and hit.strength >= HIGH_IMPACT
    chart, also = _chart(fighter, toxic, booster if boosted else None, high_impact)
    if any("classic.weapon-reload" in weapon.attachments for weapon in fighter.weapons):
        chart = chart._replace(out_from=5)
        also.append("classic.weapon-reload")
    die = battle.dice.d6()
    rolled = str(die)
    if _crack_shot(battle, hit, _read(chart, die, toxic)):
        die = battle.dice.d6()
        rolled += f", re-rolled by Crack Shot to {die}"
        also.append("classic.crack-shot")
    injury = _read(chart, die, toxic)
    if injury == "down" and "classic.power-maul" in hit.mode.rules:
        injury = "out of action"
        also.append("classic.power-maul")
    if fighter.condition == "down":
        also.append("classic.wounding-the-downed")
    what = f"Injury roll for {fighter.name}{', with bio-booster' if boosted else ''}{_bands(chart)}"
    harmless = ", with no penalty" if toxic and injury == "flesh wound" else ""
    battle.log("classic.injury", f"{what}: {rolled}. {injury.capitalize()}{harmless}.", also=also)
    return injury


def _flesh_wounds(battle: Battle, fighter: Fighter, number: int, hit: Hit | None) -> None:
    if rule := fighter.never.get("flesh-wounded"):
        battle.log(rule, f"{fighter.name} ignores the flesh wound.")
        return
    fighter.flesh_wounds += number
    if fighter.flesh_wounds >= max(fighter.profile.ws, fighter.profile.bs):
        battle.log("classic.flesh-wound", f"{fighter.name} has no WS or BS left, and is out of action.")
        take_out(battle, fighter, hit)
    else:
        battle.log("classic.flesh-wound", f"{fighter.name} now has WS{fighter.ws} and BS{fighter.bs}.")


def lose_wounds(battle: Battle, hit: Hit, damage: int) -> None:
    """One injury roll for the last wound and one for each beyond it. The worst stands."""
    fighter = hit.target
    rolls = damage - max(0, fighter.wounds - 1)
    fighter.wounds = max(0, fighter.wounds - damage)
    if fighter.wounds:
        battle.log(
            "classic.wound", f"{fighter.name} has {fighter.wounds} of {fighter.profile.w} wounds left."
        )
        return
    if fighter.device:
        battle.log("classic.wound", f"{fighter.name} is destroyed.")
        take_out(battle, fighter, hit)
        return
    battle.injured.append(fighter)
    toxic = "classic.toxic" in hit.mode.rules
    injuries: list[Injury] = []
    while len(injuries) < rolls and "out of action" not in injuries:
        injuries.append(_roll_injury(battle, hit, toxic))
    worst = max(injuries, key=_WORST_LAST.index)
    if worst == "out of action":
        take_out(battle, fighter, hit)
        return
    if "flesh wound" in injuries and not toxic:
        _flesh_wounds(battle, fighter, injuries.count("flesh wound"), hit)
    if worst != "flesh wound" and fighter.present:
        if toxic and fighter.statuses.get("classic.toxic") != _COMATOSE:
            fighter.statuses["classic.toxic"] = _COMATOSE if worst == "comatose" else _POISONED
        knock_down(battle, fighter, hit)


def roll_recovery(battle: Battle, fighter: Fighter) -> None:
    toxic = "classic.toxic" in fighter.statuses
    chart, also = _chart(fighter, toxic, "classic.medi-pack" if fighter.turn.treated else None, False)
    die = battle.dice.d6()
    injury = _read(chart, die, toxic)
    pinned = "pinned" not in fighter.never
    outcome = {"flesh wound": f"Comes round{', pinned' * pinned}", "down": "Still down"}.get(
        injury, injury.capitalize()
    )
    battle.log(
        "classic.recovery", f"Recovery roll for {fighter.name}{_bands(chart)}: {die}. {outcome}.", also=also
    )
    if injury == "out of action":
        take_out(battle, fighter)
    elif injury == "flesh wound":
        fighter.condition = "pinned" if pinned and not fighter.foes else "standing"
        fighter.turn.began_pinned = False
        if not fighter.statuses.pop("classic.toxic", None):
            _flesh_wounds(battle, fighter, 1, None)
    elif toxic:
        fighter.statuses["classic.toxic"] = _COMATOSE if injury == "comatose" else _POISONED
