"""Handles tapped and typed answers to the prompts of `picker`, and runs the command once no square is missing.

A prompt keeps a fragment: what was said so far. Each answer adds words to it, and the whole question is read again.
"""

from dataclasses import replace

from bot.core.events import Typed
from bot.core.handlers import OnReply, Tap
from bot.core.payloads import StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import picker
from bot.dialogue.asking import ask, command_for
from bot.dialogue.commands import QuestionCommand
from bot.dialogue.picker import Cancel, Pick
from bot.domain.positions import all_knights
from bot.domain.questions import Form, Question
from bot.reading import Cause, Mistake, read_lone_square
from bot.reading.fen import has_position
from bot.storage.conversations import Memo, Prompt
from bot.wording.problems import mistake_text
from solver import Square

_TOO_MANY = (Cause.ONE_SQUARE_EXPECTED, Cause.TWO_SQUARES_EXPECTED)


def answer_prompt(request: Request, prompt: Prompt, text: str) -> Replies | None:
    """Completes the prompt's question with typed text. Returns None if that has more squares than it takes."""
    command, question = command_for(request, prompt.command, prompt.question), prompt.question
    if prompt.first_tap is not None:
        question = _with_tap(command, question, prompt.first_tap)
    try:
        whole = with_words(command, question, text)
    except Mistake as mistake:
        if mistake.cause in _TOO_MANY:
            return None
        replies = request.say(mistake_text(request.words, mistake))
    else:
        replies = ask(request, command, whole)
        if prompt.first_tap is not None:
            replies += picker.redraw(request, command, prompt.question, prompt.picker)
    if request.can_save:
        memo = Memo(prompt=Prompt(prompt.command, question))
        request.set_memo(memo)
    return replies


def with_words(command: QuestionCommand, fragment: Question, text: str) -> Question:
    """The question that a fragment asks with these words added. Raises Mistake.

    A second position begins a new question, and squares that are too many to add replace the earlier ones.
    """
    if fragment.is_from_fen and has_position(text):
        return command.read(text, "strict" if fragment.names_strict else "")
    square = read_lone_square(text, fragment.board) if picker.completed(command, fragment).lacks_start else None
    if square is not None and (command.form is Form.ROUTE or square in all_knights(fragment.board)):
        return picker.tapped(command, fragment, square)
    try:
        return picker.completed(command, fragment, text)
    except Mistake as mistake:
        if mistake.cause not in _TOO_MANY:
            raise
    return picker.completed(command, replace(fragment, squares=(), end=None, takes=False), text)


def _with_tap(command: QuestionCommand, fragment: Question, square: Square) -> Question:
    """The fragment after a first tap."""
    return picker.fragment_of(picker.tapped(command, fragment, square))


def _prompted_command(request: Request, payload: Pick | Cancel) -> QuestionCommand:
    """The command that a prompt's button is for. Raises StaleButtonError unless its question lacks a square."""
    command = command_for(request, payload.command, payload.question)
    try:
        require(picker.missing(command, picker.completed(command, payload.question)) > 0)
    except Mistake:
        raise StaleButtonError from None
    return command


def _first_tap(request: Request, payload: Pick | Cancel, keyboard_id: int | None) -> Square | None:
    """The square that the sender tapped before on this keyboard. Each has their own, so a group can share it."""
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    if prompt and prompt.picker == keyboard_id and prompt.question == payload.question:
        return prompt.first_tap  # A quick second tap comes from buttons that do not carry the first yet.
    carried = payload.first_tap if isinstance(payload, Pick) else ()
    require(all(square < payload.question.board.area for square in carried))
    return carried[0] if carried else None


@Tap(Pick)
def _press_square(request: Request, payload: Pick) -> Replies:
    command, question, square = _prompted_command(request, payload), payload.question, payload.square
    board = question.board
    require(square < board.area)
    first = _first_tap(request, payload, request.event.message_id)
    if first == square and board.area > 1:
        return _take_back_tap(request, command, question)
    try:
        whole = picker.tapped(command, question if first is None else _with_tap(command, question, first), square)
    except Mistake:
        raise request.refusal("picker.occupied", square=board.name(square)) from None
    if picker.missing(command, whole) <= 0 or whole.board != board or not picker.has_keyboard(command, question):
        return ask(request, command, whole) + ([] if first is None else picker.redraw(request, command, question))
    prompt = Prompt(command.name, question, square, request.event.message_id)
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, prompt)
    toast = request.toast("picker.first-tap", start=board.name(square))
    return [toast, *picker.redraw(request, command, question, first_tap=square)]


def _take_back_tap(request: Request, command: QuestionCommand, question: Question) -> Replies:
    request.store.conversations.set_prompt(request.chat.id, request.sender.id, Prompt(command.name, question))
    return [request.toast("picker.cancelled"), *picker.redraw(request, command, question)]


@OnReply(Pick)
@OnReply(Cancel)
def _reply_to_prompt(request: Request, payload: Pick | Cancel, text: str) -> Replies | None:
    assert isinstance(request.event, Typed)
    command, replied = _prompted_command(request, payload), request.event.reply_to
    prompt = Prompt(command.name, payload.question, _first_tap(request, payload, replied), replied)
    return answer_prompt(request, prompt, text)


@Tap(Cancel)
def _press_cancel(request: Request, payload: Cancel) -> Replies:
    """Takes back the sender's first tap on a keyboard. Where there can be none, it withdraws their prompt."""
    command, question = _prompted_command(request, payload), payload.question
    # In private the keys carry a first tap for longer than the prompt does, so only a redraw is sure to clear it.
    is_tapped = not request.chat.is_group or _first_tap(request, payload, request.event.message_id) is not None
    takes_two_taps = picker.missing(command, picker.completed(command, question)) > 1
    if picker.has_keyboard(command, question) and takes_two_taps and is_tapped:
        return _take_back_tap(request, command, question)
    conversations, asker = request.store.conversations, (request.chat.id, request.sender.id)
    if conversations.prompt(*asker) == Prompt(command.name, question):
        conversations.withdraw_prompt(*asker)
    return [request.toast("picker.cancelled")]
