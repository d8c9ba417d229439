"""No level's choice owes anything to the dice to come, or to what the other side keeps secret."""

import pickle

import pytest

from rules.core.dice import SeededDice
from rules.core.engine import NextPhase, SetOrder, Setup
from rules.games import scenarios
from rules.gothic.state import Subplot
from rules.players import Player, make_player, play_turn

LEVELS = ("easy", "normal", "hard")
CHOICES = 6


def standing_orders(game, state, side, version):
    for name, order in game.standing_orders().items():
        choice = list(order.choices)[-version]
        game.play(state, side, SetOrder(name, choice), SeededDice("no dice"))


def counter_links(game, state, side, version):
    spyrers = [each.id for each in state.fighters if each.side == side and not each.device]
    for counter in (each for each in state.fighters if each.owner):
        counter.owner = spyrers[-version]


def tactics_cards(game, state, side, version):
    state.camps[side].cards = [["second-wind", "steady-hands"], ["lucky-charm"]][version]


def bottling_out(game, state, side, version):
    state.camps[side].giving_way = bool(version)


def sub_plot(game, state, side, version):
    flagship = next(ship.id for ship in state.ships.values() if ship.side == side)
    plots = (
        Subplot(rule="gothic.desperate-mission", ships=[flagship]),
        Subplot(rule="gothic.quick-strike", number=4),
    )
    state.fleets[side].subplot = plots[version]


def formation(game, state, side, version):
    assert f"secret/{side}/formation" in state.facts
    state.facts[f"secret/{side}/formation"] = ("sphere", "wedge")[version]


SECRETS = {
    "home-defence": (counter_links, standing_orders),
    "gang-fight": (standing_orders,),
    "water-guild": (tactics_cards, bottling_out, standing_orders),
    "fleet-engagement": (sub_plot, formation, standing_orders),
}


class Chosen(Exception):  # noqa: N818
    pass


class FirstChoice(Player):
    """Stops the turn before the choice is carried out."""

    def __init__(self, player):
        self.player = player

    def choose(self, game, view):
        raise Chosen(self.player.choose(game, view))


class Peeker(Player):
    """Its choice is everything that it was shown."""

    def choose(self, game, view):
        return view.model_dump_json()


def choice(game, state, player, seed):
    with pytest.raises(Chosen) as stopped:
        play_turn(game, state, 0, FirstChoice(player), SeededDice(seed))
    return stopped.value.args[0]


def in_two_versions(game, state, secrets):
    versions = [game.load(state.model_dump_json()) for _ in range(2)]
    for number, version in enumerate(versions):
        for secret in secrets:
            secret(game, version, 1, number)
    return versions


@pytest.fixture(scope="module", params=SECRETS)
def under_way(request):
    """A game, its secrets, and some moments from the third turn on at which side 0 must choose."""
    game, scenario = scenarios()[request.param]
    dice, player, moments = SeededDice("fair"), make_player("normal", "whim"), []
    state, _ = game.start(Setup(scenario.id, scenario.forces), dice)
    while len(moments) < 3 * CHOICES:
        side = state.to_act
        if side == 0 and state.turn >= (2 if game.id == "modern" else 3):
            moments.append(game.load(state.model_dump_json()))
        game.play(state, side, player.choose(game, game.view(state, side)), dice)
    return game, SECRETS[scenario.id], moments[::3]


@pytest.mark.parametrize("level", LEVELS)
def test_other_dice_and_other_secrets_leave_the_choice_the_same(under_way, level):
    game, secrets, moments = under_way
    made = []
    for state in moments:
        first, second = in_two_versions(game, state, secrets)
        made.append(choice(game, first, make_player(level, "whim"), "one seed"))
        assert choice(game, second, make_player(level, "whim"), "another") == made[-1]
    assert len(set(made) - {NextPhase()}) > 1


def test_each_secret_is_known_to_its_owner_and_never_shown_to_a_player(under_way, monkeypatch):
    game, secrets, moments = under_way
    for secret in secrets:
        first, second = in_two_versions(game, moments[0], [secret])
        assert choice(game, first, Peeker(""), "one seed") == choice(game, second, Peeker(""), "another")
        assert game.view(first, 1) != game.view(second, 1)
        with monkeypatch.context() as leaky:
            leaky.setattr(type(game), "view", lambda _game, state, _side: state)
            assert choice(game, first, Peeker(""), "one seed") != choice(game, second, Peeker(""), "one seed")


@pytest.mark.parametrize("level", LEVELS)
def test_a_player_who_has_been_thinking_can_be_sent_to_another_process(under_way, level):
    game, _, (earlier, later, *_) = under_way
    player = make_player(level, "whim")
    choice(game, earlier, player, "seed")
    sent, state = pickle.loads(pickle.dumps((player, later)))
    assert choice(game, state, sent, "seed") == choice(game, later, player, "seed")
