"""Every entry of the four power boost tables, taking effect in play."""

import pytest

from rules.classic.actions import Go, Shoot
from rules.classic.codex import codex
from rules.core.dice import ScriptedDice
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import Arena
from tests.support.fights import end_turn, hurt, spar, wounding
from tests.support.hunts import hunting, under_fire

FIRE, RED_FIRES = Shoot("Spyrer", "Blue", 0), Shoot("Red", "Spyrer", 0)
TABLES = {
    "orrus": "Improved Bolt Launcher Range, Heavy Bolt Ammo, Thickened Armour, Combat Neuroware, "
    "Power Field Strengthened, Sustained Fire Bolt Launchers",
    "jakara": "Thickened Armour, Improved Motive Power, Enhanced Mirror Shield, Combat Neuroware, "
    "Sharpened Mono Sword, Heightened Reflexes",
    "malcadon": "Improved Spinner Range, Improved Motive Power, Thickened Armour, Combat Neuroware, "
    "Toxin Sacs, Weaving Spinners",
    "yeld": "Boosted Laser Power, Improved Wings, Enhanced Chameleon Powers, Combat Neuroware, "
    "Sharpened Claws, Pulse Lasers",
}


def boost(kind, name, *values):
    return pytest.param(kind, name, *values, marks=pytest.mark.rule(f"spyrer.{name}"), id=f"{kind} {name}")


@pytest.mark.rule("spyrer.power-boost")
@pytest.mark.parametrize("kind", TABLES)
def test_each_suit_has_its_own_six_and_no_others(kind):
    table = codex().tables[f"{kind}-boosts"]
    rolled = [table.roll(ScriptedDice([die]))[1] for die in range(1, 7)]
    assert ", ".join(codex().traits[each].name for each in rolled) == TABLES[kind]
    for name, trait in codex().traits.items():
        if trait.kind == "boost" and name not in rolled:
            with pytest.raises(RefusalError, match="cannot have"):
                hunting(kind, traits=[name])


@pytest.mark.rule("spyrer.combat-neuroware")
@pytest.mark.parametrize(
    ("kind", "dice", "ws"), [("orrus", 2, 4), ("jakara", 1, 4), ("malcadon", 1, 4), ("yeld", 1, 3)]
)
def test_combat_neuroware_gives_a_characteristic_or_a_skill(kind, dice, ws):
    arena, _, blue = spar({"kind": kind, "traits": ["combat-neuroware:ws"]}, {"ws": ws - 3})
    end_turn(arena, *[3] * dice, 3, *wounding(1))
    assert hurt(blue) == 1
    arena, spyrer, _ = spar({"kind": kind, "traits": ["combat-neuroware:step-aside"]}, {"ws": ws - 3})
    log = end_turn(arena, *[2] * dice, 3, 4)
    assert "classic.step-aside" in log.rules
    assert hurt(spyrer) == 0


@pytest.mark.parametrize(
    ("kind", "name", "armour"),
    [
        boost("orrus", "thickened-armour", 3),
        boost("jakara", "thickened-armour", 4),
        boost("malcadon", "thickened-armour", 4),
    ],
)
def test_thickened_armour(kind, name, armour):
    for saves, wounds in (((armour,), 0), ((armour - 1, *[1] * (kind == "orrus")), 1)):
        arena, _, spyrer = under_fire(kind, "autogun", traits=[name], facing=90)
        arena.play(RED_FIRES, 5, 4, *saves)
        assert hurt(spyrer) == wounds


@pytest.mark.parametrize(
    ("kind", "name", "move"),
    [
        boost("jakara", "improved-motive-power", 8),
        boost("malcadon", "improved-motive-power", 9),
        boost("yeld", "improved-wings", 8),
    ],
)
def test_three_more_inches_of_movement(kind, name, move):
    arena, spyrer, _ = hunting(kind, traits=[name], shooting=False)
    with pytest.raises(RefusalError, match="away"):
        arena.play(Go("Spyrer", Point(10, 24.1 + move)))
    arena.play(Go("Spyrer", Point(10, 24 + move)))
    assert spyrer.at == Point(10, 24 + move)


@pytest.mark.parametrize(
    ("kind", "name", "reach", "harmless"),
    [
        boost("orrus", "improved-bolt-launcher-range", 20, (1, 1)),
        boost("malcadon", "improved-spinner-range", 14, (1, 1, 6)),
    ],
)
def test_longer_range(kind, name, reach, harmless):
    arena, _, blue = hunting(kind, reach, [name])
    arena.play(FIRE, 4, *harmless)
    assert blue.condition == "pinned"
    with pytest.raises(RefusalError, match=f'reaches {reach}"'):
        hunting(kind, reach + 0.1, [name])[0].play(FIRE)


@pytest.mark.parametrize(
    ("kind", "name", "needs", "more"),
    [boost("orrus", "heavy-bolt-ammo", 3, (1,)), boost("yeld", "boosted-laser-power", 4, ())],
)
def test_stronger_shots_against_t4(kind, name, needs, more):
    for die, wounds in ((needs, 1), (needs - 1, 0)):
        arena, _, blue = hunting(kind, traits=[name], prey={"t": 1})
        arena.play(FIRE, 5, die, *more)
        assert hurt(blue) == wounds


@pytest.mark.parametrize(
    ("kind", "name", "wound_rolls"),
    [boost("orrus", "sustained-fire-bolt-launchers", 2), boost("yeld", "yeld-pulse-lasers", 1)],
)
def test_one_die_of_sustained_fire(kind, name, wound_rolls):
    arena, _, blue = hunting(kind, traits=[name])
    three_shots, hit, miss = 5, (5, *wounding(wound_rolls)), 1
    arena.play(FIRE, three_shots, *hit, miss, *hit)
    assert hurt(blue) == 2 * wound_rolls


@pytest.mark.parametrize(
    ("kind", "name", "ws"),
    [
        boost("jakara", "sharpened-mono-sword", 4),
        boost("malcadon", "toxin-sacs", 4),
        boost("yeld", "sharpened-claws", 3),
    ],
)
def test_one_more_strength_in_hand_to_hand(kind, name, ws):
    arena, _, blue = spar({"kind": kind, "traits": [name]}, {"ws": ws - 3})
    end_turn(arena, 5, 3, 2, 3)
    assert hurt(blue) == 1


@pytest.mark.rule("spyrer.toxin-sacs")
def test_toxin_sacs_do_not_strengthen_the_web():
    arena, _, blue = hunting("malcadon", traits=["toxin-sacs"])
    arena.play(FIRE, 5, 4, 4, 5)
    assert blue.condition == "pinned"


@pytest.mark.rule("spyrer.power-field-strengthened")
@pytest.mark.parametrize(("die", "wounds"), [(5, 0), (4, 1)])
def test_a_strengthened_field_saves_on_five(die, wounds):
    arena, _, orrus = under_fire("orrus", "autogun", traits=["power-field-strengthened"])
    arena.play(RED_FIRES, 5, 4, 1, die)
    assert hurt(orrus) == wounds


@pytest.mark.rule("spyrer.enhanced-mirror-shield")
def test_an_enhanced_shield_returns_bullets_but_not_flames():
    arena, red, _ = under_fire("jakara", "autogun", traits=["enhanced-mirror-shield"])
    arena.play(RED_FIRES, 5, 4, 4, 3, 4)
    assert hurt(red) == 1
    arena, red, jakara = under_fire("jakara", "flamer", 6, traits=["enhanced-mirror-shield"])
    arena.play(RED_FIRES, 4, 4, 4)
    assert (hurt(red, jakara), red.condition) == ((0, 0), "standing")


@pytest.mark.rule("spyrer.heightened-reflexes")
@pytest.mark.parametrize(
    ("traits", "facing", "turned", "shielded"),
    [(["heightened-reflexes"], 0, 315, True), (["heightened-reflexes"], 170, 215, False), ([], 0, 0, False)],
)
def test_heightened_reflexes_swing_the_shield_45_degrees_before_the_shot(traits, facing, turned, shielded):
    arena, _, jakara = under_fire("jakara", "autogun", traits=traits, facing=facing)
    assert jakara.facing == pytest.approx(turned)
    arena.play(RED_FIRES, 5, 4, 4)
    assert hurt(jakara) == (not shielded)


@pytest.mark.rule("spyrer.weaving-spinners")
def test_weaving_spinners_web_everyone_under_a_blast_marker():
    arena = Arena()
    arena.add(0, "Spyrer", (10, 24), "malcadon", traits=["weaving-spinners"])
    caught = [arena.add(1, name, (18, y)) for name, y in (("Blue", 24), ("Beside", 25), ("Clear", 28.5))]
    arena.to_shooting()
    arena.play(FIRE, 4, *(6, 6, 1) * 2)
    assert [each.condition for each in caught] == ["down", "down", "standing"]


@pytest.mark.rule("spyrer.enhanced-chameleon-powers")
@pytest.mark.parametrize(("distance", "needs"), [(12, 4), (12.1, 5)])
def test_enhanced_chameleon_powers_work_at_short_range_too(distance, needs):
    for faces, condition in (((needs, 1), "pinned"), ((needs - 1,), "standing")):
        arena, _, yeld = under_fire("yeld", "lasgun", distance, traits=["enhanced-chameleon-powers"])
        arena.play(RED_FIRES, *faces)
        assert yeld.condition == condition
