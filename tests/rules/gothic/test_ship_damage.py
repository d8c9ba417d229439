"""Shields, critical hits, catastrophes, hulks and the end phase's repairs."""

import pytest

from rules.core.engine import SetOrder
from rules.gothic import condition
from rules.gothic.actions import Fire, Helm, Launch
from rules.gothic.damage import critical
from tests.support.void import EAST, duel

rule = pytest.mark.rule
FIRE = Fire("A", "B")


def lanced(target="murder", hits=None, bare=False):
    """Four lances bear on the target, and its fleet has another ship far away."""
    void, ship, enemy = duel("gothic", target, at=(50, 40), heading=EAST)
    void.add(1, "carnage", (170, 110))
    enemy.hits, enemy.criticals = hits or enemy.hits, ["shields"] * bare
    return void.shooting(), ship, enemy


@rule("gothic.shields", "gothic.damage")
def test_each_shield_stops_a_hit_and_leaves_a_marker_and_the_rest_do_damage():
    void, _, enemy = lanced()
    log = void.play(FIRE, 4, 4, 4, 4, 5, 5)
    assert "shields stop 2; 2 damage, 6 hits left" in log.text
    assert (enemy.hits, enemy.criticals) == (6, [])
    first, second = void.state.blasts
    assert first[:2] == pytest.approx((50, 42.8), abs=0.1)
    assert abs(second.x - first.x) > 2


@rule("gothic.shields")
def test_shields_stay_down_until_the_ship_moves_out_of_the_markers():
    void, _, enemy = lanced()
    void.add(0, "gothic", (50, 20))
    void.play(FIRE, 4, 4, 1, 1)
    void.play(Fire("D", "B"), 4, 1, 1, 1, 1)
    assert enemy.hits == 7
    void.end_turn()
    assert condition.shields(void.battle(), enemy) == 0
    void.play(Helm("B", "hold"))
    assert condition.shields(void.battle(), enemy) == 2


@rule("gothic.shields", "gothic.blast-markers")
def test_a_marker_counts_for_a_ship_whose_base_overlaps_the_one_that_it_touches():
    void, ship, _ = duel()
    overlapping, apart = void.add(0, "gothic", (53, 60)), void.add(0, "gothic", (50, 63.5))
    void.blast((47.5, 60))
    assert [condition.shields(void.battle(), each) for each in (ship, overlapping, apart)] == [1, 1, 2]


@rule("gothic.damage")
def test_an_escort_with_no_hits_left_becomes_a_blast_marker():
    void, _, enemy = lanced("infidel")
    void.play(FIRE, 4, 4, 1, 1)
    assert enemy.fate == "destroyed"
    assert void.state.blasts[1:] == [enemy.at]


@rule("gothic.crippled")
def test_a_ship_is_crippled_at_half_its_hits():
    void, _, enemy = lanced(hits=6, bare=True)
    void.add(0, "gothic", (50, 20))
    assert "gothic.crippled" not in void.play(FIRE, 4, 1, 1, 1, 1).rules
    assert "is crippled" in void.play(Fire("D", "B"), 4, 1, 1, 1, 1).text
    assert enemy.hits == 4


@rule("gothic.crippled")
@pytest.mark.parametrize(("order", "firepower", "dice", "torpedoes"), [(None, 3, 1, 3), ("brace", 2, 1, 2)])
def test_a_crippled_ship_has_half_of_everything_and_half_again_if_braced(order, firepower, dice, torpedoes):
    void, ship, _ = duel("dictator", at=(50, 40), damage=4)
    ship.order = order
    assert (condition.shields(void.battle(), ship), condition.turrets(ship)) == (1, 2)
    assert f"battery {firepower} " in void.shooting().play(FIRE, *[1] * dice).text
    void.play(Launch("A", "torpedoes"))
    assert void.state.waves[0].strength == torpedoes


@rule("gothic.criticals", "gothic.damage")
@pytest.mark.parametrize(
    ("dice", "result", "extra"),
    [
        ((1, 1), ["dorsal"], 0),
        ((1, 2), ["starboard"], 0),
        ((2, 2), ["port"], 0),
        ((2, 3), ["prow"], 0),
        ((3, 3), ["engines"], 1),
        ((3, 4), ["fire"], 0),
        ((4, 4), ["thrusters"], 1),
        ((4, 5), ["bridge"], 0),
        ((5, 5), ["shields"], 0),
        ((5, 6, 5), [], 3),
        ((6, 6, 5), [], 5),
    ],
)
def test_a_six_for_a_point_of_damage_rolls_on_the_critical_table_whose_damage_rolls_no_more(
    dice, result, extra
):
    void, _, enemy = lanced("desolator")
    void.blast(*[(50, 44)] * 4)
    void.play(FIRE, 4, 1, 1, 1, 6, *dice)
    assert (enemy.criticals, enemy.hits) == (result, 11 - extra)


@rule("gothic.criticals")
@pytest.mark.parametrize(
    ("before", "dice", "after", "hits"),
    [
        ([], (1, 1), ["starboard"], 8),
        (["port"], (2, 2), ["port", "port"], 8),
        (["bridge"], (4, 5), ["bridge", "shields"], 8),
        (["bridge", "shields"], (4, 5, 3), ["bridge", "shields"], 6),
    ],
)
def test_a_result_that_cannot_apply_becomes_the_next_and_repairable_ones_stack(before, dice, after, hits):
    void, ship, _ = duel()
    ship.criticals = list(before)
    void.run(critical, ship, dice=dice)
    assert (ship.criticals, ship.hits) == (after, hits)


@rule("gothic.criticals")
def test_weapons_that_are_out_neither_fire_nor_launch():
    void, ship, _ = lanced()
    ship.criticals = ["port", "prow"]
    assert "nothing left that fires there" in void.refused(FIRE)
    assert "nothing working" in void.refused(Launch("A", "torpedoes"))
    ship.criticals = ["starboard"]
    void.play(FIRE, 1, 1, 1, 1)


@rule("gothic.catastrophes")
@pytest.mark.parametrize(
    ("dice", "fate", "markers"),
    [
        ((1, 1), "drifting", 1),
        ((3, 3), "drifting", 1),
        ((3, 4), "blazing", 1),
        ((4, 4), "blazing", 1),
        ((4, 5, 1, 1, 1), "destroyed", 4),
        ((5, 6, 1, 1, 1), "destroyed", 4),
        ((6, 6, 1, 1, 1), "destroyed", 8),
    ],
)
def test_a_capital_ship_with_no_hits_left_rolls_for_catastrophic_damage(dice, fate, markers):
    void, _, enemy = lanced(hits=1, bare=True)
    void.play(FIRE, 4, 4, 4, 1, *dice)
    assert (enemy.fate, enemy.hits, len(void.state.blasts)) == (fate, 0, markers)


@rule("gothic.catastrophes")
@pytest.mark.parametrize(("roll", "lances"), [((4, 5), 4), ((6, 6), 8)])
def test_an_explosion_is_a_lance_attack_on_each_ship_in_its_radius_friend_or_foe(roll, lances):
    void, _, _ = lanced(hits=1, bare=True)
    near, far = void.add(1, "murder", (50, 28)), void.add(0, "lunar", (62.1, 40))
    void.feature("asteroids", (50, 34), width=5, depth=1)
    void.play(FIRE, 4, 1, 1, 1, *roll, 4, 4, 4, *(4, 4, 4, *[3] * (lances - 3)), 1)
    assert (near.hits, far.hits) == (7, 8)


def hulk(fate="drifting"):
    void, _, enemy = lanced()
    enemy.fate, enemy.hits = fate, 0
    return void, enemy


@rule("gothic.hulks")
def test_a_hulk_drifts_four_dice_in_its_owners_turn_and_gains_a_marker():
    void, wreck = hulk()
    void.end_turn(1, 2, 3, 4)
    assert wreck.at[:2] == pytest.approx((60, 40))
    assert void.battle().blasts_on(wreck) == 1
    void.end_turn()
    assert wreck.at.x == pytest.approx(60)


@rule("gothic.hulks")
def test_a_blazing_hulk_rolls_again_after_each_move():
    void, wreck = hulk("blazing")
    void.end_turn(1, 1, 1, 1, 4, 5, 1, 1, 1)
    assert wreck.fate == "destroyed"


@rule("gothic.hulks")
@pytest.mark.parametrize("kind", ["asteroids", "rift", "planet"])
def test_a_hulk_is_lost_in_asteroids_a_rift_or_a_planet(kind):
    void, wreck = hulk()
    void.feature(kind, (62, 40), radius=5)
    void.end_turn(2, 2, 2, 2)
    assert wreck.fate == "destroyed"


@rule("gothic.hulks")
def test_a_hulk_rolls_once_for_each_unit_that_hits_it():
    void, wreck = hulk()
    void.add(0, "lunar", (50, 20))
    void.play(Fire("D", "B", "battery"), 5, 5, 3, 4)
    assert wreck.fate == "blazing"
    void.play(Fire("D", "B", "lance"), 4, 4)
    void.play(FIRE, 4, 4, 4, 4, 1, 1)
    assert wreck.fate == "drifting"


@rule("gothic.hulks")
def test_a_hulk_has_no_turrets_and_rolls_for_each_salvo_that_hits_it():
    void, _ = hulk()
    void.wave(0, "torpedoes", (30, 40), source="A")
    void.wave(0, "torpedoes", (22, 40), source="A")
    log = void.end_turn(5, 1, 1, 1, 5, 1, 1, 1, 1, 1, 1)
    assert sum(event.rule == "gothic.catastrophes" for event in log) == 2


@rule("gothic.hulks")
def test_its_owner_cannot_shoot_torpedo_or_board_a_hulk():
    void, _ = hulk()
    void.add(1, "desolator", (65, 40))
    void.shooting(1)
    assert "your own side" in void.refused(Fire("D", "B"))
    assert "your own side" in void.refused(Launch("D", "torpedoes", "B"))
    void.state.phase = "movement"
    assert "not an enemy ship" in void.refused(Helm("D", "board", "B"))


@rule("gothic.damage-control")
def test_both_sides_roll_a_die_for_each_hit_left_and_each_six_mends_one_critical():
    void, ship, enemy = duel(damage=3)
    ship.criticals, enemy.criticals = ["port", "port", "bridge", "port"], ["shields", "prow"]
    void.end_turn(6, 6, 5, 5, 5, *[6] * 8)
    assert (sorted(ship.criticals), enemy.criticals) == (["bridge", "port"], ["shields"])


@rule("gothic.damage-control", "gothic.blast-markers")
def test_a_blast_marker_halves_the_repair_dice_rounding_up():
    void, ship, _ = duel(damage=3)
    ship.criticals = ["port"]
    void.blast((48, 60))
    void.end_turn(1, 1, 6)
    assert ship.criticals == []


@rule("gothic.damage-control")
def test_each_fire_that_is_not_put_out_does_a_point_of_damage_even_to_a_braced_ship():
    void, ship, _ = duel()
    ship.criticals, ship.order = ["fire"] * 3, "brace"
    void.end_turn(6, *[1] * 7, 1, 1)
    assert (ship.hits, ship.criticals) == (6, ["fire"] * 2)


@rule("gothic.damage-control")
@pytest.mark.parametrize(
    ("policy", "mended"), [("fires", "fire"), ("weapons", "port"), ("engines", "engines")]
)
def test_a_standing_order_says_what_is_mended_first(policy, mended):
    void, ship, _ = duel()
    ship.criticals = ["port", "fire", "engines"]
    void.play(SetOrder("repairs", policy))
    void.end_turn(6, *[1] * 7, *[1] * (mended != "fire"))
    assert set(ship.criticals) == {"port", "fire", "engines"} - {mended}


@rule("gothic.blast-markers")
def test_the_active_side_clears_d6_markers_that_touch_no_ship():
    void, _, _ = duel()
    void.blast((48, 60), (100, 10), (70, 60), (90, 60))
    void.end_turn(2)
    assert [at[:2] for at in void.state.blasts] == [(48, 60), (100, 10)]


@rule("gothic.blast-markers", "gothic.defences")
def test_a_defence_sheds_d6_markers_of_its_own():
    void, _, _ = duel()
    void.add(1, "laser-platform", (100, 20))
    void.blast((98, 20), (102, 20), (100, 22))
    void.end_turn(2)
    assert len(void.state.blasts) == 1
