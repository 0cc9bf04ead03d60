"""Running a command, and what all questions about a board share: completing one, and explaining a "no"."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core import picker
from bot.core.buttons import Button, Press, StaleButtonError, unpack_link
from bot.core.events import Typed
from bot.core.feature import Asks, Command, Feature, Reads, Tap
from bot.core.layout import add_button
from bot.core.replies import MAX_CAPTION, Later, Replies, Send, Toast
from bot.core.request import RefusalError, Request
from bot.domain.codes import encode
from bot.domain.positions import with_capture, without_attacks
from bot.domain.proofs import Proof, picture, prove
from bot.domain.questions import MAX_ROUTE, MAX_STARS, Form, Question
from bot.reading import Cause, Mistake, read_no_words, read_question
from bot.storage import StorageError
from bot.storage.conversations import BoardId, Memo, Prompt
from bot.wording import length, lines, paragraphs, plain
from bot.wording.problems import mistake_text, no_route_text
from bot.wording.routes import position
from solver import NoRoute, Square, Undecided


def run(request: Request, name: str, text: str) -> Replies:
    command, conversations = request.features.commands[name], request.store.conversations
    if command.in_private and not request.chat.is_group:
        return run(request, command.in_private, text)
    request, message = request.under(command), (request.chat.id, request.event.message_id)
    is_once = command.is_once and request.chat.is_group
    if is_once and (memo := conversations.memo(*message)) and not memo.prompt:
        raise request.refusal("problem.already-done")
    changes = request.store.database.changes
    try:
        replies = _answer_words(request, command, text)
    except Mistake as mistake:
        if mistake.is_wrong_answer:
            raise RefusalError(mistake_text(request.words, mistake)) from None
        example = f"/{name} {mistake.suggestion}"
        advice = request.words("problem.suggestion", example=example) if mistake.suggestion else request.example(name)
        raise RefusalError(lines(mistake_text(request.words, mistake), advice)) from None
    if is_once and request.store.database.changes != changes:
        posted = (BoardId("puzzle", reply.post_of) for reply in replies if isinstance(reply, Send) and reply.post_of)
        conversations.set_memo(*message, request.sender.id, Memo(next(posted, None)))
    return replies


def _answer_words(request: Request, command: Command, text: str) -> Replies:
    match command.answer:
        case Asks(form=form):
            return ask(request, command.name, read_question(text, form))
        case Reads(answer=answer):
            return answer(request, text)
        case answer:
            read_no_words(text)
            return answer(request)


def ask(request: Request, name: str, question: Question) -> Replies:
    command, asks = _asking(request, name)
    request = request.under(command)
    if picker.missing(asks, question) > 0:
        return with_other_reading(request, question, picker.prompt(request, name, asks, question), "ask", name)
    if request.can_save:
        request.store.conversations.withdraw_prompt(request.chat.id, request.sender.id)
    answer = partial(_answer, request, name, asks, request.guarded(question))
    return [Later(answer)] if command.is_heavy else answer()


def _asking(request: Request, name: str) -> tuple[Command, Asks]:
    """Raises StaleButtonError unless this command takes a question, as only a forged button could claim."""
    command = request.features.commands.get(name)
    if command is None or not isinstance(command.answer, Asks):
        raise StaleButtonError
    return command, command.answer


def _answer(request: Request, name: str, asks: Asks, question: Question) -> Replies:
    words, board = request.words, question.board
    try:
        replies = asks.answer(request, question)
    except Undecided:
        replies = request.say(paragraphs(words("problem.undecided"), position(words, board)))
    except NoRoute as error:
        proof = prove(question, error, tour=asks.form in (Form.TOUR, Form.SQUARE))
        replies = say_no(request, proof)
        if proof.other_start is not None:
            label = words("button.other-start", square=board.name(proof.other_start))
            replies = offer(request, replace(question, squares=(proof.other_start,)), label, replies, "ask", name)
        elif asks.form in (Form.PAIR, Form.STARS):
            for key, other in (
                ("button.capture", with_capture(question)),
                ("button.ignore", without_attacks(question)),
            ):
                replies = offer(request, other, words(key), replies, "ask", name) if other else replies
    return with_other_reading(request, question, replies, "ask", name)


def say_no(request: Request, proof: Proof) -> Replies:
    words = request.words
    caption = lines(no_route_text(words, proof, drawn=True), position(words, proof.question.board))
    return request.say(caption, scene=picture(proof))


def with_other_reading(request: Request, question: Question, replies: Replies, *action: str) -> Replies:
    """Says how pairs of numbers were read. A button offers them from 0, or what a `ф` may have meant."""
    if question.pairs_from is not None:
        replies = _with_note(request, request.words("problem.pairs-read", first=question.pairs_from), replies)
    if (other := question.other_reading) is None:
        return replies
    if question.pairs_from is not None:
        return offer(request, other, request.words("button.from-zero"), replies, *action)
    if other.squares != question.squares:
        squares = other.squares
    else:
        squares = (other.end,) if other.end is not None and other.end != question.end else ()
        squares += tuple(sorted(other.board.occupied - question.board.occupied))
    return offer(request, other, " ".join(map(other.board.name, squares[:5])) + "?", replies, *action)


def _with_note(request: Request, note: str, replies: Replies) -> Replies:
    first = replies[0]
    if isinstance(first, Send) and length(text := lines(first.content.text, note)) <= MAX_CAPTION:
        return [replace(first, content=replace(first.content, text=text)), *replies[1:]]
    return replies + request.say(note)


def offer(request: Request, question: Question, label: str, replies: Replies, *action: str) -> Replies:
    """Adds to the first reply a button that carries this question."""
    first = replies[0]
    if isinstance(first, Send):
        with suppress(StorageError):
            button = Button(plain(label), request.carrying(encode(question), *action))
            return [replace(first, content=add_button(first.content, button)), *replies[1:]]
    return replies


def answer_prompt(request: Request, prompt: Prompt, text: str) -> Replies | None:
    """Completes the prompt's question. None if the text has more squares than that takes."""
    asks, question = _asking(request, prompt.command)[1], prompt.question
    if prompt.first_tap is not None:
        question = picker.completed(asks, question, (prompt.first_tap,))
    try:
        whole = _filled_in(asks, question, read_question(text, asks.form, question))
    except Mistake as mistake:
        if mistake.cause in (Cause.ONE_SQUARE_EXPECTED, Cause.TWO_SQUARES_EXPECTED):
            return None
        replies = request.say(mistake_text(request.words, mistake))
    else:
        replies = ask(request, prompt.command, whole)
        if prompt.first_tap is not None:
            replies += picker.redraw(request, prompt.command, asks, prompt.question, prompt.picker)
    if request.can_save:
        memo = Memo(prompt=Prompt(prompt.command, question))
        request.store.conversations.set_memo(request.chat.id, request.event.message_id, request.sender.id, memo)
    return replies


def _filled_in(asks: Asks, question: Question, typed: Question) -> Question:
    """What was typed, with whatever it leaves unsaid taken from the prompt's question."""
    if typed.is_real or (typed.board.files, typed.board.ranks) != (question.board.files, question.board.ranks):
        return typed
    names_all = asks.form is Form.PAIR and len(typed.squares) == 2
    repeats_start = len(typed.squares) > 1 and typed.squares[:1] == question.squares
    is_anew = names_all or repeats_start or (question.lacks_start and len(typed.squares) > 1)
    merged = replace(
        question,
        board=typed.board,
        squares=() if is_anew else question.squares,
        end=None if names_all else question.end if typed.end is None else typed.end,
        closed=question.closed or typed.closed,
        is_tour=question.is_tour or typed.is_tour,
        pairs_from=typed.pairs_from,
        lacks_start=question.lacks_start and not is_anew,
    )
    if typed.lacks_start and not merged.squares:
        return replace(merged, squares=typed.squares, lacks_start=True)
    return picker.completed(asks, merged, typed.squares)


def _carried(request: Request, press: Press) -> tuple[str, Asks, Question]:
    name = press.text(0)
    asks = _asking(request, name)[1]
    question = request.unload(press, squares=range(_most_squares(asks) + 1))[0]
    if picker.missing(asks, question) <= 0:
        raise StaleButtonError
    return name, asks, question


def _most_squares(asks: Asks) -> int:
    return {Form.PAIR: 2, Form.STARS: 1 + MAX_STARS, Form.ROUTE: MAX_ROUTE}.get(asks.form, 1)


def _first_tap(request: Request, press: Press, question: Question, picker_id: int | None) -> Square | None:
    """Each person's is their own, so a group can share one keyboard. A quick second tap does not yet carry it."""
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    if prompt and prompt.picker == picker_id and prompt.question == question:
        return prompt.first_tap
    return press.number(2, below=question.board.area) if len(press.fields) > 3 else None


def _press_square(request: Request, press: Press) -> Replies:
    name, asks, question = _carried(request, press)
    board, square = question.board, press.number(1, below=question.board.area)
    first = _first_tap(request, press, question, request.event.message_id)
    if first == square and board.area > 1:
        return _take_back(request, name, asks, question)
    try:
        whole = picker.completed(asks, question, (square,) if first is None else (first, square))
    except Mistake:
        raise request.refusal("picker.occupied", square=board.name(square)) from None
    if picker.missing(asks, whole) <= 0 or whole.board != board or not picker.has_keyboard(asks, question):
        return ask(request, name, whole) + ([] if first is None else picker.redraw(request, name, asks, question))
    prompt = Prompt(name, question, square, request.event.message_id, request.sender.name)
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, prompt)
    toast = Toast(plain(request.words("picker.first-tap", start=board.name(square))))
    return [toast, *picker.redraw(request, name, asks, question)]


def _take_back(request: Request, name: str, asks: Asks, question: Question) -> Replies:
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(name, question))
    return [Toast(plain(request.words("picker.cancelled"))), *picker.redraw(request, name, asks, question)]


def _reply_to_prompt(request: Request, press: Press, text: str) -> Replies | None:
    assert isinstance(request.event, Typed)
    name, _, question = _carried(request, press)
    first = _first_tap(request, press, question, request.event.reply_to)
    return answer_prompt(request, Prompt(name, question, first, request.event.reply_to), text)


def _press_cancel(request: Request, press: Press) -> Replies:
    """Under a keyboard it takes back the first tap. Under a request to type, it withdraws that."""
    name, asks, question = _carried(request, press)
    if picker.has_keyboard(asks, question):
        return _take_back(request, name, asks, question)
    conversations, asker = request.store.conversations, (request.chat.id, request.sender.id)
    if conversations.prompt(*asker) == Prompt(name, question):
        conversations.withdraw_prompt(*asker)
    return [Toast(plain(request.words("picker.cancelled")))]


def _press_ask(request: Request, press: Press) -> Replies:
    name = press.text(0)
    most = _most_squares(_asking(request, name)[1])
    return ask(request, name, request.unload(press, squares=range(most + 1))[0])


def _press_command(request: Request, press: Press) -> Replies:
    command = request.features.commands.get(press.text(0))
    if command is None or not command.has_button:
        raise StaleButtonError
    return run(request, command.name, press.text(1))


def follow_link(request: Request, payload: str) -> Replies | None:
    """None if no feature has such a link."""
    press = unpack_link(payload)
    link = None if request.chat.is_group else request.features.links.get(press.verb)
    return link.answer(request.under(link), press) if link else None


def _press_link(request: Request, press: Press) -> Replies:
    if (replies := follow_link(request, press.text(0))) is None:
        raise StaleButtonError
    return replies


FEATURE = Feature(
    buttons=(
        Tap("ask", _press_ask),  # command, question
        Tap("go", _press_link),  # a start link
        Tap("run", _press_command),  # command, its words
        Tap("pick", _press_square, _reply_to_prompt),  # command, square, the first tap if it is shown, question
        Tap("drop", _press_cancel, _reply_to_prompt),  # command, question
    )
)
