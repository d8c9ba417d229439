"""A whole season, with nothing done below the commands and their controls."""

from bot.leagues import office
from tests.support.battle_ui import AUTO, Phone, controls, labels
from tests.support.league_ui import BOARD, Club, Mild, settle

GAMES_TO_SURVIVE = 4
"""Two for each hunter who starts."""


def options(phone):
    """What the deepest level of the roster's menu offers: label to value."""
    *_, menu = (each for each in controls(phone.menu) if "roster-pick" in each.custom_id)
    return menu, {each.label: each.value for each in menu.options}


async def choose(phone, *path):
    await phone.type("gang menu")
    for label in path:
        menu, offered = options(phone)
        await phone.member.select(phone.menu, [offered[label]], custom_id=menu.custom_id)
    if "Yes, do it" in labels(phone.menu):
        await phone.press("Yes, do it", phone.menu)
    await settle(phone)


async def paste(phone, name, house, typed):
    await phone.type("gang found", name=name, house=house, start="paste a list")
    await phone.member.submit_modal(
        await phone.press("Paste the list", phone.menu), {"name": name, "list": typed}
    )


async def on_the_board(club, *players):
    """The bot plays each turn for whoever it belongs to."""
    await players[0].press(BOARD, club.panel)
    phones = [Phone(each.member, club.server.channel.threads[-1]) for each in players]
    while not phones[0].over:
        status = phones[0].panel.content.rpartition("Aim:")[2]
        await next(each for each in phones if f"<@{each.member.id}>" in status).press(AUTO)
    await club.settle()


async def test_a_spyrer_team_fulfils_its_vow_over_a_season_and_returns_with_a_new_one(
    server, make_bot, monkeypatch
):
    monkeypatch.setattr(office, "SeededDice", Mild)
    club = Club(server)
    ann, bob, judge, cat = club.ann, club.bob, club.judge, club.phone(server.join("cat"))
    await club.create()
    await paste(ann, "The Gilded", "spyrer", "Lucian, orrus\nSable, jakara")
    await choose(ann, "Choose the vow", "Survive")
    await choose(ann, "Found the gang")
    await paste(bob, "Bilge Rats", "orlock", "Kane, leader, lasgun\nVex, ganger, lasgun\nDunn, ganger")
    await choose(bob, "Found the gang")
    await judge.type("arbitrator fixtures", system="round robin")

    await ann.type("league play")
    await bob.press("Accept", club.last)
    await club.get_ready()
    await on_the_board(club, ann, bob)
    assert f"Vow: 1 of {GAMES_TO_SURVIVE} games survived" in club.said

    await cat.type("gang found", name="Cinder Cats", house="escher", start="ready-made")
    await choose(cat, "Found the gang")
    await judge.type("arbitrator fixtures", system="round robin")
    await server.env.restart_bot(make_bot())
    await club.play(cat, ann, "The Gilded")
    await club.play(cat, bob, "Cinder Cats", out=["Vex"])

    await ann.type("league stand-in")
    await club.get_ready()
    await on_the_board(club, ann)
    await ann.type("gang menu")
    assert "Return above the wall" not in options(ann)[1]
    await club.play(ann, bob, "The Gilded", hits="Lucian 1")
    assert "The Gilded have fulfilled their vow" in club.said

    await choose(ann, "Return above the wall")
    await ann.type("league stand-in")
    assert "above the wall" in ann.told
    await choose(ann, "Choose the vow")
    assert list(options(ann)[1]) == ["Kill", "Learn"]
    await choose(ann, "Choose the vow", "Kill")
    await choose(ann, "Begin the new hunt")
    assert "Hunt 2 begins, with 2 hunters. Vow: 0 of" in club.said

    table = await club.table()
    assert {
        name: sum(int(part[1:]) for part in record.split()) for name, _, record in table
    } == dict.fromkeys(("The Gilded", "Bilge Rats", "Cinder Cats"), 2)
    assert ("Cinder Cats", 3, "W1 D0 L1") in table
    await judge.type("arbitrator season")
    await judge.press("End season 1", judge.menu)
    assert await club.table(season=1) == table
    await club.play(ann, cat, "The Gilded")
    assert (await club.table())[0] == ("The Gilded", 3, "W1 D0 L0")
