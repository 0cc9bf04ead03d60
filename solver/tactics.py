"""The two sides of a real position, and its outposts."""

from dataclasses import replace

from solver.board import Board, Square
from solver.pieces import Piece


def turned(board: Board) -> Board:
    """The same position with the other side to move."""
    is_black = not board.knight_is_black
    return replace(board, pieces=board.own_pieces, own_pieces=board.pieces, knight_is_black=is_black, prey=None)


def is_outpost(board: Board, square: Square) -> bool:
    """Whether the square is on the knight's fourth to sixth rank, held by its pawn, and out of enemy pawns' reach."""
    file, rank = board.coordinates(square)
    forward = -1 if board.knight_is_black else 1
    own_rank = board.ranks - rank if board.knight_is_black else rank + 1
    enemy_pawns = (board.coordinates(at) for at, piece in board.pieces if piece is Piece.PAWN)
    return (
        4 <= own_rank <= 6
        and any((board.at(file + side, rank - forward), Piece.PAWN) in board.own_pieces for side in (-1, 1))
        and not any(abs(beside - file) == 1 and (up - rank) * forward > 0 for beside, up in enemy_pawns)
    )
