"""Battlefleet Gothic on the star map, as members play it."""

import pytest

from bot.battles import starting
from bot.render.stars import frame
from rules.core.geometry import Point
from rules.gothic.state import Subplot
from tests.support.battle_ui import duel, dump, labels, log_of, menu_of, saved, solo, stage, text_of
from tests.support.void import EAST, NORTH, Void

DOZEN = [(30 + 4 * (n % 3), 50 + 4 * (n // 3)) for n in range(12)]


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setattr(starting, "new_seed", lambda: "the void")


async def take(phone, label, verb="main"):
    await phone.pick(
        verb, next(each.value for each in menu_of(phone.menu, verb).options if label in each.label)
    )


async def story(server):
    return "\n".join(entry.event.text for entry in await log_of(server))


async def ships(server):
    return (await saved(server)).state.ships


async def staged(server, void):
    return await stage(server, void, "fleet-engagement")


def cruisers():
    """Resolute (A) has Spite (B) closing on her starboard beam, 25 cm off once she has made 10 cm."""
    void = Void()
    void.add(0, "lunar", (50, 50), name="Resolute")
    void.add(1, "murder", (60, 75), NORTH, name="Spite")
    return void


async def test_a_solo_battle_from_the_first_command_to_the_end(server):
    ann = await solo(server, "cruiser-clash", force="imperial", enemy="tyranids")
    assert labels(ann.panel, "group") == ["Engage", "Close in", "Broadsides", "Fall back", "Fire at will"]
    assert await ann.play_turn_by_hand() >= 3
    for label in ("Broadsides", "Fire at will", "End turn"):
        await ann.press(label)
    await ann.play_out()
    state, told = (await saved(server)).state, await story(server)
    assert state.result.text in ann.public()[-1].content
    assert all(fleet.damage_taken for fleet in state.fleets)
    assert "Resolute comes round on the enemy" in told
    assert "drifts on instinct" in told


async def test_two_members_deploy_by_hand_and_one_concedes(server):
    options = {"force": "imperial", "enemy": "chaos", "deploy": "by hand"}
    phones = await duel(server, "cruiser-clash", accept="Accept and deploy by hand", **options)
    placed = set()
    while not (battle := await saved(server)).state.turn:
        phone = next(each for each in phones if battle.side_of(each.member.id) == battle.to_act)
        if "Play by hand" not in labels(phone.panel):
            await phone.press(labels(phone.panel)[0])
            continue
        await phone.press("Play by hand")
        if battle.state.question:
            await phone.press(labels(phone.menu, "side")[0], phone.menu)
            continue
        unit = next(iter(battle.state.placing))
        north = battle.state.ships[unit].at.y < 60
        await phone.fill("Type a square", to="F1" if north else "F12", facing="")
        assert (await ships(server))[unit].at == Point(55, 5 if north else 115)
        placed.add(battle.to_act)
        await phone.press("Ready", phone.menu)
    assert placed == {0, 1}
    await phones[0].type("battle concede")
    await phones[0].press("Yes, concede", phones[0].menu)
    assert "concedes, and its ships disengage" in await story(server)


async def test_one_pick_moves_a_dozen_drones_and_one_more_fires_them(server, dice):
    void = Void(("tyranids", "imperial"))
    void.squadron(0, "escort-drone", DOZEN, fittings=["drone-pyro-acid"])
    void.add(1, "gothic", (70, 56), name="Valour")
    ann = await staged(server, void)
    await ann.press("Play by hand")
    await take(ann, "Close on Valour (B)")
    drones = [ship for ship in (await ships(server)).values() if ship.side == 0]
    assert [ship.turn.moved for ship in drones] == [True] * 12
    assert all(7.5 <= ship.at.x - x <= 15 for ship, (x, _) in zip(drones, DOZEN, strict=True))
    assert "Nobody is left to act" in text_of(ann.menu)
    await ann.press("To shooting", ann.menu)
    dice.extend([1] * 60)
    await take(ann, "Fire at Valour (B)")
    assert all(ship.turn.fired for ship in (await ships(server)).values() if ship.side == 0)


async def test_special_helm_and_fire_typed_through_a_restart(server, dice, make_bot):
    ann = await staged(server, cruisers())
    dice.extend([4, 4])
    await ann.type("battle special", ship="resolute", order="lock on")
    assert (await ships(server))["A"].order == "lock-on"
    await ann.type("battle helm", ship="A", course="Ahead 10 cm")

    await server.env.restart_bot(make_bot())
    # Firepower 6 at a closing capital ship is 4 dice. Three misses are re-rolled, and both shields go down.
    dice.extend([5, 1, 2, 3, 6, 1, 1])
    await ann.type("battle fire", ship="Resolute", target="spite", weapon="batteries")
    assert "4 dice need 5+" in await story(server)
    # Two lances hit, and neither is a critical hit.
    dice.extend([4, 4, 1, 1])
    await ann.type("battle fire", ship="Resolute", target="B")
    after = await ships(server)
    assert (after["A"].at, after["B"].hits, list(dice)) == (pytest.approx(Point(60, 50)), 6, [])


async def test_a_private_menu_opened_before_a_restart_still_gives_its_orders(server, make_bot):
    ann = await staged(server, cruisers())
    await ann.press("Play by hand")
    await server.env.restart_bot(make_bot())
    await take(ann, "Ahead 10 cm, then hard to port")
    assert (await ships(server))["A"].heading == EAST - 45


async def test_an_illegal_order_is_refused_in_private_with_the_reason(server, dice):
    ann = await staged(server, cruisers())
    before = dump(server)
    for course, reason in {
        "ahead 25": "Resolute moves at most 20 cm",
        "ahead 5": "must move at least 10 cm. Burn Retros to move less",
        "ahead 5 port 45 ahead 10": "must move 10 cm before it turns",
        "ahead 10 port 90": "turns at most 45°",
        "10, port 45, 10, port 45": "turns only once. Come to New Heading allows two",
        "board Spite": "No legal move ends touching Spite",
        "to Z40": "off the map",
        "ramming speed": "is not a course",
    }.items():
        await ann.type("battle helm", ship="Resolute", course=course)
        assert reason in ann.told
    await ann.type("battle helm", ship="Spite", course="hold")
    assert "ship of yours" in ann.told
    await ann.type("battle special", ship="Resolute", order="reload")
    assert "nothing to reload" in ann.told
    await ann.type("battle fire", ship="Resolute", target="Spite")
    assert "Still to move: Resolute" in ann.told
    assert dump(server) == before


async def test_suggestions_can_be_sent_as_they_are(server, dice):
    ann = await staged(server, cruisers())
    orders = await ann.hints("battle special", "order", ship="Resolute")
    assert any("Lock On" in hint["name"] and "Ld 8, 72%" in hint["name"] for hint in orders)
    (slow,) = await ann.hints("battle helm", "course", "slow", ship="Resolute")
    await ann.type("battle helm", ship="Resolute", course=slow["value"])
    assert [hint["value"] for hint in await ann.hints("battle fire", "target", ship="Resolute")] == ["B"]
    weapons = await ann.hints("battle fire", "weapon", ship="Resolute")
    assert {"batteries", "lances", "torpedoes"} <= {hint["value"] for hint in weapons}
    await ann.type("battle next")
    (shot,) = await ann.hints("battle fire", "target", "Fire", ship="Resolute")
    assert "6 dice" in shot["name"]
    dice.extend([1] * 6)
    await ann.type("battle fire", ship="Resolute", target=shot["value"])
    assert not dice


async def test_torpedoes_are_launched_by_naming_them_as_the_weapon(server, dice):
    void = cruisers()
    void.state.ships["B"].at = Point(100, 50)
    ann = await staged(server, void.shooting())
    await ann.type("battle fire", ship="Resolute", target="Spite", weapon="Torps")
    (wave,) = (await saved(server)).state.waves
    assert (wave.strength, wave.heading) == (6, EAST)


async def test_ship_commands_in_a_gang_fight_say_what_to_use(server):
    ann = await solo(server, "gang-fight")
    await ann.type("battle helm", ship="Kane", course="hold")
    assert "That command is for ships" in ann.told


async def test_a_secret_sub_plot_and_a_players_courses_stay_off_the_public_map(server, monkeypatch):
    void = cruisers()
    void.state.fleets[0].subplot = Subplot(rule="gothic.desperate-mission", ships=["A"])
    void.state.fleets[1].subplot = Subplot(rule="gothic.desperate-mission", ships=["B"])
    scenes, compose = [], frame.compose
    ann = await staged(server, void)
    monkeypatch.setattr(frame, "compose", lambda scene: scenes.append(scene) or compose(scene))
    await ann.press("Play by hand")
    (private,) = scenes
    await ann.type("battle map")
    assert private.pins
    assert private.arcs
    assert (scenes[-1].pins, scenes[-1].arcs) == ((), ())
    await ann.type("battle fighter", fighter="Resolute")
    assert "Desperate Mission" in ann.told
    await ann.type("battle fighter", fighter="Spite")
    assert "Murder" in ann.told
    assert "Desperate Mission" not in ann.told
    assert not any("Desperate" in text_of(message) for message in ann.public())
