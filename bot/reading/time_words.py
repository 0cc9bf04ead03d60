"""Splits a time such as "8 January at 6 pm Warsaw" into words, and says what kind each is. `times` combines them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from babel import Locale

from bot.domain.timetable import Days
from bot.reading.choices import read_level, read_topic
from bot.reading.folding import fold, fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.selections import MIXED, PUZZLES
from bot.reading.vocabulary import by_word
from bot.reading.zones import find_zone


class Kind(Enum):
    NUMBER = auto()
    """Digits alone: an hour, a day of the month or a count."""
    FIGURES = auto()
    """Digits with marks between them: 17:00, 15.01, 10-11."""
    ORDINAL = auto()
    MONTH = auto()
    WEEKDAYS = auto()
    DAYS_AHEAD = auto()
    PART_OF_DAY = auto()
    NAMED_HOUR = auto()
    ZONE = auto()
    PUZZLES = auto()
    """A level or a kind, or the word "puzzles"."""
    AT = auto()
    EVERY = auto()
    DAILY = auto()
    WEEKLY = auto()
    OTHER_PERIOD = auto()
    OFF = auto()
    UNKNOWN = auto()


class Word(NamedTuple):
    kind: Kind
    text: str
    value: Any = None


_AFTERNOON = range(9, 20)
_MEANINGS: dict[str, tuple[Kind, Any]] = by_word(
    {
        (Kind.DAYS_AHEAD, 0): "today сьогодні сегодня",
        (Kind.DAYS_AHEAD, 1): "tomorrow завтра",
        (Kind.DAYS_AHEAD, 2): "overmorrow післязавтра позавтра послезавтра",
        # A part of the day is the hours that it can hold, and 24 is the day's end.
        (Kind.PART_OF_DAY, range(12)): "am morning ранку вранці зранку уранці утра утром",
        (Kind.PART_OF_DAY, range(12, 24)): "pm",
        (Kind.PART_OF_DAY, _AFTERNOON): "afternoon вдень удень пополудні днем днём",
        (Kind.PART_OF_DAY, range(13, 25)): "evening вечора ввечері увечері вечера вечером",
        (Kind.PART_OF_DAY, (*range(1, 7), *range(19, 25))): "night ночі вночі уночі ночи ночью",
        (Kind.NAMED_HOUR, 12): "noon midday полудень полудня опівдні полдень",
        (Kind.NAMED_HOUR, 24): "midnight опівночі півночі північ полночь полуночи",
        (Kind.AT, None): "at о об",
        (Kind.EVERY, None): "every each кожен кожного кожної кожну кожний кожні кожних каждый каждую каждое каждые",
        (Kind.DAILY, None): "daily day everyday щодня щоденно день дня ежедневно",
        (Kind.WEEKLY, None): "weekly week щотижня щотижнево тиждень тижня еженедельно неделю",
        (Kind.OTHER_PERIOD, None): "days weeks month months monthly biweekly fortnight fortnightly other second third "
        "днів тижні тижнів місяць місяця щомісяця другий другу другого другої дней недели месяц ежемесячно",
        (Kind.OFF, None): "off stop cancel вимкнути вимкни вимк стоп зупинити скасувати выключить выкл отключить",
    }
)
# Babel has each day's name and its abbreviation. These are the other cases and forms.
_DAY_FORMS: dict[str, Days] = by_word(
    {
        (0,): "mondays пон понеділка понеділках щопонеділка понедельника понедельникам",
        (1,): "tues tuesdays вівторка вівторках щовівторка вторника вторникам",
        (2,): "wednesdays середу середи середах щосереди среду среды средам",
        (3,): "thur thurs thursdays четверга четвергах щочетверга четвергам",
        (4,): "fridays пятницю пятниці пятницях щопятниці пятницу пятницы пятницам",
        (5,): "saturdays суботу суботи суботах щосуботи субботу субботы субботам",
        (6,): "sundays неділю неділі неділях щонеділі воскресенья воскресеньям",
        (0, 1, 2, 3, 4): "weekday weekdays workdays будні буднях буднів щобудня робочі будни будням",
        (5, 6): "weekend weekends вихідні вихідних щовихідних выходные выходным",
    }
)
_FILLERS = re.compile(
    "on|in|of|the|this|and|from|time|level|please|oclock|[увійизс]|та|на|від|по|за|час|часом|часов|часа|год|годин[иі]?"
    "|рівень|дні|днях|ц(?:ей|ю|ієї|ього)|року|р|будь|ласка|время|времени|уровень|пожалуйста"
)
_PHRASES = {
    r"\bday after tomorrow\b": "overmorrow",
    r"\b12 (noon|midnight)\b": r"\1",
    r"\b([0-9]{1,2}) год\w*\.? ([0-9]{2}) хв\w*": r"\1:\2",
    r"\btonight\b": "today evening",
    r"(?<![^\W\d])([ap])\.m\b": r"\1m",
    r"(?<=-[0-9]{2})T(?=[0-9])": " ",
}
_ORDINAL = "(?:st|nd|rd|th|-?(?:го|ого|е|й|ий))"
# A sign stays with its number, so that the offset in "Kyiv +2" is never taken for two o'clock.
_WORD = re.compile(
    rf"[0-9]+{_ORDINAL}\b|[+\-−]?[0-9]+(?:[:./\-–—h][0-9]+)*|[^\W\d]+(?:[/\-][^\W\d]+)*(?:[+\-−][0-9:]+)?",
    re.IGNORECASE,
)
_LONGEST_ZONE = 8  # words
_LONGEST_TIME = 300  # characters


def time_words(text: str) -> list[Word]:
    """The words of the text, without those that mean nothing, such as "on". Raises Mistake."""
    text = " ".join(fold_message(text).replace("'", "").split())
    if len(text) > _LONGEST_TIME:
        raise Mistake(Cause.TOO_LONG, limit=_LONGEST_TIME)
    text = _day_range().sub(r"\1-", text)
    for phrase, plain in _PHRASES.items():
        text = re.sub(phrase, plain, text, flags=re.IGNORECASE)
    words: list[Word] = []
    for word in _words(_WORD.findall(text)):
        # «дня» is the afternoon in «о 5 дня», and "day" in «кожного дня».
        is_afternoon = word.text.lower() == "дня" and words and words[-1].kind in (Kind.NUMBER, Kind.FIGURES)
        words.append(Word(Kind.PART_OF_DAY, word.text, _AFTERNOON) if is_afternoon else word)
    return words


def _words(typed: list[str]) -> Iterator[Word]:
    while typed:
        for length in range(min(_LONGEST_ZONE, len(typed)), 0, -1):
            name = " ".join(typed[:length])
            if zone := find_zone(name):
                yield Word(Kind.ZONE, name, zone)
                del typed[:length]
                break
        else:
            if not _FILLERS.fullmatch((word := typed.pop(0)).lower()):
                kind, value = _meaning(word.lower())
                yield Word(kind, word, value)


def _meaning(word: str) -> tuple[Kind, Any]:
    if re.fullmatch("[0-9]{1,4}", word):
        return Kind.NUMBER, int(word)
    if ordinal := re.fullmatch(f"([0-9]{{1,2}}){_ORDINAL}", word):
        return Kind.ORDINAL, int(ordinal[1])
    if word[0].isdigit():
        return Kind.FIGURES, None
    if days := _days(word):
        return Kind.WEEKDAYS, days
    if month := _names("months").get(word):
        return Kind.MONTH, month
    if read_level(word) or read_topic(word) or MIXED.fullmatch(word) or PUZZLES.fullmatch(word):
        return Kind.PUZZLES, None
    return _MEANINGS.get(word, (Kind.UNKNOWN, None))


def _days(word: str) -> Days:
    """The weekdays that a word names, or none.

    Two with a dash are a range, which may run over the weekend. Three, as in "пн-ср-пт", are a list.
    """
    names = re.split("[/-]", word)
    if not all(name in _weekdays() for name in names):
        return ()
    days = tuple(day for name in names for day in _weekdays()[name])
    if len(days) == 2 and "-" in word:
        return tuple((days[0] + ahead) % 7 for ahead in range((days[1] - days[0]) % 7 + 1))
    return days


@cache
def _names(what: str) -> dict[str, int]:
    """The number of each of Babel's "days" or "months", by its whole and short names in the three languages."""
    return {
        re.sub("[.']", "", fold(name).lower()): number
        for language in ("en", "uk", "ru")
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in getattr(Locale(language), what)[context][width].items()
    }


@cache
def _weekdays() -> dict[str, Days]:
    return {name: (day,) for name, day in _names("days").items()} | _DAY_FORMS


@cache
def _day_range() -> re.Pattern[str]:
    """Matches the first day of a range, and its link to the last. "по вт по чт" is two days, and "з вт по чт" three."""
    day = "|".join(_weekdays())
    link = r" ?[-–—−] ?| (?:to|through|thru|till|until|по|до) "
    return re.compile(rf"(?<!\bпо )\b({day})(?:{link})(?=(?:{day})\b)", re.IGNORECASE)
