"""Skills that work in hand-to-hand. Gangers are WS3 S3 T3 I3 A1."""

import math

import pytest

from rules.classic.actions import Charge
from rules.classic.battle import gap
from rules.core.engine import SetOrder
from rules.core.geometry import Point
from tests.support.fights import BLUE, RED, deck, duel, end_turn, hurt, lock, spar, wall, wounding

SWORD = ["sword", "lasgun"]
"""The gun keeps him to one attack die."""


def skilled(*skills, **more):
    return {"traits": skills, **more}


def moved(fighter, start):
    return math.dist(fighter.at[:2], start)


@pytest.mark.rule("classic.jump-back")
def test_jump_back_needs_a_die_under_initiative_and_works_in_either_turn():
    arena, red, blue = spar(skilled("jump-back"))
    arena.play(SetOrder("disengage", "always"))
    end_turn(arena, 3, 4, 4)
    assert red.foes == ["Blue"]
    end_turn(arena, 2)
    assert (red.foes, blue.foes, hurt(red)) == ([], [], 0)
    assert moved(red, RED) == pytest.approx(2)


@pytest.mark.rule("classic.jump-back", "classic.tests")
def test_a_six_fails_to_jump_back_whatever_the_initiative():
    arena, red, _ = spar(skilled("jump-back", i=4), {"i": 4})
    arena.play(SetOrder("disengage", "always"))
    end_turn(arena, 6, 4, 4)
    assert red.foes == ["Blue"]


@pytest.mark.rule("classic.jump-back")
@pytest.mark.parametrize(
    ("order", "edge", "leaves"), [("outmatched", 0, False), ("outmatched", 2, True), ("never", 2, False)]
)
def test_the_standing_order_says_when_to_jump_back(order, edge, leaves):
    arena, red, _ = spar(skilled("jump-back"), {"ws": edge})
    arena.play(SetOrder("disengage", order))
    end_turn(arena, *([1] if leaves else [4, 4 - edge]))
    assert (red.foes == []) is leaves


@pytest.mark.rule("classic.leap")
def test_leap_leaves_a_combat_after_the_round_with_no_free_hit():
    arena, red, blue = spar(skilled("leap"))
    arena.play(SetOrder("disengage", "always"))
    end_turn(arena, 3, 4, *wounding(1), 5)
    assert (red.foes, blue.foes, hurt(red)) == ([], [], 1)
    assert moved(red, RED) == pytest.approx(5)


@pytest.mark.rule("classic.leap", "classic.down-in-combat")
def test_a_friend_left_on_the_ground_by_a_leap_is_out():
    arena, _, _ = spar(skilled("leap"))
    friend = arena.add(0, "Friend", (22, 24))
    friend.condition = "down"
    lock(arena)
    arena.play(SetOrder("disengage", "always"))
    end_turn(arena, 4, 4, 5)
    assert friend.condition == "out"


@pytest.mark.rule("classic.dodge")
def test_dodge_saves_a_blow_on_a_six_whatever_the_weapon():
    arena, _, blue = spar({"weapons": ["power-fist", "lasgun"]}, skilled("dodge"))
    end_turn(arena, 5, 3, 2, 6, 2, 5)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.combat-master")
def test_combat_master_gains_one_for_each_extra_opponent():
    arena, _, blue = spar(skilled("combat-master"))
    end_turn(arena, 3, 3)
    assert hurt(blue) == 0

    arena, _, blue = spar(skilled("combat-master"))
    others = [arena.add(1, "Second", (19, 24), w=9), arena.add(1, "Third", (20, 25), w=9)]
    lock(arena)
    end_turn(arena, 3, 3, *wounding(2), 3, 3, 3, *wounding(1), 3, 3, 3, 3)
    assert hurt(blue, *others) == (2, 1, 0)


@pytest.mark.rule("classic.disarm")
def test_disarm_destroys_a_weapon_on_four_before_the_round_but_never_the_knife():
    arena, _, blue = spar(skilled("disarm"), {"weapons": ["club"]})
    club, knife = blue.weapons
    end_turn(arena, 3, 3, 3, 3)
    assert not club.lost
    end_turn(arena, 4, 3, 3)
    assert club.lost == "destroyed"
    end_turn(arena, 3, 3)
    assert not knife.lost


@pytest.mark.rule("classic.feint")
def test_feint_trades_each_parry_for_an_attack():
    arena, _, blue = spar(skilled("feint", weapons=["sword", "sword"]))
    arena.play(SetOrder("feint", "attack"))
    end_turn(arena, 2, 2, 2, 6, 5, *wounding(1))
    assert hurt(blue) == 1


@pytest.mark.rule("classic.feint")
def test_feint_may_keep_its_parry():
    arena, _, blue = spar(skilled("feint", weapons=SWORD))
    end_turn(arena, 3, 6, 2, *wounding(1))
    assert hurt(blue) == 1


@pytest.mark.rule("classic.parry-skill")
@pytest.mark.parametrize(
    ("weapons", "dice", "parries"), [([], 1, 1), (SWORD, 1, 2), (["sword", "sword"], 2, 2)]
)
def test_the_parry_skill_gives_one_reroll_or_two_with_a_sword(weapons, dice, parries):
    arena, red, _ = spar(skilled("parry", weapons=weapons), {"a": 2})
    hits = 3 - parries
    end_turn(arena, *[3] * dice, 6, 5, 4, *[2] * parries, *wounding(hits))
    assert hurt(red) == hits


@pytest.mark.rule("classic.counter-attack")
@pytest.mark.parametrize(("weapons", "dice"), [(SWORD, (2, 4)), ([], (4,))])
def test_counter_attack_adds_a_die_only_when_the_parry_is_cancelled(weapons, dice):
    arena, _, blue = spar(skilled("counter-attack", weapons=SWORD), {"weapons": weapons})
    end_turn(arena, *dice, 3, *wounding(1))
    assert hurt(blue) == 1


@pytest.mark.rule("classic.step-aside")
def test_step_aside_avoids_each_hit_on_four():
    arena, _, blue = spar(blue=skilled("step-aside"))
    end_turn(arena, 5, 3, 4, 3, 6)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.berserk-charge")
def test_berserk_charge_doubles_profile_attacks_and_drops_the_parry_for_one_turn():
    arena, red, blue = spar(skilled("berserk-charge", weapons=["sword"], a=1), apart=4)
    arena.play(Charge("Red", "Blue"))
    end_turn(arena, 2, 2, 2, 2, 6, 6, *wounding(1))
    assert hurt(red, blue) == (0, 1)
    end_turn(arena, 6, 2, 2, 3, 2, *wounding(1))
    assert hurt(red, blue) == (0, 2)


@pytest.mark.rule("classic.body-slam")
def test_body_slam_makes_the_charge_worth_two():
    arena, _, blue = spar(skilled("body-slam"), apart=4)
    arena.play(Charge("Red", "Blue"))
    end_turn(arena, 3, 3, *wounding(2))
    end_turn(arena, 3, 3)
    assert hurt(blue) == 2


@pytest.mark.rule("classic.crushing-blow")
@pytest.mark.parametrize(
    ("weapon", "needs"), [("knife", 4), ("club", 3), ("chainsword", 4), ("bolt-pistol", 4)]
)
def test_crushing_blow_strengthens_only_weapons_that_use_his_strength(weapon, needs):
    arena, _, blue = spar(skilled("crushing-blow", weapons=[weapon, "lasgun"]), {"t": 1})
    end_turn(arena, 5, 3, needs - 1, needs)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.iron-jaw")
@pytest.mark.parametrize(("weapon", "needs"), [("knife", 5), ("chainsword", 4)])
def test_iron_jaw_takes_one_off_the_strength_of_any_blow(weapon, needs):
    arena, _, blue = spar({"weapons": [weapon, "lasgun"]}, skilled("iron-jaw"))
    end_turn(arena, 5, 3, needs - 1, needs)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.head-butt")
@pytest.mark.parametrize(("hits", "die", "wounds"), [(3, 3, 1), (3, 2, 0), (2, 4, 1), (2, 3, 0), (1, 4, 0)])
def test_head_butt_trades_the_hits_for_one_stronger(hits, die, wounds):
    arena, _, blue = spar(skilled("head-butt"), {"t": 1})
    arena.play(SetOrder("finisher", "trade"))
    end_turn(arena, 2 + hits, 2, die)
    assert hurt(blue) == wounds


@pytest.mark.rule("classic.head-butt")
@pytest.mark.parametrize(("toughness", "hits"), [(3, 3), (7, 1)])
def test_by_default_he_butts_only_when_that_is_likelier_to_wound(toughness, hits):
    arena, _, blue = spar(skilled("head-butt"), {"t": toughness - 3})
    end_turn(arena, 5, 2, *wounding(hits))
    assert hurt(blue) == hits


def hurling(**terrain):
    arena, red, blue = spar(skilled("hurl-opponent"), **terrain)
    arena.play(SetOrder("finisher", "trade"))
    return arena, red, blue


@pytest.mark.rule("classic.hurl-opponent")
@pytest.mark.parametrize(("throw", "die", "wounds"), [(6, 4, 1), (6, 3, 0), (4, 5, 1), (4, 4, 0), (3, 5, 1)])
def test_a_throw_goes_d6_inches_for_one_hit_at_half_the_roll(throw, die, wounds):
    arena, red, blue = hurling()
    end_turn(arena, 6, 2, throw, die)
    assert (hurt(blue), red.wounding_hits, red.foes) == (wounds, wounds, [])
    assert moved(blue, BLUE) == pytest.approx(throw)


@pytest.mark.rule("classic.hurl-opponent")
def test_walls_stop_a_throw():
    room = [wall(17, 21, depth=6), wall(23, 21, depth=6), wall(17, 21, 7, 1), wall(17, 26, 7, 1)]
    arena, _, blue = hurling(blocks=room)
    end_turn(arena, 6, 2, 6, 4)
    assert 18 < blue.at.x < 23
    assert 22 < blue.at.y < 26
    assert hurt(blue) == 1


@pytest.mark.rule("classic.hurl-opponent")
def test_a_model_in_the_way_takes_the_same_hit():
    arena, _, blue = hurling()
    skittle = arena.add(1, "Skittle", (25, 24), w=9)
    end_turn(arena, 6, 2, 6, 4, 4)
    assert hurt(blue, skittle) == (1, 1)
    assert skittle.at == Point(25, 24)
    assert gap(blue.at, skittle.at) == pytest.approx(0, abs=0.01)


@pytest.mark.rule("classic.hurl-opponent", "classic.fall-damage")
def test_by_default_he_throws_only_off_a_drop():
    arena, _, blue = spar(skilled("hurl-opponent"))
    end_turn(arena, 4, 2, *wounding(2))
    assert (hurt(blue), blue.foes) == (2, ["Red"])

    arena, _, blue = spar(skilled("hurl-opponent"), z=3, floors=[deck(10, 14, 13, 20, 3)])
    end_turn(arena, 4, 2, 4, 1, 4)
    assert (hurt(blue), blue.at.z) == (1, 0)


@pytest.mark.rule("classic.killer-reputation")
def test_killer_reputation_frightens_only_those_he_charges():
    arena, _, blue = duel(skilled("killer-reputation"), apart=7.5)
    arena.play(Charge("Red", "Blue"), 4, 4, 3, 3)
    assert blue.broken

    arena, red, _ = duel(blue=skilled("killer-reputation"), apart=4)
    arena.play(Charge("Red", "Blue"))
    assert red.foes == ["Blue"]
