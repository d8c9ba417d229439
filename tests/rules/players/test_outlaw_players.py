import pytest

from rules.bikers.actions import Ride
from rules.bikers.bikes import bike_of
from rules.classic.actions import Charge
from rules.classic.battle import Battle
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.cyborgs.boosts import Boost
from rules.cyborgs.servants import signal_at
from rules.players import make_player, play_group_order
from rules.simulate import simulate
from tests.support.arena import CLASSIC
from tests.support.riding import FAST, Road


def choice(road):
    return make_player("normal", "whim").choose(CLASSIC, road.state)


def test_a_rider_strikes_in_passing_at_one_he_outmatches():
    road = Road()
    road.biker()
    road.add(1, "Ox", (20, 10))
    ride = choice(road)
    assert isinstance(ride, Ride)
    assert (ride.attack, ride.victim, ride.speed) == ("hit-and-run", "Ox", FAST)


@pytest.mark.parametrize(("run", "charges"), [(8, True), (20, False)])
def test_nobody_slow_witted_grabs_at_a_speeding_bike(run, charges):
    road = Road()
    road.moving(road.biker(side=1, at=(10, 10)), FAST, run)
    road.add(0, "Magnum", (5, 10), "cyber-beast", ["buzz-saw"])
    assert isinstance(choice(road), Charge) == charges


def test_the_doctor_boosts_a_servant_who_is_fighting():
    road = Road()
    road.add(0, "Vesk", (5, 10), "evil-doctor")
    grist, ox = road.add(0, "Grist", (10, 10), "cyborg"), road.add(1, "Ox", (11, 10))
    grist.foes, ox.foes, road.state.phase = [ox.id], [grist.id], "shooting"
    assert choice(road) == Boost("Vesk", "Grist", raises=("ws",))


def opening(side):
    dice = SeededDice("opening")
    state, _ = CLASSIC.start(Setup("gang-fight", ("bikers", "cyborgs"), "cinder-foundry"), dice)
    while state.question or state.active != side:
        CLASSIC.play(state, state.to_act, CLASSIC.options(state)[-1].action, dice)
    return state, dice


def test_a_group_order_rides_every_bike_and_risks_no_skid():
    state, dice = opening(0)
    events = play_group_order(CLASSIC, state, 0, "rush", dice)
    assert all(bike_of(each).run for each in state.fighters if "bike" in each.extras)
    assert "bikers.skid-turn" not in {event.rule for event in events}
    assert state.question is None


def test_a_cult_sets_up_and_advances_with_its_zombies_in_range():
    state, dice = opening(1)
    zombies = [each for each in state.fighters if each.kind == "cyber-zombie"]
    assert not any(zombie.statuses for zombie in zombies)
    play_group_order(CLASSIC, state, 1, "advance", dice)
    assert all(signal_at(Battle(state), 1, zombie.at).reaches for zombie in zombies)


@pytest.mark.parametrize(
    ("scenario", "forces", "players"),
    [
        ("gang-fight", ("bikers", "cyborgs"), ("normal", "normal")),
        ("gang-fight", ("bikers", "cyborgs"), ("random", "normal")),
        ("scavengers", ("bikers", "cyborgs"), ("normal", "normal")),
        ("home-defence", ("bikers", "spyrer"), ("normal", "normal")),
    ],
)
def test_whole_battles_finish(scenario, forces, players):
    summary = simulate(scenario, forces, players)
    assert summary.finished == 1
    assert summary.rules["bikers.speed"]
