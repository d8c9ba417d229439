"""Scenarios with an objective, from Discord."""

from tests.support.battle_ui import saved, solo


async def test_a_raider_leaves_by_a_typed_word_and_the_panel_says_so(server):
    ann = await solo(server, "the-raid")
    assert "the gateway at" in ann.panel.content
    assert "no alarm yet" in ann.panel.content
    raiders = [each for each in (await saved(server)).state.fighters if each.side == 0 and each.present]
    await ann.type("battle move", fighter=raiders[0].name, to="exit")
    assert "1 left the table" in ann.panel.content
    await ann.type("battle move", fighter=raiders[0].name, to="exit")
    assert "is not on the table" in ann.told
