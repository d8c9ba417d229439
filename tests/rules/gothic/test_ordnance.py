"""Torpedoes, attack craft, mines and the turrets that meet them."""

import pytest

from rules.gothic.actions import Direct, Launch, Leg
from rules.gothic.damage import critical
from tests.support.void import EAST, NORTH, WEST, Void, course, duel

rule = pytest.mark.rule


def inbound(kind, strength, target="murder", heading=NORTH, **fields):
    """Side 0's ordnance, 10 cm west of side 1's ship and flying east."""
    void, _, enemy = duel(enemy=target, at=(100, 30), heading=heading)
    return void, void.wave(0, kind, (90, 30), strength, **fields), enemy


@rule("gothic.ordnance", "gothic.torpedoes", "gothic.launching")
def test_torpedoes_leave_the_base_and_run_straight_in_both_sides_turns():
    void, _, _ = duel()
    void.shooting().play(Launch("A", "torpedoes"))
    (salvo,) = void.state.waves
    assert (salvo.strength, salvo.at.x) == (6, pytest.approx(51.6))
    void.end_turn()
    assert salvo.at[:2] == pytest.approx((81.6, 60))
    void.end_turn()
    assert salvo.at[:2] == pytest.approx((111.6, 60))


@rule("gothic.torpedoes")
@pytest.mark.parametrize(("at", "heading"), [((80, 50), 71.57), ((55, 20), 45)])
def test_torpedoes_are_aimed_within_the_arc_of_their_tubes(at, heading):
    void, _, _ = duel(at=at)
    void.shooting().play(Launch("A", "torpedoes", "B"))
    assert void.state.waves[0].heading == pytest.approx(heading, abs=0.01)


@rule("gothic.torpedoes", "gothic.turrets")
def test_turrets_thin_a_salvo_its_hits_ignore_shields_and_the_rest_run_on():
    void, salvo, enemy = inbound("torpedoes", 6)
    void.end_turn(4, 3, *(5, 6, 4, 4, 1), 1, 1)
    assert (enemy.hits, void.state.blasts) == (6, [])
    assert (salvo.strength, salvo.at.x) == (3, pytest.approx(120))


@rule("gothic.torpedoes")
@pytest.mark.parametrize(("heading", "hits"), [(WEST, 8), (NORTH, 7)])
def test_torpedoes_roll_against_the_side_that_they_strike(heading, hits):
    void, _, enemy = inbound("torpedoes", 1, "lunar", heading)
    void.end_turn(1, 1, 5, *[1] * (8 - hits))
    assert enemy.hits == hits


@rule("gothic.torpedoes")
def test_torpedoes_attack_a_friend_but_not_one_that_touched_the_launcher():
    void, _, _ = duel()
    touching, ahead = void.add(0, "gothic", (53, 60)), void.add(0, "gothic", (70, 60))
    void.shooting().play(Launch("A", "torpedoes"))
    void.end_turn(1, 1, 5, 1, 1, 1, 1, 1, 1)
    assert (touching.hits, ahead.hits) == (8, 7)


@rule("gothic.ordnance", "gothic.torpedoes")
def test_a_ship_that_moves_into_a_salvo_is_attacked_at_once_and_only_once_that_turn():
    void, ship, _ = duel()
    salvo = void.wave(1, "torpedoes", (58, 60), 2, EAST)
    void.play(course(Leg(20)), 1, 1, 6, 5, 1)
    void.end_turn()
    assert (ship.hits, salvo.strength, salvo.at.x) == (7, 1, pytest.approx(88))


@rule("gothic.ordnance", "gothic.blast-markers")
@pytest.mark.parametrize(("roll", "left"), [(5, 1), (6, 0)])
def test_ordnance_rolls_once_however_many_blast_markers_it_crosses(roll, left):
    void, _, _ = duel()
    void.wave(0, "torpedoes", (70, 20), 6)
    void.blast((80, 20), (90, 20))
    void.end_turn(roll, 6)
    assert len(void.state.waves) == left


@rule("gothic.ordnance", "gothic.blast-markers")
def test_it_rolls_too_when_its_target_touches_a_marker():
    void, _, enemy = inbound("bombers", 4)
    void.blast((102.5, 30))
    void.end_turn(6)
    assert (void.state.waves, enemy.hits) == ([], 8)


@rule("gothic.ordnance", "gothic.fighters")
@pytest.mark.parametrize(
    ("mine", "theirs", "left"),
    [
        (("fighters", 3), ("torpedoes", 9), (2, 0)),
        (("fighters", 1), ("bombers", 4), (0, 3)),
        (("fighters", 3), ("assault-boats", 2), (1, 0)),
        (("fighters", 2), ("fighters", 3), (0, 1)),
        (("fighters", 1), ("mines", 1), (0, 0)),
        (("torpedoes", 2), ("torpedoes", 9), (0, 0)),
        (("torpedoes", 2), ("bombers", 2), (2, 2)),
        (("torpedoes", 2), ("mines", 1), (2, 1)),
    ],
)
def test_what_is_left_when_ordnance_meets(mine, theirs, left):
    void, _, _ = duel()
    waves = void.wave(0, mine[0], (100, 10), mine[1]), void.wave(1, theirs[0], (115, 10), theirs[1])
    void.end_turn()
    assert tuple(wave.strength for wave in waves) == left
    assert len(void.state.waves) == sum(map(bool, left))


@rule("gothic.ordnance")
def test_the_active_sides_ordnance_moves_first():
    void, bombers, enemy = inbound("bombers", 1)
    void.wave(1, "fighters", (90, 10))
    void.shooting(1).end_turn()
    assert (bombers.strength, enemy.hits) == (0, 8)


@rule("gothic.fighters")
def test_fighters_cannot_harm_a_ship_and_destroy_friendly_torpedoes_that_run_into_them():
    void, fighters, _ = inbound("fighters", 2, waits=True)
    assert "cannot harm a ship" in void.refused(Direct(fighters.id, "attack", "B"))
    salvo = void.wave(0, "torpedoes", (80, 30), 6)
    void.end_turn()
    assert (fighters.strength, salvo.strength) == (1, 0)


@rule("gothic.bombers")
def test_each_bomber_left_makes_d6_attacks_less_the_turrets_against_the_weakest_armour():
    void, _, enemy = inbound("bombers", 4, "lunar", WEST)
    log = void.end_turn(4, 1, *(1, 3, 5), *(5, 5, 4, 4), 1, 1)
    assert "4 attacks" in log.text
    assert (enemy.hits, void.state.waves, void.state.blasts) == (6, [], [])


@rule("gothic.fighters", "gothic.bombers", "gothic.turrets")
@pytest.mark.parametrize(("bombers", "escort", "attacks"), [(2, 2, 2), (1, 3, 1), (3, 1, 1)])
def test_an_escort_is_shot_down_first_and_adds_an_attack_for_each_bomber_at_most(bombers, escort, attacks):
    void, _, _ = inbound("bombers", bombers, fighters=escort)
    survivors = min(bombers, bombers + escort - 2)
    assert f"{attacks} attack" in void.end_turn(4, 4, *[1] * survivors, *[1] * attacks).text


@rule("gothic.bombers", "gothic.fighters", "gothic.assault-boats")
@pytest.mark.parametrize(
    ("kind", "escort", "speed"), [("bombers", 0, 20), ("bombers", 2, 20), ("assault-boats", 0, 30)]
)
def test_craft_make_for_their_target_at_the_speed_of_the_slowest(kind, escort, speed):
    void, _, _ = duel("devastation", "lunar", at=(150, 60))
    void.shooting().play(Launch("A", kind, "B", fighters=escort))
    void.end_turn()
    (wave,) = void.state.waves
    assert (wave.strength, wave.fighters, wave.at.x) == (4 - escort, escort, pytest.approx(51.6 + speed))


@rule("gothic.ordnance")
def test_a_wave_can_wait_split_or_be_recalled():
    void, wave, _ = inbound("bombers", 3, fighters=1)
    void.play(Direct(wave.id, "wait"))
    void.play(Direct(wave.id, "split"))
    void.play(Direct(wave.id, "split"))
    void.end_turn()
    assert [(each.kind.name, each.strength, each.at.x) for each in void.state.waves] == [
        ("bombers", 2, 90),
        ("fighters", 1, 90),
        ("bombers", 1, 90),
    ]
    assert "no such ordnance" in void.refused(Direct(wave.id, "recall"))


@rule("gothic.assault-boats", "gothic.hit-and-run")
def test_each_assault_boat_left_makes_a_hit_and_run_attack():
    void, _, enemy = inbound("assault-boats", 3)
    void.end_turn(4, 1, 1, 4, *[1] * 8)
    assert (enemy.criticals, enemy.hits, void.state.waves) == (["port"], 8, [])


@rule("gothic.boarding-torpedoes")
def test_boarding_torpedoes_pass_friends_and_each_hit_is_a_raid_in_place_of_damage():
    void, salvo, enemy = inbound("boarding-torpedoes", 3)
    friend = void.add(0, "gothic", (94, 30))
    friend.order = "burn-retros"
    void.end_turn(1, 1, *(5, 5, 1), 3, 5, *[1] * 8)
    assert (enemy.criticals, enemy.hits, friend.hits, salvo.strength) == (["starboard", "prow"], 8, 8, 1)


@rule("gothic.boarding-torpedoes")
def test_boarding_torpedoes_turn_up_to_45_degrees_in_each_phase_after_their_first():
    void, _, _ = duel("infidel", "lunar", at=(80, 115))
    void.shooting().play(Launch("A", "boarding-torpedoes"))
    assert "must Reload" in void.refused(Launch("A", "torpedoes"))
    void.end_turn()
    assert void.state.waves[0].heading == EAST
    void.end_turn()
    assert void.state.waves[0].heading == 135


@rule("gothic.turrets")
@pytest.mark.parametrize(("friends", "crippled", "dice"), [(1, 0, 3), (2, 1, 3), (4, 0, 5)])
def test_up_to_three_uncrippled_friends_in_base_contact_add_a_die_each(friends, crippled, dice):
    void, _, _ = inbound("bombers", 1, target="murder")
    void.state.waves[0].target = "B"
    for n in range(friends):
        void.add(1, "carnage", (102, 28 + n), damage=4 * (n < crippled))
    void.end_turn(*[1] * dice, 2)
    assert void.state.waves == []


@rule("gothic.turrets")
def test_turrets_fire_at_every_salvo_or_every_wave_in_a_phase_but_not_both():
    void, _, _ = inbound("torpedoes", 1)
    void.wave(0, "torpedoes", (100, 10), 1, 180)
    void.wave(0, "bombers", (110, 30))
    log = void.end_turn(4, 1, 4, 1, 3, 1)
    assert sum(event.rule == "gothic.turrets" for event in log) == 2
    assert "1 attack" in log.text


@rule("gothic.patrols")
def test_a_patrol_rides_with_its_ship_and_intercepts_what_reaches_it():
    void, ship, _ = duel("dictator")
    void.shooting().play(Launch("A", "fighters", "A", 2))
    void.end_turn()
    void.end_turn()
    void.play(course(Leg(20)))
    (patrol,) = void.state.waves
    assert patrol.at.x == pytest.approx(68.4)
    void.wave(1, "torpedoes", (90, 60), 9)
    assert "gothic.patrols" in void.end_turn().rules
    assert (void.state.waves, patrol.strength, ship.hits) == ([patrol], 1, 8)


@rule("gothic.launching")
def test_a_fleet_has_no_more_craft_in_play_than_it_has_bays_until_some_are_recalled():
    void, ship, _ = duel("dictator")
    flying = void.wave(0, "bombers", (20, 20), 3)
    void.shooting().play(Launch("A", "fighters"))
    assert void.state.waves[1].strength == 1
    assert "Recall some" in void.refused(Launch("A", "bombers"))
    void.play(Direct(flying.id, "recall"))
    ship.hits = 4
    void.play(Launch("A", "bombers"))
    assert [wave.strength for wave in void.state.waves] == [1, 1]


@rule("gothic.launching")
def test_a_salvo_of_seven_or_more_splits_in_two_on_different_bearings():
    void, _, _ = duel("retribution", at=(100, 40))
    void.shooting().play(Launch("A", "torpedoes", strength=4))
    assert "another bearing" in void.refused(Launch("A", "torpedoes"))
    assert "3 or more" in void.refused(Launch("A", "torpedoes", "B", 2))
    void.play(Launch("A", "torpedoes", "B"))
    void.end_turn()
    assert [wave.strength for wave in void.state.waves] == [4, 5]


@rule("gothic.launching")
def test_a_smaller_salvo_does_not_split():
    void, _, _ = duel(at=(100, 40))
    void.shooting().play(Launch("A", "torpedoes", strength=3))
    assert "must Reload" in void.refused(Launch("A", "torpedoes", "B"))


@rule("gothic.launching", "gothic.squadrons")
@pytest.mark.parametrize(("order", "salvoes"), [(None, [2, 4]), ("brace", [1, 2])])
def test_ships_of_a_squadron_in_base_contact_launch_one_salvo(order, salvoes):
    void = Void()
    for ship in void.squadron(0, "cobra", [(50, 60), (50, 63), (50, 72)]):
        ship.order = order
    void.add(1, "murder", (150, 60))
    void.shooting().play(Launch("A", "torpedoes", "B"))
    assert sorted(wave.strength for wave in void.state.waves) == salvoes


@rule("gothic.mines")
@pytest.mark.parametrize(("turrets", "dice"), [((3, 3), 8), ((4, 1), 4)])
def test_a_mine_attacks_with_eight_dice_or_four_if_a_turret_hits_and_shields_work(turrets, dice):
    void, _, enemy = inbound("mines", 1, points=5)
    void.end_turn(*turrets, 5, 5, 5, *[4] * (dice - 3), 1)
    assert (enemy.hits, len(void.state.blasts), void.state.waves) == (7, 2, [])
    assert void.state.fleets[0].ordnance_lost == 5


@rule("gothic.mines")
def test_a_mine_moves_ten_centimetres_towards_the_nearest_enemy():
    void, _, _ = duel(at=(100, 30))
    void.add(1, "infidel", (60, 10))
    mine = void.wave(0, "mines", (60, 40))
    void.end_turn()
    assert mine.at[:2] == pytest.approx((60, 30))
    void.state.active = 0
    assert "take no orders" in void.refused(Direct(mine.id, "wait"))


@rule("gothic.mines")
def test_a_minelayer_lays_one_for_each_bay_and_its_bays_are_a_danger_to_it():
    void, ship, _ = duel("dictator", fittings=["mines"])
    assert ship.points == 240
    assert "nothing working" in void.shooting().refused(Launch("A", "bombers"))
    void.play(Launch("A", "mines"))
    assert [wave.strength for wave in void.state.waves] == [1] * 4
    void.run(critical, ship, dice=(2, 2, 3))
    assert ship.hits == 6
