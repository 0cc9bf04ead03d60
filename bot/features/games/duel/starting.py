"""How a duel begins: /duel, Join and Rematch."""

from dataclasses import replace

from bot.core.events import Typed
from bot.core.handlers import Menu, Tap
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.commands import WordsCommand
from bot.dialogue.group_games import guard_game
from bot.domain.duels import NOBODY, Duel, Stage
from bot.domain.opponent import choose_start
from bot.domain.people import Person
from bot.domain.questions import Level, Question
from bot.features.games.duel import buttons, moving, view
from bot.features.games.duel.buttons import Join, Rematch, duel_of, seat, tapped
from bot.reading.duels import read_duel
from bot.storage.conversations import Effect
from bot.storage.duels import MINUTES_IN_A_GROUP
from solver import Square


@WordsCommand(
    buttons.NAME,
    page="main",
    menu=Menu.ALL,
    example="5x5",
    is_game=True,
    has_button=True,
    ignores_edits=True,
    takes_replied_person=True,
)
def start(request: Request, text: str) -> Replies:
    """Begins a duel: in private against the bot, and in a group as a challenge. The sender moves first."""
    guard_game(request)
    if "@" in text:
        raise request.refusal("duel.no-mention")
    question, level = read_duel(text)
    route = (_start_of(request, question),)
    duel = Duel(request.chat, request.words.language, question.board, route, (request.sender, NOBODY), Stage.PLAYING)
    if request.chat.is_group:
        request.set_effect(Effect())
        duel = replace(duel, players=(request.sender, _challenged(request)), stage=Stage.WAITING)
        return _challenge(request, duel, request.words("duel.no-level-here") if level else "")
    unnamed = Person(request.sender.id)  # Nobody else sees this duel, so it needs no name.
    duel = replace(duel, players=(unnamed, NOBODY), level=level or Level.EASY, is_start_named=bool(question.squares))
    return view.post(request, moving.save(request.store, duel))


def _start_of(request: Request, question: Question) -> Square:
    """The start that was named, or else one from which the first mover can win. Raises RefusalError."""
    board = question.board
    if question.is_from_fen or board.pieces:
        raise request.refusal("duel.no-pieces")
    for named in question.squares:
        if not board.moves(named):
            raise request.refusal("duel.no-move-from", square=board.name(named))
        return named
    if (chosen := choose_start(board, 0, moving.seeded_random(request))) is None:
        raise request.refusal("duel.no-move-anywhere")
    return chosen


def _challenged(request: Request) -> Person:
    """The person whose message the command replies to, or else nobody in particular."""
    replied = request.event.replied_person if isinstance(request.event, Typed) else None
    return replied or NOBODY


def _running(request: Request) -> Duel | None:
    return next((duel for duel in request.store.duels.running_in(request.chat.id) if duel.chat == request.chat), None)


def _challenge(request: Request, duel: Duel, note: str) -> Replies:
    """Posts a challenge. It replaces the sender's own that waits. Whoever is playing a duel is shown that again."""
    withdrawn: Replies = []
    if running := _running(request):
        own_seat = running.seat_of(request.sender.id)
        if running.stage is Stage.PLAYING and own_seat is not None:
            return view.post(request, running, request.quoted, request.words("duel.finish-this"))
        if own_seat != running.challenger:
            raise request.refusal("duel.busy", minutes=MINUTES_IN_A_GROUP)
        withdrawn = view.redraw(request, moving.save(request.store, running.given_up_by(running.challenger)))
    return view.post(request, moving.save(request.store, duel), request.quoted, note) + withdrawn


@Tap(Join, redraws=True)
def press_join(request: Request, payload: Join) -> Replies:
    duel = tapped(request, payload)
    if duel.is_over:
        return moving.too_late(request, duel)
    guard_game(request)
    own_seat, awaited = duel.seat_of(request.sender.id), duel.players[1 - duel.challenger]
    if duel.stage is Stage.PLAYING:
        raise request.refusal("duel.seats-taken" if own_seat is None else "duel.already-in")
    if own_seat == duel.challenger:
        raise request.refusal("duel.your-own")
    if own_seat is None and awaited != NOBODY:
        raise request.refusal("duel.for-another", name=awaited.name)
    return _join(request, duel)


def _join(request: Request, duel: Duel) -> Replies:
    duel = moving.save(request.store, duel.joined_by(request.sender))
    toast = request.toast("duel.joined-first" if duel.challenger else "duel.joined-second")
    return [toast, *view.redraw(request, duel)]


@Tap(Rematch)
def press_rematch(request: Request, payload: Rematch) -> Replies:
    return rematch(request, duel_of(request, payload))


def rematch(request: Request, old: Duel) -> Replies:
    """Begins the duel again, in a new message, with the first move swapped."""
    guard_game(request)
    own_seat, (first, second) = 1 - seat(request, old), old.players
    duel = replace(old, route=old.route[:1], players=(second, first), challenger=own_seat, loser=None, message=None)
    if old.chat.is_group:
        return _offer_rematch(request, replace(duel, id=0, stage=Stage.WAITING))
    start = None if old.is_start_named else choose_start(old.board, own_seat, moving.seeded_random(request))
    duel = replace(duel, id=0, stage=Stage.PLAYING, route=duel.route if start is None else (start,))
    return view.post(request, moving.save(request.store, moving.with_bots_move(request, duel)))


def _offer_rematch(request: Request, duel: Duel) -> Replies:
    """Asks the other player. If they have asked first, this is the consent."""
    offered = request.toast("duel.rematch-offered")
    if (running := _running(request)) is None:
        return [offered, *view.post(request, moving.save(request.store, duel))]
    if running.stage is not Stage.WAITING or _terms(running) != _terms(duel):
        raise request.refusal("duel.busy", minutes=MINUTES_IN_A_GROUP)
    return [offered] if running.challenger == duel.challenger else _join(request, running)


def _terms(duel: Duel) -> object:
    return duel.board, duel.route, [player.id for player in duel.players]
