"""Setting up, ending and rewards on the board."""

import pytest

from rules.core.dice import SeededDice
from rules.core.edges import from_edge, opposite
from rules.core.engine import Answer, NextPhase, Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.modern.actions import HoldBack, Open, Place
from tests.support.pond import MODERN, Duel, gun
from tests.support.survey import floor

rule = pytest.mark.rule


@rule("water_guild.battlefield")
def test_the_players_take_turns_to_place_six_caskets_on_the_pond():
    state, events = MODERN.start(Setup("water-guild", ("orlock", "escher")), SeededDice("caskets"))
    placers = [each.text.split(" place ")[0] for each in events if " place Casket" in each.text]
    assert (placers, len(set(placers))) == (placers[:2] * 3, 2)
    assert 2 <= sum(each.at.z > 0 for each in state.others if each.role == "casket") <= 4


@rule("water_guild.battlefield")
@pytest.mark.parametrize("z", [0, 3])
def test_no_more_than_four_caskets_go_on_the_ground_or_above_it(z):
    duel = Duel(terrain={"floors": [floor(20, 2, 20, 6)]})
    duel.state.others.pop()
    duel.state.turn, duel.state.by_hand = 0, (True, True)
    for number in range(4):
        duel.casket((22 + 3 * number, 5, z))
    duel.settle("place-casket", other="5")
    with pytest.raises(RefusalError, match="at least 2 are on the ground and 2 above"):
        duel.play(Place("c5", Point(38, 5, z)))
    assert "place Casket 5" in duel.play(Place("c5", Point(38, 5, 3 - z))).text


def deploying():
    duel = Duel()
    duel.state.turn, duel.state.by_hand = 0, (False, True)
    for each in duel.state.fighters:
        each.condition, each.took_part = "reserve", False
    duel.settle("edges", 3, 3, 2, 5, word="water_guild.deployment")
    duel.play(Answer("west"))
    return duel


@rule("water_guild.deployment", "modern.deployment")
def test_the_winner_of_a_roll_off_picks_an_edge_and_sets_up_first_a_foot_from_the_centre_line():
    duel = deploying()
    assert (duel.state.to_act, duel.kane.present) == (1, False)
    with pytest.raises(RefusalError, match='12" from the centre line'):
        duel.play(Place("Grub", Point(11.6, 5)))
    duel.play(Place("Grub", Point(11.5, 5)))
    duel.play(NextPhase())
    assert from_edge(duel.state.board, opposite("west"), duel.kane.at) <= 11.5


@rule("water_guild.deployment")
def test_all_but_one_may_be_held_in_reserve():
    duel = deploying()
    duel.play(HoldBack("Grub"))
    with pytest.raises(RefusalError, match="At least one"):
        duel.play(HoldBack("Spare Blue"))
    assert "holding back Grub" in duel.play(NextPhase()).text
    assert (duel.grub.condition, duel.grub.took_part) == ("reserve", False)


@rule("water_guild.tactics")
@pytest.mark.parametrize(("cheaper", "extra"), [(-300, 0), (99, 0), (100, 1), (299, 2)])
def test_two_tactics_are_chosen_and_the_cheaper_starting_crew_draws_more(cheaper, extra):
    duel = Duel()
    duel.kane.value, duel.grub.value, duel.state.by_hand = 500, 500 + cheaper, (True, True)
    duel.spares[0].condition, duel.spares[0].value = "reserve", 1000
    duel.settle("tactics", word="water_guild.tactics")
    duel.play(Answer("head-start"))
    duel.play(Answer("spare-clip"), *[1] * extra)
    hand = duel.state.camps[0].cards
    assert (hand[:2], len(set(hand))) == (["head-start", "spare-clip"], 2 + extra)


def slain():
    duel = Duel(gun(strength=10, damage=4, ap=-2), away=30)
    duel.surface((9, 21))
    duel.shoot(4, 2, 2, target="larvae")
    return duel


@rule("water_guild.end")
def test_the_end_is_rolled_for_only_once_the_larvae_is_slain():
    assert "water_guild.end" not in Duel().settle("end-of-round", 2, 1).rules
    assert "goes on" in slain().settle("end-of-round", 3, 2, 1).text


@rule("water_guild.end", "water_guild.titles", "water_guild.credits", "water_guild.experience")
@rule("water_guild.reputation")
def test_the_slayers_and_the_looters_take_their_rewards():
    duel = slain()
    duel.casket((36, 23))
    duel.state.tallies["bypassed/1"] = 1
    duel.state.camps[1].bottled = True
    duel.spares[0].condition, duel.spares[0].took_part = "reserve", False
    duel.settle("end-roll", 4, 3, 4, 5, 3, 1, 6)
    assert duel.state.result.winner == 0
    assert [
        (camp.titles, camp.credits, camp.reputation_gained, camp.reputation_lost) for camp in duel.state.camps
    ] == [(["Slayer of the Larvae"], 70, 2, 0), (["Looters of the Pond"], 40, 1, 1)]
    assert [each.xp for each in (duel.kane, duel.grub, duel.spares[0])] == [4, 1, 0]


@rule("water_guild.end", "water_guild.credits", "water_guild.titles")
@pytest.mark.parametrize(
    ("how", "faces", "credits", "winner"), [("bypass", (6, 6, 6, 3), 20, 0), ("smash", (6, 6), 0, None)]
)
def test_opening_the_last_casket_ends_it_and_a_smashed_one_is_worth_nothing(how, faces, credits, winner):
    duel = Duel()
    casket = duel.state.others[-1]
    casket.at = Point(5, 23)
    duel.play(Open("Kane", casket.id, how), *faces)
    camp = duel.state.camps[0]
    assert (duel.state.result.winner, camp.credits, len(camp.titles)) == (winner, credits, winner == 0)


@rule("water_guild.end", "water_guild.titles")
def test_it_ends_when_one_gang_is_left_and_a_tie_makes_no_looters():
    duel = Duel(gun())
    duel.spares[1].condition = "reserve"
    duel.state.tallies |= {"bypassed/0": 1, "bypassed/1": 1}
    duel.shoot(4, 2, 4, 6, 1, 1)
    assert (duel.state.result.winner, [camp.titles for camp in duel.state.camps]) == (0, [[], []])


@rule("water_guild.soft-ground")
@pytest.mark.parametrize(
    ("order", "ledge", "faces", "condition"),
    [
        ("serious", False, (3, 1), "pinned"),
        ("serious", False, (3, 6), "out"),
        ("serious", False, (1,), "pinned"),
        ("out", False, (3,), "down"),
        ("never", False, (6,), "out"),
        ("serious", True, (6,), "out"),
    ],
)
def test_a_fall_to_the_ground_may_roll_its_injury_dice_again(order, ledge, faces, condition):
    floors = [floor(1, 18, 4.75, 6, 6), *[floor(1, 14, 14, 14)] * ledge]
    duel = Duel(away=30, terrain={"floors": floors})
    duel.kane.at, duel.state.orders[0]["soft-ground"] = Point(5, 21, 6), order
    duel.go((5, 21, 6), 1, 6, *faces, pace="cover")
    assert duel.kane.condition == condition
