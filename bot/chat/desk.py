"""Takes letters in and sees each through to its answer: chats side by side, each in order."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.answers.dispatch import Answers
from bot.answers.relevance import label
from bot.chat.doorman import Doorman, Entry
from bot.chat.ledger import Ledger
from bot.chat.link import Link
from bot.chat.outbox import Outbox, Parcel, Spawn
from bot.chat.workers import Workers
from bot.events import Action, Event, Pressed
from bot.replies import Edit, Replies, Send, Toast
from bot.storage import StorageError
from bot.storage.inbox import Letter

log = logging.getLogger(__name__)

MOST_IN_HAND = 5000
"""Beyond this, intake waits and Telegram keeps the updates."""
WAIT_FOR_A_TOAST = 0.5


@dataclass
class Case:
    letter: Letter
    entry: Entry
    opened_at: float
    toast: asyncio.Future[str] = field(default_factory=asyncio.Future)
    undelivered: int = 0


class Desk:
    def __init__(self, link: Link, answers: Answers, spawn: Spawn) -> None:
        self._answers, self._spawn = answers, spawn
        self._ledger = Ledger(answers.store.inbox)
        self._outbox = Outbox(link, spawn, self._replies_to)
        self._doorman = Doorman()
        self._workers = Workers(64)
        self._queues: dict[int, deque[Case]] = {}
        self._in_hand = 0

    def resume(self) -> None:
        """Takes up what the last run left unanswered."""
        for letter in self._answers.store.inbox.unanswered():
            self._open(letter)

    async def accept(self, letters: list[Letter]) -> None:
        """Once this returns, Telegram may be told that they arrived."""
        await _until(lambda: self._in_hand < MOST_IN_HAND)
        for letter in await self._ledger.add(letters) if letters else ():
            self._open(letter)

    async def wind_down(self, seconds: float) -> None:
        """Answers what it can in half the time, and gives the other half to calls that are under way."""
        await _until(lambda: not self._in_hand, seconds / 2)
        self._outbox.close()
        await _until(lambda: not self._outbox.in_flight, seconds / 2)

    def _open(self, letter: Letter) -> None:
        event, now = letter.event, asyncio.get_running_loop().time()
        case = Case(letter, self._doorman.admit(event, now) if isinstance(event, Action) else Entry.ADMITTED, now)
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
        """Outside the chat's queue. A toast that is not ready in a moment is done without."""
        await asyncio.wait([case.toast], timeout=WAIT_FOR_A_TOAST)
        await self._outbox.courier.acknowledge(event.query_id, case.toast.result() if case.toast.done() else "")

    async def _serve(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        while queue:
            await self._handle(queue.popleft())
        del self._queues[chat_id]

    async def _handle(self, case: Case) -> None:
        replies = [] if case.entry is Entry.IGNORED else await self._workers.run(self._work, case)
        case.toast.set_result(next((reply.text for reply in replies if isinstance(reply, Toast)), ""))
        unsent = [reply for reply in replies if isinstance(reply, Send)][case.letter.sent :]
        outgoing: list[Send | Edit] = [*unsent, *(reply for reply in replies if isinstance(reply, Edit))]
        case.undelivered = len(outgoing)
        for reply in outgoing:
            self._outbox.put(Parcel(reply, partial(self._delivered, case, reply)))
        if not outgoing:
            self._spawn(self._close(case))

    def _work(self, case: Case) -> Replies:
        letter = case.letter
        if case.entry is Entry.WARNED and isinstance(letter.event, Action):
            return self._answers.notice(letter.event, "problem.slow-down")
        self._count_crash(letter, +1)
        replies = self._replies_to(letter.event)
        self._count_crash(letter, -1)
        return replies

    def _count_crash(self, letter: Letter, change: int) -> None:
        if letter.is_replay:
            with suppress(StorageError):
                self._answers.store.inbox.count_crash(letter, change)

    def _replies_to(self, event: Event) -> Replies:
        try:
            return self._answers.to(event)
        except Exception:
            log.exception("Failed to answer %s.", label(event))
            return self._answers.notice(event, "problem.apology") if isinstance(event, Action) else []

    async def _delivered(self, case: Case, reply: Send | Edit) -> None:
        case.undelivered -= 1
        if not case.undelivered:
            await self._close(case)
        elif isinstance(reply, Send):
            await self._ledger.count_sent(case.letter)

    async def _close(self, case: Case) -> None:
        event = case.letter.event
        if case.entry is Entry.ADMITTED:
            log.info(
                "Answered %s in %.0f ms.", label(event), (asyncio.get_running_loop().time() - case.opened_at) * 1000
            )
            if isinstance(event, Action):
                self._doorman.release(event)
        await self._ledger.finish(case.letter)
        self._in_hand -= 1


async def _until(condition: Callable[[], bool], seconds: float | None = None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110 - it seldom waits, and this is simpler than an event for each
                await asyncio.sleep(0.02)
