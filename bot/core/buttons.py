"""What a button carries. Old messages keep their buttons for ever, so this is a stored format.

    1|path|6|2|8x8;32,50;;;;      version | verb | its fields

A question is always the last field. Where 64 bytes do not hold it, it is "#" and its key in the database.
A start link is its verb, "_" and one field.
"""

from dataclasses import dataclass
from math import ceil

VERSION = "1"
MAX_BYTES = 64
ANIMATED = "a"
"""In place of a step: the animation."""

BACK, FORWARD = "<", ">"
"""Before a number: the button leads one on from wherever its message has got to."""

_RENAMED = {
    "pm": "move|puzzle|{}|{}|{}",
    "pu": "undo|puzzle|{}|{}|",
    "ph": "hint|puzzle|{}|{}",
    "gm": "move|game|{}||{}",
    "gu": "undo|game|{}|{}|{}",
    "gh": "hint|game|{}|1",
}
"""Verbs that are still on old messages, as today's."""


class StaleButtonError(Exception):
    """The data is forged, or refers to something that is gone."""


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    is_main: bool = False

    def __post_init__(self) -> None:
        if self.data and len(self.data.encode()) > MAX_BYTES:
            raise ValueError(f"a button holds {MAX_BYTES} bytes, and this one has {len(self.data.encode())}")


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Press:
    verb: str
    fields: tuple[str, ...]

    def text(self, place: int) -> str:
        if place >= len(self.fields):
            raise StaleButtonError
        return self.fields[place]

    def number(self, place: int, below: int = 2**63) -> int:
        text = self.text(place).lstrip(BACK + FORWARD)
        if not (text.isascii() and text.isdigit() and int(text) < below):
            raise StaleButtonError
        return int(text)


def pack(verb: str, *fields: str | int) -> str:
    return "|".join([VERSION, verb, *map(str, fields)])


def unpack(data: str) -> Press:
    """Data that no release made has no verb."""
    version, _, rest = data.partition("|")
    verb, *fields = rest.split("|")
    if verb in _RENAMED and len(fields) == _RENAMED[verb].count("{}"):
        verb, *fields = _RENAMED[verb].format(*fields).split("|")
    return Press(verb if version == VERSION and len(data) <= MAX_BYTES else "", tuple(fields))


def direction(data: str) -> tuple[int, str] | None:
    """Which field a button steps through, and which way."""
    return next(
        ((place, field[0]) for place, field in enumerate(data.split("|")) if field[:1] in (BACK, FORWARD)), None
    )


def unpack_link(payload: str) -> Press:
    verb, _, field = payload.partition("_")
    return Press(verb, (field,))


def keyboard(*rows: list[Button]) -> Keyboard:
    """The rows that are not empty."""
    return tuple(tuple(row) for row in rows if row)


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    """Rows of at most this width, as even as they can be."""
    rows = ceil(len(buttons) / width)
    return [buttons[len(buttons) * row // rows : len(buttons) * (row + 1) // rows] for row in range(rows)]
