from itertools import pairwise, permutations
from random import Random

import pytest

from bot.domain.kinds.stars import StarsTask
from bot.domain.kinds.target import TargetTask
from bot.domain.puzzles import NoPuzzlesLeftError, Selection, make_set
from bot.domain.questions import Level
from solver import Board
from tests.support.checker import check_moves, check_path, distance

MOVES = {Level.EASY: range(3, 5), Level.MEDIUM: range(5, 8), Level.HARD: range(8, 13)}


@pytest.mark.parametrize("level", MOVES)
def test_the_optimum_is_right_suits_the_level_and_pieces_are_in_the_way(level):
    tasks = [TargetTask.make(level, Random(seed)) for seed in range(15)]
    assert len(set(tasks)) == len(tasks)
    assert {isinstance(task, StarsTask) for task in tasks} == {True, False}
    for task in tasks:
        name = task.board.name
        start, goals = name(task.start), list(map(name, task.goals))
        pieces = {name(square): piece.value for square, piece in task.board.pieces}
        legs = {pair: distance(*pair, pieces=pieces) for pair in permutations([start, *goals], 2)}
        optimum = min(sum(legs[leg] for leg in pairwise([start, *order])) for order in permutations(goals))
        check_moves(list(map(name, task.solution)), pieces=pieces)
        assert task.optimum == optimum
        assert optimum in MOVES[level]
        assert isinstance(task, StarsTask) or optimum > distance(start, goals[0]) or (optimum == 3 and pieces)


@pytest.mark.parametrize("level", [*Level, None])
@pytest.mark.parametrize("count", [2, 3, 5, 12])
def test_a_set_grows_from_its_first_puzzle_to_its_last_and_neighbours_differ(level, count):
    for seed in range(12 // count):
        tasks = make_set(Selection(count, level), str(seed))
        lengths = [task.optimum for task in tasks]
        assert lengths == sorted(lengths)
        assert lengths[0] < lengths[-1]
        assert all(task.looks_unlike(before) for before, task in pairwise(tasks))


def test_easy_follows_gently_on_the_first_level():
    assert [task.optimum for task in make_set(Selection(24, Level.EASY), "a")] == [3] * 12 + [4] * 12
    assert sum(TargetTask.make(Level.EASY, Random(seed)).optimum == 3 for seed in range(60)) >= 20


@pytest.mark.parametrize("kind", ["route", "fork"])
@pytest.mark.parametrize("seed", "abc")
def test_a_full_sheet_of_the_first_level_is_small_short_unguarded_and_has_no_repeats(kind, seed):
    tasks = make_set(Selection(24, Level.FIRST, kind), seed)
    assert len({frozenset(task.squares) for task in tasks}) == 24
    for task in tasks:
        route = list(map(task.board.name, task.solution))
        pieces = {task.board.name(square): piece.value for square, piece in task.board.pieces}
        assert (task.board.files, task.board.ranks, len(pieces)) == (5, 5, 2 * (kind == "fork"))
        check_path(route, route[0], route[-1], 5, 5, pieces=pieces)
        assert task.optimum in (1, 2)


def test_mixed_leaves_the_first_level_out():
    assert {task.level for task in make_set(Selection(3, None), "a")} == set(MOVES)


def test_making_stops_when_every_puzzle_would_give_an_open_one_away():
    every_square = [StarsTask(Board(5, 5), (square + 1) % 25, (square,)) for square in range(25)]
    with pytest.raises(NoPuzzlesLeftError):
        make_set(Selection(1, Level.FIRST), "a", every_square)
