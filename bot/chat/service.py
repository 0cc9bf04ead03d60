"""The running bot: its parts put together, from start-up to a clean stop."""

import asyncio
import logging
from contextlib import AsyncExitStack, closing
from typing import Any

from telegram import User

from bot.answers.dispatch import Answers
from bot.chat.desk import Desk
from bot.chat.health import health_server
from bot.chat.link import FatalError, Link, connect
from bot.chat.lookups import TelegramLookups
from bot.chat.menu import publish_menu
from bot.chat.polling import poll
from bot.chat.timekeeper import keep_time
from bot.chat.updates import UpdateReader
from bot.chat.webhook import receive
from bot.settings import Settings
from bot.storage import StorageError, Store
from bot.storage.claim import claimed

log = logging.getLogger(__name__)

WIND_DOWN = 7
CATCH_UP_BY_POLLING = 3
CATCH_UP_BY_WEBHOOK = 20


class _StoppedError(Exception):
    """Raised in a task group to cancel its tasks."""


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    """Runs the bot until `stop` is set. Raises FatalError or StorageError if it cannot go on."""
    async with AsyncExitStack() as stack:
        store = stack.enter_context(closing(Store(settings.database)))
        stack.enter_context(claimed(settings.database))
        link = Link(await stack.enter_async_context(connect(settings.token, settings.api_url)))
        if settings.status_listen:
            await stack.enter_async_context(health_server(settings.status_listen, link))
        await run(settings, link, store, stop)


async def run(settings: Settings, link: Link, store: Store, stop: asyncio.Event) -> None:
    stopped = asyncio.ensure_future(stop.wait())
    try:
        async with asyncio.TaskGroup() as tasks:
            greeting = tasks.create_task(link.insist(link.bot.get_me))
            await asyncio.wait([greeting, stopped], return_when=asyncio.FIRST_COMPLETED)
            if not stop.is_set():
                me = await greeting
                desk = Desk(link, Answers(store, TelegramLookups(link.bot, me.username or "")), tasks.create_task)
                intake = tasks.create_task(_take_in(settings, link, store, desk, me))
                await stopped
                intake.cancel()
                await desk.wind_down(WIND_DOWN)
            raise _StoppedError
    except ExceptionGroup as errors:
        if fatal := errors.subgroup((FatalError, StorageError)):
            raise _first(fatal) from None
        if unexpected := errors.split(_StoppedError)[1]:
            raise unexpected from None
    finally:
        stopped.cancel()


async def _take_in(settings: Settings, link: Link, store: Store, desk: Desk, me: User) -> None:
    reader = UpdateReader(me, settings.language)
    desk.resume()
    log.info("@%s is running. Press Ctrl+C to stop it.", me.username)

    async def accept(updates: list[Any]) -> None:
        await desk.accept(reader.letters(updates))

    async with asyncio.TaskGroup() as sources:
        sources.create_task(publish_menu(link.bot, settings.language))
        catch_up = CATCH_UP_BY_WEBHOOK if settings.webhook_listen else CATCH_UP_BY_POLLING
        sources.create_task(keep_time(store, link, desk, catch_up))
        if settings.webhook_listen:
            await receive(link, settings.webhook_url, settings.webhook_listen, accept)
        else:
            await poll(link, accept)


def _first(errors: BaseException) -> BaseException:
    return _first(errors.exceptions[0]) if isinstance(errors, BaseExceptionGroup) else errors
