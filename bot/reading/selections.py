"""Reads how many puzzles a coach wants, how hard and on which topic: "5 easy", "fork hard", "3 складні задачі"."""

import re
from itertools import takewhile

from bot.domain.puzzles import Selection
from bot.reading.atoms import number
from bot.reading.choices import read_level, read_topic
from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import KEYWORDS, Keyword

FEWEST_MIXED = 3
MIXED = re.compile("mix(?:ed)?|різн[іих]+|змішан[іиах]+|мікс|разные|смешанные", re.IGNORECASE)
PUZZLES = re.compile("puzzles?|задач[іаиу]?|шт", re.IGNORECASE)


def split_selection(text: str) -> tuple[str, str]:
    """The leading words that are a count, a level or a topic, and the rest. Raises Mistake if it is too long."""
    words = _folded(text).split()
    leading = list(takewhile(lambda word: all(map(_is_selection, _words(word))), words))
    return " ".join(leading), " ".join(words[len(leading) :])


def read_selection(text: str, usual: Selection, most: int) -> Selection:
    """The count, level and topic that the text asks for. What it leaves out is as in `usual`. Raises Mistake."""
    chosen: dict[str, str] = {}
    for word in _words(text):
        if read_topic(word):
            continue
        if not _is_selection(word):
            raise Mistake(Cause.UNKNOWN_WORD, text=word)
        part, read = ("count", number) if word.isdecimal() else ("level", read_level)
        if read(chosen.setdefault(part, word)) != read(word):
            raise Mistake(Cause.CONFLICT, first=chosen[part], second=word)
    level = read_level(chosen["level"]) if "level" in chosen else usual.level
    count = number(chosen["count"]) if "count" in chosen else max(usual.count, 1 if level else FEWEST_MIXED)
    if not 1 <= count <= most:
        raise Mistake(Cause.COUNT_LIMITS, text=chosen["count"], limit=most)
    return Selection(count, level, topic_in(text) or usual.topic)


def topic_in(text: str) -> str | None:
    """The topic that any word of the text asks for."""
    return next(filter(None, map(read_topic, _words(text))), None)


def without_topic(text: str) -> str:
    return re.sub(r"(?<!\S)(\w+)[,:]?(?!\S)", lambda word: "" if read_topic(word[1]) else word[0], _folded(text))


def _folded(text: str) -> str:
    """The text without the preposition of "задачі на вилку", which elsewhere begins a time limit or a target."""
    return re.sub(r"(?i)\bна (\w+)", lambda words: words[1] if read_topic(words[1]) else words[0], fold_message(text))


def _is_selection(word: str) -> bool:
    return bool(word.isdecimal() or read_level(word) or read_topic(word) or MIXED.fullmatch(word))


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", _folded(text).lower())
    words = [word for word in words if word not in ("level", "рівень", "рівня")]
    return [word for word in words if not (PUZZLES.fullmatch(word) or KEYWORDS.get(word) is Keyword.FILLER)]
