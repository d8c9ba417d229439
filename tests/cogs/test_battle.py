"""Classic battles from the first command to the result."""

import hashlib
import re

import pytest

from bot.battles import starting
from rules.games import scenarios
from tests.support.battle_ui import (
    AUTO,
    Phone,
    duel,
    labels,
    log_of,
    menu_of,
    pinged,
    saved,
    solo,
    text_of,
    watch_maps,
)


@pytest.fixture(autouse=True)
def _repeatable(request, monkeypatch):
    """These tests hold for any dice. A seed only makes a failure happen again."""
    monkeypatch.setattr(starting, "new_seed", lambda: request.node.name)


async def assert_finished(server, phone):
    battle, last = await saved(server), phone.public()[-1]
    assert last.content.startswith("Battle over")
    assert battle.state.result.text in last.content
    assert [each.filename for each in last.attachments] == ["map.png", f"battle-{battle.id}-log.txt"]
    assert phone.panels() == []
    reported = "\n".join(message.content for message in phone.public()).replace("\\", "")
    public = [entry.event for entry in await log_of(server) if entry.event.private_to is None]
    position = 0
    for event in public:
        position = reported.index(event.text, position) + len(event.text) if not event.heading else position


async def test_a_whole_battle_by_buttons_and_menus_alone(server):
    ann = await solo(server)
    assert ann.channel.is_thread
    picks = await ann.play_turn_by_hand()
    assert picks
    while not ann.over:
        await ann.play_turn_by_group_orders()
        if not ann.over:
            await ann.play_turn_by_hand()
    await assert_finished(server, ann)


async def type_a_turn(server, phone):
    """Charge or close in, then shoot, with the names that the suggestions give."""

    async def suggested(command, option, **filled):
        return [hint["value"] for hint in await phone.hints(f"battle {command}", option, **filled)]

    async def still_playing():
        while (battle := await saved(server)).state.question:
            await phone.type("battle act", action=(await suggested("act", "action"))[0])
        return not battle.over and battle.state.turn == turn

    async def waiting():
        hints = await phone.hints("battle move", "fighter", "to act")
        return [hint["value"] for hint in hints if hint["name"].endswith("to act")]

    turn = (await saved(server)).state.turn
    for fighter in await waiting():
        if not await still_playing():
            return
        if targets := await suggested("charge", "target", fighter=fighter):
            await phone.type("battle charge", fighter=fighter, target=targets[0])
        elif places := await suggested("move", "to", fighter=fighter):
            await phone.type("battle move", fighter=fighter, to=places[0])
    if await still_playing():
        await phone.type("battle next")
    for fighter in await waiting() if await still_playing() else ():
        if await still_playing() and (targets := await suggested("shoot", "target", fighter=fighter)):
            await phone.type("battle shoot", fighter=fighter, target=targets[0])
    if await still_playing():
        await phone.type("battle end")


async def test_a_whole_battle_by_typed_commands_none_of_whose_suggestions_is_refused(server):
    ann = await solo(server, "gang-fight")
    while not ann.over:
        await type_a_turn(server, ann)
        assert [text_of(message) for message in ann.private()] == []
    await assert_finished(server, ann)


@pytest.mark.parametrize("scenario", scenarios())
@pytest.mark.parametrize("side", [0, 1])
async def test_every_side_of_every_scenario_can_be_set_up_by_hand(server, scenario, side):
    ann = await solo(server, scenario, side=scenarios()[scenario][1].roles[side], deploy="by hand")
    for _ in range(40):
        await ann.answer_questions()
        before = await saved(server)
        if before.state.turn:
            break
        await ann.press("Play by hand")
        if menus := [verb for verb in ("main", "side") if menu_of(ann.menu, verb)]:
            await ann.pick(menus[0])
        elif before.state.question:
            await ann.press(labels(ann.menu, "side")[0], ann.menu)
        assert not menus or (await saved(server)).saved != before.saved
        for label in ("Fill the empty division", "Ready", "Finish deploying"):
            if not before.state.question and not ann.over and label in labels(ann.panel):
                await ann.press(label)
    battle = await saved(server)
    assert battle.state.turn
    assert battle.over or battle.to_act == side


async def test_two_members_are_pinged_in_turn_and_can_check_the_dice(server):
    phones = await duel(server, "home-defence")
    battle = await saved(server)
    while not battle.over:
        (phone,) = (each for each in phones if battle.side_of(each.member.id) == battle.to_act)
        since = len(server.env.http_requests)
        await phone.type("battle auto")
        battle = await saved(server)
        waited_for = set() if battle.over else {battle.seats[battle.to_act].user_id}
        assert set(pinged(server, since)) == waited_for - {phone.member.id}
    await assert_finished(server, phone)

    seed = re.search(r"seed was `(.+)`", phone.public()[-1].content)[1]
    promised = "".join(message.content for message in server.channel.history())
    assert hashlib.sha256(seed.encode()).hexdigest() in promised
    assert seed not in promised + "".join(message.content for message in phone.public()[:-1])
    log = await log_of(server)
    rolled = [(sides, face) for entry in log for sides, faces in entry.event.rolls for face in faces]
    assert len(rolled) == battle.dice_position
    for number, (sides, face) in enumerate(rolled):
        assert face == int(hashlib.sha256(f"{seed}:{number}".encode()).hexdigest(), 16) % sides + 1


async def test_a_menu_is_numbered_like_its_private_map_and_the_public_map_has_no_numbers(server, monkeypatch):
    ann = await solo(server)
    maps = watch_maps(monkeypatch)
    await ann.press("Play by hand")
    options = menu_of(ann.menu, "main").options
    numbered = [int(match[1]) for option in options if (match := re.match(r"(\d+)\. ", option.label))]
    assert numbered == [pin.number for pin in maps[0].pins] != []
    await ann.pick("main", numbered[-1] - 1)
    assert not maps[-1].pins


async def test_who_a_counter_is_tied_to_is_shown_only_to_the_spyrers(server):
    await duel(server, "home-defence")
    channel = server.channel.threads[0]
    for member, knows in [(server.ann, False), (server.bob, True), (server.arbitrator, False)]:
        phone = Phone(member, channel)
        await phone.type("battle fighter", fighter="counter 1")
        assert "T5 W2" in phone.told
        assert ("Tied to" in phone.told) is knows


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"scenario": "home-defense"}, "Did you mean"),
        ({"scenario": "home-defence", "side": "umpire"}, "Choose Attackers or Spyrers"),
        ({"scenario": "home-defence", "force": "goliath", "enemy": "escher"}, "Spyrer"),
        ({"scenario": "gang-fight", "board": "x" * 200}, "more than 100 characters"),
    ],
)
async def test_a_wrong_set_up_is_explained_in_private(server, options, said):
    ann = Phone(server.ann, server.channel)
    await ann.type("battle solo", **options)
    assert said in ann.told
    assert ann.public() == []


async def test_choosing_the_spyrer_force_takes_the_spyrers_side(server):
    ann = await solo(server, "Home Defence", force="Spyrer", board="generated", difficulty="random")
    battle = await saved(server)
    assert [seat.bot for seat in battle.seats] == ["random", None]
    assert battle.over or AUTO in labels(ann.panel)


async def test_the_set_up_is_suggested(server):
    ann = Phone(server.ann, server.channel)

    async def values(option, typed="", **filled):
        return [hint["value"] for hint in await ann.hints("battle solo", option, typed, **filled)]

    assert (await values("scenario"))[0] == "home-defence"
    assert await values("side", scenario="home-defence") == ["Attackers", "Spyrers"]
    assert (await values("force", "goli", scenario="gang-fight"))[0] == "goliath"
    assert "generated" in await values("board", scenario="ambush")
    assert await values("side", scenario="nonsense") == []
