"""The rules of a race: which puzzles suit it, and what a tap or a typed reply does to one racer's route."""

from collections.abc import Sequence
from random import Random

from bot.domain.kinds.target import TargetTask
from bot.domain.puzzles import NoPuzzlesLeftError, gives_any_away
from bot.domain.questions import Level
from bot.domain.tasks import Attempt, Task, attempt, typed_attempt
from solver import Route, Square

DURATION = 10 * 60
"""Seconds from a race's post to its answer, if nobody wins."""
LONGEST_BREAK = 30 * 60
"""Seconds. A race that begins within this time of the last one's end is its next round, and carries the tally on."""
_MOST_DRAWS = 200


def make_race_task(level: Level, seed: str, besides: Sequence[Task]) -> Task:
    """A fresh puzzle that gives away none of `besides`. Raises NoPuzzlesLeftError if they leave no such puzzle.

    It has one target and no stars: a route through stars may return to a square, and in a race that tap means "back".
    """
    random = Random(seed)
    for _ in range(_MOST_DRAWS):
        task = TargetTask.make(level, random)
        if isinstance(task, TargetTask) and not gives_any_away(task, besides):
            return task
    raise NoPuzzlesLeftError


def after_tap(task: Task, route: Route, square: Square) -> Attempt:
    """Marks a tap. A square of the route cuts the route back to it, so tapping the last one again changes nothing.

    A route that has arrived by too long a way can only be cut back.
    """
    if square in route:
        return attempt(task, route[: route.index(square) + 1])
    return attempt(task, route if task.is_finished_by(route) else (*route, square))


def after_typing(task: Task, route: Route, typed: Route) -> Attempt:
    """Marks typed squares. One square is a tap, and several that begin on the start replace the route."""
    if len(typed) == 1:
        return after_tap(task, route, typed[0])
    return attempt(task, typed) if typed[0] == task.start else typed_attempt(task, route, typed)
