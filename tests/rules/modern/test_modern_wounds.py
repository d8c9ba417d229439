"""From a hit to recovery: wounds, armour, injury dice and the skills that bear on them."""

import pytest

from rules.core.errors import RefusalError
from rules.modern.actions import Finish, StandUp
from tests.support.pond import Duel, gun

rule = pytest.mark.rule


@rule("modern.wounding")
@pytest.mark.parametrize(("strength", "needs"), [(8, 2), (7, 3), (5, 3), (4, 4), (3, 5), (2, 6)])
def test_the_wound_chart_against_toughness_four(strength, needs):
    duel = Duel(gun(strength=strength), t=4, w=3)
    duel.shoot(4, 2, needs - 1)
    duel.again()
    duel.shoot(4, 2, needs)
    assert duel.grub.wounds == 2


def armour(gear, needs, weapon=None, facing=270, proves=()):
    marks = rule(*(f"modern.{each}" for each in (*gear, *proves)))
    return pytest.param(gear, needs, weapon or gun(), facing, marks=marks)


@pytest.mark.parametrize(
    ("gear", "needs", "weapon", "facing"),
    [
        armour(["flak"], 6),
        armour(["flak"], 5, gun("Blast (3)")),
        armour(["hazard-suit"], 6),
        armour(["furnace-plates"], 5),
        armour(["furnace-plates"], 6, facing=0),
        armour(["mesh"], 5),
        armour(["mesh"], 6, gun(ap=-1), proves=["saves"]),
        armour(["light-carapace"], 4),
        armour(["heavy-carapace"], 3),
        armour(["heavy-carapace"], 4, facing=90),
        armour(["mesh", "armoured-undersuit"], 4),
        armour(["armoured-bodyglove"], 6),
        armour(["flak", "armoured-bodyglove"], 5),
        armour(["heavy-carapace", "armoured-undersuit"], 2, gun(ap=1)),
        armour([], 6, gun(ap=1), proves=["saves"]),
    ],
)
def test_a_save(gear, needs, weapon, facing):
    for die, left in ((needs, 2), (needs - 1, 1)):
        duel = Duel(weapon, gear=gear, facing=facing, w=2)
        duel.shoot(4, 2, 4, die)
        assert duel.grub.wounds == left


@rule("modern.furnace-plates")
def test_front_plates_count_against_the_whole_attack_that_pins_him_and_not_against_the_next():
    duel = Duel("autopistol", "stub-gun", gear=["furnace-plates"], away=10)
    assert duel.shoot(5, 4, 4, 5, 4, 5, 5, 2, 4, 5, twin=1).text.count("Save: needs 5+") == 3
    duel.again()
    assert "Save: needs 6+" in duel.shoot(5, 2, 4, 6).text


@rule("modern.saves")
def test_armour_piercing_can_leave_no_save():
    assert "AP -2 leaves no save" in Duel(gun(ap=-2), gear=["mesh"], w=2).shoot(4, 2, 4).text


@rule("modern.hazard-suit")
def test_a_hazard_suit_is_proof_against_blaze_and_rad_phage():
    duel = Duel(gun("Blaze, Rad-phage"), gear=["hazard-suit"])
    duel.shoot(4, 2, 1)
    assert (duel.grub.burning, duel.grub.flesh_wounds) == (False, 0)


@rule("modern.heavy-carapace")
def test_heavy_carapace_slows_its_wearer():
    duel = Duel(away=5.5, kane={"gear": ["heavy-carapace"]})
    assert 'with 5" (M5, -1 heavy carapace, +1 on a D3)' in duel.charge(1).text
    assert duel.kane.initiative == 5


@rule("modern.damage")
@pytest.mark.parametrize(("wounds", "dice"), [(4, 0), (3, 1), (2, 2), (1, 3), (0, 3)])
def test_the_last_wound_and_each_point_after_it_is_an_injury_die(wounds, dice):
    duel = Duel(gun(damage=3, strength=6), t=6, w=4)
    duel.grub.wounds = wounds
    duel.shoot(4, 2, 4, *[1] * dice)
    assert (duel.grub.wounds, duel.grub.flesh_wounds) == (max(0, wounds - 3), dice)


@rule("modern.injury-dice")
@pytest.mark.parametrize(("die", "condition"), list(enumerate(["pinned"] * 2 + ["down"] * 3 + ["out"], 1)))
def test_the_injury_die(die, condition):
    duel = Duel(gun())
    duel.shoot(4, 2, 4, die)
    assert (duel.grub.condition, duel.grub.flesh_wounds) == (condition, int(die < 3))


@rule("modern.flesh-wounds")
def test_flesh_wounds_lower_toughness_until_there_is_none():
    duel = Duel("autogun")
    log = duel.shoot(4, 6, 4, 1, 3, 1, 2, 1)
    assert "needs 3+ (S3 against T2)" in log.text
    assert "needs 2+ (S3 against T1)" in log.text
    assert (duel.grub.condition, duel.grub.lasting) == ("out", 1)


@rule("modern.seriously-injured")
def test_a_further_serious_injury_is_a_flesh_wound():
    duel = Duel(gun(damage=2))
    duel.shoot(4, 2, 4, 3, 5)
    assert (duel.grub.condition, duel.grub.flesh_wounds) == ("down", 1)
    duel.again()
    duel.kane.condition = "down"
    for action in (duel.shoot, lambda: duel.play(StandUp("Kane"))):
        with pytest.raises(RefusalError, match="Kane is seriously injured"):
            action()


@rule("modern.out-of-action")
def test_each_out_of_action_face_is_a_lasting_injury_roll():
    duel = Duel(gun(damage=3))
    duel.shoot(4, 2, 4, 6, 3, 6)
    assert (duel.grub.present, duel.grub.lasting, duel.grub.felled_by) == (False, 2, "Kane")


@rule("modern.recovery")
@pytest.mark.parametrize(("die", "condition", "flesh"), [(2, "pinned", 1), (5, "down", 1), (6, "out", 0)])
def test_recovery(die, condition, flesh):
    duel = Duel()
    duel.kane.condition = "down"
    duel.settle("recovery", die)
    assert (duel.kane.condition, duel.kane.flesh_wounds) == (condition, flesh)


@rule("modern.assisted-recovery", "modern.medicae-kit", "modern.battle-experience")
@pytest.mark.parametrize(("gear", "faces"), [((), (6, 1)), (("medicae-kit",), (6, 6, 1))])
def test_a_friend_within_an_inch_helps_one_fighter_to_recover_unscathed(gear, faces):
    duel = Duel()
    medic, other = duel.add(0, "Medic", (5, 23), gear=gear), duel.add(0, "Other", (5, 25))
    duel.kane.condition = other.condition = "down"
    duel.settle("recovery", *faces, 3)
    assert (duel.kane.condition, duel.kane.flesh_wounds, other.flesh_wounds, medic.xp) == ("pinned", 0, 1, 1)


@rule("modern.true-grit", "modern.bio-booster")
@pytest.mark.parametrize(("damage", "faces"), [(1, (6, 1)), (2, (1,))])
@pytest.mark.parametrize("has", [{"skills": ["true-grit"]}, {"gear": ["bio-booster"]}])
def test_one_injury_die_fewer_or_the_milder_of_two(has, damage, faces):
    duel = Duel(gun(damage=damage), gun(), **has)
    duel.shoot(4, 2, 4, *faces)
    assert (duel.grub.condition, duel.grub.flesh_wounds) == ("pinned", 1)
    duel.again()
    duel.shoot(4, 2, 4, 6, *[3] * ("skills" in has), weapon=1)
    assert duel.grub.condition == ("down" if "skills" in has else "out")


@rule("modern.dodge")
@pytest.mark.parametrize(("die", "left"), [(5, 1), (6, 2)])
def test_dodge(die, left):
    duel = Duel(gun(), skills=["dodge"], w=2)
    duel.shoot(4, 2, 4, die)
    assert duel.grub.wounds == left


@rule("modern.nerves-of-steel", "modern.tests")
@pytest.mark.parametrize(("cool", "condition"), [((3, 3), "pinned"), ((3, 4), "standing")])
def test_nerves_of_steel(cool, condition):
    duel = Duel(gun(), skills=["nerves-of-steel"])
    duel.shoot(4, 2, *cool, 1)
    assert duel.grub.condition == condition


@rule("modern.fast-shot")
def test_a_fast_shot_fires_twice_but_not_with_an_unwieldy_weapon():
    duel = Duel("lasgun", "lascannon", kane={"skills": ["fast-shot"]})
    duel.shoot(1, 2)
    assert "fires again" in duel.shoot(1, 2).text
    duel.again()
    duel.shoot(1, 2, weapon=1)
    assert duel.state.to_act == 1


@rule("modern.battle-experience")
@pytest.mark.parametrize(
    ("rank", "faces", "xp"),
    [
        ("ganger", (2, 4, 1), 0),
        ("ganger", (2, 4, 3), 1),
        ("ganger", (2, 4, 6), 2),
        ("champion", (2, 4, 3), 2),
        ("leader", (4, 4, 3, 4, 6), 3),
    ],
)
def test_only_the_better_result_against_an_enemy_earns_experience(rank, faces, xp):
    duel = Duel("autogun", rank=rank)
    duel.shoot(4, *faces)
    assert duel.kane.xp == xp


@rule("modern.battle-experience")
def test_a_reaction_earns_only_the_better_result_too():
    duel = Duel(away=0, a=2)
    duel.fight(1, 4, 4, 4, 3, 4, 6)
    assert (duel.kane.condition, duel.grub.xp) == ("out", 2)


@rule("modern.on-fire")
@pytest.mark.parametrize(
    ("order", "die", "burning"), [("drop", 3, True), ("drop", 4, False), ("stand", 5, True)]
)
def test_a_burning_fighter_is_hit_runs_at_random_and_tries_to_put_it_out(order, die, burning):
    duel = Duel(kane={"w": 2, "gear": ["mesh"]})
    duel.kane.burning, duel.kane.condition, duel.state.orders[0]["on-fire"] = True, "pinned", order
    with pytest.raises(RefusalError, match="on fire"):
        duel.play(StandUp("Kane"))
    duel.play(Finish("Kane"), 4, 5, 3, 4, 180, die)
    assert (duel.kane.wounds, duel.kane.at.y, duel.kane.burning) == (1, pytest.approx(28), burning)
    assert (duel.kane.prone, duel.state.to_act) == (order == "drop", 1)


@rule("modern.on-fire")
def test_a_burning_fighter_who_is_engaged_stays_put_and_cannot_strike_back():
    duel = Duel(away=0)
    duel.add(1, "Friend", (8, 21))
    duel.grub.burning = True
    assert "cannot strike back" in duel.fight(1).text
    duel.play(Finish("Kane"))
    duel.play(Finish("Grub"), 1, 5)
    assert (duel.grub.at.x, duel.grub.burning) == (6, False)
