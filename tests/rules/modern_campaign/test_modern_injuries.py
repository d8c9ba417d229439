"""Unless a test says otherwise the game is a draw, in which nothing is rolled before the injuries."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import d66, d66_span, kinds, member, names
from tests.support.modern_league import MODERN, figures, rivals

GUNNER = "5 4 4 3 3 1 4 1 6 7 7 7"
INCOME = (4, 4, 4)
"""A Settlement's dice."""


def hurt(*faces, name="Vex", **report):
    league, dogs, rats = rivals()
    league.play(dogs, rats, *faces, out=[name], **report)
    return league, dogs, rats


@pytest.mark.rule("modern.lasting-injuries")
@pytest.mark.parametrize(
    ("rolls", "profile", "recovery", "convalescence"),
    [
        ([12], "5 4 4 3 3 1 4 1 6 6 7 7", False, False),
        (d66_span(15, 26), GUNNER, False, False),
        (d66_span(31, 36), GUNNER, False, True),
        ([41, 42], GUNNER, False, False),
        ([43], "5 4 4 3 3 1 4 1 7 8 7 7", False, True),
        ([44], "5 4 5 3 3 1 4 1 6 7 7 7", True, False),
        ([45], "5 5 4 3 3 1 4 1 6 7 7 7", True, False),
        ([46], "4 4 4 3 3 1 4 1 6 7 7 7", True, False),
        ([51], "5 4 4 2 3 1 4 1 6 7 7 7", True, False),
        ([52], "5 4 4 3 2 1 4 1 6 7 7 7", True, False),
        ([53], "5 4 4 3 3 1 4 1 6 7 8 8", True, False),
    ],
)
def test_each_result_changes_the_profile_but_not_the_rating(rolls, profile, recovery, convalescence):
    for roll in {rolls[0], rolls[-1]}:
        _, dogs, _ = hurt(*d66(roll))
        vex = member(dogs, "Vex")
        assert (figures(dogs, "Vex"), vex.recovery, vex.convalescence) == (profile, recovery, convalescence)
        assert MODERN.rating(dogs) == 335


@pytest.mark.rule("modern.lasting-injuries")
def test_a_lesson_learned_is_d3_xp_and_convalescence():
    vex = member(hurt(1, 1, 5)[1], "Vex")
    assert (vex.xp, vex.convalescence, vex.injuries) == (1 + 3, True, [])


@pytest.mark.rule("modern.lasting-injuries")
@pytest.mark.parametrize(
    ("roll", "profile", "kept"),
    [(12, "5 4 4 3 3 1 4 1 6 6 7 7", 1), (42, "5 4 4 3 3 1 4 1 7 7 7 7", 2), (13, GUNNER, 1)],
)
def test_a_repeat_of_scars_is_out_cold_and_of_deafness_costs_leadership(roll, profile, kept):
    league, dogs, rats = hurt(*d66(roll))
    league.play(dogs, rats, *d66(roll), out=["Vex"])
    assert (figures(dogs, "Vex"), len(member(dogs, "Vex").injuries)) == (profile, kept)


@pytest.mark.rule("modern.lasting-injuries")
@pytest.mark.parametrize(("enemy", "rage"), [("rats", ("berserker",)), ("cats", ())])
def test_horrid_scars_are_fearsome_to_all_and_an_enmity_is_berserk_against_one_gang(enemy, rage):
    league, dogs, rats = rivals()
    league.found("Cats", "leader\nganger")
    league.play(dogs, rats, *d66(13, 14), out=["Vex", "Dunn"])
    crew = league.crew(dogs, league.office.rosters[enemy])
    assert (crew["Vex"].skills, crew["Dunn"].skills) == (("fearsome",), rage)


@pytest.mark.rule("modern.lasting-injuries")
def test_multiple_injuries_reroll_out_cold_and_the_worst_results_and_stop_at_a_limit():
    league, dogs, _ = hurt(*d66(54), 5, *d66(15, 26, 54, 55, 61, 66, 44, 44, 44))
    assert figures(dogs, "Vex") == "5 4 6 3 3 1 4 1 6 7 7 7"
    league.correct(dogs, "remove-injury", "Eye", "Vex")
    assert (figures(dogs, "Vex"), len(member(dogs, "Vex").injuries)) == ("5 4 6 3 3 1 4 1 6 7 7 7", 2)


@pytest.mark.rule("modern.lasting-injuries")
@pytest.mark.parametrize(("die", "flares"), [(1, True), (2, False)])
def test_an_old_battle_wound_is_rolled_for_after_each_later_battle(die, flares):
    league, dogs, rats = hurt(*d66(41))
    league.play(dogs, rats, die)
    assert member(dogs, "Vex").convalescence == flares


@pytest.mark.rule("modern.lasting-injuries", "modern.deaths")
def test_a_memorable_death_earns_the_killer_xp_and_the_stash_all_but_armour():
    _, dogs, rats = hurt(6, 6, by="Grub")
    assert (member(dogs, "Vex").fate, kinds(dogs.stash), MODERN.rating(dogs)) == ("dead", ["lasgun"], 265)
    assert (member(rats, "Grub").xp, member(rats, "Grub").kills) == (1 + 2 + 1, 1)


@pytest.mark.rule("modern.wrap-up")
@pytest.mark.parametrize(("faces", "recovery"), [((2, 4, 4), True), ((3,), False)])
def test_the_seriously_injured_succumb_on_one_or_two(faces, recovery):
    league, dogs, rats = rivals()
    league.play(dogs, rats, *faces, down=["Vex"])
    assert member(dogs, "Vex").recovery == recovery


@pytest.mark.rule("modern.recovery-and-convalescence")
def test_recovery_misses_one_battle_and_convalescence_none():
    league, dogs, rats = rivals()
    league.play(dogs, rats, *d66(44, 31), out=["Vex", "Dunn"])
    league.play(dogs, rats)
    assert [member(dogs, name).games for name in ("Vex", "Dunn")] == [1, 2]
    assert league.crew(dogs, rats)["Vex"].profile.bs == 5


@pytest.mark.rule("modern.recovery-and-convalescence")
def test_a_gang_wholly_in_recovery_fights_anyway():
    league, dogs, rats = rivals()
    league.play(dogs, rats, out=names(dogs.members))
    assert all(each.recovery for each in dogs.members)
    assert len(league.crew(dogs, rats)) == 5


@pytest.mark.rule("modern.doc")
@pytest.mark.parametrize(
    ("faces", "fate", "profile"),
    [
        ((1,), "dead", GUNNER),
        ((2, *d66(55, 65, 66, 46)), "", "4 4 4 3 3 1 4 1 6 7 7 7"),
        ((5, *d66(15)), "", GUNNER),
        ((6,), "", GUNNER),
    ],
)
def test_the_doc_is_paid_2d6x10_whatever_comes_of_it(faces, fate, profile):
    league, dogs, _ = hurt(*d66(61), *INCOME, 3, 5)
    league.roll(*faces)
    league.answer(dogs, "pay")
    vex = member(dogs, "Vex")
    assert (dogs.credits, vex.fate, vex.recovery, figures(dogs, "Vex")) == (
        665 + 40 - 80,
        fate,
        not fate,
        profile,
    )


@pytest.mark.rule("modern.doc")
def test_an_unpaid_doc_means_death():
    league, dogs, rats = hurt(*d66(65))
    league.answer(dogs, "refuse")
    assert (member(dogs, "Vex").fate, dogs.credits) == ("dead", 705)
    league.correct(dogs, "credits", 39)
    league.play(dogs, rats, *d66(65), out=["Dunn"])
    assert (member(dogs, "Dunn").fate, dogs.credits, dogs.prompt) == ("dead", 79, None)


@pytest.mark.rule("modern.doc", "modern.recovery-and-convalescence")
def test_each_visit_takes_the_action_of_a_leader_or_champion_who_is_well():
    league, dogs, rats = rivals()
    league.play(dogs, rats, *d66(31, 61, 61), out=["Kane", "Vex", "Dunn"])
    league.roll(6)
    league.answer(dogs, "pay")
    assert "Tor takes Vex to the Doc" in league.log
    assert [member(dogs, name).fate for name in ("Vex", "Dunn")] == ["", "dead"]


@pytest.mark.rule("modern.captives")
@pytest.mark.parametrize(
    ("report", "before", "least"),
    [({"caskets": (1, 0)}, (4,), 4), ({}, (), 5), ({"caskets": (0, 1)}, (4,), 6)],
)
def test_escape_is_harder_after_a_draw_or_a_loss(report, before, least):
    for die, escapes in ((least, True), (least - 1, False)):
        vex = member(hurt(*before, *d66(55), die, **report)[1], "Vex")
        assert (vex.captivity is None, vex.convalescence) == (escapes, escapes)


def captured():
    """Vex, who is worth 70, is held by the Rats."""
    return hurt(*d66(56), 1)


@pytest.mark.rule("modern.captives")
def test_a_ransom_of_half_the_value_goes_to_the_captors():
    league, dogs, rats = captured()
    league.do(dogs, "captives", "Vex", "ransom")
    assert (dogs.credits, rats.credits) == (705 - 35, 795 + 35)
    assert [each.name for each in league.crew(dogs, rats)["Vex"].weapons] == ["lasgun"]


@pytest.mark.rule("modern.captives")
def test_beating_the_captors_frees_their_captive_and_a_draw_does_not():
    league, dogs, rats = captured()
    league.play(dogs, rats)
    assert (member(dogs, "Vex").captivity.holder, member(dogs, "Vex").games) == ("rats", 1)
    league.play(dogs, rats, caskets=(1, 0))
    assert member(dogs, "Vex").captivity is None


@pytest.mark.rule("modern.captives")
def test_a_captive_can_be_sold_only_after_the_owner_s_next_battle():
    league, dogs, rats = captured()
    with pytest.raises(RefusalError, match="until after their next battle"):
        league.do(rats, "captives", "Vex", "sell")
    league.play(dogs, rats)
    league.do(rats, "captives", "Vex", "sell")
    assert (rats.credits, member(rats, "Boss").acted) == (835 + 35, True)
    assert (member(dogs, "Vex").fate, dogs.stash) == ("sold", [])


@pytest.mark.rule("modern.captives")
def test_release_giving_up_and_disbanding_all_end_a_captivity():
    league, dogs, rats = captured()
    league.do(rats, "captives", "Vex", "release")
    assert (member(dogs, "Vex").captivity, rats.credits) == (None, 795)
    league, dogs, rats = captured()
    league.do(dogs, "captives", "Vex", "abandon")
    assert (member(dogs, "Vex").fate, rats.credits) == ("sold", 795 + 35)
    league, dogs, rats = captured()
    MODERN.disband(league.office, rats)
    assert member(dogs, "Vex").captivity is None


def test_no_deal_is_made_with_a_gang_that_is_in_a_match():
    league, dogs, rats = captured()
    league.meet(rats, None)
    with pytest.raises(RefusalError, match="Rats are in a match"):
        league.do(dogs, "captives", "Vex", "ransom")
