"""Folded text cut into words, numbers and sizes. This much can be done before the board is known."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.reading.vocabulary import TIMES, is_known

_RUN = re.compile(r"(?P<NUMBER>[0-9]+)|(?P<WORD>[^\W0-9_]+|[♔-♟])|(?P<SIGN>[×*✕✖⨯])")
_HUGE = 10**9


class Shape(Enum):
    WORD = auto()
    NUMBER = auto()
    SIZE = auto()
    SIGN = auto()


@dataclass(frozen=True)
class Atom:
    shape: Shape
    text: str
    start: int
    before: str
    """The spaces and punctuation since the previous atom."""

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def stop(self) -> int:
        return self.start + len(self.text)

    @property
    def sides(self) -> tuple[int, int]:
        """The files and ranks of a size."""
        files, ranks = re.findall("[0-9]+", self.text)
        return number(files), number(ranks)


def number(digits: str) -> int:
    """The value of the digits, capped far above anything that a board has."""
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) < len(str(_HUGE)) else _HUGE


def split_atoms(text: str) -> list[Atom]:
    """The words, numbers and sizes of a folded text, in order."""
    runs = _runs(text)
    atoms: list[Atom] = []
    index = 0
    while index < len(runs):
        first = runs[index]
        if _is_size(runs[index : index + 3], atoms[-1] if atoms else None):
            atoms.append(Atom(Shape.SIZE, text[first.start : runs[index + 2].stop], first.start, first.before))
            index += 3
        else:
            atoms.append(first)
            index += 1
    return [atom for atom in atoms if atom.shape is not Shape.SIGN]


def may_be_rank(atom: Atom) -> bool:
    """Whether this is a number close enough to the letters before it: a5, a 5 or a-5."""
    return atom.shape is Shape.NUMBER and atom.before.strip(" \t\r\n") in ("", "-")


def _runs(text: str) -> list[Atom]:
    runs: list[Atom] = []
    for match in _RUN.finditer(text):
        before = text[runs[-1].stop if runs else 0 : match.start()]
        runs.append(Atom(Shape[str(match.lastgroup)], match[0], match.start(), before))
    return runs


def _is_size(runs: list[Atom], previous: Atom | None) -> bool:
    if len(runs) < 3:
        return False
    files, times, ranks = runs
    gaps = times.before + ranks.before
    if not (files.shape is ranks.shape is Shape.NUMBER and times.word in TIMES) or gaps.strip():
        return False
    if previous is None or previous.shape is not Shape.WORD or not may_be_rank(files):
        return True
    if len(previous.word) > 1 and is_known(previous.word):
        return True
    # The first number may be the rank of the letters before it, as in "a5 x8" and "a 5 x 8".
    return bool(files.before) and (not gaps or len(previous.word) > 2)
