"""Spyrers, bikers, a cult and a house gang play a season, with nothing done below the commands."""

from collections import deque

from bot.leagues import office
from tests.cogs.test_league_season import choose, on_the_board, paste
from tests.support.battle_ui import labels, text_of
from tests.support.gang_ui import pick, tap
from tests.support.league_ui import REPORT, Club, Mild, answer
from tests.support.outlaws import CULT, PACK

LISTS = {
    "Gilded": ("spyrer", "Lucian, orrus"),
    "Hogs": ("Outlaw Bikers", PACK),
    "Ward": ("Cyborg Cult", CULT),
    "Rats": ("orlock", "Kane, leader, lasgun\nVex, ganger, lasgun\nHulk, heavy, bike"),
}


class Fated(Mild):
    """It shows the faces in its script first."""

    script = deque()

    def _face(self, sides):
        return self.script.popleft() if self.script else super()._face(sides)


async def report(club, reporter, winner, picks, *faces):
    """``picks`` are the answers to the questions that hold those words."""
    await reporter.press(REPORT, club.panel)
    await answer(reporter, club.panel, winner)
    while "Confirm" not in labels(club.panel):
        question = text_of(club.panel)
        await answer(reporter, club.panel, *(label for words, label in picks.items() if words in question))
    Fated.script += faces
    await club.asked.press("Confirm", club.panel)
    await club.settle()


async def test_four_factions_play_a_round_robin(server, make_bot, monkeypatch):
    monkeypatch.setattr(office, "SeededDice", Fated)
    club = Club(server)
    phones = dict(
        zip(LISTS, [club.ann, club.bob, *(club.phone(server.join(n)) for n in ("cat", "dan"))], strict=True)
    )
    gilded, hogs, ward, rats = phones.values()
    await club.create()
    for name, (house, typed) in LISTS.items():
        await paste(phones[name], name, house, typed)
        if house == "spyrer":
            await choose(gilded, "Choose the vow", "Survive")
        await choose(phones[name], "Found the gang")
    await club.judge.type("arbitrator fixtures", system="round robin")

    await club.meet(ward, rats)
    await report(club, ward, "Ward", {"Rats: who went out of action": "Vex"}, *[1] * 5, 6, 1)
    assert "Vex is held by Ward." in club.said
    await club.meet(hogs, rats)
    await report(club, hogs, "Hogs", {"Hogs: which bikes": "Torq's bike"})
    assert "Bike damage roll for Torq's bike" in club.said

    await server.env.restart_bot(make_bot())
    await ward.type("cyborgs convert", captive="Vex")
    await pick(ward, "Make a Cyborg")
    await tap(ward, "Yes, do it")
    await rats.type("gang show")
    assert "Vex (made a Cyborg by Ward)" in rats.told

    await club.meet(hogs, ward)
    await on_the_board(club, hogs, ward)
    for enemy in (hogs, ward, rats):
        await club.play(gilded, enemy, "Gilded")

    table = await club.table()
    assert {
        name: sum(int(part[1:]) for part in record.split()) for name, _, record in table
    } == dict.fromkeys(LISTS, 3)
    assert table[0] == ("Gilded", 9, "W3 D0 L0")
    assert club.said.count("Hogs ride on from") == 3
    assert "Gilded have fulfilled their vow" in club.said
