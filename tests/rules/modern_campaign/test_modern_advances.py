import pytest

from rules.core.errors import RefusalError
from tests.support.league import member, two_dice
from tests.support.modern_league import MODERN, figures, rivals


def trained(name, xp, faction="orlock"):
    league, dogs, rats = rivals(faction=faction)
    league.correct(dogs, "xp", xp, name)
    return league, dogs, rats


@pytest.mark.rule("modern.advances")
@pytest.mark.parametrize(
    ("key", "xp", "value", "profile"),
    [
        ("m", 5, 10, "6 4 3 3 3 2 4 2 5 6 6 6"),
        ("ws", 6, 20, "5 3 3 3 3 2 4 2 5 6 6 6"),
        ("bs", 6, 20, "5 4 2 3 3 2 4 2 5 6 6 6"),
        ("s", 8, 30, "5 4 3 4 3 2 4 2 5 6 6 6"),
        ("t", 8, 30, "5 4 3 3 4 2 4 2 5 6 6 6"),
        ("w", 12, 45, "5 4 3 3 3 3 4 2 5 6 6 6"),
        ("i", 5, 10, "5 4 3 3 3 2 3 2 5 6 6 6"),
        ("a", 12, 45, "5 4 3 3 3 2 4 3 5 6 6 6"),
        ("ld", 4, 10, "5 4 3 3 3 2 4 2 4 6 6 6"),
        ("cl", 4, 10, "5 4 3 3 3 2 4 2 5 5 6 6"),
        ("wil", 3, 5, "5 4 3 3 3 2 4 2 5 6 5 6"),
        ("intelligence", 3, 5, "5 4 3 3 3 2 4 2 5 6 6 5"),
    ],
)
def test_a_champion_buys_a_characteristic_at_its_price(key, xp, value, profile):
    league, dogs, _ = trained("Tor", xp - 1)
    with pytest.raises(RefusalError, match="XP"):
        league.do(dogs, "advance", "Tor", key)
    league.correct(dogs, "xp", "+1", "Tor")
    league.do(dogs, "advance", "Tor", key)
    assert (figures(dogs, "Tor"), member(dogs, "Tor").xp, MODERN.rating(dogs)) == (profile, 0, 335 + value)


@pytest.mark.rule("modern.advances")
@pytest.mark.parametrize(("name", "spent"), [("Tor", 3 + 5 + 7), ("Pip", 3 * 3)])
def test_a_repeat_costs_two_more_each_time_except_for_a_juve(name, spent):
    league, dogs, _ = trained(name, 20)
    for _ in range(3):
        league.do(dogs, "advance", name, "wil")
    assert member(dogs, name).xp == 20 - spent


@pytest.mark.rule("modern.advances")
@pytest.mark.parametrize(
    ("key", "times"), [("m", 2), ("s", 2), ("t", 2), ("w", 1), ("a", 1), ("bs", 1), ("ld", 2)]
)
def test_a_characteristic_stops_at_its_cap(key, times):
    league, dogs, _ = trained("Tor", 100)
    for _ in range(times):
        league.do(dogs, "advance", "Tor", key)
    with pytest.raises(RefusalError, match="cannot improve"):
        league.do(dogs, "advance", "Tor", key)


@pytest.mark.rule("modern.advances", "modern.skill-sets")
@pytest.mark.parametrize(
    ("key", "faces", "skill", "xp", "value"),
    [
        ("random-primary", (2,), "fearsome", 6, 20),
        ("true-grit", (), "true-grit", 9, 20),
        ("random-secondary", (1,), "fast-shot", 9, 35),
        ("iron-will", (), "iron-will", 12, 35),
        ("random-any", (1,), "dodge", 15, 50),
    ],
)
def test_a_skill_is_priced_by_its_set_and_goes_into_battle(key, faces, skill, xp, value):
    league, dogs, rats = trained("Tor", 15)
    assert "Catfall" not in league.offered(dogs, "advance", "Tor")
    league.roll(*faces)
    league.do(dogs, "advance", "Tor", key)
    assert (member(dogs, "Tor").xp, MODERN.rating(dogs)) == (15 - xp, 335 + value)
    assert league.crew(dogs, rats)["Tor"].skills == ("catfall", skill)


@pytest.mark.rule("modern.ganger-advances")
@pytest.mark.parametrize(
    ("totals", "choices", "value"),
    [
        ((3, 4), ["ws", "bs"], 20),
        ((5, 6), ["s", "t"], 30),
        ((7,), ["m", "i"], 10),
        ((8, 9), ["wil", "intelligence"], 5),
        ((10, 11), ["ld", "cl"], 10),
    ],
)
def test_a_ganger_must_roll_at_six_xp_and_picks_one_of_two(totals, choices, value):
    for total in totals:
        league, dogs, rats = trained("Vex", 5)
        league.play(dogs, rats, 4, 4, 4, *two_dice(total))
        assert list(dogs.prompt.choices) == choices
        league.answer(dogs, choices[1])
        vex = member(dogs, "Vex")
        assert (vex.xp, vex.advances[0].what, MODERN.rating(dogs)) == (0, choices[1], 335 + value)


@pytest.mark.rule("modern.ganger-advances", "modern.advances")
@pytest.mark.parametrize("total", [2, 12])
def test_a_ganger_becomes_a_specialist_who_keeps_other_xp_and_can_become_a_champion(total):
    league, dogs, _ = rivals()
    league.roll(*two_dice(total), 1)
    league.correct(dogs, "xp", 18, "Vex")
    vex = member(dogs, "Vex")
    assert (vex.rank, vex.skills, vex.xp, MODERN.rating(dogs)) == ("specialist", ["berserker"], 12, 355)
    league.roll(1)
    league.do(dogs, "advance", "Vex", "champion")
    assert (vex.rank, vex.skills, vex.xp, MODERN.rating(dogs)) == (
        "champion",
        ["berserker", "fearsome"],
        0,
        395,
    )


@pytest.mark.rule("modern.ganger-advances")
def test_a_ganger_takes_the_only_rise_left_and_with_neither_becomes_a_specialist():
    league, dogs, _ = rivals()
    league.correct(dogs, "characteristic", "WS 2+", "Vex")
    league.roll(1, 2, 1, 2, 1, 2, 1)
    league.correct(dogs, "xp", 18, "Vex")
    assert (figures(dogs, "Vex")[:5], member(dogs, "Vex").rank, dogs.prompt) == ("5 2 2", "specialist", None)
