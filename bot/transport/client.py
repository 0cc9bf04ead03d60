"""The HTTP client. It gives every call a time limit, and reads the time off every reply."""

import asyncio
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx
from telegram.error import TimedOut
from telegram.request import HTTPXRequest, RequestData

from bot.transport.clock import Clock, Reading

READ_TIMEOUT = 20.0
POOL_TIMEOUT = 5.0
TIME_TO_CONNECT = 10.0
"""Seconds that a whole call may take beyond its time to wait for the reply."""
SLOWEST_UPLOAD = 10_000
"""Bytes a second."""


@dataclass
class _Call:
    asked_at: Reading
    is_sent: bool = False
    socket: Any = None
    """The connection, if this call opened one."""

    async def trace(self, step: str, details: dict[str, Any]) -> None:
        if step.endswith("connect_tcp.complete"):
            self.socket = details["return_value"]
        elif step.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
            self.is_sent = True


_call: ContextVar[_Call] = ContextVar("call")


class Client(HTTPXRequest):
    """Makes calls, each with a time limit for the whole of it.

    The library limits only each read and write, and not even those while it greets a SOCKS proxy.
    """

    def __init__(self, clock: Clock, connections: int, **httpx_options: Any) -> None:
        self._clock = clock
        super().__init__(
            connection_pool_size=connections,
            read_timeout=READ_TIMEOUT,
            write_timeout=READ_TIMEOUT,
            pool_timeout=POOL_TIMEOUT,
            httpx_kwargs={**httpx_options, "event_hooks": {"request": [_follow], "response": [self._read_time]}},
        )

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *given: Any, **named: Any
    ) -> tuple[int, bytes]:
        wait = named.get("read_timeout")
        limit = TIME_TO_CONNECT + (wait if isinstance(wait, int | float) else READ_TIMEOUT)
        files = request_data.multipart_data.values() if request_data else ()
        limit += sum(len(content) for _, content, _ in files if isinstance(content, bytes)) / SLOWEST_UPLOAD
        _call.set(call := _Call(self._clock.read()))
        try:
            async with asyncio.timeout(limit):
                return await super().do_request(url, method, request_data, *given, **named)
        except TimeoutError:
            if call.is_sent:
                raise TimedOut from httpx.ReadTimeout("")
            if call.socket:
                await call.socket.aclose()
            await self._start_afresh()
            raise TimedOut from httpx.ConnectTimeout("")  # So the sender knows that it may send again.

    async def _start_afresh(self) -> None:
        """Replaces all the connections, since httpcore never frees one whose request was cancelled as it opened."""
        old, self._client = self._client, self._build_client()
        await old.aclose()

    async def _read_time(self, response: httpx.Response) -> None:
        if not response.is_success:
            return  # An error page may be a proxy's, and dated by its clock.
        date = parsedate_tz(response.headers.get("Date"))
        with suppress(ValueError, OverflowError):
            self._clock.learn(mktime_tz(date) if date else None, _call.get().asked_at)


class PollClient(Client):
    """The client for polls. They are often cancelled, and have only one connection."""

    async def do_request(self, *given: Any, **named: Any) -> tuple[int, bytes]:
        try:
            return await super().do_request(*given, **named)
        except asyncio.CancelledError:
            await self._start_afresh()
            raise


async def _follow(request: httpx.Request) -> None:
    request.extensions["trace"] = _call.get().trace
