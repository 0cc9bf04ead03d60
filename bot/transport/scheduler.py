"""What happens by the clock: the features' timed jobs, and tidying the database.

What is due is read from the database at each tick, so restarts need no care of their own. Nothing falls due, and
nothing is erased, until the time is sure.
"""

import asyncio
from collections.abc import Awaitable, Callable
from math import inf
from secrets import token_hex

from cachetools import TTLCache

from bot.core.events import Event
from bot.core.handlers import Timer
from bot.core.request import Context
from bot.features import FEATURES
from bot.storage import Store, optional
from bot.transport.clock import Clock
from bot.transport.connection import Connection
from bot.transport.dispatcher import Dispatcher
from bot.transport.inbox import Received

TICK = 2
TIDY_EVERY = 60
RETRY_AFTER = 60
"""Seconds before a job that is still due, because it failed, is tried again."""


async def keep_time(
    connection: Connection, store: Store, dispatcher: Dispatcher, catch_up: Callable[[int], Awaitable[None]]
) -> None:
    """Opens the events that fall due, but only once the backlog is read, so that answers sent in time come first."""
    timers, context = [timer.answer for timer in FEATURES.all(Timer)], Context(store, FEATURES, "")
    issued: TTLCache[Event, bool] = TTLCache(inf, RETRY_AFTER, asyncio.get_running_loop().time)
    while True:
        with optional():
            due = await dispatcher.thread.run(lambda: [event for timer in timers for event in timer(context)])
            now, learned = store.now(), list(dispatcher.learned)
            if any(event not in issued for event in (*learned, *due)):
                dispatcher.learned.clear()
                await catch_up(now)
                await connection.learn_time()
                was_time_right = connection.clock.is_sure and store.now() >= now
                events = [event for event in (*learned, *(due if was_time_right else ())) if event not in issued]
                issued.update(dict.fromkeys(events, True))
                batch = [Received(f"due/{token_hex(8)}", event) for event in events]
                dispatcher.open(await dispatcher.store(batch))
        await asyncio.sleep(TICK)


async def keep_tidy(clock: Clock, store: Store, dispatcher: Dispatcher) -> None:
    while True:
        await dispatcher.inbox.flush()
        await dispatcher.thread.run(clock.if_sure, store.tidy)
        await asyncio.sleep(TIDY_EVERY)
