"""What a button carries. Old messages keep their buttons for ever, so this is a stored format.

    1|path|6|2|8x8;32,50;;;;      version | verb | its fields

A question is always the last field. Where 64 bytes do not hold it, it is "#" and its key in the database.
"""

from dataclasses import dataclass
from enum import StrEnum

VERSION = "1"
MAX_BYTES = 64


class Verb(StrEnum):
    """What a button does, and the fields that it carries. An empty step means the whole route."""

    PATH = "path"  # which shortest route, step, question
    TOUR = "tour"  # 0, step, question with its route
    COLLECT = "stars"  # 0, step, question with its route
    WHY = "why"  # which shortest route, question
    MAP = "map"  # rings, whether parents are shown, question
    SEARCH = "search"  # whether by Warnsdorff's rule, step, question
    ASK = "ask"  # command, question
    RUN = "run"  # command, its words
    PICK = "pick"  # command, square, question
    HELP = "help"  # page
    SET = "set"  # setting, value
    FORGET = "forget"  # person
    ZONE = "zone"  # time zone
    PUZZLE_MOVE = "pm"  # puzzle, squares so far, square
    PUZZLE_UNDO = "pu"  # puzzle, squares so far
    PUZZLE_HINT = "ph"  # puzzle, which hint
    GAME_MOVE = "gm"  # game, square
    GAME_UNDO = "gu"  # game, squares so far, squares to keep
    GAME_HINT = "gh"  # game
    LEAVE = "leave"  # "puzzle" or "game", its id


ANIMATED = "a"
"""In place of a step: the animation."""


class StaleButtonError(Exception):
    """The data is forged, or refers to something that is gone."""


@dataclass(frozen=True)
class Press:
    verb: Verb
    fields: tuple[str, ...]

    def text(self, place: int) -> str:
        if place >= len(self.fields):
            raise StaleButtonError
        return self.fields[place]

    def number(self, place: int, below: int = 2**63) -> int:
        text = self.text(place)
        if not (text.isascii() and text.isdigit() and int(text) < below):
            raise StaleButtonError
        return int(text)


def pack(verb: Verb, *fields: str | int) -> str:
    return "|".join([VERSION, verb, *map(str, fields)])


def unpack(data: str) -> Press | None:
    """None if the bot never made such a button."""
    version, _, rest = data.partition("|")
    verb, *fields = rest.split("|")
    if version != VERSION or verb not in tuple(Verb) or len(data) > MAX_BYTES:
        return None
    return Press(Verb(verb), tuple(fields))
