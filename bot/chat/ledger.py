"""The inbox as the event loop uses it. When the disk is full it warns, and lets the bot go on from memory."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from bot.chat.workers import Workers
from bot.storage import StorageError
from bot.storage.inbox import Inbox, Letter, hashes

log = logging.getLogger(__name__)

REMEMBERED = 5000


class Ledger:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._clerk = Workers(1)
        self._writing = asyncio.Lock()
        self._finished: deque[str] = deque(maxlen=REMEMBERED)
        self._unstored: deque[object] = deque(maxlen=REMEMBERED)

    async def add(self, letters: list[Letter]) -> list[Letter]:
        """Those that are news. They are on disk when this returns, if the disk takes them."""
        return await self._clerk.run(self._add, letters)

    def _add(self, letters: list[Letter]) -> list[Letter]:
        try:
            return self._inbox.add(letter for letter in letters if not self._was_unstored(letter))
        except StorageError as error:
            log.error("%s Answering without storing.", error)
        return [letter for letter in letters if self._keep_in_memory(letter)]

    def _was_unstored(self, letter: Letter) -> bool:
        return letter.id in self._unstored or hashes(letter.event)[1] in self._unstored

    def _keep_in_memory(self, letter: Letter) -> bool:
        with suppress(StorageError):
            if self._inbox.is_repeat(letter):
                return False
        if self._was_unstored(letter):
            return False
        self._unstored.extend(filter(None, (letter.id, hashes(letter.event)[1])))
        return True

    async def count_sent(self, letter: Letter) -> None:
        await self._write(lambda: self._inbox.count_sent(letter))

    async def finish(self, letter: Letter) -> None:
        """Letters that finish during a write share the next one. Those that it fails for wait for the one after."""
        self._finished.append(letter.id)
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
