"""What must be true after every action of any modern battle."""

import random
from collections import Counter
from itertools import combinations

import pytest

from rules.core.catalogue import catalogue
from rules.core.dice import SeededDice
from rules.core.engine import Setup
from rules.core.errors import RefusalError
from rules.core.squares import level_of
from rules.core.terrain import bases_overlap
from rules.modern.battle import Battle
from rules.modern.codex import Engagement, codex, ready_made
from rules.modern.profiles import TRAITS
from rules.players import group_orders, make_player, play_group_order
from rules.simulate import simulate
from tests.support.pond import MODERN, own_weapon

ASKING = {"reactions": "ask", "after-a-fight": "ask", "larvae": "hand", "knockback": "follow"}
BATTLES = [
    ("orlock", "escher", "normal", "normal", None),
    ("goliath", "cawdor", "random", "normal", None),
    ("delaque", "van-saar", "normal", "random", "cinder-foundry"),
]


def assert_sound(state, events):
    battle = Battle(state)
    for event in events:
        assert set(event.rules) <= catalogue().keys(), event
    for model in battle.present():
        assert battle.terrain.standable(model.at), model
        assert 0 <= model.wounds <= model.profile.w
        assert model.role != "fighter" or model.toughness > 0
        assert model.role not in ("monster", "lair") or not (level_of(model.at.z) or model.prone)
        assert not (
            model.condition == "pinned" and battle.foes(model) and not state.placing and not state.result
        )
    for one, other in combinations(battle.present(), 2):
        assert not bases_overlap(one.at, other.at), (one.name, other.name)


def play(setup, one, two, seed):
    """Yields the state before each action. The battle is saved and loaded between all of them."""
    dice, players = SeededDice(seed), [make_player(one, f"1{seed}"), make_player(two, f"2{seed}")]
    state, events = MODERN.start(setup, dice)
    while (side := state.to_act) is not None:
        yield state
        assert_sound(state, events)
        assert not dice.take_rolls(), "a die was rolled that no event shows"
        action = players[side].choose(MODERN, MODERN.view(state, side))
        state, events = MODERN.apply(state, side, action, dice)
    assert_sound(state, events)


def by_hand(first, second, board=None, **more):
    return Setup("water-guild", (first, second), board, (True, True), (ASKING, ASKING), **more)


def try_options(states, seed=0, share=0.15):
    whim, tried = random.Random(seed), 0
    for state in states:
        assert MODERN.options(state), "the side to act can do nothing"
        waiting = [each.id for each in MODERN.models(state) if each.waiting] if whim.random() < share else []
        options = MODERN.options(state, whim.choice(waiting)) if waiting else []
        for menu in ("main", "other"):
            assert sum(option.menu == menu for option in options) <= 25
        assert len({option.action.key for option in options}) == len(options)
        for option in whim.sample(options, min(5, len(options))):
            after, events = MODERN.apply(state, state.to_act, option.action, SeededDice(f"aside {tried}"))
            assert events, option
            assert_sound(after, events)
            tried += 1
    return tried


@pytest.mark.parametrize("battle", BATTLES, ids=lambda battle: "-".join(battle[:2]))
def test_a_battle_stays_sound_and_every_listed_option_is_legal(battle):
    first, second, one, two, board = battle
    assert try_options(play(by_hand(first, second, board), one, two, "sound"))


def oddly_armed(house, whim):
    """Players give unknown weapons their own profiles, with any traits at all."""

    def weapon():
        traits = ", ".join(whim.sample(TRAITS, 4))
        return own_weapon(
            range=(8, 16), strength=whim.randint(1, 6), damage=whim.randint(0, 2), ammo=4, traits=traits
        )

    force = ready_made(house)
    fighters = [each.model_copy(update={"weapons": (weapon(), weapon())}) for each in force.fighters]
    return force.model_copy(update={"fighters": tuple(fighters)})


@pytest.mark.parametrize("seed", range(2))
def test_a_battle_stays_sound_whatever_traits_the_weapons_have(seed):
    whim = random.Random(seed)
    prepared = Engagement(forces=(oddly_armed("orlock", whim), oddly_armed("goliath", whim)))
    assert try_options(play(by_hand("A", "B", prepared=prepared), "normal", "normal", f"odd {seed}"))


def test_an_action_that_is_refused_changes_nothing_and_rolls_nothing():
    whim, stale, refused = random.Random(0), [], 0
    for state in play(by_hand("goliath", "escher"), "normal", "normal", "refusals"):
        waiting = [each.id for each in MODERN.models(state) if each.waiting]
        if waiting and whim.random() < 0.1:
            stale += [option.action for option in MODERN.options(state, whim.choice(waiting))]
        for action in whim.sample(stale, min(3, len(stale))):
            saved, dice = state.model_dump_json(), SeededDice("aside")
            copy = MODERN.load(saved)
            try:
                MODERN.play(copy, state.to_act, action, dice)
            except RefusalError:
                refused += 1
                assert (copy.model_dump_json(), dice.position) == (saved, 0)
    assert refused > 50


def test_group_orders_alone_play_a_battle_to_its_end():
    dice, whim = SeededDice("orders"), random.Random(0)
    state, _ = MODERN.start(Setup("water-guild", ("cawdor", "delaque")), dice)
    while (side := state.to_act) is not None:
        events = play_group_order(MODERN, state, side, whim.choice(group_orders(MODERN, state)).id, dice)
        assert events
        assert_sound(state, events)


def test_neither_side_nor_an_onlooker_sees_the_others_tactics():
    state, events = MODERN.start(Setup("water-guild", ("orlock", "orlock")), SeededDice("cards"))
    assert [len(camp.cards) for camp in state.camps] == [2, 2]
    for viewer in (0, 1, None):
        seen = [camp.cards for camp in MODERN.view(state, viewer).camps]
        assert seen == [camp.cards if side == viewer else [] for side, camp in enumerate(state.camps)]
    public = [event for event in events if event.private_to is None]
    assert not any(card.name in event.text for event in public for card in codex().cards.values())
    assert not any(event.rolls for event in public if "water_guild.tactics" in event.rules)


def test_a_simulation_repeats_with_its_seed_and_the_monsters_take_part():
    summary = simulate("water-guild", games=4, seed=1)
    assert summary.finished == sum(summary.wins) + summary.draws == 4
    assert simulate("water-guild", games=1, seed=1) == simulate("Water Guild Infestation", games=1, seed=1)
    assert {
        "water_guild.larvae-arrives",
        "water_guild.tentacle-attack",
        "modern.loot-caskets",
    } <= summary.rules.keys()


@pytest.mark.parametrize("house", ["cawdor", "delaque", "escher", "goliath", "orlock", "van-saar"])
def test_a_ready_made_gang_is_one_that_1000_credits_could_buy(house):
    fighters = ready_made(house).fighters
    ranks = Counter(each.rank for each in fighters)
    assert 950 <= sum(each.value for each in fighters) <= 1000
    assert ranks["leader"] == 1
    assert ranks["ganger"] >= ranks["leader"] + ranks["champion"]
