"""What must stay true of every gang, whatever its player does."""

import random

import pytest

from rules.bikers.campaign.captured import lost_by
from rules.classic.campaign.records import Bout, Gang
from rules.classic.codex import codex
from rules.core.catalogue import catalogue
from rules.core.engine import Concede
from rules.core.errors import RefusalError
from rules.players import make_player, play_turn
from tests.support.arena import CLASSIC
from tests.support.league import CAMPAIGN, League

FACTIONS = ("orlock", "escher", "cawdor", "spyrer", "spyrer")
OUTLAWS = ("bikers", "cyborgs", "spyrer", "goliath", "cyborgs", "bikers")
WORDS = ("", "3", "12", "40", "Zoë", "=1+1")
CORRECTIONS = [("credits", "+400"), ("credits", "+400"), ("outlaw", "yes"), ("add-territory", "gambling den")]


class Chaos:
    def __init__(self, seed, factions):
        self.factions = factions
        self.whim, self.league = random.Random(seed), League(seed)
        self.office, self.gone, self.accounts, self.made = self.league.office, set(), {}, 0

    def attempt(self, change):
        """As the league does: everything is saved and loaded again, and a refusal throws the change away."""
        saved = {key: gang.model_dump_json() for key, gang in self.office.rosters.items()}
        try:
            result = change()
        except RefusalError:
            result = None
        else:
            self.check()
            saved = {
                k: g.model_dump_json() for k, g in self.office.rosters.items() if g.status != "disbanded"
            }
        self.office.rosters = {key: Gang.model_validate_json(each) for key, each in saved.items()}
        return result

    def check(self):
        for note in self.office.notes:
            assert set(note.event.rules) <= catalogue().keys(), note
        self.office.notes.clear()
        for key, gang in self.office.rosters.items():
            amounts, before = [entry.amount for entry in gang.ledger], self.accounts.get(key, [])
            assert amounts[: len(before)] == before, "the ledger is only ever added to"
            assert all(sum(amounts[:n]) >= 0 for n in range(len(before), len(amounts) + 1))
            self.accounts[key] = amounts
            card, rows = CAMPAIGN.card(gang, {}), CAMPAIGN.rows(gang, {})
            assert f"{sum(amounts)} credit" in card.lines[0]
            free = [row for row in rows if "held by" not in row["State"]]
            assert CAMPAIGN.rating(gang) == sum(row["Cost"] + row["Gear value"] + row["XP"] for row in free)
            assert all(value >= 0 for row in rows for value in row.values() if isinstance(value, int))
            assert sum(codex().types[member.type].leader for member in gang.members) <= 1
            assert gang.leader or gang.faction != "cyborgs" or gang.status == "disbanded"
            things = [*gang.members, *gang.stash, *(item for each in gang.members for item in each.items)]
            things += [prize.bike for prize in lost_by(gang)]
            assert len({each.id for each in things}) == len(things), "nothing is in two places"
            self.gone |= {gang.key_of(member) for member in gang.former}
            assert not self.gone & {gang.key_of(member) for member in gang.members}

    def picks(self, prompt):
        if prompt.asks:
            return [self.whim.choice(["", f"{prompt.text.rpartition('(')[2].split(',')[0].rstrip(')')} 3"])]
        count = self.whim.randint(0, min(prompt.most, len(prompt.choices), 3)) if prompt.most else 1
        return self.whim.sample(list(prompt.choices), count)

    def found(self):
        self.made += 1
        faction = self.factions[self.made % len(self.factions)]
        gang = CAMPAIGN.draft(self.office, f"g{self.made}", f"Gang {self.made}", faction, True)
        if faction == "spyrer":
            self.league.do(gang, "vow", self.whim.choice(["kills", "survival"]))
        self.league.do(gang, "found")

    def potter(self, key):
        gang = self.office.rosters[key]
        if gang.prompt:
            return CAMPAIGN.answer(self.office, gang, self.picks(gang.prompt))
        if self.whim.random() < 0.04 and gang.faction != "spyrer":
            what, value = self.whim.choice(CORRECTIONS)
            return CAMPAIGN.correct(self.office, gang, what, None, value)
        node = CAMPAIGN.menu(self.office, gang)
        while choices := [
            each for each in node.choices() if each.key != "retire" or self.whim.random() < 0.1
        ]:
            node = self.whim.choices(
                choices, [6 if each.key in ("rare", "buy", "captives", "bikes") else 1 for each in choices]
            )[0]
            assert all(isinstance(line, str) for line in (node.lines() if node.lines else ()))
        return node.do and node.do(self.whim.choice(WORDS))

    def fight(self, one, other, on_the_board):
        match = CAMPAIGN.open_match(self.office, self.office.rosters[one], self.office.rosters.get(other))
        while match.stage != "done":
            match = Bout.model_validate_json(match.model_dump_json())
            if match.prompt:
                picks = ["confirm"] if "confirm" in match.prompt.choices else self.picks(match.prompt)
                CAMPAIGN.answer_match(self.office, match, picks)
            elif on_the_board:
                CAMPAIGN.conclude(self.office, match, self.play(match))
            else:
                CAMPAIGN.begin_report(self.office, match, one)
        return match

    def play(self, match):
        dice, player = self.office.dice, make_player("normal", "whim")
        state, _ = CLASSIC.start(CAMPAIGN.battle_setup(self.office, match), dice)
        while state.to_act is not None and state.round < 5:
            play_turn(CLASSIC, state, state.to_act, player, dice)
        if not state.result:
            CLASSIC.play(state, 0, Concede(), dice)
        return state

    def season(self, games, board_every):
        played = 0
        for game in range(games):
            while len(self.office.rosters) < 4:
                self.attempt(self.found)
            keys = self.whim.sample(list(self.office.rosters), 2)
            for key in keys:
                for turn in range(60):
                    if key in self.office.rosters and (turn < 4 or self.office.rosters[key].prompt):
                        self.attempt(lambda key=key: self.potter(key))
            if keys[0] in self.office.rosters:
                other = keys[1] if self.whim.random() < 0.9 else None
                board = game % board_every == board_every - 1
                played += bool(self.attempt(lambda k=keys[0], o=other, b=board: self.fight(k, o, b)))
        return played


@pytest.mark.parametrize(
    ("seed", "factions"),
    [*((seed, FACTIONS) for seed in ("one", "two", "three")), ("four", OUTLAWS), ("five", OUTLAWS)],
)
def test_accounts_and_ratings_add_up_and_the_dead_stay_dead(seed, factions):
    chaos = Chaos(seed, factions)
    assert chaos.season(20, board_every=15) >= 8
    assert chaos.gone
    for gang in chaos.office.rosters.values():
        chaos.league.settle(gang)
        elsewhere = League(seed).office
        elsewhere.rosters = {key: other for key, other in chaos.office.rosters.items() if other is not gang}
        exported = CAMPAIGN.export(gang)
        assert CAMPAIGN.export(CAMPAIGN.restore(elsewhere, exported)) == exported
