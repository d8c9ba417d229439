"""The turn, moving and turning, blast markers in the way, ramming and disengaging."""

import pytest

from rules.core.engine import EndTurn
from rules.gothic.actions import Disengage, Fire, GiveOrder, Helm, Launch, Leg
from rules.gothic.space import arc_of, distance
from tests.support.void import EAST, NORTH, WEST, Void, course, duel

rule = pytest.mark.rule


@rule("gothic.turn")
def test_each_side_moves_and_then_shoots_and_a_ship_with_no_order_makes_its_least_move():
    void, ship, enemy = duel()
    assert "shooting phase" in void.refused(Fire("A", "B"))
    assert "not one of yours" in void.refused(Helm("B", "hold"))
    void.to_shooting()
    assert ship.at.x == pytest.approx(60)
    assert "movement phase" in void.refused(Helm("A", "hold"))
    void.play(EndTurn())
    assert (void.state.active, void.state.round, void.state.phase) == (1, 1, "movement")
    void.play(EndTurn())
    assert enemy.at.x == pytest.approx(137.5)
    assert (void.state.active, void.state.round) == (0, 2)


@rule("gothic.turn")
@pytest.mark.parametrize(("house", "last"), [({}, 12), ({"gothic.turn.last-round": "3"}, 3)])
def test_an_open_ended_battle_stops_at_the_house_limit(house, last):
    void, _, _ = duel()
    void.state.house = house
    while not void.state.result:
        void.end_turn()
    assert (void.state.turn, void.state.result.winner) == (2 * last, None)


@rule("gothic.movement")
@pytest.mark.parametrize(
    ("kind", "legs", "reason"),
    [
        ("lunar", [Leg(9.9)], "must move at least 10 cm"),
        ("lunar", [Leg(20.1)], "moves at most 20 cm"),
        ("lunar", [Leg(9, 45), Leg(5)], "must move 10 cm before it turns"),
        ("lunar", [Leg(10, 46)], "turns at most 45°"),
        ("lunar", [Leg(10, 20), Leg(10, 20)], "turns only once"),
        ("lunar", [Leg(15), Leg(-2)], "only move ahead"),
        ("lunar", [Leg(float("nan"))], "only move ahead"),
        ("retribution", [Leg(14, 45)], "must move 15 cm before it turns"),
        ("sword", [Leg(0, -91), Leg(20)], "turns at most 90°"),
        ("sword", [Leg(12)], "at least 12.5 cm"),
    ],
)
def test_an_illegal_course_is_refused_with_the_reason(kind, legs, reason):
    void, _, _ = duel(kind)
    assert reason in void.refused(course(*legs))


@rule("gothic.movement")
@pytest.mark.parametrize(
    ("kind", "words", "end", "heading"),
    [
        ("lunar", "ahead 10 port 45 ahead 10", (67.07, 52.93), 45),
        ("retribution", "15 cm then 45 to starboard", (65, 60), 135),
        ("sword", "port 90, ahead 25", (50, 35), NORTH),
    ],
)
def test_a_typed_course_is_sailed_once_a_turn(kind, words, end, heading):
    void, ship, _ = duel(kind)
    void.type("helm", ship, course=words)
    assert (*ship.at[:2], ship.heading) == pytest.approx((*end, heading), abs=0.01)
    assert "has moved" in void.refused(Helm("A", "hold"))


@rule("gothic.movement")
def test_ships_pass_through_each_other():
    void, ship, enemy = duel(at=(60, 60))
    void.play(course(Leg(20)))
    assert (round(ship.at.x), ship.hits, enemy.hits) == (70, 8, 8)


@rule("gothic.movement", "gothic.crippled", "gothic.criticals")
@pytest.mark.parametrize(
    ("damage", "criticals", "most"),
    [(3, [], 20), (4, [], 15), (0, ["thrusters"] * 2, 10), (4, ["thrusters"], 5)],
)
def test_damage_slows_a_ship(damage, criticals, most):
    void, ship, _ = duel(damage=damage)
    ship.criticals = criticals
    assert f"at most {most} cm" in void.refused(course(Leg(most + 1)))
    void.play(course(Leg(most)))


@rule("gothic.criticals")
def test_a_damaged_engine_room_stops_all_turning():
    void, ship, _ = duel()
    ship.criticals = ["engines"]
    assert "engine room" in void.refused(course(Leg(10, 10)))
    void.play(Helm("A", "toward", to=ship.at._replace(y=10)))
    assert ship.heading == EAST


@rule("gothic.movement")
def test_orders_by_intent_close_bring_a_broadside_to_bear_and_stand_away():
    ends = {}
    for intent in ("close", "broadside", "away"):
        void, ship, enemy = duel(at=(85, 50))
        void.play(Helm("A", intent, "B"))
        ends[intent] = distance(ship.at, enemy.at), arc_of(ship.at, ship.heading, enemy.at)
    assert ends["close"][0] < 18
    assert ends["close"][1] == "front"
    assert ends["broadside"][0] < 30
    assert ends["broadside"][1] in ("left", "right")
    assert ends["away"][0] > 24
    assert ends["away"][1] == "left"


@rule("gothic.squadrons")
def test_one_order_moves_a_whole_squadron_and_brings_a_stray_back():
    void = Void()
    ships = void.squadron(0, "sword", [(20, 20), (20, 26), (20, 32), (20, 55)])
    void.add(1, "murder", (150, 20))
    assert "out of formation" in void.refused(Helm("A", "hold", ship="A4"))
    void.play(Helm("A", "hold"))
    assert all(ship.turn.moved for ship in ships)
    assert len(void.battle().formation(void.unit(ships[0]))) == 4


@rule("gothic.squadrons")
def test_a_squadron_can_be_moved_ship_by_ship():
    void = Void()
    ships = void.squadron(0, "sword", [(20, 20), (20, 26), (20, 32)])
    void.add(1, "murder", (150, 20))
    for ship in ships:
        void.play(Helm("A", "course", legs=(Leg(25),), ship=ship.id))
    assert [ship.at.x for ship in ships] == pytest.approx([45] * 3)


@rule("gothic.blast-markers")
@pytest.mark.parametrize("markers", [[(48, 60)], [(57, 60), (61, 60), (64, 61)]])
def test_blast_markers_cost_five_centimetres_once_and_leave_the_minimums_alone(markers):
    void, ship, _ = duel()
    void.blast(*markers)
    assert "gets only 15 cm" in void.refused(course(Leg(16)))
    assert "at least 10 cm" in void.refused(course(Leg(9)))
    assert "10 cm before it turns" in void.refused(course(Leg(5, 10), Leg(5)))
    void.play(course(Leg(15)))
    assert ship.hits == 8


@rule("gothic.blast-markers", "gothic.all-ahead-full")
@pytest.mark.parametrize(("marker", "end"), [(60, 75), (80.85, 78)])
def test_on_all_ahead_full_a_marker_in_the_last_five_centimetres_stops_the_ship_at_it(marker, end):
    void, ship, _ = duel()
    void.blast((marker, 60))
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, 1, 2, 3, 4)
    void.play(Helm("A", "hold"))
    assert ship.at.x == pytest.approx(end, abs=0.01)


@rule("gothic.blast-markers")
@pytest.mark.parametrize(("dice", "hits"), [((5,), 8), ((6, 1), 7)])
def test_a_ship_with_no_shields_is_hurt_by_markers_on_one_six(dice, hits):
    void, ship, _ = duel()
    ship.criticals = ["shields"]
    void.blast((55, 60), (60, 60))
    void.play(course(Leg(15)), *dice)
    assert ship.hits == hits


def ram(kind, target, heading, *test, at=(70, 60)):
    """The check is passed, and the move is 24 cm for a Lunar."""
    void, ship, enemy = duel(kind, target, at=at, heading=heading)
    void.play(GiveOrder("A", "all-ahead-full", ram="B"), 1, 1, *test, 1, 1, 1, 1)
    return void, ship, enemy


@rule("gothic.ramming")
@pytest.mark.parametrize(
    ("target", "test", "lined_up"),
    [
        ("iconoclast", (3, 3, 2), True),
        ("iconoclast", (3, 3, 3), False),
        ("murder", (4, 4), True),
        ("murder", (4, 5), False),
        ("desolator", (6,), True),
        ("laser-platform", (6,), True),
    ],
)
def test_the_test_to_ram_is_on_more_dice_the_smaller_the_target(target, test, lined_up):
    void, ship, _ = ram("lunar", target, NORTH, *test)
    assert bool(ship.turn.ramming) == lined_up
    if not lined_up:
        assert "gothic.ramming" not in void.play(Helm("A", "hold")).rules
        assert ship.at.x == pytest.approx(74)


@rule("gothic.ramming")
def test_a_ram_ignores_shields_and_the_target_answers_with_half_its_hits_against_the_prow():
    void, ship, enemy = ram("lunar", "murder", NORTH, 1, 1)
    ship.hits = enemy.hits = 7
    void.play(Helm("A", "hold"), *(5, 6, 4, 4, 1, 1, 1, 1), *(5, 5, 5, 6), 1, 1, 1)
    assert (ship.hits, enemy.hits, void.state.blasts) == (6, 5, [])
    assert ship.at.x == pytest.approx(74)


@rule("gothic.ramming")
@pytest.mark.parametrize(
    ("at", "heading", "answer"), [((70, 60), WEST, 8), ((70, 60), EAST, 4), ((70, 57), 200, 4)]
)
def test_only_prow_to_prow_does_the_target_answer_with_all_its_hits(at, heading, answer):
    void, _, _ = ram("lunar", "murder", heading, 1, 1, at=at)
    log = void.play(Helm("A", "hold"), *[1] * (8 + answer))
    assert [len(event.rolls[0].faces) for event in log if event.rule == "gothic.ramming"] == [8, answer]


@rule("gothic.ramming", "gothic.catastrophes")
def test_a_rammed_ship_that_explodes_catches_the_rammer_however_small_the_blast():
    void, ship, enemy = ram("lunar", "desolator", NORTH, 1)
    enemy.hits = 1
    void.play(Helm("A", "hold"), 6, *[1] * 7, *[1] * 6, 4, 5, 1, 1, 1, *(4, 4, 4, 1, 1, 1), 1)
    assert (enemy.fate, ship.hits) == ("destroyed", 7)


@rule("gothic.ramming")
def test_only_an_enemy_is_rammed_and_only_on_all_ahead_full():
    void, _, _ = duel()
    assert "Only a ship on All Ahead Full" in void.refused(GiveOrder("A", "lock-on", ram="B"))
    assert "not an enemy" in void.refused(GiveOrder("A", "all-ahead-full", ram="A"))


@rule("gothic.disengaging")
def test_a_ship_that_leaves_the_table_has_disengaged():
    void, ship, _ = duel()
    ship.at = ship.at._replace(x=175)
    void.play(course(Leg(10)))
    assert (ship.fate, void.state.result.winner) == ("disengaged", 1)


@rule("gothic.disengaging")
@pytest.mark.parametrize(
    ("stage", "value"),
    [
        (lambda void: None, 6),
        (lambda void: void.blast((50, 65), (46, 60), (50, 54.9)), 8),
        (lambda void: void.feature("cloud", (50, 80), width=10, depth=10), 9),
        (lambda void: void.feature("cloud", (50, 81), width=10, depth=10), 6),
        (lambda void: void.feature("asteroids", (68, 78), width=10, depth=10), 6),
        (lambda void: setattr(void.state.sky, "flaring", True), 9),
        (lambda void: (void.add(1, "infidel", (65, 60)), void.wave(1, "torpedoes", (50, 50), 6)), 4),
        (lambda void: (void.add(1, "infidel", (65.1, 60)), void.wave(0, "torpedoes", (50, 50), 6)), 6),
    ],
)
def test_what_helps_and_hinders_a_test_to_disengage(stage, value):
    for total, fate in ((value, "disengaged"), (value + 1, "active")):
        void, ship, _ = duel(leadership=6)
        ship.turn.moved = True
        stage(void)
        void.play(Disengage("A"), total // 2, total - total // 2)
        assert ship.fate == fate


@rule("gothic.disengaging")
def test_a_ship_moves_before_it_tests_and_on_a_failure_neither_fires_nor_launches():
    void, ship, _ = duel(at=(65, 85))
    void.play(Disengage("A"), 6, 6)
    assert ship.at.x >= 60
    assert "not free to disengage" in void.refused(Disengage("A"))
    void.to_shooting()
    assert "failed to disengage" in void.refused(Fire("A", "B"))
    assert "failed to disengage" in void.refused(Launch("A", "torpedoes"))


@rule("gothic.disengaging")
def test_a_ship_on_leadership_one_must_try_to_leave():
    void, ship, _ = duel(leadership=7)
    ship.criticals, void.state.sky.radiation = ["bridge"], 3
    void.to_shooting(2, 2)
    assert ship.fate == "disengaged"


@rule("gothic.disengaging")
@pytest.mark.parametrize("singly", [False, True])
def test_once_an_escort_has_left_its_squadron_must_try_to_follow(singly):
    void = Void()
    first, second = void.squadron(0, "sword", [(170, 60), (160, 60)])
    void.add(1, "murder", (20, 20))
    if singly:
        void.play(Helm("A", "hold", ship="A1"))
        void.play(Helm("A", "hold", ship="A2"), 4, 4)
    else:
        void.play(Helm("A", "hold"), 4, 4)
    assert (first.fate, second.fate) == ("disengaged", "disengaged")


@rule("gothic.disengaging", "gothic.squadrons")
def test_capital_ships_test_singly_on_their_own_leadership_and_a_failure_leaves_the_squadron():
    void = Void()
    ships = void.squadron(0, "lunar", [(50, 50), (50, 60), (50, 70)])
    void.add(1, "murder", (170, 20))
    ships[0].leadership = ships[2].leadership = 6
    void.play(Disengage("A"), 4, 4, 4, 4, 4, 4)
    assert [ship.fate for ship in ships] == ["active", "disengaged", "active"]
    assert ships[0].unit != ships[2].unit
