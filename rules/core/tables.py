"""Tables that are rolled on."""

from typing import Generic, Self, TypeVar

from pydantic import model_validator

from rules.core.data import Frozen
from rules.core.dice import Dice

T = TypeVar("T")

TOTALS = {
    "D3": range(1, 4),
    "D6": range(1, 7),
    "2D6": range(2, 13),
    "D66": [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)],
}


def _holds(span: str, total: int) -> bool:
    low, _, high = span.partition("-")
    return int(low) <= total <= int(high or low)


class Table(Frozen, Generic[T]):
    """Rows are keyed by a total (``"7"``) or a span (``"3-5"``), and cover each total exactly once."""

    dice: str
    rows: dict[str, T]

    @model_validator(mode="after")
    def _covers_every_total(self) -> Self:
        if self.dice not in TOTALS:
            raise ValueError(f"a table is rolled with one of {', '.join(TOTALS)}, not {self.dice}")
        for total in TOTALS[self.dice]:
            found = sum(_holds(span, total) for span in self.rows)
            if found != 1:
                raise ValueError(f"a roll of {total} is in {found} rows")
        return self

    def row(self, total: int) -> T:
        return next(row for span, row in self.rows.items() if _holds(span, total))

    def roll(self, dice: Dice) -> tuple[int, T]:
        total = dice.amount(self.dice)
        return total, self.row(total)
