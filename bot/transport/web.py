"""The bot's two small web servers: /healthz, and the webhook, which answers 200 only once an update is stored."""

import asyncio
import hmac
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from math import inf
from typing import Any

from telegram.error import BadRequest
from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler, stream_request_body

from bot.core.events import Action, Event
from bot.settings import Address, Settings
from bot.storage import BusyError, LostError, StorageError, Store
from bot.transport.connection import Connection, FatalError, webhook_secret
from bot.transport.dispatcher import Dispatcher
from bot.transport.errors import Fault
from bot.transport.updates import UpdateReader, on_time

log = logging.getLogger(__name__)

MAX_BODY = 1_000_000
HEARTBEAT = 20
"""Seconds between calls that tell whether Telegram is in reach and the token still good."""
OLD = 10
"""Seconds. A message that took longer to arrive is part of a backlog."""
LONGEST_BACKLOG_PAUSE = 120
"""Seconds. If no update arrives for so long, held events are answered even though Telegram says that it has more."""


@stream_request_body  # So that a request is refused before its body is read.
class UpdateHandler(RequestHandler):
    """Takes one update from Telegram, after checking the request's secret, type and size."""

    def initialize(self, secret: str, accept: Callable[[Any], Awaitable[None]]) -> None:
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
        await self._accept(update)


class Webhook:
    """Receives updates by webhook, and gives them to the dispatcher in order.

    Telegram calls on many connections at once, so a backlog comes out of order. Its events are held until all have
    come, and then sorted.
    """

    def __init__(
        self,
        connection: Connection,
        reader: UpdateReader,
        dispatcher: Dispatcher,
        settings: Settings,
        now: Callable[[], int],
    ) -> None:
        self._connection, self._reader, self._dispatcher = connection, reader, dispatcher
        self._url, self._address, self._now = settings.webhook_url, settings.webhook_listen, now
        self._held = dispatcher.inbox.unanswered()
        self._wake_up, self._caught_up = asyncio.Event(), asyncio.Event()
        self._is_catching_up, self._arrived_at = False, asyncio.get_running_loop().time()

    async def catch_up(self, _: int) -> None:
        """Waits until every update that was sent before now has been given to the dispatcher."""
        self._is_catching_up = True
        self._caught_up.clear()
        self._wake_up.set()
        await self._caught_up.wait()

    async def run(self) -> None:
        """Registers the webhook, and serves it for ever. Any path is served, since a proxy in front may rewrite it."""
        assert self._address
        connection = self._connection
        self._held = await on_time(connection, self._held)
        secret = webhook_secret(connection.bot.token)
        route = (".*", UpdateHandler, {"secret": secret, "accept": self._accept})
        async with listening("KNIGHTBOT_WEBHOOK_LISTEN", self._address, route, MAX_BODY):
            await connection.insist(partial(_register, connection, self._url))
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.5 if self._held or self._is_catching_up else HEARTBEAT):
                        await self._wake_up.wait()
                self._wake_up.clear()
                if await self._check_backlog() != self._url:
                    log.warning(
                        "The webhook has been changed. Is another copy of this bot running with the same token?"
                    )
                    await connection.insist(partial(_register, connection, self._url))

    async def _accept(self, update: Any) -> None:
        """Stores an update, and either passes it on or holds it until the backlog is complete."""
        batch = await self._dispatcher.store(await on_time(self._connection, self._reader.read([update])))
        self._arrived_at = asyncio.get_running_loop().time()
        if not any(self._must_wait(received.event) for received in batch):
            self._dispatcher.open(batch)
            return
        if not self._held:
            self._wake_up.set()
        self._held += batch

    def _must_wait(self, event: Event) -> bool:
        """Whether to hold an event in case earlier ones are still to come.

        A backlog is held whole. A closing holds only itself and its own chat.
        """
        if self._is_old(event) or self._dispatcher.closes(event):
            return True
        return any(
            each.is_replay or self._is_old(each.event) or each.event.chat.id == event.chat.id for each in self._held
        )

    def _is_old(self, event: Event) -> bool:
        return isinstance(event, Action) and self._now() - event.date > OLD

    async def _check_backlog(self) -> str:
        """Passes the held events on if Telegram has no more. Returns the webhook's address as Telegram has it."""
        was_catching_up, was_held = self._is_catching_up, bool(self._held)
        info = await self._connection.insist(self._connection.bot.get_webhook_info)
        is_stuck = asyncio.get_running_loop().time() - self._arrived_at > LONGEST_BACKLOG_PAUSE
        if was_held and (is_stuck or not info.pending_update_count):
            self._dispatcher.open(sorted(self._held, key=lambda each: int(each.id) if each.id.isdigit() else inf))
            self._held = []
        if was_catching_up and not (self._held or info.pending_update_count):
            self._is_catching_up = False
            self._caught_up.set()
        return info.url


async def _register(connection: Connection, url: str) -> None:
    """Tells Telegram the webhook's address. Raises FatalError if Telegram refuses it."""
    try:
        await connection.set_webhook(url)
    except BadRequest as error:
        if Fault.UNRESOLVED_HOST.explains(error):
            raise  # A name can fail to resolve for a while, so this one is tried again.
        raise FatalError(f"Telegram refuses KNIGHTBOT_WEBHOOK_URL ({error}). Correct it, or remove it.") from None


class HealthHandler(RequestHandler):
    def initialize(self, connection: Connection, store: Store) -> None:
        self._connection, self._store = connection, store

    async def get(self) -> None:
        troubles = [] if self._connection.is_healthy else ["Telegram is out of reach"]
        try:
            await asyncio.to_thread(self._store.database.check)
        except BusyError:
            troubles.append("Another program has locked the database")
        except LostError:
            troubles.append("The database file is missing, damaged or replaced")
        except StorageError:
            troubles.append("The database cannot be used")
        self.set_header("Content-Type", "text/plain")
        self.set_status(HTTPStatus.SERVICE_UNAVAILABLE if troubles else HTTPStatus.OK)
        self.write("\n".join(troubles or ["ok"]) + "\n")

    head = get


def health_server(address: Address, connection: Connection, store: Store) -> AbstractAsyncContextManager[None]:
    route = ("/healthz", HealthHandler, {"connection": connection, "store": store})
    return listening("KNIGHTBOT_STATUS_LISTEN", address, route, 1024)


@asynccontextmanager
async def listening(setting: str, address: Address, route: Any, max_body_size: int) -> AsyncIterator[None]:
    """Serves one route while the block runs. `setting` is named in the error if the address cannot be used."""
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
