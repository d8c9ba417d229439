"""Reading the distances and characteristics that players at a real table type."""

import re
from collections.abc import Mapping

from rules.core.errors import RefusalError

Limits = Mapping[str, tuple[str, int, int]]
"""For ``save`` and each characteristic's letter: what to call it, its least and its most."""

_DISTANCE = re.compile(
    r"""(\d{1,3}(?:[.,]\d{1,3})?|[.,]\d{1,3}) ?(?:"|”|″|''|in|inch|inches)?""", re.IGNORECASE
)


def read_distance(typed: str) -> float:
    if match := _DISTANCE.fullmatch(" ".join(typed.split())):
        return float(match[1].replace(",", "."))
    raise RefusalError(f'I can\'t read "{typed}" as a distance. Type inches, such as 7.5.')


def read_figures(typed: str, limits: Limits) -> tuple[dict[str, int], str]:
    """Those in a text such as ``T4 W2 5+ dodge``, and the text with a comma in place of each."""
    letters = "|".join(sorted(limits.keys() - {"save"}))
    pattern = re.compile(
        rf"\b(?:({letters}) ?[:=]? ?(\d+)\b|(?:(?:sv|save) ?[:=]? ?(\d+)\+?|(\d+) ?\+(?: ?save\b)?))",
        re.IGNORECASE,
    )
    figures: dict[str, int] = {}
    for match in pattern.finditer(typed):
        key, value = (match[1] or "save").lower(), int(match[2] or match[3] or match[4])
        what, least, most = limits[key]
        if not least <= value <= most:
            raise RefusalError(f"{what} runs from {least} to {most}, not {value}.")
        if figures.setdefault(key, value) != value:
            raise RefusalError(f"{what} is given twice, as {figures[key]} and as {value}.")
    return figures, pattern.sub(",", typed)
