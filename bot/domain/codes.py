"""A question, with or without its route, as one short line. Buttons and the database hold it: a stored format.

    8x8;28;;;27,Q35;Fk3…      size; squares; end; flags; obstacles; the route's moves

Squares are numbers in board order, and a piece's letter goes before its square: small for the knight's own side,
and "x" for the prey. The flag "v" goes before the square of `via`, and "n" before a tour's index. The moves are the
octal digits of one number, after a leading 1, in base 64: that fits a whole 8×8 tour into a button.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from itertools import pairwise
from typing import Any

from bot.domain.questions import MAX_SIDE, Question
from solver import Board, Piece, Route

# The solver's list is not used, so that reordering it cannot change a stored route.
_JUMPS = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))
_QUESTION_FLAGS = {"c": "closed", "t": "is_tour", "r": "is_from_fen", "m": "lacks_start", "w": "warnsdorff"}
_QUESTION_FLAGS |= {"y": "symmetric", "g": "magic"}  # Old buttons may hold a "u" or an "s".
_BOARD_FLAGS = {"b": "knight_is_black", "i": "ignores_attacks", "e": "counts_exchanges"}


def encode(question: Question, route: Route = ()) -> str:
    """Writes the question as one line, with a route from its first square if one is given."""
    board = question.board
    obstacles = [*map(str, sorted(board.walls)), *(f"{piece}{square}" for square, piece in board.pieces)]
    obstacles += (f"{piece.lower()}{square}" for square, piece in board.own_pieces)
    obstacles += () if board.prey is None else (f"x{board.prey}",)
    flags = [flag for flag, name in _QUESTION_FLAGS.items() if getattr(question, name)]
    flags += (flag for flag, name in _BOARD_FLAGS.items() if getattr(board, name))
    flags += () if question.via is None else (f"v{question.via}",)
    flags += (f"n{question.index}",) if question.index else ()
    return ";".join(
        [
            f"{board.files}x{board.ranks}",
            ",".join(map(str, question.squares)),
            "" if question.end is None else str(question.end),
            "".join(flags),
            ",".join(obstacles),
            _encode_moves(board, route) if route else "",
        ]
    )


def encode_route(board: Board, route: Route) -> str:
    """Writes a route that answers no question, such as a game's moves so far."""
    return encode(Question(board, route[:1]), route)


@lru_cache(maxsize=256)
def decode(code: str) -> tuple[Question, Route]:
    """Reads a line back as its question and route. Raises ValueError if `encode` could not have written it."""
    size, numbers, end, flags, obstacles, moves = code.split(";")
    board = _decode_board(size, flags, obstacles)
    squares = tuple(int(number) for number in numbers.split(",") if number)
    chosen: dict[str, Any] = {name: flag in flags for flag, name in _QUESTION_FLAGS.items()}
    chosen["index"] = int(index[1]) if (index := re.search("n([0-9]+)", flags)) else 0
    via = re.search("v([0-9]+)", flags)
    question = Question(board, squares, int(end) if end else None, via=int(via[1]) if via else None, **chosen)
    for square in (*question.stops, question.end or 0):
        board.require(square)
    # Only the question of an old picker may have a piece on its first square.
    is_unlifted = question.is_from_fen and ("u" in flags or len(squares) == 1) and not moves
    if (squares and squares[0] in board.occupied and not (question.lacks_start or is_unlifted)) or (
        moves and not squares
    ):
        raise ValueError("the knight has nowhere to stand")
    return question, _decode_moves(board, squares[0], moves) if moves else ()


def _decode_board(size: str, flags: str, obstacles: str) -> Board:
    files, ranks = map(int, size.split("x"))
    if max(files, ranks) > MAX_SIDE:
        raise ValueError("the board is too large")
    items = [item for item in obstacles.split(",") if item]
    walls = frozenset(int(item) for item in items if item.isdigit())
    pieces = tuple((int(item[1:]), Piece(item[0])) for item in items if item[0].isupper())
    own = tuple((int(item[1:]), Piece(item[0].upper())) for item in items if item[0] in "kqrbnp")
    prey = next((int(item[1:]) for item in items if item[0] == "x"), None)
    chosen: dict[str, Any] = {name: flag in flags for flag, name in _BOARD_FLAGS.items()}
    return Board(files, ranks, walls, pieces, own_pieces=own, prey=prey, **chosen)


def _encode_moves(board: Board, route: Route) -> str:
    number = 1
    for (file, rank), (next_file, next_rank) in pairwise(map(board.coordinates, route)):
        number = number * 8 + _JUMPS.index((next_file - file, next_rank - rank))
    return urlsafe_b64encode(number.to_bytes((number.bit_length() + 7) // 8)).decode().rstrip("=")


def _decode_moves(board: Board, start: int, moves: str) -> Route:
    route = [start]
    for digit in f"{int.from_bytes(urlsafe_b64decode(moves + '==')):o}"[1:]:
        (file, rank), (right, up) = board.coordinates(route[-1]), _JUMPS[int(digit)]
        square = board.at(file + right, rank + up)
        if square is None or square in board.forbidden:
            raise ValueError("the route leaves the free squares")
        route.append(square)
    return tuple(route)
