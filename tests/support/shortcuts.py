"""What makes the club quick: no HTTP, no threads, and no waiting for the disk."""

import asyncio
import json
import os
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from telegram.error import TimedOut
from telegram.request import BaseRequest

from bot.playground import Refusal, Upload
from bot.playground.server import date_header, decoded, refusal_body
from bot.storage.database import Database, _connect, automatic_copy


def connect_in_haste(path, wait):
    """Opens the database so that it waits neither for the disk nor long for a lock, since both take real time."""
    connection = _connect(path, min(wait, 0.01))
    with suppress(sqlite3.DatabaseError):  # The file is locked or damaged, which is for the bot to find out.
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    return connection


def lay_out_database(path, now):
    """Leaves the files that a first start would: an empty database, and its automatic copy."""
    for file in (path, automatic_copy(path)):
        file.touch(mode=0o600)
        file.write_bytes(_empty_database())
        os.utime(file, (now, now))


@cache
def _empty_database():
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "empty.db"))) as database:
        return database.path.read_bytes()


async def run_at_once(_threads, job, *arguments, **named):
    """In place of `Threads.run`. Other tasks get a turn before the job and after it, as they would beside a thread."""
    await asyncio.sleep(0)
    try:
        return job(*arguments, **named)
    finally:
        await asyncio.sleep(0)


@cache
def _request(method, name):
    return httpx.Request(method, f"/{name}")


class DirectLine:
    """Takes the library's requests straight to the stand-in, with the fields and bytes that HTTP would carry."""

    def __init__(self, standin):
        self._standin = standin
        self._in_hand = set()

    async def request(self, client, url, method, request_data=None, read_timeout=BaseRequest.DEFAULT_NONE, **_):
        """In place of `HTTPXRequest.do_request`."""
        name = url.rpartition("/")[2]
        answer = asyncio.ensure_future(self._answer(name, request_data, is_download=method == "GET"))
        self._in_hand.add(answer)
        answer.add_done_callback(self._in_hand.discard)
        try:
            async with asyncio.timeout(
                client.read_timeout if read_timeout is BaseRequest.DEFAULT_NONE else read_timeout
            ):
                # Only a long poll is given up when its caller goes away.
                status, body = await (answer if name == "getUpdates" else asyncio.shield(answer))
        except TimeoutError:
            raise TimedOut from httpx.ReadTimeout("")
        await client._read_time(
            httpx.Response(status, headers=date_header(self._standin), content=body, request=_request(method, name))
        )
        return status, body

    async def hang_up(self):
        for answer in self._in_hand:
            answer.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)

    async def _answer(self, name, data, is_download):
        try:
            if is_download:
                return 200, self._standin.file(name)
            fields = {field: value.encode().decode() for field, value in data.json_parameters.items()}
            uploads = {field: Upload(*file[:2]) for field, file in data.multipart_data.items()}
            if uplink := self._standin.uplink:
                await uplink.carry(len(data.json_payload) + sum(len(upload.data) for upload in uploads.values()))
            status, body = 200, {"ok": True, "result": await self._standin.call(name, decoded(fields), uploads)}
        except Refusal as refusal:
            status, body = 404 if is_download else refusal.code, refusal_body(refusal)
        return status, json.dumps(body).encode()
