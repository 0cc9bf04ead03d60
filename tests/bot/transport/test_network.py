"""Proxies and filters, played by small servers in front of the stand-in."""

import asyncio
import ssl
import sys
from contextlib import asynccontextmanager, closing, suppress

import httpx
import pytest
import trustme
from telegram.error import TimedOut

from bot.playground import serving
from bot.transport.checkup import fetch_profile
from bot.transport.clock import Clock
from bot.transport.connection import FatalError, connect
from tests.support.faults import TOKEN, FaultyStandIn


@pytest.fixture
async def url(monkeypatch):
    monkeypatch.setattr("bot.transport.connection.THIS_MACHINE", ())
    async with serving(FaultyStandIn()) as address:
        yield address


@asynccontextmanager
async def relay(url, greet=None, tls=None):
    """Yields its own address, and passes each connection on to the stand-in."""
    target = url.removeprefix("http://")

    async def copy(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data.replace(own.encode(), target.encode()))

    async def serve(reader, writer):
        tasks.append(asyncio.current_task())
        if greet:
            await greet(reader, writer)
        far_reader, far_writer = await asyncio.open_connection(*target.split(":"))
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    tasks = []
    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as server:
        own = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield own
        await asyncio.gather(*tasks)


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
async def test_a_socks_proxy_is_used(url, monkeypatch, scheme):
    async def greet(reader, writer):
        await reader.readexactly(3)
        writer.write(b"\5\0")
        requests.append(await reader.readexactly(10))
        writer.write(b"\5\0\0\1" + bytes(6))

    requests = []
    async with relay(url, greet) as address:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://{address}")
        assert (await fetch_profile(TOKEN, url)).me.username
    assert requests


@pytest.mark.parametrize("proxy", ["socks4://me:secret@127.0.0.1:1", "http://me:secret@127.0.0.1:port"])
async def test_an_unusable_proxy_is_named_without_its_password(url, monkeypatch, proxy):
    monkeypatch.setenv("ALL_PROXY", proxy)
    with pytest.raises(FatalError, match="ALL_PROXY") as caught:
        await fetch_profile(TOKEN, url)
    assert "secret" not in str(caught.value)


async def test_a_filters_certificate_is_named_until_it_is_trusted(url, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    async with relay(url, tls=tls) as address:
        with pytest.raises(FatalError, match="does not trust the certificate"):
            await fetch_profile(TOKEN, f"https://{address}")
        if sys.platform != "linux":
            pytest.skip("this system keeps its certificates elsewhere")
        authority.cert_pem.write_to_path(tmp_path / "school.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "school.pem"))
        assert (await fetch_profile(TOKEN, f"https://{address}")).me.username


async def test_polls_go_on_after_one_is_cancelled_at_any_moment(url, monkeypatch):
    monkeypatch.setattr("bot.transport.client.POOL_TIMEOUT", 0.1)
    async with connect(TOKEN, url, Clock()) as bot:
        for moment in range(40):
            for _ in range(2):  # The first closes the connection, so the second is cancelled while it makes one.
                poll = asyncio.create_task(bot.get_updates(timeout=5))
                for _ in range(moment):
                    await asyncio.sleep(0)
                poll.cancel()
                await asyncio.gather(poll, return_exceptions=True)
        assert await bot.get_updates() == ()


@pytest.mark.parametrize("scheme", ["socks5", "http", "https"])
async def test_a_proxy_that_never_answers_hangs_nothing(url, monkeypatch, scheme):
    monkeypatch.setattr("bot.transport.client.READ_TIMEOUT", 0.02)
    monkeypatch.setattr("bot.transport.client.TIME_TO_CONNECT", 0.03)
    callers = []
    async with await asyncio.start_server(lambda _, writer: callers.append(writer), "127.0.0.1", 0) as server:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        async with asyncio.timeout(10):
            with pytest.raises(FatalError, match="Timed out"):
                await fetch_profile(TOKEN, url)
            async with connect(TOKEN, url, Clock()) as bot:
                for _ in range(2):  # Polls have one connection, which the first must give back.
                    with pytest.raises(TimedOut) as caught:
                        await bot.get_updates()
                    was_sent = scheme == "http"
                    assert isinstance(caught.value.__cause__, httpx.ReadTimeout if was_sent else httpx.ConnectTimeout)
        for writer in callers:
            writer.close()
