import pytest

from rules.core.engine import Answer
from rules.gothic.battle import in_contact
from rules.gothic.state import BattleState
from rules.simulate import simulate
from tests.support.swarm import FAIL, Swarm
from tests.support.void import EAST, NORTH

rule = pytest.mark.rule
BOARD, DRIFT = "tyranids.instinct-board", "tyranids.instinct-drift"
CARRIER = ["cruiser-prow-torpedoes", "cruiser-dorsal-launch-bay", "side-launch-bays", "solar-vanes"]
MIXED = ["cruiser-prow-pyro-acid", "cruiser-dorsal-bio-plasma", "side-pyro-acid", "solar-vanes"]


def stray(kind="razorfiend", *enemies, fittings=None, **orders):
    """With no Hive Ship it takes no test. A Razorfiend moves 12.5 to 25 cm, and turns 45° after 10."""
    void = Swarm(**orders)
    ship = void.add(0, kind, (20, 60), fittings=fittings)
    return void, ship, *(void.enemy(at, NORTH) for at in enemies)


@rule(BOARD)
@pytest.mark.parametrize(
    ("at", "boards"),
    [
        ((48.1, 60), True),
        ((48.3, 60), False),
        ((29.4, 60), True),
        ((26, 60), False),
        ((40, 70), True),
        ((30, 75), False),
        ((10, 60), False),
    ],
)
def test_it_boards_only_what_a_normal_move_can_end_beside(at, boards):
    void, ship, enemy = stray("razorfiend", at)
    log = void.begin_turn()
    assert (BOARD in log.rules, DRIFT in log.rules) == (boards, not boards)
    assert (ship.turn.boarding == enemy.id, in_contact(ship, enemy), ship.order) == (boards, boards, None)


@rule(BOARD)
def test_it_boards_the_nearest_that_it_can_reach_holds_its_fire_and_fights_in_the_end_phase():
    void, _, _, far, near = stray("razorfiend", (20, 68), (44, 60), (38, 54))
    void.begin_turn()
    void.to_shooting()
    void.end_turn(4, 4, 1, 1)
    assert (near.hits, far.hits) == (6, 8)


@rule(BOARD)
def test_blast_markers_can_put_a_ship_out_of_reach_and_a_hulk_is_no_prey():
    void, ship, _, hulk = stray("razorfiend", (46, 60), (38, 56))
    hulk.fate, hulk.hits = "drifting", 0
    void.blast((20, 62))
    assert BOARD not in void.begin_turn().rules
    assert ship.at.x == 32.5


@rule(BOARD)
def test_it_uses_a_gravity_wells_free_turn_to_get_there():
    void, ship, enemy = stray("razorfiend", (30, 75))
    void.feature("planet", (20, 80), radius=8, well=15)
    void.begin_turn()
    assert ship.turn.boarding == enemy.id


@rule(BOARD)
def test_by_the_tables_edge_it_turns_hard_to_use_up_its_least_move():
    void = Swarm()
    ship = void.add(0, "prowler", (171.44, 54.04), 135.2)
    enemy = void.enemy((178.48, 58.7), kind="retribution")
    void.begin_turn(*FAIL)
    assert ship.turn.boarding == enemy.id


@rule(BOARD, "tyranids.massive-claws")
def test_its_claws_strike_on_the_way_in():
    void, ship, enemy = stray("terrifex", (40, 60))
    void.begin_turn(4, 4, 1, 1, 1, 1)
    assert (enemy.hits, ship.turn.boarding, ship.turn.latched) == (6, enemy.id, enemy.id)


@rule(BOARD, DRIFT)
def test_a_squadron_is_judged_ship_by_ship_and_keeps_together_where_it_can():
    void = Swarm()
    first, second, third = void.squadron(0, "prowler", [(40, 60), (28, 60), (16, 60)])
    enemy = void.enemy((66, 60))
    void.begin_turn(*FAIL)
    assert [ship.turn.boarding for ship in (first, second, third)] == [enemy.id, "", ""]
    assert len(void.battle().formation(void.unit(first))) == 3


@rule(DRIFT)
@pytest.mark.parametrize(
    ("kind", "damage", "moves"), [("razorfiend", 0, 12.5), ("razorfiend", 5, 10), ("escort-drone", 0, 7.5)]
)
def test_with_nothing_to_board_it_moves_half_speed_straight_ahead(kind, damage, moves):
    void, ship, _ = stray(kind, (100, 100))
    ship.hits -= damage
    void.begin_turn()
    assert (ship.at.x, ship.at.y, ship.heading) == (20 + moves, pytest.approx(60), EAST)


@rule(DRIFT, "tyranids.targeting")
def test_each_weapon_fires_at_its_own_nearest_ship_whatever_a_vanguard_drone_has_spotted():
    void, _, port, starboard, spotted = stray("pyroclaster", (30, 40), (30, 82), (30, 88))
    void.add(0, "vanguard-drone", (20, 98), 180, fittings=["escort-tentacles"])
    void.wave(1, "torpedoes", (40, 60), 6)
    void.begin_turn(1, 1)
    log = void.to_shooting(*[1] * 9)
    assert f"pyro-acid 12 at {port.name} (" in log.text
    assert f"pyro-acid 4 at {starboard.name} (" in log.text
    assert spotted.name not in log.text


@rule(DRIFT)
def test_batteries_fire_first_unless_the_player_sets_the_order():
    void, _, _ = stray("tyranid-cruiser", (32.5, 50), fittings=MIXED)
    void.begin_turn()
    text = void.to_shooting(*[1] * 8).text
    assert text.index("pyro-acid") < text.index("bio-plasma")
    void, _, enemy = stray("tyranid-cruiser", (32.5, 50), fittings=MIXED, instinct="weapons")
    void.begin_turn()
    void.to_shooting()
    text = void.play(Answer(f"{enemy.id}/lance"), *[1] * 8).text
    assert text.index("bio-plasma") < text.index("pyro-acid")


@rule(DRIFT)
def test_it_reloads_with_no_test_unless_it_is_braced_or_boarding():
    for at, braced, loaded in (((100, 60), False, True), ((100, 60), True, False), ((40, 60), False, False)):
        void, ship, _ = stray("tyranid-cruiser", at, fittings=CARRIER)
        ship.tubes_loaded = ship.bays_loaded = False
        ship.order = "brace" if braced else None
        void.begin_turn()
        assert (ship.tubes_loaded, ship.bays_loaded) == (loaded, loaded)


@rule(DRIFT)
@pytest.mark.parametrize(
    ("ship_at", "wave_at", "launched"),
    [
        ((50, 60), None, ["assault spores", "boarding torpedoes"]),
        ((53, 60), None, []),
        ((32, 45), None, ["assault spores"]),
        ((100, 60), (32, 72), ["assault spores"]),
        ((100, 60), (32, 90), []),
    ],
)
def test_it_launches_only_what_will_attack_in_this_ordnance_phase(ship_at, wave_at, launched):
    void, ship, _ = stray("tyranid-cruiser", ship_at, fittings=CARRIER)
    if wave_at:
        void.wave(1, "bombers", wave_at, 2)
    void.begin_turn()
    void.to_shooting()
    assert sorted(wave.kind.name for wave in void.state.waves if wave.source == ship.id) == launched


@rule(BOARD, DRIFT)
def test_a_battle_saved_between_two_instinctive_moves_goes_on_as_if_it_had_not_been():
    def finish(*, saved):
        void, first, _ = stray("razorfiend", (40, 60), instinct="ask")
        second, third = (void.add(0, "razorfiend", (20, y)) for y in (20, 100))
        void.begin_turn()
        void.play(Answer(second.unit))
        assert [each.turn.moved for each in (first, second, third)] == [False, True, False]
        if saved:
            void.state = BattleState.model_validate_json(void.state.model_dump_json())
        void.play(Answer(first.unit))
        return void.state

    state = finish(saved=True)
    assert state == finish(saved=False)
    assert (state.ships["A"].turn.boarding, state.ships["C"].at.x, state.ships["D"].at.x) == ("B", 32.5, 32.5)


def test_both_instincts_are_counted_in_simulated_cruiser_clashes():
    summary = simulate("cruiser-clash", ("tyranids", "imperial"), games=6)
    assert summary.finished == 6
    assert summary.rules[BOARD]
    assert summary.rules[DRIFT]
