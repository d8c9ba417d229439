from dataclasses import replace
from itertools import combinations

from bot.render import draw_scene
from bot.render.legend import entries_of
from rules.core.board import Board
from rules.core.geometry import Point
from rules.core.scene import Ring, RouteMark, RoutePlan, Scene, Token, Vehicle

AT = Point(20, 20)
BARE = Scene(Board(id="bare", name="Bare"), "Bikes", ("Hogs", "Dogs"))


def showing(vehicle):
    return replace(BARE, tokens=(Token("Sk", "Skar", 0, AT, 90, vehicle=vehicle),))


def test_heading_speed_passengers_and_wrecks_all_look_different():
    bike = Vehicle(90, 1)
    changes = [
        {},
        {"heading": 270},
        {"speed": 3},
        {"passenger": "Ni"},
        {"state": "riderless"},
        {"state": "wrecked"},
    ]
    pictures = [draw_scene(showing(bike._replace(**change))) for change in changes]
    assert all(one != other for one, other in combinations(pictures, 2))


def test_a_route_and_control_ranges_are_drawn_and_explained():
    marks = (RouteMark("skid", AT, 2), RouteMark("jump", Point(25, 20)), RouteMark("strike", Point(28, 20)))
    route = RoutePlan((AT, Point(30, 20)), 90, marks)
    scene = replace(showing(Vehicle(90, 0)), route=route, rings=(Ring("control", AT, 7),))
    assert {"bike", "skid", "jump", "strike", "control"} <= {which for _, which in entries_of(scene)}
    assert draw_scene(scene) != draw_scene(replace(scene, route=route._replace(facing=0)))
    assert draw_scene(scene) != draw_scene(replace(scene, rings=(Ring("control", AT, 13),)))
