"""Reads the deadline of a set of puzzles: "for 15 min", "until fri 18:00", "до 8 січня 18:00"."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.domain.timetable import EVERY_DAY, local
from bot.reading.durations import split_duration
from bot.reading.folding import fold_message
from bot.reading.guessing import guess_form
from bot.reading.mistakes import Cause, Mistake
from bot.reading.time_words import Kind, time_words
from bot.reading.times import END_OF_DAY, Date, HourMissing, Reading, UnclearTime, When, read_when

# "by" and "до" also stand in a size and before a square, so they must be followed by a word or a number.
_UNTIL = re.compile(r"\b(?:until|till|(?:by|до)(?=\s+(?:[^\W\d]{2,}\b|п'|[0-9])))\b", re.IGNORECASE)
_NEXT = re.compile(r"\b(?:next|наступн\w+|следующ\w+) ([\w']+)", re.IGNORECASE)
_PERIOD = re.compile(
    r"\b(?:(?:for|in|на|за|через|протягом) (?:\w+ )?(?:days?|weeks?|день|дн[іяв]\w*|доб[уи]|тиж\w+)"
    r"|(?:in|через) (?:\w+ )?(?:hours?|min(?:ute)?s?|год\w*|хв\w*))\b",
    re.IGNORECASE,
)
_NO_UNITS = re.compile(r"\b(?:(?:for|на|протягом) [0-9]{1,2}:[0-9]{2}\b|(?:for|протягом) [0-9]+$)", re.IGNORECASE)
_REPEATING = (Kind.EVERY, Kind.DAILY, Kind.WEEKLY, Kind.OTHER_PERIOD, Kind.OFF)
_LONGEST_ALONE = 60  # characters
_LONGEST_WAIT = 700
"""Days. Within so many, every day of the month falls on every day of the week."""


@dataclass(frozen=True)
class Until:
    """A deadline as it was typed, before it is placed in the calendar."""

    when: When
    reading: Reading

    @property
    def zone(self) -> str | None:
        return self.when.zone

    def moment(self, sent: int, zone: str) -> int:
        """The deadline in Unix time, for a message that was sent at `sent`. Raises Mistake if no day fits."""
        today, typed, ahead = local(sent, zone).date(), self.reading.date, self.when.days_ahead
        if typed and typed.month:
            days = _next_date(today, typed.day, typed.month, typed.year)
        elif ahead is not None:
            days = [today + timedelta(days=ahead)]
        else:
            coming = (today + timedelta(days=each) for each in range(_LONGEST_WAIT if typed else 8))
            days = [day for day in coming if self._on(day, zone) > sent]
        for day in days:
            if day.weekday() in (self.when.days or EVERY_DAY) and self._fits(day, typed, today):
                return self._on(day, zone)
        raise Mistake(Cause.ONE_DAY_EXPECTED)

    def _fits(self, day: date, typed: Date | None, today: date) -> bool:
        return (not typed or day.day == typed.day) and self.when.days_ahead in (None, (day - today).days)

    def _on(self, day: date, zone: str) -> int:
        minute = END_OF_DAY if self.reading.minute is None else self.reading.minute
        return int((datetime.combine(day, time(), ZoneInfo(zone)) + timedelta(minutes=minute)).timestamp())


Limit = int | Until
"""A contest's minutes, or homework's deadline."""


def split_limit(text: str) -> tuple[Limit | None, str]:
    """When the puzzles close, and the rest of the text. Raises Mistake, such as UnclearTime or HourMissing."""
    text = fold_message(text)
    _refuse_next(text)
    until = next((match for match in _UNTIL.finditer(text) if _begins_deadline(match)), None)
    if until is None:
        if period := _PERIOD.search(text):
            raise Mistake(Cause.PERIOD_FOR_DEADLINE, text=period[0])
        duration = split_duration(text)
        if not duration and (figures := _NO_UNITS.search(text)) and not guess_form(_NO_UNITS.sub("", text)):
            raise Mistake(Cause.UNCLEAR_DURATION, text=figures[0])
        return (duration[0], duration[2]) if duration else (None, text)
    clause, later = _split_clause(text[until.end() :])
    rest = text[: until.start()] + later
    if duration := split_duration(rest):
        raise Mistake(Cause.CONFLICT, first=duration[1], second=until[0])
    words = time_words(clause)
    if repeating := next((word for word in words if word.kind in _REPEATING), None):
        raise Mistake(Cause.OPTION_NOT_TAKEN, text=repeating.text)
    when = read_when(words, is_deadline=True)
    if len(when.days) > 1:
        raise Mistake(Cause.ONE_DAY_EXPECTED)
    rest = f"{rest} {when.selection_text}"
    if all(reading.minute is None for reading in when.readings):
        raise HourMissing(when, rest)
    if len(when.readings) > 1:
        raise UnclearTime(clause, when, rest)
    return Until(when, when.readings[0]), rest


def is_time_alone(text: str) -> bool:
    """Whether the text names a length, a day, a time or a zone, rightly or not, and nothing else."""
    if len(text) > _LONGEST_ALONE:
        return False
    text = _UNTIL.sub("", fold_message(text)).strip()
    try:
        if (length := split_duration(text)) and not length[2].strip():
            return True
        kinds = {word.kind for word in time_words(_NEXT.sub(r"\1", text))} - {Kind.AT}
    except Mistake as mistake:
        return mistake.cause is Cause.SEVERAL_ZONES
    return bool(kinds) and kinds.isdisjoint((Kind.UNKNOWN, Kind.PUZZLES, *_REPEATING))


def is_deadline_alone(text: str) -> bool:
    """Whether the text is "until" and a day or a time, and nothing else."""
    return is_time_alone(text) and bool(_UNTIL.match(fold_message(text).strip()))


def read_time_alone(text: str) -> When:
    """Reads a deadline that needs no "until", with all its readings. Raises Mistake."""
    text = fold_message(text)
    _refuse_next(text)
    when = read_when(time_words(_UNTIL.sub("", text)), is_deadline=True)
    if len(when.days) > 1:
        raise Mistake(Cause.ONE_DAY_EXPECTED)
    if when.selection_text:
        raise Mistake(Cause.UNKNOWN_WORD, text=when.selection_text)
    return when


def _refuse_next(text: str) -> None:
    """Raises Mistake for "next friday", which is this week's to some people and the following week's to others."""
    for match in _NEXT.finditer(text):
        if any(word.kind in (Kind.WEEKDAYS, Kind.WEEKLY) for word in time_words(match[1])):
            raise Mistake(Cause.UNCLEAR_NEXT, text=match[0])


def _split_clause(text: str) -> tuple[str, str]:
    """The words of a deadline, and the rest. They end with their line if squares come after it."""
    first, *later = re.split(r"(?=[;\n])", text, maxsplit=1)
    return (first, later[0]) if later and guess_form(later[0]) else (text, "")


def _begins_deadline(match: re.Match[str]) -> bool:
    """Whether a time follows. None does in "guarded by rook d4", or in the size "8 by 8"."""
    if match[0].lower() != "by":
        return True
    following = time_words(" ".join(match.string[match.end() :].split()[:3]))
    first, second, *_ = [*(word.kind for word in following), Kind.UNKNOWN, Kind.UNKNOWN]
    is_size = first is Kind.NUMBER and match.string[: match.start()].rstrip()[-1:].isdigit()
    return second in (Kind.MONTH, Kind.PART_OF_DAY) if is_size else first is not Kind.UNKNOWN


def _next_date(today: date, day: int, month: int, year: int | None) -> list[date]:
    """The date with this day and month, if there is one. With no year, it is the next.

    One of the last three months, or of last year's last month, is taken as past: that is more likely a slip.
    """
    years = [year] if year else range(today.year - 1, today.year + 2)
    days = (date(each, month, day) for each in years if day <= monthrange(each, month)[1])
    return [each for each in days if year or (today - each).days <= (90 if each.year == today.year else 30)][:1]
