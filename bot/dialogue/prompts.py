"""Gives typed text to the prompt that waits for it, and answers the taps on a `picker`.

A picker keeps the words that were said so far. Each answer adds to them, and the whole question is read again.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core.events import Typed
from bot.core.handlers import OnReply, Tap, find_on_reply, read_payload
from bot.core.payloads import StaleButtonError, Text, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import picker
from bot.dialogue.asking import ask, run
from bot.dialogue.commands import QuestionCommand
from bot.dialogue.picker import Cancel, Pick
from bot.domain.positions import all_knights
from bot.domain.questions import Form, Question
from bot.reading import Cause, Mistake, is_grid, read_lone_square
from bot.reading.deadlines import is_time_alone
from bot.reading.fen import game_in, has_position
from bot.reading.folding import fold
from bot.storage.conversations import Prompt
from bot.wording.problems import mistake_text
from bot.wording.routes import spelled
from solver import Square

_TOO_MANY = (Cause.ONE_SQUARE_EXPECTED, Cause.TWO_SQUARES_EXPECTED)


def awaited(request: Request) -> Prompt | None:
    """The prompt that waits for this message. An edit goes where its message went."""
    if effect := request.effect():
        return effect.prompt
    if isinstance(request.event, Typed) and request.event.is_edit:
        return None
    return request.store.conversations.prompt(request.chat.id, request.sender.id)


def give(request: Request, prompt: Prompt, text: str) -> Replies | None:
    """Answers the text as a reply to the prompt. Returns None if it is not what the prompt waits for."""
    on_reply = find_on_reply(request.features, prompt.button)
    if on_reply is None or (prompt.awaits == "time" and not is_time_alone(text)):
        return None
    assert isinstance(request.event, Typed)
    reply = replace(request, event=replace(request.event, reply_to=prompt.message))
    replies = on_reply.answer(reply, read_payload(request, prompt.button)[1], text)
    if replies is not None:
        _note_answer(request, prompt)
    return replies


def _note_answer(request: Request, prompt: Prompt) -> None:
    request.store.conversations.note_answer(request.chat.id, request.event.message_id, request.sender.id, prompt)


def with_words(command: QuestionCommand, words: str, text: str) -> Question:
    """The question that a fragment's words ask with this text added. Raises Mistake.

    A second position begins a new question, and squares that are too many to add replace the earlier ones.
    """
    question, fragment = command.read("", words), picker.fragment_of(command, words)
    if question.is_from_fen and has_position(text):
        return command.read(text, "strict" if fragment.is_strict else "")
    square = read_lone_square(text, fragment.board) if question.lacks_start else None
    if square is not None and (command.form is Form.ROUTE or square in all_knights(fragment.board)):
        return picker.tapped(command, words, square)
    try:
        return command.read(text, words)
    except Mistake as mistake:
        if mistake.cause not in _TOO_MANY:
            raise
    return command.read(text, spelled(replace(question, board=fragment.board, squares=(), end=None)))


def _read_button(request: Request, payload: Pick | Cancel) -> tuple[QuestionCommand, Text, Question]:
    """A picker's command, its words and their question. Raises StaleButtonError unless that lacks a square."""
    if command := request.features.find(QuestionCommand, payload.command):
        with suppress(Mistake, ValueError):
            words = picker.words_on(command, payload)
            if picker.missing(command, question := command.read("", words)) > 0:
                return command, words, question
    raise StaleButtonError


def _first_tap(request: Request, payload: Pick | Cancel, picker_id: int | None) -> tuple[Square, ...]:
    """The square that the sender tapped before on this picker, if any. Each has their own, so a group can share it."""
    command, words, question = _read_button(request, payload)
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    if prompt and prompt.awaits == "squares" and picker_id and prompt.message == picker_id:
        _, stored = read_payload(request, prompt.button)
        if isinstance(stored, Pick) and picker.words_on(command, stored) == words:
            payload = stored  # A quick second tap comes from buttons that do not carry the first yet.
    carried = payload.first_tap[:1] if isinstance(payload, Pick) else ()
    require(all(square < question.board.area for square in carried))
    return carried


def _after_tap(command: QuestionCommand, words: Text, first: tuple[Square, ...]) -> Text:
    return picker.words_of(command, picker.tapped(command, words, first[0])) if first else words


@Tap(Pick)
def _press_square(request: Request, payload: Pick) -> Replies:
    command, words, question = _read_button(request, payload)
    board, square, message = question.board, payload.square, request.event.message_id
    require(square < board.area)
    first = _first_tap(request, payload, message)
    if square in first and board.area > 1:
        return _take_back_tap(request, command, words)
    try:
        whole = picker.tapped(command, _after_tap(command, words, first), square)
    except Mistake:
        raise request.refusal("picker.occupied", square=board.name(square)) from None
    is_as_shown = whole.board == picker.fragment_of(command, words).board
    if picker.missing(command, whole) <= 0 or not is_as_shown or not picker.has_keyboard(command, words):
        return ask(request, command, whole) + (picker.redraw(request, command, words) if first else [])
    prompt = picker.prompt_for(command, words, square, picker=message)
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, prompt)
    toast = request.toast("picker.first-tap", start=board.name(square))
    return [toast, *picker.redraw(request, command, words, first_tap=square)]


def _take_back_tap(request: Request, command: QuestionCommand, words: Text) -> Replies:
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, picker.prompt_for(command, words))
    return [request.toast("picker.cancelled"), *picker.redraw(request, command, words)]


@OnReply(Pick)
@OnReply(Cancel)
def _type_squares(request: Request, payload: Pick | Cancel, text: str) -> Replies | None:
    """Adds typed text to a picker's words. Returns None for too many squares, or a grid where no route is asked for."""
    assert isinstance(request.event, Typed)
    (command, words, question), message = _read_button(request, payload), request.event.reply_to
    if command.form is not Form.ROUTE and is_grid(text):
        return None
    first = _first_tap(request, payload, message)
    if game_in(fold(text)):
        return run(request, command, text if question.is_from_fen else f"{_after_tap(command, words, first)}\n{text}")
    try:
        whole = with_words(command, _after_tap(command, words, first), text)
    except Mistake as mistake:
        if mistake.cause in _TOO_MANY:
            return None
        replies = request.say(mistake_text(request.words, mistake))
    else:
        replies = ask(request, command, whole)
        replies += picker.redraw(request, command, words, message) if first and message else []
    _note_answer(request, picker.prompt_for(command, words, *first))
    return replies


@Tap(Cancel)
def _press_cancel(request: Request, payload: Cancel) -> Replies:
    """Takes back the sender's first tap on a keyboard. Where there can be none, it withdraws their prompt."""
    command, words, question = _read_button(request, payload)
    # In private the keys carry a first tap for longer than the prompt does, so only a redraw is sure to clear it.
    is_tapped = not request.chat.is_group or _first_tap(request, payload, request.event.message_id)
    if picker.has_keyboard(command, words) and picker.missing(command, question) > 1 and is_tapped:
        return _take_back_tap(request, command, words)
    conversations, asker = request.store.conversations, (request.chat.id, request.sender.id)
    if conversations.prompt(*asker) == picker.prompt_for(command, words):
        conversations.withdraw_prompt(*asker)
    return [request.toast("picker.cancelled")]
