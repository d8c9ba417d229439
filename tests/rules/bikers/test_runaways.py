import pytest

from rules.bikers.bikes import BIKE_OUT, bike_of
from rules.classic.injuries import knock_down, take_out
from rules.core.errors import RefusalError
from rules.core.geometry import Point, ahead
from tests.support.riding import CRUISIN, FAST, SLOW, Road, roof, wall


def pinned(road, speed, at=(5, 20)):
    skar = road.moving(road.biker(at=at), speed)
    skar.condition = "pinned"
    return skar


@pytest.mark.rule("bikers.out-of-control")
@pytest.mark.parametrize(("die", "heading"), [(1, 45), (2, 45), (3, 90), (4, 90), (5, 135), (6, 135)])
@pytest.mark.parametrize("speed", [SLOW, CRUISIN, FAST])
def test_a_pinned_riders_bike_runs_a_d6_for_each_band(die, heading, speed):
    road = Road()
    skar = pinned(road, speed)
    road.next_turn_of(0, die, *[3] * speed)
    assert skar.at == pytest.approx(ahead(Point(5, 20), heading, 3 * speed))
    assert skar.facing == heading


@pytest.mark.rule("bikers.collision")
def test_twelve_inches_into_a_bulkhead_is_strength_five():
    road = Road(blocks=(wall(17.51),))
    skar = pinned(road, FAST)
    log = road.next_turn_of(0, 3, 6, 6, 6, 4, 4)
    assert 'hits the bulkhead after 12": a hit at S5' in log.text
    assert "needs 4+ (S5 against T5)" in log.text
    assert (bike_of(skar).wounds, bike_of(skar).speed) == (1, 0)


@pytest.mark.rule("bikers.out-of-control", "bikers.overrun")
def test_a_runaway_runs_down_friends_and_stops_at_the_tables_edge():
    road = Road()
    skar, friend = pinned(road, FAST, (35, 20)), road.add(0, "Vex", (43, 20))
    log = road.next_turn_of(0, 3, 6, 6, 6, 1)
    assert "Vex dives from the bike's path" in log.text
    assert abs(friend.at.y - 20) >= 1
    assert (skar.at.x, bike_of(skar).speed) == (47.5, 0)


@pytest.mark.rule("bikers.out-of-control", "bikers.jump")
def test_a_runaway_falls_off_a_roof():
    road = Road(blocks=(roof(2, 8, 3),))
    skar = pinned(road, SLOW, (7, 10, 3))
    assert 'drops 3" to F6: a hit at S3' in road.next_turn_of(0, 3, 6, 1).text
    assert skar.at.z == 0


@pytest.mark.rule("bikers.waaay-out-of-control")
@pytest.mark.parametrize(
    ("faces", "way", "distance", "facing"),
    [
        ((1, 2, 2, 2, 2), 45, 8, 45),
        ((2, 2, 2, 2, 2), 90, 8, 90),
        ((3, 2, 2, 2, 2), 135, 8, 135),
        ((4, 200, 3), 290, 3, 290),
        ((5, 3), 0, 3, 90),
        ((6, 3), 180, 3, 90),
    ],
)
def test_a_downed_rider_who_hangs_on_is_carried_wherever_the_bike_goes(faces, way, distance, facing):
    road = Road()
    skar = road.moving(road.biker(at=(10, 20)), CRUISIN)
    knock_down(road.battle(3), skar)
    road.next_turn_of(0, *faces)
    assert skar.at == pytest.approx(ahead(Point(10, 20), way, distance))
    assert (skar.facing, bike_of(skar).speed) == (facing, CRUISIN)


@pytest.mark.rule("bikers.waaay-out-of-control", "bikers.fall-off")
def test_a_rider_who_slips_is_hit_at_half_the_speed_and_his_bike_slows_a_band_a_turn():
    road = Road()
    skar = road.moving(road.biker(), CRUISIN, 15)
    battle = road.battle(4, 1)
    knock_down(battle, skar)
    assert 'Skar falls off at C6 after 15": a hit at S7.' in [event.text for event in battle.events]
    road.next_turn_of(0, 2, 1, 1, 1, 1)
    road.next_turn_of(0, 2, 1, 1)
    road.next_turn_of(0)
    assert (bike_of(skar).at, skar.at.x) == (pytest.approx(Point(11, 10)), pytest.approx(5))


@pytest.mark.rule("bikers.waaay-out-of-control")
def test_the_bike_of_a_rider_who_is_out_runs_on_and_is_not_lost():
    road = Road()
    skar = road.moving(road.biker(), SLOW)
    take_out(road.battle(), skar)
    road.next_turn_of(0, 2, 3, 3)
    assert bike_of(skar).at == pytest.approx(Point(11, 10))
    assert BIKE_OUT not in skar.tallies


@pytest.mark.rule("bikers.oooge-xhausts")
def test_exhausts_test_each_watcher_within_twelve_inches_once():
    road = Road()
    skar = road.biker("oooge-xhausts")
    timid, steady, far = (
        road.add(1, name, (10, y), facing=180) for name, y in [("A", 20), ("B", 22), ("C", 24)]
    )
    timid.overwatch = steady.overwatch = far.overwatch = True
    road.ride(skar, (13, 10), SLOW, 4, 4, 3, 4)
    assert [each.overwatch for each in (timid, steady, far)] == [False, True, True]


@pytest.mark.rule("bikers.big-smokey")
@pytest.mark.parametrize(("speed", "screened"), [(SLOW, False), (CRUISIN, True)])
def test_smoke_trails_the_bike_and_blocks_shots_until_it_stands_a_whole_turn(speed, screened):
    road = Road()
    skar = road.biker("big-smokey", at=(12, 10))
    kane, near, far = road.add(0, "Kane", (13, 14)), road.add(1, "Ox", (22, 5)), road.add(1, "Lug", (13, 5))
    road.ride(skar, (20, 10), speed)
    assert not road.battle().sees(kane, near)
    assert road.battle().sees(kane, far) != screened
    road.next_turn_of(0)
    assert road.state.clouds
    road.to_shooting()
    assert road.battle().sees(kane, near)


@pytest.mark.rule("bikers.big-smokey")
@pytest.mark.parametrize(("order", "faces", "y"), [("stand", (), 11), ("blunder", (180,), 15)])
def test_smoke_ends_overwatch_and_those_in_it_stand_still_or_move_at_random(order, faces, y):
    road = Road()
    skar, ox = road.biker("big-smokey"), road.add(1, "Ox", (8.5, 11), facing=180)
    ox.overwatch, road.state.orders[1]["exhaust"] = True, order
    road.ride(skar, (15, 10), CRUISIN)
    assert not ox.overwatch
    road.next_turn_of(1, *faces)
    assert ox.at.y == pytest.approx(y)
    with pytest.raises(RefusalError, match="already moved"):
        road.type("move", ox, to="E10")
