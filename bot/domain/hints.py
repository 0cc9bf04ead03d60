"""Which hint to give next, and the usual ones, which follow a best route from where the knight stands."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from bot.domain.questions import Phrase
from solver import NoRoute, Route, Square

if TYPE_CHECKING:
    from bot.domain.tasks import Progress, Task

DANGER, AIM, MOVE = "danger", "aim", "move"
LONGEST_HINT = 0.1
"""Seconds that a slow hint expects to take. It is a short job, so it never waits for a search."""


@dataclass(frozen=True)
class Hint:
    """What a hint says, and what it adds to the picture."""

    phrase: Phrase
    take_back: int = 0
    """How many moves must first be taken back."""
    marked: tuple[Square, ...] = ()
    arrows: Route = ()
    counts: tuple[tuple[Square, int], ...] = ()


def next_hint(progress: "Progress") -> str:
    """The task's first hint that is of use and has not been taken, and from then on its last."""
    task = progress.task
    is_of_use = {DANGER: task.hides_attacks and bool(task.board.attackers), AIM: not task.is_lesson}
    left = (name for name in task.hint_names if is_of_use.get(name, True) and name not in progress.hints)
    return next(left, task.hint_names[-1])


def asked_for(progress: "Progress", carried: str) -> str | None:
    """The hint that a button asks for, if the task has it. Old buttons carry numbers."""
    name = {"1": next_hint(progress), "2": AIM, "3": MOVE}.get(carried, carried)
    return name if name in progress.task.hint_names else None


def costs_a_star(progress: "Progress") -> bool:
    """Whether a hint would cost a star now: the first one in a lesson does, unless arrows show the way already."""
    return progress.task.is_lesson and not progress.task.is_guided and not progress.hints


def hint(task: "Task", name: str, route: Route) -> Hint:
    """`Task.hint`, as a job for a worker."""
    return task.hint(name, route)


def along_a_best_route(task: "Task", name: str, route: Route) -> Hint:
    """The attacked squares, where to aim, or the move."""
    if name == DANGER:
        return Hint(Phrase("puzzle.hint-danger"))
    back, continuation = advice(task, route)
    if name == MOVE:
        gaps: dict[str, object] = {
            "moves": Phrase.moves(back),
            "move": " → ".join(map(task.board.name, continuation[:2])),
        }
        return Hint(
            Phrase("puzzle.hint-back" if back else "puzzle.hint-next-move", gaps), back, arrows=continuation[:2]
        )
    aim = task.aim(route[: len(route) - back], continuation)
    gaps = {"moves": Phrase.moves(back or len(continuation) - 1), "aim": aim.phrase}
    return replace(aim, phrase=Phrase("puzzle.hint-astray" if back else "puzzle.hint-moves", gaps), take_back=back)


class Advice(NamedTuple):
    take_back: int
    continuation: Route
    """The rest of a best route, from the square that is reached by taking back so many moves."""


def advice(task: "Task", route: Route) -> Advice:
    """Keeps as many of the moves so far as can still pass, and finds the best way on from them."""
    kept = next(length for length in range(len(route), 0, -1) if _can_pass(task, route[:length]))
    return Advice(len(route) - kept, task.completed(route[:kept])[kept - 1 :])


def _can_pass(task: "Task", route: Route) -> bool:
    """Whether the route is unfinished, and can be continued to one that solves the task."""
    if task.is_finished_by(route):
        return False
    try:
        return len(task.completed(route)) == len(task.solution) or task.is_lesson
    except NoRoute:
        return False
