"""Random players tap through whole campaigns. Nothing but a refusal may stop them."""

import random
from collections import Counter

import pytest

from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError
from rules.modern.campaign.fighters import LIMITS, profile_of
from rules.modern.campaign.kit import cannot_carry
from tests.support.modern_league import MODERN, ModernLeague

GAMES = 12


def picks_for(chance, prompt):
    if prompt.asks:
        return [""]
    keys = list(prompt.choices)
    return [key for key in keys if chance.random() < 0.3] if prompt.most else [chance.choice(keys)]


def settle(league, chance, gang):
    while gang.prompt:
        MODERN.answer(league.office, gang, picks_for(chance, gang.prompt))


def tap(league, chance, gang):
    node = MODERN.menu(league.office, gang)
    while choices := [each for each in node.choices() if each.key not in ("retire", "rename")]:
        assert len({each.key for each in choices}) == len(choices)
        list(node.lines() if node.lines else ())
        node = chance.choice(choices)
    if node.do:
        node.do("")
    settle(league, chance, gang)


def fight(league, chance, one, other):
    match = league.meet(one, other)
    while match.stage != "done":
        if match.stage == "ready":
            MODERN.begin_report(league.office, match, chance.choice(match.rosters))
        try:
            MODERN.answer_match(league.office, match, picks_for(chance, match.prompt))
        except RefusalError:
            MODERN.begin_report(league.office, match, one.key)


def check(league, gang):
    items = [*gang.stash, *(item for each in (*gang.members, *gang.former) for item in each.items)]
    assert len({item.id for item in items}) == len(items)
    assert gang.credits >= 0
    assert gang.reputation >= 2
    assert sum(each.rank == "leader" for each in gang.members) == bool(gang.members)
    assert sum(row["Cost"] for row in MODERN.rows(gang, {})) == MODERN.rating(gang)
    for member in gang.members:
        assert not member.critical
        assert member.rank != "ganger" or member.xp < 6 or member.captivity
        assert not any(cannot_carry(gang, member, item, {}) for item in member.items)
        for key, figure in profile_of(member):
            assert min(LIMITS[key]) <= figure <= max(LIMITS[key])
    others = ModernLeague()
    others.office.rosters |= {key: each for key, each in league.office.rosters.items() if each is not gang}
    assert MODERN.restore(others.office, MODERN.export(gang)) == gang


@pytest.mark.parametrize("seed", range(3))
def test_a_random_campaign_keeps_every_gang_legal(seed):
    league, chance = ModernLeague(f"campaign {seed}"), random.Random(seed)
    gangs = [
        MODERN.draft(league.office, house, house, house, ready_made=True)
        for house in chance.sample(list(MODERN.factions()), 3)
    ]
    for gang in gangs:
        league.do(gang, "found")
    for _ in range(GAMES):
        one, other = chance.sample([*gangs, None], 2)
        fight(league, chance, one or other, one and other)
        for gang in gangs:
            settle(league, chance, gang)
        for gang in gangs * 3:
            tap(league, chance, gang)
        for gang in gangs:
            check(league, gang)
    fired = Counter(rule for note in league.office.notes for rule in note.event.rules)
    assert fired.keys() <= catalogue().keys()
    assert all(
        fired[f"modern.{rule}"] for rule in ("lasting-injuries", "advances", "ganger-advances", "trading")
    )
