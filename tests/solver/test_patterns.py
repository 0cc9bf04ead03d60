"""Symmetric tours, magic tours, and all the tours of a problem."""

from itertools import islice, product
from random import Random

import pytest

from solver import Board, NoRoute, all_tours, find_tour, magic_tours, symmetric_tours
from tests.support.checker import check_magic, check_symmetric, check_tour, free_points, neighbours, point


def named(board, tour):
    return list(map(board.name, tour))


def test_every_even_board_has_a_symmetric_tour():
    random = Random(1)
    for files, ranks in product(range(6, 27, 2), repeat=2):
        board = Board(files, ranks)
        start = random.randrange(board.area)
        check_symmetric(named(board, next(symmetric_tours(board, start))), board.name(start), files, ranks)


@pytest.mark.parametrize(("side", "fewest"), [(6, 50), (8, 200)])
def test_symmetric_tours_never_repeat_even_backwards(side, fewest):
    board = Board(side, side)
    tours = list(islice(symmetric_tours(board, 0), 200))
    for tour in tours:
        check_symmetric(named(board, tour), "A1", side, side)
    assert len({min(tour[1:], tour[:0:-1]) for tour in tours}) == len(tours) >= fewest
    assert tours[0] == next(symmetric_tours(board, 0))


@pytest.mark.parametrize("board", [Board(7, 8), Board(4, 8), Board(28, 28), Board().without([9])])
def test_other_boards_are_refused_a_symmetric_tour(board):
    with pytest.raises(ValueError, match="even sides"):
        symmetric_tours(board, 0)


def test_every_start_has_more_than_one_magic_tour():
    for start in range(64):
        tours = list(magic_tours(start))
        assert len(set(tours)) == len(tours) > 1
        for tour in tours:
            check_magic(named(Board(), tour), Board().name(start))


def count_tours(at, left):
    return sum(count_tours(other, left - {other}) for other in neighbours(at, left)) if left else 1


def test_all_tours_are_all_there_once_each():
    random, found = Random(1), 0
    for _ in range(150):
        files, ranks = random.choice([(3, 4), (3, 6), (4, 4), (4, 5), (3, 7)])
        start, *walls = random.sample(range(files * ranks), random.randint(1, 3))
        board = Board(files, ranks).without(walls)
        position, origin = (files, ranks, named(board, walls)), point(board.name(start))
        try:
            tours = list(all_tours(board, start))
        except NoRoute:
            continue
        assert tours[0] == find_tour(board, start)
        assert len(set(tours)) == len(tours) == count_tours(origin, free_points(*position) - {origin})
        for tour in tours:
            check_tour(named(board, tour), board.name(start), *position)
        found += len(tours)
    assert found > 100
