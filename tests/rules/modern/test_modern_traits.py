"""Weapon traits. A shot rolls to hit, firepower, to wound, any save, and injury dice."""

import pytest

from rules.core.errors import RefusalError
from rules.modern.actions import Reload
from rules.modern.profiles import Weapon
from tests.support.pond import Duel, blade, gun
from tests.support.survey import block, floor

rule = pytest.mark.rule


@rule("modern.backstab")
@pytest.mark.parametrize(("facing", "told"), [(270, "(S3 against T3)"), (90, "(S4 against T3, with +1")])
def test_backstab(facing, told):
    assert told in Duel("fighting-knife", away=0, facing=facing).fight(4, 1, 1).text


@rule("modern.blaze")
@pytest.mark.parametrize(("die", "burning"), [(3, False), (4, True)])
def test_blaze_needs_a_hit_and_no_wound(die, burning):
    duel = Duel(gun("Blaze"))
    duel.shoot(4, 2, 1, die)
    assert duel.grub.burning == burning


@rule("modern.combi")
def test_a_combi_weapon_keeps_the_worse_ammo_roll_and_each_half_runs_out_alone():
    half = gun("Combi").modes[0]
    duel = Duel(Weapon(rule="modern.shooting", name="combi", modes=(half, half)))
    duel.shoot(1, 1, 6, 3)
    assert [duel.kane.weapons[0].loaded(mode) for mode in (0, 1)] == [False, True]


@rule("modern.concussion")
@pytest.mark.parametrize(("initiative", "worse"), [(3, 5), (5, 6)])
def test_concussion_lasts_for_the_round(initiative, worse):
    duel = Duel(gun("Concussion"), i=initiative)
    duel.shoot(4, 2, 1)
    assert duel.grub.initiative == worse
    duel.settle("round", 2, 1)
    assert duel.grub.initiative == initiative


@rule("modern.disarm")
@pytest.mark.parametrize(("die", "weapon"), [(5, "maul"), (6, "bare hands")])
def test_disarm(die, weapon):
    duel = Duel("axe", away=0, arms=["maul"])
    assert f"Grub strikes back at Kane with {weapon}" in duel.fight(die, 1, 1).text
    duel.settle("round", 2, 1)
    duel.again()
    assert "with maul" in duel.fight(1, 1).text


@rule("modern.drag")
@pytest.mark.parametrize(("faces", "x"), [((2,), 14), ((3, 6), 11)])
def test_drag(faces, x):
    duel = Duel(gun("Drag"))
    duel.shoot(4, 2, 1, *faces)
    assert duel.grub.at.x == pytest.approx(x)


@rule("modern.entangle")
@pytest.mark.parametrize(("die", "needs"), [(5, "3+ (WS 4+, +1"), (6, "5+ (WS 4+, -2 entangled")])
def test_entangle_cannot_be_parried_and_a_six_hampers_the_reaction(die, needs):
    assert f"Sword on Kane: needs {needs}" in Duel("flail", away=0, arms=["sword"]).fight(die, 1, 1).text


@rule("modern.flash")
def test_flash_blinds_in_place_of_wounding():
    duel = Duel(gun("Flash"))
    duel.shoot(4, 2, 4)
    assert duel.grub.ready
    duel.again()
    duel.shoot(4, 2, 3)
    assert (duel.grub.ready, duel.grub.wounds) == (False, 1)
    duel.again()
    duel.kane.at = duel.grub.at._replace(x=10)
    assert "on Kane: needs 6+ (blind), rolls 5. No hits." in duel.charge(1, 1, 1, 5).text


@rule("modern.flash")
def test_one_who_has_acted_loses_next_rounds_activation_to_a_flash():
    duel = Duel(gun("Flash"))
    duel.grub.ready = False
    duel.shoot(4, 2, 3)
    duel.settle("round", 2, 1)
    assert not duel.grub.ready
    duel.settle("round", 2, 1)
    assert duel.grub.ready


@rule("modern.gas", "modern.respirator")
@pytest.mark.parametrize(("gear", "needs"), [("light-carapace", 3), ("respirator", 5)])
def test_gas_neither_pins_nor_allows_a_save(gear, needs):
    duel = Duel(gun("Gas"), gear=[gear], w=2)
    duel.shoot(4, 2, needs - 1)
    duel.again()
    duel.shoot(4, 2, needs, 1)
    assert (duel.grub.condition, duel.grub.wounds, duel.grub.flesh_wounds) == ("standing", 2, 1)


@rule("modern.impale")
def test_impale_carries_on_after_an_unsaved_wound():
    duel = Duel(gun("Impale", strength=4), w=2)
    behind = duel.add(1, "Behind", (20, 22))
    duel.shoot(4, 2, 1)
    duel.again()
    assert "To wound Behind: needs 4+ (S3 against T3)" in duel.shoot(4, 2, 3, 3, 1).text
    assert behind.prone


@rule("modern.knockback")
@pytest.mark.parametrize(("die", "x"), [(4, 14), (5, 15)])
def test_knockback_needs_a_hit_roll_of_the_targets_strength(die, x):
    duel = Duel(gun("Knockback"), s=5)
    duel.shoot(die, 2, 1)
    assert duel.grub.at.x == pytest.approx(x)


@rule("modern.knockback")
def test_knockback_into_a_wall_adds_damage():
    duel = Duel(gun("Knockback"), w=3, terrain={"blocks": [block(14.6, 18, 1, 6, 3)]})
    duel.shoot(4, 2, 4)
    assert duel.grub.wounds == 1


@rule("modern.knockback")
@pytest.mark.parametrize(("die", "x"), [(2, 14), (3, 15)])
def test_knockback_from_a_template_or_blast_rolls_its_own_die(die, x):
    duel = Duel(gun("Knockback, Template"))
    duel.shoot(2, die, 1)
    assert duel.grub.at.x == pytest.approx(x)


@rule("modern.knockback")
def test_knockback_at_an_edge_brings_one_test():
    duel = Duel(gun("Knockback"), terrain={"floors": [floor(2, 18, 12.5, 6)]})
    duel.kane.at, duel.grub.at = duel.kane.at._replace(z=3), duel.grub.at._replace(z=3)
    duel.shoot(4, 2, 1, 3, 1)
    assert duel.grub.at.z == 0


@rule("modern.knockback")
@pytest.mark.parametrize(("order", "reaction", "x"), [("stay", (), 5), ("follow", (1,), 6)])
def test_a_close_combat_attacker_may_follow_up(order, reaction, x):
    duel = Duel(blade("Knockback"), away=0)
    duel.state.orders[0]["knockback"] = order
    duel.fight(4, 1, *reaction, grip=((0, 0),))
    assert duel.kane.at.x == pytest.approx(x)


@rule("modern.limited")
def test_limited_ammunition_is_used_up():
    duel = Duel(gun("Limited"))
    duel.shoot(1, 1, 3)
    assert duel.kane.weapons[0].used_up == [0]
    with pytest.raises(RefusalError, match="cannot be reloaded"):
        duel.play(Reload("Kane", 0))


@rule("modern.master-crafted")
def test_master_crafted_rolls_one_miss_again_in_a_battle():
    duel = Duel(gun("Master-crafted"))
    assert "rolls 1, and 4 on the Master-crafted re-roll. Hit." in duel.shoot(1, 4, 2, 1).text
    duel.again()
    assert "Miss" in duel.shoot(1, 2).text
    assert "re-roll. 1 hit." in Duel(blade("Master-crafted"), away=0).fight(1, 4, 1, 1, grip=((0, 0),)).text


@rule("modern.melta", "modern.sever")
@pytest.mark.parametrize(
    ("trait", "away", "wounds", "injury", "condition"),
    [
        ("Melta", 12, 2, (), "out"),
        ("Melta", 12, 3, (), "pinned"),
        ("Melta", 12.1, 2, (1,), "pinned"),
        ("Sever", 12.1, 2, (), "out"),
        ("Sever", 12.1, 3, (), "pinned"),
    ],
)
def test_melta_and_sever_need_no_injury_dice(trait, away, wounds, injury, condition):
    duel = Duel(gun(trait, damage=2), away=away, w=wounds)
    duel.shoot(4, 2, 4, *injury)
    assert duel.grub.condition == condition


@rule("modern.paired")
def test_paired_weapons_count_as_two_and_double_attacks_on_a_charge():
    assert "3 dice" in Duel(blade("Paired"), away=0, kane={"a": 2}).fight(*[1] * 4).text
    assert "6 dice" in Duel(blade("Paired"), away=4, kane={"a": 2}).charge(*[1] * 8).text


@rule("modern.parry")
def test_each_parry_weapon_up_to_two_has_a_hit_rolled_again():
    duel = Duel(away=0, kane={"a": 4}, arms=["sword"] * 3)
    log = duel.fight(4, 5, 6, 4, 3, 4, 1, 1, 1, 1, 1)
    assert (log.text.count("Grub parries"), log.text.count("To wound Grub")) == (2, 3)


@rule("modern.power")
def test_power_is_parried_only_by_power_and_a_six_cuts_through_armour():
    duel = Duel("power-axe", away=0, arms=["sword"], gear=["heavy-carapace"], w=3)
    duel.fight(6, 3, 1)
    assert duel.grub.wounds == 1
    assert "Turned aside" in Duel("power-axe", away=0, arms=["power-sword"]).fight(6, 1, 1).text


@rule("modern.pulverise")
@pytest.mark.parametrize(("die", "condition"), [(2, "pinned"), (3, "down")])
def test_pulverise(die, condition):
    duel = Duel(gun("Pulverise"))
    duel.shoot(4, 2, 4, 1, die)
    assert (duel.grub.condition, duel.grub.flesh_wounds) == (condition, int(die == 2))


@rule("modern.rad-phage")
@pytest.mark.parametrize(("die", "toughness"), [(3, 3), (4, 2)])
def test_rad_phage(die, toughness):
    duel = Duel(gun("Rad-phage"))
    duel.shoot(4, 2, 1, die)
    assert duel.grub.toughness == toughness


@rule("modern.reckless")
def test_a_reckless_weapon_may_swing_to_a_friend():
    duel = Duel(gun("Reckless"))
    vex = duel.add(0, "Vex", (12, 25))
    duel.shoot(2, 4, 2, 1)
    assert (vex.prone, duel.grub.prone) == (True, False)


@rule("modern.rending")
@pytest.mark.parametrize(("die", "left"), [(5, 2), (6, 1)])
def test_rending(die, left):
    duel = Duel(gun("Rending"), w=3)
    duel.shoot(4, 2, die)
    assert duel.grub.wounds == left


@rule("modern.scattershot")
def test_scattershot():
    duel = Duel(gun("Scattershot"), w=4)
    duel.shoot(4, 2, 3, 4, 1, 4)
    assert duel.grub.wounds == 2


@rule("modern.seismic")
@pytest.mark.parametrize(("faces", "left"), [((5, 5), 2), ((6,), 1)])
def test_seismic_always_pins_and_a_six_to_wound_allows_no_save(faces, left):
    duel = Duel(gun("Seismic"), w=2, gear=["mesh"], skills=["nerves-of-steel"])
    duel.shoot(4, 2, *faces)
    assert (duel.grub.condition, duel.grub.wounds) == ("pinned", left)


@rule("modern.shock")
@pytest.mark.parametrize(("faces", "left"), [((5, 1), 2), ((6,), 1)])
def test_shock(faces, left):
    duel = Duel("shock-stave", away=0, w=2, t=6)
    duel.fight(*faces, 1)
    assert duel.grub.wounds == left


@rule("modern.sidearm")
def test_a_sidearm_takes_one_die_with_no_accuracy_and_may_run_dry():
    duel = Duel("stub-gun", away=0, kane={"a": 3})
    log = duel.fight(1, 1, 3, 1, 3, 1, grip=((0, 0),))
    assert "Bare hands on Grub: needs 4+ (WS 4+), rolls 1, 1." in log.text
    assert "Stub gun on Grub: needs 4+ (WS 4+), rolls 3. No hits." in log.text
    assert duel.kane.weapons[0].dry == [0]


@rule("modern.single-shot")
def test_single_shot():
    duel = Duel(gun("Single Shot"))
    duel.shoot(1, 2)
    duel.again()
    with pytest.raises(RefusalError, match="out of ammo"):
        duel.shoot()


@rule("modern.toxin")
@pytest.mark.parametrize(
    ("toughness", "faces", "condition"),
    [(4, (3,), "pinned"), (4, (4, 5), "pinned"), (4, (4, 4, 3), "down"), (7, (6, 4, 6), "out")],
)
def test_toxin_goes_by_toughness_allows_a_save_and_takes_no_wounds(toughness, faces, condition):
    duel = Duel(gun("Toxin", damage=0), t=toughness, w=3, gear=["mesh"])
    duel.shoot(4, 2, *faces)
    assert (duel.grub.condition, duel.grub.wounds) == (condition, 3)


@rule("modern.unstable")
@pytest.mark.parametrize(("die", "condition"), [(3, "out"), (4, "standing")])
def test_an_unstable_weapon_may_kill_its_firer_after_the_shot(die, condition):
    duel = Duel(gun("Unstable"))
    duel.shoot(4, 1, 4, 1, 4, die)
    assert (duel.kane.condition, duel.grub.flesh_wounds) == (condition, 1)


@rule("modern.unwieldy")
def test_an_unwieldy_weapon_is_wielded_alone_and_fired_with_both_actions():
    with pytest.raises(RefusalError, match="one Unwieldy weapon"):
        Duel("two-handed-axe", "sword", away=0).fight(grip=((0, 0), (1, 0)))
    duel = Duel("lascannon")
    duel.go((5, 22))
    with pytest.raises(RefusalError, match="takes 2 actions"):
        duel.shoot()


@rule("modern.versatile")
def test_a_versatile_weapon_strikes_from_its_reach_and_only_another_strikes_back():
    log = Duel("chain-glaive", away=2, arms=["sword"]).fight(1)
    assert "Chain glaive on Grub: needs 4+" in log.text
    assert "with shock stave" in Duel("chain-glaive", away=2, arms=["shock-stave"]).fight(1, 1).text
    with pytest.raises(RefusalError, match="not engaged"):
        Duel("chain-glaive", away=2.1).fight()


@rule("modern.web")
def test_a_web_holds_until_a_recovery_roll_shows_a_flesh_wound():
    duel = Duel(gun("Web", damage=0), gear=["mesh"], w=2)
    duel.shoot(4, 2, 4)
    assert (duel.grub.condition, duel.grub.webbed, duel.grub.wounds) == ("down", True, 2)
    duel.settle("recovery", 1, side=1)
    assert (duel.grub.condition, duel.grub.webbed) == ("pinned", False)
