"""Making fresh puzzles, and telling whether an answer would give one away."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from bot.domain.marking import distance
from bot.domain.questions import Level
from bot.domain.tasks import Task, makers
from solver import Board, Piece, Square

USUAL_TOPIC = "route"
"""The one that is meant when none is named."""


@dataclass(frozen=True)
class Selection:
    """How many puzzles to make, how hard, and on which topic."""

    count: int
    level: Level | None
    """None: they rise from easy to hard."""
    topic: str = USUAL_TOPIC

    @classmethod
    def named(cls, count: int, name: str) -> "Selection":
        """The selection with this count and `name`. Raises ValueError if there is no such level or topic."""
        topic, _, level = name.rpartition("_")
        if topic and topic not in makers():
            raise ValueError(name)
        return cls(count, None if level == "mixed" else Level(level), topic or USUAL_TOPIC)

    @property
    def name(self) -> str:
        """The topic and level as a link carries them: "easy" for routes, and "fork_easy"."""
        return self.level_name if self.topic == USUAL_TOPIC else f"{self.topic}_{self.level_name}"

    @property
    def typed(self) -> str:
        """The words that ask for it, such as "3 fork easy"."""
        return f"{self.count} {self.name.replace('_', ' ')}"

    @property
    def level_name(self) -> str:
        """The level as one word, which is both stored and typed."""
        return self.level or "mixed"

    @property
    def seconds(self) -> float:
        """A rough guess at how long the puzzles take to make."""
        return 0.015 * self.count


MOST_IN_A_SET = 12
MOST_ON_A_SHEET = 24
USUAL_SHEET = Selection(6, Level.EASY)
SMALL_BOARD = Board(5, 5)
"""The board of the first level."""
_MIXED = (Level.EASY, Level.MEDIUM, Level.HARD)
_DRAWS_FOR_A_PUZZLE = 200
_CHOOSY_DRAWS = 20
"""For so many draws a puzzle, one length may fill only half of a set. Then any will do: a kind may have just one."""


class NoPuzzlesLeftError(Exception):
    """Too many of a level's puzzles would give away an open one. Only the small board has so few."""


def make_set(
    selection: Selection,
    seed: str,
    still_open: Sequence[Task] = (),
    besides: Sequence[Task] = (),
    met: Sequence[str] = (),
) -> tuple[Task, ...]:
    """Makes a set of puzzles, the shortest first. No two are alike, and neighbours look different.

    None is like one of `besides`, or gives away an open one. Raises NoPuzzlesLeftError if that leaves too few.
    `met` has the stored positions of earlier puzzles, which a stock gives last.
    """
    count, level, random = selection.count, selection.level, Random(seed)
    supplies = {
        each: makers()[selection.topic].supply(each, random, Counter(met)) for each in ([level] if level else _MIXED)
    }
    tasks: list[Task] = []
    for draw in range(_DRAWS_FOR_A_PUZZLE * count):
        task = next(supplies[level or _MIXED[round(len(tasks) * 2 / max(count - 1, 1))]])
        lengths = [other.optimum for other in tasks]
        if not task.is_one_move and lengths.count(task.optimum) >= count / 2 and draw < _CHOOSY_DRAWS * count:
            continue
        place = bisect(lengths, task.optimum)
        is_varied = all(map(task.looks_unlike, tasks[max(place - 1, 0) : place + 1]))
        is_safe = not gives_any_away(task, still_open)
        if is_varied and is_safe and not any(task.repeats(other) for other in (*tasks, *besides)):
            tasks.insert(place, task)
        if len(tasks) == count:
            return tuple(tasks)
    raise NoPuzzlesLeftError


def with_army(empty: Board, army: str, posts: Sequence[Square]) -> Board:
    """The board with the pieces that have these letters, each on its post."""
    return empty.with_pieces({post: Piece(letter) for post, letter in zip(posts, army, strict=True)})


def has_misplaced_pawn(board: Board) -> bool:
    return any(piece is Piece.PAWN and board.coordinates(post)[1] in (0, 7) for post, piece in board.pieces)


def moves_between(board: Board, one: str, other: str) -> int | None:
    """The fewest moves between two named squares, or None. It tries both ways, as a start may be under attack."""
    try:
        start, end = board.square(one), board.square(other)
    except ValueError:
        return None
    return distance(board, start, end) or distance(board, end, start)


def gives_away(task: Task, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> bool:
    """Whether answering a question about these squares of `board` would show the task's solution.

    Squares are compared by name, so that a larger board or one more wall does not hide the position.
    """
    if _is_same_maze(task.board, board) or task.is_given_away_by_position(board):
        return True
    return task.is_given_away_by(board, _names(board, squares), shows_all_routes=shows_all_routes)


def gives_any_away(shown: Task, others: Iterable[Task]) -> bool:
    """Whether one task's solution would show that of any of the others."""
    return any(gives_away(other, shown.board, shown.squares) for other in others)


def _is_same_maze(maze: Board, board: Board) -> bool:
    """Whether `board` forbids all that the maze does. Exchanges only free squares, so they are counted last."""
    if not maze.pieces or not (forbidden := _forbidden_names(maze)):
        return False
    return forbidden <= _forbidden_names(board, is_strict=True) and forbidden <= _forbidden_names(board)


@lru_cache(maxsize=256)
def _forbidden_names(board: Board, *, is_strict: bool = False) -> set[str]:
    return _names(board, (replace(board, counts_exchanges=False) if is_strict else board).forbidden)


def _names(board: Board, squares: Iterable[Square]) -> set[str]:
    return set(map(board.name, squares))
