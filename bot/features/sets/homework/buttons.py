"""What the buttons of a draft carry. Those with `seen` act only on the draft as their message shows it."""

from dataclasses import dataclass
from typing import Literal

from bot.core.payloads import Payload
from bot.domain.questions import Level, Question

Page = Literal["main", "group", "puzzles", "limit", "days", "minutes", "swap", "own", "recent"]
"""Which buttons stand under the preview."""


@dataclass(frozen=True)
class OnDraft(Payload):
    draft: int


@dataclass(frozen=True)
class Show(OnDraft, verb="hw"):
    page: Page = "main"


@dataclass(frozen=True)
class ChooseGroup(OnDraft, verb="hw-group"):
    group: int
    """Its id, without the minus sign."""


@dataclass(frozen=True)
class ChoosePuzzles(OnDraft, verb="hw-puzzles"):
    choice: int | Level | Literal["mixed"] | str
    """The number, the level or the kind."""


@dataclass(frozen=True)
class ChooseUsual(OnDraft, verb="hw-usual"):
    """Takes the choices with which the coach last posted in the draft's group."""


@dataclass(frozen=True)
class ChooseZone(OnDraft, verb="hw-zone"):
    zone: str


@dataclass(frozen=True)
class ChooseDay(OnDraft, verb="hw-day"):
    noon: int


@dataclass(frozen=True)
class ChooseHour(OnDraft, verb="hw-hour"):
    moment: int


@dataclass(frozen=True)
class ChooseMinutes(OnDraft, verb="hw-minutes"):
    minutes: int
    """0 for no limit."""


@dataclass(frozen=True)
class Swap(OnDraft, verb="hw-swap"):
    seen: str
    place: int


@dataclass(frozen=True)
class PutBack(OnDraft, verb="hw-back"):
    """Undoes the swap of one of the coach's own puzzles."""

    substitute: str
    """The `task_hash` of the fresh puzzle that took its place."""
    question: Question


@dataclass(frozen=True)
class Remove(OnDraft, verb="hw-remove"):
    seen: str
    place: int


@dataclass(frozen=True)
class Print(OnDraft, verb="hw-print"):
    seen: str


@dataclass(frozen=True)
class Post(OnDraft, verb="hw-post"):
    seen: str
