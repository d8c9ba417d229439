"""Reporting a game that was played at a table."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, member, rivals

pytestmark = pytest.mark.rule("classic.table-report")


def reporting(*answers, scenario="gang-fight", **options):
    league, dogs, rats = rivals(**options)
    match = league.meet(dogs, rats, scenario)
    CAMPAIGN.begin_report(league.office, match, "dogs")
    for picks in answers:
        league.reply(match, *picks)
    return league, dogs, rats, match


WHOLE_REPORT = (["Dogs"], ["Vex"], [], ["Kane 2, dunn"], [], ["Grub"], [""])


def test_nothing_is_rolled_or_changed_until_the_opponent_confirms():
    league, dogs, rats, match = reporting(*WHOLE_REPORT)
    assert match.prompt.roster == "rats"
    assert match.prompt.text.splitlines()[1:4] == [
        "Dogs won.",
        "Dogs: out: Vex; wounding hits: Kane 2, Dunn 1.",
        "Rats: down: Grub.",
    ]
    assert (dogs.games, dogs.engaged, league.office.dice.take_rolls()) == (0, True, ())
    league.roll(4, 1, 2, 1, 3, 3, 3, *d66(22, 11))
    league.reply(match, "confirm")
    underdog = 1
    assert [each.xp - underdog for each in dogs.members] == [64 + 1 + 10 + 10, 24 + 2, 24 + 1 + 5]
    assert (league.fighter(dogs, "Vex").profile.t, member(rats, "Grub").fate) == (2, "dead")
    assert (match.stage, match.winner, dogs.engaged) == ("done", "dogs", False)


def test_a_confirmed_game_cannot_be_confirmed_or_reported_again():
    league, dogs, _, match = reporting(*WHOLE_REPORT, ["confirm"])
    with pytest.raises(RefusalError, match="no question"):
        CAMPAIGN.answer_match(league.office, match, ["confirm"])
    with pytest.raises(RefusalError, match="not ready to be reported"):
        CAMPAIGN.begin_report(league.office, match, "rats")
    assert dogs.games == 1


def test_a_disputed_report_is_forgotten():
    league, dogs, rats, match = reporting(*WHOLE_REPORT, ["dispute"])
    assert (match.stage, match.prompt, dogs.games) == ("ready", None, 0)
    league.report(match, rats, *[1] * 6)
    assert ([each.xp for each in dogs.members], match.winner) == ([65, 25, 25], "rats")


@pytest.mark.parametrize(
    ("typed", "hits"),
    [("Vex: 2; kane x1", [1, 2, 0]), ("2 Vex\nVex", [0, 3, 0]), ("du=3", [0, 0, 3]), ("none", [0, 0, 0])],
)
def test_wounding_hits_are_read_as_people_type_them(typed, hits):
    *_, match = reporting(["draw"], [], [], [typed])
    assert [each.wounding_hits for each in match.report.fighters[:3]] == hits


@pytest.mark.parametrize(
    ("typed", "reason"), [("Boss 1", 'no fighter called "Boss"'), ("Vex 31", "too many")]
)
def test_a_bad_count_is_refused(typed, reason):
    with pytest.raises(RefusalError, match=reason):
        reporting(["draw"], [], [], [typed])


def test_only_those_who_took_part_earn_experience_or_can_be_blamed():
    league, dogs, rats = rivals()
    match = league.meet(dogs, rats, "the-raid")
    league.report(match, None, *[1] * 3, *d66(56), 1, absent=["Kane", "Boss", "Grub"], out=["Vex"])
    assert [each.xp for each in (*dogs.members, *rats.members)] == [64, 25, 25, 64, 24, 25]
    assert member(dogs, "Vex").injuries[0].note == "Slug of Rats"


def test_somebody_must_have_taken_part():
    with pytest.raises(RefusalError, match="Somebody of Dogs took part"):
        reporting(["draw"], [], scenario="the-raid")


def test_a_gang_too_big_for_one_menu_is_asked_about_in_two():
    league, dogs, rats = rivals()
    for number in range(27):
        league.correct(dogs, "add-fighter", f"juve J{number}")
    league.fight(dogs, rats, None, *[1] * 33, *d66(11, 11), out=["Vex", "J26"])
    assert [each.name for each in dogs.former] == ["Vex", "J26"]
