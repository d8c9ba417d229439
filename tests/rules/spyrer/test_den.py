"""Sleepers, defence counters and sentry guns on the board."""

import pytest

from rules.classic.actions import Charge, Go, Overwatch, Shoot
from rules.classic.battle import gap
from rules.core.engine import Answer, Concede
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import earned, end_turn, hurt, roll, wall, wounding
from tests.support.hunts import asleep, counter, sleeper

SENTRY, ALARM = roll(4), roll(6)
MISS = 2


def den(start=(10, 24), post=(20, 24), red=None, **terrain):
    """Red comes within 6" of the counter at x = 13. Owner and Other sleep far behind it."""
    arena = Arena("home-defence", **terrain)
    arena.state.orders[0]["under-fire"] = "carry-on"
    red = arena.add(0, "Red", start, **{"w": 9, "weapons": ["boltgun"], **(red or {})})
    owner, other = sleeper(arena, "Owner", (30, 24)), sleeper(arena, "Other", (34, 24), "orrus")
    return arena, red, counter(arena, post, owner), owner, other


def walk(arena, x, *faces, y=24, who="Red"):
    return arena.play(Go(who, Point(x, y)), *faces)


def nap(distance=8, red=None, **spyrer):
    """A sleeping Malcadon who has been spotted, and another who has not."""
    arena = Arena("home-defence")
    red = arena.add(0, "Red", (10, 24), **{"weapons": ["autogun"], **(red or {})})
    spyrer = sleeper(arena, "Spyrer", (11 + distance, 24), **{"hidden": False, **spyrer})
    sleeper(arena, "Other", (40, 40))
    return arena, red, spyrer


@pytest.mark.rule("spyrer.asleep")
def test_a_sleeper_does_nothing():
    arena, _, spyrer = nap()
    end_turn(arena)
    assert (arena.state.turn, arena.state.to_act) == (3, 0)
    arena.add(1, "Awake", (40, 10), "yeld")
    end_turn(arena)
    assert arena.options(spyrer) == {}
    for action in (Go("Spyrer", Point(20, 24)), Charge("Spyrer", "Red"), Overwatch("Spyrer")):
        with pytest.raises(RefusalError, match="asleep"):
            arena.play(action)
    arena.to_shooting()
    with pytest.raises(RefusalError, match="asleep"):
        arena.play(Shoot("Spyrer", "Red", 0))


@pytest.mark.rule("spyrer.asleep")
@pytest.mark.parametrize(("initiative", "left", "hidden"), [(3, 3.1, True), (3, 3, False), (5, 5, False)])
def test_a_sleeper_is_spotted_only_within_initiative_and_sleeps_on(initiative, left, hidden):
    arena, _, spyrer = nap(6, {"i": initiative - 3}, hidden=True)
    walk(arena, 16 - left)
    assert (spyrer.hidden, asleep(spyrer)) == (hidden, [True])


@pytest.mark.rule("spyrer.asleep")
@pytest.mark.parametrize(
    ("faces", "wakes"),
    [
        pytest.param((2,), True, id="a miss"),
        pytest.param((5, 3), True, id="no wound"),
        pytest.param((5, 4, 5), True, id="saved"),
        pytest.param((5, 4, 4, 1), False, id="a flesh wound"),
    ],
)
def test_a_shot_that_fails_to_injure_wakes_it(faces, wakes):
    arena, _, spyrer = nap()
    arena.to_shooting()
    arena.play(Shoot("Red", "Spyrer", 0), *faces)
    assert asleep(spyrer) == [not wakes]


@pytest.mark.rule("spyrer.asleep")
def test_a_woken_spyrer_acts_in_the_next_turn():
    arena, _, spyrer = nap()
    arena.to_shooting()
    arena.play(Shoot("Red", "Spyrer", 0), MISS)
    end_turn(arena)
    arena.play(Charge("Spyrer", "Red"))
    assert spyrer.foes == ["Red"]


@pytest.mark.rule("spyrer.asleep", "spyrer.defence-counter")
def test_one_woken_in_its_own_sides_turn_waits_for_the_next():
    arena, red, _, owner, _ = den(post=(10, 32))
    arena.add(1, "Terror", (10, 16), "jakara", traits=["fear"])
    end_turn(arena)
    arena.play(Charge("Terror", "Red"), *roll(8), *roll(4), *ALARM)
    assert (red.broken, asleep(owner)) == (True, [False])
    with pytest.raises(RefusalError, match="only just woken"):
        walk(arena, 29, who="Owner")


@pytest.mark.rule("spyrer.asleep")
def test_in_hand_to_hand_a_sleeper_is_hit_once_an_attack_and_sleeps_on():
    arena, _, spyrer = nap(4, {"a": 1}, w=9)
    arena.play(Charge("Red", "Spyrer"))
    end_turn(arena, *(4, 1) * 2, *(4, 1, 1))
    assert (hurt(spyrer), asleep(spyrer), arena.state.turn) == (3, [True], 3)


@pytest.mark.rule("spyrer.asleep", "spyrer.mirror-shield")
def test_a_sleepers_shield_saves_but_does_not_fire_back():
    arena, red, jakara = nap(red={"weapons": ["lasgun"]}, kind="jakara")
    arena.to_shooting()
    arena.play(Shoot("Red", "Spyrer", 0), 5, 4, 4)
    assert (red.condition, hurt(jakara), asleep(jakara)) == ("standing", 0, [False])


@pytest.mark.rule("spyrer.defence-counter")
def test_a_counter_activates_once_at_six_inches():
    arena, _, _, owner, _ = den()
    walk(arena, 12.9)
    assert asleep(owner) == [True]
    end_turn(arena)
    walk(arena, 13, *ALARM)
    assert asleep(owner) == [False]
    end_turn(arena)
    end_turn(arena)
    walk(arena, 16)


@pytest.mark.rule("spyrer.defence-counter")
def test_a_move_that_only_passes_within_six_inches_sets_it_off():
    arena, red, post, owner, _ = den(start=(13.1, 20))
    arena.play(Go("Red", Point(13.1, 28), "run"), *ALARM)
    assert gap(red.at, post.at) > 6
    assert asleep(owner) == [False]


@pytest.mark.rule("spyrer.defence-counter")
def test_spyrers_do_not_set_counters_off_and_nobody_charges_one():
    arena, _, post, owner, _ = den()
    with pytest.raises(RefusalError, match="Shoot it"):
        arena.play(Charge("Red", post.id))
    arena.add(1, "Awake", (28, 20), "yeld")
    end_turn(arena)
    walk(arena, 24, y=22, who="Awake")
    assert asleep(owner) == [True]


@pytest.mark.rule("spyrer.defence-counter")
@pytest.mark.parametrize(
    ("faces", "wounds", "activates"), [((3,), 0, False), ((4, 4), 0, True), ((4, 5), 1, True)]
)
def test_a_counter_is_a_small_t5_target_that_activates_if_it_survives_a_hit(faces, wounds, activates):
    arena, _, post, owner, _ = den()
    arena.to_shooting()
    arena.play(Shoot("Red", post.id, 0), *faces, *ALARM * activates)
    assert (hurt(post), post.condition, asleep(owner)) == (wounds, "standing", [not activates])


@pytest.mark.rule("spyrer.defence-counter")
@pytest.mark.parametrize(("die", "wakes"), [(4, False), (5, True)])
def test_two_wounds_destroy_it_and_wake_its_owner_on_five(die, wakes):
    arena, red, post, owner, other = den(red={"kind": "leader", "weapons": ["meltagun"]})
    arena.to_shooting()
    arena.play(Shoot("Red", post.id, 0), 5, 2, 2, die)
    assert (post.condition, asleep(owner, other), red.wounding_hits) == ("out", [not wakes, True], 0)


@pytest.mark.rule("spyrer.defence-table")
@pytest.mark.parametrize(
    ("totals", "guns", "awake"),
    [
        *(((total,), 1, 0) for total in (3, 4, 5, 9, 10, 11)),
        ((6,), 0, 1),
        ((7,), 0, 0),
        ((8,), 0, 1),
        ((12,), 0, 2),
        ((2, 2, 3, 2, 8), 1, 1),
        ((2, 7, 12), 0, 2),
        ((2, 4, 9), 2, 0),
    ],
)
def test_the_defence_table(totals, guns, awake):
    arena, _, post, owner, other = den()
    walk(arena, 14, *(die for total in totals for die in roll(total)), *[1] * guns)
    assert [weapon.rule for weapon in post.weapons] == ["classic.boltgun"] * guns
    assert asleep(owner, other) == [awake < 1, awake < 2]


@pytest.mark.rule("spyrer.defence-table")
@pytest.mark.parametrize(
    ("order", "woken"), [("nearest", "Near"), ("strongest", "Prized"), ("orrus", "Other")]
)
def test_the_player_chooses_whom_an_improved_alarm_also_wakes(order, woken):
    arena, _, _, _, other = den()
    rest = [other, sleeper(arena, "Near", (26, 20), "yeld"), sleeper(arena, "Prized", (38, 24), "jakara")]
    arena.state.orders[1]["second-alarm"] = order
    walk(arena, 14, *roll(12))
    assert [each.name for each in rest if asleep(each) == [False]] == [woken]


@pytest.mark.rule("spyrer.defence-table", "spyrer.sentry-gun")
def test_two_guns_share_one_target():
    arena, red, *_ = den()
    arena.add(0, "Second", (10, 28))
    walk(arena, 14, *roll(2), *SENTRY, *SENTRY, 2, 3, 2, 3)
    assert hurt(red) == 2
    walk(arena, 11, y=28, who="Second")


@pytest.mark.rule("spyrer.sentry-gun")
@pytest.mark.parametrize(
    ("faces", "wounds", "x"), [((1,), 0, 14), ((2, 2), 0, 13), ((2, 3, 6), 0, 13), ((2, 3, 5), 1, 13)]
)
def test_a_gun_pops_up_and_fires_as_a_boltgun_at_bs4(faces, wounds, x):
    arena, red, *_ = den(red={"traits": ["mesh-armour"]})
    walk(arena, 14, *SENTRY, *faces)
    assert (hurt(red), red.at.x) == (wounds, x)
    assert red.condition == ("standing" if x == 14 else "pinned")


@pytest.mark.rule("spyrer.sentry-gun", "classic.interrupted-move")
@pytest.mark.parametrize(("answer", "x"), [("carry-on", 14), ("stop", 13)])
def test_a_move_that_a_gun_interrupts_survives_being_saved(answer, x):
    arena, *_ = den()
    arena.state.orders[0].clear()
    walk(arena, 14, *SENTRY, 1)
    arena.state = CLASSIC.load(arena.state.model_dump_json())
    arena.play(Answer(answer))
    assert arena.state.fighters[0].at.x == x


def armed_den(**terrain):
    """The gun has popped up and missed, and the attackers' next turn has begun."""
    arena, red, post, *_ = den(**terrain)
    walk(arena, 13, *SENTRY, 1)
    end_turn(arena)
    return arena, red, post


@pytest.mark.rule("spyrer.sentry-gun")
def test_a_gun_fires_once_a_turn_at_the_first_to_move_on_any_side_of_it():
    arena, red, _ = armed_den()
    behind = arena.add(0, "Behind", (26, 30), w=9)
    walk(arena, 27, 2, *wounding(1), y=30, who="Behind")
    walk(arena, 14)
    assert hurt(red, behind) == (0, 1)
    end_turn(arena)
    walk(arena, 15, 2, *wounding(1))
    assert hurt(red) == 1


@pytest.mark.rule("spyrer.sentry-gun")
def test_a_gun_ignores_those_out_of_range_or_sight_and_those_who_keep_still():
    arena, red, post = armed_den(blocks=[wall(14, 16, width=12, depth=1)])
    far = arena.add(0, "Far", (1, 45))
    arena.add(0, "Screened", (20, 14))
    walk(arena, 2, y=45, who="Far")
    walk(arena, 21, y=14, who="Screened")
    end_turn(arena)
    far.at = Point(3, 44)
    walk(arena, 5, 3, 1, y=42, who="Far")
    assert (red.condition, far.condition) == ("standing", "pinned")
    assert 23 < gap(far.at, post.at) <= 24


@pytest.mark.rule("spyrer.sentry-gun")
@pytest.mark.parametrize(("faces", "hit"), [((2,), False), ((3, 1), True)])
def test_a_gun_is_at_minus_one_against_a_charger(faces, hit):
    arena, red, _ = armed_den()
    sleeper(arena, "Prey", (13, 30), hidden=False)
    arena.play(Charge("Red", "Prey"), *faces)
    assert red.foes == ([] if hit else ["Prey"])


@pytest.mark.rule("spyrer.sentry-gun")
@pytest.mark.parametrize(("ammo", "fires_again"), [(6, True), (5, False)])
def test_a_gun_fires_until_it_fails_an_ammo_roll(ammo, fires_again):
    arena, *_ = armed_den()
    second = arena.add(0, "Second", (12, 30))
    walk(arena, 14, 6, 1, ammo)
    end_turn(arena)
    walk(arena, 13, *(2, 1) * fires_again, y=30, who="Second")
    assert second.condition == ("pinned" if fires_again else "standing")


@pytest.mark.rule("spyrer.sentry-gun", "spyrer.defence-counter")
def test_a_gun_set_off_by_a_shot_fires_at_the_shooter():
    arena, red, post, *_ = den()
    arena.to_shooting()
    arena.play(Shoot("Red", post.id, 0), 4, 1, *SENTRY, 2, 3)
    assert hurt(red) == 1


@pytest.mark.rule("spyrer.home-defence-end")
def test_spyrers_roll_to_bottle_only_once_none_of_them_sleeps():
    arena, *_, other = den()
    other.condition = "out"
    end_turn(arena)
    assert (arena.state.result, arena.state.turn) == (None, 3)
    walk(arena, 14, *ALARM)
    end_turn(arena, *roll(9), 1, 1, 1)
    assert (arena.state.result.winner, arena.state.result.rule) == (0, "classic.bottle")


@pytest.mark.rule("spyrer.home-defence-end")
def test_a_sleeper_who_is_down_no_longer_keeps_the_team_from_bottling():
    arena, *_ = nap()
    arena.state.fighters[-1].statuses.clear()
    arena.to_shooting()
    arena.play(Shoot("Red", "Spyrer", 0), 5, 4, 1, 4)
    end_turn(arena, *roll(9), 1, 1, 1, 1)
    assert arena.state.result.winner == 0


@pytest.mark.rule("spyrer.home-defence-end", "spyrer.home-defence-xp")
def test_counters_do_not_keep_a_fallen_team_in_the_battle_and_losers_earn_nothing():
    arena, red, spyrer = nap(red={"kind": "leader"})
    other = arena.state.fighters[-1]
    other.condition = "out"
    counter(arena, (30, 30), spyrer)
    arena.to_shooting()
    log = arena.play(Shoot("Red", "Spyrer", 0), 5, 4, 1, 6, 3, 6, 3)
    assert (arena.state.result.winner, arena.state.result.rule) == (0, "spyrer.home-defence-end")
    assert earned(red, spyrer, other) == [3 + 5 + 10, 0, 0]
    assert "Gambling Den" in log.text


@pytest.mark.rule("spyrer.home-defence-end", "spyrer.home-defence-xp")
def test_sleepers_win_when_a_gun_fells_the_last_attacker_and_earn_2d6():
    arena, red, _, owner, other = den(red={"w": 0})
    walk(arena, 14, *SENTRY, 2, 3, 6, 1, 2, 3, 4, 5)
    assert arena.state.result.winner == 1
    assert earned(red, owner, other) == [1, 2 + 3 + 10, 4 + 5]


@pytest.mark.rule("spyrer.home-defence-end")
def test_attackers_who_withdraw_lose():
    arena, *_ = den()
    arena.play(Concede(), *[1] * 5)
    assert arena.state.result.winner == 1
