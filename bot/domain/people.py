"""Who speaks, and where."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

LONGEST_NAME = 32
_CYRILLIC_ALPHABET = "абвгґдђеёєжзѕиіїйјклљмнњопрстћуўфхцчџшщъыьэюя"
"""The Ukrainian alphabet, with the letters of the other Slavic ones in their places."""
_LATIN_LETTER_NAME = re.compile(r"LATIN .*?(\w+)(?: WITH .*)?")
_UNSORTED_CATEGORIES = ("M", "P", "Lm", "Sk")
"""Unicode's categories for accents, punctuation and the various apostrophes."""


@dataclass(frozen=True)
class Chat:
    id: int
    topic: int | None = None

    @property
    def is_group(self) -> bool:
        return self.id < 0


@dataclass(frozen=True)
class Person:
    id: int
    """Negative for someone who writes in the name of a group or channel."""
    name: str = ""
    language: str = ""
    is_language_guessed: bool = False
    """Their Telegram is in none of our languages."""


@dataclass(frozen=True)
class Forgetting:
    """News for the features: this person is about to be erased."""

    person: int


@dataclass(frozen=True)
class Forgotten:
    """News for the features: a person has been erased who had solved these puzzles."""

    puzzles: tuple[int, ...]


def tidy_name(name: str, longest: int = LONGEST_NAME) -> str:
    """One short line, with no control characters to disturb a list of names."""
    visible = "".join(
        letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return visible[:longest].strip() or "?"


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts names by their alphabet, Latin before Cyrillic, whatever their case.

    Á, Ł and Ø sort as A, L and O. Accents and punctuation decide only between names that are otherwise the same.
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(map(_sorts_as, folded)), folded


def _sorts_as(char: str) -> str:
    """What stands for a lower-case character in a sorting key."""
    if char in _CYRILLIC_ALPHABET:
        # Unicode's own order is not the alphabet's. The capitals' codes are free, since the name is in lower case.
        return chr(ord("Ѐ") + _CYRILLIC_ALPHABET.index(char))
    # Unicode names a letter after its base, even where it cannot be decomposed: LATIN SMALL LETTER L WITH STROKE.
    if char.isalpha() and (latin := _LATIN_LETTER_NAME.fullmatch(unicodedata.name(char, ""))):
        return latin[1].lower()
    return "" if unicodedata.category(char).startswith(_UNSORTED_CATEGORIES) else unicodedata.normalize("NFD", char)[0]
