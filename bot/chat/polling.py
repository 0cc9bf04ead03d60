"""Long polling. An update is confirmed, by asking for later ones, only after it has been stored."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.chat.link import READ_TIMEOUT, Link
from bot.chat.updates import WANTED

Accept = Callable[[list[Any]], Awaitable[None]]
POLL_SECONDS = 25


async def poll(link: Link, accept: Accept) -> None:
    await link.insist(link.bot.delete_webhook)
    offset = None
    while True:
        updates = await link.insist(partial(_fetch, link, offset))
        await accept(updates)
        ids = [update["update_id"] for update in updates if _has_id(update)]
        # No offset is kept through a quiet spell: after one, Telegram may number updates from a lower value.
        offset = max(ids) + 1 if ids else None
        if not ids:
            await asyncio.sleep(1 if updates else 0.05)  # Never a tight loop, whatever the server does.


async def _fetch(link: Link, offset: int | None) -> Any:
    """Raw JSON. After a failure it does not wait for news, so that a recovery shows at once."""
    seconds = POLL_SECONDS if link.steady_for >= 0 else 0
    parameters = {"offset": offset, "timeout": seconds, "allowed_updates": WANTED}
    return await link.bot.do_api_request("getUpdates", parameters, read_timeout=seconds + READ_TIMEOUT)


def _has_id(update: Any) -> bool:
    return isinstance(update, dict) and isinstance(update.get("update_id"), int)
