"""A post that ends by itself: a set, a race or a duel. Its kind is told how its sending went, and when time is up."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from bot.core.events import Delivered, Event
from bot.core.feature import Declaration
from bot.core.handlers import Listener, Timer
from bot.core.replies import Replies
from bot.core.request import Context
from bot.domain.people import Chat
from bot.storage import Store


class PostKind(Declaration, ABC):
    """What a kind of post supplies."""

    name: str
    """The `post_kind` of its messages and events, which are stored."""

    def names(self) -> Iterable[object]:
        return [self.name]

    def kind(self) -> type[Declaration]:
        return PostKind

    @abstractmethod
    def note_delivery(self, context: Context, event: Delivered) -> Replies:
        """Stores which message a post is, or drops one that Telegram refused."""

    @abstractmethod
    def overdue(self, store: Store) -> Iterable[tuple[Chat, int]]:
        """The chat and id of each post whose time is up."""

    @abstractmethod
    def end_if_overdue(self, context: Context, number: int) -> Replies:
        """Ends the post, unless it has ended or been given more time meanwhile."""


class TimeUp(Event, tag="TimeUp"):
    post_of: int
    post_kind: str = ""


@Listener(Delivered)
def _note_delivery(context: Context, event: Delivered) -> Replies:
    kind = context.features.find(PostKind, event.post_kind)  # type: ignore[type-abstract]
    return kind.note_delivery(context, event) if kind else []


@Timer()
def _overdue(context: Context) -> list[TimeUp]:
    kinds = context.features.all(PostKind)  # type: ignore[type-abstract]
    return [TimeUp(chat, number, kind.name) for kind in kinds for chat, number in kind.overdue(context.store)]


@Listener(TimeUp)
def _end(context: Context, event: TimeUp) -> Replies:
    kind = context.features.find(PostKind, event.post_kind)  # type: ignore[type-abstract]
    return kind.end_if_overdue(context, event.post_of) if kind else []
