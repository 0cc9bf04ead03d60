"""Answers button presses, so that each person gets their toasts in the order in which they were made."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from telegram import Bot
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError

from bot.core.events import Pressed
from bot.core.replies import MAX_TOAST
from bot.transport.connection import retried
from bot.transport.outbox import Spawn

TRIES = 3
LONGEST_TOAST_WAIT = 3
"""Seconds for which a stuck call may hold up that person's next toast."""


class Toasts:
    def __init__(self, bot: Bot, spawn: Spawn) -> None:
        self._bot, self._spawn = bot, spawn
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def show(self, press: Pressed, toast: str) -> None:
        """Stops the button's spinner, with the toast if there is one. An answer with no toast waits for nothing."""
        toast, ended = toast[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH], asyncio.Event()
        if not toast:
            await self._call(press.query_id, toast, ended)
            return
        # Calls that are made at once may overtake one another, so each waits for the answer to the last.
        async with self._turns.setdefault(press.sender.id, asyncio.Lock()):
            self._spawn(self._call(press.query_id, toast, ended))
            timer = asyncio.get_running_loop().call_later(LONGEST_TOAST_WAIT, ended.set)
            await ended.wait()
            timer.cancel()

    async def _call(self, query_id: str, toast: str, ended: asyncio.Event) -> None:
        is_alert = len(toast) > MAX_TOAST or "\n" in toast
        with suppress(TelegramError):
            await retried(lambda: self._bot.answer_callback_query(query_id, toast or None, is_alert or None), TRIES)
        ended.set()
