"""The bot's own captions pasted back: a route in arrows, with sentences around it."""

import re

from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Size, is_written_as_square, read_tokens
from bot.reading.vocabulary import Keyword
from solver import Board

_ROUTE_ROW = re.compile(r"(?:[0-9]+\. )?[A-Z][0-9]+(?: → [A-Z][0-9]+)+(?: →)?")


def without_sentences(text: str, board: Board) -> str:
    """A folded caption cut down to its squares and options. Any other text is returned whole."""
    lines = text.splitlines()
    if not any(_ROUTE_ROW.fullmatch(line.strip()) for line in lines):
        return text
    return "\n".join(_gist(line, board) for line in lines)


def _gist(line: str, board: Board) -> str:
    """Of a sentence that names no square and no obstacle, only a size matters."""
    tokens = read_tokens(line, board)
    if any(is_written_as_square(token) or token.meaning is Keyword.AVOID for token in tokens):
        return line
    if not any(isinstance(token.meaning, Mistake) and token.meaning.cause is Cause.UNKNOWN_WORD for token in tokens):
        return line
    return " ".join(token.text for token in tokens if isinstance(token.meaning, Size))
