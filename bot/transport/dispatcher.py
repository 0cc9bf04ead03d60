"""Sees each event through to its answer.

An event is first decided: its feature runs, on the one thread that has the database. Then its heavy work is done,
and then its replies are queued. One person's events in one chat are decided in order, and answered in order.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from telegram.error import TelegramError

from bot.core.events import Action, Event, Pressed
from bot.core.feature import Rules
from bot.core.replies import Content, Edit, Later, Replies, Send, Toast
from bot.core.request import Job, Need, NeedError
from bot.core.responder import Responder
from bot.storage import StorageError
from bot.transport.connection import PERMANENT, Connection, delay
from bot.transport.flood import Entry, FloodGuard
from bot.transport.inbox import Inbox, Received
from bot.transport.lookups import look_up
from bot.transport.outbox import Outbox, Outgoing, Spawn
from bot.transport.workers import Threads
from bot.wording import escape

log = logging.getLogger(__name__)

MOST_IN_HAND = 5000
"""Beyond this, intake waits and Telegram keeps the updates."""
MOST_CRASHES = 4
WAIT_FOR_A_TOAST = 0.5
WAIT_FOR_AN_ADMIN_CHECK = 3


@dataclass(eq=False)
class Case:
    """An event on its way."""

    received: Received
    rules: Rules
    entry: Entry
    opened_at: float
    known: dict[Need, Any] = field(default_factory=dict)
    decided: asyncio.Event = field(default_factory=asyncio.Event)
    queued: asyncio.Event = field(default_factory=asyncio.Event)
    toast: asyncio.Future[str] = field(default_factory=asyncio.Future)
    is_acknowledged: bool = False
    undelivered: int = 0

    @property
    def line(self) -> tuple[int, int]:
        event = self.received.event
        return event.chat.id, event.sender.id if isinstance(event, Action) else 0


class Dispatcher:
    def __init__(self, connection: Connection, responder: Responder, spawn: Spawn) -> None:
        self._connection, self._responder, self._spawn = connection, responder, spawn
        self.thread, self._workers = Threads(1), Threads(64)
        self.inbox = Inbox(responder.store, self.thread)
        self._outbox = Outbox(connection, spawn, self._hear)
        self._flood_guard = FloodGuard()
        self._suspects_turn = asyncio.Lock()
        self._last_in_line: dict[tuple[int, int], Case] = {}
        self._undecided: set[Case] = set()
        self._in_hand = 0

    async def store(self, batch: list[Received]) -> list[Received]:
        """Those that are news. Once this returns, Telegram may be told that they arrived."""
        await _until(lambda: self._in_hand < MOST_IN_HAND)
        return await self.inbox.add(batch)

    def open(self, batch: list[Received]) -> None:
        for received in batch:
            event, now = received.event, asyncio.get_running_loop().time()
            case = Case(received, Rules(), Entry.ADMITTED, now)
            if isinstance(event, Action):
                case.rules = self._responder.features.rules(event)
                case.entry = self._flood_guard.admit(event, case.rules, now)
            if isinstance(event, Pressed):
                self._spawn(self._acknowledge(event, case))
            self._in_hand += 1
            previous = None
            if case.entry is Entry.ADMITTED:
                previous, self._last_in_line[case.line] = self._last_in_line.get(case.line), case
                self._undecided.add(case)
            self._spawn(self._handle(case, previous))

    async def wind_down(self, seconds: float) -> None:
        """Answers what it can in half the time, and gives the other half to calls that are under way."""
        await _until(lambda: not self._in_hand, seconds / 2)
        self._outbox.close()
        await _until(lambda: not self._outbox.in_flight, seconds / 2)
        with suppress(StorageError):
            self._responder.store.inbox.pardon()

    def has_unread_from(self, moment: int) -> bool:
        """Whether something that a person sent by then has yet to be decided."""
        events = (case.received.event for case in self._undecided)
        return any(isinstance(event, Action) and event.date <= moment for event in events)

    async def _acknowledge(self, event: Pressed, case: Case) -> None:
        """Outside the person's line, so it waits only a moment for a toast."""
        await asyncio.wait([case.toast], timeout=WAIT_FOR_AN_ADMIN_CHECK if case.rules.for_admins else WAIT_FOR_A_TOAST)
        case.is_acknowledged = True
        await self._outbox.sender.acknowledge(event.query_id, case.toast.result() if case.toast.done() else "")

    async def _handle(self, case: Case, previous: Case | None) -> None:
        if previous:
            await previous.decided.wait()
        decision = await self._decide(case)
        case.decided.set()
        self._undecided.discard(case)
        replies: Replies = []
        for reply in decision:
            finish = partial(self._responder.finish, case.received.event, reply) if isinstance(reply, Later) else None
            replies += await self._run(case, finish) if finish else [reply]
        if previous:
            await previous.queued.wait()
        self._queue(case, replies)
        case.queued.set()
        if self._last_in_line.get(case.line) is case:
            del self._last_in_line[case.line]

    async def _decide(self, case: Case) -> Replies:
        received = case.received
        if case.entry is Entry.IGNORED:
            return []
        if received.replies is not None:
            return received.replies
        if case.entry is Entry.WARNED:
            return await self.thread.run(self._responder.notice, received.event, "problem.slow-down")
        return await self._run(case, partial(self._responder.answer, received.event, received.id, case.known))

    async def _run(self, case: Case, answer: Callable[[], Replies]) -> Replies:
        """Runs a feature again and again, fetching what it needs, until it has answered."""
        received, failures = case.received, 0
        while received.crashes < MOST_CRASHES and not self._connection.is_hopeless(failures):
            try:
                # Events that were in hand at a crash go one at a time, so that only the guilty one is charged again.
                async with self._suspects_turn if received.crashes else nullcontext():
                    return await self.thread.run(self._charged, received, answer)
            except NeedError as error:
                need = error.need
            try:
                case.known[need] = await self._fetch(need)
            except Exception as error:
                if isinstance(error, TelegramError) and not isinstance(error, PERMANENT):
                    await asyncio.sleep(delay(error, failures))
                    failures += 1
                else:
                    case.known[need] = error
        log.error("Set aside %s, which keeps failing.", self._responder.features.label(received.event))
        return await self.thread.run(self._responder.notice, received.event, "problem.apology")

    async def _fetch(self, need: Need) -> object:
        if isinstance(need, Job):
            return await self._workers.run(need.work, *need.arguments)
        return await look_up(self._connection.bot, need)

    def _charged(self, received: Received, answer: Callable[[], Replies]) -> Replies:
        def count_crash(change: int) -> None:
            if received.is_replay:
                with suppress(StorageError):
                    self._responder.store.inbox.count_crash(received.id, change)

        count_crash(+1)
        try:
            return answer()
        finally:
            count_crash(-1)

    def _queue(self, case: Case, replies: Replies) -> None:
        chat = case.received.event.chat
        toast = next((reply.text for reply in replies if isinstance(reply, Toast)), "")
        case.toast.set_result(toast)
        if toast and case.is_acknowledged and not chat.is_group:
            replies.append(Send(chat, Content(escape(toast))))
        unsent = [reply for reply in replies if isinstance(reply, Send)][case.received.sent :]
        outgoing: list[Send | Edit] = [*unsent, *(reply for reply in replies if isinstance(reply, Edit))]
        case.undelivered = len(outgoing)
        for reply in outgoing:
            self._outbox.put(Outgoing(reply, partial(self._delivered, case, reply)))
        if not outgoing:
            self._spawn(self._close(case))

    async def _hear(self, event: Event) -> None:
        """What a delivery has shown: that a post is up, or that its group has moved or has removed the bot."""
        for reply in await self.thread.run(self._responder.answer, event, None, {}):
            if isinstance(reply, Send | Edit):
                self._outbox.put(Outgoing(reply, partial(asyncio.sleep, 0)))

    async def _delivered(self, case: Case, reply: Send | Edit) -> None:
        case.undelivered -= 1
        if not case.undelivered:
            await self._close(case)
        elif isinstance(reply, Send):
            await self.inbox.count_sent(case.received)

    async def _close(self, case: Case) -> None:
        event = case.received.event
        if case.entry is Entry.ADMITTED:
            milliseconds = (asyncio.get_running_loop().time() - case.opened_at) * 1000
            log.info("Answered %s in %.0f ms.", self._responder.features.label(event), milliseconds)
            if isinstance(event, Action):
                self._flood_guard.release(event, case.rules)
        await self.inbox.finish(case.received)
        self._in_hand -= 1


async def _until(condition: Callable[[], bool], seconds: float | None = None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110 - it seldom waits, and this is simpler than an event for each
                await asyncio.sleep(0.02)
