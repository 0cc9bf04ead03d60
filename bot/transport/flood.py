"""Keeps one person from crowding out the others, and so keeps each chat's queue bounded."""

from collections import Counter, OrderedDict
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from bot.core.buttons import Verb, unpack
from bot.core.events import Action, Pressed
from bot.features.relevance import label

MOST_WAITING_IN_A_GROUP = 8
"""Commands of one person. These, the notice and a class of thirty fit in the 40 messages of two minutes."""
SEARCH_WEIGHT = 4
MOST_WAITING_IN_PRIVATE = 30
MOST_WAITING_REDRAWS = 200
MOST_WAITING_IN_A_CHAT = 500
BURST = 60
"""Seconds. Commands that were sent further apart have piled up because the bot was down, and are no flood."""
QUIET = 5
"""Seconds of silence that end a flood."""
TOLD_FOR = 300
DOUBLE_TAP = 1
PEOPLE_REMEMBERED = 5000

_POSTS_A_MESSAGE = (Verb.ASK, Verb.RUN, Verb.PICK, Verb.LEAVE)


class Entry(Enum):
    ADMITTED = auto()
    WARNED = auto()
    """Turned away, and to be told to slow down."""
    IGNORED = auto()


@dataclass
class Visitor:
    flooded_at: float = -inf
    flood_date: float = -inf
    """By the message's own date, since a backlog arrives all at once."""
    pressed: tuple[int, str] | None = None
    pressed_at: float = -inf


class FloodGuard:
    def __init__(self) -> None:
        self._waiting: dict[tuple[int, int, bool], list[Action]] = {}
        self._in_chat: Counter[int] = Counter()
        self._visitors: OrderedDict[tuple[int, int], Visitor] = OrderedDict()

    def admit(self, event: Action, now: float) -> Entry:
        """Call `release` when an admitted event has been answered."""
        visitor, is_redraw = self._visitor(event), _is_redraw(event)
        if isinstance(event, Pressed) and not is_redraw and _is_double_tap(visitor, event, now):
            return Entry.IGNORED
        is_flooding = not is_redraw and max(now - visitor.flooded_at, event.date - visitor.flood_date) < QUIET
        if is_flooding or self._is_full(event):
            was_told = now - visitor.flooded_at < TOLD_FOR
            visitor.flooded_at, visitor.flood_date = now, event.date
            return Entry.IGNORED if was_told else Entry.WARNED
        self._waiting.setdefault(_queue(event), []).append(event)
        self._in_chat[event.chat.id] += 1
        return Entry.ADMITTED

    def release(self, event: Action) -> None:
        self._waiting[_queue(event)].remove(event)
        if not self._waiting[_queue(event)]:
            del self._waiting[_queue(event)]
        self._in_chat[event.chat.id] -= 1
        if not self._in_chat[event.chat.id]:
            del self._in_chat[event.chat.id]

    def _is_full(self, event: Action) -> bool:
        commands = MOST_WAITING_IN_A_GROUP if event.chat.is_group else MOST_WAITING_IN_PRIVATE
        waiting = self._waiting.get(_queue(event), ())
        burst = sum(_weight(earlier) for earlier in waiting if event.date - earlier.date < BURST)
        most = MOST_WAITING_REDRAWS if _is_redraw(event) else commands
        return burst >= most or self._in_chat[event.chat.id] >= MOST_WAITING_IN_A_CHAT

    def _visitor(self, event: Action) -> Visitor:
        key = (event.chat.id, event.sender.id)
        visitor = self._visitors[key] = self._visitors.pop(key, Visitor())
        if len(self._visitors) > PEOPLE_REMEMBERED:
            self._visitors.popitem(last=False)
        return visitor


def _queue(event: Action) -> tuple[int, int, bool]:
    return event.chat.id, event.sender.id, _is_redraw(event)


def _weight(event: Action) -> int:
    """A search can take seconds, in which the rest of a group waits."""
    return SEARCH_WEIGHT if event.chat.is_group and label(event) == "/search" else 1


def _is_redraw(event: Action) -> bool:
    if not isinstance(event, Pressed):
        return False
    press = unpack(event.data)
    return press is None or press.verb not in _POSTS_A_MESSAGE


def _is_double_tap(visitor: Visitor, event: Pressed, now: float) -> bool:
    is_double = visitor.pressed == (event.message_id, event.data) and now - visitor.pressed_at < DOUBLE_TAP
    visitor.pressed, visitor.pressed_at = (event.message_id, event.data), now
    return is_double
