"""Equipment that no other topic covers. Gear against gas, smoke, falls and hiding is tested with those."""

import math

import pytest

from rules.classic.actions import Go, Hide, Treat
from rules.classic.codex import codex
from tests.support.firing_range import FiringRange, duel, east, refused, screen
from tests.support.survey import floor

PRICES = {
    "flak-armour": "10+2D6",
    "mesh-armour": "25+3D6",
    "carapace-armour": "70+3D6",
    "bio-booster": "50+4D6",
    "skull-chip": "30+3D6",
    "filter-plugs": "10",
    "respirator": "10",
    "photo-contacts": "15",
    "photo-visor": "10",
    "bio-scanner": "50+3D6",
    "infra-goggles": "30+3D6",
    "bionic-arm": "80+3D6",
    "bionic-eye": "50+3D6",
    "bionic-leg": "80+3D6",
    "grav-chute": "40+4D6",
    "medi-pack": "80+4D6",
    "clip-harness": "10",
    "grapnel": "30+4D6",
    "blindsnake-pouch": "30+2D6",
}


def test_the_price_list():
    gear = {name: each for name, each in codex().traits.items() if each.kind == "gear"}
    shipped = {
        name: f"{each.cost}+{each.cost_dice}".rstrip("+")
        for name, each in gear.items()
        if each.rule.startswith("classic.")
    }
    assert shipped == PRICES


@pytest.mark.rule("classic.flak-armour")
@pytest.mark.parametrize(("die", "left"), [(6, 2), (5, 1)])
def test_flak_is_5_plus_against_a_template_before_the_save_modifier(die, left):
    arena, kane, brakk = duel("frag-grenades", 6, brakk={"traits": ["flak-armour"], "w": 1})
    arena.shoot(kane, brakk, 4, 4, die)
    assert brakk.wounds == left


@pytest.mark.rule("classic.mesh-armour")
def test_other_armour_is_no_better_against_a_template():
    arena, kane, brakk = duel("frag-grenades", 6, brakk={"traits": ["mesh-armour"], "w": 1})
    arena.shoot(kane, brakk, 4, 4, 5)
    assert brakk.wounds == 1


@pytest.mark.rule("classic.carapace-armour")
@pytest.mark.parametrize(("initiative", "halved"), [(3, 2), (4, 2), (5, 3)])
def test_carapace_halves_initiative_rounding_up(initiative, halved):
    for die, condition in ((halved, "standing"), (halved + 1, "pinned")):
        wearer = {"kind": "leader", "traits": ["carapace-armour"], "i": initiative - 4}
        arena, kane, brakk = duel("autogun", 6, brakk=wearer)
        arena.shoot(kane, brakk, 3, 1)
        arena.end_turn(die)
        assert brakk.condition == condition


def boosted(die):
    arena, kane, brakk = duel("autogun", 6, brakk={"traits": ["bio-booster"]})
    arena.shoot(kane, brakk, 3, 4, die)
    return arena, kane, brakk


@pytest.mark.rule("classic.bio-booster")
@pytest.mark.parametrize(("die", "condition"), [(3, "pinned"), (4, "down"), (5, "down"), (6, "out")])
def test_a_bio_booster_makes_the_first_injury_a_flesh_wound_on_1_to_3(die, condition):
    assert boosted(die)[2].condition == condition


@pytest.mark.rule("classic.bio-booster")
def test_a_bio_booster_helps_neither_a_second_injury_nor_a_recovery_roll():
    arena, kane, brakk = boosted(3)
    arena.next_round()
    arena.shoot(kane, brakk, 3, 4, 2)
    assert brakk.condition == "down"

    arena, _, brakk = duel("autogun", 6, brakk={"traits": ["bio-booster"]})
    brakk.condition = "down"
    arena.end_turn()
    arena.end_turn(2)
    assert brakk.condition == "down"


@pytest.mark.rule("classic.skull-chip")
def test_a_skull_chip_re_rolls_the_test_against_falling():
    arena = FiringRange(floor(11, 11, 20, 20))
    kane, brakk = arena.kane("laspistol", bs=3), arena.brakk((11.5, 21, 3), traits=["skull-chip"])
    arena.shoot(kane, brakk, 5, 1, 4, 3)
    assert brakk.at.z == 3


@pytest.mark.rule("classic.bio-scanner")
def test_nobody_can_hide_within_reach_of_a_scanner():
    arena, _, _ = duel("lasgun", 9, screen(5.6, 1), brakk={"traits": ["bio-scanner"]})
    with refused(arena, 'Brakk has detection gear that reaches 9"'):
        arena.play(Hide("Kane"))


def casualty(inches=4, traits=("medi-pack",)):
    arena, kane, brakk = duel("lasgun", 20, kane={"traits": traits})
    vex = arena.add(0, "Vex", east(inches))
    vex.condition, vex.wounds = "down", 0
    return arena, kane, vex, brakk


@pytest.mark.rule("classic.medi-pack")
@pytest.mark.parametrize(("die", "condition"), [(4, "pinned"), (5, "down"), (6, "out")])
def test_a_medi_pack_takes_the_turn_and_makes_recovery_a_flesh_wound_on_1_to_4(die, condition):
    arena, kane, vex, brakk = casualty()
    arena.play(arena.options(kane)["Treat Vex"].action)
    assert math.dist(kane.at, vex.at) == pytest.approx(1, abs=1e-3)
    with refused(arena, "Kane is using a medi-pack and cannot shoot"):
        arena.shoot(kane, brakk)
    keeps_his_nerve = (1, 1) if die == 6 else ()
    arena.end_turn(die, *keeps_his_nerve)
    assert vex.condition == condition


@pytest.mark.rule("classic.medi-pack")
def test_treatment_lasts_one_turn_and_the_patient_must_lie_still():
    arena, _, vex, _ = casualty()
    arena.play(Treat("Kane", "Vex"))
    with refused(arena, "Vex is being treated"):
        arena.play(Go("Vex", east(6), "crawl"))
    arena.end_turn(5)
    arena.end_turn()
    arena.end_turn(4)
    assert vex.condition == "down"


@pytest.mark.rule("classic.medi-pack")
@pytest.mark.parametrize(
    ("scene", "patient", "words"),
    [
        ({"inches": 4.2}, "Vex", 'Kane cannot reach Vex with a move of 4"'),
        ({"traits": ()}, "Vex", "Kane has no medi-pack"),
        ({}, "Brakk", "Brakk is not a downed friend"),
    ],
)
def test_treatment_needs_a_pack_and_a_downed_friend_within_a_move(scene, patient, words):
    arena, kane, _, _ = casualty(**scene)
    assert f"Treat {patient}" not in arena.options(kane)
    with refused(arena, words):
        arena.play(Treat("Kane", patient))
