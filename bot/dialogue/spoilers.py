"""Guards that keep an answer from giving an open puzzle away. Each guard raises RefusalError, or returns nothing.

They guard a group's open puzzles in that group, and from its pupils in every chat. A feature adds tasks of its own by
declaring `GuardedTasks`.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from bot.core.buttons import keyboard
from bot.core.feature import Declaration
from bot.core.needs import EarlierClosings
from bot.core.payloads import Link
from bot.core.request import RefusalError, Request
from bot.domain.marking import is_meant_as_tour
from bot.domain.people import Chat
from bot.domain.puzzles import gives_away
from bot.domain.questions import Question
from bot.domain.tasks import Task
from bot.storage import StorageError, Store
from bot.storage.puzzles import Puzzle
from solver import Board, Square


@dataclass(frozen=True)
class SolveLink(Link, verb="p"):
    """Opens a puzzle's set, to be solved in private."""

    key: str


@dataclass(frozen=True)
class GuardedTasks(Declaration):
    """A feature's tasks that are no puzzles, and that the guards keep from being solved all the same."""

    tasks: Callable[[Store, Chat], Iterable[Task]]
    """Those of one group."""
    refusal: str
    """The key of the sentence that says why there is no answer."""


def guard_route(request: Request, question: Question) -> None:
    """Guards an answer that shows one route."""
    guard_squares(request, question.board, question.squares)


def guard_all_routes(request: Request, question: Question) -> None:
    """Guards an answer that shows the way to every square."""
    guard_squares(request, question.board, question.squares, shows_all_routes=True)


def guard_position(request: Request, question: Question) -> None:
    """Guards an answer that shows no route, but may name a fork."""
    _guard(request, question.board, lambda task, asked: task.is_given_away_by_position(asked))


def guard_verdict(request: Request, question: Question) -> None:
    """Guards an answer that says whether a route is right. In a group, a try at an open puzzle gets none."""
    board, route = question.board, question.squares
    is_tour = is_meant_as_tour(question) and 2 * len(set(route)) > board.area - len(board.forbidden)
    if request.chat.is_group and not is_tour:
        for puzzle in _open_puzzles(request):
            if puzzle.chat.id == request.chat.id and puzzle.task.may_be_answered_by(board, route):
                request.fetch(EarlierClosings(request.chat.id))  # It may have just been closed.
                raise solve_in_private(request, puzzle)
        _guard_declared_tasks(request, [request.chat.id], lambda task: task.may_be_answered_by(board, route))
    if not is_tour:
        guard_route(request, question)


def guard_squares(request: Request, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> None:
    """Guards an answer about these squares of this board."""
    named = tuple(squares)
    _guard(request, board, lambda task, asked: gives_away(task, asked, named, shows_all_routes=shows_all_routes))


def guard_tasks(request: Request, tasks: Sequence[Task], chat: Chat) -> None:
    """Guards the setting, closing or printing of a chat's tasks. Its own open ones are no bar, nor an admin's."""

    def is_spoiled(task: Task) -> bool:
        return any(_spoils(task, shown.board, partial(gives_away, squares=shown.squares)) for shown in tasks)

    for puzzle in _open_puzzles(request):
        if puzzle.chat.id != chat.id and is_spoiled(puzzle.task) and not request.is_admin(puzzle.chat):
            raise _refusal(request, puzzle)
    _guard_declared_tasks(request, _groups(request) - {chat.id}, is_spoiled)


def _guard(request: Request, board: Board, is_given_away: Callable[[Task, Board], bool]) -> None:
    for puzzle in _open_puzzles(request):
        if _spoils(puzzle.task, board, is_given_away):
            raise _refusal(request, puzzle)
    _guard_declared_tasks(request, _groups(request), lambda task: _spoils(task, board, is_given_away))


def _refusal(request: Request, puzzle: Puzzle) -> RefusalError:
    request.fetch(EarlierClosings(puzzle.chat.id))  # It may have just been closed.
    return request.refusal("puzzle.no-spoilers")


def _guard_declared_tasks(request: Request, groups: Iterable[int], is_spoiled: Callable[[Task], bool]) -> None:
    for group, guarded in product(groups, request.features.all(GuardedTasks)):
        with suppress(StorageError):  # Routes are answered even with no database.
            if any(map(is_spoiled, guarded.tasks(request.store, Chat(group)))):
                raise request.refusal(guarded.refusal)


def _spoils(task: Task, board: Board, is_given_away: Callable[[Task, Board], bool]) -> bool:
    """Tries the board under both rules for safe squares, so that asking by the other one reveals nothing."""
    return any(
        is_given_away(task, each) for each in (board, replace(board, counts_exchanges=not board.counts_exchanges))
    )


def solve_in_private(request: Request, puzzle: Puzzle | None) -> RefusalError:
    """The refusal to mark a route in a group, with the link to the puzzle."""
    solve = [request.link(request.words("button.solve"), SolveLink(puzzle.key))] if puzzle else []
    return RefusalError(request.words("check.not-here"), keyboard(solve))


def _groups(request: Request) -> set[int]:
    """The groups whose tasks are guarded: this one, and those in which the sender is a pupil."""
    with suppress(StorageError):
        here = {request.chat.id} if request.chat.is_group else set()
        return here | request.store.groups.of_pupil(request.sender.id)
    return set()


def _open_puzzles(request: Request) -> list[Puzzle]:
    """Those of the guarded groups. In private, an admin who has opened one is kept from its solution too."""
    puzzles = request.store.puzzles
    with suppress(StorageError):  # Routes are answered even with no database.
        if not request.chat.is_group:
            return puzzles.open_for(request.sender.id)
        return [puzzle for group in sorted(_groups(request)) for puzzle in puzzles.open_in(group)]
    return []
