"""Cards, history and files."""

import csv
import io
import json
import re
from itertools import pairwise

import discord
import pytest

from bot.leagues import office
from bot.render import sheet
from rules.core.campaign import Card, Section
from tests.support.battle_ui import controls, dump, labels
from tests.support.gang_ui import arrange, download, hinted, offered, pick, tap, veterans
from tests.support.league_ui import SMALL


@pytest.fixture
def cat(club):
    return club.phone(club.server.join("cat"))


@pytest.fixture
async def export(club):
    return (await download(club.ann, "gang export"))[1]


async def every_page(phone, onward):
    found = [phone.told]
    while any(getattr(each, "label", "") == onward and not each.disabled for each in controls(phone.menu)):
        await tap(phone, onward)
        found.append(phone.told)
    return found


async def test_anyone_reads_a_card_with_its_rating_itemised(club, cat):
    await cat.type("gang show", gang="ash")
    xp = sum(each.xp for each in (await club.rosters())["Ash Dogs"].members)
    assert f"Rating {295 + xp} = 220 fighters + 75 gear + {xp} XP" in cat.told
    assert "M4 WS4 BS4 S3 T3 W1 I4 A1 Ld8" in cat.told
    assert labels(cat.menu) == ["History", "Print"]


async def test_thirty_veterans_show_whole_on_the_card_and_in_the_menus(cat, export):
    await cat.type("gang import", file=("old.json", veterans(export)))
    await club.judge.press("Approve", club.last)
    await cat.type("gang show")
    found = await every_page(cat, "Next")
    assert len(found) > 1
    assert re.findall(r"\*\*Veteran (\d+)", "".join(found)) == [f"{number:02}" for number in range(30)]
    assert all(page.count("**Veteran") == page.count("Value ") for page in found)
    assert "Territory" in "".join(found)

    await cat.type("gang buy")
    first = offered(cat)
    await pick(cat, "More…")
    assert len({*first, *offered(cat)} - {"More…", "Stash"}) == 30
    await pick(cat, offered(cat)[3], "Pistols", "Stub gun")
    assert re.search(r"Veteran 27 .* has: .*stub gun", cat.told)
    name, data = await download(cat, "gang print")
    assert (name, data[:5]) == ("old-guard.pdf", b"%PDF-")
    assert data.count(b"/Type /Page\n") > 1


async def test_cards_and_suggestions_do_not_read_the_other_rosters(club, monkeypatch):
    monkeypatch.delattr(office, "roster_rows")
    await club.ann.type("gang show", gang="Bilge Rats")
    assert "Kane" in club.ann.told
    assert await hinted(club.ann, "gang show", "gang") == ["Ash Dogs", "Bilge Rats"]
    assert await hinted(club.ann, "gang history", "fighter", "v", gang="Bilge Rats") == ["Vex"]
    assert await hinted(club.ann, "gang buy", "item", "boltgun", fighter="Kane")


def test_a_printed_sheet_keeps_every_word_inside_its_boxes_and_its_boxes_apart():
    long = Section("W" * 70, tuple(f"item {number} " * 12 for number in range(60)), 1, {"M": "4"})
    sections = (*(Section(f"Zoë {number}", ("sword, " * number,)) for number in range(30)), long)
    _, boxes = sheet.lay_out(Card("Ash Dogs", ("Rating 1",), sections))
    texts = [strip for box in boxes for strip in box.strips if isinstance(strip, sheet.Text)]
    words = " ".join(text.words for text in texts)
    assert (words.count("sword,"), words.count("item")) == (sum(range(30)), 60 * 12)
    assert all(text.indent + sheet.font(text.size).getlength(text.words) <= sheet.COLUMN for text in texts)
    assert all(box.bottom <= sheet.FOOT for box in boxes)
    assert all(
        (above.page, above.x) < (below.page, below.x) or above.bottom < below.y
        for above, below in pairwise(sorted(boxes, key=lambda box: box[:3]))
    )


async def test_history_pages_both_ways_newest_first_and_loses_no_line(club, cat):
    def write(desk, gang):
        for number in range(50):
            desk.log(
                gang,
                "classic.founding",
                f"Deed {number} {'and so on ' * number}",
                gang.members[number % 2].id,
            )

    def deeds(found):
        return [int(each) for each in re.findall(r"Deed (\d+)", "".join(found))]

    await arrange(club, "Ash Dogs", write)
    await cat.type("gang history", gang="Ash Dogs")
    assert deeds(await every_page(cat, "Older")) == list(range(49, -1, -1))
    assert deeds(reversed(await every_page(cat, "Newer"))) == list(range(49, -1, -1))
    await pick(cat, "Vex")
    assert deeds(await every_page(cat, "Older")) == list(range(49, -1, -2))


async def test_a_fighter_who_has_gone_keeps_his_history(club):
    await club.ann.type("gang retire", fighter="Vex")
    await tap(club.ann, "Yes, do it")
    await club.ann.type("gang history", fighter="Vex")
    assert "retire" in club.ann.told
    assert "Dunn" not in club.ann.told


async def test_an_export_comes_back_unchanged_and_the_league_is_told(club, cat):
    await club.play()
    await club.ann.type("gang rename", who="gang", name="../Zoë **x**")
    name, saved = await download(club.ann, "gang export")
    assert name == "zoe-x.json"
    await club.ann.type("gang disband")
    await tap(club.ann, "Yes, disband")
    await cat.type("gang import", file=(name, saved))
    await club.judge.press("Approve", club.last)
    assert await download(cat, "gang export") == (name, saved)
    assert "cat imports" in club.said
    assert "cat imports" in await club.corrections()


async def test_spreadsheets_hold_no_formulas(club):
    await club.ann.type("gang rename", who="Vex", name="=1+1")
    await club.ann.type("gang rename", who="Dunn", name="Zoë")
    for wanted, file, count in (("CSV", "ash-dogs.csv", 3), ("CSV of every gang", "sump-cup.csv", 6)):
        name, data = await download(club.ann, "gang export", format=wanted)
        rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
        assert (name, len(rows)) == (file, count)
        assert [row["Name"] for row in rows if row["Gang"] == "Ash Dogs"] == ["Kane", "'=1+1", "Zoë"]


async def test_a_list_saved_by_notepad_becomes_a_draft(club, cat):
    data = SMALL.replace("\n", "\r\n").replace("Kane", "Zoë").encode("utf-8-sig")
    await cat.type("gang import", file=("list.txt", data), name="Cinders", house="Escher")
    gang = (await club.rosters())["Cinders"]
    assert (gang.status, gang.leader.name, gang.credits) == ("draft", "Zoë", 705)


async def test_a_bad_file_names_the_cause_and_saves_nothing(club, cat, export):
    renamed = json.loads(export)
    renamed["gang"]["name"] = "Mine Now"
    listed = {"name": "Cinders", "house": "Escher"}
    before = dump(club.server)
    for file, options, reason in [
        (("a.json", b""), {}, "empty"),
        (("a.json", b'{\n"game":\n}'), {}, "Line 3"),
        (("a.json", b"[1]"), {}, "not a gang"),
        (("a.json", json.dumps(renamed).encode()), {}, "already in this league"),
        (("a.json", export), listed, "Leave those options out"),
        (("a.txt", SMALL.encode()), {}, "fill in the name"),
        (("a.txt", "Kane, leader\nZoë, ganger".encode("cp1252")), listed, "Line 2 is not UTF-8"),
        (("a.txt", b"Kane: lasgun"), listed, "Line 1"),
    ]:
        await cat.type("gang import", file=file, **options)
        assert reason in cat.told
    assert dump(club.server) == before


async def test_a_file_over_a_megabyte_is_not_read(cat, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    await cat.type("gang import", file=("a.json", b" " * (1024 * 1024 + 1)))
    assert "1 MB" in cat.told
