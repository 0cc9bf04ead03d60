"""How hard a puzzle is."""

import re

from bot.domain.questions import Level
from bot.reading.folding import MAX_TEXT, fold

_ENDING = "(?:ий|ій|ый|ой|ей|[аяеєиіоую]|ая|яя|ое|ее|ую|юю|ые|ие|ь?ого|его|ь?о[їю]|ь?ому|ему|[иіыое]м|[иіы](?:х|ми)|ьо)"
_SPELLINGS = {
    Level.EASY: re.compile(f"easy|simple|(?:л[её]гк|прост){_ENDING}"),
    Level.MEDIUM: re.compile(f"medium|normal|(?:середн|средн){_ENDING}"),
    Level.HARD: re.compile(f"hard|difficult|(?:складн|важк|тяжк|сложн|трудн|тяж[её]л){_ENDING}"),
}


def read_level(text: str) -> Level | None:
    """The level, if the whole text is one word for it."""
    words = re.findall(r"[^\W_]+", fold(text).lower()) if len(text) <= MAX_TEXT else []
    return next((level for level, spelling in _SPELLINGS.items() if spelling.fullmatch(" ".join(words))), None)
