"""The inbox as the event loop uses it. When the disk is full it warns, and lets the bot go on from memory."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from bot.storage import StorageError
from bot.storage.inbox import Inbox, Received, hashes
from bot.transport.workers import Workers

log = logging.getLogger(__name__)

REMEMBERED = 5000


class DurableInbox:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._clerk = Workers(1)
        self._writing = asyncio.Lock()
        self._finished: deque[str] = deque(maxlen=REMEMBERED)
        self._unstored: deque[object] = deque(maxlen=REMEMBERED)

    async def add(self, letters: list[Received]) -> list[Received]:
        """Those that are news. They are on disk when this returns, if the disk takes them."""
        return await self._clerk.run(self._add, letters)

    def _add(self, letters: list[Received]) -> list[Received]:
        try:
            return self._inbox.add(received for received in letters if not self._was_unstored(received))
        except StorageError as error:
            log.error("%s Answering without storing.", error)
        return [received for received in letters if self._keep_in_memory(received)]

    def _was_unstored(self, received: Received) -> bool:
        return received.id in self._unstored or hashes(received.event)[1] in self._unstored

    def _keep_in_memory(self, received: Received) -> bool:
        with suppress(StorageError):
            if self._inbox.is_repeat(received):
                return False
        if self._was_unstored(received):
            return False
        self._unstored.extend(filter(None, (received.id, hashes(received.event)[1])))
        return True

    async def count_sent(self, received: Received) -> None:
        await self._write(lambda: self._inbox.count_sent(received))

    async def finish(self, received: Received) -> None:
        """Letters that finish during a write share the next one. Those that it fails for wait for the one after."""
        self._finished.append(received.id)
        async with self._writing:
            batch = list(self._finished)
            self._finished.clear()
            if batch and not await self._write(lambda: self._inbox.finish(batch)):
                self._finished.extend(batch)

    async def _write(self, change: Callable[[], None]) -> bool:
        try:
            await self._clerk.run(change)
        except StorageError as error:
            log.error("%s", error)
            return False
        return True
