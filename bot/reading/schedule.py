"""When a club wants its puzzles: "weekly mon 18:00 Kyiv hard", with the words in any order.

A time zone goes by its key or its city, in English, Ukrainian or Russian.
"""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.resources import files

from babel import Locale

from bot.domain.questions import Level
from bot.reading.choices import read_level
from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import by_word

_OTHER_ZONE_NAMES = by_word(
    {
        "UTC": "UTC GMT Etc/UTC Etc/GMT",
        "Europe/Kyiv": (
            "Ukraine Lviv Kharkiv Odesa Odessa Dnipro Україна Львів Харків Одеса Дніпро Києвом київський київським "
            "Украина Львов Харьков Одесса Днепр Киеву киевское киевскому"
        ),
    }
)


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
            if zone := _find_zone(name):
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


def read_zone(text: str) -> str:
    """The zone's current IANA key. Raises Mistake."""
    zone = _find_zone(fold_message(text))
    if zone is None:
        raise Mistake(Cause.UNKNOWN_ZONE, text=text)
    return zone


def _find_zone(name: str) -> str | None:
    return _zones().get(_spelling(name))


def _spelling(name: str) -> str:
    """Without case, accents, spaces or punctuation. An offset's sign is kept."""
    return "".join(re.findall(r"[^\W_]|[+-](?=[0-9])", unicodedata.normalize("NFD", name.lower())))


@cache
def _zones() -> dict[str, str]:
    keys = _current_keys()
    cities = [(key.rpartition("/")[2], zone) for key, zone in keys.items()]
    for language in ("uk", "ru"):
        names = Locale(language).time_zones
        cities += [(names[key]["city"], zone) for key, zone in keys.items() if "city" in names.get(key, {})]
    meanings = defaultdict(set)
    for city, zone in cities:
        meanings[_spelling(city)].add(zone)
    unique = {city: zones.pop() for city, zones in meanings.items() if len(zones) == 1}
    return unique | {_spelling(name): zone for name, zone in (keys | _OTHER_ZONE_NAMES).items()}


def _current_keys() -> dict[str, str]:
    """From each key of a place, old or new, to the one in use today.

    Abbreviations and offsets are left out: they ignore summer time, and Etc/GMT+2 is two hours *behind* Greenwich.
    """
    current = {row[2] for row in _rows("zone.tab")}
    links = {row[2]: row[1] for row in _rows("tzdata.zi") if row[0] == "L"}
    old = {key: zone for key, zone in links.items() if zone in current and not key.isupper()}
    return old | {key: key for key in current}


def _rows(name: str) -> list[list[str]]:
    table = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text(encoding="utf-8")
    return [line.split() for line in table.splitlines() if line and not line.startswith("#")]
