"""The knight's moves from each square: a table for ordinary boards, and worked out on demand for large ones."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solver.board import Board, Square
from solver.pieces import KNIGHT_JUMPS


class MoveTable(NamedTuple):
    landings: tuple[tuple[Square, ...], ...]
    """For each square of the empty board, where the knight can go, farthest from the centre first."""
    counts: tuple[int, ...]
    dark: tuple[Square, ...]
    light: tuple[Square, ...]


@lru_cache(maxsize=32)
def move_table(files: int, ranks: int) -> MoveTable:
    board = Board(files, ranks)
    squares = range(board.area)
    closeness = [
        -((2 * file + 1 - files) ** 2) - (2 * rank + 1 - ranks) ** 2 for rank in range(ranks) for file in range(files)
    ]
    jumps = Jumps(board)
    landings = tuple(tuple(sorted(jumps[square], key=closeness.__getitem__)) for square in squares)
    dark, light = (tuple(squares_of_colour(board, is_dark)) for is_dark in (True, False))
    return MoveTable(landings, tuple(map(len, landings)), dark, light)


def squares_of_colour(board: Board, dark: bool) -> Iterable[Square]:
    for rank in range(board.ranks):
        yield from range(rank * board.files + (rank + (not dark)) % 2, (rank + 1) * board.files, 2)


class Jumps:
    """`Board.jumps`, but quick: one list of offsets serves a whole file."""

    def __init__(self, board: Board) -> None:
        self._files, self._area = board.files, board.area
        self._offsets = [
            [up * board.files + right for right, up in KNIGHT_JUMPS if 0 <= file + right < board.files]
            for file in range(board.files)
        ]

    def __getitem__(self, square: Square) -> list[Square]:
        area = self._area
        return [square + offset for offset in self._offsets[square % self._files] if 0 <= square + offset < area]
