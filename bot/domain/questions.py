"""What a person can ask about a board."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from solver import Board, Square, stars

MAX_SIDE = 26
MAX_STARS = stars.MAX_STARS
MAX_ROUTE = 1000


class Level(StrEnum):
    FIRST = "first"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Form(Enum):
    """Which squares a command expects. Every form also takes a size and `avoid`, and squares may still be missing."""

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
class Phrase:
    """The key of a sentence, and what fills its gaps."""

    key: str
    gaps: Mapping[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """A board and the squares that a person named on it, with their options."""

    board: Board
    squares: tuple[Square, ...]
    end: Square | None = None
    """Where a tour must end, or the end of a path whose start is still to be given."""
    closed: bool = False
    is_tour: bool = False
    """Whether the squares are a route that is to be marked as a tour."""
    is_from_fen: bool = False
    """Whether it is a real chess position, where the knight on the start moves and a piece on the target is taken."""
    lacks_start: bool = False
    """Whether the start is still to be asked for. If so, `squares` holds only those that come after it."""
    warnsdorff: bool = False
    """Whether a search for a tour is to begin by Warnsdorff's rule."""
    is_unordered: bool = False
    """In a fragment: no "from" was said, so a later one may still name the start."""
    is_sized: bool = False
    """In a fragment: the usual size, 8x8, was said and not merely assumed."""
    takes: bool = False
    """In a fragment: the piece on `end` was said to be captured."""
    names_black: bool = False
    names_white: bool = False
    """In a fragment: which side's knight was said to move."""
    names_strict: bool = False
    """In a fragment: "strict" was said, which holds for a position that is still to come."""
    is_abridged: bool = False
    """In a fragment: part of what was said was passed over. Those words are not kept."""
    fragment: "Question | None" = field(default=None, compare=False)
    """Only what was said, with the position as it was pasted and no start implied. A prompt keeps this."""
    other_reading: "Question | None" = field(default=None, compare=False)
    """A second way to read the text: with `ф` as the `a` key and not the letter F, or with pairs counted from 0."""
    notes: tuple[Phrase, ...] = field(default=(), compare=False)
    """What was left out of the text, or is wrong in it besides the route. They are not stored."""
    pairs_from: int | None = field(default=None, compare=False)
    """The number of the first file and rank, if the squares were typed as pairs of numbers. It is not stored."""
