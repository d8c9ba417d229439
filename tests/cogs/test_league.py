import csv
import io
import re

import pytest
from PIL import Image

from bot.ui.league import reading
from bot.ui.text import plain
from tests.support.battle_ui import Phone, dump, labels, pinged, text_of, watch_maps
from tests.support.discord import make_server
from tests.support.league_ui import BOARD, Club

HOSTILE = ["@everyone", "**x**", "=1+1", "Zoë"]


async def sheet(phone, **options):
    await phone.type("league export", **options)
    data = await phone.private()[-1].attachments[0].read()
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def test_only_manage_server_starts_a_league_and_its_name_is_its_own(server):
    club = Club(server)
    await club.ann.type("league standings")
    assert "no league yet" in club.ann.told
    await club.ann.type("league create", name="Sump Cup")
    assert "Manage Server" in club.ann.told
    await club.create()
    for options, why in [
        ({"name": "sump  CUP"}, "already has a league"),
        ({"name": "***"}, "needs a letter"),
        ({"name": "Other", "game": "chess"}, "no game called"),
    ]:
        await club.judge.type("league create", **options)
        assert why in club.judge.told
    await club.ann.type("league list")
    assert club.ann.told.count("season 1") == 1


async def test_a_command_finds_its_league_by_name_channel_or_membership(club, server):
    annex, lobby = (server.guild.create_text_channel(name) for name in ("annex", "lobby"))
    await server.arbitrator.slash(annex, "league create", name="Ash Cup")

    async def shown(actor, channel, **options):
        phone = Phone(actor, channel)
        await phone.type("league results", **options)
        return phone.told

    assert "Ash Cup" in await shown(server.ann, annex)
    assert "Sump Cup" in await shown(server.ann, lobby)
    assert "Ash Cup" in await shown(server.ann, lobby, league="ash")
    assert "Sump Cup or Ash Cup" in await shown(server.arbitrator, lobby)
    assert [each["value"] for each in await club.ann.hints("league join", "league", "ash")] == ["Ash Cup"]

    await server.ann.slash(lobby, "league stand-in")
    assert f"Match 1 is in <#{server.channel.id}>" in Phone(server.ann, lobby).told
    await club.judge.type("arbitrator void", match="1", reason="Wrong league", league="Ash Cup")
    assert "no match 1 in Ash Cup" in club.judge.told


async def test_one_server_never_sees_anothers_league(club, server):
    await club.meet()
    before, other = dump(server), Club(make_server(server.env))
    visitor = other.phone(other.server.guild.add_member(server.ann.user))
    await visitor.type("league standings", league="Sump Cup")
    assert "no league yet" in visitor.told
    assert await visitor.hints("league join", "league") == []
    await other.create()
    assert await other.table() == []
    await visitor.press_again(BOARD, club.panel)
    assert "no match 1 on this server" in visitor.told
    assert dump(server) == before


async def test_a_drop_out_keeps_their_results_and_can_come_back(club):
    cat = await club.enter("cat", "Cinder Cats")
    await club.play(winner="A draw")
    for phone in (club.bob, cat):
        await phone.type("league leave")
    assert sorted(await club.table()) == [("Ash Dogs", 1, "W0 D1 L0"), ("Bilge Rats", 1, "W0 D1 L0")]
    assert "dropped out" in club.last.content
    await club.ann.type("league challenge", opponent=club.bob.member)
    assert "bob is not in Sump Cup" in club.ann.told
    await club.bob.type("league join")
    assert "Bilge Rats are as you left them" in club.bob.told
    await club.bob.type("league join")
    assert "already in" in club.bob.told


async def test_in_a_round_robin_only_fixtures_score_and_a_late_joiner_takes_the_byes(club):
    await club.enter("cat", "Cinder Cats")
    await club.judge.type("arbitrator fixtures", system="round robin")
    assert "3 new fixtures in 3 rounds" in club.last.content
    assert "a bye" in club.last.content
    await club.play()
    await club.play(winner="Bilge Rats")
    assert "a friendly" in club.panel.content
    assert {name: points for name, points, _ in await club.table()} == {
        "Ash Dogs": 3,
        "Bilge Rats": 0,
        "Cinder Cats": 0,
    }

    await club.judge.type("arbitrator fixtures", system="round robin")
    assert "already has a fixture" in club.judge.told
    dan = await club.enter("dan", "Dust Devils")
    await club.judge.type("arbitrator fixtures", system="round robin")
    await dan.type("league fixtures")
    assert "season 1, 3 rounds" in club.last.content
    assert re.findall(r"\(round (\d)\)", club.last.content) == ["1", "2", "3"]
    await dan.type("league play")
    assert "Round 1 fixture" in club.last.content


async def test_a_swiss_round_waits_for_results_and_its_bye_scores(club):
    await club.enter("cat", "Cinder Cats", "Kane, leader\nVex, ganger\nDunn, juve")
    await club.judge.type("arbitrator fixtures", system="swiss")
    assert "Cinder Cats: a bye" in club.last.content
    await club.judge.type("arbitrator fixtures", system="swiss")
    assert "waiting for 1 fixture" in club.judge.told
    await club.play()
    assert [row[:2] for row in await club.table()] == [("Ash Dogs", 3), ("Cinder Cats", 3), ("Bilge Rats", 0)]
    await club.judge.type("arbitrator fixtures", system="swiss")
    assert "Ash Dogs v Cinder Cats\nBilge Rats: a bye" in club.last.content


@pytest.mark.parametrize("how", ["leaves", "is marked absent"])
async def test_the_bot_stands_in_for_a_missing_opponent(club, how):
    await club.judge.type("arbitrator fixtures", system="round robin")
    await club.judge.type("arbitrator set-up", free_stand_ins=False)
    await club.ann.type("league stand-in")
    assert "only stands in for a missing player" in club.ann.told
    if how == "leaves":
        await club.bob.type("league leave")
    else:
        await club.judge.type("arbitrator absent", player="Bilge Rats", reason="On holiday")
    await club.ann.type("league play")
    await club.get_ready()
    await club.report(club.ann, "Ash Dogs")
    assert (await club.table())[0] == ("Ash Dogs", 3, "W1 D0 L0")
    await club.ann.type("league fixtures")
    assert "**Ash Dogs** beat Bilge Rats · match 1 · against a stand-in" in club.last.content
    await club.ann.type("league play")
    assert "no fixture to play" in club.ann.told


async def test_a_season_ends_once_and_keeps_its_table(club):
    await club.meet()
    await club.judge.type("arbitrator season")
    question = club.judge.menu
    await club.judge.press("End season 1", question)
    assert "First finish or void match 1" in club.judge.told
    await club.report(club.ann, "Ash Dogs")
    final = await sheet(club.ann)
    await club.judge.press("End season 1", question)
    assert "**Ash Dogs** win it" in club.said
    await club.judge.press_again("End season 1", question)
    assert "already ended" in club.judge.told

    await club.play(winner="Bilge Rats")
    assert await club.table() == [("Bilge Rats", 3, "W1 D0 L0"), ("Ash Dogs", 0, "W0 D0 L1")]
    await club.judge.type("arbitrator season", afresh=True)
    await club.judge.press("End season 2", club.judge.menu)
    assert await club.rosters() == {}
    assert await sheet(club.ann, season=1) == final
    await club.ann.type("league standings", season=4)
    assert "only in season 3" in club.ann.told


async def test_results_are_paged_from_the_latest(club, monkeypatch):
    monkeypatch.setattr(reading, "ON_A_PAGE", 1)
    cat = await club.enter("cat", "Cinder Cats")
    await club.play()
    await club.challenge(cat, club.ann)
    await cat.type("league results")
    assert "`2` Cinder Cats v Ash Dogs" in cat.told
    await cat.press("Older", cat.menu)
    assert "won by Ash Dogs · Gang Fight · at a table" in cat.told
    assert labels(cat.menu) == ["Newest"]
    await cat.type("league results", player=club.bob.member)
    assert "`1` **Ash Dogs** v Bilge Rats" in cat.told


async def test_a_table_of_forty_with_the_longest_names_displays_whole(club):
    names = [f"{number:02} " + "*_" * 18 + "W" for number in range(38)]
    for name in names:
        await club.enter(name[:32], name)
    everyone = {*names, "Ash Dogs", "Bilge Rats"}
    assert {name for name, _, _ in await club.table()} == set(map(plain, everyone))
    assert {row["Roster"] for row in await sheet(club.ann)} == everyone
    before = len(club.ann.public())
    await club.judge.type("arbitrator fixtures", system="round robin")
    drawn = "\n".join(map(text_of, club.ann.public()[before:]))
    assert "780 new fixtures in 39 rounds" in drawn
    assert all(plain(name) in drawn for name in everyone)
    await club.ann.type("league chart")
    assert Image.open(io.BytesIO(await club.last.attachments[0].read())).width >= 1000


async def test_hostile_names_stay_plain_text(club, server, monkeypatch):
    scenes, since = watch_maps(monkeypatch), len(server.env.http_requests)
    server.env.bot.use_threads = False
    await club.judge.type("arbitrator set-up", name="**x** @everyone")
    gang = "\n".join(f"{name}, {'ganger' if place else 'leader'}" for place, name in enumerate(HOSTILE))
    first, second, *_ = phones = [await club.enter(name, name, gang) for name in HOSTILE]
    await club.play(first, second, "**x**", out=["**x**"], hits="@everyone 2")
    await club.judge.type("arbitrator result", match="1", winner="@everyone", reason="**x** told @everyone")
    await club.judge.type("arbitrator fixtures", system="swiss")
    await club.meet(first, second)
    await first.press(BOARD, club.panel)
    for command in ("standings", "fixtures", "chart", "results", "corrections", "list"):
        await first.type(f"league {command}")

    everything = "\n".join(map(text_of, first.seen()))
    assert "@everyone" not in everything
    assert "**x**" not in everything
    assert all(plain(name) in everything for name in HOSTILE)
    assert set(pinged(server, since)) <= {phone.member.id for phone in phones}
    assert all(repr(name) in repr(scenes[-1]) for name in HOSTILE)
    rows = await sheet(first)
    for column in ("Roster", "Player"):
        assert {"'@everyone", "**x**", "'=1+1", "Zoë"} <= {row[column] for row in rows}
