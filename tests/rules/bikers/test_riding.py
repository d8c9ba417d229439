import pytest

from rules.bikers import tables
from rules.bikers.actions import Dismount, Mount, Ride
from rules.bikers.bikes import BIKE_OUT, bike_of
from rules.bikers.tables import Speed
from rules.classic.actions import Charge, Go, Hide, Overwatch
from rules.classic.codex import Engagement, Force, Recruit
from rules.classic.state import Marker
from rules.core.board import Ground
from rules.core.dice import SeededDice
from rules.core.engine import Answer, Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from tests.support.arena import CLASSIC
from tests.support.riding import CRUISIN, FAST, SLOW, Road, roof, wall

RUBBLE = Ground(name="rubble", look="rubble", going="difficult", x=7, y=0, width=2, depth=45)
PIT = Ground(name="sump", look="pit", going="impassable", x=10, y=0, width=3, depth=45)


@pytest.mark.rule("bikers.bike")
def test_a_bike_is_m8_t5_w2_with_a_save_of_5_and_costs_120():
    road = Road()
    stock, tuned = road.biker(weapons=()), road.biker("bike:M9 T4", name="Axle", at=(5, 20))
    assert "Bike: M8 T5, 2 of 2 wounds, save 5+" in CLASSIC.card(road.state, stock.id, 0)
    assert stock.value == 60 + 120
    assert (bike_of(tuned).m, bike_of(tuned).t) == (9, 4)
    with pytest.raises(RefusalError, match='written like "M8 T5"'):
        road.biker("bike:quick")


@pytest.mark.rule("bikers.speed")
@pytest.mark.parametrize(("speed", "reach"), [(SLOW, 8), (CRUISIN, 16), (FAST, 24)])
def test_each_speed_covers_its_multiple_of_m_and_no_more(speed, reach):
    road = Road()
    skar = road.biker()
    with pytest.raises(
        RefusalError, match=f'{reach + 1}" away; Skar\'s bike covers {reach}" at {speed.label}'
    ):
        road.ride(skar, (6 + reach, 10), speed)
    road.ride(skar, (5 + reach, 10), speed)
    assert skar.at == Point(5 + reach, 10)
    assert bike_of(skar).speed is speed


@pytest.mark.rule("bikers.speed", "bikers.skid-turn")
@pytest.mark.parametrize(
    ("speed", "facing", "skids"),
    [(SLOW, 270, 0), (CRUISIN, 225, 0), (CRUISIN, 270, 1), (FAST, 135, 0), (FAST, 225, 2)],
)
def test_turns_beyond_a_speeds_allowance_are_skids(speed, facing, skids):
    road = Road()
    skar = road.biker()
    log = road.ride(skar, (10, 10), speed, *[6] * skids, facing=facing)
    assert log.text.count("skids at") == skids
    assert skar.facing == facing


@pytest.mark.rule("bikers.speed")
def test_a_route_goes_round_a_wall_and_an_impossible_one_is_refused_with_the_reason():
    road = Road(blocks=(wall(10, 7, 6), wall(24, 0, 45, name="dome wall"), roof(0.5, 2, 3)), ground=())
    skar = road.biker()
    with pytest.raises(RefusalError, match='no route to N6 within 24" at Fast: the bulkhead is in the way'):
        road.type("move", skar, to="N6")
    with pytest.raises(RefusalError, match="a bike cannot climb"):
        road.type("move", skar, to="A5 L1")
    log = road.ride(skar, (16, 10), CRUISIN)
    assert skar.at == Point(16, 10)
    assert all(abs(point.y - 10) > 3.4 for point in log[0].trace.points[1:-1])


@pytest.mark.rule("bikers.speed", "bikers.moto-x")
def test_difficult_ground_is_crossed_at_slow_or_with_moto_x_at_cruisin():
    road = Road(ground=(RUBBLE,))
    skar, axle = road.biker(), road.biker("moto-x", name="Axle", at=(5, 20))
    with pytest.raises(RefusalError, match="difficult ground on the way, which it cannot cross at Cruisin'"):
        road.ride(skar, (11, 10), CRUISIN)
    with pytest.raises(RefusalError, match="cannot cross at Fast"):
        road.ride(axle, (11, 20), FAST)
    assert 'for 8"' in road.ride(skar, (11, 10), SLOW).text
    assert 'for 16"' in road.ride(axle, (19, 20), CRUISIN).text


@pytest.mark.rule("bikers.moto-x")
@pytest.mark.parametrize(("faces", "x"), [((4,), 20), ((3, 1), 14.5)])
def test_moto_x_crosses_a_low_obstacle_on_4_and_otherwise_collides(faces, x):
    road = Road(blocks=(wall(15, 0, 45, 0.85, "barricade"),))
    skar, plain = road.biker("moto-x"), road.biker(name="Axle", at=(5, 20))
    with pytest.raises(RefusalError, match="the barricade is in the way"):
        road.ride(plain, (20, 20), CRUISIN)
    log = road.ride(skar, (20, 10), CRUISIN, *faces)
    assert skar.at.x == pytest.approx(x, abs=0.02)
    assert ('hits the barricade after 9.5": a hit at S3' in log.text) == (x < 20)


@pytest.mark.rule("bikers.skid-turn")
@pytest.mark.parametrize(
    ("speed", "die", "shooters"),
    [(CRUISIN, 1, 0), (CRUISIN, 2, 1), (CRUISIN, 3, 1), (CRUISIN, 4, 2),
     (FAST, 2, 0), (FAST, 3, 1), (FAST, 4, 1), (FAST, 5, 2)],
)  # fmt: skip
def test_a_skid_decides_who_may_still_shoot(speed, die, shooters):
    road = Road()
    skar = road.biker("rear-platform")
    nit = road.passenger(skar)
    for number, place in enumerate([(4, 10), (16, 10), (10, 4), (10, 16)]):
        road.add(1, f"Mark {number}", place)
    road.ride(skar, (10, 10), speed, die, facing=270 if speed is CRUISIN else 180)
    road.to_shooting()
    can_shoot = [any("Shoot" in label for label in road.options(each)) for each in (nit, skar)]
    assert can_shoot == [shooters > 0, shooters > 1]


@pytest.mark.rule("bikers.skid-brake")
@pytest.mark.parametrize(
    ("speed", "to", "rolls"), [(FAST, 0, 2), (FAST, 1, 1), (FAST, 2, 0), (CRUISIN, 0, 1)]
)
def test_fast_to_a_stop_is_two_skid_rolls(speed, to, rolls):
    road = Road()
    skar = road.biker()
    road.ride(skar, (15, 10), speed, *[6] * rolls, brake=Speed(to))
    assert bike_of(skar).speed == to


@pytest.mark.rule("bikers.skid-brake")
def test_a_rough_brake_keeps_the_rider_on_but_not_his_passenger():
    road = Road()
    skar = road.biker("rear-platform")
    nit = road.passenger(skar)
    road.ride(skar, (15, 10), CRUISIN, 2, brake=Speed.STOPPED)
    with pytest.raises(RefusalError, match="too busy with the skid"):
        road.play(Dismount(skar.id))
    road.play(Dismount(nit.id))
    assert not nit.mounted


@pytest.mark.rule("bikers.veteran", "bikers.skills")
def test_a_veteran_adds_one_to_one_skid_a_turn():
    road = Road()
    skar = road.biker("veteran-biker")
    log = road.ride(skar, (29, 10), FAST, 1, 1, facing=225)
    assert "rolls 1, +1 Veteran Biker. Made, but nobody" in log.text
    assert "rolls 1. The bike crashes" in log.text
    assert tables.crash_chance(FAST, 2, {}, veteran=True) == pytest.approx(1 / 36)
    assert tables.crash_chance(FAST, 2, {}, veteran=False) == pytest.approx(11 / 36)
    assert tables.crash_chance(CRUISIN, 5, {}, veteran=False) == 0


@pytest.mark.rule("bikers.crash")
def test_a_wreck_runs_the_rest_of_a_fast_move_and_bursts():
    road = Road()
    skar, near = road.biker("rear-platform"), road.add(1, "Ox", (29, 11.2))
    nit = road.passenger(skar)
    skid, fall, caught, wound, injury = 1, 1, 4, 3, 3
    log = road.ride(skar, (11, 10), FAST, skid, fall, caught, wound, injury, brake=Speed.SLOW)
    assert (skar.condition, skar.tallies[BIKE_OUT], near.condition) == ("out", 1, "down")
    assert "(S4 against T3)" in log.text
    assert bike_of(skar).at == pytest.approx(Point(29, 10))
    assert 'after 6": a hit at S3' in log.text
    assert not nit.mounted


@pytest.mark.rule("bikers.crash")
def test_a_wreck_bursts_where_it_hits_something():
    road = Road(blocks=(wall(20),))
    skar = road.biker()
    log = road.ride(skar, (11, 10), FAST, 1, brake=Speed.SLOW)
    assert "It bursts against the bulkhead at J6" in log.text
    assert [token.vehicle.state for token in CLASSIC.scene(road.state).tokens if token.vehicle] == ["wrecked"]


@pytest.mark.rule("bikers.jump")
def test_a_jump_is_d6_at_cruisin_2d4_at_fast_and_never_slow():
    road = Road(ground=(PIT,))
    skar, axle = road.biker(at=(8, 10)), road.biker(name="Axle", at=(8, 20))
    with pytest.raises(RefusalError, match="cannot jump at Slow"):
        road.ride(skar, (15, 10), SLOW)
    assert 'gap of 3": D6 gives 3". Across' in road.ride(skar, (15, 10), CRUISIN, 3, 3, 4).text
    assert '2D4 gives 8"' in road.ride(axle, (32, 20), FAST, 4, 4, 3, 4).text
    assert skar.at == Point(15, 10)
    assert axle.at.x == pytest.approx(27, abs=0.5)


@pytest.mark.rule("bikers.jump")
@pytest.mark.parametrize(("height", "faces"), [(6, (2, 1)), (7, (2, 1, 1))])
def test_a_short_jump_is_a_fall_which_hits_the_rider_too_from_seven_inches(height, faces):
    road = Road(blocks=(roof(2, 8, height), roof(14, 8, height)))
    skar = road.biker(at=(5, 10, height))
    log = road.ride(skar, (18, 10, height), CRUISIN, *faces)
    assert f"(S{height} against T5)" in log.text
    assert (f"(S{height} against T3)" in log.text) == (height == 7)
    assert skar.at == pytest.approx(Point(12, 10, 0), abs=0.01)


@pytest.mark.rule("bikers.jump")
@pytest.mark.parametrize(("die", "facing", "speed"), [(2, 45, FAST), (3, 90, 0), (5, 135, FAST)])
def test_a_drop_costs_its_height_and_a_bad_landing_swerves_or_halts(die, facing, speed):
    road = Road(blocks=(roof(2, 8, 3),))
    skar = road.biker(at=(5, 10, 3), facing=45)
    with pytest.raises(RefusalError, match="no route"):
        road.ride(skar, (27, 10), FAST)
    road.ride(skar, (25, 10), FAST, 1, 4, 4, die)
    assert (round(skar.facing), bike_of(skar).speed, skar.at.z) == (facing, speed, 0)
    assert skar.at.x < 11


def test_a_route_is_shown_to_its_player_alone_with_its_risks_before_any_dice():
    road = Road()
    skar = road.biker(at=(5, 11))
    log = road.type("move", skar, to="N6", facing="south-west")
    assert (
        road.state.question.prompt
        == 'Skar: 22" at Fast to N6; 2 skid rolls, 31% to crash; 89% to lose his shot.'
    )
    assert [event.private_to for event in log] == [0]
    route = CLASSIC.scene(road.state, log, 0).route
    assert [(mark.kind, mark.rolls) for mark in route.marks] == [("skid", 2)]
    for outsider in (1, None):
        seen = CLASSIC.view(road.state, outsider)
        assert CLASSIC.scene(road.state, log, outsider).route is None
        assert "secret/" not in seen.model_dump_json()
    road.state = CLASSIC.load(road.state.model_dump_json())
    road.play(Answer("brake"))
    road.play(Answer("brake"))
    assert "braking to Slow; 3 skid rolls, 42% to crash" in road.state.question.prompt
    road.play(Answer("cancel"))
    assert road.battle().fighter("Skar").at == Point(5, 11)
    assert "Stay put" in road.options(skar)


def test_the_preview_changes_speed_and_a_standing_order_skips_it_for_safe_routes():
    road = Road()
    skar, axle = road.biker(at=(5, 11)), road.biker(name="Axle", at=(5, 21))
    road.type("move", skar, to="F6")
    assert road.state.question.choices["speed"] == "At Cruisin'"
    road.play(Answer("speed"))
    assert "Skar rides at Cruisin' for 6\"" in road.play(Answer("ride")).text
    road.state.orders[0]["routes"] = "risky"
    road.type("move", axle, to="F11")
    assert axle.at == Point(11, 21)


@pytest.mark.rule("bikers.limits")
def test_a_rider_neither_walks_charges_hides_nor_watches():
    road = Road()
    skar, ox = road.biker(), road.add(1, "Ox", (10, 10))
    for order in (Go(skar.id, Point(7, 10)), Charge(skar.id, ox.id), Hide(skar.id), Overwatch(skar.id)):
        with pytest.raises(RefusalError, match="Skar is not on foot"):
            road.play(order)


@pytest.mark.rule("bikers.limits")
def test_loot_is_only_picked_up_after_a_turn_spent_dismounting():
    road = Road()
    skar = road.biker()
    road.state.markers = [Marker(kind="loot", at=Point(9, 10))]
    road.ride(skar, (11, 10), SLOW)
    assert len(road.state.markers) == 1
    road.next_turn_of(0)
    road.play(Dismount(skar.id))
    assert not any("loot" in label for label in road.options(skar))
    road.next_turn_of(0)
    road.play(road.options(skar)["Pick up the loot at E6"].action)
    assert skar.tallies["loot"] == 1
    road.next_turn_of(0)
    road.play(Mount(skar.id, skar.id))
    assert (skar.mounted, skar.at) == (True, Point(11, 10))


@pytest.mark.rule("bikers.limits")
@pytest.mark.parametrize(("x", "faces", "condition"), [(10, (3,), "standing"), (10.5, (), "pinned")])
def test_a_pinned_rider_may_test_with_a_friend_within_four_inches(x, faces, condition):
    road = Road()
    skar = road.biker()
    road.add(0, "Axle", (x, 10))
    skar.condition = "pinned"
    road.next_turn_of(0, *faces)
    assert skar.condition == condition


@pytest.mark.rule("bikers.limits", "bikers.rear-platform")
def test_riders_set_up_with_their_passengers_and_use_no_tunnels_or_infiltration():
    riders = [Recruit(name=f"Rider {n}", type="biker", traits=("bike", "infiltration")) for n in range(7)]
    driver = Recruit(name="Axle", type="biker", traits=("bike", "rear-platform:Nit"))
    juves = [Recruit(name=name, type="juve") for name in ("Flea", "Nit")]
    gang = Force(
        name="Hogs", faction="bikers", fighters=(*riders, driver, *juves), perks=("classic.tunnels",)
    )
    rival = Force(name="Dogs", faction="orlock", fighters=(Recruit(name="Kane", type="leader"),))
    prepared = Engagement(forces=(gang, rival), ratings=(0, 0))
    state, events = CLASSIC.start(
        Setup("gang-fight", ("", ""), "cinder-foundry", prepared=prepared), SeededDice("1")
    )
    assert not {"classic.infiltration", "classic.tunnels"} & {event.rule for event in events}
    assert {each.name: each.carried_by for each in state.fighters if each.kind == "juve"} == {
        "Flea": None,
        "Nit": "a8",
    }


@pytest.mark.rule("bikers.rear-platform", "bikers.fall-off")
def test_a_passenger_jumps_off_at_any_point_for_a_hit_at_half_the_inches_moved():
    road = Road()
    skar = road.biker("rear-platform")
    nit = road.passenger(skar)
    road.play(Dismount(nit.id, Point(14, 14)))
    log = road.ride(skar, (25, 10), FAST, 1)
    assert 'after 9": a hit at S4' in log.text
    assert (nit.at.x, nit.mounted, skar.at.x) == (pytest.approx(14), False, 25)


@pytest.mark.rule("bikers.rear-platform")
def test_only_one_juve_climbs_on_and_he_goes_where_the_bike_goes():
    road = Road()
    skar = road.biker("rear-platform")
    nit, flea, ganger = (
        road.add(0, n, at, kind)
        for n, at, kind in [
            ("Nit", (5, 11.5), "juve"),
            ("Flea", (5, 8.5), "juve"),
            ("Vex", (3.5, 10), "ganger"),
        ]
    )
    with pytest.raises(RefusalError, match="Only a Juve"):
        road.play(Mount(ganger.id, skar.id))
    road.play(road.options(nit)["Climb on behind Skar"].action)
    with pytest.raises(RefusalError, match="platform is taken"):
        road.play(Mount(flea.id, skar.id))
    road.ride(skar, (20, 10), CRUISIN)
    assert (nit.at, nit.facing) == (Point(20, 10), 270)


def test_a_bike_leaves_by_the_exit_with_its_passenger():
    road = Road()
    skar = road.biker("rear-platform")
    nit = road.passenger(skar)
    road.state.exit = "north"
    with pytest.raises(RefusalError, match="cannot leave the table at"):
        road.play(Ride(skar.id, Point(10, 10), SLOW, leaves=True))
    road.play(road.options(skar)["Ride off the north edge"].action)
    road.play(Answer("ride"))
    assert (skar.left, nit.left) == (True, True)


def test_a_broken_rider_flees_on_his_bike():
    road = Road()
    skar = road.biker(at=(20, 10))
    road.add(1, "Ox", (24, 10))
    skar.broke_on = 0
    road.to_shooting(3, 3)
    assert skar.mounted
    assert 14 <= skar.at.x < 18


@pytest.mark.rule("bikers.skid-brake")
@pytest.mark.parametrize(
    ("speed", "skills", "risks"),
    [
        (CRUISIN, (), "1 skid roll, 0% to crash; 50% to lose his shot"),
        (CRUISIN, ("veteran-biker",), "1 skid roll, 0% to crash; 33% to lose his shot"),
        (FAST, (), "2 skid rolls, 31% to crash; 89% to lose his shot"),
        (FAST, ("veteran-biker",), "2 skid rolls, 3% to crash; 83% to lose his shot"),
    ],
)
def test_a_route_states_the_chance_that_its_skids_cost_the_shot(speed, skills, risks):
    road = Road()
    road.play(Ride(road.biker(*skills).id, Point(15, 10), speed, brake=Speed.STOPPED))
    assert road.state.question.prompt.endswith(f"{risks}.")
