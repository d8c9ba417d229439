"""House rules: a league's overrides of the shipped data, each a dotted key and a value as it was typed."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from rules.core.catalogue import catalogue
from rules.core.errors import RefusalError
from rules.core.names import find
from rules.core.tables import TOTALS, Table

T = TypeVar("T")
House = Mapping[str, str]
LARGEST = 10_000
_HOUSES_KEPT = 32
_DICE = re.compile(r"[1-9]?D[36]|\d{1,2}|")
_ROW = re.compile(r"(\d+)(?:\s*[-–]\s*(\d+))?\s*[:=]?\s*(\S.*)")
_DICE_KEYS = ("cost_dice", "damage", "dice")


class Setting(NamedTuple):
    key: str
    value: str
    shipped: str


def per_house(build: Callable[[House], T]) -> Callable[[House | None], T]:
    """Keep what is built for each set of house rules. What is built for none is never dropped."""
    shipped = cache(lambda: build({}))
    changed = lru_cache(maxsize=_HOUSES_KEPT)(lambda rules: build(dict(rules)))
    return lambda house: changed(frozenset(house.items())) if house else shipped()


def figure(house: House, rule: str, name: str) -> float:
    """A house value from the catalogue, as this league has it."""
    changed = house.get(f"{rule}.{name}")
    return catalogue()[rule].figures[name] if changed is None else float(changed)


def _is_table(node: Any) -> bool:
    return isinstance(node, dict) and node.keys() == {"dice", "rows"}


def leaves(node: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """What can be changed in some data: its numbers, its dice and its tables."""
    if (
        _is_table(node)
        or type(node) in (int, float)
        or (isinstance(node, str) and prefix.rpartition(".")[2] in _DICE_KEYS)
    ):
        yield prefix, node
    elif isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node, 1):
            yield from leaves(child, f"{prefix}.{key}" if prefix else str(key))


def written(value: Any) -> str:
    if _is_table(value):
        return "; ".join(f"{span}: {row}" for span, row in value["rows"].items())
    return value if isinstance(value, str) else f"{value:g}"


def tidy(shipped: Any, current: str, typed: str) -> str:
    """A typed value in the form that is stored. Rows typed for a table replace only those rolls."""
    typed = typed.strip()
    if _is_table(shipped):
        return written(_patched(_patched(shipped, current, shipped), typed, shipped))
    if isinstance(shipped, str):
        dice = re.sub("^1D", "D", "".join(typed.upper().split()))
        if not dice or not _DICE.fullmatch(dice):
            raise RefusalError(f'"{typed}" is not a number or dice such as D3 or 2D6.')
        return dice
    match = re.fullmatch(r'([+-]?\d{1,5}(?:[.,]\d{1,2})?)\s*(?:"|\+|cr|credits)?', typed, re.IGNORECASE)
    number = float(match[1].replace(",", ".")) if match else None
    if number is None or abs(number) > LARGEST or (isinstance(shipped, int) and not number.is_integer()):
        kind = "whole number" if isinstance(shipped, int) else "number"
        raise RefusalError(f'"{typed}" is not a {kind} up to {LARGEST:,}.')
    return written(number)


def _patched(table: dict[str, Any], typed: str, shipped: dict[str, Any]) -> dict[str, Any]:
    totals, read = TOTALS[table["dice"]], Table[str].model_validate(table)
    rows = {total: read.row(total) for total in totals}
    results = [(row, row) for row in dict.fromkeys(shipped["rows"].values())]
    for part in filter(None, map(str.strip, re.split(r"[;,\n]", typed))):
        match = _ROW.fullmatch(part)
        if not match:
            raise RefusalError(
                f'"{part}" is not a row. Type the roll and its result: {written(shipped)[:30]}…'
            )
        low, high = int(match[1]), int(match[2] or match[1])
        if low not in totals or high not in totals or low > high:
            raise RefusalError(f'"{part}" is not a roll of {table["dice"]}.')
        result = find(match[3], results, "result in that table")
        rows |= {total: result for total in totals if low <= total <= high}
    spans = [(row, list(run)) for row, run in groupby(totals, rows.__getitem__)]
    return {**table, "rows": {f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]): row for row, run in spans}}


def overridden(data: dict[str, Any], house: House) -> dict[str, Any]:
    """A copy of some data with the house rules that belong to it. Other keys are passed over."""
    shipped, changed = dict(leaves(data)), copy.deepcopy(data)
    for key in house.keys() & shipped.keys():
        *path, last = key.split(".")
        node: Any = changed
        for part in path:
            node = node[int(part) - 1] if isinstance(node, list) else node[part]
        old = shipped[key]
        new = _patched(old, house[key], old) if _is_table(old) else type(old)(house[key])
        node[int(last) - 1 if isinstance(node, list) else last] = new
    return changed
