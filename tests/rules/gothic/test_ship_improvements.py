"""What marks, refits, crew skills and boons do in a battle."""

import pytest

from rules.core.engine import SetOrder
from rules.gothic import condition
from rules.gothic.actions import Fire, GiveOrder, Helm, Launch, Leg
from rules.gothic.agenda import STEPS
from rules.gothic.forces import Commander
from rules.gothic.state import Task
from tests.support.void import EAST, NORTH, SOUTH, Void, course, duel

FIRE = Fire("A", "B")


def rule(*names):
    return pytest.mark.rule(*(f"gothic.{name}" for name in names))


def case(name, *values):
    return pytest.param(name, *values, marks=rule(name.partition("/")[0]))


def with_trait(name, kind="lunar", enemy="murder", **fields):
    return duel(kind, enemy, traits=(f"gothic.{name}",), **fields)


@pytest.mark.parametrize(
    ("name", "shields", "turrets", "hits", "speed"),
    [
        case("refit-shield", 2, 1, 6, 25),
        case("refit-turret", 1, 2, 6, 25),
        case("refit-hull", 1, 1, 8, 20),
        case("refit-drive", 1, 1, 6, 30),
        case("mark-of-nurgle", 1, 1, 7, 25),
    ],
)
def test_changes_to_a_dauntless(name, shields, turrets, hits, speed):
    void, ship, _ = with_trait(name, "dauntless")
    assert (condition.shields(void.battle(), ship), condition.turrets(ship), ship.hits) == (
        shields,
        turrets,
        hits,
    )
    assert f"at most {speed} cm" in void.refused(course(Leg(40)))


@pytest.mark.parametrize(
    ("name", "helped"),
    [
        case("refit-helm", {"burn-retros", "come-to-new-heading"}),
        case("refit-loaders", {"reload"}),
        case("refit-fire-control", {"lock-on"}),
    ],
)
def test_one_more_leadership_for_certain_orders(name, helped):
    for order in ("burn-retros", "come-to-new-heading", "reload", "lock-on", "brace"):
        void, ship, _ = with_trait(name)
        ship.tubes_loaded = False
        void.play(GiveOrder("A", order), 4, 5)
        assert (ship.order == order) == (order in helped)


@pytest.mark.parametrize(
    ("name", "order", "boost"),
    [
        case("skill-gunners", "lock-on", ()),
        case("skill-engineers", "burn-retros", ()),
        case("skill-engineers", "all-ahead-full", (1, 1, 1, 1)),
        case("skill-helmsmen", "come-to-new-heading", ()),
    ],
)
def test_a_skilled_crew_drops_the_highest_of_three_dice_for_its_order_only(name, order, boost):
    void, ship, _ = with_trait(name)
    void.play(GiveOrder("A", "brace"), 6, 6)
    void.play(GiveOrder("A", order), 4, 6, 4, *boost)
    assert ship.order == order


@rule("refit-sensors", "refit-logic")
@pytest.mark.parametrize(("name", "value"), [("refit-sensors", 8), ("refit-logic", 8), ("refit-turret", 7)])
def test_sensors_double_the_bonus_for_enemy_orders_and_logic_engines_ignore_markers(name, value):
    void, _, enemy = with_trait(name, leadership=7)
    enemy.order = "lock-on"
    void.blast((48, 60))
    assert f"Ld {value} " in void.play(GiveOrder("A", "lock-on"), 1, 1).text


@rule("skill-discipline")
def test_a_disciplined_crew_has_one_reroll():
    void, ship, _ = with_trait("skill-discipline", at=(50, 20))
    void.play(GiveOrder("A", "lock-on"), 6, 6, 6, 6)
    void.play(GiveOrder("A", "brace"), 6, 6)
    assert ship.order is None


@rule("skill-command")
def test_elite_officers_pass_one_test_with_no_roll():
    void, ship, _ = with_trait("skill-command", at=(50, 20))
    void.play(GiveOrder("A", "lock-on"))
    assert ship.order == "lock-on"
    void.end_turn()
    void.end_turn()
    assert "Failed" in void.play(GiveOrder("A", "lock-on"), 6, 6).text


@rule("mark-of-tzeentch")
def test_tzeentch_gives_the_fleet_a_reroll():
    void, ship, _ = with_trait("mark-of-tzeentch")
    void.play(GiveOrder("A", "lock-on"), 6, 6, 1, 1)
    assert (ship.order, void.state.fleets[0].rerolls) == ("lock-on", 0)


@rule("mark-of-slaanesh")
@pytest.mark.parametrize(("away", "value"), [(15, 6), (15.1, 8)])
def test_slaanesh_takes_two_leadership_from_enemies_within_fifteen(away, value):
    void, _, _ = with_trait("mark-of-slaanesh", at=(50 + away, 60))
    void.end_turn()
    assert f"Ld {value}" in void.play(GiveOrder("B", "lock-on"), 1, 1).text


@rule("refit-reactors")
def test_extra_reactors_add_two_dice_to_all_ahead_full():
    void, ship, _ = with_trait("refit-reactors")
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, *[3] * 6)
    void.to_shooting()
    assert ship.at.x == pytest.approx(88)


@rule("refit-thrusters")
def test_manoeuvring_thrusters_turn_five_centimetres_sooner():
    void, ship, _ = with_trait("refit-thrusters")
    assert "5 cm before it turns" in void.refused(course(Leg(4, 45), Leg(6)))
    void.play(course(Leg(5, 45), Leg(5)))
    assert ship.heading == 135


@rule("refit-deflectors")
def test_deflectors_keep_full_speed_through_markers_and_clouds():
    void, ship, _ = with_trait("refit-deflectors")
    void.blast((55, 60))
    void.feature("cloud", (62, 60), width=4, depth=10)
    void.play(course(Leg(20)))
    assert ship.at.x == pytest.approx(70)


@rule("refit-jets")
def test_evasive_jets_turn_the_ship_as_the_enemys_shooting_begins_at_the_cost_of_its_next_order():
    void, ship, _ = with_trait("refit-jets", at=(90, 58))
    void.end_turn()
    void.to_shooting(4, 4)
    assert ship.heading == EAST + 45
    void.end_turn()
    assert "evasive jets" in void.refused(GiveOrder("A", "lock-on"))


@rule("refit-jets")
def test_a_standing_order_can_keep_the_jets_cold():
    void, ship, _ = with_trait("refit-jets", at=(90, 58))
    void.play(SetOrder("evasion", "never"))
    void.end_turn()
    void.to_shooting()
    assert ship.heading == EAST


@pytest.mark.parametrize(
    ("name", "away", "order", "dice"),
    [
        case("refit-range", 40, None, 7),
        case("refit-range", 20, None, 7),
        case("refit-targeting", 20, None, 9),
        case("refit-trackers", 20, "burn-retros", 6),
        case("refit-trackers", 20, "brace", 4),
    ],
)
def test_refits_to_a_murders_broadside_at_a_closing_cruiser(name, away, order, dice):
    void, ship, _ = with_trait(name, "murder", "lunar", at=(50, 60 - away), heading=SOUTH)
    ship.order = order
    assert f"{dice} dice" in void.shooting().play(FIRE, *[1] * dice).text


@rule("boon-shroud")
def test_a_shroud_shifts_batteries_one_column_right():
    void, _, _ = with_trait("boon-shroud", at=(70, 60), heading=NORTH)
    assert "5 dice" in void.shooting(1).play(Fire("B", "A"), *[1] * 5).text


@rule("boon-miasma")
def test_enemies_in_a_miasma_count_as_touching_a_marker():
    void, _, enemy = with_trait("boon-miasma", at=(50, 45))
    assert condition.shields(void.battle(), enemy) == 1
    void.end_turn()
    assert "gets only 20 cm" in void.refused(course(Leg(21), unit="B"))


@rule("refit-capacitors")
def test_capacitors_cancel_a_shield_hit_on_a_six_with_no_marker():
    void, ship, _ = with_trait("refit-capacitors", enemy="gothic", at=(50, 40))
    void.shooting(1).play(Fire("B", "A"), 4, 4, 4, 1, 6, 5, 5)
    assert (ship.hits, len(void.state.blasts)) == (8, 2)


@rule("refit-repairs")
def test_repair_crews_roll_one_more_die():
    void, ship, _ = with_trait("refit-repairs")
    ship.criticals = ["port"]
    void.end_turn(*[1] * 8, 6)
    assert ship.criticals == []


@rule("skill-pilots")
def test_ace_bombers_reroll_their_attacks_and_ace_fighters_stay_on_a_four():
    void, _, _ = with_trait("skill-pilots", "dictator", at=(100, 60))
    void.wave(0, "bombers", (90, 60), source="A")
    assert "4 attacks" in void.end_turn(1, 1, 2, 6, 1, 1, 1, 1).text
    fighters = void.wave(0, "fighters", (20, 10), source="A")
    bombers = void.wave(1, "bombers", (30, 10), 4, waits=True)
    void.end_turn(4, 3)
    assert (fighters.strength, bombers.strength) == (0, 2)


@pytest.mark.parametrize(
    ("name", "kind"), [case(f"boon-{each}", each) for each in ("assault-boats", "boarding-torpedoes")]
)
def test_boons_that_add_ordnance(name, kind):
    assert "nothing working" in duel("dictator")[0].shooting().refused(Launch("A", kind))
    void, _, _ = with_trait(name, "dictator")
    assert f"gothic.{kind}" in void.shooting().play(Launch("A", kind)).rules


def boarding(name, **fields):
    """Values of 8 each, and Imperial crews."""
    void = Void(("imperial", "imperial"))
    void.add(0, "lunar", (50, 60), traits=(f"gothic.{name}",), **fields)
    enemy = void.add(1, "gothic", (65, 60), damage=2)
    void.play(Helm("A", "board", "B"))
    return void, enemy


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        case("boon-boarders", (3, 4)),
        case("boon-boarders/2", (3, 5)),
        case("mark-of-khorne", (3, 5)),
        case("boon-boarding-reroll", (1, 5, 5)),
    ],
)
def test_what_it_takes_to_hold_better_boarders_to_a_draw(name, dice):
    void, _ = boarding(name)
    assert "A draw" in void.end_turn(*dice).text


@rule("mark-of-khorne")
@pytest.mark.parametrize("warmaster", [True, False])
def test_a_warmaster_of_khorne_adds_one_to_inflict_a_critical(warmaster):
    void, enemy = boarding("mark-of-khorne", commander=Commander(title="Lord", leadership=8, flag=warmaster))
    void.end_turn(1, 2, 4, *(4, 5) * warmaster, 1)
    assert enemy.criticals == ["bridge"] * warmaster


@rule("mark-of-nurgle")
def test_a_ship_of_nurgle_cannot_be_boarded():
    void, _, _ = with_trait("mark-of-nurgle", at=(65, 60))
    void.end_turn()
    assert "cannot be boarded" in void.refused(Helm("B", "board", "A"))


@rule("boon-disfavour")
def test_a_ship_in_disfavour_starts_with_a_critical():
    void, ship, _ = with_trait("boon-disfavour")
    void.run(STEPS["last-touches"], Task("last-touches"), None, dice=(4, 4))
    assert (ship.criticals, ship.hits) == (["thrusters"], 7)


@rule("boon-daemons")
def test_daemons_roll_d6_dice_past_the_shields_of_an_enemy_within_fifteen_in_their_own_end_phase():
    void, _, enemy = with_trait("boon-daemons", at=(65, 60))
    void.end_turn(3, 5, 5, 4, 1, 1)
    void.end_turn()
    assert enemy.hits == 6
