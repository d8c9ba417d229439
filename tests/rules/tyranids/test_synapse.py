import pytest

from rules.core.dice import ScriptedDice
from rules.core.engine import Answer
from rules.gothic.actions import GiveOrder, Helm, Leg
from rules.gothic.leadership import for_order, for_test
from rules.gothic.orders import threaten
from rules.gothic.subplots import draw_subplot
from tests.support.swarm import FAIL, PASS, Swarm, rolling

rule = pytest.mark.rule
NEXUS = ("tyranids.nexus",)


def pair(away, *powers, traits=(), **orders):
    """A Hive Ship, which tests first, and a cruiser so far from it."""
    void = Swarm(**orders)
    hive = void.hive((20, 20), *powers, traits=traits)
    cruiser = void.add(0, "pyroclaster", (20, 20 + away), name="Bile")
    void.enemy()
    return void, hive, cruiser


def passes_on(value, build, before=PASS):
    """It passes on that score, and fails on one more."""
    for total, fails in ((value, False), (value + 1, True)):
        void, *_, ship = build()
        log = void.begin_turn(*before, *rolling(total))
        assert void.on_instinct(ship) == fails, log.text
    return log


@rule("tyranids.synapse")
@pytest.mark.parametrize(("away", "value"), [(8, 9), (15, 9), (15.01, 8), (30, 8), (30.01, 7), (45, 7)])
def test_the_value_falls_only_beyond_15_and_30_cm(away, value):
    assert f"Bile tests for control through Mother: Ld {value}" in passes_on(value, lambda: pair(away)).text


@rule("tyranids.synapse", "tyranids.nexus")
@pytest.mark.parametrize(("away", "traits"), [(45.01, ()), (60, ()), (60.01, NEXUS)])
def test_out_of_range_there_is_no_roll_and_nothing_is_locked_out(away, traits):
    void, hive, cruiser = pair(away, traits=traits)
    near = void.add(0, "pyroclaster", (30, 20))
    assert "Bile is out of range" in void.begin_turn(*PASS, *PASS).text
    assert [void.on_instinct(each) for each in (hive, cruiser, near)] == [False, True, False]


@rule("tyranids.nexus")
@pytest.mark.parametrize(("away", "value"), [(15, 9), (30, 8), (45, 7), (45.01, 6), (60, 6)])
def test_a_nexus_reaches_60_cm_at_minus_three(away, value):
    passes_on(value, lambda: pair(away, traits=NEXUS))


@rule("tyranids.synapse")
def test_exactly_45_cm_on_a_diagonal_is_in_range():
    void = Swarm()
    void.hive((20.1, 20.7))
    void.add(0, "pyroclaster", (20.1 + 27, 20.7 + 36))
    void.enemy()
    assert "Ld 7" in void.begin_turn(*PASS, *PASS).text


@rule("tyranids.synapse")
@pytest.mark.parametrize("markers", [[(16, 20)], [(16, 40)], [(16, 20), (16, 40)]])
def test_blast_markers_on_either_ship_or_both_cost_one_point(markers):
    def build():
        void, _, cruiser = pair(20)
        void.blast(*markers)
        return void, cruiser

    passes_on(7, build)


@rule("tyranids.synapse")
def test_a_squadron_measures_from_its_nearest_member_and_any_members_marker_counts():
    def build():
        void = Swarm()
        void.hive((20, 20))
        drones = void.squadron(0, "escort-drone", [(20, 60), (20, 47), (20, 35)])
        void.enemy()
        void.blast((18, 60))
        return void, drones[0]

    passes_on(8, build)


@rule("tyranids.synapse")
def test_a_hive_ship_tests_too_and_gains_nothing_from_an_enemy_on_orders():
    def build():
        void = Swarm()
        void.enemy().order = "lock-on"
        return void, void.hive((20, 20))

    passes_on(9, build, before=())


@rule("tyranids.synapse")
def test_a_pass_gives_any_order_without_a_check_and_a_failure_gives_no_say():
    void, hive, cruiser = pair(20)
    void.begin_turn(*PASS, *FAIL)
    void.play(GiveOrder(hive.unit, "come-to-new-heading"))
    assert hive.order == "come-to-new-heading"
    for action in (GiveOrder(cruiser.unit, "lock-on"), Helm(cruiser.unit, "hold")):
        assert "acting on instinct" in void.refused(action)


@rule("tyranids.synapse")
def test_other_tests_such_as_ramming_use_the_same_value():
    for total, rams in ((7, True), (8, False)):
        void, _, cruiser = pair(31)
        void.controlled(cruiser)
        void.play(GiveOrder(cruiser.unit, "all-ahead-full", ram="C"), *rolling(total), 1, 1)
        assert bool(cruiser.turn.ramming) == rams


@rule("tyranids.synapse-lockout")
def test_a_failure_bars_that_hive_ship_until_the_next_turn():
    void, hive, cruiser = pair(10)
    drones = void.squadron(0, "escort-drone", [(20, 10), (24, 10)])
    log = void.begin_turn(*PASS, *FAIL)
    assert "no Hive Ship left to test on" in log.text
    assert [void.on_instinct(each) for each in (hive, cruiser, drones[0])] == [False, True, True]
    void.begin_turn(*PASS, *PASS, *PASS)
    assert not any(map(void.on_instinct, (hive, cruiser, drones[0])))


@rule("tyranids.synapse-lockout")
def test_others_turn_to_a_second_hive_ship_but_the_one_that_failed_does_not():
    void, first, cruiser = pair(10)
    second = void.hive((20, 62), name="Aunt")
    log = void.begin_turn(*FAIL, *PASS, *rolling(7))
    assert "Bile tests for control through Aunt: Ld 7" in log.text
    assert [void.on_instinct(each) for each in (first, second, cruiser)] == [True, False, False]


@rule("tyranids.synapse-lockout")
def test_two_hive_ships_of_one_name_are_locked_out_apart():
    void, _, cruiser = pair(10)
    void.hive((20, 50))
    void.begin_turn(*FAIL, *PASS, *PASS)
    assert not void.on_instinct(cruiser)


@rule("tyranids.synapse", "tyranids.synapse-lockout")
def test_a_player_may_choose_who_tests_first():
    void, hive, cruiser = pair(20, synapse="ask")
    void.begin_turn()
    assert void.state.question.choices["B/A"] == "Bile through Mother: Ld 8"
    void.play(Answer("B/A"), *rolling(9))
    assert void.on_instinct(cruiser)
    assert void.on_instinct(hive)


def vanguard(drones, krakens, hive_at=None):
    void = Swarm()
    if hive_at:
        void.hive(hive_at)
    kinds = ["prowler"] * drones + ["death-burner"] * krakens
    ships = void.squadron(0, kinds, [(20, 30 + 4 * n) for n in range(len(kinds))])
    void.enemy()
    return void, ships[0]


@rule("tyranids.vanguard-leadership")
@pytest.mark.parametrize(
    ("drones", "krakens", "value"), [(0, 2, 5), (1, 3, 6), (3, 0, 8), (5, 0, 10), (8, 0, 10)]
)
def test_a_vanguard_has_ld_5_and_one_more_for_each_drone_up_to_10(drones, krakens, value):
    passes_on(value, lambda: vanguard(drones, krakens), before=())


@rule("tyranids.vanguard-leadership")
def test_a_vanguard_borrows_a_better_value_and_then_its_failure_locks_the_hive_ship_out():
    assert "tyranids.synapse-lockout" in passes_on(9, lambda: vanguard(1, 1, (20, 20))).rules


@rule("tyranids.vanguard-leadership")
def test_a_failure_on_its_own_value_locks_nothing_out():
    void, feeler = vanguard(5, 0, (20, 20))
    krakens = void.squadron(0, "stalker", [(30, 20), (34, 20)])
    void.begin_turn(*PASS, *FAIL, *rolling(9))
    assert (void.on_instinct(feeler), void.on_instinct(krakens[0])) == (True, False)


@rule("tyranids.vanguard-leadership")
def test_lost_drones_add_nothing_and_escort_drones_have_no_value_of_their_own():
    void, feeler = vanguard(3, 0)
    feeler.fate = "destroyed"
    drones = void.squadron(0, "escort-drone", [(60, 10), (64, 10)])
    assert "Ld 7" in void.begin_turn(*PASS).text
    assert void.on_instinct(drones[0])


@rule("tyranids.synapse")
def test_with_no_hive_ship_cruisers_test_on_7_only_in_a_cruiser_clash():
    def build(scenario="cruiser-clash"):
        void = Swarm(scenario)
        void.enemy()
        return void, void.add(0, "pyroclaster", (20, 20))

    passes_on(7, build, before=())
    void, cruiser = build("fleet-engagement")
    void.begin_turn()
    assert void.on_instinct(cruiser)


@rule("tyranids.powers")
@pytest.mark.parametrize(("away", "value"), [(15, 10), (45, 8)])
def test_imperative_adds_two_hits_and_a_point_for_all_who_test_on_it(away, value):
    assert pair(away, "imperative")[1].hits == 18
    passes_on(value, lambda: pair(away, "imperative"))


@rule("tyranids.powers")
def test_influence_is_one_reroll_in_a_battle_and_goes_before_the_fleets_own():
    void, _, cruiser = pair(10, "influence")
    fleet = void.state.fleets[0]
    fleet.rerolls = 1
    assert "Bile re-rolls with Influence" in void.begin_turn(*PASS, *FAIL, *PASS).text
    assert (void.on_instinct(cruiser), fleet.rerolls) == (False, 1)
    assert "tyranids.synapse-lockout" in void.begin_turn(*PASS, *FAIL, *FAIL).rules
    assert (void.on_instinct(cruiser), fleet.rerolls) == (True, 0)
    void.begin_turn(*FAIL)


@rule("tyranids.powers")
def test_influence_serves_any_test_on_that_ships_value_but_not_a_vanguards_own():
    void, _, cruiser = pair(10, "influence", rerolls="any", brace="always")
    void.squadron(0, "prowler", [(100, 20), (104, 20)])
    void.begin_turn(*PASS, *PASS, *FAIL)
    void.run(threaten, cruiser, 3, dice=(*FAIL, *PASS))
    assert cruiser.order == "brace"
    void.begin_turn(*FAIL, *PASS)


@rule("tyranids.powers")
@pytest.mark.parametrize(("away", "value"), [(15, 6), (15.01, 8)])
def test_a_psychic_scream_takes_two_from_enemies_within_15_cm(away, value):
    void = Swarm()
    hive = void.hive((20, 20), "psychic-scream")
    enemy = void.enemy((20 + away, 20))
    assert for_order(void.battle(), void.unit(enemy), "lock-on").value == value
    assert for_test(void.battle(), [enemy]).value == value
    assert for_test(void.battle(), [hive]).value == 9


@rule("tyranids.brace")
@pytest.mark.parametrize(
    ("away", "marker", "enemy_order", "value"),
    [
        (10, False, "lock-on", 9),
        (20, True, None, 7),
        (50, False, None, 7),
        (50, True, None, 6),
        (50, False, "lock-on", 8),
    ],
)
def test_they_brace_on_a_hive_ships_value_or_else_on_7_as_any_ship_would(away, marker, enemy_order, value):
    for total, order in ((value, "brace"), (value + 1, None)):
        void, _, cruiser = pair(away, brace="always")
        void.state.ships["C"].order = enemy_order
        void.blast(*[(16, 20 + away)] * marker)
        void.run(threaten, cruiser, 3, dice=rolling(total))
        assert cruiser.order == order


@rule("tyranids.navigation")
def test_they_cross_asteroids_on_ld_10_with_no_hive_ship_near():
    for dice, hits in ((rolling(10), 10), ((*rolling(11), 3, 1), 9)):
        void, _, cruiser = pair(70)
        void.feature("asteroids", (30, 90), width=4, depth=10)
        log = void.play(Helm(cruiser.unit, "course", legs=(Leg(12),)), *dice)
        assert ("Ld 10" in log.text, cruiser.hits) == (True, hits)


@rule("tyranids.obedience")
def test_obedience_passes_one_test_in_a_battle_and_waits_for_the_enemy_to_be_near():
    void = Swarm()
    hive, enemy = void.hive((20, 20), traits=("tyranids.obedience",)), void.enemy()
    void.begin_turn(*PASS)
    enemy.at = enemy.at._replace(x=60, y=20)
    assert "tyranids.obedience" in void.begin_turn().rules
    assert not void.on_instinct(hive)
    void.begin_turn(*FAIL)
    assert void.on_instinct(hive)


@rule("tyranids.obedience")
def test_a_player_who_orders_the_tests_chooses_when_to_spend_obedience():
    void = Swarm(synapse="ask")
    hive = void.hive((20, 20), traits=("tyranids.obedience",))
    void.enemy()
    void.begin_turn()
    void.play(Answer("none"), *PASS)
    void.begin_turn()
    void.play(Answer("obey"))
    assert not void.on_instinct(hive)
    void.begin_turn(*PASS)


@rule("tyranids.reflex")
@pytest.mark.parametrize(
    ("answer", "dice", "order", "instinct"),
    [
        ("lock-on", (6, 5, 4), "lock-on", False),
        ("lock-on", (6, 5, 5), None, True),
        ("none", (5, 4), None, False),
    ],
)
def test_a_reflex_drops_the_highest_of_three_dice_if_its_order_is_declared_first(
    answer, dice, order, instinct
):
    void = Swarm()
    hive = void.hive((20, 20), traits=("tyranids.reflex/lock-on",))
    void.enemy()
    void.begin_turn()
    assert list(void.state.question.choices) == ["none", "lock-on"]
    void.play(Answer(answer), *dice)
    assert (hive.order, void.on_instinct(hive)) == (order, instinct)


@rule("tyranids.reflex")
def test_a_reflex_for_bracing_helps_under_attack():
    void = Swarm(brace="always")
    cruiser = void.add(0, "pyroclaster", (20, 20), traits=("tyranids.reflex/brace",))
    void.enemy()
    void.run(threaten, cruiser, 3, dice=(6, 3, 4))
    assert cruiser.order == "brace"


@rule("tyranids.subplots")
def test_a_d2_picks_their_own_sub_plots_or_the_secret_ploys():
    own = "meteor-storm gunnery-practice no-quarter vendetta navigational-hazards unexpected-help".split()  # noqa: SIM905
    for face, name in enumerate(own, 1):
        drawn = draw_subplot(ScriptedDice([1 + face % 3, face]), "tyranids", {})
        assert drawn == f"gothic.{name}"
    for table in (4, 5, 6):
        assert draw_subplot(ScriptedDice([table, 5]), "tyranids", {}) == "gothic.decoy"
