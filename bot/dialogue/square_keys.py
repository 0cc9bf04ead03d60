"""A board as a keyboard, with one key for each square."""

from collections.abc import Callable, Iterable

from bot.core.buttons import GREEN, RED, Button, in_rows
from solver import Board, Square

KEYBOARD_SIDE = 8
"""Telegram shows no more buttons in a row."""
_WHITE_PIECES = dict(zip("KQRBNP", "♔♕♖♗♘♙", strict=True))
_BLACK_PIECES = dict(zip("KQRBNP", [*"♚♛♜♝♞", "♟\ufe0e"], strict=True))


def fits_keyboard(board: Board) -> bool:
    return max(board.files, board.ranks) <= KEYBOARD_SIDE


def move_rows(board: Board, moves: list[Button]) -> list[list[Button]]:
    """The buttons of a knight's moves. A large board's squares have names too wide for a row of eight."""
    return in_rows(moves, KEYBOARD_SIDE if fits_keyboard(board) else 6)


def square_keys(
    board: Board,
    data: Callable[[Square], str],
    start: Square | None,
    goal: Square | None,
    barred: Iterable[Square] = (),
) -> list[list[Button]]:
    """The rows of keys, as the knight's side sees the board. `data` says what the key of a square carries.

    A key has its square's name, or else the sign of what stands there: a phone has no room for both.
    The start is blue and the goal green. Walls and the `barred` squares are red, and crossed out if they are empty.
    """
    white, black = (board.pieces, board.own_pieces) if board.knight_is_black else (board.own_pieces, board.pieces)
    closed = (*board.walls, *barred)
    signs: dict[Square | None, str] = dict.fromkeys(closed, "✖")
    signs |= {square: _WHITE_PIECES[piece] for square, piece in white}
    signs |= {square: _BLACK_PIECES[piece] for square, piece in black}
    signs |= {goal: "🎯", start: "🐴" if "♞" in signs.values() else "♞"}  # It must not look like a piece to avoid.
    colours: dict[Square | None, str] = dict.fromkeys(closed, RED)
    colours |= {goal: GREEN, start: ""}
    keys = [
        Button(
            signs.get(square, board.name(square)), data(square), is_main=square == start, colour=colours.get(square, "")
        )
        for square in range(board.area)
    ]
    return in_rows(keys[:: -1 if board.knight_is_black else 1], board.files)[::-1]
