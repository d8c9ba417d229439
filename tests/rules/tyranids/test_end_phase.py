import pytest

from rules.gothic.boarding import boarding_actions
from rules.gothic.repairs import damage_control
from tests.support.swarm import Swarm

rule = pytest.mark.rule
NO_CRITICALS = (1, 1)


def alongside(damage=0, enemy_damage=0, *, boarded=False):
    """Unhurt and boarding, the Razorfiend's 10 hits match the Lunar's 8 hits and 2 turrets."""
    void = Swarm()
    ship = void.add(0, "razorfiend", (20, 60), damage=damage)
    enemy = void.enemy((23, 60), damage=enemy_damage)
    boarder, target = (enemy, ship) if boarded else (ship, enemy)
    void.state.active, boarder.turn.boarding = boarder.side, target.id
    return void, ship, enemy


@rule("tyranids.boarding")
def test_they_add_two_and_their_value_is_not_doubled():
    void, ship, enemy = alongside()
    log = void.run(boarding_actions, dice=(4, 4, *NO_CRITICALS))
    assert "10 against 10" in log.text
    assert (ship.hits, enemy.hits) == (10, 6)


@rule("tyranids.boarding")
@pytest.mark.parametrize(("again", "hits"), [(6, (10, 5)), (1, (8, 8))])
def test_a_low_die_is_rerolled_once_and_the_second_stands(again, hits):
    void, ship, enemy = alongside()
    void.run(boarding_actions, dice=(2, 5, again, *NO_CRITICALS))
    assert (ship.hits, enemy.hits) == hits


@rule("tyranids.boarding", "tyranids.crippled")
def test_they_defend_in_the_same_way_and_being_crippled_gives_the_enemy_nothing():
    void, ship, enemy = alongside(damage=5, boarded=True)
    log = void.run(boarding_actions, dice=(4, 1, 4, *NO_CRITICALS))
    assert "8 against 7" in log.text
    assert (ship.hits, enemy.hits) == (5, 7)


@rule("tyranids.all-is-lost")
@pytest.mark.parametrize(
    ("dice", "fate"),
    [((1, 1), "drifting"), ((1, 2), "blazing"), ((2, 2), "blazing"), ((2, 3, 1, 1, 1), "destroyed")],
)
def test_a_ship_destroyed_by_their_boarders_rolls_for_catastrophe_with_the_overkill(dice, fate):
    void, _, enemy = alongside(enemy_damage=5)
    # 4, +2 swarm, +2 for double the value and +2 crippled, against 3: 7 damage to a ship with 3 hits.
    blast = [1] * 4 * (fate == "destroyed")
    log = void.run(boarding_actions, dice=(4, 3, *dice, *blast))
    assert "+ 4 overkill" in log.text
    assert enemy.fate == fate


@rule("tyranids.all-is-lost")
def test_a_tyranid_ship_that_is_taken_is_only_a_drifting_hulk():
    void, ship, _ = alongside(damage=9, boarded=True)
    log = void.run(boarding_actions, dice=(6, 4, 1))
    assert (ship.fate, "tyranids.all-is-lost" in log.rules) == ("drifting", False)


def wounded(damage, *criticals, traits=(), **orders):
    void = Swarm(**orders)
    ship = void.add(0, "razorfiend", (20, 60), damage=damage, traits=traits)
    ship.criticals = list(criticals)
    void.enemy(damage=3)
    return void, ship


@rule("tyranids.regeneration")
@pytest.mark.parametrize(
    ("criticals", "sixes", "first", "hits", "left"),
    [
        ((), 0, "criticals", 6, []),
        ((), 3, "criticals", 7, []),
        (("port",), 1, "criticals", 6, []),
        (("port",), 1, "hit", 7, ["port"]),
        (("port", "prow"), 3, "criticals", 7, []),
        (("port", "prow"), 2, "hit", 7, ["prow"]),
        (("bridge",), 2, "criticals", 7, ["bridge"]),
    ],
)
def test_each_six_mends_a_critical_or_the_one_hit(criticals, sixes, first, hits, left):
    void, ship = wounded(4, *criticals, regeneration=first)
    void.run(damage_control, dice=[6] * sixes + [5] * (6 - sixes))
    assert (ship.hits, ship.criticals) == (hits, left)


@rule("tyranids.regeneration")
def test_it_heals_in_the_enemys_end_phase_too_and_never_beyond_its_hits():
    void, ship = wounded(1, "port")
    void.shooting(1).end_turn(6, 6, *[1] * 7)
    assert (ship.hits, ship.criticals) == (10, [])
    ship.criticals = ["port"]
    void.run(damage_control, dice=[6] * 10)
    assert ship.hits == 10


@rule("tyranids.regeneration", "tyranids.crippled")
def test_a_regrown_hit_can_lift_it_out_of_being_crippled():
    void, ship = wounded(5)
    void.run(damage_control, dice=(6, 1, 1, 1, 1))
    assert not ship.crippled


@rule("tyranids.regeneration", "tyranids.accelerated-healing")
@pytest.mark.parametrize(("traits", "dice"), [((), 4), (("tyranids.accelerated-healing",), 7)])
def test_a_blast_marker_halves_the_dice_unless_its_healing_is_accelerated(traits, dice):
    void, ship = wounded(3, traits=traits)
    void.blast((18, 60))
    void.run(damage_control, dice=[1] * (dice - 1) + [6])
    assert ship.hits == 8
