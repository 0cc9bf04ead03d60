"""Who speaks, and where."""

import unicodedata
from dataclasses import dataclass

LONGEST_NAME = 32
_AFTER = str.maketrans({"ґ": "гѠ", "є": "еѠ", "і": "иѠ", "ї": "иѡ"})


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


def tidy_name(name: str) -> str:
    """One short line, with no control characters to disturb a list of names."""
    visible = "".join(
        letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return visible[:LONGEST_NAME].strip() or "?"


def alphabetical(name: str) -> str:
    """A key to sort by. Unicode has four of the Ukrainian letters after all the others."""
    return name.casefold().translate(_AFTER)
