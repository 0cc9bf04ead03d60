"""Fetches from Telegram what a feature needs: facts about a group, or a file. It also leaves a group."""

from typing import Any

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.core.needs import Admins, Departure, Download, Lookup, MemberCount, Membership, Title
from bot.transport.connection import retried
from bot.transport.errors import Fault

FILE_TRIES = 6
"""Few, since Telegram calls a wrong id "temporarily unavailable" too."""
MEMBER_TRIES = 3


async def look_up(bot: Bot, need: Lookup) -> object:
    match need:
        case Admins():  # Unlike getChatMember, this call is sure to work for a bot that is not an admin.
            admins = await _ask_about(bot, need.group, "getChatAdministrators") or ()
            return {admin["user"]["id"] for admin in admins} - {bot.id}
        case MemberCount():
            try:
                return (await _ask_about(bot, need.group, "getChatMemberCount") or 1) - 1
            except TelegramError:  # Nothing is worth holding up for it.
                return 0
        case Membership():
            return await _is_member(bot, need.group, need.person)
        case Title():
            return (await _ask_about(bot, need.group, "getChat") or {}).get("title", "")
        case Download():
            return await _download(bot, need.file_id, need.limit)
        case Departure():
            return await _leave(bot, need.group)


async def _is_member(bot: Bot, group: int, person: int) -> bool:
    """Whether Telegram says so. It may refuse, as where members are hidden. A pupil waits, so there are few tries."""
    try:
        member = await retried(lambda: _ask_about(bot, group, "getChatMember", user_id=person), MEMBER_TRIES) or {}
    except TelegramError:
        return False
    # Only a restricted one has `is_member`.
    return member.get("status") in ("creator", "administrator", "member") or bool(member.get("is_member"))


async def _leave(bot: Bot, group: int) -> str:
    """Leaves a group. Returns what went wrong, if anything. It tries once, since the host is waiting to hear."""
    try:
        try:
            await bot.leave_chat(group)
        except BadRequest as error:
            if Fault.DEACTIVATED.explains(error):  # It has become a supergroup, which only this call will name.
                await bot.get_chat_administrators(group)
            raise
    except ChatMigrated as error:
        return await _leave(bot, error.new_chat_id)
    except TelegramError as error:
        is_out = isinstance(error, Forbidden) and Fault.REMOVED.explains(error)
        return "" if is_out else str(error).replace(bot.token, "<token>") or type(error).__name__
    return ""


async def _ask_about(bot: Bot, group: int, method: str, **params: int) -> Any:
    """Calls a method on a group, or on the supergroup that it has become. None if Telegram refuses."""
    try:
        return await bot.do_api_request(method, {"chat_id": group} | params)
    except ChatMigrated as error:
        return await _ask_about(bot, error.new_chat_id, method, **params)
    except (BadRequest, Forbidden):
        return None


async def _download(bot: Bot, file_id: str, limit: int) -> bytes | None:
    """The file's bytes, or None if it has more than the limit."""
    try:
        file = await retried(lambda: bot.get_file(file_id), FILE_TRIES)
    except BadRequest as error:
        if Fault.FILE_TOO_BIG.explains(error):
            return None
        raise
    if (file.file_size or 0) > limit:
        return None
    data = bytes(await file.download_as_bytearray())
    return data if len(data) <= limit else None
