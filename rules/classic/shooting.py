"""Firing a weapon, from the hit roll to the ammo roll."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules.classic import hooks
from rules.classic.aiming import rolls_to_hit
from rules.classic.ammo import ammo_roll
from rules.classic.battle import BASE, Battle, Shot, within
from rules.classic.checks import Outcomes, explained, roll_over
from rules.classic.odds import LONGEST_SHOT, rough_hit_chance, second_die_needs
from rules.classic.sights import ducks, unducked_chance
from rules.classic.state import Fighter, Weapon
from rules.classic.templates import burst, flame, hit_of, scatter, teardrop
from rules.classic.wounds import harm_chance, strike
from rules.core.events import Gamble, Trace
from rules.core.geometry import nearest_on
from rules.core.names import counted

SPREAD_RANGE = 4
STRAY_RANGE = 0.5
PELLET_RANGE = 0.5
ROOF = "classic.unsafe-roof"


@contextmanager
def volley(battle: Battle, shooter: Fighter, aimed_at: list[Fighter]) -> Iterator[None]:
    """Wraps one shooting attack, and tells the factions what came of it."""
    struck, injured = len(battle.struck), len(battle.injured)
    yield
    hooks.AFTER_VOLLEY.all(
        battle, hooks.Volley(shooter, aimed_at, battle.struck[struck:], battle.injured[injured:])
    )


def fire(
    battle: Battle,
    shot: Shot,
    rule: str = "classic.shooting",
    *,
    spread: Sequence[Shot] = (),
    dice: int | None = None,
    borrowed: bool = False,
) -> None:
    """Sustained fire rolls ``dice`` (all, by default) and deals its shots out to the target and the spread.

    A ``borrowed`` shot only uses the weapon's profile: it is a single shot, and costs the weapon nothing.
    """
    shooter, weapon, mode = shot.shooter, shot.weapon, shot.mode
    if shooter.hidden:
        shooter.hidden = False
        battle.log("classic.hiding", f"{shooter.name} gives up hiding to shoot.")
    aims = [shot, *spread]
    with volley(battle, shooter, [each.target for each in aims if each.target]):
        sixes = 0
        if mode.template == "flame":
            flame(battle, shot, _opening(battle, shot, rule), [rule, *_rules_of(shot)])
            sixes = 1
        elif not rolls_to_hit(mode) and shot.target:
            battle.log("classic.placed", f"{shooter.name} sets {weapon.name} on {shot.target.name}.")
            strike(battle, hit_of(shot, shot.target))
        else:
            for each in _shots(battle, aims, 0 if borrowed else mode.sustained if dice is None else dice):
                if each.target is None or each.target.present:
                    sixes += _resolve(battle, each, rule) == 6
        if not borrowed:
            _spend(battle, shot, sixes)
    if not borrowed and shakes_roof(battle, weapon) and not battle.roof_falling:
        outcomes = Outcomes("It gives way.", "It holds.")
        battle.roof_falling = roll_over(battle, ROOF, "The roof may come down", 4, outcomes)


def shakes_roof(battle: Battle, weapon: Weapon) -> bool:
    loud = weapon.kind in ("heavy", "grenade") or weapon.rule == "classic.grenade-launcher"
    return loud and ROOF in battle.state.conditions


def _shots(battle: Battle, aims: list[Shot], dice: int) -> list[Shot]:
    if not dice:
        return aims[:1]
    number = sum(battle.dice.d3() for _ in range(dice))
    text = f"{aims[0].shooter.name} opens sustained fire: {dice}D3 gives {counted(number, 'shot')}."
    battle.log("classic.sustained-fire", text)
    return [aim for place, aim in enumerate(aims) for _ in range(place, number, len(aims))]


def _spend(battle: Battle, shot: Shot, sixes: int) -> None:
    shooter, weapon = shot.shooter, shot.weapon
    if "classic.recharge" in shot.mode.rules:
        # A shot on overwatch belongs to the turn in which the overwatch was set.
        weapon.ready_on = battle.next_turn_of(shooter) + 2
        battle.log("classic.recharge", f"{shooter.name}'s {weapon.name} must recharge next turn.")
    if "classic.one-shot" in shot.mode.rules:
        weapon.lost = "out of ammo"
        battle.log("classic.one-shot", f"{shooter.name}'s {weapon.name} is empty.")
    for _ in range(sixes):
        ammo_roll(battle, shot)


def _rules_of(shot: Shot) -> list[str]:
    thrown = ["classic.grenades"] if shot.weapon.kind == "grenade" else []
    return [shot.weapon.rule, *shot.mode.rules, *shot.rules, *thrown]


def _opening(battle: Battle, shot: Shot, rule: str) -> str:
    shooter = shot.shooter
    verb = "throws" if shot.weapon.kind == "grenade" else "fires"
    weapon = "" if shooter.device else f" {shot.weapon.label(shot.mode)}"
    watching = ", on overwatch," if rule == "classic.overwatch" else ""
    mark = shot.target.name if shot.target else battle.square(shot.at)
    return f"{shooter.name}{watching} {verb}{weapon} at {mark}"


def _resolve(battle: Battle, shot: Shot, rule: str) -> int:
    """One roll to hit and all that follows from it. Returns the die."""
    shooter, target, needs = shot.shooter, shot.target, max(2, shot.needs)
    die = battle.dice.d6()
    hit, wanted, rolled = die >= needs, f"{needs}+", str(die)
    also = ["classic.to-hit", *_rules_of(shot)]
    if needs > 6:
        also.append("classic.seven-plus")
        wanted = (
            f"{needs}, a 6 then {second_die_needs(needs)}+" if needs <= LONGEST_SHOT else f"{needs}, too many"
        )
        if die == 6 and needs <= LONGEST_SHOT:
            second = battle.dice.d6()
            hit, rolled = second >= second_die_needs(needs), f"6 then {second}"
    battle.log(
        rule,
        f"{_opening(battle, shot, rule)}: needs {wanted} {explained(f'BS{shooter.bs}', shot.modifiers)}, "
        f"rolls {rolled}. {'Hit' if hit else 'Miss'}.",
        modifiers=shot.modifiers,
        also=also,
        trace=Trace("hit" if hit else "miss", shooter.side, (shooter.at, shot.at)),
        gamble=Gamble(shooter.side, rough_hit_chance(needs), int(hit)),
    )
    shot.landed |= hit
    if shot.mode.template:
        if hit:
            burst(battle, shot, shot.at, target)
        else:
            scatter(battle, shot)
    elif hit and target:
        for victim in _victims(battle, shot, target):
            if not ducks(battle, shot, victim):
                strike(battle, hit_of(shot, victim))
    elif die == 1:
        _stray(battle, shot)
    return die


def _victims(battle: Battle, shot: Shot, target: Fighter) -> list[Fighter]:
    if target.foes:
        among = battle.combat(target)
        target = battle.dice.pick(among)
        text = f"The shot goes into a combat of {len(among)} and strikes {target.name}."
        battle.log("classic.shooting-into-combat", text)
    if "classic.pellets" not in shot.mode.rules:
        return [target]
    beside = [
        other
        for other in battle.present()
        if other is not target and other is not shot.shooter and within(other.at, target.at, PELLET_RANGE)
    ]
    for other in beside:
        battle.log("classic.pellets", f"The pellets catch {other.name} too.")
    return [target, *beside]


def _stray(battle: Battle, shot: Shot) -> None:
    shooter = shot.shooter
    exposed = [
        friend
        for friend in battle.friends(shooter)
        if (point := nearest_on(shooter.at, shot.at, friend.at)) != shooter.at
        and math.dist(point, friend.at) <= STRAY_RANGE + BASE / 2
    ]
    if not exposed:
        return
    die = battle.dice.d6()
    victim = battle.dice.pick(exposed) if die == 1 else None
    outcome = f"It strikes {victim.name}." if victim else "It goes wide."
    battle.log("classic.stray-shot", f"A friend is near the line of fire: a 1 hits, rolls {die}. {outcome}")
    if victim:
        strike(battle, hit_of(shot, victim))


def forecast(battle: Battle, shot: Shot) -> tuple[float, float]:
    """The chances that one roll hits its target, and that it hits and harms him."""
    target = shot.target
    if shot.mode.template == "flame":
        hit = {"wholly": 1.0, "partly": 0.5, None: 0.0}[teardrop(battle, shot.shooter, shot.at)(shot.at)]
    else:
        hit = rough_hit_chance(shot.needs) if rolls_to_hit(shot.mode) else 1.0
    hit *= unducked_chance(battle, shot)
    if target is None or shot.mode.effect not in (None, "plasma"):
        return hit, 0.0
    if target.foes and not shot.mode.template:
        hit /= len(battle.combat(target))
    return hit, hit * harm_chance(battle, hit_of(shot, target))
