"""Puts a reply to one of the bot's answers into the position that the answer's caption gives."""

import re

from bot.core.feature import Features
from bot.core.handlers import Command
from bot.dialogue.commands import QuestionCommand, implied_command
from bot.domain.questions import Form
from bot.reading import guess_form, has_unknown_words, is_grid, split_command
from bot.reading.atoms import Shape, split_atoms
from bot.reading.fen import has_position
from bot.reading.folding import fold
from bot.reading.vocabulary import KEYWORDS, RULES
from bot.wording import LANGUAGES, Words, plain

_LONGEST_QUESTION = 300


def in_quoted_position(features: Features, text: str, caption: str) -> str | None:
    """The command that asks the text in the caption's position.

    None if the caption has no position, or the text brings its own, or is a remark and not a question.
    """
    if len(text) > _LONGEST_QUESTION or not (position := _position_in(caption)) or _brings_a_board(text):
        return None
    position += _rule_to_keep(text, caption)
    if typed := split_command(text):
        is_question = isinstance(features.find(Command, typed.name), QuestionCommand)
        return f"{text} {position}" if is_question else None
    if (form := guess_form(text)) is None or has_unknown_words(text):
        return None
    return f"/{implied_command(features, form if form is Form.ROUTE else Form.PAIR).name} {text} {position}"


def _brings_a_board(text: str) -> bool:
    return has_position(text) or is_grid(text) or any(atom.shape is Shape.SIZE for atom in split_atoms(fold(text)))


def _position_in(caption: str) -> str:
    """The caption's position as a person would type it. Empty if it has no FEN, wall or piece."""
    fen, size, walls, pieces = (_said(caption, name) for name in ("fen", "size", "walls", "pieces"))
    if not (fen or walls or pieces):
        return ""
    ignores = _has_line(caption, "unguarded")
    parts = (fen, size, "ignore" if ignores else "", walls and f"avoid {walls}", pieces and f"avoid {pieces}")
    return " ".join(filter(None, parts))


def _rule_to_keep(text: str, caption: str) -> str:
    """The caption's rule as a word to add, unless the text names its own. A caption that names none was strict."""
    if any(KEYWORDS.get(word) in RULES for word in re.findall(r"\w+", text.lower())):
        return ""
    if _has_line(caption, "exchanges"):
        return " exchanges"
    return " strict" if _said(caption, "fen") else ""


def _has_line(caption: str, name: str) -> bool:
    """Whether the caption has that line. What follows its colon has changed between releases."""
    return any(plain(Words(language)(f"board.{name}")).partition(":")[0] in caption for language in LANGUAGES)


def _said(caption: str, name: str) -> str:
    """What fills the caption's line about this part of the board, in any language. Empty if it has no such line."""
    for language in LANGUAGES:
        before, after = map(re.escape, plain(Words(language)(f"board.{name}", **{name: "@"})).split("@"))
        if line := re.search(f"^{before}(.+){after}$", caption, re.MULTILINE):
            return line[1]
    return ""
