"""Fetches a game from lichess, as its API asks: one request at a time, and none for a minute after a 429."""

import asyncio
import ssl
from http import HTTPStatus
from urllib.parse import urlsplit

import httpx
import truststore

from bot.reading import MAX_FILE_BYTES, Cause, Mistake
from bot.settings import THIS_MACHINE

TIME_LIMIT = 10
"""Seconds for a game, its wait in line included."""
REST = 60


class Lichess:
    def __init__(self, url: str) -> None:
        self._url = url
        self._turn = asyncio.Lock()
        self._rests_until = float("-inf")

    async def pgn(self, game_id: str) -> str:
        """The game's PGN. Raises Mistake."""
        try:
            async with asyncio.timeout(TIME_LIMIT), self._turn:
                return await self._get(game_id)
        except (OSError, ValueError, httpx.HTTPError, httpx.InvalidURL):
            raise Mistake(Cause.LICHESS_SILENT) from None

    async def _get(self, game_id: str) -> str:
        now = asyncio.get_running_loop().time
        if now() < self._rests_until:
            raise Mistake(Cause.LICHESS_BUSY)
        # A new client sends back no cookie. Nothing is unpacked, so the limit on the size holds for memory too.
        client = httpx.AsyncClient(
            headers={"Accept": "application/x-chess-pgn", "Accept-Encoding": "identity"},
            timeout=None,
            follow_redirects=False,
            trust_env=urlsplit(self._url).hostname not in THIS_MACHINE,
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )
        async with client, client.stream("GET", f"{self._url}/game/export/{game_id}") as response:
            if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                self._rests_until = now() + REST
                raise Mistake(Cause.LICHESS_BUSY)
            if response.status_code == HTTPStatus.NOT_FOUND:
                raise Mistake(Cause.NO_SUCH_GAME)
            data = b""
            async for chunk in response.raise_for_status().aiter_raw():
                if len(data := data + chunk) > MAX_FILE_BYTES:
                    raise Mistake(Cause.LICHESS_SILENT)
        if not data.lstrip().startswith(b"["):  # Such as the page of a school's filter.
            raise Mistake(Cause.LICHESS_SILENT)
        return data.decode(errors="replace")
