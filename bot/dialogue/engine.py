"""Runs every game: a lesson, a puzzle, a tour, a duel or a race. A `Game` supplies only its rules and its view.

The engine takes tapped and typed moves, sees to turns, old buttons and edits, saves, and knows which games wait.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.buttons import Button
from bot.core.events import Typed
from bot.core.feature import Declaration
from bot.core.handlers import Tap, read_payload
from bot.core.payloads import Payload, StaleButtonError, require
from bot.core.replies import React, Replies
from bot.core.request import Request
from bot.domain.tasks import Outcome
from bot.reading import Mistake
from bot.reading.intents import Intent, read_moves_among_words
from bot.storage.conversations import Effect, GameId, Opened
from bot.wording.problems import mistake_text
from renderer import RoutePicture
from solver import Board, Route, Square

AFTERMATH = 60 * 60
"""Seconds for which a game that has ended still answers the moves that belong to it."""
_REACTIONS = {Outcome.SOLVED: "🎉", Outcome.UNDER_WAY: "👍"}
_DOUBT = "🤔"


@dataclass(frozen=True)
class MoveResult:
    """What a move led to. It is `SOLVED` if the mover has won."""

    game: "Game"
    outcome: Outcome
    note: str = ""
    scene: RoutePicture | None = None
    """What to draw in place of the game's usual picture."""


@dataclass(frozen=True)
class Game(ABC):
    """A game as it stands for the sender, loaded for one request."""

    request: Request
    id: GameId

    can_undo: ClassVar[bool] = True
    """If not, an edit of a message cannot replace the move that it made."""

    # Its rules.

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @property
    @abstractmethod
    def route(self) -> Route: ...

    @property
    @abstractmethod
    def moves(self) -> Collection[Square]:
        """The squares that have a button now."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    def objection(self) -> str:
        """Why the sender may not move now. It is empty if it is their turn."""
        return ""

    def squares_in(self, text: str) -> Route:
        """The squares of a text, as moves here. Empty if it has none, or asks about something else."""
        with suppress(Mistake):
            return read_moves_among_words(text, self.board)
        return ()

    def is_move(self, squares: Route) -> bool:
        """Whether these squares look like a move here, be it refused or too late."""
        return len(squares) == 1 and squares[0] in self.moves

    def takes(self, text: str) -> bool:
        return bool(squares := self.squares_in(text)) and self.is_move(squares)

    def following(self) -> "Game | None":
        """The game that waits once this one is won."""
        return None

    @abstractmethod
    def play(self, before: Route, squares: Route, *, is_counted: bool = False) -> MoveResult:
        """Plays squares after the route `before`. If `is_counted`, their message has counted as an attempt already."""

    @abstractmethod
    def save(self) -> Replies:
        """Stores it, and returns what others are to be told."""

    # Its view.

    @abstractmethod
    def show(self, note: str = "") -> Replies:
        """Shows it in a new message."""

    @abstractmethod
    def show_turn(self, turn: MoveResult) -> Replies:
        """Answers the move that has led to this game."""

    @abstractmethod
    def decline(self) -> Replies:
        """Answers a tap from another position, or any move once it is over."""

    @abstractmethod
    def ask_for_moves(self, mistake: str) -> Replies:
        """Answers a text whose squares could not be read."""

    def answer(self, intent: Intent) -> Replies | None:
        """Answers a word such as "hint". Returns None if it means nothing here."""
        return None


class GameKind(Declaration, ABC):
    """Loads the games of one kind."""

    name: str
    """Its id in button data and the database."""

    def names(self) -> Iterable[object]:
        return [self.name]

    def kind(self) -> type[Declaration]:
        return GameKind

    @abstractmethod
    def game(self, request: Request, number: int) -> Game | None:
        """The game with this number, or None if it cannot be played in this chat."""


def load(request: Request, game: GameId) -> Game | None:
    kind = request.features.find(GameKind, game.source)  # type: ignore[type-abstract]
    return kind.game(request, game.number) if kind else None


def existing(request: Request, game: GameId) -> Game:
    """The game that a button names. Raises StaleButtonError if there is none."""
    if (found := load(request, game)) is None:
        raise StaleButtonError
    return found


History = list[tuple[Opened, Game]]
"""The games of a private chat, the latest first."""


def history(request: Request) -> History:
    rows = [] if request.chat.is_group else request.store.conversations.games(request.sender.id)
    return [(row, game) for row in rows if (game := load(request, row.game))]


def latest(games: History) -> Game | None:
    """The game that was used last, unless it was left."""
    return next((game for row, game in games[:1] if row.state != "left"), None)


def in_front(games: History) -> Game | None:
    """The unfinished game whose board is the last thing that the bot sent."""
    return next((game for row, game in games[:1] if row.state == "open" and not (row.is_covered or game.is_over)), None)


def waiting(games: History, *, or_closed_unseen: bool = False) -> Iterator[Game]:
    """The games that are neither over nor left, the newest first. One that follows a game just won waits too."""
    left = {row.game for row, _ in games if row.state == "left" and row.since}
    for place, (row, game) in enumerate(games):
        is_recent = place == 0 or game.request.store.now() - row.since < AFTERMATH
        if row.state == "open" and (or_closed_unseen or not game.is_over):
            yield game
        elif is_recent and (following := game.following()) and following.id not in left and not following.is_over:
            yield following


def is_legal(game: Game, text: str) -> bool:
    return game.play(game.route, game.squares_in(text)).outcome is not Outcome.WRONG_MOVE


def bring_to_front(game: Game) -> None:
    """Notes that a private game's board is the last thing sent, and whether the person has seen it end."""
    if not game.request.chat.is_group:
        person, conversations = game.request.sender.id, game.request.store.conversations
        conversations.activate(person, game.id)
        if game.is_over:
            conversations.set_state(person, game.id, "ended")


def save(game: Game) -> Replies:
    bring_to_front(game)
    return game.save()


def begin(request: Request, game_id: GameId, note: str = "") -> Replies:
    """Shows a game in a new message, and brings it to the front unless it is over."""
    game = existing(request, game_id)
    if not game.is_over:
        bring_to_front(game)
    return game.show(note)


class OnGame(Payload):
    """The base of the buttons under a game. A reply to a message with such a button is a move there."""

    source: str
    number: int

    @property
    def game(self) -> GameId:
        return GameId(self.source, self.number)


def replied_to(request: Request, event: Typed) -> Game | None:
    with suppress(StaleButtonError):
        _, payload = read_payload(request, event.about)
        return load(request, payload.game) if isinstance(payload, OnGame) else None
    return None


class Resume(OnGame, verb="open"):
    pass


def resume_button(request: Request, game: GameId) -> Button:
    return request.button("button.resume", Resume(*game))


@Tap(Resume)
def _press_resume(request: Request, payload: Resume) -> Replies:
    require(not request.chat.is_group)
    return begin(request, payload.game)


class Move(OnGame, verb="move"):
    so_far: int | None
    """How many squares the route had when the button was made. None if the button serves any position."""
    square: Square


@Tap(Move, redraws=True)
def _press_move(request: Request, payload: Move) -> Replies:
    game = existing(request, payload.game)
    require(payload.square < game.board.area)
    if not game.is_over and (objection := game.objection()):
        raise request.refusal(objection)
    if game.is_over or payload.so_far not in (None, len(game.route)) or payload.square not in game.moves:
        return game.decline()
    return _make(game.play(game.route, (payload.square,)))


def type_moves(game: Game, text: str) -> Replies:
    """Plays typed moves. In a group they get a reaction, and those of an onlooker are a remark that gets nothing.

    An edited message is played in place of its first version. If more was played since, it counts only if it wins.
    """
    request, in_group = game.request, game.request.chat.is_group
    if game.is_over or game.objection():
        return [] if in_group else game.decline()
    effect = request.effect()
    if effect is None or effect.game != game.id:
        effect = Effect(game.id, game.route, game.route)
    if not (squares := game.squares_in(text)):
        request.set_effect(effect)
        return game.ask_for_moves(_mistake_in(game, text)) + (_react(request, _DOUBT) if in_group else [])
    turn = game.play(effect.before, squares, is_counted=effect.was_attempt)
    is_win = turn.outcome is Outcome.SOLVED
    if (effect.after != game.route and not is_win) or (effect.before != game.route and not game.can_undo):
        return [] if in_group else game.show(request.words("puzzle.moved-on"))
    was_attempt = effect.was_attempt or turn.outcome is not Outcome.UNDER_WAY
    request.set_effect(replace(effect, after=turn.game.route, was_attempt=was_attempt))
    return _make(turn) + (_react(request, _REACTIONS.get(turn.outcome, _DOUBT)) if in_group or is_win else [])


def _make(turn: MoveResult) -> Replies:
    news = save(turn.game)
    return turn.game.show_turn(turn) + news


def _mistake_in(game: Game, text: str) -> str:
    try:
        read_moves_among_words(text, game.board)
    except Mistake as mistake:
        return mistake_text(game.request.words, mistake)
    return ""


def _react(request: Request, emoji: str) -> Replies:
    return [React(request.chat, request.event.message_id, emoji)]
