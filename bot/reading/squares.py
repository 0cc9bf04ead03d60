"""What the letters before a rank mean: a file in either alphabet, with or without a piece's mark."""

from collections.abc import Iterator

from bot.reading.atoms import number
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import CYRILLIC_FILES, LATIN_KEYS, LOOK_ALIKES, PIECE_MARKS
from solver import Board, Square
from solver.board import parse_file

_CAPTURE = "xх"
_LONGEST_FILE = 3


def split_mark(letters: str, rank: str, board: Board) -> tuple[str, str] | None:
    """(the piece's mark or "", the file) if these letters can begin a square, on the board or off it."""
    splits = list(_splits(letters))
    # A square that is on the board beats a mark: NA5 on a very wide one.
    for mark, file in splits:
        if _locate(file, rank, board) is not None:
            return mark, file
    for mark, file in splits:
        if file in CYRILLIC_FILES or (len(file) == 1 and _is_latin(LOOK_ALIKES.get(file, file).translate(LATIN_KEYS))):
            return mark, file
    longest = _LONGEST_FILE if board.files > 26 else 2
    return ("", letters) if _is_latin(letters) and len(letters) <= longest else None


def read_square(file: str, rank: str, board: Board, typed: str) -> Square | Mistake:
    """The square with this file and rank, or what is wrong with them."""
    name = CYRILLIC_FILES.get(file) or LOOK_ALIKES.get(file, file)
    square = _locate(name, rank, board)
    if file == "х":
        return Mistake(Cause.UNCLEAR_LETTER, text=typed, first=f"H{rank}", second=f"X{rank}")
    key = key_of(file, rank, board)
    if key and square is None and (file == "ф" or file not in CYRILLIC_FILES):
        return Mistake(Cause.WRONG_LAYOUT, text=typed, meant=key.upper() + rank)
    if key and file in LOOK_ALIKES:
        return Mistake(Cause.UNCLEAR_LETTER, text=typed, first=key.upper() + rank, second=name.upper() + rank)
    if square is None:
        return Mistake(Cause.OFF_BOARD, text=name.upper() + rank, files=board.files, ranks=board.ranks)
    return square


def key_of(file: str, rank: str, board: Board) -> str | None:
    """The Latin letter on the same key as this Cyrillic one, if it makes a square of the board."""
    key = file.translate(LATIN_KEYS)
    return key if len(file) == 1 and key != file and _locate(key, rank, board) is not None else None


def _splits(letters: str) -> Iterator[tuple[str, str]]:
    """Every way to take a mark and a capture's x off the front: c7, xc7, Nc7, Nxc7, xNc7."""
    for marked in _with_and_without_capture(letters):
        for mark in ("", *PIECE_MARKS):
            if marked.startswith(mark):
                yield from ((mark, file) for file in _with_and_without_capture(marked[len(mark) :]) if file)


def _with_and_without_capture(letters: str) -> tuple[str, ...]:
    return (letters, letters[1:]) if letters.startswith(tuple(_CAPTURE)) else (letters,)


def _is_latin(letters: str) -> bool:
    return letters.isascii() and letters.isalpha()


def _locate(file: str, rank: str, board: Board) -> Square | None:
    if _is_latin(file) and len(file) <= _LONGEST_FILE:
        return board.at(parse_file(file), number(rank) - 1)
    return None
