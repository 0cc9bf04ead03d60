import asyncio
import os
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing

import pytest

from bot.core.needs import Job
from bot.transport.workers import Process, Workers


async def test_short_jobs_go_first_and_each_person_gets_a_turn(monkeypatch):
    started, gates = [], {}

    async def run(_, job):
        started.append(job.arguments[0])
        await gates.setdefault(job.arguments[0], asyncio.Event()).wait()

    async def finish(name):
        gates[name].set()
        for _ in range(5):
            await asyncio.sleep(0)

    monkeypatch.setattr(Process, "run", run)
    jobs = [("a1", 3), ("a2", 3), ("a3", 3), ("b1", 3), ("c1", 0.1), ("d1", 0.5), ("e1", 0.1)]
    with closing(Workers()) as workers:
        tasks = [asyncio.ensure_future(workers.run(Job(seconds, str, (name,)), ord(name[0]))) for name, seconds in jobs]
        await asyncio.sleep(0.01)
        for name in ("c1", "e1", "d1", "a1", "b1", "a2", "a3"):
            await finish(name)
        await asyncio.gather(*tasks)
    assert started == ["a1", "c1", "e1", "d1", "b1", "a2", "a3"]


async def test_a_dead_worker_fails_its_own_job_alone():
    with closing(Workers()) as workers:
        dying, waiting = (workers.run(Job(3, *call), 1) for call in ((os._exit, (1,)), (os.getpid, ())))
        dying, waiting = asyncio.ensure_future(dying), asyncio.ensure_future(waiting)
        with pytest.raises(BrokenProcessPool):
            await dying
        assert await waiting != os.getpid()


async def test_a_job_that_a_class_asks_for_is_done_once():
    with closing(Workers()) as workers:
        job = Job(0.1, time.time_ns, ())
        assert (
            len({*await asyncio.gather(*(workers.run(job, person) for person in range(5))), await workers.run(job, 9)})
            == 1
        )
