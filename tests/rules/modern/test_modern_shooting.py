import pytest

from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.modern.actions import Aim, Reload
from tests.support.pond import Duel, gun
from tests.support.survey import block

rule = pytest.mark.rule


def behind(height):
    """Grub, 8" away, hugs a wall of that height."""
    return {"blocks": [block(13, 18, 0.4, 6, height)]}


@rule("modern.shooting", "modern.to-hit", "modern.pinning")
@pytest.mark.parametrize(("faces", "condition"), [((3, 2), "standing"), ((4, 2, 1), "pinned")])
def test_a_shot_hits_on_bs_and_pins_without_wounding(faces, condition):
    duel = Duel(gun())
    log = duel.shoot(*faces)
    assert 'Kane fires an oddity at Grub, 8" away: needs 4+ (BS 4+)' in log.text
    assert (duel.grub.condition, duel.grub.wounds) == (condition, 1)
    with pytest.raises(RefusalError, match="only once"):
        duel.shoot()


@rule("modern.shooting")
def test_nobody_shoots_through_a_wall_or_out_of_a_combat():
    with pytest.raises(RefusalError, match="cannot see Grub"):
        Duel(gun(), terrain=behind(3)).shoot()
    with pytest.raises(RefusalError, match="Kane is engaged"):
        Duel(gun(), away=0).shoot()


@rule("modern.to-hit", "modern.accuracy")
def test_a_one_misses_however_easy_the_shot():
    duel = Duel("stub-gun", away=6, kane={"bs": 2})
    assert "needs 2+ (BS 2+, +2 short range), rolls 1. Miss." in duel.shoot(1, 2).text


@rule("modern.to-hit")
@pytest.mark.parametrize(("away", "needs"), [(12, "4+ (BS 4+)"), (12.1, "5+ (BS 4+, -1 prone)")])
def test_the_prone_are_harder_to_hit_only_at_long_range(away, needs):
    duel = Duel(gun(), away=away)
    duel.grub.condition = "pinned"
    assert needs in duel.shoot(1, 2).text


@rule("modern.to-hit", "modern.engaged")
def test_an_engaged_target_is_harder_to_hit_and_stays_up():
    duel = Duel(gun())
    duel.add(0, "Vex", (15, 21))
    assert "needs 5+ (BS 4+, -1 engaged)" in duel.shoot(5, 2, 1).text
    assert duel.grub.condition == "standing"


@rule("modern.cover")
@pytest.mark.parametrize(("height", "needs"), [(0.5, "5+ (BS 4+, -1 partial"), (1.1, "6+ (BS 4+, -2 full")])
def test_cover_spoils_a_shot_and_hides_the_prone(height, needs):
    duel = Duel(gun(), terrain=behind(height))
    assert needs in duel.shoot(1, 2).text
    duel.again()
    duel.grub.condition = "pinned"
    with pytest.raises(RefusalError, match="prone behind cover"):
        duel.shoot()


@rule("modern.aim")
def test_aiming_takes_an_action_and_adds_one():
    duel = Duel(gun())
    duel.play(Aim("Kane"))
    assert "needs 3+ (BS 4+, +1 aimed), rolls 3. Hit." in duel.shoot(3, 2, 1).text
    assert duel.state.to_act == 1
    duel.again()
    assert "needs 4+" in duel.shoot(1, 2).text


@rule("modern.blind-fire")
def test_the_pinned_fire_blind_in_any_direction_with_both_actions():
    duel = Duel(gun(), kane={"facing": 270})
    duel.kane.condition = "pinned"
    assert "needs 6+ (BS 4+, -2 blind fire)" in duel.shoot(5, 2).text
    assert (duel.kane.condition, duel.state.to_act) == ("pinned", 1)


@rule("modern.twin-guns")
def test_two_sidearms_fire_in_one_action_at_minus_one_each():
    duel = Duel("laspistol", "stub-gun", "lasgun", away=10)
    with pytest.raises(RefusalError, match="Only two sidearms"):
        duel.shoot(twin=2)
    log = duel.shoot(4, 2, 5, 2, 1, twin=1)
    assert log.text.count("needs 5+ (BS 4+, -1 two sidearms)") == 2
    assert (duel.grub.condition, duel.state.activation.actions) == ("pinned", 1)


@rule("modern.improbable-shots")
@pytest.mark.parametrize(("faces", "hit"), [((5, 2), False), ((6, 4, 2), False), ((6, 5, 2, 1), True)])
def test_a_shot_that_needs_seven_takes_a_six_and_then_plain_bs(faces, hit):
    duel = Duel(gun(), kane={"bs": 5}, terrain=behind(1.1))
    assert "needs a 6 and then 5+" in duel.shoot(*faces).text
    assert duel.grub.prone == hit


@rule("modern.target-priority")
@pytest.mark.parametrize(("cool", "target"), [((3, 4), "Grub"), ((3, 3), "Near")])
def test_passing_over_a_nearer_enemy_takes_a_cool_test(cool, target):
    duel = Duel(gun())
    duel.add(1, "Near", (11, 24))
    assert f"fires an oddity at {target}" in duel.shoot(*cool, 1, 2).text


@rule("modern.target-priority")
@pytest.mark.parametrize("why", ["down", "harder", "outside the arc"])
def test_some_nearer_enemies_may_be_ignored_freely(why):
    duel = Duel(gun(), terrain={"blocks": [block(10, 23, 0.4, 3, 1.1)] if why == "harder" else []})
    near = duel.add(1, "Near", (5, 25) if why == "outside the arc" else (11, 24))
    near.condition = "down" if why == "down" else "standing"
    assert "modern.target-priority" not in duel.shoot(1, 2).rules


@rule("modern.stray-shots")
def test_a_miss_endangers_those_by_the_line_from_the_shooter_outward():
    duel = Duel(gun("Rapid Fire (1)"))
    far, near = duel.add(0, "Far", (11, 22.4)), duel.add(0, "Near", (8, 19.6))
    duel.add(0, "Clear", (9.5, 22.6))
    log = duel.shoot(1, 4, 4, 3, 4, 4, 1)
    assert [each.text.split(":")[0].split()[-1] for each in log[1:5]] == ["Near", "Far", "Near", "Far"]
    assert (far.condition, near.condition, duel.grub.condition) == ("pinned", "standing", "standing")


@rule("modern.stray-shots")
def test_a_miss_endangers_whoever_is_engaged_with_the_target():
    duel = Duel(gun())
    vex = duel.add(0, "Vex", (15, 21))
    duel.shoot(4, 2, 3, 4, 1)
    assert vex.flesh_wounds == 1


@rule("modern.ammo", "modern.reload")
def test_the_ammo_symbol_brings_a_test_after_the_attack_and_reloading_is_the_same_test():
    duel = Duel("shotgun")
    duel.shoot(1, 1, 4)
    duel.again()
    duel.shoot(3, 1, 1, 3)
    assert duel.grub.prone
    duel.again()
    with pytest.raises(RefusalError, match="out of ammo"):
        duel.shoot(mode=1)
    duel.play(Reload("Kane", 0), 3)
    assert duel.kane.weapons[0].dry == [0, 1]
    duel.play(Reload("Kane", 0), 4)
    assert duel.kane.weapons[0].dry == []


@rule("modern.plentiful", "modern.scarce")
def test_plentiful_ammo_reloads_with_no_test_and_scarce_not_at_all():
    duel = Duel("lasgun", "meltagun")
    lasgun, meltagun = duel.kane.weapons
    lasgun.dry, meltagun.dry = [0], [0]
    duel.play(Reload("Kane", 0))
    assert lasgun.loaded(0)
    with pytest.raises(RefusalError, match="Scarce"):
        duel.play(Reload("Kane", 1))


@rule("modern.ammo-cache")
@pytest.mark.parametrize(("die", "loaded", "left"), [(1, False, True), (2, True, True), (6, True, False)])
def test_a_cache_adds_two_has_scarce_ammo_and_is_emptied_by_a_six(die, loaded, left):
    duel = Duel("meltagun")
    cache = duel.casket((5, 23), "ammo cache")
    duel.kane.weapons[0].dry = [0]
    duel.play(Reload("Kane", 0), die)
    assert (duel.kane.weapons[0].loaded(0), cache.present) == (loaded, left)


@rule("modern.rapid-fire")
@pytest.mark.parametrize(("face", "hits"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_the_firepower_die_gives_the_hits(face, hits):
    log = Duel("autogun").shoot(4, face, *[1] * hits, *[4] * (face == 1))
    assert log.text.count("To wound Grub") == hits


@rule("modern.rapid-fire")
def test_rapid_fire_hits_spread_within_three_inches():
    duel = Duel("autogun", away=10)
    near, _ = duel.add(1, "Near", (16, 25)), duel.add(1, "Far", (16, 16.9))
    with pytest.raises(RefusalError, match='only within 3"'):
        duel.shoot(spread=("Far",))
    log = duel.shoot(4, 6, 1, 1, 1, spread=("Near",))
    assert (log.text.count("To wound Grub"), log.text.count("To wound Near"), near.prone) == (2, 1, True)


@rule("modern.rapid-fire", "modern.unwieldy")
@pytest.mark.parametrize(("tests", "dry", "spent"), [((4, 3), [0], []), ((3, 3), [], [0])])
def test_each_ammo_symbol_is_tested_and_two_failures_finish_the_gun(tests, dry, spent):
    duel = Duel("heavy-stubber")
    duel.shoot(1, 1, 1, *tests)
    assert (duel.kane.weapons[0].dry, duel.kane.weapons[0].spent, duel.state.to_act) == (dry, spent, 1)


@rule("modern.blast")
def test_a_blast_hits_everyone_it_touches_unless_a_wall_is_between():
    duel = Duel(gun("Blast (5)"), terrain={"blocks": [block(15, 18, 0.3, 6, 3)]})
    under, clear, walled = (
        duel.add(0, name, at) for name, at in (("In", (14, 23.9)), ("Out", (14, 17.9)), ("Wall", (16, 21)))
    )
    duel.shoot(4, 2, 1, 1)
    assert [each.prone for each in (duel.grub, under, clear, walled)] == [True, True, False, False]


@rule("modern.blast")
def test_a_blast_aimed_at_a_point_is_at_minus_two_and_is_pulled_back_to_long_range():
    duel = Duel(gun("Blast (3)"), away=24.5)
    log = duel.shoot(6, 2, 1, target=Point(45, 21))
    assert '24" away: needs 6+ (BS 4+, -2 aimed at a point)' in log.text
    assert duel.grub.prone


@rule("modern.scatter")
@pytest.mark.parametrize(
    ("faces", "struck"),
    [((1, 4, 180, 1), "Vex"), ((5, 4, 180, 1), "Vex"), ((5, 1, 2), None), ((6, 1, 1, 1), "Kane")],
)
def test_a_missed_blast_scatters_or_misfires(faces, struck):
    duel = Duel(gun("Blast (3)"))
    duel.add(0, "Vex", (14, 25))
    duel.shoot(1, 2, *faces)
    assert [each.name for each in duel.state.fighters if each.prone] == [struck] * bool(struck)


@rule("modern.template")
def test_a_template_hits_all_under_it_with_no_hit_roll_or_priority_test():
    duel = Duel(gun("Template"), away=7)
    near, aside = duel.add(1, "Near", (9, 21)), duel.add(1, "Aside", (9, 24))
    duel.shoot(2, 1, 1)
    assert [each.prone for each in (duel.grub, near, aside)] == [True, True, False]


@rule("modern.blast-cover")
@pytest.mark.parametrize(
    ("height", "gear", "needs"), [(0.5, (), 6), (1.1, (), 5), (0.5, ("mesh",), 4), (1.1, ("flak",), 3)]
)
def test_cover_adds_to_the_save_against_a_template(height, gear, needs):
    duel = Duel(gun("Template"), terrain=behind(height), gear=gear)
    assert f"Save: needs {needs}+" in duel.shoot(2, 4, needs).text
    assert duel.grub.wounds == 1


@rule("modern.grenade")
def test_a_grenade_goes_by_strength_tests_ammo_every_throw_and_is_never_reloaded():
    duel = Duel("krak-grenade", away=12, kane={"s": 4})
    duel.shoot(1, 4)
    duel.again()
    assert "That was the last." in duel.shoot(1, 3).text
    with pytest.raises(RefusalError, match="cannot be reloaded"):
        duel.play(Reload("Kane", 0))


@rule("modern.smoke")
@pytest.mark.parametrize(("die", "clouds"), [(4, 0), (5, 1)])
def test_smoke_hits_nobody_blocks_sight_and_clears_on_one_to_four(die, clouds):
    duel = Duel(gun("Smoke"), "lasgun")
    assert "needs 4+" in duel.shoot(4, 2, target=Point(13, 21)).text
    assert not duel.grub.prone
    duel.again()
    with pytest.raises(RefusalError, match="cannot see"):
        duel.shoot(weapon=1)
    duel.settle("end-of-round", die, 2, 1)
    assert len(duel.state.smoke) == clouds


@rule("modern.frag-trap")
@pytest.mark.parametrize(
    ("faces", "left", "blast"), [((2,), True, False), ((3, 1, 1), False, True), ((5,), False, False)]
)
def test_shooting_a_frag_trap(faces, left, blast):
    duel = Duel(gun())
    trap = duel.casket((12, 23), "frag trap")
    assert "needs 5+ (BS 4+, -1 small target)" in duel.shoot(5, 2, *faces, target=trap.id).text
    assert (trap.present, duel.grub.prone) == (left, blast)
