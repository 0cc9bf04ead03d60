"""Boards in a private chat that are no exercises, such as a duel's. One may be in front, as an exercise may."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from bot.core.buttons import Button
from bot.core.events import Typed
from bot.core.feature import Declaration
from bot.core.handlers import read_payload
from bot.core.payloads import Payload, StaleButtonError
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.exercises import AFTERMATH, OnExercise
from bot.reading.wishes import Wish
from bot.storage.conversations import ExerciseId


class OtherBoard(ABC):
    """One such board as it stands, loaded for one request."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def has_move(self, text: str) -> bool:
        """Whether the text is a legal move here, or once it is over, a move that came too late."""

    @abstractmethod
    def play(self, text: str) -> Replies:
        """Plays the text as a move, or says why it is none."""

    @abstractmethod
    def grant(self, wish: Wish | None) -> Replies | None:
        """Answers a message with no squares. Returns None if that is not about this board."""

    @abstractmethod
    def resume_button(self) -> Button: ...


class OtherBoardSource(Declaration, ABC):
    """How a feature loads its boards. It puts one in front with `conversations.activate`, under this name."""

    name: str

    def names(self) -> Iterable[object]:
        return [self.name]

    def kind(self) -> type[Declaration]:
        return OtherBoardSource

    @abstractmethod
    def load(self, request: Request, number: int) -> OtherBoard | None: ...


@dataclass(frozen=True)
class OnOtherBoard(Payload):
    """The base of the buttons under such a board. A reply to a message with one is meant for that board."""

    source: ClassVar[str]
    number: int


def in_front(request: Request) -> OtherBoard | None:
    """The board that the sender used last, if it is no exercise, and is running or has just ended."""
    for latest in [] if request.chat.is_group else request.store.conversations.exercises(request.sender.id)[:1]:
        if latest.state == "open" or request.store.now() - latest.since < AFTERMATH:
            return _load(request, latest.exercise)
    return None


def addressed(request: Request, event: Typed) -> OtherBoard | None:
    """The board that a private message replies to, or else the one in front. An edit goes where its message went."""
    if request.chat.is_group:
        return None
    with suppress(StaleButtonError):
        _, payload = read_payload(request, event.about)
        if isinstance(payload, OnOtherBoard):
            return _load(request, ExerciseId(payload.source, payload.number))
        if isinstance(payload, OnExercise):
            return None
    if effect := request.effect():
        return _load(request, effect.exercise) if effect.exercise else None
    return None if event.is_edit else in_front(request)


def _load(request: Request, board: ExerciseId) -> OtherBoard | None:
    source = request.features.find(OtherBoardSource, board.source)  # type: ignore[type-abstract]
    return source.load(request, board.number) if source else None
