"""The command menu and the bot's description, as Telegram shows them."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot, BotCommandScope
from telegram.error import TelegramError

from bot.core.handlers import Menu, listed_commands
from bot.features import FEATURES
from bot.wording import LANGUAGES, Words, plain

log = logging.getLogger(__name__)

SCOPES: dict[str, tuple[Menu, ...]] = {
    BotCommandScope.DEFAULT: (Menu.MEMBERS,),
    BotCommandScope.ALL_PRIVATE_CHATS: (Menu.PRIVATE,),
    BotCommandScope.ALL_GROUP_CHATS: (Menu.MEMBERS,),
    BotCommandScope.ALL_CHAT_ADMINISTRATORS: (Menu.MEMBERS, Menu.ADMINS),  # It replaces the members' menu.
}
"""The menus that each of Telegram's scopes shows. All are set in every language, so no older menu is left."""


def menu_rows(scope: str, language: str) -> list[tuple[str, str]]:
    """Each command of a scope's menu, with what it does."""
    names = [command.name for menu in SCOPES[scope] for command in listed_commands(FEATURES) if menu in command.menu]
    return [(name, plain(Words(language)(f"command.{name}"))) for name in names]


async def publish_menu(bot: Bot, default_language: str) -> None:
    """Sets the menu and descriptions. The bot works without them, so a failure is only logged."""

    async def long(code: str | None) -> str:
        return (await bot.get_my_description(code)).description

    async def short(code: str | None) -> str:
        return (await bot.get_my_short_description(code)).short_description

    calls: list[Callable[[], Awaitable[object]]] = []
    for code in (None, *LANGUAGES):
        for scope in SCOPES:
            rows = menu_rows(scope, code or default_language)
            calls.append(partial(bot.set_my_commands, rows, BotCommandScope(scope), code))
    calls += [
        partial(_describe, long, bot.set_my_description, "help.description", default_language),
        partial(_describe, short, bot.set_my_short_description, "help.short-description", default_language),
    ]
    for call in calls:
        try:
            await call()
        except TelegramError as error:
            log.warning("Could not set part of the menu or description: %s", error)


async def _describe(
    read: Callable[[str | None], Awaitable[str]],
    write: Callable[[str, str | None], Awaitable[bool]],
    sentence: str,
    default_language: str,
) -> None:
    """Sets one description in each language, except where the host has written their own: any text but ours.

    @BotFather sets the default text, and a text for one language overrides that. So if the host has set the default,
    the bot's own texts are cleared.
    """
    texts = {code: await read(code) for code in (None, *LANGUAGES)}
    ours = {Words(language)(sentence) for language in LANGUAGES}
    by_host = {code for code, text in texts.items() if text and text not in ours}
    for code in texts:
        if code not in by_host:
            await write("" if None in by_host else Words(code or default_language)(sentence), code)
