"""Telegram's updates become events. Whatever is not meant for the bot ends here."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from telegram import CallbackQuery, ChatMember, ChatMemberUpdated, Document, Message, Update, User
from telegram import Chat as TelegramChat

from bot.core.events import Event, Joined, Migrated, Pressed, Removed, Typed, Uploaded
from bot.core.handlers import Command
from bot.dialogue.commands import QuestionCommand, implied_form, takes_squares, takes_studies
from bot.dialogue.relevance import identifying_button, mentioned_squares, offered_position, text_to_keep
from bot.domain.people import Chat, Person, tidy_name
from bot.domain.questions import Form
from bot.features import FEATURES
from bot.reading import split_command
from bot.reading.fen import has_position
from bot.storage import MEMORY_OF_MESSAGES
from bot.transport.connection import Connection
from bot.transport.inbox import Received
from bot.wording import LANGUAGES

log = logging.getLogger(__name__)

_PICTURES = re.compile("jpe?g|png|gif|webp|hei[cf]|bmp|tiff?|svg")
_NOT_PLAIN_TEXT = re.compile(
    "py|ipynb|c|cpp|cs|java|js|pas|sb3|exe|docx?|xlsx?|pptx?|od[tsp]|rtf|pdf|pages|html?|zip|rar|7z|cbh|mp[34]|mov"
)


@dataclass(frozen=True)
class UpdateReader:
    me: User
    default_language: str
    now: Callable[[], int]
    """Dates a press, which Telegram does not."""

    def read(self, updates: list[Any]) -> list[Received]:
        """Turns raw updates into events, one at a time, so that one which cannot be read does not spoil its batch."""
        batch = []
        for update in updates:
            try:
                if event := self._event(parsed := Update.de_json(update)):
                    buttons = _buttons(parsed.effective_message if parsed.callback_query else None)
                    batch.append(Received(str(int(parsed.update_id)), event, buttons=buttons))
            except Exception as error:
                log.warning("An update could not be read, and was set aside (%s).", type(error).__name__)
        return batch

    def _event(self, update: Update) -> Event | None:
        if update.callback_query:
            return self._pressed(update.callback_query)
        if change := update.my_chat_member:
            return (
                self._membership(change) if change.chat.type in (TelegramChat.GROUP, TelegramChat.SUPERGROUP) else None
            )
        message = update.message or update.edited_message
        if message is None:
            return None
        if message.migrate_to_chat_id:
            return Migrated(Chat(message.migrate_to_chat_id), message.chat.id)
        if message.migrate_from_chat_id:
            return Migrated(Chat(message.chat.id), message.migrate_from_chat_id)
        if message.left_chat_member and message.left_chat_member.id == self.me.id:
            return Removed(Chat(message.chat.id))
        return None if _is_echo(message) else self._written(message)

    def _membership(self, change: ChatMemberUpdated) -> Joined | Removed | None:
        was_in, is_in = (
            member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)
            for member in (change.old_chat_member, change.new_chat_member)
        )
        if not is_in:
            return Removed(Chat(change.chat.id))
        return None if was_in else Joined(Chat(change.chat.id), self._person(change.from_user).language)

    def _pressed(self, query: CallbackQuery) -> Pressed:
        """The event for a press. One on a message that Telegram does not name is answered as a stale button."""
        sender, message = self._person(query.from_user), query.message
        if message is None:
            return Pressed(Chat(sender.id), sender, 0, self.now(), "", query.id)
        chat = _chat(message) if isinstance(message, Message) else Chat(message.chat.id)
        return Pressed(chat, sender, message.message_id, self.now(), query.data or "", query.id)

    def _written(self, message: Message) -> Typed | Uploaded | None:
        chat, user, bot_message = _chat(message), message.from_user, self._replied_bot_message(message)
        if user is None or (user.is_bot and not message.sender_chat):
            return None
        sender = (
            Person(message.sender_chat.id, "", self.default_language) if message.sender_chat else self._person(user)
        )
        source = (chat, sender, message.message_id, int((message.edit_date or message.date).timestamp()))
        about = identifying_button(FEATURES, list(_buttons(bot_message)))
        if upload := self._uploaded(message, source):
            return replace(upload, reply_to=bot_message.message_id, about=about) if bot_message else upload
        # A reply to one of the bot's pictures is usually a remark to the group, unless the picture asks something.
        is_answer = bool(bot_message and (bot_message.text or about))
        text = message.text or message.caption or ""
        kept = text_to_keep(
            FEATURES,
            text,
            self.me.username or "",
            about if is_answer else None,
            in_group=chat.is_group,
            replied_text=_persons_words(message),
        )
        if kept is None or not (text or message.effective_attachment):  # The rest are service messages.
            return None
        replied = message.reply_to_message
        reply_to = replied.message_id if replied and not replied.forum_topic_created else None
        mentions = "" if kept else mentioned_squares(text)
        person = self._replied_person(message, kept) if reply_to and chat.is_group else None
        persons = _persons_message(message)
        has_picture = any(each and (each.photo or _suffix(each.document) == "picture") for each in (message, persons))
        # An answer from before its buttons carried the question has its position only in the caption.
        quoted = _with_links(persons) or (bot_message and not about and bot_message.caption) or ""
        picked = _persons_words(message)
        offered = offered_position(
            FEATURES, kept, picked if message.quote and has_position(picked) else quoted, has_picture=has_picture
        )
        return Typed(*source, str(kept), reply_to, about, bool(message.edit_date), mentions, person, offered)

    def _replied_person(self, message: Message, text: str) -> Person | None:
        """Whom a command answers, if it asks to know. A bot, a channel or the sender is nobody."""
        command = (typed := split_command(text)) and FEATURES.find(Command, typed.name)
        replied = message.reply_to_message
        if not (command and command.takes_replied_person and replied and (user := replied.from_user)):
            return None
        return None if user.is_bot or replied.sender_chat or user == message.from_user else self._person(user)

    def _uploaded(self, message: Message, source: tuple[Chat, Person, int, int]) -> Uploaded | None:
        """The event for a file that is for the bot to read, or else None.

        A command that takes squares reads a text file. With any other command or file, the caption is answered alone.
        """
        in_group, replied, text = source[0].is_group, message.reply_to_message, message.text or message.caption or ""
        holder = message if message.effective_attachment else _persons_message(message)
        if holder is not message:  # A question in reply to a file reads it, unless a position is written out.
            command = FEATURES.find(Command, typed.name) if (typed := split_command(text)) else None
            is_question = isinstance(command, QuestionCommand) or takes_studies(command)
            is_written = has_position(text) or has_position(_with_links(holder))
            holder = holder if is_question and not is_written else None
        if holder is None or (file := holder.document) is None or holder.animation:
            return None
        suffix = _suffix(file)
        task = replied.document if replied and _suffix(replied.document) != "sol" else None
        is_for_us = not in_group or self._replied_bot_message(message) or (suffix, _suffix(task)) == ("sol", "dat")
        caption = text_to_keep(FEATURES, text, self.me.username or "", "", in_group=in_group) or ""
        if holder is not message and (suffix or not caption):
            return None
        if typed := split_command(caption):
            command, caption = FEATURES.find(Command, typed.name), typed.words
            form = implied_form(command)
            is_about_file = (form is Form.ROUTE and suffix == "sol") or (
                form in (Form.PAIR, Form.ROUTE) and not caption
            )
            if command and takes_squares(command) and not command.is_closing and not suffix:
                caption, is_for_us = f"/{typed.name} {caption}".strip(), True
            elif command and not is_about_file:
                return None
            is_for_us = is_for_us or is_about_file
        if not is_for_us:
            return None
        return Uploaded(
            *source, file.file_id, file.file_size, file.file_unique_id, suffix, caption, task.file_id if task else ""
        )

    def _replied_bot_message(self, message: Message) -> Message | None:
        """The bot's message that this one replies to, if any.

        Telegram marks ordinary messages in a topic as replies to the topic's first message. That does not count.
        """
        replied = message.reply_to_message
        is_own = (
            replied and replied.from_user and replied.from_user.id == self.me.id and not replied.forum_topic_created
        )
        return replied if is_own else None

    def _person(self, user: User) -> Person:
        language = (user.language_code or "").lower().partition("-")[0]
        is_guessed = language not in LANGUAGES
        return Person(user.id, tidy_name(user.full_name), self.default_language if is_guessed else language, is_guessed)


async def on_time(connection: Connection, batch: list[Received]) -> list[Received]:
    """Learns the time, if it is not sure, before the events are decided. Returns them with their presses dated anew."""
    clock = connection.clock
    if clock.is_sure or not batch:
        return batch
    await connection.learn_time()
    return [
        replace(each, event=replace(each.event, date=clock.now()))
        if isinstance(each.event, Pressed) and not each.is_replay
        else each
        for each in batch
    ]


def _chat(message: Message) -> Chat:
    """The chat and its topic. Plain reply threads have a thread id too, but only a topic's may be sent back."""
    return Chat(message.chat.id, message.message_thread_id if message.is_topic_message else None)


def _suffix(file: Document | None) -> str:
    """What kind of file it is named as, even with the .txt that Notepad adds. See `Uploaded.suffix`."""
    name = ((file and file.file_name) or "").lower()
    if (suffix := name.removesuffix(".txt").rpartition(".")[2]) in ("dat", "sol"):
        return suffix
    extension = name.rpartition(".")[2]
    return "picture" if _PICTURES.fullmatch(extension) else "other" if _NOT_PLAIN_TEXT.fullmatch(extension) else ""


def _persons_message(message: Message) -> Message | None:
    """The message that this one answers, unless a bot wrote it."""
    replied = message.reply_to_message
    return None if replied and replied.from_user and replied.from_user.is_bot and not replied.sender_chat else replied


def _with_links(message: Message | None) -> str:
    """The message's words, and the links that are hidden behind them."""
    if message is None:
        return ""
    links = (entity.url for entity in (*message.entities, *message.caption_entities))
    return "\n".join(filter(None, (message.text, message.caption, *links)))


def _persons_words(message: Message) -> str:
    """What a person wrote in the message that this one answers, or the part of it that was picked out."""
    if (replied := _persons_message(message)) is None:
        return ""
    return message.quote.text if message.quote else replied.text or replied.caption or ""


def _buttons(message: Message | None) -> dict[str, str]:
    """The label of each of the message's buttons, by its data or its start link."""
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    return {str(key.callback_data or (key.url or "").partition("?start=")[2]): key.text for row in rows for key in row}


def _is_echo(message: Message) -> bool:
    """Whether it is a copy of what was said elsewhere, or an edit too late to tell if it changed anything."""
    is_copy = message.is_automatic_forward or (message.forward_origin and message.chat.type != TelegramChat.PRIVATE)
    is_late = message.edit_date and (message.edit_date - message.date).total_seconds() > MEMORY_OF_MESSAGES
    return bool(is_copy or is_late)
