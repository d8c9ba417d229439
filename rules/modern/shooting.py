"""A ranged attack, from target priority to the ammo test."""

import math
from collections.abc import Sequence
from itertools import cycle, islice

from rules.core.checks import Outcomes, explained
from rules.core.events import Gamble, Modifier, Trace
from rules.core.geometry import bearing, in_arc, inches, nearest_on
from rules.core.names import counted
from rules.core.shapes import BASE_RADIUS
from rules.core.sight import Cover
from rules.modern.aiming import Shot, aim, is_area, rival
from rules.modern.ammo import check_ammo
from rules.modern.areas import burst, engulf, named, scatter, teardrop, touched
from rules.modern.battle import VISION_ARC, Battle, faces_toward
from rules.modern.charts import AMMO_FACE, FIREPOWER
from rules.modern.checks import check
from rules.modern.hits import Hit
from rules.modern.missions import mission_of
from rules.modern.state import Fighter
from rules.modern.traps import shot_trap
from rules.modern.wounds import strike

TWIN = Modifier("modern.twin-guns", -1, "two sidearms")


def fire(
    battle: Battle, shots: Sequence[Shot], spread: Sequence[Fighter] = (), dice: int | None = None
) -> None:
    """One shot, or one from each of two sidearms at the same target."""
    first = shots[0]
    shooter = first.shooter
    if not shooter.prone:
        shooter.facing = bearing(shooter.at, first.at)
    if (forced := _redirected(battle, first)) is not None:
        aimed = (aim(battle, shooter, each.carried, each.number, forced) for each in shots)
        shots, spread = [each for each in aimed if isinstance(each, Shot)], ()
    twin = len(shots) > 1
    facing = [each.id for each in battle.creatures() if faces_toward(each, shooter.at)]
    for shot in shots:
        shot.modifiers += [TWIN] * twin
        shot.faced_by = facing
        if shooter.present:
            symbols = (
                _flame(battle, shot) if "template" in shot.mode.traits else _shoot(battle, shot, spread, dice)
            )
            check_ammo(battle, shooter, shot.carried, shot.number, symbols)


def _redirected(battle: Battle, shot: Shot) -> Fighter | None:
    shooter = shot.shooter
    if "reckless" in shot.mode.traits and shot.target:
        in_view = [
            each
            for each in battle.creatures()
            if each is not shooter
            and (shooter.prone or in_arc(shooter.at, shooter.facing, VISION_ARC, each.at))
            if isinstance(aim(battle, shooter, shot.carried, shot.number, each), Shot)
        ]
        victim = battle.dice.pick(in_view or [shot.target])
        battle.log(
            "modern.reckless", f"The {shot.carried.weapon.name} is Reckless: it swings to {victim.name}."
        )
        return victim
    nearer = rival(battle, shot)
    if nearer is None or nearer.target is None or shot.target is None:
        return None
    what = f"{shooter.name} tries to ignore {nearer.target.name} for {shot.target.name}"
    outcomes = Outcomes("Keeps a cool head.", f"Must shoot {nearer.target.name}.")
    return None if check(battle, shooter, "cl", "modern.target-priority", what, outcomes) else nearer.target


def hit_of(shot: Shot, victim: Fighter, die: int | None = None, again: bool = False) -> Hit:
    mode, shooter = shot.mode, shot.shooter
    strength = shooter.profile.s + mode.bonus if mode.strength is None else mode.strength
    rule = shot.carried.weapon.rule
    hit = Hit(victim, mode, strength, "shot", rule, shooter, shooter.at, die, shot.bonus, shot.short)
    hit.again, hit.front = again, victim.id in shot.faced_by
    return hit


def _declared(battle: Battle, shot: Shot) -> tuple[str, list[str]]:
    shooter, mode = shot.shooter, shot.mode
    name = shot.target.name if shot.target else battle.square(shot.at)
    verb, weapon = "throws" if mode.throw else "fires", shot.carried.weapon.label(mode)
    article = "an" if weapon[0].lower() in "aeiou" else "a"
    also = [shot.carried.weapon.rule, *(["modern.unwieldy"] * ("unwieldy" in mode.traits))]
    if only := mission_of(battle).only_target(battle, shooter):
        also.append(only[1])
    return f"{shooter.name} {verb} {article} {weapon} at {name}, {inches(shot.distance)} away", also


def _firepower(battle: Battle, shot: Shot, dice: int | None) -> tuple[int, int, str]:
    """The hits that a success scores, the ammo symbols, and what to tell of them."""
    mode = shot.mode
    if "grenade" in mode.traits:
        return 1, 0, ""
    rapid = 0 if is_area(mode) else mode.rapid
    rolled = battle.dice.roll(max(1, min(rapid, rapid if dice is None else dice)))
    hits, symbols = sum(FIREPOWER[face - 1] for face in rolled) if rapid else 1, rolled.count(AMMO_FACE)
    shown = [counted(hits, "shot")] * bool(rapid) + [counted(symbols, "ammo symbol")] * bool(symbols)
    return hits, symbols, f" Firepower: {', '.join(shown)}." if shown else ""


def _flame(battle: Battle, shot: Shot) -> int:
    shooter = shot.shooter
    what, also = _declared(battle, shot)
    shape = teardrop(battle, shooter.at, shot.at)
    victims = touched(battle, shape.template(battle.terrain))
    _, symbols, firepower = _firepower(battle, shot, None)
    text = f"{what}. The template hits {named(victims)}.{firepower}"
    battle.log("modern.template", text, also=also, trace=shape.trace(shooter.side))
    engulf(battle, victims, shooter.at, lambda victim: hit_of(shot, victim))
    return symbols


def _roll_to_hit(battle: Battle, shot: Shot) -> tuple[int | None, str]:
    """The natural die of a hit, and the dice in words."""
    die = battle.dice.d6()
    if shot.needs <= 6:
        return die if die >= max(2, shot.needs) else None, str(die)
    if die < 6:
        return None, str(die)
    die = battle.dice.d6()
    return die if die >= max(2, shot.shooter.profile.bs) else None, f"6, then {die}"


def _shoot(battle: Battle, shot: Shot, spread: Sequence[Fighter], dice: int | None) -> int:
    shooter, mode, skill = shot.shooter, shot.mode, shot.shooter.profile.bs
    what, also = _declared(battle, shot)
    die, rolled = _roll_to_hit(battle, shot)
    chance = (7 - max(2, shot.needs)) / 6 if shot.needs <= 6 else (7 - max(2, skill)) / 36
    tried = Gamble(shooter.side, chance, int(die is not None))
    if die is None and "master-crafted" in mode.traits and not shot.carried.rerolled:
        shot.carried.rerolled = True
        die, again = _roll_to_hit(battle, shot)
        rolled += f", and {again} on the Master-crafted re-roll"
        also.append("modern.master-crafted")
    hits, symbols, firepower = _firepower(battle, shot, dice)
    needs = f"{max(2, shot.needs)}+" if shot.needs <= 6 else f"a 6 and then {skill}+"
    also += ["modern.improbable-shots"] * (shot.needs > 6) + ["modern.rapid-fire"] * bool(mode.rapid)
    battle.log(
        "modern.to-hit",
        f"{what}: needs {needs} {explained(f'BS {skill}+', shot.modifiers)}, rolls {rolled}. "
        f"{'Miss' if die is None else 'Hit'}.{firepower}",
        modifiers=shot.modifiers,
        also=["modern.shooting", *also],
        gamble=tried,
        trace=Trace("miss" if die is None else "hit", shooter.side, (shooter.at, shot.at)),
    )
    if is_area(mode):
        if centre := shot.at if die else scatter(battle, shooter, shot.at):
            burst(battle, centre, mode, shooter.side, lambda victim: hit_of(shot, victim))
    elif shot.target and die is None:
        _stray(battle, shot, shot.target, hits)
    elif shot.target and shot.target.role == "frag trap":
        shot_trap(battle, shot.target)
    elif shot.target:
        _land(battle, shot, list(islice(cycle([shot.target, *spread]), hits)), die)
    return symbols


def _land(battle: Battle, shot: Shot, victims: list[Fighter], die: int | None) -> None:
    for number, victim in enumerate(victims):
        hit = hit_of(shot, victim, die, again=any(each is victim for each in victims[:number]))
        strike(battle, hit)


def at_risk(battle: Battle, shot: Shot, target: Fighter) -> list[Fighter]:
    """Those whom a miss might hit, from the shooter outward."""
    start, engaged = shot.shooter.at, battle.foes(target)

    def in_line(other: Fighter) -> bool:
        foot = nearest_on(start, shot.at, other.at)
        if foot in (start, shot.at) or math.dist(foot, other.at) > 1 + BASE_RADIUS:
            return False
        return battle.sight(start, other.at) is not Cover.BLOCKED

    others = (each for each in battle.creatures() if each is not shot.shooter and each is not target)
    found = [each for each in others if any(each is foe for foe in engaged) or in_line(each)]
    return sorted(found, key=lambda each: math.dist(start, each.at))


def _stray(battle: Battle, shot: Shot, target: Fighter, hits: int) -> None:
    exposed, struck = at_risk(battle, shot, target), []
    for _ in range(hits):
        for other in exposed:
            die = battle.dice.d6()
            outcome = "Hit." if die <= 3 else "It passes by."
            battle.log(
                "modern.stray-shots", f"A stray shot at {other.name}: hits on 1-3, rolls {die}. {outcome}"
            )
            if die <= 3:
                struck.append(other)
                break
    _land(battle, shot, struck, None)
