"""Reads the words that choose a puzzle's level and topic, or a chat's language, colours, games and time zone."""

import re
from functools import cache

from bot.catalogue import LANGUAGES, catalogue
from bot.domain.puzzles import USUAL_TOPIC
from bot.domain.questions import Level
from bot.domain.tasks import kinds, makers
from bot.reading.folding import MAX_TEXT, fold, fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import KEYWORDS, Keyword, by_word
from bot.reading.zones import find_zone

_ENDING = "(?:ий|ій|ый|ой|ей|[аяеєиіоую]|ая|яя|ое|ее|ую|юю|ые|ие|ь?ого|его|ь?о[їю]|ь?ому|ему|[иіыое]м|[иіы](?:х|ми)|ьо)"
_SPELLINGS = {
    Level.FIRST: re.compile(f"first|beginners?|(?:перш|перв|початков|начальн){_ENDING}"),
    Level.EASY: re.compile(f"easy|simple|(?:л[её]гк|прост){_ENDING}"),
    Level.MEDIUM: re.compile(f"medium|normal|(?:середн|средн){_ENDING}"),
    Level.HARD: re.compile(f"hard|difficult|(?:складн|важк|тяжк|сложн|трудн|тяж[её]л){_ENDING}"),
}

_SETTINGS = by_word(
    {
        ("language", "en"): "en eng english англійська англійською английский",
        ("language", "uk"): "uk ua ukr ukrainian укр українська українською украинский",
        ("language", ""): "auto own авто своя",
        ("theme", "light"): "light світла світлий светлая",
        ("theme", "dark"): "dark темна темний тёмная темная",
    }
)
_GAMES = ("games", "game", "ігри", "ігор", "гра", "гру", "игры", "игр")
_SWITCH = by_word(
    {
        ("games", "on"): "on yes enable так увімк увімкни увімкнути ввімкнути увімкнено увімкнені включити вкл",
        ("games", "off"): "off no disable ні без вимк вимкни вимкнути вимкнено вимкнені виключити выкл",
    }
)
"""These words choose something only beside a word for games."""
_NAMES_OF_SETTINGS = ("language", "theme", "time", "zone", "timezone", "мова", "тема", "час", "часовий", "пояс")


def read_settings(text: str) -> dict[str, str]:
    """The value for each setting that the words choose. Words that choose no other name a zone. Raises Mistake."""
    chosen: dict[str, str] = {}
    typed: dict[str, str] = {}
    place: list[str] = []
    words = re.findall(r"\w[\w/+'-]*", fold_message(text))
    is_about_games = any(word.lower() in _GAMES for word in words)
    settings = _SETTINGS | _SWITCH if is_about_games else _SETTINGS
    names = (*_NAMES_OF_SETTINGS, *_GAMES, *(("turn", "switch") if is_about_games else ()))
    for word in words:
        plain = word.lower()
        if plain in settings:
            setting, value = settings[plain]
            if chosen.setdefault(setting, value) != value:
                raise Mistake(Cause.CONFLICT, first=typed[setting], second=plain)
            typed[setting] = plain
        elif plain not in names and (KEYWORDS.get(plain) is not Keyword.FILLER or place):
            place.append(word)
    while place and KEYWORDS.get(place[-1].lower()) is Keyword.FILLER:
        place.pop()
    if place:
        if not (zone := find_zone(" ".join(place))):
            raise Mistake(Cause.UNKNOWN_WHEN, text=" ".join(place))
        chosen["zone"] = zone
    return chosen


def read_topic(word: str) -> str | None:
    """The topic that the word asks for, in any language. The usual one has no word."""
    return _topics(tuple(kinds())).get(word.lower())


@cache
def _topics(_tags: tuple[str, ...]) -> dict[str, str]:
    """The topic of each word, while these kinds exist."""
    return {
        word: topic
        for topic, kind in makers().items()
        if topic != USUAL_TOPIC
        for each in LANGUAGES
        for word in (topic, *catalogue(each).get(f"kind-{kind.tag}", {}).get("words", "").split())
    }


def read_level(text: str) -> Level | None:
    """The level, if the whole text is one word for it."""
    words = re.findall(r"[^\W_]+", fold(text).lower()) if len(text) <= MAX_TEXT else []
    return next((level for level, spelling in _SPELLINGS.items() if spelling.fullmatch(" ".join(words))), None)
