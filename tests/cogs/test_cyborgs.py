"""/cyborgs at a table, on a server with no league, and in a league."""

import pytest

from rules.classic.campaign.records import Captivity, Injury
from tests.support.gang_ui import arrange, hinted, offered, pick, tap
from tests.support.outlaws import CULT, rolled


@pytest.fixture
def roll(server, monkeypatch):
    return lambda command, *faces, **options: rolled(
        server, monkeypatch, f"cyborgs {command}", faces, options
    )


@pytest.mark.rule("cyborgs.programming")
async def test_the_programming_roll_lists_the_skills_to_pick_from(roll):
    assert "Pick Combat Master, Disarm" in await roll("program", 1)
    muscle = await roll("program", 2)
    assert ("Body Slam" in muscle, "Bulging Biceps" in muscle) == (True, False)
    said = await roll("program", 3, name="Magnum")
    assert said == "Programming roll for Magnum: 3. For this battle, it ignores flesh wounds."


@pytest.mark.rule("cyborgs.without-mind")
@pytest.mark.parametrize(
    ("options", "faces", "obeys"),
    [
        ({"doctor": 12}, (), True),
        ({"doctor": 30, "cyborg": 6}, (), True),
        ({"doctor": 12.5, "cyborg": 6.5}, (2,), True),
        ({"doctor": 12.5, "cyborg": 6.5}, (1,), False),
        ({}, (1,), False),
        ({"fighting": True}, (), True),
        ({"program": "5: no test"}, (), True),
        ({"program": "6: fails on 1-3"}, (3,), False),
        ({"program": "6: fails on 1-3"}, (4,), True),
    ],
)
async def test_the_beast_tests_only_beyond_both_ranges(roll, options, faces, obeys):
    said = await roll("beast", *faces, **options)
    assert ("acts as ordered" in said, "Walk it toward the Doctor" in said) == (obeys, not obeys)


@pytest.mark.rule("cyborgs.mindless")
async def test_a_zombie_out_of_range_does_nothing_but_fight_on(roll):
    assert "acts as ordered" in await roll("zombie", cyborg=6)
    assert "does nothing this turn" in await roll("zombie", doctor=13, cyborg=7)
    assert "can only fight on" in await roll("zombie", doctor=13, fighting=True)


async def test_the_doctors_work_through_its_commands(club):
    cat = await club.enter("cat", "Ward", CULT, "cyborgs")
    held = Captivity(holder=(await club.rosters())["Ward"].key, holder_name="Ward", since=0, forsaken=True)
    await arrange(club, "Ash Dogs", lambda _, gang: setattr(gang.members[1], "captivity", held))
    await arrange(club, "Ward", lambda _, gang: gang.members[1].injuries.append(Injury(kind="chest-wound")))

    await cat.type("cyborgs convert", captive="Vex")
    assert offered(cat) == ["Name a ransom", "Let him go", "Make a Cyber Zombie", "Make a Cyborg"]
    await pick(cat, "Make a Cyborg")
    await tap(cat, "Yes, do it")
    await club.ann.type("gang history", fighter="Vex")
    assert "Ward convert Vex the slow way" in club.ann.told

    await cat.type("cyborgs bionic", fighter="Vex", part="bionic eye")
    await tap(cat, "Yes, do it")
    assert await hinted(cat, "cyborgs swap", "old") == ["Magnum's buzz saw (right)", "Rivet's claw (right)"]
    await cat.type("cyborgs swap", old="Rivet", new="hammer")
    await cat.type("cyborgs repair", injury="chest")
    _, magnum, rivet, _, vex = (await club.rosters())["Ward"].members
    assert (magnum.injuries, rivet.items[-1].kind, vex.items[0].kind) == ([], "hammer", "bionic-eye")

    await club.ann.type("cyborgs bionic")
    assert "Ash Dogs cannot do that" in club.ann.told
