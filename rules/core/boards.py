"""The ready-made boards."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from rules.core.board import Board
from rules.core.data import read_folder


@cache
def boards() -> Mapping[str, Board]:
    """Every ready-made board, by id."""
    return MappingProxyType({board.id: board for board in map(Board.model_validate, read_folder("boards"))})
