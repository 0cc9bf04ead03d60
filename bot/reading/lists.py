"""Reads a coach's own puzzles: one, a list with one to a line or with `;` between them, or a study's chapters."""

import re
from functools import lru_cache

from bot.domain.puzzles import MOST_IN_A_SET
from bot.domain.questions import Form, Question
from bot.domain.tasks import makers
from bot.reading.fen import EPD_OPERATION, game_in, has_position, has_tags, split_position
from bot.reading.folding import fold, fold_message
from bot.reading.games import is_variant, names_place
from bot.reading.grammar import read_question
from bot.reading.guessing import guess_form
from bot.reading.mistakes import Cause, Mistake, quoted
from bot.reading.pgn import tags_of_each
from bot.reading.piece_lists import has_piece_lists
from bot.reading.selections import topic_in, without_topic
from bot.reading.vocabulary import KEYWORDS, Keyword

# The `;` of an EPD record, or of a pair such as (1;2), ends nothing.
_LINE = re.compile(rf"(?:\b(?:{EPD_OPERATION})|\([0-9 ;]+\)|[^;\n\r\u2028])+", re.VERBOSE)
_MARKER = re.compile(r"\s*(?:[(№#]?[0-9]{1,2}\s?[.):]|[0-9]{1,2}\s+(?:[-–—]\s|(?=[^\W\dxх][0-9]))|[-–—*•·▪◦●])\s*")
"""The number or bullet of an item in a list."""
_MOST_LOOKED_AT = 50
"""So many lines tell a list from one puzzle. Reading more would only delay the refusal of a long text."""
_KEYCAP = re.compile("\ufe0f?\u20e3")
_WORD_WITH_SLASH = re.compile(r"\S*/\S*")
_TITLE = re.compile(r"\[chapter_(\w*)\]")
"""A chapter's name in its line. It is one word, so that nothing in it is read as a level, a square or a deadline."""


def read_puzzle(text: str) -> Question:
    """The question of one puzzle: a start and a target, or a start and stars. Raises Mistake."""
    try:
        return read_question(text, Form.PAIR)
    except Mistake as mistake:
        if mistake.cause is not Cause.TWO_SQUARES_EXPECTED:
            raise
        return read_question(text, Form.STARS)


def with_chapters_listed(text: str) -> str:
    """The text with a line for each chapter of its study. Raises Mistake if there are too many for a set.

    A study is a PGN with a FEN tag, beside which no square, move or game is named.
    """
    source = game_in(fold(text))
    if not source or "[FEN" not in source.pgn or guess_form(source.words) or names_place(source.words):
        return text
    if len(chapters := tags_of_each(source.pgn)) > MOST_IN_A_SET:
        raise Mistake(Cause.COUNT_LIMITS, text=str(len(chapters)), limit=MOST_IN_A_SET)
    topic = topic_in(source.words) or next(topic for topic, kind in makers().items() if kind.is_one_move)
    lines = []
    for tags in chapters:
        title = re.sub(r"\W+", "_", quoted(tags.get("ChapterName") or tags.get("Event", "").split(": ", 1)[-1]))
        lines.append(f"{topic} {'' if is_variant(tags) else tags.get('FEN', '')} [chapter_{title}]")
    return "\n".join([*lines, without_topic(source.words)])


def split_title(item: str) -> tuple[str, str]:
    """What to call a puzzle, which is its chapter's name or else its first words, and its text without that name."""
    title, text = "".join(_TITLE.findall(item)).replace("_", " ").strip(), _TITLE.sub("", item)
    return quoted(title or text), text


def split_puzzles(text: str, *, is_list: bool = False) -> list[str]:
    """The text of each puzzle, without its number or bullet. Raises Mistake if the text is too long.

    The text is a list if two of its lines each name a start and a goal, or if one does and two have a number or a
    bullet. Any other text is one puzzle, however many lines it takes. With `is_list`, a list was
    asked for, and one such line is enough. A position with no squares is of the topic that the text names.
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
        above = items[-1] if item and has_position(items[-1]) and topic_in(items[-1]) else item
    if len(items) > 1 and _is_position_alone(items[-1]) and not has_position(items[-2]):
        items[-2:] = [" ".join(items[-2:])]  # No squares follow it, so they are those above.
    if topic := topic_in(text):
        items = [f"{topic} {item}" if _is_position_alone(item) else item for item in items]
    is_marked = is_list or sum(bool(_MARKER.match(line)) for line in lines) > 1
    whole = sum(map(names_start_and_goal, items[:_MOST_LOOKED_AT]))
    is_several = len(items) > 1 and whole >= (1 if is_marked else 2)
    return items if is_several else [text]


def _goes_on(above: str, line: str) -> bool:
    """Whether the line goes with the one above, which is a topic, a position or half of one, or ends with `avoid`."""
    if KEYWORDS.get(above.split()[-1].lower().rstrip(":")) is Keyword.AVOID:
        return True
    is_second_side = has_piece_lists(f"{above} {line}") and not (has_position(above) or has_position(line))
    if is_second_side or not without_topic(above).strip():
        return True
    return _is_position_alone(above) and not has_position(line)


def _is_position_alone(line: str) -> bool:
    if not has_position(line) or topic_in(line):
        return False
    try:
        rest = split_position(line)[1]
    except Mistake:
        rest = _WORD_WITH_SLASH.sub("", line)
    return guess_form(rest) is None


@lru_cache(maxsize=_MOST_LOOKED_AT)
def names_start_and_goal(item: str) -> bool:
    """Whether the item is meant as a whole puzzle, though it may have a mistake in it."""
    if topic_in(item) and (has_position(item) or _TITLE.search(item)):
        return True
    try:
        return len(read_puzzle(item).squares) > 1
    except Mistake as mistake:
        is_of_obstacles = mistake.cause is Cause.ONLY_KNIGHT and not re.search(r"\b[^\W\d][0-9]", item)
        return not is_of_obstacles and guess_form(item) in (Form.PAIR, Form.ROUTE)
