"""The slow things that a feature can ask for. Worker processes load this, so it imports little."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

INSTANT = 0.02
"""Seconds. Work that is expected to take less is done on the spot."""


@dataclass(frozen=True)
class Job:
    """A call of a pure function, for a worker process."""

    seconds: float
    """A rough guess, by which short jobs go first."""
    work: Callable[..., object]
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Query:
    """One part of a long reading of the database. Other chats get their turns between the parts."""

    work: Callable[..., object]
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Admins:
    """The ids of a group's admins, other than the bot."""

    group: int


@dataclass(frozen=True)
class Membership:
    """Whether Telegram vouches that the person is in the group."""

    group: int
    person: int


@dataclass(frozen=True)
class MemberCount:
    """How many members a group has besides the bot, or 0 if Telegram will not say."""

    group: int


@dataclass(frozen=True)
class Title:
    """A group's name."""

    group: int


@dataclass(frozen=True)
class Download:
    """The bytes of a file, or None if it has more than `limit`."""

    file_id: str
    limit: int


@dataclass(frozen=True)
class LichessGame:
    """The PGN of the game with this id."""

    id: str


@dataclass(frozen=True)
class EarlierClosings:
    """A wait until the earlier closings of this group are handled, or five seconds at most."""

    group: int


@dataclass(frozen=True)
class Pause:
    """A wait of one second. Each has its own number, so that it is not taken as already done."""

    number: int


@dataclass(frozen=True)
class Departure:
    """Leaves a group. The result is empty if the bot is out of it, and otherwise says what went wrong."""

    group: int


@dataclass(frozen=True)
class Checkup:
    """The running bot's `Health`, in this language."""

    language: str


class Finding(NamedTuple):
    """The result of one of `doctor`'s checks, as plain text."""

    is_fine: bool
    text: str


class Health(NamedTuple):
    uptime: float
    copied: int | None
    """When the automatic copy was made, if there is one."""
    findings: tuple[Finding, ...]


Lookup = Admins | Membership | MemberCount | Title | Download | Departure
Need = Job | Query | Lookup | LichessGame | Checkup | EarlierClosings | Pause


class NeedError(BaseException):
    """Stops a feature until its need is fetched. It is no `Exception`, so `except Exception` cannot swallow it."""

    def __init__(self, need: Need) -> None:
        self.need = need
