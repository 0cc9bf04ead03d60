"""/healthz, for whatever watches the server."""

from contextlib import AbstractAsyncContextManager
from http import HTTPStatus

from tornado.web import RequestHandler

from bot.chat.link import Link
from bot.chat.listening import listening
from bot.settings import Address


class HealthHandler(RequestHandler):
    def initialize(self, link: Link) -> None:
        self._link = link

    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.set_status(HTTPStatus.OK if self._link.is_healthy else HTTPStatus.SERVICE_UNAVAILABLE)
        self.write("ok\n" if self._link.is_healthy else "Telegram is out of reach\n")

    head = get


def health_server(address: Address, link: Link) -> AbstractAsyncContextManager[None]:
    return listening("KNIGHTBOT_STATUS_LISTEN", address, ("/healthz", HealthHandler, {"link": link}), 1024)
