from itertools import pairwise

import pytest

from solver import Board, Step, backtrack, trace
from solver.trace import Ending, opening, trace_search
from tests.support.checker import check_moves
from tests.support.oracle import Problem, check_tour, make_board, names, position


def test_steps_name_the_square_entered_or_left():
    assert list(backtrack(make_board("3x3", "C1 A3"), 0)) == [
        Step(5, forward=True),
        Step(5, forward=False),
        Step(7, forward=True),
        Step(7, forward=False),
    ]


def test_the_short_classroom_search_is_shown_whole():
    board = Board(5, 5)
    found = trace_search(board, 0)
    assert (found.ending, found.made, found.taken_back, found.abridged) == (Ending.FOUND, 40, 16, False)
    check_tour(board, found.route, [0])
    assert found.film == opening(board, 0, steps=1000)
    assert found.film[:11] == opening(board, 0, steps=10)
    assert all(a == b[:-1] or b == a[:-1] for a, b in pairwise(found.film))


def test_the_long_classroom_search_finishes():
    found = trace_search(Board(), 0)
    assert (found.ending, found.made, found.abridged, len(found.film)) == (Ending.FOUND, 3_242_064, True, 200)
    check_tour(Board(), found.route, [0])


def test_warnsdorffs_order_goes_straight_there():
    found = trace_search(Board(), 0, warnsdorff=True)
    assert (found.ending, found.made, found.taken_back) == (Ending.FOUND, 63, 0)
    check_tour(Board(), found.route, [0])


@pytest.mark.parametrize(("start", "tours"), [(0, 304), (12, 64)])
def test_the_published_numbers_of_5x5_tours(start, tours):
    """No tour of 5×5 closes, so a search for a closed one walks through every open one."""
    length, whole = 1, 0
    for step in backtrack(Board(5, 5), start, closed=True):
        length += 1 if step.forward else -1
        whole += length == 25
    assert whole == tours


@pytest.mark.parametrize("warnsdorff", [False, True])
@pytest.mark.parametrize(
    ("size", "obstacles"), [("1x1", ""), ("3x3", "B2"), ("3x4", ""), ("4x4", "A1"), ("3x3", "Pb2"), ("4x3", "Pb2")]
)
def test_outcomes_agree_with_a_sat_solver(size, obstacles, warnsdorff):
    board = make_board(size, obstacles)
    for start in sorted(set(range(board.area)) - board.occupied):
        for end, closed in ((None, False), (None, True), (board.area - 1, False), (board.area - 1, True)):
            result = trace_search(board, start, end=end, closed=closed, warnsdorff=warnsdorff)
            if Problem(board, [start], end, closed).has_tour():
                assert result.ending == Ending.FOUND
                check_tour(board, result.route, [start], end, closed)
            else:
                assert (result.ending, result.route, result.made) == (Ending.EXHAUSTED, (start,), result.taken_back)


@pytest.mark.parametrize(("size", "start"), [("8x8", 28), ("26x26", 0)])
def test_an_abridged_film_is_true_to_the_search(size, start, monkeypatch):
    monkeypatch.setattr(trace, "MOVE_BUDGET", 3000)
    board = make_board(size)
    result = trace_search(board, start)
    assert (result.ending, result.made, result.abridged, len(result.film)) == (Ending.GAVE_UP, 3000, True, 200)
    held = opening(board, start, steps=result.made + result.taken_back)
    remaining = iter(held)
    assert all(frame in remaining for frame in result.film)  # Each is found after the one before.
    assert (result.film[0], result.film[-10:], result.route) == ((start,), held[-10:], held[-1])
    assert any(after == before[:-1] for before, after in pairwise(result.film[:100]))
    check_moves(names(board, result.route), **position(board))


def test_a_long_search_without_a_retreat_is_filmed_evenly():
    result = trace_search(Board(20, 20), 0, warnsdorff=True)
    assert (result.made, result.taken_back) == (399, 0)
    assert all(0 < len(after) - len(before) <= 6 for before, after in pairwise(result.film))


def test_bad_squares():
    with pytest.raises(ValueError, match="occupied"):
        trace_search(Board().without([0]), 0)
    with pytest.raises(ValueError, match="not a square"):
        trace_search(Board(), 0, end=64)
