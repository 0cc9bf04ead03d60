"""What a coach orders: how many puzzles, how hard, and for how long. "5 easy for 15 min", "mixed until fri 18:00"."""

import re
from dataclasses import dataclass

from bot.domain.questions import Level
from bot.reading.atoms import number
from bot.reading.choices import read_level
from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.schedule import ScheduleRequest, read_schedule
from bot.reading.vocabulary import KEYWORDS, Keyword

MIXED_COUNT = 3
LONGEST_CONTEST = 24 * 60

_MIXED = re.compile("mix(?:ed)?|різн[іих]+|змішан[іиах]+|мікс|разные|смешанные")
_PUZZLES = re.compile("puzzles?|задач[іаи]?|шт")
_DURATION = re.compile(
    r"\b(?:for|на|протягом)\s+(?:(?P<hours>[0-9]+)\s*(?:h|hrs?|hours?|год\w*|час\w*)\b\s*)?"
    r"(?:(?P<minutes>[0-9]+)\s*(?:m|mins?|minutes?|хв\w*|мин\w*)\b)?(?(hours)|(?(minutes)|(?!)))",
    re.IGNORECASE,
)
# "до" also leads to a square, so there it must be followed by a word or a number.
_UNTIL = re.compile(r"\b(?:until|till|by(?!\s*[0-9]+\b(?![:.]))|до(?=\s+(?:[^\W\d]{2,}\b|п'|[0-9])))\b", re.IGNORECASE)
_NEAR_DAYS = {0: r"today|сьогодні|сегодня", 1: r"tomorrow|завтра"}


@dataclass(frozen=True)
class Order:
    count: int = 1
    level: Level | None = Level.EASY
    """None: rising."""


@dataclass(frozen=True)
class Limit:
    """When a set closes: after so many minutes, or at a time."""

    minutes: int | None = None
    until: ScheduleRequest | None = None
    days_ahead: int | None = None


def read_order(text: str, most: int) -> Order | None:
    """None if the text has more than a number of puzzles and a level. Raises Mistake."""
    chosen: dict[str, tuple[str, int | Level | None]] = {}
    for word in re.findall(r"[^\W_]+", fold_message(text).lower()):
        if _PUZZLES.fullmatch(word) or KEYWORDS.get(word) is Keyword.FILLER:
            continue
        level = read_level(word)
        if not (level or word.isdecimal() or _MIXED.fullmatch(word)):
            return None
        part, value = ("count", number(word)) if word.isdecimal() else ("level", level)
        if chosen.setdefault(part, (word, value))[1] != value:
            raise Mistake(Cause.CONFLICT, first=chosen[part][0], second=word)
    level = read_level(chosen["level"][0]) if "level" in chosen else Level.EASY
    count = number(chosen["count"][0]) if "count" in chosen else 1 if level else MIXED_COUNT
    if not 1 <= count <= most:
        raise Mistake(Cause.COUNT_LIMITS, text=chosen["count"][0], limit=most)
    return Order(count, level)


def split_limit(text: str) -> tuple[Limit | None, str]:
    """When the puzzles are to close, and the rest of the text. Raises Mistake."""
    text = fold_message(text)
    if until := _UNTIL.search(text):
        rest, when = text[: until.start()], text[until.end() :]
        if duration := _DURATION.search(rest):
            raise Mistake(Cause.CONFLICT, first=duration[0], second=until[0])
        days = next((days for days, word in _NEAR_DAYS.items() if re.search(word, when, re.IGNORECASE)), None)
        moment = read_schedule(when if days is None else re.sub(_NEAR_DAYS[days], "", when, flags=re.IGNORECASE))
        if moment.time is None:
            raise Mistake(Cause.TIME_MISSING)
        return Limit(until=moment, days_ahead=days), f"{rest} {moment.level or ''}"
    if duration := _DURATION.search(text):
        minutes = 60 * number(duration["hours"] or "0") + number(duration["minutes"] or "0")
        if not 1 <= minutes <= LONGEST_CONTEST:
            raise Mistake(Cause.DURATION_LIMITS, text=duration[0])
        return Limit(minutes), f"{text[: duration.start()]} {text[duration.end() :]}"
    return None, text
