"""Runs heavy solving and drawing in two worker processes. One takes only short jobs, so no long one holds them up.

Jobs are ordered by time of arrival, plus a penalty for their expected duration and for the same person's earlier jobs.
So short jobs go first, each person gets a turn, and a long job still runs in the end.
"""

import asyncio
import logging
import os
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.process import BaseProcess
from typing import Any

from cachetools import LRUCache

from bot.core.needs import Job

log = logging.getLogger(__name__)

SHORT = 1
"""A job is short if it expects to take fewer seconds than this."""
QUEUE_PENALTY = 100
"""For each second that a job expects to take, it is queued as if it had come this many seconds later."""
REMEMBERED_BYTES = 10_000_000
GRACE, SLOWEST = 20, 10
"""A worker has hung if a job takes `GRACE` seconds more than `SLOWEST` times what it expected."""


class Workers:
    def __init__(self) -> None:
        self._idle = [Process(takes_long_jobs=False), Process(takes_long_jobs=True)]
        self._all = list(self._idle)
        self._waiting: dict[Job, float] = {}
        self._under_way: dict[Job, asyncio.Future[Any]] = {}
        self._last_place: dict[int, float] = {}
        self._results: LRUCache[Job, Any] = LRUCache(REMEMBERED_BYTES, _size)
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, job: Job, person: int) -> Any:
        """Runs a job in a worker, and returns its result. Raises what the job raises, or BrokenProcessPool.

        Equal jobs share one run and recent results are kept, so what a whole class asks for is done once.
        """
        if job in self._results:
            return self._results[job]
        if job not in self._under_way:
            loop = asyncio.get_running_loop()
            place = max(loop.time(), self._last_place.get(person, 0)) + QUEUE_PENALTY * job.seconds
            self._waiting[job] = self._last_place[person] = place
            self._under_way[job] = loop.create_future()
            self._start_waiting_jobs()
        return await asyncio.shield(self._under_way[job])

    def close(self) -> None:
        self._waiting.clear()
        for task in self._tasks:
            task.cancel()
        for process in self._all:
            process.stop()

    def _start_waiting_jobs(self) -> None:
        """Gives each idle worker the first job in line that it may take."""
        for process in list(self._idle):
            if jobs := [job for job in self._waiting if process.takes_long_jobs or job.seconds < SHORT]:
                job = min(jobs, key=self._waiting.__getitem__)
                del self._waiting[job]
                self._idle.remove(process)
                task = asyncio.create_task(self._work(process, job))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
        if not self._under_way:
            self._last_place.clear()

    async def _work(self, process: "Process", job: Job) -> None:
        try:
            result = await process.run(job)
        except Exception as error:
            self._under_way.pop(job).set_exception(error)
        else:
            self._under_way.pop(job).set_result(result)
            with suppress(ValueError):  # Too large to keep.
                self._results[job] = result
        self._idle.insert(process.takes_long_jobs, process)
        self._start_waiting_jobs()


class Process:
    """One worker process. It is started when first needed, and again if it dies or hangs.

    It is spawned, since Windows cannot fork.
    """

    def __init__(self, takes_long_jobs: bool) -> None:
        self.takes_long_jobs = takes_long_jobs
        self._pool: Executor | None = None
        self._children: set[BaseProcess] = set()

    async def run(self, job: Job) -> Any:
        """Returns the job's result. Raises what the job raises, or BrokenProcessPool if the worker dies or hangs."""
        result, limit = asyncio.wrap_future(self._submit(job)), GRACE + SLOWEST * job.seconds
        try:
            await asyncio.wait([result], timeout=limit)
        finally:
            has_hung = result.cancel()
        if has_hung:
            log.error("A worker did not finish %s in %.0f seconds, so it is replaced.", job.work.__name__, limit)
            self.stop()
            raise BrokenProcessPool("The worker hung.")
        return result.result()

    def stop(self) -> None:
        for child in self._children:
            child.kill()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    def _submit(self, job: Job) -> Future[Any]:
        if self._pool:
            with suppress(BrokenProcessPool):
                return self._pool.submit(job.work, *job.arguments)
        self.stop()
        self._pool = ProcessPoolExecutor(1, get_context("spawn"), _set_up_worker)
        others = set(active_children())
        result = self._pool.submit(job.work, *job.arguments)  # This starts the process, which the pool does not name.
        self._children = set(active_children()) - others
        return result


def _set_up_worker() -> None:
    """Runs first in a new worker: lowers its priority, and makes it exit when the bot does, however that ends."""

    def end_with_the_bot() -> None:
        if bot := parent_process():
            bot.join()
        os._exit(0)

    threading.Thread(target=end_with_the_bot, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which first answers what it can.
    if hasattr(os, "nice"):
        os.nice(10)


def _size(result: object) -> int:
    """About how many bytes a result takes in the cache."""
    return len(result) if isinstance(result, bytes) else getattr(result, "weight", 200_000)
