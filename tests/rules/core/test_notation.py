from collections import Counter
from contextlib import suppress
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.dice import ScriptedDice, SeededDice
from rules.core.errors import RefusalError
from rules.core.notation import throw


def read(typed, *faces):
    dice = ScriptedDice(faces)
    throws = throw(typed, dice)
    assert not dice.left
    return "; ".join(f"{each.asked} = {each.outcome}" for each in throws)


@pytest.mark.parametrize(
    ("spellings", "faces", "expected"),
    [
        (["2D6", "2d6", " 2 d 6 ", "２ｄ６", "2\u00a0D6"], [3, 5], "2D6 = 8"),
        (["d3+1", "1D3 + 1"], [5], "D3 + 1 = 4"),
        (["D66", "d 66"], [4, 1], "D66 = 41"),
        (["2d6 x 10", "2D6×10", "2d6*10", "2D6X10"], [3, 5], "2D6 × 10 = 80"),
        (["35+3d6"], [1, 2, 3], "35 + 3D6 = 41"),
        (["5 + d6 x 10"], [2], "5 + D6 × 10 = 25"),
        (["2d6+1d3"], [6, 6, 3], "2D6 + D3 = 14"),
        (["d6-3", "D6 − 3", "d6–3"], [1], "D6 - 3 = -2"),
        (["d100"], [73], "D100 = 73"),
        (["6d6 4+", "6D6  4 +"], [1, 2, 3, 4, 5, 6], "6D6 needing 4+ = 3 successes"),
        (
            ["2d6 on 4+", "2D6 needing 4+", "2d6 (4+)", "2d6, 4+", "2d6@4+", "2d6>=4"],
            [3, 4],
            "2D6 needing 4+ = 1 success",
        ),
        (["d6, 4+d6", "d6,4 + d6"], [1, 2], "D6 = 1; 4 + D6 = 6"),
        (['2D6"', "2d6”", "2d6″", "2D6 inches", "2d6cm", "2d6 credits"], [3, 5], "2D6 = 8"),
        (["d6 6+"], [6], "D6 needing 6+ = 1 success"),
        (["2d6, d3", "2d6,1d3", "2d6 and d3"], [1, 1, 6], "2D6 = 2; D3 = 3"),
        (["scatter", "Scatter die", "1 scatter dice"], [4, 9], "Scatter die = 9 o'clock"),
        (["scatter"], [5, 2], "Scatter die = Hit (arrow to 2 o'clock)"),
        (
            ["scatter artillery", "scatter + artillery", "scatter and artillery dice"],
            [1, 12, 4],
            "Scatter die = 12 o'clock; Artillery die = 8",
        ),
        (["d6+firepower", "d6, fire power"], [2, 1], "D6 = 2; Firepower die = 1 hit and Ammo"),
        (["scatter + d6", "scatter d6"], [1, 1, 3], "Scatter die = 1 o'clock; D6 = 3"),
        (["3 firepower"], [1, 4, 6], "3 firepower dice = 6 hits, 1 ammo check"),
        (["2 artillery"], [6, 5], "2 artillery dice = 10 in all, 1 misfire"),
        (
            ["2 injury", "2injury", "2 x Injury dice", "2 injuries"],
            [6, 1],
            "2 injury dice = 1 × Flesh Wound, 1 × Out of Action",
        ),
    ],
)
def test_what_wargamers_type(spellings, faces, expected):
    assert [read(typed, *faces) for typed in spellings] == [expected] * len(spellings)


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("artillery", ["2", "4", "6", "8", "10", "Misfire"]),
        ("firepower", ["1 hit and Ammo", "1 hit", "1 hit", "2 hits", "2 hits", "3 hits"]),
        ("injury", ["Flesh Wound"] * 2 + ["Serious Injury"] * 3 + ["Out of Action"]),
    ],
)
def test_the_sides_of_the_special_dice(name, sides):
    assert [throw(name, ScriptedDice([face]))[0].outcome for face in range(1, 7)] == sides


def test_the_scatter_die_hits_on_two_sides():
    assert sum("Hit" in read("scatter", face, 1) for face in range(1, 7)) == 2


@pytest.mark.parametrize(
    ("typed", "thrown", "exact"),
    [
        ("2d6 x 10", 2, (2 @ icepool.d6) * 10),
        ("2d6-d3+1", 3, 2 @ icepool.d6 - icepool.d(3) + 1),
        ("d66", 2, icepool.d6 * 10 + icepool.d6),
        ("3d6 5+", 3, 3 @ (icepool.d6 >= 5)),
    ],
)
def test_every_possible_throw_adds_up_to_the_exact_odds(typed, thrown, exact):
    outcomes = (throw(typed, ScriptedDice(faces))[0].outcome for faces in product(range(1, 7), repeat=thrown))
    assert icepool.Die(Counter(int(outcome.split()[0]) for outcome in outcomes)).equals(exact, simplify=True)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, "can't read") for typed in ["", "7", "2d", "d6+", "2d6 3", "6d64+", "d6 d6", "2.5d6"]),
        *((typed, "can't read") for typed in ["1,000d6", "d6x1,000", "d3 injury", "d6/2", "scatter + 1"]),
        ('d6"6', "can't read"),
        ("1001d6", "at most 1,000 dice"),
        ("600d6 + 300d3, 101 injury", "at most 1,000 dice"),
        ("9" * 190 + "d6", "at most 1,000 dice"),
        ("d6+" * 66 + "100", "at most 200 characters"),
        ("0d6", "at least one"),
        ("d0", "sides"),
        ("d1001", "sides"),
        ("2d6 7+", "no D6 shows 7"),
        ("6d6+1 4+", "plain dice"),
    ],
)
def test_a_refusal_comes_before_any_die_is_rolled(typed, reason):
    with pytest.raises(RefusalError, match=reason):
        read(typed)


def test_the_limits_themselves_are_allowed():
    assert read("1000d6", *[2] * 1000) == "1000D6 = 2000"
    assert read("d6+" * 66 + "10", *[1] * 66).endswith("= 76")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"d6301+-x, ²٣", "injury", "scatter", "and"]), max_size=9).map("".join))
def test_anything_is_rolled_or_refused(typed):
    with suppress(RefusalError):
        assert all(each.outcome for each in throw(typed, SeededDice("")))
