"""Hiding, and being spotted."""

from rules.classic import hooks
from rules.classic.battle import Battle, within
from rules.classic.checks import held
from rules.classic.state import Fighter
from rules.core.catalogue import catalogue
from rules.core.geometry import Point
from rules.core.sight import Cover

_DETECTORS = {"classic.bio-scanner": 3, "classic.infra-goggles": 2}


def watchers(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """The enemies who could notice him: fighters who are up and about, and machines with a gun."""
    return [
        other
        for other in battle.present()
        if other.side != fighter.side
        and other.alert
        and (not other.device or any(not weapon.lost for weapon in other.weapons))
    ]


def never_hides(fighter: Fighter) -> tuple[str, str] | None:
    """What keeps him from hiding anywhere: a rule and a clause."""
    rule = fighter.never.get("hides")
    return (rule, f"the {catalogue()[rule].title} rule forbids it") if rule else None


def giveaway(
    battle: Battle, fighter: Fighter, at: Point, camouflaged: bool, among: list[Fighter] | None = None
) -> tuple[str, str] | None:
    """What would show him up if he hid there: a rule and a clause."""
    if fighter.never and (habit := never_hides(fighter)):
        return habit
    for enemy in watchers(battle, fighter) if among is None else among:
        if not enemy.device:
            if within(enemy.at, at, enemy.initiative):
                return "classic.hiding", f'{enemy.name} is within {enemy.initiative}"'
            gear = held(enemy, *_DETECTORS) if enemy.side != battle.state.jammed else None
            if gear and within(enemy.at, at, reach := enemy.initiative * _DETECTORS[gear]):
                return gear, f'{enemy.name} has detection gear that reaches {reach}"'
        if not camouflaged and battle.sight(enemy, at) is Cover.NONE:
            return "classic.hiding", f"{enemy.name} has a clear view"
    return None


def spot(battle: Battle, fighter: Fighter, by: Fighter | None = None) -> None:
    """Reveal a hidden fighter if an enemy, or that enemy, has found him."""
    camouflage = hooks.CAMOUFLAGE.first(battle, fighter)
    if found := giveaway(battle, fighter, fighter.at, bool(camouflage), [by] if by else None):
        fighter.hidden = False
        battle.log(
            found[0], f"{fighter.name} is spotted: {found[1]}.", also=[camouflage] if camouflage else []
        )


def spot_everyone(battle: Battle) -> None:
    for fighter in battle.state.fighters:
        if fighter.hidden:
            spot(battle, fighter)


def hide(battle: Battle, fighter: Fighter) -> None:
    camouflage = hooks.CAMOUFLAGE.first(battle, fighter)
    if found := giveaway(battle, fighter, fighter.at, bool(camouflage)):
        fighter.hidden = False
        battle.log(found[0], f"{fighter.name} cannot hide: {found[1]}.")
        return
    also = [camouflage] if camouflage else []
    if fighter.turn.pace == "run":
        also.append("classic.dive")
    fighter.hidden = True
    fighter.turn.busy = fighter.turn.busy or "hid this turn"
    battle.log("classic.hiding", f"{fighter.name} hides.", also=also)
