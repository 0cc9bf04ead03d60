"""Replies wait here, in one queue for each chat, until the flood limits and Telegram let them go."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import httpx
from telegram.error import ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.core.events import Event, Migrated, Posted, Removed
from bot.core.replies import Edit, Send
from bot.domain.people import Chat
from bot.transport.connection import PERMANENT, TOKEN_REJECTED, Connection, FatalError, delay, is_revoked
from bot.transport.pacing import Gate, Pace
from bot.transport.sender import Sender
from bot.transport.workers import Workers

log = logging.getLogger(__name__)

Spawn = Callable[[Coroutine[Any, Any, None]], object]


@dataclass
class Outgoing:
    reply: Send | Edit
    on_done: Callable[[], Coroutine[Any, Any, None]]
    """Awaited once it is delivered, given up or replaced by a later redraw."""
    failures: int = 0


@dataclass
class Lane:
    pace: Pace
    answers: deque[Outgoing] = field(default_factory=deque)
    redraws: dict[int, Outgoing] = field(default_factory=dict)
    """By message: redraws that pile up collapse into the last."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Outbox:
    def __init__(
        self, connection: Connection, workers: Workers, spawn: Spawn, on_event: Callable[[Event], None]
    ) -> None:
        """`on_event` is told what a delivery reveals."""
        self._connection, self._spawn, self._on_event = connection, spawn, on_event
        self._gate = Gate()
        self.sender = Sender(connection.bot, self._gate, workers)
        self._lanes: dict[int, Lane] = {}
        self.in_flight = 0

    def put(self, outgoing: Outgoing) -> None:
        chat = outgoing.reply.chat
        if (lane := self._lanes.get(chat.id)) is None:
            lane = self._lanes[chat.id] = Lane(Pace(chat.is_group))
            self._spawn(self._serve(chat.id, lane))
        if isinstance(outgoing.reply, Send):
            lane.answers.append(outgoing)
        else:
            if replaced := lane.redraws.get(outgoing.reply.message_id):
                self._spawn(replaced.on_done())
            lane.redraws[outgoing.reply.message_id] = outgoing
        lane.has_news.set()

    def close(self) -> None:
        """Starts no more calls. What is still waiting stays in the inbox for the next run."""
        self._gate.is_closed = True

    async def _serve(self, chat_id: int, lane: Lane) -> None:
        loop = asyncio.get_running_loop()
        while not self._gate.is_closed:
            is_idle = not (lane.answers or lane.redraws)
            wake_at = lane.pace.rested_at if is_idle else lane.pace.ready_at(redraw=not lane.answers)
            if wake_at > loop.time():
                lane.has_news.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(wake_at):
                        await lane.has_news.wait()
            elif is_idle:
                del self._lanes[chat_id]
                return
            else:
                self.in_flight += 1
                await self._send_next(lane)
                self.in_flight -= 1

    async def _send_next(self, lane: Lane) -> None:
        outgoing = lane.answers.popleft() if lane.answers else lane.redraws.pop(next(iter(lane.redraws)))
        reply = outgoing.reply
        try:
            await self._deliver(reply)
        except TelegramError as error:
            if _is_worth_repeating(error, reply) and not self._connection.is_hopeless(outgoing.failures):
                self._put_back(lane, outgoing, error)
                return
            if self._follow_up(error, outgoing):
                return
        except Exception:
            log.exception("A reply could not be delivered.")
        lane.pace.spend(asyncio.get_running_loop().time(), redraw=isinstance(reply, Edit))
        await outgoing.on_done()

    async def _deliver(self, reply: Send | Edit) -> None:
        message_id = await self.sender.deliver(reply, reply.content)
        if isinstance(reply, Send) and reply.post_of:
            self._on_event(Posted(reply.chat, reply.post_of, message_id))

    def _put_back(self, lane: Lane, outgoing: Outgoing, error: TelegramError) -> None:
        """Only this chat waits."""
        log.warning("A reply has to wait: %s", error)
        lane.pace.paused_until = asyncio.get_running_loop().time() + delay(error, outgoing.failures)
        if not isinstance(error, RetryAfter):
            outgoing.failures += 1
        if isinstance(outgoing.reply, Send):
            lane.answers.appendleft(outgoing)
        elif lane.redraws.setdefault(outgoing.reply.message_id, outgoing) is not outgoing:
            self._spawn(outgoing.on_done())

    def _follow_up(self, error: TelegramError, outgoing: Outgoing) -> bool:
        """Acts on a refusal. True if the outgoing has been sent on to another place."""
        reply = outgoing.reply
        if is_revoked(error):
            raise FatalError(TOKEN_REJECTED) from None
        if isinstance(error, ChatMigrated):
            supergroup = Chat(error.new_chat_id)
            self._on_event(Migrated(supergroup, reply.chat.id))
            if isinstance(reply, Send) and supergroup.id != reply.chat.id:
                self.put(replace(outgoing, reply=replace(reply, chat=supergroup, reply_to=None)))
                return True
        elif isinstance(error, Forbidden) and reply.chat.is_group and _is_removal(error):
            self._on_event(Removed(reply.chat))
        elif isinstance(reply, Send) and reply.may_leave_topic and reply.chat.topic and _is_about_topic(error):
            self.put(replace(outgoing, reply=replace(reply, chat=Chat(reply.chat.id), reply_to=None)))
            return True
        if "not modified" not in error.message.lower():
            log.warning("A reply was given up: %s", error)
        if isinstance(reply, Send) and reply.post_of:
            self._on_event(Posted(reply.chat, reply.post_of, None, "" if _may_have_arrived(error) else _trouble(error)))
        return False


def _is_worth_repeating(error: TelegramError, reply: Send | Edit) -> bool:
    """A new message whose call timed out may have gone through. An edit can always be made again."""
    return not (isinstance(error, PERMANENT) or (_may_have_arrived(error) and isinstance(reply, Send)))


def _may_have_arrived(error: TelegramError) -> bool:
    return isinstance(error.__cause__, httpx.ReadTimeout)


def _is_removal(error: TelegramError) -> bool:
    """Other refusals with the same code pass, as when the bot is muted or a proxy forbids the call."""
    return any(sign in error.message.lower() for sign in ("bot was kicked", "bot is not a member", "chat was deleted"))


def _trouble(error: TelegramError) -> Literal["topic", "rights", "other"]:
    is_about_rights = isinstance(error, Forbidden) or "rights" in error.message.lower()
    return "topic" if _is_about_topic(error) else "rights" if is_about_rights else "other"


def _is_about_topic(error: TelegramError) -> bool:
    return any(word in error.message.lower() for word in ("topic", "thread"))
