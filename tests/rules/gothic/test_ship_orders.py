"""Leadership, command checks, re-rolls, special orders and bracing."""

import pytest

from rules.core.engine import SetOrder
from rules.gothic.actions import Fire, GiveOrder, Helm, Launch, Leg
from rules.gothic.agenda import STEPS
from rules.gothic.damage import critical
from rules.gothic.forces import Commander
from rules.gothic.state import Task
from tests.support.void import EAST, NORTH, Void, course, duel

rule = pytest.mark.rule
LOCK_ON = GiveOrder("A", "lock-on")


@rule("gothic.leadership")
def test_each_capital_ship_and_each_escort_squadron_rolls_its_leadership():
    void = Void()
    cruisers = void.squadron(0, "lunar", [(10, 10), (10, 20), (10, 30)], leadership=None)
    swords = void.squadron(0, "sword", [(30, 10), (30, 20)], leadership=None)
    enemies = [void.add(1, "murder", (150, y), leadership=None) for y in (10, 50)]
    void.run(STEPS["leadership"], Task("leadership"), None, dice=(1, 2, 3, 4, 5, 6))
    assert [ship.leadership for ship in (*cruisers, *swords, *enemies)] == [6, 7, 7, 8, 8, 8, 9]


@rule("gothic.commanders")
def test_a_commanders_leadership_replaces_his_ships_even_when_it_is_lower():
    void, ship, _ = duel(leadership=9, commander=Commander(title="Admiral", leadership=8))
    log = void.play(LOCK_ON, 4, 5)
    assert ship.order is None
    assert "gothic.commanders" in log.rules


@rule("gothic.command-check")
@pytest.mark.parametrize(
    ("blast", "enemy_order", "highest"),
    [(False, None, 8), (True, None, 7), (False, "brace", 9), (True, "reload", 8)],
)
def test_a_command_check_is_harder_in_blast_markers_and_easier_against_orders(blast, enemy_order, highest):
    for total, order in ((highest, "lock-on"), (highest + 1, None)):
        void, ship, enemy = duel()
        enemy.order = enemy_order
        void.blast(*[(48, 60), (50, 62)] * blast)
        void.play(LOCK_ON, 6, total - 6)
        assert ship.order == order


@rule("gothic.command-check", "gothic.leadership")
def test_an_eleven_always_fails():
    void, ship, enemy = duel(leadership=10)
    enemy.order = "lock-on"
    assert "Ld 10" in void.play(LOCK_ON, 5, 6).text
    assert ship.order is None


@rule("gothic.command-check")
def test_after_one_failure_the_fleet_can_only_brace_until_its_next_turn():
    void, _, _ = duel()
    other = void.add(0, "gothic", (20, 20))
    void.play(LOCK_ON, 6, 6)
    assert "no more special orders" in void.refused(GiveOrder("C", "lock-on"))
    void.play(GiveOrder("C", "brace"), 1, 1)
    assert other.order == "brace"
    void.end_turn()
    void.end_turn()
    assert "Passed" in void.play(LOCK_ON, 1, 1).text


@rule("gothic.command-check", "gothic.turn")
def test_a_unit_has_one_order_given_before_it_moves_and_kept_until_its_next_turn():
    void, ship, _ = duel()
    void.play(LOCK_ON, 1, 1)
    assert "already on Lock On" in void.refused(GiveOrder("A", "burn-retros"))
    void.end_turn()
    assert ship.order == "lock-on"
    void.end_turn()
    assert ship.order is None
    void.play(Helm("A", "hold"))
    assert "has moved" in void.refused(LOCK_ON)


@rule("gothic.rerolls")
def test_a_fleet_reroll_is_spent_once_and_only_one_on_a_test():
    void, ship, _ = duel()
    void.state.fleets[0].rerolls = 2
    void.play(LOCK_ON, 6, 6, 5, 5)
    assert (ship.order, void.state.fleets[0].rerolls) == (None, 1)
    void.end_turn()
    void.end_turn()
    void.play(LOCK_ON, 6, 6, 4, 4)
    assert (ship.order, void.state.fleets[0].rerolls) == ("lock-on", 0)


@rule("gothic.rerolls")
@pytest.mark.parametrize(
    ("policy", "kind", "order", "spent"),
    [
        ("capital", "sword", "lock-on", False),
        ("any", "sword", "lock-on", True),
        ("brace", "lunar", "lock-on", False),
        ("brace", "lunar", "brace", True),
        ("never", "lunar", "brace", False),
    ],
)
def test_a_standing_order_says_what_rerolls_are_for(policy, kind, order, spent):
    void, ship, _ = duel(kind)
    void.state.fleets[0].rerolls = 1
    void.play(SetOrder("rerolls", policy))
    void.play(GiveOrder("A", order), 6, 6, *[1, 1] * spent)
    assert (ship.order == order, void.state.fleets[0].rerolls) == (spent, 1 - spent)


@rule("gothic.rerolls", "gothic.criticals")
def test_a_smashed_bridge_costs_three_leadership_and_on_the_flagship_the_rerolls():
    void, flagship, _ = duel(commander=Commander(title="Admiral", leadership=9))
    other = void.add(0, "gothic", (20, 20))
    void.state.fleets[0].rerolls = 2
    void.run(critical, other, dice=(4, 5))
    assert void.state.fleets[0].rerolls == 2
    void.run(critical, flagship, dice=(4, 5))
    assert void.state.fleets[0].rerolls == 0
    assert "Ld 6 (-3 bridge smashed), rolls 7. Failed." in void.play(LOCK_ON, 3, 4).text


@rule("gothic.all-ahead-full")
def test_all_ahead_full_is_exactly_speed_and_four_dice_with_no_turn():
    void, ship, _ = duel()
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, 1, 2, 3, 4)
    assert "must move at least 30 cm" in void.refused(course(Leg(29)))
    assert "at most 30 cm" in void.refused(course(Leg(31)))
    assert "cannot turn" in void.refused(course(Leg(30, 10)))
    void.to_shooting()
    assert ship.at.x == pytest.approx(80)


@rule("gothic.all-ahead-full", "gothic.squadrons")
def test_a_squadron_makes_one_check_and_one_roll_for_distance():
    void = Void()
    ships = void.squadron(0, "sword", [(20, 20), (20, 30)])
    void.add(1, "murder", (150, 100))
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, 2, 2, 2, 2)
    void.play(Helm("A", "hold"))
    assert [ship.at.x for ship in ships] == pytest.approx([53, 53])


@rule("gothic.come-to-new-heading")
def test_a_new_heading_is_two_turns_with_the_turning_distance_before_each():
    void, ship, _ = duel()
    void.play(GiveOrder("A", "come-to-new-heading"), 1, 1)
    assert "10 cm before each turn" in void.refused(course(Leg(10, -45), Leg(9, -45)))
    void.play(course(Leg(10, -45), Leg(10, -45)))
    assert ship.heading == NORTH


@rule("gothic.burn-retros")
def test_burning_retros_is_up_to_half_speed_and_a_turn_on_the_spot():
    void, ship, _ = duel()
    void.play(GiveOrder("A", "burn-retros"), 1, 1)
    assert "at most 10 cm" in void.refused(course(Leg(11)))
    void.play(course(Leg(0, 45)))
    assert (ship.at.x, ship.heading) == (50, 135)


@rule("gothic.all-ahead-full", "gothic.come-to-new-heading", "gothic.burn-retros", "gothic.brace")
@pytest.mark.parametrize(
    ("order", "lances", "torpedoes"),
    [
        ("all-ahead-full", 2, 6),
        ("come-to-new-heading", 2, 6),
        ("burn-retros", 2, 6),
        ("brace", 2, 3),
        ("reload", 4, 6),
    ],
)
def test_what_each_order_leaves_of_guns_and_ordnance(order, lances, torpedoes):
    void, ship, _ = duel("gothic", at=(50, 40))
    ship.order = order
    void.shooting().play(Fire("A", "B"), *[1] * lances)
    void.play(Launch("A", "torpedoes"))
    assert void.state.waves[0].strength == torpedoes


@rule("gothic.lock-on")
def test_lock_on_forbids_turning_and_rerolls_misses_once():
    void, _, enemy = duel("gothic", at=(60, 40))
    void.play(LOCK_ON, 1, 1)
    assert "cannot turn on Lock On" in void.refused(course(Leg(10, 5)))
    void.to_shooting()
    void.play(Fire("A", "B"), 4, 1, 2, 3, 4, 5, 3, 1)
    assert enemy.hits == 7


@rule("gothic.reload", "gothic.launching")
def test_tubes_and_bays_stay_empty_until_a_reload():
    void, ship, _ = duel("dictator")
    assert "nothing to reload" in void.refused(GiveOrder("A", "reload"))
    void.shooting().play(Launch("A", "torpedoes", strength=1))
    assert (ship.tubes_loaded, ship.bays_loaded) == (False, True)
    void.play(Launch("A", "fighters", strength=1))
    void.end_turn()
    void.end_turn()
    for kind in ("torpedoes", "bombers"):
        void.state.phase = "shooting"
        assert "must Reload Ordnance" in void.refused(Launch("A", kind))
    void.state.phase = "movement"
    void.play(GiveOrder("A", "reload"), 1, 1)
    assert (ship.tubes_loaded, ship.bays_loaded) == (True, True)


def under_fire(policy, kind="gothic"):
    """Four lances on a Murder whose shields are gone: 2 damage is expected."""
    void, _, enemy = duel(kind, at=(50, 40), heading=EAST)
    void.state.orders[1]["brace"] = policy
    enemy.criticals.append("shields")
    return void.shooting(), enemy


@rule("gothic.brace")
def test_a_ship_braces_before_the_dice_to_hit_and_saves_each_point_on_a_four():
    void, enemy = under_fire("heavy")
    enemy.order = "lock-on"
    void.play(Fire("A", "B"), 4, 4, *(4, 4, 4, 1), *(3, 4, 6), 1)
    assert (enemy.order, enemy.hits) == ("brace", 7)


@rule("gothic.brace")
@pytest.mark.parametrize(("policy", "check"), [("heavy", ()), ("always", (1, 1)), ("never", ())])
def test_the_standing_order_decides_whether_light_fire_is_braced_against(policy, check):
    void, enemy = under_fire(policy)
    void.play(Fire("A", "B", most=2), *check, 1, 1)
    assert (enemy.order == "brace") == bool(check)


@rule("gothic.brace")
def test_bracing_does_not_save_shields():
    void, _, enemy = duel("gothic", at=(50, 40))
    enemy.order = "brace"
    void.shooting().play(Fire("A", "B"), 4, 4, 1, 1)
    assert (len(void.state.blasts), enemy.hits) == (2, 8)


@rule("gothic.brace")
def test_a_brace_lasts_to_the_end_of_the_ships_next_turn_and_bars_its_orders():
    void, enemy = under_fire("always")
    void.play(Fire("A", "B"), 1, 1, 1, 1, 1, 1)
    void.end_turn()
    assert "already on Brace" in void.refused(GiveOrder("B", "lock-on"))
    void.end_turn()
    assert enemy.order is None


@rule("gothic.brace")
def test_a_failed_brace_is_not_tried_again_until_another_unit_attacks():
    void, enemy = under_fire("always", "lunar")
    void.add(0, "gothic", (50, 20))
    void.play(Fire("A", "B", "battery"), 6, 6, 1, 1)
    void.play(Fire("A", "B", "lance"), 1, 1)
    assert enemy.order is None
    void.play(Fire("C", "B"), 1, 1, 1, 1, 1, 1)
    assert enemy.order == "brace"


@rule("gothic.brace", "gothic.all-ahead-full")
def test_a_ship_that_braces_on_all_ahead_full_still_makes_that_move():
    void = Void(brace="always")
    ships = void.squadron(0, "lunar", [(20, 20), (20, 30)])
    void.add(1, "murder", (150, 100))
    void.wave(1, "torpedoes", (30, 20), 6)
    void.play(GiveOrder("A", "all-ahead-full"), 1, 1, 3, 3, 3, 3)
    void.play(Helm("A", "hold", ship="A1"), 1, 1, *[1] * 8)
    void.play(Helm("A", "hold", ship="A2"))
    assert [(ship.order, round(ship.at.x)) for ship in ships] == [("brace", 52)] * 2


@rule("gothic.squadrons")
def test_a_squadron_checks_on_its_best_leadership_and_a_stray_misses_the_order():
    void = Void()
    ships = void.squadron(0, "lunar", [(20, 20), (20, 35), (20, 50.1)], leadership=6)
    void.add(1, "murder", (150, 100))
    ships[1].leadership, ships[2].leadership = 8, 9
    assert "Ld 8," in void.play(LOCK_ON, 4, 4).text
    assert [ship.order for ship in ships] == ["lock-on", "lock-on", None]


@rule("gothic.standby")
def test_a_unit_on_standby_does_nothing_until_it_passes_a_test_and_has_no_order_that_turn():
    void, ship, _ = duel(at=(50, 40))
    void.unit(ship).standby = True
    assert "on standby" in void.refused(Helm("A", "hold"))
    void.shooting()
    assert "on standby" in void.refused(Fire("A", "B"))
    assert "on standby" in void.refused(Launch("A", "torpedoes"))
    void.end_turn()
    void.end_turn(4, 5)
    assert void.unit(ship).standby
    void.end_turn()
    void.end_turn(4, 4)
    assert "only just gone on alert" in void.refused(LOCK_ON)
    void.play(Helm("A", "hold"))
    assert ship.at.x == pytest.approx(60)
