"""Folds text: gives one spelling to characters that look alike, so that the readers need know only that one."""

import unicodedata
from functools import lru_cache

from bot.reading.mistakes import Cause, Mistake

MAX_TEXT = 4096
"""The longest message that Telegram carries."""

# Zero-width spaces, blank "letters", and the one emoji that Unicode counts as a letter.
_BLANKS = "\u200b\u2060\ufeff\u180e\u115f\u1160\u3164\uffa0\u2800\u2139"
_APOSTROPHES = "’‘`´ʼʹ"


def fold(text: str) -> str:
    """The text with plain letters, digits, spaces and apostrophes, and nothing invisible. Case is kept."""
    plain = text.translate({ord(char): _fold_character(char) for char in set(text)})
    composed = unicodedata.normalize("NFC", plain)
    # Accents are removed only after composing, or й would lose its breve.
    return composed.translate({ord(char): None for char in set(composed) if unicodedata.category(char).startswith("M")})


def fold_message(text: str) -> str:
    """The folded text. Raises Mistake, before any work, if it is longer than a message."""
    if len(text) > MAX_TEXT:
        raise Mistake(Cause.TOO_LONG, limit=MAX_TEXT)
    return fold(text)


def is_invisible(char: str) -> bool:
    return char.isspace() or char in _BLANKS or unicodedata.category(char) in ("Cf", "Cc", "Mn")


@lru_cache(maxsize=1024)
def _fold_character(char: str) -> str:
    category = unicodedata.category(char)
    if char in _BLANKS:
        return " "
    if char in _APOSTROPHES:
        return "'"
    if category == "Cf":
        return ""
    if category == "Nd":
        return str(unicodedata.digit(char))
    plain = unicodedata.normalize("NFKC", char)
    # NFKC would also spell signs out in letters: № as No, ™ as TM, and one ligature as a whole phrase.
    return char if category == "So" or len(plain) > len("...") else plain
