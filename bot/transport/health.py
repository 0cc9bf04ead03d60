"""/healthz, for whatever watches the server."""

from contextlib import AbstractAsyncContextManager
from http import HTTPStatus

from tornado.web import RequestHandler

from bot.settings import Address
from bot.transport.connection import Connection
from bot.transport.listening import listening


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
