import pytest

from bot.battles import snapshots
from bot.leagues import finding, office
from tests.support.battle_ui import Phone, dump, member_of, saved
from tests.support.league_ui import BOARD, Club, with_role

WHY = {"reason": "A slip of the thumb"}
RULINGS = {
    "role": {},
    "set-up": {"name": "Mine"},
    "fixtures": {"system": "swiss"},
    "absent": {"player": "bob", **WHY},
    "season": {},
    "deadline": {"time": "2 days", **WHY},
    "correct": {"roster": "Ash Dogs", "what": "credits", "value": "+40", **WHY},
    "answer": {"roster": "Bilge Rats", **WHY},
    "result": {"match": "1", "winner": "draw", **WHY},
    "void": {"match": "1", **WHY},
    "remove": {"player": "bob", **WHY},
    "readmit": {"player": "bob", **WHY},
    "house-rule": {"setting": "weapons.lasgun.cost", "value": "1", **WHY},
    "delete": {},
    "export": {},
    "import": {"file": ("cup.underhive", b"BZh")},
    "forget": {},
    "erase": {},
}


async def values(phone, command, option, typed="", **filled):
    return [each["value"] for each in await phone.hints(command, option, typed, **filled)]


async def test_a_player_can_use_none_of_it(club, server):
    assert set(RULINGS) == {each.name for each in server.env.bot.tree.get_command("arbitrator").commands}
    await club.play()
    before = dump(server)
    for command, options in (RULINGS | {"forget": {"player": server.bob}}).items():
        await club.ann.type(f"arbitrator {command}", **options)
        assert "Manage Server" in club.ann.told, command
    for command, label in [("season", "End season 1"), ("delete", "Delete the league")]:
        await club.judge.type(f"arbitrator {command}")
        await club.ann.press_again(label, club.judge.menu)
        assert "Manage Server" in club.ann.told
    assert dump(server) == before


async def test_a_role_arbitrates_its_own_league_and_cannot_pass_itself_on(club, server):
    role, holder = with_role(server, "Steward")
    steward = club.phone(holder)
    await club.judge.type("arbitrator role", role=role)
    await club.create("Ash Cup")
    await steward.type("arbitrator house-rule", **RULINGS["house-rule"], league="Sump Cup")
    assert "was 25 and is now 1" in club.last.content
    await steward.type("arbitrator house-rule", **RULINGS["house-rule"], league="Ash Cup")
    assert "Only an arbitrator of Ash Cup" in steward.told
    await steward.type("arbitrator role", league="Sump Cup")
    assert "Manage Server" in steward.told
    await club.judge.type("arbitrator role", league="Sump Cup")
    await steward.type("arbitrator season", league="Sump Cup")
    assert "Only an arbitrator of Sump Cup" in steward.told


async def test_a_correction_is_posted_and_logged_with_its_reason(club, server):
    credits = (await club.rosters())["Ash Dogs"].credits
    await club.judge.type("arbitrator correct", **RULINGS["correct"])
    assert (await club.rosters())["Ash Dogs"].credits == credits + 40
    for text in (club.last.content, await club.corrections()):
        assert f"credits were {credits} and are {credits + 40}" in text
        assert "Reason: A slip of the thumb" in text
        assert f"<@{server.arbitrator.id}>" in text

    (roster,) = await values(club.judge, "arbitrator correct", "roster", "bilge")
    (what,) = await values(club.judge, "arbitrator correct", "what", "fighter's name")
    (member,) = await values(club.judge, "arbitrator correct", "member", "vex", roster=roster)
    await club.judge.type("arbitrator correct", roster=roster, what=what, member=member, value="Hex", **WHY)
    assert [each.name for each in (await club.rosters())["Bilge Rats"].members] == ["Kane", "Hex", "Dunn"]


@pytest.mark.parametrize(
    ("command", "changes", "why"),
    [
        ("correct", {"value": "lots"}, "lots"),
        ("correct", {"what": "xp"}, "fill in the member"),
        ("correct", {"member": "Vex"}, "leave out the member"),
        ("correct", {"roster": "Ash Hogs"}, "Did you mean Ash Dogs?"),
        ("correct", {"what": "gang-name", "value": "bilge rats"}, "already has"),
        ("correct", {"reason": " "}, "Give a reason"),
        ("house-rule", {"value": "cheap"}, "not a whole number"),
        ("house-rule", {"value": "25"}, "already 25"),
        ("house-rule", {"setting": "weapons.lazgun.cost"}, "weapons.lasgun.cost"),
        ("void", {"match": "one"}, "Give the match's number"),
        ("void", {"match": "9"}, "no match 9"),
        ("answer", {}, "No question is waiting"),
        ("absent", {}, "no fixture left"),
        ("readmit", {}, "has not been removed"),
    ],
)
async def test_a_bad_ruling_says_why_and_changes_nothing(club, server, command, changes, why):
    before = dump(server)
    await club.judge.type(f"arbitrator {command}", **{**RULINGS[command], **changes})
    assert why in club.judge.told
    assert dump(server) == before


async def test_an_arbitrator_answers_for_a_match_and_for_a_roster(club):
    await club.challenge()
    roster = "Ash Dogs" if club.asked is club.ann else "Bilge Rats"
    assert "ambush" in await values(club.judge, "arbitrator answer", "choice", roster=roster)
    await club.judge.type("arbitrator answer", roster=roster, choice="gang fight", **WHY)
    assert f'Answered "Gang Fight" for {roster}' in await club.corrections()
    await club.fill_report(club.ann, "Ash Dogs")
    await club.judge.type("arbitrator answer", roster="Bilge Rats", choice="confirm", **WHY)
    assert "won by Ash Dogs" in club.panel.content

    prompt = (await club.rosters())["Ash Dogs"].prompt
    await club.judge.type("arbitrator answer", roster="Ash Dogs", **WHY)
    assert prompt is not None
    assert (await club.rosters())["Ash Dogs"].prompt != prompt


async def test_a_changed_result_moves_only_the_standings(club):
    await club.play()
    rosters = await club.rosters()
    assert await values(club.judge, "arbitrator result", "match", "bilge") == ["1"]
    assert await values(club.judge, "arbitrator result", "winner", match="1") == [
        "Ash Dogs",
        "Bilge Rats",
        "draw",
    ]
    await club.judge.type("arbitrator result", match="1", winner="bilge", **WHY)
    assert await club.table() == [("Bilge Rats", 3, "W1 D0 L0"), ("Ash Dogs", 0, "W0 D0 L1")]
    await club.judge.type("arbitrator result", **RULINGS["result"])
    assert {row[1:] for row in await club.table()} == {(1, "W0 D1 L0")}
    assert "Match 1 was a draw" in club.panel.content
    assert await club.rosters() == rosters


async def test_voiding_the_latest_match_restores_both_rosters_and_its_fixture(club):
    await club.judge.type("arbitrator fixtures", system="swiss")
    before = await club.rosters()
    await club.play(out=["Vex"], hits="Kane 3")
    assert await club.rosters() != before
    await club.judge.type("arbitrator void", **RULINGS["void"])
    assert await club.rosters() == before
    assert {row[1:] for row in await club.table()} == {(0, "W0 D0 L0")}
    assert "Match 1 is void" in club.panel.content
    await club.judge.type("arbitrator void", **RULINGS["void"])
    assert "already void" in club.judge.told
    await club.ann.type("league play")
    assert "Round 1 fixture" in club.last.content


async def test_voiding_ends_a_running_battle_with_no_result(club, server):
    before = await club.rosters()
    await club.meet()
    await club.ann.press(BOARD, club.panel)
    await club.judge.type("arbitrator void", standings_only=True, **RULINGS["void"])
    assert (await saved(server)).over
    assert (
        Phone(server.ann, server.channel.threads[0])
        .public()[-1]
        .content.startswith("Battle over. **No result.**")
    )
    assert await club.rosters() == before


async def changing(server, work):
    async with finding.writing(member_of(server, server.ann), 1) as (db, league):
        await office.change(db, league, lambda opened: work(league.campaign, opened))


@pytest.mark.parametrize("since", ["another match", "a deal with a third", "a new roster", "nothing"])
async def test_otherwise_a_void_is_for_the_standings_only(club, server, since):
    cat = await club.enter("cat", "Cinder Cats")
    await club.play()
    keys = {name: roster.key for name, roster in (await club.rosters()).items()}

    def deal(campaign, opened):
        for name, credits in [("Bilge Rats", "-5"), ("Cinder Cats", "+5")]:
            campaign.correct(opened, opened.rosters[keys[name]], "credits", None, credits)

    if since == "another match":
        await club.challenge(club.bob, cat)
    elif since == "a deal with a third":
        await changing(server, deal)
    elif since == "a new roster":
        await changing(
            server, lambda campaign, opened: campaign.disband(opened, opened.rosters[keys["Bilge Rats"]])
        )
        await club.enter(server.bob, "Born Again Rats")
    rosters = await club.rosters()
    await club.judge.type("arbitrator void", standings_only=since == "nothing", **RULINGS["void"])
    assert "dropped from the standings only" in club.said
    assert ("Bilge Rats can no longer be put back" in club.said) == (since != "nothing")
    assert await club.rosters() == rosters
    assert {row[1:] for row in await club.table()} == {(0, "W0 D0 L0")}


async def test_a_void_brings_back_a_roster_that_has_since_disbanded(club, server):
    before = await club.rosters()
    await club.play()
    await changing(
        server, lambda campaign, opened: campaign.disband(opened, opened.rosters[before["Bilge Rats"].key])
    )
    await club.judge.type("arbitrator void", **RULINGS["void"])
    assert await club.rosters() == before


async def test_a_removed_player_stays_out_until_readmitted(club):
    (player,) = await values(club.judge, "arbitrator remove", "player", "bilge")
    await club.judge.type("arbitrator remove", player=player, disband=True, **WHY)
    assert list(await club.rosters()) == ["Ash Dogs"]
    await club.bob.type("league join")
    assert "An arbitrator removed you" in club.bob.told
    await club.judge.type("arbitrator readmit", **RULINGS["readmit"])
    await club.bob.type("league join")
    assert "You are in" in club.bob.told


async def test_a_new_price_is_for_this_league_and_for_purchases_to_come(club, server):
    await club.ann.type("gang show")
    card = club.ann.told
    await club.create("Ash Cup")
    assert "weapons.lasgun.cost" in await values(club.ann, "arbitrator house-rule", "setting", "cost lasgun")
    await club.judge.type(
        "arbitrator house-rule", setting="weapons.lasgun.cost", value="35", league="sump", **WHY
    )
    for league in ("sump", "ash"):
        await club.enter(server.arbitrator, "Judges", league=league)
    sump, ash = await club.rosters("sump"), await club.rosters("ash")
    assert sump["Judges"].credits == ash["Judges"].credits - 3 * 10
    await club.ann.type("gang show")
    assert club.ann.told == card

    changed = "**weapons.lasgun.cost**: 35 (shipped: 25)"
    for options in ({}, {"search": "lasgun"}):
        await club.ann.type("league house-rules", **options)
        assert changed in club.ann.told
    await club.ann.type("rules", rule="lasgun")
    assert changed in club.last.content
    await club.judge.type(
        "arbitrator house-rule", setting="weapons.lasgun.cost", value="default", league="sump", **WHY
    )
    await club.ann.type("league house-rules")
    assert "plays by the shipped rules" in club.ann.told


async def test_rules_mentions_a_figure_that_the_askers_league_has_changed(club):
    await club.judge.type("arbitrator house-rule", setting="spyrer.vow.survival", value="9", **WHY)
    await club.ann.type("rules", rule="spyrer.vow")
    assert "**spyrer.vow.survival**: 9" in club.last.content
    await club.ann.type("rules", rule="overwatch")
    assert "house rules" not in club.last.content


async def test_a_league_can_be_moved_and_deleted(club, server):
    await club.play()
    annex = server.guild.create_text_channel("annex")
    await server.arbitrator.slash(annex, "arbitrator set-up", move_here=True)
    await club.ann.type("league match")
    assert f"Match 1 is in <#{annex.id}>" in club.ann.told
    await club.judge.type("arbitrator delete")
    await club.judge.press("Delete the league", club.judge.menu)
    assert not [line for line in dump(server) if "Ash Dogs" in line or "Sump Cup" in line]
    await Club(server).create()
    assert await club.table() == []


@pytest.mark.rule("core.undo")
async def test_the_leagues_role_can_allow_an_undo_in_its_battles(club, server):
    role, holder = with_role(server, "Steward")
    await club.meet()
    await club.ann.press(BOARD, club.panel)
    battle, thread = await saved(server), server.channel.threads[0]
    first = server.ann if battle.seats[battle.to_act].user_id == server.ann.id else server.bob
    player, steward = Phone(first, thread), Phone(holder, thread)
    await player.type("battle next")
    async with server.env.bot.storage.write(server.guild.id) as db:
        await snapshots.forbid_free_undo(db, battle.id)
    await player.type("battle undo")
    await steward.press("Allow the undo")
    assert "Only the opponent" in steward.told
    await club.judge.type("arbitrator role", role=role)
    await steward.press("Allow the undo")
    assert (await saved(server)).saved == battle.saved
