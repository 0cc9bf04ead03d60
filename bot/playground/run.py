"""The playground as a whole: the stand-in, the page, and the unchanged bot polling it."""

import asyncio
import secrets
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.playground.server import serving
from bot.playground.site import page_routes
from bot.playground.standin import StandIn
from bot.settings import Settings
from bot.transport import serve

BOT_ID = 42


async def run_playground(port: int, stop: asyncio.Event, ready: Callable[[str], None]) -> None:
    """Run until `stop` is set, calling `ready` with the page's URL once it is served. Raises OSError for a busy port.

    The token is made up and the database is temporary, so the real ones are never touched.
    """
    standin = StandIn(f"{BOT_ID}:{secrets.token_urlsafe(26)}")
    with TemporaryDirectory(prefix="knightbot-") as folder:
        async with serving(standin, port, page_routes(standin)) as url:
            ready(url)
            await serve(Settings(standin.token, url, Path(folder, "club.db")), stop)
