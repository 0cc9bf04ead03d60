"""Cuts folded text into atoms: words, numbers and board sizes. This step does not need to know the board."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.reading.vocabulary import TIMES, is_known

_RUN = re.compile(r"(?P<NUMBER>[0-9]+)|(?P<WORD>[^\W0-9_]+(?:'s\b)?|[♔-♟])|(?P<SIGN>[×*✕✖⨯])")
_BETWEEN_NUMBERS = re.compile(r"[0-9]\s*([^\s0-9]{1,2})\s*(?=[0-9])")
_MOST_DIGITS = 9


class Shape(Enum):
    WORD = auto()
    NUMBER = auto()
    SIZE = auto()
    SIGN = auto()


_SHAPES: dict[int | None, Shape] = {group: Shape[name] for name, group in _RUN.groupindex.items()}


class Atom(NamedTuple):
    """One word, number or size, with its place in the text."""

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
    return int(digits) if len(digits) <= _MOST_DIGITS else 10**_MOST_DIGITS


def split_atoms(text: str) -> list[Atom]:
    """The words, numbers and sizes of a folded text, in order."""
    atoms: list[Atom] = []
    for run in _runs(text):
        atoms.append(run)
        if len(atoms) > 2 and atoms[-2].word in TIMES and _is_size(atoms[-3:], atoms[-4] if len(atoms) > 3 else None):
            first = atoms[-3]
            atoms[-3:] = [Atom(Shape.SIZE, text[first.start : run.stop], first.start, first.before)]
    return [atom for atom in atoms if atom.shape is not Shape.SIGN]


def may_hold_size(text: str) -> bool:
    """Whether the text might hold a board size. It is a quick test that saves splitting most texts."""
    return any(match[1].lower() in TIMES for match in _BETWEEN_NUMBERS.finditer(text))


def may_be_rank(atom: Atom) -> bool:
    """Whether this is a number close enough to the letters before it: a5, a 5 or a-5."""
    return atom.shape is Shape.NUMBER and atom.before.strip(" \t\r\n") in ("", "-")


def _runs(text: str) -> Iterator[Atom]:
    """Each run of letters or digits, and each multiplication sign, before sizes are put together."""
    stop = 0
    for match in _RUN.finditer(text):
        start = match.start()
        yield Atom(_SHAPES[match.lastindex], match[0], start, text[stop:start])
        stop = match.end()


def _is_size(runs: list[Atom], previous: Atom | None) -> bool:
    """Whether three atoms, such as 8, x and 8, are a board size. `previous` is the atom before them."""
    files, times, ranks = runs
    gaps = times.before + ranks.before
    if not (files.shape is ranks.shape is Shape.NUMBER) or gaps.strip():
        return False
    if previous is None or previous.shape is not Shape.WORD or not may_be_rank(files):
        return True
    if len(previous.word) > 1 and is_known(previous.word):
        return True
    # The first number may be the rank of the letters before it, as in "a5 x8" and "a 5 x 8".
    return bool(files.before) and (not gaps or len(previous.word) > 2)
