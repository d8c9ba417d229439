"""Arcs and sight, target priority, batteries, lances, squadrons' fire and the nova cannon."""

import pytest

from rules.gothic.actions import Fire
from rules.gothic.gunnery import battery_dice
from tests.support.void import EAST, NORTH, SOUTH, WEST, Void, duel

rule = pytest.mark.rule
FIRE = Fire("A", "B")
COLUMNS = {
    "A": "1 2 3 4 5 5 6 7 8 9 10 11 12 13 14 14 15 16 17 18",
    "B": "1 1 2 3 4 4 5 6 6 7 8 8 9 10 11 11 12 13 13 14",
    "C": "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10",
    "D": "0 1 1 1 2 2 2 3 3 4 4 4 5 5 5 6 6 6 7 7",
    "E": "0 0 1 1 1 1 1 2 2 2 2 2 3 3 3 3 3 4 4 4",
}
TEN = {"A": 9, "B": 7, "C": 5, "D": 4, "E": 2}
"""A Murder's broadside of firepower 10, which gives different dice in every column."""


def broadside(target="lunar", away=20, heading=EAST):
    void, ship, enemy = duel("murder", target, at=(50, 60 - away), heading=heading)
    return void.shooting(), ship, enemy


def assert_column(void, column):
    assert f"{TEN[column]} dice" in void.play(FIRE, *[1] * TEN[column]).text


@rule("gothic.batteries")
def test_the_gunnery_table():
    for column, dice in enumerate(COLUMNS.values()):
        assert [battery_dice(firepower, column) for firepower in range(1, 21)] == list(map(int, dice.split()))
    assert [battery_dice(26, column) for column in range(5)] == [23, 18, 13, 9, 5]


@rule("gothic.batteries")
@pytest.mark.parametrize(
    ("target", "heading", "away", "column"),
    [
        ("lunar", SOUTH, 20, "B"),
        ("lunar", NORTH, 20, "C"),
        ("lunar", EAST, 20, "D"),
        ("sword", SOUTH, 20, "C"),
        ("sword", NORTH, 20, "D"),
        ("sword", WEST, 20, "E"),
        ("laser-platform", EAST, 20, "A"),
        ("lunar", EAST, 15, "C"),
        ("lunar", EAST, 15.1, "D"),
        ("lunar", EAST, 30, "D"),
        ("lunar", EAST, 30.1, "E"),
        ("sword", EAST, 45, "E"),
        ("laser-platform", EAST, 10, "A"),
        ("laser-platform", EAST, 40, "B"),
    ],
)
def test_size_aspect_and_range_pick_the_column(target, heading, away, column):
    void, _, _ = broadside(target, away, heading)
    void.add(1, "cobra", (170, 110))
    assert_column(void, column)


@rule("gothic.batteries", "gothic.movement")
@pytest.mark.parametrize(("travelled", "column"), [(4.9, "A"), (5, "D")])
def test_a_ship_that_moved_under_five_centimetres_is_shot_at_as_a_defence(travelled, column):
    void, _, enemy = broadside()
    enemy.travelled = travelled
    assert_column(void, column)


@rule("gothic.batteries", "gothic.blast-markers")
@pytest.mark.parametrize(
    ("markers", "column"),
    [
        ([(50, 50)], "C"),
        ([(50, 62.5)], "C"),
        ([(50, 37.5)], "C"),
        ([(50, 50), (50, 46), (50, 62.5), (50, 37.5)], "C"),
        ([(52, 50)], "B"),
    ],
)
def test_blast_markers_on_the_line_or_on_either_ship_shift_one_column(markers, column):
    void, _, _ = broadside(heading=SOUTH)
    void.blast(*markers)
    assert_column(void, column)


@rule("gothic.batteries")
@pytest.mark.parametrize(
    ("heading", "dice", "hits"), [(SOUTH, (6, 5, 5, 4, 1, 1, 1), 1), (EAST, (6, 5, 4, 1), 2)]
)
def test_battery_dice_must_equal_the_armour_that_faces_the_shooter(heading, dice, hits):
    void, _, _ = broadside(heading=heading)
    void.play(FIRE, *dice)
    assert len(void.state.blasts) == hits


@rule("gothic.batteries")
@pytest.mark.parametrize(
    ("at", "reason"),
    [
        ((30, 60), "in the rear arc"),
        ((50, 14.9), "45.1 cm away"),
        ((111, 60), "reaches 60 cm in its front arc"),
    ],
)
def test_a_shot_out_of_arc_or_range_is_refused(at, reason):
    void, _, _ = duel("murder", "lunar", at=at)
    assert reason in void.shooting().refused(FIRE)


@rule("gothic.batteries")
@pytest.mark.parametrize(("weapons", "dice"), [("battery", 7), ("lance", 2)])
def test_on_the_boundary_of_two_arcs_the_shooter_may_use_either(weapons, dice):
    void, _, _ = duel("murder", "lunar", at=(70, 40), heading=225)
    assert f"{dice} dice" in void.shooting().play(Fire("A", "B", weapons), *[1] * dice).text


@rule("gothic.batteries", "gothic.hulks")
def test_a_hulk_blocks_the_line_of_fire_and_a_live_ship_does_not():
    void, _, _ = broadside()
    between = void.add(0, "carnage", (51, 50))
    between.fate = "drifting"
    assert "blocks the line of fire" in void.refused(FIRE)
    between.fate = "active"
    assert_column(void, "D")


@rule("gothic.lances")
def test_lances_hit_on_a_four_whatever_the_armour_range_or_markers():
    void, _, enemy = duel("desolator", "lunar", at=(50, 5), heading=SOUTH)
    void.blast((50, 30))
    void.shooting().play(Fire("A", "B", "lance"), 4, 4, 4, 3, 1)
    assert enemy.hits == 7


@rule("gothic.lances", "gothic.blast-markers")
@pytest.mark.parametrize("lances_first", [False, True])
def test_batteries_fire_before_the_lances_markers_can_spoil_their_aim(lances_first):
    void, _, _ = duel(at=(50, 40), heading=SOUTH)
    void.shooting()
    if lances_first:
        void.play(Fire("A", "B", "lance"), 4, 1)
        assert "blast markers): 3 dice" in void.play(FIRE, 1, 1, 1).text
    else:
        log = void.play(FIRE, 1, 1, 1, 1, 4, 1)
        assert [event.rule for event in log] == ["gothic.batteries", "gothic.lances", "gothic.shields"]
    assert "nothing left that fires there" in void.refused(FIRE)


def two_targets(second=(55, 35)):
    void, _, _ = duel("gothic", at=(50, 40))
    void.add(1, "carnage", second)
    return void.shooting()


@rule("gothic.target-priority")
def test_a_test_is_needed_to_fire_past_the_nearest_enemy_and_takes_no_command_modifiers():
    void = two_targets()
    void.blast((50, 62.5))
    assert "at Carnage" in void.play(Fire("A", "C"), 4, 4, 1, 1, 1, 1).text


@rule("gothic.target-priority")
def test_a_unit_that_fails_must_fire_at_the_nearest():
    void = two_targets()
    void.play(Fire("A", "C"), 4, 5)
    assert "must fire at that" in void.refused(Fire("A", "C"))
    void.play(FIRE, 1, 1, 1, 1)


@rule("gothic.target-priority")
def test_weapons_that_cannot_bear_on_the_nearest_need_no_test():
    void = two_targets((50, 85))
    assert "gothic.target-priority" not in void.play(Fire("A", "C"), 1, 1, 1, 1).rules


@rule("gothic.target-priority")
def test_hulks_and_ordnance_are_ignored_with_no_test():
    void = two_targets((60, 38))
    void.state.ships["B"].fate = "drifting"
    void.wave(1, "bombers", (48, 52))
    assert "gothic.target-priority" not in void.play(Fire("A", "C"), 1, 1, 1, 1).rules


@rule("gothic.target-priority")
def test_strength_is_split_between_targets_but_not_into_two_volleys_at_one():
    void = two_targets()
    assert "lances 1" in void.play(Fire("A", "B", most=1), 1).text
    assert "already fired" in void.refused(FIRE)
    assert "lances 3" in void.play(Fire("A", "C"), 1, 1, 1, 1, 1).text


@rule("gothic.shooting-ordnance")
@pytest.mark.parametrize(("away", "dice", "left"), [(20, (5, 5), 1), (20, (1, 6), 0), (10, (1, 1, 1, 6), 0)])
def test_batteries_fire_at_ordnance_in_the_last_column_and_one_six_removes_it_all(away, dice, left):
    void, _, _ = duel("murder", "lunar")
    wave = void.wave(1, "torpedoes", (50, 60 - away), 6)
    void.shooting().play(Fire("A", wave.id), *dice)
    assert len(void.state.waves) == left


@rule("gothic.shooting-ordnance")
def test_lances_need_sixes_against_ordnance_and_a_test_only_to_skip_nearer_ordnance():
    void, _, _ = duel("gothic", at=(45, 50))
    near, far = void.wave(1, "bombers", (50, 40), 4), void.wave(1, "bombers", (50, 35), 4)
    void.shooting().play(Fire("A", near.id, most=2), 4, 5)
    void.play(Fire("A", far.id), 1, 1, 6, 1)
    assert void.state.waves == [near]


@rule("gothic.squadrons")
@pytest.mark.parametrize(
    ("kinds", "order", "firepower", "dice"),
    [
        (["iconoclast"] * 3, None, 9, 3),
        (["iconoclast"] * 3, "burn-retros", 5, 2),
        (["slaughter"] * 3, None, 42, 15),
    ],
)
def test_a_squadron_adds_its_firepower_and_escorts_halve_the_total(kinds, order, firepower, dice):
    void = Void()
    for ship in void.squadron(0, kinds, [(45, 60), (50, 60), (55, 60)]):
        ship.order = order
    void.add(1, "lunar", (50, 40))
    assert f"battery {firepower} " in void.shooting().play(Fire("A", "B", "battery"), *[1] * dice).text


@rule("gothic.squadrons")
def test_capital_ships_halve_one_by_one():
    void = Void()
    for ship in void.squadron(0, "dauntless", [(50, 58), (50, 62)]):
        ship.order = "burn-retros"
    void.add(1, "murder", (70, 60))
    assert "lances 4" in void.shooting().play(FIRE, 1, 1, 1, 1).text


@rule("gothic.squadrons")
def test_ships_in_different_columns_look_up_their_own_and_ignore_each_others_markers():
    void = Void()
    void.squadron(0, "sword", [(50, 60), (50, 70)])
    void.add(1, "murder", (50, 48), SOUTH)
    log = void.shooting().play(FIRE, 5, 1, 1, 1, 1, 1, 1)
    assert [len(event.rolls[0].faces) for event in log if event.rule == "gothic.batteries"] == [4, 3]


@rule("gothic.squadrons")
def test_a_stray_does_not_add_its_firepower_to_the_squadrons():
    void = Void()
    void.squadron(0, "sword", [(50, 60), (54, 60), (50, 20)])
    void.add(1, "murder", (50, 40))
    log = void.shooting().play(FIRE, 1, 1, 1, 1)
    assert sorted(len(event.rolls[0].faces) for event in log) == [1, 3]


def at_escorts(kinds, places, shooter="murder", heading=SOUTH):
    void = Void()
    void.add(0, shooter, (50, 60))
    ships = void.squadron(1, kinds, places, heading)
    void.add(1, "lunar", (170, 110))
    return void.shooting(), ships


@rule("gothic.squadrons")
def test_hits_fall_on_the_nearest_escort_until_it_dies_and_then_on_the_next():
    void, ships = at_escorts("sword", [(50, 30), (50, 42), (50, 36)])
    void.play(FIRE, 5, 5, 5, 1, 1)
    assert [ship.fate for ship in ships] == ["active", "destroyed", "active"]
    assert [void.battle().blasts_on(ship) for ship in (ships[0], ships[2])] == [0, 1]


@rule("gothic.squadrons")
@pytest.mark.parametrize(("at", "heading"), [((50, 35), EAST), ((50, 14.5), SOUTH), ((70, 32), 215)])
def test_a_ship_that_is_harder_to_hit_out_of_range_or_a_stray_is_spared(at, heading):
    first = (50, 25) if at[1] < 20 else (50, 40)
    void, ships = at_escorts("sword", [first, at])
    ships[1].heading = heading
    void.play(FIRE, *[6] * (4 if at[1] < 20 else 5))
    assert [ship.fate for ship in ships] == ["destroyed", "active"]


@rule("gothic.squadrons")
def test_against_mixed_armour_each_die_goes_to_the_nearest_ship_that_it_can_hurt():
    void, (sword, cobra) = at_escorts(["sword", "cobra"], [(50, 40), (50, 33)])
    void.play(FIRE, 4, 4, 5, 1, 1)
    assert (sword.fate, void.battle().blasts_on(sword), cobra.fate) == ("active", 1, "destroyed")


@rule("gothic.squadrons")
def test_criticals_are_rolled_hit_by_hit_so_what_is_left_over_strikes_the_next_cruiser():
    void, (first, second) = at_escorts("lunar", [(50, 40), (50, 33)], "gothic")
    first.hits, first.criticals, second.criticals = 3, ["shields"], ["shields"]
    void.play(FIRE, 4, 4, 4, 1, 6, *(6, 6, 2), *(1, 1), 1, 1)
    assert (first.fate, second.hits) == ("drifting", 6)


def nova(away, **fields):
    void, ship, enemy = duel(at=(50 + away, 60), fittings=["nova-cannon"], **fields)
    return void.shooting(), ship, enemy


NOVA = Fire("A", "B", "nova")


@rule("gothic.nova-cannon")
def test_a_direct_hit_does_d6_hits_that_only_shields_stop_and_needs_no_reloading():
    void, _, enemy = nova(60)
    grazed, wave = void.add(1, "carnage", (110, 64)), void.wave(1, "bombers", (108, 58), 4)
    void.play(NOVA, 5, 4, 1, 1)
    assert (enemy.hits, grazed.hits, wave.strength) == (6, 8, 0)
    assert void.battle().blasts_on(grazed) >= 1
    assert "no nova cannon left" in void.refused(NOVA)
    void.state.blasts.clear()
    void.end_turn()
    void.end_turn()
    assert "dead on" in void.shooting().play(NOVA, 6, 1).text


@rule("gothic.nova-cannon")
@pytest.mark.parametrize(("away", "scatter"), [(47.5, (6,)), (48, (3, 3)), (62.5, (3, 3)), (63, (2, 2, 2))])
def test_the_shell_scatters_farther_with_range_and_leaves_a_marker_if_it_touches_nothing(away, scatter):
    void, _, enemy = nova(away)
    void.play(NOVA, 4, 6, *scatter)
    assert enemy.hits == 8
    assert [at[:2] for at in void.state.blasts] == [pytest.approx((50 + away + 6, 60))]


@rule("gothic.nova-cannon")
@pytest.mark.parametrize(
    ("away", "order", "damage", "reason"),
    [
        (32, None, 0, "fires 30 to 150 cm"),
        (-40, None, 0, "not in the front arc"),
        (60, None, 4, "when crippled"),
        *((60, order, 0, "order that weakens") for order in ("all-ahead-full", "burn-retros", "brace")),
    ],
)
def test_when_a_nova_cannon_cannot_fire(away, order, damage, reason):
    void, ship, _ = nova(away, damage=damage)
    ship.order = order
    assert reason in void.refused(NOVA)
