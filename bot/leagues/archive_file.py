"""A league's export: JSON Lines under bzip2. After a heading, a line is a table's name and one row.

Its format is the number of the last migration, so an old one is loaded into that schema and migrated.
"""

import bz2
import io
import json
import sqlite3
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from bot.storage.schema import NewerDataError, read_migrations
from rules import games
from rules.campaigns import campaign
from rules.core.errors import RefusalError
from rules.core.events import Event

LONGEST_LINE = 2 * 2**20
LARGEST = 200 * 2**20
"""Unpacked."""
MOST_ROWS = 500_000
_KIND = "league"
_HIGHEST_ID = 2**40
_NOT_ONE = "That is not a league exported from Underhive GM."

Row = tuple[str, Mapping[str, Any]]


def pack(rows: Iterable[Row]) -> bytes:
    packed = io.BytesIO()
    with bz2.open(packed, "wt", encoding="utf-8") as file:
        for line in ({"underhive": _KIND, "format": len(read_migrations())}, *rows):
            print(json.dumps(line, default=bytes.hex), file=file)
    return packed.getvalue()


def _lines(data: bytes) -> Iterator[Any]:
    with bz2.open(io.BytesIO(data)) as file:
        for _ in range(MOST_ROWS):
            if not (line := file.readline(LONGEST_LINE + 1)):
                return
            if len(line) > LONGEST_LINE or file.tell() > LARGEST:
                break
            yield json.loads(line)
    raise RefusalError(
        f"An export holds at most {MOST_ROWS:,} rows of {LONGEST_LINE // 2**20} MB, "
        f"and {LARGEST // 2**20} MB in all."
    )


def unpack(data: bytes, tables: Container[str]) -> sqlite3.Connection:
    """A temporary database of today's format, holding one checked league. Close it after use."""
    if not data.startswith(b"BZh"):
        raise RefusalError(_NOT_ONE)
    db = sqlite3.connect("", check_same_thread=False)
    db.row_factory = sqlite3.Row
    try:
        _stage(db, _lines(data), tables)
        _check(db)
    except RefusalError:
        db.close()
        raise
    except (
        OSError,
        EOFError,
        ValueError,
        TypeError,
        LookupError,
        OverflowError,
        RecursionError,
        sqlite3.Error,
        zlib.error,
    ) as error:
        db.close()
        raise RefusalError(
            f"That export is damaged, and nothing was imported: {str(error).splitlines()[0][:150]}"
        ) from None
    return db


def _stage(db: sqlite3.Connection, lines: Iterator[Any], tables: Container[str]) -> None:
    heading, migrations = next(lines, None), read_migrations()
    if (
        not isinstance(heading, dict)
        or heading.get("underhive") != _KIND
        or type(heading.get("format")) is not int
    ):
        raise RefusalError(_NOT_ONE)
    if (version := heading["format"]) > len(migrations):
        raise NewerDataError(f"That league was exported by a newer Underhive GM (format {version}).")
    db.executescript(";\n".join(migrations[:version]))
    kinds: dict[str, dict[str, str]] = {}
    for table, row in lines:
        if table not in tables:
            raise ValueError("it has a table that no league has")
        if table not in kinds:
            kinds[table] = dict(
                map(tuple, db.execute("SELECT name, type FROM pragma_table_info(?)", (table,)))
            )
        values = [_value(kind, row[column], column) for column, kind in kinds[table].items()]
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    db.executescript(";\n".join(migrations[version:]))


def _value(kind: str, value: Any, column: str) -> Any:
    wanted: type = int if kind == "INTEGER" else str
    if value is not None and not isinstance(value, wanted):
        raise TypeError(f"{column} is of the wrong kind")
    if column == "id" and not (isinstance(value, int) and 0 < value < _HIGHEST_ID):
        raise ValueError("an id is out of range")
    return bytes.fromhex(str(value)) if kind == "BLOB" else value


def _check(db: sqlite3.Connection) -> None:
    """Everything that is saved as JSON must open."""
    ((game, saved_house),) = db.execute("SELECT game, house FROM leagues")
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise ValueError("a row belongs to something that is not in it")
    rules, house = campaign(game), dict(json.loads(saved_house))
    for key, value in house.items():
        rules.change_setting({}, key, str(value))
    for (saved,) in db.execute("SELECT saved FROM rosters UNION ALL SELECT saved FROM kept_rosters"):
        rules.card(rules.roster_type.model_validate_json(saved), house)
    for (saved,) in db.execute(
        "SELECT saved FROM matches UNION ALL SELECT unreported FROM matches WHERE unreported NOT NULL"
    ):
        rules.match_type.model_validate_json(saved)
    for (saved,) in db.execute("SELECT state FROM battles UNION ALL SELECT state FROM snapshots"):
        games.game(game).load(saved)
    for (packed,) in db.execute("SELECT state FROM frames"):
        games.game(game).load(zlib.decompressobj().decompress(packed, LONGEST_LINE).decode())
    for table in ("events", "history", "match_news"):
        for (saved,) in db.execute(f"SELECT event FROM {table}"):
            Event.model_validate_json(saved)
