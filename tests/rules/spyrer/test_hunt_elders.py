"""The scenarios open to a Spyrer team, and calling on its elders."""

import pytest

from rules.core.errors import RefusalError
from rules.spyrer.elders import available
from rules.spyrer.hunt import hunt_of
from tests.support.league import d66, member, named, names, rating, rivals

THEIRS = ["gang-fight", "ambush", "hit-and-run", "the-raid"]
BOTH = ["matriarch", "patriarch"]


def outrated_by(gap):
    """The team rates 375."""
    league, team, rats = rivals("Ash, orrus\nIvy, jakara", "spyrer", territories=["slag"])
    rats.leader.cost += rating(team) + gap - rating(rats)
    return league, team, rats


def gang_fight(league, team, rats):
    return league.open(team, rats, *[1, 2] * (rating(team) == rating(rats)), 2, 2)


@pytest.mark.rule("spyrer.scenario-choice")
@pytest.mark.parametrize(("elders", "more"), [("both", ["old-habits"]), ("matriarch", []), ("none", [])])
def test_what_a_team_may_choose(elders, more):
    league, team, rats = outrated_by(10)
    league.correct(team, "elders", elders)
    assert list(league.open(team, rats, 4, 4).prompt.choices) == THEIRS + more


@pytest.mark.rule("spyrer.scenario-choice")
def test_its_opponent_may_also_choose_home_defence():
    league, team, rats = outrated_by(-10)
    match = league.open(team, rats, 4, 4)
    assert set(match.prompt.choices) == {*THEIRS, "scavengers", "shoot-out", "home-defence"}
    league.reply(match, "home-defence")
    assert named(league.board(match), "Ash").has("spyrer.force-field")
    assert (match.scenario, match.rosters) == ("home-defence", (rats.key, team.key))


@pytest.mark.rule("spyrer.scenario-choice", "classic.outlaw-scenarios")
def test_a_team_rolls_on_the_usual_table_even_against_outlaws():
    league, team, rats = outrated_by(-10)
    league.correct(rats, "outlaw", "yes")
    assert league.open(team, rats, 2, 3).scenario == "gang-fight"


@pytest.mark.rule("spyrer.elder-call")
def test_no_elder_is_offered_to_the_higher_rated_team():
    match = gang_fight(*outrated_by(-1))
    assert (match.stage, match.guests) == ("ready", {})


@pytest.mark.rule("spyrer.elder-call", "spyrer.elder")
@pytest.mark.parametrize(
    ("gap", "die", "comes"), [(0, 3, False), (0, 4, True), (1000, 3, False), (1000, 4, True), (1001, 1, True)]
)
def test_an_elder_comes_on_a_four_or_for_certain_and_adds_1000(gap, die, comes):
    league, team, rats = outrated_by(gap)
    match = gang_fight(league, team, rats)
    league.roll(die)
    league.reply(match, "patriarch")
    force = match.engagement.forces[0]
    assert (match.stage, names(force.fighters)) == ("ready", ["Patriarch"] * comes + ["Ash", "Ivy"])
    assert (match.engagement.ratings, rating(team)) == ((375 + 1000 * comes, 375 + gap), 375)


@pytest.mark.rule("spyrer.elder-call")
def test_each_elder_helps_once_a_hunt_and_a_failed_call_uses_nothing_up():
    league, team, rats = outrated_by(500)
    for elder, die, left in (("matriarch", 1, BOTH), ("matriarch", 6, BOTH[1:]), ("patriarch", 6, [])):
        offered = available(team)
        match = gang_fight(league, team, rats)
        assert list(match.prompt.choices) == ["none", *offered]
        league.roll(die)
        league.reply(match, elder)
        league.report(match)
        league.settle(team, rats)
        assert available(team) == left
    assert gang_fight(league, team, rats).stage == "ready"


@pytest.mark.rule("spyrer.elder")
def test_an_elder_leads_makes_no_injury_roll_and_spoils_the_underdog_bonus():
    league, team, rats = outrated_by(1001)
    match = gang_fight(league, team, rats)
    league.reply(match, "matriarch")
    state = league.board(match)
    assert [each.name for each in state.fighters if each.leader and not each.side] == ["Matriarch"]
    league.report(match, None, *[1] * 5, *d66(22), out=["Matriarch", "Ivy"], hits="Matriarch 4")
    assert (names(team.members), [each.xp for each in team.members]) == (["Ash", "Ivy"], [1, 1])
    assert (league.fighter(team, "Ivy").profile.t, rating(team)) == (2, 377)


def old_habits(enemy_rating):
    league, team, rats = outrated_by(enemy_rating - 375)
    return league, team, rats, league.meet(team, rats, "old-habits")


@pytest.mark.rule("spyrer.old-habits", "spyrer.scenario-choice")
@pytest.mark.parametrize(("enemy_rating", "elders"), [(1500, 1), (1501, 2)])
def test_old_habits_uses_up_those_who_took_part_and_is_no_game_survived(enemy_rating, elders):
    league, team, rats, match = old_habits(enemy_rating)
    state = league.board(match)
    hunters = [each.kind for each in state.fighters if each.side]
    league.finish(match, state, rats)
    assert (len(hunters), available(team)) == (elders, [each for each in BOTH if each not in hunters])
    assert (hunt_of(team).progress, member(team, "Ash").xp) == (0, 0)


@pytest.mark.rule("spyrer.old-habits", "classic.table-report")
@pytest.mark.parametrize(("enemy_rating", "left"), [(1500, ["matriarch"]), (1501, [])])
def test_a_table_report_of_old_habits_has_the_right_number_of_elders(enemy_rating, left):
    league, team, rats, match = old_habits(enemy_rating)
    if left:
        with pytest.raises(RefusalError, match="at most 1"):
            league.report(match, team)
    rats.territories = ["workshop"]
    league.report(match, team, absent=["Matriarch"], out=["Boss", "Grub", "Slug"])
    assert (available(team), team.territories, rats.territories) == (left, ["slag"], ["workshop"])
