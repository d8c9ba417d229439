"""Captives: swapped, ransomed, rescued, sold, or escaped."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import CAMPAIGN, d66, kinds, member, named, names, rivals

ARMED = "Kane, leader\nVex, ganger: stub gun\nDunn, ganger"
RATS = "Boss, leader: boltgun\nGrub, ganger\nSlug, ganger: sword"


def vex_is_held():
    """Both gangs have taken 15 credits of profit since, so the Dogs have 785 and the Rats 750."""
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.play(dogs, rats, *d66(61), out=["Vex"])
    return league, dogs, rats


def held(gang):
    return [each.name for each in gang.members if each.captivity]


@pytest.mark.rule("classic.captives")
def test_a_captive_earns_his_experience_and_misses_other_battles():
    league, dogs, _ = vex_is_held()
    assert (held(dogs), member(dogs, "Vex").xp) == (["Vex"], 25)
    assert "Vex" not in league.offered(dogs, "buy")
    assert league.fielded(dogs, league.found("Cats", RATS), "Vex") is None


@pytest.mark.rule("classic.captives")
def test_captives_are_swapped_with_their_gear_the_most_valuable_first():
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.play(dogs, rats, *d66(61, 62, 63), out=["Vex", "Grub", "Slug"])
    assert (held(dogs), held(rats)) == ([], ["Grub"])
    assert (kinds(member(dogs, "Vex").items), kinds(member(rats, "Slug").items)) == (["stub-gun"], ["sword"])


@pytest.mark.rule("classic.captives", "classic.medic")
def test_the_swap_waits_for_the_other_gangs_medic():
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.play(dogs, rats, *d66(61), out=["Grub"])
    league.correct(rats, "add-skill", "Medic", "Boss")
    rats.leader.cost += 70
    match = league.open(dogs, rats, 2, 2)
    league.reply(match, "no")
    league.report(match, None, *[1] * 5, *d66(61, 61), out=["Vex", "Slug"])
    assert (held(dogs), held(rats)) == (["Vex"], ["Grub"])
    league.answer(rats, "none")
    assert (held(dogs), held(rats)) == ([], ["Grub"])


@pytest.mark.rule("classic.captives")
def test_a_ransom_moves_the_credits_and_brings_him_home_with_his_gear():
    league, dogs, rats = vex_is_held()
    assert league.offered(dogs, "captives", "Vex") == ["Give him up"]
    league.do(rats, "captives", "Vex", "ransom", typed="900")
    with pytest.raises(RefusalError, match="costs 900 credits, and Dogs have 785"):
        league.do(dogs, "captives", "Vex", "pay-900")
    league.do(rats, "captives", "Vex", "ransom", typed="40")
    league.restart()
    league.do(dogs, "captives", "Vex", "pay-40")
    assert (dogs.credits, rats.credits, held(dogs)) == (745, 790, [])
    assert kinds(member(dogs, "Vex").items) == ["stub-gun"]


@pytest.mark.rule("classic.captives")
@pytest.mark.parametrize("given_up", [True, False])
def test_he_is_sold_for_d6x5_once_his_gang_has_had_its_chance(given_up):
    league, dogs, rats = vex_is_held()
    with pytest.raises(RefusalError, match="until their next game"):
        league.do(rats, "captives", "Vex", "sell")
    if given_up:
        league.do(dogs, "captives", "Vex", "forsake")
    else:
        league.play(dogs, league.found("Cats"))
    league.roll(3)
    league.do(rats, "captives", "Vex", "sell")
    assert (rats.credits, kinds(rats.stash), names(dogs.members)) == (765, ["stub-gun"], ["Kane", "Dunn"])


@pytest.mark.rule("classic.captives")
@pytest.mark.parametrize("disbanding", [True, False])
def test_he_goes_home_if_released_or_if_his_captors_disband(disbanding):
    league, dogs, rats = vex_is_held()
    if disbanding:
        CAMPAIGN.disband(league.office, rats)
    else:
        league.do(rats, "captives", "Vex", "release")
    assert (held(dogs), kinds(member(dogs, "Vex").items)) == ([], ["stub-gun"])


@pytest.mark.rule("classic.captives")
def test_a_rescue_takes_the_place_of_the_scenario_roll():
    league, dogs, rats = vex_is_held()
    league.roll(1, 1)
    match = league.open(rats, dogs)
    league.reply(match, "Rescue Vex")
    assert (match.scenario, match.rosters, len(league.office.dice.left)) == ("rescue", ("dogs", "rats"), 2)
    state = league.board(match)
    assert named(state, "Vex") is None
    assert [names(each.prisoner.weapons) for each in state.markers] == [["knife"]]


@pytest.mark.rule("classic.captives")
@pytest.mark.parametrize("won", [True, False])
def test_a_rescued_fighter_comes_home_without_his_gear(won):
    league, dogs, rats = vex_is_held()
    match = league.open(dogs, rats)
    league.reply(match, "Rescue Vex")
    league.report(match, dogs if won else rats)
    vex = member(dogs, "Vex")
    if won:
        assert (vex.captivity, vex.items, kinds(rats.stash)) == (None, [], ["stub-gun"])
    else:
        assert (held(dogs), kinds(vex.items), vex.xp) == (["Vex"], ["stub-gun"], 25)


@pytest.mark.rule("classic.escape-artist")
def test_an_escape_artist_gets_away_unhurt_with_his_gear():
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.correct(dogs, "add-skill", "Escape Artist", "Vex")
    league.play(dogs, rats, *d66(62, 62), out=["Vex", "Dunn"])
    vex = member(dogs, "Vex")
    assert (held(dogs), vex.injuries, kinds(vex.items)) == (["Dunn"], [], ["stub-gun"])


@pytest.mark.rule("classic.concealed-blade")
@pytest.mark.parametrize(
    ("die", "fate", "captives", "taken"),
    [(1, "dead", [], []), (2, "", ["Vex"], []), (3, "", [], ["stub-gun"])],
)
def test_a_concealed_blade(die, fate, captives, taken):
    league, dogs, rats = rivals(ARMED, against=RATS)
    league.give(dogs, "Vex", "concealed-blade")
    league.play(dogs, rats, *d66(61), die, out=["Vex"])
    assert (member(dogs, "Vex").fate, held(dogs), kinds(rats.stash)) == (fate, captives, taken)
