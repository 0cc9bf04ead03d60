import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tests.support.offline.sitecustomize as offline
from bot.transport.threads import Threads
from bot.transport.workers import Process
from tests.support.club import Club


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test sees the developer's token, `.env`, database or proxy."""
    for name in os.environ:
        if name.startswith(("TELEGRAM_", "KNIGHTBOT_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join(map(str, [Path(offline.__file__).parent, Path(__file__).parents[1]]))
    )
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def club(tmp_path, monkeypatch):
    """The real bot, polling the stand-in over HTTP, on a simulated clock."""
    run = Threads.run
    monkeypatch.setattr(Threads, "run", lambda *job: asyncio.get_running_loop().waiting_for(run(*job)))
    work = Process.run
    monkeypatch.setattr(Process, "run", lambda *job: asyncio.get_running_loop().waiting_for(work(*job)))
    # Jobs run in threads, which start at once and see what a test has patched. The tests of hosting have real workers.
    monkeypatch.setattr("bot.transport.workers.ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    with Club(tmp_path / "club.db") as running:
        yield running
    assert not running.telegram.malformed
