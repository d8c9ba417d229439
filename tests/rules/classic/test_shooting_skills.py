"""The skills that change who may fire what, how often and how well."""

import pytest

from rules.classic.actions import Charge, Go, Shoot
from rules.core.engine import SetOrder
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, assert_hits_on, duel, east, refused, screen


def shots_fired(arena, kane):
    """Fire the first shot in his menu for as long as there is one. Each hits and takes a wound."""
    brakk = arena.brakk(east(6), w=9, t=-2)
    arena.to_shooting()
    while offered := arena.offers(kane, "Shoot"):
        arena.play(offered[0].action, 5, 5)
    return 10 - brakk.wounds


@pytest.mark.rule("classic.fast-shot")
@pytest.mark.parametrize(
    ("weapons", "traits", "attacks", "shots"),
    [
        (["lasgun"], ["fast-shot"], 3, 3),
        (["laspistol", "stub-gun"], ["fast-shot"], 2, 2),
        (["lasgun"], ["fast-shot"], 1, 1),
        (["frag-grenades"], ["fast-shot"], 3, 1),
        (["lasgun"], [], 3, 1),
    ],
)
def test_fast_shot_fires_a_pistol_or_basic_weapon_once_for_each_attack(weapons, traits, attacks, shots):
    arena = FiringRange()
    assert shots_fired(arena, arena.kane(*weapons, traits=traits, a=attacks - 1)) == shots


@pytest.mark.rule("classic.fast-shot")
def test_fast_shots_may_go_at_different_targets_but_not_from_a_special_weapon():
    arena, kane, brakk = duel("lasgun", 6, kane={"traits": ["fast-shot"], "a": 1})
    gort = arena.add(1, "Gort", east(10, south=5))
    arena.shoot(kane, brakk, 3, 4, 2)
    arena.shoot(kane, gort, 3, 4, 2)
    assert brakk.condition == gort.condition == "down"

    arena, kane, brakk = duel("meltagun", 6, kane={"kind": "heavy", "traits": ["fast-shot"], "a": 1})
    arena.shoot(kane, brakk, 2)
    with refused(arena, "Kane has already fired"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.gunfighter")
@pytest.mark.parametrize(
    ("weapons", "traits", "shots"),
    [
        (["laspistol", "stub-gun"], ["gunfighter"], 2),
        (["stub-gun", "stub-gun", "stub-gun"], ["gunfighter"], 2),
        (["laspistol", "laspistol", "sword"], ["gunfighter"], 2),
        (["laspistol"], ["gunfighter"], 1),
        (["bolt-pistol", "bolt-pistol", "autogun"], ["gunfighter"], 1),
        (["laspistol", "stub-gun"], [], 1),
    ],
)
def test_a_gunfighter_fires_two_pistols_unless_he_carries_a_longer_gun(weapons, traits, shots):
    arena = FiringRange()
    assert shots_fired(arena, arena.kane(*weapons, traits=traits)) == shots


@pytest.mark.rule("classic.rapid-fire")
@pytest.mark.parametrize(
    ("weapon", "moves", "shots"), [("lasgun", False, 2), ("lasgun", True, 1), ("autogun", False, 1)]
)
def test_rapid_fire_is_two_shots_standing_still_with_the_named_weapon(weapon, moves, shots):
    arena = FiringRange()
    kane = arena.kane(weapon, traits=["rapid-fire:lasgun"])
    if moves:
        arena.play(Go("Kane", Point(5.5, 21)))
    assert shots_fired(arena, kane) == shots


def moved(weapon, pace, **kane):
    arena, shooter, brakk = duel(weapon, 20, kane=kane)
    arena.play(Go("Kane", Point(7, 21), pace))
    return arena, shooter, brakk


@pytest.mark.rule("classic.hip-shooting")
@pytest.mark.parametrize(("pace", "needs"), [("run", 5), ("walk", 4)])
def test_hip_shooting_fires_after_a_run_at_minus_1(pace, needs):
    assert_hits_on(needs, lambda: moved("lasgun", pace, traits=["hip-shooting"]))


@pytest.mark.rule("classic.hip-shooting", "classic.bulging-biceps")
def test_no_skill_fires_a_heavy_weapon_after_a_run_or_anything_after_a_charge():
    arena, kane, brakk = moved("lascannon", "run", kind="heavy", traits=["hip-shooting", "bulging-biceps"])
    with refused(arena, "Kane ran this turn and cannot fire the lascannon"):
        arena.shoot(kane, brakk)

    arena, kane, brakk = duel("lasgun", 20, kane={"traits": ["hip-shooting"]})
    arena.play(Charge("Kane", "Brakk"))
    with refused(arena, "Kane charged this turn"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.bulging-biceps")
@pytest.mark.parametrize(
    ("weapon", "needs"), [("lascannon", 5), ("grenade-launcher+krak-grenades", 5), ("lasgun", 4)]
)
def test_bulging_biceps_moves_and_fires_at_minus_1(weapon, needs):
    assert_hits_on(needs, lambda: moved(weapon, "walk", kind="heavy", traits=["bulging-biceps"]))


@pytest.mark.rule("classic.bulging-biceps")
def test_bulging_biceps_costs_nothing_standing_still_and_is_for_heavies_only():
    assert_hits_on(4, lambda: duel("lascannon", 20, kane={"kind": "heavy", "traits": ["bulging-biceps"]}))
    with pytest.raises(RefusalError, match="Kane is a ganger and cannot have Bulging Biceps"):
        FiringRange().kane(traits=["bulging-biceps"])


MARKSMAN = {"traits": ["marksman"]}


@pytest.mark.rule("classic.marksman")
def test_a_marksman_reaches_half_as_far_again_at_the_long_modifier():
    assert_hits_on(5, lambda: duel("shotgun", 27, kane=MARKSMAN), weapon="solid slug")
    for weapon, inches, reach in (("shotgun", 27.1, 27), ("laspistol", 16.1, 16)):
        arena, kane, brakk = duel(weapon, inches, kane=MARKSMAN)
        with refused(arena, f'reaches {reach}"'):
            arena.shoot(kane, brakk)


@pytest.mark.rule("classic.marksman")
def test_a_marksman_picks_his_target_with_a_basic_weapon_only():
    arena = FiringRange()
    kane, brakk = arena.kane("lasgun", "laspistol", **MARKSMAN), arena.brakk(east(14))
    arena.add(1, "Gort", east(6, south=3))
    arena.to_shooting()
    with refused(arena, "Kane must shoot Gort"):
        arena.play(Shoot("Kane", "Brakk", 1))
    arena.play(arena.options(kane)["Shoot Brakk: lasgun"].action, 4, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.crack-shot")
@pytest.mark.parametrize(
    ("order", "faces", "condition"),
    [
        ("flesh", (1, 6), "out"),
        ("flesh", (1, 1), "pinned"),
        ("flesh", (2,), "down"),
        ("all", (5, 1), "pinned"),
        ("all", (6,), "out"),
        ("never", (1,), "pinned"),
    ],
)
def test_crack_shot_re_rolls_an_injury_and_the_second_roll_stands(order, faces, condition):
    arena, kane, brakk = duel("lasgun", 6, kane={"traits": ["crack-shot"]})
    arena.play(SetOrder("crack-shot", order))
    arena.shoot(kane, brakk, 3, 4, *faces)
    assert brakk.condition == condition


@pytest.mark.rule("classic.evade")
@pytest.mark.parametrize(
    ("inches", "cover", "needs"), [(12, (), 5), (13, (), 5), (12, (screen(16.9, 0.6),), 4)]
)
def test_evade_is_minus_2_at_short_range_and_minus_1_at_long_in_the_open_only(inches, cover, needs):
    assert_hits_on(needs, lambda: duel("lasgun", inches, *cover, brakk={"traits": ["evade"]}))


@pytest.mark.rule("classic.armourer")
@pytest.mark.parametrize(
    ("weapon", "side", "faces", "lost"),
    [
        ("autogun", 0, (3,), ""),
        ("autogun", 0, (2,), "out of ammo"),
        ("autogun", 0, (1, 3), "out of ammo"),
        ("autogun", 0, (1, 2, 1), "exploded"),
        ("lasgun", 0, (1, 2), "out of ammo"),
        ("krak-grenades", 0, (), "out of ammo"),
        ("autogun", 1, (3,), "out of ammo"),
    ],
)
def test_an_armourer_gives_his_gang_1_on_ammo_and_explosion_rolls_but_a_1_fails(weapon, side, faces, lost):
    arena, kane, brakk = duel(weapon, 6)
    arena.add(side, "Vex", (2, 2), traits=["armourer"])
    arena.shoot(kane, brakk, 6, 1, *faces)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.weaponsmith")
@pytest.mark.parametrize(
    ("weapon", "faces", "lost"),
    [
        ("autogun", (4,), ""),
        ("autogun", (3, 4), ""),
        ("autogun", (3, 3), "out of ammo"),
        ("autogun", (1, 3, 1, 4), "out of ammo"),
        ("autogun", (1, 3, 1, 3, 1), "exploded"),
        ("krak-grenades", (4,), ""),
        ("krak-grenades", (3,), "out of ammo"),
    ],
)
def test_a_weaponsmith_ignores_a_failed_ammo_roll_or_an_explosion_on_4_plus(weapon, faces, lost):
    arena, kane, brakk = duel(weapon, 6, kane={"traits": ["weaponsmith"]})
    log = arena.shoot(kane, brakk, 6, 1, *faces)
    assert kane.weapons[0].lost == lost
    assert not (lost and "can fire again" in log.text)


@pytest.mark.rule("classic.specialist")
@pytest.mark.parametrize("kind", ["ganger", "juve"])
def test_a_specialist_may_carry_a_special_weapon_but_not_a_heavy_one(kind):
    arena, kane, brakk = duel("flamer", 4, kane={"kind": kind, "traits": ["specialist"]})
    arena.shoot(kane, brakk, 1, 6)
    assert brakk.condition == "pinned"
    for weapon, traits in (("flamer", []), ("heavy-stubber", ["specialist"])):
        with pytest.raises(RefusalError, match=f"Kane is a {kind} and cannot carry"):
            FiringRange().kane(weapon, kind=kind, traits=traits)
