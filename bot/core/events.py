"""What happens in a chat, as plain data. Events wait in the database, so their JSON is a stored format."""

import json
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal, dataclass_transform

from bot.domain.people import Chat, Person

PRESS_RETENTION = 150
"""Telegram does not say when a button was pressed, only that it was within so many seconds."""
_BY_TAG: dict[str, Any] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Event:
    """The base of all events. Each is a frozen dataclass, and names the tag that it is stored under for ever."""

    tag: ClassVar[str]
    is_routine: ClassVar[bool] = False
    """It is the bot's own bookkeeping, and gets no line in the log."""
    chat: Chat

    def __init_subclass__(cls, tag: str) -> None:
        cls.tag = tag
        dataclass(frozen=True)(cls)
        if _BY_TAG.setdefault(tag, cls) is not cls:
            raise TypeError(f"Two events have the tag {tag!r}.")


class Typed(Event, tag="Typed"):
    """A person sent text, or edited it."""

    sender: Person
    message_id: int
    date: int
    text: str
    reply_to: int | None = None
    """The message that this one answers."""
    about: str = ""
    """In a reply to the bot: the button data or start link that identifies the exercise or prompt replied to."""
    is_edit: bool = False
    mentions: str = ""
    """Squares picked out of a text that was discarded: b3 from "I think b3". They count only as exercise moves."""
    replied_person: Person | None = None
    """The other person whose message this one answers. Kept only for a command that `takes_replied_person`."""
    offered: str = ""
    """The position that came with a command, or in the message that it answers. See `reading.fen.position_in`."""


class Uploaded(Event, tag="Uploaded"):
    """A person sent a file."""

    sender: Person
    message_id: int
    date: int
    file_id: str
    size: int | None
    """As claimed by the sender."""
    unique_id: str = ""
    """Unlike `file_id`, it is always the same for one file."""
    suffix: str = ""
    """What the name says it is: "dat", "sol", "picture", "other" if not plain text, or empty. No more is kept."""
    caption: str = ""
    """Kept only if it names squares, or is a command that the file gives words to."""
    replied_file_id: str = ""
    """The file that this one replies to, which may be the CHESS.DAT that it solves."""
    reply_to: int | None = None
    about: str = ""
    """These two are as in `Typed`."""


class Pressed(Event, tag="Pressed"):
    """A person pressed a button."""

    sender: Person
    message_id: int
    date: int
    data: str
    query_id: str


class Migrated(Event, tag="Migrated"):
    """A group became a supergroup, with a new id."""

    old_id: int


class Joined(Event, tag="Joined"):
    """The bot has been added to a group, by someone who speaks this language."""

    language: str


class Removed(Event, tag="Removed"):
    """The bot is no longer in the group."""


class Delivered(Event, tag="Delivered"):
    """Reports how the sending of a message with `post_of` ended: Telegram confirmed it, or it was given up."""

    is_routine = True
    post_of: int
    """The id of what the message announces."""
    message_id: int | None
    trouble: Literal["", "topic", "rights", "other"] = ""
    """Why it was given up, if it was."""
    date: int = 0
    """When the sending ended, or 0 if that is not known."""
    post_kind: str = ""
    """As in the `Send`."""


Action = Typed | Uploaded | Pressed
"""An event that a person caused."""


def earliest_date(action: Action) -> int:
    """The earliest time at which the person may have done it. That is what a deadline is held against."""
    return action.date - PRESS_RETENTION * isinstance(action, Pressed)


def to_json(event: Event) -> str:
    return json.dumps({"kind": event.tag, **asdict(event)})


def from_json(text: str) -> Event:
    """Reads a stored event. Raises ValueError, KeyError or TypeError if it is in no known format."""
    fields = json.loads(text)
    fields["chat"] = Chat(**fields["chat"])
    for person in ("sender", "replied_person"):
        if fields.get(person):
            fields[person] = Person(**fields[person])
    event: Event = _BY_TAG[fields.pop("kind")](**fields)
    return event
