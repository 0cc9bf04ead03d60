import random

import pytest

from solver import Board, NoRoute, Undecided, find_tour, hints
from solver.hints import onward_counts, tour_hint
from tests.support.oracle import Problem, check_tour, make_board


def wander(board, start, moves, dice):
    route = [start]
    while len(route) <= moves and (choices := [square for square in board.moves(route[-1]) if square not in route]):
        route.append(dice.choice(choices))
    return route


def test_following_the_hints_completes_a_tour():
    board, route = Board(), [28]
    while len(route) < 64:
        hint = tour_hint(board, route)
        assert (hint.take_back, hint.exact) == (0, True)
        route.append(hint.move)
    check_tour(board, tuple(route), [28])
    with pytest.raises(ValueError, match="complete"):
        tour_hint(board, route)


@pytest.mark.parametrize(("size", "obstacles"), [("5x5", ""), ("6x6", ""), ("3x10", ""), ("6x6", "C3 D3")])
def test_no_fewer_moves_could_be_taken_back(size, obstacles):
    board, dice = make_board(size, obstacles), random.Random(1)
    taken_back = set()
    for moves in range(0, 22, 2):
        route = wander(board, 0, moves, dice)
        hint = tour_hint(board, route)
        kept = route[: len(route) - hint.take_back]
        check_tour(board, find_tour(board, 0, prefix=[*kept, hint.move]), [*kept, hint.move])
        assert hint.exact
        assert hint.take_back == 0 or not Problem(board, route[: len(kept) + 1]).has_tour()
        taken_back.add(hint.take_back)
    assert len(taken_back) > 3


def test_a_hint_admits_what_was_left_undecided(monkeypatch):
    board, solve = Board(), hints.solve
    route = find_tour(board, 0, end=7)[:40]

    def short_sighted(question, *arguments, **options):
        if len(question.prefix) > 5:
            raise Undecided
        return solve(question, *arguments, **options)

    monkeypatch.setattr(hints, "solve", short_sighted)
    hint = tour_hint(board, route[:5] + find_tour(board, 0, end=56, prefix=route[:5])[5:60])
    assert hint.take_back > 0
    assert not hint.exact


def test_no_hint_where_no_tour_starts():
    with pytest.raises(NoRoute) as refusal:
        tour_hint(Board(5, 5), [1, 8])
    assert refusal.value.other_start == 0


@pytest.mark.parametrize("route", [[], [0, 1], [0, 10, 0]])
def test_no_hint_for_an_illegal_route(route):
    with pytest.raises(ValueError, match=r"start|legal|twice"):
        tour_hint(Board(), route)


def test_warnsdorffs_counts():
    board = make_board("8x8", "D4")
    counts = onward_counts(board, [board.square("A1"), board.square("B3")])
    assert [(board.name(square), count) for square, count in counts] == [("C1", 3), ("D2", 5), ("A5", 3), ("C5", 7)]
