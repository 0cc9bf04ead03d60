"""The connection to the Bot API: whether it works, and trying again when it does not."""

import asyncio
import hmac
import logging
import os
import ssl
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import timedelta
from itertools import count
from math import inf
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx
import truststore
from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.program import spell
from bot.settings import THIS_MACHINE
from bot.transport.client import READ_TIMEOUT, Client, PollClient
from bot.transport.clock import Clock
from bot.transport.errors import Fault

log = logging.getLogger(__name__)
T = TypeVar("T")

WANTED = ["message", "edited_message", "callback_query", "my_chat_member"]
LONGEST_BACKOFF = 30.0
UNHEALTHY_AFTER = 60.0
MOST_FAILURES = 60
"""How often one call must fail before it may be given up."""
CONNECTIONS = 64
"""Enough for all the messages that may be under way at once, and a toast for each child of a class beside them."""
PERMANENT = (BadRequest, Forbidden, ChatMigrated, InvalidToken)
"""Errors that trying again cannot cure. Beware that the library makes BadRequest a kind of NetworkError."""
TOKEN_REJECTED = f"Telegram rejects the bot token. Get a new one from @BotFather and run `{spell('setup')}`."
BAD_CERTIFICATE = (
    "This computer does not trust the certificate that came as Telegram's. Check its date and time. If a school filter "
    "or an antivirus program inspects connections, add its certificate to the system's."
)
BAD_PROXY = (
    "The proxy setting cannot be used. Check ALL_PROXY, HTTPS_PROXY, HTTP_PROXY, NO_PROXY and the system's settings: "
    "a proxy looks like http://host:port or socks5://host:port."
)


class FatalError(Exception):
    """The bot cannot go on. The text is one line that tells the host what to do."""


class Connection:
    """Holds the Bot, and keeps track of whether Telegram is in reach."""

    def __init__(self, bot: Bot, clock: Clock) -> None:
        self.bot, self.clock = bot, clock
        self._now = asyncio.get_running_loop().time
        self._has_connected = False
        self._failing_since: float | None = None
        self._steady_since = inf

    @property
    def is_healthy(self) -> bool:
        """Whether Telegram has been reached, and has not now been out of reach for a minute."""
        is_lost = self._failing_since is not None and self._now() - self._failing_since >= UNHEALTHY_AFTER
        return self._has_connected and not is_lost

    @property
    def steady_for(self) -> float:
        """Seconds since the connection began to work. Negative while it does not."""
        return self._now() - self._steady_since

    def is_hopeless(self, failures: int) -> bool:
        """Whether to give up a call that has failed so many times.

        Only if the connection has worked for the last half hour, so nothing is given up because of an outage.
        """
        return failures >= MOST_FAILURES and self.steady_for >= MOST_FAILURES * LONGEST_BACKOFF

    async def insist(self, call: Callable[[], Awaitable[T]]) -> T:
        """Repeats a call until it works, and records whether Telegram is in reach.

        It is for the calls that keep updates coming. Raises FatalError if the token is rejected.
        """
        for failures in count():
            try:
                result = await call()
            except TelegramError as error:
                # Telegram answers a malformed token with 404. Once the token has worked, a 404 comes from a proxy.
                if is_revoked(error) or (isinstance(error, InvalidToken) and not self._has_connected):
                    raise FatalError(TOKEN_REJECTED) from None
                self._steady_since = inf
                if self._failing_since is None:
                    self._failing_since = self._now()
                log.warning("%s Trying again in %g s.", explain(error), delay(error, failures))
                await asyncio.sleep(delay(error, failures))
            else:
                break
        self._has_connected, self._failing_since = True, None
        self._steady_since = min(self._steady_since, self._now())
        return result

    async def learn_time(self) -> None:
        """Asks Telegram for the time, unless it is sure already. That may fail, and leave it unsure."""
        if not self.clock.is_sure:
            with suppress(TelegramError):
                await self.bot.get_me()

    async def poll(self, offset: int | None, seconds: int) -> Any:
        """Makes one poll, and returns raw JSON, so that an update which cannot be read spoils no other."""
        parameters = {"offset": offset, "timeout": seconds, "allowed_updates": WANTED}
        return await self.bot.do_api_request("getUpdates", parameters, read_timeout=seconds + READ_TIMEOUT)

    async def set_webhook(self, url: str) -> None:
        await self.bot.set_webhook(url, allowed_updates=WANTED, secret_token=webhook_secret(self.bot.token))


def webhook_secret(token: str) -> str:
    """The secret that Telegram sends with each update.

    It is made from the token, so that it survives a restart and a second copy cannot lock this one out.
    """
    return hmac.new(token.encode(), b"webhook secret", "sha256").hexdigest()


async def retried(call: Callable[[], Awaitable[T]], tries: int) -> T:
    """Makes a call that someone is waiting for, so it has only a few tries. Raises the last one's error."""
    for failures in range(tries - 1):
        try:
            return await call()
        except TelegramError as error:
            if isinstance(error, PERMANENT) and not Fault.FILE_UNAVAILABLE.explains(error):
                raise
            await asyncio.sleep(delay(error, failures))
    return await call()


@contextmanager
def failing_fatally() -> Iterator[None]:
    """Turns a failed call into a FatalError, for the checks, which try only once."""
    try:
        yield
    except TelegramError as error:
        raise FatalError(TOKEN_REJECTED if isinstance(error, InvalidToken) else explain(error)) from None


def is_revoked(error: TelegramError) -> bool:
    """Whether Telegram rejected the token with a 401. The library reports a 404 alike, and may wrap either."""
    return isinstance(error, InvalidToken) and Fault.REVOKED_TOKEN.explains(error)


def delay(error: TelegramError, failures: int) -> float:
    """Seconds to wait before trying again: what Telegram asked for, or else a pause that doubles with each failure."""
    if isinstance(error, RetryAfter):
        asked = error.retry_after
        return asked.total_seconds() if isinstance(asked, timedelta) else asked
    return min(0.5 * 2.0 ** min(failures, 10), LONGEST_BACKOFF)


@asynccontextmanager
async def connect(token: str, api_url: str, clock: Clock) -> AsyncIterator[Bot]:
    """Opens the HTTP clients and yields a Bot that has made no call yet. Its replies set the clock.

    `Bot.initialize` is left out, because its error quotes the token.
    """
    for library in ("httpx", "httpcore", "telegram", "tornado"):
        logging.getLogger(library).setLevel(logging.ERROR)  # Their lower levels print the token.
    os.environ.setdefault("PTB_TIMEDELTA", "1")
    warnings.filterwarnings("ignore", "Please use 'Bot.get")  # We ask for raw JSON on purpose.
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):  # As Linux desktops write SOCKS 5.
            os.environ[name] = value.replace("socks", "socks5", 1)
    options = {"trust_env": not _is_local(api_url), "verify": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}
    try:
        calls, polls = Client(clock, CONNECTIONS, **options), PollClient(clock, 1, **options)
    except (ValueError, httpx.InvalidURL):
        raise FatalError(BAD_PROXY) from None  # The error may quote the proxy's password.
    async with calls, polls:
        yield Bot(token, f"{api_url}/bot", f"{api_url}/file/bot", request=calls, get_updates_request=polls)


def _is_local(api_url: str) -> bool:
    """Whether the Bot API is on this machine. A proxy could not reach it there, so none is used."""
    return urlsplit(api_url).hostname in THIS_MACHINE


def explain(error: TelegramError) -> str:
    """Tells the host why a call failed, and what to do about it."""
    if isinstance(error, Conflict):
        return "Another copy of this bot is running with the same token, and takes its updates. Stop one of them."
    if _is_about_certificate(error):
        return BAD_CERTIFICATE
    cause = "Not Found" if isinstance(error, InvalidToken) else error
    return f"Cannot reach Telegram ({cause}). Check the internet connection, and the proxy if one is set."


def _is_about_certificate(error: BaseException | None) -> bool:
    if error is None:
        return False
    return isinstance(error, ssl.SSLCertVerificationError) or _is_about_certificate(
        error.__cause__ or error.__context__
    )
