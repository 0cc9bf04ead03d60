"""Takes letters in and sees each through to its answer: chats side by side, each in order."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial

from bot.core.buttons import Verb, unpack
from bot.core.events import Action, Event, Pressed
from bot.core.replies import Content, Edit, Replies, Send, Toast
from bot.features.dispatch import Answers
from bot.features.relevance import label
from bot.storage import StorageError
from bot.storage.inbox import Received
from bot.transport.connection import Connection, delay
from bot.transport.flood import Entry, FloodGuard
from bot.transport.inbox import DurableInbox
from bot.transport.lookups import NotNowError
from bot.transport.outbox import Outbox, Outgoing, Spawn
from bot.transport.workers import Workers
from bot.wording import escape

log = logging.getLogger(__name__)

MOST_IN_HAND = 5000
"""Beyond this, intake waits and Telegram keeps the updates."""
MOST_CRASHES = 4
WAIT_FOR_A_TOAST = 0.5
WAIT_FOR_AN_ADMIN_CHECK = 3


@dataclass
class Case:
    received: Received
    entry: Entry
    opened_at: float
    toast: asyncio.Future[str] = field(default_factory=asyncio.Future)
    is_acknowledged: bool = False
    undelivered: int = 0


class Dispatcher:
    def __init__(self, connection: Connection, answers: Answers, spawn: Spawn) -> None:
        self._connection, self._answers, self._spawn = connection, answers, spawn
        self._suspects_turn = asyncio.Lock()
        self._inbox = DurableInbox(answers.store.inbox)
        self._outbox = Outbox(connection, spawn, self._replies_to)
        self._flood_guard = FloodGuard()
        self._workers = Workers(64)
        self._queues: dict[int, deque[Case]] = {}
        self._in_hand = 0

    def resume(self) -> None:
        """Takes up what the last run left unanswered."""
        for received in self._answers.store.inbox.unanswered():
            self._open(received)

    async def accept(self, letters: list[Received]) -> None:
        """Once this returns, Telegram may be told that they arrived."""
        await _until(lambda: self._in_hand < MOST_IN_HAND)
        for received in await self._inbox.add(letters) if letters else ():
            self._open(received)

    async def wind_down(self, seconds: float) -> None:
        """Answers what it can in half the time, and gives the other half to calls that are under way."""
        await _until(lambda: not self._in_hand, seconds / 2)
        self._outbox.close()
        await _until(lambda: not self._outbox.in_flight, seconds / 2)
        with suppress(StorageError):
            self._answers.store.inbox.pardon()

    def has_unread_from(self, moment: int) -> bool:
        """Whether something that a person sent by then has yet to be handled."""
        events = (case.received.event for queue in self._queues.values() for case in queue)
        return any(isinstance(event, Action) and event.date <= moment for event in events)

    def _open(self, received: Received) -> None:
        event, now = received.event, asyncio.get_running_loop().time()
        case = Case(received, self._flood_guard.admit(event, now) if isinstance(event, Action) else Entry.ADMITTED, now)
        self._in_hand += 1
        if isinstance(event, Pressed):
            self._spawn(self._acknowledge(event, case))
        if case.entry is not Entry.ADMITTED:
            self._spawn(self._handle(case))
            return
        if event.chat.id not in self._queues:
            self._queues[event.chat.id] = deque()
            self._spawn(self._serve(event.chat.id))
        self._queues[event.chat.id].append(case)

    async def _acknowledge(self, event: Pressed, case: Case) -> None:
        """Outside the chat's queue, so it waits only a moment for a toast."""
        press = unpack(event.data)
        is_for_admins = press is not None and press.verb in (Verb.SET, Verb.ZONE)
        await asyncio.wait([case.toast], timeout=WAIT_FOR_AN_ADMIN_CHECK if is_for_admins else WAIT_FOR_A_TOAST)
        case.is_acknowledged = True
        await self._outbox.sender.acknowledge(event.query_id, case.toast.result() if case.toast.done() else "")

    async def _serve(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        while queue:
            await self._handle(queue[0])
            queue.popleft()
        del self._queues[chat_id]

    async def _handle(self, case: Case) -> None:
        replies, chat = await self._replies(case), case.received.event.chat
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

    async def _replies(self, case: Case) -> Replies:
        received, failures = case.received, 0
        if case.entry is Entry.IGNORED:
            return []
        if case.entry is Entry.WARNED:
            return await self._workers.run(self._answers.notice, received.event, "problem.slow-down")
        while received.crashes < MOST_CRASHES and not self._connection.is_hopeless(failures):
            try:
                # Letters that were in hand at a crash go one at a time, so that only the guilty one is charged again.
                async with self._suspects_turn if received.crashes else nullcontext():
                    return await self._workers.run(self._work, received)
            except NotNowError as error:
                await asyncio.sleep(delay(error.cause, failures))
                failures += 1
        log.error("Set aside %s, which keeps failing.", label(received.event))
        return await self._workers.run(self._answers.notice, received.event, "problem.apology")

    def _work(self, received: Received) -> Replies:
        self._count_crash(received, +1)
        try:
            return self._replies_to(received.event)
        finally:
            self._count_crash(received, -1)

    def _count_crash(self, received: Received, change: int) -> None:
        if received.is_replay:
            with suppress(StorageError):
                self._answers.store.inbox.count_crash(received, change)

    def _replies_to(self, event: Event) -> Replies:
        try:
            return self._answers.to(event)
        except NotNowError:
            raise
        except StorageError as error:
            log.error("%s", error)
            return self._answers.notice(event, "problem.cannot-store")
        except Exception:
            log.exception("Failed to answer %s.", label(event))
            return self._answers.notice(event, "problem.apology")

    async def _delivered(self, case: Case, reply: Send | Edit) -> None:
        case.undelivered -= 1
        if not case.undelivered:
            await self._close(case)
        elif isinstance(reply, Send):
            await self._inbox.count_sent(case.received)

    async def _close(self, case: Case) -> None:
        event = case.received.event
        if case.entry is Entry.ADMITTED:
            log.info(
                "Answered %s in %.0f ms.", label(event), (asyncio.get_running_loop().time() - case.opened_at) * 1000
            )
            if isinstance(event, Action):
                self._flood_guard.release(event)
        await self._inbox.finish(case.received)
        self._in_hand -= 1


async def _until(condition: Callable[[], bool], seconds: float | None = None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110 - it seldom waits, and this is simpler than an event for each
                await asyncio.sleep(0.02)
