"""The start links of puzzles. One that has a `key` is about the puzzle with that key, which cannot be guessed."""

from dataclasses import dataclass

from bot.core.payloads import Link, Payload
from bot.core.request import Request
from bot.domain.puzzles import PuzzleKind, Selection
from bot.domain.questions import Level
from bot.storage.puzzles import Puzzle


@dataclass(frozen=True)
class DigestLink(Link, verb="d"):
    key: str


@dataclass(frozen=True)
class ReportLink(Link, verb="r"):
    key: str


@dataclass(frozen=True)
class PrintLink(Link, verb="k"):
    key: str


@dataclass(frozen=True)
class SheetLink(Link, verb="s"):
    """Makes a sheet of fresh puzzles."""

    count: int
    name: str
    """The `Selection.name` of its puzzles."""
    language: str


@dataclass(frozen=True)
class PracticeLink(Link, verb="puzzle"):
    name: str
    """The `Selection.name` of the puzzle to make."""

    @classmethod
    def to(cls, level: Level, kind: PuzzleKind) -> "PracticeLink":
        return cls(Selection(1, level, kind).name)


@dataclass(frozen=True)
class HomeworkLink(Link, verb="h"):
    """Opens /homework for one group."""

    group_key: str


@dataclass(frozen=True)
class PostAgain(Payload, verb="post-again"):
    """A button, in private, that makes a draft of this puzzle's set."""

    key: str


def linked(request: Request, key: str) -> Puzzle:
    """The puzzle with this key. Raises RefusalError if it is gone."""
    if puzzle := request.store.puzzles.with_key(key):
        return puzzle
    raise request.refusal("problem.stale-link")
