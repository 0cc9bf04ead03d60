"""The knight's moves from each square: a table for ordinary boards, and worked out on demand for large ones."""

from functools import lru_cache
from typing import NamedTuple

from solver.board import Board, Square
from solver.pieces import jump_offsets


class MoveTable(NamedTuple):
    landings: tuple[tuple[Square, ...], ...]
    """For each square of the empty board, where the knight can go, farthest from the centre first."""
    counts: tuple[int, ...]
    """How many landings each square has."""


@lru_cache(maxsize=32)
def move_table(files: int, ranks: int) -> MoveTable:
    board = Board(files, ranks)
    squares = range(board.area)
    closeness = [
        -((2 * file + 1 - files) ** 2) - (2 * rank + 1 - ranks) ** 2 for rank in range(ranks) for file in range(files)
    ]
    jumps = Jumps(board)
    landings = tuple(tuple(sorted(jumps[square], key=closeness.__getitem__)) for square in squares)
    return MoveTable(landings, tuple(map(len, landings)))


class Jumps:
    """`Board.jumps`, but quick: one list of offsets serves a whole file."""

    def __init__(self, board: Board) -> None:
        self._files, self._area = board.files, board.area
        self._offsets = jump_offsets(board.files)

    def __getitem__(self, square: Square) -> list[Square]:
        area = self._area
        return [square + offset for offset in self._offsets[square % self._files] if 0 <= square + offset < area]
