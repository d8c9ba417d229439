import re

import pytest

from bot.ui.swarm import commands
from rules.core.dice import ScriptedDice
from rules.core.errors import RefusalError
from rules.tyranids.table_words import Sighting, read_hives, read_sightings
from tests.support.battle_ui import labels, text_of
from tests.support.table_ui import Table, loaded_dice

rule = pytest.mark.rule
script = pytest.fixture(loaded_dice)


@pytest.fixture
def loose(monkeypatch):
    dice = ScriptedDice(())
    monkeypatch.setattr(commands, "SeededDice", lambda seed: dice)
    yield dice.left
    assert not dice.left


@pytest.fixture
async def ann(server, script):
    ann = Table(server.ann, server.channel)
    await ann.type("tyranids table", hives="Behemoth influence; Maw", rerolls=1, opponent=server.bob)
    return ann


@rule("tyranids.synapse")
async def test_with_no_game_open_synapse_states_one_value_or_is_out_of_range(server, loose):
    for distance, flags, value in [
        (15, {}, 9),
        (15.01, {}, 8),
        (30, {}, 8),
        (30.01, {}, 7),
        (45, {"blast_marker": True}, 6),
        (45.01, {}, None),
        (0, {"imperative": True}, 10),
        (60, {"nexus": True}, 6),
        (60.01, {"nexus": True}, None),
    ]:
        loose += [3, 4] if value else []
        shown = await server.ann.slash(server.channel, "tyranids synapse", distance=distance, **flags)
        text = shown.response.content
        assert re.findall(r"Ld (\d+)", text) == ([str(value)] if value else []), text
        assert ("out of range" in text) == (value is None)


@rule("tyranids.synapse-lockout", "tyranids.powers")
async def test_a_failure_locks_its_hive_ship_out_until_the_next_turn(ann, script, server, make_bot):
    script += [5, 4]
    await ann.describe("swarm-test", "Behemoth", distance="22,5", name="Shoal")
    assert "Shoal failed on Ld 8" in text_of(ann.sheet)
    await server.env.restart_bot(make_bot())
    script += [6, 3]
    await ann.press("Re-roll with Influence", ann.sheet)
    assert "Influence spent): locked out" in text_of(ann.sheet).replace("\\", "")
    assert list(ann.offered("swarm-test")) == ["Maw", "A vanguard's own Ld"]
    await ann.describe("swarm-test", "Maw", distance="5", name="shoal")
    assert "tests only once" in ann.told
    await ann.press("Next turn", ann.sheet)
    assert "Behemoth" in ann.offered("swarm-test")


@rule("tyranids.vanguard-leadership")
async def test_a_vanguard_that_fails_on_its_own_locks_nothing_out(ann, script):
    script += [4, 5]
    await ann.describe("swarm-test", "A vanguard's own Ld", drones=["3"], name="Feelers")
    assert "Ld 8" in ann.report
    assert labels(ann.sheet)[:2] == ["Spend a fleet re-roll", "Let it stand"]
    await ann.press("Let it stand", ann.sheet)
    assert "On instinct:** Feelers" in text_of(ann.sheet)
    assert "locked out" not in text_of(ann.sheet)


async def test_a_typed_test_is_kept_by_the_channels_swarm(ann, script):
    await ann.type("tyranids synapse", distance=31)
    script += [3, 4]
    message = ann.public()[-1]
    await ann.member.select(message, ["1"], custom_id=message.components[0].children[0].custom_id)
    assert "Under control:** Squadron 1" in text_of(ann.sheet)


@rule("tyranids.instinct-board", "tyranids.instinct-drift")
async def test_instinct_boards_what_a_legal_move_reaches_and_otherwise_drifts(ann):
    await ann.describe(
        "swarm-roll", "Instinct", ship=["tyranid-cruiser"], enemies="Sword 12 abeam; Agrippa 23 cm"
    )
    assert "base contact with Agrippa" in ann.report
    await ann.describe("swarm-roll", "Instinct", ship=["tyranid-cruiser"], enemies="23.3", ticks=["unloaded"])
    assert "reloads, moves 10 cm straight ahead" in ann.report


@rule("tyranids.massive-claws", "tyranids.feeder-tentacles")
async def test_claws_and_tentacles_are_rolled_through_to_the_damage(ann, script):
    script += [4, 6, 1, 1]
    await ann.describe("swarm-roll", "Massive claws", sets=["1"])
    assert "2 damage through the shields. It latches on" in ann.report
    script += [1, 3]
    await ann.describe("swarm-roll", "Feeder tentacles", sets=["1"], ticks=["escort"])
    assert "The escort is destroyed" in ann.report


@rule("tyranids.boarding", "tyranids.all-is-lost")
async def test_a_ship_lost_to_boarders_rolls_for_catastrophe_with_the_overkill(ann, script):
    script += [6, 1, 2, 2]
    await ann.describe("swarm-roll", "Boarding", hits="10", enemy="5", turrets="1", ships=["1"])
    assert "All is Lost" in ann.report
    assert "blazing" in ann.report


@rule("tyranids.regeneration")
async def test_sixes_heal_criticals_and_one_hit(ann, script):
    script += [6, 6, 6]
    await ann.describe("swarm-roll", "Regeneration", hits="3", criticals=["1"])
    assert "heals 1 critical hit and 1 hit" in ann.report
    await ann.describe("swarm-roll", "Regeneration", hits="3", criticals=["0"], ticks=["whole"])
    assert "nothing to heal" in ann.told


async def test_only_its_players_use_it_and_packing_up_shows_the_seed(ann, server):
    stranger = Table(server.join("cat"), server.channel)
    await stranger.press("Next turn", ann.sheet)
    assert "the two players" in stranger.told
    await ann.press("Next turn", ann.sheet)
    await ann.press("Undo", ann.sheet)
    assert "turn 1" in text_of(ann.sheet)
    await ann.press("Pack up", ann.sheet)
    await ann.press("Pack it up", ann.private()[-1])
    assert "Dice seed:" in ann.public()[-1].content


@pytest.mark.parametrize(
    "typed", ["Agrippa 18 cm 30°; Sword 24 abeam", "Agrippa 18cm 11 o'clock, Sword at 24,0 cm to port\n"]
)
def test_sightings_as_people_type_them(typed):
    assert read_sightings(typed) == [Sighting("Agrippa", 18, 30), Sighting("Sword", 24, 90)]


@pytest.mark.parametrize("typed", ['Agrippa 7"', "Agrippa", "Agrippa 18 20", "Agrippa 18 cm 400°"])
def test_a_sighting_that_could_mean_two_things_is_refused(typed):
    with pytest.raises(RefusalError):
        read_sightings(typed)


def test_a_named_class_brings_its_powers():
    assert [(each.name, each.powers) for each in read_hives("charybdis, Maw (Nexus)")] == [
        ("charybdis", ["Imperative", "Influence"]),
        ("Maw", ["Nexus"]),
    ]
