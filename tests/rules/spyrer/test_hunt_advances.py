"""Each suit's advances and power boosts, as a league rolls them."""

import pytest

from tests.support.league import CAMPAIGN, League, d66, member, profile, rivals, two_dice

CHARACTERISTICS = {
    "orrus": {5: ("i", 2, "ld"), 6: ("bs", 2, "ws"), 7: ("s", 4, "a"), 8: ("w", 3, "t")},
    "jakara": {5: ("i", 4, "ld"), 6: ("bs", 1, "ws"), 7: ("s", 1, "a"), 8: ("w", 3, "t")},
    "malcadon": {5: ("i", 4, "ld"), 6: ("bs", 3, "ws"), 7: ("s", 3, "a"), 8: ("w", 3, "t")},
    "yeld": {5: ("i", 4, "ld"), 6: ("s", 2, "a"), 7: ("bs", 4, "ws"), 8: ("w", 4, "t")},
}
"""By the 2D6: the first characteristic, the highest D6 that gives it, and the second."""
FIRST_SKILLS = {
    "orrus": {3: "combat-master", 4: "berserk-charge", 9: "body-slam"},
    "jakara": {3: "ambush", 4: "combat-master", 9: "catfall"},
    "malcadon": {3: "berserk-charge", 4: "ambush", 9: "catfall"},
    "yeld": {3: "combat-master", 4: "ambush", 9: "crack-shot"},
}
"""By the 2D6: the first skill of the table that it names."""
BOOSTS = {
    "orrus": "improved-bolt-launcher-range heavy-bolt-ammo thickened-armour combat-neuroware"
    " power-field-strengthened sustained-fire-bolt-launchers",
    "jakara": "thickened-armour improved-motive-power enhanced-mirror-shield combat-neuroware"
    " sharpened-mono-sword heightened-reflexes",
    "malcadon": "improved-spinner-range improved-motive-power thickened-armour combat-neuroware"
    " toxin-sacs weaving-spinners",
    "yeld": "boosted-laser-power improved-wings enhanced-chameleon-powers combat-neuroware"
    " sharpened-claws yeld-pulse-lasers",
}
MAXIMA = {
    "orrus": "4 7 6 5 4 3 6 4 9",
    "malcadon": "6 7 6 4 4 3 7 3 9",
    "yeld": "5 6 7 4 4 3 6 3 9",
    "jakara": "5 7 6 4 4 3 6 3 9",
}
BANDS = {
    "Green Hunter": (6,),
    "Hunter": (11, 21),
    "Stalker": (31, 51, 81, 121, 161),
    "Killer": (201, 241, 281, 341),
    "Great Killer": (401,),
}
STARTS = [xp for starts in BANDS.values() for xp in starts]


def lone(suit):
    league = League()
    return league, league.found("Team", f"Ash, {suit}", "spyrer")


def advance(league, team, total, *faces):
    """Take Ash into her next band, and roll for it."""
    league.roll(*two_dice(total), *faces)
    league.correct(team, "xp", STARTS[member(team, "Ash").band], "Ash")
    return member(team, "Ash")


@pytest.mark.rule("spyrer.advance")
def test_the_bands_and_titles_end_at_great_killer():
    league, team = lone("jakara")

    def reach(xp):
        league.correct(team, "xp", xp, "Ash")
        league.settle(team)
        return sum(member(team, "Ash").advances.values()), CAMPAIGN.rows(team, {})[0]["Title"]

    before = (0, "Green Hunter")
    for title, starts in BANDS.items():
        for xp in starts:
            assert reach(xp - 1) == before
            before = (before[0] + 1, title)
            assert reach(xp) == before
    assert reach(900) == (13, "Great Killer")


@pytest.mark.rule("spyrer.advance")
@pytest.mark.parametrize("suit", CHARACTERISTICS)
def test_each_suits_advance_table(suit):
    for total, (first, top, second) in CHARACTERISTICS[suit].items():
        for die, key in ((top, first), (top + 1, second)):
            assert advance(*lone(suit), total, die).advances == {key: 1}, (total, die)
    boosts = dict.fromkeys((2, 10, 11, 12), BOOSTS[suit].split()[0])
    for total, trait in (FIRST_SKILLS[suit] | boosts).items():
        assert advance(*lone(suit), total, 1).traits == [trait], total


@pytest.mark.rule("spyrer.advance")
@pytest.mark.parametrize(
    ("suit", "total", "barred"),
    [
        ("orrus", 4, 3),
        ("orrus", 9, 2),
        ("jakara", 9, 5),
        ("malcadon", 3, 3),
        ("malcadon", 9, 5),
        ("yeld", 9, 3),
    ],
)
def test_a_tables_barred_skill_is_rolled_again(suit, total, barred):
    assert advance(*lone(suit), total, barred, 1).traits == [FIRST_SKILLS[suit][total]]


@pytest.mark.rule("spyrer.advance")
@pytest.mark.parametrize("suit", MAXIMA)
def test_each_suits_maxima(suit):
    league, team = lone(suit)
    for _ in range(2):
        member(team, "Ash").band = 0
        league.correct(team, "xp", 401, "Ash")
        league.settle(team)
    assert profile(league.fighter(team, "Ash")) == MAXIMA[suit]


@pytest.mark.rule("spyrer.advance")
def test_rapid_fire_is_for_the_suits_gun_without_asking():
    assert advance(*lone("yeld"), 9, 6).traits == ["rapid-fire:laser-gauntlets"]


@pytest.mark.rule("spyrer.power-boost")
@pytest.mark.parametrize("suit", BOOSTS)
def test_all_six_boosts_reach_the_battle_and_a_seventh_rolls_the_advance_again(suit):
    league, team, rats = rivals(f"Ash, {suit}", "spyrer")
    for die in range(1, 7):
        advance(league, team, 10, die)
        if die == 4:
            league.answer(team, "raise-any")
            league.answer(team, "ld")
    assert [each.partition(":")[0] for each in member(team, "Ash").traits] == BOOSTS[suit].split()
    assert advance(league, team, 12, 1, 1, 4, 4, 1).advances == {"w": 1}
    ash = league.fielded(team, rats, "Ash")
    assert all(ash.has(f"spyrer.{boost}") for boost in BOOSTS[suit].split())
    assert (ash.profile.m, ash.armour, ash.profile.ld, ash.wounds) == (
        {"orrus": 4, "jakara": 8, "malcadon": 9, "yeld": 8}[suit],
        {"orrus": 3, "jakara": 4, "malcadon": 4, "yeld": 5}[suit],
        9,
        2,
    )


@pytest.mark.rule("spyrer.power-boost")
def test_a_boost_rolled_twice_is_a_pick_of_the_others():
    league, team, rats = rivals("Ash, orrus", "spyrer")
    advance(league, team, 2, 1)
    advance(league, team, 2, 1)
    assert list(team.prompt.choices) == BOOSTS["orrus"].split()[1:]
    league.answer(team, "Heavy Bolt Ammo")
    (mode,) = league.fielded(team, rats, "Ash").weapons[0].modes
    assert (mode.strength, mode.range) == (5, (8, 20))


def with_neuroware(suit, table, die):
    league, team, rats = rivals(f"Ash, {suit}\nIvy, jakara", "spyrer")
    advance(league, team, 2, 4)
    league.answer(team, "any-skill")
    assert len(team.prompt.choices) == 7
    league.roll(die)
    league.answer(team, table)
    return league, team, rats


@pytest.mark.rule("spyrer.power-boost", "spyrer.combat-neuroware")
def test_neuroware_gives_a_skill_from_any_table_even_one_that_the_suits_own_bars():
    league, team, rats = with_neuroware("yeld", "shooting", 3)
    assert league.fielded(team, rats, "Ash").has("classic.gunfighter")


@pytest.mark.rule("spyrer.combat-neuroware")
def test_a_suit_with_no_gun_picks_another_skill_for_rapid_fire():
    _, team, _ = with_neuroware("jakara", "shooting", 6)
    assert list(team.prompt.choices) == ["crack-shot", "fast-shot", "gunfighter", "hip-shooting", "marksman"]


@pytest.mark.rule("spyrer.combat-neuroware", "classic.medic")
def test_a_skill_from_neuroware_works_between_battles():
    league, team, rats = with_neuroware("orrus", "techno", 4)
    league.play(team, rats, *d66(11), out=["Ivy"])
    league.answer(team, "Ivy")
    assert member(team, "Ivy").fate == ""
