"""When a club wants its puzzles: "weekly mon 18:00 Kyiv hard", with the words in any order."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.reading.folding import fold_message
from bot.reading.levels import Level, read_level
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import by_word
from bot.reading.zones import find_zone


@dataclass(frozen=True)
class ScheduleRequest:
    off: bool = False
    weekday: int | None = None
    """0 is Monday. None is every day."""
    time: datetime.time | None = None
    zone: str | None = None
    level: Level | None = None


class _Repeat(Enum):
    DAILY = auto()
    WEEKLY = auto()
    OFF = auto()


_Part = _Repeat | int | datetime.time | Level | str

_REPEATS = by_word(
    {
        _Repeat.DAILY: "daily day everyday щодня щоденно день дня ежедневно",
        _Repeat.WEEKLY: "weekly week щотижня щотижнево тиждень тижня еженедельно неделю",
        _Repeat.OFF: "off stop cancel вимкнути вимкни вимк стоп зупинити скасувати выключить выкл отключить",
    }
)
_WEEKDAYS = by_word(
    {
        0: "mon monday mondays пн пон понеділок понеділка понеділках щопонеділка понедельник понедельникам",
        1: "tue tues tuesday tuesdays вт вівторок вівторка вівторках щовівторка вторник вторникам",
        2: "wed wednesday wednesdays ср середа середу середи середах щосереди среда среду средам",
        3: "thu thur thurs thursday thursdays чт четвер четверга четвергах щочетверга четверг четвергам",
        4: "fri friday fridays пт пятниця пятницю пятниці пятницях щопятниці пятница пятницу пятницам",
        5: "sat saturday saturdays сб субота суботу суботи суботах щосуботи суббота субботу субботам",
        6: "sun sunday sundays нд неділя неділю неділі неділях щонеділі вс воскресенье воскресеньям",
    }
)
_FILLERS = re.compile(
    "at|on|in|every|each|time|level|please|oclock|[оув]|об|по|за|час|часом|год|годині|рівень|будь|ласка"
    "|кож(?:ен|ного|ної|ну|ний)|кажд(?:ый|ую|ое)|время|времени|уровень|пожалуйста"
)

_MORNING = r"a\.?m|ранку|утра"
_EVENING = r"p\.?m|вечора|вечера"
_TIME = re.compile(
    rf"(?P<hour>[0-9]{{1,2}})(?:[:.\-h](?P<minute>[0-9]{{2}})(?::00)?)? ?(?:(?P<am>{_MORNING})|(?P<pm>{_EVENING}))?"
)
# A sign stays with its number, so that the offset in "Kyiv +2" is never taken for two o'clock.
_WORD = re.compile(
    rf"[+\-−]?[0-9]+(?:[:.\-h][0-9]+)*(?: ?(?:{_MORNING}|{_EVENING})\b)?|[^\W\d]+(?:[/\-][^\W\d]+)*(?:[+\-−][0-9:]+)?",
    re.IGNORECASE,
)
_LONGEST_ZONE = 4  # words


def read_schedule(text: str) -> ScheduleRequest:
    """Raises Mistake."""
    parts: dict[type, _Part] = {}
    typed: dict[type, str] = {}
    for part, words in _parts(text):
        if parts.setdefault(type(part), part) != part:
            raise Mistake(Cause.CONFLICT, first=typed[type(part)], second=words)
        typed[type(part)] = words

    repeat, weekday, time, zone, level = (parts.get(kind) for kind in (_Repeat, int, datetime.time, str, Level))
    if repeat is _Repeat.OFF:
        if others := [words for kind, words in typed.items() if kind is not _Repeat]:
            raise Mistake(Cause.CONFLICT, first=typed[_Repeat], second=others[0])
        return ScheduleRequest(off=True)
    if repeat is _Repeat.DAILY and weekday is not None:
        raise Mistake(Cause.CONFLICT, first=typed[_Repeat], second=typed[int])
    if repeat is _Repeat.WEEKLY and weekday is None:
        raise Mistake(Cause.DAY_MISSING, text=typed[_Repeat])
    if not isinstance(time, datetime.time):
        raise Mistake(Cause.TIME_MISSING)
    return ScheduleRequest(
        weekday=weekday if isinstance(weekday, int) else None,
        time=time,
        zone=zone if isinstance(zone, str) else None,
        level=level if isinstance(level, Level) else None,
    )


def _parts(text: str) -> Iterator[tuple[_Part, str]]:
    """Each thing that the text says, with the words that say it."""
    words = _WORD.findall(" ".join(fold_message(text).replace("'", "").split()))
    while words:
        for length in range(_LONGEST_ZONE, 0, -1):
            name = " ".join(words[:length])
            if zone := find_zone(name):
                yield zone, name
                del words[:length]
                break
        else:
            word = words.pop(0)
            if not _FILLERS.fullmatch(word.lower()):
                yield _meaning(word), word


def _meaning(typed: str) -> _Part:
    word = typed.lower()
    if word in _WEEKDAYS:
        return _WEEKDAYS[word]
    if part := _REPEATS.get(word) or read_level(word):
        return part
    if word[0].isdigit():
        return _time(typed)
    looks_like_zone = "/" in word or word[-1].isdigit() or typed[0].isupper()
    raise Mistake(Cause.UNKNOWN_ZONE if looks_like_zone else Cause.UNKNOWN_WORD, text=typed)


def _time(typed: str) -> datetime.time:
    if match := _TIME.fullmatch(typed.lower()):
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        if (match["am"] or match["pm"]) and 1 <= hour <= 12:
            hour = hour % 12 + (12 if match["pm"] else 0)
        if (12 if match["pm"] else 0) <= hour < (12 if match["am"] else 24) and minute < 60:
            return datetime.time(hour, minute)
    raise Mistake(Cause.BAD_TIME, text=typed)
