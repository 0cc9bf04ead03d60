"""Decides what a typed message answers. A command is itself, and squares follow one rule:

1. A reply goes to the message that it replies to. In a group, only replies count.
2. A whole route for an open puzzle of the person's group, or for one of their unfinished puzzles, goes there.
3. If the last thing that the bot sent them is a prompt or an unfinished board, that takes it.
4. Otherwise a legal move goes to the newest board that still waits.
5. Otherwise it is a question: a follow-up to the last answer, or a new one.

An edit goes where its message went. A day or a time answers the message that asks for one.
"""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import Keyboard, keyboard
from bot.core.events import Typed
from bot.core.handlers import Command, MessageHandler, find_on_reply, read_payload
from bot.core.payloads import StaleButtonError
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, chatter, engine, exercises, follow_ups, prompts, quoted_positions, typed_moves
from bot.dialogue.commands import HostCommand, QuestionCommand, implied_command, implied_form, retyped_command
from bot.dialogue.engine import AFTERMATH, History
from bot.dialogue.exercises import Exercise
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
from bot.reading.guessing import is_follow_up, is_options_alone, is_why
from bot.reading.intents import Intent, read_intent, read_take_back, squares_among_words, without_musing
from bot.storage import optional
from bot.storage.conversations import Effect, Prompt
from bot.wording import lines


@MessageHandler(Typed)
def answer(request: Request, event: Typed) -> Replies:
    """Answers any typed message."""
    if not request.chat.is_group and (meant := retyped_command(request.features, event.text)):
        cause = request.words("mistake.wrong-layout", text=event.text.split()[0], meant=meant.split()[0])
        raise RefusalError(lines(cause, request.words("problem.suggestion", example=meant)))
    if typed := split_command(event.text):
        return _answer_command(request, typed, event.offered)
    words = "another" if event.text == Intent.NEXT else without_musing(event.text)
    if (replies := follow_ups.in_reply(request, words)) is not None:
        _cover_boards(request)
        return replies
    if not request.chat.is_group:
        if is_time_alone(event.text) and (replies := _as_time(request, event)):
            return replies
        if _is_chatter(request, event.text):
            return _answer_chatter(request, event, engine.history(request))
    event, games = replace(event, text=without_musing(event.text)), engine.history(request)
    replies = _as_answer(request, event, games)
    return _as_question(request, event, games) if replies is None else replies


def _as_answer(request: Request, event: Typed, games: History) -> Replies | None:
    """Gives squares to the first of rules 1 to 4 that takes them. An empty list is an answer too."""
    for rule in (_as_reply, _as_whole_route, _as_last_asked, _as_waiting_move):
        if (replies := rule(request, event, games)) is not None:
            return replies
    return None


def _as_reply(request: Request, event: Typed, games: History) -> Replies | None:
    """Rule 1. Whatever is typed while a draft asks for puzzles counts as a reply to it."""
    on_reply, prompt = find_on_reply(request.features, event.about), prompts.awaited(request)
    if _is_new_position(request, event.text) and not (on_reply and on_reply.takes_any_reply):
        return None
    if game := engine.replied_to(request, event):
        return (game.is_over and _as_whole_route(request, event, games)) or typed_moves.play(game, event.text)
    with suppress(StaleButtonError):
        replies = on_reply.answer(request, read_payload(request, event.about)[1], event.text) if on_reply else None
        if replies is not None:
            return replies
    return prompts.give(request, prompt, event.text) if prompt and prompt.awaits == "puzzles" else None


def _as_whole_route(request: Request, event: Typed, games: History) -> Replies | None:
    """Rule 2. A wrong route goes there too, or it might be called right on an empty board."""
    unfinished = [each for each in _exercises(games) if not (each.is_over or each.task.is_lesson)]
    return typed_moves.play_whole_route(_in_hand(games), unfinished + exercises.unopened(request), event.text)


def _as_last_asked(request: Request, event: Typed, games: History) -> Replies | None:
    """Rule 3. A pasted position, or a grid of another board, is no move."""
    prompt, effect, text = prompts.awaited(request), request.effect(), event.text
    if prompt and prompt.awaits == "squares" and (replies := prompts.give(request, prompt, text)):
        return replies
    if effect:
        game = engine.load(request, effect.game) if effect.game else None
    else:
        game = None if event.is_edit else engine.in_front(games)
    if game is None or has_position(text) or (is_grid(text) and not game.squares_in(text)):
        return None
    return typed_moves.play(game, text)


def _as_waiting_move(request: Request, event: Typed, games: History) -> Replies | None:
    """Rule 4. A puzzle that has closed unseen counts as waiting, in order to say so."""
    if event.is_edit or has_position(text := event.text):
        return None
    for game in engine.waiting(games, or_closed_unseen=True):
        if game.takes(text) and (game.is_over or engine.is_legal(game, text)):
            return typed_moves.play(game, text)
    return _as_stray_move(request, text, games)


def _as_stray_move(request: Request, text: str, games: History) -> Replies | None:
    """Says why a jump is not made: it is refused on a board that waits, or its board has just ended or been left."""
    if replies := typed_moves.play_whole_route(None, _exercises(games), text):
        return replies
    for row, game in games:
        is_waiting = row.state == "open" and not game.is_over
        if (is_waiting or request.store.now() - row.since < AFTERMATH) and game.takes(text):
            if isinstance(game, Exercise) and not is_waiting:
                return typed_moves.say_ended(game, text)
            return typed_moves.play(game, text)
    return None


def _as_question(request: Request, event: Typed, games: History) -> Replies:
    """Rule 5: asks the command that the form of the squares implies. It follows the last answer up, if it can."""
    if (form := guess_form(event.text)) is None:
        return [] if request.chat.is_group else chatter.answer(request, None, games)
    unseen = [game for game in _exercises(games[:1]) if game.is_over and games[0][0].state == "open"]
    notices = [reply for game in unseen for reply in typed_moves.say_ended(game, "")]
    _cover_boards(request)
    if event.offered:
        command = implied_command(request.features, guess_form(f"{event.text}\n{event.offered}") or form)
        return notices + quoted_positions.run(request, command, event.text, event.offered)
    if not request.chat.is_group and (replies := follow_ups.to_last_answer(request, event.text)):
        return notices + replies
    try:
        return notices + asking.run(request, implied_command(request.features, form), event.text)
    except RefusalError as refusal:
        raise RefusalError(refusal.text, refusal.keyboard or _squares_alone(request, event.text)) from None


def _squares_alone(request: Request, text: str) -> Keyboard:
    """A button that asks about the squares of a text without its unknown words, if it has any."""
    squares = squares_among_words(text) if has_unknown_words(text) else ""
    with suppress(Mistake), optional():
        if form := guess_form(squares):
            command = implied_command(request.features, form)
            ask = asking.Ask(command.name, command.read(squares))
            return keyboard([request.labelled(" ".join(squares.upper().split()[:5]) + "?", ask)])
    return ()


def _cover_boards(request: Request) -> None:
    """Notes that no board is the last thing sent any more. A refusal undoes that, and so does showing a board."""
    if not request.chat.is_group:
        request.store.conversations.cover(request.sender.id)


def _exercises(games: History) -> list[Exercise]:
    return [game for _, game in games if isinstance(game, Exercise)]


def _in_hand(games: History) -> Exercise | None:
    """The latest game, if it is an exercise that was not left."""
    game = engine.latest(games)
    return game if isinstance(game, Exercise) else None


def _is_new_position(request: Request, text: str) -> bool:
    return has_position(text) and not chatter.is_prompted(request)


def _as_time(request: Request, event: Typed) -> Replies | None:
    """Gives a day or a time to the message that it is a reply to, or else to the one that last asked for it."""
    on_reply = find_on_reply(request.features, event.about)
    prompt = Prompt("time", event.about) if on_reply and on_reply.takes_time else prompts.awaited(request)
    return prompts.give(request, prompt, event.text) if prompt and prompt.awaits == "time" else None


def _answer_command(request: Request, typed: TypedCommand, offered: str) -> Replies:
    if (hidden := request.features.find(HostCommand, typed.name)) and request.is_host:
        return hidden.answer(request)
    if (command := request.features.find(Command, typed.name)) is None:
        return request.say(request.words("problem.unknown-command"))
    if implied_form(command) is Form.ROUTE and not offered and (replies := _check_in_an_exercise(request, typed.words)):
        return replies
    _cover_boards(request)
    if offered:
        return quoted_positions.run(request, command, typed.words, offered)
    if isinstance(command, QuestionCommand) and (replies := follow_ups.in_reply(request, typed.words, command)):
        return replies
    return asking.run(request, command, typed.words)


def _check_in_an_exercise(request: Request, text: str) -> Replies | None:
    """Plays the route after /check in the exercise that it fits. A plain /check would ignore the exercise's pieces."""
    games = engine.history(request) if text else []
    known, active = _exercises(games), _in_hand(games)
    with suppress(Mistake):
        if known and (question := read_question(text, Form.ROUTE)).squares and is_meant_as_tour(question):
            tours = [each for each in known if each.task.covers_board and not each.is_over]
            return typed_moves.play_whole_route(None, tours, text)
    if replies := typed_moves.play_whole_route(active, known + exercises.unopened(request), text):
        return replies
    is_open = games and games[0][0].state == "open"
    if is_open and active and not active.task.covers_board and set(active.squares_in(text)[:1]) & {*active.task.starts}:
        return typed_moves.play(active, text)
    return None


def _is_chatter(request: Request, text: str) -> bool:
    """Whether a private text is a button's word, or has nothing that a board, a prompt or a question could take."""
    if is_options_alone(text):
        return not chatter.is_prompted(request)
    if is_time_alone(text):
        return not (guess_form(text) or is_grid(text))
    has_no_squares = (is_follow_up(text) or is_why(text)) and not guess_form(text)
    return not text or has_no_squares or bool(read_intent(text) or read_take_back(text))


def _answer_chatter(request: Request, event: Typed, games: History) -> Replies:
    """Answers a private message that is not just squares. Any that it mentions are moves, if a board takes them."""
    count, replied = read_take_back(event.text), engine.replied_to(request, event)
    is_awaited = replied or engine.in_front(games) or chatter.is_prompted(request)
    if event.text and not is_awaited and (replies := follow_ups.to_last_answer(request, event.text)):
        return replies
    intent, game = Intent.UNDO if count else read_intent(event.text), replied or engine.latest(games)
    waiting = replied or next(engine.waiting(games), None)
    if event.mentions and waiting and (replies := _as_answer(request, replace(event, text=event.mentions), games)):
        return replies
    if count and isinstance(game, Exercise) and not game.is_over:
        return exercises.type_take_back(game, count)
    prompt = request.store.conversations.prompt(request.chat.id, request.sender.id)
    if not intent and (prompt or waiting) and not request.effect():
        # It may be a typo, and its edit is then the answer.
        effect = Effect(waiting.id, waiting.route, waiting.route) if waiting else Effect()
        request.set_effect(replace(effect, prompt=prompt))
    return chatter.answer(request, intent, games, replied)
