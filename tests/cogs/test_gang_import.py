import json

import pytest

from tests.support.battle_ui import AUTO, dump, labels, menu_of, saved, text_of
from tests.support.exports import as_json, as_resaved, as_xml, eel_cult, ganger, new_hands, old_hands
from tests.support.gang_ui import download, pick, tap, veterans
from tests.support.league_ui import BOARD, SMALL, Club, settle, with_role

OLD_HANDS = ("old.xml", as_xml(old_hands()))
VETERAN_LIST = """Gang: Rust Kin
House: Scavvies
Kane, leader: boltgun, Sump Harpoon, 75 XP
M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8
Skills: Dodge
Vex, ganger: lasgun"""


@pytest.fixture
def cat(club):
    return club.phone(club.server.join("cat"))


@pytest.fixture
def loner(server):
    """On a server with no league."""
    return Club(server).ann


async def ask(phone, file=OLD_HANDS, **options):
    await phone.type("gang import", file=file, **options)
    await tap(phone, "Ask to join")
    return phone.public()[-1]


async def paste(phone, typed, **boxes):
    await phone.member.submit_modal(await phone.type("gang import"), {"list": typed, **boxes})


async def fight(club, *phones):
    """The match that is ready, played out on the board, and every question after it answered."""
    club.server.env.bot.use_threads = False
    await phones[0].press(BOARD, club.panel)
    while (battle := await saved(club.server)).to_act is not None:
        await next(each for each in phones if battle.side_of(each.member.id) == battle.to_act).press(AUTO)
    for phone in phones:
        await phone.type("gang menu")
        await settle(phone)


async def leave(phone, *names):
    menu = menu_of(phone.menu, "import-behind")
    values = [each.value for each in menu.options if each.label in names]
    await phone.member.select(phone.menu, values, custom_id=menu.custom_id)


@pytest.mark.parametrize("write", [as_json, as_resaved])
async def test_with_no_league_the_roster_is_shown_as_it_was_read(loner, write):
    _, sheet = await download(loner, "gang import", file=("eels.json", write(eel_cult())))
    for text in ["Eel’s Own", "Eel Cult", "Mother “Eel”", "Roe, Ganger (dead)", "Fin, Ganger (recovery)"]:
        assert text in loner.told
        assert text in sheet.decode()
    assert '`M6" WS4+ BS- S2 T2 W1 I2+ A1 Ld7+ Cl7+ Wil 6+ Int 7+`' in loner.told
    assert "Plasma Pistol ×2" in loner.told
    assert "no league yet" in loner.told
    assert loner.public() == []


async def test_the_first_page_of_a_large_gang_names_everyone_and_the_rest_outlast_a_restart(
    server, loner, make_bot
):
    names = [f"Fighter {number:02}" for number in range(75)]
    fighters = [ganger(name, "Ganger", "4 3 3 3 3 1 3 1 7", 75, 30, ["Lasgun"]) for name in names]
    await loner.type("gang import", file=("big.xml", as_xml(old_hands(gangers=fighters))))
    assert all(name in loner.told for name in names)
    await server.env.restart_bot(make_bot())
    details = ""
    while not loner.menu.components[0].children[2].disabled:
        await tap(loner, "Next")
        details += loner.told
    assert details.count("`M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7`") == 75
    assert "no league yet" in loner.told


async def test_with_no_league_a_pasted_list_is_shown_and_can_be_edited(loner):
    await paste(loner, f"{VETERAN_LIST}\n@everyone hello")
    for text in [
        "Rust Kin",
        "`M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8`",
        "Gear: Sump Harpoon",
        "House: Scavvies",
        "Line 7",
    ]:
        assert text in loner.told
    assert "@everyone" not in loner.told
    form = await tap(loner, "Edit the list")
    assert form.modal["components"][0]["component"]["value"].startswith(VETERAN_LIST)
    await loner.member.submit_modal(form, {"list": VETERAN_LIST, "name": "Rust Folk"})
    assert ("Rust Folk" in loner.told, "Line 7" in loner.told) == (True, False)


@pytest.mark.parametrize(
    "file",
    [
        ("a.json", b'{"name": "left-pad", "version": "1.0"}'),
        ("a.json", b'{"game": [], "gang": {"format": 1}}'),
        ("a.xml", b"<html><body>Not found</body></html>"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00"),
        ("a.txt", b"eggs, milk\nbread"),
    ],
)
async def test_a_file_that_is_no_roster_is_called_so(server, loner, file):
    await loner.type("gang import", file=file)
    assert "That is not a gang roster." in loner.told
    assert loner.private()[-1].components == []


@pytest.mark.rule("core.importing")
async def test_a_veteran_gang_joins_once_an_arbitrator_approves_even_after_a_restart(club, cat, make_bot):
    await cat.type("gang import", file=OLD_HANDS)
    await leave(cat, "Ghost", "Mole")
    await leave(cat, "Ghost")
    await tap(cat, "Ask to join")
    request = club.last
    assert "Ghost, Ganger (left behind)" in text_of(request)
    assert "Old Hands" not in await club.rosters()

    await club.server.env.restart_bot(make_bot())
    before = dump(club.server)
    for phone, label in [(cat, "Approve"), (club.bob, "Refuse")]:
        await phone.press(label, request)
        assert "Only an arbitrator" in phone.told
    await club.bob.press("Withdraw", request)
    assert "Only cat" in club.bob.told
    await club.bob.press("Read it", request)
    assert "Rust Lung" in club.bob.told
    assert dump(club.server) == before

    await club.judge.press("Approve", request)
    gang = (await club.rosters())["Old Hands"]
    assert [each.name for each in gang.members] == ["Vex", "Kane", "Zoë", "Mole"]
    assert [(each.name, each.fate) for each in gang.former] == [("Ghost", "left behind")]
    assert "cat imports Old Hands, rated 534. arbitrator approved it." in await club.corrections()
    await cat.press("Menu", club.last)
    assert "40 credits in the stash" in cat.told
    await club.judge.press_again("Approve", request)
    assert "closed" in club.judge.told


@pytest.mark.parametrize(("who", "label"), [("judge", "Refuse"), ("cat", "Withdraw")])
async def test_a_request_that_is_refused_or_withdrawn_cannot_be_approved(club, cat, who, label):
    request = await ask(cat)
    await {"judge": club.judge, "cat": cat}[who].press(label, request)
    assert ("were not approved" in club.last.content) == (label == "Refuse")
    await club.judge.press_again("Approve", request)
    assert "closed" in club.judge.told
    assert "Old Hands" not in await club.rosters()


async def test_a_second_request_takes_the_place_of_the_first(club, cat):
    first, second = await ask(cat), await ask(cat, name="Older Hands")
    await club.judge.press("Approve", first)
    assert "closed" in club.judge.told
    await club.judge.press("Approve", second)
    assert "Older Hands" in await club.rosters()


async def test_a_request_stays_open_if_its_player_has_founded_another_gang(club, cat):
    request = await ask(cat)
    await cat.type("gang found", name="Cinders", house="Escher")
    await club.judge.press("Approve", request)
    assert "stays open" in club.judge.told
    await cat.type("gang disband")
    await tap(cat, "Yes, disband")
    await club.judge.press("Approve", request)
    assert "Old Hands" in await club.rosters()


@pytest.mark.rule("core.importing")
async def test_an_arbitrators_own_gang_and_a_legal_new_one_need_no_approval(club, cat):
    role, deputy = with_role(club.server, "Deputy")
    await club.judge.type("arbitrator role", role=role)
    for phone, file in [(club.phone(deputy), OLD_HANDS), (cat, ("new.xml", as_xml(new_hands())))]:
        await phone.type("gang import", file=file)
        await tap(phone, "Join")
        await settle(phone)
    rosters = await club.rosters()
    assert (rosters["Old Hands"].status, len(rosters["New Hands"].territories)) == ("active", 5)


@pytest.mark.rule("core.importing")
async def test_our_own_export_of_veterans_needs_approval_too(club, cat):
    _, export = await download(club.ann, "gang export")
    await cat.type("gang import", file=("old.json", veterans(export, 3)))
    assert "Old Guard" not in await club.rosters()
    assert "Veteran 02" in text_of(club.last)
    await club.judge.press("Approve", club.last)
    assert len((await club.rosters())["Old Guard"].members) == 3


async def test_our_own_export_is_shown_where_it_cannot_join(club):
    _, export = await download(club.ann, "gang export")
    await club.bob.type("gang import", file=("dogs.json", export))
    assert "You already have Bilge Rats" in club.bob.told
    assert "Kane" in club.bob.told
    damaged = json.loads(export)
    damaged["gang"]["members"][0]["xp"] = "many"
    await club.bob.type("gang import", file=("dogs.json", json.dumps(damaged).encode()))
    assert "damaged" in club.bob.told


async def test_a_gang_of_the_other_game_is_shown_and_told_why_it_cannot_join(club, cat):
    await cat.type("gang import", file=("eels.json", as_json(eel_cult())))
    assert "Mother “Eel”" in cat.told
    assert "cannot join Sump Cup, which is a classic league" in cat.told
    assert labels(cat.private()[-1], "import-send") == []


async def test_a_gang_with_two_leaders_can_join_once_one_is_left_behind(club, cat):
    record = old_hands()
    record["gangers"][4]["type"] = "Leader"
    await cat.type("gang import", file=("old.xml", as_xml(record)))
    assert "one leader, not Kane and Ghost" in cat.told
    assert labels(cat.menu, "import-send") == []
    await leave(cat, "Kane")
    assert labels(cat.menu, "import-send") == ["Ask to join"]


async def test_a_pasted_list_is_a_draft_if_it_is_a_new_gang_and_otherwise_a_request(club, cat):
    await paste(cat, f"{SMALL}, banana", name="Cinders", house="Escher")
    assert 'Line 3: There is no item called "banana"' in cat.told
    assert "Cinders" not in await club.rosters()
    await paste(cat, VETERAN_LIST)
    await tap(cat, "Ask to join")
    await club.judge.press("Approve", club.last)
    await cat.type("gang show")
    for text in ["Scavvies", "`M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8 Sv-`", "Sump Harpoon (by name only)", "Dodge"]:
        assert text in cat.told

    await paste(club.judge, SMALL, name="Cinders", house="Escher")
    assert (await club.rosters())["Cinders"].status == "draft"


@pytest.mark.rule("classic.own-weapon")
async def test_an_imported_gang_fights_on_the_board_with_its_own_weapon_and_runs_its_sequence(club, cat):
    await club.judge.press("Approve", await ask(cat))
    await cat.type("gang menu")
    await pick(cat, "Give a weapon a profile", "Sump Harpoon", "Basic weapon", typed="12 24 +1")
    assert "needs 8" in cat.told
    await cat.type("gang profile", weapon="sump", kind="basic", profile="12 24 +1 - 5 D3 -2 5+ knock-back")
    assert "Old Hands give the Sump Harpoon their own profile" in club.said
    await cat.type("gang show")
    assert 'Sump Harpoon (own): range 12/24", +1/+0 to hit, S5, damage D3, save -2, ammo 5+' in cat.told

    await club.meet(cat, club.bob)
    await fight(club, cat, club.bob)
    gang = (await club.rosters())["Old Hands"]
    assert (gang.games, gang.prompt, gang.agenda, gang.engaged) == (1, None, [], False)
    assert "Old Hands now rate" in club.said
