"""Counting the exchange on a square, with python-chess's tables of attacks.

The sides take there in turn by legal moves, each with its cheapest piece, and either may stop. No piece is moved on the
board: one that has taken, or has been taken, is only left out of `occupied`, which opens the lines behind it.
"""

from collections.abc import Iterable
from functools import lru_cache

import chess
from chess import BB_SQUARES, Bitboard, Color, Square

from solver.pieces import VALUES, Piece

Army = tuple[tuple[Square, Piece], ...]

WORTH = {chess.PIECE_SYMBOLS.index(piece.lower()): value for piece, value in VALUES.items()}
KNIGHT = WORTH[chess.KNIGHT]
_CAPTURES_WITH_CHOICE = 6
"""After so many, equal pieces take in board order. Trying every order of a crowd of queens would take too long."""


@lru_cache(maxsize=64)
def position(pieces: Army, own_pieces: Army, knight_is_black: bool) -> chess.Board:
    """The pieces on python-chess's board, with the knight's side to move. It is shared, so change only a copy."""
    board = chess.Board(None)
    board.turn = not knight_is_black
    for army, side in ((own_pieces, board.turn), (pieces, not board.turn)):
        for square, piece in army:
            board.set_piece_at(square, chess.Piece(chess.PIECE_SYMBOLS.index(piece.lower()), side))
    return board


def mask(squares: Iterable[Square]) -> Bitboard:
    return int(chess.SquareSet(squares))


def worth(board: chess.Board, square: Square) -> int:
    """The value of the piece on the square, in pawns. An empty square has none."""
    return WORTH.get(board.piece_type_at(square) or 0, 0)


def attackers(board: chess.Board, side: Color, square: Square, occupied: Bitboard) -> Bitboard:
    """The pieces of this side, among those still there, that attack the square."""
    return board.attackers_mask(side, square, occupied) & occupied


def checkers(board: chess.Board, side: Color, occupied: Bitboard) -> Bitboard:
    """The pieces that attack this side's king."""
    king = board.kings & board.occupied_co[side]
    return attackers(board, not side, chess.msb(king), occupied) if king else 0


def takers(board: chess.Board, side: Color, square: Square, occupied: Bitboard, unheeded: Bitboard | None) -> list[int]:
    """The pieces of this side that may take on the square, cheapest first.

    A check from one of the `unheeded` pieces need not be answered. With None no check need be, and only pins bind.
    """
    legal = []
    for origin in chess.scan_forward(attackers(board, side, square, occupied)):
        after = occupied ^ BB_SQUARES[origin]
        if BB_SQUARES[origin] & board.kings:
            danger = attackers(board, not side, square, after)
        else:
            excused = checkers(board, side, occupied) if unheeded is None else unheeded
            danger = checkers(board, side, after) & ~excused & ~BB_SQUARES[square]
        if not danger:
            legal.append(origin)
    return sorted(legal, key=lambda origin: worth(board, origin)) if len(legal) > 1 else legal


def gain(
    board: chess.Board, side: Color, square: Square, prize: int, occupied: Bitboard, unheeded: Bitboard | None
) -> int | None:
    """What this side wins, or loses, by taking a piece worth `prize` on the square. None if it cannot take."""
    known: dict[tuple[Bitboard, int], int | None] = {}

    def best(side: Color, prize: int, occupied: Bitboard, captures: int) -> int | None:
        if (occupied, prize) not in known:
            able, results = takers(board, side, square, occupied, unheeded), []
            # Which of two equal pieces takes can matter, since each opens a different line.
            for origin in able if captures < _CAPTURES_WITH_CHOICE else able[:1]:
                if (value := worth(board, origin)) > worth(board, able[0]):
                    break
                is_promoted = BB_SQUARES[origin] & board.pawns and BB_SQUARES[square] & chess.BB_BACKRANKS
                promotion = WORTH[chess.QUEEN] - value if is_promoted else 0
                reply = best(not side, value + promotion, occupied ^ BB_SQUARES[origin], captures + 1)
                results.append(prize + promotion - max(reply or 0, 0))
            known[occupied, prize] = max(results, default=None)
        return known[occupied, prize]

    return best(side, prize, occupied, 0)


def losing_squares(board: chess.Board, walls: Iterable[Square], squares: Iterable[Square]) -> dict[Square, Square]:
    """Those of the empty squares where a knight is lost, each with its cheapest taker, by the rule of `Board`.

    That rule takes no route into account, so it heeds pins and no checks. Its walls stop rays.
    """
    lost, them, obstacles = {}, not board.turn, board.occupied | mask(walls)
    for square in squares:
        occupied = obstacles | BB_SQUARES[square]
        if (gain(board, them, square, KNIGHT, occupied, None) or 0) > 0:
            lost[square] = takers(board, them, square, occupied, None)[0]
    return lost


def checks(board: chess.Board, walls: Iterable[Square]) -> list[tuple[Square, Square, set[Square]]]:
    """The attacks on the king of the side to move, as (king, attacker, the squares between them)."""
    king = chess.msb(board.kings & board.occupied_co[board.turn])
    found = chess.scan_forward(checkers(board, board.turn, board.occupied | mask(walls)))
    return [(king, attacker, set(chess.SquareSet.between(king, attacker))) for attacker in found]
