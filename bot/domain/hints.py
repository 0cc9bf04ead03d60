"""Hints for a task with goals. Each starts from where the knight stands, and has something to draw."""

from dataclasses import dataclass

from bot.domain.tasks import Aim, Progress
from solver import NoRoute, Route, Square

DANGER, AIM, MOVE = "danger", "aim", "move"
COLOUR = "colour"
"""Offered only by buttons on old messages."""


@dataclass(frozen=True)
class Advice:
    take_back: int
    """Moves that must go before the task can be done."""
    way_on: Route
    """The rest of a best route, from the square that is then reached."""
    marked: tuple[Square, ...]
    """What to make for: the next star, or the squares from which the last jump can be made."""


def next_hint(progress: Progress) -> str:
    """What a pupil cannot see comes first, then where to aim, and then the move itself, as often as is asked."""
    task = progress.task
    ladder = [DANGER] if task.hides_attacks and task.board.attackers else []
    ladder += [] if task.is_lenient else [AIM]
    return next((hint for hint in ladder if hint not in progress.hints), MOVE)


def advice(progress: Progress) -> Advice:
    task, route = progress.task, progress.route
    kept = next(length for length in range(len(route), 0, -1) if _can_pass(progress, route[:length]))
    way_on, left = task.completed(route[:kept])[kept - 1 :], task.goals_left(route[:kept])
    if task.aim is Aim.TARGET and len(way_on) > 2:
        marked = tuple(square for square in task.board.moves(left[0]) if square not in task.board.occupied)
    else:
        marked = (next(square for square in way_on if square in left),)
    return Advice(len(route) - kept, way_on, marked)


def _can_pass(progress: Progress, route: Route) -> bool:
    if progress.task.is_finished_by(route):
        return False
    try:
        return bool(progress.task.completed(route)) if progress.task.is_lenient else progress.task.is_on_course(route)
    except NoRoute:
        return False
