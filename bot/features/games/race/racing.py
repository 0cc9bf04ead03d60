"""Takes the racers' taps and typed replies. Until someone wins, nothing that they do costs the group a message."""

from contextlib import suppress
from dataclasses import replace

from bot.core.events import Typed, earliest_date
from bot.core.handlers import OnReply, Tap
from bot.core.payloads import require
from bot.core.replies import React, Replies, Toast
from bot.core.request import Request
from bot.dialogue.group_games import guard_game
from bot.domain.races import after_tap, after_typing, is_wrong
from bot.domain.tasks import Attempt, Outcome, Task
from bot.features.games.race import posts
from bot.reading import Mistake
from bot.reading.wishes import read_moves_among_words
from bot.storage.conversations import Effect
from bot.storage.races import Race
from bot.wording import Words, lines, plain
from bot.wording.problems import wrong_move_text
from bot.wording.routes import recent_moves
from solver import Board, Route


@Tap(posts.RaceSquare, redraws=True)
def press_square(request: Request, payload: posts.RaceSquare) -> Replies:
    """Plays a tap on the sender's own route, and shows them that route in a toast."""
    races, person, race = request.store.races, request.sender, _race(request, payload)
    if race and race.winner:
        raise request.refusal("race.was-won", name=race.winner)
    if race is None or not race.runs_at(earliest_date(request.event)):
        raise request.refusal("race.is-over")
    require(payload.square < race.task.board.area)
    before = races.route(race, person.id)
    made = after_tap(race.task, before, payload.square)
    toast = Toast(plain(_toast(request.words, race.task, made)))
    if made.outcome is Outcome.SOLVED:
        return [toast, *posts.end_won(request, replace(race, post=request.event.message_id), person, made.route)]
    if made.route != before:
        races.set_route(race, person.id, made.route)
    return [toast]


@OnReply(posts.RaceSquare)
def type_route(request: Request, payload: posts.RaceSquare, text: str) -> Replies:
    """Plays a typed reply to the post. A wrong one changes nothing, and gets a 🤔.

    An edited reply is played in place of its first version. If more was played since, it counts only if it wins.
    """
    event, store, race = request.event, request.store, _race(request, payload)
    assert isinstance(event, Typed)
    if race is None or not race.runs_at(event.date):
        return []
    guard_game(request)
    doubt: Replies = [React(event.chat, event.message_id, "🤔")]
    route = store.races.route(race, event.sender.id)
    effect = request.effect()
    if effect is None or not effect.before:
        effect = Effect(before=route, after=route)
    made = after_typing(race.task, effect.before, typed) if (typed := _squares(text, race.task.board)) else None
    if made and made.outcome is Outcome.SOLVED:
        return posts.end_won(request, replace(race, post=event.reply_to), event.sender, made.route)
    if made and not is_wrong(made) and effect.after == route:
        store.races.set_route(race, event.sender.id, made.route)
        effect = replace(effect, after=made.route)
    request.set_effect(effect)
    return [] if made and not is_wrong(made) else doubt


@OnReply(posts.AnotherRace)
def pass_over_late_route(_: Request, __: posts.AnotherRace, ___: str) -> Replies:
    """Keeps silent at a reply to a race that has ended. Those who were still typing would each cost a message."""
    return []


def _race(request: Request, payload: posts.RaceSquare) -> Race | None:
    """The race that a key belongs to, unless it has been erased or is another chat's."""
    race = request.store.races.with_id(payload.race)
    return race if race and race.chat.id == request.chat.id else None


def _squares(text: str, board: Board) -> Route:
    """The squares of a reply, which may stand among other words. Empty if they cannot be read."""
    with suppress(Mistake):
        return read_moves_among_words(text, board)
    return ()


def _toast(words: Words, task: Task, made: Attempt) -> str:
    """The racer's route, under the verdict on it if there is one. It never says how long the shortest route is."""
    route = recent_moves(task.board, made.route)
    if made.wrong_move:
        return lines(f"❌ {wrong_move_text(words, task.board, made.wrong_move)}", route)
    if made.outcome is Outcome.UNDER_WAY:
        return route if len(made.route) > 1 else words("race.on-start", start=route)
    return lines(words("race.you-won" if made.outcome is Outcome.SOLVED else "race.too-long"), route)
