import random

import pytest

from solver import Board, Piece
from tests.support.checker import attacks, free_points, neighbours, point
from tests.support.oracle import names, position


def test_names_and_squares_are_inverse():
    board = Board(1000, 2)
    assert names(board, [0, 25, 26, 701, 702, 1000]) == ["A1", "Z1", "AA1", "ZZ1", "AAA1", "A2"]
    assert all(board.square(board.name(square).lower()) == square for square in range(board.area))


@pytest.mark.parametrize("name", ["", "A", "A0", "A9", "I1", "1A", "A1 B2", "А1", "A١"])
def test_bad_names_are_refused(name):
    with pytest.raises(ValueError, match="not a square"):
        Board().square(name)


@pytest.mark.parametrize("sides", [(0, 8), (8, 1001), (-1, -1), (8.0, 8), ("8", 8)])
def test_bad_sizes_are_refused(sides):
    with pytest.raises(ValueError, match="1 to 1000"):
        Board(*sides)


def test_obstacles_must_be_on_the_board_and_apart():
    with pytest.raises(ValueError, match="not a square"):
        Board().without([64])
    with pytest.raises(ValueError, match="two obstacles"):
        Board().without([3]).with_pieces({3: Piece.ROOK})


def test_equal_boards_are_one_key():
    one = Board().with_pieces({1: Piece.PAWN, 9: Piece.KING}).without([4, 5])
    other = Board().without([5, 4]).with_pieces({9: Piece.KING, 1: Piece.PAWN})
    assert {one, other, Board()} == {one, Board()}


def test_moves_and_attacks_agree_with_the_checker():
    dice = random.Random(1)
    for _ in range(150):
        board = Board(dice.randint(2, 9), dice.randint(3, 9))
        squares = dice.sample(range(board.area), 6)
        board = board.without(squares[:3]).with_pieces({square: dice.choice(list(Piece)) for square in squares[3:]})
        free = free_points(**position(board))
        at = [point(name) for name in names(board, range(board.area))]
        for square in range(board.area):
            assert board.moves(square) == sorted(map(at.index, neighbours(at[square], free)))
        for target, attacker in board.attackers.items():
            assert attacks(board.piece_at(attacker).value, at[attacker], at[target], {at[taken] for taken in squares})


@pytest.mark.parametrize("bad_call", [lambda: Board().moves(64), lambda: Board().jumps(-1), lambda: Board().square(5)])
def test_what_is_not_a_square_is_a_value_error(bad_call):
    with pytest.raises(ValueError, match="not a square"):
        bad_call()
