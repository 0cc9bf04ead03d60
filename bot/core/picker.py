"""Asking for the squares that a question lacks: on a keyboard of squares where one fits, or else in words."""

from dataclasses import replace

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.feature import Asks
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.codes import encode
from bot.domain.questions import Form, Question
from bot.reading import Cause, Mistake
from bot.storage.conversations import Prompt
from bot.wording import lines, paragraphs
from bot.wording.routes import position, spelled
from solver import Square

KEYBOARD_SIDE = 8


def missing(asks: Asks, question: Question) -> int:
    return asks.squares - len(question.squares) - (asks.form is Form.PAIR and question.end is not None)


def completed(asks: Asks, question: Question, squares: tuple[Square, ...]) -> Question:
    """The question with these squares after its own. Raises Mistake if the knight cannot start there."""
    squares = (*question.squares, *squares)
    if squares and squares[0] in question.board.occupied:
        raise Mistake(Cause.START_BLOCKED, square=question.board.name(squares[0]))
    if squares and asks.form is Form.PAIR and question.end is not None:
        return Question(question.board, (*squares, question.end))
    if squares and asks.form is Form.TOUR and question.end == squares[0]:
        return Question(question.board, squares, closed=True)
    return replace(question, squares=squares, other_reading=None)


def prompt(request: Request, name: str, asks: Asks, question: Question) -> Replies:
    words, board, code = request.words, question.board, encode(question)
    if request.can_save:
        request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(name, question))
    if asks.form in (Form.ROUTE, Form.STARS) or max(board.files, board.ranks) > KEYBOARD_SIDE:
        cancel = request.button("button.cancel", request.carrying(code, "drop", name))
        return request.say(_request_to_type(request, name, asks, question), keyboard([cancel]))
    labels = dict.fromkeys(board.occupied, "✖") | dict.fromkeys(question.squares, "♞")
    buttons = [
        Button(labels.get(square, board.name(square)), request.carrying(code, "pick", name, square))
        for square in range(board.area)
    ]
    if question.squares:
        text = words("picker.end", start=board.name(question.squares[0]))
    else:
        text = words("picker.pair" if missing(asks, question) == 2 else "picker.start")
    return request.say(paragraphs(text, position(words, board)), keyboard(*reversed(in_rows(buttons, board.files))))


def _request_to_type(request: Request, name: str, asks: Asks, question: Question) -> str:
    if asks.form in (Form.ROUTE, Form.STARS):
        return lines(request.words(f"picker.{name}"), request.example(name))
    board, taken = question.board, {*question.squares, question.end}
    if free := [square for square in range(board.area) if square not in board.forbidden and square not in taken]:
        squares = (free[-1],) if question.squares else (free[0], free[-1])
        question = completed(asks, question, squares[: missing(asks, question)])
    return request.words("picker.type", example=f"/{name} {spelled(question)}")
