import pytest

from rules.core.engine import Answer
from rules.gothic import condition
from rules.gothic.actions import Fire, GiveOrder, Helm, Launch, Leg
from rules.gothic.damage import Attack, strike
from rules.gothic.launching import pre_launch
from rules.gothic.orders import threaten
from rules.gothic.shooting import targets
from tests.support.swarm import Swarm
from tests.support.void import EAST, NORTH

rule = pytest.mark.rule
SIDES = ["side-pyro-acid"] * 2
ONE_SET = ["cruiser-prow-claws", "cruiser-dorsal-pyro-acid", *SIDES]
FEELERS = ["cruiser-prow-tentacles", "cruiser-dorsal-pyro-acid", *SIDES]
CARRIER = ["cruiser-prow-torpedoes", "cruiser-dorsal-launch-bay", "side-launch-bays", "side-pyro-acid"]
ONWARD = Helm("A", "course", legs=(Leg(20),))
NO_CRITICAL = 1


def duel(kind, away, fittings=None, enemy="lunar", **fields):
    """The enemy lies dead ahead, side on."""
    void = Swarm()
    ship = void.add(0, kind, (20, 60), fittings=fittings, **fields)
    void.controlled(ship)
    return void, ship, void.enemy((20 + away, 60), NORTH, enemy)


def offered(void, ship):
    return [each.target for each in targets(void.battle(), void.unit(ship))]


@rule("tyranids.targeting")
def test_only_the_nearest_ship_can_be_shot_at_and_never_ordnance():
    void, ship, near = duel("pyroclaster", 20)
    far, wave = void.enemy((45, 65)), void.wave(1, "torpedoes", (30, 60), 6)
    assert offered(void.shooting(), ship) == [near.id]
    for target in (far, wave):
        assert "nearest enemy ship" in void.refused(Fire(ship.unit, target.id))


@rule("tyranids.targeting")
@pytest.mark.parametrize(
    ("drone", "away", "spotted"),
    [("prowler", 15, True), ("prowler", 15.01, False), ("escort-drone", 5, False), ("stalker", 5, False)],
)
def test_a_ship_within_15_cm_of_a_vanguard_drone_may_be_chosen_with_no_test(drone, away, spotted):
    void, ship, near = duel("pyroclaster", 20)
    far = void.enemy((45, 65), NORTH)
    void.add(0, drone, (45, 65 + away))
    assert offered(void.shooting(), ship) == [near.id, *[far.id] * spotted]
    if spotted:
        void.play(Fire(ship.unit, far.id), 1, 1, 1)


@rule("tyranids.bio-plasma")
def test_bio_plasma_hits_on_4_whatever_the_armour_and_passes_through_shields():
    void, ship, enemy = duel("razorfiend", 15)
    enemy.heading = 270
    void.shooting().play(Fire(ship.unit, enemy.id), 3, 4, 4, 1, NO_CRITICAL, NO_CRITICAL)
    assert (enemy.hits, enemy.criticals, void.state.blasts) == (6, [], [])


@rule("tyranids.pyro-acid")
def test_pyro_acid_is_stopped_by_shields_and_rerolls_to_cause_criticals():
    void, ship, enemy = duel("pyroclaster", 15)
    to_hit, first, again, result = (5, 5, 6, 5), (6, 2), (6,), (3, 4, 2, 2)
    void.shooting().play(Fire(ship.unit, enemy.id), *to_hit, *first, *again, *result)
    assert (enemy.hits, enemy.criticals, len(void.state.blasts)) == (6, ["fire", "port"], 2)


@rule("tyranids.massive-claws")
@pytest.mark.parametrize(("dice", "hits"), [((3, 3), 8), ((4, 3, NO_CRITICAL), 7)])
def test_with_fewer_than_two_claw_hits_it_moves_on_and_may_fire(dice, hits):
    void, ship, enemy = duel("tyranid-cruiser", 10, ONE_SET)
    void.play(ONWARD, *dice)
    assert (enemy.hits, ship.at.x, void.state.blasts) == (hits, 40, [])
    assert not condition.silenced(void.battle(), ship)


def latched():
    """A Terrifex's two sets have done 2 damage, and it has been asked whether it boards."""
    void, ship, enemy = duel("terrifex", 10)
    void.enemy((27, 40))
    void.play(ONWARD, 4, 6, 3, 1, NO_CRITICAL, NO_CRITICAL)
    void.to_shooting()
    return void, ship, enemy


@rule("tyranids.massive-claws")
def test_two_hits_stop_it_in_base_contact_unable_to_fire():
    void, ship, enemy = latched()
    assert (enemy.hits, ship.at.x) == (6, pytest.approx(30 - 3.2, abs=0.01))
    void.play(Answer("no"))
    assert "latched on to" in void.refused(Fire(ship.unit, "C"))


@rule("tyranids.massive-claws")
@pytest.mark.parametrize(
    ("dice", "damage"), [((1, 2, 3, 3), 0), ((4, 2, 3, 3), 1), ((4, 4, 3, 3), 3), ((4, 5, 6, 6), 5)]
)
def test_it_rolls_again_in_the_end_phase_with_an_extra_hit_for_two_and_then_lets_go(dice, damage):
    void, ship, enemy = latched()
    void.play(Answer("no"))
    void.end_turn(*dice, *[NO_CRITICAL] * damage)
    assert enemy.hits == 6 - damage
    ship.profile = ship.profile.model_copy(update={"weapons": ()})
    void.play(Helm(enemy.unit, "course", legs=(Leg(10),)))
    assert enemy.at.y == 50


@rule("tyranids.massive-claws")
def test_a_latched_ship_may_board_and_its_claws_strike_first():
    void, _, enemy = latched()
    void.play(Answer("yes"))
    log = void.end_turn(4, 1, 1, 1, NO_CRITICAL, 4, 6, 1, 1)
    assert "Boarding, 10 against 7" in log.text
    assert enemy.hits == 4


@rule("tyranids.massive-claws")
def test_claws_cause_criticals_and_are_not_halved_by_orders():
    void, ship, enemy = duel("tyranid-cruiser", 10, ONE_SET)
    ship.order = "brace"
    void.play(ONWARD, 1, 4, 6, 3, 4)
    assert (enemy.hits, enemy.criticals) == (7, ["fire"])


@rule("tyranids.massive-claws")
def test_claws_touch_neither_a_friend_nor_a_ship_that_is_missed():
    void, ship, enemy = duel("terrifex", 10)
    enemy.at = enemy.at._replace(y=63.3)
    void.add(0, "prowler", (35, 60))
    void.play(ONWARD)
    assert ship.at.x == 40


@rule("tyranids.feeder-tentacles", "tyranids.hit-and-run")
@pytest.mark.parametrize(("d3", "attacks"), [(2, 1), (3, 2), (6, 3)])
def test_tentacles_make_d3_hit_and_run_attacks_at_plus_one_in_passing(d3, attacks):
    void, ship, enemy = duel("tyranid-cruiser", 10, FEELERS)
    ship.order = "lock-on"
    void.play(ONWARD, d3, *(6, 2, 4)[:attacks])
    assert (enemy.criticals, enemy.hits, ship.at.x) == (["fire", "starboard", "prow"][:attacks], 8, 40)


@rule("tyranids.feeder-tentacles", "tyranids.massive-claws")
def test_a_hive_ship_with_two_sets_of_each_rolls_them_all():
    void, _, enemy = duel("beast", 10)
    void.play(ONWARD, 1, 1, 3, 3, 1, 1, 1, 4, NO_CRITICAL)
    assert (enemy.criticals, enemy.hits) == (["port", "port"], 7)


@rule("tyranids.hit-and-run")
def test_their_raids_never_fail_against_a_capital_ship_and_destroy_an_escort_on_3():
    void, _, enemy = duel("stalker", 10, enemy="retribution")
    void.play(ONWARD, 1, 1)
    assert enemy.criticals == ["dorsal"]
    for face, fate in ((2, "active"), (3, "destroyed")):
        void, _, enemy = duel("stalker", 10, enemy="sword")
        void.play(ONWARD, 1, face)
        assert enemy.fate == fate


@rule("tyranids.hit-and-run")
def test_they_do_not_teleport_where_an_imperial_ship_does():
    void, ship, enemy = duel("razorfiend", 8)
    ship.criticals, enemy.criticals = ["shields"], ["shields"]
    assert "gothic.teleports" not in void.end_turn().rules
    enemy.hits = 10
    void.state.orders[0]["synapse"] = "ask"
    assert "gothic.teleports" in void.end_turn(1).rules


@rule("tyranids.crippled")
def test_a_crippled_ship_is_slower_with_half_its_guns_but_all_its_shields_and_turrets():
    void, ship, enemy = duel("pyroclaster", 15, damage=5)
    assert (condition.speed(ship), condition.shield_value(ship), condition.turrets(ship)) == (15, 2, 3)
    assert "pyro-acid 4 at" in void.shooting().play(Fire(ship.unit, enemy.id), 1, 1).text
    void, ship, enemy = duel("razorfiend", 15, damage=5)
    assert "bio-plasma 2 at" in void.shooting().play(Fire(ship.unit, enemy.id), 1, 1).text
    assert condition.speed(duel("pyroclaster", 15, damage=4)[1]) == 20


@rule("tyranids.crippled")
def test_a_crippled_ship_has_no_claws_tentacles_torpedoes_or_bays():
    void, _, enemy = duel("beast", 10, damage=9)
    void.play(Helm("A", "course", legs=(Leg(15),)))
    assert enemy.hits == 8
    void, ship, enemy = duel("tyranid-cruiser", 10, CARRIER, damage=5)
    for kind in ("boarding-torpedoes", "spore-craft"):
        assert "crippled" in void.shooting().refused(Launch(ship.unit, kind))


@rule("tyranids.all-ahead-full", "tyranids.biomorph")
@pytest.mark.parametrize(
    ("kind", "dice", "moves"),
    [("pyroclaster", (6, 5), 31), ("death-burner", (1, 2), 28), ("razorfiend", (6, 5, 4), 40)],
)
def test_all_ahead_full_adds_2d6_and_solar_vanes_one_more(kind, dice, moves):
    void, ship, _ = duel(kind, 100)
    assert "tyranids.all-ahead-full" in void.play(GiveOrder(ship.unit, "all-ahead-full"), *dice).rules
    void.play(Helm(ship.unit, "hold"))
    assert ship.at.x == pytest.approx(20 + moves)


@rule("tyranids.escorts")
def test_a_kraken_always_saves_on_4_never_braces_and_loses_no_firepower():
    void, kraken, enemy = duel("death-burner", 15)
    void.state.orders[0]["brace"] = "always"
    assert "can never" in void.refused(GiveOrder(kraken.unit, "brace"))
    void.run(threaten, kraken, 5)
    void.run(strike, kraken, 2, Attack(enemy.at, shields=True), dice=(4, 3, NO_CRITICAL))
    assert kraken.hits == 1
    assert "pyro-acid 6 at" in void.shooting().play(Fire(kraken.unit, enemy.id), 1, 1, 1).text


@rule("tyranids.ordnance")
def test_ordnance_starts_in_base_contact_and_the_ship_launches_again_with_no_limit():
    void, ship, _ = duel("charybdis", 100)
    void.run(pre_launch, ship)
    for kind in ("boarding-torpedoes", "spore-craft"):
        void.shooting().play(Launch(ship.unit, kind))
    waves = void.state.waves
    assert sorted((each.strength, each.speed, sorted(each.kind.roles)) for each in waves) == [
        *[(6, 15, ["assault", "torpedo"])] * 2,
        *[(8, 15, ["assault", "fighter"])] * 2,
    ]
    assert all(abs(each.at.x - 20) == pytest.approx(3) for each in waves)
    assert {each.heading for each in waves if each.can("torpedo")} == {EAST}
    assert "nothing working" in void.refused(Launch(ship.unit, "torpedoes"))


@rule("tyranids.ordnance", "tyranids.hit-and-run")
def test_their_craft_raid_a_ship_as_assault_boats_and_stop_torpedoes_as_fighters():
    void, ship, enemy = duel("tyranid-cruiser", 15, CARRIER)
    void.shooting().play(Launch(ship.unit, "spore-craft", enemy.id))
    void.end_turn(4, 1, 2, 3, *[1] * 8)
    assert enemy.criticals == ["starboard", "port"]
    void, ship, enemy = duel("tyranid-cruiser", 100, CARRIER)
    salvo = void.wave(1, "torpedoes", (32, 60), 6)
    void.shooting().play(Launch(ship.unit, "spore-craft", salvo.id))
    void.end_turn()
    assert [(each.side, each.strength) for each in void.state.waves] == [(0, 2)]


@rule("tyranids.spore-mines")
def test_mines_cost_10_a_bay_and_replace_the_craft_one_for_each_bay():
    void, ship, _ = duel("tyranid-cruiser", 100, [*CARRIER, "spore-mines"])
    assert ship.points - duel("tyranid-cruiser", 100, CARRIER)[1].points == 30
    assert "nothing working" in void.shooting().refused(Launch(ship.unit, "spore-craft"))
    void.play(Launch(ship.unit, "spore-mines"))
    assert [(each.strength, each.speed) for each in void.state.waves] == [(1, 10)] * 3


@rule("tyranids.spore-mines")
def test_a_spore_mine_attacks_as_an_orbital_mine():
    void, _, enemy = duel("pyroclaster", 50)
    void.wave(0, "spore-mines", (60, 60))
    void.end_turn(1, 1, 5, 5, 5, 4, 4, 4, 4, 4, NO_CRITICAL)
    assert (enemy.hits, void.state.waves) == (7, [])


@rule("tyranids.tenacity")
@pytest.mark.parametrize("order", ["all-ahead-full", "burn-retros", "come-to-new-heading", "brace"])
def test_tenacity_keeps_full_fire_on_any_manoeuvre_but_not_when_braced(order):
    for traits, strength in (((), 2), (("tyranids.tenacity",), 2 if order == "brace" else 4)):
        void, ship, enemy = duel("razorfiend", 15, traits=traits)
        ship.order = order
        void.shooting().play(Fire(ship.unit, enemy.id), *[1] * strength)
        assert offered(void, ship) == []


@rule("tyranids.celestial-fins")
@pytest.mark.parametrize("cloud", [False, True])
def test_celestial_fins_keep_full_speed_through_blast_markers_and_clouds(cloud):
    def build(*traits):
        void, ship, _ = duel("pyroclaster", 100, traits=traits)
        void.feature("cloud", (28, 60), width=4, depth=10) if cloud else void.blast((28, 60))
        return void, ship

    assert "only 15 cm" in build()[0].refused(ONWARD)
    void, ship = build("tyranids.celestial-fins")
    void.play(ONWARD)
    assert ship.at.x == 40


@rule("tyranids.discharge-vents")
@pytest.mark.parametrize(("kind", "usual"), [("pyroclaster", 10), ("void-kraken", 15)])
def test_discharge_vents_let_it_turn_5_cm_sooner(kind, usual):
    def turn_after(run):
        return Helm("A", "course", legs=(Leg(run, 45), Leg(5)))

    assert f"must move {usual} cm" in duel(kind, 100)[0].refused(turn_after(usual - 5))
    void, ship, _ = duel(kind, 100, traits=("tyranids.discharge-vents",))
    assert void.refused(turn_after(usual - 5.1))
    void.play(turn_after(usual - 5))
    assert ship.heading == EAST + 45


@rule("tyranids.thick-carapace")
def test_a_thicker_carapace_is_one_more_hit_before_it_is_crippled():
    _, ship, _ = duel("razorfiend", 100, traits=("tyranids.thick-carapace",), damage=5)
    assert (ship.hits, ship.crippled) == (6, False)


@rule("tyranids.more-cysts")
def test_more_spore_cysts_are_a_shield_and_a_turret():
    void, ship, enemy = duel("razorfiend", 100, traits=("tyranids.more-cysts",))
    void.run(strike, ship, 3, Attack(enemy.at, shields=True), dice=[NO_CRITICAL])
    assert (ship.hits, condition.turrets(ship)) == (9, 3)
