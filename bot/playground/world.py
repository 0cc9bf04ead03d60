"""Telegram from the people's side: who is there, their chats, what they do, and which updates the bot gets for it."""

import asyncio
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cachetools import FIFOCache

from bot.playground import content
from bot.playground.files import Files
from bot.playground.wire import Json, Refusal, Upload, present

KEPT_MESSAGES = 2000
ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
SUPERGROUP_IDS = -(10**12)
KEPT_QUERIES = 10_000
MAX_BATCH = 100
SECOND_POLL = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running"


@dataclass(eq=False)
class User:
    id: int
    name: str
    language: str | None

    def json(self) -> Json:
        return {"id": self.id, "is_bot": False, "first_name": self.name} | present(language_code=self.language)


@dataclass(eq=False)
class Chat:
    """A private chat, a group or a supergroup.

    An edit replaces fields of a message and never changes what is inside one, so `dict(message)` is a snapshot.
    """

    id: int
    type: str
    title: str
    now: Callable[[], float] = field(repr=False)
    admins: list[User] = field(default_factory=list)
    members: list[User] = field(default_factory=list)
    forum: bool = False
    hides_members: bool = False
    messages: list[Json] = field(default_factory=list, repr=False)
    # What the bot may not send here, out of "photos", "animations", "documents" and "text messages".
    forbidden: set[str] = field(default_factory=set)
    # The service message that opened each topic, by the topic's id.
    topics: dict[int, Json] = field(default_factory=dict, repr=False)
    closed_topics: set[int] = field(default_factory=set)
    started: bool = False
    bot_removed: bool = False
    bot_is_admin: bool = False
    # The last bot to post, which gets the commands that name no bot.
    last_bot: Json | None = None
    # The ids of the messages that privacy mode kept from the bot.
    withheld: set[int] = field(default_factory=set)
    # The bot's reaction to each message, by its id.
    reactions: dict[int, str] = field(default_factory=dict)
    upgraded_to: int | None = None
    last_message_id: int = 0

    @property
    def private(self) -> bool:
        return self.type == "private"

    def json(self) -> Json:
        name = {"first_name" if self.private else "title": self.title}
        return {"id": self.id, "type": self.type} | name | present(is_forum=self.forum)

    def owner(self) -> Json:
        people = self.admins + self.members
        return people[0].json() if people else ANONYMOUS_ADMIN

    def find(self, message_id: int | None) -> Json | None:
        return next((message for message in reversed(self.messages) if message["message_id"] == message_id), None)

    def post(self, sender: Json, fields: Json, reply_to: Json | None = None, topic: int | None = None) -> Json:
        self.last_message_id += 1
        message = self.heading(self.last_message_id, sender) | self._thread(reply_to, topic) | fields
        self.messages.append(message)
        del self.messages[:-KEPT_MESSAGES]
        if sender["is_bot"] and sender != ANONYMOUS_ADMIN:
            self.last_bot = sender
        return message

    def rewrite(self, message: Json, old_names: tuple[str, ...], fields: Json) -> None:
        """Edit a message in place: the fields with the old names go, and the new ones come."""
        for name in old_names:
            message.pop(name, None)
        message.update(fields, edit_date=int(self.now()))

    def heading(self, message_id: int, sender: Json) -> Json:
        """The fields that every message has."""
        return {"message_id": message_id, "from": sender, "chat": self.json(), "date": int(self.now())}

    def _thread(self, reply_to: Json | None, topic: int | None) -> Json:
        """The fields that place a message: in a topic, it replies to the topic's opening if to nothing else."""
        fields: Json = {}
        if topic := topic or topic_of(reply_to):
            reply_to = reply_to or self.topics[topic]
            fields = {"message_thread_id": topic, "is_topic_message": True}
        elif reply_to and self.type == "supergroup":
            fields = {"message_thread_id": reply_to.get("message_thread_id", reply_to["message_id"])}
        if reply_to:
            fields["reply_to_message"] = {name: value for name, value in reply_to.items() if name != "reply_to_message"}
        return fields


def topic_of(message: Json | None) -> int | None:
    return message["message_thread_id"] if message and message.get("is_topic_message") else None


class Updates:
    """The updates that wait for the bot, and the long poll that fetches them."""

    def __init__(self) -> None:
        self.pending: deque[Json] = deque()
        self.allowed: list[str] = []  # empty means every kind
        self._last_id = 0
        self._handed_out = 0
        self._waiting: asyncio.Future[Refusal | None] | None = None

    def add(self, kind: str, content: Json) -> None:
        if not self.allowed or kind in self.allowed:
            self.push({kind: content})

    def push(self, update: Json) -> Json:
        update = {"update_id": self._last_id + 1} | update
        self._last_id = max(self._last_id, update["update_id"])
        self.pending.append(update)
        self.end_poll()
        return update

    def end_poll(self, refusal: Refusal | None = None) -> None:
        """Let the open poll, if there is one, answer with its updates or with a refusal."""
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(refusal)

    async def poll(self, offset: int, seconds: float) -> list[Json]:
        # As in Telegram, it is the older of two polls that fails.
        self.end_poll(Refusal(409, SECOND_POLL))
        # Only what was handed out can be confirmed, so an old update that is pushed again does arrive again.
        while self._handed_out and self.pending[0]["update_id"] < offset:
            self.pending.popleft()
            self._handed_out -= 1
        if not self.pending and seconds > 0:
            await self._wait(seconds)
        batch = list(itertools.islice(self.pending, MAX_BATCH))
        self._handed_out = max(self._handed_out, len(batch))
        return batch

    async def _wait(self, seconds: float) -> None:
        waiting = self._waiting = asyncio.get_running_loop().create_future()
        await asyncio.wait([waiting], timeout=seconds)
        if waiting.done() and (refusal := waiting.result()):
            raise refusal


class World:
    username = "KnightPlaygroundBot"

    def __init__(self, token: str) -> None:
        self.token = token
        self.me = {"id": int(token.partition(":")[0]), "is_bot": True, "first_name": "Knightbot"}
        self.me["username"] = self.username
        self.now: Callable[[], float] = time.time  # dates every message, and may be replaced at any time
        self.sends_date_header = True  # a self-hosted Bot API server may not
        self.privacy_mode = True
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.updates = Updates()
        self.files = Files()
        self.queries: FIFOCache[str, Json] = FIFOCache(KEPT_QUERIES)
        self.toasts: FIFOCache[str, Json] = FIFOCache(KEPT_QUERIES)  # the answers to queries, by query id
        self.commands: dict[tuple[str, str], list[Json]] = {}  # by scope type and language; "" is any language
        self.descriptions: dict[str, str] = {}  # by language
        self.short_descriptions: dict[str, str] = {}
        self.webhook: Json | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._ids = itertools.count(1001)

    def add_user(self, name: str, language: str | None = "en") -> User:
        user = User(next(self._ids), name, language)
        self.users[user.id] = user
        self.chats[user.id] = Chat(user.id, "private", name, lambda: self.now(), members=[user])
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
        """A group where the bot is no admin, and was the last bot to post. The first of the admins owns it."""
        kind, first_id = ("supergroup", SUPERGROUP_IDS) if supergroup else ("group", 0)
        chat = Chat(first_id - next(self._ids), kind, title, lambda: self.now(), list(admins), list(members), forum)
        chat.last_bot = self.me
        self.chats[chat.id] = chat
        return chat

    def say(self, user: User, chat: Chat, text: str, *, reply_to: Json | None = None) -> Json:
        return self._send(user.json(), chat, content.text_fields({"text": text}), reply_to)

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
        fields = (
            content.caption_fields({"caption": caption}) | self.files.add("document", Upload(filename, data)).fields
        )
        return self._send(user.json(), chat, fields, reply_to)

    def edit(self, chat: Chat, message: Json, text: str) -> None:
        chat.rewrite(message, ("text", "entities"), content.text_fields({"text": text}))
        self._announce("edited_message", chat, message)

    def press(self, user: User, chat: Chat, message: Json, data: str) -> str:
        """Press a button, which need not be on the message any more. Returns the id of the query."""
        current = chat.find(message["message_id"])
        shown = dict(current) if current else {"message_id": message["message_id"], "chat": chat.json(), "date": 0}
        query_id = str(next(self._ids))
        query = {"id": query_id, "from": user.json(), "message": shown, "chat_instance": str(chat.id), "data": data}
        self.queries[query_id] = query
        self.updates.add("callback_query", query)
        return query_id

    def add_bot(self, chat: Chat) -> None:
        """The owner adds the bot to a group, where it has yet to post."""
        chat.bot_removed, chat.last_bot = False, None
        self._change_membership(chat, {"status": "left"}, {"status": "member"})
        self.updates.add("message", dict(chat.post(chat.owner(), {"new_chat_members": [self.me]})))
        self.on_change()

    def see_bot_leave(self, chat: Chat) -> None:
        chat.bot_removed = True
        self._change_membership(chat, {"status": "member"}, {"status": "left"})

    def menu(self, user: User, chat: Chat, language: str) -> list[Json]:
        """The commands that Telegram would offer here: the narrowest scope wins, and within it the language."""
        admins = ["all_chat_administrators"] if user in chat.admins else []
        scopes = [*(["all_private_chats"] if chat.private else [*admins, "all_group_chats"]), "default"]
        menus = (self.commands.get((scope, code)) for scope in scopes for code in (language, ""))
        return next(filter(None, menus), [])

    def file(self, file_id: str) -> bytes:
        return self.files.get(file_id).data

    def _change_membership(self, chat: Chat, old: Json, new: Json) -> None:
        change = {
            "chat": chat.json(),
            "from": chat.owner(),
            "date": int(self.now()),
            "old_chat_member": {"user": self.me} | old,
            "new_chat_member": {"user": self.me} | new,
        }
        self.updates.add("my_chat_member", change)

    def _send(self, sender: Json, chat: Chat, fields: Json, reply_to: Json | None, topic: int | None = None) -> Json:
        if chat.private:
            chat.started, chat.bot_removed = True, False
        message = chat.post(sender, fields, reply_to, topic)
        self._announce("message", chat, message)
        return message

    def _announce(self, kind: str, chat: Chat, message: Json) -> None:
        if chat.private or chat.bot_is_admin or not self.privacy_mode or self._addresses_bot(chat, message):
            chat.withheld.discard(message["message_id"])
            if not chat.bot_removed:
                self.updates.add(kind, dict(message))
        else:
            chat.withheld.add(message["message_id"])
        self.on_change()

    def _addresses_bot(self, chat: Chat, message: Json) -> bool:
        if message.get("reply_to_message", {}).get("from") == self.me:
            return True
        for entity in message.get("entities", []):
            if entity["type"] == "bot_command" and entity["offset"] == 0:
                addressee = message["text"][: entity["length"]].partition("@")[2]
                return addressee.lower() == self.username.lower() if addressee else chat.last_bot == self.me
        return False
