"""What all questions about a board share: asking for missing squares, and explaining a "no"."""

from dataclasses import replace

from bot.answers.layout import add_button
from bot.answers.request import Asks, Request
from bot.buttons import Press, StaleButtonError, Verb, pack
from bot.reading import Form, Question
from bot.replies import Button, Replies, Send, Toast, in_rows, keyboard
from bot.storage import StorageError
from bot.wording import lines, paragraphs, plain
from bot.wording.problems import no_route_text
from bot.wording.routes import position, spelled
from solver import NoRoute, Square, Undecided

KEYBOARD_SIDE = 8
FIRST_TAP_LASTS = 10 * 60
_TAPPED_FORMS = (Form.PAIR, Form.TOUR, Form.SQUARE)


def ask(request: Request, name: str, question: Question) -> Replies:
    asks, words, board = _asks(request, name), request.words, question.board
    if len(question.squares) < asks.squares:
        replies = _ask_for_squares(request, name, question)
    else:
        try:
            replies = asks.answer(request, question)
        except NoRoute as error:
            text = no_route_text(words, board, error, tour=asks.form in (Form.TOUR, Form.SQUARE))
            replies = request.say(paragraphs(text, position(words, board)))
            if error.other_start is not None:
                label = words("button.other-start", square=board.name(error.other_start))
                replies = _offer(request, name, replace(question, squares=(error.other_start,)), label, replies)
        except Undecided:
            replies = request.say(paragraphs(words("problem.undecided"), position(words, board)))
    return with_other_reading(request, name, question, replies)


def with_other_reading(request: Request, name: str, question: Question, replies: Replies) -> Replies:
    """Adds a button for what a `ф` may have meant."""
    if (other := question.other_reading) is None:
        return replies
    squares = (*other.squares, *(() if other.end is None else (other.end,)))
    return _offer(request, name, other, " ".join(map(other.board.name, squares[:5])) + "?", replies)


def press_ask(request: Request, press: Press) -> Replies:
    name = press.text(0)
    most = {Form.PAIR: 2, Form.STARS: 11, Form.ROUTE: 1000}.get(_asks(request, name).form, 1)
    return ask(request, name, request.unload(press, squares=range(most + 1))[0])


def press_square(request: Request, press: Press) -> Replies:
    name = press.text(0)
    asks = _asks(request, name)
    question, _ = request.unload(press, squares=range(asks.squares))
    square, board = press.number(1, below=question.board.area), question.board
    squares = (*question.squares, square)
    if len(squares) < asks.squares:
        squares = _with_earlier_tap(request, square, may_start=square not in board.occupied)
    if squares[0] in board.occupied:
        raise request.refusal("picker.occupied", square=board.name(square))
    if len(squares) < asks.squares:
        return [Toast(plain(request.words("picker.first-tap", start=board.name(square))))]
    if asks.form is Form.TOUR and square == question.end:
        question = replace(question, end=None, closed=True)
    return ask(request, name, replace(question, squares=squares))


def _with_earlier_tap(request: Request, square: Square, *, may_start: bool) -> tuple[Square, ...]:
    """Each person's first tap is noted on its own, so the keyboard is never redrawn and many can share it."""
    store, person = request.store, request.sender.id
    key = f"tap/{request.chat.id}/{request.event.message_id}/{person}"
    with store.transaction():
        if (squares := store.memos.get(request.origin)) is None:
            first, tapped_at = store.memos.get(key) or (square, 0)
            is_second = first != square and store.now() - tapped_at < FIRST_TAP_LASTS
            squares = [first, square] if is_second else [square]
            store.memos.put(key, person, [square, store.now()] if may_start and not is_second else None)
            store.memos.put(request.origin, person, squares)
    return tuple(squares)


def _ask_for_squares(request: Request, name: str, question: Question) -> Replies:
    asks, words, board = _asks(request, name), request.words, question.board
    if asks.form not in _TAPPED_FORMS:
        return request.say(lines(words(f"picker.{name}"), example(request, name)))
    if max(board.files, board.ranks) > KEYBOARD_SIDE:
        free = [square for square in range(board.area) if square not in board.forbidden] or [0]
        filled = replace(question, squares=(*(question.squares or free[:1]), free[-1])[: asks.squares])
        return request.say(words("picker.type", example=f"/{name} {spelled(filled)}"))
    carried = request.carried(question)
    labels = dict.fromkeys(board.occupied, "✖") | dict.fromkeys(question.squares, "♞")
    buttons = [
        Button(labels.get(square, board.name(square)), pack(Verb.PICK, name, square, carried))
        for square in range(board.area)
    ]
    if question.squares:
        prompt = words("picker.end", start=board.name(question.squares[0]))
    else:
        prompt = words("picker.pair" if asks.squares == 2 else "picker.start")
    return request.say(paragraphs(prompt, position(words, board)), keyboard(*reversed(in_rows(buttons, board.files))))


def example(request: Request, name: str) -> str:
    return request.words("problem.example", example=f"/{name} {request.commands[name].example}".strip())


def _offer(request: Request, name: str, question: Question, label: str, replies: Replies) -> Replies:
    """Adds to the first reply, unless it is a keyboard of squares, a button that asks this question."""
    first = replies[0]
    if not isinstance(first, Send) or len(first.content.keyboard) > 2:
        return replies
    try:
        button = Button(label, pack(Verb.ASK, name, request.carried(question)))
    except StorageError:
        return replies
    return [replace(first, content=add_button(first.content, button)), *replies[1:]]


def _asks(request: Request, name: str) -> Asks:
    command = request.commands.get(name)
    if command is None or not isinstance(command.answer, Asks):
        raise StaleButtonError
    return command.answer
