"""The command menu and the bot's description, as Telegram shows them."""

import logging
from functools import partial

from telegram import Bot, BotCommandScopeAllPrivateChats, BotCommandScopeDefault
from telegram.error import TelegramError

from bot.features import FEATURES
from bot.wording import LANGUAGES, Words, plain

log = logging.getLogger(__name__)


async def publish_menu(bot: Bot, default_language: str) -> None:
    """The bot works without any of this, so a failure is only logged, and mended at the next start."""
    calls = []
    for code in (None, *LANGUAGES):
        words = Words(code or default_language)
        everywhere = [(name, plain(words(f"command.{name}"))) for name in FEATURES.commands]
        private = [entry for entry in everywhere if not FEATURES.commands[entry[0]].for_groups]
        calls += [
            partial(bot.set_my_commands, everywhere, BotCommandScopeDefault(), code),
            partial(bot.set_my_commands, private, BotCommandScopeAllPrivateChats(), code),
            partial(bot.set_my_description, words("help.description"), code),
            partial(bot.set_my_short_description, words("help.short-description"), code),
        ]
    for call in calls:
        try:
            await call()
        except TelegramError as error:
            log.warning("Could not set part of the menu or description: %s", error)
