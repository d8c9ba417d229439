"""The scenario roll, and stand-ins."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, THREE, d66, member, rating, rivals, two_dice

STANDARD = ["gang-fight", "scavengers", "hit-and-run", "ambush", "the-raid", "shoot-out"]


@pytest.mark.rule("classic.scenario-table")
@pytest.mark.parametrize(
    ("totals", "chooser"), [((2, 3), "rats"), ((4, 5, 6), None), ((7, 8, 9, 10, 11, 12), "dogs")]
)
def test_the_scenario_table(totals, chooser):
    for total in totals:
        league, dogs, rats = rivals()
        match = league.open(rats, dogs, *two_dice(total))
        if chooser:
            assert (match.prompt.roster, list(match.prompt.choices)) == (chooser, STANDARD)
            league.reply(match, "the-raid")
            assert (match.scenario, match.rosters[0]) == ("the-raid", chooser)
        else:
            assert (match.scenario, match.prompt) == ("gang-fight", None)
        conditions = CAMPAIGN.battle_setup(league.office, match).prepared.conditions
        assert conditions == ("classic.unsafe-roof",) * (total == 2)


@pytest.mark.rule("classic.scenario-table")
def test_whoever_picks_an_ambush_springs_it():
    league, dogs, rats = rivals()
    state = league.board(league.meet(dogs, rats, "ambush"))
    assert (state.names, state.ratings) == (("Rats", "Dogs"), (342, 332))


@pytest.mark.rule("classic.scenario-table")
def test_a_twelve_doubles_the_experience_of_both_gangs():
    league, dogs, rats = rivals()
    league.roll(6, 6)
    league.report(league.meet(dogs, rats), None, 1, 2, 3, 1, 2, 3, hits="Kane 1")
    assert [each.xp for each in dogs.members] == [64 + 12, 24 + 4, 24 + 6]
    assert [each.xp for each in rats.members] == [64 + 2, 24 + 4, 24 + 6]
    assert [line for line in league.log.splitlines() if line.startswith("Kane goes from")] == [
        "Kane goes from 64 to 76 XP: 1 for surviving (D6), 5 for 1 wounding hit, all doubled."
    ]


@pytest.mark.rule("classic.scenario-table")
def test_equal_ratings_roll_off_until_one_is_lower():
    league, dogs, rats = rivals(against=THREE)
    assert league.open(dogs, rats, 3, 3, 5, 2, 4, 4).prompt.roster == "rats"


def test_a_gang_in_a_match_cannot_be_changed_or_start_another():
    league, dogs, rats = rivals()
    cats = league.found("Cats")
    league.meet(dogs, rats)
    assert league.offered(dogs) == []
    with pytest.raises(RefusalError, match="Dogs are already in a match"):
        league.open(cats, dogs)
    with pytest.raises(RefusalError, match="Dogs are in a match"):
        CAMPAIGN.disband(league.office, dogs)
    assert not cats.engaged


def test_a_gang_finishes_its_sequence_before_it_trades_or_fights():
    league, dogs, rats = rivals(territories=["slag"])
    league.play(dogs, rats)
    assert league.offered(dogs) == []
    with pytest.raises(RefusalError, match="Dogs have a question to answer first"):
        league.open(dogs, rats)
    league.answer(dogs, "Slag")
    with pytest.raises(RefusalError, match="no question"):
        CAMPAIGN.answer(league.office, dogs, ["0"])
    assert dogs.credits == 780 + 15


@pytest.mark.rule("classic.stand-in")
@pytest.mark.parametrize("xp", [64, 700, 2000])
def test_a_stand_in_has_about_the_same_rating(xp):
    league, dogs, _ = rivals()
    member(dogs, "Kane").xp = xp
    for house in range(1, 7):
        dogs.engaged = False
        league.roll(house, 1, 2)
        match = league.meet(dogs, None)
        theirs = CAMPAIGN.battle_setup(league.office, match).prepared.ratings[match.rosters.index("stand-in")]
        assert rating(dogs) - 80 <= theirs <= rating(dogs)


@pytest.mark.rule("classic.stand-in")
def test_a_stand_in_does_not_take_the_name_of_a_gang_in_the_league():
    league, dogs, rats = rivals()
    assert "Stand-in Ash Penitents" in league.open(dogs, None, 1, 1, 2).names
    league.do(rats, "rename", "gang", typed="ash penitents")
    assert "Cawdor stand-ins" in league.open(rats, None, 1, 1, 2).names


@pytest.mark.rule("classic.stand-in")
def test_a_stand_in_keeps_no_prisoners_and_no_history():
    league, dogs, _ = rivals()
    league.roll(1, 2, 2)
    match = league.meet(dogs, None)
    fighters = sum(len(force.fighters) for force in match.engagement.forces)
    league.report(match, None, *[1] * fighters, *d66(61), out=["Vex"])
    assert "61, captured" in league.log
    assert (member(dogs, "Vex").captivity, member(dogs, "Vex").xp, dogs.games) == (None, 25, 1)
    assert (list(league.office.rosters), match.stand_in) == (["dogs", "rats"], None)
