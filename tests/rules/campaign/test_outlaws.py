"""Outlaws: the hideout, foraging, hunger, bounties, the guild price and their scenarios."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import d66, kinds, member, names, profile, rivals, two_dice


def outlawed(hideout="slag", credits=100):
    league, dogs, rats = rivals(territories=[hideout])
    league.correct(dogs, "outlaw", "yes")
    league.correct(dogs, "credits", credits)
    return league, dogs, rats


def go_without(league, dogs, rats):
    """A game after which nobody works or forages."""
    league.play(dogs, rats)
    league.answer(dogs)
    league.answer(dogs, "0 forage")


@pytest.mark.rule("classic.outlaws", "classic.hideout")
def test_a_newly_outlawed_gang_keeps_one_territory():
    league, dogs, _ = rivals(territories=["slag", "workshop", "slag"])
    league.correct(dogs, "outlaw", "yes")
    assert list(dogs.prompt.choices) == ["workshop", "slag"]
    league.answer(dogs, "slag")
    assert (dogs.outlaw, dogs.territories) == (True, ["slag"])


@pytest.mark.rule("classic.hideout", "classic.foraging", "classic.starvation")
@pytest.mark.parametrize(("answer", "foraged", "offers"), [("1 forage", 4, 2), ("0 forage", 0, 3)])
def test_outlaws_keep_half_the_hideouts_income_and_all_they_forage_less_food(answer, foraged, offers):
    league, dogs, rats = outlawed("water-still")
    league.play(dogs, rats)
    league.roll(5)
    league.answer(dogs, "Water Still")
    league.answer(dogs, answer)
    assert (dogs.credits, len(dogs.offers)) == (100 + 25 + foraged - 3 * 3, offers)


@pytest.mark.rule("classic.foraging")
def test_each_ganger_who_was_not_out_forages_a_d6():
    league, dogs, rats = outlawed()
    league.play(dogs, rats)
    league.answer(dogs)
    league.roll(2, 5)
    league.answer(dogs, "2 forage")
    league.play(dogs, rats, out=["Vex", "Dunn"])
    assert (dogs.credits, dogs.prompt) == (100 + 7 - 9 - 9, None)


@pytest.mark.rule("classic.hideout")
@pytest.mark.parametrize(("answer", "hideout", "haul"), [("move", "water-still", 0), ("loot", "slag", 80)])
def test_a_territory_won_is_moved_into_or_looted(answer, hideout, haul):
    league, dogs, rats = outlawed()
    rats.territories = ["water-still"]
    league.play(dogs, rats, winner=dogs, out=["Boss", "Grub", "Slug"])
    league.answer(dogs, answer)
    league.answer(dogs)
    league.answer(dogs, "0 forage")
    giant_killers = 5
    assert (dogs.territories, rats.territories) == ([hideout], [])
    assert dogs.credits == 100 + giant_killers + haul - 9


@pytest.mark.rule("classic.hideout")
def test_a_lost_hideout_is_replaced():
    league, dogs, rats = outlawed()
    league.play(dogs, rats, *d66(44, 44, 44, 62), winner=rats, out=["Kane", "Vex", "Dunn"])
    assert (dogs.territories, rats.territories) == (["workshop"], ["slag"])


@pytest.mark.rule("classic.starvation")
def test_the_unfed_are_weaker_in_the_next_battle():
    league, dogs, rats = outlawed(credits=7)
    go_without(league, dogs, rats)
    assert dogs.prompt.most == 2
    league.answer(dogs, "Kane", "Dunn")
    assert (dogs.credits, profile(league.fighter(dogs, "Dunn"))) == (1, "4 3 3 3 3 1 3 1 7")
    assert profile(league.fielded(dogs, rats, "Vex")) == "4 3 3 2 2 1 3 1 7"


@pytest.mark.rule("classic.starvation")
def test_one_meal_mends_hunger_and_the_third_missed_kills():
    league, dogs, rats = outlawed(credits=0)
    for _ in range(2):
        go_without(league, dogs, rats)
    assert profile(league.fighter(dogs, "Dunn")) == "4 3 3 1 1 1 3 1 7"
    league.correct(dogs, "credits", 3)
    go_without(league, dogs, rats)
    league.answer(dogs, "Dunn")
    assert (names(dogs.members), dogs.leader.name) == (["Dunn"], "Dunn")
    assert profile(league.fighter(dogs, "Dunn")) == "4 3 3 3 3 1 3 1 7"


@pytest.mark.rule("classic.bounty")
def test_a_dead_outlaw_pays_half_his_cost_and_gear():
    league, dogs, rats = outlawed()
    league.give(dogs, "Vex", "sword")
    league.play(dogs, rats, *d66(11), out=["Vex"])
    assert rats.credits == 770 + 15 + 30


@pytest.mark.rule("classic.bounty")
@pytest.mark.parametrize("lawful", [True, False])
def test_only_a_lawful_gang_hands_in_a_captive_for_his_cost_and_gear(lawful):
    league, dogs, rats = outlawed()
    league.give(dogs, "Vex", "sword")
    league.play(dogs, rats, *d66(61), out=["Vex"])
    league.settle(dogs)
    league.do(dogs, "captives", "Vex", "forsake")
    if lawful:
        league.do(rats, "captives", "Vex", "bounty")
        assert (rats.credits, kinds(rats.stash), names(dogs.members)) == (785 + 60, [], ["Kane", "Dunn"])
    else:
        league.correct(rats, "outlaw", "yes")
        with pytest.raises(RefusalError, match="Only a lawful gang"):
            league.do(rats, "captives", "Vex", "bounty")


@pytest.mark.rule("classic.guild-price")
def test_a_tenth_of_the_rating_buys_a_pardon():
    league, dogs, _ = outlawed(credits=32)
    with pytest.raises(RefusalError, match="costs 33 credits"):
        league.do(dogs, "pardon")
    league.correct(dogs, "credits", 40)
    league.do(dogs, "pardon")
    assert (dogs.outlaw, dogs.credits) == (False, 7)
    with pytest.raises(RefusalError, match="Only an outlawed"):
        league.do(dogs, "pardon")


@pytest.mark.rule("classic.outlaw-scenarios")
@pytest.mark.parametrize(
    ("total", "attacker", "scenario"),
    [
        (2, "rats", None),
        (3, "rats", None),
        (4, "dogs", "hit-and-run"),
        (5, "dogs", "scavengers"),
        (6, "rats", "ambush"),
        (7, "dogs", None),
        (11, "dogs", None),
        (12, "dogs", None),
    ],
)
def test_the_outlaws_scenario_table_whatever_the_ratings(total, attacker, scenario):
    league, dogs, rats = outlawed()
    dogs.leader.cost += 100
    match = league.open(rats, dogs, *two_dice(total))
    if scenario is None:
        assert match.prompt.roster == attacker
        league.reply(match, "gang-fight")
    assert (match.scenario, match.attacker) == (scenario or "gang-fight", attacker)
    assert match.engagement.conditions == ("classic.toxic-ground",) * (total == 2)
    league.report(match, None, *[1] * 6)
    assert member(dogs, "Vex").xp == (26 if total == 12 else 25)


@pytest.mark.rule("classic.outlaw-scenarios")
def test_the_job_pays_d6x10_win_or_lose():
    league, dogs, rats = outlawed()
    league.report(league.open(dogs, rats, 2, 2), rats, *[1] * 6, 5)
    league.answer(dogs)
    league.answer(dogs, "0 forage")
    assert dogs.credits == 100 + 50 - 9


@pytest.mark.rule("classic.outlaw-scenarios")
def test_of_two_outlaw_gangs_the_higher_counts_as_lawful():
    league, dogs, rats = outlawed()
    league.correct(rats, "outlaw", "yes")
    match = league.open(dogs, rats, 3, 3)
    assert (match.scenario, match.attacker) == ("ambush", "rats")
