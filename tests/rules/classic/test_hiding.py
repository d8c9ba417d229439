"""Hiding, and being found."""

import pytest

from rules.classic.actions import Charge, Go, Hide, Overwatch
from rules.core.geometry import Point
from tests.support.firing_range import FiringRange, east, refused
from tests.support.survey import block

pytestmark = pytest.mark.rule("classic.hiding")

BARRICADE = block(5.6, 17, 0.5, 8, 1, name="barricade")


def behind_a_barricade(inches=12, at=(5, 21), traits=(), weapon="lasgun", **brakk):
    arena = FiringRange(BARRICADE)
    return arena, arena.kane("lasgun", at=at, traits=traits), arena.brakk(east(inches), weapon, **brakk)


def test_a_fighter_in_cover_hides_and_cannot_be_shot_at():
    arena, kane, brakk = behind_a_barricade()
    arena.play(arena.options(kane)["Hide here"].action)
    assert kane.hidden
    with refused(arena, "Kane hid this turn and cannot shoot"):
        arena.shoot(kane, brakk)
    arena.end_turn()
    arena.to_shooting()
    assert not arena.offers(brakk, "Shoot")
    with refused(arena, "Kane is hidden and cannot be shot at"):
        arena.shoot(brakk, kane)


def test_a_move_may_end_in_hiding():
    arena, kane, _ = behind_a_barricade(at=(5, 15))
    option = arena.offers(kane, "Hide at")[0]
    arena.play(option.action)
    assert (kane.at, kane.hidden) == (option.action.to, True)


def test_nobody_hides_in_the_open():
    arena, kane, _ = behind_a_barricade(at=(5, 10))
    assert "Hide here" not in arena.options(kane)
    with refused(arena, "Kane cannot hide there: Brakk has a clear view"):
        arena.play(Hide("Kane"))
    log = arena.play(Go("Kane", Point(5, 8), hide=True))
    assert not kane.hidden
    assert "Kane cannot hide: Brakk has a clear view" in log.text


def test_a_runner_cannot_hide():
    arena, kane, _ = behind_a_barricade(at=(5, 14))
    with refused(arena, "Kane cannot run and hide in one turn"):
        arena.play(Go("Kane", Point(5, 21), "run", hide=True))
    arena.play(Go("Kane", Point(5, 21), "run"))
    assert "Hide here" not in arena.options(kane)
    with refused(arena, "Kane ran this turn and cannot hide"):
        arena.play(Hide("Kane"))


@pytest.mark.rule("classic.dive")
def test_dive_runs_and_hides():
    arena, kane, _ = behind_a_barricade(at=(5, 12), traits=["dive"])
    dive = next(option for option in arena.offers(kane, "Hide at") if option.action.pace == "run")
    assert "classic.dive" in arena.play(dive.action).rules
    assert kane.hidden


@pytest.mark.rule("classic.dive")
def test_dive_does_not_hide_a_charger():
    arena, _, _ = behind_a_barricade(20, traits=["dive"])
    arena.play(Charge("Kane", "Brakk"))
    with refused(arena, "Kane charged this turn and cannot hide"):
        arena.play(Hide("Kane"))


@pytest.mark.parametrize(
    ("more", "reach"),
    [
        ({}, 3),
        ({"i": 2}, 5),
        pytest.param({"traits": ["infra-goggles"]}, 6, marks=pytest.mark.rule("classic.infra-goggles")),
        pytest.param({"traits": ["bio-scanner"]}, 9, marks=pytest.mark.rule("classic.bio-scanner")),
        pytest.param({"traits": ["carapace-armour"]}, 2, marks=pytest.mark.rule("classic.carapace-armour")),
    ],
)
@pytest.mark.parametrize("beyond", [0, 0.1])
def test_an_enemy_finds_him_within_his_initiative_in_inches(more, reach, beyond):
    arena = FiringRange(BARRICADE)
    kane, _ = arena.kane(), arena.brakk(east(reach + 3), **more)
    arena.play(Hide("Kane"))
    arena.end_turn()
    arena.play(Go("Brakk", east(reach + beyond)))
    assert kane.hidden == bool(beyond)


def test_an_enemy_who_gains_a_clear_view_finds_him_and_may_shoot():
    arena = FiringRange(BARRICADE)
    kane, brakk = arena.kane(), arena.brakk((8, 12), "lasgun")
    arena.play(Hide("Kane"))
    arena.end_turn()
    log = arena.play(Go("Brakk", Point(4.5, 12)))
    assert "Kane is spotted: Brakk has a clear view" in log.text
    arena.shoot(brakk, kane, 3, 1)
    assert (kane.hidden, kane.condition) == (False, "pinned")


@pytest.mark.parametrize(
    ("move", "hidden"),
    [
        (Go("Kane", Point(5, 19)), True),
        (Go("Kane", Point(5, 19), "run"), False),
        (Go("Kane", Point(7, 21)), False),
        (Charge("Kane", "Brakk"), False),
        (Overwatch("Kane"), False),
    ],
)
def test_he_stays_hidden_only_at_a_walk_behind_cover(move, hidden):
    arena, kane, _ = behind_a_barricade()
    arena.play(Hide("Kane"))
    arena.next_round()
    arena.play(move)
    assert kane.hidden == hidden


def test_shooting_gives_him_away():
    arena, kane, brakk = behind_a_barricade()
    arena.play(Hide("Kane"))
    arena.next_round()
    arena.shoot(kane, brakk, 2)
    assert not kane.hidden


@pytest.mark.rule("classic.blast")
def test_a_blast_catches_the_hidden():
    arena, kane, brakk = behind_a_barricade(6, weapon="frag-grenades")
    vex = arena.add(0, "Vex", (6.7, 21))
    arena.play(Hide("Kane"))
    arena.end_turn()
    arena.shoot(brakk, vex, 4, 4, 1, 1)
    assert kane.condition == "pinned"


@pytest.mark.rule("classic.ambush-skill")
@pytest.mark.parametrize("labels", [("Hide here", "Go on overwatch"), ("Go on overwatch", "Hide here")])
def test_ambush_hides_and_goes_on_overwatch(labels):
    arena, kane, brakk = behind_a_barricade(traits=["ambush"])
    for label in labels:
        arena.play(arena.options(kane)[label].action)
    assert (kane.hidden, kane.overwatch) == (True, True)
    arena.end_turn()
    arena.play(Go("Brakk", east(10)), 3, 1)
    assert (brakk.condition, kane.hidden) == ("pinned", False)


@pytest.mark.rule("classic.ambush-skill")
def test_ambush_does_not_allow_a_move_as_well():
    arena, _, _ = behind_a_barricade(traits=["ambush"])
    arena.play(Go("Kane", Point(5, 20), hide=True))
    with refused(arena, "Overwatch takes the whole turn"):
        arena.play(Overwatch("Kane"))


@pytest.mark.rule("classic.overwatch")
@pytest.mark.parametrize(("first", "second"), [(Hide, Overwatch), (Overwatch, Hide)])
def test_without_the_skill_it_is_one_or_the_other(first, second):
    arena, _, _ = behind_a_barricade()
    arena.play(first("Kane"))
    with refused(arena, "takes the whole turn"):
        arena.play(second("Kane"))
