"""A chess club to test with: a coach, two pupils, their group, and the real bot."""

import asyncio
import logging
import re
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from telegram.request import HTTPXRequest

from bot.playground import serving
from bot.settings import Settings
from bot.storage import Store
from bot.transport.clock import Clock
from bot.transport.connection import Connection, connect
from bot.transport.flood import STRAY_TAP
from bot.transport.service import run
from bot.transport.threads import Threads
from bot.transport.workers import Process
from bot.wording import Words, plain
from tests.support.clock import SimulatedLoop
from tests.support.failures import Failures
from tests.support.faults import TOKEN, FaultyStandIn
from tests.support.shortcuts import DirectLine, connect_in_haste, lay_out_database, run_at_once
from tests.support.sketches import draw_once, sketch

MONDAY_NOON = int(datetime(2027, 3, 22, 12, tzinfo=UTC).timestamp())


class Club:
    """Fails on any logged error, apology, cut label or malformed call that the test did not `expect`."""

    def __init__(self, database, monkeypatch, real_io=False):
        self.loop = SimulatedLoop()
        self.telegram = telegram = FaultyStandIn()
        self.coach, self.pupil = telegram.add_user("Coach"), telegram.add_user("Pupil 1")
        self.ukrainian = telegram.add_user("Учень 2", "uk")
        self.group = telegram.add_group("Club", [self.coach], [self.pupil, self.ukrainian])
        self.epoch = MONDAY_NOON
        """Telegram's time when the loop began. Adding to it is a sleep: the laptop's clock moves too."""
        self.laptop_ahead = 0
        """Seconds by which the laptop's clock is ahead of Telegram's. Changing it is a jump."""
        telegram.now = self.now
        self.database = database
        self._server = AsyncExitStack()
        self.bot = None
        self._in_sight = {}
        self._monkeypatch, self._real_io = monkeypatch, real_io
        self._line, self._failures = DirectLine(telegram), Failures()
        telegram.on_call = self._failures.hear
        self._workers_may_work = asyncio.Event()
        self._workers_may_work.set()

    def __enter__(self):
        patch = self._monkeypatch.setattr
        patch("bot.transport.sender.draw", draw_once if self._real_io else sketch)
        patch("bot.storage.database._connect", connect_in_haste)
        patch(Process, "run", self._work)
        if self._real_io:
            in_thread = Threads.run
            patch(Threads, "run", lambda *job: self.loop.waiting_for(in_thread(*job)))
            self.url = self.run(self._server.enter_async_context(serving(self.telegram)))
        else:
            patch(Threads, "run", run_at_once)
            patch(HTTPXRequest, "do_request", lambda *given, **named: self._line.request(*given, **named))
            self.url = "http://127.0.0.1"
        logging.root.addHandler(self._failures)
        if not self.database.exists():
            lay_out_database(self.database, self.now())
        with self._monkeypatch.context() as first_start:
            # The menu takes two dozen calls, so a test that looks at it restarts the bot.
            first_start.setattr("bot.transport.service.publish_menu", lambda *_: asyncio.sleep(0))
            self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.run(self._server.aclose())
            self.run(self._line.hang_up())
            self.run(self.loop.shutdown_asyncgens())
            self.loop.close()
            logging.root.removeHandler(self._failures)
        self._failures.check_none_unexpected()
        self._failures.check_none_missing()
        assert not self.telegram.malformed

    def expect(self, *signs):
        """Allows, and demands, a logged error with each of these texts in it. `APOLOGY` stands for an apology."""
        self._failures.expected += signs

    async def _work(self, job):
        """Does a worker's job here, where it sees what a test has patched. The tests of hosting have real workers."""
        await self._workers_may_work.wait()
        return await run_at_once(None, job.work, *job.arguments)

    @contextmanager
    def slow_workers(self):
        """No worker finishes a job until this ends."""
        self._workers_may_work.clear()
        yield
        self._workers_may_work.set()

    def now(self):
        return int(self.epoch + self.loop.time())

    def run(self, awaitable):
        return self.loop.run_until_complete(awaitable)

    def start(self, **settings):
        self.clock = Clock(lambda: self.epoch + self.loop.time() + self.laptop_ahead, self.loop.time)
        self.store = Store(self.database, self.clock.now)
        self._stop = asyncio.Event()
        self.bot = self.loop.create_task(
            self._serve(replace(Settings(TOKEN, self.url, self.database, lichess_url=""), **settings))
        )
        self.wait(0.1)

    async def _serve(self, settings):
        with closing(self.store):
            async with connect(settings.token, settings.api_url, self.clock) as bot:
                self.link = Connection(bot, self.clock)
                await run(settings, self.link, self.store, self._stop)

    def stop(self):
        if bot := self.bot:
            self.bot = None
            self._stop.set()
            self.run(bot)

    def kill(self):
        """Stops the bot where it stands."""
        bot, self.bot = self.bot, None
        bot.cancel()
        self.run(asyncio.wait([bot]))

    def restart(self, **settings):
        self.stop()
        self.start(**settings)

    def unplug(self, seconds):
        """Nothing listens at Telegram's address for a while."""
        assert self._real_io
        self.run(self._server.aclose())
        self.wait(seconds)
        self.run(self._server.enter_async_context(serving(self.telegram, int(self.url.rpartition(":")[2]))))

    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    def skip(self, **period):
        """Moves the calendar on, and lets the bot notice."""
        self.epoch += period.get("days", 0) * 86400 + period.get("hours", 0) * 3600
        self.wait(60)
        self.settle()

    def settle(self):
        """Waits until everything that was sent has been answered."""
        try:
            self.run(self._until_answered())
        finally:
            self._failures.check_none_unexpected()

    async def _until_answered(self):
        for _ in range(2000):
            await asyncio.sleep(0.1)
            unacknowledged = self.telegram.queries.keys() - self.telegram.toasts.keys()
            if not (self.telegram.updates.pending or self.store.inbox.unanswered() or unacknowledged):
                return
        raise AssertionError(f"the bot never finished {self.telegram.updates.pending or self.store.inbox.unanswered()}")

    def join(self, name):
        """A new member of the group."""
        self.group.members.append(user := self.telegram.add_user(name))
        return user

    def private(self, user=None):
        return self.telegram.private_chat(user or self.pupil)

    def answers(self, chat):
        return [message for message in chat.messages if message["from"] == self.telegram.me]

    def say(self, text, user=None, chat=None, **how):
        """The bot's new messages in that chat, which is the person's private one unless given."""
        user = user or self.pupil
        chat = chat or self.private(user)
        before = len(self.answers(chat))
        self.said = self.telegram.say(user, chat, text, **how)
        self.settle()
        return self.answers(chat)[before:]

    def ask(self, text, user=None, chat=None, **how):
        """The bot's one answer."""
        (answer,) = self.say(text, user, chat, **how)
        return answer

    def edit(self, message, new_text):
        """The bot's new messages after a person edits theirs."""
        chat = self.telegram.chats[message["chat"]["id"]]
        before = len(self.answers(chat))
        self.telegram.edit(chat, message, new_text)
        self.settle()
        return self.answers(chat)[before:]

    def press(self, message, label, user=None):
        """Presses the button whose label has this text. Returns the toast. The message changes in place."""
        return self.press_data(message, button(message, label)["callback_data"], user)

    def press_data(self, message, data, user=None):
        presser = (message["chat"]["id"], (user or self.pupil).id)
        if (message["message_id"], data) not in self._in_sight.get(presser, ()):
            self.wait(STRAY_TAP)  # A person looks at a new button before tapping it.
        self._in_sight[presser] = [
            (message["message_id"], key.get("callback_data")) for row in rows(message) for key in row
        ]
        query = self.telegram.press(user or self.pupil, self.telegram.chats[message["chat"]["id"]], message, data)
        self.settle()
        toast = self.telegram.toasts[query]
        assert not ("|move|race|" in data and toast.get("show_alert")), f"an alert in a race: {toast}"
        return toast.get("text", "")

    def follow(self, message, label, user=None):
        """Follows a start link into the private chat."""
        link, _, payload = button(message, label)["url"].partition("?start=")
        assert link == f"https://t.me/{self.telegram.username}"
        assert re.fullmatch(r"[\w-]{1,64}", payload)
        return self.ask(f"/start {payload}", user)

    def last(self, chat=None):
        return self.answers(chat or self.private())[-1]

    def image(self, message):
        media = message.get("animation") or message["photo"][-1]
        return self.telegram.file(media["file_id"])


def text(message):
    return message.get("text") or message.get("caption", "")


def sentence(key, language="en", **values):
    """A sentence of the catalogue as its reader sees it, for a test to which the wording is not the point."""
    return plain(Words(language)(key, **values))


def rows(message):
    return message.get("reply_markup", {}).get("inline_keyboard", [])


def labels(message):
    return [key["text"] for row in rows(message) for key in row]


def squares(message):
    """The keys of a keyboard of squares, by the names that their places give them, since some show only a sign."""
    grid = [row for row in rows(message) if len(row) == len(rows(message)[0])]
    for seen in (grid[::-1], [row[::-1] for row in grid]):
        keys = {f"{chr(65 + file)}{rank}": key for rank, row in enumerate(seen, 1) for file, key in enumerate(row)}
        if len(grid) > 2 and all(
            key["text"] == name or len(key["text"].rstrip("\ufe0e")) == 1 for name, key in keys.items()
        ):
            return keys
    return {}


def button(message, label):
    found = [key for row in rows(message) for key in row if label in key["text"]]
    found = found or [key for name, key in squares(message).items() if name == label]
    assert found, f"no {label!r} among {labels(message)}"
    return found[0]


def route(message):
    """The longest chain of squares joined by arrows. A move in chess notation counts as its square."""
    squares = re.sub(r"\bN[a-h1-8]{0,2}x?([a-h][1-8])[+#]?", lambda move: move[1].upper(), text(message))
    chains = re.findall(r"[A-Z]\d+(?: →\s(?:\d+\. )?[A-Z]\d+)*", squares)
    return re.findall(r"[A-Z]\d+", max(chains, key=len))
