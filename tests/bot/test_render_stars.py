"""The star map: what a battle puts in its scene, and where that shows in the picture."""

import io
import math
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.render import compose, draw_scene
from bot.render.frame import MAP_CORNER
from bot.render.stars.colours import ARCS
from bot.render.stars.counters import SIGNALS, badge
from bot.render.stars.fleets import set_out
from bot.render.stars.pins import merged
from bot.render.stars.window import window_of
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.core.geometry import Point, ahead
from rules.core.stars import Waypoint
from rules.gothic.state import Subplot
from tests.support.void import EAST, GOTHIC, NORTH, Void

HERE = Point(90, 60)


def field(kind="lunar", faction="imperial"):
    """A ship amid the table, and an enemy in two corners, which keep the whole table in the window."""
    void = Void((faction, "chaos"))
    ship = void.add(0, kind, HERE)
    void.add(1, "murder", (8, 8))
    void.add(1, "murder", (172, 112))
    return void, ship


def shown(void, model=None):
    return GOTHIC.scene(void.state, (), 0 if model else None, model)


def space(scene):
    """The picture of the table, without its title and key."""
    view, (x, y) = window_of(scene), MAP_CORNER
    return compose(scene).convert("RGB").crop((x, y, x + view.width, y + view.height))


def changed(before, after):
    """The box on the table, in cm, within which two scenes' pictures differ."""
    box = ImageChops.difference(space(before), space(after)).getbbox()
    assert box, "The pictures are the same."
    view = window_of(after)
    return [origin + edge / view.scale for origin, edge in zip((view.x, view.y) * 2, box, strict=True)]


def centre(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


@pytest.mark.parametrize(("kind", "faction"), [("lunar", "imperial"), ("terrifex", "tyranids")])
def test_a_hull_lies_along_its_heading_and_its_bow_differs_from_its_stern(kind, faction):
    void, _ = field(kind, faction)
    scene = shown(void)
    empty = replace(scene, hulls=scene.hulls[1:])

    def heading(degrees):
        return replace(empty, hulls=(scene.hulls[0]._replace(heading=degrees, size="escort"), *empty.hulls))

    left, top, right, bottom = changed(empty, heading(EAST))
    assert right - left > bottom - top
    left, top, right, bottom = changed(empty, heading(NORTH))
    assert right - left < bottom - top
    assert scene.hulls[0].heading == EAST
    assert centre(changed(heading(EAST), heading(270))) == pytest.approx(HERE[:2], abs=2)


def test_a_selected_ships_arcs_are_shaded_as_far_as_its_guns_reach():
    void, ship = field()
    scene = shown(void.shooting(), ship.id)
    assert sorted((arc.heading % 360, arc.radius) for arc in scene.arcs) == [(0, 30), (180, 30)]
    picture, view = space(scene), window_of(scene)

    def shaded(towards, away):
        return picture.getpixel(tuple(map(round, view.place(ahead(HERE, towards, away))))) in ARCS

    assert [shaded(towards, 22) for towards in (20, 70, 110, 160, 200, 290)] == [1, 0, 0, 1, 1, 0]
    assert not shaded(40, 33)


def test_a_mount_that_is_out_of_action_has_no_arc():
    void, ship = field()
    ship.criticals = ["port"]
    assert [arc.heading for arc in shown(void, ship.id).arcs] == [180]


def test_synapse_rings_are_drawn_at_15_30_and_45_cm_with_their_values():
    void, _ = field("hive-ship", "tyranids")
    scene = shown(void)
    assert [reach.circles for reach in scene.reaches] == [((15, "Ld 9"), (30, "Ld 8"), (45, "Ld 7"))]
    box = changed(replace(scene, reaches=()), scene)
    assert box == pytest.approx([45, 15, 135, 105], abs=5)


def test_a_blast_marker_is_drawn_where_it_lies_and_takes_down_a_shield():
    void, _ = field()
    before = shown(void)
    void.blast((40, 90))
    assert centre(changed(before, shown(void))) == pytest.approx((40, 90), abs=1)
    void.blast((90, 62))
    assert (before.hulls[0].shields, shown(void).hulls[0].shields) == ((2, 2), (1, 2))


def test_torpedoes_show_their_run_and_each_kind_and_strength_of_ordnance_differs():
    void, _ = field()
    before = shown(void)
    void.wave(0, "torpedoes", (30, 90), 6)
    left, _, right, _ = changed(before, shown(void))
    assert (left, right) == pytest.approx((28, 60), abs=3)
    pictures = []
    for kind, strength in (("fighters", 2), ("bombers", 2), ("bombers", 4), ("assault-boats", 2)):
        void.state.waves.clear()
        void.wave(0, kind, (30, 90), strength)
        pictures.append(space(shown(void)).tobytes())
    assert len(set(pictures)) == 4


def test_each_stage_of_damage_shows_at_the_ship():
    void, ship = field()
    stages = [
        ({"hits": 7}, ()),
        ({"hits": 4}, ("crippled",)),
        ({"criticals": ["fire", "prow"]}, ("crippled", "on fire", "critical")),
        ({"hits": 0, "fate": "drifting"}, ()),
    ]
    for changes, signals in stages:
        before = shown(void)
        for name, value in changes.items():
            setattr(ship, name, value)
        after = shown(void)
        assert (after.hulls[0].hits, after.hulls[0].signals) == ((ship.hits, 8), signals)
        assert centre(changed(before, after)) == pytest.approx(HERE[:2], abs=10)


def test_no_two_badges_look_alike():
    assert len({badge(signal, 28).tobytes() for signal in SIGNALS}) == len(SIGNALS)


def test_a_dozen_drones_on_one_spot_are_eased_apart():
    void, _ = field()
    void.squadron(0, "escort-drone", [(60, 60)] * 12)
    scene = shown(void)
    placed = set_out(scene, window_of(scene))
    assert all(math.dist(a.at, b.at) > 0.8 * (a.radius + b.radius) for a, b in combinations(placed, 2))


def test_pins_are_numbered_as_the_menu_is_and_share_a_label_when_they_share_a_course():
    void, ship = field()
    listed = [option.at for option in GOTHIC.options(void.state, ship.id) if option.at]
    assert [(pin.number, pin.at) for pin in shown(void, ship.id).pins] == list(enumerate(listed, 1))
    pins = [Waypoint(number, HERE, "course", 45 * (number == 4)) for number in range(1, 6)]
    assert [label for _, label in merged(pins)] == ["1-3/5", "4"]


def test_a_secret_sub_plot_leaves_no_mark_on_the_public_map():
    pictures = []
    for plot in (None, Subplot(rule="gothic.desperate-mission", ships=["A"])):
        void, _ = field()
        void.state.fleets[0].subplot = plot
        pictures.append(draw_scene(shown(void)))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("scenario", GOTHIC.scenarios())
def test_every_scenario_opens_on_a_small_picture_with_every_ship_in_it(scenario):
    state, events = GOTHIC.start(Setup(scenario, ("tyranids", "chaos")), SeededDice(scenario))
    scene = GOTHIC.scene(state, events)
    png = draw_scene(scene)
    assert len(png) < 250_000
    assert Image.open(io.BytesIO(png)).format == "PNG"
    drawn = {each.thing for each in set_out(scene, window_of(scene))}
    assert drawn >= set(scene.hulls) > set()
