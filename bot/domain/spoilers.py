"""Whether the answer to a question would give away a puzzle."""

from collections.abc import Iterable

from bot.domain.puzzles import Task
from solver import Board, NoRoute, Square, shortest_path


def gives_away(task: Task, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> bool:
    """Squares are compared by name, so that a larger board or one more wall does not hide the position."""
    forbidden = _names(task.board, task.board.forbidden)
    if task.board.pieces and forbidden <= _names(board, board.forbidden):
        return True
    named, goals = _names(board, squares), _names(task.board, task.goals)
    if task.has_stars:
        return goals <= named
    ends = goals | {task.board.name(task.start)}
    return bool(ends & named if shows_all_routes else ends <= named) and _distance(board, *ends) == task.optimum


def _names(board: Board, squares: Iterable[Square]) -> set[str]:
    return set(map(board.name, squares))


def _distance(board: Board, one: str, other: str) -> int | None:
    """A puzzle may start on an attacked square, so either direction counts."""
    for start, end in ((one, other), (other, one)):
        try:
            return len(shortest_path(board, board.square(start), board.square(end))) - 1
        except (NoRoute, ValueError):
            continue
    return None
