"""What a person can ask about a board."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from solver import Board, Square

MAX_SIDE = 26
MAX_STARS = 10
MAX_ROUTE = 1000


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Form(Enum):
    """The shape of a command's words. Every form takes a size and `avoid`, and may be short of squares."""

    PAIR = auto()
    """A start and a target."""
    TOUR = auto()
    """A start, with an end or `closed`."""
    SQUARE = auto()
    """One square."""
    ROUTE = auto()
    """Squares in the order that the knight visits them."""
    STARS = auto()
    """A start and the squares to collect."""


@dataclass(frozen=True)
class Question:
    board: Board
    squares: tuple[Square, ...]
    end: Square | None = None
    """Where a tour must end, or the end of a path whose start is still to be given."""
    closed: bool = False
    is_tour: bool = False
    """A route that is to be marked as a tour."""
    is_real: bool = False
    """A whole position: a knight on the start is the one that moves, and a piece on the target is captured."""
    lacks_start: bool = False
    """The squares are moves, and the one that they began on is still to be given."""
    other_reading: "Question | None" = field(default=None, compare=False)
    """What was meant if `ф` was the `a` key and not the letter F, or if pairs of numbers count from 0."""
    pairs_from: int | None = field(default=None, compare=False)
    """What the squares were counted from, if they were typed as pairs of numbers. It is not stored."""
