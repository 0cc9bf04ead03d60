"""Delivers one reply: draws its picture if Telegram does not have it, and falls back where a chat forbids it."""

import json
import logging
import warnings
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from telegram import Bot, InputFile, InputMediaAnimation, InputMediaPhoto
from telegram.constants import ChatAction, ParseMode
from telegram.error import BadRequest, TelegramError

from bot.core.buttons import Keyboard
from bot.core.needs import INSTANT, Job
from bot.core.replies import MAX_TEXT, Content, Edit, React, Send
from bot.domain.people import Chat
from bot.transport.errors import Fault
from bot.transport.file_ids import FileIds, picture_key
from bot.transport.pacing import Gate
from bot.transport.threads import Threads
from bot.transport.uploads import Ticket, Uploads, UploadTurn
from bot.transport.workers import Workers
from bot.wording import LANGUAGES, Words, escape, lines, paragraphs
from renderer import Animation, Sheet, draw, drawing_seconds

log = logging.getLogger(__name__)
Json = dict[str, Any]


class Sender:
    def __init__(self, bot: Bot, gate: Gate, workers: Workers, file_ids: FileIds) -> None:
        warnings.filterwarnings("ignore", r"Please use 'Bot\.(send|edit)")  # See `_call`.
        self._bot = bot
        self._gate = gate
        self._file_ids, self._uploads = file_ids, Uploads()
        self._workers, self._drawing_threads = workers, Threads(2)

    async def react(self, reaction: React) -> None:
        """Puts an emoji on a message. It is not retried, and a group may forbid it."""
        with suppress(TelegramError):
            await self._bot.set_message_reaction(reaction.chat.id, reaction.message_id, reaction.emoji)

    async def show_work(self, chat: Chat) -> None:
        """Shows "sending a photo" in the chat while an answer is being made."""
        with suppress(TelegramError):
            await self._bot.send_chat_action(chat.id, ChatAction.UPLOAD_PHOTO, message_thread_id=chat.topic)

    def slow_drawing(self, content: Content) -> Job | None:
        """The worker's job that draws the content's picture. None if that is quick, or Telegram already has it."""
        if content.scene is None or (seconds := drawing_seconds(content.scene)) < INSTANT:
            return None
        return None if self._file_ids.get(content) else Job(seconds, draw, (content.scene, content.theme))

    def is_bulky(self, content: Content) -> bool:
        """Whether sending it means uploading an animation or a sheet, which takes seconds on a thin line."""
        return isinstance(content.scene, Animation | Sheet) and not self._file_ids.get(content)

    async def deliver(self, reply: Send | Edit, content: Content, ticket: Ticket) -> int:
        """Sends or edits a message, and returns its id. Raises TelegramError if even its plainest form fails."""
        try:
            if content.scene:
                return await self._deliver_picture(reply, content, ticket)
            return await self._transmit(reply, content, ticket, content.file.data if content.file else None)
        except TelegramError as error:
            if Fault.NO_RIGHTS.explains(error) and (content.scene or content.file):
                return await self.deliver(reply, _plainer(content), ticket)
            raise

    async def _deliver_picture(self, reply: Send | Edit, content: Content, ticket: Ticket) -> int:
        """Sends the picture by its id. If it has none yet, one reply uploads it while the others wait for the id."""
        if not (file_id := self._file_ids.get(content)):
            async with self._uploads.turn_at(picture_key(content)) as (wanted, turn):
                if not (file_id := self._file_ids.get(content)):
                    wanted.data = wanted.data or await self._draw(content, reply.chat.id)
                    if wanted.data:
                        return await self._transmit(reply, content, ticket, wanted.data, turn)
        if not file_id:
            return await self.deliver(reply, _apologetic(content), ticket)
        try:
            return await self._transmit(reply, content, ticket, file_id)
        except BadRequest as error:
            if not Fault.BAD_FILE_ID.explains(error):
                raise
        self._file_ids.forget(content, file_id)
        return await self._deliver_picture(reply, content, ticket)

    async def _draw(self, content: Content, chat_id: int) -> bytes | None:
        """The bytes of the content's picture. None if drawing fails."""
        assert content.scene
        try:
            if job := self.slow_drawing(content):
                return bytes(await self._workers.run(job, chat_id))
            return await self._drawing_threads.run(draw, content.scene, content.theme)
        except Exception:
            log.exception("A picture could not be drawn, so its answer apologises.")
            return None

    async def _transmit(
        self, reply: Send | Edit, content: Content, ticket: Ticket, media: bytes | str | None, *turns: UploadTurn
    ) -> int:
        """Makes the call once the line and the flood limit allow it, and returns the message's id.

        `media` is the picture or file, as bytes or by its id. The `turns` are given up if the call is overdue.
        """
        size = len(media) if isinstance(media, bytes) else 0
        async with self._uploads.room_for(size) as room, self._gate.passage(redraw=isinstance(reply, Edit)):
            ticket.use()
            for turn in (room, *turns):
                turn.end_if_stuck(size)
            if isinstance(reply, Send):
                message = await self._send(reply, content, media)
            else:
                message = await self._edit(reply, content, media if content.scene else None)
        if content.scene and (file_id := _file_id(message)):
            self._file_ids.remember(content, file_id)
        return int(message["message_id"])

    async def _call(self, method: str, **params: Any) -> Json:
        """Calls the Bot API, and returns the message as raw JSON, since the library's Message is slow to build."""
        message: Json = await self._bot.do_api_request(method, params)
        return message

    async def _send(self, reply: Send, content: Content, media: bytes | str | None) -> Json:
        common: Json = {
            "chat_id": reply.chat.id,
            "message_thread_id": reply.chat.topic,
            "disable_notification": reply.chat.is_group or None,
            "reply_parameters": reply.reply_to and {"message_id": reply.reply_to, "allow_sending_without_reply": True},
            "reply_markup": markup(content.keyboard),
            "parse_mode": ParseMode.HTML,
        }
        caption = content.text or None
        if media is None:
            return await self._call(
                "sendMessage", text=content.text, link_preview_options={"is_disabled": True}, **common
            )
        if content.file or isinstance(content.scene, Sheet):
            document = _file(media, content.file.name if content.file else "sheet.pdf")
            return await self._call("sendDocument", document=document, caption=caption, **common)
        if isinstance(content.scene, Animation):
            return await self._call("sendAnimation", animation=_file(media, "knight.gif"), caption=caption, **common)
        return await self._call("sendPhoto", photo=_file(media, "knight.png"), caption=caption, **common)

    async def _edit(self, reply: Edit, content: Content, picture: bytes | str | None) -> Json:
        common: Json = {
            "chat_id": reply.chat.id,
            "message_id": reply.message_id,
            "reply_markup": markup(content.keyboard),
        }
        if picture is None:
            return await self._edit_words(content.text, parse_mode=ParseMode.HTML, **common)
        is_animation = isinstance(content.scene, Animation)
        kind, name = (InputMediaAnimation, "knight.gif") if is_animation else (InputMediaPhoto, "knight.png")
        media = kind(picture, caption=content.text, parse_mode=ParseMode.HTML, filename=name)
        return await self._call("editMessageMedia", media=media, **common)

    async def _edit_words(self, text: str, **common: Any) -> Json:
        """Edits a message's text, or its caption if it has a picture, as it may from before the chat forbade them."""
        try:
            return await self._call("editMessageText", text=text, **common)
        except BadRequest as error:
            if not Fault.NO_TEXT.explains(error):
                raise
        return await self._call("editMessageCaption", caption=text, **common)


def _file_id(message: Json) -> str | None:
    """Telegram's id for the picture in a message that was sent."""
    media: dict[str, str] = message.get("animation") or message.get("document") or (message.get("photo") or [{}])[-1]
    return media.get("file_id")


def _apologetic(content: Content) -> Content:
    """What to send if the scene cannot be drawn: an apology, after any words and buttons that are of use without it."""
    languages = [content.language] if content.language else LANGUAGES
    if isinstance(content.scene, Sheet):
        return Content(lines(*(Words(language)("problem.apology") for language in languages)))
    apology = lines(*(Words(language)("problem.no-picture") for language in languages))
    return Content(paragraphs(content.text, apology), content.keyboard)


def _plainer(content: Content) -> Content:
    """The next simpler form of content that cannot be sent: its own fallback, or else its text alone."""
    if content.instead:
        return content.instead
    if content.file:
        beginning = content.file.data[: 4 * MAX_TEXT].decode(errors="ignore")  # A character takes up to four bytes.
        text = f"{content.file.name}\n\n{beginning}"[: MAX_TEXT - 1]
        return replace(content, file=None, text=paragraphs(content.text, escape(text)))
    return replace(content, scene=None)


def _file(media: bytes | str, name: str) -> InputFile | str:
    """An upload, or the id of a file that Telegram already has."""
    return InputFile(media, name) if isinstance(media, bytes) else media


@lru_cache(maxsize=256)
def markup(keyboard: Keyboard) -> str | None:
    """The keyboard as JSON, which the library passes on as it is. Its own objects would be converted at every call."""
    rows = [
        [
            {"text": key.label}
            | ({"url": key.url} if key.url else {"callback_data": key.data})
            | ({"style": key.colour or "primary"} if key.colour or key.is_main else {})
            for key in row
        ]
        for row in keyboard
    ]
    return json.dumps({"inline_keyboard": rows}, ensure_ascii=False, separators=(",", ":")) if rows else None
