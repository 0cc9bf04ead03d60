"""Replies wait here, in one queue for each chat, until the flood limits and Telegram let them go."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, Literal

import httpx
from telegram.error import ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.core.events import Delivered, Event, Migrated, Removed
from bot.core.needs import Job
from bot.core.replies import NOTHING, Content, Edit, Send
from bot.domain.people import Chat
from bot.transport.connection import PERMANENT, TOKEN_REJECTED, Connection, FatalError, delay, is_revoked
from bot.transport.errors import Fault
from bot.transport.file_ids import FileIds
from bot.transport.pacing import Gate, Pace, Share
from bot.transport.sender import Sender
from bot.transport.uploads import Ticket, WithdrawnError
from bot.transport.workers import Workers

log = logging.getLogger(__name__)

GAMES_PATIENCE = 10
"""Seconds that a game's message or redraw lets answers go first."""
MOST_TIME_OUTS = 10
"""Of one new message, while Telegram is in reach. Each may have left a copy in the chat."""

Spawn = Callable[[Coroutine[Any, Any, None]], object]


@dataclass
class Outgoing:
    """A reply that waits to be delivered."""

    reply: Send | Edit
    on_done: Callable[[], Coroutine[Any, Any, None]]
    """Awaited once it is delivered, given up or replaced by a later redraw."""
    can_be_asked_again: bool
    """It answers a question that changed nothing. After a time-out it is not repeated, since it may have arrived."""
    failures: int = 0
    time_outs: int = 0
    was_drawn: bool = False
    """A worker has been asked for this redraw's picture."""
    ticket: Ticket = field(default_factory=Ticket)
    """That of its latest try."""
    since: float = field(default_factory=lambda: asyncio.get_running_loop().time())
    """When it began to wait for its turn."""

    @property
    def share(self) -> Share:
        if self.reply.is_game and self.reply.chat.is_group:
            return Share.GAME
        if isinstance(self.reply, Send):
            return Share.ANSWER
        return Share.POST if self.reply.post_of else Share.REDRAW


@dataclass
class _ChatQueue:
    """One chat's waiting replies. Answers go first. Redraws, which are edits, and games' messages take turns."""

    pace: Pace
    answers: deque[Outgoing] = field(default_factory=deque)
    games: deque[Outgoing] = field(default_factory=deque)
    """A group's new messages that belong to games."""
    redraws: dict[int, Outgoing] = field(default_factory=dict)
    """The latest redraw of each message, by the message's id. An earlier one is dropped."""
    has_new_reply: asyncio.Event = field(default_factory=asyncio.Event)
    at_worker: set[int] = field(default_factory=set)
    """The messages whose redraws wait for a worker, and meanwhile hold up nothing else."""
    bulky: Outgoing | None = None
    """The animation or sheet that is being uploaded, while the chat's other replies go past it."""
    game_sent_at: float = -inf

    def line_for(self, message: Outgoing) -> deque[Outgoing]:
        return self.games if message.share is Share.GAME else self.answers


class Outbox:
    def __init__(
        self,
        connection: Connection,
        workers: Workers,
        file_ids: FileIds,
        spawn: Spawn,
        on_event: Callable[[Event], Awaitable[None]],
        remake: Callable[[Send | Edit], Awaitable[Content]],
    ) -> None:
        """`on_event` is told what sending shows: a post's message id, or that a group has moved or removed the bot.

        `remake` is asked for the content of a message that has a `remade_by`, just before each try to send it.
        """
        self._connection, self._spawn, self._on_event, self._remake = connection, spawn, on_event, remake
        self._gate, self._workers = Gate(), workers
        self.sender = Sender(connection.bot, self._gate, workers, file_ids)
        self._queues: dict[int, _ChatQueue] = {}
        self.in_flight = 0

    def put(self, outgoing: Outgoing) -> None:
        chat = outgoing.reply.chat
        if (queue := self._queues.get(chat.id)) is None:
            queue = self._queues[chat.id] = _ChatQueue(Pace(chat.is_group))
            self._spawn(self._serve(chat.id, queue))
        if isinstance(outgoing.reply, Send):
            queue.line_for(outgoing).append(outgoing)
        else:
            if replaced := queue.redraws.get(outgoing.reply.message_id):
                outgoing.since = replaced.since
                self._spawn(replaced.on_done())
            queue.redraws[outgoing.reply.message_id] = outgoing
            self._withdraw_outdated(queue, outgoing.reply)
        queue.has_new_reply.set()

    def _withdraw_outdated(self, queue: _ChatQueue, edit: Edit) -> None:
        """Drops an animation that still waits for the line, if this quicker edit of its message would replace it."""
        bulky = queue.bulky
        if bulky is None or _edited(bulky.reply) != edit.message_id or self.sender.is_bulky(edit.content):
            return
        if bulky.ticket.withdraw():
            queue.bulky = None
            self._spawn(bulky.on_done())

    def close(self) -> None:
        """Starts no more calls. What is still waiting stays in the inbox for the next run."""
        self._gate.is_closed = True

    async def _serve(self, chat_id: int, queue: _ChatQueue) -> None:
        """Sends one chat's replies as fast as its limits allow. Ends when the chat has been idle long enough."""
        loop = asyncio.get_running_loop()
        while not self._gate.is_closed:
            is_idle = not (queue.answers or queue.games or queue.redraws or queue.bulky)
            outgoing, ready_at = self._next(queue, loop.time())
            wake_at = queue.pace.rested_at if is_idle else ready_at
            if wake_at > loop.time():
                queue.has_new_reply.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(wake_at if wake_at < inf else None):
                        await queue.has_new_reply.wait()
            elif outgoing is None:
                del self._queues[chat_id]
                return
            elif isinstance(outgoing.reply, Edit):
                await self._redraw(queue, outgoing.reply.message_id)
            else:
                line = queue.line_for(outgoing)
                line.popleft()
                if line:  # The line takes one turn at a time, so a long one holds up no redraw.
                    line[0].since = loop.time()
                await self._start(queue, outgoing)

    def _next(self, queue: _ChatQueue, now: float) -> tuple[Outgoing | None, float]:
        """The reply that may go soonest, and when. Among equals it is an answer, or else the longest in waiting.

        All the games share one place in that order. Once out of patience, they get one turn ahead of the answers.
        """

        def place(outgoing: Outgoing) -> tuple[bool, bool, float]:
            is_game = outgoing.share is Share.GAME
            since = max(outgoing.since, queue.game_sent_at) if is_game else outgoing.since
            return not is_game or now - since < GAMES_PATIENCE, outgoing.share is not Share.ANSWER, since

        def ready_at(outgoing: Outgoing) -> float:
            return max(now, queue.pace.ready_at(outgoing.share, under_way=bool(queue.bulky)))

        waiting = [each for message, each in queue.redraws.items() if message not in queue.at_worker]
        waiting += [line[0] for line in (queue.answers, queue.games) if line]
        free = (each for each in waiting if self._may_go(queue, each.reply))
        first = min(free, key=lambda each: (ready_at(each), place(each), each.since), default=None)
        return first, ready_at(first) if first else inf

    def _may_go(self, queue: _ChatQueue, reply: Send | Edit) -> bool:
        """Whether a reply may pass the chat's bulky upload. New messages stay in order, as do a message's edits."""
        if queue.bulky is None:
            return True
        return _edited(reply) != _edited(queue.bulky.reply) and not self.sender.is_bulky(reply.content)

    async def _redraw(self, queue: _ChatQueue, message: int) -> None:
        """Sends a message's redraw, or first has a worker draw its picture if that is slow."""
        outgoing = queue.redraws[message]
        if not outgoing.was_drawn and (job := self.sender.slow_drawing(outgoing.reply.content)):
            outgoing.was_drawn = True
            queue.at_worker.add(message)
            self._spawn(self._draw(queue, message, job, outgoing.reply.chat))
        else:
            await self._start(queue, queue.redraws.pop(message))

    async def _draw(self, queue: _ChatQueue, message: int, job: Job, chat: Chat) -> None:
        with suppress(Exception):  # The sender tries again, and logs a second failure.
            await self._workers.run(job, chat.id)  # The workers keep the result for the sender.
        queue.at_worker.remove(message)
        queue.has_new_reply.set()

    async def _start(self, queue: _ChatQueue, outgoing: Outgoing) -> None:
        """Sends a reply and waits for the call to end, unless it is bulky."""
        outgoing.ticket = Ticket()
        if self.sender.is_bulky(outgoing.reply.content):
            queue.bulky = outgoing
            self._spawn(self._send(queue, outgoing))
        else:
            await self._send(queue, outgoing)

    async def _send(self, queue: _ChatQueue, outgoing: Outgoing) -> None:
        self.in_flight += 1
        await self._try_to_send(queue, outgoing)
        self.in_flight -= 1
        if queue.bulky is outgoing:
            queue.bulky = None
        queue.has_new_reply.set()

    async def _try_to_send(self, queue: _ChatQueue, outgoing: Outgoing) -> None:
        reply = outgoing.reply
        try:
            await self._deliver(reply, outgoing.ticket)
        except WithdrawnError:
            return
        except TelegramError as error:
            if self._is_worth_repeating(error, outgoing):
                self._put_back(queue, outgoing, error)
                return
            if await self._handle_refusal(error, outgoing):
                return
        except Exception:
            log.exception("A reply could not be delivered.")
        now = asyncio.get_running_loop().time()
        queue.pace.spend(now, outgoing.share)
        if outgoing.share is Share.GAME:
            queue.game_sent_at = now
        await outgoing.on_done()

    async def _deliver(self, reply: Send | Edit, ticket: Ticket) -> None:
        content = await self._remake(reply) if reply.remade_by else reply.content
        if content == NOTHING:
            return
        message_id = await self.sender.deliver(reply, content, ticket)
        if isinstance(reply, Send) and reply.post_of:
            await self._on_event(Delivered(reply.chat, reply.post_of, message_id, post_kind=reply.post_kind))

    def _is_worth_repeating(self, error: TelegramError, outgoing: Outgoing) -> bool:
        """Whether to try a failed call again."""
        is_last_try = outgoing.can_be_asked_again or outgoing.time_outs + 1 >= MOST_TIME_OUTS
        if isinstance(outgoing.reply, Send) and _may_have_arrived(error) and is_last_try:
            return False
        return not (isinstance(error, PERMANENT) or self._connection.is_hopeless(outgoing.failures))

    def _put_back(self, queue: _ChatQueue, outgoing: Outgoing, error: TelegramError) -> None:
        """Returns a failed reply to its queue, and pauses that chat alone before the next try."""
        log.warning("A reply has to wait: %s", error)
        until = asyncio.get_running_loop().time() + delay(error, outgoing.failures)
        queue.pace.paused_until = max(queue.pace.paused_until, until)
        if not isinstance(error, RetryAfter):
            outgoing.failures += 1
        if _may_have_arrived(error) and self._connection.steady_for >= 0:
            outgoing.time_outs += 1
        if isinstance(outgoing.reply, Send):
            queue.line_for(outgoing).appendleft(outgoing)
        elif queue.redraws.setdefault(outgoing.reply.message_id, outgoing) is not outgoing:
            self._spawn(outgoing.on_done())

    async def _handle_refusal(self, error: TelegramError, outgoing: Outgoing) -> bool:
        """Acts on an error that will not be retried. Returns whether the reply was redirected, and not given up.

        It is redirected to a group's new supergroup, or out of a topic that does not take it.
        """
        reply, trouble = outgoing.reply, _trouble(error)
        if is_revoked(error):
            raise FatalError(TOKEN_REJECTED) from None
        if isinstance(error, ChatMigrated):
            supergroup = Chat(error.new_chat_id)
            await self._on_event(Migrated(supergroup, reply.chat.id))
            if isinstance(reply, Send) and supergroup.id != reply.chat.id:
                self.put(replace(outgoing, reply=replace(reply, chat=supergroup, reply_to=None)))
                return True
        elif isinstance(error, Forbidden) and reply.chat.is_group and Fault.REMOVED.explains(error):
            await self._on_event(Removed(reply.chat))
        elif isinstance(reply, Send) and reply.may_leave_topic and reply.chat.topic and trouble == "topic":
            self.put(replace(outgoing, reply=replace(reply, chat=Chat(reply.chat.id), reply_to=None)))
            return True
        if not Fault.NOT_MODIFIED.explains(error):
            log.warning("A reply was given up: %s", error)
        if isinstance(reply, Send) and reply.post_of:
            await self._on_event(Delivered(reply.chat, reply.post_of, None, trouble, post_kind=reply.post_kind))
        return False


def _edited(reply: Send | Edit) -> int | None:
    """The id of the message that the reply changes. None for a new one."""
    return reply.message_id if isinstance(reply, Edit) else None


def _may_have_arrived(error: TelegramError) -> bool:
    """Whether the call was sent but its answer timed out, so that Telegram may have acted on it."""
    return isinstance(error.__cause__, httpx.ReadTimeout)


def _trouble(error: TelegramError) -> Literal["topic", "rights", "other"]:
    if Fault.NO_TOPIC.explains(error):
        return "topic"
    return "rights" if isinstance(error, Forbidden) or Fault.NO_RIGHTS.explains(error) else "other"
