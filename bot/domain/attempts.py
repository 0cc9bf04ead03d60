"""What a pupil's moves come to in a puzzle."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.domain.marking import WrongMove, first_wrong_move
from bot.domain.puzzles import Task
from solver import Route

SPARE_MOVES = 30
"""A knight that has wandered this far beyond the optimum is sent back to the start."""


class Outcome(Enum):
    """From best to worst."""

    SOLVED = auto()
    UNDER_WAY = auto()
    TOO_LONG = auto()
    WRONG_MOVE = auto()


@dataclass(frozen=True)
class Attempt:
    outcome: Outcome
    route: Route
    wrong_move: WrongMove | None = None


def attempt(task: Task, route: Route) -> Attempt:
    if wrong_move := first_wrong_move(task.board, route):
        return Attempt(Outcome.WRONG_MOVE, wrong_move.before, wrong_move)
    moves = len(route) - 1
    if task.is_finished_by(route):
        return Attempt(Outcome.SOLVED if moves == task.optimum else Outcome.TOO_LONG, route)
    return Attempt(Outcome.TOO_LONG if moves > task.optimum + SPARE_MOVES else Outcome.UNDER_WAY, route)


def typed_attempt(task: Task, so_far: Route, typed: Route) -> Attempt:
    """Typed squares may go on from the moves so far, or be a new route. The pupil gets the kinder reading."""
    routes = [extend(so_far, typed)]
    if typed[0] == task.start or len(typed) > 1:
        afresh = extend((task.start,), typed)
        # Naming the start again nearly always means a new route, so that reading wins a tie.
        routes.insert(0 if typed[0] == task.start else 1, afresh)
    return min((attempt(task, route) for route in routes), key=lambda made: made.outcome.value)


def extend(route: Route, typed: Route) -> Route:
    """The typed squares may begin with the one that the knight stands on."""
    return route + (typed[1:] if typed[0] == route[-1] else typed)
