"""What a row of tokens asks: its squares in order, its options and its obstacles."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from bot.domain.questions import Form, Question
from bot.reading.atoms import Shape, split_atoms
from bot.reading.clauses import Clauses, Role, read_clauses
from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, Size, Token, read_tokens, retype, without_sentences
from bot.reading.vocabulary import Keyword
from solver import Board, Square

MAX_SIDE = 26
MAX_STARS = 10
MAX_ROUTE = 1000

_OPTIONS = {Keyword.TO, Keyword.CLOSED, Keyword.OPEN, Keyword.AVOID}
_TAKEN = {
    Form.PAIR: {Keyword.AVOID, Keyword.TO},
    Form.TOUR: _OPTIONS,
    Form.SQUARE: {Keyword.AVOID},
    Form.ROUTE: _OPTIONS,
    Form.STARS: {Keyword.AVOID},
}


def read_question(text: str, form: Form, *, max_side: int = MAX_SIDE) -> Question:
    """The question that a command's words ask. Raises Mistake."""
    text = fold_message(text)
    board = read_board(text, max_side)
    if form is Form.ROUTE:
        text = without_sentences(text, board)
    tokens = read_tokens(text, board)

    def retyped_question() -> Question | None:
        with suppress(Mistake):
            return _question(read_tokens(retype(text, tokens), board), form, board)
        return None

    try:
        question = _question(tokens, form, board)
    except Mistake as mistake:
        if mistake.cause is Cause.WRONG_LAYOUT and retyped_question():
            mistake.suggestion = retype(text, tokens)
        raise
    if any(isinstance(token.meaning, Place) and token.meaning.file == "ф" for token in tokens):
        return replace(question, other_reading=retyped_question())
    return question


def read_moves(text: str, board: Board) -> tuple[Square, ...]:
    """Bare moves on a known board. Raises Mistake."""
    return _route(read_bare_squares(without_sentences(fold_message(text), board), board))


def read_bare_squares(text: str, board: Board) -> list[Square]:
    """Every square of a folded text that may hold no options. Raises Mistake."""
    tokens = read_tokens(text, board)
    for token in tokens:
        if isinstance(token.meaning, Size):
            raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)
    _refuse_options(tokens, taken={Keyword.TO})
    try:
        return [square for _, square in read_clauses(tokens, board).squares]
    except Mistake as mistake:
        if mistake.cause is Cause.WRONG_LAYOUT:
            with suppress(Mistake):
                read_clauses(read_tokens(retype(text, tokens), board), board)
                mistake.suggestion = retype(text, tokens)
        raise


def read_board(text: str, max_side: int = MAX_SIDE) -> Board:
    """The empty board of the size that a folded text gives, or 8×8. Raises Mistake."""
    sizes = [atom for atom in split_atoms(text) if atom.shape is Shape.SIZE]
    for size in sizes:
        if not all(1 <= side <= max_side for side in size.sides):
            raise Mistake(Cause.SIZE_LIMITS, text=size.text, limit=max_side)
        if size.sides != sizes[0].sides:
            raise Mistake(Cause.CONFLICT, first=sizes[0].text, second=size.text)
    return Board(*sizes[0].sides) if sizes else Board()


def _question(tokens: list[Token], form: Form, board: Board) -> Question:
    _refuse_options(tokens, _TAKEN[form])
    clauses = read_clauses(tokens, board)
    board = board.without(square for square, piece in clauses.obstacles.items() if piece is None)
    board = board.with_pieces({square: piece for square, piece in clauses.obstacles.items() if piece})
    if form is Form.TOUR:
        question = _tour(clauses, board)
    elif form is Form.PAIR and [role for role, _ in clauses.squares] == [Role.END]:
        question = Question(board, (), end=clauses.squares[0][1])
    else:
        question = Question(board, _squares(clauses, form, board))
    if question.squares and question.squares[0] in board.occupied:
        raise Mistake(Cause.START_BLOCKED, square=board.name(question.squares[0]))
    return replace(question, closed=True) if clauses.closed else question


def _refuse_options(tokens: list[Token], taken: set[Keyword]) -> None:
    for token in tokens:
        if token.meaning in _OPTIONS - taken:
            raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)


def _squares(clauses: Clauses, form: Form, board: Board) -> tuple[Square, ...]:
    if form is Form.ROUTE:
        return _route([square for _, square in clauses.squares])
    squares = _start_first(clauses.squares)
    if form is Form.SQUARE and len(squares) > 1:
        raise Mistake(Cause.ONE_SQUARE_EXPECTED, squares=names(squares, board))
    if form is Form.PAIR and len(squares) > 2:
        raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, board))
    if len(squares) > 1 + MAX_STARS:
        raise Mistake(Cause.TOO_MANY_SQUARES, found=len(squares), limit=1 + MAX_STARS)
    return squares


def _tour(clauses: Clauses, board: Board) -> Question:
    if clauses.unfinished_to:
        raise Mistake(Cause.SQUARE_MISSING, text=clauses.unfinished_to.text)
    squares = _start_first([(role, square) for role, square in clauses.squares if role is not Role.END])
    if len(squares) > 2:
        raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, board))
    ends = list(dict.fromkeys([*squares[1:], *(square for role, square in clauses.squares if role is Role.END)]))
    if len(ends) > 1:
        raise Mistake(Cause.CONFLICT, first=board.name(ends[0]), second=board.name(ends[1]))
    if ends and squares and ends[0] == squares[0]:
        return Question(board, squares[:1], closed=True)
    return Question(board, squares[:1], end=ends[0] if ends else None)


def _start_first(squares: list[tuple[Role, Square]]) -> tuple[Square, ...]:
    """Prepositions outrank the order of typing: "to c7 from a5"."""
    return tuple(square for _, square in sorted(squares, key=lambda pair: pair[0]))


def _route(squares: list[Square]) -> tuple[Square, ...]:
    route = tuple(square for square, _ in groupby(squares))
    if len(route) > MAX_ROUTE:
        raise Mistake(Cause.TOO_MANY_SQUARES, found=len(route), limit=MAX_ROUTE)
    return route


def names(squares: Sequence[Square], board: Board) -> str:
    return " ".join(map(board.name, squares))
