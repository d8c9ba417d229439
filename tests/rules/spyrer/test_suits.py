"""The four suits and two elders. A ganger is BS3 T3, and a lasgun is S3, save -1 and +1 to hit up to 12"."""

import pytest

from rules.classic.actions import Charge, Go, Hide, Shoot
from rules.classic.codex import Recruit
from rules.classic.muster import value_of
from rules.core.engine import Concede
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import Arena
from tests.support.fights import deck, earned, end_turn, hurt, roll, spar, wall, wounding
from tests.support.hunts import hunting, under_fire

KIT = {"classic.bio-booster", "classic.filter-plugs", "classic.photo-contacts"}
MATRIARCH_SKILLS = ("jump-back", "combat-master", "counter-attack", "killer-reputation", "infiltration")


@pytest.mark.rule("spyrer.elder")
@pytest.mark.parametrize(
    ("kind", "profile", "cost", "weapons", "more"),
    [
        ("orrus", "4 4 3 4 3 1 3 2 8", 185, ["bolt launchers"], ()),
        ("jakara", "5 4 3 3 3 1 3 1 8", 190, ["mono sword"], ("skull-chip",)),
        ("yeld", "5 3 4 3 3 1 3 1 8", 170, ["laser gauntlets"], ()),
        ("malcadon", "6 4 3 3 3 1 4 1 8", 165, ["web spinner"], ()),
        ("matriarch", "5 7 4 4 4 3 7 3 9", 1000, ["sharpened mono sword", "chainscythe"], MATRIARCH_SKILLS),
        (
            "patriarch",
            "4 6 6 5 4 3 5 3 9",
            1000,
            ["pulse laser", "pulse laser", "power claw", "power claw"],
            ("bio-scanner", "iron-will", "hurl-opponent", "marksman"),
        ),
    ],
)
def test_profiles_and_kit(kind, profile, cost, weapons, more):
    spyrer = Arena().add(0, "Spyrer", (5, 5), kind)
    assert " ".join(map(str, spyrer.profile.model_dump().values())) == profile
    assert value_of(Recruit(name="Spyrer", type=kind)) == cost
    assert [weapon.name for weapon in spyrer.weapons] == weapons
    assert {rule for rule in spyrer.traits if rule.startswith("classic.")} == KIT | {
        f"classic.{each}" for each in more
    }


def suit(kind, rule, *values):
    return pytest.param(kind, *values, marks=pytest.mark.rule(f"spyrer.{rule}"))


@pytest.mark.parametrize(
    ("kind", "armour"),
    [
        suit("orrus", "force-field", 4),
        suit("jakara", "mirror-shield", 5),
        suit("yeld", "wings", 5),
        suit("malcadon", "web-climb", 5),
        suit("matriarch", "chameleon-cloak", 4),
        suit("patriarch", "pulse-lasers", 2),
    ],
)
def test_armour(kind, armour):
    arena, _, spyrer = under_fire(kind, "autogun", facing=90)
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, armour)
    assert hurt(spyrer) == 0
    arena, _, spyrer = under_fire(kind, "autogun", facing=90)
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, armour - 1, *[1] * (kind == "orrus"))
    assert hurt(spyrer) == 1


@pytest.mark.rule("spyrer.force-field")
@pytest.mark.parametrize(("die", "wounds"), [(6, 0), (5, 2)])
def test_the_force_field_saves_on_a_six_where_armour_cannot(die, wounds):
    arena, _, orrus = under_fire("orrus", "meltagun")
    arena.play(Shoot("Red", "Spyrer", 0), 5, 2, die, *[2] * bool(wounds))
    assert hurt(orrus) == wounds


@pytest.mark.rule("spyrer.force-field")
def test_the_force_field_is_no_help_in_hand_to_hand():
    arena, _, orrus = spar(blue={"kind": "orrus"})
    end_turn(arena, 5, 3, 3, 4, 3)
    assert hurt(orrus) == 1


@pytest.mark.rule("spyrer.mirror-shield")
@pytest.mark.parametrize(
    ("facing", "saves", "wounds"),
    [(270, (4,), 0), (315, (4,), 0), (270, (3, 6), 0), (270, (3, 5), 1), (316, (5,), 1), (90, (5,), 1)],
)
def test_the_shield_saves_on_an_unmodified_four_to_the_front(facing, saves, wounds):
    arena, red, jakara = under_fire("jakara", "boltgun", facing=facing)
    arena.play(Shoot("Red", "Spyrer", 0), 5, 3, *saves)
    assert hurt(red, jakara) == (0, wounds)
    assert jakara.condition == "pinned"


@pytest.mark.rule("spyrer.mirror-shield")
@pytest.mark.parametrize(
    ("gun", "needs", "to_wound", "damage"),
    [("lasgun", 2, 4, ()), ("plasma-gun", 3, 2, ()), ("meltagun", 3, 2, (1,))],
)
def test_a_saved_energy_shot_is_fired_back_with_the_jakaras_bs(gun, needs, to_wound, damage):
    arena, red, jakara = under_fire("jakara", gun, bs=1)
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, 4, needs, to_wound, *damage)
    assert (hurt(red), red.condition, jakara.wounding_hits) == (1, "pinned", 1)
    arena, red, _ = under_fire("jakara", gun, bs=1)
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, 4, needs - 1)
    assert red.condition == "standing"


@pytest.mark.rule("spyrer.mirror-shield")
def test_a_returned_six_costs_no_ammo_and_firing_back_is_optional():
    arena, red, _ = under_fire("jakara", "lasgun")
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, 4, 6, 1)
    assert (red.condition, red.weapons[0].lost) == ("pinned", "")
    arena, red, _ = under_fire("jakara", "lasgun")
    arena.state.orders[1]["mirror-shield"] = "absorb"
    arena.play(Shoot("Red", "Spyrer", 0), 5, 6, 4)
    assert red.condition == "standing"


@pytest.mark.rule("spyrer.mirror-shield", "spyrer.mono-sword")
def test_sword_and_shield_parry_twice_and_the_shield_saves_blows():
    arena, red, jakara = spar({"a": 2}, {"kind": "jakara"})
    end_turn(arena, 6, 6, 5, 2, 2, 2, *(4, 4), *(4, 3, 4))
    assert hurt(red, jakara) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "dice", "needs", "saves"),
    [
        suit("jakara", "mono-sword", (2,), [6], [-2]),
        suit("orrus", "force-field", (2, 2), [5], [-1]),
        suit("patriarch", "power-claw", (2, 2, 2, 2), [3, 3], [-3, -3]),
        suit("matriarch", "chainscythe", (2, 2, 2, 2), [3, 4], [-3, -2]),
        suit("matriarch", "matriarch-sword", (2, 2, 2, 2), [3, 4], [-3, -2]),
    ],
)
@pytest.mark.parametrize("short", ["nothing", "wound", "save"])
def test_attack_dice_strength_and_save_modifier_in_hand_to_hand(kind, dice, needs, saves, short):
    """The victim is T5 with armour of 3+, and loses by one hit for each weapon."""
    arena, spyrer, blue = spar({"kind": kind}, {"t": 2})
    blue.armour = 3
    ws = spyrer.ws - len(needs) + (kind == "matriarch")
    blue.profile = blue.profile.model_copy(update={"ws": ws})
    rolls = {
        "nothing": [(die, 2 - save) for die, save in zip(needs, saves, strict=True)],
        "wound": [(die - 1,) for die in needs],
        "save": [(6, 3 - save) for save in saves],
    }[short]
    end_turn(arena, *dice, 2, *(die for hit in rolls for die in hit))
    assert hurt(blue) == (len(needs) if short == "nothing" else 0)


@pytest.mark.rule("spyrer.matriarch-sword", "spyrer.chameleon-cloak")
def test_the_matriarch_parries_and_her_cloak_lowers_the_other_score():
    arena, red, matriarch = spar({"ws": 4, "i": 4}, {"kind": "matriarch"})
    end_turn(arena, 6, 3, 2, 2, 2, 3, *wounding(1))
    assert hurt(red, matriarch) == (1, 0)


@pytest.mark.parametrize(
    ("kind", "distance", "needs"),
    [
        suit("yeld", "chameleon", 12, 3),
        suit("yeld", "chameleon", 12.1, 5),
        suit("matriarch", "chameleon-cloak", 12, 4),
        suit("matriarch", "chameleon-cloak", 12.1, 5),
    ],
)
@pytest.mark.parametrize("hit", [True, False])
def test_camouflage_against_shooting(kind, distance, needs, hit):
    arena, _, spyrer = under_fire(kind, "lasgun", distance)
    arena.play(Shoot("Red", "Spyrer", 0), *((needs, 1) if hit else (needs - 1,)))
    assert spyrer.condition == ("pinned" if hit else "standing")


@pytest.mark.rule("spyrer.chameleon")
def test_a_yeld_hides_in_the_open_only_while_it_stays_still():
    arena, yeld, blue = hunting("yeld", shooting=False, prey={"weapons": ["lasgun"]})
    arena.play(Hide("Spyrer"))
    end_turn(arena)
    with pytest.raises(RefusalError, match="hidden"):
        arena.type("shoot", blue, target="Spyrer")
    end_turn(arena)
    assert yeld.hidden
    arena.play(Go("Spyrer", Point(9, 24), hide=True))
    assert not yeld.hidden

    arena, *_ = hunting("orrus", shooting=False)
    with pytest.raises(RefusalError, match="clear view"):
        arena.play(Hide("Spyrer"))


def by_a_deck(kind, z=0):
    """A deck 3" up with no ladder; its west edge is at x = 11."""
    arena = Arena(floors=[deck(11, 14, 10, 20, 3)])
    spyrer = arena.add(0, "Spyrer", (11.2, 24, 3) if z else (10.4, 24), kind)
    arena.add(1, "Blue", (23, 24))
    return arena, spyrer


def cost_of(arena, goal):
    """What a move costs, as the refusal tells it to one who is too slow."""
    spyrer = arena.state.fighters[0]
    profile, spyrer.profile = spyrer.profile, spyrer.profile.model_copy(update={"m": 1})
    with pytest.raises(RefusalError, match='" away') as refusal:
        arena.play(Go("Spyrer", goal))
    spyrer.profile = profile
    return float(str(refusal.value).split(" is ")[1].split('"')[0])


@pytest.mark.rule("spyrer.wings")
def test_a_yeld_pays_double_to_rise_and_half_to_descend():
    arena, yeld = by_a_deck("yeld")
    top = Point(11.2, 24, 3)
    assert cost_of(arena, top) == pytest.approx(2 * 3 + 0.8, abs=0.5)
    with pytest.raises(RefusalError, match='moves 5"'):
        arena.play(Go("Spyrer", top))
    arena.play(Go("Spyrer", top, "run"))
    assert yeld.at == top

    arena, yeld = by_a_deck("yeld", z=3)
    ground = Point(7.9, 24)
    assert cost_of(arena, ground) <= 3 / 2 + 3.3
    arena.play(Go("Spyrer", ground))
    assert (yeld.at, yeld.condition, hurt(yeld)) == (ground, "standing", 0)


@pytest.mark.rule("spyrer.wings")
def test_a_yeld_charges_over_a_wall_that_stops_a_walker():
    terrain = {"blocks": [wall(11, 0, depth=48, height=2.2)]}
    arena, yeld, _ = hunting("yeld", 3, shooting=False, **terrain)
    arena.play(Charge("Spyrer", "Blue"))
    assert yeld.foes == ["Blue"]
    arena, *_ = hunting("jakara", 3, shooting=False, **terrain)
    with pytest.raises(RefusalError, match="no way"):
        arena.play(Charge("Spyrer", "Blue"))


@pytest.mark.rule("spyrer.wings", "spyrer.web-climb")
@pytest.mark.parametrize("kind", ["yeld", "malcadon"])
def test_a_move_cannot_end_in_the_air(kind):
    arena, _ = by_a_deck(kind)
    with pytest.raises(RefusalError, match="no way"):
        arena.play(Go("Spyrer", Point(9, 24, 1)))


@pytest.mark.rule("spyrer.web-climb")
@pytest.mark.parametrize(("z", "goal"), [(0, Point(12.4, 24, 3)), (3, Point(9.2, 24))])
def test_a_malcadon_climbs_without_a_ladder_for_the_height_and_its_shot(z, goal):
    arena, malcadon = by_a_deck("malcadon", z)
    # Routes cross an edge at set places, which can add a little.
    assert 3 + 2 <= cost_of(arena, goal) < 6
    arena.play(Go("Spyrer", goal))
    assert (malcadon.at, hurt(malcadon)) == (goal, 0)
    arena.to_shooting()
    with pytest.raises(RefusalError, match="climbed by thread"):
        arena.play(Shoot("Spyrer", "Blue", 0))


@pytest.mark.rule("spyrer.web-climb")
def test_a_malcadon_that_only_walks_may_fire():
    arena, _, blue = hunting("malcadon", shooting=False)
    arena.play(Go("Spyrer", Point(10, 25)))
    arena.to_shooting()
    arena.play(Shoot("Spyrer", "Blue", 0), 5, 6, 6, 1)
    assert blue.condition == "down"


def team(*kinds, lost=1, condition="out"):
    """The Spyrers start their turn when Red ends his."""
    arena = Arena()
    arena.add(0, "Red", (5, 24))
    spyrers = [
        arena.add(1, f"Spyrer {n}", (40, 4 + 7.5 * n), **({"kind": kind} if isinstance(kind, str) else kind))
        for n, kind in enumerate(kinds)
    ]
    for spyrer in spyrers[:lost]:
        spyrer.condition = condition
    return arena, spyrers


@pytest.mark.rule("spyrer.pinning")
@pytest.mark.parametrize(("die", "condition"), [(3, "standing"), (4, "pinned")])
def test_a_lone_spyrer_tests_to_escape_pinning(die, condition):
    arena, (orrus, _) = team("orrus", "yeld", condition="pinned")
    end_turn(arena, die)
    assert orrus.condition == condition


@pytest.mark.rule("spyrer.bottle")
@pytest.mark.parametrize("condition", ["down", "out"])
def test_one_loss_in_six_brings_a_bottle_roll(condition):
    arena, _ = team(*["yeld"] * 6, lost=0)
    end_turn(arena)
    assert arena.state.result is None
    arena, _ = team(*["yeld"] * 6, condition=condition)
    end_turn(arena, *roll(9), *[1] * (7 + (condition == "down")))
    assert (arena.state.result.winner, arena.state.result.rule) == (0, "classic.bottle")


@pytest.mark.rule("spyrer.leadership")
def test_the_best_leadership_still_up_rolls_to_bottle_and_the_best_of_all_takes_the_bonus():
    hunters = ({"kind": "yeld", "ld": 2}, "orrus", {"kind": "jakara", "ld": 1})
    arena, _ = team(*hunters)
    end_turn(arena, *roll(10), 1, 1, 1, 1)
    assert arena.state.result.winner == 0

    arena, spyrers = team(*hunters)
    end_turn(arena, *roll(9))
    end_turn(arena)
    arena.play(Concede(), 1, 1, 1, 1)
    assert earned(*spyrers) == [11, 1, 1]


@pytest.mark.rule("spyrer.elder")
def test_an_elder_leads_and_gains_no_experience():
    arena, yeld, _ = hunting("yeld", shooting=False)
    arena.add(0, "Elder", (10, 30), "matriarch")
    arena.add(0, "Fallen", (10, 22), "orrus").condition = "down"
    end_turn(arena, 6, *roll(9))
    assert not yeld.broken

    arena, (elder, hunter) = team("matriarch", "yeld", lost=0)
    arena.play(Concede(), 1, 2)
    assert earned(elder, hunter) == [0, 12]


@pytest.mark.rule("spyrer.elder", "classic.iron-will")
def test_the_patriarchs_iron_will_counts_beside_the_matriarch():
    arena, _ = team("yeld", "matriarch", "patriarch")
    end_turn(arena, *roll(10), *roll(9))
    assert arena.state.result is None
