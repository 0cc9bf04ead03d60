"""Asks for the squares that a question lacks: on a keyboard of squares where one fits, or else in words."""

from bot.core.buttons import Button, in_rows, keyboard
from bot.core.payloads import Payload, Text, pack
from bot.core.replies import Content, Edit, Replies
from bot.core.request import Request
from bot.dialogue.commands import QuestionCommand, example_line
from bot.dialogue.square_keys import fits_keyboard, square_keys
from bot.domain.codes import decode
from bot.domain.notes import noted_route
from bot.domain.questions import Form, Fragment, Question
from bot.reading.grammar import PASSED_OVER
from bot.storage.conversations import Prompt
from bot.wording import lines
from bot.wording.routes import position_of, spelled
from renderer import PositionPicture, RoutePicture, Scene
from solver import Square

LONGEST_WORDS = 1000


class Pick(Payload, verb="pick"):
    """Gives a square to a question that lacks one."""

    command: str
    square: Square
    first_tap: tuple[int, ...]
    """The square that was tapped before, if the keyboard shows one."""
    words: Text


class Cancel(Payload, verb="drop"):
    command: str
    words: Text


def missing(command: QuestionCommand, question: Question) -> int:
    """How many more squares the question needs."""
    if question.lacks_start:
        return 1
    return command.fewest_squares - len(question.squares) - (command.fewest_squares == 2 and question.end is not None)


def words_of(command: QuestionCommand, question: Question) -> Text:
    """Words that ask this question, and that more can be added to: those that were said, if they are known."""
    if question.fragment and len(question.fragment.words) <= LONGEST_WORDS:
        return Text(question.fragment.words)
    opening = {Form.ROUTE: "1. N", Form.PAIR: "to "}.get(command.form, "") if question.lacks_start else "from "
    return Text((opening if question.squares else "") + spelled(question))


def words_on(command: QuestionCommand, button: Pick | Cancel) -> Text:
    """The words that a button carries. Pickers up to 1.1 carry a question's code, with flags for what was said."""
    if ";" not in button.words:
        return button.words
    words, flags = str(words_of(command, decode(button.words)[0])), button.words.split(";")[3]
    words = words.removeprefix("from ") if "u" in flags else words
    words = words.replace("to ", "take ") if "x" in flags else words
    said = {"s": "8x8", "B": "black", "W": "white", "S": "strict", "a": PASSED_OVER}
    return Text(lines(words, *(word for flag, word in said.items() if flag in flags)))


def fragment_of(command: QuestionCommand, words: str) -> Fragment:
    fragment = command.read("", words).fragment
    assert fragment, "A question that is read from words has one."
    return fragment


def tapped(command: QuestionCommand, words: str, square: Square) -> Question:
    """The question after a tap, which says "from" this square if the start was asked for, and "to" it otherwise."""
    question = command.read("", words)
    is_start = fragment_of(command, words).starts or question.lacks_start or not question.squares
    word = "from" if is_start else "to" if command.form is Form.PAIR else ""
    return command.read(f"{word} {question.board.name(square)}", words)


def has_keyboard(command: QuestionCommand, words: str) -> bool:
    """Whether the missing squares are asked for on a keyboard of the whole board."""
    fragment = fragment_of(command, words)
    return fits_keyboard(fragment.board) and command.form not in (Form.ROUTE, Form.STARS) and not fragment.starts


def prompt_for(command: QuestionCommand, words: Text, *first_tap: Square, picker: int | None = None) -> Prompt:
    """The prompt that waits for squares after these words, and after any first tap on that picker."""
    return Prompt("squares", pack(Pick(command.name, 0, first_tap, words)), picker)


def prompt(request: Request, command: QuestionCommand, question: Question) -> Replies:
    """Asks for what the question lacks, and remembers that the sender's next message may answer."""
    words = words_of(command, question)
    request.store.conversations.note_question(request.chat.id, request.sender.id, prompt_for(command, words))
    fragment, question = fragment_of(command, words), command.read("", words)
    if fragment.starts:
        buttons = [
            request.labelled(fragment.board.name(at), Pick(command.name, at, (), words)) for at in fragment.starts
        ]
        text = request.words("picker.which-knight" if question.is_from_fen else "picker.where-from")
        scene = PositionPicture(fragment.board) if question.is_from_fen else None
        return request.say(text, keyboard(*in_rows(buttons, 4)), scene)
    if not has_keyboard(command, words):
        cancel = keyboard([_cancel(request, command, words)])
        return request.say(_request_to_type(request, command, words), cancel, _scene(question))
    return request.send(_keyboard(request, command, words))


def redraw(
    request: Request,
    command: QuestionCommand,
    words: Text,
    message_id: int | None = None,
    first_tap: Square | None = None,
) -> Replies:
    """Redraws a private keyboard, by default the one that was pressed, with the knight on any first tap.

    A group's keyboard is never edited: each person's first tap shows only in their own toast.
    """
    if request.chat.is_group:
        return []
    content = _keyboard(request, command, words, first_tap)
    return [Edit(request.chat, message_id or request.event.message_id, content)]


def _keyboard(request: Request, command: QuestionCommand, said: Text, first_tap: Square | None = None) -> Content:
    """The keyboard of squares. A tap changes neither its text nor its rows, so the keys never move.

    A phone has no room for a picture above it, so the pieces stand on the keys.
    """
    question = command.read("", said)
    words, board = request.words, question.board
    given = () if question.lacks_start else question.squares
    own = () if first_tap is None else (first_tap,)
    start = given + own
    rows = square_keys(
        board,
        lambda square: request.data(Pick(command.name, square, own, said)),
        start[0] if start else None,
        question.squares[0] if question.lacks_start and question.squares else question.end,
    )
    if given:
        text = words("picker.end", start=board.name(given[0]))
    else:
        text = words("picker.pair" if missing(command, question) == 2 else "picker.start")
    cancel = [_cancel(request, command, said)]
    return request.content(lines(text, position_of(words, question)), keyboard(*rows, cancel))


def _scene(question: Question) -> Scene | None:
    """The picture for a request to type. Only a position that was given as FEN has one, since FEN is hard to read."""
    if not question.is_from_fen:
        return None
    if question.lacks_start or not question.squares:
        return PositionPicture(question.board)
    return noted_route(RoutePicture(question.board, question.squares[:1]))


def _cancel(request: Request, command: QuestionCommand, words: Text) -> Button:
    return request.button("button.cancel", Cancel(command.name, words))


def _request_to_type(request: Request, command: QuestionCommand, words: Text) -> str:
    """Asks for the squares in words, with an example that fits this board."""
    if command.form in (Form.ROUTE, Form.STARS):
        return lines(request.words(f"picker.{command.name}"), example_line(request, command))
    question = command.read("", words)
    board, taken = question.board, {*question.squares, question.end}
    if free := [square for square in range(board.area) if square not in board.forbidden and square not in taken]:
        squares = (free[-1],) if question.squares else (free[0], free[-1])
        question = command.read(" ".join(map(board.name, squares[: missing(command, question)])), words)
    return request.words("picker.type", example=f"/{command.name} {spelled(question)}")
