"""Asking for the squares that a question lacks: on a keyboard of squares where one fits, or else in words."""

from dataclasses import replace

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.feature import Asks
from bot.core.replies import Content, Edit, Replies
from bot.core.request import Request
from bot.domain.codes import encode
from bot.domain.questions import Form, Question
from bot.reading import Cause, Mistake
from bot.storage.conversations import Prompt
from bot.wording import lines, paragraphs
from bot.wording.routes import position, spelled
from solver import Square

KEYBOARD_SIDE = 8
MOST_LISTED = 30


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


def has_keyboard(asks: Asks, question: Question) -> bool:
    return (
        asks.form not in (Form.ROUTE, Form.STARS) and max(question.board.files, question.board.ranks) <= KEYBOARD_SIDE
    )


def prompt(request: Request, name: str, asks: Asks, question: Question) -> Replies:
    if request.can_save:
        request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(name, question))
    if not has_keyboard(asks, question):
        return request.say(
            _request_to_type(request, name, asks, question), keyboard([_cancel(request, name, question)])
        )
    return request.send(_keyboard(request, name, asks, question, []))


def redraw(request: Request, name: str, asks: Asks, question: Question, message_id: int | None = None) -> Replies:
    """A keyboard, or else the one that was pressed, with the first taps that wait on it."""
    message_id = message_id or request.event.message_id
    taps = request.store.conversations.first_taps(request.chat.id, message_id)
    return [Edit(request.chat, message_id, _keyboard(request, name, asks, question, taps))]


def _keyboard(request: Request, name: str, asks: Asks, question: Question, taps: list[tuple[str, Square]]) -> Content:
    """In private the knight stands on the first tap, and the buttons carry it. A group's taps are listed by name."""
    words, board, code = request.words, question.board, encode(question)
    own = () if request.chat.is_group else tuple(square for _, square in taps)
    labels = dict.fromkeys(board.occupied, "✖") | dict.fromkeys(question.squares + own, "♞")
    buttons = [
        Button(labels.get(square, board.name(square)), request.carrying(code, "pick", name, square, *own))
        for square in range(board.area)
    ]
    if start := question.squares + own:
        text = words("picker.end", start=board.name(start[0]))
    else:
        listed = (words("picker.tapped", name=who, start=board.name(square)) for who, square in taps[-MOST_LISTED:])
        text = lines(words("picker.pair" if missing(asks, question) == 2 else "picker.start"), *listed)
    rows = [*reversed(in_rows(buttons, board.files)), [_cancel(request, name, question)] if taps else []]
    return request.content(paragraphs(text, position(words, board)), keyboard(*rows))


def _cancel(request: Request, name: str, question: Question) -> Button:
    return request.button("button.cancel", request.carrying(encode(question), "drop", name))


def _request_to_type(request: Request, name: str, asks: Asks, question: Question) -> str:
    if asks.form in (Form.ROUTE, Form.STARS):
        return lines(request.words(f"picker.{name}"), request.example(name))
    board, taken = question.board, {*question.squares, question.end}
    if free := [square for square in range(board.area) if square not in board.forbidden and square not in taken]:
        squares = (free[-1],) if question.squares else (free[0], free[-1])
        question = completed(asks, question, squares[: missing(asks, question)])
    return request.words("picker.type", example=f"/{name} {spelled(question)}")
