"""The checks that `knightbot doctor` prints and /status shows."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from telegram import Bot, User, WebhookInfo

from bot.core.needs import Finding, Health
from bot.settings import Settings, SettingsError, load_settings
from bot.storage import BusyError, StorageError
from bot.storage.database import LONG_WAIT, automatic_copy, check_unlocked, inspect, is_new
from bot.transport.clock import Clock, clock_trouble
from bot.transport.connection import Connection, FatalError, connect, failing_fatally
from bot.transport.threads import Threads
from bot.wording import Words, plain

ROOM_NEEDED = 10_000_000


class Profile(NamedTuple):
    """What Telegram says about the bot."""

    me: User
    webhook: WebhookInfo
    clock: Clock


async def fetch_profile(token: str, api_url: str) -> Profile:
    """Asks Telegram, and changes nothing. Raises FatalError for a rejected token or no connection."""
    async with connect(token, api_url, clock := Clock()) as bot:
        return await _profile(bot, clock)


async def _profile(bot: Bot, clock: Clock) -> Profile:
    with failing_fatally():
        return Profile(await bot.get_me(), await bot.get_webhook_info(), clock)


class Doctor:
    """Makes the checks from inside the running bot."""

    def __init__(self, settings: Settings, connection: Connection) -> None:
        self._settings, self._connection = settings, connection
        self._uptime = asyncio.get_running_loop().time
        self._started = self._uptime()

    async def examine(self, words: Words, database_thread: Threads) -> Health:
        """On the database's own thread, the bot's writing is not taken for a lock. So no lock is waited for there."""
        settings, connection, copied = self._settings, self._connection, None
        findings = [await database_thread.run(check_settings, words)]
        try:
            findings += check_profile(words, settings, await _profile(connection.bot, connection.clock))
        except FatalError as error:
            findings.append(_fault(words, "doctor.no-answer", cause=error))
        findings.append(await database_thread.run(check_database, words, settings, wait=0))
        with suppress(OSError):
            copied = int((await database_thread.run(automatic_copy(settings.database).stat)).st_mtime)
        safe = tuple(Finding(is_fine, text.replace(settings.token, "<token>")) for is_fine, text in findings)
        return Health(self._uptime() - self._started, copied, safe)


def check_settings(words: Words) -> Finding:
    try:
        load_settings()
    except SettingsError as error:
        return _fault(words, "doctor.bad-settings", cause=error)
    return _fine(words, "doctor.settings")


def check_profile(words: Words, settings: Settings, profile: Profile) -> Iterator[Finding]:
    me, webhook, clock = profile
    yield _fine(words, "doctor.token", bot=me.username)
    if me.can_join_groups is False:
        yield _fault(words, "doctor.no-groups")
    yield _fine(words, "doctor.privacy-off" if me.can_read_all_group_messages else "doctor.privacy-on", bot=me.username)
    yield _check_webhook(words, settings, webhook)
    if not clock.has_header:
        yield _fine(words, "doctor.no-time")
    elif trouble := clock_trouble(words, clock.offset):
        yield Finding(False, trouble)
    else:
        yield _fine(words, "doctor.clock")


def _check_webhook(words: Words, settings: Settings, webhook: WebhookInfo) -> Finding:
    if not settings.webhook_url:
        return _fault(words, "doctor.stray-webhook") if webhook.url else _fine(words, "doctor.polls")
    if webhook.url != settings.webhook_url:
        return _fault(words, "doctor.other-webhook")
    if webhook.pending_update_count and webhook.last_error_message:
        return _fault(words, "doctor.failing-webhook", cause=webhook.last_error_message)
    return _fine(words, "doctor.webhook")


def check_database(words: Words, settings: Settings, wait: float = LONG_WAIT) -> Finding:
    """`wait` is the seconds for which another program may hold its lock."""
    path = settings.database.absolute()
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (path.exists() and not os.access(path, os.W_OK)):
        return _fault(words, "doctor.read-only", path=path)
    if shutil.disk_usage(folder).free < ROOM_NEEDED:
        return _fault(words, "doctor.disk-full", path=path)
    try:
        if is_new(path):
            return _fine(words, "doctor.new-database", path=path)
        version = inspect(path, wait)
        check_unlocked(path, wait)
    except BusyError:
        return _fault(words, "doctor.locked", path=path)
    except StorageError as error:
        return _fault(words, "doctor.unusable", cause=error)
    return _fine(words, "doctor.database", path=path, version=version)


def _fine(words: Words, key: str, **values: object) -> Finding:
    return Finding(True, plain(words(key, **values)))


def _fault(words: Words, key: str, **values: object) -> Finding:
    return Finding(False, plain(words(key, **values)))
