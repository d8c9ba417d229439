"""The suits' guns, against a T3 ganger."""

import pytest

from rules.classic.actions import Shoot
from rules.core.errors import RefusalError
from tests.support.fights import end_turn, hurt
from tests.support.hunts import hunting

FIRE = Shoot("Spyrer", "Blue", 0)
SINGLE_SHOT = Shoot("Spyrer", "Blue", 0, dice=0)


def gun(rule, *values):
    return pytest.param(*values, marks=pytest.mark.rule(f"spyrer.{rule}"), id=rule)


@pytest.mark.parametrize(
    ("kind", "short", "long", "harmless"),
    [
        gun("bolt-launchers", "orrus", 8, 16, (1, 1)),
        gun("web-spinner", "malcadon", 6, 12, (1, 1, 6)),
        gun("laser-gauntlets", "yeld", 12, 24, (1,)),
        gun("pulse-lasers", "patriarch", 12, 24, (1,)),
    ],
)
def test_ranges_modifiers_and_ammo(kind, short, long, harmless):
    def fire(distance, *faces):
        arena, spyrer, blue = hunting(kind, distance)
        spyrer.profile = spyrer.profile.model_copy(update={"bs": 3})
        spyrer.traits.pop("classic.marksman", None)
        arena.play(SINGLE_SHOT, *faces)
        return blue.condition, spyrer.weapons[0].lost

    assert fire(short, 2) == fire(short + 0.1, 3) == ("standing", "")
    assert fire(short, 3, *harmless) == fire(long, 4, *harmless) == ("pinned", "")
    with pytest.raises(RefusalError, match=f'reaches {long}"'):
        fire(long + 0.1)
    assert fire(short, 6, *harmless, 2) == ("pinned", "")
    assert fire(short, 6, *harmless, 1, 2) == ("pinned", "out of ammo")


@pytest.mark.parametrize(
    ("kind", "needs", "more"),
    [
        gun("bolt-launchers", "orrus", 3, (1,)),
        gun("laser-gauntlets", "yeld", 4, ()),
        gun("pulse-lasers", "patriarch", 3, ()),
    ],
)
def test_strength_and_save_modifier(kind, needs, more):
    for faces, wounds in (((needs - 1,), 0), ((needs, 6), 0), ((needs, 5), 1)):
        arena, _, blue = hunting(kind, prey={"traits": ["mesh-armour"]})
        arena.play(SINGLE_SHOT, 5, *faces, *more)
        assert hurt(blue) == wounds


@pytest.mark.rule("spyrer.bolt-launchers")
def test_bolt_launchers_roll_once_to_hit_and_twice_to_wound():
    arena, _, blue = hunting("orrus")
    arena.play(FIRE, 3, 3, 3)
    assert hurt(blue) == 2
    with pytest.raises(RefusalError, match="already fired"):
        arena.play(FIRE)


@pytest.mark.rule("spyrer.web-spinner")
@pytest.mark.parametrize(
    ("strength", "faces", "condition"),
    [(3, (2, 4, 4), "down"), (3, (4, 2, 4), "down"), (3, (4, 4, 5), "pinned"), (4, (4, 2, 4), "pinned")],
)
def test_the_web_sets_the_higher_of_two_dice_against_one(strength, faces, condition):
    arena, malcadon, blue = hunting("malcadon", prey={"s": strength - 3, "traits": ["carapace-armour"]})
    arena.play(FIRE, 5, *faces)
    assert (blue.condition, hurt(blue)) == (condition, 0)
    assert malcadon.wounding_hits == (condition == "down")


@pytest.mark.rule("spyrer.web-spinner")
@pytest.mark.parametrize(("die", "condition", "skill"), [(1, "pinned", 2), (2, "down", 3), (6, "out", 3)])
def test_the_entangled_roll_to_recover_and_keep_their_wounds(die, condition, skill):
    arena, _, blue = hunting("malcadon")
    arena.play(FIRE, 5, 6, 6, 1)
    end_turn(arena)
    end_turn(arena, die)
    assert (blue.condition, blue.ws, blue.bs, hurt(blue)) == (condition, skill, skill, 0)


@pytest.mark.rule("spyrer.pulse-lasers")
@pytest.mark.parametrize(("second", "wounds"), [("Blue", (3, 0)), ("Far", (2, 1))])
def test_the_patriarch_fires_each_laser_once_at_any_target(second, wounds):
    arena, patriarch, blue = hunting("patriarch")
    far = arena.add(1, "Far", (28, 32), w=9)
    arena.type("shoot", patriarch, 3, 2, 3, 2, 3, target="Blue")
    arena.type("shoot", patriarch, 1, 2, 3, target=second)
    assert hurt(blue, far) == wounds
    with pytest.raises(RefusalError, match="already fired"):
        arena.type("shoot", patriarch, target="Blue")


@pytest.mark.rule("spyrer.pulse-lasers")
def test_the_patriarch_is_a_marksman_with_them():
    arena, _, blue = hunting("patriarch", 36)
    arena.play(SINGLE_SHOT, 2, 3)
    assert hurt(blue) == 1
