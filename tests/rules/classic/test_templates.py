"""Blasts, scatter, flame, thrown grenades and the clouds that they leave."""

import math

import pytest

from rules.classic.actions import Face, Go, Shoot
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, assert_hits_on, duel, east, refused
from tests.support.survey import block, floor

NORTH, EAST, SOUTH, WEST = 360, 90, 180, 270
"""As the direction die shows them."""
STAYS, GONE, DRIFTS = 4, 3, 6


def missile(inches=20, *pieces):
    return duel("missile-launcher+frag-missiles", inches, *pieces, kane={"kind": "heavy"})


@pytest.mark.rule("classic.blast")
@pytest.mark.parametrize(
    ("apart", "faces", "condition"),
    [(1, (1, 1), "pinned"), (1.1, (4, 1, 1), "pinned"), (1.9, (3, 1), "standing"), (2, (1,), "standing")],
)
@pytest.mark.parametrize("side", [0, 1])
def test_a_3_inch_marker_hits_all_wholly_under_and_those_partly_under_on_4(apart, faces, condition, side):
    arena, kane, brakk = missile()
    other = arena.add(side, "Gort", east(20, south=apart))
    arena.shoot(kane, brakk, 4, *faces)
    assert (brakk.condition, other.condition) == ("pinned", condition)


@pytest.mark.rule("classic.blast")
def test_a_marker_reaches_neither_through_a_wall_nor_to_another_level():
    arena, kane, brakk = missile(20, block(20, 21.6, 12, 0.3, 2.5), floor(25, 17, 4, 4))
    behind, above = arena.add(1, "Gort", east(20, south=1.5)), arena.add(1, "Ogg", east(20.5, -0.5, z=3))
    arena.shoot(kane, brakk, 4, 1)
    assert (brakk.condition, behind.condition, above.condition) == ("pinned", "standing", "standing")


@pytest.mark.rule("classic.scatter")
@pytest.mark.parametrize(
    ("inches", "artillery", "goes"), [(20, 1, 2), (20, 2, 4), (20, 3, 6), (20, 4, 8), (20, 5, 10), (12, 5, 6)]
)
def test_a_miss_scatters_by_the_artillery_die_up_to_half_the_range(inches, artillery, goes):
    arena, kane, brakk = missile(inches)
    gort = arena.add(1, "Gort", east(inches, south=goes))
    log = arena.shoot(kane, brakk, 3, artillery, SOUTH, 1)
    assert (brakk.condition, gort.condition) == ("standing", "pinned")
    assert f'It goes {goes}" south' in log.text
    assert ("half the range" in log.text) == (inches == 12)


@pytest.mark.rule("classic.scatter")
@pytest.mark.parametrize(
    ("faces", "condition"), [((4,), "standing"), ((5, 3, 2), "down"), ((6, 1), "pinned")]
)
def test_a_misfire_is_a_dud_or_on_two_faces_of_six_bursts_on_the_firer(faces, condition):
    arena, kane, brakk = missile()
    arena.shoot(kane, brakk, 3, 6, *faces)
    assert (kane.condition, brakk.condition) == (condition, "standing")


@pytest.mark.rule("classic.scatter")
def test_a_shot_that_scatters_off_the_table_is_lost():
    arena, kane, brakk = missile(39)
    edge = arena.add(1, "Gort", (47.5, 21))
    assert "off the table" in arena.shoot(kane, brakk, 3, 2, EAST).text
    assert edge.condition == "standing"


@pytest.mark.rule("classic.grenades", "classic.scatter")
def test_a_thrown_grenade_scatters_half_as_far_with_no_cap():
    arena, kane, brakk = duel("frag-grenades", 4)
    gort = arena.add(1, "Gort", east(9))
    arena.shoot(kane, brakk, 3, 5, EAST, 1)
    assert (brakk.condition, gort.condition) == ("standing", "pinned")


@pytest.mark.rule("classic.grenades")
@pytest.mark.parametrize(
    ("thrower", "reach"),
    [
        *(({"s": strength - 3}, reach) for strength, reach in enumerate((4, 6, 8, 10, 12, 12), 1)),
        pytest.param({"traits": ["bionic-arm"]}, 10, marks=pytest.mark.rule("classic.bionic-arm")),
    ],
)
def test_a_throw_reaches_by_strength(thrower, reach):
    arena, kane, brakk = duel("frag-grenades", reach, kane=thrower)
    arena.shoot(kane, brakk, 4, 1)
    assert brakk.condition == "pinned"
    arena, kane, brakk = duel("frag-grenades", reach + 0.1, kane=thrower)
    with refused(arena, f"Kane's frag grenades reach {reach}\""):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.grenades", "classic.ammo")
def test_grenades_last_until_a_6_is_rolled_to_hit():
    arena, kane, brakk = duel("frag-grenades", 6)
    for die in (5, 6):
        arena.shoot(kane, brakk, die, 1)
        arena.next_round()
    with refused(arena, "Kane's supply of frag grenades is used up"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.flame-template")
@pytest.mark.parametrize(
    ("at", "faces", "condition"),
    [
        (east(6, south=1), (1, 1), "pinned"),
        (east(6, south=1.5), (4, 1, 1), "pinned"),
        (east(7.9), (4, 1, 1), "pinned"),
        (east(7.9), (3, 1), "standing"),
        (east(8.1), (1,), "standing"),
        (east(1, south=1.5), (1,), "standing"),
    ],
)
def test_flame_needs_no_hit_roll_and_covers_a_teardrop_8_long(at, faces, condition):
    arena, kane, brakk = duel("hand-flamer", 4)
    vex = arena.add(0, "Vex", at)
    arena.shoot(kane, brakk, *faces)
    assert (brakk.condition, vex.condition, kane.condition) == ("pinned", condition, "standing")


@pytest.mark.rule("classic.flame-template")
def test_flame_ignores_cover_and_the_closest_target_but_stops_at_a_wall():
    arena, kane, brakk = duel("hand-flamer", 4, block(8.9, 20, 0.5, 2, 1.2), block(11, 15, 0.3, 12, 3))
    nearer, behind = arena.add(1, "Gort", east(1.5, south=2.4)), arena.add(1, "Ogg", east(6))
    arena.shoot(kane, brakk, 1)
    assert (brakk.condition, nearer.condition, behind.condition) == ("pinned", "standing", "standing")


@pytest.mark.rule("classic.dodge")
@pytest.mark.parametrize(("weapon", "hit"), [("frag-grenades", (4,)), ("hand-flamer", ())])
def test_dodge_against_a_template_is_a_move_of_2(weapon, hit):
    arena, kane, brakk = duel(weapon, 5, brakk={"traits": ["dodge"]})
    arena.shoot(kane, brakk, *hit, 6)
    assert brakk.condition == "standing"
    assert math.dist(brakk.at, east(5)) == pytest.approx(2)

    arena, kane, brakk = duel(weapon, 5, brakk={"traits": ["dodge"]})
    arena.shoot(kane, brakk, *hit, 5, 4, 2)
    assert (brakk.condition, brakk.at) == ("down", east(5))


@pytest.mark.rule("classic.dodge")
def test_a_dodge_that_cannot_clear_the_template_fails():
    arena, kane, brakk = duel("choke-grenades", 6, brakk={"traits": ["dodge"]})
    arena.shoot(kane, brakk, 4, 6, 4)
    assert (brakk.at, list(brakk.statuses)) == (east(6), ["classic.choke-grenades"])


def smoke(*, kane=None, brakk=None):
    """Kane has put smoke halfway to Brakk, who is 14" away and whose turn it now is."""
    arena = FiringRange()
    thrower, other = (
        arena.kane("smoke-grenades", **(kane or {})),
        arena.brakk(east(14), "lasgun", **(brakk or {})),
    )
    arena.to_shooting()
    arena.play(arena.options(thrower)["Smoke at G11"].action, 4)
    arena.end_turn(STAYS)
    return arena, thrower, other


@pytest.mark.rule("classic.smoke-grenades", "classic.clouds")
@pytest.mark.parametrize("die", [1, 2, 3, 4, 5])
def test_smoke_blocks_sight_until_a_1_to_3_at_the_start_of_either_turn(die):
    arena, kane, brakk = smoke()
    with refused(arena, "Brakk cannot see Kane"):
        arena.shoot(brakk, kane)
    arena.end_turn(die)
    assert len(arena.state.clouds) == (die > 3)


@pytest.mark.rule("classic.clouds")
def test_on_a_6_a_cloud_drifts_d6_and_goes_at_the_end_of_that_turn():
    arena, _, _ = smoke()
    arena.end_turn(DRIFTS, 5, NORTH)
    assert tuple(arena.state.clouds[0].at) == pytest.approx((13, 16, 0))
    arena.end_turn()
    assert not arena.state.clouds


@pytest.mark.rule("classic.smoke-grenades")
def test_a_mover_halts_on_entering_smoke_5_across():
    arena, _, brakk = smoke()
    arena.play(Go("Brakk", Point(12, 21), "run"))
    assert 15 <= brakk.at.x < 15.5


SMOKE_GEAR = [
    pytest.param(gear, marks=pytest.mark.rule(f"classic.{gear}"))
    for gear in ("photo-contacts", "photo-visor", "bionic-eye")
]


@pytest.mark.parametrize("gear", SMOKE_GEAR)
def test_some_gear_shoots_through_smoke_at_minus_1(gear):
    def scene():
        arena, kane, brakk = smoke(brakk={"traits": [gear]})
        return arena, brakk, kane

    assert_hits_on(5, scene)


@pytest.mark.parametrize("gear", SMOKE_GEAR[:2])
def test_some_gear_moves_through_smoke(gear):
    arena, _, brakk = smoke(brakk={"traits": [gear], "m": 4})
    arena.play(Go("Brakk", Point(12, 21)))
    assert brakk.at == Point(12, 21)


def plasma_ball(**gort):
    """It hangs over Brakk, between Kane and Gort, and it is their turn."""
    arena, kane, brakk = duel("plasma-grenades", 6)
    behind = arena.add(1, "Gort", east(10), weapons=["lasgun"], **gort)
    arena.shoot(kane, brakk, 4, 1)
    arena.end_turn(STAYS)
    return arena, kane, behind


@pytest.mark.rule("classic.plasma-grenades", "classic.clouds")
def test_a_plasma_ball_stays_blocks_even_a_visor_and_halts_a_mover():
    arena, kane, gort = plasma_ball(traits=["photo-visor"])
    with refused(arena, "Gort cannot see Kane"):
        arena.shoot(gort, kane)
    arena.play(Go("Gort", east(7.2)))
    assert east(7.5).x <= gort.at.x <= east(8).x
    assert gort.condition == "standing"


@pytest.mark.rule("classic.plasma-grenades", "classic.clouds")
def test_a_drifting_plasma_ball_hits_whoever_it_comes_to_cover():
    arena, _, gort = plasma_ball()
    arena.end_turn(DRIFTS, 4, EAST, 2, 6)
    assert gort.condition == "out"


@pytest.mark.rule("classic.photon-flash")
@pytest.mark.parametrize(("die", "skill"), [(3, 3), (4, 1)])
def test_a_flash_blinds_those_who_fail_an_initiative_test_until_their_turn_ends(die, skill):
    arena, kane, brakk = duel("photon-flash", 6)
    arena.shoot(kane, brakk, 4, die)
    arena.end_turn()
    assert (brakk.ws, brakk.bs, brakk.condition, arena.state.clouds) == (skill, skill, "standing", [])
    arena.end_turn()
    assert (brakk.ws, brakk.bs) == (3, 3)


@pytest.mark.parametrize("gear", SMOKE_GEAR)
@pytest.mark.parametrize(("again", "bs"), [(3, 3), (4, 1)])
def test_some_gear_re_rolls_against_a_flash(gear, again, bs):
    arena, kane, brakk = duel("photon-flash", 6, brakk={"traits": [gear]})
    arena.shoot(kane, brakk, 4, 4, again)
    assert brakk.bs == bs


GASES = [
    pytest.param(f"{gas}-grenades", marks=pytest.mark.rule(f"classic.{gas}-grenades"))
    for gas in ("choke", "scare", "hallucinogen")
]


@pytest.mark.rule("classic.blast")
@pytest.mark.parametrize("gas", GASES)
def test_gas_covers_5_inches_and_does_nothing_to_those_who_roll_their_toughness(gas):
    arena, kane, brakk = duel(gas, 6)
    wholly, partly = arena.add(1, "Gort", east(6, south=2), t=1), arena.add(1, "Ogg", east(6, south=-2.9))
    arena.add(1, "Clear", east(9))
    arena.shoot(kane, brakk, 4, 4, 3, 4, 3)
    for each in (brakk, wholly, partly):
        assert (each.condition, each.statuses, each.broken) == ("standing", {}, False)
    assert [cloud.at for cloud in arena.state.clouds] == [brakk.at]


@pytest.mark.rule("classic.choke-grenades")
def test_a_choking_fighter_only_crawls_until_he_ends_a_turn_outside_the_gas():
    arena, kane, brakk = duel("choke-grenades", 6, brakk={"weapons": ["lasgun"]})
    arena.shoot(kane, brakk, 4, 4)
    arena.end_turn(STAYS)
    with refused(arena, "Brakk can only crawl"):
        arena.play(Go("Brakk", east(10)))
    with refused(arena, "Brakk is choking and cannot shoot"):
        arena.shoot(brakk, kane)
    for inches, choking in ((8, True), (10, False)):
        arena.play(Go("Brakk", east(inches), "crawl"))
        arena.end_turn(STAYS)
        assert bool(brakk.statuses) == choking
        arena.end_turn(STAYS)


@pytest.mark.rule("classic.choke-grenades")
def test_walking_into_gas_calls_for_the_test_and_a_failure_ends_the_move():
    arena, kane, brakk = duel("choke-grenades", 6)
    gort = arena.add(1, "Gort", east(10, south=1.5))
    arena.shoot(kane, brakk, 4, 1)
    arena.end_turn(STAYS)
    arena.play(Go("Gort", east(6, south=1.5)), 4)
    assert (gort.at, list(gort.statuses)) == (east(7.5, south=1.5), ["classic.choke-grenades"])


@pytest.mark.rule("classic.scare-grenades")
@pytest.mark.parametrize(("faces", "broken"), [((3, 4), False), ((4, 4, 2, 2), True)])
def test_scare_gas_breaks_those_who_fail_toughness_and_then_leadership(faces, broken):
    arena, kane, brakk = duel("scare-grenades", 6)
    arena.shoot(kane, brakk, 4, 4, *faces)
    assert (brakk.broken, brakk.at != east(6)) == (broken, broken)


@pytest.mark.rule("classic.hallucinogen-grenades")
def test_a_hallucinating_fighter_loses_his_next_turn():
    arena, kane, brakk = duel("hallucinogen-grenades", 6)
    arena.shoot(kane, brakk, 4, 4)
    arena.end_turn(GONE)
    with refused(arena, "Brakk is hallucinating and cannot move"):
        arena.play(Go("Brakk", east(8)))
    arena.next_round()
    arena.play(Go("Brakk", east(8)))
    assert brakk.at == east(8)


@pytest.mark.parametrize(
    "gear",
    [
        pytest.param(gear, marks=pytest.mark.rule(f"classic.{gear}"))
        for gear in ("filter-plugs", "respirator")
    ],
)
@pytest.mark.parametrize(("again", "choking"), [(3, False), (4, True)])
def test_some_gear_re_rolls_against_gas(gear, again, choking):
    arena, kane, brakk = duel("choke-grenades", 6, brakk={"traits": [gear]})
    arena.shoot(kane, brakk, 4, 4, again)
    assert bool(brakk.statuses) == choking


@pytest.mark.rule("classic.placed", "classic.melta-bombs")
def test_a_melta_bomb_is_set_on_a_structure_within_1_and_hits_with_no_roll():
    arena, kane, _ = duel("melta-bombs", 0.5)
    near, far = arena.add(1, "Near", (6.5, 22.3), t=5, w=9), arena.add(1, "Far", (6.5, 19.5))
    near.device = far.device = True
    near.armour = 2
    arena.play(Face("Kane", 90))
    arena.to_shooting()
    with refused(arena, "can only be placed on a structure"):
        arena.play(Shoot("Kane", "Brakk", 0))
    with refused(arena, "Kane's melta bombs reach 1\""):
        arena.play(Shoot("Kane", "Far", 0))
    log = arena.play(arena.options(kane)["Shoot Near: melta bombs"].action, 4, 5, 6)
    assert near.wounds == 4
    assert "needs 4+ (S8 against T8)" in log.text
    assert "needs 6+ (save 2+, -4 melta bombs)" in log.text
