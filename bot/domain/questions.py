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
    """The key of a sentence, and what fills its gaps, which may be another phrase."""

    key: str
    gaps: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def moves(cls, count: int) -> "Phrase":
        return cls("count.moves", {"count": count})


@dataclass(frozen=True)
class Fragment:
    """The words of a question, which more words may complete."""

    words: str
    """A line for each message, with only the words that were understood."""
    board: Board
    """The position as it was given, with every knight on it."""
    starts: tuple[Square, ...]
    """The few squares that the knight can have begun on, if the words narrow them down."""
    is_strict: bool
    """Whether "strict" was said, which also holds for another position."""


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
    symmetric: bool = False
    """Whether a symmetric tour was asked for outright, so that no other will do."""
    magic: bool = False
    index: int = 0
    """Which of the tours is meant, from 0. Each "another" adds one."""
    via: Square | None = None
    """The square that a path must stand on, between its start and its end."""
    fragment: Fragment | None = field(default=None, compare=False)
    """What was said, for a prompt to keep. A question that comes from a button has none."""
    other_reading: "Question | None" = field(default=None, compare=False)
    """A second way to read the text: with `ф` as the `a` key and not the letter F, or with pairs counted from 0."""
    notes: tuple[Phrase, ...] = field(default=(), compare=False)
    """What was left out of the text, or is wrong in it besides the route. They are not stored."""
    line: tuple[Board, ...] = ()
    """If the route is from a line in which both sides move: the position before each of its moves. It is not stored."""
    pairs_from: int | None = field(default=None, compare=False)
    """The number of the first file and rank, if the squares were typed as pairs of numbers. It is not stored."""

    @property
    def stops(self) -> tuple[Square, ...]:
        """The squares, with any `via` before the last."""
        return self.squares if self.via is None else (*self.squares[:-1], self.via, *self.squares[-1:])
