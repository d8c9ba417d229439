"""The menu, its prompts and the typed shortcuts."""

import asyncio

import pytest

from bot.battles.records import StaleError
from bot.leagues import office, rosters
from rules.classic.campaign.records import Captivity
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from tests.support.battle_ui import Phone, dump, member_of, pinged, text_of
from tests.support.discord import make_server
from tests.support.gang_ui import arrange, hinted, offered, pick, selects, tap
from tests.support.league_ui import answer, settle

PURSE = 705
"""A leader, two gangers and three lasguns leave this of 1000."""


async def dogs(club):
    return (await club.rosters())["Ash Dogs"]


def kit(gang):
    return {each.name: [item.kind for item in each.items] for each in gang.members}


async def test_typed_commands_buy_move_undo_and_sell(club):
    ann = club.ann
    await ann.type("gang buy", fighter="kane", item="chainsword")
    assert f"{PURSE - 25} credits" in ann.told
    assert "Ash Dogs" in club.last.content
    assert "chainsword" in club.last.content
    await ann.type("gang equip", **{"from": "Kane", "item": "chain", "to": "Vex"})
    assert kit(await dogs(club))["Vex"] == ["lasgun", "chainsword"]
    await ann.type("gang undo", purchase="chainsword")
    assert (await dogs(club)).credits == PURSE

    await ann.type("gang sell", fighter="Dunn", item="lasgun")
    assert kit(await dogs(club))["Dunn"] == ["lasgun"]
    await tap(ann, "Yes, do it")
    gang = await dogs(club)
    assert kit(gang) == {"Kane": ["lasgun"], "Vex": ["lasgun"], "Dunn": []}
    assert PURSE < gang.credits < PURSE + 25


async def test_typed_commands_recruit_hire_rename_and_retire(club, monkeypatch):
    # Mild dice would re-roll a hired gun's repeated skill for ever.
    monkeypatch.setattr(office, "SeededDice", SeededDice)
    ann = club.ann
    await ann.type("gang recruit", type="juve", name="Pip")
    await ann.type("gang hire", type="ratskin", name="Grey")
    await ann.type("gang rename", who="Pip", name="Pippa")
    await ann.type("gang retire", fighter="Dunn")
    await tap(ann, "Cancel")
    await ann.type("gang retire", fighter="Vex")
    await tap(ann, "Yes, do it")
    await ann.type("gang rename", who="gang", name="Ember Dogs")
    assert list(kit((await club.rosters())["Ember Dogs"])) == ["Kane", "Dunn", "Pippa", "Grey"]


async def test_a_command_with_options_left_out_opens_the_menu_there(club):
    await club.ann.type("gang buy", fighter="Vex")
    assert "Basic weapons" in offered(club.ann)
    assert "Heavy weapons" not in offered(club.ann)
    await tap(club.ann, "Back")
    assert offered(club.ann) == ["Kane", "Vex", "Dunn", "Stash"]


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("gang buy", {"fighter": "Kain", "item": "sword"}, 'no fighter called "Kain"'),
        ("gang buy", {"fighter": "Vex", "item": "swrod"}, "Did you mean Sword"),
        ("gang buy", {"fighter": "Vex", "item": "heavy stubber"}, "Vex"),
        ("gang buy", {"item": "sword"}, "Fill in the fighter option"),
        ("gang undo", {}, "none to undo"),
        ("gang captives", {}, "no captives"),
        ("gang rename", {"who": "gang", "name": "Bilge Rats"}, "already has"),
        ("spyrer vow", {"vow": "Kill"}, "Ash Dogs cannot do that"),
    ],
)
async def test_a_refused_command_says_why_and_changes_nothing(club, command, options, reason):
    before, said = dump(club.server), club.said
    await club.ann.type(command, **options)
    assert reason in club.ann.told
    assert (dump(club.server), club.said) == (before, said)


async def test_suggestions_follow_the_earlier_options_and_can_be_sent_back_whole(club):
    ann = club.ann
    (vex,) = await hinted(ann, "gang buy", "fighter", "vex")
    assert await hinted(ann, "gang buy", "item", "meltagun", fighter=vex) == []
    (meltagun,) = await hinted(ann, "gang buy", "item", "meltagun", fighter="Kane")
    assert meltagun.startswith("Meltagun · 95 credits")
    places = await hinted(ann, "gang equip", "to", **{"from": "Kane", "item": "lasgun"})
    assert [each.split(" · ")[0] for each in places] == ["Vex", "Dunn", "Stash"]
    await ann.type("gang buy", fighter="Kane", item=meltagun)
    assert kit(await dogs(club))["Kane"] == ["lasgun", "meltagun"]


async def test_the_menu_stays_below_the_notes_that_it_posts(club):
    await club.ann.type("gang menu")
    await pick(club.ann, "Buy weapons and gear", "Kane", "Pistols", "Stub gun", "Stub gun")
    assert kit(await dogs(club))["Kane"] == ["lasgun", "stub-gun", "stub-gun"]
    assert club.ann.private() == club.ann.seen()[-1:]


async def test_from_another_channel_the_notes_go_to_the_league_and_are_repeated_in_private(club):
    ann = Phone(club.server.ann, club.server.guild.create_text_channel("bar"))
    await ann.type("gang buy", fighter="Kane", item="sword")
    assert "sword" in club.last.content
    assert "sword" in ann.menu.content
    assert ann.public() == []


async def test_a_stale_menu_or_form_does_nothing_and_is_brought_up_to_date(club):
    ann = club.ann
    await ann.type("gang recruit")
    form = await pick(ann, "Juve")
    await ann.type("gang buy", fighter="Kane", item="sword")
    old = ann.menu
    await ann.type("gang buy", fighter="Kane", item="sword")
    before = dump(club.server)
    await ann.member.submit_modal(form, {"text": "Pip"})
    lowest = selects(old)[-1]
    await ann.member.select(old, [lowest.options[0].value], custom_id=lowest.custom_id)
    assert dump(club.server) == before
    for message in ann.private()[:2]:
        assert "out of date" in message.content
        assert f"{PURSE - 20} credits" in text_of(message)


async def test_a_prompt_comes_before_anything_else_and_outlives_a_restart(club, make_bot):
    ann = club.ann
    await club.meet()
    await club.fill_report(ann, "Ash Dogs")
    await club.bob.press("Confirm", club.panel)
    prompt = (await dogs(club)).prompt
    await ann.type("gang buy", fighter="Vex", item="sword")
    assert "Nothing was done" in ann.told
    earlier = ann.menu
    await ann.type("gang menu")
    assert prompt.text in ann.told

    await club.server.env.restart_bot(make_bot())
    await answer(ann, ann.menu, verb="roster-answer")
    assert (await dogs(club)).prompt != prompt
    before = dump(club.server)
    await answer(ann, earlier, verb="roster-answer")
    assert dump(club.server) == before
    assert any("out of date" in message.content for message in ann.private())


async def test_of_two_clicks_at_once_only_one_counts(club):
    member = member_of(club.server, club.server.ann)
    held = await rosters.own_by_id(member, 1)
    clicks = [rosters.act(member, 1, held.row.revision, ["recruit", "juve"], "") for _ in range(2)]
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert [type(each) for each in results] == [rosters.Changed, StaleError]
    assert (await dogs(club)).credits == PURSE - 25


async def test_the_sequence_after_a_game_is_a_run_of_taps_in_one_message(club):
    await club.meet()
    await club.ann.type("gang buy", fighter="Kane", item="sword")
    assert "in a match" in club.ann.told
    await club.ann.type("gang disband")
    await tap(club.ann, "Yes, disband")
    assert "in a match" in club.ann.told
    await club.fill_report(club.ann, "Ash Dogs")
    await club.bob.press("Confirm", club.panel)

    await club.bob.type("gang menu")
    assert (await club.rosters())["Bilge Rats"].prompt.text in club.bob.told
    await settle(club.bob)
    gang = (await club.rosters())["Bilge Rats"]
    assert (gang.prompt, gang.games) == (None, 1)
    assert gang.credits > PURSE
    assert len(club.bob.private()) == 1


async def test_nobody_changes_anothers_gang(club):
    await club.ann.type("gang show", public=True)
    before = dump(club.server)
    for phone in (club.bob, club.judge):
        await phone.press("Menu", club.last)
        assert "not yours" in phone.told
    bob = member_of(club.server, club.server.bob)
    revision = (await rosters.by_id(bob, 1)).row.revision
    for change in (rosters.act(bob, 1, revision, ["recruit", "juve"], ""), rosters.disband(bob, 1, revision)):
        with pytest.raises(RefusalError, match="not yours"):
            await change
    assert dump(club.server) == before


async def test_another_server_sees_nothing(club):
    other = make_server(club.server.env)
    phone = Phone(other.arbitrator, other.channel)
    await phone.type("league create", name="Sump Cup")
    assert await hinted(phone, "gang show", "gang") == []
    await phone.type("gang show", gang="Ash Dogs")
    assert "no gang called" in phone.told


async def test_a_ransom_is_named_and_paid(club):
    rats = (await club.rosters())["Bilge Rats"]
    held = Captivity(holder=rats.key, holder_name=rats.name, since=0)
    await arrange(club, "Ash Dogs", lambda _, gang: setattr(gang.members[1], "captivity", held))
    (prisoner,) = await hinted(club.bob, "gang captives", "captive")
    await club.bob.type("gang captives", captive=prisoner)
    await pick(club.bob, "Name a ransom", typed="lots")
    assert "lots" in club.bob.menu.content
    await pick(club.bob, "Name a ransom", typed="40")
    await club.ann.type("gang captives", captive="Vex")
    await pick(club.ann, "Pay the ransom of 40")
    gangs = await club.rosters()
    assert (gangs["Ash Dogs"].credits, gangs["Bilge Rats"].credits) == (PURSE - 40, PURSE + 40)
    assert len(gangs["Ash Dogs"].present) == 3


async def test_hostile_names_stay_plain_text(club):
    ann, since = club.ann, len(club.server.env.http_requests)
    await ann.type("gang rename", who="gang", name="@everyone")
    await ann.type("gang rename", who="Kane", name="**x**")
    await ann.type("gang rename", who="Vex", name=f"<@{club.server.bob.id}>")
    for command in ("gang show", "gang history", "gang menu"):
        await ann.type(command)
    await ann.type("gang retire", fighter="**x**")
    await ann.type("gang disband")
    shown = "\n".join(map(text_of, ann.seen()))
    assert r"\*\*x\*\*" in shown
    assert not any(live in shown for live in ("@everyone", "**x**", f"<@{club.server.bob.id}>"))
    assert pinged(club.server, since) == []
