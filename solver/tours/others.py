"""Every tour of a problem, one after another. Each leaves an earlier one as soon as it can, to look unlike it."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from solver.board import Board, Route, Square
from solver.ends import first_moves
from solver.reasons import NoRoute, Undecided
from solver.tours.budget import Budget
from solver.tours.method import find_tour, solve
from solver.tours.problem import TourProblem

_TRIES_IN_A_BUDGET = 20


def all_tours(board: Board, start: Square, end: Square | None = None, closed: bool = False) -> Iterator[Route]:
    """The tour of `find_tour`, and then the others, always in the same order, and none twice.

    It raises as `find_tour` does. It ends when there are no more, or when a work budget finds no next one.
    """
    yield (first := find_tour(board, start, end, closed))
    # A tour waits with the number of its squares to keep. No two branches have one beginning, so none repeats.
    waiting, budget = deque([(first, 1)]), Budget.for_board(board)
    steps = budget.left // _TRIES_IN_A_BUDGET
    while waiting and budget.left > 0:
        tour, kept = waiting.popleft()
        if kept + 1 >= len(tour):
            continue
        waiting.append((tour, kept + 1))
        moves = first_moves(board, start) if kept == 1 else board.moves(tour[kept - 1])
        for move in sorted(set(moves).difference(tour[: kept + 1])):
            with suppress(NoRoute, Undecided):
                with budget.share(steps) as share:
                    other = solve(TourProblem(board, (*tour[:kept], move), end, closed), share, suggest=False)
                yield other
                waiting.append((other, kept + 1))
                budget = Budget.for_board(board)
