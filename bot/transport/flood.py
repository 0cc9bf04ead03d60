"""Keeps one person from crowding out the others, and so keeps each chat's queue bounded."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

from cachetools import LRUCache

from bot.core.events import Action, Pressed
from bot.core.handlers import Handler
from bot.core.layout import STEP_LABELS

MOST_WAITING_IN_A_GROUP = 8
"""Commands of one person. At a group's 20 messages a minute, 8 replies, a warning and 30 pupils take two minutes."""
MOST_WAITING_IN_PRIVATE = 30
MOST_WAITING_REDRAWS = 200
MOST_WAITING_IN_A_CHAT = 500
BURST = 60
"""Seconds. Commands that were sent further apart have piled up because the bot was down, and are no flood."""
QUIET = 5
"""Seconds of silence that end a flood."""
TOLD_FOR = 300
DOUBLE_TAP = 1
STRAY_TAP = 0.6
"""Seconds. Nobody reads new buttons and chooses one of them sooner."""
PEOPLE_REMEMBERED = 5000


class Admission(Enum):
    ADMITTED = auto()
    WARNED = auto()
    """Turned away, and to be told so. A tap always is, since a toast costs nothing."""
    IGNORED = auto()


@dataclass
class Visitor:
    flooded_at: float = -inf
    flood_date: float = -inf
    """By the message's own date, since a backlog arrives all at once."""
    press: Pressed | None = None
    """Their last tap, unless they have typed since."""
    pressed_at: float = -inf
    buttons: Mapping[str, str] = field(default_factory=dict)
    """Those that its message had at that moment."""
    may_have_posted: bool = False
    newest_pressed: int = 0
    """The id of the newest message on which a tap of theirs has counted."""


class FloodGuard:
    def __init__(self) -> None:
        self._waiting: dict[tuple[int, int, bool], list[Action]] = {}
        self._in_chat: Counter[tuple[int, bool]] = Counter()
        """By chat, with redraws counted apart, so that a long queue of answers turns no taps away."""
        self._visitors: LRUCache[tuple[int, int], Visitor] = LRUCache(PEOPLE_REMEMBERED)

    def admit(self, event: Action, buttons: Mapping[str, str], handler: Handler, now: float) -> Admission:
        """Decides whether to answer an event. Call `release` when an admitted one has been answered."""
        visitor = self._visitors.setdefault((event.chat.id, event.sender.id), Visitor())
        if not isinstance(event, Pressed):
            visitor.press = None  # Nobody types between the halves of a double tap.
        elif _is_stray_tap(visitor, event, buttons, now):
            return Admission.WARNED
        else:
            is_repeat = _is_repeat(visitor, event, now)
            visitor.press, visitor.pressed_at, visitor.buttons = event, now, buttons
            visitor.may_have_posted = not handler.redraws
            if is_repeat and not handler.redraws:
                return Admission.WARNED
        is_flooding = not handler.redraws and max(now - visitor.flooded_at, event.date - visitor.flood_date) < QUIET
        if is_flooding or self._is_full(event, handler):
            was_told = now - visitor.flooded_at < TOLD_FOR
            visitor.flooded_at, visitor.flood_date = now, event.date
            return Admission.IGNORED if was_told and not isinstance(event, Pressed) else Admission.WARNED
        if isinstance(event, Pressed):
            visitor.newest_pressed = max(visitor.newest_pressed, event.message_id)
        self._waiting.setdefault(_queue(event, handler), []).append(event)
        self._in_chat[event.chat.id, handler.redraws] += 1
        return Admission.ADMITTED

    def release(self, event: Action, handler: Handler) -> None:
        self._waiting[_queue(event, handler)].remove(event)
        if not self._waiting[_queue(event, handler)]:
            del self._waiting[_queue(event, handler)]
        self._in_chat[event.chat.id, handler.redraws] -= 1
        if not self._in_chat[event.chat.id, handler.redraws]:
            del self._in_chat[event.chat.id, handler.redraws]

    def _is_full(self, event: Action, handler: Handler) -> bool:
        commands = MOST_WAITING_IN_A_GROUP if event.chat.is_group else MOST_WAITING_IN_PRIVATE
        burst = sum(event.date - earlier.date < BURST for earlier in self._waiting.get(_queue(event, handler), ()))
        most = MOST_WAITING_REDRAWS if handler.redraws else commands
        return burst >= most or self._in_chat[event.chat.id, handler.redraws] >= MOST_WAITING_IN_A_CHAT


def _queue(event: Action, handler: Handler) -> tuple[int, int, bool]:
    return event.chat.id, event.sender.id, handler.redraws


def _is_stray_tap(visitor: Visitor, event: Pressed, buttons: Mapping[str, str], now: float) -> bool:
    """Whether it is the second half of a double tap, which landed on a button that the first half brought up."""
    if not visitor.press or now - visitor.pressed_at >= STRAY_TAP or buttons.get(event.data) in STEP_LABELS:
        return False
    if event.message_id == visitor.press.message_id:
        return event.data in buttons and event.data not in visitor.buttons
    return visitor.may_have_posted and event.message_id > visitor.newest_pressed


def _is_repeat(visitor: Visitor, event: Pressed, now: float) -> bool:
    """Whether it is the second half of a double tap on one button."""
    last = visitor.press and (visitor.press.message_id, visitor.press.data)
    return last == (event.message_id, event.data) and now - visitor.pressed_at < DOUBLE_TAP
