"""What every kind of task has in common, a person's progress on one, and the marking of their attempts."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from itertools import combinations
from math import dist
from random import Random
from typing import ClassVar

from bot.domain import hints
from bot.domain.hints import Hint
from bot.domain.marking import WrongMove, first_wrong_move
from bot.domain.questions import MAX_ROUTE, Level, Phrase, Question
from renderer import RoutePicture
from solver import Board, Piece, Route, Square, shortest_path

SPARE_MOVES = 30
"""A knight that has wandered this far beyond the optimum is sent back to the start."""
CORRECTION_REACH = 3
"""How many moves back a typed correction may begin."""
TOO_LONG = "too-long"


_KINDS: dict[str, type["Task"]] = {}


def kinds() -> dict[str, type["Task"]]:
    """Every kind of task, by its tag."""
    import_module("bot.domain.kinds")  # They import this module, so they are loaded on first use.
    return _KINDS


def makers() -> dict[str, type["Task"]]:
    """The kind that makes the puzzles of each topic."""
    return {kind.topic: kind for kind in kinds().values() if "make" in vars(kind)}


def is_whole(question: Question) -> bool:
    """Whether the question has a start and at least one goal, all on different squares."""
    return len(set(question.squares)) == len(question.squares) > 1 and not question.lacks_start


class UnfitError(Exception):
    """What a coach composed is no puzzle of its kind. The argument is a `Phrase` that says why."""


@dataclass(frozen=True)
class Task(ABC):
    """Something for the knight to do on a board. Each kind is a subclass, in `bot.domain.kinds`."""

    board: Board
    start: Square
    goals: tuple[Square, ...] = ()
    level: Level | None = None
    is_lesson: bool = False
    """In a lesson any legal route passes, and not only a shortest."""
    is_guided: bool = False
    """Arrows show the way."""

    tag: ClassVar[str]
    """The kind's name in the database. Its sentences are the table `kind-` and this."""
    topic: ClassVar[str]
    """What a coach asks for to get it: one word, which is stored in links and schedules. It is the tag unless given."""
    extra_sentences: ClassVar[tuple[str, ...]] = ()
    """The names in its table besides those that every kind has."""
    hint_names: ClassVar[tuple[str, ...]] = (hints.DANGER, hints.AIM, hints.MOVE)
    """Its hints, the weakest first. Results store these names."""
    varies_pieces: ClassVar[bool] = False
    """Above the first level, its puzzles have different pieces, and neighbours in a set never have the same."""
    covers_board: ClassVar[bool] = False
    """A route must stand on every free square exactly once, so all right routes are equally long."""
    is_one_move: ClassVar[bool] = False
    """It is one move of chess by any of `starts`, which the kind's `marked` judges. No route is ever under way."""
    has_stock: ClassVar[bool] = False
    """Its puzzles are ready-made, so `supply` is told which have been met."""

    def __init_subclass__(cls, tag: str, topic: str = "") -> None:
        cls.tag, cls.topic = tag, topic or tag
        if tag in _KINDS or ("make" in vars(cls) and cls.topic in makers()):
            raise TypeError(f"{cls.__name__} has the tag of another kind, or makes the puzzles of another's topic.")
        _KINDS[tag] = cls

    # What each kind must say.

    @abstractmethod
    def goals_left(self, route: Route) -> tuple[Square, ...]:
        """The goals that are still to be reached after the route."""

    @abstractmethod
    def picture(self, route: Route) -> RoutePicture:
        """Draws a whole route, with the goals and the attacked squares."""

    # How its puzzles are made.

    @classmethod
    def make(cls, level: Level, random: Random) -> "Task":
        """A fresh puzzle of this level. One kind in each topic has this."""
        raise NotImplementedError

    @classmethod
    def supply(cls, level: Level, random: Random, met: Counter[str]) -> Iterator["Task"]:
        """Puzzles of this level, without end. `met` counts the stored positions of those that were given before."""
        while True:
            yield cls.make(level, random)

    @classmethod
    def composed(cls, question: Question) -> "Task":
        """The puzzle that a coach means by this question, in the maker's topic. Raises UnfitError."""
        raise UnfitError(Phrase("own.takes-no-squares"))

    def repeats(self, other: "Task") -> bool:
        """Whether the two are too alike for one set."""
        if self.level is Level.FIRST:  # The small board has too few starts and shapes for each to come only once.
            return set(self.squares) == set(other.squares)
        is_same_shape = self._army == other._army and self._shape == other._shape
        return self.start == other.start or self.goals == other.goals or is_same_shape

    def looks_unlike(self, other: "Task") -> bool:
        """Whether it may follow the other in a set: it has other pieces if those vary, or else other squares."""
        is_plain = self.level is Level.FIRST or not self.varies_pieces
        return set(self.squares).isdisjoint(other.squares) if is_plain else self._army != other._army

    @property
    def _army(self) -> list[Piece]:
        return sorted(piece for _, piece in self.board.pieces)

    @property
    def _shape(self) -> list[float]:
        """The distances between the squares of its solution and its rule, which no turning or shifting changes."""
        squares = self.solution + tuple(square for square in self.stated if square not in self.solution)
        return sorted(dist(*pair) for pair in combinations(map(self.board.coordinates, squares), 2))

    # What a kind may change.

    def sentence(self, name: str) -> str:
        """The key of a sentence in the kind's table."""
        return f"kind-{self.tag}.{name}"

    @property
    def extra_json(self) -> dict[str, object]:
        """What the command line prints of it, besides the keys that every puzzle has."""
        return {}

    @property
    def optimum(self) -> int:
        """The fewest moves that do the task."""
        return len(self.solution) - 1

    @property
    def seconds(self) -> float:
        """A rough guess at how long `completed` takes."""
        return 1e-4 * len(self.goals)

    @property
    def stated(self) -> tuple[Square, ...]:
        """The squares that the task's sentences name: the goals, unless finding them is the task."""
        return self.goals

    @property
    def starts(self) -> tuple[Square, ...]:
        """Where the knights stand that a person may move."""
        return (self.start,)

    def marked(self, typed: Route) -> "Attempt":
        """Marks typed squares, if the kind `is_one_move`."""
        raise NotImplementedError

    def explanation(self, route: Route) -> Phrase | None:
        """What a right route achieves, if that is to be said in place of its squares and its length."""
        return None

    @property
    def ends_at_first_goal(self) -> bool:
        """Whether reaching one goal is all that there is to do."""
        return len(self.goals_left((self.start,))) == 1

    def is_finished_by(self, route: Route) -> bool:
        """Whether a legal route does the task, in however many moves."""
        return not self.goals_left(route)

    def is_overshot_by(self, route: Route) -> bool:
        """Whether the route went on past the square where it should have ended."""
        return False

    def completed(self, route: Route) -> Route:
        """The route, continued to the end of the task in the fewest moves. Raises NoRoute if it cannot be."""
        for goal in self.goals_left(route):
            route += shortest_path(self.board, route[-1], goal)[1:]
        return route

    def choices(self, route: Route) -> set[Square]:
        """The moves to offer after the route: every jump, the unsafe ones too, since seeing the danger is the skill."""
        return set(self.board.jumps(route[-1]))

    def verdict(self, route: Route) -> Phrase:
        """Says why a legal route has failed."""
        return Phrase("puzzle.too-long", {"moves": Phrase.moves(len(route) - 1)})

    def hint(self, name: str, route: Route) -> Hint:
        """The hint with this name, after the route."""
        return hints.along_a_best_route(self, name, route)

    def hint_seconds(self, route: Route) -> float:
        """A rough guess at the longest that `hint` takes: it may complete the route from each of its squares."""
        return min(self.seconds * (len(route) + 1), hints.LONGEST_HINT)

    def aim(self, route: Route, continuation: Route) -> Hint:
        """Where to aim after the route: at the first goal on `continuation`, its best continuation."""
        left = self.goals_left(route)
        goal = next(square for square in continuation[1:] if square in left)
        return Hint(Phrase("puzzle.hint-star", {"squares": self.board.name(goal)}), marked=(goal,))

    def is_given_away_by(self, board: Board, named: set[str], *, shows_all_routes: bool) -> bool:
        """Whether answering a question about the named squares of `board` would show this task's solution."""
        return set(map(self.board.name, self.goals)) <= named

    def is_given_away_by_position(self, board: Board) -> bool:
        """Whether any answer about `board`, even a list of the knight's moves, could show this task's solution."""
        return False

    def may_be_answered_by(self, board: Board, route: Route) -> bool:
        """Whether a route on `board` looks like a try at this task, right or wrong. It may leave out the start."""
        return self._is_begun_by(board, route) and set(map(self.board.name, self.goals)) <= set(map(board.name, route))

    def _is_begun_by(self, board: Board, route: Route) -> bool:
        first_moves = map(self.board.name, self.board.jumps(self.start))
        return self.board.name(self.start) in map(board.name, route) or board.name(route[0]) in first_moves

    def status(self, route: Route) -> Phrase | None:
        """A line that says how far an unfinished route has got, if the kind has one."""
        return None

    def picture_under_way(self, route: Route) -> RoutePicture:
        """Draws a route that is still being played."""
        return self.picture(route)

    # The same for every kind.

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.start, *self.goals)

    @property
    def is_own(self) -> bool:
        """Whether it is a puzzle that a coach composed, which has no level."""
        return self.level is None and not self.is_lesson

    @property
    def hides_attacks(self) -> bool:
        """Whether attacked squares are left unmarked, as they are above the easy level."""
        return self.level in (Level.MEDIUM, Level.HARD)

    @cached_property
    def solution(self) -> Route:
        """One of the shortest routes through the goals. Raises NoRoute if there is none."""
        return self.completed((self.start,))


@dataclass(frozen=True)
class Progress:
    """The state of an exercise, which is one person's play on a task."""

    task: Task
    route: Route
    """The moves of the attempt in hand."""
    attempts: int = 0
    hints: tuple[str, ...] = ()
    """The hints that have been taken, by their names in `bot.domain.hints`."""
    mistake: Square | None = None
    """Where the knight has just failed to go."""
    is_solved: bool = False
    is_closed: bool = False
    faults: tuple[str, ...] = ()
    """What was wrong with each failed attempt: a `Fault`, or `TOO_LONG`."""
    former_route: Route = ()
    """The route before moves were taken back, which Undo restores. The next move empties it."""
    is_withdrawn: bool = False
    """It is closed because its set has been withdrawn."""

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.is_closed

    @property
    def taken_back(self) -> int:
        """How many moves Undo would restore."""
        return len(self.former_route) - _in_common(self.former_route, self.route)

    def with_route(self, route: Route) -> "Progress":
        """The progress on this route. If the route drops any of the moves so far, they are kept for Undo."""
        if route == self.route:
            return replace(self, mistake=None)
        drops_moves = not _begins_with(route, self.route)
        return replace(self, route=route, mistake=None, former_route=self.route if drops_moves else ())

    def after(self, made: "Attempt") -> "Progress":
        """Where an attempt leaves the knight. One that is too long sends it to the start, and Undo brings it back."""
        if made.outcome is not Outcome.TOO_LONG:
            mistake = made.wrong_move.square if made.wrong_move else None
            return replace(self.with_route(made.route), mistake=mistake, is_solved=made.outcome is Outcome.SOLVED)
        reached = made.route if _begins_with(made.route, self.route) else self.route
        while len(reached) > 1 and attempt(self.task, reached).outcome is not Outcome.UNDER_WAY:
            reached = reached[:-1]
        return self.with_route(reached).with_route(reached[:1])


def _begins_with(route: Route, beginning: Route) -> bool:
    return route[: len(beginning)] == beginning


def _in_common(one: Route, other: Route) -> int:
    """How many squares the routes share before they part."""
    return next(
        (place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]),
        min(len(one), len(other)),
    )


def choices(progress: Progress) -> list[Square]:
    """The moves to offer as buttons, sorted by file and rank."""
    return sorted(progress.task.choices(progress.route), key=progress.task.board.coordinates)


class Outcome(Enum):
    SOLVED = auto()
    UNDER_WAY = auto()
    TOO_LONG = auto()
    WRONG_MOVE = auto()


@dataclass(frozen=True)
class Attempt:
    """A route that a person played, and the verdict on it."""

    outcome: Outcome
    route: Route
    """The route as far as it is legal."""
    wrong_move: WrongMove | None = None
    why: Phrase | None = None
    scene: RoutePicture | None = None
    """The kind's own words and picture for the wrong move, if it has them."""


def attempt(task: Task, route: Route) -> Attempt:
    """Marks a route, finished or not, that begins on the task's start."""
    if wrong_move := first_wrong_move(task.board, route, once_each=task.covers_board):
        kept = wrong_move.before
        # A wrong route solves nothing, so the last step is left to make.
        while len(kept) > 1 and task.is_finished_by(kept):
            kept = kept[:-1]
        return Attempt(Outcome.WRONG_MOVE, kept, wrong_move)
    moves = len(route) - 1
    if task.is_finished_by(route):
        return Attempt(Outcome.SOLVED if moves == task.optimum or task.is_lesson else Outcome.TOO_LONG, route)
    # The optimum may be slow to find, and a short route does not need it.
    is_astray = moves > SPARE_MOVES and moves > (MAX_ROUTE if task.is_lesson else task.optimum + SPARE_MOVES)
    has_run_past = not task.is_lesson and task.is_overshot_by(route)
    return Attempt(Outcome.TOO_LONG if is_astray or has_run_past else Outcome.UNDER_WAY, route)


def typed_attempt(task: Task, so_far: Route, typed: Route) -> Attempt:
    """Marks typed squares. One square is a tap. For several, the first of these that applies:

    1. Read from the start, they solve the task.
    2. They begin with the whole route so far, and the rest goes on from there.
    3. The first is the knight's square or a jump from it: they go on from the knight, or `_return` to that square.
    4. They are a `_correction` of the last few moves.
    5. They are a wrong move from where the knight stands.
    """
    if task.is_one_move:
        return task.marked(typed)
    onward, afresh = _joined(so_far, typed), _joined((task.start,), typed)
    if len(typed) == 1:
        return attempt(task, onward)
    if (whole := attempt(task, afresh)).outcome is Outcome.SOLVED or _begins_with(afresh, so_far):
        return whole
    sets_out = typed[0] == so_far[-1] or typed[0] in task.board.jumps(so_far[-1])
    return attempt(task, (_return if sets_out else _correction)(task, so_far, typed) or onward)


def _return(task: Task, so_far: Route, typed: Route) -> Route | None:
    """The route cut back to the first typed square, where no detour can be meant: a shortest route to one goal."""
    allows_detours = task.is_lesson or not task.ends_at_first_goal
    if allows_detours or typed[0] not in so_far or typed[1] not in task.board.jumps(typed[0]):
        return None
    return so_far[: max(place for place, square in enumerate(so_far) if square == typed[0])] + typed


def _correction(task: Task, so_far: Route, typed: Route) -> Route | None:
    """The route with the squares in place of its last few moves, if all are legal there and no goal is lost.

    They go on from the square that they begin with, or else from the latest that fits.
    """
    beginnings = [so_far[:-back] for back in range(1, CORRECTION_REACH + 1) if back < len(so_far)]
    for kept in sorted(beginnings, key=lambda kept: kept[-1] != typed[0]):
        route = _joined(kept, typed)
        keeps_goals = set(task.goals_left(route)) <= set(task.goals_left(so_far))
        if keeps_goals and not first_wrong_move(task.board, route, once_each=task.covers_board):
            return route
    return None


def _joined(route: Route, typed: Route) -> Route:
    """The route followed by the typed squares, which may begin with the one that the knight stands on."""
    return route + (typed[1:] if typed[0] == route[-1] else typed)


def is_whole_route(task: Task, typed: Route) -> bool:
    """Whether the squares lead from the start, which may be left out, to the goal, by legal moves or not."""
    if task.is_one_move:
        return any(typed in ((at, to), (to,)) for at in task.starts for to in task.board.jumps(at))
    route = _joined((task.start,), typed)
    sets_out = typed[0] in task.board.jumps(task.start) or typed[0] == task.start
    is_a_question = len(typed) == 2 and typed[1] not in task.board.jumps(typed[0])  # As "A1 H8" is.
    return sets_out and not is_a_question and task.is_finished_by(route)


def is_move_in(progress: Progress, typed: Route) -> bool:
    """Whether the squares set out, by knight's moves, from the start or from where the knight stands."""
    jumps, origins = progress.task.board.jumps, (*progress.task.starts, progress.route[-1])
    sets_out = any(typed[0] == origin or typed[0] in jumps(origin) for origin in origins)
    return sets_out and (len(typed) == 1 or typed[1] in jumps(typed[0]))
