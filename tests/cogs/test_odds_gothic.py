from fractions import Fraction

import icepool
import pytest

from rules.gothic.odds import volley_odds


async def odds(server, command, **options):
    return (await server.ann.slash(server.channel, f"odds {command}", **options)).response.content


async def test_a_battery_reads_the_gunnery_table_with_its_shifts(server):
    gun = {"firepower": 6, "armour": 5}
    assert "4 dice needing 5+" in await odds(server, "battery", distance=30, **gun)
    assert "5 dice" in await odds(server, "battery", distance=15, **gun)
    far = await odds(server, "battery", distance=30.5, aspect="moving away", blast_markers=True, **gun)
    assert "right for long range, right for blast markers" in far
    assert "1 die" in far
    assert "1 or more damage: **33.3%**" in far


async def test_lances_against_shields(server):
    assert (await odds(server, "lances", strength=2, shields=1)).splitlines()[1:6] == [
        "2 dice needing 4+, against 1 shield.",
        "Hits on average: **1.00**",
        "No damage: **75.0%**",
        "1 or more damage: **25.0%**",
        "A critical hit: **4.2%**",
    ]


@pytest.mark.parametrize(("dice", "needs", "shields"), [(0, 5, 0), (1, 6, 2), (5, 5, 2), (8, 4, 1)])
@pytest.mark.parametrize("lock_on", [False, True])
def test_a_volley_at_a_braced_ship_agrees_with_icepool(dice, needs, shields, lock_on):
    die = icepool.d6.reroll(range(1, needs), depth=1) if lock_on else icepool.d6
    damage = (dice @ (die >= needs)).map(lambda hits: max(0, hits - shields)) @ (icepool.d6 < 4)
    found = volley_odds(dice, needs, shields, lock_on=lock_on, braced=True, acid=True)
    assert found.damage == [damage.probability(points) for points in range(len(found.damage))]
    sixes = damage @ (icepool.d6.reroll(range(1, 6), depth=1) == 6)
    assert found.critical == Fraction(1) - sixes.probability(0)
