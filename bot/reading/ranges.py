"""Fills in ranges of walls: after `avoid`, a4-g4 is a line along a rank or file, and a4..g5 or a4:g5 a rectangle."""

import re
from itertools import compress

from bot.reading.clauses import in_avoid_list
from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, Token
from solver import Board, Piece, Square

_DASH = re.compile(" *[-‐‑‒–—―−] *")
_DOTS = re.compile(r" *\.{2,} *|:")


def walls_in_ranges(tokens: list[Token], board: Board) -> set[Square]:
    """The squares that the ranges cover. They are painted rank by rank, so overlaps cost little. Raises Mistake."""
    covered = bytearray(board.area)
    for place, (token, avoiding) in enumerate(zip(tokens, in_avoid_list(tokens), strict=True)):
        if avoiding and (span := _span(tokens, place, board)):
            first, (files, ranks) = tokens[place - 1], span
            ends_are_pieces = _is_piece(first) or isinstance(tokens[place - 2].meaning, Piece), _is_piece(token)
            if not any(ends_are_pieces):
                row = b"\1" * len(files)
                for rank in ranks:
                    covered[rank * board.files + files.start : rank * board.files + files.stop] = row
            elif not all(ends_are_pieces) or _DOTS.fullmatch(token.before):
                raise Mistake(Cause.RANGE_OF_PIECES, text=first.text + token.before + token.text)
    return set(compress(range(board.area), covered))


def _span(tokens: list[Token], place: int, board: Board) -> tuple[range, range] | None:
    """The files and ranks of the range that ends at this place. None unless one does, with squares between its ends."""
    first, last = _square(tokens, place - 1), _square(tokens, place)
    if first is None or last is None:
        return None
    ends = zip(board.coordinates(first), board.coordinates(last), strict=True)
    files, ranks = (range(min(pair), max(pair) + 1) for pair in ends)
    is_line = _is_dashed(tokens, place) and 1 in (len(files), len(ranks))
    if is_line and (_is_dashed(tokens, place - 1) or _is_dashed(tokens, place + 1)):
        return None  # d4-d6-f6 is a list of three.
    is_range = is_line or _DOTS.fullmatch(tokens[place].before)
    return (files, ranks) if is_range and len(files) * len(ranks) > 2 else None


def _square(tokens: list[Token], place: int) -> Square | None:
    meaning = tokens[place].meaning if 0 <= place < len(tokens) else None
    return meaning.square if isinstance(meaning, Place) and isinstance(meaning.square, int) else None


def _is_dashed(tokens: list[Token], place: int) -> bool:
    """Whether one dash joins the square at this place to a square before it."""
    are_squares = None not in (_square(tokens, place - 1), _square(tokens, place))
    return are_squares and bool(_DASH.fullmatch(tokens[place].before))


def _is_piece(token: Token) -> bool:
    return isinstance(token.meaning, Place) and bool(token.meaning.mark)
