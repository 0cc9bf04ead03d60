"""The bot's two small web servers have this in common."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application

from bot.settings import Address
from bot.transport.connection import FatalError


@asynccontextmanager
async def listening(setting: str, address: Address, route: Any, max_body_size: int) -> AsyncIterator[None]:
    application = Application([route], log_function=lambda _: None)
    server = HTTPServer(application, max_body_size=max_body_size, body_timeout=30, idle_connection_timeout=120)
    try:
        server.listen(address.port, address.host)
    except OSError as error:
        raise FatalError(f"Cannot listen on {setting} ({error.strerror}). Choose another host or port.") from None
    try:
        yield
    finally:
        server.stop()
        await server.close_all_connections()
