"""Building a register, and bringing one in."""

import json

import pytest

from rules.core.errors import RefusalError
from tests.support.fleet_league import GOTHIC, FleetLeague, named, rivals, vessel

rule = pytest.mark.rule


@rule("gothic.registers", "gothic.systems")
def test_a_new_fleet_rolls_its_leadership_and_its_home_and_has_one_renown():
    league = FleetLeague()
    league.roll(1, 3, 6, 1, 1)
    navy = league.found("imperial")
    assert ([each.leadership for each in navy.members], navy.systems, navy.renown) == (
        [6, 7, 9],
        ["forge"],
        1,
    )


@rule("gothic.registers", "tyranids.scenarios")
@pytest.mark.parametrize(
    ("faction", "kind", "most"), [("imperial", "Lunar", "2,000"), ("tyranids", "9 Prowlers", "1,500")]
)
def test_a_register_over_its_points_is_refused(faction, kind, most):
    with pytest.raises(RefusalError, match=f"a new register may have {most}"):
        FleetLeague().found(faction, "\n".join(f"Ship {n}: {kind}" for n in range(12)))


@rule("gothic.registers")
def test_the_commander_helps_only_from_his_flagship_and_can_move_his_flag():
    league, navy, chaos = rivals()
    league.do(navy, "flag", "Tribune")
    match = league.meet(navy, chaos, "fleet-engagement")
    league.reply(match, "neutral")
    league.reply(match, "1000")
    league.reply(match, str(named(navy, "Valour").id))
    ours, theirs = league.ready(match).engagement.forces
    assert (ours.rerolls, vessel(ours, "Valour").commander) == (0, None)
    assert (theirs.rerolls, vessel(theirs, "Spite").commander.leadership) == (1, 8)


@rule("gothic.fleet-officers")
def test_a_league_can_have_its_commanders_bought():
    league = FleetLeague()
    league.set("gothic.fleet-officers.bought", 1)
    navy = league.found("imperial", "Valour: Lunar (Admiral Ld 9, extra re-roll)")
    ours, _ = league.forces(navy, None)
    assert (ours.points, ours.rerolls, ours.ships[0].commander.leadership) == (305, 2, 9)


@rule("tyranids.fleet-list", "tyranids.biomorph")
def test_the_builder_keeps_running_points_and_refuses_an_illegal_option():
    league = FleetLeague()
    swarm = GOTHIC.draft(league.office, "key", "Ladon", "tyranids")
    league.do(swarm, "add", "Terrifex")
    with pytest.raises(RefusalError, match="Each Hive Ship allows 2 cruisers"):
        league.do(swarm, "found")
    league.do(swarm, "add", "Hive Ship")
    _, hive, shoal = (each.name for each in swarm.members)
    league.do(swarm, "design", hive, "Hive Mind powers", "Imperative")
    league.do(swarm, "design", hive, "Broadside 1", "Solar vanes")
    league.do(swarm, "design", shoal, "Add a ship", "Escort Drone (Bio-plasma)")
    assert next(iter(league.node(swarm).lines())) == "Tyranids · 720 of 1,500 points · 780 left"
    with pytest.raises(RefusalError, match="can have one"):
        league.do(swarm, "design", hive, "Broadside 2", "Reinforced carapace")


@rule("gothic.fleet-lists")
def test_cruisers_that_form_a_squadron_come_to_battle_as_one_unit():
    league, navy, chaos = rivals()
    for name in ("Valour", "Tribune"):
        league.do(navy, "squadron", name, typed="The Line")
    assert {each.name: len(each.ships) for each in league.forces(navy, chaos)[0].squadrons} == {
        "The Line": 2,
        "Red": 4,
    }


def test_an_export_comes_back_unchanged():
    league, navy, swarm = rivals("imperial", "tyranids")
    league.play(navy, swarm, losses=("Red 1, Valour 2", "Talon 10"))
    league.settle(navy, swarm)
    for fleet in (navy, swarm):
        assert GOTHIC.restore(FleetLeague().office, GOTHIC.export(fleet)) == fleet


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ships": [{"hull": "murder"}]}, 'no hull called "murder"'),
        ({"ships": [{"hull": "gothic", "damage": 8}]}, "more damage than hits"),
        ({"ships": [{"hull": "lunar", "fittings": ["wings"]}]}, 'cannot have the option "wings"'),
        ({"ships": [{"hull": "lunar", "lost": True}]}, "marked as a lost escort"),
        ({"traits": ["invincible"]}, 'no improvement called "invincible"'),
        ({"id": 2}, "ids are missing or shared"),
    ],
)
def test_a_tampered_export_is_refused_with_its_fault(change, reason):
    saved = json.loads(GOTHIC.export(rivals()[1]))
    saved["fleet"]["members"][0] |= change
    with pytest.raises(RefusalError, match=reason):
        GOTHIC.restore(FleetLeague().office, json.dumps(saved))


def test_a_house_price_changes_what_a_ship_is_worth():
    league, navy, chaos = rivals()
    league.set("hulls.lunar.points", 200)
    assert vessel(league.forces(navy, chaos)[0], "Valour").points == 200
