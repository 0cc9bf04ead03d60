"""The two rules for safe squares, strict and counting exchanges, and whether they answer a question differently."""

from dataclasses import replace
from itertools import permutations

from bot.domain.marking import distance, first_wrong_move
from bot.domain.positions import has_both_kings
from bot.domain.questions import Form, Question
from solver import Board, Square
from solver.ends import first_moves
from solver.paths import count_shortest_paths
from solver.wave import spread_wave


def has_choice_of_rule(board: Board) -> bool:
    """Whether an answer should say which rule it used. In a maze the strict one goes without saying."""
    return not board.ignores_attacks and (board.counts_exchanges or has_both_kings(board))


def by_other_rule(question: Question, form: Form) -> Question | None:
    """The same question under the other rule, or None unless that changes its answer."""
    board = question.board
    if not has_choice_of_rule(board):
        return None
    other = replace(question, board=replace(board, counts_exchanges=not board.counts_exchanges))
    return other if _outcome(other, form) != _outcome(question, form) else None


def exchanges_would_help(question: Question) -> bool:
    """Whether there is a route from the first square to the last once exchanges are counted."""
    board = replace(question.board, counts_exchanges=True)
    return distance(board, question.squares[0], question.squares[-1]) is not None


def _outcome(question: Question, form: Form) -> object:
    """What the answer to a question rests on."""
    board, squares = question.board, question.squares
    if form is Form.SQUARE:
        return first_moves(board, squares[0])
    if len(squares) == 1:
        return spread_wave(board, squares[0]).rings
    if form is Form.ROUTE:
        return first_wrong_move(board, squares) or distance(board, squares[0], squares[-1])
    if form is Form.STARS:
        return [distance(board, start, end) for start, end in permutations(squares, 2) if end != squares[0]]
    return _routes(board, squares[0], squares[1])


def _routes(board: Board, start: Square, end: Square) -> tuple[int, int] | None:
    """The length of the shortest routes and their number, or None if there is no route."""
    moves = distance(board, start, end)
    return None if moves is None else (moves, count_shortest_paths(board, start, end))
