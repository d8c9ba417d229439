import pytest

from tests.support.battle_ui import dump, labels
from tests.support.gang_ui import hinted, offered, paste, pick, tap
from tests.support.league_ui import SMALL, settle

HOUSES = [
    "Cawdor",
    "Delaque",
    "Escher",
    "Goliath",
    "Orlock",
    "Van Saar",
    "Spyrers",
    "Outlaw Bikers",
    "Cyborg Cult",
]


@pytest.fixture
def cat(club):
    """A member who has not joined the league."""
    return club.phone(club.server.join("cat"))


async def test_a_gang_is_built_on_a_running_budget_and_only_its_founding_is_public(club, cat):
    before = club.said
    await cat.type("gang found", name="Cinders", house="Escher")
    assert "1000 credits left" in cat.told
    assert "(draft)" in cat.told
    await pick(cat, "Recruit", "Leader", typed="Zoë")
    assert "880 credits left" in cat.told
    await pick(cat, "Ganger", typed="Vex")
    await pick(cat, "Ganger", typed="")
    await pick(cat, "Buy weapons and gear", "Zoë", "Basic weapons", "Boltgun")
    assert "745 credits left" in cat.told
    await pick(cat, "Vex", "Lasgun")
    assert "720 credits left" in cat.told
    assert club.said == before
    assert len(cat.private()) == 1

    await found(cat, "Found the gang", pick)
    gang = (await club.rosters())["Cinders"]
    assert (gang.status, gang.credits, len(gang.territories)) == ("active", 720, 5)
    assert [[item.kind for item in each.items] for each in gang.members] == [["boltgun"], ["lasgun"], []]
    assert "Cinders are founded" in club.said
    assert "Cinders" in [name for name, *_ in await club.table()]


async def found(phone, label="Found the gang", by=tap):
    await by(phone, label)
    if "Yes, do it" in labels(phone.menu):
        await tap(phone, "Yes, do it")


async def test_an_illegal_draft_is_refused_with_every_reason_and_keeps_its_menu(club, cat):
    await cat.type("gang found", name="Cinders", house="Escher")
    await found(cat)
    assert "at least 3 fighters" in cat.menu.content
    assert "exactly one leader" in cat.menu.content
    assert "Recruit" in offered(cat)
    assert (await club.rosters())["Cinders"].status == "draft"


async def test_every_house_has_a_ready_made_gang(club):
    assert sorted(await hinted(club.ann, "gang found", "house")) == sorted(HOUSES)
    for house in HOUSES:
        phone = club.phone(club.server.join(house))
        await phone.type("gang found", name=f"The {house}", house=house, start="ready-made")
        if house == "Spyrers":
            await phone.type("spyrer vow", vow="Kill")
            await tap(phone, "Back")
        await found(phone)
        await settle(phone)
    assert [gang.status for gang in (await club.rosters()).values()] == ["active"] * (2 + len(HOUSES))


async def test_a_refused_paste_saves_nothing_and_can_be_edited_after_a_restart(club, cat, make_bot):
    await cat.type("gang found", name="Cinders", house="Escher", start="paste a list")
    before, typed = dump(club.server), "Kane, leader: lasgnu\n```@everyone\nVex, ganger: banana"
    await paste(cat, typed, "Cinders")
    assert dump(club.server) == before
    for reason in ["Line 1", "lasgnu", "Line 2", "Line 3", "banana", "at least 3 fighters"]:
        assert reason in cat.menu.content
    assert cat.told.count("```") == 2

    await club.server.env.restart_bot(make_bot())
    shown = await tap(cat, "Edit the list")
    assert [label["component"]["value"] for label in shown.modal["components"]] == ["Cinders", typed]
    await cat.member.submit_modal(shown, {"name": "Cinders", "list": SMALL})
    assert "705 credits left" in cat.told
    assert [each.name for each in (await club.rosters())["Cinders"].members] == ["Kane", "Vex", "Dunn"]


async def test_the_longest_paste_comes_back_whole_with_all_its_reasons(cat):
    await cat.type("gang found", name="N" * 40, house="Van Saar", start="paste a list")
    typed = "\n".join(f"Man {number}, ganger: {'*q' * 45}" for number in range(25)).ljust(4000, "`")
    await paste(cat, typed, "N" * 40)
    said = "\n".join(message.content for message in cat.private())
    assert all(f"Line {number}:" in said for number in range(1, 26))
    assert (await tap(cat, "Edit the list")).modal["components"][1]["component"]["value"] == typed


async def test_the_example_in_the_guide_is_a_legal_gang(cat):
    await cat.type("gang found", name="Cinders", house="Escher", start="paste a list")
    await paste(cat, cat.told.split("```")[1], "Cinders")
    assert "Ready to be founded" in cat.told


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "ash dogs", "house": "Escher"}, "already has"),
        ({"name": "Cinders", "house": "Eshcer"}, "Did you mean Escher?"),
        ({"name": "Cinders", "house": "Escher", "league": "Dust Bowl"}, "no league called"),
    ],
)
async def test_a_refused_founding_does_not_even_join_the_league(club, cat, options, reason):
    before = dump(club.server)
    await cat.type("gang found", **options)
    assert reason in cat.told
    assert dump(club.server) == before


async def test_a_player_has_one_gang_until_it_is_disbanded(club):
    ann = club.ann
    await ann.type("gang found", name="Cinders", house="Escher")
    assert "You already have Ash Dogs" in ann.told
    await ann.type("gang disband")
    await tap(ann, "Keep it")
    assert "Ash Dogs" in await club.rosters()

    await ann.type("gang menu")
    old = ann.menu
    await ann.type("gang disband")
    await tap(ann, "Yes, disband")
    assert "Ash Dogs disband" in club.said
    await ann.type("gang found", name="Cinders", house="Escher")
    assert set(await club.rosters()) == {"Bilge Rats", "Cinders"}
    await ann.pick("roster-pick", message=old)
    assert "has been disbanded" in ann.told
    await club.bob.type("gang show", gang="Ash Dogs")
    assert "disbanded" in club.bob.told


async def test_a_member_without_a_gang_is_told_how_to_start(club, cat):
    await cat.type("gang menu")
    assert "/gang found" in cat.told
    assert await hinted(cat, "gang buy", "fighter") == []
