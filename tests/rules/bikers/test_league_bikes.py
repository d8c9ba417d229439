"""Bikes between games: damage, capture, Mechanics and Tinkerers."""

import pytest

from rules.bikers.bikes import BIKE_OUT, bike_of, owns_bike
from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, kinds, member, named, rating
from tests.support.outlaws import against_rats, gear, pack

AXLES = ["Axle's bike"]


def figures(league, gang, name):
    bike = bike_of(league.fighter(gang, name))
    return bike.m, bike.t


def captured():
    league, dogs, rats = pack()
    league.quiet_game(dogs, rats, 2, wrecked=AXLES)
    return league, dogs, rats


@pytest.mark.rule("bikers.bike-damage")
def test_a_1_scraps_the_bike():
    league, dogs, rats = pack()
    league.game(dogs, rats, 1, wrecked=AXLES)
    assert (gear(dogs, "Axle"), dogs.stash, gear(dogs, "Torq")) == (["autopistol"], [], ["bike"])
    assert "bikes out: Axle" in league.log


@pytest.mark.rule("bikers.bike-damage", "bikers.house-bikes")
@pytest.mark.parametrize(("die", "left"), [(1, (8, 4)), (3, (8, 4)), (4, (7, 5)), (6, (7, 5))])
def test_a_3_damages_frame_or_engine_and_that_stays_with_the_bike(die, left):
    league, dogs, rats = against_rats("Kane, leader\nHulk, heavy: bike\nOx, heavy", "orlock")
    league.quiet_game(dogs, rats, 3, die, wrecked=["Hulk's bike"])
    league.do(dogs, "move", "Hulk", "Bike", "Ox")
    assert figures(league, dogs, "Ox") == left
    assert "Bikes (W2, save 5+): Ox M{} T{}.".format(*left) in CAMPAIGN.card(dogs, {}).lines


@pytest.mark.rule("bikers.bike-damage")
@pytest.mark.parametrize("die", [4, 6])
def test_on_4_to_6_it_misses_one_game(die):
    league, dogs, rats = pack()
    league.quiet_game(dogs, rats, die, wrecked=AXLES)
    assert not owns_bike(league.fighter(dogs, "Axle"))
    assert "bike (misses the next game)" in CAMPAIGN.rows(dogs, {})[1]["Gear"]
    league.game(dogs, rats)
    assert figures(league, dogs, "Axle") == (8, 5)


@pytest.mark.rule("bikers.bike-damage")
@pytest.mark.parametrize(("injury", "stash", "carried"), [(11, ["bike"], 0), (61, ["bike"], 0), (44, [], 1)])
def test_a_sound_bike_does_not_share_its_riders_fate(injury, stash, carried):
    league, dogs, rats = pack()
    league.game(dogs, rats, *d66(injury), out=["Axle"])
    assert (kinds(dogs.stash), gear(dogs, "Axle").count("bike")) == (stash, carried)
    assert "Bike damage" not in league.log


@pytest.mark.rule("bikers.bike-damage")
def test_a_bike_taken_out_on_the_board_rolls_too():
    league, dogs, rats = pack()
    match = league.meet(dogs, rats)
    state = league.board(match)
    named(state, "Torq").tallies[BIKE_OUT] = 1
    league.finish(match, state, dogs, *[1] * 7, 3, 1)
    assert figures(league, dogs, "Torq") == (8, 4)


@pytest.mark.rule("bikers.bike-damage")
def test_a_captured_bike_is_sold_for_100_and_a_d6_once_its_gang_has_had_a_game():
    league, dogs, rats = captured()
    assert "Axle's bike is held by Rats." in CAMPAIGN.card(dogs, {}).lines
    with pytest.raises(RefusalError, match="until their next game"):
        league.do(rats, "bikes", "Axle's bike", "sell")
    league.quiet_game(dogs, rats)
    before = rats.credits
    league.roll(5)
    league.do(rats, "bikes", "Axle's bike", "sell")
    assert (rats.credits - before, gear(dogs, "Axle")) == (105, ["autopistol"])
    assert "Captured bikes" not in league.offered(dogs) + league.offered(rats)


@pytest.mark.rule("bikers.bike-damage")
def test_one_that_is_given_up_can_be_sold_at_once():
    league, dogs, rats = captured()
    league.do(dogs, "bikes", "Axle's bike", "forsake")
    assert "Sell it" in league.offered(rats, "bikes", "Axle's bike")


@pytest.mark.rule("bikers.bike-damage")
def test_it_is_traded_back_for_a_ransom():
    league, dogs, rats = captured()
    purses, rated = (dogs.credits, rats.credits), rating(dogs)
    league.do(rats, "bikes", "Axle's bike", "ransom", typed="70")
    league.do(dogs, "bikes", "Axle's bike", "pay-70")
    assert (dogs.credits, rats.credits) == (purses[0] - 70, purses[1] + 70)
    assert ("bike" in gear(dogs, "Axle"), rating(dogs)) == (True, rated + 120)


@pytest.mark.rule("bikers.bike-damage")
def test_one_given_back_to_a_rider_who_has_another_goes_to_the_stash():
    league, dogs, rats = captured()
    league.do(dogs, "buy", "Axle", "gear", "bike")
    league.do(rats, "bikes", "Axle's bike", "release")
    assert (kinds(dogs.stash), gear(dogs, "Axle").count("bike")) == (["bike"], 1)


@pytest.mark.rule("bikers.bike-damage")
@pytest.mark.parametrize("won", [True, False])
def test_it_is_rescued_by_winning_a_raid(won):
    league, dogs, rats = captured()
    match = league.game(dogs, rats, scenario="Raid for Axle's bike", winner=dogs if won else rats)
    assert (match.scenario, match.attacker, "bike" in gear(dogs, "Axle")) == ("the-raid", dogs.key, won)


@pytest.mark.rule("bikers.bike-damage")
def test_spyrers_do_not_trade_a_bike_and_a_stand_in_keeps_none():
    league, dogs, _ = pack()
    team = league.found("Hunt", "Maul, orrus", "spyrer")
    league.office.dice.then = 2
    league.quiet_game(dogs, team, wrecked=AXLES)
    assert league.offered(team, "bikes", "Axle's bike") == []
    match = league.meet(dogs, None)
    state = league.board(match)
    named(state, "Torq").tallies[BIKE_OUT] = 1
    league.finish(match, state, dogs)
    assert "Torq's bike is found" in league.log
    assert gear(dogs, "Torq") == ["bike"]


@pytest.mark.rule("bikers.mechanic")
def test_a_mechanic_rerolls_one_result_never_from_or_to_a_capture():
    league, dogs, rats = pack()
    league.correct(dogs, "add-skill", "Mechanic", "Nit")
    league.game(dogs, rats, 2, 1, 1, wrecked=["Skar's bike", "Axle's bike", "Torq's bike"])
    assert list(dogs.prompt.choices.values()) == ["Axle's bike: scrap", "Torq's bike: scrap", "Keep them all"]
    league.roll(2, 2, 5)
    league.answer(dogs, "Axle")
    assert dogs.prompt.rule != "bikers.mechanic"
    assert ["bike" in gear(dogs, name) for name in ("Skar", "Axle", "Torq")] == [False, True, False]


@pytest.mark.rule("bikers.mechanic")
def test_the_second_roll_stands_even_with_two_mechanics():
    league, dogs, rats = pack()
    for name in ("Nit", "Skar"):
        league.correct(dogs, "add-skill", "Mechanic", name)
    league.game(dogs, rats, 3, 3, wrecked=["Axle's bike", "Torq's bike"])
    league.roll(1)
    league.answer(dogs, "Axle")
    assert list(dogs.prompt.choices.values()) == ["Torq's bike: damaged", "Keep them all"]
    league.answer(dogs, "none")
    assert (gear(dogs, "Axle"), figures(league, dogs, "Torq")) == (["autopistol"], (7, 5))


def tinker(league, dogs, rats, *faces):
    """A game in which nobody works or forages, so that the gang only pays 12 for its food."""
    league.game(dogs, rats)
    league.settle(dogs, until="classic.working-territory")
    league.answer(dogs)
    league.roll(*faces)
    league.answer(dogs, "0 forage")


def tinkering(credits=500, **house):
    league, dogs, rats = pack(**house)
    league.correct(dogs, "add-skill", "Tinkerer", "Torq")
    league.correct(dogs, "credits", credits)
    return league, dogs, rats


@pytest.mark.rule("bikers.tinkerer")
@pytest.mark.parametrize(("die", "after"), [(1, (8, 6)), (2, (8, 6)), (3, (9, 5)), (4, (9, 5))])
def test_on_5_up_a_tinkerer_offers_parts_for_50_and_2d6(die, after):
    league, dogs, rats = tinkering()
    tinker(league, dogs, rats, 5, die, 3, 6)
    league.answer(dogs, "buy")
    assert (figures(league, dogs, "Torq"), dogs.credits) == (after, 500 - 12 - 59)
    assert member(dogs, "Torq").items[0].value == 120 + 59


@pytest.mark.rule("bikers.tinkerer")
@pytest.mark.parametrize(
    ("d4", "bits", "price"),
    [(1, "oooge-xhausts", 20), (2, "moto-x", 50), (3, "spiked-hubs", 50), (4, "big-smokey", 50)],
)
def test_a_d4_picks_the_shiny_bits_and_a_second_set_is_wasted(d4, bits, price):
    league, dogs, rats = tinkering()
    tinker(league, dogs, rats, 6, 5, d4)
    league.answer(dogs, "buy")
    assert league.fighter(dogs, "Torq").has(f"bikers.{bits}")
    tinker(league, dogs, rats, 6, 6, d4)
    assert (dogs.prompt, dogs.credits) == (None, 500 - 24 - price)


@pytest.mark.rule("bikers.tinkerer")
@pytest.mark.parametrize(("die", "limit"), [(1, (8, 7)), (3, (10, 5))])
def test_at_t7_or_m10_the_roll_is_wasted_and_nothing_is_paid(die, limit):
    league, dogs, rats = tinkering()
    for _ in range(2):
        tinker(league, dogs, rats, 5, die, 1, 1)
        league.answer(dogs, "buy")
    tinker(league, dogs, rats, 5, die)
    assert (dogs.prompt, figures(league, dogs, "Torq"), dogs.credits) == (None, limit, 500 - 36 - 104)


@pytest.mark.rule("bikers.tinkerer")
@pytest.mark.parametrize(
    ("credits", "faces", "asked"), [(500, [4], False), (60, [5, 1, 1, 1], False), (500, [5, 1, 1, 1], True)]
)
def test_a_4_an_empty_purse_or_a_pass_changes_nothing(credits, faces, asked):
    league, dogs, rats = tinkering(credits)
    tinker(league, dogs, rats, *faces)
    assert bool(dogs.prompt) == asked
    if asked:
        league.answer(dogs, "no")
    assert (figures(league, dogs, "Torq"), dogs.credits) == ((8, 5), credits - 12)
