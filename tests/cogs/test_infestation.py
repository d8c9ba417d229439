"""Water Guild Infestation on the board, as members play it."""

import pytest

from bot.battles import store
from rules.core.geometry import Point
from tests.support.battle_ui import (
    AUTO,
    Phone,
    duel,
    dump,
    labels,
    log_of,
    menu_of,
    saved,
    solo,
    stage,
    text_of,
)
from tests.support.pond import Pond


def choice(message, verb, label):
    return next(each.value for each in menu_of(message, verb).options if label in each.label)


async def take(phone, label, verb="main"):
    await phone.pick(verb, choice(phone.menu, verb, label))


async def story(server):
    return "\n".join(entry.event.text for entry in await log_of(server))


async def test_a_solo_game_from_the_first_command_to_the_rewards(server):
    ann = await solo(server, "water-guild", force="goliath", enemy="cawdor")
    assert "Round 1" in ann.panel.content
    assert labels(ann.panel, "group") == ["Attack", "Loot", "Take cover"]
    for order in ("Attack", "Loot", "Take cover"):
        await ann.press(order)
    await ann.play_out()
    state = (await saved(server)).state
    assert state.result
    assert all(fighter.xp >= 1 for fighter in state.fighters)
    assert "Everyone who took part earns 1 XP." in "".join(each.content for each in ann.public())


async def test_two_members_set_up_by_hand_and_take_turns_to_the_end(server):
    phones = await duel(server, "water-guild", accept="Accept and deploy by hand", deploy="by hand")
    placed = 0
    while not (battle := await saved(server)).state.turn:
        phone = next(each for each in phones if battle.side_of(each.member.id) == battle.to_act)
        if "Play by hand" not in labels(phone.panel):
            await phone.press(labels(phone.panel)[0])
            continue
        await phone.press("Play by hand")
        if battle.state.question:
            assert "Second Wind" not in text_of(phone.panel)
            await phone.pick("side")
        elif battle.state.placing.zone == "casket":
            await phone.pick("main")
            placed += 1
        else:
            await take(phone, "Hold in reserve", "other")
            await phone.press("Finish deploying", phone.menu)
    assert placed == 6
    assert [len(camp.cards) >= 2 for camp in battle.state.camps] == [True, True]
    assert sum(each.condition == "reserve" for each in battle.state.fighters) == 2
    assert "to place Tentacle 1" in phones[0].panel.content
    for _ in range(12):
        battle = await saved(server)
        await next(each for each in phones if battle.side_of(each.member.id) == battle.to_act).press(AUTO)
    assert "place Tentacle 2" in await story(server)
    await phones[0].type("battle concede")
    await phones[0].press("Yes, concede", phones[0].menu)
    assert phones[0].over
    assert "bottled out, and lose 1 reputation" in await story(server)


def standoff(**keywords):
    pond = Pond(**keywords)
    pond.add(0, "Kane", (5, 21), weapons=["lasgun", "axe"], w=3)
    pond.add(0, "Vex", (5, 31), weapons=["autogun"])
    pond.add(1, "Grub", (21, 21))
    pond.state.camps[1].resting = True
    return pond


async def test_the_private_menu_lasts_through_an_activation_and_the_bots_answer(server, dice):
    ann = await stage(server, standoff(), "water-guild")
    await ann.press("Play by hand")
    await ann.pick("menu", "Kane")
    shot = next(each for each in menu_of(ann.menu, "main").options if "Shoot Grub" in each.label)
    assert shot.description == '67% to hit · 15" · 1 action'
    menu = ann.menu.id
    dice.extend([1, 2])
    await take(ann, "Shoot Grub")
    assert "Kane of Reds has 1 action left" in ann.menu.content
    await ann.fill("Type a square", to="C9")
    assert (await saved(server)).state.fighters[2].at == Point(5, 17)
    assert ann.menu.id == menu
    assert "Reds to activate" in ann.menu.content


async def test_typed_commands_and_their_refusals(server, dice):
    ann = await stage(server, standoff(), "water-guild")
    before = dump(server)
    await ann.type("battle move", fighter="kane", to="J16")
    assert 'two Moves take Kane 10"' in ann.told
    await ann.type("battle charge", fighter="Kane", target="Grub")
    assert 'The longest charge is 8"' in ann.told
    await ann.type("battle overwatch", fighter="Kane")
    assert "no overwatch" in ann.told
    assert dump(server) == before
    hints = await ann.hints("battle shoot", "target", fighter="Kane")
    assert [hint["value"] for hint in hints] == ["Grub"]
    await ann.type("battle move", fighter="Kane", to="Grub", pace="walk")
    await ann.type("battle move", fighter="Vex", to="C15")
    assert "Kane is part-way through an activation" in ann.told
    await ann.type("battle hide", fighter="Kane")
    assert (await saved(server)).state.fighters[2].condition == "pinned"
    await ann.type("battle fighter", fighter="larvae")
    assert "underground" in ann.told


def bleeding():
    """Kane is about to move into a tentacle's reach, and his player places the Larvae by hand."""
    pond = standoff(larvae=True)
    pond.tentacle((13, 21))
    pond.state.orders[0].update({"larvae": "hand", "reactions": "ask"})
    return pond


STRUCK = (6, 1, 2, 1, 5)
"""The tentacle strikes, does not knock back and wounds; a flesh wound; the Larvae comes."""


async def test_a_restart_twice_in_the_middle_of_the_larvaes_turn_loses_nothing(server, dice, make_bot):
    ann = await stage(server, bleeding(), "water-guild")
    dice.extend(STRUCK)
    await ann.type("battle move", fighter="Kane", to="E11")
    assert "to place Sump Larvae" in ann.panel.content

    await server.env.restart_bot(make_bot())
    await ann.press("Play by hand")
    dice.extend([1, 2, 3, 3])
    await ann.pick("main")
    assert "Kane strikes back at Sump Larvae. With what?" in ann.panel.content

    await server.env.restart_bot(make_bot())
    dice.extend([5, 6, 1])
    await ann.press("Axe")
    told = await story(server)
    assert told.count("its prey is in base contact: Fight.") == told.count("Sump Larvae attacks Kane") == 1
    state = (await saved(server)).state
    assert (state.others[0].wounds, state.activation.actions, state.agenda, list(dice)) == (3, 1, [], [])


@pytest.mark.faults
async def test_a_crash_while_the_larvae_acts_leaves_the_battle_as_it_was(server, dice, make_bot, monkeypatch):
    pond = bleeding()
    pond.state.orders[0].clear()
    ann = await stage(server, pond, "water-guild")
    before, turn = dump(server), [*STRUCK, 1, 2, 3, 3, 1]

    async def power_cut(*_):
        raise OSError("power cut")

    with monkeypatch.context() as patch:
        patch.setattr(store, "append", power_cut)
        dice.extend(turn)
        await ann.type("battle move", fighter="Kane", to="E11")
    assert [type(error.original) for error in server.env.errors] == [OSError]
    await server.env.restart_bot(make_bot())
    assert dump(server) == before
    dice.extend(turn)
    await Phone(server.ann, ann.channel).type("battle move", fighter="Kane", to="E11")
    assert (await story(server)).count("Sump Larvae attacks Kane") == 1


async def test_standing_orders_open_on_the_battles_own_game(server):
    ann = await solo(server, "water-guild")
    await ann.press("Standing orders")
    assert "Placing the Sump Larvae" in ann.told
    assert "Overwatch fire" not in ann.told
    await ann.pick("orders", "modern/larvae")
    await ann.pick("orders-set", "modern/larvae:hand")
    assert (await saved(server)).state.orders[0] == {"larvae": "hand"}
    await ann.press("Classic Necromunda", ann.menu)
    assert "Overwatch fire" in ann.told
