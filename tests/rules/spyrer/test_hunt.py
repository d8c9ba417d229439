"""A Spyrer team in a league: recruiting, vows, the return, the base camp and captives."""

import pytest

from rules.core.errors import RefusalError
from rules.spyrer.hunt import hunt_of
from tests.support.league import CAMPAIGN, Restarting, d66, member, named, names, rating, rivals

PAIR = "Ash, orrus\nIvy, jakara"
RATS = "Boss, leader: chainsword, boltgun\nGrub, ganger\nSlug, ganger"
"""They rate 392, and the pair 375."""


def hunting(vow="survival", typed=PAIR, camp="slag"):
    return rivals(typed, "spyrer", vow=vow, against=RATS, territories=[camp])


def drafted(*suits):
    league = Restarting()
    team = CAMPAIGN.draft(league.office, "team", "Team", "spyrer")
    for suit in suits:
        league.do(team, "recruit", suit, typed=suit)
    return league, team


def progress(team):
    return next(line for line in CAMPAIGN.card(team, {}).lines if line.startswith("Vow"))


@pytest.mark.rule("spyrer.recruit")
def test_suits_are_bought_from_1000_credits_and_the_change_is_lost():
    league, team = drafted("orrus", "jakara", "yeld", "malcadon")
    assert ([each.cost for each in team.members], team.credits) == ([185, 190, 170, 165], 290)
    assert not {"Buy weapons and gear", "Hire a gun"} & set(league.offered(team))
    league.do(team, "recruit", "malcadon")
    assert league.offered(team, "recruit") == []
    league.do(team, "vow", "kills")
    league.do(team, "found")
    assert (team.credits, rating(team)) == (0, 875)
    assert names(league.fighter(team, "yeld").weapons) == ["laser gauntlets"]


@pytest.mark.rule("spyrer.recruit", "spyrer.vow")
def test_a_team_needs_a_hunter_and_a_vow():
    league, team = drafted()
    with pytest.raises(RefusalError, match=r"at least one hunter.\nThe team must choose a vow"):
        league.do(team, "found")


@pytest.mark.rule("spyrer.training")
def test_training_is_part_of_the_cost_and_its_advances_are_rolled_at_the_start():
    league, team = drafted("orrus", "yeld")
    league.do(team, "train", "orrus", typed="40")
    league.do(team, "train", "orrus", typed="11")
    assert (member(team, "orrus").cost, team.credits) == (185 + 55, 1000 - 240 - 170)
    with pytest.raises(RefusalError, match="costs 595 credits, and Team have 590"):
        league.do(team, "train", "yeld", typed="119")
    assert member(team, "orrus").advances == {}
    league.do(team, "vow", "experience")
    league.roll(*d66(21), 3, 4, 1, 4, 4, 6)
    league.do(team, "found")
    assert (member(team, "orrus").advances, team.territories) == ({"s": 1, "t": 1}, ["slag"])
    assert progress(team) == "Vow: 0 of 400 XP earned."
    with pytest.raises(RefusalError, match="before a hunt begins"):
        league.do(team, "train", "yeld", typed="1")


@pytest.mark.rule("spyrer.training")
def test_giving_back_a_trained_recruit_refunds_the_training():
    league, team = drafted("orrus")
    league.do(team, "train", "orrus", typed="10")
    league.do(team, "undo", "orrus")
    assert (team.members, team.credits) == ([], 1000)


@pytest.mark.rule("spyrer.vow")
def test_a_vow_of_one_kill_a_hunter_counts_only_the_dead():
    league, team, rats = hunting("kills")
    league.play(team, rats, *d66(16, 22), out=["Grub", "Slug"])
    assert progress(team) == "Vow: 1 of 2 kills."
    with pytest.raises(RefusalError, match="not fulfilled"):
        league.do(team, "return")
    league.play(team, rats, *d66(11), out=["Slug"])
    assert progress(team) == "Vow: 2 of 2 kills, fulfilled: they may return above the wall."
    assert league.log.count("have fulfilled their vow") == 1


@pytest.mark.rule("spyrer.vow")
@pytest.mark.parametrize(("culprit", "kills"), [("Ash", 1), ("Boss", 0), (None, 0)])
def test_a_kill_counts_only_if_the_team_took_him_out(culprit, kills):
    league, team, rats = hunting("kills")
    match = league.meet(team, rats)
    state = league.board(match)
    grub = named(state, "Grub")
    grub.condition, grub.taken_out_by = "out", culprit and named(state, culprit).id
    league.finish(match, state, team, *[1] * 5, *d66(11))
    assert (member(rats, "Grub").fate, hunt_of(team).progress) == ("dead", kills)


@pytest.mark.rule("spyrer.vow", "classic.table-report")
def test_a_kill_counts_when_the_first_hunter_stayed_at_home():
    league, team, rats = hunting("kills")
    rats.leader.cost -= 100
    match = league.meet(rats, team, "the-raid")
    league.report(match, None, *[1] * 4, *d66(11), absent=["Ash"], out=["Grub"])
    assert (match.rosters, hunt_of(team).progress) == (("rats", "dogs"), 1)


@pytest.mark.rule("spyrer.vow", "classic.stand-in")
def test_a_stand_ins_dead_count_as_kills():
    league, team, _ = hunting("kills")
    league.roll(1, 2, 3)
    match = league.meet(team, None)
    fighters = [each for force in match.engagement.forces for each in force.fighters]
    out = [each.name for each in fighters if each.key.startswith("stand-in")][:2]
    league.report(match, None, *[1] * len(fighters), *d66(16, 21), out=out)
    assert (len(out), hunt_of(team).progress) == (2, 1)


@pytest.mark.rule("spyrer.vow")
def test_a_vow_of_200_xp_a_hunter_leaves_out_what_was_bought():
    league, team, rats = hunting("experience", "Ash, orrus: 5 xp")
    league.play(team, rats, hits="Ash 30")
    earned = 1 + 30 * 5 + 3
    assert (member(team, "Ash").xp, progress(team)) == (5 + earned, f"Vow: {earned} of 200 XP earned.")
    league.play(team, rats, *d66(66), 5, hits="Ash 8", out=["Ash"])
    assert progress(team).startswith("Vow: 200 of 200 XP earned, fulfilled")


@pytest.mark.rule("spyrer.vow")
def test_a_vow_of_two_games_a_hunter_counts_those_who_started():
    league, team, rats = hunting()
    league.play(team, rats, *d66(11), out=["Ivy"])
    for games in (1, 2, 3):
        assert progress(team) == f"Vow: {games} of 4 games survived."
        league.play(team, rats)
    assert hunt_of(team).complete


@pytest.mark.rule("spyrer.vow")
def test_a_team_with_no_hunters_left_has_failed_and_its_prisoners_go_free():
    league, team, rats = hunting()
    league.play(team, rats, *d66(11, 61, 61), out=["Ash", "Ivy", "Grub"])
    assert (team.status, team.agenda, hunt_of(team).progress) == ("disbanded", [], 0)
    assert (member(rats, "Grub").captivity, rats.after) == (None, None)


@pytest.mark.rule("spyrer.vow")
def test_retiring_the_last_hunter_warns_that_it_ends_the_team():
    league, team, _ = hunting(typed="Ash, orrus")
    assert "disbanded" in league.node(team, "retire", "Ash").warning
    league.do(team, "retire", "Ash")
    assert (team.status, team.credits) == ("disbanded", 0)


def above_the_wall():
    """The Jakara is dead and the Orrus maimed. Each was recruited with 5 XP, and both elders have helped."""
    league, team, rats = hunting("kills", "Ash, orrus: 5 xp\nIvy, jakara: 5 xp\nSky, yeld")
    league.play(team, rats, *d66(11, 11, 11, 22, 11), out=["Ash", "Ivy", "Boss", "Grub", "Slug"])
    league.settle(team)
    league.correct(team, "elders", "none")
    league.do(team, "return")
    league.restart()
    return league, team


@pytest.mark.rule("spyrer.return")
def test_a_dead_jakara_and_a_retired_orrus_with_five_xp_each_are_replaced_for_425():
    league, team = above_the_wall()
    league.do(team, "retire", "Ash")
    assert (names(team.members), team.credits) == (["Sky"], 425)
    league.do(team, "recruit", "yeld", typed="Fern")
    league.do(team, "recruit", "malcadon", typed="Moss")
    assert league.offered(team, "train") == ["Fern", "Moss"]
    with pytest.raises(RefusalError, match=r"Choose a vow.\n.*spend 90 more"):
        league.do(team, "descend")
    league.do(team, "train", "Moss", typed="18")
    league.do(team, "vow", "survival")
    league.roll(3, 4, 1, 3, 4, 4)
    league.do(team, "descend")
    assert (member(team, "Fern").cost + member(team, "Moss").cost, team.credits) == (425, 0)
    assert member(team, "Moss").advances == {"s": 1, "a": 1}
    assert (progress(team), team.territories) == ("Vow: 0 of 6 games survived.", ["slag"])


@pytest.mark.rule("spyrer.return")
def test_the_new_hunt_needs_a_different_vow_and_has_both_elders_again():
    league, team = above_the_wall()
    cats = league.found("Cats", "leader: meltagun, plasma gun\n5 gangers")
    with pytest.raises(RefusalError, match="above the wall"):
        league.open(team, cats)
    with pytest.raises(RefusalError, match="must differ from the last"):
        league.do(team, "vow", "kills")
    league.do(team, "vow", "experience")
    assert league.node(team, "descend").warning == "The 215 credits for replacements will be lost."
    league.do(team, "descend")
    assert (team.credits, progress(team)) == (0, "Vow: 0 of 400 XP earned.")
    assert list(league.open(team, cats, 2, 2).prompt.choices) == ["none", "matriarch", "patriarch"]


@pytest.mark.rule("spyrer.return")
def test_the_dead_of_an_earlier_hunt_are_not_replaced_twice():
    league, team = above_the_wall()
    league.do(team, "vow", "survival")
    league.do(team, "descend")
    league.correct(team, "vow-progress", 4)
    league.do(team, "return")
    assert (team.credits, league.offered(team, "vow")) == (0, ["Kill", "Learn"])


@pytest.mark.rule("spyrer.base-camp")
@pytest.mark.parametrize(("answer", "camp"), [("move", "workshop"), ("stay", "slag")])
def test_a_team_may_move_to_a_territory_that_it_captures(answer, camp):
    league, team, rats = hunting()
    rats.territories = ["workshop"]
    league.play(team, rats, winner=team, out=["Boss", "Grub", "Slug"])
    league.settle(team, until="spyrer.base-camp")
    league.answer(team, answer)
    assert (team.territories, rats.territories, team.credits) == ([camp], [], 0)


@pytest.mark.rule("spyrer.base-camp")
def test_nobody_is_asked_to_choose_between_two_camps_that_are_alike():
    league, team, rats = hunting()
    rats.territories = ["slag"]
    league.play(team, rats, winner=team, out=["Boss", "Grub", "Slug"])
    league.settle(team, until="spyrer.base-camp")
    assert (team.prompt, team.territories, rats.territories) == (None, ["slag"], [])


@pytest.mark.rule("spyrer.base-camp")
def test_a_lost_camp_is_rolled_again():
    league, team, rats = hunting(typed=f"{PAIR}\nSky, yeld")
    rats.leader.cost += 170
    league.play(team, rats, *d66(44, 44, 44, 62), winner=rats, out=["Ash", "Ivy", "Sky"])
    assert (team.territories, rats.territories) == (["workshop"], ["slag"])


@pytest.mark.rule("spyrer.base-camp", "spyrer.home-defence-xp")
def test_losing_at_home_costs_the_camp_and_the_experience():
    league, team, rats = hunting()
    league.roll(1, 2)
    match = league.meet(team, rats, "home-defence")
    state = league.board(match)
    raiders = [each for each in state.fighters if each.present and not each.side]
    league.finish(match, state, team, *[1] * len(raiders), *d66(62))
    assert (team.territories, [each.xp for each in team.members]) == (["workshop"], [0, 0])


@pytest.mark.rule("spyrer.no-economy")
def test_a_team_has_no_income_trade_recruits_or_hunger():
    league, team, rats = hunting(camp="settlement")
    league.play(team, rats, winner=team)
    league.settle(team)
    assert (team.credits, team.offers, team.after, len(team.members)) == (0, [], None, 2)
    assert not any(each.meals_missed for each in team.members)
    league.correct(team, "credits", 500)
    assert league.offered(team) == ["The hunt", "Rename", "Retire a fighter"]


@pytest.mark.rule("spyrer.captives")
def test_their_prisoner_comes_back_only_through_a_rescue():
    league, team, rats = hunting()
    league.give(rats, "Grub", "sword")
    league.play(team, rats, *d66(61), out=["Grub"])
    assert league.offered(team, "captives", "Grub") == []
    assert league.offered(rats, "captives", "Grub") == ["Give him up"]
    match = league.open(team, rats)
    league.reply(match, "Rescue Grub")
    league.report(match, rats)
    assert (member(rats, "Grub").captivity, member(rats, "Grub").items, team.stash) == (None, [], [])


@pytest.mark.rule("spyrer.captured", "spyrer.captives")
def test_a_captured_spyrer_dies_leaves_nothing_and_is_not_exchanged():
    league, team, rats = hunting()
    league.play(team, rats, *d66(63, 61), out=["Ivy", "Grub"])
    assert (member(team, "Ivy").fate, rats.stash) == ("dead", [])
    assert member(rats, "Grub").captivity.holder == team.key


@pytest.mark.rule("spyrer.self-repair")
def test_a_ruined_suit_weapon_is_whole_for_the_next_battle():
    league, team, rats = hunting()
    match = league.meet(team, rats)
    state = league.board(match)
    named(state, "Ash").weapons[0].lost, named(state, "Ivy").weapons[0].lost = "exploded", "destroyed"
    league.finish(match, state, team)
    league.settle(team, rats)
    hunters = [each for each in league.board(league.meet(team, rats)).fighters if each.name in PAIR]
    assert [(each.weapons[0].rule, each.weapons[0].lost) for each in hunters] == [
        ("spyrer.bolt-launchers", ""),
        ("spyrer.mono-sword", ""),
    ]
    assert "Ash's suit repairs its bolt launchers" in league.log
