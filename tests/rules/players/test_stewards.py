import pytest

from rules.campaigns import campaign, campaigns
from rules.core.campaign import Office
from rules.core.company import credit
from rules.core.dice import SeededDice
from rules.players import stewards


@pytest.mark.parametrize("game", campaigns())
def test_the_bot_founds_every_faction_before_it_repeats_one(game):
    rules, office = campaign(game), Office({}, SeededDice("found"))
    made = [stewards.found(rules, office, f"key{number}") for number in range(len(rules.factions()))]
    assert sorted(each.faction for each in made) == sorted(rules.factions())
    assert len({each.name for each in made}) == len(made)
    assert {(each.status, each.prompt) for each in made} == {("active", None)}


@pytest.mark.parametrize("game", ["classic", "modern"])
def test_a_gang_with_money_fills_its_ranks_and_arms_the_recruits(game):
    rules, office = campaign(game), Office({}, SeededDice("spend"))
    gang = rules.draft(office, "key", "Dogs", "orlock", ready_made=True)
    stewards.Errands(rules, office, "key").do("found")
    del gang.members[4:]
    credit(gang, 170 - gang.credits, "Luck")
    stewards.spend(rules, office, "key")
    assert [[item.kind for item in each.items][:1] for each in gang.members[4:]] == [["lasgun"]] * 2
    assert 0 <= gang.credits < 75


def test_a_modern_fighter_spends_his_xp():
    rules, office = campaign("modern"), Office({}, SeededDice("learn"))
    leader = stewards.found(rules, office, "key").members[0]
    leader.xp = 8
    stewards.spend(rules, office, "key")
    assert (leader.xp, [each.what for each in leader.advances]) in ((2, ["bs"]), (0, ["t"]))
