"""Telegram from the people's side: who is there, what they do, and which updates the bot gets for it."""

import itertools
import time
from collections.abc import Callable, Iterable
from typing import Any

from bot.playground import content
from bot.playground.chats import Chat, User, rewrite
from bot.playground.files import Files
from bot.playground.updates import Updates
from bot.playground.wire import Json, Upload

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
SUPERGROUP_IDS = -(10**12)
KEPT_QUERIES = 10_000


class World:
    username = "KnightPlaygroundBot"

    def __init__(self, token: str) -> None:
        self.token = token
        self.me = {"id": int(token.partition(":")[0]), "is_bot": True, "first_name": "Knightbot"}
        self.me["username"] = self.username
        self.privacy_mode = True
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.updates = Updates()
        self.files = Files()
        self.queries: dict[str, Json] = {}
        self.toasts: dict[str, Json] = {}  # the answers to queries, by query id
        self.commands: dict[tuple[str, str], list[Json]] = {}  # by scope type and language; "" is any language
        self.descriptions: dict[str, str] = {}  # by language
        self.short_descriptions: dict[str, str] = {}
        self.webhook: Json | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._ids = itertools.count(1001)

    def add_user(self, name: str, language: str | None = "en") -> User:
        user = User(next(self._ids), name, language)
        self.users[user.id] = user
        self.chats[user.id] = Chat(user.id, "private", name, members=[user])
        return user

    def private_chat(self, user: User) -> Chat:
        return self.chats[user.id]

    def add_group(
        self,
        title: str,
        admins: Iterable[User] = (),
        members: Iterable[User] = (),
        forum: bool = False,
        supergroup: bool = True,
    ) -> Chat:
        """A group with the bot as its only bot, and no admin. The first of the admins owns it."""
        kind, first_id = ("supergroup", SUPERGROUP_IDS) if supergroup else ("group", 0)
        chat = Chat(first_id - next(self._ids), kind, title, list(admins), list(members), forum)
        self.chats[chat.id] = chat
        return chat

    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        reply_to: Json | None = None,
        topic: int | None = None,
        anonymous: bool = False,
        **extra_fields: Any,
    ) -> Json:
        """Send a text. The first message to a topic opens it."""
        if topic and topic not in chat.topics:
            chat.open_topic(topic, user.json())
        fields = content.text({"text": text}) | ({"sender_chat": chat.json()} if anonymous else {}) | extra_fields
        return self._send(ANONYMOUS_ADMIN if anonymous else user.json(), chat, fields, reply_to, topic)

    def upload(
        self,
        user: User,
        chat: Chat,
        filename: str,
        data: bytes,
        *,
        reply_to: Json | None = None,
        caption: str | None = None,
    ) -> Json:
        fields = content.caption({"caption": caption}) | self.files.add("document", Upload(filename, data)).fields
        return self._send(user.json(), chat, fields, reply_to)

    def edit(self, chat: Chat, message: Json, text: str) -> None:
        rewrite(message, ("text", "entities"), content.text({"text": text}))
        self._announce("edited_message", chat, message)

    def delete(self, chat: Chat, message: Json) -> None:
        """Delete a message. Telegram does not tell bots."""
        chat.messages[:] = [other for other in chat.messages if other["message_id"] != message["message_id"]]
        self.on_change()

    def press(self, user: User, chat: Chat, message: Json, data: str) -> str:
        """Press a button, which need not be on the message any more. Returns the id of the query."""
        current = chat.find(message["message_id"])
        shown = dict(current) if current else {"message_id": message["message_id"], "chat": chat.json(), "date": 0}
        query_id = str(next(self._ids))
        query = {"id": query_id, "from": user.json(), "message": shown, "chat_instance": str(chat.id), "data": data}
        self.queries[query_id] = query
        if len(self.queries) > KEPT_QUERIES:
            oldest = next(iter(self.queries))
            del self.queries[oldest]
            self.toasts.pop(oldest, None)
        self.updates.add("callback_query", query)
        return query_id

    def remove_bot(self, chat: Chat) -> None:
        """Kick the bot out of a group, or block it in a private chat until the person writes again."""
        chat.bot_removed = True
        change = {
            "chat": chat.json(),
            "from": _owner(chat),
            "date": int(time.time()),
            "old_chat_member": {"user": self.me, "status": "member"},
            "new_chat_member": {"user": self.me, "status": "kicked", "until_date": 0},
        }
        self.updates.add("my_chat_member", change)

    def upgrade(self, chat: Chat) -> Chat:
        """Turn a group into a supergroup, which has a new id and none of the old messages."""
        if chat.type != "group":
            raise ValueError("only a group made with supergroup=False can be upgraded")
        supergroup = self.add_group(chat.title, chat.admins, chat.members)
        supergroup.forbidden = set(chat.forbidden)
        chat.upgraded_to = supergroup.id
        self.updates.add("message", dict(chat.post(_owner(chat), {"migrate_to_chat_id": supergroup.id})))
        self.updates.add("message", dict(supergroup.post(_owner(chat), {"migrate_from_chat_id": chat.id})))
        return supergroup

    def push(self, update: Json) -> Json:
        """Queue a raw update, whatever it holds. It is given an `update_id` unless it has one."""
        return self.updates.push(update)

    def file(self, file_id: str) -> bytes:
        return self.files.get(file_id).data

    def _send(self, sender: Json, chat: Chat, fields: Json, reply_to: Json | None, topic: int | None = None) -> Json:
        if chat.private:
            chat.started, chat.bot_removed = True, False
        message = chat.post(sender, fields, reply_to, topic)
        self._announce("message", chat, message)
        return message

    def _announce(self, kind: str, chat: Chat, message: Json) -> None:
        if not chat.bot_removed and (chat.private or not self.privacy_mode or self._addresses_bot(message)):
            self.updates.add(kind, dict(message))
        self.on_change()

    def _addresses_bot(self, message: Json) -> bool:
        if message.get("reply_to_message", {}).get("from") == self.me:
            return True
        for entity in message.get("entities", []):
            if entity["type"] == "bot_command" and entity["offset"] == 0:
                addressee = message["text"][: entity["length"]].partition("@")[2]
                return addressee.lower() in ("", self.username.lower())
        return False


def _owner(chat: Chat) -> Json:
    people = chat.admins + chat.members
    return people[0].json() if people else ANONYMOUS_ADMIN
