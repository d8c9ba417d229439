"""What must be true after every action of any battle."""

import random
from itertools import combinations

import pytest

from rules.classic.battle import Battle
from rules.classic.codex import codex
from rules.classic.muster import muster, rating
from rules.core.catalogue import catalogue
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.core.errors import RefusalError
from rules.core.terrain import bases_overlap
from rules.players import make_player
from rules.simulate import simulate
from tests.support.arena import CLASSIC

BATTLES = [
    ("home-defence", "orlock", "spyrer", "normal", "normal"),
    ("home-defence", "escher-veterans", "spyrer-veterans", "random", "normal"),
    ("old-habits", "cawdor-veterans", "spyrer-elders", "normal", "normal"),
    ("ambush", "delaque-veterans", "goliath-veterans", "random", "normal"),
    ("ambush", "spyrer-veterans", "van-saar-veterans", "normal", "random"),
    ("gang-fight", "orlock-veterans", "escher", "normal", "normal"),
    ("scavengers", "escher-veterans", "goliath", "normal", "random"),
    ("hit-and-run", "spyrer", "cawdor", "normal", "normal"),
    ("the-raid", "delaque-veterans", "van-saar-veterans", "normal", "random"),
    ("rescue", "spyrer", "orlock", "normal", "normal"),
    ("shoot-out", "orlock-veterans", "spyrer", "random", "normal"),
]


def assert_sound(state, events):
    battle = Battle(state)
    for event in events:
        assert set(event.rules) <= catalogue().keys(), event
    for fighter in battle.present():
        assert battle.terrain.standable(fighter.at), fighter
        assert 0 <= fighter.wounds <= fighter.profile.w
        assert all(
            fighter.id in foe.foes and foe.present and foe.side != fighter.side
            for foe in battle.foes(fighter)
        )
        assert not (fighter.foes and (fighter.condition == "pinned" or fighter.hidden or fighter.overwatch))
    for one, other in combinations(battle.present(), 2):
        assert not bases_overlap(one.at, other.at), (one.name, other.name)


def play(scenario, first, second, one, two, seed):
    """Yields the state before each action. The battle is saved and loaded between all of them."""
    dice, players = SeededDice(seed), [make_player(one, f"1{seed}"), make_player(two, f"2{seed}")]
    state, events = CLASSIC.start(Setup(scenario, (first, second), by_hand=(True, True)), dice)
    while (side := state.to_act) is not None:
        yield state
        assert_sound(state, events)
        assert not dice.take_rolls(), "a die was rolled that no event shows"
        action = players[side].choose(CLASSIC, CLASSIC.view(state, side))
        state, events = CLASSIC.apply(state, side, action, dice)
    assert_sound(state, events)


@pytest.mark.parametrize("battle", BATTLES, ids=lambda battle: "-".join(battle[:2]))
def test_a_battle_stays_sound_and_every_listed_option_is_legal(battle):
    whim, tried = random.Random(0), 0
    for state in play(*battle, seed="sound"):
        waiting = [each.id for each in CLASSIC.models(state) if each.waiting] if whim.random() < 0.2 else []
        options = CLASSIC.options(state, whim.choice(waiting)) if waiting else []
        for menu in ("main", "other"):
            assert sum(option.menu == menu for option in options) <= 25
        assert len({option.action.key for option in options}) == len(options)
        for option in whim.sample(options, min(4, len(options))):
            after, events = CLASSIC.apply(state, state.to_act, option.action, SeededDice("aside"))
            assert events, option
            assert_sound(after, events)
            tried += 1
    assert tried


def test_an_action_that_is_refused_changes_nothing_and_rolls_nothing():
    whim, stale, refused = random.Random(0), [], 0
    for state in play(*BATTLES[3], seed="refusals"):
        if whim.random() < 0.1:
            stale += [option.action for option in CLASSIC.options(state, whim.choice(state.fighters).id)]
        for action in whim.sample(stale, min(3, len(stale))):
            saved, dice = state.model_dump_json(), SeededDice("aside")
            copy = CLASSIC.load(saved)
            try:
                CLASSIC.play(copy, state.to_act, action, dice)
            except RefusalError:
                refused += 1
                assert (copy.model_dump_json(), dice.position) == (saved, 0)
    assert refused > 50


def test_a_simulation_repeats_with_its_seed_and_takes_the_forces_in_either_order():
    summary = simulate("home-defence", ("cawdor", "spyrer"), games=4, seed=7)
    assert summary == simulate("Home Defence", ("CAWDOR", "spyrer"), games=4, seed=7)
    assert summary.rules != simulate("home-defence", ("cawdor", "spyrer"), games=4, seed=8).rules
    swapped = simulate("home-defence", ("spyrer", "cawdor"), games=4, seed=7)
    assert (swapped.wins, swapped.rules) == (summary.wins[::-1], summary.rules)
    assert summary.finished == sum(summary.wins) + summary.draws == 4


@pytest.mark.parametrize("house", ["orlock", "goliath", "escher", "van-saar", "delaque", "cawdor", "spyrer"])
def test_a_new_gang_is_one_that_1000_credits_could_buy(house):
    force = codex().forces[house]
    assert 850 <= rating(force) - sum(recruit.xp for recruit in force.fighters) <= 1000


def test_everything_of_the_houses_and_spyrers_that_acts_in_battle_is_in_some_ready_made_force():
    fighters = [fighter for force in codex().forces.values() for fighter in muster((force, force))]
    weapons = [weapon for fighter in fighters for weapon in fighter.weapons]
    fielded = {rule for fighter in fighters for rule in fighter.traits} | {weapon.rule for weapon in weapons}
    fielded |= {rule for weapon in weapons for mode in weapon.modes for rule in mode.rules}
    fielded |= {rule for weapon in weapons for rule in weapon.attachments}
    parts = (codex().weapons, codex().ammunition, codex().attachments, codex().traits)
    listed = {each.rule for part in parts for each in part.values()}
    outside_battles = {"escape-artist", "fixer", "inventor"}
    counters_only = {"small-target"}
    injuries = {"stupidity", "arm-wound", "lost-hand"}
    listed = {rule for rule in listed if rule.partition(".")[0] not in ("bikers", "cyborgs")}
    assert listed - fielded == {f"classic.{name}" for name in outside_battles | counters_only | injuries}


def test_no_ready_made_fighter_has_advanced_past_his_maximum():
    recruits = [recruit for force in codex().forces.values() for recruit in force.fighters]
    capped = [(each, codex().types[each.type]) for each in recruits if codex().types[each.type].maximum]
    assert capped
    for recruit, kind in capped:
        profile = kind.profile.plus(recruit.advances)
        assert all(value <= getattr(kind.maximum, key) for key, value in profile), recruit.name
