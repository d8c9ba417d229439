"""Boarding actions, hit-and-run attacks and teleporters."""

import pytest

from rules.gothic.actions import Fire, Helm, Launch
from rules.gothic.raids import raid
from tests.support.void import Void, duel

rule = pytest.mark.rule


def aboard(kind="lunar", enemy="gothic", hits=None, theirs=None, **fields):
    """Two Imperial crews, so that neither has a bonus. The defender's 2 turrets count towards its value."""
    void = Void(("imperial", "imperial"))
    ship, target = void.add(0, kind, (50, 60), **fields), void.add(1, enemy, (65, 60))
    void.add(0, "sword", (10, 10))
    void.add(1, "sword", (170, 110))
    ship.hits, target.hits = hits or ship.hits, theirs or target.hits
    void.play(Helm("A", "board", "B"))
    return void, ship, target


@rule("gothic.boarding")
def test_a_boarder_must_reach_base_contact_and_then_neither_fires_nor_launches():
    void, _, _ = duel(at=(74, 60))
    assert "No legal move ends touching Murder" in void.refused(Helm("A", "board", "B"))
    void, _, _ = aboard()
    void.shooting()
    assert "is boarding" in void.refused(Fire("A", "B"))
    assert "is boarding" in void.refused(Launch("A", "torpedoes"))


@rule("gothic.boarding")
@pytest.mark.parametrize(
    ("kind", "enemy", "hits", "theirs", "bonuses"),
    [
        ("lunar", "gothic", 8, 8, (0, 1)),
        ("lunar", "gothic", 8, 6, (0, 0)),
        ("lunar", "gothic", 8, 5, (1, 0)),
        ("lunar", "sword", 6, 1, (2, 0)),
        ("retribution", "sword", 9, 1, (3, 0)),
        ("retribution", "cobra", 12, 1, (4, 0)),
        ("lunar", "gothic", 5, 4, (2, 0)),
        ("lunar", "gothic", 4, 6, (0, 4)),
    ],
)
def test_the_bonus_for_boarding_value_and_against_a_crippled_enemy(kind, enemy, hits, theirs, bonuses):
    void, _, _ = aboard(kind, enemy, hits, theirs)
    assert "A draw" in void.end_turn(1 + bonuses[1], 1 + bonuses[0]).text


@rule("gothic.boarding")
def test_an_enemy_in_blast_markers_or_on_special_orders_is_worth_one_each():
    void, _, target = aboard(theirs=6)
    target.order = "lock-on"
    void.blast((68, 60 - 0.5), (67.5, 60))
    log = void.end_turn(1, 2, 1)
    assert "+1 enemy in blast markers, +1 enemy on orders" in log.text


@rule("gothic.chaos-crew", "gothic.boarding")
def test_a_chaos_crew_adds_one():
    void, _, enemy = duel(at=(65, 60))
    enemy.hits = 6
    void.play(Helm("A", "board", "B"))
    assert "A draw" in void.end_turn(4, 3).text


@rule("gothic.boarding")
@pytest.mark.parametrize(("margin", "loser", "winner"), [(1, 5, 5), (2, 4, 5), (3, 3, 6), (4, 2, 6)])
def test_the_loser_takes_the_difference_unsaved_and_each_ship_rolls_for_a_critical(margin, loser, winner):
    for miss in (0, 1):
        void, ship, target = aboard(theirs=6)
        ship.order = target.order = "brace"
        bridge = (4, 5) * (not miss)
        void.end_turn(1 + margin, 1, loser - miss, *bridge, winner - miss, *bridge)
        assert (ship.hits, target.hits) == (8, 6 - margin)
        assert ship.criticals == target.criticals == ["bridge"] * (not miss)


@rule("gothic.boarding")
def test_an_overwhelmed_ship_always_takes_a_critical_and_the_winner_never():
    void, ship, target = aboard(theirs=6)
    void.end_turn(1, 6, 4, 5)
    assert (ship.hits, ship.criticals, target.criticals) == (3, ["bridge"], [])


@rule("gothic.boarding")
def test_a_ship_taken_by_boarding_is_a_hulk_with_no_roll_but_one_finished_by_the_critical_rolls():
    void, _, target = aboard(theirs=2)
    assert "gothic.catastrophes" not in void.end_turn(6, 1, *[1] * 4).rules
    assert target.fate == "drifting"
    void, _, target = aboard(theirs=2)
    void.end_turn(1, 4, 5, *(3, 3), *(1, 1), 1, *[1] * 4)
    assert target.fate == "drifting"


@rule("gothic.boarding")
def test_after_a_draw_neither_moves_nor_fires_and_they_fight_in_every_end_phase():
    void, ship, target = aboard(theirs=6)
    void.end_turn(3, 3)
    assert "is grappled" in void.refused(Helm("B", "hold"))
    assert "is grappled" in void.shooting(1).refused(Fire("B", "A"))
    void.end_turn(1, 2, 1, 1)
    assert "is grappled" in void.refused(Helm("A", "hold"))
    assert (ship.hits, target.hits) == (7, 6)


@rule("gothic.boarding")
def test_survivors_of_a_decided_fight_move_off_freely():
    void, _, target = aboard(theirs=6)
    void.end_turn(2, 1, 1, 1)
    void.play(Helm("B", "hold"))
    assert target.at.x == pytest.approx(55)


@rule("gothic.boarding", "gothic.squadrons")
def test_boarders_add_their_values_share_the_damage_and_each_roll_for_a_critical():
    void = Void(("imperial", "imperial"))
    ships = void.squadron(0, "lunar", [(50, 58), (50, 62)])
    void.add(1, "gothic", (65, 60))
    void.play(Helm("A", "board", "B"))
    assert "16 against 10" in void.end_turn(1, 4, 1, 1, 1).text
    assert [ship.hits for ship in ships] == [7, 7]


@rule("gothic.hit-and-run")
@pytest.mark.parametrize(
    ("roll", "result"),
    [(1, []), (2, ["dorsal"]), (3, ["starboard"]), (4, ["port"]), (5, ["prow"]), (6, ["engines"])],
)
def test_a_raid_fails_on_a_one_and_is_otherwise_that_row_of_the_critical_table(roll, result):
    void, ship, enemy = duel(enemy="desolator")
    void.run(raid, enemy, ship, dice=[roll])
    assert (enemy.criticals, enemy.hits) == (result, 12 - (roll == 6))


@rule("gothic.hit-and-run", "gothic.brace")
@pytest.mark.parametrize(
    ("order", "dice", "fate"),
    [
        (None, [3], "active"),
        (None, [4], "destroyed"),
        ("brace", [4, 4], "active"),
        ("brace", [4, 3], "destroyed"),
    ],
)
def test_a_raid_destroys_an_escort_on_a_four_unless_bracing_saves_it(order, dice, fate):
    void, ship, enemy = duel(enemy="infidel")
    enemy.order = order
    void.run(raid, enemy, ship, dice=dice)
    assert enemy.fate == fate


def in_reach(kind="lunar", away=10):
    void, ship, enemy = duel(kind, at=(50 + away, 60))
    enemy.criticals = ["shields"]
    return void, ship, enemy


@rule("gothic.teleports")
@pytest.mark.parametrize("order", [None, "lock-on", "reload"])
def test_a_capital_ship_teleports_raiders_in_its_own_end_phase(order):
    void, ship, enemy = in_reach()
    ship.order = order
    void.end_turn(4, *[1] * 8)
    assert enemy.criticals == ["shields", "port"]
    assert "gothic.teleports" not in void.end_turn(*[1] * 8).rules


@rule("gothic.teleports")
def test_shields_that_blast_markers_have_knocked_down_let_raiders_in():
    void, _, enemy = in_reach()
    enemy.criticals = []
    void.blast((62, 60), (60, 62))
    assert "gothic.teleports" in void.end_turn(1).rules


@rule("gothic.teleports")
@pytest.mark.parametrize(
    ("kind", "away", "ours", "theirs"),
    [
        ("lunar", 10.1, {}, {}),
        ("lunar", 10, {}, {"criticals": []}),
        ("lunar", 10, {"hits": 7}, {}),
        ("lunar", 10, {"hits": 4}, {"hits": 2}),
        ("lunar", 10, {"order": "burn-retros"}, {}),
        ("lunar", 10, {"order": "brace"}, {}),
        ("sword", 10, {}, {"hits": 1}),
    ],
)
def test_when_there_is_no_teleporting(kind, away, ours, theirs):
    void, *ships = in_reach(kind, away)
    for ship, fields in zip(ships, (ours, theirs), strict=True):
        for name, value in fields.items():
            setattr(ship, name, value)
    assert "gothic.teleports" not in void.end_turn().rules
