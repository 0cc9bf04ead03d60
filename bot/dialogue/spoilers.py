"""Guards that keep an answer from giving an open puzzle away. Each guard raises RefusalError, or returns nothing.

They guard a group's open puzzles in that group, and from its pupils in every chat. A feature adds tasks of its own by
declaring `GuardedTasks`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress, product, starmap

from bot.core.buttons import keyboard
from bot.core.feature import Decorator
from bot.core.needs import EarlierClosings
from bot.core.payloads import Link
from bot.core.request import RefusalError, Request
from bot.domain.marking import is_meant_as_tour
from bot.domain.people import Chat
from bot.domain.puzzles import gives_away
from bot.domain.questions import Question
from bot.domain.tasks import Task
from bot.storage import Store, optional
from bot.storage.puzzles import Puzzle, PuzzleSet, stored_task
from solver import Board, Square

_SECONDS_FOR_A_PUZZLE = 2e-5


class SolveLink(Link, verb="p"):
    """Opens a puzzle's set, to be solved in private."""

    key: str


@dataclass(eq=False)
class GuardedTasks(Decorator[Callable[[Store, Chat], list[Task]]]):
    """Gives a group's tasks that are no puzzles, and that the guards keep from being solved all the same."""

    refusal: str
    """The key of the sentence that says why there is no answer."""


def guard_route(request: Request, question: Question) -> None:
    """Guards an answer that shows one route. With `via`, its parts and its ends are each a question too."""
    guard_squares(request, question.board, question.stops)
    if question.via is not None:
        for ends in combinations((question.squares[0], question.via, question.squares[-1]), 2):
            guard_squares(request, question.board, ends)


def guard_all_routes(request: Request, question: Question) -> None:
    """Guards an answer that shows the way to every square."""
    guard_squares(request, question.board, question.squares, shows_all_routes=True)


def guard_position(request: Request, question: Question) -> None:
    """Guards an answer that shows no route, but may name a fork."""
    _guard(request, _Answer(question.board, None))


def guard_verdict(request: Request, question: Question) -> None:
    """Guards an answer that says whether a route is right. In a group, a try at an open puzzle gets none."""
    board, route = question.board, question.squares
    is_tour = is_meant_as_tour(question) and 2 * len(set(route)) > board.area - len(board.forbidden)
    if request.chat.is_group and not is_tour:
        verdict = _Answer(board, route, is_verdict=True)
        own = [puzzle for puzzle in _open_puzzles(request) if puzzle.set.chat.id == request.chat.id]
        for puzzle in _spoiled(request, own, verdict):
            request.fetch(EarlierClosings(request.chat.id))  # It may have just been closed.
            raise solve_in_private(request, puzzle.set)
        _guard_declared_tasks(request, [request.chat.id], verdict)
    if not is_tour:
        guard_route(request, question)


def guard_squares(request: Request, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> None:
    """Guards an answer about these squares of this board."""
    _guard(request, _Answer(board, tuple(squares), shows_all_routes))


def guard_tasks(request: Request, tasks: Sequence[Task], chat: Chat) -> None:
    """Guards the setting, closing or printing of a chat's tasks. Its own open ones are no bar, nor an admin's."""
    answers = [_Answer(task.board, task.squares) for task in tasks]
    others = [puzzle for puzzle in _open_puzzles(request) if puzzle.set.chat.id != chat.id]
    for puzzle in _spoiled(request, others, *answers):
        if not request.is_admin(puzzle.set.chat):
            raise _refusal(request, puzzle)
    _guard_declared_tasks(request, _groups(request) - {chat.id}, *answers)


@dataclass(frozen=True)
class _Answer:
    """What an answer would show: these squares of this board, or with None only the position."""

    board: Board
    squares: tuple[Square, ...] | None
    shows_all_routes: bool = False
    is_verdict: bool = False

    @cached_property
    def _boards(self) -> tuple[Board, Board]:
        """The board under both rules for safe squares, so that asking by the other one reveals nothing."""
        return self.board, replace(self.board, counts_exchanges=not self.board.counts_exchanges)

    def spoils(self, task: Task) -> bool:
        if self.squares is None:
            return task.is_given_away_by_position(self.board)
        if self.is_verdict:
            return task.may_be_answered_by(self.board, self.squares)
        return any(
            gives_away(task, each, self.squares, shows_all_routes=self.shows_all_routes) for each in self._boards
        )


def _guard(request: Request, answer: _Answer) -> None:
    for puzzle in _spoiled(request, _open_puzzles(request), answer):
        raise _refusal(request, puzzle)
    _guard_declared_tasks(request, _groups(request), answer)


def _spoiled(request: Request, puzzles: list[Puzzle], *answers: _Answer) -> list[Puzzle]:
    """Those of the puzzles that an answer gives away. If they are very many, a worker compares them."""
    seconds, stored = _SECONDS_FOR_A_PUZZLE * len(puzzles) * len(answers), tuple(each.columns for each in puzzles)
    return list(compress(puzzles, request.compute(seconds, _are_spoiled, stored, answers)))


def _are_spoiled(stored: tuple[tuple[str, str, str | None], ...], answers: tuple[_Answer, ...]) -> list[bool]:
    return [any(answer.spoils(task) for answer in answers) for task in starmap(stored_task, stored)]


def _refusal(request: Request, puzzle: Puzzle) -> RefusalError:
    request.fetch(EarlierClosings(puzzle.set.chat.id))  # It may have just been closed.
    return request.refusal("puzzle.no-spoilers")


def _guard_declared_tasks(request: Request, groups: Iterable[int], *answers: _Answer) -> None:
    for group, guarded in product(groups, request.features.all(GuardedTasks)):
        with optional():  # Routes are answered even with no database.
            if any(answer.spoils(task) for task in guarded.answer(request.store, Chat(group)) for answer in answers):
                raise request.refusal(guarded.refusal)


def solve_in_private(request: Request, puzzle_set: PuzzleSet | None) -> RefusalError:
    """The refusal to mark a route in a group, with the link to the set."""
    solve = [request.link(request.words("button.solve"), SolveLink(puzzle_set.key))] if puzzle_set else []
    return RefusalError(request.words("check.not-here"), keyboard(solve))


def _groups(request: Request) -> set[int]:
    """The groups whose tasks are guarded: this one, and those in which the sender is a pupil."""
    with optional():
        here = {request.chat.id} if request.chat.is_group else set()
        return here | request.store.groups.of_pupil(request.sender.id)
    return set()


def _open_puzzles(request: Request) -> list[Puzzle]:
    """Those of the guarded groups. In private, an admin who has opened one is kept from its solution too."""
    puzzles = request.store.puzzles
    with optional():  # Routes are answered even with no database.
        if not request.chat.is_group:
            return puzzles.open_for(request.sender.id)
        return [puzzle for group in sorted(_groups(request)) for puzzle in puzzles.open_in(group)]
    return []
