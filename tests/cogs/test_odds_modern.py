import pytest


async def odds(server, command, **options):
    return (await server.ann.slash(server.channel, f"odds modern-{command}", **options)).response.content


async def test_a_lasgun_at_a_ganger(server):
    assert (await odds(server, "shot", bs=4, strength=3, toughness=3)).splitlines()[:6] == [
        "**BS 4+, S3, damage 1 against T3, W1, no save**",
        "Hit: **50.0%**",
        "Unharmed: **75.0%**",
        "Flesh wound: **8.3%**",
        "Serious injury: **12.5%**",
        "Out of action: **4.2%**",
    ]


async def test_cover_armour_and_a_second_wound(server):
    text = await odds(server, "shot", bs=3, modifier=-1, strength=4, ap=-1, toughness=3, wounds=2, save="4+")
    assert "BS 3+ (-1 to hit), S4, AP -1, damage 1 against T3, W2, saving on 5+" in text
    assert "Only loses wounds: **22.2%**" in text
    assert "Out of action: **0.0%**" in text


async def test_rapid_fire_may_be_an_option_or_a_trait(server):
    gun = {"bs": 4, "strength": 3, "toughness": 3}
    text = await odds(server, "shot", **gun, rapid_fire=1)
    assert "Unharmed: **67.7%**" in text
    assert await odds(server, "shot", **gun, traits="rapid fire (1)") == text


async def test_toxin_needs_no_strength_and_a_trait_that_is_not_counted_is_named(server):
    text = await odds(server, "fight", ws=4, attacks=2, toughness=3, wounds=3, traits="toxin, disarm")
    assert text.startswith(
        "**2 attacks at WS 4+, Toxin against T3, W3, no save**\nHit at least once: **75.0%**"
    )
    assert "Unharmed: **44.4%**" in text
    assert "Not counted: Disarm." in text


@pytest.mark.parametrize(
    ("command", "options", "refusal"),
    [
        ("shot", {"bs": 4}, "Give the weapon's strength"),
        ("shot", {"bs": 4, "strength": 3, "traits": "toxic"}, "Did you mean Toxin"),
        ("shot", {"bs": 4, "strength": 3, "traits": "rapid fire 9"}, "up to 4"),
        ("shot", {"bs": 4, "strength": 3, "traits": "rapid fire 2", "rapid_fire": 1}, "given twice"),
        ("fight", {"ws": 4, "attacks": 1, "strength": 3, "traits": "rapid fire"}, "close combat"),
    ],
)
async def test_an_attack_that_makes_no_sense_is_refused(server, command, options, refusal):
    assert refusal in await odds(server, command, toughness=3, **options)
