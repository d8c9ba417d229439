"""Seeded seasons of random answers, with some games on the board."""

import random

import pytest

from rules import games
from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError
from rules.players import stewards
from rules.simulate import play_out
from tests.support.fleet_league import GOTHIC, FleetLeague


def wander(league, key, whim):
    errands, path = stewards.Errands(GOTHIC, league.office, key), []
    while choices := errands.choices(*path):
        node = whim.choice(choices)
        path.append(node.key)
        assert list(node.lines()) if node.lines else node.label
        if node.do:
            errands.do(*path, typed=f"Name {whim.randrange(3)}")
            return


def any_answer(prompt, whim):
    if prompt.asks:
        names = prompt.text.rpartition("(")[2].rstrip(")").split(", ")
        return [f"{whim.choice(names)} {whim.randrange(12)}" if "hits" in prompt.text else "50"]
    count = whim.randint(0, len(prompt.choices)) if prompt.most else 1
    return whim.sample(list(prompt.choices), count)


@pytest.mark.parametrize("seed", range(3))
def test_a_season_keeps_every_register_sound(seed):
    league, whim = FleetLeague(f"season {seed}"), random.Random(seed)
    office = league.office
    league.set("tyranids.hive-fleet.on", seed % 2)
    keys = [stewards.found(GOTHIC, office, f"key{number}").key for number in range(3)]
    for game in range(24):
        pair = whim.sample(keys, 2)
        match = league.meet(*(office.rosters[key] for key in pair))
        while match.stage != "done":
            if match.stage == "ready" and game % 12 == 11 and match.scenario not in GOTHIC.table_scenarios:
                setup = GOTHIC.battle_setup(office, match)
                GOTHIC.conclude(
                    office, match, play_out(games.game("gothic"), setup, ("easy", "easy"), "s")[0]
                )
            elif match.stage == "ready":
                GOTHIC.begin_report(office, match, pair[0])
            else:
                kept, answers = (
                    match.model_copy(deep=True),
                    [any_answer(match.prompt, whim), match.prompt.default()],
                )
                try:
                    GOTHIC.answer_match(office, match, whim.choice(answers))
                except RefusalError:
                    assert kept.prompt.most or kept.prompt.asks, (
                        "a single choice that is offered is never refused"
                    )
                    match = kept
        for key in pair:
            while prompt := office.rosters[key].prompt:
                league.answer(office.rosters[key], *any_answer(prompt, whim))
            for _ in range(3):
                wander(league, key, whim)
            stewards.spend(GOTHIC, office, key)
            fleet = office.rosters[key]
            assert GOTHIC.restore(FleetLeague().office, GOTHIC.export(fleet)) == fleet
            assert len(GOTHIC.card(fleet, {}).sections) >= len(GOTHIC.rows(fleet, {})) > 0
    assert {rule for note in office.notes for rule in note.event.rules} <= catalogue().keys()
