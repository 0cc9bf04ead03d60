"""What the bot says, as plain data. Nothing is drawn or sent until delivery."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil

from bot.core.events import Chat
from renderer import Scene, Theme

MAX_CAPTION = 1024
MAX_TEXT = 4096


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str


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


@dataclass(frozen=True)
class Send:
    chat: Chat
    content: Content
    reply_to: int | None = None
    on_sent: Callable[[int], None] | None = field(default=None, compare=False)
    """Told the id of the new message."""
    may_leave_topic: bool = False
    """If its topic is closed or gone, it goes to the group's general one."""


@dataclass(frozen=True)
class Edit:
    chat: Chat
    message_id: int
    content: Content | Callable[[], Content]
    """A function is called at the moment of delivery, so that a counter is never out of date."""


@dataclass(frozen=True)
class Toast:
    """The brief note that answers a press. Plain text."""

    text: str


Reply = Send | Edit | Toast
Replies = list[Reply]


def keyboard(*rows: list[Button]) -> Keyboard:
    """The rows that are not empty."""
    return tuple(tuple(row) for row in rows if row)


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    """Rows of at most this width, as even as they can be."""
    rows = ceil(len(buttons) / width)
    return [buttons[len(buttons) * row // rows : len(buttons) * (row + 1) // rows] for row in range(rows)]
