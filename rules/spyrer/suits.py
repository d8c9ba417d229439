"""What the hunting suits do in battle, and the rules that every Spyrer team plays by."""

from dataclasses import replace

from rules.classic import hooks
from rules.classic.aiming import line_up, look
from rules.classic.battle import Battle, Hit, Shot, gap, in_front
from rules.classic.hooks import Bottle, Gait, Save
from rules.classic.shooting import fire
from rules.classic.state import Fighter
from rules.core.events import Modifier
from rules.core.geometry import bearing, compass, turn_between
from rules.core.paths import Mobility

FACTION = "spyrer"
REFLEX_TURN = 45
_ENERGY = ("laser", "plasma", "melta")


@hooks.SAVE.add
def _force_field(battle: Battle, hit: Hit) -> Save | None:
    target, boost = hit.target, "spyrer.power-field-strengthened"
    if hit.kind != "shot" or not target.has("spyrer.force-field"):
        return None
    if target.has(boost):
        return Save(
            "spyrer.force-field", "force field", 6 - int(battle.figure(boost, "bonus")), also=(boost,)
        )
    return Save("spyrer.force-field", "force field", 6)


@hooks.SAVE.add
def _mirror_shield(_battle: Battle, hit: Hit) -> Save | None:
    target, attacker = hit.target, hit.attacker
    if not target.has("spyrer.mirror-shield") or hit.kind == "mishap" or attacker is None:
        return None
    return Save("spyrer.mirror-shield", "mirror shield", 4, True) if in_front(target, attacker.at) else None


@hooks.AFTER_SAVE.add
def _fire_back(battle: Battle, hit: Hit, save: Save) -> None:
    jakara, attacker, weapon = hit.target, hit.attacker, hit.weapon
    if save.rule != "spyrer.mirror-shield" or hit.kind != "shot" or not (attacker and weapon):
        return
    enhanced = hit.mode.nature == "kinetic" and jakara.has("spyrer.enhanced-mirror-shield")
    willing = attacker.side != jakara.side and battle.order(jakara.side, "mirror-shield") == "return"
    if not ((hit.mode.nature in _ENERGY or enhanced) and willing and jakara.alert and attacker.present):
        return
    sighting = look(battle, jakara, attacker.at)
    if shot := sighting and line_up(battle, jakara, weapon, hit.mode, attacker, sighting):
        also = ["spyrer.enhanced-mirror-shield"] if enhanced else []
        battle.log("spyrer.mirror-shield", f"{jakara.name}'s shield throws the shot back.", also=also)
        fire(battle, shot, "spyrer.mirror-shield", borrowed=True)


@hooks.PARRY.add
def _shield_parry(fighter: Fighter) -> str | None:
    return "spyrer.mirror-shield" if fighter.has("spyrer.mirror-shield") else None


@hooks.END_OF_MOVEMENT.add
def _reflexes(battle: Battle) -> None:
    """She brings the shield round toward the nearest enemy who can see her."""
    for jakara in battle.gang(1 - battle.state.active):
        if not (jakara.has("spyrer.heightened-reflexes") and jakara.alert):
            continue
        seen = [enemy for enemy in battle.enemies(jakara) if enemy.alert and battle.sees(jakara, enemy)]
        threat = min(seen, key=lambda enemy: gap(jakara.at, enemy.at), default=None)
        if threat and not in_front(jakara, threat.at):
            turn = turn_between(jakara.facing, bearing(jakara.at, threat.at))
            jakara.facing = (jakara.facing + max(-REFLEX_TURN, min(REFLEX_TURN, turn))) % 360
            text = f"{jakara.name} swings toward {threat.name}, and faces {compass(jakara.facing)}."
            battle.log("spyrer.heightened-reflexes", text)


@hooks.GAIT.add
def _wings_and_threads(fighter: Fighter, on_foot: Mobility) -> Gait | None:
    if fighter.has("spyrer.wings"):
        return Gait(replace(on_foot, flies=True), "spyrer.wings")
    if fighter.has("spyrer.web-climb"):
        return Gait(replace(on_foot, climbs=True), "spyrer.web-climb", "climbed by thread this turn")
    return None


@hooks.CAMOUFLAGE.add
def _keeps_still(_battle: Battle, fighter: Fighter) -> str | None:
    return "spyrer.chameleon" if fighter.has("spyrer.chameleon") and not fighter.turn.distance else None


@hooks.HIT_MODIFIER.add
def _hard_to_see(_battle: Battle, shot: Shot) -> Modifier | None:
    target = shot.target
    rule = "spyrer.chameleon" if shot.long else "spyrer.enhanced-chameleon-powers"
    if target and target.has(rule):
        return Modifier(rule, -1, "chameleon wings")
    return _cloak(target) if target else None


@hooks.SCORE_MODIFIER.add
def _hard_to_strike(_battle: Battle, _fighter: Fighter, foe: Fighter) -> Modifier | None:
    return _cloak(foe)


def _cloak(fighter: Fighter) -> Modifier | None:
    rule = "spyrer.chameleon-cloak"
    return Modifier(rule, -1, "chameleon cloak") if fighter.has(rule) else None


@hooks.ESCAPES_ALONE.add
def _self_reliant(fighter: Fighter) -> str | None:
    return "spyrer.pinning" if fighter.has("spyrer.pinning") else None


@hooks.STAND_IN_LEADER.add
def _no_set_leader(battle: Battle, side: int) -> str | None:
    return "spyrer.leadership" if battle.state.factions[side] == FACTION else None


@hooks.BOTTLE.add
def _easily_disheartened(battle: Battle, side: int) -> Bottle | None:
    if battle.state.factions[side] != FACTION:
        return None
    gang = battle.gang(side)
    if any(fighter.up and "spyrer.asleep" in fighter.statuses for fighter in gang):
        return Bottle(False, "spyrer.home-defence-end")
    return Bottle(any(fighter.condition in ("down", "out") for fighter in gang), "spyrer.bottle")


@hooks.NO_EXPERIENCE.add
def _past_learning(fighter: Fighter) -> str | None:
    return "spyrer.elder" if fighter.has("spyrer.elder") else None
