"""Spoils, renown, experience, repairs and appeals."""

import pytest

from rules.core.errors import RefusalError
from tests.support.fleet_league import named, rivals, vessel

rule = pytest.mark.rule


@rule("gothic.systems")
@pytest.mark.parametrize(
    ("scenario", "winner", "held", "points"),
    [
        ("fleet-engagement", "0", (2, 0), (2, 0)),
        ("the-raiders", "0", (1, 1), (2, 0)),
        ("fleet-engagement", "1", (1, 1), (1, 1)),
    ],
)
def test_a_won_battle_takes_the_system_and_a_won_raid_borrows_it(scenario, winner, held, points):
    league, navy, chaos = rivals()
    league.play(navy, chaos, scenario=scenario, system="civilised", winner=winner)
    assert (len(navy.systems), len(chaos.systems)) == held
    assert (navy.repair_points, chaos.repair_points) == points


@rule("gothic.renown", "gothic.table-report")
def test_renown_counts_the_win_points_hulks_the_odds_losses_and_the_subplot():
    league, chaos, navy = rivals("chaos", "imperial")
    league.correct(navy, "renown", 10)
    league.play(
        chaos, navy, losses=("", "Tribune 8"), left=["Valour", "Red"], hulk=["Tribune"], done=("yes", "no")
    )
    assert "Chaos: 362 victory points" in league.log, "220 destroyed, 110 for the hulk, 18 and 14 for leaving"
    assert chaos.renown == 1 + 2 + 4 + 1 + 1 + 2 + 1
    assert navy.renown == 10 - 1 - 1 - 1


@rule("gothic.renown")
def test_a_raid_is_worth_one_and_renown_never_drops_below_one():
    league, navy, chaos = rivals()
    league.play(navy, chaos, scenario="cruiser-clash", done=("yes", "no"))
    assert (navy.renown, chaos.renown) == (3, 1)


@rule("gothic.table-report")
def test_a_report_refuses_impossible_losses_and_a_dispute_changes_nothing():
    league, navy, chaos = rivals()
    match = league.ready(league.meet(navy, chaos, "fleet-engagement"))
    with pytest.raises(RefusalError, match="Red brought 4 escorts"):
        league.fill_report(match, losses=("red 5", ""))
    league.fill_report(match, losses=("red 2", ""))
    league.reply(match, "dispute")
    assert (match.stage, navy.games, named(navy, "Red").repairs_needed) == ("ready", 0, 0)


@rule("gothic.promotions")
@pytest.mark.parametrize(
    ("renown", "leadership", "rerolls"),
    [(5, 8, 1), (6, 8, 2), (11, 9, 2), (21, 9, 3), (30, 9, 3), (31, 10, 3), (51, 10, 4)],
)
def test_an_imperial_commander_follows_his_renown(renown, leadership, rerolls):
    league, navy, chaos = rivals()
    league.correct(navy, "renown", renown)
    ours, _ = league.forces(navy, chaos)
    assert (vessel(ours, "Valour").commander.leadership, ours.rerolls) == (leadership, rerolls)


@rule("gothic.promotions")
def test_a_chaos_commander_gains_a_mark_at_six_renown_and_loses_it_below():
    league, chaos, navy = rivals("chaos", "imperial")
    league.correct(chaos, "renown", 3)
    league.play(chaos, navy)
    league.answer(chaos, "gothic.mark-of-nurgle")
    match = league.ready(league.meet(chaos, navy, "fleet-engagement"))
    assert (chaos.renown, vessel(match.engagement.forces[0], "Spite").final_profile.hits) == (6, 9)
    league.fill_report(match, winner="1")
    league.reply(match, "confirm")
    assert (chaos.renown, chaos.marks) == (5, [])


@rule("gothic.experience")
def test_a_roll_over_its_leadership_improves_a_ship_and_a_crippled_one_drops():
    league, navy, chaos = rivals()
    league.correct(navy, "leadership", 7, "Red")
    league.play(navy, chaos, 4, 5, 4, 4, 4, 4, losses=("", "Spite 4, Jackals 2"))
    league.roll(4, 1)
    league.answer(navy, "skill")
    assert named(navy, "Valour").traits == ["gothic.skill-gunners"], "it has no bays for the 4"
    assert [each.leadership for each in (*navy.members, *chaos.members)] == [8, 8, 8, 7, 8, 7]
    assert "gothic.skill-gunners" in vessel(league.forces(navy, chaos)[0], "Valour").traits


@rule("gothic.experience")
def test_a_destroyed_ship_is_replaced_at_leadership_six_with_the_commander_but_no_refits():
    league, navy, chaos = rivals()
    league.correct(navy, "add-improvement", "Extra shield", "Valour")
    league.play(navy, chaos, losses=("Valour 8, Red 4", ""))
    heir, _, squadron = navy.members
    assert (heir.leadership, heir.traits, heir.refits, heir.officer, heir.repairs_needed) == (
        6,
        [],
        0,
        "ranked",
        0,
    )
    assert (squadron.leadership, len(squadron.afloat)) == (6, 4)
    assert [each.name for each in navy.former] == ["Valour", "Red"] != [heir.name, squadron.name]


@rule("gothic.campaign-repairs")
@pytest.mark.parametrize(
    ("system", "points"),
    [
        ("agri", [1, 1, 1, 2, 2, 3]),
        ("penal", [1, 1, 1, 2, 3, 4]),
        ("mining", [2, 2, 2, 2, 3, 4]),
        ("forge", [3, 3, 4, 5, 6, 12]),
        ("hive", [3, 3, 4, 5, 6, 12]),
        ("civilised", [1, 2, 3, 4, 5, 6]),
        ("uninhabited", [1] * 6),
    ],
)
def test_each_system_gives_repair_points_by_renown(system, points):
    for renown, expected in zip((3, 8, 15, 25, 40, 60), points, strict=True):
        league, navy, chaos = rivals()
        navy.systems = [system]
        league.correct(navy, "renown", renown)
        league.play(navy, chaos, winner="draw")
        assert navy.repair_points == expected


@rule("gothic.campaign-repairs")
def test_a_point_mends_a_hit_or_an_escort_and_the_rest_of_the_damage_is_carried():
    league, navy, chaos = rivals()
    navy.systems = ["forge"]
    league.play(navy, chaos, winner="1", losses=("Valour 3, Tribune 2, Red 1", ""))
    league.settle(navy)
    league.do(navy, "repair", "Red", "1 point")
    ours, _ = league.forces(navy, chaos)
    assert (len(ours.ships), vessel(ours, "Valour").damage, vessel(ours, "Tribune").damage) == (6, 1, 2)


@rule("gothic.withdrawals")
def test_a_withdrawn_ship_misses_one_game_and_returns_whole():
    league, navy, chaos = rivals()
    league.correct(navy, "damage", 7, "Tribune")
    league.do(navy, "withdraw", "Tribune")
    league.play(navy, chaos)
    assert "Imperial brings Valour and Red." in league.log
    assert vessel(league.forces(navy, chaos)[0], "Tribune").damage == 0


@rule("gothic.appeals")
@pytest.mark.parametrize(("renown", "count"), [(10, 1), (11, 2), (30, 2), (31, 3), (51, 4)])
def test_renown_sets_the_number_of_appeals_and_no_three_are_alike(renown, count):
    league, navy, chaos = rivals()
    league.correct(navy, "renown", renown + 1)
    league.play(navy, chaos, winner="draw")
    declared = [key.split("+") for key in navy.prompt.choices]
    assert (navy.renown, {len(each) for each in declared}) == (renown, {count})
    assert max(each.count("refit") for each in declared) == min(2, count)


@rule("gothic.appeals")
@pytest.mark.parametrize(("kind", "needs"), [("reinforcements", 2), ("refit", 4), ("other", 5)])
def test_each_appeal_needs_its_roll(kind, needs):
    for die, verdict in ((needs - 1, "Refused"), (needs, "Granted")):
        league, navy, chaos = rivals()
        league.play(navy, chaos)
        league.appeal(navy, kind, die)
        assert (bool(navy.reinforcements or navy.prompt), f"rolls {die}. {verdict}" in league.log) == (
            die == needs,
            True,
        )


@rule("gothic.reinforcements")
def test_a_reinforcement_is_up_to_five_escorts_within_the_list_at_one_less_leadership():
    league, navy, chaos = rivals()
    league.play(navy, chaos)
    league.appeal(navy, "reinforcements", 2)
    league.do(navy, "add", "Cobra")
    name = navy.members[-1].name
    for _ in range(3):
        league.do(navy, "design", name, "Add a ship", "Sword")
    for path, reason in ((("design", name, "Add a ship"), "as many ships"), (("add",), "No reinforcements")):
        with pytest.raises(RefusalError, match=reason):
            league.node(navy, *path)
    league.forces(navy, chaos)
    assert (named(navy, name).leadership, navy.newcomers) == (7, [])
    league, navy, _ = rivals()
    league.correct(navy, "reinforcements", 1)
    with pytest.raises(RefusalError, match="needs 3 cruisers"):
        league.do(navy, "add", "Emperor")


@rule("gothic.refits")
def test_a_refit_is_rolled_again_if_held_adds_a_tenth_and_works_in_the_next_game():
    league, navy, chaos = rivals()
    league.correct(navy, "add-improvement", "Keen sensors", "Valour")
    league.play(navy, chaos)
    league.appeal(navy, "refit", 4, 2, 1, 2)
    league.answer(navy, str(named(navy, "Valour").id))
    ship = vessel(league.forces(navy, chaos)[0], "Valour")
    assert (ship.final_profile.shields, ship.points) == (3, 216)


def favoured(faction, total, *faces):
    league, ours, theirs = rivals(faction, "chaos" if faction == "imperial" else "imperial")
    league.play(ours, theirs, winner="draw")
    league.appeal(ours, "other", 5, total // 2, total - total // 2, *faces)
    return league, ours, theirs


@rule("gothic.other-appeals")
@pytest.mark.parametrize(
    ("faction", "total", "gains", "lasts"),
    [
        ("imperial", 5, "Valour boon-boarders, Tribune boon-boarders", True),
        ("imperial", 6, "Valour boon-boarders", True),
        ("imperial", 7, "Tribune boon-assault-boats", True),
        ("imperial", 8, "Valour boon-boarding-torpedoes", True),
        ("imperial", 9, "Valour boon-boarders/2", True),
        ("chaos", 2, "Spite boon-disfavour", False),
        ("chaos", 4, "Spite boon-daemons", False),
        ("chaos", 6, "Spite boon-boarders", True),
        ("chaos", 7, "Spite boon-boarders", True),
        ("chaos", 8, "Spite boon-boarders/2", True),
        ("chaos", 10, "Spite mark-of-nurgle", False),
        ("chaos", 11, "Spite boon-shroud", False),
        ("chaos", 12, "Spite boon-miasma", False),
    ],
)
def test_other_help_marks_a_ship_for_good_or_for_one_game(faction, total, gains, lasts):
    league, ours, theirs = favoured(faction, total)
    for expected in (gains, gains * lasts):
        match = league.ready(league.meet(ours, theirs, "fleet-engagement"))
        held = [
            f"{s.name} {t.removeprefix('gothic.')}"
            for s in match.engagement.forces[0].ships
            for t in s.traits
        ]
        assert ", ".join(held) == expected
        league.fill_report(match, winner="draw")
        league.reply(match, "confirm")


@rule("gothic.other-appeals")
@pytest.mark.parametrize(("total", "allies"), [(2, 1), (3, 2), (4, 1)])
def test_space_marines_join_one_game_free(total, allies):
    league, navy, chaos = favoured("imperial", total)
    match = league.ready(league.meet(navy, chaos, "fleet-engagement"))
    assert len(match.engagement.forces[0].ships) == 6 + allies
    league.fill_report(match)
    league.reply(match, "confirm")
    assert (navy.favours, len(navy.members)) == ([], 3)


@rule("gothic.other-appeals")
def test_sabotage_cuts_the_enemy_fleet_or_its_next_defences_by_thirty_a_pip():
    league, navy, chaos = favoured("imperial", 11, 5)
    league.forces(navy, chaos)
    assert "Chaos may bring up to 850 points" in league.log
    league, navy, chaos = favoured("imperial", 12, 2)
    league.play(navy, chaos, winner="draw")
    assert league.forces(navy, chaos, "surprise-attack")[1].defences_lost == 60


@rule("gothic.other-appeals")
def test_drill_spreads_a_ship_a_game_and_a_result_held_is_rolled_again():
    league, navy, chaos = favoured("imperial", 10)
    league.play(navy, chaos, winner="draw")
    league.appeal(navy, "other", 5, 5, 5, 1, 1)
    assert [each.traits for each in navy.members] == [["gothic.boon-boarding-reroll"], [], []]
    assert "rolls 10, then 2. A battle barge" in league.log


@rule("gothic.other-appeals")
def test_chaos_gains_a_lord_with_a_mark_or_a_second_try_at_the_initiative():
    league, chaos, navy = favoured("chaos", 5)
    league.answer(chaos, "gothic.mark-of-khorne")
    ship = vessel(league.forces(chaos, navy)[0], "Wrath")
    assert (ship.commander.leadership, ship.traits) == (8, ("gothic.mark-of-khorne",))
    league, chaos, navy = favoured("chaos", 3)
    league.settle(navy)
    league.roll(1, 5, 6)
    assert league.meet(chaos, navy).names[0] == "Chaos"
