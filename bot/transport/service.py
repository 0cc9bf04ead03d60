"""The running bot: its parts put together, from start-up to a clean stop."""

import asyncio
import logging
from contextlib import AsyncExitStack, closing, suppress
from importlib import import_module

from telegram import User

from bot.core.responder import Responder
from bot.features import FEATURES
from bot.reading.deadlines import is_time_alone
from bot.settings import Settings
from bot.storage import StorageError, Store
from bot.storage.database import claimed
from bot.transport.checkup import Doctor
from bot.transport.clock import Clock
from bot.transport.connection import Connection, FatalError, connect
from bot.transport.dispatcher import Dispatcher
from bot.transport.lichess import Lichess
from bot.transport.menu import publish_menu
from bot.transport.polling import Polling
from bot.transport.scheduler import keep_tidy, keep_time
from bot.transport.updates import UpdateReader
from bot.transport.web import Webhook, health_server
from bot.transport.workers import Workers

log = logging.getLogger(__name__)

WIND_DOWN = 7


class _StoppedError(Exception):
    """Raised in a task group to cancel its tasks."""


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    """Runs the bot until `stop` is set. Raises FatalError or StorageError if it cannot go on."""
    async with AsyncExitStack() as stack:
        clock = Clock()
        stack.enter_context(claimed(settings.database))
        store = stack.enter_context(closing(Store(settings.database, clock.now)))
        bot = await stack.enter_async_context(connect(settings.token, settings.api_url, clock))
        connection = Connection(bot, clock)
        if settings.status_listen:
            await stack.enter_async_context(health_server(settings.status_listen, connection, store))
        await run(settings, connection, store, stop)


async def run(settings: Settings, connection: Connection, store: Store, stop: asyncio.Event) -> None:
    # Or the first to ask about a game, or to type a time, would hold up every chat while their tables are made.
    import_module("solver.game.notation")
    is_time_alone("fri 5 Polska or Kyiv")
    stopped, workers = asyncio.ensure_future(stop.wait()), Workers()
    try:
        async with asyncio.TaskGroup() as tasks:
            greeting = tasks.create_task(connection.insist(connection.bot.get_me))
            await asyncio.wait([greeting, stopped], return_when=asyncio.FIRST_COMPLETED)
            if not stop.is_set():
                me = await greeting
                responder, doctor = Responder(store, FEATURES, me.username or ""), Doctor(settings, connection)
                lichess = Lichess(settings.lichess_url)
                dispatcher = Dispatcher(connection, responder, workers, doctor, lichess, tasks.create_task)
                intake = tasks.create_task(_take_in(settings, connection, store, dispatcher, me))
                await stopped
                intake.cancel()
                await dispatcher.wind_down(WIND_DOWN)
                with suppress(TimeoutError):  # A copy that is being written should end while we hold the lock.
                    await asyncio.wait_for(dispatcher.thread.run(lambda: None), 1)
            raise _StoppedError
    except ExceptionGroup as errors:
        if fatal := errors.subgroup((FatalError, StorageError)):
            raise _first(fatal) from None
        if unexpected := errors.split(_StoppedError)[1]:
            raise unexpected from None
    finally:
        stopped.cancel()
        workers.close()


async def _take_in(settings: Settings, connection: Connection, store: Store, dispatcher: Dispatcher, me: User) -> None:
    reader = UpdateReader(me, settings.language, store.now)
    source: Polling | Webhook = Polling(connection, reader, dispatcher)
    if settings.webhook_listen:
        source = Webhook(connection, reader, dispatcher, settings, store.now)
    log.info("@%s is running. Press Ctrl+C to stop it.", me.username)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(source.run())
        tasks.create_task(publish_menu(connection.bot, settings.language))
        tasks.create_task(keep_time(connection, store, dispatcher, source.catch_up))
        tasks.create_task(keep_tidy(connection.clock, store, dispatcher))


def _first(errors: BaseException) -> BaseException:
    return _first(errors.exceptions[0]) if isinstance(errors, BaseExceptionGroup) else errors
