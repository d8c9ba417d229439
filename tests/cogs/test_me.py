from tests.support.battle_ui import Phone, duel, saved, solo, text_of


async def test_an_order_chosen_by_menu_holds_in_the_next_battle_and_for_nobody_else(server, make_bot):
    ann, bob = Phone(server.ann, server.channel), Phone(server.bob, server.channel)
    await ann.type("me orders")
    await bob.type("me orders")
    default = bob.told
    await ann.pick("orders", "classic/overwatch")
    await server.env.restart_bot(make_bot())
    await ann.pick("orders-set", "classic/overwatch:hold")
    await bob.type("me orders")
    assert ann.told != bob.told == default
    assert ann.public() == []
    await solo(server, "gang-fight")
    assert (await saved(server)).state.orders[0]["overwatch"] == "hold"


async def test_an_order_reaches_a_running_battle_in_secret_and_leaves_its_buttons_good(server):
    playing, waiting = await duel(server)
    await waiting.type("me orders", order="classic/overwatch", choice="hold")
    battle = await saved(server)
    assert battle.state.orders[battle.side_of(waiting.member.id)]["overwatch"] == "hold"
    await playing.press("End turn")
    assert (await saved(server)).state.turn == battle.state.turn + 1
    await playing.type("battle log")
    await waiting.type("battle log")
    assert "Standing order," in waiting.told
    assert "Standing order," not in "".join(map(text_of, playing.seen()))


async def test_orders_and_their_choices_are_suggested(server):
    ann = Phone(server.ann, server.channel)
    assert "classic/overwatch" in [hint["value"] for hint in await ann.hints("me orders", "order", "overw")]
    choices = await ann.hints("me orders", "choice", order="classic/overwatch")
    assert "hold" in [hint["value"] for hint in choices]


async def test_a_wrong_choice_is_explained(server):
    ann = Phone(server.ann, server.channel)
    await ann.type("me orders", order="classic/overwatch", choice="dance")
    assert 'no choice called "dance"' in ann.told
    await ann.type("me orders", choice="hold")
    assert "which order" in ann.told
