"""CSV that a spreadsheet shows as written."""

import csv
import io
from collections.abc import Mapping, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_file(rows: Sequence[Mapping[str, str | int]]) -> bytes:
    """The keys are the headings. Excel needs the byte order mark to read UTF-8."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, headings))
    writer.writerows([_cell(row.get(heading, "")) for heading in headings] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | int) -> str | int:
    """An apostrophe marks text that would otherwise run as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else value
