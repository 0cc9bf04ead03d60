"""The two rules for safe squares, strict and counting exchanges, and whether they answer a question differently."""

from dataclasses import replace
from itertools import permutations

from bot.domain.marking import distance, first_wrong_move, mark_route, shortest
from bot.domain.questions import Form, Question
from solver import Board, NoRoute, game
from solver.ends import first_moves
from solver.wave import spread_wave


def has_choice_of_rule(board: Board) -> bool:
    """Whether an answer should say which rule it used. In a maze the strict one goes without saying."""
    return not board.ignores_attacks and (board.counts_exchanges or board.is_game)


def by_other_rule(question: Question, form: Form) -> Question | None:
    """The same question under the other rule, or None unless that changes its answer."""
    board = question.board
    if not has_choice_of_rule(board) or question.line:  # A button cannot carry a line.
        return None
    other = replace(question, board=replace(board, counts_exchanges=not board.counts_exchanges))
    return other if _outcome(other, form) != _outcome(question, form) else None


def _outcome(question: Question, form: Form) -> object:
    """What the answer to a question rests on."""
    board, squares = question.board, question.squares
    if form is Form.PAIR and len(squares) > 1:
        return _routes(question)
    if board.is_game and (len(squares) > 1 or form is Form.SQUARE):
        return _game_outcome(question, form)
    if form is Form.SQUARE:
        return first_moves(board, squares[0])
    if len(squares) == 1:
        return spread_wave(board, squares[0]).rings
    if form is Form.ROUTE:
        return first_wrong_move(board, squares) or distance(board, squares[0], squares[-1])
    return [distance(board, start, end) for start, end in permutations(squares, 2) if end != squares[0]]


def _game_outcome(question: Question, form: Form) -> object:
    board, (start, *goals) = question.board, question.squares
    if form is Form.SQUARE:
        return [move.square for move in game.moves(board, start) if move.is_open or move.captured]
    if form is Form.ROUTE:
        verdict = mark_route(question)
        return verdict.wrong_move.before if verdict.wrong_move else verdict.fewest
    try:
        return len(game.routes(board, start, goals, most=1)[0])
    except NoRoute:
        return None


def _routes(question: Question) -> tuple[int, int] | None:
    """The length of the shortest routes and their number, or None if there is no route."""
    try:
        route, total = shortest(question.board, question.squares[0], question.squares[1], question.via)
    except NoRoute:
        return None
    return len(route), total
