"""Choosing a target, rolling to hit, ammo rolls, stray shots, sustained fire and shooting into a combat."""

import pytest

from rules.classic.actions import Charge, Face, Go, Shoot
from rules.core.geometry import Point, ahead
from tests.support.firing_range import HOME, FiringRange, assert_hits_on, duel, east, refused, screen
from tests.support.survey import block

HEAVY = {"kind": "heavy"}


@pytest.mark.rule("classic.shooting")
def test_one_weapon_a_turn():
    arena = FiringRange()
    kane, brakk = arena.kane("lasgun", "laspistol", "frag-grenades"), arena.brakk(east(6))
    arena.to_shooting()
    assert len(arena.offers(kane, "Shoot Brakk")) == 3
    arena.play(arena.options(kane)["Shoot Brakk: lasgun"].action, 2)
    assert not arena.offers(kane, "Shoot")
    for weapon in range(3):
        with refused(arena, "Kane has already fired this turn"):
            arena.play(Shoot("Kane", "Brakk", weapon))
    arena.next_round()
    arena.shoot(kane, brakk, 3, 1, weapon="lasgun")
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.shooting")
@pytest.mark.parametrize("side", [1, -1])
def test_the_target_must_be_in_his_front_90_degrees(side):
    arena = FiringRange()
    arena.kane("lasgun", at=(21, 21))
    inside = arena.brakk(ahead(Point(21, 21), 90 + 45 * side, 10))
    arena.add(1, "Gort", ahead(Point(21, 21), 90 - 46 * side, 5))
    arena.play(Face("Kane", 90))
    arena.to_shooting()
    with refused(arena, "Gort is outside Kane's front arc"):
        arena.play(Shoot("Kane", "Gort", 0))
    arena.play(Shoot("Kane", "Brakk", 0), 3, 1)
    assert inside.condition == "pinned"


@pytest.mark.rule("classic.shooting")
@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Shoot("Kane", "Brakk", 1), "Kane's knife is for hand-to-hand"),
        (Shoot("Kane", "Brakk", 2), "Kane has no such weapon"),
        (Shoot("Kane", "Brakk", 0, 1), "has no such setting"),
        (Shoot("Kane", "Lookout 0", 0), "is not an enemy on the table"),
        (Shoot("Kane", east(3), 0), "Only smoke can be aimed at a square"),
        (Shoot("Kane", "Brakk", 0, dice=1), "has no sustained fire"),
    ],
)
def test_a_shot_that_makes_no_sense_is_refused(order, words):
    arena, _, _ = duel("lasgun", 10)
    arena.to_shooting()
    with refused(arena, words):
        arena.play(order)


@pytest.mark.rule("classic.line-of-sight")
def test_a_wall_blocks_sight_and_a_model_does_not():
    arena, kane, brakk = duel("lasgun", 10, screen(10, 3))
    with refused(arena, "Kane cannot see Brakk"):
        arena.shoot(kane, brakk)

    arena, kane, brakk = duel("lasgun", 10)
    arena.add(0, "Vex", east(5))
    arena.shoot(kane, brakk, 3, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.line-of-sight")
def test_he_leans_round_a_corner():
    assert_hits_on(3, lambda: duel("lasgun", 10, block(5.6, 10, 1, 11.2, 5)))


@pytest.mark.rule("classic.closest-target")
def test_he_must_shoot_the_closest_enemy():
    arena, kane, brakk = duel("lasgun", 10)
    gort = arena.add(1, "Gort", east(6, south=3))
    arena.to_shooting()
    assert [option.action.target for option in arena.offers(kane, "Shoot")] == ["Gort"]
    with refused(arena, "Kane must shoot Gort, who is closer"):
        arena.shoot(kane, brakk)
    arena.shoot(kane, gort, 3, 1)
    assert gort.condition == "pinned"


@pytest.mark.rule("classic.closest-target")
@pytest.mark.parametrize("excuse", ["harder to hit", "down", "in hand-to-hand", "out of sight"])
def test_a_closer_enemy_may_be_passed_over(excuse):
    walls = {"harder to hit": [block(10.9, 24, 0.5, 3, 0.7)], "out of sight": [block(10.5, 23, 0.5, 5, 3)]}
    arena, kane, brakk = duel("lasgun", 10, *walls.get(excuse, ()))
    gort = arena.add(1, "Gort", east(6, south=5))
    if excuse == "down":
        gort.condition = "down"
    if excuse == "in hand-to-hand":
        arena.add(0, "Vex", east(6, south=9))
        arena.play(Charge("Vex", "Gort"))
    arena.shoot(kane, brakk, 3, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.closest-target")
def test_a_pinned_enemy_is_still_the_closest():
    arena, kane, brakk = duel("lasgun", 10)
    arena.add(1, "Gort", east(6, south=3)).condition = "pinned"
    with refused(arena, "Kane must shoot Gort"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.range")
@pytest.mark.parametrize(("inches", "needs"), [(8, 2), (8.01, 5), (16, 5)])
def test_the_boundary_is_short_range(inches, needs):
    assert_hits_on(needs, lambda: duel("laspistol", inches))


@pytest.mark.rule("classic.range")
def test_a_shot_beyond_long_range_is_refused():
    arena, kane, brakk = duel("laspistol", 16.1)
    with refused(arena, 'Brakk is 16.1" away; Kane\'s laspistol reaches 16"'):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.to-hit")
@pytest.mark.parametrize(("bs", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 2), (10, 2)])
def test_a_shot_needs_7_minus_bs_and_a_1_always_misses(bs, needs):
    assert_hits_on(needs, lambda: duel("lasgun", 20, kane={"bs": bs - 3}))


@pytest.mark.rule("classic.to-hit")
def test_a_bs_over_6_still_offsets_modifiers():
    assert_hits_on(3, lambda: duel("stub-gun", 12, screen(16.9, 1.2), kane={"bs": 4}))


@pytest.mark.rule("classic.cover")
@pytest.mark.parametrize(("height", "needs"), [(0.6, 4), (1.2, 5)])
def test_up_to_half_hidden_is_minus_1_and_more_is_minus_2(height, needs):
    log = assert_hits_on(needs, lambda: duel("lasgun", 10, screen(14.9, height)))
    assert "classic.cover" in log.rules


@pytest.mark.rule("classic.cover")
def test_his_own_barricade_does_not_hinder_him():
    assert_hits_on(3, lambda: duel("lasgun", 10, screen(5.6, 1.2)))


@pytest.mark.rule("classic.rapid-target")
@pytest.mark.parametrize(("ran", "rounds_ago", "needs"), [(9.9, 0, 4), (10, 0, 5), (10, 1, 4)])
def test_a_target_that_moved_10_in_its_last_turn_is_minus_1(ran, rounds_ago, needs):
    def scene():
        arena, kane, brakk = duel("lasgun", 30, brakk={"m": 1})
        arena.end_turn()
        arena.play(Go("Brakk", east(30 - ran), "run"))
        arena.end_turn()
        for _ in range(rounds_ago):
            arena.next_round()
        return arena, kane, brakk

    assert_hits_on(needs, scene)


@pytest.mark.parametrize(
    ("size", "needs"),
    [
        pytest.param("small-target", 5, marks=pytest.mark.rule("classic.small-target")),
        pytest.param("large-target", 3, marks=pytest.mark.rule("classic.large-target")),
    ],
)
def test_size_is_worth_1_either_way(size, needs):
    assert_hits_on(needs, lambda: duel("lasgun", 20, brakk={"traits": [size]}))


@pytest.mark.rule("classic.to-hit", "classic.cover", "classic.range")
def test_modifiers_add_up_and_the_log_shows_them():
    log = assert_hits_on(4, lambda: duel("laspistol", 6, screen(10.9, 1.2)))
    assert (
        "Kane fires laspistol at Brakk: needs 4+ (BS3, +2 short range, -2 cover), rolls 4. Hit." in log.text
    )


def long_shot(needs):
    """Long range with a stub gun and full cover are -3 together."""
    return duel("stub-gun", 12, screen(16.9, 1.2), kane={"bs": 7 - needs})


@pytest.mark.rule("classic.seven-plus", "classic.ammo")
@pytest.mark.parametrize(("needs", "second"), [(7, 4), (8, 5), (9, 6)])
def test_7_or_more_is_a_6_and_a_second_die_and_one_ammo_roll(needs, second):
    for faces, condition in [
        ((5,), "standing"),
        ((6, second - 1, 4), "standing"),
        ((6, second, 1, 4), "pinned"),
    ]:
        arena, kane, brakk = long_shot(needs)
        arena.shoot(kane, brakk, *faces)
        assert brakk.condition == condition


@pytest.mark.rule("classic.seven-plus")
def test_10_cannot_hit():
    arena, kane, brakk = long_shot(10)
    with refused(arena, "Kane would need 10 to hit Brakk"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.ammo")
def test_a_failed_ammo_roll_ends_the_weapon_but_the_shot_counts():
    arena = FiringRange()
    kane, brakk = arena.kane("autogun", "stub-gun"), arena.brakk(east(6), w=1)
    arena.shoot(kane, brakk, 6, 4, 3, weapon="autogun")
    assert (brakk.wounds, kane.weapons[0].lost) == (1, "out of ammo")
    arena.next_round()
    with refused(arena, "Kane's autogun is out of ammo"):
        arena.shoot(kane, brakk, weapon="autogun")
    arena.to_shooting()
    assert [option.label for option in arena.offers(kane, "Shoot")] == ["Shoot Brakk: stub gun"]


@pytest.mark.rule("classic.exploding-weapon")
@pytest.mark.parametrize(
    ("faces", "lost", "condition"),
    [((4,), "out of ammo", "standing"), ((3, 4), "exploded", "pinned"), ((3, 5, 2), "exploded", "down")],
)
def test_an_ammo_roll_of_1_and_a_second_failure_hits_the_firer_at_strength_less_1(faces, lost, condition):
    arena, kane, brakk = duel("autogun", 10)
    arena.shoot(kane, brakk, 6, 1, 1, *faces)
    assert (kane.weapons[0].lost, kane.condition) == (lost, condition)


@pytest.mark.rule("classic.exploding-weapon", "classic.web-pistol")
def test_a_weapon_with_no_strength_explodes_harmlessly():
    arena, kane, brakk = duel("web-pistol", 4)
    log = arena.shoot(kane, brakk, 6, 1, 1)
    assert (kane.weapons[0].lost, kane.wounds, kane.statuses) == ("exploded", 1, {})
    assert "S-1" not in log.text


@pytest.mark.rule("classic.stray-shot")
@pytest.mark.parametrize(
    ("aside", "faces", "condition"),
    [(1, (1, 1, 1), "pinned"), (1, (1, 2), "standing"), (1, (2,), "standing"), (1.1, (1,), "standing")],
)
def test_two_1s_hit_a_friend_within_half_an_inch_of_the_line_of_fire(aside, faces, condition):
    arena, kane, brakk = duel("lasgun", 10)
    vex = arena.add(0, "Vex", east(5, south=aside))
    arena.add(0, "Behind", (HOME[0] - 1, HOME[1]))
    arena.shoot(kane, brakk, *faces)
    assert (vex.condition, brakk.condition) == (condition, "standing")


@pytest.mark.rule("classic.stray-shot")
def test_a_stray_shot_picks_among_several_at_random_and_earns_nothing():
    arena, kane, brakk = duel("lasgun", 10)
    vex, jud = arena.add(0, "Vex", east(3)), arena.add(0, "Jud", east(7))
    arena.shoot(kane, brakk, 1, 1, 2, 4, 3)
    assert (vex.condition, jud.condition, kane.wounding_hits) == ("standing", "down", 0)


def burst(**gort):
    arena, kane, brakk = duel("heavy-stubber", 10, kane=HEAVY, brakk={"w": 9})
    gort = arena.add(1, "Gort", **{"at": east(10, south=5), "w": 9, **gort})
    arena.to_shooting()
    return arena, kane, brakk, gort


@pytest.mark.rule("classic.sustained-fire")
@pytest.mark.parametrize(("dice", "shots"), [((1, 2), 2), ((3, 4), 4), ((5, 6), 6)])
def test_each_sustained_fire_die_is_d3_shots_each_rolled_to_hit(dice, shots):
    arena, kane, brakk, _ = burst()
    arena.shoot(kane, brakk, *dice, 3, *(4, 3) * (shots - 1))
    assert brakk.wounds == 10 - (shots - 1)


@pytest.mark.rule("classic.sustained-fire")
@pytest.mark.parametrize(
    ("label", "faces", "wounds"),
    [("Fire one shot at Brakk", (4, 3), 9), ("Fire 1D3 shots at Brakk", (3, 4, 3, 4, 3), 8)],
)
def test_he_may_fire_fewer_dice_or_one_shot(label, faces, wounds):
    arena, kane, brakk, _ = burst()
    with refused(arena, "has 2 sustained fire dice"):
        arena.shoot(kane, brakk, dice="3")
    arena.play(arena.options(kane)[label].action, *faces)
    assert brakk.wounds == wounds


@pytest.mark.rule("classic.sustained-fire")
def test_shots_are_shared_within_4_and_each_has_its_own_targets_modifiers():
    arena, kane, brakk, gort = burst(traits=["small-target"])
    spread = arena.options(kane)["Spread fire over Brakk and Gort"].action
    arena.play(spread, 3, 3, *(4, 3), *(4, 3), 4, *(5, 3))
    assert (brakk.wounds, gort.wounds) == (8, 9)


@pytest.mark.rule("classic.sustained-fire")
def test_shots_are_not_shared_beyond_4():
    arena, kane, brakk, _ = burst(at=east(10, south=5.1))
    assert not arena.offers(kane, "Spread")
    with refused(arena, 'Gort is more than 4" from the first target'):
        arena.shoot(kane, brakk, spread="Gort")


@pytest.mark.rule("classic.sustained-fire")
def test_shots_given_to_a_target_who_goes_out_are_not_passed_on():
    arena, kane, brakk, gort = burst()
    brakk.wounds = 1
    arena.shoot(kane, brakk, 3, 1, *(4, 3, 6), *(4, 3), spread="Gort")
    assert (brakk.condition, gort.wounds) == ("out", 9)


@pytest.mark.rule("classic.sustained-fire", "classic.ammo")
def test_each_6_of_a_burst_is_an_ammo_roll_after_all_its_shots():
    arena, kane, brakk, _ = burst()
    arena.shoot(kane, brakk, 3, 1, *(6, 3), *(6, 3), *(4, 3), 4, 3)
    assert (brakk.wounds, kane.weapons[0].lost) == (7, "out of ammo")


@pytest.mark.rule("classic.shooting-into-combat", "classic.pinning")
@pytest.mark.parametrize(("pick", "wounds"), [(1, (1, 2)), (2, (2, 1))])
def test_a_hit_on_a_combat_lands_on_either_fighter_and_pins_neither(pick, wounds):
    arena, kane, brakk = duel("lasgun", 10, brakk={"w": 1})
    vex = arena.add(0, "Vex", east(10, south=5), weapons=["laspistol"], w=1)
    arena.play(Charge("Vex", "Brakk"))
    arena.to_shooting()
    with refused(arena, "Vex is in hand-to-hand and cannot shoot"):
        arena.shoot(vex, brakk)
    arena.play(arena.options(kane)["Shoot Brakk: lasgun"].action, 3, pick, 4)
    assert (brakk.wounds, vex.wounds) == wounds
    assert brakk.condition == vex.condition == "standing"
