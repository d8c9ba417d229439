"""Falling off an edge, jumping down, and what the landing does."""

import pytest

from rules.classic.actions import Go
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, refused
from tests.support.survey import block, floor


def on_the_edge(*pieces, weapon="laspistol", inside=0.5, **brakk):
    """Brakk stands on a gantry 3" up, with his centre that far from its edge. A 5 hits him."""
    arena = FiringRange(floor(11, 11, 20, 20), *pieces)
    return arena, arena.kane(weapon, bs=3), arena.brakk((11 + inside, 21, 3), **brakk)


def jump(height, *faces, **kane):
    arena = FiringRange(floor(1, 15, 5, 12, z=height))
    fighter = arena.kane(at=(5, 21, height), **kane)
    log = arena.play(Go("Kane", Point(8, 21), way="jump"), *faces)
    return fighter, log


@pytest.mark.rule("classic.falling", "classic.tests")
@pytest.mark.parametrize(("injury", "condition"), [((1,), "pinned"), ((4, 3), "down")])
@pytest.mark.parametrize(("test", "z"), [((3,), 3), ((4, 1), 0)])
def test_pinned_or_downed_at_an_edge_he_falls_on_more_than_his_initiative(injury, condition, test, z):
    arena, kane, brakk = on_the_edge()
    arena.shoot(kane, brakk, 5, *injury, *test)
    assert (brakk.condition, brakk.at.z) == (condition, z)


@pytest.mark.rule("classic.falling")
@pytest.mark.parametrize(("inside", "test", "z"), [(1.5, (6, 1), 0), (1.6, (), 3)])
def test_only_those_within_an_inch_of_the_edge_test(inside, test, z):
    arena, kane, brakk = on_the_edge(inside=inside)
    arena.shoot(kane, brakk, 5, 1, *test)
    assert (brakk.condition, brakk.at.z) == ("pinned", z)


@pytest.mark.rule("classic.falling")
def test_a_railing_keeps_him_safe():
    arena, kane, brakk = on_the_edge(block(11, 11, 0.2, 20, 0.75, z=3), inside=0.8)
    arena.shoot(kane, brakk, 5, 1)
    assert (brakk.condition, brakk.at.z) == ("pinned", 3)


@pytest.mark.rule("classic.falling", "classic.tests")
def test_a_6_fails_however_high_his_initiative():
    arena, kane, brakk = on_the_edge(i=3)
    arena.shoot(kane, brakk, 5, 1, 6, 1)
    assert brakk.at.z == 0


@pytest.mark.rule("classic.knock-back", "classic.shotgun")
@pytest.mark.parametrize("shell", ["solid slug", "scatter", "man-stopper", "hot shot", "bolt"])
@pytest.mark.parametrize(("test", "z"), [((2,), 3), ((3, 1), 0)])
def test_a_shotgun_hit_takes_1_off_his_initiative(shell, test, z):
    arena, kane, brakk = on_the_edge(weapon="shotgun+man-stopper-shells+hot-shot-shells+bolt-shells")
    no_wound = (1, 1) if shell == "hot shot" else (1,)
    arena.shoot(kane, brakk, 5, *no_wound, *test, weapon=shell)
    assert brakk.at.z == z


@pytest.mark.rule("classic.falling", "classic.fall-damage")
def test_a_fall_can_injure():
    arena, kane, brakk = on_the_edge()
    arena.shoot(kane, brakk, 5, 1, 4, 4, 6)
    assert brakk.condition == "out"


@pytest.mark.rule("classic.fall-damage", "classic.jumping")
@pytest.mark.parametrize(
    ("height", "strength"), [(2, 2), (2.5, 3), (3, 3), (3.2, 3), (4.5, 5), (6, 6), (12, 12)]
)
def test_a_drop_is_a_hit_with_its_height_for_strength_and_d6_wounds_from_over_3(height, strength):
    tough = {"t": strength - 3, "w": 9}
    assert jump(height, 3, **tough)[0].wounds == 10
    damage = (5,) if height > 3 else ()
    assert jump(height, 4, *damage, **tough)[0].wounds == (5 if damage else 9)


@pytest.mark.rule("classic.fall-damage")
def test_a_drop_of_3_between_two_decks_is_still_one_wound():
    arena = FiringRange(floor(1, 15, 5, 12, z=4.4), floor(6, 15, 8, 12, z=1.4))
    kane = arena.kane(at=(5, 21, 4.4), w=2)
    arena.play(Go("Kane", Point(8, 21, 1.4), way="jump"), 4)
    assert kane.wounds == 2


@pytest.mark.rule("classic.fall-damage")
def test_a_drop_of_over_12_is_out_of_action_with_no_roll():
    assert jump(12.5, w=9)[0].condition == "out"


@pytest.mark.rule("classic.jumping")
def test_a_jump_is_offered_costs_no_distance_and_is_never_taken_unasked():
    arena = FiringRange(floor(1, 15, 5, 12, z=6))
    kane = arena.kane(at=(5, 21, 6))
    arena.brakk((30, 21))
    assert arena.offers(kane, "Jump down to")
    with refused(arena, "Kane has no way to reach E11"):
        arena.play(Go("Kane", Point(8.4, 21)))
    arena.play(Go("Kane", Point(8.4, 21), way="jump"), 1)
    assert (kane.at, kane.condition) == (Point(8.4, 21), "standing")


@pytest.mark.rule("classic.jumping", "classic.rapid-target")
def test_the_drop_does_not_make_a_rapid_target():
    arena = FiringRange(floor(1, 15, 5, 12, z=9))
    kane, brakk = arena.kane(at=(5, 21, 9)), arena.brakk((30, 21), "lasgun")
    arena.play(Go("Kane", Point(8, 21), way="jump"), 1)
    arena.end_turn()
    arena.shoot(brakk, kane, 4, 1)
    assert kane.condition == "pinned"


@pytest.mark.rule("classic.jumping")
def test_a_jumper_who_goes_down_stays_where_he_lands():
    kane, _ = jump(3, 4, 3)
    assert (kane.condition, kane.at.z) == ("down", 0)
    assert kane.at.x < 7


@pytest.mark.rule("classic.catfall")
@pytest.mark.parametrize(("height", "strength"), [(6, 3), (7, 3), (8, 4)])
def test_catfall_halves_the_strength_rounding_down(height, strength):
    cat = {"traits": ["catfall"], "t": strength - 3, "w": 9}
    assert jump(height, 3, **cat)[0].wounds == 10
    assert jump(height, 4, 2, **cat)[0].wounds == 8


@pytest.mark.rule("classic.grav-chute")
@pytest.mark.parametrize("height", [3, 15])
def test_a_grav_chute_makes_any_jump_safe(height):
    kane, _ = jump(height, traits=["grav-chute"])
    assert (kane.at, kane.condition, kane.wounds) == (Point(8, 21), "standing", 1)


@pytest.mark.rule("classic.grav-chute")
def test_a_grav_chute_makes_a_fall_safe():
    arena, kane, brakk = on_the_edge(traits=["grav-chute"])
    arena.shoot(kane, brakk, 5, 1, 6)
    assert (brakk.at.z, brakk.wounds) == (0, 1)
