import pytest

from tests.support.battle_ui import duel, labels, menu_of, saved, solo, stage, text_of, watch_maps
from tests.support.riding import Road


async def test_a_ride_is_plotted_in_private_and_ridden_once_confirmed(server, monkeypatch):
    ann, _ = await duel(server, force="bikers", enemy="bikers")
    await ann.press("Play by hand")
    scenes = watch_maps(monkeypatch)
    ride = next(each for each in menu_of(ann.menu, "main").options if "Ride to" in each.label)
    before = await saved(server)
    await ann.pick("main", ride.value)

    assert "to crash" in text_of(ann.menu)
    assert {"Ride", "Cancel"} <= set(labels(ann.menu))
    assert not any("Route for" in text_of(each) or "to crash" in text_of(each) for each in ann.public())
    assert sum(scene.route is not None for scene in scenes) == 1
    assert [each.at for each in (await saved(server)).state.fighters] == [
        each.at for each in before.state.fighters
    ]

    await ann.press("Ride", ann.menu)
    assert any(" rides at " in text_of(each) for each in ann.public())


async def test_an_impossible_route_is_refused_in_private_with_the_reason(server):
    ann, _ = await duel(server, force="bikers", enemy="bikers", board="gallows-market")
    state = (await saved(server)).state
    leader = next(each for each in state.fighters if each.leader and each.side == state.active)
    await ann.type("battle move", fighter=leader.name, to="E5 L2")
    assert "a bike cannot climb" in ann.told


async def test_a_cult_takes_group_orders_and_the_battle_is_fought_to_its_end(server):
    ann = await solo(server, "gang-fight", force="cyborgs", enemy="bikers")
    await ann.play_turn_by_group_orders()
    await ann.play_out()
    assert (await saved(server)).state.result
    assert any("Programming roll for Magnum" in text_of(each) for each in ann.public())


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"pace": "slow"}, "at Slow to F5; no skid rolls"),
        (
            {"pace": "cruisin", "then": "stop"},
            r"at Cruisin' to F5, braking to a standstill; 1 skid roll, 0%",
        ),
        ({"pace": "fast", "then": "stop"}, "at Fast to F5, braking to a standstill; 2 skid rolls, 31%"),
        ({"pace": "fast", "then": "brake to cruisin"}, "at Fast to F5, braking to Cruisin'; no skid rolls"),
        ({"then": "brake to slow"}, "at Cruisin' to F5, braking to Slow; no skid rolls"),
    ],
)
async def test_a_typed_move_names_a_speed_and_a_brake(server, options, shown):
    road = Road()
    road.biker(at=(5, 9))
    ann = await stage(server, road, "gang-fight")
    await ann.type("battle move", fighter="Skar", to="F5", **options)
    assert shown in ann.told
