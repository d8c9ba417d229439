"""The ready-made boards."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from rules.core.board import Board
from rules.core.board_generator import generate_board
from rules.core.data import read_folder
from rules.core.dice import Dice

GENERATED = "generated"
_SEEDS = 1_000_000


@cache
def boards(folder: str = "boards") -> Mapping[str, Board]:
    """By id: those that suit any battle, or a scenario's own from another data folder."""
    return MappingProxyType({board.id: board for board in map(Board.model_validate, read_folder(folder))})


def board_named(board_id: str, dice: Dice) -> Board:
    return generate_board(dice.die(_SEEDS)) if board_id == GENERATED else boards()[board_id]


def board_choices() -> dict[str, str]:
    return {**{board.id: board.name for board in boards().values()}, GENERATED: "A newly generated board"}
