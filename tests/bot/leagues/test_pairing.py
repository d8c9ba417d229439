import random
from collections import Counter
from itertools import combinations

import pytest

from bot.leagues.pairing import Pairing, round_robin, swiss


def pairs(drawn):
    return sorted(tuple(sorted(each[1:])) for each in drawn if each.second is not None)


def nobody_plays_twice_in_a_round(drawn):
    seats = Counter((each.round, player) for each in drawn for player in each[1:] if player)
    return max(seats.values()) == 1


@pytest.mark.parametrize("size", [2, 3, 4, 7, 12, 40])
def test_a_round_robin_has_every_pair_once_in_the_fewest_rounds(size):
    players = range(1, size + 1)
    drawn = round_robin(players)
    assert pairs(drawn) == list(combinations(players, 2))
    assert nobody_plays_twice_in_a_round(drawn)
    assert max(each.round for each in drawn) == size - 1 + size % 2


@pytest.mark.parametrize(("size", "rounds"), [(5, 5), (4, 7)])
def test_a_late_joiner_takes_the_byes_or_else_gets_new_rounds(size, rounds):
    drawn = round_robin(range(1, size + 1))
    added = round_robin(range(1, size + 2), drawn)
    assert pairs(added) == [(each, size + 1) for each in range(1, size + 1)]
    assert nobody_plays_twice_in_a_round(drawn + added)
    assert max(each.round for each in drawn + added) == rounds


def test_swiss_pairs_neighbours_and_rests_the_lowest():
    assert swiss([5, 4, 3, 2, 1]) == [(1, 5, 4), (1, 3, 2), (1, 1, None)]


def test_swiss_looks_ahead_to_avoid_a_rematch_at_the_bottom():
    assert swiss([1, 2, 3, 4], [Pairing(1, 3, 4)]) == [(2, 1, 3), (2, 2, 4)]


@pytest.mark.parametrize("size", [8, 9, 12, 39, 40])
def test_swiss_repeats_no_match_and_no_bye_whatever_the_results(size):
    players, drawn = list(range(1, size + 1)), []
    for number in range(size // 2):
        random.Random(number).shuffle(players)
        added = swiss(players, drawn)
        assert sorted(player for each in added for player in each[1:] if player) == sorted(players)
        drawn += added
    assert max(Counter(frozenset(each[1:]) for each in drawn).values()) == 1


def test_swiss_allows_a_rematch_when_there_is_no_other_way():
    drawn = [*round_robin([1, 2, 3, 4]), Pairing(4, 1, 2), Pairing(4, 3, 4)]
    assert swiss([1, 2, 3, 4], drawn) == [(5, 1, 3), (5, 2, 4)]


def test_swiss_gives_up_a_hopeless_search():
    """Two odd halves whose players have met everyone in the other half."""
    drawn = [Pairing(1, first, second) for first in range(1, 20) for second in range(20, 41)]
    assert len(set(pairs(swiss(range(1, 41), drawn))) & set(pairs(drawn))) == 1
