"""What the bot says, as plain data. Nothing is drawn or sent until delivery.

The replies to an event that changed something wait in the database, so their JSON is a stored format.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, get_args, get_type_hints

from bot.core.buttons import Button, Keyboard
from bot.domain.people import Chat
from renderer import (
    DuelPicture,
    Gallery,
    MovesPicture,
    Notes,
    PairingPicture,
    PositionPicture,
    ProgressCard,
    ProofPicture,
    RouteAnimation,
    RoutePicture,
    Scene,
    SearchAnimation,
    Sheet,
    SheetPuzzle,
    Standings,
    TermTable,
    Theme,
    WavePicture,
)
from solver import Board

MAX_CAPTION = 1024
MAX_TEXT = 4096
MAX_TOAST = 45
"""Characters in the one line that a phone shows."""


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str | bytes
    """A large one is given in UTF-8, so that it is never copied on its way to the upload. It is stored as a string."""

    @property
    def data(self) -> bytes:
        return self.text if isinstance(self.text, bytes) else self.text.encode()


@dataclass(frozen=True)
class Content:
    """One message. Its text is HTML, and is the caption if there is a scene or a file."""

    text: str
    keyboard: Keyboard = ()
    scene: Scene | None = None
    theme: Theme = Theme.LIGHT
    file: TextFile | None = None
    instead: "Content | None" = None
    """What to show if the chat forbids this animation."""
    language: str = ""
    """The language to apologise in if the scene cannot be drawn. If it is not given, all are used."""


NOTHING = Content("")
"""A message that is remade into this is dropped."""


@dataclass(frozen=True)
class Send:
    """A new message."""

    chat: Chat
    content: Content
    reply_to: int | None = None
    post_of: int | None = None
    """The id of what this message announces. Its feature is told how the sending went, by a `Delivered` event."""
    may_leave_topic: bool = False
    """If its topic is closed or gone, it goes to the group's general one."""
    remade_by: str = ""
    """The JSON of an event whose listener makes this message afresh just before it is sent, or else leaves it be.

    A list of names has one, since anybody may be forgotten while it waits.
    """
    is_game: bool = False
    """It belongs to a race or a duel. In a group, those have only a share of the messages."""
    post_kind: str = ""
    """What `post_of` is the id of, in its feature's own word."""
    is_summary: bool = False
    """It waits until the event's other replies are sent or given up, so that it can be remade to say how they went."""


@dataclass(frozen=True)
class Edit:
    """A change to one of the bot's messages."""

    chat: Chat
    message_id: int
    content: Content
    post_of: int | None = None
    """The id of what the message announces, if this brings such a post up to date."""
    is_game: bool = False
    remade_by: str = ""
    """As for a `Send`. Edits of one message collapse into the last, so only those that are sent get made."""


@dataclass(frozen=True)
class Toast:
    """The brief note that answers a press. Plain text. More than a line of `MAX_TOAST` is shown as an alert."""

    text: str


@dataclass(frozen=True)
class React:
    """An emoji on a person's message. It costs a group none of its messages, and is dropped if it is refused."""

    chat: Chat
    message_id: int
    emoji: str
    """One of those that Telegram allows."""


@dataclass(frozen=True)
class Later:
    """The slow part of an answer, which runs after the transaction.

    The only thing that it may store is a `Question` that is too long for a button's data.
    """

    answer: "Callable[[], Replies]"


Reply = Send | Edit | Toast | React | Later
Replies = list[Reply]

_KINDS: dict[str, Any] = {
    "send": Send,
    "edit": Edit,
    "toast": Toast,
    "reaction": React,
    "content": Content,
    "button": Button,
    "file": TextFile,
    "chat": Chat,
    "board": Board,
    "notes": Notes,
    "route": RoutePicture,
    "position": PositionPicture,
    "proof": ProofPicture,
    "moves": MovesPicture,
    "wave": WavePicture,
    "card": ProgressCard,
    "gallery": Gallery,
    "standings": Standings,
    "term": TermTable,
    "duel": DuelPicture,
    "pairing": PairingPicture,
    "sheet": Sheet,
    "exercise": SheetPuzzle,
    "film": RouteAnimation,
    "search": SearchAnimation,
}
"""The tags are stored, so they stay as they are when a class is renamed."""
_DROPPED_FIELDS = ("shows_forks", "shows_tactics")
"""Stored scenes may still have them."""
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def require_tags(annotation: Any, seen: set[Any]) -> None:
    """Raises TypeError if a value of this type could hold a dataclass that has no tag, and so could not be stored."""
    if isinstance(annotation, type) and is_dataclass(annotation) and annotation not in seen:
        if annotation not in _TAGS:
            raise TypeError(f"{annotation.__name__} can be part of a reply, so it needs a tag in {__name__}._KINDS.")
        seen.add(annotation)
        for part in get_type_hints(annotation).values():
            require_tags(part, seen)
    for part in get_args(annotation):
        require_tags(part, seen)


require_tags(Send | Edit | Toast | React, set())


def to_json(replies: Replies) -> str:
    def tagged(value: Any) -> object:
        if isinstance(value, bytes):
            return value.decode()
        if isinstance(value, frozenset):
            return {"set": sorted(value)}
        return {"kind": _TAGS[type(value)]} | {field.name: getattr(value, field.name) for field in fields(value)}

    return json.dumps(replies, default=tagged)


def from_json(text: str) -> Replies:
    """Reads stored replies. Raises ValueError, KeyError or TypeError if they are in no known format."""

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    def built(values: dict[str, Any]) -> Any:
        if "set" in values:
            return frozenset(values["set"])
        kind = _KINDS[values.pop("kind")]
        return kind(**{name: frozen(value) for name, value in values.items() if name not in _DROPPED_FIELDS})

    return list(json.loads(text, object_hook=built))
