"""Sees each event through to its answer.

There are three steps. First the event's handler runs, on the one thread that has the database; this package calls that
"deciding" the event. Then its heavy work is done, and then its replies are queued. `order` says when each may happen.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from secrets import token_hex
from typing import Any

from telegram.error import TelegramError

from bot.core.events import Action, Delivered, Event, Pressed, from_json
from bot.core.handlers import Answerers, Handler, group_closed_by, label_of, options_of
from bot.core.needs import Checkup, EarlierClosings, Job, LichessGame, Need, Pause, Query
from bot.core.replies import Content, Edit, Later, React, Replies, Send, Toast
from bot.core.responder import Responder
from bot.domain.people import Chat
from bot.storage import StorageError
from bot.transport.checkup import Doctor
from bot.transport.connection import PERMANENT, Connection, delay
from bot.transport.file_ids import FileIds
from bot.transport.flood import Admission, FloodGuard
from bot.transport.inbox import Inbox, Received
from bot.transport.lichess import Lichess
from bot.transport.lookups import look_up
from bot.transport.order import Order, Turn, line_of
from bot.transport.outbox import Outbox, Outgoing, Spawn
from bot.transport.threads import Threads
from bot.transport.toasts import Toasts
from bot.transport.workers import Workers
from bot.wording import Words, inert
from renderer import Animation

log = logging.getLogger(__name__)

MOST_IN_HAND = 5000
"""Beyond this, intake waits and Telegram keeps the updates."""
MOST_CRASHES = 4
SPIN_AT_A_WORKER = 0.5
SHOW_WORK_AFTER = 1
SHOW_WORK_EVERY = 4.5
"""Seconds between repeats of the indicator that the bot is busy, which Telegram shows for five seconds."""


@dataclass(eq=False)
class Case:
    """An event on its way."""

    received: Received
    handler: Handler
    admission: Admission
    opened_at: float
    turn: Turn | None
    """None if the flood guard has turned it away."""
    known: dict[Need, Any] = field(default_factory=dict)
    is_acknowledged: bool = False
    undelivered: int = 1
    """Its replies on their way, and one more until all of them are queued."""
    summaries: list[Send] = field(default_factory=list)
    """Its messages that wait for the others."""


class Dispatcher:
    def __init__(
        self,
        connection: Connection,
        responder: Responder,
        workers: Workers,
        doctor: Doctor,
        lichess: Lichess,
        spawn: Spawn,
    ) -> None:
        self._connection, self._responder, self._spawn = connection, responder, spawn
        self.thread, self._workers, self._doctor, self._lichess = Threads(1), workers, doctor, lichess
        self.inbox = Inbox(responder.store, self.thread)
        self._file_ids = FileIds(responder.store, self.thread, connection.bot.token)
        spawn(self._file_ids.keep_saving())
        self._outbox = Outbox(connection, workers, self._file_ids, spawn, self._note_delivery, self._remake)
        self._toasts = Toasts(connection.bot, spawn)
        self._flood_guard = FloodGuard()
        self._suspects_turn = asyncio.Lock()
        self._order = Order(self._find_answerers)
        self.learned: set[Event] = set()
        """Events inferred from failed sends: a group moved, or removed the bot. They are queued after the backlog."""
        self._working_in: Counter[Chat] = Counter()
        self._in_hand = 0

    async def store(self, batch: list[Received]) -> list[Received]:
        """Stores a batch, and returns the events not seen before. Then Telegram may be told that it arrived."""
        await _until(lambda: self._in_hand < MOST_IN_HAND)
        return await self.inbox.add(batch)

    def open(self, batch: list[Received]) -> None:
        for received in batch:
            self._open(received)

    def closes(self, event: Event) -> bool:
        """Whether it may close something in a group."""
        return group_closed_by(self._responder.features, event) is not None

    def _open(self, received: Received) -> None:
        event, now, features = received.event, asyncio.get_running_loop().time(), self._responder.features
        handler = options_of(features, event)
        admission = Admission.ADMITTED
        if isinstance(event, Action):
            admission = self._flood_guard.admit(event, received.buttons, handler, now)
        closes = group_closed_by(features, event)
        turn = self._order.join(event, closes=closes) if admission is Admission.ADMITTED else None
        case = Case(received, handler, admission, now, turn)
        self._in_hand += 1
        self._spawn(self._handle(case))

    async def wind_down(self, seconds: float) -> None:
        """Answers what it can in half the time, and gives the other half to calls that are under way."""
        await _until(lambda: not self._in_hand, seconds / 2)
        self._outbox.close()
        await _until(lambda: not self._outbox.in_flight, seconds / 2)
        self._file_ids.save()
        self._responder.store.inbox.clear_crashes()

    def _acknowledge(self, case: Case, toast: str) -> None:
        """Stops a pressed button's spinner, unless that has been done."""
        if isinstance(event := case.received.event, Pressed) and not case.is_acknowledged:
            case.is_acknowledged = True
            self._spawn(self._toasts.show(event, toast))

    def _show_toast(self, case: Case, replies: Replies) -> Replies:
        """Answers a press, and returns the other replies. In private, a toast that is too late becomes a message."""
        chat = case.received.event.chat
        toast = next((reply.text for reply in replies if isinstance(reply, Toast)), "")
        late = [Send(chat, Content(inert(toast)))] if toast and case.is_acknowledged and not chat.is_group else []
        self._acknowledge(case, toast)
        return [*(reply for reply in replies if not isinstance(reply, Toast)), *late]

    async def _handle(self, case: Case) -> None:
        turn = case.turn
        if turn:
            await self._order.to_decide(turn, is_read_only=case.handler.is_read_only)
        decision = await self._decide(case)
        if turn:
            self._order.note_decided(turn)
        replies = await self._finish(case, self._refresh_posts(case, decision))
        replies = await self._draw(case, self._show_toast(case, replies))
        if turn:
            await self._order.to_answer(turn)
            self._order.note_answered(turn)
        self._queue(case, replies)

    async def _find_answerers(self, groups: set[int], events: list[Event]) -> set[int]:
        def find() -> set[int]:
            asked = product(self._responder.features.all(Answerers), groups)
            return {person for each, group in asked for person in each.answer(self._responder.store, group, events)}

        try:
            return await self.thread.run(find)
        except StorageError:
            return {event.chat.id for event in events}

    def _refresh_posts(self, case: Case, decision: Replies) -> Replies:
        """Queues a post's edits at once, so that an older one never lands on a newer. Returns the other replies."""
        others: Replies = []
        for reply in decision:
            if not (isinstance(reply, Edit) and reply.post_of):
                others.append(reply)
            elif case.received.replies is None:
                self._put(case, reply)
            else:  # This edit was stored before a restart and may be stale. `Delivered` prompts a fresh one.
                self._open(Received("", Delivered(reply.chat, reply.post_of, reply.message_id)))
        return others

    async def _finish(self, case: Case, decision: Replies) -> Replies:
        """Does the slow solving."""
        event, replies = case.received.event, []
        for reply in decision:
            if isinstance(reply, Later):
                replies += await self._run(case, partial(self._responder.finish, event, reply, case.known))
            else:
                replies.append(reply)
        return replies

    async def _draw(self, case: Case, replies: Replies) -> Replies:
        """Does the slow drawing now, so that the chat's queue of replies never waits for it."""
        for message in (reply for reply in replies if isinstance(reply, Send | Edit)):
            # An edit with a static picture is drawn only when it is sent, since a later edit may replace it.
            will_be_sent = isinstance(message, Send) or isinstance(message.content.scene, Animation)
            if will_be_sent and (job := self._outbox.sender.slow_drawing(message.content)):
                try:
                    await self._work(case, job)
                except Exception:
                    log.exception("A picture could not be drawn.")
                    if case.handler.is_read_only:  # Other handlers have changed data, so their replies must go.
                        apology = await self.thread.run(self._responder.notice, case.received.event, "problem.apology")
                        return self._show_toast(case, apology)
        return replies

    async def _decide(self, case: Case) -> Replies:
        received = case.received
        if case.admission is Admission.IGNORED:
            return []
        if received.replies is not None:
            return received.replies
        if case.admission is Admission.WARNED:
            warning = "problem.tap-skipped" if isinstance(received.event, Pressed) else "problem.slow-down"
            return await self.thread.run(self._responder.notice, received.event, warning)
        return await self._run(case, partial(self._responder.answer, received.event, received.id, case.known))

    async def _run(self, case: Case, answer: Callable[[], Replies | Need]) -> Replies:
        """Runs a feature again and again, fetching what it needs, until it has answered."""
        received, failures = case.received, 0
        while received.crashes < MOST_CRASHES and not self._connection.is_hopeless(failures):
            # Events that were in hand at a crash go one at a time, so that only the guilty one is counted again.
            async with self._suspects_turn if received.crashes else nullcontext():
                result = await self.thread.run(self._counting_crashes, received, answer)
            if isinstance(result, list):
                return result
            need = result
            try:
                case.known[need] = await self._fetch(case, need)
            except Exception as error:
                if isinstance(error, TelegramError) and not isinstance(error, PERMANENT):
                    await asyncio.sleep(delay(error, failures))
                    failures += 1
                else:
                    case.known[need] = error
        log.error("Set aside %s, which keeps failing.", label_of(self._responder.features, received.event))
        return await self.thread.run(self._responder.notice, received.event, "problem.apology")

    async def _fetch(self, case: Case, need: Need) -> object:
        match need:
            case Job():
                return await self._work(case, need)
            case Query():
                return await self.thread.run(need.work, *need.arguments)
            case Pause():
                return await asyncio.sleep(1, True)
            case EarlierClosings():
                assert case.turn
                await self._order.after_closings(case.turn, need.group)
                return True
            case LichessGame():
                assert case.turn
                with case.turn.at_worker():  # It steps aside in the same way.
                    return await self._lichess.pgn(need.id)
            case Checkup():
                return await self._doctor.examine(Words(need.language), self.thread)
            case _:
                assert case.turn
                case.turn.note_lookup()
                return await look_up(self._connection.bot, need)

    async def _work(self, case: Case, job: Job) -> object:
        """Has a worker do the job. If it takes a while, the chat is shown that the bot is at work."""
        chat = case.received.event.chat
        if chat not in self._working_in:
            self._spawn(self._show_work(chat))
        self._working_in[chat] += 1
        if case.handler.is_heavy or not chat.is_group:  # It changes nothing, or its toast can come as a message.
            asyncio.get_running_loop().call_later(SPIN_AT_A_WORKER, self._acknowledge, case, "")
        try:
            with case.turn.at_worker() if case.turn else nullcontext():
                return await self._workers.run(job, line_of(case.received.event))
        finally:
            self._working_in[chat] -= 1

    async def _show_work(self, chat: Chat) -> None:
        await asyncio.sleep(SHOW_WORK_AFTER)
        while self._working_in[chat]:
            await self._outbox.sender.show_work(chat)
            await asyncio.sleep(SHOW_WORK_EVERY)
        del self._working_in[chat]

    def _counting_crashes(self, received: Received, answer: Callable[[], Replies | Need]) -> Replies | Need:
        """Runs the answer. A replay is first counted as a crash, which stands if the process dies in it."""

        def count_crash(change: int) -> None:
            if received.is_replay:
                self._responder.store.inbox.count_crash(received.id, change)

        count_crash(+1)
        try:
            return answer()
        finally:
            count_crash(-1)

    def _queue(self, case: Case, replies: Replies) -> None:
        for reaction in (reply for reply in replies if isinstance(reply, React)):
            self._spawn(self._outbox.sender.react(reaction))
        unsent = [reply for reply in replies if isinstance(reply, Send)][case.received.sent :]
        case.summaries = [reply for reply in unsent if reply.is_summary]
        for message in unsent:
            if not message.is_summary:
                self._put(case, message)
        for edit in (reply for reply in replies if isinstance(reply, Edit)):
            self._put(case, edit)
        self._spawn(self._delivered(case, None))

    def _put(self, case: Case, reply: Send | Edit) -> None:
        case.undelivered += 1
        if case.handler.is_game:
            reply = replace(reply, is_game=True)
        self._outbox.put(Outgoing(reply, partial(self._delivered, case, reply), case.handler.is_read_only))

    async def _note_delivery(self, event: Event) -> None:
        """Takes in what a delivery has shown: that a post went or was refused, or that a group has moved or gone."""
        if isinstance(event, Delivered):
            # It is stored before the post counts as sent, so that no stop can lose both.
            stamped = replace(event, date=self._responder.store.now())
            self.open(await self.inbox.add([Received(f"delivered/{token_hex(8)}", stamped)]))
        else:
            self.learned.add(event)

    async def _remake(self, reply: Send | Edit) -> Content:
        """A message's content as it would be made now. If that cannot be had, it is the content as it was queued."""

        def answer() -> object:
            event = from_json(reply.remade_by)
            if not self._responder.store.members.everyone(event.chat.id):  # An upgrade may have moved the group.
                event = replace(event, chat=reply.chat)
            return self._responder.answer(event, None, {})

        with suppress(StorageError):
            match await self.thread.run(answer):
                case [Send(content=content) | Edit(content=content)]:
                    return content
        return reply.content

    async def _delivered(self, case: Case, reply: Send | Edit | None) -> None:
        case.undelivered -= 1
        if case.summaries and not case.undelivered:
            self._put(case, case.summaries.pop(0))
        if not case.undelivered:
            await self._close(case)
        elif isinstance(reply, Send):
            await self.inbox.note_sent(case.received, reply)

    async def _close(self, case: Case) -> None:
        event = case.received.event
        if case.admission is Admission.ADMITTED and not event.is_routine:
            milliseconds = (asyncio.get_running_loop().time() - case.opened_at) * 1000
            log.info("Answered %s in %.0f ms.", label_of(self._responder.features, event), milliseconds)
            if isinstance(event, Action):
                self._flood_guard.release(event, case.handler)
        await self.inbox.finish(case.received)
        self._in_hand -= 1


async def _until(condition: Callable[[], bool], seconds: float | None = None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110 - it seldom waits, and this is simpler than an event for each
                await asyncio.sleep(0.02)
