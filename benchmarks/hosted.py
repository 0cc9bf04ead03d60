"""A bot in a process of its own, polling the stand-in on loopback, with a thousand chats to write to it."""

import asyncio
import os
import sys
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import cycle
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psutil

from bot.playground import Json, StandIn, serving

CHATS = 1000


class Crowd(StandIn):
    """Notes how long each command waits for its first message."""

    process: psutil.Process

    def __init__(self) -> None:
        super().__init__("4242:made-up")
        self._people = cycle([self.add_user("Pupil") for _ in range(CHATS)])
        self._asked: dict[int, deque[float]] = defaultdict(deque)
        self.waits: list[float] = []
        self.answered_at: list[float] = []

    async def call(self, method: str, params: Json, files: Any) -> Any:
        result = await super().call(method, params, files)
        if method.startswith("send") and (asked := self._asked[params["chat_id"]]):
            self.answered_at.append(time.perf_counter())
            self.waits.append(self.answered_at[-1] - asked.popleft())
        return result

    def ask(self, command: str) -> None:
        person = next(self._people)
        self._asked[person.id].append(time.perf_counter())
        self.say(person, self.private_chat(person), command)

    async def play(self, commands: Iterable[str], per_second: float) -> None:
        """Sends them evenly, and waits until every one is answered."""
        self.waits, self.answered_at = [], []
        began = time.perf_counter()
        for number, command in enumerate(commands):
            await asyncio.sleep(began + number / per_second - time.perf_counter())
            self.ask(command)
        async with asyncio.timeout(300):
            while any(self._asked.values()):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        await asyncio.sleep(0.1)

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@asynccontextmanager
async def hosted(*arguments: str) -> AsyncIterator[Crowd]:
    crowd = Crowd()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("KNIGHTBOT_")}
    with TemporaryDirectory() as folder, TemporaryFile() as log:
        async with serving(crowd) as url:
            settings = {"TELEGRAM_BOT_TOKEN": crowd.token, "TELEGRAM_API_URL": url, "NO_PROXY": "127.0.0.1"}
            process = await asyncio.create_subprocess_exec(
                sys.executable, *arguments, cwd=folder, env=inherited | settings, stderr=log
            )
            crowd.process = psutil.Process(process.pid)
            try:
                await crowd.play(["/path A1 B3"], 1)
                yield crowd
            finally:
                process.terminate()
                await process.wait()
