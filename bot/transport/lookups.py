"""The questions that a feature, in its worker thread, may put to Telegram."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.transport.connection import PERMANENT

T = TypeVar("T")


class NotNowError(Exception):
    """Telegram did not answer. The event is to be handled again later, with no thread kept waiting."""

    def __init__(self, cause: TelegramError) -> None:
        self.cause = cause


class TelegramLookups:
    def __init__(self, bot: Bot, username: str) -> None:
        self.username = username
        self._bot = bot
        self._loop = asyncio.get_running_loop()

    def admins(self, group: int) -> set[int]:
        """Unlike getChatMember, this call is sure to work for a bot that is not an admin."""
        try:
            members = self._ask(self._bot.do_api_request("getChatAdministrators", {"chat_id": group}))
        except ChatMigrated as error:
            return self.admins(error.new_chat_id)
        except (BadRequest, Forbidden):
            return set()
        return {member["user"]["id"] for member in members}

    def download(self, file_id: str, limit: int) -> bytes | None:
        try:
            file = self._ask(self._bot.get_file(file_id))
        except BadRequest as error:
            if "too big" in error.message.lower():
                return None
            raise
        if (file.file_size or 0) > limit:
            return None
        data = bytes(self._ask(file.download_as_bytearray()))
        return data if len(data) <= limit else None

    def _ask(self, call: Coroutine[Any, Any, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(call, self._loop).result()
        except PERMANENT:
            raise
        except TelegramError as error:
            raise NotNowError(error) from None
