"""Which hint to give next on a task with goals, and what it advises from where the knight stands."""

from dataclasses import dataclass

from bot.domain.tasks import Progress
from solver import NoRoute, Route, Square

DANGER, AIM, MOVE = "danger", "aim", "move"
COLOUR = "colour"
"""Offered only by buttons on old messages."""


@dataclass(frozen=True)
class Advice:
    """The best way to go on with an exercise."""

    take_back: int
    """How many moves must be taken back before the task can be done."""
    way_on: Route
    """The rest of a best route, from the square that is then reached."""
    marked: tuple[Square, ...]
    """The squares to aim at, such as the next star."""


def next_hint(progress: Progress) -> str:
    """The hint to give next: the attacked squares if they are hidden, then where to aim, and from then on the move."""
    task = progress.task
    ladder = [DANGER] if task.hides_attacks and task.board.attackers else []
    ladder += [] if task.is_lesson else [AIM]
    return next((hint for hint in ladder if hint not in progress.hints), MOVE)


def costs_a_star(progress: Progress) -> bool:
    """Whether a hint would cost a star now: the first one in a lesson does, unless arrows show the way already."""
    return progress.task.is_lesson and not progress.task.is_guided and not progress.hints


def advice(progress: Progress) -> Advice:
    """Keeps as many of the moves so far as can still pass, and finds the best way on from them."""
    task, route = progress.task, progress.route
    kept = next(length for length in range(len(route), 0, -1) if _can_pass(progress, route[:length]))
    way_on = task.completed(route[:kept])[kept - 1 :]
    return Advice(len(route) - kept, way_on, task.squares_to_aim_at(route[:kept], way_on))


def advice_seconds(progress: Progress) -> float:
    """A rough guess at the longest that `advice` takes: it may complete the route from each of its squares."""
    return progress.task.seconds * (len(progress.route) + 1)


def _can_pass(progress: Progress, route: Route) -> bool:
    """Whether the route is unfinished, and can be continued to one that solves the task."""
    if progress.task.is_finished_by(route):
        return False
    try:
        return bool(progress.task.completed(route)) if progress.task.is_lesson else progress.task.is_on_course(route)
    except NoRoute:
        return False
