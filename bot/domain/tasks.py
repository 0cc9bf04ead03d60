"""What a board asks of a pupil, and what their moves come to."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from bot.domain.marking import Fault, WrongMove, first_wrong_move
from bot.domain.questions import MAX_ROUTE, Level
from solver import Board, NoRoute, Route, Square, shortest_path
from solver.ends import tour_length
from solver.stars import collect

SPARE_MOVES = 30
"""A knight that has wandered this far beyond the optimum is sent back to the start."""
TOO_LONG = "too-long"

_collect = lru_cache(maxsize=256)(collect)


class Aim(Enum):
    TARGET = auto()
    STARS = auto()
    """Stand on every goal, in any order."""
    IN_TURN = auto()
    """Stand on every goal, in the order given."""
    TOUR = auto()


@dataclass(frozen=True)
class Task:
    board: Board
    start: Square
    goals: tuple[Square, ...] = ()
    aim: Aim = Aim.TARGET
    level: Level | None = None
    """None for a coach's own."""
    is_lenient: bool = False
    """Any legal route passes, and not only a shortest."""
    is_guided: bool = False
    """The way is drawn."""

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.start, *self.goals)

    @property
    def hides_attacks(self) -> bool:
        """Above the easy level, seeing them is the skill."""
        return self.level in (Level.MEDIUM, Level.HARD)

    @cached_property
    def solution(self) -> Route:
        """One of the shortest routes. Raises NoRoute if there is none. Not for a tour."""
        return self.completed((self.start,))

    @property
    def optimum(self) -> int:
        return tour_length(self.board, self.start) - 1 if self.aim is Aim.TOUR else len(self.solution) - 1

    def goals_left(self, route: Route) -> tuple[Square, ...]:
        if self.aim is Aim.STARS:
            return tuple(goal for goal in self.goals if goal not in route)
        if self.aim is Aim.TARGET:
            return () if route[-1] == self.goals[0] else self.goals
        return self.goals[len(self.arrivals(route)) :]

    def arrivals(self, route: Route) -> list[int]:
        """The places in the route at which it reached the goals, taken in turn."""
        places: list[int] = []
        for place, square in enumerate(route):
            if self.goals[len(places) :][:1] == (square,):
                places.append(place)
        return places

    def completed(self, route: Route) -> Route:
        """The route with the shortest way on from its end."""
        if self.aim is Aim.STARS:
            return route + _collect(self.board, route[-1], self.goals_left(route))[1:]
        for goal in self.goals_left(route):
            route += shortest_path(self.board, route[-1], goal)[1:]
        return route

    def is_on_course(self, route: Route) -> bool:
        """Whether a legal route is the beginning of a shortest one."""
        try:
            return self.aim is not Aim.TOUR and len(self.completed(route)) == len(self.solution)
        except NoRoute:
            return False

    def is_finished_by(self, route: Route) -> bool:
        return len(route) > self.optimum if self.aim is Aim.TOUR else not self.goals_left(route)


@dataclass(frozen=True)
class Progress:
    """How one person is getting on with a task."""

    task: Task
    route: Route
    """The moves of the attempt in hand."""
    attempts: int = 0
    hints: tuple[str, ...] = ()
    """The kinds that have been taken."""
    mistake: Square | None = None
    """Where the knight has just failed to go."""
    is_solved: bool = False
    is_closed: bool = False
    faults: tuple[str, ...] = ()
    """What was wrong with each failed attempt: a `Fault`, or `TOO_LONG`."""

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.is_closed


def choices(progress: Progress) -> list[Square]:
    """The moves to offer. Outside a tour that is every jump, the unsafe ones too: seeing the danger is the point."""
    board, route = progress.task.board, progress.route
    if progress.task.aim is Aim.TOUR:
        return sorted(set(board.moves(route[-1])) - set(route), key=board.coordinates)
    return sorted(board.jumps(route[-1]), key=board.coordinates)


class Outcome(Enum):
    SOLVED = auto()
    UNDER_WAY = auto()
    TOO_LONG = auto()
    WRONG_MOVE = auto()


@dataclass(frozen=True)
class Attempt:
    outcome: Outcome
    route: Route
    """As far as it is legal."""
    wrong_move: WrongMove | None = None


def attempt(task: Task, route: Route) -> Attempt:
    if wrong_move := first_wrong_move(task.board, route, once_each=task.aim is Aim.TOUR):
        kept = wrong_move.before
        # A wrong route solves nothing, so the last step is left to make.
        while len(kept) > 1 and task.is_finished_by(kept):
            kept = kept[:-1]
        return Attempt(Outcome.WRONG_MOVE, kept, wrong_move)
    moves = len(route) - 1
    if task.is_finished_by(route):
        return Attempt(Outcome.SOLVED if moves == task.optimum or task.is_lenient else Outcome.TOO_LONG, route)
    longest = MAX_ROUTE if task.is_lenient else task.optimum + SPARE_MOVES
    has_run_past = task.aim is Aim.TARGET and not task.is_lenient and task.goals[0] in route
    return Attempt(Outcome.TOO_LONG if moves > longest or has_run_past else Outcome.UNDER_WAY, route)


def typed_attempt(task: Task, so_far: Route, typed: Route) -> Attempt:
    """Typed squares go on from the moves so far, or type some of those again to correct them.

    The reading that stays legal for longest is the one that was meant. Among equals, a route that is typed again is
    not joined to the one that it corrects, unless that way lies a shortest route, as it may after a star.
    """
    onward = _joined(so_far, typed)

    def merit(route: Route) -> tuple[int, ...]:
        made = attempt(task, route)
        wrong, is_solved = made.wrong_move, made.outcome is Outcome.SOLVED
        legal = len(wrong.before) - len(route) if wrong else 0
        is_jump = not wrong or wrong.fault is not Fault.NOT_A_JUMP
        stars_kept = -len(task.goals_left(made.route)) if task.is_lenient and task.aim is Aim.STARS else 0
        is_on_course = task.is_on_course(made.route)
        return (
            is_solved,
            legal,
            is_jump,
            stars_kept,
            is_on_course,
            is_on_course and route == onward,
            -len(route) * is_solved,
        )

    afresh = _joined((task.start,), typed)
    if len(typed) == 1 and typed[0] != task.start:  # The same act as a tap, unless it is the whole answer.
        readings = (
            [onward, afresh] if attempt(task, afresh).outcome is Outcome.SOLVED and not task.is_lenient else [onward]
        )
    elif len(typed) == 1:
        readings = [onward] if task.aim is Aim.TOUR or typed[0] in task.board.jumps(so_far[-1]) else [afresh]
    else:
        retyped = [so_far[:place] + typed for place, square in enumerate(so_far) if square == typed[0]]
        kept = [route for route in (*retyped, onward, afresh) if not _is_slip(task, so_far, typed, route)]
        readings = list(dict.fromkeys(kept))
    return attempt(task, max(readings, key=merit) if len(readings) > 1 else readings[0])


def _joined(route: Route, typed: Route) -> Route:
    """The typed squares may begin with the one that the knight stands on."""
    return route + (typed[1:] if typed[0] == route[-1] else typed)


def _is_slip(task: Task, so_far: Route, typed: Route, reading: Route) -> bool:
    """Late in a long route, a jump to a visited square is a slip, and no wish to take back all that came after it."""
    is_jump = task.aim in (Aim.TOUR, Aim.IN_TURN) and typed[0] in task.board.jumps(so_far[-1])
    return is_jump and len(reading) < len(so_far) - 1 and (typed[0], typed[1]) not in pairwise(so_far)


def is_whole_route(task: Task, typed: Route) -> bool:
    """Whether it leads from the start, which may be left out, to the goal. It may be wrong on the way."""
    route = _joined((task.start,), typed)
    sets_out = typed[0] in task.board.jumps(task.start) or typed[0] == task.start
    is_a_question = len(typed) == 2 and typed[1] not in task.board.jumps(typed[0])  # As "A1 H8" is.
    return sets_out and not is_a_question and task.is_finished_by(route)


def is_move_in(progress: Progress, typed: Route) -> bool:
    """Whether the squares set out, by knight's moves, from the start or from where the knight stands."""
    jumps, origins = progress.task.board.jumps, (progress.task.start, progress.route[-1])
    sets_out = any(typed[0] == origin or typed[0] in jumps(origin) for origin in origins)
    return sets_out and (len(typed) == 1 or typed[1] in jumps(typed[0]))
