import pytest

from rules.core.errors import RefusalError
from tests.support.league import kinds, member, names
from tests.support.modern_league import DOGS, MODERN, ModernLeague, figures, rivals

HOUSES = ("cawdor", "delaque", "escher", "goliath", "orlock", "van-saar")


@pytest.mark.rule("modern.founding", "modern.rating")
def test_a_gang_is_bought_step_by_step_and_keeps_the_change():
    league = ModernLeague()
    gang = MODERN.draft(league.office, "k", "Dogs", "Orlock")
    league.do(gang, "recruit", "leader", typed="Kane")
    with pytest.raises(RefusalError, match="cannot outnumber"):
        league.do(gang, "found")
    league.do(gang, "recruit", "Gunner", typed="Vex")
    league.do(gang, "buy", "Vex", "guns", "lasgun")
    league.do(gang, "buy", "stash", "close", "axe")
    league.do(gang, "found")
    assert (gang.status, gang.credits, MODERN.rating(gang)) == ("active", 1000 - 175, 105 + 45 + 15)
    assert "Reputation 2 · wealth 1000" in MODERN.card(gang, {}).lines
    assert figures(gang, "Kane") == "5 3 3 3 3 3 4 2 4 5 5 5"


@pytest.mark.rule("modern.founding")
@pytest.mark.parametrize("house", HOUSES)
def test_each_ready_made_gang_can_be_founded(house):
    league = ModernLeague()
    gang = MODERN.draft(league.office, "k", "Dogs", house, ready_made=True)
    league.do(gang, "found")
    assert (gang.status, gang.prompt, gang.credits + MODERN.rating(gang)) == ("active", None, 1000)


@pytest.mark.rule("modern.skill-sets")
def test_a_leader_or_champion_without_a_skill_chooses_one():
    league = ModernLeague()
    gang = league.draft("Dogs", "Kane, leader\nTor, champion: Dodge\n3 gangers")
    league.do(gang, "found")
    assert "Kane" in gang.prompt.text
    with pytest.raises(RefusalError, match="Answer this first"):
        league.do(gang, "recruit", "juve")
    league.answer(gang, "true-grit")
    assert ([each.skills for each in gang.members[:3]], gang.prompt) == ([["true-grit"], ["dodge"], []], None)
    league.do(gang, "recruit", "champion", typed="Ash")
    assert "Ash" in gang.prompt.text


def test_a_list_is_read_as_players_write_one():
    typed = (
        "Iron Dogs\n- Kane (Prime): Mesh Armor, 2x laspistol, Iron Will, armoured bodyglove\n2 Teks: lasgun"
    )
    gang = ModernLeague().draft("Dogs", typed, "Van Saar")
    assert kinds(gang.members[0].items) == ["armoured-bodyglove", "mesh", "laspistol", "laspistol"]
    assert (gang.members[0].skills, gang.credits) == (["iron-will"], 1000 - 165 - 2 * 80)


def test_the_guide_s_own_example_is_a_legal_gang():
    gang = ModernLeague().draft("Dogs", MODERN.list_guide.split("```")[1])
    assert [each.rank for each in gang.members] == ["leader", "champion", "ganger", "ganger", "ganger"]


@pytest.mark.rule("modern.founding", "modern.weapon-slots")
@pytest.mark.parametrize(
    ("typed", "complaints"),
    [
        ("2 gangers", ["one Leader, not 0"]),
        ("2 leaders\n2 gangers", ["one Leader, not 2"]),
        ("leader\n20 gangers", ["5 credits more than the 1000"]),
        ("leader: lasgnu\nVex, ganger: Dodge", ["Did you mean lasgun", "Vex starts with no skills"]),
        ("leader: heavy stubber, lasgun, axe\nganger: 5 XP", ["weapon slot", "/gang import"]),
        ("leader\nVex, ganger: flak armour, mesh armour", ["Vex already wears"]),
        ("leader: armoured bodyglove\nganger\nVex, Sister", ["not for sale", 'fighter called "Sister"']),
        ("leader\nganger\nwhat is this", ["Line 3"]),
        ("hello", ["no fighters"]),
    ],
)
def test_a_bad_list_is_refused_with_every_reason_and_adds_nothing(typed, complaints):
    league = ModernLeague()
    with pytest.raises(RefusalError) as refusal:
        league.draft("Dogs", typed)
    assert [each for each in complaints if each not in str(refusal.value)] == []
    assert not league.office.rosters


@pytest.mark.rule("modern.recruiting")
def test_recruiting_keeps_one_leader_and_enough_rank_and_file():
    league, dogs, _ = rivals()
    league.do(dogs, "recruit", "champion")
    league.settle(dogs)
    assert dogs.credits == 665 - 80
    assert list(league.offered(dogs, "recruit")) == ["Ganger: Gunner", "Juve: Greenhorn"]
    league.correct(dogs, "credits", 34)
    with pytest.raises(RefusalError, match="costs 35 credits, and Dogs have 34"):
        league.do(dogs, "recruit", "juve")


@pytest.mark.rule("modern.recruiting", "modern.succession")
def test_a_retired_leader_leaves_gear_behind_and_a_champion_takes_over():
    league, dogs, _ = rivals(DOGS.replace("Dodge", "sword"))
    league.correct(dogs, "characteristic", "Ld 3", "Vex")
    league.do(dogs, "retire", "Kane")
    assert (kinds(dogs.stash), dogs.leader.name) == (["sword"], "Tor")
    league.do(dogs, "retire", "Tor")
    assert dogs.leader.name == "Vex"


@pytest.mark.rule("modern.weapon-slots")
def test_three_slots_two_for_a_heavy_weapon_and_none_for_grenades():
    league, dogs, _ = rivals()
    league.do(dogs, "buy", "Vex", "guns", "heavy stubber")
    league.do(dogs, "buy", "Vex", "grenades", "frag")
    league.do(dogs, "buy", "Vex", "wargear", "armoured undersuit")
    league.do(dogs, "buy", "Kane", "pistols", "stub gun")
    with pytest.raises(RefusalError, match="takes 1 weapon slot, and Vex has 0 of 3 free"):
        league.do(dogs, "move", "Kane", "stub gun", "Vex")
    with pytest.raises(RefusalError, match="already wears: flak"):
        league.do(dogs, "buy", "Vex", "wargear", "mesh")
    league.do(dogs, "move", "Vex", "lasgun", "stash")
    league.do(dogs, "move", "Kane", "stub gun", "Vex")
    assert kinds(dogs.stash) == ["lasgun"]
    assert MODERN.rating(dogs) == 335 + 130 + 30 + 25 + 5 - 15


@pytest.mark.rule("modern.weapon-slots")
def test_a_van_saar_bodyglove_stays_on_and_leaves_no_room_for_an_undersuit():
    league, dogs, rats = rivals(faction="van-saar")
    assert "Dunn" not in league.offered(dogs, "move") | league.offered(dogs, "sell")
    assert "Armoured undersuit" not in league.offered(dogs, "buy", "Dunn", "wargear")
    assert league.crew(dogs, rats)["Dunn"].gear == ("armoured-bodyglove",)


@pytest.mark.rule("modern.selling")
@pytest.mark.parametrize(("die", "price"), [(1, 45), (4, 15), (5, 5), (6, 5)])
def test_a_boltgun_sells_for_55_less_ten_a_pip(die, price):
    league, dogs, _ = rivals()
    league.do(dogs, "buy", "stash", "guns", "boltgun")
    league.roll(die)
    league.do(dogs, "sell", "stash", "boltgun")
    assert (dogs.credits, dogs.stash, dogs.purchases) == (665 - 55 + price, [], [])


@pytest.mark.rule("modern.trading")
def test_undoing_a_recruit_refunds_new_gear_and_stashes_the_rest_until_a_match_begins():
    league, dogs, rats = rivals()
    league.do(dogs, "recruit", "ganger", typed="Ash")
    league.do(dogs, "buy", "Ash", "close", "axe")
    league.do(dogs, "move", "Vex", "lasgun", "Ash")
    league.do(dogs, "undo", "Ash")
    assert (dogs.credits, kinds(dogs.stash), "Ash" in names(dogs.members)) == (665, ["lasgun"], False)
    league.do(dogs, "buy", "Vex", "close", "axe")
    league.play(dogs, rats)
    with pytest.raises(RefusalError, match="none to undo"):
        league.node(dogs, "undo")


def test_renaming_refuses_a_name_that_is_taken():
    league, dogs, _ = rivals()
    league.do(dogs, "rename", "Vex", typed="  Vexa ")
    with pytest.raises(RefusalError, match="already have a fighter called vexa"):
        league.do(dogs, "rename", "Dunn", typed="vexa")
    assert member(dogs, "Vexa").rank == "ganger"
