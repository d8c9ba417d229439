import io

import pytest
from PIL import Image

from bot.render import chart
from bot.render.chart import BOTTOM, COLOURS, DAY, LEFT, RIGHT, TOP, Series, draw_chart


def drawn(*series):
    return Image.open(io.BytesIO(draw_chart("Ratings", series)))


def height_of(colour, image, x):
    heights = [y for y in range(TOP, BOTTOM) if image.getpixel((x, y)) == colour]
    return sum(heights) / len(heights)


@pytest.fixture
def written(monkeypatch):
    texts, lettering = [], chart.lettering
    monkeypatch.setattr(chart, "lettering", lambda text, *rest: texts.append(text) or lettering(text, *rest))
    return texts


def test_a_line_stands_at_its_rating_until_that_changes():
    image = drawn(
        Series("Rising", [(0, 1000), (DAY, 1400)]),
        Series("Level", [(0, 1100), (2 * DAY, 1101)]),
    )
    before, after = (height_of(COLOURS[0], image, x) for x in (LEFT + 50, RIGHT - 50))
    level = height_of(COLOURS[1], image, LEFT + 50)
    assert after < level < before
    assert (before - level) / (before - after) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("rating", [0, 1000, 123_456])
def test_one_rating_is_a_level_line(rating):
    image = drawn(Series("New", [(5, rating)]))
    assert COLOURS[0] in [image.getpixel((LEFT + 50, y)) for y in range(TOP, BOTTOM + 1)]


def test_of_forty_the_highest_and_the_askers_own_are_named(written):
    drawn(*(Series(f"Team {place}", [(0, 2000 - place)], place == 40) for place in range(1, 41)))
    assert written[1:] == [*(f"Team {place}" for place in (1, 2, 3, 4, 5, 6, 7, 40)), "and 32 more, in grey"]


def test_names_are_lettered_as_they_are_on_one_line(written):
    names = ["@everyone", "**x**", "=1+1", "Zoë"]
    drawn(*(Series(name, [(0, 1000)]) for name in [*names, "two\nlines\u202e"]))
    assert written[1:] == [*names, "two lines"]
