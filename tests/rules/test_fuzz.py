"""Mangled input is read or refused, and never a fault. FUZZ_ROUNDS=50000 makes a long run of it."""

import json
import os
import random
from collections import Counter

import pytest

from bot.leagues import arrivals
from rules.campaigns import campaign
from rules.core.boards import boards
from rules.core.campaign import Office
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.notation import throw
from rules.core.squares import centre_of
from rules.players import stewards
from tests.support.exports import as_xml, eel_cult, old_hands

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 250))
SCRAPS = [
    *'0123456789-+:,;()[]{}<>"\\/ \n\t\0x×Dd',
    "²",
    "٣",
    "½",
    "💀",
    "\ufeff",
    "9" * 30,
    "1e999",
    "null",
    "[]",
    "&x;",
]


def mangled(text, whim):
    for _ in range(whim.randint(1, 3)):
        start = whim.randrange(len(text) + 1)
        end = start + whim.choice([0, 0, 1, 1, 2, 10])
        text = text[:start] + whim.choice(["", text[start:end] * 2, *whim.sample(SCRAPS, 3)]) + text[end:]
    return text


def office():
    return Office({}, SeededDice("fuzz"))


def listed(game, faction):
    return lambda text: campaign(game).read_list(office(), "key", "Name", faction, text)


def imported(text):
    found = arrivals.read_file(text.encode())
    arrival = arrivals.read_list(found) if isinstance(found, str) else found
    arrival.read()
    rules = campaign(arrival.game or "classic")
    rules.card(arrival.make(rules, office(), "key"), {})


def export(game):
    return campaign(game).export(stewards.found(campaign(game), office(), "key"))


READERS = {
    "dice": (lambda text: throw(text, SeededDice("")), lambda: "2D6+1, 6D6 4+, scatter, D66"),
    "squares": (lambda text: centre_of(next(iter(boards().values())), text), lambda: "F12 L0"),
    "classic list": (listed("classic", "orlock"), lambda: "Kane, leader: boltgun, sword\n3 gangers: lasgun"),
    "modern list": (
        listed("modern", "orlock"),
        lambda: "Kane, leader: boltgun, Iron Will\n3 gangers: lasgun",
    ),
    "fleet list": (
        listed("gothic", "tyranids"),
        lambda: "Mother: Hive Ship (3 bio-plasma, Imperative)\nShoal: 6 Escort Drones\nKin: Stalker x2",
    ),
    "veterans' list": (
        imported,
        lambda: (
            "Name: Dogs\nHouse: Orlock\nKane, leader: boltgun, 75 XP\n"
            "M4 WS5 BS4 S3 T3 W1 I4 A1 Ld8\nSkills: Dodge"
        ),
    ),
    "JSON": (imported, lambda: json.dumps(eel_cult())),
    "XML": (imported, lambda: as_xml(old_hands()).decode()),
    **{
        f"{game} export": (imported, lambda game=game: export(game))
        for game in ("classic", "modern", "gothic")
    },
}


@pytest.mark.parametrize("reader", READERS)
def test_mangled_input_is_read_or_refused(reader):
    (read, sample), whim, outcomes = READERS[reader], random.Random(reader), Counter()
    clean = sample()
    for _ in range(ROUNDS):
        text = mangled(clean, whim)
        try:
            read(text)
        except RefusalError:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(repr(text[:2000]))
            raise
        else:
            outcomes["read"] += 1
    assert outcomes.keys() == {"read", "refused"}
