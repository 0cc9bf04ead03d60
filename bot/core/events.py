"""What happens in a chat, as plain data. Events wait in the database, so their JSON is a stored format."""

import json
from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Chat:
    id: int
    topic: int | None = None

    @property
    def is_group(self) -> bool:
        return self.id < 0


@dataclass(frozen=True)
class Person:
    id: int
    """Negative for someone who writes in the name of a group or channel."""
    name: str = ""
    language: str = ""


@dataclass(frozen=True)
class Typed:
    chat: Chat
    sender: Person
    message_id: int
    date: int
    text: str
    reply_to: int | None = None
    """The message that this one answers."""
    about: str = ""
    """If that message is the bot's: its last button's data or start link, which tells what kind it is."""


@dataclass(frozen=True)
class Uploaded:
    chat: Chat
    sender: Person
    message_id: int
    date: int
    file_id: str
    size: int | None
    """As claimed by the sender."""


@dataclass(frozen=True)
class Pressed:
    chat: Chat
    sender: Person
    message_id: int
    date: int
    data: str
    query_id: str


@dataclass(frozen=True)
class Due:
    """At this time, a group's scheduled puzzle was seen to be due."""

    chat: Chat
    time: int


@dataclass(frozen=True)
class Migrated:
    """A group became a supergroup, with a new id."""

    chat: Chat
    old_id: int


@dataclass(frozen=True)
class Removed:
    """The bot is no longer in the group."""

    chat: Chat


Action = Typed | Uploaded | Pressed
Event = Action | Due | Migrated | Removed

_KINDS: dict[str, type[Event]] = {
    "Typed": Typed,
    "Uploaded": Uploaded,
    "Pressed": Pressed,
    "Due": Due,
    "Migrated": Migrated,
    "Removed": Removed,
}
"""The tags are stored, so they stay as they are when a class is renamed."""
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def to_json(event: Event) -> str:
    return json.dumps({"kind": _TAGS[type(event)], **asdict(event)})


def from_json(text: str) -> Event:
    fields = json.loads(text)
    fields["chat"] = Chat(**fields["chat"])
    if "sender" in fields:
        fields["sender"] = Person(**fields["sender"])
    return _KINDS[fields.pop("kind")](**fields)
