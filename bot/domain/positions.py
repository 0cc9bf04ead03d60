"""Real positions: which knight moves, what it captures, and what could be asked instead when it has no route."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.domain.marking import distance, shortest
from bot.domain.questions import Form, Question
from solver import Board, NoRoute, Piece, Square, game
from solver.tactics import turned


def knights(board: Board) -> list[Square]:
    """The squares of the knights of the side to move."""
    return [square for square, piece in board.own_pieces if piece is Piece.KNIGHT]


def all_knights(board: Board) -> list[Square]:
    """The squares of both sides' knights, those of the side to move first."""
    return knights(board) + knights(turned(board))


def fen(board: Board) -> str:
    """The first two fields of the board's FEN: its pieces, and the knight's side."""
    white, black = (board.pieces, board.own_pieces) if board.knight_is_black else (board.own_pieces, board.pieces)
    letters = {square: piece.upper() for square, piece in white} | {square: piece.lower() for square, piece in black}
    rows = ("".join(letters.get(rank * 8 + file, " ") for file in range(8)) for rank in reversed(range(8)))
    return re.sub(" +", lambda gap: str(len(gap[0])), "/".join(rows)) + (" b" if board.knight_is_black else " w")


def with_start_implied(question: Question, form: Form, *, says_from: bool) -> Question:
    """Fills in the start of a question about a real position that names none.

    If only one knight could be meant, its square is the start. If several could, the start is left to be asked for.
    """
    board, squares, candidates = question.board, question.squares, knights(question.board)
    if not question.is_from_fen:
        return question
    if squares and not question.lacks_start and (says_from or squares[0] in all_knights(board)):
        return question
    if form is Form.ROUTE and squares:
        candidates = [knight for knight in candidates if squares[0] in board.jumps(knight)]
    elif form is Form.PAIR and len(squares) == 1:
        candidates = candidates or all_knights(board)
    names_start = {Form.PAIR: len(squares) == 2, Form.STARS: False, Form.ROUTE: False}.get(form, bool(squares))
    if names_start or not candidates:
        return question
    if form is Form.PAIR and question.end is not None:
        squares, question = (question.end,), replace(question, end=None)
    if len(candidates) == 1 and candidates[0] in knights(board):
        return replace(question, squares=(*candidates, *squares), lacks_start=False)
    return replace(question, squares=squares, lacks_start=bool(squares))


def placed(question: Question, form: Form) -> Question:
    """Prepares a real position for solving, by taking the moving knight off the board.

    The pieces of its side then only block squares, and those of the other side attack. Where the form allows a
    capture, an enemy piece on the last square becomes the one to take.
    """
    board, squares = question.board, question.squares
    if not question.is_from_fen or question.lacks_start or not squares:
        return question
    if board.piece_at(squares[0]) is Piece.KNIGHT:
        if squares[0] in dict(board.pieces):
            board = turned(board)
        board = replace(board, own_pieces=tuple(piece for piece in board.own_pieces if piece[0] != squares[0]))
    may_capture = len(squares) > 1 and (form in (Form.PAIR, Form.ROUTE) or (form is Form.STARS and len(squares) == 2))
    return replace(question, board=board.capturing(squares[-1]) if may_capture else board)


def after_arrival(question: Question, index: int = 0) -> Board:
    """The board once the knight has reached the last square, without what that route took. No king is taken."""
    board, passed = question.board, {question.board.prey}
    with suppress(NoRoute):
        if board.is_game and len(question.squares) == 2 and question.squares[0] not in board.occupied:
            passed.update(shortest(board, question.squares[0], question.squares[1], question.via, index)[0])
    left = tuple((square, piece) for square, piece in board.pieces if square not in passed or piece is Piece.KING)
    return replace(board, pieces=left, prey=None)


def after_route(onward: Question, asked: Question, index: int) -> Question:
    """A question that goes on from the end of another's first route, changed to go on from this one."""
    first, shown = (set(after_arrival(asked, each).pieces) for each in (0, index))
    board = onward.board
    spared = {man for man in shown - first if man[0] not in board.occupied}
    board = replace(board, pieces=tuple(set(board.pieces) - (first - shown) | spared), prey=None)
    return replace(onward, board=board.capturing(onward.squares[-1]) if len(onward.squares) == 2 else board)


def backwards(question: Question) -> Question:
    """The way back of a path: the same knight stands on its end, and goes to its start."""
    return replace(question, board=after_arrival(question), squares=question.squares[::-1])


def with_capture(question: Question) -> Question | None:
    """The same question, changed to capture the piece on its target. None if there is no such piece."""
    board = question.board.capturing(question.squares[-1])
    is_new = len(question.squares) == 2 and board != question.board and not board.is_game
    return replace(question, board=board) if is_new else None


def with_check(question: Question) -> Question | None:
    """In place of a question that would capture the king, the way to the nearest check. None if there is none."""
    board, (start, *goals) = replace(question.board, prey=None), question.squares
    if not board.is_game or question.via is not None or len(goals) != 1 or (goals[0], Piece.KING) not in board.pieces:
        return None
    routes = (route for to, route in game.reach(board, start).items() if to != start and to in board.jumps(goals[0]))
    safe = next((route for route in routes if not game.play(board, route)[-1].loss), None)
    return replace(question, board=board.capturing(safe[-1]), squares=(start, safe[-1])) if safe else None


def without_attacks(question: Question) -> Question | None:
    """The same question with attacks ignored, or None unless that change gives it a route."""
    board, (start, *goals) = replace(question.board, ignores_attacks=True), question.stops
    if board.is_game:
        helps = board != question.board and set(goals) <= game.reach(board, start).keys()
    else:
        helps = board != question.board and all(distance(board, start, goal) is not None for goal in goals)
    return replace(question, board=board) if helps else None
