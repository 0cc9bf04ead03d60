"""The bot's two small web servers: /healthz, and the webhook, which answers 200 only once an update is stored."""

import asyncio
import hmac
import json
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from http import HTTPStatus
from typing import Any

from telegram.error import BadRequest
from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler, stream_request_body

from bot.settings import Address
from bot.transport.connection import Connection, FatalError
from bot.transport.polling import Accept
from bot.transport.updates import WANTED

log = logging.getLogger(__name__)

MAX_BODY = 1_000_000
HEARTBEAT = 20
"""Seconds between calls that tell whether Telegram is in reach and the token still good."""


@stream_request_body  # So that a request is refused before its body is read.
class UpdateHandler(RequestHandler):
    def initialize(self, secret: str, accept: Accept) -> None:
        self._secret, self._accept, self._body = secret, accept, bytearray()

    def prepare(self) -> None:
        headers = self.request.headers
        if not hmac.compare_digest(headers.get("X-Telegram-Bot-Api-Secret-Token", "").encode(), self._secret.encode()):
            raise HTTPError(HTTPStatus.FORBIDDEN)
        if headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        length = headers.get("Content-Length", "0")
        if not length.isdecimal() or len(length) > 9 or int(length) > MAX_BODY:
            raise HTTPError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def write_error(self, status_code: int, **_: object) -> None:
        self.set_header("Connection", "close")  # An unread body leaves the connection unfit for another request.

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        try:
            update = json.loads(self._body)
        except (ValueError, RecursionError):
            update = None
        if not isinstance(update, dict):
            raise HTTPError(HTTPStatus.BAD_REQUEST)
        await self._accept([update])


async def receive(connection: Connection, url: str, address: Address, accept: Accept) -> None:
    """Any path is served, since a proxy in front may rewrite it."""
    # Made from the token, so that it survives a restart and a second copy cannot lock this one out.
    secret = hmac.new(connection.bot.token.encode(), b"webhook secret", "sha256").hexdigest()
    route = (".*", UpdateHandler, {"secret": secret, "accept": accept})
    async with listening("KNIGHTBOT_WEBHOOK_LISTEN", address, route, MAX_BODY):
        await connection.insist(partial(_register, connection, url, secret))
        while True:
            await asyncio.sleep(HEARTBEAT)
            if (await connection.insist(connection.bot.get_webhook_info)).url != url:
                log.warning("The webhook has been changed. Is another copy of this bot running with the same token?")
                await connection.insist(partial(_register, connection, url, secret))


async def _register(connection: Connection, url: str, secret: str) -> None:
    try:
        await connection.bot.set_webhook(url, allowed_updates=WANTED, secret_token=secret)
    except BadRequest as error:
        if "resolve" in error.message.lower():
            raise  # A name can fail to resolve for a while, so this one is tried again.
        raise FatalError(f"Telegram refuses KNIGHTBOT_WEBHOOK_URL ({error}). Correct it, or remove it.") from None


class HealthHandler(RequestHandler):
    def initialize(self, connection: Connection) -> None:
        self._connection = connection

    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.set_status(HTTPStatus.OK if self._connection.is_healthy else HTTPStatus.SERVICE_UNAVAILABLE)
        self.write("ok\n" if self._connection.is_healthy else "Telegram is out of reach\n")

    head = get


def health_server(address: Address, connection: Connection) -> AbstractAsyncContextManager[None]:
    return listening("KNIGHTBOT_STATUS_LISTEN", address, ("/healthz", HealthHandler, {"connection": connection}), 1024)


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
