"""Shoot Out: the crews, the stare-down and the fast draw."""

import pytest

from rules.classic.battle import gap
from rules.classic.missions import STEPS
from rules.core.boards import boards
from rules.core.engine import Answer
from rules.core.sight import Cover
from tests.support.arena import CLASSIC, Arena
from tests.support.fights import OpeningDice, begin
from tests.support.raids import feats, report, table_game

MISS = 1


def street(red=None, blue=None, apart=16):
    arena = Arena("shoot-out")
    arena.state.turn, arena.state.phase = 0, "set-up"
    sides = enumerate((("Red", 10, red), ("Blue", 11 + apart, blue)))
    return arena, *(
        arena.add(side, name, (x, 24), **{"weapons": ["lasgun"], **(options or {})})
        for side, (name, x, options) in sides
    )


def run(arena, step, *faces):
    battle = arena.battle(*faces)
    STEPS[f"shoot-out/{step}"](battle, 0, None)
    assert not battle.dice.left
    return battle.events


def shooters(arena, *faces):
    return [event.text.split()[0] for event in run(arena, "fast-draw", *faces) if event.trace]


@pytest.mark.rule("classic.shoot-out")
@pytest.mark.parametrize(
    ("board", "dice", "sizes"),
    list(zip(boards(), ((1, 6), (3, 2), (5, 4)), ((2, 4), (3, 2), (4, 3)), strict=True)),
)
def test_random_crews_face_each_other_16_apart_in_full_view(board, dice, sizes):
    faces = [face for die, size in zip(dice, sizes, strict=True) for face in (die, *[2] * size)]
    battle = begin("shoot-out", ("orlock", "goliath"), *faces, board=board)[0].battle()
    first, second = battle.gang(0), battle.gang(1)
    assert (len(first), len(second), first[0].name) == (*sizes, "Brakk")
    assert min(gap(one.at, other.at) for one in first for other in second) == pytest.approx(16, abs=0.05)
    assert all(not each.at.z for each in battle.present())
    assert {battle.sight(each, enemy.at) for each in battle.present() for enemy in battle.enemies(each)} == {
        Cover.NONE
    }


@pytest.mark.rule("classic.stare-down")
@pytest.mark.parametrize(
    ("plans", "faces", "first"),
    [
        (("hold", "hold"), (5, 6, 5, 6, 5, 2), "attackers"),
        (("hold", "hold"), (5, 6, 5, 6, 4, 2, 1, 2), "defenders"),
        (("hold", "hold"), (5, 5, 5, 5, 5, 5), "both"),
        (("hold", "2"), (6, 1, 6, 1), "defenders"),
        (("0", "2"), (), "attackers"),
    ],
)
def test_the_crews_walk_until_one_reaches_15_or_chooses_to_draw(plans, faces, first):
    arena, red, blue = street()
    for side, plan in enumerate(plans):
        STEPS["shoot-out/plan"](arena.battle(), side, plan)
    assert CLASSIC.view(arena.state, 1).facts == {}
    run(arena, "nerve", *faces)
    assert arena.state.facts == {"drew-first": first}
    assert gap(red.at, blue.at) == pytest.approx(16 - len(faces))


@pytest.mark.rule("classic.stare-down")
def test_the_crew_that_did_not_draw_first_gains_by_it():
    state = table_game("shoot-out")
    state.facts["drew-first"] = "attackers"
    assert report(state, 0).income == [0, 20]
    assert [feats(each) for each in state.fighters] == [[], [], [3], [3]]
    state = table_game("shoot-out")
    state.facts["drew-first"] = "both"
    assert report(state, 0).income == [0, 0]


@pytest.mark.rule("classic.fast-draw")
def test_the_higher_score_fires_first_and_a_hit_costs_the_other_his_shot():
    assert shooters(street()[0], 3, 4, MISS, MISS) == ["Blue", "Red"]
    assert shooters(street({"i": 2})[0], 3, 4, MISS, MISS) == ["Red", "Blue"]
    assert shooters(street()[0], 3, 4, 5, 1) == ["Blue"]


@pytest.mark.rule("classic.fast-draw")
def test_pistols_are_quicker_and_win_ties_and_heavy_weapons_are_slower():
    pistol, heavy = {"weapons": ["laspistol"]}, {"kind": "heavy", "weapons": ["lascannon"]}
    assert shooters(street(blue=pistol, apart=10)[0], 4, 3, 5, 1) == ["Blue"]
    assert shooters(street(blue=pistol, apart=10)[0], 5, 3, 5, 1) == ["Red"]
    assert shooters(street(heavy)[0], 4, 4, 5, 1) == ["Blue"]


@pytest.mark.rule("classic.fast-draw")
def test_other_ties_fire_together():
    arena, red, blue = street()
    assert shooters(arena, 4, 4, 4, 6, 6, 4, 6, 6) == ["Red", "Blue"]
    assert (red.condition, blue.condition) == ("out", "out")


@pytest.mark.rule("classic.quick-draw")
def test_quick_draw_doubles_initiative():
    quick = {"traits": ["quick-draw"]}
    assert shooters(street(blue=quick)[0], 3, 1, 5, 1) == ["Blue"]
    assert shooters(street(blue=quick)[0], 5, 1, 5, 1) == ["Red"]


def test_even_a_player_who_deploys_automatically_picks_the_weapon_and_the_moment():
    arena, _ = begin("shoot-out", ("orlock", "goliath"), 1, 1, 1, 1, 2, 2)
    choices = {label: key for key, label in arena.state.question.choices.items()}
    assert list(choices) == ["Whichever is best", "Boltgun", "Frag grenades"]
    arena.play(Answer(choices["Frag grenades"]))
    arena.play(Answer("0"))
    assert arena.state.question.side == 1
    events = CLASSIC.play(arena.state, 1, Answer("hold"), OpeningDice([]))
    assert any(event.text.startswith("Kane draws frag grenades") for event in events)
    assert (arena.state.facts["drew-first"], arena.state.turn > 0) == ("attackers", True)
