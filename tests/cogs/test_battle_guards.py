"""Presses and commands that must change nothing, and posts that Discord refuses."""

import discord
import pytest

from tests.support.battle_ui import AUTO, Phone, duel, dump, labels, log_of, saved, solo, text_of
from tests.support.drill import SECRET, Drill


@pytest.fixture(autouse=True)
def _drill(monkeypatch):
    Drill().install(monkeypatch)


async def refused(server, phone, attempt):
    """What the member is told in private, having changed nothing that is saved or that others see."""
    before = dump(server), [(each.id, text_of(each)) for each in phone.public()]
    told = {(each.id, each.content) for each in phone.private()}
    await attempt
    assert (dump(server), [(each.id, text_of(each)) for each in phone.public()]) == before
    assert (phone.private()[-1].id, phone.private()[-1].content) not in told
    return phone.told


async def test_a_double_click_acts_once(server):
    ann = await solo(server, "drill")
    panel = ann.panel
    await ann.press("End turn", panel)
    assert (await saved(server)).state.turn == 3
    assert "out of date" in await refused(server, ann, ann.press_again("End turn", panel))


async def test_a_menu_goes_away_when_its_player_plays_on_without_it(server):
    ann = await solo(server, "drill")
    for play_on in (lambda: ann.type("battle move", fighter="R2", to="A1"), lambda: ann.press("End turn")):
        await ann.press("Play by hand")
        await ann.press("Play by hand")
        assert len(ann.private()) == 1
        await play_on()
        assert ann.private() == []


async def test_a_stale_menu_is_refused_and_brought_up_to_date(server, make_bot):
    ann = await solo(server, "drill")
    await ann.press("Play by hand")
    menu = ann.menu
    await server.env.restart_bot(make_bot())
    await ann.type("battle move", fighter="R2", to="A1")
    assert "out of date" in await refused(server, ann, ann.pick("main", message=menu))
    await ann.pick("main")
    assert [piece.steps for piece in (await saved(server)).state.pieces] == [1, 1, 0, 0]


@pytest.mark.parametrize("label", ["End turn", AUTO, "Play by hand", "Undo", "Concede"])
async def test_an_onlooker_cannot_play(server, label):
    bob = Phone(server.bob, (await solo(server, "drill")).channel)
    assert "not playing in battle 1" in await refused(server, bob, bob.press(label))


async def test_the_opponent_cannot_play_out_of_turn(server):
    _, bob = await duel(server, "drill")
    assert "not your turn" in await refused(server, bob, bob.press("End turn"))
    assert "not your turn" in await refused(server, bob, bob.press(AUTO))
    assert "not your turn" in await refused(server, bob, bob.type("battle hide", fighter="B1"))


async def test_a_command_refused_part_way_is_taken_back_whole(server):
    ann = await solo(server, "drill")
    assert "already acted" in await refused(server, ann, ann.type("battle face", fighter="R1", toward="east"))


async def test_dice_stand_when_the_rest_of_a_command_is_refused(server):
    ann = await solo(server, "drill")
    await ann.type("battle overwatch", fighter="R1")
    assert "That much stands" in ann.told
    assert "already acted" in ann.told
    assert (await saved(server)).dice_position == 1


async def test_a_finished_battle_takes_no_more_presses(server):
    ann = await solo(server, "drill")
    panel = ann.panel
    await ann.play_out()
    assert "is over" in await refused(server, ann, ann.press_again(AUTO, panel))
    assert "no battle running" in await refused(server, ann, ann.type("battle end"))


async def test_conceding_needs_a_confirmation_and_works_out_of_turn(server):
    ann, bob = await duel(server, "drill")
    before = dump(server)
    await bob.press("Concede")
    await bob.press("Fight on", bob.menu)
    assert dump(server) == before
    await bob.type("battle concede")
    await bob.press("Yes, concede", bob.menu)
    assert ann.over
    assert f"Victory for {server.ann.mention}" in ann.public()[-1].content


async def test_a_secret_reaches_only_its_side_until_the_battle_is_over(server):
    ann, bob = await duel(server, "drill")
    await ann.type("battle hide", fighter="R1")
    assert SECRET in ann.told
    await ann.type("battle move", fighter="R2", to="A1")
    await ann.press("End turn")
    await bob.type("battle log")
    await bob.press("Why?", bob.menu)
    assert "Red 2 steps" in bob.told
    assert SECRET not in "".join(map(text_of, bob.seen()))
    await ann.type("battle concede")
    await ann.press("Yes, concede", ann.menu)
    await bob.type("battle log")
    assert SECRET in bob.told


async def test_a_post_that_failed_is_made_good_without_playing_again(server):
    ann = await solo(server, "drill")
    server.env.inject_error("POST", "/channels/*/messages", status=400)
    await ann.type("battle shoot", fighter="R1", target="B1")
    assert "is saved" in ann.told
    await ann.type("battle map")
    (throw,) = (entry.event.text for entry in await log_of(server) if entry.event.rolls)
    (panel,) = ann.panels()
    assert throw in panel.content


async def test_a_deleted_panel_comes_back(server):
    ann = await solo(server, "drill")
    await ann.panel.delete()
    await ann.type("battle map")
    assert "End turn" in labels(ann.panel)


async def test_no_battle_starts_where_maps_cannot_be_posted(server):
    denied = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    ann = Phone(server.ann, server.guild.create_text_channel("bare", overwrites=denied))
    await ann.type("battle solo", scenario="drill")
    assert "Attach Files" in ann.told
    await ann.type("battle end")
    assert "no battle running" in ann.told


async def test_a_battle_stays_in_a_channel_that_allows_no_threads(server):
    denied = {server.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    ann = Phone(server.ann, server.guild.create_text_channel("flat", overwrites=denied))
    await ann.type("battle solo", scenario="drill")
    assert not ann.channel.threads
    assert AUTO in labels(ann.panel)


async def test_of_two_battles_a_command_goes_to_the_one_it_is_typed_in(server):
    first, _ = await solo(server, "drill"), await solo(server, "drill")
    await first.type("battle end")
    assert [(await saved(server, number)).state.turn for number in (1, 2)] == [3, 1]
    outside = Phone(server.ann, server.channel)
    assert "battle 1 (drill) and battle 2" in await refused(server, outside, outside.type("battle end"))


async def test_in_a_shared_channel_the_map_command_switches_battles(server):
    server.env.bot.use_threads = False
    ann, _ = await solo(server, "drill"), await solo(server, "drill")
    await ann.type("battle end")
    await ann.type("battle map", battle="1")
    await ann.type("battle end")
    await ann.type("battle end")
    assert [(await saved(server, number)).state.turn for number in (1, 2)] == [5, 3]
