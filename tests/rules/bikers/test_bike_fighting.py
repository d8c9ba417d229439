import pytest

from rules.bikers.actions import Repair, Ride
from rules.bikers.bikes import BIKE_OUT, bike_of
from rules.bikers.courses import Plotter
from rules.bikers.menus import drive_by_on
from rules.bikers.prospects import ride_to
from rules.classic.actions import Charge, Go, Shoot
from rules.classic.codex import codex
from rules.classic.muster import arm
from rules.core.dice import SeededDice
from rules.core.engine import Answer, Concede, EndTurn
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.spyrer.defences import SPRUNG, new_counter
from tests.support.arena import CLASSIC
from tests.support.riding import CRUISIN, FAST, SLOW, Road


def under_fire(speed=SLOW, weapon="lasgun", traits=(), bike=(), kind="ganger", run=0):
    """Kane is 15" from Skar, at long range for a lasgun, and it is his shooting phase."""
    road = Road()
    skar = road.moving(road.biker(*bike, at=(21, 10), side=1), speed, run)
    kane = road.add(0, "Kane", (5, 10), kind, [weapon] if weapon else [], traits)
    road.state.phase = "shooting"
    return road, kane, skar


def shoot(road, *faces, **more):
    return road.play(Shoot("Kane", "Skar", 0, **more), *faces)


@pytest.mark.rule("bikers.speed")
@pytest.mark.parametrize(("speed", "needs"), [(SLOW, 4), (CRUISIN, 5), (FAST, 6)])
def test_speed_makes_a_bike_harder_to_hit_in_place_of_the_rapid_target_rule(speed, needs):
    road, _, _ = under_fire(speed, run=8 * speed)
    assert f"needs {needs}+" in shoot(road, 2).text


@pytest.mark.rule("bikers.speed", "bikers.sharpshooter", "bikers.gunner")
@pytest.mark.parametrize(
    ("speed", "weapon", "skills", "outcome"),
    [
        (SLOW, "stub-gun", (), "needs 4+"),
        (CRUISIN, "stub-gun", (), "needs 5+"),
        (FAST, "stub-gun", (), "needs 5+"),
        (FAST, "stub-gun", ("sharpshooter",), "needs 4+"),
        (CRUISIN, "frag-grenades", (), "needs 5+"),
        (FAST, "frag-grenades", (), None),
        (SLOW, "lasgun", (), None),
        (SLOW, "lasgun", ("gunner",), "needs 4+"),
        (CRUISIN, "lasgun", ("gunner",), "needs 5+"),
        (FAST, "lasgun", ("gunner",), None),
    ],
)
def test_what_a_rider_may_fire_and_what_he_needs(speed, weapon, skills, outcome):
    road = Road()
    skar = road.moving(road.biker(*skills, weapons=[weapon]), speed)
    road.add(1, "Ox", (12, 10))
    road.state.phase = "shooting"
    shots = [option.detail for label, option in road.options(skar).items() if label.startswith("Shoot")]
    assert [outcome in detail for detail in shots] == ([True] if outcome else [])


@pytest.mark.rule("bikers.hit-location", "bikers.bike-injury")
@pytest.mark.parametrize(
    ("faces", "toughness", "condition"),
    [((4, 1, 3, 4), "T5", "standing"), ((4, 1, 4, 4), "T5", "pinned"), ((5, 1), "T3", "pinned")],
)
def test_a_hit_strikes_the_bike_on_1_to_4_and_the_rider_then_tests_leadership(faces, toughness, condition):
    road, _, skar = under_fire()
    assert f"S3 against {toughness}" in shoot(road, 4, *faces).text
    assert skar.condition == condition


@pytest.mark.rule("bikers.hit-location")
@pytest.mark.parametrize(("second", "rolls"), [(3, (1,)), (4, (1, 1))])
def test_an_area_weapon_also_hits_the_other_on_4(second, rolls):
    road, kane, _ = under_fire(weapon="frag-grenades")
    kane.at = Point(15, 10)
    log = shoot(road, 4, 5, second, *rolls)
    assert "To wound Skar:" in log.text
    assert ("To wound Skar's bike" in log.text) == (second == 4)


@pytest.mark.rule("bikers.called-shot")
@pytest.mark.parametrize(("traits", "needs"), [((), 6), (("crack-shot",), 4)])
def test_a_called_shot_is_at_minus_two_and_hits_only_the_rider(traits, needs):
    road, kane, skar = under_fire(traits=traits)
    option = road.options(kane)["Shoot Skar: lasgun, at the rider"]
    log = road.play(option.action, needs, 1, *[6] * (needs == 6))
    assert f"needs {needs}+" in log[0].text
    assert "bikers.hit-location" not in log.rules
    assert skar.condition == "pinned"


@pytest.mark.rule("bikers.called-shot")
def test_a_heavy_weapon_cannot_make_a_called_shot():
    road, _, _ = under_fire(weapon="heavy-stubber", kind="heavy")
    with pytest.raises(RefusalError, match="cannot be aimed like that"):
        shoot(road, aim="bikers.called-shot")


@pytest.mark.rule("bikers.rear-platform")
@pytest.mark.parametrize(("facing", "struck"), [(270, "Skar"), (90, "Nit")])
def test_a_hit_on_the_riders_strikes_the_nearer(facing, struck):
    road, _, skar = under_fire(bike=["rear-platform"])
    skar.facing = facing
    road.passenger(skar)
    assert f"{struck} is pinned" in shoot(road, 4, 5, 1).text


@pytest.mark.rule("bikers.rear-platform")
def test_a_passenger_fires_only_to_the_rear():
    road = Road()
    nit = road.passenger(road.biker("rear-platform", at=(15, 10)))
    road.add(1, "Ahead", (19, 10))
    road.add(1, "Behind", (8, 10))
    road.to_shooting()
    assert [label for label in road.options(nit) if "Shoot" in label] == ["Shoot Behind: autopistol"]


def last_wound(*faces):
    road, _, skar = under_fire(FAST)
    bike_of(skar).wounds = 1
    shoot(road, 6, 1, 6, 1, *faces, 6)
    return road, skar


@pytest.mark.rule("bikers.bike-injury")
@pytest.mark.parametrize(("die", "facing"), [(2, 225), (3, 270), (5, 315)])
def test_a_flesh_wound_swerves_a_bike_and_leaves_it_slow(die, facing):
    road, skar = last_wound(1, die, 3, 3)
    assert (skar.facing, bike_of(skar).speed) == (facing, SLOW)
    road.next_turn_of(1)
    with pytest.raises(RefusalError, match="can only go at Slow"):
        road.ride(skar, (21, 15), CRUISIN)


@pytest.mark.rule("bikers.bike-injury")
def test_a_bike_that_is_out_takes_its_rider_with_it():
    _, skar = last_wound(6)
    assert (skar.condition, skar.tallies[BIKE_OUT], skar.taken_out_by) == ("out", 1, "Kane")


@pytest.mark.rule("bikers.bike-injury")
@pytest.mark.parametrize(("die", "condition"), [(1, "limping"), (5, "down"), (6, "out")])
def test_a_rider_stays_by_a_downed_bike_and_a_turns_work_earns_it_a_recovery_roll(die, condition):
    road, skar = last_wound(2)
    road.next_turn_of(1)
    assert not skar.mounted
    with pytest.raises(RefusalError, match='will not go more than 1" from the bike'):
        road.play(Go(skar.id, Point(23.5, 10)))
    road.play(Repair(skar.id))
    road.play(EndTurn(), die)
    assert bike_of(skar).condition == condition
    road.next_turn_of(1)
    assert ("Get back on the bike" in road.options(skar)) == (die == 1)


@pytest.mark.rule("bikers.bike-injury")
@pytest.mark.parametrize(("die", "lost"), [(3, False), (4, True)])
def test_a_bike_still_down_at_the_end_rolls_as_a_fighter_does(die, lost):
    road, skar = last_wound(2)
    road.play(Concede(), die, *[1] * len(road.state.fighters))
    assert (BIKE_OUT in skar.tallies) == lost


def hit_and_run(road, skar, speed, *faces):
    road.type("charge", skar, target="Ox")
    while speed.label not in road.state.question.prompt:
        road.play(Answer("speed"))
    return road.play(Answer("ride"), *faces)


@pytest.mark.rule("bikers.hit-and-run", "bikers.speed", "bikers.hit-and-run-expert")
@pytest.mark.parametrize(
    ("speed", "skills", "score", "strength"),
    [(SLOW, (), 7, 4), (CRUISIN, (), 7, 5), (FAST, (), 8, 6), (FAST, ("hit-and-run-expert",), 9, 7)],
)
def test_a_hit_and_run_is_one_die_each_with_the_charge_and_speed_bonuses(speed, skills, score, strength):
    road = Road()
    skar, ox = road.biker(*skills, weapons=["club"], a=2), road.add(1, "Ox", (10, 10), a=2)
    log = hit_and_run(road, skar, speed, 3, score - 4, 1)
    assert f"Skar scores {score}" in log.text
    assert f"S{strength} against T3" in log.text
    assert skar.at.x > ox.at.x + 1
    assert skar.foes == ox.foes == []


@pytest.mark.rule("bikers.hit-and-run")
def test_only_the_victim_parries_and_the_rider_does_nothing_more_that_turn():
    road = Road()
    skar = road.biker(weapons=["sword", "autopistol"])
    road.add(1, "Ox", (10, 10), weapons=["sword"])
    log = hit_and_run(road, skar, CRUISIN, 6, 5, 4)
    assert "Ox parries: Skar's 6 becomes 4" in log.text
    assert "Skar parries" not in log.text
    with pytest.raises(RefusalError, match="made a hit-and-run this turn and cannot shoot"):
        road.type("shoot", skar, target="Ox")


@pytest.mark.rule("bikers.hit-and-run")
def test_a_hit_and_run_goes_with_the_charges_and_needs_a_route():
    road = Road()
    skar, vex = road.biker(), road.add(0, "Vex", (5, 20))
    road.add(1, "Ox", (10, 10))
    road.add(1, "Lug", (36, 10))
    with pytest.raises(RefusalError, match='Lug is 30" away; Skar\'s bike covers 24"'):
        road.type("charge", skar, target="Lug")
    road.play(Go(vex.id, Point(6, 20)))
    with pytest.raises(RefusalError, match="go with the charges"):
        road.type("charge", skar, target="Ox")


@pytest.mark.rule("bikers.rear-platform")
def test_a_passenger_joins_a_hit_and_run_and_falls_off_on_a_fumble():
    road = Road()
    skar = road.biker("rear-platform")
    nit = road.passenger(skar)
    road.add(1, "Ox", (10, 10))
    log = hit_and_run(road, skar, SLOW, 3, 4, 1, 2, 1, 1)
    assert "Nit fumbles, and falls off" in log.text
    assert not nit.mounted


@pytest.mark.rule("bikers.spiked-hubs")
def test_spiked_hubs_hit_a_victim_who_does_not_roll_under_his_initiative():
    road = Road()
    skar, ox = road.biker("spiked-hubs"), road.add(1, "Ox", (10, 10), traits=["carapace-armour"], i=3, w=3)
    log = hit_and_run(road, skar, SLOW, 3, 2, 5, 5, 3, 4)
    assert "needs 2 or less (under I3)" in log.text
    assert "(S5 against T3)" in log.text
    assert "needs 6+ (save 4+, -2" in log.text
    assert ox.wounds == 1


@pytest.mark.rule("bikers.drive-by")
def test_rider_and_passenger_shoot_during_the_move_at_a_further_minus_one():
    road = Road()
    skar = road.biker("rear-platform", weapons=["stub-gun"])
    nit = road.passenger(skar, ["stub-gun"])
    road.add(1, "Ox", (15, 12))
    with pytest.raises(RefusalError, match="takes Cruisin' or Fast"):
        road.ride(skar, (10, 10), SLOW, attack="drive-by")
    log = road.ride(skar, (25, 10), FAST, 2, 2, attack="drive-by")
    assert "Skar fires stub gun at Ox: needs 6+ (BS3, -1 riding at Fast, -1 drive-by)" in log.text
    assert "Nit fires stub gun at Ox: needs 7" in log.text
    assert skar.at == Point(25, 10)
    road.to_shooting()
    assert not any("Shoot" in label for label in road.options(nit))


@pytest.mark.rule("bikers.overrun")
def test_an_overrun_needs_more_than_ten_inches():
    road = Road()
    skar = road.biker()
    road.add(1, "Ox", (10, 10))
    assert "bikers.overrun" not in road.ride(skar, (15, 10), CRUISIN).rules


@pytest.mark.rule("bikers.overrun")
def test_each_later_fighter_dives_more_easily_and_a_hit_hurts_both():
    road = Road()
    skar = road.biker()
    first, second, _, fourth = (road.add(1, f"No {n}", (8 + 4 * n, 10), w=4) for n in range(4))
    hit = (2, 4, 1)
    log = road.ride(skar, (25, 10), FAST, 4, *hit, 4, 5, 6, *hit)
    needs = [event.text.split("needs ")[1][0] for event in log if "dives" in event.text]
    assert needs == ["3", "4", "5", "5"]
    assert "(S5 against T3)" in log.text
    assert "To wound Skar's bike: needs 6+ (S3 against T5)" in log.text
    assert (first.wounds, second.wounds, fourth.wounds, skar.wounding_hits) == (1, 5, 1, 2)
    assert 1 <= abs(second.at.y - 10) <= 2


def test_every_ride_that_the_menu_offers_does_what_it_says():
    wanted = {"Hit-and-run on Ox": "in passing", "Run down Ox": "dives", "Drive-by on Ox": "-1 drive-by"}
    for label, words in wanted.items():
        road = Road()
        skar = road.biker()
        road.add(1, "Ox", (14, 12))
        road.play(road.options(skar)[label].action)
        events = CLASSIC.play(road.state, 0, Answer("ride"), SeededDice(label))
        assert any(words in event.text for event in events)


def charged(run, *faces):
    road = Road()
    skar = road.moving(road.biker(at=(10, 10), side=1, weapons=["sword"]), CRUISIN, run)
    kane = road.add(0, "Kane", (5, 10), w=4)
    return road, kane, skar, road.play(Charge(kane.id, skar.id), *faces)


@pytest.mark.rule("bikers.charged")
@pytest.mark.parametrize(
    ("run", "faces", "fights"), [(10, (), True), (11, (2,), True), (11, (3, 2, 4), False)]
)
def test_charging_a_speeding_bike_takes_a_roll_under_initiative(run, faces, fights):
    _, kane, _, _ = charged(run, *faces)
    assert bool(kane.foes) == fights
    assert kane.wounds == (5 if fights else 1)


@pytest.mark.rule("bikers.charged")
def test_a_charged_rider_fights_at_minus_one_and_nobody_stays_engaged():
    road, kane, skar, _ = charged(5)
    log = road.play(EndTurn(), 2, 4, 2)
    assert "Skar scores 6 (best die 4, WS3, -1 on a bike)" in log.text
    assert kane.foes == skar.foes == []


@pytest.mark.rule("bikers.charged")
def test_if_the_rider_cannot_fight_the_bike_is_hit_once_an_attack():
    road, kane, skar, _ = charged(5)
    kane.profile, skar.condition = kane.profile.plus({"a": 1}), "down"
    road.moving(skar, 0)
    log = road.play(EndTurn(), 1, 1)
    assert log.text.count("To wound Skar's bike") == 2
    assert skar.condition == "down"


@pytest.mark.rule("bikers.skills")
def test_the_bike_skills_table():
    names = [codex().traits[codex().tables["bike-skills"].row(die)].name for die in range(1, 7)]
    assert names == ["Veteran Biker", "Sharpshooter", "Gunner", "Hit-and-Run Expert", "Mechanic", "Tinkerer"]


def test_a_sentry_gun_fires_on_a_fast_bike_at_minus_two():
    road = Road()
    skar = road.biker()
    gun = new_counter(1, road.add(1, "Sleeper", (40, 40), "orrus"))
    gun.at, gun.condition, gun.overwatch = Point(12, 14), "standing", True
    gun.used.append(SPRUNG)
    gun.weapons.append(arm("boltgun"))
    road.state.fighters.append(gun)
    log = road.ride(skar, (29, 10), FAST, 2)
    shot = next(event for event in log if event.rule == "spyrer.sentry-gun")
    assert [str(modifier) for modifier in shot.modifiers] == ["+1 short range", "-2 target at Fast"]
    assert skar.at == Point(29, 10)


def test_overwatch_that_pins_a_rider_ends_his_ride_and_leaves_the_bike_out_of_control():
    road = Road()
    skar, ox = road.biker(), road.add(1, "Ox", (30, 12), weapons=["lasgun"])
    ox.overwatch = True
    road.ride(skar, (25, 10), FAST, 5, 5, 1)
    assert skar.at.x < 25
    assert "out of control at Fast" in road.next_turn_of(0, 1, 1, 1, 1).text


def test_a_web_on_a_rider_downs_him_and_his_bike_goes_waaay_out_of_control():
    road, kane, skar = under_fire(CRUISIN, None, kind="malcadon")
    kane.at = Point(16, 10)
    log = road.type("shoot", kane, 5, 5, 6, 6, 1, 3, target="Skar")
    assert "Entangled, and down" in log.text
    assert "waaay out of control at Cruisin'" in road.next_turn_of(1, 5, 2).text
    assert skar.at == pytest.approx(Point(21, 12))


def test_a_web_pistol_does_nothing_to_a_bike_but_a_webbed_rider_loses_control():
    road, kane, _ = under_fire(weapon="web-pistol")
    kane.at = Point(17, 10)
    assert "does nothing to Skar's bike" in shoot(road, 5, 1, 3, 3).text
    kane.turn.shots.clear()
    shoot(road, 5, 5)
    assert "is out of control at Slow" in road.next_turn_of(1, 1, 1, 1, 2).text


def test_a_rider_with_a_victim_in_reach_is_listed_before_those_who_would_end_the_charges():
    road = Road()
    road.biker()
    road.add(1, "Ox", (20, 10))
    assert CLASSIC.models(road.state)[0].name == "Skar"


@pytest.mark.rule("bikers.drive-by")
def test_a_route_promises_the_drive_by_that_the_closest_target_rule_allows():
    road = Road()
    skar = road.biker(weapons=["stub-gun"])
    road.add(1, "Ox", (20, 11))
    far = road.add(1, "Gar", (22, 11))
    shown = road.play(Ride(skar.id, Point(15, 10), CRUISIN, attack="drive-by", victim=far.id))
    assert "Skar fires at Ox on the way, needing 6" in shown.text
    assert "Skar fires stub gun at Ox: needs 6+" in road.play(Answer("ride"), 2).text


def test_the_menu_offers_no_drive_by_where_the_ride_ends_with_a_better_shot():
    road = Road()
    skar = road.biker(weapons=["stub-gun"])
    ox, plotter = road.add(1, "Ox", (22, 12)), Plotter(road.battle(), skar)
    short, past = (ride_to(plotter, Point(x, 10), [FAST]) for x in (17, 28))
    assert drive_by_on(plotter, ox, [short]) is None
    assert drive_by_on(plotter, ox, [short, past])[0].ride.to == Point(28, 10)


def test_a_passenger_does_not_take_a_place_among_the_menus_three_victims():
    road = Road()
    skar = road.biker()
    road.passenger(road.biker("rear-platform", side=1, name="Axle", at=(12, 10)))
    road.add(1, "Ox", (14, 13))
    road.add(1, "Gar", (16, 7))
    assert {f"Hit-and-run on {name}" for name in ("Axle", "Ox", "Gar")} <= road.options(skar).keys()
