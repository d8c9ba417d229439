"""Every weapon is fired or swung, and must do what its published profile says."""

import pytest

from rules.core.errors import RefusalError
from rules.modern.codex import codex
from rules.modern.profiles import read_traits
from tests.support.pond import Duel

# Weapon, mode, short, long, accuracy at each, S, AP, damage, ammo, cost, traits.
GUNS = [
    ("stub-gun", 0, 6, 12, 2, 0, 3, 0, 1, 4, 5, "plentiful sidearm"),
    ("autopistol", 0, 4, 12, 1, 0, 3, 0, 1, 4, 10, "rapid-fire sidearm"),
    ("reclaimed-autopistol", 0, 4, 12, 1, 0, 3, 0, 1, 5, 5, "rapid-fire sidearm"),
    ("laspistol", 0, 8, 12, 1, 0, 3, 0, 1, 2, 10, "plentiful sidearm"),
    ("bolt-pistol", 0, 6, 12, 1, 0, 4, -1, 2, 6, 45, "sidearm"),
    ("plasma-pistol", 0, 6, 12, 2, 0, 5, -1, 2, 5, 50, "scarce sidearm"),
    ("plasma-pistol", 1, 6, 12, 1, 0, 7, -2, 3, 5, 50, "scarce sidearm unstable"),
    ("hand-flamer", 0, 8, 8, 0, 0, 3, 0, 1, 5, 75, "blaze template"),
    ("autogun", 0, 8, 24, 1, 0, 3, 0, 1, 4, 15, "rapid-fire"),
    ("reclaimed-autogun", 0, 8, 24, 1, 0, 3, 0, 1, 5, 10, "rapid-fire"),
    ("lasgun", 0, 18, 24, 1, 0, 3, 0, 1, 2, 15, "plentiful"),
    ("las-carbine", 0, 10, 24, 1, 0, 3, 0, 1, 4, 20, "plentiful rapid-fire"),
    ("boltgun", 0, 12, 24, 1, 0, 4, -1, 2, 6, 55, "rapid-fire"),
    ("stub-cannon", 0, 9, 18, 0, 0, 5, 0, 1, 3, 20, "knockback"),
    ("shotgun", 0, 8, 16, 1, 0, 4, 0, 2, 4, 30, "knockback"),
    ("shotgun", 1, 4, 8, 2, 0, 2, 0, 1, 4, 30, "scattershot"),
    ("sawn-off-shotgun", 0, 4, 8, 2, 0, 3, 0, 1, 6, 15, "plentiful scattershot"),
    ("combat-shotgun", 0, 4, 12, 1, 0, 4, 0, 2, 4, 70, "knockback rapid-fire"),
    ("combat-shotgun", 1, 8, 8, 0, 0, 2, 0, 1, 4, 70, "scattershot template"),
    ("flamer", 0, 8, 8, 0, 0, 4, -1, 1, 5, 140, "blaze template"),
    ("grenade-launcher", 0, 6, 24, -1, 0, 3, 0, 1, 6, 65, "blast knockback"),
    ("grenade-launcher", 1, 6, 24, -1, 0, 6, -2, 2, 6, 65, ""),
    ("long-las", 0, 18, 36, 0, 1, 4, 0, 1, 2, 20, "plentiful"),
    ("long-rifle", 0, 24, 48, 0, 1, 4, -1, 1, 4, 30, "knockback"),
    ("meltagun", 0, 6, 12, 1, 0, 8, -4, 3, 4, 135, "melta scarce"),
    ("needle-rifle", 0, 9, 18, 2, 0, 0, -2, 0, 6, 40, "scarce toxin"),
    ("plasma-gun", 0, 12, 24, 2, 0, 5, -1, 2, 5, 100, "rapid-fire scarce"),
    ("plasma-gun", 1, 12, 24, 1, 0, 7, -2, 3, 5, 100, "scarce unstable"),
    ("heavy-stubber", 0, 20, 40, 0, -1, 4, -1, 1, 4, 130, "rapid-fire unwieldy"),
    ("heavy-bolter", 0, 18, 36, 1, 0, 5, -2, 2, 6, 160, "rapid-fire unwieldy"),
    ("lascannon", 0, 24, 48, 0, 1, 10, -3, 3, 4, 155, "knockback unwieldy"),
    ("frag-grenade", 0, 9, 9, 0, 0, 3, 0, 1, 4, 30, "blast grenade knockback"),
    ("krak-grenade", 0, 9, 9, -1, -1, 6, -2, 2, 4, 45, "grenade"),
    ("blasting-charge", 0, 6, 6, 0, 0, 5, -1, 2, 5, 35, "blast grenade knockback"),
]
# Weapon, accuracy in contact, S in a ganger's hands, AP, damage, cost, traits.
BLADES = [
    ("fighting-knife", 0, 3, -1, 1, 15, "backstab"),
    ("stiletto-knife", 0, 0, 0, 0, 20, "toxin"),
    ("stiletto-sword", 0, 0, -1, 0, 35, "parry toxin"),
    ("axe", 0, 4, 0, 1, 10, "disarm"),
    ("maul", 0, 3, 1, 2, 10, ""),
    ("flail", 1, 4, 0, 1, 20, "entangle"),
    ("sword", 1, 3, -1, 1, 20, "parry"),
    ("brute-cleaver", 1, 3, -1, 1, 20, "disarm"),
    ("chainsword", 1, 3, -1, 1, 25, "parry rending"),
    ("power-sword", 0, 4, -2, 1, 50, "parry power"),
    ("power-axe", 0, 5, -2, 1, 35, "disarm power"),
    ("shock-stave", 0, 4, 0, 1, 25, "shock versatile"),
    ("chain-glaive", -1, 5, -2, 2, 60, "unwieldy versatile"),
    ("two-handed-axe", -1, 5, 0, 2, 25, "unwieldy"),
    ("renderizer", 0, 5, -1, 2, 40, "pulverise unwieldy"),
]


def rows(table):
    return [pytest.param(row, id=row[0], marks=pytest.mark.rule(f"modern.{row[0]}")) for row in table]


def target_practice(weapon, away):
    """Grub is too strong to push, has a 2+ save, and has wounds to spare."""
    duel = Duel(weapon, away=away, terrain={"width": 60}, s=9, w=9)
    duel.grub.hide = 2
    return duel


def assert_hurt(duel, log, strength, ap, damage):
    assert (f"(S{strength} against T3)" if strength else "Toxin on Grub: needs 3+") in log.text
    assert f"Save: needs {max(2, 2 - ap)}+ (armour 2+{f', {ap:+d} AP' * bool(ap)})" in log.text
    assert (duel.grub.wounds, duel.grub.flesh_wounds) == (9 - damage, int(not damage))


@pytest.mark.parametrize("row", rows(GUNS))
def test_a_gun(row):
    weapon, mode, short, long, near, far, strength, ap, damage, ammo, cost, traits = row
    traits, listed = set(traits.split()), codex().weapons[weapon]
    assert (set(listed.modes[mode].traits), listed.cost) == (traits, cost)
    dice = 2 if weapon.startswith("heavy") else 1
    for away, accuracy in {short: near, min(short + 0.1, long): far, long: far}.items():
        duel = target_practice(weapon, away)
        faces = [5] * ("template" not in traits) + [1] * ("grenade" not in traits)
        faces += [1] * ("blast" in traits) + [1] * ("scattershot" in traits) + [6, 1] + [1] * (not damage)
        faces += [1] * ("blaze" in traits) + [ammo - 1] + [4] * ("unstable" in traits)
        log = duel.shoot(*faces, mode=mode, dice=1)
        assert "template" in traits or f"away: needs {4 - accuracy}+" in log.text
        assert_hurt(duel, log, strength, ap, damage)
        assert f"{listed.name}: needs {ammo}+" in log.text
        assert not duel.kane.weapons[0].loaded(mode)
    assert listed.modes[mode].rapid == dice * ("rapid-fire" in traits)
    assert listed.modes[mode].blast == (5 if weapon == "blasting-charge" else 3) * ("blast" in traits)
    with pytest.raises(RefusalError, match="reaches"):
        target_practice(weapon, long + 0.1).shoot(mode=mode)


@pytest.mark.parametrize("row", rows(BLADES))
def test_a_close_combat_weapon(row):
    weapon, accuracy, strength, ap, damage, cost, traits = row
    listed = codex().weapons[weapon]
    assert (set(listed.modes[0].traits), listed.cost) == ({"melee", *traits.split()}, cost)
    duel = target_practice(weapon, 0)
    log = duel.fight(5, 5, 1, *[1] * (not damage), 1, grip=((0, 0),))
    assert f"{listed.name.capitalize()} on Grub: needs {4 - accuracy}+" in log.text
    assert_hurt(duel, log, strength, ap, damage)


def test_silent_and_demolitions_are_read_from_a_card_and_not_listed():
    assert read_traits("Scarce, SILENT, Demolitions") == {"traits": ("scarce",)}
