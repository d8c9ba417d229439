import re

import pytest

from rules.core.dice import ScriptedDice


async def roll(server, dice, **options):
    return (await server.ann.slash(server.channel, "roll", dice=dice, **options)).response


async def test_the_channel_sees_the_dice_and_the_total(server, monkeypatch):
    monkeypatch.setattr("cogs.roll.SeededDice", lambda seed: ScriptedDice([3, 5, 6]))
    answer = await roll(server, "2d6 x 10, artillery")
    assert answer.content == "2D6 × 10: [3, 5] × 10 → **80**\nArtillery die: **Misfire**"
    assert not answer.ephemeral


async def test_a_private_roll(server):
    assert (await roll(server, "d6", private=True)).ephemeral


async def test_no_two_rolls_share_their_dice(server):
    assert (await roll(server, "50d6")).content != (await roll(server, "50d6")).content


async def test_a_thousand_dice_are_tallied(server):
    text = (await roll(server, "1000d6 4+")).content
    tally = {int(face): int(count) for face, count in re.findall(r"(\d) \(×(\d+)\)", text)}
    assert list(tally) == [1, 2, 3, 4, 5, 6]
    assert sum(tally.values()) == 1000
    assert f"**{tally[4] + tally[5] + tally[6]} successes**" in text


@pytest.mark.parametrize(
    ("one", "joiner", "times"),
    [
        ("1000d1000", "", 1),
        ("1000 scatter", "", 1),
        ("60d1000", "x", 16),
        ("60scatter", ",", 16),
        ("45injury", ",", 22),
        ("9injury", ",", 25),
        ("d6", ",", 67),
    ],
)
async def test_the_longest_rolls_fit_one_message(server, one, joiner, times):
    answer = await roll(server, joiner.join([one] * times))
    assert not answer.ephemeral
    assert answer.content.count("**") == 2 * (times if joiner == "," else 1)


@pytest.mark.parametrize(
    ("dice", "reason"), [("1001d6", "1,000 dice"), ("1" * 6000, "200 characters"), ("*" * 200, "can't read")]
)
async def test_a_refusal_is_private(server, dice, reason):
    answer = await roll(server, dice)
    assert answer.ephemeral
    assert reason in answer.content
