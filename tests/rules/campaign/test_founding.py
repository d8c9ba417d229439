"""Founding a gang, recruiting, who carries what, and the rating."""

import pytest

from rules.core.errors import RefusalError
from tests.support.league import (
    CAMPAIGN,
    THREE,
    Restarting,
    d66,
    kinds,
    member,
    names,
    profile,
    rating,
    rivals,
)

FIVE = f"{THREE}\nHulk, heavy\nPip, juve"


def built(*types):
    league = Restarting()
    gang = CAMPAIGN.draft(league.office, "dogs", "Dogs", "orlock")
    for kind in types:
        league.do(gang, "recruit", kind)
    return league, gang


@pytest.mark.rule("classic.founding", "classic.recruiting")
def test_founding_keeps_the_change_and_rolls_experience_and_five_territories():
    league = Restarting()
    gang = league.draft("Dogs", FIVE)
    assert gang.credits == 1000 - 120 - 50 - 50 - 60 - 25
    league.roll(6, 1, 2, 3, *d66(12, 21, 31, 51, 62))
    league.do(gang, "found")
    assert (gang.status, gang.credits, gang.prompt) == ("active", 695, None)
    assert [each.xp for each in gang.members] == [66, 21, 22, 63, 0]
    assert gang.territories == ["old-ruins", "slag", "settlement", "water-still", "workshop"]
    assert not any(each.advances or each.traits for each in gang.members)
    with pytest.raises(RefusalError, match="has been founded"):
        league.do(gang, "found")


@pytest.mark.rule("classic.recruiting", "classic.carrying")
def test_recruits_take_the_field_with_their_profiles_and_a_knife():
    league, dogs, rats = rivals(FIVE)
    own = [each for each in league.board(league.meet(dogs, rats)).fighters if each.key.startswith("dogs")]
    assert {each.name: profile(each) for each in own} == {
        "Kane": "4 4 4 3 3 1 4 1 8",
        "Vex": "4 3 3 3 3 1 3 1 7",
        "Dunn": "4 3 3 3 3 1 3 1 7",
        "Hulk": "4 3 3 3 3 1 3 1 7",
        "Pip": "4 2 2 3 3 1 3 1 6",
    }
    assert all(names(each.weapons) == ["knife"] for each in own)


@pytest.mark.rule("classic.founding")
@pytest.mark.parametrize(
    ("types", "reasons"),
    [
        (["leader", "ganger"], ["at least 3 fighters, not 2"]),
        (["ganger"] * 3, ["exactly one leader, not 0"]),
        (["leader", "juve", "juve"], ["half the gang at most, not 2 of 3"]),
        (["juve"], ["at least 3", "exactly one leader", "half the gang"]),
    ],
)
def test_an_illegal_draft_is_refused_with_every_reason(types, reasons):
    league, gang = built(*types)
    with pytest.raises(RefusalError) as refusal:
        league.do(gang, "found")
    for line, reason in zip(str(refusal.value).splitlines(), reasons, strict=True):
        assert reason in line
    assert (gang.status, gang.territories) == ("draft", [])


@pytest.mark.rule("classic.founding", "classic.recruiting")
def test_the_limits_on_leaders_heavies_and_juves_hold_after_founding():
    league, gang = built("leader", "heavy", "heavy", "juve", "juve", "juve")
    league.do(gang, "found")
    assert league.offered(gang, "recruit") == ["Ganger"]
    for kind, reason in (("leader", "one leader"), ("heavy", "2 heavies, not 3"), ("juve", "not 4 of 7")):
        with pytest.raises(RefusalError, match=reason):
            league.do(gang, "recruit", kind)
    league.do(gang, "recruit", "ganger")
    assert league.offered(gang, "recruit") == ["Ganger", "Juve"]


@pytest.mark.rule("classic.founding")
def test_a_draft_cannot_spend_more_than_its_budget():
    league, gang = built("leader", *["ganger"] * 17, "juve")
    assert (gang.credits, league.offered(gang, "recruit")) == (5, [])
    with pytest.raises(RefusalError, match="costs 25 credits, and Dogs have 5"):
        league.do(gang, "recruit", "juve")


@pytest.mark.rule("classic.founding")
@pytest.mark.parametrize("house", ["cawdor", "delaque", "escher", "goliath", "orlock", "van-saar"])
def test_each_house_has_a_ready_made_gang_that_can_be_founded(house):
    league = Restarting()
    gang = CAMPAIGN.draft(league.office, "dogs", "Dogs", house, ready_made=True)
    league.do(gang, "found")
    assert gang.status == "active"
    assert rating(gang) - sum(each.xp for each in gang.members) == 1000 - gang.credits <= 1000


@pytest.mark.rule("classic.recruiting", "classic.trading")
def test_giving_a_recruit_back_does_not_roll_his_experience_again():
    league, dogs, _ = rivals()
    league.roll(1)
    league.do(dogs, "recruit", "ganger", typed="Newt")
    league.do(dogs, "buy", "Newt", "basic", "lasgun")
    assert (member(dogs, "Newt").xp, dogs.credits) == (21, 780 - 50 - 25)
    league.do(dogs, "undo", "Newt")
    assert (names(dogs.members), dogs.stash, dogs.credits) == (["Kane", "Vex", "Dunn"], [], 780)
    league.restart()
    league.roll(6)
    league.do(dogs, "recruit", "heavy", typed="Hulk")
    league.do(dogs, "recruit", "ganger", typed="Newt")
    assert (member(dogs, "Hulk").xp, member(dogs, "Newt").xp) == (61, 26)


@pytest.mark.rule("classic.recruiting")
def test_a_rare_weapon_waits_until_he_has_fought():
    league, dogs, rats = rivals()
    league.play(dogs, rats)
    league.do(dogs, "recruit", "ganger", typed="Newt")
    league.give(dogs, None, "power-sword")
    with pytest.raises(RefusalError, match="Newt must fight once"):
        league.do(dogs, "move", "stash", "power sword", "Newt")
    league.play(dogs, rats)
    league.do(dogs, "move", "stash", "power sword", "Newt")
    assert (kinds(member(dogs, "Newt").items), dogs.stash) == (["power-sword"], [])


@pytest.mark.rule("classic.recruiting")
def test_a_retired_fighter_leaves_his_gear_but_not_his_implants():
    league, dogs, _ = rivals()
    league.give(dogs, "Vex", "lasgun", "skull-chip")
    league.do(dogs, "retire", "Vex")
    assert (names(dogs.members), kinds(dogs.stash), dogs.credits) == (["Kane", "Dunn"], ["lasgun"], 780)


@pytest.mark.rule("classic.carrying")
def test_each_type_buys_from_its_own_weapon_lists():
    league, dogs, _ = rivals(FIVE)
    weapons = {"close", "pistol", "basic", "special", "heavy", "grenade"}
    lists = {
        name: {node.key for node in league.node(dogs, "buy", name).choices()} & weapons
        for name in ("Kane", "Hulk", "Vex", "Pip")
    }
    assert lists == {
        "Kane": {"close", "pistol", "basic", "special", "grenade"},
        "Hulk": weapons,
        "Vex": {"close", "pistol", "basic", "grenade"},
        "Pip": {"close", "pistol", "grenade"},
    }
    league.correct(dogs, "add-skill", "Specialist", "Pip")
    league.do(dogs, "buy", "Pip", "special", "flamer")
    assert kinds(member(dogs, "Pip").items) == ["flamer"]


@pytest.mark.rule("classic.carrying")
def test_one_heavy_weapon_each_and_gear_moves_only_within_the_lists():
    league, dogs, _ = rivals(FIVE)
    league.do(dogs, "buy", "Hulk", "heavy", "heavy-stubber")
    with pytest.raises(RefusalError, match="only one heavy weapon"):
        league.do(dogs, "buy", "Hulk", "heavy", "heavy-bolter")
    league.do(dogs, "buy", "Hulk", "basic", "lasgun")
    assert league.offered(dogs, "move", "Hulk", "heavy stubber") == ["Stash"]
    assert league.offered(dogs, "move", "Hulk", "lasgun") == ["Kane", "Vex", "Dunn", "Stash"]
    league.do(dogs, "move", "Hulk", "lasgun", "Vex")
    assert [kinds(member(dogs, name).items) for name in ("Hulk", "Vex")] == [["heavy-stubber"], ["lasgun"]]


@pytest.mark.rule("classic.carrying")
def test_a_launcher_fires_the_grenades_that_its_bearer_carries():
    league, dogs, rats = rivals(f"{THREE}\nHulk, heavy: grenade launcher, frag grenades, krak grenades")
    launcher = league.fielded(dogs, rats, "Hulk").weapons[0]
    assert names(launcher.modes) == ["frag grenades", "krak grenades"]


@pytest.mark.rule("classic.rating")
def test_the_rating_is_cost_gear_and_experience_without_the_stash_or_captives():
    league, dogs, rats = rivals()
    assert rating(dogs) == (120 + 64) + 2 * (50 + 24)
    league.do(dogs, "buy", "stash", "basic", "boltgun")
    assert rating(dogs) == 332
    league.play(dogs, rats, *d66(61), out=["Dunn"])
    assert rating(dogs) == (120 + 65) + (50 + 25)
    league.do(dogs, "move", "stash", "boltgun", "Vex")
    assert CAMPAIGN.card(dogs, {}).lines[1] == "Rating 295 = 170 fighters + 35 gear + 90 XP"


@pytest.mark.rule("classic.rating")
def test_a_changed_price_does_not_reprice_what_was_bought():
    league, dogs, _ = rivals()
    league.do(dogs, "buy", "Vex", "basic", "lasgun")
    league.office.house = CAMPAIGN.change_setting({}, "weapons.lasgun.cost", "40")
    league.do(dogs, "buy", "Dunn", "basic", "lasgun")
    assert (rating(dogs), dogs.credits) == (332 + 25 + 40, 780 - 25 - 40)
    league.do(dogs, "undo", "Lasgun (Vex)")
    assert dogs.credits == 780 - 40
