"""What a fighter's past does to him: head, arm and hand wounds, and hatred."""

import pytest

from rules.classic.actions import BreakOff, Go
from rules.classic.checks import Outcomes, leadership_test
from rules.classic.grips import blows, grip_name, grip_of, grips
from rules.core.engine import SetOrder
from rules.core.errors import RefusalError
from tests.support.arena import CLASSIC
from tests.support.firing_range import HOME, FiringRange, duel, east, refused


def afflicted(trait, inches, *weapons, brakk=None):
    """It is Brakk's turn, so that Kane's opens when it ends."""
    arena = FiringRange()
    kane, foe = arena.kane(*weapons, traits=[trait]), arena.brakk(east(inches), **(brakk or {}))
    arena.end_turn()
    return arena, kane, foe


@pytest.mark.rule("classic.stupidity")
def test_a_stupid_fighter_who_passes_his_test_acts_as_usual():
    arena, kane, _ = afflicted("stupidity", 20)
    arena.end_turn(3, 4)
    arena.play(Go("Kane", east(2)))
    assert kane.at == east(2)


@pytest.mark.rule("classic.stupidity")
@pytest.mark.parametrize(("rolls", "x"), [((4,), HOME[0]), ((3, 90), HOME[0] + 2)])
def test_one_who_fails_stands_or_wanders_half_a_move_and_takes_no_orders(rolls, x):
    arena, kane, brakk = afflicted("stupidity", 20, "lasgun")
    arena.end_turn(4, 4, *rolls)
    assert kane.at == pytest.approx((x, HOME[1], 0))
    with refused(arena, "Kane is stupefied"):
        arena.play(Go("Kane", east(2)))
    with refused(arena, "Kane is stupefied"):
        arena.shoot(kane, brakk)
    arena.end_turn()
    arena.end_turn(1, 1)
    assert arena.offers(kane, "Move to")


@pytest.mark.rule("classic.stupidity")
@pytest.mark.parametrize(("rolls", "score"), [((3, 2, 1, 1, 1), 3), ((4, 2, 3), 6)])
def test_a_stupefied_fighter_rolls_attack_dice_only_on_4(rolls, score):
    arena, _, brakk = afflicted("stupidity", 5)
    arena.end_turn(4, 4, 4)
    arena.end_turn()
    arena.type("charge", brakk, target="Kane")
    next_test = (1, 1)
    log = arena.end_turn(*rolls, *next_test)
    assert f"Kane scores {score} " in log.text


@pytest.mark.rule("classic.frenzy")
def test_a_frenzied_fighter_charges_the_nearest_enemy_unafraid_with_double_attacks_and_no_parry():
    arena, kane, _ = afflicted("frenzy", 6, "chainsword", brakk={"traits": ["terror"]})
    kane.weapons.pop()
    arena.add(1, "Gorm", east(7, 2))
    arena.end_turn()
    assert kane.foes == ["Brakk"]
    log = arena.end_turn(2, 4, 5)
    assert "A tie" in log.text
    assert "classic.parry" not in log.rules


@pytest.mark.rule("classic.frenzy")
def test_with_nobody_in_reach_he_takes_orders_and_once_engaged_he_will_not_leave():
    arena, kane, _ = afflicted("frenzy", 8.5)
    arena.end_turn()
    arena.play(Go("Kane", east(2)))
    arena.end_turn()
    arena.end_turn()
    arena.end_turn(2, 3, 4)
    arena.end_turn(3, 2, 3)
    assert kane.foes
    with refused(arena, "not in a combat that can be left"):
        arena.play(BreakOff("Kane"))


@pytest.mark.rule("classic.frenzy")
@pytest.mark.parametrize(("rolls", "foes"), [((3, 4), []), ((4, 4), ["Brakk"])])
def test_a_leadership_test_masters_the_frenzy(rolls, foes):
    arena, kane, _ = afflicted("frenzy", 6)
    CLASSIC.play(arena.state, 0, SetOrder("frenzy", "restrain"), None)
    arena.end_turn(*rolls)
    assert kane.foes == foes


@pytest.mark.rule("classic.frenzy")
def test_a_frenzied_winner_follows_up_into_the_next_enemy_whatever_his_orders():
    arena, kane, _ = afflicted("frenzy", 6)
    arena.state.orders[0]["follow-up"] = "stay"
    arena.add(1, "Gorm", east(6, 2.4))
    arena.end_turn()
    arena.end_turn(3, 3, 3, 4, 6, 1, 1)
    assert kane.foes == ["Gorm"]


@pytest.mark.rule("classic.arm-wound")
@pytest.mark.parametrize(
    ("weapons", "traits", "strengths"),
    [
        ((), ["arm-wound:left"], [3, 3]),
        ((), ["arm-wound:both"], [2, 2]),
        (("club",), ["arm-wound:right"], [4, 2]),
        (("club",), ["arm-wound:both"], [3, 2]),
        (("chainsword",), ["arm-wound:right"], [4, 3]),
        (("chainsword",), ["arm-wound:both"], [4, 2]),
        (("massive-weapon",), ["arm-wound:left"], [4, 4]),
        (("club",), ["arm-wound:left", "lost-hand:right"], [3, 3]),
        (("club",), ["arm-wound:left", "lost-hand:left"], [4, 4]),
    ],
)
def test_a_wounded_arm_strikes_at_minus_1(weapons, traits, strengths):
    arena = FiringRange()
    kane, brakk = arena.kane(*weapons, traits=traits), arena.brakk(east(0))
    assert [hit.strength for hit in blows(kane, brakk, 2)] == strengths


@pytest.mark.rule("classic.arm-wound")
def test_the_wound_reaches_the_roll_to_wound_and_shortens_a_throw():
    arena, kane, brakk = duel("frag-grenades", 7, kane={"traits": ["arm-wound:both"]})
    with refused(arena, 'reach 6"'):
        arena.shoot(kane, brakk)
    arena.type("charge", kane, target="Brakk")
    assert "needs 5+ (S2 against T3; -1 arm wound), rolls 4. No wound." in arena.end_turn(3, 3, 4).text


@pytest.mark.rule("classic.lost-hand")
def test_one_hand_holds_one_weapon_and_none_that_takes_two():
    arena = FiringRange()
    kane = arena.kane("massive-weapon", "power-axe", "laspistol", "lasgun", traits=["lost-hand:left"])
    brakk = arena.brakk(east(6))
    assert {grip_name(grip) for grip in grips(kane)} == {"power axe (one hand)", "laspistol", "knife"}
    with refused(arena, "Kane's lasgun is unusable"):
        arena.shoot(kane, brakk, weapon="lasgun")
    arena.shoot(kane, brakk, 2, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.lost-hand")
def test_a_one_handed_gunfighter_fires_once_and_no_hands_hold_nothing():
    arena = FiringRange()
    kane = arena.kane("laspistol", "autopistol", traits=["gunfighter", "lost-hand:right"])
    vex = arena.add(0, "Vex", (5, 25), weapons=["laspistol", "frag-grenades"], traits=["lost-hand:both"])
    brakk = arena.brakk(east(6))
    arena.shoot(kane, brakk, 2, 1, weapon="laspistol")
    assert not arena.offers(kane, "Shoot") + arena.offers(vex, "Shoot")
    assert grip_name(grip_of(vex)) == "bare hands"


def test_an_injury_must_name_a_real_side():
    with pytest.raises(RefusalError, match="left, right or both"):
        FiringRange().kane(traits=["arm-wound:middle"])


def feud(hated):
    arena = FiringRange()
    arena.state.keys = ("g1", "g2")
    kane, brakk = arena.kane(traits=[f"hatred:{hated}"]), arena.brakk(east(4))
    brakk.key, arena.add(1, "Gorm", east(30)).key = "f7", "f8"
    return arena, kane, brakk


@pytest.mark.rule("classic.hatred")
@pytest.mark.parametrize(
    ("hated", "rerolls"), [("escher goliath", True), ("g9 g2", True), ("f7", True), ("f8 g1 orlock", False)]
)
def test_the_re_roll_is_against_a_foe_whose_house_gang_or_self_he_hates(hated, rerolls):
    arena, kane, _ = feud(hated)
    arena.type("charge", kane, target="Brakk")
    log = arena.end_turn(*((2, 3, 4) if rerolls else (2, 3)))
    assert ("classic.hatred" in log.rules) == rerolls


@pytest.mark.rule("classic.hatred")
@pytest.mark.parametrize(
    ("hated", "condition", "passes"),
    [("f7", "standing", True), ("f7", "down", False), ("g2", "down", True), ("g9", "standing", False)],
)
def test_hatred_of_one_fighter_gives_ld_10_only_while_he_is_up(hated, condition, passes):
    arena, kane, brakk = feud(hated)
    brakk.condition = condition
    assert leadership_test(arena.battle(5, 5), kane, "classic.nerve", "Kane", Outcomes("", "")) == passes


def test_a_card_names_those_he_hates_and_shows_no_key():
    arena, _, _ = feud("van-saar g2 f8 f99 g99")
    assert "Hatred (Van Saar, Blues, Gorm and enemies who are not here)" in CLASSIC.card(
        arena.state, "Kane", 0
    )


@pytest.mark.rule("classic.down-in-combat")
@pytest.mark.parametrize("injury", [6, 3])
def test_one_put_out_or_finished_off_in_a_combat_is_marked_as_taken_close(injury):
    arena, kane, brakk = duel("laspistol", 4)
    kane.weapons.pop()
    arena.type("charge", kane, target="Brakk")
    arena.end_turn(3, 3, 4, injury)
    assert (brakk.condition, brakk.taken_out_by, brakk.taken_out_close) == ("out", "Kane", True)
