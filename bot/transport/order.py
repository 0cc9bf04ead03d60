"""Which events wait for which. Nothing waits for an event of another club.

1. One person's events in one chat are decided in order, and answered in order. But one that waits for a worker steps
   aside, and so does a private one that Telegram keeps waiting.
2. A group's closing is decided after the earlier events of that group and its `Answerers`, so answers in time count.
3. A later answer waits for the closing, but no longer than `LONGEST_TURN_WAIT`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from bot.core.events import Action, Delivered, Event, Migrated, Pressed, Removed

LONGEST_TURN_WAIT = 5
"""Seconds for which an event may hold up other people's."""
QUICK_WORK = 0.25
"""Seconds from its arrival in which an event keeps its place even at a worker, so that quick answers stay in order."""

FindAnswerers = Callable[[set[int], list[Event]], Awaitable[Collection[int]]]
"""Given some groups and some private events, says whose events may be answers to those groups."""


@dataclass(eq=False)
class Turn:
    """One event's place in the order."""

    event: Event
    number: int
    arrived: float
    closes: bool
    chats: set[int]
    """Where it has a place: in its own chat, and in a group that it may close from elsewhere."""
    has_used_worker: bool = False
    may_be_passed: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once it is decided, or has stepped aside."""
    may_be_outrun: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once it is answered, or has stepped aside."""
    decided: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def step_aside(self) -> None:
        self.may_be_passed.set()
        self.may_be_outrun.set()

    @contextmanager
    def at_worker(self) -> Iterator[None]:
        """Wraps a wait for a worker."""
        self.has_used_worker, loop = True, asyncio.get_running_loop()
        timer = loop.call_at(max(self.arrived + QUICK_WORK, loop.time() + 0.001), self.step_aside)
        try:
            yield
        finally:
            timer.cancel()

    def note_lookup(self) -> None:
        """Notes that it waits for Telegram. In private it may not do so for long, since moves may be behind it."""
        if not self.event.chat.is_group:
            asyncio.get_running_loop().call_later(LONGEST_TURN_WAIT, self.step_aside)


class Order:
    def __init__(self, find_answerers: FindAnswerers) -> None:
        self._find_answerers = find_answerers
        self._count = 0
        self._unanswered: dict[int, list[Turn]] = {}
        """By chat, in order of arrival."""

    def join(self, event: Event, *, closes: int | None) -> Turn:
        """Gives the event its place. `closes` is the group in which it may close something, if any."""
        self._count += 1
        chats = _chats(event) | ({closes} if closes else set())
        turn = Turn(event, self._count, asyncio.get_running_loop().time(), bool(closes), chats)
        for chat in chats:
            self._unanswered.setdefault(chat, []).append(turn)
        return turn

    async def to_decide(self, turn: Turn, *, is_read_only: bool) -> None:
        """Waits until the event's handler may run."""
        if turn.closes:
            await self._to_close(turn)
        elif not is_read_only:  # What it stores must go to the group as it now is.
            await _pass(each for each in self._before(turn) if isinstance(each.event, Migrated | Removed))
        for earlier in self._in_line_before(turn):
            # A /reveal may be about the set that its sender has just asked for.
            await (earlier.decided if turn.closes and isinstance(turn.event, Action) else earlier.may_be_passed).wait()

    async def after_closings(self, turn: Turn, group: int) -> None:
        """Waits for the group's closings that came before this event."""
        await _pass(each for each in self._before(turn, [group]) if each.closes)

    async def to_answer(self, turn: Turn) -> None:
        """Waits until the event's replies may be queued."""
        # While it waits behind slow work, it must not make others wait for that too.
        timer = asyncio.get_running_loop().call_at(turn.arrived + QUICK_WORK, turn.may_be_outrun.set)
        for earlier in self._in_line_before(turn):
            stays_behind = turn.has_used_worker or _are_on_one_message(earlier.event, turn.event)
            await (earlier.answered if stays_behind else earlier.may_be_outrun).wait()
        timer.cancel()

    def note_decided(self, turn: Turn) -> None:
        turn.decided.set()
        turn.may_be_passed.set()

    def note_answered(self, turn: Turn) -> None:
        turn.answered.set()
        turn.may_be_outrun.set()
        for chat in turn.chats:
            self._unanswered[chat].remove(turn)
            if not self._unanswered[chat]:
                del self._unanswered[chat]

    async def _to_close(self, turn: Turn) -> None:
        await _pass(self._before(turn))
        private = [
            each
            for each in self._before(turn, self._unanswered)
            if not (each.event.chat.is_group or each.may_be_passed.is_set())
        ]
        answerers = await self._find_answerers(turn.chats, [each.event for each in private]) if private else ()
        for earlier in private:
            if earlier.event.chat.id in answerers:
                await earlier.may_be_passed.wait()

    def _before(self, turn: Turn, chats: Iterable[int] | None = None) -> list[Turn]:
        """The unanswered events that came before this one, in these chats or else in its own."""
        lists = (self._unanswered.get(chat, ()) for chat in chats or turn.chats)
        return [each for turns in lists for each in turns if each.number < turn.number]

    def _in_line_before(self, turn: Turn) -> list[Turn]:
        return [each for each in self._before(turn) if line_of(each.event) == line_of(turn.event)]


def line_of(event: Event) -> int:
    """The line that the event waits in: its sender's id. The bot's own events use 1 for `Delivered`, and else 0."""
    return event.sender.id if isinstance(event, Action) else int(isinstance(event, Delivered))


async def _pass(turns: Iterable[Turn]) -> None:
    """Waits until each may be passed, or has been in hand for `LONGEST_TURN_WAIT`."""
    for turn in turns:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(turn.arrived + LONGEST_TURN_WAIT):
                await turn.may_be_passed.wait()


def _chats(event: Event) -> set[int]:
    return {event.chat.id, event.old_id} if isinstance(event, Migrated) else {event.chat.id}


def _are_on_one_message(one: Event, other: Event) -> bool:
    return isinstance(one, Pressed) and isinstance(other, Pressed) and one.message_id == other.message_id
