"""From the initiative to the ships on the table."""

import pytest

from rules.core.errors import RefusalError
from tests.support.fleet_league import GOTHIC, FleetLeague, named, rivals

rule = pytest.mark.rule


@rule("gothic.initiative")
def test_the_higher_die_attacks_with_one_more_for_fewer_systems_and_ties_rolled_again():
    league, navy, chaos = rivals()
    league.correct(navy, "add-system", "hive world")
    league.roll(4, 3, 3, 3)
    assert league.meet(navy, chaos).names == ("Chaos", "Imperial")
    assert "Imperial 4; Chaos 3 +1 for fewer systems. A tie." in league.log


@rule("gothic.initiative")
def test_attack_ratings_give_the_tyranids_the_best_of_three_dice():
    league, navy, swarm = rivals("imperial", "tyranids")
    league.set("gothic.initiative.attack-ratings", 1)
    league.roll(5, 1, 1, 2, 6)
    assert league.meet(navy, swarm).names == ("Tyranids", "Imperial")


def rolled(league, one, other, kind, *faces):
    """The first attacks, in a neutral agri-world."""
    league.roll(6, 1, kind, 3, 3, *faces)
    match = league.meet(one, other)
    if match.steps[0].name == "system":
        league.reply(match, "neutral")
    return match


@rule("gothic.campaign-scenarios")
@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (2, "cruiser-clash the-bait the-raiders blockade-run convoy convoy"),
        (
            3,
            "exterminatus surprise-attack planetary-assault escalating-engagement" + " fleet-engagement" * 2,
        ),
    ],
)
def test_a_two_is_a_raid_and_a_three_a_battle_each_with_its_table(kind, names):
    assert [rolled(*rivals(), kind, die).scenario for die in range(1, 7)] == names.split()


@rule("gothic.campaign-scenarios")
def test_a_player_of_twenty_one_renown_chooses_the_kind_of_game():
    league, navy, chaos = rivals()
    league.correct(chaos, "renown", 21)
    league.roll(6, 1)
    match = league.meet(navy, chaos)
    assert (match.prompt.roster, list(match.prompt.choices)) == ("chaos", ["battle", "raid"])


@rule("gothic.campaign-scenarios")
def test_a_scenario_with_no_board_is_played_at_a_table_only_if_both_agree():
    league, navy, chaos = rivals()
    match = rolled(league, navy, chaos, 3, 1, 3)
    for answer in ("table", "again", "table", "table"):
        league.reply(match, answer)
    assert league.ready(match).scenario == "planetary-assault"
    with pytest.raises(RefusalError, match="Planetary Assault is played at a table"):
        GOTHIC.battle_setup(league.office, match)
    league.fill_report(match)
    league.reply(match, "confirm")
    assert navy.systems == ["civilised", "agri"]


@rule("gothic.campaign-scenarios")
def test_a_scenario_that_one_side_has_no_ships_for_is_rolled_again():
    league = FleetLeague()
    navy, swarm = league.found("imperial"), league.found("tyranids", "Feelers: 4 Prowlers")
    assert rolled(league, navy, swarm, 1, 1, 3).scenario == "the-raiders"


@rule("tyranids.scenarios")
def test_tyranids_roll_on_their_own_table_and_a_battle_is_a_major_raid_on_the_higher_die():
    names = [
        "cruiser-clash",
        "the-bait",
        "the-raiders",
        "blockade-run",
        "surprise-attack",
        "fleet-engagement",
    ]
    for order in (("tyranids", "imperial"), ("imperial", "tyranids")):
        assert [rolled(*rivals(*order), 1, die).scenario for die in range(1, 7)] == names
    match = rolled(*rivals("tyranids", "imperial"), 3, 2, 5)
    assert (match.kind, match.scenario, min(map(int, match.prompt.choices))) == (
        "major raid",
        "surprise-attack",
        750,
    )


@rule("tyranids.hive-fleet")
@pytest.mark.parametrize(
    ("attacking", "faces", "kind", "scenario"),
    [
        (True, (1, 6, 2), "major raid", "fleet-engagement"),
        (True, (2,), "battle", "planetary-assault"),
        (False, (3,), "battle", "exterminatus"),
        (True, (4,), "battle", "surprise-attack"),
        (False, (5,), "battle", "fleet-engagement"),
    ],
)
def test_a_hive_fleet_fights_battles(attacking, faces, kind, scenario):
    league, swarm, navy = rivals("tyranids", "imperial")
    league.set("tyranids.hive-fleet.on", 1)
    match = rolled(league, *((swarm, navy) if attacking else (navy, swarm)), 3, *faces)
    assert (match.kind, match.scenario) == (kind, scenario)


@rule("gothic.campaign-forces")
def test_systems_and_an_uninhabited_target_cost_the_defender_points_and_a_dearer_pick_is_refused():
    league, chaos, navy = rivals("chaos", "imperial")
    for _ in range(2):
        league.correct(navy, "add-system", "uninhabited")
    match = league.meet(chaos, navy, "the-raiders")
    league.reply(match, "uninhabited")
    league.reply(match, "600")
    assert "up to 300 points" in match.prompt.text
    league.reply(match, *match.prompt.default())
    with pytest.raises(RefusalError, match=r"worth 540 points\. You may bring up to 480 points"):
        league.reply(match, *match.prompt.choices)


@rule("gothic.campaign-forces", "tyranids.fleet-list")
def test_a_hive_ship_is_never_picked_without_its_drones():
    league, swarm, navy = rivals("tyranids", "imperial")
    match = league.meet(swarm, navy, "fleet-engagement")
    league.reply(match, "neutral")
    league.reply(match, "1000")
    with pytest.raises(RefusalError, match="comes with one squadron"):
        league.reply(match, str(named(swarm, "Mother").id))


@rule("gothic.campaign-forces")
def test_the_pursued_names_its_bait_and_a_clash_takes_equal_cruisers():
    league, chaos, navy = rivals("chaos", "imperial")
    _, pursued = league.forces(chaos, navy, "the-bait", bait=str(named(navy, "Red").id))
    assert [each.name for each in pursued.squadrons if each.bait] == ["Red"]
    league, swarm, navy = rivals("tyranids", "imperial")
    assert [[ship.name for ship in each.ships] for each in league.forces(swarm, navy, "cruiser-clash")] == [
        ["Talon"],
        ["Valour"],
    ]


@rule("gothic.subplots")
def test_a_secret_subplot_is_only_in_its_own_menu_and_its_dice_are_not_shown():
    league, navy, chaos = rivals()
    match = league.meet(navy, chaos, "fleet-engagement")
    league.reply(match, "civilised")
    league.roll(6, 5)
    assert league.ready(match).engagement.forces[0].subplot == "gothic.decoy"
    told = next(note.event for note in league.office.notes if "secret" in note.event.text)
    assert (told.rolls, "Decoy" in league.log + str(GOTHIC.card(navy, {}))) == ((), False)
    assert "Decoy" in " ".join(league.node(navy).lines())


@rule("gothic.stand-in")
def test_a_stand_in_is_another_faction_with_the_same_renown():
    league, navy, _ = rivals()
    league.correct(navy, "renown", 12)
    _, theirs = league.forces(navy, None)
    assert (theirs.faction, theirs.rerolls, theirs.points <= 1000) == ("tyranids", 1, True)
    assert "(renown 12) meets Stand-in Splinter Fleet Ladon (renown 12)" in league.log
