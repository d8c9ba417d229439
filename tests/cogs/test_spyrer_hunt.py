"""A hunt from the first recruit to the second vow, through /spyrer."""

import pytest

from rules.classic.campaign.records import Captivity
from rules.classic.campaign.upkeep import depart
from tests.support.battle_ui import labels
from tests.support.gang_ui import arrange, hinted, offered, pick, tap
from tests.support.league_ui import settle

TEAM = "Night Court"


async def confirm(phone):
    if "Yes, do it" in labels(phone.menu):
        await tap(phone, "Yes, do it")
    await settle(phone)


@pytest.fixture
async def cat(club):
    """Her three hunters have vowed to survive six games. The Jakara and the Orrus have 5 XP each."""
    cat = club.phone(club.server.join("cat"))
    await cat.type("gang found", name=TEAM, house="Spyrers")
    for suit, name in (("Yeld", "Wing"), ("Jakara", "Vesper"), ("Orrus", "Maul")):
        await cat.type("spyrer recruit", suit=suit, name=name)
    await cat.type("spyrer train", hunter="Vesper", xp=5)
    await cat.type("spyrer train", hunter="Maul")
    await cat.member.submit_modal(await tap(cat, "Total XP"), {"text": "5"})
    assert "405 credits left" in cat.told
    await cat.type("spyrer vow", vow="Survive")
    await pick(cat, "Found the gang")
    await confirm(cat)
    return cat


async def test_a_team_fulfils_its_vow_and_returns_with_425_credits_of_recruits_and_a_new_one(club, cat):
    await club.play(cat, club.ann, TEAM)
    await cat.type("spyrer hunt")
    assert "1 of 6 games" in cat.told
    await cat.type("spyrer return")
    assert "not fulfilled" in cat.told
    for _ in range(5):
        await club.play(cat, club.ann, TEAM)
    assert "fulfilled their vow" in club.said

    await arrange(
        club, TEAM, lambda desk, team: [depart(desk, team, each, "dead") for each in team.members[1:]]
    )
    await cat.type("spyrer return")
    await confirm(cat)
    assert "425 credits" in cat.told
    assert [each.split(" · ")[0] for each in await hinted(cat, "spyrer vow", "vow")] == ["Kill", "Learn"]
    await cat.type("spyrer vow", vow="Kill")
    await cat.type("spyrer recruit", suit="Malcadon", name="Silk")
    await cat.type("spyrer recruit", suit="Yeld", name="Shrike")
    await cat.type("spyrer train", hunter="Silk", xp=18)
    await cat.type("spyrer descend")
    await confirm(cat)

    assert sum(each.cost for each in (await club.rosters())[TEAM].members[1:]) == 425
    await club.bob.type("spyrer hunt", team=TEAM)
    assert "0 of 3 kills" in club.bob.told
    assert "the Matriarch and the Patriarch" in club.bob.told
    assert not club.bob.private()[-1].components


async def test_a_hunting_team_cannot_trade_recruit_train_or_change_its_vow(club, cat):
    before = (await club.rosters())[TEAM]
    for command, options, reason in [
        ("gang buy", {"fighter": "Maul", "item": "sword"}, "do not trade"),
        ("spyrer recruit", {"suit": "Yeld"}, "cannot recruit"),
        ("spyrer train", {"hunter": "Maul", "xp": 9}, "before a hunt"),
        ("spyrer vow", {"vow": "Kill"}, "before a hunt"),
        ("spyrer descend", {}, "not above the wall"),
    ]:
        await cat.type(command, **options)
        assert reason in cat.told
    assert (await club.rosters())[TEAM] == before


async def test_the_hunt_can_be_read_during_a_match_and_prisoners_are_never_ransomed(club, cat):
    held = Captivity(holder=(await club.rosters())[TEAM].key, holder_name=TEAM, since=0)
    await arrange(club, "Ash Dogs", lambda _, gang: setattr(gang.members[1], "captivity", held))
    await cat.type("spyrer captives")
    assert offered(cat) == ["Vex"]
    await pick(cat, "Vex")
    assert "only be rescued" in cat.told
    assert "Name a ransom" not in offered(cat)

    await club.challenge(cat, club.bob)
    await cat.type("spyrer hunt")
    assert "Matriarch" in cat.told
