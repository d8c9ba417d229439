import re
from functools import cache
from itertools import product

import icepool
import pytest

from rules.classic.odds import shot_odds

D6 = icepool.d6
TO_WOUND = """
4566------
34566-----
234566----
2234566---
22234566--
222234566-
2222234566
2222223456
2222222345
2222222234
""".split()  # noqa: SIM905
"""A row for each Strength and a column for each Toughness."""
AFTER_A_SIX = {7: 4, 8: 5, 9: 6}


@cache
def hits(bs, modifier):
    needs = 7 - bs - modifier

    def hit(first, second):
        if needs in AFTER_A_SIX:
            return first == 6 and second >= AFTER_A_SIX[needs]
        return first != 1 and first >= needs

    return icepool.map(hit, D6, D6)


@cache
def harm(wounds_on, high_impact, save, save_modifier):
    def result(wound, armour, injury):
        if wounds_on == "-" or wound < int(wounds_on) or (save and armour + save_modifier >= save):
            return "unharmed"
        if injury == 6 or (injury == 5 and high_impact):
            return "out"
        return "flesh wound" if injury == 1 else "down"

    return icepool.map(result, D6, D6, D6)


@cache
def exact(shooter, blow):
    shot = hits(*shooter).if_else(harm(*blow), "miss")
    injuries = [shot.probability(result) for result in ("flesh wound", "down", "out")]
    return 1 - shot.probability("miss"), sum(injuries), *injuries


def agrees(bs, modifier, strength, toughness, save, save_modifier):
    blow = TO_WOUND[strength - 1][toughness - 1], strength >= 7, save, save_modifier
    odds = shot_odds(bs, strength, toughness, modifier, save, save_modifier)
    return (odds.hit, odds.wound, odds.flesh_wound, odds.down, odds.out) == exact((bs, modifier), blow)


def test_the_odds_agree_with_icepool():
    """Every shooter against some targets, and every target against a shooter of each chance to hit."""
    shooters = product(range(1, 11), range(-10, 11))
    targets = product(range(1, 11), range(1, 11), [None, 2, 3, 4, 5, 6], range(-6, 1))
    shots = [
        *product(shooters, [(3, 3, None, 0), (4, 3, 5, -1), (7, 4, 2, -2)]),
        *product([(6, modifier) for modifier in range(-9, 0)], targets),
    ]
    assert [shot for shot in shots if not agrees(*shot[0], *shot[1])] == []


async def shot(server, **options):
    options = {"bs": 3, "strength": 3, "toughness": 3, **options}
    return (await server.ann.slash(server.channel, "odds shot", **options)).response.content


def percents(text):
    return re.findall(r"([\d.]+)%", text)


async def test_a_plain_shot(server):
    assert (await shot(server)).splitlines()[:6] == [
        "**BS3, S3 against T3, no save**",
        "Hit: **50.0%**",
        "Unsaved wound: **25.0%**",
        "Flesh wound: **4.2%**",
        "Down: **16.7%**",
        "Out of action: **4.2%**",
    ]


async def test_high_impact_through_cover_and_armour(server):
    text = await shot(server, bs=4, modifier=-1, strength=7, save="4+", save_modifier=-2)
    assert "BS4 at -1 to hit, S7 against T3, save 4+ at -2 needs 6+" in text
    assert percents(text) == ["50.0", "34.7", "5.8", "17.4", "11.6"]


@pytest.mark.parametrize(
    ("spellings", "wound"), [(["5", "5+", " 5 + ", "Sv5+"], "16.7"), (["none", "-", "No save", "0"], "25.0")]
)
async def test_a_save_as_people_type_it(server, spellings, wound):
    assert {percents(await shot(server, save=typed))[1] for typed in spellings} == {wound}


async def test_an_unsigned_save_modifier_worsens_the_save_and_says_so(server):
    signed, unsigned = [await shot(server, save="5+", save_modifier=value) for value in (-1, 1)]
    assert percents(signed)[1] == "20.8"
    assert unsigned.startswith(signed)
    assert "read the save modifier as -1" in unsigned


async def test_a_half_rounds_up_and_a_slim_chance_is_not_called_none(server):
    assert percents(await shot(server, strength=7, toughness=7, save="4+"))[3] == "6.3"
    assert "Out of action: **0.0% (1 in 2,592)**" in await shot(server, modifier=-5, toughness=5, save="4")
    assert "Out of action: **0.0%**" in await shot(server, toughness=7)


@pytest.mark.parametrize("typed", ["1+", "45", "mesh"])
async def test_an_unreadable_save_is_refused(server, typed):
    assert "from 2+ to 6+" in await shot(server, save=typed)
