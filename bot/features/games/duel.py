"""/duel: two players move one knight in turn, and whoever cannot move loses. In private, one of them is the bot."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.core.buttons import Button, keyboard
from bot.core.events import Pressed, Typed
from bot.core.handlers import Menu, OldButtons, Tap
from bot.core.payloads import Payload, StaleButtonError, pack, require
from bot.core.replies import Content, Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import engine, group_games
from bot.dialogue.commands import WordsCommand
from bot.dialogue.engine import Game, GameKind, Move, MoveResult, OnGame
from bot.dialogue.group_games import GamePosts, guard_game
from bot.dialogue.square_keys import move_rows
from bot.domain.codes import decode, encode_route
from bot.domain.duels import NOBODY, Chance, Duel, Seat, Stage, last_chance
from bot.domain.marking import first_wrong_move
from bot.domain.opponent import choose_move, choose_start, secret_position
from bot.domain.people import Chat, Person
from bot.domain.questions import Level, Question
from bot.domain.tasks import Outcome
from bot.reading.duels import read_duel
from bot.reading.intents import Intent, read_intent
from bot.storage import Store
from bot.storage.conversations import Effect, GameId
from bot.storage.database import DAY
from bot.storage.posts import Post
from bot.wording import Words, lines, plain
from bot.wording.problems import wrong_move_text
from bot.wording.routes import position, recent_moves
from renderer import DuelPicture, PairingPicture
from solver import Board, Route, Square
from solver.duel import pairing, winning_moves

NAME = "duel"
MINUTES_IN_A_GROUP = 5
"""How long a group's duel waits to be joined, and then for each move. One in private waits for a day."""
_NEXT_LEVEL = {Level.EASY: Level.MEDIUM, Level.MEDIUM: Level.HARD}
_MARKS = ("🔵", "🟨")
"""Of each seat's squares, as the picture draws them."""


def duel_in(post: Post) -> Duel:
    state, (first, second) = post.state, post.people
    (question, route), level = decode(state["position"]), state["level"] and Level(state["level"])
    details = (level, state["challenger"], bool(state["is_start_named"]), state["loser"])
    return Duel(question.board, route, (first, second), Stage(state["stage"]), *details)


def _holding(post: Post, duel: Duel) -> Post:
    state = {name: getattr(duel, name) for name in ("stage", "level", "challenger", "is_start_named", "loser")}
    return replace(post, state=state | {"position": encode_route(duel.board, duel.route)}, people=duel.players)


@dataclass(frozen=True)
class DuelGame(Game):
    post: Post

    can_undo = False

    @cached_property
    def duel(self) -> Duel:
        return duel_in(self.post)

    @property
    def board(self) -> Board:
        return self.duel.board

    @property
    def route(self) -> Route:
        return self.duel.route

    @property
    def moves(self) -> list[Square]:
        return self.duel.moves

    @property
    def is_over(self) -> bool:
        return self.duel.is_over

    @property
    def seat(self) -> Seat:
        """The sender's seat. Raises RefusalError if they have none."""
        if (seat := self.duel.seat_of(self.request.sender.id)) is None:
            raise self.request.refusal("duel.not-yours")
        return seat

    def now(self, duel: Duel) -> "DuelGame":
        return replace(self, post=_holding(self.post, duel))

    def objection(self) -> str:
        if (seat := self.duel.seat_of(self.request.sender.id)) is None:
            return "duel.not-yours"
        return "" if seat == self.duel.turn and self.duel.stage is Stage.PLAYING else "duel.not-your-turn"

    def squares_in(self, text: str) -> Route:
        squares = super().squares_in(text)
        return squares[1:] if squares[1:] and squares[0] == self.route[-1] else squares

    def is_move(self, squares: Route) -> bool:
        late = [(jump,) for square in self.route[-2:] for jump in self.board.jumps(square)]
        return squares in late if self.is_over else super().is_move(squares)

    def play(self, before: Route, squares: Route, *, is_counted: bool = False) -> MoveResult:
        words, board = self.request.words, self.board
        if len(squares) != 1 or squares[0] == self.route[-1]:
            return MoveResult(self, Outcome.WRONG_MOVE, words("duel.type-one", square=board.name(self.route[-1])))
        if wrong := first_wrong_move(board, self.route + squares, once_each=True):
            return MoveResult(
                self, Outcome.WRONG_MOVE, lines(words("check.wrong"), wrong_move_text(words, board, wrong))
            )
        duel = self.duel.after(squares[0])
        outcome = Outcome.SOLVED if duel.is_over else Outcome.UNDER_WAY
        return MoveResult(self.now(_with_bots_move(self.request, duel)), outcome)

    def save(self) -> Replies:
        group_games.save(self.request, self.post, is_over=self.is_over)
        return []

    def show(self, note: str = "") -> Replies:
        return group_games.send(self.request, self.post, self.request.quoted, note)

    def show_turn(self, turn: MoveResult) -> Replies:
        """A group's redraw may have to wait, so there a toast confirms a tap at once."""
        request, is_tap = self.request, isinstance(self.request.event, Pressed)
        if not request.chat.is_group:
            return self.redraw() if is_tap else self.show(turn.note)
        if turn.note:
            return request.say(turn.note)
        toasts = [request.toast("duel.moved", square=self.board.name(self.route[-1]))] if is_tap else []
        return [*toasts, *self.redraw()]

    def redraw(self) -> Replies:
        return group_games.redraw(self.request, self.post)

    def decline(self) -> Replies:
        request, name, in_group = self.request, self.board.name, self.request.chat.is_group
        if not isinstance(request.event, Pressed):
            rematch = request.button("duel.button-rematch", Rematch(*self.id))
            return request.say(request.words("duel.is-over"), keyboard([rematch]))
        if self.is_over:  # A private chat may hold older pictures of it.
            return [request.toast("duel.is-over"), *([] if in_group else self.redraw())]
        key = "duel.picture-coming" if in_group else "duel.old-picture"
        return [request.toast(key, square=name(self.route[-1]), moves=", ".join(map(name, self.moves))), *self.redraw()]

    def ask_for_moves(self, mistake: str) -> Replies:
        prompt = self.request.words("duel.type-one", square=self.board.name(self.route[-1]))
        return self.show_turn(MoveResult(self, Outcome.WRONG_MOVE, lines(mistake, prompt)))

    def answer(self, intent: Intent) -> Replies | None:
        request = self.request
        if self.is_over:
            return _rematch(self) if intent is Intent.RESTART else None
        if intent in (Intent.GIVE_UP, Intent.LEAVE):
            return _saved(self.now(self.duel.given_up_by(self.seat))).show()
        if intent in (Intent.HINT, Intent.ANSWER, Intent.UNDO, Intent.RESTART):
            return engine.begin(request, self.id, request.words("duel.no-help"))
        if intent in (Intent.CONTINUE, Intent.NEXT):
            return engine.begin(request, self.id, _rules(request.words, self.duel) if len(self.route) > 2 else "")
        return None


class Duels(GameKind):
    name = NAME

    def game(self, request: Request, number: int) -> DuelGame | None:
        post = group_games.find(request, NAME, number)
        return DuelGame(request, GameId(NAME, number), post) if post else None


class DuelPosts(GamePosts):
    name = NAME
    follows_group = True

    def seconds(self, chat: Chat) -> int:
        return MINUTES_IN_A_GROUP * 60 if chat.is_group else DAY

    def view(self, store: Store, words: Words, post: Post) -> Content:
        duel = duel_in(post)
        view = {Stage.WAITING: _invitation, Stage.PLAYING: _turn, Stage.DECIDED: _result}.get(duel.stage)
        return view(words, duel, post.id) if view else _undecided(words, duel)

    def cut_short(self, store: Store, post: Post, *, is_late: bool) -> Post:
        store.conversations.set_state(post.chat.id, GameId(NAME, post.id), "ended")
        duel = duel_in(post)
        return _holding(post, duel.out_of_time() if is_late else replace(duel, stage=Stage.CANCELLED))


DUELS, POSTS = Duels(), DuelPosts()
OLD_BUTTONS = OldButtons(
    {"duel-move|{}|{}|{}": "move|duel|{}|{}|{}", "duel-open|{}": "open|duel|{}", "duel-again|{}": "rematch|duel|{}"}
)


def _existing(request: Request, number: int) -> DuelGame:
    if (game := DUELS.game(request, number)) is None:
        raise StaleButtonError
    return game


def _saved(game: DuelGame) -> DuelGame:
    engine.save(game)
    return game


def _new(request: Request, duel: Duel) -> DuelGame:
    post = _holding(Post(NAME, request.chat, request.words.language, {}), _with_bots_move(request, duel))
    post = group_games.save(request, post)
    return _saved(DuelGame(request, GameId(NAME, post.id), post))


def _running(request: Request) -> DuelGame | None:
    post = group_games.running(request, NAME)
    return DuelGame(request, GameId(NAME, post.id), post) if post else None


def _seeded_random(request: Request) -> Random:
    """The source of the bot's choices. The event is its seed, so a rerun chooses the same."""
    return Random(f"{request.chat.id}/{request.event.message_id}/{request.event.date}")


def _with_bots_move(request: Request, duel: Duel) -> Duel:
    """The duel after the bot has moved, if it is the bot's turn."""
    if duel.level and not duel.is_over and duel.players[duel.turn] == NOBODY:
        random = Random(f"{_seeded_random(request).random()}/{duel.route}")  # Two taps may share a message and a date.
        return duel.after(choose_move(duel.board, duel.route, duel.level, random))
    return duel


@WordsCommand(
    NAME,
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
    if request.chat.is_group and read_intent(text) is Intent.LEAVE:
        return group_games.stop(request, NAME)
    guard_game(request)
    if "@" in text:
        raise request.refusal("duel.no-mention")
    question, level = read_duel(text)
    duel = Duel(question.board, (_start_of(request, question),), (request.sender, NOBODY), Stage.PLAYING)
    if request.chat.is_group:
        request.set_effect(Effect())
        replied = request.event.replied_person if isinstance(request.event, Typed) else None
        duel = replace(duel, players=(request.sender, replied or NOBODY), stage=Stage.WAITING)
        return _challenge(request, duel, request.words("duel.no-level-here") if level else "")
    unnamed = Person(request.sender.id)  # Nobody else sees this duel, so it needs no name.
    duel = replace(duel, players=(unnamed, NOBODY), level=level or Level.EASY, is_start_named=bool(question.squares))
    return _new(request, duel).show()


def _start_of(request: Request, question: Question) -> Square:
    """The start that was named, or else one from which the first mover can win. Raises RefusalError."""
    board = question.board
    if question.is_from_fen or board.pieces:
        raise request.refusal("duel.no-pieces")
    for named in question.squares:
        if not board.moves(named):
            raise request.refusal("duel.no-move-from", square=board.name(named))
        return named
    if (chosen := choose_start(board, 0, _seeded_random(request))) is None:
        raise request.refusal("duel.no-move-anywhere")
    return chosen


def _challenge(request: Request, duel: Duel, note: str) -> Replies:
    """Posts a challenge. It replaces the sender's own that waits. Whoever is playing a duel is shown that again."""
    withdrawn: Replies = []
    if running := _running(request):
        own_seat = running.duel.seat_of(request.sender.id)
        if running.duel.stage is Stage.PLAYING and own_seat is not None:
            return running.show(request.words("duel.finish-this"))
        if own_seat != running.duel.challenger:
            raise _busy(running)
        withdrawn = group_games.end(request, running.post)
    return _new(request, duel).show(note) + withdrawn


def _busy(game: DuelGame) -> RefusalError:
    text = game.request.words("duel.busy", minutes=MINUTES_IN_A_GROUP)
    return RefusalError(text, group_games.end_button(game.request, game.post))


class Join(Payload, verb="duel-join"):
    number: int


@Tap(Join, redraws=True)
def _press_join(request: Request, payload: Join) -> Replies:
    game = _existing(request, payload.number)
    if (duel := game.duel).is_over:
        return game.decline()
    guard_game(request)
    own_seat, awaited = duel.seat_of(request.sender.id), duel.players[1 - duel.challenger]
    if duel.stage is Stage.PLAYING:
        raise request.refusal("duel.seats-taken" if own_seat is None else "duel.already-in")
    if own_seat == duel.challenger:
        raise request.refusal("duel.your-own")
    if own_seat is None and awaited != NOBODY:
        raise request.refusal("duel.for-another", name=awaited.name)
    return _join(game)


def _join(game: DuelGame) -> Replies:
    request, game = game.request, _saved(game.now(game.duel.joined_by(game.request.sender)))
    return [request.toast("duel.joined-first" if game.duel.challenger else "duel.joined-second"), *game.redraw()]


class GiveUp(Payload, verb="duel-quit"):
    number: int


@Tap(GiveUp, redraws=True)
def _press_give_up(request: Request, payload: GiveUp) -> Replies:
    game = _existing(request, payload.number)
    if game.is_over:
        return game.decline()
    game = _saved(game.now(game.duel.given_up_by(game.seat)))
    return [request.toast("duel.gave-up" if game.duel.was_resigned else "duel.cancelled"), *game.redraw()]


class Rematch(OnGame, verb="rematch"):
    pass


@Tap(Rematch)
def _press_rematch(request: Request, payload: Rematch) -> Replies:
    return _rematch(_existing(request, payload.number))


def _rematch(game: DuelGame) -> Replies:
    """Begins the duel again, in a new message, with the first move swapped. In a group, the other must agree."""
    request, old = game.request, game.duel
    guard_game(request)
    duel = replace(old, route=old.route[:1], players=old.players[::-1], challenger=1 - game.seat, loser=None)
    if not request.chat.is_group:
        return _against_the_bot(request, duel)
    asked = request.toast("duel.rematch-offered")
    if (running := _running(request)) is None:
        return [asked, *group_games.send(request, _new(request, replace(duel, stage=Stage.WAITING)).post)]
    if running.duel.stage is not Stage.WAITING or _terms(running.duel) != _terms(duel):
        raise _busy(running)
    return [asked] if running.duel.challenger == duel.challenger else _join(running)


def _terms(duel: Duel) -> object:
    return duel.board, duel.route, [player.id for player in duel.players]


def _against_the_bot(request: Request, duel: Duel) -> Replies:
    """Begins a duel like an earlier one. Unless its start was named, it gets one from which the person can win."""
    start = None if duel.is_start_named else choose_start(duel.board, duel.challenger, _seeded_random(request))
    route = duel.route[:1] if start is None else (start,)
    return _new(request, replace(duel, route=route, stage=Stage.PLAYING, loser=None)).show()


class NextLevel(Payload, verb="duel-harder"):
    number: int


@Tap(NextLevel)
def _press_next_level(request: Request, payload: NextLevel) -> Replies:
    duel = _existing(request, payload.number).duel
    if duel.level not in _NEXT_LEVEL:
        raise StaleButtonError
    return _against_the_bot(request, replace(duel, level=_NEXT_LEVEL[duel.level]))


class Secret(Payload, verb="duel-secret"):
    number: int


@Tap(Secret)
def _press_secret(request: Request, payload: Secret) -> Replies:
    """Shows the pairs that the bot won by."""
    duel = _existing(request, payload.number).duel
    require(route := secret_position(duel))
    text = request.words("duel.secret", square=duel.board.name(route[-1]))
    rematch = request.button("duel.button-rematch", Rematch(NAME, payload.number), is_main=True)
    return request.say(text, keyboard([rematch]), PairingPicture(duel.board, route, pairing(duel.board, route)))


def _invitation(words: Words, duel: Duel, number: int) -> Content:
    awaited = duel.players[1 - duel.challenger]
    call = words("duel.call-anybody") if awaited == NOBODY else words("duel.call", name=awaited.name)
    text = lines(words("duel.title"), _players(words, duel), _rules(words, duel), call)
    join = _button(words, "duel.button-join", Join(number), is_main=True)
    return Content(text, keyboard([join], [_give_up(words, duel, number)]), DuelPicture(duel.board, duel.route))


def _turn(words: Words, duel: Duel, number: int) -> Content:
    board, route, mark = duel.board, duel.route, _MARKS[duel.turn]
    if duel.level:
        heading = " · ".join((words(f"duel.title-{duel.level}"), _players(words, duel)))
        prompt = words("duel.your-turn", mark=mark, square=board.name(route[-1]))
    else:
        heading = lines(words("duel.title"), _players(words, duel))
        prompt = words("duel.turn", mark=mark, name=duel.players[duel.turn].name)
    is_fresh = len(route) <= 2
    is_hopeless = is_fresh and duel.level and not winning_moves(board, route)
    text = lines(
        heading,
        _rules(words, duel) if is_fresh else "",
        words("duel.needs-my-slip") if is_hopeless else "",
        recent_moves(board, route) if len(route) > 1 else "",
        prompt,
    )
    moves = [Button(board.name(move), pack(Move(NAME, number, len(route), move))) for move in duel.moves]
    buttons = keyboard(*move_rows(board, moves), [_give_up(words, duel, number)])
    return Content(text, buttons, DuelPicture(board, route, tuple(duel.moves)))


def _result(words: Words, duel: Duel, number: int) -> Content:
    assert duel.loser is not None
    board, route, winner = duel.board, duel.route, 1 - duel.loser
    if duel.level:
        title = words("duel.i-won" if duel.is_won_by_bot else "duel.you-won")
    else:
        title = words("duel.won", name=duel.players[winner].name)
    chance = last_chance(board, route, duel.loser)
    how = words("duel.resigned" if duel.was_resigned else "duel.stuck", mark=_MARKS[duel.loser])
    text = lines(title, _players(words, duel), recent_moves(board, route), how, _analysis(words, duel, chance))
    buttons = [_button(words, "duel.button-rematch", Rematch(NAME, number), is_main=True)]
    if not duel.is_won_by_bot and duel.level in _NEXT_LEVEL:
        buttons.append(_button(words, "duel.button-harder", NextLevel(number)))
    if secret_position(duel):
        buttons.append(_button(words, "duel.button-secret", Secret(number)))
    scene = DuelPicture(board, route)
    if chance and _was_lost_by(duel, chance):
        scene = DuelPicture(board, route, losing_step=chance.step, winning_move=chance.move)
    return Content(text, keyboard(buttons), scene)


def _was_lost_by(duel: Duel, chance: Chance) -> bool:
    """Whether the loser's last chance was missed, and not still open when they resigned."""
    return chance.step < len(duel.route) and bool(winning_moves(duel.board, duel.route[: chance.step + 1]))


def _analysis(words: Words, duel: Duel, chance: Chance | None) -> str:
    """Says at which move the duel was lost, and what would have won."""
    assert duel.loser is not None
    name, mark = duel.board.name, _MARKS[duel.loser]
    if chance is None:
        return words("duel.lost-from-start", square=name(duel.route[0]), mark=_MARKS[1 - duel.loser])
    if _was_lost_by(duel, chance):
        origin, played = map(name, duel.route[chance.step - 1 : chance.step + 1])
        return words(
            "duel.lost-at", mark=mark, number=chance.step, origin=origin, square=played, better=name(chance.move)
        )
    if chance.step == len(duel.route):
        return words("duel.could-win-by", mark=mark, better=name(chance.move))
    return words("duel.could-win", mark=mark)


def _undecided(words: Words, duel: Duel) -> Content:
    if duel.stage is Stage.ABANDONED:
        why = words("duel.abandoned-for-a-day" if duel.level else "duel.abandoned", minutes=MINUTES_IN_A_GROUP)
    else:
        why = words(f"duel.{duel.stage}")
    return Content(lines(words("duel.title"), why), (), DuelPicture(duel.board, duel.route))


def _players(words: Words, duel: Duel) -> str:
    """Who has which squares."""
    if duel.level:
        return words("duel.you-and-me", yours=_MARKS[duel.challenger], mine=_MARKS[1 - duel.challenger])
    seats = zip(_MARKS, duel.players, strict=True)
    return lines(*(words("duel.player", mark=mark, name=player.name) for mark, player in seats if player != NOBODY))


def _rules(words: Words, duel: Duel) -> str:
    return lines(words("duel.rules", start=duel.board.name(duel.route[0])), position(words, duel.board))


def _give_up(words: Words, duel: Duel, number: int) -> Button:
    return _button(words, "duel.button-resign" if len(duel.route) > 1 else "button.cancel", GiveUp(number))


def _button(words: Words, key: str, payload: Payload, *, is_main: bool = False) -> Button:
    return Button(plain(words(key)), pack(payload), is_main=is_main)
