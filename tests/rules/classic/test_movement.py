"""The turn, and moving, running, crawling and leaping over the ground."""

import pytest

from rules.classic.actions import Charge, Go, Hold, Shoot
from rules.core.engine import EndTurn, NextPhase, SetOrder
from rules.core.geometry import Point
from tests.support.arena import CLASSIC
from tests.support.firing_range import HOME, FiringRange, duel, east, refused, screen
from tests.support.survey import floor, ladder, patch

GANTRY = (floor(7, 15, 12, 12), ladder((6.5, 21, 0), (7.5, 21, 3)))


def on(inches, z=0):
    """That far east of where Kane starts."""
    return Point(HOME[0] + inches, HOME[1], z)


@pytest.mark.rule("classic.turn")
def test_the_sides_take_whole_turns_of_movement_then_shooting():
    arena, kane, brakk = duel("lasgun", 10)
    with refused(arena, "Shooting comes after the movement phase"):
        arena.play(Shoot("Kane", "Brakk", 0))
    with refused(arena, "It is not your turn"):
        CLASSIC.play(arena.state, 1, Go("Brakk", east(9)), None)
    with refused(arena, "Brakk is not one of yours"):
        arena.play(Go("Brakk", east(9)))
    assert [option.action for option in CLASSIC.options(arena.state)] == [NextPhase(), EndTurn()]

    arena.to_shooting()
    with refused(arena, "The movement phase is over"):
        arena.play(Go("Kane", on(1)))
    arena.end_turn()
    assert (arena.state.to_act, arena.state.round) == (1, 1)
    assert not arena.options(kane)
    arena.play(Go("Brakk", east(9)))
    arena.end_turn()
    assert (arena.state.to_act, arena.state.round, brakk.at) == (0, 2, east(9))


@pytest.mark.rule("classic.turn")
def test_a_turn_ends_with_hand_to_hand_and_then_recovery():
    arena, _, brakk = duel("lasgun", 4)
    fallen = arena.add(0, "Vex", (5, 5))
    fallen.condition, fallen.wounds = "down", 0
    arena.play(Charge("Kane", "Brakk"))
    arena.end_turn(3, 4, 6)  # 3 + 1 for charging ties with 4; the 6 is Vex's.
    assert (brakk.condition, fallen.condition) == ("standing", "out")


@pytest.mark.rule("classic.move")
@pytest.mark.parametrize("m", [4, 5])
def test_a_move_is_up_to_m_once_a_turn_and_leaves_him_his_shot(m):
    arena, kane, brakk = duel("lasgun", 14, kane={"m": m - 4})
    with refused(arena, f'is {m + 0.1:g}" away; Kane moves {m}"'):
        arena.play(Go("Kane", on(m + 0.1)))
    arena.play(Go("Kane", on(m)))
    assert kane.at == on(m)
    with refused(arena, "Kane has already moved"):
        arena.play(Go("Kane", on(m + 1)))
    arena.shoot(kane, brakk, 3, 1)
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.move", "classic.run")
def test_every_move_in_the_menu_ends_where_it_says():
    def scene():
        return duel("lasgun", 13, *GANTRY, screen(3, 1.2))

    arena, kane, _ = scene()
    offered = [*arena.offers(kane, "Move to"), *arena.offers(kane, "Run to")]
    assert {option.action.pace for option in offered} == {"walk", "run"}
    for option in offered:
        arena, kane, _ = scene()
        arena.play(option.action)
        assert kane.at == option.at


@pytest.mark.rule("classic.move")
def test_staying_put_does_not_use_up_the_move():
    arena, kane, _ = duel("lasgun", 14)
    arena.play(arena.options(kane)["Stay put"].action)
    assert not next(model for model in CLASSIC.models(arena.state) if model.id == "Kane").waiting
    arena.play(Go("Kane", on(4)))
    assert kane.at == on(4)
    with refused(arena, "has nothing to pass up"):
        arena.play(Hold("Reserve 0-0"))


@pytest.mark.rule("classic.move")
def test_a_move_may_not_end_touching_an_enemy():
    arena, _, _ = duel("lasgun", 3)
    with refused(arena, "Only a charge may touch an enemy"):
        arena.play(Go("Kane", on(3)))


@pytest.mark.rule("classic.move")
def test_friends_are_passed_through_and_enemies_gone_round():
    arena, _, _ = duel("lasgun", 1)
    with refused(arena, 'Kane moves 4"'):
        arena.play(Go("Kane", on(4)))

    arena = FiringRange()
    kane = arena.kane()
    arena.add(0, "Vex", east(1))
    with refused(arena, "Vex is in the way at D11. Pick a place beside"):
        arena.play(Go("Kane", east(1)))
    arena.play(Go("Kane", on(4)))
    assert kane.at == on(4)


@pytest.mark.rule("classic.move")
def test_turning_is_free():
    arena, kane, brakk = duel("heavy-stubber", 10, kane={"kind": "heavy", "facing": 270})
    arena.play(arena.options(kane)["Face east"].action)
    arena.to_shooting()
    arena.shoot(kane, brakk, 4, 1, dice="0")
    assert brakk.condition == "pinned"


@pytest.mark.rule("classic.move")
@pytest.mark.parametrize(
    ("order", "given", "faces"), [("enemy", None, 90), ("enemy", 180, 180), ("keep", None, 0)]
)
def test_a_mover_faces_the_nearest_enemy_unless_told_otherwise(order, given, faces):
    arena, kane, _ = duel("lasgun", 14, kane={"facing": 0})
    arena.play(SetOrder("facing", order))
    arena.play(Go("Kane", on(2), facing=given))
    arena.to_shooting()
    assert kane.facing == pytest.approx(faces)


@pytest.mark.rule("classic.move")
def test_compulsory_moves_come_after_charges_and_before_the_rest():
    arena, _, _ = duel("lasgun", 4)
    runaway, walker = arena.add(0, "Vex", (20, 10)), arena.add(0, "Jud", (5, 35))
    runaway.broke_on = 0
    arena.play(Charge("Kane", "Brakk"))
    assert runaway.at == Point(20, 10)
    log = arena.play(Go("Jud", Point(7, 35)), 2, 2)
    assert runaway.at != Point(20, 10)
    assert walker.at == Point(7, 35)
    assert log.text.index("Vex flees") < log.text.index("Jud moves")


@pytest.mark.rule("classic.run")
def test_a_run_is_twice_m_and_costs_the_shot():
    arena, kane, brakk = duel("lasgun", 20)
    with refused(arena, 'is 8.1" away; Kane runs 8"'):
        arena.play(Go("Kane", on(8.1), "run"))
    arena.play(Go("Kane", on(8), "run"))
    assert kane.at == on(8)
    with refused(arena, "Kane ran this turn and cannot shoot"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.run")
def test_a_runner_halts_on_coming_within_8_of_an_enemy_in_sight():
    arena, kane, _ = duel("lasgun", 13)
    log = arena.play(Go("Kane", on(8), "run"))
    assert kane.at == on(5)
    assert 'Kane halts: Brakk is in sight within 8"' in log.text


@pytest.mark.rule("classic.run")
def test_no_run_starts_within_8_of_an_enemy_in_sight():
    arena, kane, _ = duel("lasgun", 8)
    assert not arena.offers(kane, "Run to")
    with refused(arena, 'cannot run with Brakk in sight within 8"'):
        arena.play(Go("Kane", Point(5, 13), "run"))


@pytest.mark.rule("classic.run")
@pytest.mark.parametrize(
    ("wall", "hidden", "condition"), [(5, False, "standing"), (1, True, "standing"), (0.1, False, "down")]
)
def test_unseen_hidden_and_downed_enemies_halt_nobody(wall, hidden, condition):
    arena, kane, brakk = duel("lasgun", 13, screen(17.8, wall))
    brakk.hidden, brakk.condition = hidden, condition
    arena.play(Go("Kane", on(8), "run"))
    assert kane.at == on(8)


@pytest.mark.rule("classic.sprint")
def test_sprint_runs_three_times_m_and_walks_no_farther():
    arena, kane, _ = duel("lasgun", 30, kane={"traits": ["sprint"]})
    assert max(option.at.x for option in arena.offers(kane, "Run to")) == pytest.approx(17, abs=0.05)
    with refused(arena, 'Kane moves 4"'):
        arena.play(Go("Kane", on(4.1)))
    with refused(arena, 'Kane runs 12"'):
        arena.play(Go("Kane", on(12.1), "run"))
    assert "classic.sprint" in arena.play(Go("Kane", on(12), "run")).rules
    assert kane.at == on(12)


@pytest.mark.rule("classic.crawl")
def test_a_downed_fighter_crawls_2_and_does_nothing_else():
    arena, kane, brakk = duel("lasgun", 6)
    kane.condition = "down"
    assert {label.split()[0] for label in arena.options(kane)} == {"Crawl", "Stay"}
    for action in (Go("Kane", on(1)), Charge("Kane", "Brakk")):
        with refused(arena, "Kane can only crawl"):
            arena.play(action)
    with refused(arena, 'Kane crawls 2"'):
        arena.play(Go("Kane", on(2.1), "crawl"))
    arena.play(Go("Kane", on(2), "crawl"))
    assert (kane.at, kane.condition) == (on(2), "down")
    with refused(arena, "Kane is down and cannot shoot"):
        arena.shoot(kane, brakk)


@pytest.mark.rule("classic.crawl")
@pytest.mark.parametrize(("pieces", "to"), [((screen(5.6, 1.2),), on(1.8)), (GANTRY, on(2.5, z=3))])
def test_a_crawler_crosses_no_barrier_and_climbs_no_ladder(pieces, to):
    arena, kane, _ = duel("lasgun", 30, *pieces)
    kane.condition = "down"
    with refused(arena, "Kane"):
        arena.play(Go("Kane", to, "crawl"))


@pytest.mark.rule("classic.ground")
@pytest.mark.parametrize(
    ("going", "pace", "reach"),
    [
        ("difficult", "walk", 2),
        ("difficult", "run", 4),
        ("very-difficult", "walk", 1),
        ("very-difficult", "run", 2),
    ],
)
def test_slow_ground_costs_two_or_four_inches_an_inch(going, pace, reach):
    arena, kane, _ = duel("lasgun", 30, patch(0, 0, 20, 44, going))
    with refused(arena, "away"):
        arena.play(Go("Kane", on(reach + 0.05), pace))
    assert "classic.ground" in arena.play(Go("Kane", on(reach), pace)).rules
    assert kane.at == on(reach)


@pytest.mark.rule("classic.ground")
@pytest.mark.parametrize("inches", [1.5, 3])
def test_impassable_ground_is_neither_entered_nor_crossed(inches):
    arena, _, _ = duel("lasgun", 30, patch(6, 0, 1, 44, "impassable"))
    with refused(arena, "Kane has no way to reach"):
        arena.play(Go("Kane", on(inches), "run"))


@pytest.mark.rule("classic.barriers")
@pytest.mark.parametrize(
    ("height", "pace", "reach"), [(0.9, "walk", 4), (1, "walk", 2), (2, "walk", 2), (2, "run", 4)]
)
def test_a_barrier_is_free_under_an_inch_and_half_the_move_up_to_two(height, pace, reach):
    arena, kane, _ = duel("lasgun", 30, screen(5.7, height))
    with refused(arena, "away"):
        arena.play(Go("Kane", on(reach + 0.1), pace))
    arena.play(Go("Kane", on(reach), pace))
    assert kane.at == on(reach)


@pytest.mark.rule("classic.barriers")
def test_a_barrier_over_two_inches_cannot_be_crossed():
    arena, _, _ = duel("lasgun", 30, screen(5.7, 2.1))
    with refused(arena, "Kane has no way to reach"):
        arena.play(Go("Kane", on(2), "run"))


@pytest.mark.rule("classic.ladders")
def test_a_ladder_is_climbed_at_the_normal_rate():
    arena, kane, _ = duel("lasgun", 30, *GANTRY)
    assert any(option.at.z == 3 for option in arena.offers(kane, "Run to"))
    with refused(arena, 'is 8.5" away; Kane runs 8"'):
        arena.play(Go("Kane", on(5.5, z=3), "run"))
    assert "classic.ladders" in arena.play(Go("Kane", on(5, z=3), "run")).rules
    assert kane.at == on(5, z=3)


@pytest.mark.rule("classic.ladders")
def test_there_is_no_way_up_without_a_ladder():
    arena, _, _ = duel("lasgun", 30, GANTRY[0])
    with refused(arena, "Kane has no way to reach D11 L1"):
        arena.play(Go("Kane", on(2.5, z=3), "run"))


def leaper(*pieces, at=HOME, enemy=30):
    arena, kane, _ = duel("lasgun", enemy, *pieces, kane={"traits": ["leap"], "at": at})
    return arena, kane


@pytest.mark.rule("classic.leap")
@pytest.mark.parametrize(
    ("pace", "aim", "die", "gets"),
    [("walk", 10, 6, 10), ("walk", 10, 2, 6), ("walk", 5, 6, 5), ("run", 14, 3, 11)],
)
def test_a_leap_adds_d6_to_a_move_or_a_run(pace, aim, die, gets):
    arena, kane = leaper()
    assert arena.offers(kane, "Leap to")
    arena.play(Go("Kane", on(aim), pace, "leap"), die)
    assert tuple(kane.at) == pytest.approx(tuple(on(gets)))


@pytest.mark.rule("classic.leap")
def test_a_leap_clears_a_man_high_wall_and_an_enemy():
    arena, kane = leaper(screen(5.7, 1.5), enemy=2)
    arena.play(Go("Kane", on(5), way="leap"), 1)
    assert kane.at == on(5)


@pytest.mark.rule("classic.leap")
@pytest.mark.parametrize(("faces", "z"), [((4,), 3), ((3,), 3), ((2, 1), 0)])
def test_a_leap_that_is_shorter_than_the_gap_is_a_fall(faces, z):
    arena, kane = leaper(floor(1, 15, 5, 12), floor(9, 15, 6, 12), at=on(0, z=3))
    log = arena.play(Go("Kane", on(5, z=3), way="leap"), *faces)
    assert kane.at.z == z
    assert ("classic.fall-damage" in log.rules) == (z == 0)


@pytest.mark.rule("classic.leap")
def test_only_those_with_the_skill_leap():
    arena, kane, _ = duel("lasgun", 30)
    assert not arena.offers(kane, "Leap")
    with refused(arena, "Kane does not have the Leap skill"):
        arena.play(Go("Kane", on(5), way="leap"))
