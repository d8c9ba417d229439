import pytest

from rules.annals import luck_of, story_of
from rules.core.engine import Result
from rules.core.events import Event, gamble
from tests.support.arena import Arena


def rolls(side, needs, *faces):
    return Event(rule="x", text="", gamble=gamble(side, needs, *faces))


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ((4, 1, 6, 2), "2 of 4 rolls made, 2.0 expected: about as expected"),
        ((4, 5, 6, 2), "3 of 4 rolls made, 2.0 expected: a little lucky"),
        ((1, 2, 3, 3), "0 of 4 rolls made, 2.0 expected: very unlucky"),
    ],
)
def test_luck_is_what_a_side_made_against_what_the_odds_gave_it(faces, said):
    assert str(luck_of([rolls(0, 4, *faces), rolls(1, 2, 6, 6)], 0)) == said


def test_a_shot_records_its_odds():
    arena = Arena()
    kane = arena.add(0, "Kane", (10, 10), weapons=["autogun"])
    arena.add(1, "Gorm", (25, 10))
    log = arena.type("shoot", kane, 4, 1, target="Gorm")
    assert luck_of(log, 0)[:3] == (2, 1, 1.0)


def test_the_story_names_the_turns_that_cost_a_side_most_and_its_best_fighter():
    arena = Arena()
    kane = arena.add(0, "Kane", (10, 10), weapons=["autogun"])
    for number, name in enumerate(("Gorm", "Lug")):
        arena.add(1, name, (25, 10 + 10 * number))
    first = arena.state.model_copy(deep=True)
    arena.type("shoot", kane, 4, 4, 6, target="Gorm")
    quiet = arena.state.model_copy(deep=True)
    arena.state.result = Result(winner=0, rule="x", text="")

    story = story_of([first, quiet, arena.state], [])
    assert story.turning_points == ["Round 1: Blues lose 50% of their strength (Gorm out of action)."]
    assert story.best.startswith("Kane of Reds: ")
