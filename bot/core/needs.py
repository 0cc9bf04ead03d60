"""What a feature can wait for. Worker processes load this, so it imports little."""

from collections.abc import Callable
from dataclasses import dataclass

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
class Admins:
    group: int


@dataclass(frozen=True)
class Title:
    group: int


@dataclass(frozen=True)
class Download:
    file_id: str
    limit: int


@dataclass(frozen=True)
class EarlierClosings:
    """That every puzzle which was closed before this event is known to be closed."""


@dataclass(frozen=True)
class Pause:
    """One more second."""

    number: int


Need = Job | Admins | Title | Download | EarlierClosings | Pause


class NeedError(Exception):
    def __init__(self, need: Need) -> None:
        self.need = need
