"""What a campaign does to Tyranids."""

import pytest

from rules.core.errors import RefusalError
from tests.support.fleet_league import named, rivals, vessel

rule = pytest.mark.rule


def swarm_and_navy():
    return rivals("tyranids", "imperial")


@rule("tyranids.renown")
@pytest.mark.parametrize(
    ("renown", "repairs", "rerolls"), [(5, 2, 1), (6, 3, 1), (11, 4, 1), (21, 6, 2), (31, 9, 2), (51, 12, 3)]
)
def test_renown_gives_repair_points_and_rerolls(renown, repairs, rerolls):
    league, swarm, navy = swarm_and_navy()
    league.correct(swarm, "renown", renown + 1)
    league.play(swarm, navy, winner="draw")
    assert (swarm.renown, swarm.repair_points) == (renown, repairs)
    assert league.forces(swarm, navy)[0].rerolls == rerolls


@rule("tyranids.scenarios")
def test_a_major_raid_is_worth_two_renown_and_takes_no_system():
    league, swarm, navy = swarm_and_navy()
    league.play(swarm, navy, system="civilised", done=("yes", "no"))
    assert (swarm.renown, swarm.systems, navy.systems) == (4, [], ["civilised"])


@rule("tyranids.evolution")
@pytest.mark.parametrize(
    ("total", "gained"),
    list(
        enumerate(
            [
                "-",
                "obedience",
                "celestial-fins",
                "reflex/lock-on",
                "-",
                "tenacity",
                "thick-carapace",
                "accelerated-healing",
                "discharge-vents",
                "more-cysts",
                "nexus",
            ],
            2,
        )
    ),
)
def test_a_hive_ship_evolves_on_2d6_and_brings_it_to_the_next_battle(total, gained):
    league, swarm, navy = swarm_and_navy()
    league.play(swarm, navy, total // 2, total - total // 2, 1, 1, 1, 1)
    if total == 5:
        league.answer(swarm, "tyranids.reflex/lock-on")
    ours, _ = league.forces(swarm, navy)
    assert vessel(ours, "Mother").traits == (f"tyranids.{gained}",) * (gained != "-")


@rule("tyranids.evolution")
def test_a_cruiser_has_one_less_a_squadron_rolls_one_die_and_a_repeat_fails():
    league, swarm, navy = swarm_and_navy()
    league.correct(swarm, "add-improvement", "Tenacity", "Mother")
    league.play(swarm, navy, 3, 4, 3, 4, 5, 1)
    assert [each.traits for each in swarm.members] == [
        ["tyranids.tenacity"],
        ["tyranids.obedience"],
        ["tyranids.thick-carapace"],
        [],
    ]


@rule("tyranids.evolution", "tyranids.devolution")
def test_becoming_crippled_costs_a_chosen_evolution_but_beginning_so_is_no_bar():
    league, swarm, navy = swarm_and_navy()
    for name in ("Tenacity", "Obedience"):
        league.correct(swarm, "add-improvement", name, "Mother")
    league.correct(swarm, "damage", 6, "Talon")
    league.play(swarm, navy, 1, 4, 4, healed=["Mother"], losses=("Feelers 2", ""))
    league.answer(swarm, "tyranids.tenacity")
    assert [each.traits for each in swarm.members] == [["tyranids.obedience"], [], ["tyranids.tenacity"], []]


@rule("tyranids.repairs")
def test_escort_drones_come_back_free_and_vanguard_drones_do_not():
    league, swarm, navy = swarm_and_navy()
    league.play(swarm, navy, winner="1", losses=("Shoal 5, Feelers 1", ""))
    assert ([each.repairs_needed for each in swarm.members], swarm.repair_points) == ([0, 0, 0, 1], 2)


@rule("tyranids.appeals")
def test_a_hive_ship_takes_two_reinforcements_won_together_and_brings_six_drones():
    league, swarm, navy = swarm_and_navy()
    league.correct(swarm, "renown", 15)
    for second in (1, 1, 2):
        with pytest.raises(RefusalError, match=r"won together|No reinforcements"):
            league.do(swarm, "add", "Charybdis")
        league.play(swarm, navy, winner="draw")
        league.appeal(swarm, "reinforcements+reinforcements", 2, second)
    league.do(swarm, "add", "Charybdis")
    assert [[ship.hull for ship in each.ships] for each in swarm.members[4:]] == [
        ["hive-ship"],
        ["escort-drone"] * 6,
    ]
    assert swarm.reinforcements == [1, 1]


@rule("tyranids.appeals")
def test_a_refit_is_another_evolution_and_there_is_no_other_help():
    league, swarm, navy = swarm_and_navy()
    league.play(swarm, navy, *[1] * 6)
    assert list(swarm.prompt.choices) == ["reinforcements", "refit"]
    league.appeal(swarm, "refit", 4, 6, 6)
    league.answer(swarm, str(named(swarm, "Talon").id))
    assert named(swarm, "Talon").traits == ["tyranids.more-cysts"]
