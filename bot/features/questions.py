"""What all questions about a board share: completing them, explaining a "no", and offering a better one."""

from dataclasses import replace

from bot.core.buttons import Press, Verb, pack
from bot.core.replies import Button, Replies, Send, Toast
from bot.features import prompts
from bot.features.layout import add_button
from bot.features.request import Request
from bot.reading import MAX_ROUTE, MAX_STARS, Form, Mistake, Question
from bot.storage import StorageError
from bot.wording import paragraphs, plain
from bot.wording.problems import no_route_text
from bot.wording.routes import position
from solver import NoRoute, Undecided


def ask(request: Request, name: str, question: Question) -> Replies:
    if prompts.missing(request, name, question) > 0:
        replies = prompts.prompt(request, name, question)
    else:
        prompts.withdraw(request)
        replies = _answer(request, name, question)
    return with_other_reading(request, name, question, replies)


def _answer(request: Request, name: str, question: Question) -> Replies:
    asks, words, board = request.asks(name), request.words, question.board
    try:
        return asks.answer(request, question)
    except Undecided:
        return request.say(paragraphs(words("problem.undecided"), position(words, board)))
    except NoRoute as error:
        text = no_route_text(words, question, error, tour=asks.form in (Form.TOUR, Form.SQUARE))
        replies = request.say(paragraphs(text, position(words, board)))
        if error.other_start is None:
            return replies
        label = words("button.other-start", square=board.name(error.other_start))
        return _offer(request, name, replace(question, squares=(error.other_start,)), label, replies)


def with_other_reading(request: Request, name: str, question: Question, replies: Replies) -> Replies:
    """Adds a button for what a `ф` may have meant, labelled with the squares that would change."""
    if (other := question.other_reading) is None:
        return replies
    if other.squares != question.squares:
        squares = other.squares
    else:
        squares = (other.end,) if other.end is not None and other.end != question.end else ()
        squares += tuple(sorted(other.board.occupied - question.board.occupied))
    return _offer(request, name, other, " ".join(map(other.board.name, squares[:5])) + "?", replies)


def press_ask(request: Request, press: Press) -> Replies:
    name = press.text(0)
    most = {Form.PAIR: 2, Form.STARS: 1 + MAX_STARS, Form.ROUTE: MAX_ROUTE}.get(request.asks(name).form, 1)
    return ask(request, name, request.unload(press, squares=range(most + 1))[0])


def press_square(request: Request, press: Press) -> Replies:
    name = press.text(0)
    question, _ = request.unload(press, squares=range(request.asks(name).squares))
    square, missing = press.number(1, below=question.board.area), prompts.missing(request, name, question)
    squares = prompts.with_earlier_tap(request, question, square) if missing > 1 else (square,)
    try:
        question = prompts.completed(request, name, question, squares)
    except Mistake:
        raise request.refusal("picker.occupied", square=question.board.name(square)) from None
    if len(squares) < missing:
        return [Toast(plain(request.words("picker.first-tap", start=question.board.name(square))))]
    return ask(request, name, question)


def _offer(request: Request, name: str, question: Question, label: str, replies: Replies) -> Replies:
    """Adds to the first reply a button that asks this question."""
    first = replies[0]
    if not isinstance(first, Send):
        return replies
    try:
        button = Button(label, pack(Verb.ASK, name, request.carried(question)))
    except StorageError:
        return replies
    return [replace(first, content=add_button(first.content, button)), *replies[1:]]
