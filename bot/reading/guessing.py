"""Decides whether text with no command is a question about squares, and of which form."""

import re
from contextlib import suppress
from functools import lru_cache

from bot.domain.questions import Form
from bot.reading.atoms import may_hold_size
from bot.reading.clauses import Clauses, in_avoid_list, read_clauses
from bot.reading.fen import has_position, split_position
from bot.reading.folding import MAX_TEXT, fold
from bot.reading.grammar import read_board
from bot.reading.mistakes import Cause, Mistake
from bot.reading.numerals import coordinate_base, find_grid, spell_pairs
from bot.reading.printouts import read_printout
from bot.reading.tokens import (
    Place,
    Size,
    Token,
    is_small_talk,
    is_written_as_square,
    read_tokens,
    strip_pasted_caption,
)
from bot.reading.vocabulary import PATTERNS, RULES, Keyword, without_question_words
from solver import Board, Piece

_LONE_OPTIONS = (*RULES, Keyword.IGNORE, Keyword.BLACK, Keyword.WHITE, Keyword.OPEN, Keyword.WARNSDORFF)
_SMALL_WORDS = {
    Keyword[name] for name in ("FROM", "TO", "ONTO", "TAKE", "VIA", "AVOID", "TOUR", "BLACK", "WHITE", "FILLER")
}
"""They change no question without a square. Every other keyword does."""
_WHY = re.compile(
    r"\W*(?:(?:and|but|а|але)\W+)?(?:why|чому|почему)"
    r"(?: (?:not|не))?(?: (?:in|за))?(?: [0-9]+(?: moves?| х[іо]д\w*)?)?\W*"
)
_LONGEST_OPTIONS = 60
_LONGEST_FOLLOW_UP = 300
_SQUARES_AS_NUMBERS = re.compile(r"\s*[1-8](?:[\s,;]+[1-8]){3}\s*")


@lru_cache(maxsize=8)
def guess_form(text: str) -> Form | None:
    """The form of question that the text seems to ask, even with mistakes in it. None for ordinary talk."""
    text = fold(text[:MAX_TEXT])
    if has_position(text):
        return _form_with_position(text)
    if _SQUARES_AS_NUMBERS.fullmatch(text):
        return Form.PAIR
    if find_grid(text) or _is_printout(text):
        return Form.ROUTE
    tokens = _tokens(text)
    if not _attempts_question(tokens):
        return None
    squares = _count_knight_squares(tokens)
    if squares > 2:
        return Form.ROUTE
    if any(token.meaning in (Keyword.VIA, Keyword.BACK) for token in tokens):
        return Form.PAIR
    tour_options = any(token.meaning in (Keyword.CLOSED, Keyword.OPEN, Keyword.TOUR, *PATTERNS) for token in tokens)
    return Form.PAIR if squares == 2 and not tour_options else Form.TOUR


def _is_printout(text: str) -> bool:
    """Whether the text is a route of three squares or more once its headings and step labels are left out."""
    if text.count("\n") < 2:
        return False
    with suppress(Mistake):
        tokens = _tokens(read_printout(text)[0])
        return _attempts_question(tokens) and _count_knight_squares(tokens) > 2
    return False


def is_grid(text: str) -> bool:
    """Whether the text holds a grid of move numbers.

    Give it the whole text, since the beginning of a wide grid may be all labels and ruled lines.
    """
    return find_grid(fold(text[:MAX_TEXT])) is not None


def is_options_alone(text: str) -> bool:
    """Whether the text names no square, and only says how to answer, as `ignore` and `black knight` do."""
    if len(text) > _LONGEST_OPTIONS:
        return False
    meanings = [token.meaning for token in _tokens(fold(text))]
    said = [meaning for meaning in meanings if meaning not in (Keyword.FILLER, Piece.KNIGHT)]
    return bool(said) and all(meaning in _LONE_OPTIONS for meaning in said)


def is_why(text: str) -> bool:
    """Whether the whole text is "why?" or "why not 3?"."""
    return len(text) <= _LONGEST_OPTIONS and bool(_WHY.fullmatch(" ".join(fold(text).lower().split())))


def is_follow_up(text: str) -> bool:
    """Whether the text names a square, a size or an option, and has no word that a question would not have."""
    tokens = _tokens(fold(text)) if len(text) <= _LONGEST_FOLLOW_UP else []
    if any(isinstance(token.meaning, Mistake) or is_small_talk(token) for token in tokens):
        return False
    options = {token.meaning for token in tokens if isinstance(token.meaning, Keyword | Size)} - _SMALL_WORDS
    return bool(options) or any(map(is_written_as_square, tokens))


def named_parts(text: str, board: Board) -> tuple[Clauses, Board | None]:
    """What the text says about this board, and the empty board of any size that it names. Nothing, if it is faulty."""
    with suppress(Mistake):
        text = fold(text[:MAX_TEXT])
        tokens, size = _tokens(text, board), read_board(text, usual=board)
        return read_clauses(tokens, size), None if size is board else size
    return Clauses(), None


def is_size_alone(text: str) -> bool:
    """Whether the text gives the size of a board, and names no square."""
    meanings = [token.meaning for token in _tokens(fold(text[:MAX_TEXT]))]
    return any(isinstance(each, Size) for each in meanings) and not any(isinstance(each, Place) for each in meanings)


def has_unknown_words(text: str) -> bool:
    """Whether the text holds a word that we do not know, or a position that cannot be read."""
    try:
        text = split_position(fold(text[:MAX_TEXT]))[1]
    except Mistake:
        return True
    tokens = _tokens(grid.rest if (grid := find_grid(text)) else text)
    return any(isinstance(token.meaning, Mistake) and token.meaning.cause is Cause.UNKNOWN_WORD for token in tokens)


def _tokens(text: str, usual: Board | None = None) -> list[Token]:
    """The text's tokens, on the board size that it names, or else on the usual one."""
    text = without_question_words(text)
    if (first := coordinate_base(text)) is not None:
        text = spell_pairs(text, first)
    try:
        board = read_board(text, usual=usual) if may_hold_size(text) else usual or Board()
    except Mistake:
        board = Board()
    return read_tokens(strip_pasted_caption(text, board), board)


def _form_with_position(text: str) -> Form:
    """The form of a text that holds a position: a route to check if it lists one, or else a path to find."""
    with suppress(Mistake):
        if guess_form(split_position(text)[1].replace("/", " ")) is Form.ROUTE:
            return Form.ROUTE
    return Form.PAIR


def _attempts_question(tokens: list[Token]) -> bool:
    """Whether the tokens look like a question. The more of them are unreadable, the more clear squares it takes."""
    noise = sum(isinstance(token.meaning, Mistake) for token in tokens)
    clear = sum(is_written_as_square(token) or isinstance(token.meaning, Size) for token in tokens)
    if noise:
        return clear >= min(noise, 2)
    places = [token for token in tokens if isinstance(token.meaning, Place)]
    closed = any(token.meaning is Keyword.CLOSED for token in tokens)
    return bool(clear) or closed or len(places) > 1 or not all(map(is_small_talk, places))


def _count_knight_squares(tokens: list[Token]) -> int:
    """How many squares the tokens name besides that of `via` and the `avoid` list."""
    marked = zip(tokens, in_avoid_list(tokens), strict=True)
    vias = sum(token.meaning is Keyword.VIA for token in tokens)
    return sum(isinstance(token.meaning, Place) and not avoiding for token, avoiding in marked) - vias
