"""What a league hands a battle for a whole gang: tunnels and vents, hazards, and house rules."""

import pytest

from rules.classic.actions import BreakOff, Go, Hide, Place
from rules.classic.battle import Battle, gap
from rules.classic.clouds import expose, roll_for_clouds
from rules.classic.codex import Engagement, codex
from rules.classic.routes import allowance
from rules.core.dice import SeededDice
from rules.core.engine import Answer, EndTurn, NextPhase, Setup
from rules.core.errors import RefusalError
from rules.core.geometry import Point
from rules.players import make_player, play_turn
from tests.support.arena import CLASSIC
from tests.support.firing_range import FiringRange, duel, east
from tests.support.survey import floor

TUNNELS, VENTS = "classic.tunnels", "classic.vents"


def start(perks=(), scenario="gang-fight", enemy="goliath", by_hand=False, **terms):
    forces = codex().forces["orlock"].model_copy(update={"perks": perks}), codex().forces[enemy]
    prepared = Engagement(forces=forces, ratings=(1000, 1000), **terms)
    dice = SeededDice("league")
    state, events = CLASSIC.start(
        Setup(scenario, ("", ""), "cinder-foundry", (by_hand, False), prepared=prepared), dice
    )
    return state, dice, events


def until_the_first_turn_ends(state, dice):
    while not (state.turn and state.active == 0):
        action = Answer(next(iter(state.question.choices))) if state.question else EndTurn()
        CLASSIC.play(state, state.to_act, action, dice)
    waiting = [each for each in state.fighters if each.condition == "reserve"]
    CLASSIC.play(state, 0, EndTurn(), dice)
    return waiting


@pytest.mark.parametrize("scenario", ["gang-fight", "ambush"])
@pytest.mark.parametrize(
    ("perk", "raised"),
    [
        pytest.param(TUNNELS, False, marks=pytest.mark.rule(TUNNELS)),
        pytest.param(VENTS, True, marks=pytest.mark.rule(VENTS)),
    ],
)
def test_those_sent_arrive_as_their_first_turn_ends_clear_of_the_enemy(scenario, perk, raised):
    state, dice, _ = start((perk, perk), scenario)
    late = until_the_first_turn_ends(state, dice)
    assert 1 <= len(late) <= 3
    assert (state.active, state.phase) == (1, "charges")
    for fighter in late:
        assert fighter.present
        assert (fighter.at.z > 0) == raised
        assert min(gap(fighter.at, enemy.at) for enemy in Battle(state).enemies(fighter)) >= 8


def sent_by_hand():
    state, dice, _ = start((TUNNELS,), by_hand=True)
    for fighter_id in ("a3", "a4", "a5"):
        assert state.question.rule == TUNNELS
        CLASSIC.play(state, 0, Answer(fighter_id), dice)
    assert [each.id for each in until_the_first_turn_ends(state, dice)] == ["a3", "a4", "a5"]
    return state, dice


@pytest.mark.rule(TUNNELS)
def test_a_player_picks_three_and_places_them_but_can_do_nothing_else_meanwhile():
    state, dice = sent_by_hand()
    battle = Battle(state)
    spots = [spot.at for spot in battle.terrain.spots if battle.fits(battle.fighter("a3"), spot.at)]
    room = {at: min(gap(at, enemy.at) for enemy in battle.gang(1)) for at in spots}
    too_near = next(at for at in spots if not at.z and room[at] < 8)
    too_high = next(at for at in spots if at.z >= 3 and room[at] > 8)
    for action in (Place("a3", too_near), Place("a3", too_high), Place("a1", too_high), Hide("a1")):
        with pytest.raises(RefusalError):
            CLASSIC.play(state, 0, action, dice)
    state = CLASSIC.load(state.model_dump_json())
    option = CLASSIC.options(state, "a3")[0]
    CLASSIC.play(state, 0, option.action, dice)
    CLASSIC.play(state, 0, NextPhase(), dice)
    assert (Battle(state).fighter("a3").at, state.to_act, state.phase) == (option.at, 1, "charges")


@pytest.mark.parametrize("player", ["random", "normal"])
def test_a_bot_player_can_take_over_the_placing(player):
    state, dice = sent_by_hand()
    play_turn(CLASSIC, state, 0, make_player(player, player), dice)
    assert (state.to_act, state.placing) == (1, {})


@pytest.mark.rule(TUNNELS)
def test_nobody_is_sent_if_the_player_declines_or_the_den_is_attacked():
    state, dice, _ = start((TUNNELS,), by_hand=True)
    CLASSIC.play(state, 0, Answer("done"), dice)
    assert not until_the_first_turn_ends(state, dice)
    state, _, _ = start((TUNNELS, VENTS), "home-defence", "spyrer")
    assert all(fighter.present for fighter in state.fighters)


def under_a_roof(weapon):
    arena, kane, brakk = duel(weapon, 6, kane={"kind": "heavy"}, brakk={"traits": ["mesh-armour"], "w": 1})
    arena.state.conditions = ("classic.unsafe-roof",)
    return arena, kane, brakk


@pytest.mark.rule("classic.unsafe-roof")
@pytest.mark.parametrize(
    ("weapon", "roof"),
    [
        ("lascannon", (3,)),
        ("krak-grenades", (3,)),
        ("grenade-launcher+krak-grenades", (3,)),
        ("meltagun", ()),
    ],
)
def test_only_heavy_weapons_and_grenades_test_the_roof_and_it_holds_on_3(weapon, roof):
    arena, kane, brakk = under_a_roof(weapon)
    arena.shoot(kane, brakk, 2, *roof)
    assert arena.state.result is None


@pytest.mark.rule("classic.unsafe-roof")
def test_on_4_it_falls_on_those_who_do_not_roll_under_initiative_and_the_battle_is_drawn():
    arena, kane, brakk = under_a_roof("lascannon")
    lookouts_and_kane, brakk_is_caught, experience = (2, 2, 2), (3, 3, 5), (1, 1, 1, 1)
    arena.shoot(kane, brakk, 2, 4, *lookouts_and_kane, *brakk_is_caught, *experience)
    assert (arena.state.result.winner, arena.state.result.rule) == (None, "classic.unsafe-roof")
    assert (kane.wounds, brakk.wounds) == (1, 1)


@pytest.mark.rule("classic.toxic-ground")
@pytest.mark.parametrize(("rolls", "wounds"), [((2,), 2), ((1, 3), 2), ((1, 4), 1)])
def test_toxic_ground_hits_a_mover_at_s3_on_a_1_and_spares_the_still_and_those_above(rolls, wounds):
    arena = FiringRange(floor(2, 2, 8, 8))
    arena.state.conditions = ("classic.toxic-ground",)
    kane = arena.kane(w=1)
    arena.add(0, "Vex", (4, 4, 3))
    arena.play(Go("Kane", east(2)))
    arena.play(Go("Vex", Point(6, 6, 3)))
    arena.to_shooting(*rolls)
    assert (kane.wounds, kane.condition) == (wounds, "standing")
    arena.next_round()


def test_a_battle_opens_by_telling_of_its_hazard():
    _, _, events = start(conditions=("classic.toxic-ground",))
    assert events[1].text.startswith("Toxic ground.")


def test_changed_weapons_and_profiles_reach_the_fighters_and_the_den():
    house = {
        "weapons.knife.modes.1.bonus": "2",
        "types.leader.profile.ws": "6",
        "types.defence-counter.profile.t": "9",
    }
    state, _, _ = start(scenario="home-defence", enemy="spyrer", house=house)
    battle = Battle(state)
    assert battle.fighter("c1").profile.t == 9
    leader = next(each for each in battle.gang(0) if each.leader)
    assert (leader.ws, leader.weapons[-1].modes[0].bonus) == (6, 2)


def test_blindness_and_choking_are_house_values():
    arena, kane, brakk = duel("lasgun", 20)
    arena.state.house = {"classic.photon-flash.blinded-skill": "2", "classic.choke-grenades.crawl": "3"}
    expose(arena.battle(6), kane, "flash")
    expose(arena.battle(6), brakk, "choke")
    assert (kane.ws, kane.bs, allowance(brakk, "crawl")) == (2, 2, 3)


@pytest.mark.parametrize(("weapon", "left"), [("smoke-grenades", 1), ("plasma-grenades", 0)])
def test_how_long_smoke_lasts_is_a_house_value_and_plasma_is_not(weapon, left):
    arena, kane, brakk = duel(weapon, 6)
    arena.state.house = {"classic.clouds.gone-up-to": "1"}
    arena.shoot(kane, brakk, 5, *(() if left else (1,)))
    roll_for_clouds(arena.battle(2))
    assert len(arena.state.clouds) == left


def test_the_price_of_breaking_off_is_a_house_value():
    arena, kane, brakk = duel("lasgun", 0)
    kane.foes, brakk.foes = ["Brakk"], ["Kane"]
    arena.state.house = {"classic.breaking-off.hits": "2", "classic.breaking-off.dice": "1"}
    log = arena.play(BreakOff("Kane"), 1, 1, 3)
    assert '1D6 gives 3"' in log.text
    assert not kane.foes


@pytest.mark.parametrize(("needs", "first"), [("1", 0), ("20", 1)])
def test_who_starts_an_ambush_is_a_house_value(needs, first):
    state, _, _ = start(scenario="ambush", house={"classic.ambush.first-turn": needs})
    assert state.active == first
