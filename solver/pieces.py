"""The pieces that stand in the knight's way, and how each attacks."""

from enum import StrEnum

Offset = tuple[int, int]
"""A step across the board: (files to the right, ranks up)."""

KNIGHT_JUMPS: tuple[Offset, ...] = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))
"""Listed so that the squares they lead to come in board order: A1, B1, … H8."""

_STRAIGHT: tuple[Offset, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
_DIAGONAL: tuple[Offset, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Piece(StrEnum):
    """Its value is its letter in chess notation."""

    KING = "K"
    QUEEN = "Q"
    ROOK = "R"
    BISHOP = "B"
    KNIGHT = "N"
    PAWN = "P"


DIRECTIONS: dict[Piece, tuple[Offset, ...]] = {
    Piece.KING: _STRAIGHT + _DIAGONAL,
    Piece.QUEEN: _STRAIGHT + _DIAGONAL,
    Piece.ROOK: _STRAIGHT,
    Piece.BISHOP: _DIAGONAL,
    Piece.KNIGHT: KNIGHT_JUMPS,
    Piece.PAWN: ((-1, -1), (1, -1)),  # Black pawns attack downwards.
}
LINE_PIECES = frozenset({Piece.QUEEN, Piece.ROOK, Piece.BISHOP})
VALUES = {Piece.PAWN: 1, Piece.KNIGHT: 3, Piece.BISHOP: 3, Piece.ROOK: 5, Piece.QUEEN: 9, Piece.KING: 100}
"""In pawns. The king's only makes it the last to take."""


def jump_offsets(files: int) -> list[list[int]]:
    """For each file, what the knight's jumps that stay between the side edges add to a square's number."""
    return [[up * files + right for right, up in KNIGHT_JUMPS if 0 <= file + right < files] for file in range(files)]
