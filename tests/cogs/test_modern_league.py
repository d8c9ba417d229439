"""A modern league beside a classic one, with nothing done below the commands and their controls."""

import csv
import io
from dataclasses import replace

import pytest

from tests.support.battle_ui import AUTO, Phone, labels, text_of
from tests.support.gang_ui import download, hinted, offered, paste, pick, tap
from tests.support.league_ui import BOARD, Club, answer, settle

POND = "Pond Cup"


@pytest.fixture
async def pond(club):
    """It has a channel of its own. Ann plays the Orlock Iron Eels, and Bob the Goliath Mud Kings."""
    server = club.server
    pond = Club(replace(server, channel=server.guild.create_text_channel("pond")))
    await pond.judge.type("league create", name=POND, game="Modern Necromunda")
    for phone, name, house, typed in (
        (pond.ann, "Iron Eels", "Orlock", "Kane, leader: boltgun\nVex, ganger: lasgun\nPip, juve: stub gun"),
        (pond.bob, "Mud Kings", "Goliath", "Boss, leader: Dodge, maul\nGrub, ganger: stub cannon"),
    ):
        await phone.type("gang found", name=name, house=house, start="paste a list")
        await paste(phone, typed, name)
        await pick(phone, "Found the gang")
        await settle(phone)
    return pond


async def report(club, reporter, answers):
    """Each question gets the answer whose key is in it, or else the first or none."""
    await reporter.type("battle report")
    while "Confirm" not in labels(club.panel):
        wanted = next((each for words, each in answers.items() if words in text_of(club.panel)), "")
        await answer(reporter, club.panel, wanted, typed=wanted)


async def test_a_modern_league_plays_on_the_board_and_at_a_table(club, pond, make_bot):
    ann, bob, server = pond.ann, pond.bob, pond.server
    classic = await club.rosters()
    await pond.challenge()
    assert "Water Guild Infestation" in pond.panel.content
    await report(
        pond,
        ann,
        {
            "Mud Kings: who went out": "Grub",
            "Who took Grub": "Kane",
            "Iron Eels: who earned": "Vex 5",
            "Sump Larvae": "Kane (Iron Eels)",
            "caskets do Mud Kings": "2",
        },
    )
    await server.env.restart_bot(make_bot())
    await bob.press("Confirm", pond.panel)
    await pond.settle()
    eels, kings = (await pond.rosters()).values()
    assert (eels.titles, kings.titles) == (["Slayer of the Larvae"], ["Looters of the Pond"])
    assert [len(eels.members[1].advances), eels.members[1].xp, eels.members[0].kills] == [1, 0, 1]
    assert "Grub rolls" in pond.said
    await ann.type("gang menu")
    await pick(ann, "Spend XP", "Kane", "Wil 5+ to 4+")
    await tap(ann, "Yes, do it")
    await bob.type("gang show", gang="Iron Eels")
    assert "Slayer of the Larvae" in bob.told
    assert "Advances: Wil" in bob.told

    await pond.challenge(bob, ann)
    await ann.press(BOARD, pond.panel)
    phones = [Phone(each.member, server.channel.threads[-1]) for each in (ann, bob)]
    while not phones[0].over:
        status = phones[0].panel.content.rpartition("Aim:")[2]
        await next(each for each in phones if f"<@{each.member.id}>" in status).press(AUTO)
    await pond.settle()
    eels = (await pond.rosters())["Iron Eels"]
    assert (eels.games, eels.engaged, [each.why for each in eels.ledger].count("Settlement")) == (2, False, 2)
    assert [sum(int(part[1:]) for part in record.split()) for *_, record in await pond.table()] == [2, 2]
    assert await club.rosters() == classic


async def test_the_gang_commands_work_on_a_modern_gang(pond):
    ann = pond.ann
    assert await hinted(pond.judge, "league create", "game", "mod") == ["Modern Necromunda"]
    await ann.type("gang recruit", type="Gunner", name="Ash")
    await ann.type("gang recruit", type="juve", name="Nib")
    await ann.type("gang undo", purchase="Nib")
    await ann.type("gang buy", fighter="Ash", item="heavy stubber")
    await ann.type("gang buy", fighter="Ash", item="lascannon")
    assert "Ash has 1 of 3 free" in ann.told
    await ann.type("gang equip", **{"from": "Vex"}, item="lasgun", to="Ash")
    await ann.type("gang sell", fighter="Kane", item="boltgun")
    assert "5 to 45 credits" in text_of(ann.menu)
    await tap(ann, "Yes, do it")
    await ann.type("gang hire")
    assert "no hired guns" in ann.told
    await ann.type("gang menu")
    assert "Captives" not in offered(ann)
    _, sheet = await download(ann, "gang export", format="CSV")
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    assert [(row["Name"], row["Gear"], row["Int"]) for row in rows] == [
        ("Kane", "", "5"),
        ("Vex", "", "7"),
        ("Pip", "stub gun", "8"),
        ("Ash", "heavy stubber, lasgun", "7"),
    ]
    assert (await download(ann, "gang print"))[1].startswith(b"%PDF")


async def test_an_arbitrator_sees_and_changes_only_the_league_s_own_game(club, pond):
    judge = pond.judge
    assert await hinted(judge, "arbitrator house-rule", "setting", "spyrer") == []
    assert await hinted(club.judge, "arbitrator house-rule", "setting", "larvae") == []
    await judge.type("arbitrator house-rule", setting="weapons.lasgun.cost", value="20", reason="Dearer")
    await judge.type(
        "arbitrator house-rule",
        setting="modern.league-tactics.cards",
        value="Click, Frag Trap",
        reason="Ours",
    )
    assert "is now Click, Frag Trap" in pond.said.replace("\\", "")
    await judge.type(
        "arbitrator correct", roster="Iron Eels", what="reputation", value="+3", reason="Painted"
    )
    await pond.ann.type("gang buy", fighter="Pip", item="lasgun")
    eels = (await pond.rosters())["Iron Eels"]
    assert (eels.reputation, eels.ledger[-1].amount) == (5, -20)
    await pond.ann.type("league list")
    assert "Classic Necromunda" in pond.ann.told
    assert "Modern Necromunda" in pond.ann.told


async def test_a_ready_made_gang_plays_a_stand_in_and_voiding_puts_it_back(pond):
    cat = pond.phone(pond.server.join("cat"))
    await cat.type("gang found", name="Cinder Cats", house="van saar", start="ready-made")
    await pick(cat, "Found the gang")
    before = (await pond.rosters())["Cinder Cats"]
    await cat.type("league stand-in")
    await report(pond, cat, {"Cinder Cats: who went out": before.members[0].name})
    await pond.judge.press("Confirm", pond.panel)
    assert (await pond.rosters())["Cinder Cats"].games == 1
    await pond.judge.type("arbitrator void", match="1", reason="A practice game")
    assert (await pond.rosters())["Cinder Cats"] == before
