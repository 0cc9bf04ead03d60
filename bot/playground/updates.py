"""The updates that wait for the bot, and the long poll that fetches them."""

import asyncio
from collections import deque
from itertools import islice

from bot.playground.wire import Json, Refusal

MAX_BATCH = 100
SECOND_POLL = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"


class Updates:
    def __init__(self) -> None:
        self.pending: deque[Json] = deque()
        self.allowed: list[str] = []  # empty means every kind
        self._last_id = 0
        self._handed_out = 0
        self._waiting: asyncio.Future[Refusal | None] | None = None

    def add(self, kind: str, content: Json) -> None:
        if not self.allowed or kind in self.allowed:
            self.push({kind: content})

    def push(self, update: Json) -> Json:
        update = {"update_id": self._last_id + 1} | update
        self._last_id = max(self._last_id, update["update_id"])
        self.pending.append(update)
        self.end_poll()
        return update

    def end_poll(self, refusal: Refusal | None = None) -> None:
        """Let the open poll, if there is one, answer with its updates or with a refusal."""
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(refusal)

    async def poll(self, offset: int, seconds: float) -> list[Json]:
        # As in Telegram, it is the older of two polls that fails.
        self.end_poll(Refusal(409, SECOND_POLL))
        # Only what was handed out can be confirmed, so an old update that is pushed again does arrive again.
        while self._handed_out and self.pending[0]["update_id"] < offset:
            self.pending.popleft()
            self._handed_out -= 1
        if not self.pending and seconds > 0:
            await self._wait(seconds)
        batch = list(islice(self.pending, MAX_BATCH))
        self._handed_out = max(self._handed_out, len(batch))
        return batch

    async def _wait(self, seconds: float) -> None:
        waiting = self._waiting = asyncio.get_running_loop().create_future()
        await asyncio.wait([waiting], timeout=seconds)
        if waiting.done() and (refusal := waiting.result()):
            raise refusal
