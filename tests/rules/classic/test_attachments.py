"""What is fitted to a gun, and what a gang's territory and workshop do for its ammunition."""

import pytest

from rules.classic.actions import Go, Overwatch
from rules.classic.muster import arm
from rules.core.errors import RefusalError
from tests.support.arena import CLASSIC
from tests.support.firing_range import assert_hits_on, duel, east, screen


def moved(weapon, inches, *pieces, to=(5, 22), pace="walk", **kane):
    arena, shooter, target = duel(weapon, inches, *pieces, kane=kane)
    arena.play(Go("Kane", east(-1)._replace(x=to[0], y=to[1]), pace))
    return arena, shooter, target


def watched(weapon, start, **brakk):
    """Kane is on overwatch as Brakk's turn begins."""
    arena, kane, mover = duel(weapon, start, brakk=brakk)
    arena.play(Overwatch("Kane"))
    arena.end_turn()
    return arena, kane, mover


@pytest.mark.rule("classic.red-dot-sight")
@pytest.mark.parametrize(
    ("rolls", "condition"), [((2,), "standing"), ((3, 5, 1), "pinned"), ((3, 6), "standing")]
)
def test_a_red_dot_adds_1_even_on_the_move_but_is_ducked_on_a_6(rolls, condition):
    arena, kane, brakk = moved("autogun+red-dot-sight", 20)
    arena.shoot(kane, brakk, *rolls)
    assert brakk.condition == condition


@pytest.mark.rule("classic.red-dot-sight")
def test_the_menu_counts_the_chance_of_a_duck():
    arena, kane, _ = duel("autogun+red-dot-sight", 20)
    arena.to_shooting()
    assert "needs 3+ · 56% to hit" in arena.offers(kane, "Shoot Brakk")[0].detail


@pytest.mark.rule("classic.hip-shooting")
def test_no_sight_helps_after_running():
    assert_hits_on(5, lambda: moved("autogun+red-dot-sight", 20, pace="run", traits=["hip-shooting"]))


@pytest.mark.rule("classic.mono-sight")
def test_a_mono_sight_adds_1_only_for_one_who_stands_still():
    assert_hits_on(3, lambda: duel("autogun+mono-sight", 20))
    assert_hits_on(4, lambda: moved("autogun+mono-sight", 20))


@pytest.mark.rule("classic.mono-sight")
def test_a_shot_uses_one_sight_and_prefers_the_one_that_cannot_be_ducked():
    assert_hits_on(3, lambda: duel("autogun+red-dot-sight+mono-sight", 20))


@pytest.mark.rule("classic.mono-sight")
def test_on_overwatch_it_helps_against_a_walker_but_not_a_charger():
    arena, _, brakk = watched("autogun+mono-sight", 20)
    arena.play(Go("Brakk", east(17)), 3, 1)
    assert brakk.condition == "pinned"

    arena, _, brakk = watched("autogun+mono-sight", 6)
    arena.type("charge", brakk, 3, target="Kane")
    assert brakk.foes == ["Kane"]


@pytest.mark.rule("classic.telescopic-sight")
def test_a_telescopic_sight_doubles_short_range_for_one_who_stands_still():
    assert_hits_on(3, lambda: duel("boltgun+telescopic-sight", 24))
    assert_hits_on(4, lambda: moved("boltgun+telescopic-sight", 20))
    assert_hits_on(4, lambda: duel("shotgun+telescopic-sight", 8), weapon="solid slug")
    assert_hits_on(5, lambda: duel("shotgun+telescopic-sight", 8.5), weapon="solid slug")


@pytest.mark.rule("classic.telescopic-sight")
def test_a_telescopic_sight_adds_no_reach():
    arena, kane, brakk = duel("boltgun+telescopic-sight", 25)
    with pytest.raises(RefusalError, match='reaches 24"'):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.infra-red-sight")
@pytest.mark.parametrize(("height", "unaided"), [(0.6, 5), (1.1, 6)])
def test_an_infra_red_sight_takes_1_off_cover(height, unaided):
    wall = screen(24.9, height)
    assert_hits_on(unaided, lambda: duel("autogun", 20, wall))
    assert_hits_on(unaided - 1, lambda: duel("autogun+infra-red-sight", 20, wall))
    assert_hits_on(unaided, lambda: moved("autogun+infra-red-sight", 20, wall))


@pytest.mark.rule("classic.infra-red-sight")
def test_infra_red_is_no_help_in_the_open_or_with_sustained_fire():
    assert_hits_on(4, lambda: duel("autogun+infra-red-sight", 20))

    def stubber():
        return duel("heavy-stubber+infra-red-sight", 20, screen(24.9, 0.6), kane={"kind": "heavy"})

    assert_hits_on(4, stubber, dice="0")
    arena, kane, brakk = stubber()
    arena.shoot(kane, brakk, 1, 4, dice="1")
    assert brakk.condition == "standing"


@pytest.mark.rule("classic.hotshot-pack")
@pytest.mark.parametrize(("die", "lost"), [(6, ""), (5, "out of ammo")])
def test_a_hotshot_pack_gives_strength_4_and_an_ammo_roll_of_6(die, lost):
    arena, kane, brakk = duel("lasgun+hotshot-pack", 20, brakk={"w": 1})
    arena.shoot(kane, brakk, 6, 3, die)
    assert (brakk.wounds, kane.weapons[0].lost) == (1, lost)


@pytest.mark.rule("classic.weapon-reload")
@pytest.mark.parametrize(("die", "lost"), [(3, ""), (2, "out of ammo")])
def test_a_reload_adds_1_to_the_ammo_roll(die, lost):
    arena, kane, brakk = duel("autogun+weapon-reload", 20)
    arena.shoot(kane, brakk, 6, 1, die)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.weapon-reload")
def test_a_reload_passes_only_the_first_roll_of_a_lasgun():
    arena, kane, brakk = duel("lasgun+weapon-reload", 20)
    arena.shoot(kane, brakk, 6, 1)
    arena.next_round()
    arena.shoot(kane, brakk, 6, 1, 1, 2)
    assert kane.weapons[0].lost == "out of ammo"


@pytest.mark.rule("classic.weapon-reload")
def test_its_carrier_is_out_on_a_5_when_hit_but_not_when_recovering():
    arena, kane, brakk = duel("autogun", 20, brakk={"weapons": ["autogun+weapon-reload"]})
    arena.shoot(kane, brakk, 4, 4, 5)
    assert (brakk.condition, brakk.taken_out_close) == ("out", False)

    arena, kane, brakk = duel("autogun", 20, brakk={"weapons": ["autogun+weapon-reload"]})
    arena.shoot(kane, brakk, 4, 4, 4)
    arena.end_turn()
    arena.end_turn(5)
    assert brakk.condition == "down"


@pytest.mark.rule("classic.weapon-reload")
@pytest.mark.parametrize(
    "weapon", ["missile-launcher+frag-missiles", "grenade-launcher+frag-grenades", "hand-flamer"]
)
def test_no_reload_is_made_for_a_weapon_that_rolls_no_die_for_ammo(weapon):
    with pytest.raises(RefusalError, match="does not fit"):
        arm(f"{weapon}+weapon-reload")


@pytest.mark.rule("classic.one-in-a-million")
def test_a_one_in_a_million_weapon_passes_with_no_roll():
    arena, kane, brakk = duel("boltgun+one-in-a-million", 20)
    arena.shoot(kane, brakk, 6, 1)
    assert not kane.weapons[0].lost


@pytest.mark.rule("classic.one-in-a-million")
@pytest.mark.parametrize(("die", "lost"), [(4, ""), (3, "out of ammo")])
def test_one_that_would_fail_automatically_passes_on_4(die, lost):
    arena, kane, brakk = duel("missile-launcher+krak-missiles+one-in-a-million", 20, kane={"kind": "heavy"})
    arena.shoot(kane, brakk, 6, 1, die)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.workshop")
def test_a_workshop_passes_its_own_gangs_first_ammo_roll_and_no_other():
    arena, kane, brakk = duel("boltgun", 20)
    arena.state.perks = (["classic.workshop"], ["classic.workshop"])
    arena.shoot(kane, brakk, 6, 1)
    assert not kane.weapons[0].lost
    arena.next_round()
    arena.shoot(kane, brakk, 6, 1, 5)
    assert kane.weapons[0].lost == "out of ammo"


@pytest.mark.rule("classic.workshop")
def test_a_weapon_that_passes_anyway_does_not_use_the_workshop_up():
    arena, kane, brakk = duel("boltgun+one-in-a-million", 20)
    vex = arena.add(0, "Vex", (5, 25), weapons=["boltgun"])
    arena.state.perks[0].append("classic.workshop")
    arena.shoot(kane, brakk, 6, 1)
    arena.shoot(vex, brakk, 6, 1)
    assert not vex.weapons[0].lost


@pytest.mark.rule("classic.auto-repairer")
@pytest.mark.parametrize(("weapon", "failure"), [("boltgun", (5,)), ("krak-grenades", ())])
@pytest.mark.parametrize(("die", "lost"), [(4, ""), (3, "out of ammo")])
def test_an_auto_repairer_saves_any_failed_ammo_roll_on_4(weapon, failure, die, lost):
    arena, kane, brakk = duel(weapon, 6)
    arena.state.perks[0].append("classic.auto-repairer")
    arena.shoot(kane, brakk, 6, 1, *failure, die)
    assert kane.weapons[0].lost == lost


@pytest.mark.rule("classic.blindsnake-pouch")
@pytest.mark.parametrize(("rolls", "condition"), [((4, 4), "standing"), ((4, 3, 1), "pinned")])
def test_a_blindsnake_pouch_ducks_overwatch_fire_on_4(rolls, condition):
    arena, _, brakk = watched("autogun", 20, traits=["blindsnake-pouch"])
    arena.play(Go("Brakk", east(17)), *rolls)
    assert brakk.condition == condition


@pytest.mark.rule("classic.blindsnake-pouch")
def test_the_pouch_is_no_help_in_the_shooting_phase():
    assert_hits_on(4, lambda: duel("autogun", 20, brakk={"traits": ["blindsnake-pouch"]}))


def test_a_card_shows_what_is_fitted():
    arena, _, _ = duel("lasgun+red-dot-sight+hotshot-pack", 20)
    line = next(line for line in CLASSIC.card(arena.state, "Kane", 0) if line.startswith("Lasgun"))
    assert line.startswith('Lasgun with red-dot sight and hotshot pack: range 12/24", +1/+0 to hit, S4,')
