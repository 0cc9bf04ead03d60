"""The questions that a feature, in its worker thread, may put to Telegram."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from telegram import Bot
from telegram.error import BadRequest, Forbidden

from bot.chat.link import patiently

T = TypeVar("T")


class TelegramLookups:
    def __init__(self, bot: Bot, username: str) -> None:
        self.username = username
        self._bot = bot
        self._loop = asyncio.get_running_loop()

    def admins(self, group: int) -> set[int]:
        """Unlike getChatMember, this call is sure to work for a bot that is not an admin."""
        try:
            members = self._ask(lambda: self._bot.do_api_request("getChatAdministrators", {"chat_id": group}))
        except (BadRequest, Forbidden):
            return set()
        return {member["user"]["id"] for member in members}

    def download(self, file_id: str, limit: int) -> bytes | None:
        try:
            file = self._ask(lambda: self._bot.get_file(file_id))
        except BadRequest as error:
            if "too big" in error.message.lower():
                return None
            raise
        if (file.file_size or 0) > limit:
            return None
        data = bytes(self._ask(file.download_as_bytearray))
        return data if len(data) <= limit else None

    def _ask(self, call: Callable[[], Awaitable[T]]) -> T:
        return asyncio.run_coroutine_threadsafe(patiently(call), self._loop).result()
