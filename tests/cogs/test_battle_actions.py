"""Single actions in a classic battle that is laid out by hand, with scripted dice."""

import pytest

from rules.core.geometry import Point
from rules.spyrer.defences import new_counter
from tests.support.arena import Arena
from tests.support.battle_ui import Phone, dump, labels, log_of, menu_of, saved, stage


def street(**terrain):
    """Kane stands in C11, facing Grub in K11."""
    arena = Arena(**terrain)
    arena.add(0, "Kane", (5, 21), weapons=["lasgun"])
    arena.add(0, "Vex", (5, 31), weapons=["autogun"])
    arena.add(1, "Grub", (21, 21), weapons=["shotgun"])
    return arena


async def fighter(server, name):
    return next(each for each in (await saved(server)).state.fighters if each.name == name)


@pytest.mark.parametrize("where", ["panel", "menu"])
async def test_a_restart_in_a_move_that_a_sentry_gun_interrupted(server, make_bot, dice, where):
    arena = Arena("home-defence")
    arena.add(0, "Kane", (5, 21))
    counter = new_counter(1, arena.add(1, "Lucan", (45, 45), "orrus"))
    counter.at, counter.condition = Point(13, 15), "standing"
    arena.state.fighters.append(counter)
    ann = await stage(server, arena)
    await ann.press("Play by hand")
    dice.extend([2, 2, 1])  # A sentry gun pops up, and misses.
    await ann.fill("Type a square", to="G11")
    assert "Sentry gun 1 fires at Kane" in ann.panel.content
    assert (await fighter(server, "Kane")).at.x < 13
    paused, old = await saved(server), getattr(ann, where)
    assert labels(old, "side") == ["Carry on", "Stop here"]

    await server.env.restart_bot(make_bot())
    await ann.press("Carry on", old)
    assert (await fighter(server, "Kane")).at == Point(13, 21)
    assert (await saved(server)).dice_position == paused.dice_position
    assert sum("fires at" in entry.event.text for entry in await log_of(server)) == 1
    assert "End turn" in labels(ann.panel)


@pytest.mark.parametrize(
    ("command", "words", "said"),
    [
        ("move", {"fighter": "Kane", "to": "C1"}, 'C1 is 20" away; Kane runs 8"'),
        ("move", {"fighter": "Kane", "to": "Z99"}, "off the board"),
        ("move", {"fighter": "Kaen", "to": "D11"}, "Did you mean Kane?"),
        ("move", {"fighter": "Grub", "to": "D11"}, "Grub is not one of yours"),
        ("shoot", {"fighter": "Kane", "target": "Vex"}, "on your own side"),
        ("shoot", {"fighter": "Kane", "target": "Grub", "weapon": "bazooka"}, "lasgun"),
        ("hide", {"fighter": "Kane"}, "Grub"),
        ("place", {"fighter": "Kane", "to": "D11"}, "set"),
        ("order", {"order": "dance"}, "Advance"),
        ("act", {"action": "@everyone"}, "@\u200beveryone"),
    ],
)
async def test_an_illegal_command_is_explained_in_private_and_changes_nothing(server, command, words, said):
    ann = await stage(server, street())
    before = dump(server), ann.panel.id
    await ann.type(f"battle {command}", **words)
    assert said in ann.told
    assert (dump(server), ann.panel.id) == before


async def test_each_typed_word_reaches_the_game(server):
    ann = await stage(server, street())
    await ann.type("battle move", fighter="ka", to="d 11", facing="south")
    kane = await fighter(server, "Kane")
    assert (kane.at, kane.facing, kane.turn.pace) == (Point(7, 21), 180, "walk")
    await ann.type("battle undo")
    await ann.type("battle move", fighter="Kane", to="Grub", pace="walk")
    assert (await fighter(server, "Kane")).at.x == pytest.approx(9, abs=0.5)
    await ann.type("battle face", fighter="Vex", toward="north")
    await ann.type("battle overwatch", fighter="Vex")
    vex = await fighter(server, "Vex")
    assert (vex.facing, vex.overwatch) == (0, True)


async def test_a_typed_charge(server):
    arena = street()
    arena.add(1, "Lump", (11, 31))
    ann = await stage(server, arena)
    assert [hint["value"] for hint in await ann.hints("battle charge", "target", fighter="Vex")] == ["Lump"]
    await ann.type("battle charge", fighter="Vex", target="lump")
    assert (await fighter(server, "Vex")).foes == ["Lump"]


async def test_a_suggestion_still_works_when_discord_sends_its_whole_text(server):
    ann = await stage(server, street())
    who = (await ann.hints("battle move", "fighter", "kane"))[0]["name"]
    where = (await ann.hints("battle move", "to", fighter=who))[0]["name"]
    await ann.type("battle move", fighter=who, to=where)
    assert (await fighter(server, "Kane")).turn.moved


async def test_targets_show_their_odds_and_why_shows_the_dice(server, dice):
    ann = await stage(server, street())
    # BS3 needs 4+, and a lasgun has no modifier at long range.
    (hint,) = await ann.hints("battle shoot", "target", fighter="Kane")
    assert "50% to hit" in hint["name"]
    await ann.press("Play by hand")
    await ann.press("To shooting", ann.menu)
    assert "50% to hit" in menu_of(ann.menu, "main").options[0].description
    dice.append(3)
    await ann.pick("main")
    assert "needs 4+" in ann.panel.content
    await ann.press("Why?")
    assert "D6: 3" in ann.told


async def test_a_form_that_was_open_during_a_restart_still_works(server, make_bot):
    ann = await stage(server, street())
    await ann.press("Play by hand")
    form = await ann.press("Type a square", ann.menu)
    await server.env.restart_bot(make_bot())
    await server.ann.submit_modal(form, {"to": "D12"})
    assert (await fighter(server, "Kane")).at == Point(7, 23)
    assert "Vex" in menu_of(ann.menu, "main").placeholder


@pytest.mark.parametrize(
    ("way", "most"),
    [(Phone.play_turn_by_hand, 25), (Phone.play_turn_by_group_orders, 3)],
    ids=["hand", "group"],
)
async def test_ten_fighters_all_move_and_shoot_within_the_interaction_budget(server, dice, way, most):
    arena = Arena()
    for number in range(10):
        arena.add(0, f"Ganger {'ABCDEFGHIJ'[number]}", (10, 6 + 4 * number), weapons=["lasgun"])
        arena.add(1, f"Grub {'ABCDEFGHIJ'[number]}", (28, 6 + 4 * number))
    ann = await stage(server, arena)
    dice.extend([1] * 200)
    ann.taps, since = 0, len(await log_of(server))
    await way(ann)
    assert ann.taps <= most
    assert (await saved(server)).state.turn == 3
    said = [entry.event.text for entry in (await log_of(server))[since:]]
    assert sum(" moves " in text and text.startswith("Ganger") for text in said) == 10
    assert sum("fires" in text and text.startswith("Ganger") for text in said) == 10
