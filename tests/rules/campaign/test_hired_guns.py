"""Scum, bounty hunters and Ratskin scouts."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import THREE, League, d66, kinds, member, names, profile, rating, rivals

RICH = "Boss, leader: meltagun, plasma gun, sword, sword\nGrub, ganger: sword\nSlug, ganger"
"""They rate 527, a little above the Dogs and a bounty hunter."""
TABLES = {
    "scum": "1 bs, 23 i, 24 ld, 31 ws, 32 s, 33 t, 34 w, 35 a, 36 ld, 41 gunfighter, 52 gunfighter,"
    " 63 quick-draw, 441 crack-shot, 452 fast-shot, 463 hip-shooting, 544 dodge, 655 rapid-fire:autopistol,"
    " 666 killer-reputation",
    "bounty-hunter": "11 ws, 22 bs, 13 i, 24 ld, 153 s, 154 t, 263 w, 264 a, 31 crack-shot,"
    " 42 nerves-of-steel, 53 marksman, 641 dodge, 352 weaponsmith, 363 true-grit, 444 quick-draw,"
    " 555 iron-will, 666 killer-reputation",
    "ratskin-scout": "13 ws, 14 i, 21 bs, 22 s, 23 t, 24 w, 25 a, 26 ld, 31 dodge, 42 leap, 53 sprint,"
    " 641 catfall, 352 dive, 363 ambush, 444 evade, 555 infiltration, 666 sneak-up",
}
"""The dice of each result, in order."""
TRAINING = {
    "scum": [1, 1, 1, 2, 1, 2, 1, 2, 1],
    "bounty-hunter": [1, 1, 1, 1, 1, 2, 1, 2],
    "ratskin-scout": [1, 1, 1, 1, 1, 1],
}
"""Dice for all of his advances: +3 BS and +3 I, +2 WS and +2 BS, and +3 WS."""


def hiring(kind, **options):
    league, dogs, rats = rivals(**{"against": RICH, **options})
    league.roll(*TRAINING[kind])
    league.do(dogs, "hire", kind, typed="Gun")
    return league, dogs, rats


@pytest.mark.rule("classic.hired-guns")
@pytest.mark.parametrize(
    ("kind", "fee", "worth", "trained"),
    [
        ("scum", 15, 75, "4 3 6 3 3 1 6 1 7"),
        ("bounty-hunter", 35, 175, "4 6 6 3 3 2 4 1 8"),
        ("ratskin-scout", 15, 75, "4 6 3 3 3 1 3 1 7"),
    ],
)
def test_fees_ratings_profiles_and_the_number_of_advances(kind, fee, worth, trained):
    league, dogs, rats = hiring(kind)
    assert (dogs.credits, rating(dogs), dogs.purchases) == (780 - fee, 332 + worth, [])
    assert "Gun" not in league.offered(dogs, "buy")
    assert profile(league.fielded(dogs, rats, "Gun")) == trained


@pytest.mark.rule("classic.hired-guns")
@pytest.mark.parametrize("kind", TABLES)
def test_the_advance_tables(kind):
    league = League(**{f"hired.{kind}.advances": "1"})
    dogs = league.found("Dogs")
    for faces, result in map(str.split, TABLES[kind].split(",")):
        league.roll(*map(int, faces))
        league.do(dogs, "hire", kind)
        gun = dogs.members.pop()
        assert [*gun.advances, *gun.traits] == [result], faces


@pytest.mark.rule("classic.hired-guns")
def test_a_skill_rolled_twice_is_rolled_again():
    league, dogs, _ = rivals()
    league.roll(3, 1, 3, 1, 3, 2, 3, 3)
    league.do(dogs, "hire", "ratskin-scout", typed="Gun")
    assert member(dogs, "Gun").traits == ["dodge", "leap", "sprint"]
    with pytest.raises(RefusalError, match="may hire 1 ratskin scout at most"):
        league.do(dogs, "hire", "ratskin-scout")


@pytest.mark.rule("classic.hired-guns", "classic.profit")
def test_he_is_paid_for_each_game_earns_nothing_and_leaves_unpaid():
    league, dogs, rats = hiring("scum")
    league.play(dogs, rats, hits="Gun 3")
    assert (dogs.credits, member(dogs, "Gun").xp) == (780 - 15 + 15, 0)
    assert "Gun gains no experience" in league.log
    league.play(dogs, rats)
    assert dogs.credits == 780 - 15 + 15
    league.correct(dogs, "credits", 14)
    assert league.fielded(dogs, rats, "Gun") is None
    assert (dogs.credits, rating(dogs) - sum(each.xp for each in dogs.members)) == (14, 220)


@pytest.mark.rule("classic.hired-guns")
def test_he_rolls_for_injuries_and_can_be_dismissed():
    league, dogs, rats = hiring("scum")
    league.play(dogs, rats, *d66(22), out=["Gun"])
    assert league.fighter(dogs, "Gun").profile.t == 2
    league.do(dogs, "retire", "Gun")
    assert (names(dogs.members), dogs.stash) == (["Kane", "Vex", "Dunn"], [])


@pytest.mark.rule("classic.hired-guns", "classic.founding")
def test_one_hired_at_founding_rolls_only_once_the_gang_is_founded():
    league = League()
    dogs = league.draft("Dogs", f"{THREE}\nGun, scum")
    assert member(dogs, "Gun").advances == {}
    league.roll(1, 1, 1, *TRAINING["scum"])
    league.do(dogs, "found")
    assert (member(dogs, "Gun").advances, dogs.credits) == ({"bs": 3, "i": 3}, 765)


def grub_is_seized(die):
    """He is worth 85: 50, a sword, and 25 XP. The Rats win all the same."""
    league, dogs, rats = hiring("bounty-hunter", territories=["slag"])
    league.play(dogs, rats, winner=rats, out=["Grub"], seized=["Grub"])
    league.roll(die)
    league.answer(dogs)
    return league, dogs, rats


@pytest.mark.rule("classic.bounty-hunter")
def test_his_victim_in_hand_to_hand_is_captured_with_no_roll_and_looked_up_once():
    league, dogs, rats = grub_is_seized(5)
    assert (member(rats, "Grub").captivity.holder, dogs.prompt) == ("dogs", None)
    league.play(dogs, league.found("Cats"))
    league.roll(6)
    league.answer(dogs)
    assert dogs.prompt is None


@pytest.mark.rule("classic.bounty-hunter")
@pytest.mark.parametrize(("die", "gone", "ransom"), [(1, True, None), (2, False, 85), (3, False, None)])
def test_a_wanted_captive_is_handed_in_for_his_value_as_income(die, gone, ransom):
    league, dogs, rats = grub_is_seized(6)
    league.roll(die)
    league.answer(dogs, "hand-in")
    grub, before = member(rats, "Grub"), rats.credits
    assert (dogs.credits, dogs.stash, grub.items) == (745 + 50, [], [])
    assert (bool(grub.fate), grub.captivity and grub.captivity.ransom) == (gone, ransom)
    if ransom:
        league.do(rats, "captives", "Grub", "pay-85")
        assert (rats.credits, grub.captivity, dogs.credits) == (before - 85, None, 795)


@pytest.mark.rule("classic.bounty-hunter")
def test_a_wanted_captive_may_be_kept():
    league, dogs, rats = grub_is_seized(6)
    league.answer(dogs, "keep")
    assert (dogs.credits, kinds(member(rats, "Grub").items)) == (745 + 15, ["sword"])


@pytest.mark.rule("classic.bounty-hunter")
def test_he_looks_up_this_battles_captives_though_his_gang_has_no_question_to_wait_on():
    league, dogs, rats = hiring("bounty-hunter")
    league.play(dogs, rats, 6, out=["Grub"], seized=["Grub"])
    assert list(dogs.prompt.choices) == ["hand-in", "keep"]


@pytest.mark.rule("classic.bounty-hunter")
def test_he_will_not_work_for_outlaws():
    league, dogs, _ = hiring("bounty-hunter")
    league.correct(dogs, "outlaw", "yes")
    assert names(dogs.members) == ["Kane", "Vex", "Dunn"]
    assert league.offered(dogs, "hire") == ["Underhive scum", "Ratskin scout"]


@pytest.mark.rule("classic.ratskin-scout")
def test_a_scout_shifts_the_scenario_roll_by_one():
    league, dogs, rats = hiring("ratskin-scout")
    match = league.open(dogs, rats, 3, 3)
    assert list(match.prompt.choices) == ["6", "7"]
    league.reply(match, "7")
    league.reply(match, "the-raid")
    assert (match.scenario, match.attacker) == ("the-raid", "dogs")


@pytest.mark.rule("classic.ratskin-scout")
@pytest.mark.parametrize(
    ("out", "faces", "found"), [([], (6, 5, 1), ["water-still"]), ([], (5,), []), (["Gun"], (4, 4, 6), [])]
)
def test_a_scout_who_is_fit_finds_a_territory_on_a_six(out, faces, found):
    league, dogs, rats = hiring("ratskin-scout")
    league.play(dogs, rats, *faces, out=out)
    assert dogs.territories == found
