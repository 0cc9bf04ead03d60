"""Events are stored before Telegram hears that they arrived. If the database fails, the bot goes on from memory."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from bot.core import events, replies
from bot.core.events import Event, Typed, Uploaded
from bot.core.replies import Replies, Send
from bot.storage import StorageError, Store
from bot.storage.database import hashed
from bot.transport.threads import Threads

log = logging.getLogger(__name__)

REMEMBERED = 5000


@dataclass(frozen=True)
class Received:
    id: str
    event: Event
    is_replay: bool = False
    """It was left over from an earlier run."""
    replies: Replies | None = None
    """The replies that the earlier run stored for it. They are stored only if handling it changed data."""
    sent: int = 0
    """How many of its new messages went in that run, not counting those that were struck from `replies`."""
    crashes: int = 0
    """How often the process has died while replaying it."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """For a press: the labels that its message had, by their data. They are not stored."""


class Inbox:
    def __init__(self, store: Store, thread: Threads) -> None:
        self._store, self._rows, self._thread = store, store.inbox, thread
        self._writing = asyncio.Lock()
        self._finished: deque[str] = deque(maxlen=REMEMBERED)
        self._unstored: deque[object] = deque(maxlen=REMEMBERED)

    def unanswered(self) -> list[Received]:
        """What an earlier run left, in order. A row that cannot be read is set aside."""
        found = []
        for row in self._rows.unanswered():
            try:
                made = replies.from_json(row.replies) if row.replies else None
                found.append(Received(row.id, events.from_json(row.event), True, made, row.sent, row.crashes))
            except (ValueError, KeyError, TypeError) as error:
                log.error("A waiting event could not be read, and was set aside (%s).", type(error).__name__)
                with suppress(StorageError):
                    self._rows.finish([row.id])
        return found

    async def add(self, batch: list[Received]) -> list[Received]:
        """Stores the events that were not seen before, in memory if the disk fails, and returns them."""
        return await self._thread.run(self._add, batch) if batch else []

    def store(self, batch: list[Received]) -> list[Received]:
        """Stores the events that were not seen before, and returns them. Raises StorageError if the disk fails."""
        with self._store.transaction():
            return [received for received in batch if self._store_if_new(received)]

    def _add(self, batch: list[Received]) -> list[Received]:
        with suppress(StorageError):
            return self.store(batch)
        return [received for received in batch if self._remember_if_new(received)]

    def _store_if_new(self, received: Received) -> bool:
        hashes = _hashes(received.event)
        if self._was_unstored(received) or self._rows.is_repeat(received.id, *hashes):
            return False
        self._rows.add(received.id, events.to_json(received.event), *hashes)
        return True

    def _remember_if_new(self, received: Received) -> bool:
        hashes = _hashes(received.event)
        with suppress(StorageError):
            if self._rows.is_repeat(received.id, *hashes):
                return False
        if self._was_unstored(received):
            return False
        self._unstored.extend(filter(None, (received.id, hashes[1])))
        return True

    def _was_unstored(self, received: Received) -> bool:
        return bool(self._unstored) and (received.id in self._unstored or _hashes(received.event)[1] in self._unstored)

    async def note_sent(self, received: Received, message: Send) -> None:
        await self._write(lambda: self._rows.note_sent(received.id, message.chat.id))

    async def finish(self, received: Received) -> None:
        self._finished.append(received.id)
        await self.flush()

    async def flush(self) -> None:
        """Erases the finished events, in one write. If that fails, they wait for the next."""
        async with self._writing:
            batch = list(self._finished)
            self._finished.clear()
            if batch and not await self._write(lambda: self._rows.finish(batch)):
                self._finished.extend(batch)

    async def _write(self, change: Callable[[], None]) -> bool:
        try:
            await self._thread.run(change)
        except StorageError:  # The database logs its own troubles, once each.
            return False
        return True


def _hashes(event: Event) -> tuple[str, str] | tuple[None, None]:
    """Hashes of which message this is, and what it says, without regard to case or spacing."""
    if not isinstance(event, Typed | Uploaded):
        return None, None
    message = f"{event.chat.id}/{event.message_id}"
    file, text = ("", event.text) if isinstance(event, Typed) else (event.unique_id, event.caption)
    content = file + " ".join(text.casefold().split())
    return hashed(message), hashed(f"{message}/{content}")
