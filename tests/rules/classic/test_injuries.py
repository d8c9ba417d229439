"""Pinning, wounds, armour, injuries and recovery. A 3 hits in every ``duel`` here."""

import pytest

from rules.classic.actions import Charge, Go, Overwatch
from rules.core.engine import Concede
from rules.core.geometry import Point
from tests.support.firing_range import duel, east, refused

WOUND_CHART = """
4 5 6 6 - - - - - -
3 4 5 6 6 - - - - -
2 3 4 5 6 6 - - - -
2 2 3 4 5 6 6 - - -
2 2 2 3 4 5 6 6 - -
2 2 2 2 3 4 5 6 6 -
2 2 2 2 2 3 4 5 6 6
2 2 2 2 2 2 3 4 5 6
2 2 2 2 2 2 2 3 4 5
2 2 2 2 2 2 2 2 3 4
"""
"""A row for each Strength and a column for each Toughness."""


def shot(*faces, weapon="autogun", **brakk):
    """Brakk is hit, and the dice that follow the hit are rolled."""
    arena, kane, target = duel(weapon, 4, kane={"kind": "heavy", "bs": 2}, brakk=brakk)
    arena.shoot(kane, target, 3, *faces)
    return arena, kane, target


def with_strength(arena_and_fighters, strength):
    _, kane, _ = arena_and_fighters
    gun = kane.weapons[0]
    gun.modes = (gun.modes[0].model_copy(update={"strength": strength}),)
    return arena_and_fighters


@pytest.mark.rule("classic.pinning")
def test_a_hit_that_does_not_wound_costs_his_next_turn():
    arena, kane, brakk = shot(1, weapons=["lasgun"])
    assert (brakk.condition, brakk.wounds) == ("pinned", 1)
    arena.end_turn()
    assert not arena.options(brakk).keys() - {"Fight with knife"}
    for action in (Go("Brakk", east(5)), Charge("Brakk", "Kane"), Overwatch("Brakk")):
        with refused(arena, "Brakk is pinned"):
            arena.play(action)
    with refused(arena, "Brakk is pinned and cannot shoot"):
        arena.shoot(brakk, kane)
    arena.end_turn()
    assert brakk.condition == "standing"


@pytest.mark.rule("classic.pinning")
def test_being_engaged_ends_a_pin():
    arena, _, brakk = duel("lasgun", 4)
    brakk.condition = "pinned"
    arena.play(Charge("Kane", "Brakk"))
    assert brakk.condition == "standing"


@pytest.mark.rule("classic.escaping-pinning", "classic.tests")
@pytest.mark.parametrize(("die", "condition"), [(3, "standing"), (4, "pinned")])
def test_with_a_friend_within_2_he_gets_up_on_his_initiative_or_less(die, condition):
    arena, _, brakk = shot(1)
    arena.add(1, "Gort", east(4, south=3))
    arena.end_turn(die)
    assert brakk.condition == condition
    assert bool(arena.offers(brakk, "Charge Kane")) == (condition == "standing")


@pytest.mark.rule("classic.escaping-pinning")
@pytest.mark.parametrize("fault", ["too far", "juve", "down", "broken", "enemy"])
def test_some_neighbours_are_no_help(fault):
    arena, _, brakk = shot(1)
    at = east(4, south=3.1 if fault == "too far" else 3)
    gort = arena.add(int(fault != "enemy"), "Gort", at, kind="juve" if fault == "juve" else "ganger")
    gort.condition = "down" if fault == "down" else "standing"
    gort.broke_on = 1 if fault == "broken" else None
    arena.end_turn()
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.escaping-pinning")
def test_a_leader_tests_alone():
    arena, _, brakk = shot(1, kind="leader")
    arena.end_turn(4)
    assert brakk.condition == "standing"


@pytest.mark.parametrize(
    "trait",
    [
        pytest.param("nerves-of-steel", marks=pytest.mark.rule("classic.nerves-of-steel")),
        pytest.param("skull-chip", marks=pytest.mark.rule("classic.skull-chip")),
    ],
)
@pytest.mark.parametrize(
    ("faces", "condition"), [((3,), "standing"), ((4, 3), "standing"), ((4, 4), "pinned")]
)
def test_a_failed_pinning_test_is_re_rolled_once(trait, faces, condition):
    arena, _, brakk = shot(1, traits=[trait])
    arena.add(1, "Gort", east(4, south=3))
    arena.end_turn(*faces)
    assert brakk.condition == condition


@pytest.mark.rule("classic.wound")
@pytest.mark.parametrize(("strength", "row"), list(enumerate(WOUND_CHART.strip().splitlines(), 1)))
def test_the_wound_chart(strength, row):
    for toughness, cell in enumerate(row.split(), 1):
        rolls = [((), 2)] if cell == "-" else [((int(cell) - 1,), 2), ((int(cell),), 1)]
        for faces, left in rolls:
            arena, kane, brakk = with_strength(
                duel("autogun", 4, brakk={"t": toughness - 3, "w": 1}), strength
            )
            arena.shoot(kane, brakk, 3, *faces)
            assert (brakk.wounds, brakk.condition) == (left, "pinned"), f"T{toughness}"


@pytest.mark.rule("classic.armour")
@pytest.mark.parametrize(
    ("armour", "weapon", "needs"),
    [
        pytest.param("flak-armour", "autogun", 6, marks=pytest.mark.rule("classic.flak-armour")),
        pytest.param("mesh-armour", "autogun", 5, marks=pytest.mark.rule("classic.mesh-armour")),
        pytest.param("carapace-armour", "autogun", 4, marks=pytest.mark.rule("classic.carapace-armour")),
        ("mesh-armour", "lasgun", 6),
        ("carapace-armour", "lasgun", 5),
    ],
)
def test_armour_saves_a_wound_but_not_the_pin(armour, weapon, needs):
    for die, left in ((needs, 2), (needs - 1, 1)):
        _, _, brakk = shot(4, die, weapon=weapon, traits=[armour], w=1)
        assert (brakk.wounds, brakk.condition) == (left, "pinned")


@pytest.mark.rule("classic.armour")
def test_a_save_of_7_is_not_rolled():
    assert shot(4, weapon="lasgun", traits=["flak-armour"], w=1)[2].wounds == 1


@pytest.mark.rule("classic.strength-save")
@pytest.mark.parametrize(
    ("strength", "needs"), [(3, 1), (4, 2), (5, 3), (6, 4), (7, 5), (8, 6), (9, 7), (10, 7)]
)
def test_a_blow_takes_its_save_modifier_from_strength(strength, needs):
    """Against a save of 1+, which shows the whole of the table."""
    rolls = [((die,), 2 if die == needs else 1) for die in (needs - 1, needs) if 1 <= die <= 6]
    for faces, left in rolls if needs <= 6 else [((), 1)]:
        arena, _, brakk = duel("lasgun", 4, kane={"s": strength - 3}, brakk={"w": 1})
        brakk.armour = 1
        arena.play(Charge("Kane", "Brakk"))
        arena.end_turn(3, 3, 6, *faces)
        assert brakk.wounds == left


@pytest.mark.rule("classic.injury")
@pytest.mark.parametrize(
    ("die", "condition"), [(1, "pinned"), (2, "down"), (3, "down"), (4, "down"), (5, "down"), (6, "out")]
)
def test_the_injury_roll(die, condition):
    _, _, brakk = shot(4, die)
    assert (brakk.condition, brakk.ws, brakk.bs) == (condition, 3 - (die == 1), 3 - (die == 1))


@pytest.mark.rule("classic.flesh-wound")
@pytest.mark.parametrize(("advances", "borne"), [({}, 2), ({"ws": 1}, 3), ({"bs": 1}, 3)])
def test_flesh_wounds_add_up_until_ws_and_bs_are_both_gone(advances, borne):
    arena, kane, brakk = shot(4, 1, **advances)
    for _ in range(borne):
        assert brakk.condition == "pinned"
        arena.next_round()
        arena.shoot(kane, brakk, 3, 4, 1)
    assert brakk.condition == "out"


@pytest.mark.rule("classic.flesh-wound")
def test_a_flesh_wound_spoils_his_aim():
    arena, kane, brakk = shot(4, 1, weapons=["autogun"])
    arena.next_round()
    arena.end_turn()
    arena.shoot(brakk, kane, 3)
    assert kane.condition == "standing"


@pytest.mark.rule("classic.wounding-the-downed")
@pytest.mark.parametrize(("die", "condition", "ws"), [(1, "down", 2), (5, "down", 3), (6, "out", 3)])
def test_a_downed_fighter_who_is_wounded_rolls_again(die, condition, ws):
    arena, kane, brakk = shot(4, 2)
    arena.end_turn()
    arena.end_turn(2)
    arena.shoot(kane, brakk, 3, 4, die)
    assert (brakk.condition, brakk.ws) == (condition, ws)


@pytest.mark.rule("classic.recovery")
@pytest.mark.parametrize(
    ("die", "condition", "ws"), [(1, "pinned", 2), (2, "down", 3), (5, "down", 3), (6, "out", 3)]
)
def test_the_downed_roll_in_their_own_recovery_phase(die, condition, ws):
    arena, _, brakk = shot(4, 2)
    arena.end_turn()
    assert brakk.condition == "down"
    arena.end_turn(die)
    assert (brakk.condition, brakk.ws) == (condition, ws)


@pytest.mark.rule("classic.recovery")
@pytest.mark.parametrize(("die", "out"), [(3, False), (4, True)])
def test_still_down_at_the_end_is_out_of_action_on_4_or_more(die, out):
    arena, _, brakk = shot(4, 2)
    arena.state.fighters = [each for each in arena.state.fighters if each.present]
    experience = [1] * len(arena.state.fighters)
    arena.play(Concede(), die, *experience)
    assert (brakk.condition == "out") == out


@pytest.mark.rule("classic.high-impact")
@pytest.mark.parametrize(("strength", "die", "condition"), [(6, 5, "down"), (7, 4, "down"), (7, 5, "out")])
def test_a_shot_of_s7_puts_him_out_on_a_5(strength, die, condition):
    arena, kane, brakk = with_strength(duel("autogun", 4), strength)
    arena.shoot(kane, brakk, 3, 2, die)
    assert brakk.condition == condition


@pytest.mark.rule("classic.high-impact")
def test_high_impact_does_not_reach_the_recovery_roll():
    arena, _, brakk = shot(2, 1, 4, weapon="meltagun")
    arena.end_turn()
    arena.end_turn(5)
    assert brakk.condition == "down"


@pytest.mark.rule("classic.damage")
@pytest.mark.parametrize(
    ("damage", "injuries", "condition", "ws"),
    [
        (2, (), "pinned", 3),
        (3, (1,), "pinned", 2),
        (4, (1, 1), "pinned", 1),
        (5, (1, 3, 1), "down", 1),
        (4, (3, 6), "out", 3),
    ],
)
def test_one_injury_roll_for_the_last_of_three_wounds_and_each_beyond(damage, injuries, condition, ws):
    _, _, brakk = shot(2, damage, *injuries, weapon="meltagun", w=2)
    assert (brakk.wounds, brakk.condition, brakk.ws) == (max(0, 3 - damage), condition, ws)


@pytest.mark.rule("classic.damage")
def test_armour_saves_once_for_the_whole_hit():
    arena, kane, brakk = duel(
        "heavy-bolter", 4, kane={"kind": "heavy"}, brakk={"traits": ["carapace-armour"]}
    )
    arena.shoot(kane, brakk, 4, 2, 6, dice="0")
    assert (brakk.wounds, brakk.condition) == (1, "pinned")


@pytest.mark.rule("classic.true-grit")
@pytest.mark.parametrize(("die", "condition"), [(2, "pinned"), (3, "down"), (5, "down"), (6, "out")])
def test_true_grit_is_a_flesh_wound_on_1_or_2_when_injured_and_when_recovering(die, condition):
    assert shot(4, die, traits=["true-grit"])[2].condition == condition
    arena, _, brakk = shot(4, 3, traits=["true-grit"])
    arena.end_turn()
    arena.end_turn(die)
    assert brakk.condition == condition


@pytest.mark.rule("classic.true-grit", "classic.toxic")
@pytest.mark.parametrize(("die", "condition"), [(3, "pinned"), (4, "down")])
def test_true_grit_widens_the_lowest_band_of_a_special_chart(die, condition):
    assert shot(die, weapon="needle-rifle", traits=["true-grit"])[2].condition == condition


TOXIC = [
    (1, "pinned", False),
    (2, "pinned", False),
    (3, "down", True),
    (4, "down", True),
    (5, "down", False),
    (6, "out", False),
]


@pytest.mark.rule("classic.toxic")
@pytest.mark.parametrize(("die", "condition", "crawls"), TOXIC)
def test_a_toxic_hit_wounds_anyone_and_has_its_own_chart(die, condition, crawls):
    arena, _, brakk = shot(die, weapon="needle-rifle", t=7)
    arena.end_turn()
    assert (brakk.condition, brakk.ws, bool(arena.offers(brakk, "Crawl"))) == (condition, 3, crawls)


@pytest.mark.rule("classic.toxic", "classic.recovery")
@pytest.mark.parametrize(("die", "condition", "crawls"), TOXIC)
def test_recovery_from_a_toxin_uses_the_same_chart(die, condition, crawls):
    arena, _, brakk = shot(5, weapon="needle-rifle")
    arena.end_turn()
    with refused(arena, "Brakk is comatose and cannot move"):
        arena.play(Go("Brakk", east(5), "crawl"))
    arena.end_turn(die)
    arena.end_turn()
    assert (brakk.condition, brakk.ws, bool(arena.offers(brakk, "Crawl"))) == (condition, 3, crawls)


@pytest.mark.rule("classic.web")
@pytest.mark.parametrize(("strength", "die"), [(3, 6), (4, 5)])
def test_a_webbed_fighter_frees_himself_on_9_with_d6_plus_strength(strength, die):
    arena, _, brakk = shot(weapon="web-pistol", traits=["carapace-armour"], s=strength - 3)
    assert "classic.web" in brakk.statuses
    arena.end_turn(die)
    arena.play(Go("Brakk", east(8)))
    assert (brakk.at, brakk.wounds) == (east(8), 1)


@pytest.mark.rule("classic.web")
def test_each_failed_struggle_costs_a_wound_and_he_can_do_nothing_else():
    arena, kane, brakk = shot(weapon="web-pistol", traits=["carapace-armour"], weapons=["lasgun"], w=1)
    arena.end_turn(5)
    assert brakk.wounds == 1
    with refused(arena, "Brakk is webbed and cannot move"):
        arena.play(Go("Brakk", Point(12, 21)))
    with refused(arena, "Brakk is webbed and cannot shoot"):
        arena.shoot(brakk, kane)
    arena.end_turn()
    arena.end_turn(5, 6)
    assert brakk.condition == "out"


@pytest.mark.rule("classic.dodge")
@pytest.mark.parametrize(("die", "left"), [(6, 2), (5, 1)])
def test_dodge_is_a_further_save_of_6_that_nothing_modifies(die, left):
    assert shot(4, 5, die, weapon="lasgun", traits=["dodge", "mesh-armour"], w=1)[2].wounds == left
    damage = [] if die == 6 else [1]
    assert shot(2, die, *damage, weapon="meltagun", traits=["dodge"], w=1)[2].wounds == left


@pytest.mark.rule("classic.dodge")
@pytest.mark.parametrize(("die", "left"), [(6, 2), (5, 1)])
def test_dodge_works_in_hand_to_hand(die, left):
    arena, _, brakk = duel("lasgun", 4, brakk={"traits": ["dodge"], "w": 1})
    arena.play(Charge("Kane", "Brakk"))
    arena.end_turn(3, 3, 4, die)
    assert brakk.wounds == left
