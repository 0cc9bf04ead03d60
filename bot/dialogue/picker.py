"""Asks for the squares that a question lacks: on a keyboard of squares where one fits, or else in words."""

from dataclasses import dataclass, replace

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.payloads import Payload
from bot.core.replies import Content, Edit, Replies
from bot.core.request import Request
from bot.dialogue.commands import QuestionCommand, example_line
from bot.dialogue.square_keys import fits_keyboard, square_keys
from bot.domain.positions import all_knights, knights
from bot.domain.questions import Form, Phrase, Question
from bot.storage.conversations import Prompt
from bot.wording import lines
from bot.wording.routes import position_of, spelled, spelled_fragment
from renderer import PositionPicture, RoutePicture, Scene
from solver import Square
from solver.tactics import turned


@dataclass(frozen=True)
class Pick(Payload, verb="pick"):
    """Gives a square to a question that lacks one."""

    command: str
    square: Square
    first_tap: tuple[int, ...]
    """The square that was tapped before, if the keyboard shows one."""
    question: Question


@dataclass(frozen=True)
class Cancel(Payload, verb="drop"):
    command: str
    question: Question


def missing(command: QuestionCommand, question: Question) -> int:
    """How many more squares the question needs."""
    if question.lacks_start:
        return 1
    return command.fewest_squares - len(question.squares) - (command.fewest_squares == 2 and question.end is not None)


def completed(command: QuestionCommand, fragment: Question, text: str = "") -> Question:
    """The question that the fragment's words and these new ones ask together. Raises Mistake."""
    question = command.read(text, spelled_fragment(fragment, command.form))
    if not fragment.is_abridged:
        return question
    noted = replace(question, notes=(*question.notes, Phrase("note.abridged")))
    return replace(noted, fragment=fragment_of(noted))


def fragment_of(question: Question) -> Question:
    """What a prompt keeps of a question."""
    fragment = question.fragment or question
    return replace(fragment, is_abridged=True) if question.notes else fragment


def tapped(command: QuestionCommand, fragment: Question, square: Square) -> Question:
    """The question after a tap, which says "from" this square if the start was asked for, and "to" it otherwise."""
    question = completed(command, fragment)
    is_start = _starts(command, fragment) or question.lacks_start or not question.squares
    word = "from" if is_start else "to" if command.form is Form.PAIR else ""
    return completed(command, fragment, f"{word} {fragment.board.name(square)}")


def _starts(command: QuestionCommand, fragment: Question) -> list[Square]:
    """The few squares that the knight can have begun on, if the question narrows them down."""
    board, question = fragment.board, completed(command, fragment)
    offered = all_knights(board) if fragment.is_from_fen else []
    if fragment.names_black or fragment.names_white:
        offered = knights(board if board.knight_is_black == fragment.names_black else turned(board))
    if question.lacks_start and command.form is Form.ROUTE:
        origins = (*board.jumps(question.squares[0]), question.squares[0])
        return [at for at in origins if at in offered] or [at for at in origins if at not in board.occupied]
    is_open = question.lacks_start or not question.squares or (not fragment.squares and len(offered) > 1)
    return offered if is_open else []


def has_keyboard(command: QuestionCommand, fragment: Question) -> bool:
    """Whether the missing squares are asked for on a keyboard of the whole board."""
    return (
        fits_keyboard(fragment.board)
        and command.form not in (Form.ROUTE, Form.STARS)
        and not _starts(command, fragment)
    )


def prompt(request: Request, command: QuestionCommand, fragment: Question) -> Replies:
    """Asks for what the fragment lacks, and remembers that the sender's next message may answer."""
    if request.can_save:
        request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(command.name, fragment))
    if starts := _starts(command, fragment):
        buttons = [request.labelled(fragment.board.name(at), Pick(command.name, at, (), fragment)) for at in starts]
        text = request.words("picker.which-knight" if fragment.is_from_fen else "picker.where-from")
        return request.say(
            text, keyboard(*in_rows(buttons, 4)), PositionPicture(fragment.board) if fragment.is_from_fen else None
        )
    if not has_keyboard(command, fragment):
        cancel = keyboard([_cancel(request, command, fragment)])
        return request.say(_request_to_type(request, command, fragment), cancel, _scene(completed(command, fragment)))
    return request.send(_keyboard(request, command, fragment))


def redraw(
    request: Request,
    command: QuestionCommand,
    question: Question,
    message_id: int | None = None,
    first_tap: Square | None = None,
) -> Replies:
    """Redraws a private keyboard, by default the one that was pressed, with the knight on any first tap.

    A group's keyboard is never edited: each person's first tap shows only in their own toast.
    """
    if request.chat.is_group:
        return []
    content = _keyboard(request, command, question, first_tap)
    return [Edit(request.chat, message_id or request.event.message_id, content)]


def _keyboard(
    request: Request, command: QuestionCommand, fragment: Question, first_tap: Square | None = None
) -> Content:
    """The keyboard of squares. A tap changes neither its text nor its rows, so the keys never move.

    A phone has no room for a picture above it, so the pieces stand on the keys.
    """
    question = completed(command, fragment)
    words, board = request.words, question.board
    given = () if question.lacks_start else question.squares
    own = () if first_tap is None else (first_tap,)
    start = given + own
    rows = square_keys(
        board,
        lambda square: request.data(Pick(command.name, square, own, fragment)),
        start[0] if start else None,
        question.squares[0] if question.lacks_start and question.squares else question.end,
    )
    if given:
        text = words("picker.end", start=board.name(given[0]))
    else:
        text = words("picker.pair" if missing(command, question) == 2 else "picker.start")
    cancel = [_cancel(request, command, fragment)]
    return request.content(lines(text, position_of(words, question)), keyboard(*rows, cancel))


def _scene(question: Question) -> Scene | None:
    """The picture for a request to type. Only a position that was given as FEN has one, since FEN is hard to read."""
    if not question.is_from_fen:
        return None
    is_placed = question.squares and not question.lacks_start
    return RoutePicture(question.board, question.squares[:1]) if is_placed else PositionPicture(question.board)


def _cancel(request: Request, command: QuestionCommand, question: Question) -> Button:
    return request.button("button.cancel", Cancel(command.name, question))


def _request_to_type(request: Request, command: QuestionCommand, question: Question) -> str:
    """Asks for the squares in words, with an example that fits this board."""
    if command.form in (Form.ROUTE, Form.STARS):
        return lines(request.words(f"picker.{command.name}"), example_line(request, command))
    board, taken = question.board, {*question.squares, question.end}
    if free := [square for square in range(board.area) if square not in board.forbidden and square not in taken]:
        squares = (free[-1],) if question.squares else (free[0], free[-1])
        question = completed(command, question, " ".join(map(board.name, squares[: missing(command, question)])))
    return request.words("picker.type", example=f"/{command.name} {spelled(question)}")
