"""Each weapon's Strength and save modifier in hand-to-hand, found from the dice that just do and don't."""

import pytest

from rules.classic.actions import Wield
from rules.classic.codex import codex
from rules.core.engine import SetOrder
from tests.support.fights import duel, end_turn, hurt, spar, wounding

TO_WOUND = {(3, 3): 4, (4, 3): 3, (5, 4): 3, (6, 5): 3, (8, 7): 3}
"""By Strength and Toughness: pairs for which one Strength more or less would need another roll."""


def weapon(written, strength, save, mode=0, **red):
    rule = f"classic.{written.split('+')[-1]}"
    return pytest.param(written, mode, red, strength, save, marks=pytest.mark.rule(rule))


@pytest.mark.parametrize(
    ("written", "mode", "red", "strength", "save"),
    [
        weapon("knife", 3, 0),
        weapon("knife", 4, -1, s=1),
        weapon("sword", 3, 0),
        weapon("sword", 4, -1, s=1),
        weapon("club", 4, -1),
        weapon("flail", 4, -1),
        weapon("massive-weapon", 5, -2),
        weapon("massive-weapon", 6, -3, s=1),
        weapon("chainsword", 4, -1),
        weapon("chainsword", 4, -1, s=1),
        weapon("power-axe", 6, -3),
        weapon("power-axe", 5, -2, mode=1),
        weapon("power-maul", 5, -3),
        weapon("power-sword", 5, -3),
        weapon("power-fist", 8, -5),
        weapon("stub-gun", 3, 0, s=1),
        weapon("stub-gun+dum-dum-bullets", 4, 0, mode=1),
        weapon("autopistol", 3, 0),
        weapon("laspistol", 3, 0),
        weapon("bolt-pistol", 4, -1),
        weapon("plasma-pistol", 4, -1),
    ],
)
def test_strength_and_save_modifier(written, mode, red, strength, save):
    toughness, needs = next((t, needs) for (s, t), needs in TO_WOUND.items() if s == strength)
    arena, _, blue = spar({"weapons": [written], **red}, {"t": toughness - 3})
    blue.armour = 6 + save
    arena.play(Wield("Red", ((0, mode),)))
    no_wound, saved, unsaved = (needs - 1,), (needs, 6), (needs, 5)
    end_turn(arena, 5, 2, *no_wound, *saved, *unsaved)
    assert hurt(blue) == 1


@pytest.mark.parametrize(
    ("name", "price", "parries"),
    [
        ("knife", "5", False),
        ("sword", "10", True),
        ("club", "10", False),
        ("flail", "10", False),
        ("massive-weapon", "15", False),
        ("chainsword", "25", True),
        ("power-axe", "35+3D6", False),
        ("power-maul", "35+3D6", False),
        ("power-sword", "40+3D6", True),
        ("power-fist", "85+3D6", False),
    ],
)
@pytest.mark.rule("classic.parry")
def test_prices_and_which_weapons_parry(name, price, parries):
    listed = codex().weapons[name]
    assert f"{listed.cost}+{listed.cost_dice}".rstrip("+") == price
    arena, _, blue = spar({"weapons": [name]})
    arena.play(Wield("Red", ((0, 0),)))
    hits = 3 if parries else 1
    end_turn(arena, 6, 5, *([3] if parries else []), *wounding(hits))
    assert hurt(blue) == hits


@pytest.mark.rule("classic.two-handed", "classic.power-axe")
def test_a_weapon_in_both_hands_gives_no_second_die_and_deals_every_hit():
    arena, red, blue = spar({"weapons": ["power-axe", "stub-gun"]}, {"t": 2})
    menu = arena.options(red)
    assert not [label for label in menu if "two hands) and" in label]
    end_turn(arena, 4, 2, 3, 3)
    assert hurt(blue) == 2

    arena, red, blue = spar({"weapons": ["power-axe", "stub-gun"]}, {"t": 2})
    arena.play(Wield("Red", ((0, 1), (1, 0))))
    end_turn(arena, 4, 2, 2, 4, 4)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.flail")
def test_a_flail_cannot_be_parried():
    arena, red, blue = spar({"weapons": ["flail", "lasgun"]}, {"weapons": ["sword", "lasgun"]})
    end_turn(arena, 6, 5, *wounding(1))
    assert hurt(red, blue) == (0, 1)


@pytest.mark.rule("classic.flail")
def test_a_flails_fumbles_count_double():
    arena, red, blue = spar({"weapons": ["flail"]})
    end_turn(arena, 4, 1, 4, *wounding(2))
    assert hurt(red, blue) == (2, 0)


def backed_up(red):
    """Blue has a friend in the fight, so that going down is not the end of him."""
    arena, red, blue = duel(red)
    friend = arena.add(1, "Friend", (19, 24), ws=1)
    red.foes.append("Friend")
    friend.foes.append("Red")
    arena.play(Wield("Red", ((0, 0),)))
    return arena, blue


FRIEND_HOLDS_AND_TIES = (3, 4, 4, 2, 2)


@pytest.mark.rule("classic.power-maul", "classic.power-fist")
@pytest.mark.parametrize(
    ("name", "die", "condition"), [("power-maul", 2, "out"), ("power-fist", 5, "down"), ("club", 2, "down")]
)
def test_only_a_power_maul_turns_down_into_out(name, die, condition):
    arena, blue = backed_up({"weapons": [name]})
    end_turn(arena, 4, 3, 6, die, *FRIEND_HOLDS_AND_TIES)
    assert blue.condition == condition


@pytest.mark.rule("classic.hits", "classic.needle-pistol")
def test_a_needle_pistol_wounds_with_no_roll():
    arena, _, blue = spar({"weapons": ["needle-pistol", "lasgun"]}, {"t": 4})
    end_turn(arena, 5, 3)
    assert hurt(blue) == 2


@pytest.mark.rule("classic.hits", "classic.web-pistol")
def test_a_web_pistol_leaves_the_loser_to_be_hit_automatically():
    arena, _, blue = spar({"weapons": ["web-pistol", "lasgun"]})
    end_turn(arena, 4, 3, 1)
    assert "classic.web" in blue.statuses
    assert hurt(blue) == 1


@pytest.mark.rule("classic.attack-dice", "classic.ammo")
def test_a_pistol_that_is_out_of_ammo_is_no_use():
    arena, red, blue = spar({"weapons": ["bolt-pistol"]})
    red.weapons[0].lost = "out of ammo"
    end_turn(arena, 5, 3, 3, 4)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.bionic-arm")
def test_a_bionic_arm_adds_strength_and_wins_ties():
    arena, _, blue = spar({"traits": ["bionic-arm"]})
    end_turn(arena, 4, 4, 3)
    assert hurt(blue) == 1
    end_turn(arena, 4, 4, 2)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.bionic-leg")
def test_a_bionic_leg_adds_an_attack_and_may_kick():
    arena, _, blue = spar({"traits": ["bionic-leg"]}, {"t": 1})
    arena.play(SetOrder("finisher", "trade"))
    end_turn(arena, 2, 6, 3, 3, 5)
    assert hurt(blue) == 3
    end_turn(arena, 3, 2, 6, 2)
    assert hurt(blue) == 3


@pytest.mark.rule("classic.bionic-leg")
def test_the_kick_is_optional():
    arena, _, blue = spar({"traits": ["bionic-leg"]})
    arena.play(SetOrder("finisher", "blows"))
    end_turn(arena, 2, 5, 3, 3, 4)
    assert hurt(blue) == 1
