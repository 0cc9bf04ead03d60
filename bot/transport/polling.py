"""Long polling. An update is confirmed, by asking for later ones, only after it has been stored."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.transport.connection import READ_TIMEOUT, Connection
from bot.transport.updates import WANTED

Accept = Callable[[list[Any]], Awaitable[None]]
POLL_SECONDS = 25


async def poll(connection: Connection, accept: Accept) -> None:
    await connection.insist(connection.bot.delete_webhook)
    offset = None
    while True:
        updates = await connection.insist(partial(_fetch, connection, offset))
        await accept(updates)
        ids = [update["update_id"] for update in updates if _has_id(update)]
        # No offset is kept through a quiet spell: after one, Telegram may number updates from a lower value.
        offset = max(ids) + 1 if ids else None
        if not ids:
            await asyncio.sleep(1 if updates else 0.05)  # Never a tight loop, whatever the server does.


async def _fetch(connection: Connection, offset: int | None) -> Any:
    """Raw JSON. After a failure it does not wait for news, so that a recovery shows at once."""
    seconds = POLL_SECONDS if connection.steady_for >= 0 else 0
    parameters = {"offset": offset, "timeout": seconds, "allowed_updates": WANTED}
    return await connection.bot.do_api_request("getUpdates", parameters, read_timeout=seconds + READ_TIMEOUT)


def _has_id(update: Any) -> bool:
    return isinstance(update, dict) and isinstance(update.get("update_id"), int)
