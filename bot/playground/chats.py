"""People, and the chats that hold their messages."""

import time
from dataclasses import dataclass, field

from bot.playground.wire import Json, present

KEPT_MESSAGES = 2000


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
    admins: list[User] = field(default_factory=list)
    members: list[User] = field(default_factory=list)
    forum: bool = False
    messages: list[Json] = field(default_factory=list, repr=False)
    # What the bot may not send here, out of "photos", "animations", "documents" and "text messages".
    forbidden: set[str] = field(default_factory=set)
    # The service message that opened each topic, by the topic's id.
    topics: dict[int, Json] = field(default_factory=dict, repr=False)
    closed_topics: set[int] = field(default_factory=set)
    started: bool = False
    bot_removed: bool = False
    upgraded_to: int | None = None
    last_message_id: int = 0

    @property
    def private(self) -> bool:
        return self.type == "private"

    def json(self) -> Json:
        name = {"first_name" if self.private else "title": self.title}
        return {"id": self.id, "type": self.type} | name | present(is_forum=self.forum)

    def find(self, message_id: int | None) -> Json | None:
        return next((message for message in reversed(self.messages) if message["message_id"] == message_id), None)

    def post(self, sender: Json, fields: Json, reply_to: Json | None = None, topic: int | None = None) -> Json:
        self.last_message_id += 1
        message = self._heading(self.last_message_id, sender) | self._thread(reply_to, topic) | fields
        self.messages.append(message)
        del self.messages[:-KEPT_MESSAGES]
        return message

    def open_topic(self, topic: int, creator: Json) -> None:
        if not self.forum:
            raise ValueError("only a forum has topics")
        self.last_message_id = max(self.last_message_id, topic)
        self.topics[topic] = self._heading(topic, creator) | {
            "message_thread_id": topic,
            "is_topic_message": True,
            "forum_topic_created": {"name": f"Topic {topic}", "icon_color": 0x6FB9F0},
        }

    def _heading(self, message_id: int, sender: Json) -> Json:
        return {"message_id": message_id, "from": sender, "chat": self.json(), "date": int(time.time())}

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


def rewrite(message: Json, old_names: tuple[str, ...], fields: Json) -> None:
    """Edit a message in place: the fields with the old names go, and the new ones come."""
    for name in old_names:
        message.pop(name, None)
    message.update(fields, edit_date=int(time.time()))
