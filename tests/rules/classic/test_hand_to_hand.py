"""Gangers are WS3 S3 T3 I3 A1. A round rolls attack dice, then parries, then each hit in full."""

import math

import pytest

from rules.classic.actions import BreakOff, Charge, Go, Wield
from rules.core.engine import SetOrder
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.core.sight import Cover
from tests.support.arena import Arena
from tests.support.fights import bystanders, deck, duel, end_turn, hurt, lock, spar, wall, wounding

SWORD = {"weapons": ["sword", "lasgun"]}
"""The gun keeps him to one attack die."""


@pytest.mark.rule("classic.hand-to-hand")
def test_those_in_contact_fight_in_both_turns_whichever_way_they_face():
    arena, red, blue = spar({"facing": 270}, {"facing": 90})
    end_turn(arena, 4, 3, *wounding(1))
    assert hurt(red, blue) == (0, 1)
    assert arena.state.active == 1
    end_turn(arena, 5, 3, *wounding(2))
    assert hurt(red, blue) == (2, 1)


@pytest.mark.rule("classic.hand-to-hand")
def test_those_who_do_not_touch_do_not_fight():
    arena, red, blue = spar(apart=0.2)
    end_turn(arena)
    assert hurt(red, blue) == (0, 0)


@pytest.mark.rule("classic.attack-dice")
@pytest.mark.parametrize(
    ("red", "dice"),
    [
        ({}, 1),
        ({"a": 2}, 3),
        ({"weapons": ["stub-gun"]}, 2),
        ({"weapons": ["stub-gun", "autopistol", "club"]}, 2),
        ({"weapons": ["stub-gun", "frag-grenades"]}, 2),
        ({"weapons": ["frag-grenades"]}, 1),
        ({"weapons": ["hand-flamer"]}, 1),
        ({"weapons": ["stub-gun", "lasgun"]}, 1),
        ({"weapons": ["stub-gun", "flamer"], "kind": "heavy"}, 1),
        ({"weapons": ["stub-gun", "heavy-stubber"], "kind": "heavy", "ws": 1}, 1),
    ],
)
def test_attack_dice(red, dice):
    arena, _, blue = spar(red)
    end_turn(arena, *[2] * (dice - 1), 4, 3, *wounding(1))
    assert hurt(blue) == 1


@pytest.mark.rule("classic.attack-dice")
def test_a_player_may_choose_the_weapons_but_not_impossible_ones():
    arena, red, blue = spar({"weapons": ["club", "massive-weapon"]})
    with pytest.raises(RefusalError, match="cannot fight with those"):
        arena.play(Wield("Red", ((1, 0), (0, 0))))
    arena.play(arena.options(red)["Fight with club and knife"].action)
    end_turn(arena, 2, 5, 3, 3, 3)
    assert hurt(blue) == 1


@pytest.mark.rule("classic.combat-score")
@pytest.mark.parametrize(
    ("red", "red_dice", "blue", "blue_dice", "lead"),
    [
        pytest.param({"ws": 2}, [3], {}, [3], 2, id="weapon skill"),
        pytest.param({"a": 2}, [2, 5, 3], {}, [3], 2, id="only the best die"),
        pytest.param({}, [3], {"a": 2}, [1, 3, 1], 2, id="fumbles"),
        pytest.param({}, [2], {}, [1], 2, id="a fumble is also the best die"),
        pytest.param({"a": 1}, [6, 2], {}, [5], 1, id="one six is no critical"),
        pytest.param({"a": 2}, [6, 6, 6], {}, [6], 2, id="criticals"),
        pytest.param({}, [3], {"kind": "heavy", "weapons": ["heavy-stubber"]}, [3], 1, id="encumbered"),
    ],
)
def test_combat_score(red, red_dice, blue, blue_dice, lead):
    arena, red, blue = spar(red, blue)
    end_turn(arena, *red_dice, *blue_dice, *wounding(lead))
    assert hurt(red, blue) == (0, lead)


@pytest.mark.rule("classic.combat-score")
def test_flesh_wounds_lower_the_score():
    arena, red, blue = spar()
    red.flesh_wounds = 2
    end_turn(arena, 3, 3, *wounding(2))
    assert hurt(red, blue) == (2, 0)


@pytest.mark.rule("classic.combat-score")
def test_charging_counts_in_that_turn_only():
    arena, red, blue = spar(apart=4)
    arena.play(Charge("Red", "Blue"))
    end_turn(arena, 3, 3, *wounding(1))
    end_turn(arena, 3, 3)
    end_turn(arena, 3, 3)
    assert hurt(red, blue) == (0, 1)


@pytest.mark.rule("classic.combat-score")
def test_an_obstacle_cancels_the_charge_and_counts_in_that_turn_only():
    arena, red, blue = spar(apart=4, blocks=[wall(20, 4, width=0.45, depth=40, height=1.2)])
    arena.play(Charge("Red", "Blue"))
    assert red.foes == ["Blue"]
    assert red.at.x < 20
    for _ in range(3):
        end_turn(arena, 3, 3)
    assert hurt(red, blue) == (0, 0)


@pytest.mark.rule("classic.combat-score")
def test_the_higher_fighter_adds_one():
    arena, red, blue = spar(
        blocks=[wall(14, 18, width=6.4, depth=12, height=1).model_copy(update={"roof": True})]
    )
    red.at = red.at._replace(z=1)
    end_turn(arena, 3, 3, *wounding(1))
    assert hurt(red, blue) == (0, 1)


@pytest.mark.rule("classic.ties")
@pytest.mark.parametrize(
    ("red", "lost"),
    [
        ({"i": 2}, (0, 1)),
        ({"i": -1}, (1, 0)),
        ({}, (0, 0)),
    ],
)
def test_initiative_wins_a_tie_for_one_hit(red, lost):
    arena, red, blue = spar(red)
    end_turn(arena, 4, 4, *wounding(sum(lost)))
    assert hurt(red, blue) == lost


@pytest.mark.rule("classic.unwieldy", "classic.massive-weapon")
@pytest.mark.parametrize(("blue", "lost"), [([], (1, 0)), (["massive-weapon"], (0, 1))])
def test_a_massive_weapon_loses_ties_except_to_another(blue, lost):
    arena, red, blue = spar({"weapons": ["massive-weapon"], "i": 3}, {"weapons": blue})
    end_turn(arena, 4, 4, *wounding(1))
    assert hurt(red, blue) == lost


@pytest.mark.rule("classic.hits")
def test_hits_use_the_two_weapons_in_turn():
    arena, _, blue = spar({"weapons": ["power-fist"]})
    arena.play(Wield("Red", ((0, 0), (1, 0))))
    # A 2 wounds at the fist's S8 and not at the knife's S3.
    end_turn(arena, 5, 2, 2, 2, 2, 2)
    assert hurt(blue) == 2


@pytest.mark.rule("classic.hits")
def test_a_hit_is_wounded_saved_and_injured_like_a_shot_but_never_pins():
    arena, red, blue = duel(blue={"traits": ["mesh-armour"]})
    no_wound, saved, flesh_wound = (3,), (4, 5), (4, 4, 1)
    end_turn(arena, 5, 2, *no_wound, *saved, *flesh_wound)
    assert (blue.condition, blue.flesh_wounds, blue.foes) == ("standing", 1, ["Red"])
    assert red.wounding_hits == 1


@pytest.mark.rule("classic.hits", "classic.falling")
@pytest.mark.parametrize(("die", "height"), [(5, 3), (6, 0)])
def test_the_loser_by_an_edge_falls_on_a_six_whatever_his_initiative(die, height):
    arena, red, blue = spar(blue={"i": 3}, z=3, floors=[deck(10, 18, 12, 12, 3)])
    end_turn(arena, 4, 3, 1, die, *([] if height else [1]))
    assert blue.at.z == height
    assert bool(red.foes) == bool(height)


@pytest.mark.rule("classic.parry")
def test_a_parry_rerolls_the_best_die_and_fumbles_are_counted_after():
    arena, red, blue = spar(SWORD, {"a": 1})
    end_turn(arena, 3, 2, 6, 1, *wounding(2))
    assert hurt(red, blue) == (0, 2)


@pytest.mark.rule("classic.parry")
def test_criticals_are_counted_after_a_parry():
    arena, red, blue = spar(SWORD, {"a": 1})
    end_turn(arena, 6, 6, 6, 2)
    assert hurt(red, blue) == (0, 0)


@pytest.mark.rule("classic.parry")
def test_two_swords_reroll_two_dice():
    arena, red, blue = spar({"weapons": ["sword", "sword"]}, {"a": 2})
    end_turn(arena, 4, 4, 6, 5, 3, 2, 2, *wounding(1))
    assert hurt(red, blue) == (0, 1)


@pytest.mark.rule("classic.parry")
def test_opposing_parries_cancel_one_for_one():
    arena, red, blue = spar(SWORD, SWORD)
    end_turn(arena, 6, 5, *wounding(1))
    assert hurt(red, blue) == (0, 1)

    arena, red, blue = spar({"weapons": ["sword", "sword"]}, {**SWORD, "a": 1})
    end_turn(arena, 6, 2, 6, 5, 2, *wounding(1))
    assert hurt(red, blue) == (0, 1)


@pytest.mark.rule("classic.parry")
@pytest.mark.parametrize(
    ("order", "die", "parried"),
    [("high", 4, True), ("high", 3, False), ("always", 3, True), ("never", 6, False)],
)
def test_parrying_is_optional(order, die, parried):
    arena, _, blue = spar(SWORD)
    arena.play(SetOrder("parry", order))
    hits = 6 - (2 if parried else die)
    end_turn(arena, 6, die, *([2] if parried else []), *wounding(hits))
    assert hurt(blue) == hits


def surrounded(*mates, blue=None, red=None):
    arena, red, blue = duel(red, blue)
    places = [(22, 24), (21, 25)]
    mates = [arena.add(0, f"Mate {n}", places[n], **mate) for n, mate in enumerate(mates)]
    lock(arena)
    return arena, red, blue, *mates


@pytest.mark.rule("classic.multiple-combats")
def test_the_second_and_third_gain_dice_and_score():
    arena, _, blue, *_ = surrounded({}, {}, blue={"w": 9})
    first, second, third = (3, 3), (3, 3, 3, *wounding(1)), (3, 3, 3, 3, *wounding(2))
    end_turn(arena, *first, *second, *third)
    assert hurt(blue) == 3
    # In the lone fighter's turn he rolls first, and the count starts again.
    end_turn(arena, *first, *second, *third)
    assert hurt(blue) == 6


@pytest.mark.rule("classic.multiple-combats")
@pytest.mark.parametrize(("order", "wounds"), [("best-last", (0, 3)), ("best-first", (1, 2))])
def test_those_who_outnumber_choose_their_order(order, wounds):
    arena, red, _, champion = surrounded({"ws": 2}, blue={"w": 9})
    arena.play(SetOrder("fight-order", order))
    early, late = wounds if order == "best-last" else wounds[::-1]
    end_turn(arena, 3, 3, *wounding(early), 3, 3, 3, *wounding(late))
    assert (red.wounding_hits, champion.wounding_hits) == wounds


@pytest.mark.rule("classic.down-in-combat")
def test_one_against_one_down_is_out():
    arena, red, blue = duel()
    end_turn(arena, 4, 3, 4, 2)
    assert (blue.condition, blue.taken_out_by, red.foes) == ("out", "Red", [])


RED_GOES_DOWN = (3, 4, 4, 2)
HOLDS, BREAKS = (3, 4), (4, 4)


@pytest.mark.rule("classic.down-in-combat")
def test_a_downed_fighter_lives_while_a_friend_fights_on_and_may_crawl_away():
    arena, red, blue, _ = surrounded({})
    end_turn(arena, *RED_GOES_DOWN, *HOLDS, 2, 2, 3, 3)
    assert red.condition == "down"
    end_turn(arena, 3, 3)
    arena.play(Go("Red", Point(18, 24), "crawl"))
    assert (red.at, red.foes, blue.foes) == (Point(18, 24), [], ["Mate 0"])


@pytest.mark.rule("classic.down-in-combat")
def test_when_all_of_one_side_are_down_all_are_out():
    arena, red, _, mate = surrounded({})
    end_turn(arena, *RED_GOES_DOWN, *HOLDS, 2, 2, 4, 4, 2)
    assert (red.condition, mate.condition) == ("out", "out")


@pytest.mark.rule("classic.down-in-combat", "classic.breaking-off")
def test_a_downed_fighter_whose_last_friend_runs_is_out():
    arena, red, blue, mate = surrounded({})
    tie, mate_goes_down, free_hit, flight = (3, 3), (2, 2, 4, 4, 2), (1,), (3, 3)
    end_turn(arena, *tie, *mate_goes_down, *BREAKS, *free_hit, *flight)
    assert (mate.condition, red.broken, blue.foes) == ("out", True, [])


BLUE_GOES_OUT = (4, 3, 4, 6)


@pytest.mark.rule("classic.follow-up", "classic.impetuous")
@pytest.mark.parametrize(
    ("traits", "distance", "reached"),
    [([], 1.9, True), ([], 2.1, False), (["impetuous"], 3.9, True), (["impetuous"], 4.1, False)],
)
def test_a_follow_up_reaches_two_inches_or_four(traits, distance, reached):
    arena, red, _ = duel({"traits": traits})
    arena.add(1, "Next", (19 - distance, 24))
    end_turn(arena, *BLUE_GOES_OUT)
    assert red.foes == ["Next"] * reached


@pytest.mark.rule("classic.follow-up")
def test_the_new_enemy_is_fought_next_turn_with_no_charge_bonus():
    arena, red, _ = duel(apart=4)
    following = arena.add(1, "Next", (20, 26.9))
    arena.play(Charge("Red", "Blue"))
    end_turn(arena, 3, 3, 4, 6)
    assert red.foes == ["Next"]
    end_turn(arena, 3, 3)
    assert (red.condition, following.condition) == ("standing", "standing")


@pytest.mark.rule("classic.follow-up")
def test_a_follow_up_into_cover_leaves_the_next_move_whole():
    arena, red, _ = duel(blocks=[wall(20.6, 19, width=1, depth=4)])
    for extra in arena.state.fighters[-8:]:
        extra.at = extra.at._replace(y=extra.at.y + 19)
    end_turn(arena, *BLUE_GOES_OUT)
    assert 0 < math.dist(red.at, (20, 24, 0)) <= 2
    assert arena.battle().sight(arena.state.fighters[-5], red.at) > Cover.NONE
    end_turn(arena)
    goal = red.at._replace(x=red.at.x - 4)
    arena.play(Go("Red", goal))
    assert red.at == goal


@pytest.mark.rule("classic.follow-up")
def test_a_fighter_told_to_stay_does_not_follow_up():
    arena, red, _ = duel()
    arena.add(1, "Next", (17.5, 24))
    arena.play(SetOrder("follow-up", "stay"))
    end_turn(arena, *BLUE_GOES_OUT)
    assert (red.at, red.foes) == (Point(20, 24), [])


@pytest.mark.rule("classic.follow-up")
def test_there_is_no_follow_up_while_an_opponent_stands():
    arena, red, _ = duel()
    arena.add(1, "Other", (19, 24))
    arena.add(1, "Next", (20, 26.9))
    lock(arena)
    end_turn(arena, *BLUE_GOES_OUT, *HOLDS, 3, 2, 2)
    assert (red.at, red.foes) == (Point(20, 24), ["Other"])


@pytest.mark.rule("classic.follow-up", "classic.down-in-combat")
def test_he_follows_up_when_his_only_opponent_is_down_but_not_out():
    arena, red, blue = duel()
    blue.condition = "down"
    arena.add(0, "Mate", (22, 24))
    arena.add(1, "Other", (23, 24))
    arena.add(1, "Next", (17.5, 24))
    lock(arena)
    end_turn(arena, 3, 3)
    assert (red.foes, blue.condition) == (["Next"], "down")


@pytest.mark.rule("classic.follow-up", "classic.broken")
def test_a_broken_fighter_runs_once_in_a_phase_even_if_he_is_followed():
    arena, red, _ = duel()
    arena.add(0, "Mate", (15.6, 24))
    runner = arena.add(1, "Runner", (16.6, 24))
    runner.broke_on = 0
    lock(arena)
    red.traits["classic.impetuous"] = ""
    tie, free_hit, flight = (2, 5), (1,), (1, 1)
    end_turn(arena, *BLUE_GOES_OUT, *tie, *free_hit, *flight)
    assert runner.foes == ["Red"]


@pytest.mark.rule("classic.breaking-off")
def test_leaving_by_choice_costs_a_hit_from_each_opponent():
    arena, red, blue = spar()
    other = arena.add(1, "Other", (20, 25))
    lock(arena)
    arena.play(BreakOff("Red"), *wounding(2), 2, 3)
    assert hurt(red) == 2
    assert math.dist(red.at, (20, 24, 0)) == pytest.approx(5)
    assert red.foes == blue.foes == other.foes == []
    assert not red.broken
    with pytest.raises(RefusalError, match="broke off"):
        arena.play(Go("Red", red.at._replace(x=red.at.x - 1)))


@pytest.mark.rule("classic.breaking-off", "classic.down-in-combat")
def test_a_fighter_cut_down_as_he_leaves_is_out():
    arena, red, _ = duel()
    arena.play(BreakOff("Red"), 4, 2)
    assert (red.condition, red.at) == ("out", Point(20, 24))


@pytest.mark.rule("classic.breaking-off")
def test_one_whose_nerve_breaks_takes_one_hit_however_many_he_fights():
    arena, red, _ = spar()
    arena.add(1, "Other", (20, 25))
    arena.add(0, "Friend", (18, 23)).condition = "down"
    lock(arena)
    ties, friend_dies = (3, 3, 3, 2, 2), (6,)
    end_turn(arena, *ties, *friend_dies, *BREAKS, *wounding(1), 3, 4)
    assert (hurt(red), red.broken, red.foes) == (1, True, [])
    assert math.dist(red.at, (20, 24, 0)) == pytest.approx(7)


@pytest.mark.rule("classic.breaking-off", "classic.hand-to-hand")
def test_a_cornered_fighter_stays_in_the_combat():
    arena = Arena(blocks=[wall(0, 1.05, width=6, depth=1)])
    red, blue = arena.add(0, "Red", (0.51, 0.51)), arena.add(1, "Blue", (1.51, 0.51))
    bystanders(arena, 1)
    lock(arena)
    log = arena.play(BreakOff("Red"), 1, 3, 3)
    assert "nowhere to go" in log.text
    assert (red.foes, blue.foes) == (["Blue"], ["Red"])
