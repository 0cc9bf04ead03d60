"""`knightbot doctor --live`: tries each kind of call that the bot relies on, in the host's own chat."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from itertools import takewhile
from typing import TypeVar

from telegram import (
    Bot,
    BotCommandScope,
    InlineKeyboardMarkup,
    InputMediaAnimation,
    InputMediaPhoto,
    Message,
    MessageEntity,
)
from telegram.constants import ParseMode, PollingLimit
from telegram.error import TelegramError

from bot.core.buttons import keyboard
from bot.core.events import Pressed, Typed
from bot.core.needs import Finding
from bot.core.payloads import pack_link
from bot.dialogue.square_keys import square_keys
from bot.features.chat.host import BecomeHost
from bot.program import spell
from bot.settings import Settings
from bot.storage import StorageError, Store
from bot.storage.database import claimed
from bot.transport.clock import Clock
from bot.transport.connection import Connection, FatalError, connect, failing_fatally
from bot.transport.inbox import Inbox
from bot.transport.menu import SCOPES, menu_rows
from bot.transport.sender import markup
from bot.transport.threads import Threads
from bot.transport.updates import UpdateReader
from bot.wording import Words
from renderer import RouteAnimation, RoutePicture, draw
from solver import Board, shortest_path

A = TypeVar("A", Typed, Pressed)

TAP_SECONDS = 120
PRESS_SECONDS = 30
POLL_SECONDS = 10
PAUSE = 1
"""Seconds between messages, as Telegram asks within one chat."""
FOLDED = "Knightbot's check\n<blockquote expandable>" + "This text should be folded.\n" * 8 + "</blockquote>"
DOCUMENT = b"4\nB3\nD4\nB5\nC7\n"


def host_link(username: str, secret: str) -> str:
    return f"https://t.me/{username}?start={pack_link(BecomeHost(secret))}"


async def check_live(settings: Settings, invite: Callable[[str], None], note: Callable[[Finding], None]) -> None:
    """Makes whoever follows a new link the host, and tries each kind of call in their chat.

    `invite` gets the link for the host to tap, and `note` each finding. Raises FatalError or StorageError if the check
    cannot be made.
    """
    with ExitStack() as stack:
        try:
            stack.enter_context(claimed(settings.database))
        except StorageError:
            raise FatalError("The bot is running. Stop it, run this check, and start it again.") from None
        clock = Clock()
        store = stack.enter_context(closing(Store(settings.database, clock.now)))
        async with connect(settings.token, settings.api_url, clock) as bot:
            with failing_fatally():
                me, connection = await bot.get_me(), Connection(bot, clock)
                async with _without_webhook(connection, settings):
                    watch = _Watch(connection, UpdateReader(me, settings.language, clock.now), store)
                    tap = await _find_host(bot, watch, store, me.username or "", invite)
                    note(Finding(True, f"The link: {tap.sender.name} is now the host, and can send /status."))
                    await _Trial(bot, watch, tap, settings.language).run(note)


@asynccontextmanager
async def _without_webhook(connection: Connection, settings: Settings) -> AsyncIterator[None]:
    """Takes the webhook off for a while, since Telegram answers no poll while one is set. No update is lost."""
    url = (await connection.bot.get_webhook_info()).url
    if url and url != settings.webhook_url:
        raise FatalError("Another copy of this bot seems to be running, with a webhook. Stop it, and check from there.")
    try:
        if url:
            await connection.bot.delete_webhook()
        yield
    finally:
        if url:
            await connection.set_webhook(url)


class _Watch:
    """Looks among the updates for what the host does.

    Other people's updates stay with Telegram. If a full batch of them hides what comes after, they go to the inbox.
    """

    def __init__(self, connection: Connection, reader: UpdateReader, store: Store) -> None:
        self._poll, self._reader, self._store = connection.poll, reader, store

    async def wait_for(self, kind: type[A], is_wanted: Callable[[A], bool]) -> A:
        offset = None
        while True:
            updates = await self._poll(offset, POLL_SECONDS)
            batch = self._reader.read(updates)
            found = {each.id: each.event for each in batch if isinstance(each.event, kind) and is_wanted(each.event)}
            if found:
                # One that is behind someone else's cannot be confirmed alone, so the bot will answer it too.
                if leading := list(takewhile(found.__contains__, (str(each["update_id"]) for each in updates))):
                    await self._poll(int(leading[-1]) + 1, 0)
                return next(iter(found.values()))
            if len(updates) >= PollingLimit.MAX_LIMIT:
                Inbox(self._store, Threads(1)).store(batch)  # The bot answers them at its next start.
                offset = updates[-1]["update_id"] + 1
            else:
                await asyncio.sleep(PAUSE)


async def _find_host(bot: Bot, watch: _Watch, store: Store, username: str, invite: Callable[[str], None]) -> Typed:
    """Gives out a new link, and makes whoever follows it the host. Returns their message."""
    secret, former = store.host.invite(), store.host.person()
    command = f"/start {pack_link(BecomeHost(secret))}"
    invite(host_link(username, secret))
    try:
        async with asyncio.timeout(TAP_SECONDS):
            tap = await watch.wait_for(Typed, lambda typed: typed.text == command and not typed.chat.is_group)
    except TimeoutError:
        raise FatalError(f"Nobody opened the link and tapped Start. Try `{spell('doctor --live')}`.") from None
    if not store.host.claim(secret, tap.sender, tap.date):
        raise FatalError("A newer link has replaced this one.")
    if former and former.id != tap.sender.id:
        notice = Words(former.language)("host.replaced", name=tap.sender.name)
        with suppress(TelegramError):  # They may have blocked the bot.
            await bot.send_message(former.id, notice, ParseMode.HTML)
    return tap


class _Trial:
    """Makes the calls one by one. Each step returns whether its result is right.

    It does not use the sender, whose fallbacks would hide a refusal.
    """

    def __init__(self, bot: Bot, watch: _Watch, tap: Typed, default_language: str) -> None:
        self._bot, self._watch, self._tap, self._chat = bot, watch, tap, tap.chat.id
        self._words, self._default_language = Words(tap.sender.language), default_language
        board = Board(8, 8)
        picture = RoutePicture(board, shortest_path(board, board.square("A5"), board.square("C7")))
        self._png, self._gif = draw(picture), draw(RouteAnimation(picture))
        self._data = f"check_{secrets.token_hex(4)}"
        maze = Board(8, 8, walls=frozenset(picture.route[1:3]))
        keys = square_keys(maze, lambda _: self._data, picture.route[0], picture.route[-1])
        self._keyboard = InlineKeyboardMarkup.de_json(json.loads(markup(keyboard(*keys)) or ""))
        self._sent: dict[str, Message] = {}

    async def run(self, note: Callable[[Finding], None]) -> None:
        steps = (
            ("Folded text", self._folded_text, None),
            ("A photo with a folded caption", self._photo, None),
            ("Buttons", self._buttons, "photo"),
            ("A press of a button, and its toast", self._press_and_toast, "button"),
            ("Editing a photo into an animation", self._to_animation, "photo"),
            ("Editing it back, by file_id", self._back_to_photo, "animation"),
            ("Sending a photo by file_id", self._photo_again, "photo"),
            ("Sending an animation by file_id", self._animation_again, "animation"),
            ("A document", self._document, None),
            ("Downloading a document", self._download, "document"),
            ("A reaction", self._reaction, None),
            ("The menus", self._menus, None),
        )
        for name, step, needed in steps:
            if needed and needed not in self._sent:
                note(Finding(False, f"{name}: not tried, because the {needed} did not arrive."))
                continue
            await asyncio.sleep(PAUSE)
            try:
                is_right = await step()
            except TimeoutError:  # Not tapping is no fault of the bot's, and a script may only tap Start.
                advice = "If you did tap in time, buttons do not work."
                note(Finding(True, f"{name}: skipped, as no tap came within {PRESS_SECONDS} seconds. {advice}"))
            except TelegramError as error:
                note(Finding(False, f"{name}: {error}"))
            else:
                note(Finding(is_right, f"{name}." if is_right else f"{name}: Telegram took it, but changed it."))

    def _keep_if_arrived(self, kind: str, message: Message | bool) -> bool:
        """Keeps the message for later steps if it holds this kind of media. Returns whether one is kept."""
        if isinstance(message, Message) and message[kind]:
            self._sent[kind] = message
        return kind in self._sent

    async def _edit(self, media: InputMediaPhoto | InputMediaAnimation) -> Message | bool:
        """Replaces the picture in the photo's message. That also removes its buttons, so none is left in the chat."""
        return await self._bot.edit_message_media(media, self._chat, self._sent["photo"].message_id)

    async def _folded_text(self) -> bool:
        message = await self._bot.send_message(self._chat, FOLDED, ParseMode.HTML)
        return bool(message.parse_entities([MessageEntity.EXPANDABLE_BLOCKQUOTE]))

    async def _photo(self) -> bool:
        message = await self._bot.send_photo(
            self._chat, self._png, FOLDED, parse_mode=ParseMode.HTML, filename="knight.png"
        )
        is_folded = bool(message.parse_caption_entities([MessageEntity.EXPANDABLE_BLOCKQUOTE]))
        return self._keep_if_arrived("photo", message) and is_folded

    async def _buttons(self) -> bool:
        message = await self._bot.edit_message_caption(
            self._chat, self._sent["photo"].message_id, caption=self._words("doctor.press"), reply_markup=self._keyboard
        )
        if isinstance(message, Message) and message.reply_markup == self._keyboard:
            self._sent["button"] = message
        return "button" in self._sent

    async def _press_and_toast(self) -> bool:
        async with asyncio.timeout(PRESS_SECONDS):
            press = await self._watch.wait_for(Pressed, lambda press: press.data == self._data)
        await self._bot.answer_callback_query(press.query_id, self._words("doctor.toast"))
        expected = (self._tap.sender.id, self._chat, self._sent["photo"].message_id)
        return (press.sender.id, press.chat.id, press.message_id) == expected

    async def _to_animation(self) -> bool:
        return self._keep_if_arrived(
            "animation", await self._edit(InputMediaAnimation(self._gif, filename="knight.gif"))
        )

    async def _back_to_photo(self) -> bool:
        message = await self._edit(InputMediaPhoto(self._sent["photo"].photo[-1].file_id))
        return isinstance(message, Message) and bool(message.photo)

    async def _photo_again(self) -> bool:
        return bool((await self._bot.send_photo(self._chat, self._sent["photo"].photo[-1].file_id)).photo)

    async def _animation_again(self) -> bool:
        animation = self._sent["animation"].animation
        assert animation
        return bool((await self._bot.send_animation(self._chat, animation.file_id)).animation)

    async def _document(self) -> bool:
        return self._keep_if_arrived(
            "document", await self._bot.send_document(self._chat, DOCUMENT, filename="CHESS.SOL")
        )

    async def _download(self) -> bool:
        document = self._sent["document"].document
        assert document
        file = await self._bot.get_file(document.file_id)
        return bytes(await file.download_as_bytearray()) == DOCUMENT

    async def _reaction(self) -> bool:
        return await self._bot.set_message_reaction(self._chat, self._tap.message_id, "👀")

    async def _menus(self) -> bool:
        """Sets each scope's menu as the bot does when it starts, and reads it back."""
        for scope in SCOPES:
            rows = menu_rows(scope, self._default_language)
            await self._bot.set_my_commands(rows, BotCommandScope(scope))
            shown = await self._bot.get_my_commands(BotCommandScope(scope))
            if [(each.command, each.description) for each in shown] != rows:
                return False
        return True
