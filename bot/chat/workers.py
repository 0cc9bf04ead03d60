"""Solving, drawing and the database run off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Runs so many jobs at once. The threads are daemons, unlike an executor's, so a long search never delays exit."""

    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        future: Future[T] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(*args, **kwargs))
                except Exception as error:
                    future.set_exception(error)

        async with self._free:
            threading.Thread(target=work, daemon=True).start()
            return await asyncio.wrap_future(future)
