"""Why some text could not be read, as data. The sentences are in the `mistake` table of each language."""

from collections.abc import Mapping
from enum import StrEnum

LONGEST_QUOTE = 30


class Cause(StrEnum):
    TOO_LONG = "too-long"
    UNKNOWN_WORD = "unknown-word"
    WRONG_LAYOUT = "wrong-layout"

    OFF_BOARD = "off-board"
    NO_RANK = "no-rank"
    STRAY_NUMBER = "stray-number"
    UNCLEAR_LETTER = "unclear-letter"
    UNCLEAR_ORDER = "unclear-order"
    UNCLEAR_NUMBERS = "unclear-numbers"
    UNCLEAR_SIZE = "unclear-size"
    UNCLEAR_OBSTACLE = "unclear-obstacle"
    PIECE_LETTER = "piece-letter"
    ONLY_KNIGHT = "only-knight"
    ONE_SQUARE_EXPECTED = "one-square-expected"
    TWO_SQUARES_EXPECTED = "two-squares-expected"
    ONE_VIA = "one-via"
    TOO_MANY_SQUARES = "too-many-squares"

    SIZE_LIMITS = "size-limits"
    OPTION_NOT_TAKEN = "option-not-taken"
    CONFLICT = "conflict"
    SQUARE_MISSING = "square-missing"
    TWO_OBSTACLES = "two-obstacles"
    START_BLOCKED = "start-blocked"
    RANGE_OF_PIECES = "range-of-pieces"

    UNCLEAR_LINE = "unclear-line"
    UNCLEAR_ROWS = "unclear-rows"
    GRID_ROW = "grid-row"
    NUMBER_TWICE = "number-twice"
    NUMBER_MISSING = "number-missing"

    NO_POSITION = "no-position"
    GAME_MOVES = "game-moves"
    WHICH_GAME = "which-game"
    NO_SUCH_MOVE = "no-such-move"
    NO_MOVES = "no-moves"
    ILLEGAL_MOVE = "illegal-move"
    GAME_TOO_LONG = "game-too-long"
    GAME_RUNNING = "game-running"
    VARIANT = "variant"
    STUDY = "study"
    CHESS_COM = "chess-com"
    NO_SUCH_GAME = "no-such-game"
    LICHESS_BUSY = "lichess-busy"
    LICHESS_SILENT = "lichess-silent"
    UNCLEAR_PIECES = "unclear-pieces"
    SEVERAL_POSITIONS = "several-positions"
    FEN_RANKS = "fen-ranks"
    FEN_RANK_LENGTH = "fen-rank-length"
    FEN_LETTER = "fen-letter"
    NOTHING_TO_TAKE = "nothing-to-take"
    COUNT_LIMITS = "count-limits"
    DURATION_LIMITS = "duration-limits"
    UNCLEAR_DURATION = "unclear-duration"
    UNCLEAR_NEXT = "unclear-next"
    PERIOD_FOR_DEADLINE = "period-for-deadline"
    TIME_MISSING = "time-missing"
    BAD_TIME = "bad-time"
    DAY_MISSING = "day-missing"
    ONE_DAY_EXPECTED = "one-day-expected"
    UNCLEAR_TIME = "unclear-time"
    ONLY_WEEKLY = "only-weekly"
    UNKNOWN_WHEN = "unknown-when"
    UNKNOWN_ZONE = "unknown-zone"
    SEVERAL_ZONES = "several-zones"

    FILE_TOO_BIG = "file-too-big"
    NOT_TEXT = "not-text"
    UNCLEAR_ENCODING = "unclear-encoding"
    NO_SQUARES = "no-squares"
    COUNT_MISSING = "count-missing"


_OF_FORM = {
    *(Cause.UNKNOWN_WORD, Cause.WRONG_LAYOUT, Cause.OPTION_NOT_TAKEN, Cause.UNKNOWN_WHEN, Cause.COUNT_LIMITS),
    *(Cause.OFF_BOARD, Cause.NO_RANK, Cause.STRAY_NUMBER, Cause.UNCLEAR_ORDER, Cause.UNCLEAR_NUMBERS),
    *(Cause.ONE_SQUARE_EXPECTED, Cause.TWO_SQUARES_EXPECTED),
    *(Cause.TIME_MISSING, Cause.BAD_TIME, Cause.DAY_MISSING, Cause.PERIOD_FOR_DEADLINE, Cause.ONLY_WEEKLY),
    *(Cause.UNCLEAR_DURATION, Cause.DURATION_LIMITS),
}
"""The causes that show that someone does not know how the command is written."""


class Mistake(Exception):  # noqa: N818 - the person's slip, not the program's error
    """Text that cannot be read. `details` fill the gaps of the cause's sentence."""

    def __init__(self, cause: Cause, **details: str | int | tuple[str, ...]) -> None:
        self.cause = cause
        self.details: Mapping[str, str | int] = {gap: _for_sentence(value) for gap, value in details.items()}
        self.line: int | None = None
        """The line of the file that it is on, counted from 1."""
        self.suggestion: str | None = None
        """The whole text in the Latin keyboard layout and with our letters for pieces, if that can be read."""
        super().__init__(cause)

    @property
    def is_wrong_answer(self) -> bool:
        """Whether the text was understood and is a wrong answer, such as a grid that has a number twice."""
        return self.cause in (Cause.NUMBER_TWICE, Cause.NUMBER_MISSING)

    @property
    def needs_example(self) -> bool:
        """Whether the command's example would help. It says nothing about a faulty FEN, say, or a blocked start."""
        return self.cause in _OF_FORM

    def __str__(self) -> str:
        return f"{self.cause} {self.details}"


def _for_sentence(value: str | int | tuple[str, ...]) -> str | int:
    """A detail as its sentence shows it. A string is what the person typed, so it is tidied and cut short."""
    if not isinstance(value, str):
        return value if isinstance(value, int) else ", ".join(value)
    return quoted(value)


def quoted(text: str) -> str:
    """What a person typed, on one line and short enough to stand in a sentence."""
    shown = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    return shown if len(shown) <= LONGEST_QUOTE else shown[: LONGEST_QUOTE - 1] + "…"
