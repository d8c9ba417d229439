"""Input far past its limit is refused in little memory."""

import bz2
import tracemalloc

import pytest

from bot.leagues import archive, archive_file, arrivals
from rules.core.dice import SeededDice
from rules.core.errors import RefusalError
from rules.core.notation import throw
from rules.gothic.fleets.ready import listed

ENTITIES = "".join(f'<!ENTITY e{n + 1} "' + f"&e{n};" * 10 + '">' for n in range(9))
ATTEMPTS = {
    "a billion dice": lambda: throw("999999999D6", SeededDice("")),
    "nested JSON": lambda: arrivals.read_file(b'{"a":' * 200_000),
    "nested XML": lambda: arrivals.read_file(b"<a>" * 100_000 + b"</a>" * 100_000),
    "XML entities": lambda: arrivals.read_file(
        f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><a>&e9;</a>'.encode()
    ),
    "a long list": lambda: arrivals.read_list("ganger\n" * 100_000),
    "a vast squadron": lambda: listed("imperial", "Red: 9999 Swords"),
    "a gigabyte of league": lambda: archive_file.unpack(bz2.compress(b" " * 2**20) * 1024, archive.TABLES),
}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_it_is_refused_within_fifty_megabytes(attempt):
    listed("imperial", "Red: 2 Swords")
    tracemalloc.start()
    try:
        with pytest.raises(RefusalError):
            ATTEMPTS[attempt]()
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
