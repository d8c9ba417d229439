import pytest

from rules.core.dice import ScriptedDice
from rules.core.errors import RefusalError
from rules.core.events import Referee
from rules.core.geometry import Point
from rules.core.measure import gap
from rules.modern.actions import Aim, Place
from rules.water_guild.table_attacks import tentacle_attack
from rules.water_guild.table_words import Victim
from tests.support.pond import Duel, gun
from tests.support.survey import floor

rule = pytest.mark.rule


def lairs(pond):
    return [each for each in pond.state.others if each.role == "lair" and each.present]


@rule("water_guild.tentacle-attack", "modern.lairs")
@pytest.mark.parametrize(
    ("away", "die", "strikes"),
    [
        (0, 1, True),
        (3, 3, False),
        (3, 4, True),
        (2.9, 3, True),
        (6, 5, False),
        (6, 6, True),
        (6.01, None, False),
    ],
)
def test_its_reach_on_the_board_and_at_a_table(away, die, strikes):
    faces = [die] * bool(die) + [1, 1] * strikes
    duel = Duel(gun(), away=30)
    duel.tentacle((5, 22 + away))
    board = duel.play(Aim("Kane"), *faces).text
    referee = Referee(dice := ScriptedDice(faces))
    tentacle_attack(referee, "Tentacle 1", Victim("Kane"), away, {})
    assert ("lashes" in board, any("lashes" in each.text for each in referee.events)) == (strikes, strikes)
    assert (not dice.left, duel.kane.prone) == (True, False)


@rule("water_guild.tentacle-attack")
def test_it_strikes_at_the_end_of_a_move_and_each_one_rolls_once_an_activation():
    duel = Duel(away=30, kane={"w": 4, "gear": ["light-carapace"]})
    duel.tentacle((13, 21))
    duel.tentacle((9, 27.5))
    log = duel.go((9, 21), 4, 3, 2, 5, 1)
    assert "needs 2+ (S6 against T3)" in log.text
    assert "Save: needs 6+" in log.text
    assert (duel.kane.wounds, duel.kane.at.x) == (1, pytest.approx(8))
    assert "gropes" not in duel.go((10, 22)).text


@rule("water_guild.tentacle-attack")
def test_it_can_strike_between_two_moves_and_reach_an_upper_floor():
    duel = Duel(away=30)
    duel.tentacle((10, 27.5))
    assert '5.5" away' in duel.go((15, 21), 1, pace="double").text
    duel = Duel(gun(), away=30, terrain={"floors": [floor(2, 18, 6, 6)]})
    duel.kane.at = Point(5, 21, 3)
    duel.tentacle((5, 26))
    assert '5" away: needs 6+' in duel.play(Aim("Kane"), 1).text


@rule("water_guild.tentacle-wounds", "modern.lairs")
def test_it_is_hard_to_hit_has_three_wounds_and_goes_to_its_destroyer():
    duel = Duel(gun(strength=4, damage=2), away=30)
    tentacle = duel.tentacle((14, 21))
    log = duel.shoot(6, 2, 4, target="t1")
    assert "needs 6+ (BS 4+, -2 half submerged)" in log.text
    assert "(S4 against T4)" in log.text
    assert (tentacle.wounds, tentacle.condition) == (1, "standing")
    duel.again()
    assert "needs 6+ (WS 4+, -2 half submerged)" in duel.charge(6, 6, 1, 5, target="t1").text
    assert not lairs(duel)
    assert "Reds place Tentacle 1" in duel.settle("round", 1, 2).text
    assert [each.wounds for each in lairs(duel)] == [3]


@rule("water_guild.tentacle-placement")
def test_each_player_places_one_a_round_until_six_are_out():
    duel, counts = Duel(), []
    duel.state.tallies["tentacles"] = 0
    for _ in range(4):
        duel.settle("round", 2, 1)
        counts.append(len(lairs(duel)))
    assert counts == [2, 4, 6, 6]
    assert all(gap(each.at, fighter.at) > 6 for each in lairs(duel) for fighter in duel.state.fighters)


@rule("water_guild.tentacle-placement")
def test_where_a_player_may_place_one():
    duel = Duel(terrain={"floors": [floor(30, 2, 6, 6)]})
    duel.state.tallies["tentacles"], duel.state.orders[0]["tentacles"] = 5, "hand"
    duel.settle("round", 2, 1)
    for at in ((5, 28), (33, 5, 3), (24, 47)):
        with pytest.raises(RefusalError, match="will not do"):
            duel.play(Place("t1", Point(*at)))
    duel.play(Place("t1", Point(5, 28.01)))
    assert [each.at for each in lairs(duel)] == [Point(5, 28.01)]
