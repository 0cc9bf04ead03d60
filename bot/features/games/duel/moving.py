"""The moves of a duel, tapped or typed, the bot's answers to them, and giving up."""

from dataclasses import replace
from random import Random

from bot.core.events import Typed
from bot.core.handlers import Tap
from bot.core.payloads import require
from bot.core.replies import Replies, Toast
from bot.core.request import RefusalError, Request
from bot.domain.duels import NOBODY, Duel, Stage
from bot.domain.marking import first_wrong_move
from bot.domain.opponent import choose_move
from bot.features.games.duel import view
from bot.features.games.duel.buttons import NAME, GiveUp, Move, seat, tapped
from bot.reading import Mistake
from bot.reading.wishes import read_moves_among_words
from bot.storage import Store
from bot.storage.conversations import ExerciseId
from bot.wording import lines
from bot.wording.problems import mistake_text, wrong_move_text
from solver import Route, Square


def seeded_random(request: Request) -> Random:
    """The source of the bot's choices. The event is its seed, so a rerun chooses the same."""
    return Random(f"{request.chat.id}/{request.event.message_id}/{request.event.date}")


def save(store: Store, duel: Duel) -> Duel:
    """Stores a duel. In private it becomes the board that typed moves go to."""
    duel = store.duels.save(duel)
    if not duel.chat.is_group:
        store.conversations.activate(duel.chat.id, ExerciseId(NAME, duel.id))
        if duel.is_over:
            store.conversations.set_state(duel.chat.id, ExerciseId(NAME, duel.id), "ended")
    return duel


def with_bots_move(request: Request, duel: Duel) -> Duel:
    """The duel after the bot has moved, if it is the bot's turn."""
    if duel.level and not duel.is_over and duel.players[duel.turn] == NOBODY:
        random = Random(f"{seeded_random(request).random()}/{duel.route}")  # Two taps may share a message and a second.
        return duel.after(choose_move(duel.board, duel.route, duel.level, random))
    return duel


def play(request: Request, duel: Duel, move: Square) -> Duel:
    """Makes and stores a legal move, and the bot's answer."""
    return save(request.store, with_bots_move(request, duel.after(move)))


def require_turn(request: Request, duel: Duel) -> None:
    """Raises RefusalError unless it is the sender's turn."""
    if seat(request, duel) != duel.turn or duel.stage is not Stage.PLAYING:
        raise request.refusal("duel.not-your-turn")


@Tap(Move, redraws=True)
def press_move(request: Request, payload: Move) -> Replies:
    """Makes a move. A group's redraw may have to wait, so there a toast confirms it at once."""
    duel = tapped(request, payload)
    if duel.is_over:
        return too_late(request, duel)
    require_turn(request, duel)
    if payload.so_far != len(duel.route):
        return [_out_of_date(request, duel), *view.redraw(request, duel)]
    require(payload.square in duel.moves)
    toasts = [request.toast("duel.moved", square=duel.board.name(payload.square))] if duel.chat.is_group else []
    return [*toasts, *view.redraw(request, play(request, duel, payload.square))]


def _out_of_date(request: Request, duel: Duel) -> Toast:
    """Answers a tap on an old picture. A group's new one may have to wait, so there it says how to move without it."""
    if not duel.chat.is_group:
        return request.toast("duel.old-picture")
    name = duel.board.name
    return request.toast("duel.picture-coming", square=name(duel.route[-1]), moves=", ".join(map(name, duel.moves)))


@Tap(GiveUp, redraws=True)
def press_give_up(request: Request, payload: GiveUp) -> Replies:
    duel = tapped(request, payload)
    if duel.is_over:
        return too_late(request, duel)
    duel = save(request.store, duel.given_up_by(seat(request, duel)))
    return [request.toast("duel.gave-up" if duel.was_resigned else "duel.cancelled"), *view.redraw(request, duel)]


def too_late(request: Request, duel: Duel) -> Replies:
    """Answers a tap on a duel that is over. A private chat may hold older pictures of it, so that one is redrawn."""
    return [request.toast("duel.is-over"), *([] if duel.chat.is_group else view.redraw(request, duel))]


def typed_squares(duel: Duel, text: str) -> Route:
    """The squares in the text, less the knight's own if they begin with it. Raises Mistake."""
    squares = read_moves_among_words(text, duel.board)
    return squares[1:] if squares[1:] and squares[0] == duel.route[-1] else squares


def typed_move(request: Request, duel: Duel, text: str) -> Square:
    """The one legal move that the text names. Raises RefusalError, with the reason, if it names none."""
    words = request.words
    prompt = words("duel.type-one", square=duel.board.name(duel.route[-1]))
    try:
        squares = typed_squares(duel, text)
    except Mistake as mistake:
        raise RefusalError(lines(mistake_text(words, mistake), prompt)) from None
    if len(squares) != 1 or squares[0] == duel.route[-1]:
        raise RefusalError(prompt)
    if wrong := first_wrong_move(duel.board, duel.route + squares, once_each=True):
        raise RefusalError(lines(words("check.wrong"), wrong_move_text(words, duel.board, wrong)))
    return squares[0]


def reply_in_group(request: Request, duel: Duel, text: str) -> Replies:
    """Plays a reply from the player whose turn it is. Anything else is a remark to the group, and gets no answer."""
    assert isinstance(request.event, Typed)
    if duel.stage is not Stage.PLAYING or duel.seat_of(request.sender.id) != duel.turn or request.event.is_edit:
        return []
    duel = replace(duel, message=duel.message or request.event.reply_to)
    return view.redraw(request, play(request, duel, typed_move(request, duel, text)))
