"""Reads a coach's own puzzles: one, or a list with one to a line or with `;` between them."""

import re

from bot.domain.questions import Form, Question
from bot.reading.fen import EPD_OPERATION, has_position, has_tags, split_position
from bot.reading.folding import fold_message
from bot.reading.grammar import read_question
from bot.reading.guessing import guess_form
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import KEYWORDS, Keyword

# The `;` of an EPD record, or of a pair such as (1;2), ends nothing.
_LINE = re.compile(rf"(?:\b(?:{EPD_OPERATION})|\([0-9 ;]+\)|[^;\n\r\u2028])+", re.VERBOSE)
_MARKER = re.compile(r"\s*(?:[(№#]?[0-9]{1,2}\s?[.):]|[0-9]{1,2}\s+(?:[-–—]\s|(?=[^\W\dxх][0-9]))|[-–—*•·▪◦●])\s*")
"""The number or bullet of an item in a list."""
_MOST_LOOKED_AT = 50
"""So many lines tell a list from one puzzle. Reading more would only delay the refusal of a long text."""
_KEYCAP = re.compile("\ufe0f?\u20e3")
_WORD_WITH_SLASH = re.compile(r"\S*/\S*")


def read_puzzle(text: str) -> Question:
    """The question of one puzzle: a start and a target, or a start and stars. Raises Mistake."""
    try:
        return read_question(text, Form.PAIR)
    except Mistake as mistake:
        if mistake.cause is not Cause.TWO_SQUARES_EXPECTED:
            raise
        return read_question(text, Form.STARS)


def split_puzzles(text: str, *, is_list: bool = False) -> list[str]:
    """The text of each puzzle, without its number or bullet. Raises Mistake if the text is too long.

    The text is a list if two of its lines each name a start and a goal, or if one does and two have a number or a
    bullet. Any other text is one puzzle, however many lines it takes. With `is_list`, a list was
    asked for, and one such line is enough.
    """
    text = fold_message(_KEYCAP.sub(".", text))
    lines = [line for line in _LINE.findall(text) if re.search(r"[^\W_]", line)]
    if len(lines) < 2 or has_tags(text):
        return [text]
    items: list[str] = []
    above = ""
    for line in lines:
        item = (line[marker.end() :] if (marker := _MARKER.match(line)) else line).strip()
        if above and not marker and _goes_on(above, item):
            items[-1] += f" ; {item}" if has_position(above) else f" {item}"
        elif item:
            items.append(item)
        above = item
    if len(items) > 1 and _is_position_alone(items[-1]) and not has_position(items[-2]):
        items[-2:] = [" ".join(items[-2:])]  # No squares follow it, so they are those above.
    is_marked = is_list or sum(bool(_MARKER.match(line)) for line in lines) > 1
    whole = sum(map(names_start_and_goal, items[:_MOST_LOOKED_AT]))
    is_several = len(items) > 1 and whole >= (1 if is_marked else 2)
    return items if is_several else [text]


def _goes_on(above: str, line: str) -> bool:
    """Whether the line belongs to the one above it, which is a position alone or ends with `avoid`."""
    if KEYWORDS.get(above.split()[-1].lower().rstrip(":")) is Keyword.AVOID:
        return True
    return _is_position_alone(above) and not has_position(line)


def _is_position_alone(line: str) -> bool:
    if not has_position(line):
        return False
    try:
        rest = split_position(line)[1]
    except Mistake:
        rest = _WORD_WITH_SLASH.sub("", line)
    return guess_form(rest) is None


def names_start_and_goal(item: str) -> bool:
    """Whether the item is meant as a whole puzzle, though it may have a mistake in it."""
    try:
        return len(read_puzzle(item).squares) > 1
    except Mistake as mistake:
        is_of_obstacles = mistake.cause is Cause.ONLY_KNIGHT and not re.search(r"\b[^\W\d][0-9]", item)
        return not is_of_obstacles and guess_form(item) in (Form.PAIR, Form.ROUTE)
