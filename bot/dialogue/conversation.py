"""Decides what a typed message answers. A command is itself. Bare squares go to the first of these that takes them:

1. The exercise, prompt or draft that they are a reply to, or else a command that has just asked for its words.
2. An exercise that the person has opened, or a puzzle of their group, if they lead from its start to its goal.
3. The last thing that the bot asked of this person in this chat. An edit goes where its message went.
4. The next puzzle of a set, if the person has just solved the one before and they are a move in it.
5. An exercise that has just ended, if they are a move in it. The bot says that it has ended.
6. Nothing: they are a question of their own.

A duel in private is one of the `other_boards`. While it is in front, it takes its legal moves before rule 2, and
other squares by rule 3.

A day or a time that is typed in private answers the message that asks for one. If none does, it is chatter.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Typed
from bot.core.handlers import Command, MessageHandler, find_on_reply, read_payload
from bot.core.payloads import StaleButtonError
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, chatter, exercises, other_boards, playing, prompts, typed_moves
from bot.dialogue.commands import HostCommand, implied_command, implied_form
from bot.dialogue.exercises import AFTERMATH, Exercise, OnExercise
from bot.domain.marking import is_meant_as_tour
from bot.domain.questions import Form
from bot.reading import (
    Mistake,
    TypedCommand,
    guess_form,
    has_unknown_words,
    is_grid,
    read_question,
    split_command,
)
from bot.reading.deadlines import is_time_alone
from bot.reading.fen import has_position
from bot.reading.guessing import is_options_alone
from bot.reading.wishes import Wish, read_take_back, read_wish, squares_among_words, without_musing
from bot.storage import StorageError
from bot.storage.conversations import Effect, Opened, Prompt

History = list[tuple[Opened, Exercise]]
"""A person's exercises, the latest first."""


@MessageHandler(Typed)
def answer(request: Request, event: Typed) -> Replies:
    """Answers any typed message."""
    if typed := split_command(event.text):
        return _answer_command(request, typed)
    if not request.chat.is_group and is_time_alone(event.text):
        if replies := _as_time(request, event):
            return replies
        if not (guess_form(event.text) or is_grid(event.text) or is_options_alone(event.text)):
            event = replace(event, text="")
    history = _history(request)
    if not request.chat.is_group and is_options_alone(event.text) and not _is_prompted(request):
        event = replace(event, text="")
    if request.chat.is_group or (event.text and not read_wish(event.text) and not read_take_back(event.text)):
        return _answer_squares(request, replace(event, text=without_musing(event.text)), history)
    return _answer_chatter(request, event, history)


def _is_prompted(request: Request) -> bool:
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    return prompt is not None and prompt.awaits != "time"


def _as_time(request: Request, event: Typed) -> Replies | None:
    """Gives a day or a time to the message that it is a reply to, or else to the one that last asked for it."""
    on_reply = find_on_reply(request.features, event.about)
    prompt = Prompt("time", event.about) if on_reply and on_reply.takes_time else prompts.awaited(request)
    return prompts.give(request, prompt, event.text) if prompt and prompt.awaits == "time" else None


def _answer_command(request: Request, typed: TypedCommand) -> Replies:
    if (hidden := request.features.find(HostCommand, typed.name)) and request.is_host:
        return hidden.answer(request)
    if (command := request.features.find(Command, typed.name)) is None:
        return request.say(request.words("problem.unknown-command"))
    if implied_form(command) is Form.ROUTE and (replies := _check_in_an_exercise(request, typed.words)):
        return replies
    return asking.run(request, command, typed.words)


def _answer_chatter(request: Request, event: Typed, history: History) -> Replies:
    """Answers a private message that is not just squares. Any that it mentions are moves, if an exercise waits."""
    count, was_abandoned = read_take_back(event.text), bool(history) and history[0][0].state == "left"
    wish = Wish.UNDO if count else read_wish(event.text)
    if other := other_boards.addressed(request, event):
        if event.mentions and not other.is_over:
            return _answer_squares(request, replace(event, text=event.mentions), history)
        if not (wish is Wish.LEAVE and _is_prompted(request)) and (replies := other.grant(wish)):
            return replies
        history = history if other.is_over else []
    latest = history[0][1] if history and (not was_abandoned or wish in chatter.GOING_ON) else None
    exercise = _quoted_exercise(request, event) or latest
    if event.mentions and exercise and not exercise.progress.is_over:
        return _answer_squares(request, replace(event, text=event.mentions), history)
    if count and exercise and not exercise.progress.is_over:
        return playing.type_take_back(exercise, count)
    if not event.text:
        _note_chatter(request, exercise)
    return chatter.answer(request, wish, exercise, was_abandoned=was_abandoned and latest is not None)


def _answer_squares(request: Request, event: Typed, history: History) -> Replies:
    """Gives the squares to the first that takes them, by the rules at the top of this file."""
    text = event.text
    replied = find_on_reply(request.features, event.about)
    if has_position(text) and not _is_prompted(request) and not (replied and replied.takes_any_reply):
        return _as_whole_route(request, history, text) or _as_question(request, text)
    if (replies := _as_reply(request, event)) is not None:
        return replies
    return (
        _as_awaited_words(request, event)
        or _as_other_boards_move(request, event, history)
        or _as_whole_route(request, history, text)
        or _as_last_asked(request, event, history)
        or _as_next_puzzle_move(request, history, text)
        or _as_afterthought(request, history, text)
        or _as_question(request, text)
    )


def _note_chatter(request: Request, exercise: Exercise | None) -> None:
    """Remembers what was being asked when chatter came. It may be a typo, and its edit is then the answer."""
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    if request.can_save and (prompt or exercise) and not request.effect():
        effect = Effect(exercise.id, exercise.progress.route, exercise.progress.route) if exercise else Effect()
        request.set_effect(replace(effect, prompt=prompt))


def _history(request: Request) -> History:
    rows = [] if request.chat.is_group else request.store.conversations.exercises(request.sender.id)
    return [(row, exercise) for row in rows if (exercise := exercises.load(request, row.exercise))]


def _active(request: Request, history: History) -> Exercise | None:
    """The exercise that typed moves go to: the latest, unless it was left, was seen to end, or is not in front."""
    if (other := other_boards.in_front(request)) and not other.is_over:
        return None
    return history[0][1] if history and history[0][0].state == "open" else None


def _quoted_exercise(request: Request, event: Typed) -> Exercise | None:
    """The exercise whose message this one is a reply to."""
    with suppress(StaleButtonError):
        _, payload = read_payload(request, event.about)
        return exercises.load(request, payload.exercise) if isinstance(payload, OnExercise) else None
    return None


def _as_reply(request: Request, event: Typed) -> Replies | None:
    """Rule 1: gives the text to the exercise, prompt or post that it is a reply to."""
    if exercise := _quoted_exercise(request, event):
        elsewhere = exercise.progress.is_over and _as_whole_route(request, _history(request), event.text)
        return elsewhere or typed_moves.play(exercise, event.text)
    with suppress(StaleButtonError):
        _, payload = read_payload(request, event.about)
        on_reply = find_on_reply(request.features, event.about)
        return on_reply.answer(request, payload, event.text) if on_reply else None
    return None


def _as_awaited_words(request: Request, event: Typed) -> Replies | None:
    """Rule 1: gives the text to a draft that has asked for puzzles."""
    prompt = prompts.awaited(request)
    return prompts.give(request, prompt, event.text) if prompt and prompt.awaits == "puzzles" else None


def _as_other_boards_move(request: Request, event: Typed, history: History) -> Replies | None:
    """Plays a move on a board that is no exercise. A prompt comes first. Once it is over, so does an exercise."""
    other, prompt = other_boards.addressed(request, event), prompts.awaited(request)
    if other is None or (prompt and prompt.awaits != "time") or not other.has_move(event.text):
        return None
    active = _active(request, history) if other.is_over else None
    if active and typed_moves.is_move(active, event.text):
        return None
    return other.play(event.text)


def _as_whole_route(request: Request, history: History, text: str) -> Replies | None:
    """Rule 2: plays a route from start to goal in the exercise that it is for."""
    known = [exercise for _, exercise in history]
    return typed_moves.play_whole_route(_active(request, history), known + exercises.unopened(request), text)


def _as_last_asked(request: Request, event: Typed, history: History) -> Replies | None:
    """Rule 3: gives the text to the waiting prompt, or else to the board in front."""
    if effect := request.effect():
        prompt, exercise = effect.prompt, effect.exercise and exercises.load(request, effect.exercise)
    elif event.is_edit:
        return None
    else:
        prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
        exercise = _active(request, history)
    if prompt and prompt.awaits == "squares" and (replies := prompts.give(request, prompt, event.text)):
        return replies
    if (other := other_boards.addressed(request, event)) and not other.is_over and not is_grid(event.text):
        return other.play(event.text)
    if exercise is None or (is_grid(event.text) and not typed_moves.squares_in(exercise, event.text)):
        return None
    if exercise.progress.is_over and not effect and not typed_moves.is_meant_for(exercise, event.text):
        return typed_moves.say_ended(exercise, "") + _as_question(request, event.text)
    return typed_moves.play(exercise, event.text)


def _as_next_puzzle_move(request: Request, history: History, text: str) -> Replies | None:
    """Rule 4: plays a move in the next puzzle of a set. The group's post shows it, so nobody need tap Next."""
    for row, solved in history[:1]:
        is_recent = solved.progress.is_solved and request.store.now() - row.since < AFTERMATH
        exercise = is_recent and (following := solved.source.following(solved)) and exercises.load(request, following)
        if exercise and typed_moves.is_move(exercise, text):
            return typed_moves.play(exercise, text)
    return None


def _as_afterthought(request: Request, history: History, text: str) -> Replies | None:
    """Rule 5: answers a move in an exercise that was just solved, closed or left."""
    for row, exercise in history:
        is_recent = request.store.now() - row.since < AFTERMATH and (row.state != "open" or exercise.progress.is_over)
        is_untold = row.state == "open" and exercise.progress.is_closed
        if (is_recent or is_untold) and typed_moves.is_move(exercise, text):
            return typed_moves.say_ended(exercise, text)
    return None


def _as_question(request: Request, text: str) -> Replies:
    """Rule 6: asks the command that the form of the squares implies."""
    if (form := guess_form(text)) is None:
        return chatter.answer(request, None, None)
    try:
        return asking.run(request, implied_command(request.features, form), text)
    except RefusalError as refusal:
        raise RefusalError(refusal.text, refusal.keyboard or _squares_alone(request, text)) from None


def _squares_alone(request: Request, text: str) -> Keyboard:
    """A button that asks about the squares of a text without its unknown words, if it has any."""
    squares = squares_among_words(text) if has_unknown_words(text) else ""
    with suppress(Mistake, StorageError):
        if form := guess_form(squares):
            command = implied_command(request.features, form)
            ask = asking.Ask(command.name, command.read(squares))
            return keyboard([request.labelled(" ".join(squares.upper().split()[:5]) + "?", ask)])
    return ()


def _is_unfinished_tour(exercise: Exercise) -> bool:
    return exercise.task.covers_board and not exercise.progress.is_over


def _check_in_an_exercise(request: Request, text: str) -> Replies | None:
    """Plays the route after /check in the exercise that it fits. A plain /check would ignore the exercise's pieces."""
    history = _history(request) if text else []
    with suppress(Mistake):
        if history and (question := read_question(text, Form.ROUTE)).squares and is_meant_as_tour(question):
            tours = [exercise for _, exercise in history if _is_unfinished_tour(exercise)]
            return typed_moves.play_whole_route(None, tours, text)
    if replies := _as_whole_route(request, history, text):
        return replies
    active = _active(request, history)
    if active and not active.task.covers_board and typed_moves.squares_in(active, text)[:1] == (active.task.start,):
        return typed_moves.play(active, text)
    return None
