"""The round, nerve, bottling out, reserves and tactics."""

import pytest

from rules.core.engine import Concede, EndTurn
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.measure import gap
from rules.modern.actions import Finish, GiveWay, Go, Lead, PlayCard, Rest, Withdraw
from tests.support.pond import Duel, gun

rule = pytest.mark.rule


def crew(duel, size, lost=0, side=0):
    """Bring a side up to that size, with so many out of action."""
    for number in range(size - 2):
        fighter = duel.add(side, f"Extra {side}{number}", (3 + 5 * number, 3 + 5 * side))
        if number < lost:
            fighter.condition, fighter.ready = "out", False
    return duel


@rule("modern.priority", "modern.round")
@pytest.mark.parametrize(
    ("held", "faces", "winner"),
    [(0, (5, 4), 0), (0, (4, 5), 1), (0, (3, 3), 1), (1, (3, 3), 0), (None, (3, 3, 1, 2), 1)],
)
def test_priority_is_rolled_and_everyone_becomes_ready(held, faces, winner):
    duel = Duel()
    duel.state.priority, duel.kane.ready, duel.grub.ready = held, False, False
    duel.settle("round", *faces)
    assert (duel.state.turn, duel.state.to_act, duel.kane.ready, duel.grub.ready) == (2, winner, True, True)


@rule("modern.activations", "modern.round")
def test_sides_alternate_until_one_has_nobody_ready_and_then_the_round_ends():
    duel, order = crew(Duel(), 4), []
    duel.play(Finish("Kane"))
    with pytest.raises(RefusalError, match="not one of yours"):
        duel.play(Finish("Kane"))
    for _ in range(4):
        order.append(duel.state.to_act)
        duel.play(EndTurn())
    with pytest.raises(RefusalError, match="not Ready"):
        duel.play(Finish("Kane"))
    duel.play(EndTurn(), 1, 2)
    assert (order, duel.state.turn) == ([1, 0, 1, 0], 2)


@rule("modern.group-activation")
@pytest.mark.parametrize(("rank", "most"), [("leader", 2), ("champion", 1)])
def test_a_group_acts_in_any_order_before_the_enemy(rank, most):
    duel = Duel(kane={"rank": rank})
    for name, at in (("A", (5, 25)), ("B", (5, 17)), ("C", (3, 21)), ("Far", (9.1, 21))):
        duel.add(0, name, at, rank="champion")
    for named in (("Far",), ("A", "B", "C")[: most + 1]):
        with pytest.raises(RefusalError, match="group activation"):
            duel.play(Lead("Kane", named))
    group = ("A", "B")[:most]
    duel.play(Lead("Kane", group))
    with pytest.raises(RefusalError, match="group activation"):
        duel.play(Lead("A", ("Kane",)))
    with pytest.raises(RefusalError, match="The group acts first"):
        duel.play(Finish("C"))
    for name in (*group, "Kane"):
        duel.play(Finish(name))
    assert duel.state.to_act == 1


@rule("modern.end-phase")
def test_the_end_phase_keeps_its_order_with_the_priority_player_first():
    duel = crew(crew(Duel(), 8), 8, side=1)
    duel.kane.condition = duel.grub.condition = "down"
    duel.state.priority, duel.spares[0].broken, duel.spares[1].condition = 1, True, "reserve"
    for each in duel.state.fighters:
        each.ready = False
    log = duel.settle("next", 1, 1, 3, 3, 1, 1, 1, 3, 2, 1)
    steps = ("bottle-test", "recovery", "rally", "reserves")
    told = [each for each in log if each.rule.removeprefix("modern.") in steps]
    assert [steps.index(each.rule.removeprefix("modern.")) for each in told] == [0, 0, 1, 1, 2, 3, 3, 3]
    assert ("Blues" in told[0].text, "Grub" in told[2].text) == (True, True)


@rule("modern.round-limit")
def test_a_battle_stops_after_fifteen_rounds():
    duel = Duel()
    duel.state.turn = 14
    duel.settle("round", 2, 1)
    duel.settle("round")
    assert (duel.state.turn, duel.state.result.winner) == (15, None)


@rule("modern.nerve", "modern.broken")
def test_friends_within_three_inches_test_their_nerve_and_the_broken_run_at_once():
    duel = Duel(gun())
    near, far = duel.add(1, "Near", (18, 21)), duel.add(1, "Far", (22, 21))
    log = duel.shoot(4, 2, 4, 3, 2, 3, 3, 3)
    assert "Near's nerve: needs 6+ (Cl 7+, +1 for friends nearby), rolls 5. Broken." in log.text
    assert (near.broken, near.ready, far.broken) == (True, False, False)
    assert 17 < gap(near.at, duel.kane.at) <= 18.05


@rule("modern.nerve")
def test_a_juve_who_goes_out_of_action_shakes_only_juves():
    duel = Duel(gun(), rank="juve")
    duel.add(1, "Old", (18, 21))
    duel.add(1, "Young", (14, 25), rank="juve")
    log = duel.shoot(4, 2, 4, 6, 6, 6)
    assert ("Young's nerve" in log.text, "Old's nerve" in log.text) == (True, False)


@rule("modern.broken")
@pytest.mark.parametrize(("condition", "faces", "run"), [("standing", (1, 2), 3), ("pinned", (), 2.5)])
def test_the_broken_can_only_run_for_cover(condition, faces, run):
    duel = Duel(gun())
    duel.kane.broken, duel.kane.condition = True, condition
    with pytest.raises(RefusalError, match="can only run for cover"):
        duel.shoot()
    duel.play(Finish("Kane"), *faces)
    assert duel.kane.at.x == pytest.approx(5 - run, abs=0.05)


@rule("modern.broken")
def test_a_broken_fighter_who_is_engaged_reacts_at_minus_two_and_must_break_away():
    duel = Duel(away=0)
    duel.grub.broken = True
    assert "needs 6+ (WS 4+, -2 broken)" in duel.fight(1, 1).text
    duel.play(Finish("Kane"))
    assert "Is held." in duel.play(Finish("Grub"), 3).text
    duel.state.due = duel.state.active = 1
    duel.grub.ready = True
    assert "Kane strikes back" in duel.play(Finish("Grub"), 4, 4, 1, 3, 3).text
    assert gap(duel.kane.at, duel.grub.at) > 5


@rule("modern.rally", "modern.battle-experience")
@pytest.mark.parametrize(("cool", "rallied"), [((2, 3), False), ((3, 3), True)])
def test_rallying_is_helped_only_by_steady_friends(cool, rallied):
    duel = Duel()
    duel.add(0, "Steady", (5, 25))
    duel.add(0, "Down", (5, 18)).condition = "down"
    duel.kane.broken = True
    duel.settle("rally", *cool)
    assert (duel.kane.broken, duel.kane.xp) == (not rallied, rallied)


@rule("modern.bottle-test")
@pytest.mark.parametrize(("die", "bottled"), [(4, False), (5, True)])
def test_a_gang_bottles_when_a_die_and_its_casualties_exceed_its_whole_crew(die, bottled):
    duel = crew(Duel(), 6, lost=1)
    duel.kane.condition, duel.state.fighters[-1].condition = "down", "reserve"
    duel.settle("bottle", die)
    duel.settle("bottle", side=1)
    assert [camp.bottled for camp in duel.state.camps] == [bottled, False]


@rule("modern.bottle-test")
def test_a_gang_with_a_casualty_may_choose_to_bottle():
    with pytest.raises(RefusalError):
        Duel().play(GiveWay())
    duel = crew(Duel(), 9, lost=1)
    duel.play(GiveWay())
    duel.settle("bottle")
    assert duel.state.camps[0].bottled


@rule("modern.iron-will")
@pytest.mark.parametrize(("die", "bottled"), [(5, False), (6, True)])
def test_iron_will(die, bottled):
    duel = crew(Duel(kane={"skills": ["iron-will"]}), 6, lost=2)
    duel.settle("bottle", die)
    assert duel.state.camps[0].bottled == bottled


@rule("modern.fleeing")
@pytest.mark.parametrize(("rank", "reach"), [("leader", 12), ("champion", 6)])
def test_a_bottled_gang_flees_unless_cool_or_led(rank, reach):
    duel = Duel(kane={"rank": rank})
    led, alone = duel.add(0, "Led", (5, 22 + reach)), duel.add(0, "Alone", (5, 19.9 - reach))
    duel.state.camps[0].bottled, alone.condition = True, "down"
    duel.settle("flight", 3, 4, 3, 4, 3, 3)
    assert (led.present, duel.spares[0].present, alone.condition, alone.fled_down) == (
        True,
        True,
        "fled",
        True,
    )


@rule("modern.withdrawal")
@pytest.mark.parametrize(("die", "condition"), [(3, "down"), (4, "fled")])
def test_a_bottled_gang_may_withdraw_before_it_acts(die, condition):
    duel = Duel(away=0)
    with pytest.raises(RefusalError, match="has bottled"):
        duel.play(Withdraw())
    duel.state.camps[0].bottled = duel.state.camps[0].begun = True
    with pytest.raises(RefusalError, match="before its first activation"):
        duel.play(Withdraw())
    duel.state.camps[0].begun = False
    duel.play(Withdraw(), die)
    assert (duel.kane.condition, duel.spares[0].condition, duel.state.result.winner) == (condition, "fled", 1)


@rule("modern.withdrawal")
def test_conceding_counts_as_bottling_out():
    duel = Duel()
    duel.play(Concede())
    assert (duel.state.result.winner, duel.state.camps[0].reputation_lost) == (1, 1)


@rule("modern.reserves")
def test_d3_reserves_arrive_at_an_edge_clear_of_enemies_and_the_opponent_may_place_them():
    duel = crew(Duel(), 5)
    first, second, third = duel.state.fighters[-3:]
    for each in (first, second, third):
        each.condition, each.took_part = "reserve", False
    log = duel.settle("reinforcements", 3, 3, 1, 2, 3)
    assert f"Who places {third.name}? Rolls 2: Blues." in log.text
    assert f"Who places {first.name}? Rolls 3: Reds." in log.text
    assert [each.took_part for each in (first, second, third)] == [True, False, True]
    for x, y, _ in (first.at, third.at):
        assert min(x, y, 48 - x, 48 - y) <= 1
        assert min(gap(Point(x, y), enemy.at) for enemy in (duel.grub, duel.spares[1])) > 6


def holding(card, *weapons, side=0, **keywords):
    duel = Duel(*weapons, **keywords)
    duel.state.camps[side].cards = [card]
    return duel


@rule("modern.tactics", "modern.second-wind")
def test_second_wind_is_a_third_action_once():
    duel = holding("second-wind")
    assert "Tactic: Second Wind" in duel.options(duel.kane)
    duel.play(PlayCard("Kane", "second-wind"))
    with pytest.raises(RefusalError, match="do not hold"):
        duel.play(PlayCard("Kane", "second-wind"))
    for y in (26, 31, 36):
        duel.go((5, y))
    assert duel.state.to_act == 1


@rule("modern.tactics")
def test_a_leagues_own_card_is_announced():
    duel = holding("Dud Rounds")
    duel.state.league_cards = ["Dud Rounds"]
    assert "Reds play Dud Rounds. Its effect is for" in duel.play(PlayCard("Kane", "Dud Rounds")).text


@rule("modern.steady-hands")
def test_steady_hands_lasts_for_one_activation():
    duel = holding("steady-hands", gun())
    duel.play(PlayCard("Kane", "steady-hands"))
    assert "needs 3+" in duel.shoot(1, 2).text
    duel.again()
    assert "needs 4+" in duel.shoot(1, 2).text


@rule("modern.spare-clip")
def test_spare_clip_reloads_even_a_scarce_weapon_for_free():
    duel = holding("spare-clip", "meltagun")
    assert "Tactic: Spare Clip" not in duel.options(duel.kane)
    duel.kane.weapons[0].dry = [0]
    duel.play(PlayCard("Kane", "spare-clip"))
    assert (duel.kane.weapons[0].loaded(0), duel.state.activation.actions) == (True, 2)


@rule("modern.on-your-feet")
def test_on_your_feet():
    duel = holding("on-your-feet")
    duel.kane.condition = "pinned"
    duel.play(PlayCard("Kane", "on-your-feet"))
    duel.play(Go("Kane", Point(5, 31), "double"))
    assert duel.kane.at.y == 31


@rule("modern.skeleton-key")
def test_a_skeleton_key_bypasses_a_lock_with_no_test_or_action():
    duel = holding("skeleton-key")
    casket = duel.casket((5, 23))
    duel.play(PlayCard("Kane", "skeleton-key"), 4)
    assert (casket.role, duel.state.tallies["bypassed/0"], duel.state.activation.actions) == (
        "ammo cache",
        1,
        2,
    )


@rule("modern.lucky-charm")
@pytest.mark.parametrize(("rank", "condition", "left"), [("champion", "down", 0), ("ganger", "out", 1)])
def test_a_lucky_charm_saves_only_a_leader_or_champion(rank, condition, left):
    duel = holding("lucky-charm", gun(), side=1, rank=rank)
    duel.shoot(4, 2, 4, 6)
    assert (duel.grub.condition, len(duel.state.camps[1].cards)) == (condition, left)


@rule("modern.head-start")
def test_a_head_start_wins_the_first_priority_roll_that_is_lost():
    duel, first = holding("head-start"), []
    for faces in ((2, 1), (1, 2), (1, 2)):
        duel.settle("round", *faces)
        first.append(duel.state.to_act)
    assert first == [0, 0, 1]


@rule("modern.hold-the-line")
def test_hold_the_line_passes_one_failed_bottle_test():
    duel = crew(holding("hold-the-line"), 4, lost=2)
    duel.settle("bottle", 6)
    assert not duel.state.camps[0].bottled
    duel.settle("bottle", 6)
    assert duel.state.camps[0].bottled


def test_passing_for_the_round_leaves_the_enemy_to_finish():
    duel = crew(Duel(), 5)
    duel.play(Rest())
    duel.play(EndTurn())
    duel.play(EndTurn(), 2, 1)
    assert (duel.state.turn, duel.state.to_act) == (2, 0)
