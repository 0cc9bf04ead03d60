"""Asking for the squares that a question lacks: on a keyboard of squares where one fits, or else in words."""

from dataclasses import replace

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.feature import Asks
from bot.core.replies import Content, Edit, Replies
from bot.core.request import Request
from bot.domain.codes import encode
from bot.domain.positions import knights
from bot.domain.questions import Form, Question
from bot.reading import settled
from bot.storage.conversations import Prompt
from bot.wording import lines, paragraphs
from bot.wording.routes import position, spelled
from renderer import PositionPicture, RoutePicture, Scene
from solver import Square

KEYBOARD_SIDE = 8
MOST_LISTED = 30


def missing(asks: Asks, question: Question) -> int:
    if question.lacks_start:
        return 1
    return asks.squares - len(question.squares) - (asks.squares == 2 and question.end is not None)


def completed(asks: Asks, question: Question, squares: tuple[Square, ...]) -> Question:
    """The question with these squares where it lacks them. Raises Mistake if the knight cannot start there."""
    if not squares:
        return question
    if not question.lacks_start:
        squares = (*question.squares, *squares)
    else:  # A list of moves may turn out to begin with its start.
        squares = (*squares, *question.squares[question.squares[:1] == squares[-1:] :])
    whole = replace(question, squares=squares, lacks_start=False, other_reading=None)
    if asks.form is Form.PAIR and question.end is not None:
        whole = replace(whole, squares=(*squares, question.end), end=None)
    if asks.form is Form.TOUR and question.end == squares[0]:
        whole = replace(whole, end=None, closed=True)
    return settled(whole, asks.form)


def _starts(asks: Asks, question: Question) -> list[Square]:
    """The few squares that the knight can have begun on, if the question narrows them down."""
    board = question.board
    if question.lacks_start and asks.form is Form.ROUTE:
        origins = (*board.jumps(question.squares[0]), question.squares[0])
        return [at for at in origins if at in knights(board)] or [at for at in origins if at not in board.occupied]
    return knights(board) if question.lacks_start or (question.is_real and not question.squares) else []


def has_keyboard(asks: Asks, question: Question) -> bool:
    return (
        asks.form not in (Form.ROUTE, Form.STARS) and max(question.board.files, question.board.ranks) <= KEYBOARD_SIDE
    )


def prompt(request: Request, name: str, asks: Asks, question: Question) -> Replies:
    if request.can_save:
        request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(name, question))
    if starts := _starts(asks, question):
        code = encode(question)
        buttons = [Button(question.board.name(at), request.carrying(code, "pick", name, at)) for at in starts]
        text = request.words("picker.which-knight" if question.is_real else "picker.where-from")
        return request.say(text, keyboard(*in_rows(buttons, 4)), _scene(question))
    if not has_keyboard(asks, question):
        return request.say(
            _request_to_type(request, name, asks, question),
            keyboard([_cancel(request, name, question)]),
            _scene(question),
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
    labels = dict.fromkeys(() if question.is_real else board.occupied, "✖") | dict.fromkeys(question.squares + own, "♞")
    buttons = [
        Button(labels.get(square, board.name(square)), request.carrying(code, "pick", name, square, *own))
        for square in range(board.area)
    ]
    if start := question.squares + own:
        text = words("picker.end", start=board.name(start[0]))
    else:
        listed = (words("picker.tapped", name=who, start=board.name(square)) for who, square in taps[-MOST_LISTED:])
        text = lines(words("picker.pair" if missing(asks, question) == 2 else "picker.start"), *listed)
    rows = [
        *reversed(in_rows(buttons[:: -1 if board.knight_is_black else 1], board.files)),
        [_cancel(request, name, question)] if taps else [],
    ]
    return request.content(paragraphs(text, position(words, board)), keyboard(*rows), _scene(question))


def _scene(question: Question) -> Scene | None:
    """A real position is shown, since nobody can read it from its letters."""
    if not question.is_real:
        return None
    is_placed = question.squares and not question.lacks_start
    return RoutePicture(question.board, question.squares[:1]) if is_placed else PositionPicture(question.board)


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
