"""What happens in a chat, as plain data. Events wait in the database, so their JSON is a stored format."""

import json
from dataclasses import asdict, dataclass
from typing import Literal

from bot.domain.people import Chat, Person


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
    """If that message is the bot's: the data or start link of a button that tells what it is."""
    is_edit: bool = False
    mentions: str = ""
    """The squares in words that are not kept. They count only as moves on a board."""


@dataclass(frozen=True)
class Uploaded:
    chat: Chat
    sender: Person
    message_id: int
    date: int
    file_id: str
    size: int | None
    """As claimed by the sender."""
    unique_id: str = ""
    """Unlike `file_id`, it is always the same for one file."""
    suffix: str = ""
    """Whether its name ends in "dat" or "sol". No more of the name is kept."""
    caption: str = ""
    """Kept only if it names squares."""
    replied_file_id: str = ""
    """The file that it is a reply to, if that may be its task."""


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
    """A group's scheduled puzzle was due by this time."""

    chat: Chat
    time: int


@dataclass(frozen=True)
class TimeUp:
    """The deadline of the set that begins with this puzzle has passed."""

    chat: Chat
    first: int


@dataclass(frozen=True)
class Migrated:
    """A group became a supergroup, with a new id."""

    chat: Chat
    old_id: int


@dataclass(frozen=True)
class Joined:
    """The bot has been added to a group, by someone who speaks this language."""

    chat: Chat
    language: str


@dataclass(frozen=True)
class Removed:
    """The bot is no longer in the group."""

    chat: Chat


@dataclass(frozen=True)
class Posted:
    """A puzzle's post has been sent, or Telegram has refused it for good, for this trouble."""

    chat: Chat
    puzzle_id: int
    message_id: int | None
    trouble: Literal["", "topic", "rights", "other"] = ""


@dataclass(frozen=True)
class Forgotten:
    """A person has been erased, who had solved these puzzles."""

    puzzles: tuple[int, ...]


Action = Typed | Uploaded | Pressed
Event = Action | Due | TimeUp | Migrated | Joined | Removed | Posted

_KINDS: dict[str, type[Event]] = {
    "Typed": Typed,
    "Uploaded": Uploaded,
    "Pressed": Pressed,
    "Due": Due,
    "Migrated": Migrated,
    "Removed": Removed,
    "Joined": Joined,
    "TimeUp": TimeUp,
}
"""The tags are stored, so they stay as they are when a class is renamed."""
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def to_json(event: Event) -> str:
    return json.dumps({"kind": _TAGS[type(event)], **asdict(event)})


def from_json(text: str) -> Event:
    """Raises ValueError, KeyError or TypeError if no release wrote this."""
    fields = json.loads(text)
    fields["chat"] = Chat(**fields["chat"])
    if "sender" in fields:
        fields["sender"] = Person(**fields["sender"])
    return _KINDS[fields.pop("kind")](**fields)
