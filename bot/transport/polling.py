"""Gets updates by long polling. An update is confirmed, by asking for later ones, only after it has been stored."""

import asyncio
from typing import Any

from bot.core.events import Typed
from bot.transport.connection import Connection
from bot.transport.dispatcher import Dispatcher
from bot.transport.updates import UpdateReader, on_time

POLL_SECONDS = 25


class Polling:
    def __init__(self, connection: Connection, reader: UpdateReader, dispatcher: Dispatcher) -> None:
        self._connection, self._reader, self._dispatcher = connection, reader, dispatcher
        self._catch_up_wanted, self._caught_up = asyncio.Event(), asyncio.Event()
        self._catch_up_to = 0

    async def catch_up(self, now: int) -> None:
        """Waits until every update that was sent before `now` has been given to the dispatcher."""
        self._catch_up_to = now
        self._caught_up.clear()
        self._catch_up_wanted.set()
        await self._caught_up.wait()

    async def run(self) -> None:
        """Polls for ever, after giving the dispatcher whatever the last run left unanswered."""
        self._dispatcher.open(await on_time(self._connection, self._dispatcher.inbox.unanswered()))
        await self._connection.insist(self._connection.bot.delete_webhook)
        offset = None
        while True:
            is_catching_up = self._catch_up_wanted.is_set()
            updates = await (self._fetch(offset, 0) if is_catching_up else self._long_poll(offset))
            if updates is None:
                continue
            batch = await on_time(self._connection, self._reader.read(updates))
            self._dispatcher.open(await self._dispatcher.store(batch))
            ids = [update["update_id"] for update in updates if _has_id(update)]
            is_current = any(isinstance(each.event, Typed) and each.event.date > self._catch_up_to for each in batch)
            if is_catching_up and (not ids or is_current):
                self._catch_up_wanted.clear()
                self._caught_up.set()
            # The offset is dropped after an empty poll: after a quiet spell, Telegram may start from a lower number.
            offset = max(ids) + 1 if ids else None
            if not ids:
                await asyncio.sleep(1 if updates else 0.05)  # Never a tight loop, whatever the server does.

    async def _long_poll(self, offset: int | None) -> Any:
        """Waits for updates and returns them, or None if `catch_up` interrupts.

        Catching up needs a fresh poll: one that was open while a laptop slept is dead, and its silence proves nothing.
        """
        poll, asked = map(asyncio.ensure_future, (self._fetch(offset, POLL_SECONDS), self._catch_up_wanted.wait()))
        try:
            await asyncio.wait([poll, asked], return_when=asyncio.FIRST_COMPLETED)
            return poll.result() if poll.done() else None
        finally:
            poll.cancel()
            asked.cancel()
            await asyncio.gather(poll, asked, return_exceptions=True)

    async def _fetch(self, offset: int | None, seconds: int) -> Any:
        """Polls until it works. After a failure a poll does not wait, so a recovery shows at once."""
        connection = self._connection
        return await connection.insist(lambda: connection.poll(offset, seconds if connection.steady_for >= 0 else 0))


def _has_id(update: Any) -> bool:
    return isinstance(update, dict) and isinstance(update.get("update_id"), int)
