"""Victory points, and the six scenarios from set-up to score."""

from itertools import combinations

import pytest

from rules.core.engine import Answer, Concede, NextPhase
from rules.core.errors import RefusalError
from rules.core.geometry import Point, bearing, turn_between
from rules.gothic.actions import Fire, GiveOrder, Helm, Place
from rules.gothic.forces import Commander
from rules.gothic.space import CENTRE, distance
from rules.gothic.victory import victory_points
from tests.support.void import EAST, NORTH, SOUTH, WEST, Void, duel, force, opening

rule = pytest.mark.rule
CLEAR = (1, 2, 3, 3, 3, 3, 3, 3)
"""A scenario's first battlezone, the sun, and six empty squares."""


def play_out(void):
    while not void.state.result:
        void.end_turn()
    return void.state


@rule("gothic.victory-points")
@pytest.mark.parametrize(
    ("fate", "hits", "points"),
    [
        ("active", 5, 0),
        ("active", 4, 42),
        ("disengaged", 4, 42),
        ("disengaged", 5, 17),
        ("destroyed", 0, 165),
        ("drifting", 0, 165),
    ],
)
def test_what_a_165_point_cruiser_gives_away(fate, hits, points):
    void, _, enemy = duel(enemy="slaughter")
    void.add(1, "infidel", (170, 10))
    enemy.fate, enemy.hits = fate, hits
    assert victory_points(void.state, 0) == points


@rule("gothic.victory-points")
@pytest.mark.parametrize(
    ("lost", "others", "points"),
    [(4, "active", 0), (5, "active", 175), (2, "disengaged", 18), (3, "disengaged", 44)],
)
def test_what_a_squadron_of_five_swords_gives_away(lost, others, points):
    void, _, _ = duel()
    for n, ship in enumerate(void.squadron(1, "sword", [(100, 10 * n) for n in range(5)])):
        ship.fate = "destroyed" if n < lost else others
    assert victory_points(void.state, 0) == points


@rule("gothic.victory-points")
def test_the_fleet_that_holds_the_field_adds_half_of_every_hulk():
    void, _, enemy = duel("gothic", at=(50, 40))
    wreck, platform = void.add(0, "dauntless", (20, 20)), void.add(1, "laser-platform", (170, 10))
    wreck.fate, wreck.hits, enemy.hits = "drifting", 0, 1
    void.shooting().play(Fire("A", "B"), 4, 4, 4, 4, 1, 1)
    assert [fleet.victory_points for fleet in void.state.fleets] == [170 + 85 + 55, 110]
    assert (void.state.result.winner, platform.fate) == (0, "active")


@rule("gothic.victory-points")
def test_a_fleet_that_concedes_disengages_and_loses_whatever_the_score():
    void, _, enemy = duel()
    enemy.hits = 1
    void.play(Concede())
    assert [fleet.victory_points for fleet in void.state.fleets] == [43, 18]
    assert void.state.result.winner == 1


@rule("gothic.cruiser-clash")
def test_cruisers_face_each_other_sixty_apart_and_the_roll_offs_decide_who_deploys_and_moves_first():
    void, log = opening("cruiser-clash", force(*["lunar"] * 4), force(*["murder"] * 4), *(1, 5, 2, 2, 5))
    assert log.text.index("Blues deploys") < log.text.index("Reds deploys")
    assert (void.state.active, void.state.sky.features) == (1, [])
    for side, heading, north, south in ((0, NORTH, 90, 120), (1, SOUTH, 0, 30)):
        for ship in void.battle().fleet(side):
            assert (ship.heading, 45 <= ship.at.x <= 135, north <= ship.at.y <= south) == (
                heading,
                True,
                True,
            )


@rule("gothic.cruiser-clash")
@pytest.mark.parametrize(
    ("kinds", "reason"),
    [(["sword"], "cruisers only"), (["lunar"] * 2, "equal fleets"), (["retribution"], "cruisers only")],
)
def test_a_clash_is_between_equal_numbers_of_cruisers(kinds, reason):
    with pytest.raises(RefusalError, match=reason):
        opening("cruiser-clash", force(*kinds), force("murder"))


@rule("gothic.cruiser-clash")
def test_a_league_can_cap_the_price_of_a_cruiser():
    house = {"gothic.cruiser-clash.dearest": "185"}
    with pytest.raises(RefusalError, match=r"Dictator is worth 220 points.*185"):
        opening("cruiser-clash", force("dictator"), force("murder"), house=house)


@rule("gothic.cruiser-clash")
def test_a_clash_scores_damage_with_one_more_for_crippling_or_three_for_a_kill_after_eight_turns():
    void = Void(scenario="cruiser-clash")
    void.add(0, "gothic", (50, 60))
    port, starboard = void.add(1, "murder", (50, 40), damage=3), void.add(1, "murder", (50, 80), damage=7)
    void.shooting().play(Fire("A", "B"), 4, 4, 4, 1, 1)
    void.play(Fire("A", "C"), 4, 4, 4, 1, 5, 5, 1, 1, 1)
    void.state.blasts.clear()
    state = play_out(void)
    assert (port.crippled, starboard.fate, state.turn) == (True, "destroyed", 16)
    assert "Reds 6, Blues 0" in state.result.text


@rule("gothic.cruiser-clash")
def test_a_player_places_ships_within_the_zone_and_facing_the_far_edge():
    void, _ = opening("cruiser-clash", force("lunar"), force("murder"), *(1, 2, 5), by_hand=(True, False))
    assert "outside the zone" in void.refused(Place("A", Point(90, 85)))
    assert "face north" in void.refused(Place("A", Point(50, 95), EAST))
    void.play(Place("A", Point(50, 95)))
    void.play(NextPhase(), 6, 1)
    void.play(Answer("second"))
    assert (void.state.ships["A"].at[:2], void.state.active) == ((50, 95), 1)


def the_bait(*bait):
    void, _ = opening("the-bait", force("murder", "murder"), force("retribution", *bait), *CLEAR)
    return void


@rule("gothic.the-bait")
@pytest.mark.parametrize(("units", "ships"), [(["lunar", "dauntless"], 1), ([["sword"] * 6], 6)])
def test_the_bait_starts_in_the_middle_over_sixty_ahead_and_moves_first(units, ships):
    void = the_bait(*units)
    bait, pursuers = void.battle().fleet(1), void.battle().fleet(0)
    assert (len(bait), bait[0].unit, void.state.active, void.state.sky.zone) == (
        ships,
        "D",
        1,
        "outer-reaches",
    )
    assert all(distance(ship.at, CENTRE) < 7 and ship.heading == EAST for ship in bait)
    assert all(ship.at.x - pursuer.at.x > 60 for ship in bait for pursuer in pursuers)


@rule("gothic.the-bait")
def test_reinforcements_come_by_the_edge_ahead_or_thirty_along_a_long_edge_for_each_turn_gone():
    void = the_bait("lunar")
    assert list(void.state.question.choices) == ["east", "wait"]
    for _ in range(2):
        void.play(Answer("wait"))
        void.end_turn()
        void.end_turn()
    void.play(Answer("north"))
    ship = void.state.ships["C"]
    assert (ship.fate, ship.heading, 120 <= ship.at.x < 130, ship.at.y <= 10) == ("active", SOUTH, True, True)


@rule("gothic.the-bait")
def test_the_battle_goes_on_while_the_reinforcements_are_still_to_come():
    void = the_bait("lunar")
    void.play(Answer("wait"))
    void.state.ships["D"].fate = "destroyed"
    void.end_turn()
    void.end_turn()
    assert "wait" not in void.state.question.choices


def the_raiders(**more):
    defenders = force("lunar", "gothic", "dictator", ["sword"] * 3, ["cobra"] * 4)
    return opening("the-raiders", force("murder"), defenders, *CLEAR, *more.pop("dice", [2]), **more)[0]


@rule("gothic.the-raiders")
def test_the_defender_faces_one_way_well_apart_and_the_raiders_come_from_an_edge_of_their_choice():
    void = the_raiders(by_hand=(True, False))
    void.play(Answer("west"))
    void.play(NextPhase())
    defenders, raider = void.battle().fleet(1), void.state.ships["A"]
    assert all(
        30 <= ship.at.x <= 150 and 30 <= ship.at.y <= 90 and ship.heading == EAST for ship in defenders
    )
    assert all(distance(a.at, b.at) >= 20 - 1e-6 for a, b in combinations(defenders, 2) if a.unit != b.unit)
    assert (raider.at.x <= 10, raider.heading, void.state.active) == (True, EAST, 0)


@rule("gothic.the-raiders")
def test_the_defender_has_one_less_leadership_for_d6_turns_and_the_raid_lasts_eight():
    void, values = the_raiders(), []
    for _ in range(3):
        assert "Ld 8," in void.play(GiveOrder("A", "lock-on"), 6, 6).text
        void.end_turn()
        values.append("Ld 7 (-1 surprised)" in void.play(GiveOrder("B", "lock-on"), 6, 6).text)
        void.end_turn()
    assert (values, play_out(void).turn) == ([True, True, False], 16)


@rule("gothic.blockade-run")
def test_each_blockading_unit_starts_in_a_random_third_and_the_runners_on_their_edge():
    blockade = force("lunar", "gothic", ["sword"] * 3)
    void, _ = opening("blockade-run", force("murder"), blockade, *CLEAR, *(2, 3, 6), *(6, 1))
    ships = void.battle().fleet(1)
    assert [int(ship.at.x // 60) for ship in ships] == [0, 1, 2, 2, 2]
    assert all(ship.at.y <= 60 for ship in ships)
    assert void.state.ships["A"].at.y >= 105
    assert play_out(void).turn == 12


@rule("gothic.blockade-run")
def test_a_runner_scores_its_value_by_the_far_edge_or_a_quarter_if_crippled():
    void = Void(scenario="blockade-run")
    void.add(0, "lunar", (50, 5), NORTH)
    void.add(0, "gothic", (70, 5), NORTH, damage=4)
    void.add(0, "dauntless", (5, 60), WEST)
    void.add(1, "murder", (150, 50))
    void.to_shooting()
    assert f"Reds {180 + 45}, Blues {45 + 11}" in void.state.result.text


def surprised(*dice, **more):
    defenders = force("lunar", "gothic", ["sword"] * 3)
    return opening("surprise-attack", force("murder"), defenders, *CLEAR, *dice, **more)


@rule("gothic.surprise-attack", "gothic.defences", "gothic.standby")
def test_the_defender_has_a_planet_defences_and_d3_units_on_alert():
    void, log = surprised(4, 2)
    battle = void.battle()
    (planet,) = battle.features("planet")
    assert (planet.at, planet.radius, void.state.active) == (CENTRE, 7.5, 0)
    assert "40 points of defences: 1 platform and 2 mines" in log.text
    assert [unit.standby for unit in battle.units(1)] == [False, True, True, False]
    platform = void.state.ships["E"]
    assert (platform.leadership, distance(platform.at, CENTRE) <= 17.5) == (7, True)
    for unit in (unit for unit in battle.units(1) if unit.standby):
        ships = battle.members(unit)
        assert min(distance(ship.at, CENTRE) for ship in ships) <= 22.5
        assert all(45 < abs(turn_between(ship.heading, bearing(ship.at, CENTRE))) < 135 for ship in ships)


@rule("gothic.surprise-attack")
@pytest.mark.parametrize(("cruisers", "moons", "rolls", "radius"), [(3, [1], 2, 12.5), (9, [1, 1], 4, 20)])
def test_a_larger_fleet_has_a_larger_planet_and_more_defences(cruisers, moons, rolls, radius):
    defenders = force(*["lunar"] * cruisers)
    void, log = opening("surprise-attack", force("murder"), defenders, 1, *moons, *CLEAR[1:], *[3] * rolls, 1)
    assert void.state.sky.features[0].radius == radius
    assert f"{30 * rolls} points of defences" in log.text


@rule("gothic.surprise-attack")
def test_a_player_picks_who_is_on_alert_and_must_keep_the_rest_by_the_planet():
    void, _ = surprised(1, 1, by_hand=(False, True))
    void.play(Answer("D"))
    assert "within 15 cm of it" in void.refused(Place("B", Point(110, 80)))
    void.play(Place("D", Point(140, 80)))
    assert [unit.standby for unit in void.battle().units(1)] == [True, True, False]


def engagement(first, second, *dice, forces=None):
    forces = forces or [force("lunar", "gothic", "dictator")] * 2
    void, _ = opening("fleet-engagement", *forces, *CLEAR, by_hand=(True, True))
    void.play(Answer(first))
    return void, void.play(Answer(second), *dice)


@rule("gothic.fleet-engagement")
@pytest.mark.parametrize(
    ("first", "second", "maps"),
    [
        ("sphere", "wedge", ["Ag", "Cg"]),
        ("sphere", "cross", ["Ag", "Dg"]),
        ("wedge", "sphere", ["Aw", "Cw"]),
        ("wedge", "wedge", ["Dg", "Dw"]),
        ("cross", "sphere", ["Aw", "Dw"]),
        *((*pair, []) for pair in (("sphere",) * 2, ("wedge", "cross"), ("cross", "wedge"), ("cross",) * 2)),
    ],
)
def test_the_two_formations_give_the_winner_of_a_roll_off_its_choice_of_map(first, second, maps):
    void, _ = engagement(first, second, 4, 3)
    if maps:
        assert (void.state.question.side, list(void.state.question.choices)) == (0, maps)
    else:
        assert {ship.heading for ship in void.battle().fleet(1)} == {WEST}


@rule("gothic.fleet-engagement")
def test_speed_the_better_commander_and_more_escorts_each_add_one_to_that_roll_off():
    admiral = Commander(title="Admiral", leadership=9)
    void, log = engagement(
        "wedge", "wedge", 3, 1, forces=[force("lunar"), force(["cobra"] * 2, commander=admiral)]
    )
    assert "Blues 4 (+3 included)" in log.text
    assert void.state.question.side == 1


@rule("gothic.fleet-engagement")
@pytest.mark.parametrize(
    ("formations", "chosen", "white", "grey"),
    [
        (
            ("wedge", "sphere"),
            "Aw",
            [(60, 120, 90, 120, 180)],
            [(0, 30, 0, 120, 45), (30, 150, 0, 30, 0), (150, 180, 0, 120, 315)],
        ),
        (("wedge", "sphere"), "Cw", [(60, 120, 75, 120, 180)], [(0, 30, 0, 120, 0), (150, 180, 0, 120, 0)]),
        (
            ("wedge", "wedge"),
            "Dw",
            [(45, 135, 90, 120, 180)],
            [(0, 60, 0, 30, 0), (60, 120, 0, 30, 0), (120, 180, 0, 30, 0)],
        ),
    ],
)
def test_the_divisions_of_each_map(formations, chosen, white, grey):
    """As published, y runs north from the south edge."""

    def divisions():
        zones = next(iter(void.state.placing.values()))
        return sorted((z.x, z.x + z.width, 120 - z.y - z.depth, 120 - z.y, z.heading) for z in zones)

    void, _ = engagement(*formations, 4, 3)
    void.play(Answer(chosen), 1, 6)
    assert divisions() == white
    void.play(NextPhase())
    assert divisions() == grey


@rule("gothic.fleet-engagement")
def test_each_division_needs_a_unit():
    void, _ = engagement("cross", "cross", 1, 6)
    for unit, x in zip("ABC", (75, 90, 105), strict=True):
        void.play(Place(unit, Point(x, 15)))
    assert "divisions needs at least one unit" in void.refused(NextPhase())
    assert "movement phase" in void.refused(Helm("A", "hold"))
