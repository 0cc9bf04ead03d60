"""What happens by the clock: scheduled puzzles, and erasing what has expired.

Schedules are read from the database at each tick, so restarts and clock changes need no care of their own.
"""

import asyncio
import logging
from math import inf

from bot.features import FEATURES
from bot.storage import StorageError, Store
from bot.transport.connection import Connection
from bot.transport.dispatcher import Dispatcher
from bot.transport.inbox import Received

log = logging.getLogger(__name__)

TICK = 2
CLEAN_EVERY = 600
RETRY_AFTER = 60
AFTER_SLEEP = 50
"""A laptop that wakes up needs this long to find that its connection is dead."""


async def keep_time(store: Store, connection: Connection, dispatcher: Dispatcher, catch_up: float) -> None:
    """A puzzle is closed only after the answers that were sent in time have been read.

    So nothing is due until the connection has been steady for `catch_up` seconds, in which the backlog comes.
    """
    loop, thread = asyncio.get_running_loop(), dispatcher.thread
    last_tick, awake_at, cleaned_at = store.now(), -inf, -inf
    issued: dict[int, float] = {}
    while True:
        now = store.now()
        if now - last_tick > AFTER_SLEEP:
            awake_at = loop.time() + AFTER_SLEEP
        last_tick = now
        issued = {chat: time for chat, time in issued.items() if loop.time() - time < RETRY_AFTER}
        try:
            if connection.steady_for >= catch_up and loop.time() >= awake_at:
                for due in (feature.due for feature in FEATURES.all if feature.due):
                    for event in await thread.run(due, store):
                        if event.chat.id not in issued and not dispatcher.has_unread_from(now):
                            issued[event.chat.id] = loop.time()
                            dispatcher.open(await dispatcher.store([Received(f"due/{event.chat.id}/{now}", event)]))
            if loop.time() - cleaned_at > CLEAN_EVERY:
                cleaned_at = loop.time()
                await thread.run(store.erase_expired)
        except StorageError as error:
            log.error("%s", error)
        await asyncio.sleep(TICK)
