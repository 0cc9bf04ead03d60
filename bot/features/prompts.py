"""Asking for the squares that a question lacks, and gathering them from taps or from the next message."""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import Verb, pack
from bot.core.replies import Button, Replies, in_rows, keyboard
from bot.domain.codes import decode, encode
from bot.features.request import Request
from bot.reading import Cause, Form, Mistake, Question, read_moves
from bot.storage import StorageError
from bot.wording import lines, paragraphs
from bot.wording.routes import position, spelled
from solver import Square

KEYBOARD_SIDE = 8
PATIENCE = 10 * 60
"""Seconds for which a prompt, or a first tap, waits for the rest."""


def missing(request: Request, name: str, question: Question) -> int:
    asks = request.asks(name)
    return asks.squares - len(question.squares) - (asks.form is Form.PAIR and question.end is not None)


def completed(request: Request, name: str, question: Question, squares: tuple[Square, ...]) -> Question:
    """The question with these squares after its own. Raises Mistake if the knight cannot start there."""
    form, squares = request.asks(name).form, (*question.squares, *squares)
    if squares[0] in question.board.occupied:
        raise Mistake(Cause.START_BLOCKED, square=question.board.name(squares[0]))
    if form is Form.PAIR and question.end is not None:
        return Question(question.board, (*squares, question.end))
    if form is Form.TOUR and question.end == squares[0]:
        return Question(question.board, squares, closed=True)
    return replace(question, squares=squares, other_reading=None)


def prompt(request: Request, name: str, question: Question) -> Replies:
    words, board = request.words, question.board
    if request.asks(name).form in (Form.ROUTE, Form.STARS):
        return request.say(lines(words(f"picker.{name}"), request.example(name)))
    with suppress(StorageError):
        request.store.memos.put(_key(request), request.sender.id, [name, encode(question), request.store.now()])
    if max(board.files, board.ranks) > KEYBOARD_SIDE:
        return request.say(words("picker.type", example=f"/{name} {spelled(_example(request, name, question))}"))
    carried = request.carried(question)
    labels = dict.fromkeys(board.occupied, "✖") | dict.fromkeys(question.squares, "♞")
    buttons = [
        Button(labels.get(square, board.name(square)), pack(Verb.PICK, name, square, carried))
        for square in range(board.area)
    ]
    if question.squares:
        text = words("picker.end", start=board.name(question.squares[0]))
    else:
        text = words("picker.pair" if missing(request, name, question) == 2 else "picker.start")
    return request.say(paragraphs(text, position(words, board)), keyboard(*reversed(in_rows(buttons, board.files))))


def _example(request: Request, name: str, question: Question) -> Question:
    board, taken = question.board, {*question.squares, question.end}
    free = [square for square in range(board.area) if square not in board.forbidden and square not in taken]
    if not free:
        return question
    squares = (free[-1],) if question.squares else (free[0], free[-1])
    return completed(request, name, question, squares[: missing(request, name, question)])


def withdraw(request: Request) -> None:
    """The person has moved on, so their next squares are a question of their own."""
    with suppress(StorageError):
        if request.store.memos.get(_key(request)):
            request.store.memos.put(_key(request), request.sender.id, None)


def typed_squares(request: Request, text: str) -> tuple[str, Question] | None:
    """The command and its whole question, if the text holds just the squares that a prompt asked for.

    Raises Mistake if one of them is off that question's board, or is no start.
    """
    memos, key = request.store.memos, f"completes/{request.origin}"
    if not (memo := memos.get(key)):
        memo = memos.get(_key(request))
        if not memo or request.store.now() - memo[2] > PATIENCE:
            return None
    name, (question, _) = memo[0], decode(memo[1])
    try:
        squares = read_moves(text, question.board)
    except Mistake as mistake:
        if mistake.cause is Cause.OFF_BOARD:
            raise
        return None
    if len(squares) == request.asks(name).squares == 2:
        question = Question(question.board, ())
    if len(squares) != missing(request, name, question):
        return None
    with suppress(StorageError):
        memos.put(key, request.sender.id, memo)
    return name, completed(request, name, question, squares)


def with_earlier_tap(request: Request, question: Question, square: Square) -> tuple[Square, ...]:
    """Each person's first tap is noted on its own, so the keyboard is never redrawn and many can share it."""
    store, person, board = request.store, request.sender.id, question.board
    key = f"tap/{request.chat.id}/{request.event.message_id}/{person}"
    with store.transaction():
        if (squares := store.memos.get(request.origin)) is None:
            first, tapped_at = store.memos.get(key) or (square, 0)
            is_second = (first != square or board.area == 1) and store.now() - tapped_at < PATIENCE
            squares = [first, square] if is_second else [square]
            store.memos.put(key, person, None if is_second or square in board.occupied else [square, store.now()])
            store.memos.put(request.origin, person, squares)
    return tuple(squares)


def _key(request: Request) -> str:
    return f"prompt/{request.chat.id}/{request.sender.id}"
