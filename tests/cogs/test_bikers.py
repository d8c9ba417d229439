"""/bikers at a table, on a server with no league, and in a league."""

import pytest

from rules.bikers.campaign import captured
from rules.classic.campaign.records import Captivity
from rules.classic.campaign.upkeep import take
from tests.support.battle_ui import Phone
from tests.support.gang_ui import arrange, hinted, offered, pick
from tests.support.outlaws import PACK, rolled

FAST, CRUISIN = "Fast", "Cruisin'"
BIKE_UNHARMED = 1


@pytest.fixture
def roll(server, monkeypatch):
    return lambda command, *faces, **options: rolled(server, monkeypatch, f"bikers {command}", faces, options)


@pytest.mark.rule("bikers.skid-turn")
async def test_skids_say_how_far_to_turn_and_who_may_shoot(roll):
    said = await roll("skid", 4, 2, speed=CRUISIN, turns=2, rider="Axle")
    assert said.splitlines() == [
        "Axle skids at Cruisin': rolls 4. Cleanly done.",
        "Axle skids at Cruisin': rolls 2. Made, but the rider cannot shoot this turn.",
        "Turn the bike a further 90°, and ride on.",
    ]
    assert "+1 Veteran Biker" in await roll("skid", 1, speed=FAST, veteran=True)


@pytest.mark.rule("bikers.crash")
async def test_a_crash_says_where_the_wreck_goes(roll):
    said = await roll("skid", 6, 1, speed=FAST, turns=3, moved=10, bike_m=9)
    assert "Turn the bike only 45°" in said
    assert 'Run the wreck straight on 17", or until it collides' in said
    assert 'within 1" takes a hit at S4' in said
    assert 'what is left of 24"' in await roll("brake", 1, speed=FAST, to="Stop")


@pytest.mark.rule("bikers.skid-brake")
async def test_fast_to_a_stop_is_two_rolls_and_one_band_is_none(roll):
    said = await roll("brake", 5, 6, speed=FAST, to="Stop")
    assert (said.count("brakes from Fast"), said.endswith("Stop the bike where it is.")) == (2, True)
    assert await roll("brake", speed=CRUISIN, to="Slow") == "One band takes no roll. The bike is now at Slow."


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("brake", {"speed": "Slow", "to": CRUISIN}, "must end at a lower speed"),
        ("jump", {"speed": "Slow", "gap": 2}, "jumps only at Cruisin' or Fast"),
        ("jump", {"speed": FAST, "gap": 0}, "Give the gap"),
    ],
)
async def test_what_a_bike_cannot_do_is_refused_in_private(server, command, options, reason):
    ann = Phone(server.ann, server.channel)
    await ann.type(f"bikers {command}", **options)
    assert (reason in ann.told, ann.public()) == (True, [])


@pytest.mark.rule("bikers.jump")
async def test_a_jump_is_made_or_falls_short_and_may_land_badly(roll):
    said = await roll("jump", 1, 4, 4, 4, 1, speed=FAST, gap=5, height=4)
    assert 'Move the bike 5" straight ahead' in said
    assert said.endswith("45° left.\nTurn it, and finish its move that way.")
    said = await roll("jump", 2, BIKE_UNHARMED, speed=CRUISIN, gap=3, height=7, rider="Axle")
    assert "Short" in said
    assert "Axle takes the fall too" in said
    assert "S7 against T5" in said
    said = await roll("jump", BIKE_UNHARMED, 6, 6, 3, speed="Slow", gap=0, height=3)
    assert ("takes the fall too" in said, said.endswith("Its move ends here.")) == (False, True)
    assert "roll the fall with" in await roll("jump", 2, speed=CRUISIN, gap=3)
    assert "out of action" in await roll("jump", speed=FAST, gap=0, height=13)


@pytest.mark.rule("bikers.out-of-control", "bikers.waaay-out-of-control")
@pytest.mark.parametrize(
    ("rider_is", "faces", "words"),
    [
        ("pinned", (6, 2, 3), '45° right and runs 5" (2D6).\nMove it that way now. It collides'),
        (
            "down",
            (2, 3, 3, 3, 3),
            'holds its line and runs 12" (4D6).\nMove it that way now. It runs down anyone',
        ),
        ("down", (4, 270, 2), 'spins 270° clockwise and runs 2"'),
        ("out or off", (5, 4), 'slides 4" (D6) to its left.'),
        ("out or off", (6, 4), "Next turn it is at Slow."),
    ],
)
async def test_a_runaway_bike_is_told_where_to_go(roll, rider_is, faces, words):
    assert words in await roll("control", *faces, speed=CRUISIN, rider_is=rider_is)


@pytest.mark.rule("bikers.collision")
async def test_12_inches_into_a_bulkhead_is_strength_5(roll):
    said = await roll("collision", 4, 1, moved=12, rider="Axle")
    assert "a hit at S5" in said
    assert "needs 4+ (S5 against T5), rolls 4. Wounds." in said
    assert said.endswith("Axle's bike has 1 wound left.")
    said = await roll("collision", 4, 1, 1, 6, moved=12, bike_w=1)
    assert "is Slow" in said
    assert "45° right" in said
    assert "too slow to do harm" in await roll("collision", moved=3)


@pytest.mark.rule("bikers.overrun")
async def test_an_overrun_rolls_the_dive_and_both_hits(roll):
    assert "steps aside" in await roll("overrun", moved=10)
    assert 'Move Vex up to 2"' in await roll("overrun", 5, moved=11, place=3, name="Vex")
    said = await roll("overrun", 4, 2, 1, 3, BIKE_UNHARMED, moved=11, name="Vex")
    assert "(S5 against T3), rolls 2. Wounds." in said
    assert "Injury roll for Vex: 3. Down." in said
    assert "(S3 against T5), rolls 1. No wound." in said
    assert said.endswith("The bike rides on.")


@pytest.mark.rule("bikers.charged", "bikers.fall-off")
async def test_charging_a_bike_and_falling_off_one(roll):
    assert "fights the rider" in await roll("charge", moved=10)
    assert "fights the rider" in await roll("charge", 2, moved=16)
    assert "does not attack" in await roll("charge", 3, 1, moved=16)
    assert "(S7 against T3)" in await roll("fall", 1, moved=15)
    assert "a hit" not in await roll("fall", 3, moved=15, downed=True)
    assert "a hit at S7" in await roll("fall", 4, 1, moved=15, downed=True)


@pytest.mark.rule("bikers.hit-location", "bikers.bike-injury")
async def test_a_shot_finds_bike_or_rider_and_is_followed_through_on_the_bike(roll):
    assert "Wound the rider as usual" in await roll("hit", 5, strength=4)
    assert "Wound the rider as usual" in await roll("hit", 4, 4, area=True)
    assert (await roll("hit", 4, BIKE_UNHARMED, 4, 4, strength=4)).endswith("the bike is out of control.")
    said = await roll("hit", 1, 6, 5, 3, 2, 6, strength=6, save_modifier=-1, damage="D6")
    assert "needs 6+" in said
    assert (said.count("Injury roll"), said.endswith("Bike and rider are out of action.")) == (2, True)
    assert "must dismount" in await roll("injury", 2)
    assert "starts again" in await roll("injury", 1, recovery=True)


@pytest.mark.rule("bikers.bike-damage", "bikers.mechanic")
async def test_the_damage_table_for_a_gang_on_paper(roll):
    assert "100+D6" in await roll("damage", 2)
    assert "2, re-rolled to 3, damaged. A further 4: its engine, for -1 M." in await roll(
        "damage", 2, 3, 4, mechanic=True
    )


async def test_real_dice_are_rolled_in_public_and_a_name_stays_text(server):
    answer = (await server.ann.slash(server.channel, "bikers injury", rider="@everyone **x**")).response
    assert not answer.ephemeral
    assert "@everyone" not in answer.content
    assert r"\*\*x\*\*" in answer.content


async def test_a_pack_recruits_seats_its_juve_and_buys_a_bike_back(club):
    cat = await club.enter("cat", "Hogs", PACK.replace("autopistol", "rear platform"), "bikers")
    await cat.type("bikers recruit", name="Cam")
    assert "Cam gets: bike, for 120 credits." in club.said
    await cat.type("gang buy", fighter="Cam", item="rear platform")
    await cat.type("bikers seat", rider="Cam", juve="Nit")
    assert "Nit rides behind Cam." in club.said
    await club.ann.type("bikers recruit")
    assert "no fighter type" in club.ann.told

    dogs = (await club.rosters())["Ash Dogs"]

    def lose_a_bike(_desk, hogs):
        skar, held = hogs.leader, Captivity(holder=dogs.key, holder_name=dogs.name, since=0)
        with captured.changing(hogs) as prizes:
            prizes.append(captured.Prize(bike=skar.items[0], rider=skar.id, rider_name=skar.name, held=held))
        take(hogs, skar.items[0])

    await arrange(club, "Hogs", lose_a_bike)
    assert await hinted(club.ann, "bikers captured", "bike") == ["Skar's bike · Taken from Hogs"]
    await club.ann.type("bikers captured", bike="Skar's bike")
    assert offered(club.ann) == ["Name a ransom", "Give it back"]
    await pick(club.ann, "Name a ransom", typed="30")
    await cat.type("bikers captured", bike="Skar")
    await pick(cat, "Pay the ransom of 30")
    assert [item.kind for item in (await club.rosters())["Hogs"].leader.items] == ["bike"]
