"""Experience bands, the advance table, skills, and the underdog's bonuses."""

import pytest

from tests.support.league import CAMPAIGN, THREE, League, member, profile, rating, rivals, two_dice

FOUR = "Kane, leader\nVex, ganger: lasgun\nHulk, heavy\nPip, juve"
NEXT_BAND = {"Kane": 81, "Hulk": 81, "Vex": 31, "Pip": 6}
SKILLS = {
    "agility": "catfall dodge jump-back leap quick-draw sprint",
    "combat": "combat-master disarm feint parry counter-attack step-aside",
    "ferocity": "berserk-charge impetuous iron-will killer-reputation nerves-of-steel true-grit",
    "muscle": "body-slam bulging-biceps crushing-blow head-butt hurl-opponent iron-jaw",
    "shooting": "crack-shot fast-shot gunfighter hip-shooting marksman rapid-fire:lasgun",
    "stealth": "ambush dive escape-artist evade infiltration sneak-up",
    "techno": "armourer fixer inventor medic specialist weaponsmith",
}
ACCESS = {
    "cawdor": ("Co Fe", "Ag Co Fe", "Fe Mu Sh Te", "Ag Co Fe Mu Sh Te"),
    "delaque": ("Sh St", "Ag Sh St", "Mu Sh St Te", "Ag Co Fe Sh St Te"),
    "escher": ("Ag Co", "Ag Co St", "Ag Mu Sh Te", "Ag Co Fe Sh St Te"),
    "goliath": ("Fe Mu", "Co Fe Mu", "Co Mu Sh Te", "Co Fe Mu Sh St Te"),
    "orlock": ("Fe Sh", "Co Fe Sh", "Co Mu Sh Te", "Ag Co Fe Sh St Te"),
    "van-saar": ("Sh Te", "Co Sh Te", "Co Mu Sh Te", "Ag Co Fe Sh St Te"),
}
BANDS = {
    "Juve": (6, 11),
    "Top Juve": (16,),
    "New Ganger": (21,),
    "Ganger": (31, 41, 51),
    "Gang Champion": (61, 81, 101, 121, 141, 161, 181),
    "Gang Hero": (201, 241, 281, 321, 361),
    "Mighty Ganger": (401,),
}


def advance(league, gang, name, total, *faces):
    """Take him into his second band, and roll for it."""
    league.roll(*two_dice(total), *faces)
    league.correct(gang, "xp", NEXT_BAND[name], name)


@pytest.mark.rule("classic.advances")
def test_experience_from_a_battle_brings_an_advance_that_counts_in_the_next():
    league, dogs, rats = rivals()
    league.play(dogs, rats, 3, 3, 4, hits="Vex 2, Dunn 1")
    assert [each.xp for each in dogs.members] == [65, 35, 30]
    assert member(dogs, "Dunn").advances == {}
    assert profile(league.fielded(dogs, rats, "Vex")) == "4 3 4 3 3 1 3 1 7"


@pytest.mark.rule("classic.advances")
def test_one_advance_on_entering_each_band_and_none_after_the_last():
    league = League()
    dogs = league.found("Dogs", FOUR)

    def reach(xp):
        league.correct(dogs, "xp", xp, "Pip")
        league.settle(dogs)
        pip = member(dogs, "Pip")
        return sum(pip.advances.values()) + len(pip.traits), CAMPAIGN.rows(dogs, {})[-1]["Title"]

    before = (0, "Green Juve")
    for title, starts in BANDS.items():
        for xp in starts:
            assert reach(xp - 1) == before
            league.roll(1, 1)
            before = (before[0] + 1, title)
            assert reach(xp) == before
    assert reach(2000) == (20, "Mighty Ganger")


@pytest.mark.rule("classic.advances")
@pytest.mark.parametrize(
    ("total", "low", "high"), [(5, "s", "a"), (6, "ws", "bs"), (7, "i", "ld"), (8, "ws", "bs"), (9, "w", "t")]
)
def test_the_characteristic_rows(total, low, high):
    for die, key in ((1, low), (3, low), (4, high), (6, high)):
        league = League()
        dogs = league.found("Dogs")
        advance(league, dogs, "Vex", total, die)
        assert (member(dogs, "Vex").advances, dogs.prompt) == ({key: 1}, None)


@pytest.mark.rule("classic.advances")
@pytest.mark.parametrize("total", [2, 3, 4, 10, 11, 12])
def test_the_skill_rows_and_a_skill_counts_in_the_next_battle(total):
    league, dogs, rats = rivals()
    advance(league, dogs, "Vex", total)
    assert list(dogs.prompt.choices) == (
        list(SKILLS) if total in (2, 12) else ["combat", "ferocity", "shooting"]
    )
    league.roll(6)
    league.answer(dogs, "combat")
    assert list(league.fielded(dogs, rats, "Vex").traits) == ["classic.step-aside"]


@pytest.mark.rule("classic.advances")
@pytest.mark.parametrize("house", ACCESS)
def test_the_skill_tables_open_to_each_fighter(house):
    league = League()
    dogs = league.found("Dogs", FOUR, house)
    for name, tables in zip(("Pip", "Vex", "Hulk", "Kane"), ACCESS[house], strict=True):
        advance(league, dogs, name, 3)
        assert " ".join(label[:2] for label in dogs.prompt.choices.values()) == tables
        league.settle(dogs)


@pytest.mark.rule("classic.advances")
@pytest.mark.parametrize("table", SKILLS)
def test_each_skill_has_its_number(table):
    name = {"ferocity": "Kane", "muscle": "Hulk"}.get(table, "Vex")
    for die, skill in enumerate(SKILLS[table].split(), 1):
        league = League()
        dogs = league.found("Dogs", FOUR)
        advance(league, dogs, name, 2)
        league.roll(die)
        league.answer(dogs, table)
        league.settle(dogs)
        assert member(dogs, name).traits == [skill]


@pytest.mark.rule("classic.advances")
@pytest.mark.parametrize(
    ("name", "table", "die", "barred"),
    [
        ("Vex", "agility", 2, ["dodge"]),
        ("Vex", "ferocity", 3, ["iron-will"]),
        ("Vex", "muscle", 2, ["bulging-biceps"]),
        ("Hulk", "techno", 5, ["fixer", "specialist"]),
    ],
)
def test_a_skill_that_he_has_or_cannot_use_is_a_free_pick(name, table, die, barred):
    league, dogs, _ = rivals(FOUR)
    league.correct(dogs, "add-skill", "Dodge", name)
    advance(league, dogs, name, 12)
    league.roll(die)
    league.answer(dogs, table)
    others = [skill for skill in SKILLS[table].split() if skill not in barred]
    assert list(dogs.prompt.choices) == others
    league.answer(dogs, others[-1])
    assert (member(dogs, name).traits, dogs.prompt) == (["dodge", others[-1]], None)


@pytest.mark.rule("classic.advances")
def test_rapid_fire_names_a_weapon():
    league, dogs, rats = rivals(FOUR)
    advance(league, dogs, "Vex", 3)
    league.roll(6)
    league.answer(dogs, "shooting")
    league.answer(dogs, "boltgun")
    assert league.fielded(dogs, rats, "Vex").traits == {"classic.rapid-fire": "classic.boltgun"}


@pytest.mark.rule("classic.advances")
def test_at_a_maximum_he_takes_the_other_of_the_pair_and_then_any():
    league, dogs, _ = rivals()
    for value in ("S 4", "A 2"):
        league.correct(dogs, "characteristic", value, "Vex")
    advance(league, dogs, "Vex", 5, 1)
    assert profile(league.fighter(dogs, "Vex")) == "4 3 3 4 3 1 3 3 7"
    league.roll(2, 3, 1)
    league.correct(dogs, "xp", 41, "Vex")
    assert list(dogs.prompt.choices) == ["ws", "bs", "t", "w", "i", "ld"]
    league.answer(dogs, "t")
    assert profile(league.fighter(dogs, "Vex")) == "4 3 3 4 4 1 3 3 7"


@pytest.mark.rule("classic.advances")
def test_advances_stop_at_the_human_maxima():
    league = League()
    dogs = league.found("Dogs", FOUR)
    for _ in range(2):
        member(dogs, "Pip").band = 0
        league.correct(dogs, "xp", 401, "Pip")
        league.settle(dogs)
    assert profile(league.fighter(dogs, "Pip")) == "4 6 6 4 4 3 6 3 9"


@pytest.mark.rule("classic.advances", "classic.working-territory")
def test_a_juve_becomes_a_ganger_at_21_and_keeps_his_profile():
    league, dogs, rats = rivals(f"{THREE}\nPip, juve", territories=["slag"] * 4, against=f"{FOUR}\nganger")
    league.roll(*[3, 4, 6] * 3)
    league.correct(dogs, "xp", 20, "Pip")
    assert "Basic weapons" not in league.offered(dogs, "buy", "Pip")
    league.play(dogs, rats, 1, 2)
    assert list(dogs.prompt.choices) == ["combat", "ferocity", "shooting"]
    league.answer(dogs, "combat")
    assert dogs.prompt.most == 3
    league.settle(dogs)
    league.do(dogs, "buy", "Pip", "basic", "lasgun")
    assert profile(league.fighter(dogs, "Pip")) == "4 2 2 3 3 1 3 1 9"


GAPS = [
    (0, 0, 0, 0, 0),
    (1, 49, 1, 0, 5),
    (50, 99, 2, 1, 10),
    (100, 149, 3, 2, 15),
    (150, 199, 4, 3, 20),
    (200, 249, 5, 4, 25),
    (250, 499, 6, 5, 50),
    (500, 749, 7, 6, 100),
    (750, 999, 8, 7, 150),
    (1000, 1499, 9, 8, 200),
    (1500, 3000, 10, 9, 250),
]


@pytest.mark.rule("classic.underdog", "classic.giant-killer")
@pytest.mark.parametrize(("least", "most", "win", "loss", "credits"), GAPS)
def test_the_underdogs_experience_and_the_giant_killers_credits(least, most, win, loss, credits):
    for gap, won in ((least, True), (most, True), (least, False)):
        league = League()
        dogs, rats = (league.found(name, territories=["slag"]) for name in ("Dogs", "Rats"))
        rats.leader.cost += gap
        assert rating(rats) - rating(dogs) == gap
        league.fight(dogs, rats, dogs if won else rats, *[1] * 6)
        league.settle(dogs, until="classic.working-territory")
        assert member(dogs, "Dunn").xp == 25 + (win if won else loss)
        assert (dogs.after.income, rats.after.income, member(rats, "Dunn").xp) == (credits * won, 0, 25)


@pytest.mark.rule("classic.underdog", "classic.giant-killer")
@pytest.mark.parametrize(("won", "xp", "profit"), [(True, 6, 35), (False, 5, 15)])
def test_giant_killer_credits_go_through_the_profit_table_and_a_draw_is_a_loss(won, xp, profit):
    league, dogs, rats = rivals()
    rats.leader.cost += 300
    league.play(dogs, rats, winner=dogs if won else None)
    assert (member(dogs, "Kane").xp, dogs.credits) == (65 + 10 * won + xp, 780 + profit)
