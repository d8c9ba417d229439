"""Rolling up a battlezone, and what clouds, asteroids, rifts, planets and the sun do."""

import pytest

from rules.gothic import condition
from rules.gothic.actions import Fire, GiveOrder, Helm, Launch, Leg
from rules.gothic.sky import generate
from rules.gothic.weather import solar_weather
from tests.support.void import EAST, SOUTH, Void, course, duel

rule = pytest.mark.rule
FIRE = Fire("A", "B")
PLACE, EMPTY = (3, 4), (3,) * 5
"""The dice that put a phenomenon at (25, 35), and those that leave the other five squares empty."""
FIELD, CLOUD = (1, 1, *PLACE), (1, 1, *PLACE)
ROWS = {
    "flare": ((), ["flare"]),
    "radiation": ((), ["radiation"]),
    "either": ((3,), ["radiation"]),
    "ast": (FIELD, ["asteroids"]),
    "D3 ast": ((3, *FIELD * 2), ["asteroids"] * 2),
    "D3+1 ast": ((3, *FIELD * 3), ["asteroids"] * 3),
    "cloud": (CLOUD, ["cloud"]),
    "D3 clouds": ((5, *CLOUD * 3), ["cloud"] * 3),
    "rift": (FIELD, ["rift"]),
    "planet*": ((5, *PLACE), ["planet"]),
    "planet+": ((3, *PLACE), ["planet"]),
    "small": (PLACE, ["planet"]),
}
ZONES = {
    "flare-region": "flare, flare, radiation, ast, D3 clouds, planet*",
    "mercurial-zone": "flare, radiation, ast, D3 clouds, D3 clouds, planet*",
    "inner-biosphere": "either, ast, D3 ast, D3 clouds, D3 clouds, planet*",
    "primary-biosphere": "ast, D3 ast, cloud, D3 clouds, planet*, planet*",
    "outer-reaches": "D3+1 ast, D3 ast, D3 clouds, cloud, planet+, planet+",
    "deep-space": "D3 ast, ast, D3 clouds, cloud, rift, small",
}


def sky_of(zone, *dice):
    void = Void()
    void.run(generate, zone, dice=dice)
    return void.state.sky


@rule("gothic.phenomena", "gothic.glare")
@pytest.mark.parametrize("zone", ZONES)
def test_each_square_holds_something_from_the_battlezones_row_on_a_four(zone):
    for face, row in enumerate(ZONES[zone].split(", "), 1):
        dice, expected = ROWS[row]
        sky = sky_of(zone, face, 4, face, *dice, *EMPTY)
        assert [each.kind for each in sky.features] + ["flare"] * sky.flares + [
            "radiation"
        ] * sky.bursts == expected
        assert sky.sunward == ("west", "north", "north", "south", "south", "east")[face - 1]
        assert sky.glare == (zone in ("flare-region", "mercurial-zone", "inner-biosphere"))


@rule("gothic.phenomena")
@pytest.mark.parametrize(
    ("sun", "row", "size"), [(2, 4, (25, 6)), (1, 4, (6, 25)), (2, 2, (15, 10)), (2, 5, (30, 10))]
)
def test_clouds_fields_and_rifts_are_sized_by_the_dice_and_lie_along_the_sunward_edge(sun, row, size):
    (feature,) = sky_of("deep-space", sun, 4, row, 3, 5, *PLACE, *EMPTY).features
    assert (feature.width, feature.depth, *feature.at[:2]) == (*size, 25, 35)


@rule("gothic.phenomena")
def test_a_second_planet_is_rolled_again():
    sky = sky_of("deep-space", 1, 4, 6, *PLACE, 4, 6, 2, *FIELD, 3, 3, 3, 3)
    assert [each.kind for each in sky.features] == ["planet", "asteroids"]


@rule("gothic.planets", "gothic.phenomena")
def test_larger_planets_have_deeper_wells_moons_and_rings():
    medium = sky_of("primary-biosphere", 1, 4, 5, 6, *PLACE, 3, *(3, 1, 1), *EMPTY)
    assert [(each.radius, each.well) for each in medium.features] == [(12.5, 15), (2.5, 10)]
    large = sky_of("outer-reaches", 1, 4, 5, 4, *PLACE, 2, 5, 1, *(2, 5, 3), *EMPTY)
    assert [(each.kind, each.inner, each.radius, each.well) for each in large.features] == [
        ("planet", 0, 20, 30),
        ("asteroids", 30, 33, 0),
    ]


@rule("gothic.blast-markers")
def test_a_cloud_acts_as_one_blast_marker():
    void, ship, _ = duel("murder", "lunar", at=(50, 40), heading=SOUTH)
    void.feature("cloud", (55, 60), width=20, depth=6)
    assert condition.shields(void.battle(), ship) == 1
    assert "gets only 20 cm" in void.refused(course(Leg(21)))
    assert "blast markers): 5 dice" in void.shooting().play(FIRE, *[1] * 5).text


@rule("gothic.asteroids", "gothic.rifts", "gothic.planets")
@pytest.mark.parametrize("kind", ["asteroids", "rift", "planet"])
def test_fields_rifts_and_planets_block_fire_and_destroy_torpedoes(kind):
    void, _, _ = duel(at=(50, 35))
    void.feature(kind, (50, 48), radius=5)
    assert "blocks the line of fire" in void.shooting().refused(FIRE)
    void.wave(0, "torpedoes", (30, 48), 6)
    assert f"lost to the {kind}" in void.end_turn().text
    assert void.state.waves == []


@rule("gothic.asteroids", "gothic.rifts", "gothic.planets")
@pytest.mark.parametrize(
    ("kind", "dice", "left"),
    [("asteroids", [5], 1), ("asteroids", [6], 0), ("rift", [], 0), ("planet", [], 1)],
)
def test_craft_are_lost_in_a_rift_and_among_asteroids_on_a_six(kind, dice, left):
    void, _, _ = duel(at=(150, 20))
    void.feature(kind, (100, 20), radius=5)
    void.wave(0, "bombers", (90, 20), 2)
    void.end_turn(*dice)
    assert len(void.state.waves) == left


def asteroids_ahead(void):
    void.feature("asteroids", (62, 60), width=10, depth=30)


@rule("gothic.asteroids")
@pytest.mark.parametrize(("dice", "hits", "end"), [((4, 4), 8, 70), ((4, 5, 3, 1), 7, 65)])
def test_a_failed_test_in_asteroids_is_d6_hits_that_shields_absorb_with_no_markers(dice, hits, end):
    void, ship, _ = duel()
    asteroids_ahead(void)
    void.play(course(Leg(20)), *dice)
    assert (ship.hits, round(ship.at.x), void.state.blasts) == (hits, end, [])


@rule("gothic.asteroids")
def test_a_base_that_clears_a_fields_corner_takes_no_test():
    void, _, _ = duel()
    void.feature("asteroids", (66.3, 66.3), width=10, depth=10)
    assert "gothic.asteroids" not in void.play(course(Leg(10))).rules


@rule("gothic.asteroids")
def test_on_all_ahead_full_the_test_is_on_three_dice():
    void, _, _ = duel()
    asteroids_ahead(void)
    void.play(GiveOrder("A", "all-ahead-full"), *[1] * 6)
    assert "rolls 8 on 3D6. Passed." in void.play(Helm("A", "hold"), 2, 3, 3).text


@rule("gothic.asteroids")
def test_escorts_test_once_with_a_reroll_and_those_that_touched_share_one_d6():
    void = Void()
    ships = void.squadron(0, "sword", [(50, 62), (50, 70), (50, 80)])
    void.add(1, "murder", (150, 100))
    asteroids_ahead(void)
    void.play(Helm("A", "hold"), 6, 6, 6, 6, 6)
    assert [ship.fate for ship in ships] == ["destroyed", "destroyed", "active"]


@rule("gothic.asteroids")
def test_inside_a_field_guns_reach_ten_centimetres_with_no_shift_and_torpedoes_do_not_fire():
    void, ship, enemy = duel(at=(50, 49))
    void.feature("asteroids", (50, 55), width=15, depth=15)
    assert "blocks the line of fire" in void.shooting().refused(FIRE)
    enemy.at = enemy.at._replace(y=50)
    assert "among asteroids" in void.refused(Launch("A", "torpedoes"))
    ship.order = "brace"
    assert "braced or crippled" in void.refused(FIRE)
    ship.order = None
    assert "2 dice" in void.play(Fire("A", "B", "battery"), 1, 1).text


@rule("gothic.rifts")
@pytest.mark.parametrize(
    ("dice", "fate"), [((3, 3, 2, 1, 1), "active"), ((3, 3, 3, 2), "disengaged"), ((3, 3, 3, 1), "destroyed")]
)
def test_a_ship_in_a_rift_tests_on_three_dice_and_is_thrown_clear_or_lost(dice, fate):
    void, ship, _ = duel()
    void.feature("rift", (62, 60), width=10, depth=20)
    void.play(course(Leg(20)), *dice)
    assert ship.fate == fate
    if ship.active:
        assert 68.6 < ship.at.x <= 55.4 + 20


def in_orbit():
    void, ship, enemy = duel()
    void.feature("planet", (58, 72), radius=7.5, well=10)
    return void, ship, enemy


@rule("gothic.planets")
def test_a_gravity_well_gives_a_free_turn_towards_the_planet_at_each_end_of_a_move_on_any_order():
    void, ship, _ = in_orbit()
    void.play(GiveOrder("A", "lock-on"), 1, 1)
    assert "cannot turn" in void.refused(course(Leg(0, -20), Leg(10)))
    assert "cannot turn" in void.refused(course(Leg(0, 46), Leg(10)))
    void.play(course(Leg(0, 20), Leg(10, 45)))
    assert ship.heading == EAST + 65


@rule("gothic.planets")
def test_a_ship_in_a_well_may_stay_still_and_is_then_shot_at_as_a_defence():
    void, ship, _ = in_orbit()
    void.add(1, "murder", (50, 40))
    void.to_shooting()
    assert ship.at[:2] == (50, 60)
    assert "(defence): 9 dice" in void.shooting(1).play(Fire("C", "A"), *[1] * 9).text


@rule("gothic.planets")
def test_a_planet_neither_hides_nor_blinds_a_ship_that_is_over_it():
    void, _, _ = duel("gothic", at=(50, 40))
    void.feature("planet", (50, 43), radius=7.5, well=10)
    assert "lances 4" in void.shooting().play(FIRE, 1, 1, 1, 1).text
    assert "battery 10" in void.shooting(1).play(Fire("B", "A"), 1, 1, 1, 1).text


@rule("gothic.glare")
@pytest.mark.parametrize(
    ("sun", "away", "heading", "dice"),
    [("north", 40, SOUTH, 4), ("east", 40, SOUTH, 5), ("north", 20, SOUTH, 7), ("north", 10, EAST, 7)],
)
def test_range_shifts_are_doubled_towards_a_near_sun(sun, away, heading, dice):
    void, _, _ = duel("murder", "lunar", at=(50, 60 - away), heading=heading)
    void.state.sky.glare, void.state.sky.sunward = True, sun
    assert f"{dice} dice" in void.shooting().play(FIRE, *[1] * dice).text


@rule("gothic.flares")
def test_a_flare_erupts_on_a_six_once_in_a_battle():
    void, ship, enemy = duel()
    void.state.sky.flares, enemy.criticals = 2, ["shields"]
    void.end_turn()
    void.end_turn(5, 5)
    salvo, wave = void.wave(0, "torpedoes", (20, 20), 6), void.wave(0, "bombers", (30, 20), 3)
    void.run(solar_weather, dice=(1, 6, 4, *(2, 2), 4, *(4, 3, 3)))
    assert (ship.hits, enemy.hits, enemy.criticals) == (8, 7, ["shields", "port"])
    assert [at.y for at in void.state.blasts] == pytest.approx([57.2, 97.2], abs=0.1)
    assert (salvo.strength, wave.strength) == (0, 2)
    assert not void.run(solar_weather)


@rule("gothic.radiation")
def test_a_radiation_burst_takes_d6_off_leadership_for_a_turn_and_keeps_rerolls_to_the_flagship():
    void, _, _ = duel()
    flagship = void.add(0, "gothic", (20, 20))
    flagship.flagship, void.state.sky.bursts, void.state.fleets[0].rerolls = True, 2, 1
    void.run(solar_weather, dice=(5, 6, 3))
    assert "Ld 5 (-3 radiation)" in void.play(GiveOrder("A", "lock-on"), 3, 3).text
    void.play(GiveOrder("C", "brace"), 3, 3, 2, 3)
    assert flagship.order == "brace"
    void.end_turn()
    void.end_turn(4, 4)
    assert void.state.sky.radiation == 0
