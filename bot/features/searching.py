"""Running long searches without holding anyone up.

A search keeps the interpreter busy for seconds. So only one runs at any moment, which leaves room for other answers,
and they take short turns, so that a small search is soon done.
"""

import threading
import time
from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from bot.reading import Question
from solver.trace import Trace, trace_search

MOST_AT_ONCE = 40
TURN_SECONDS = 0.05


class BusyError(Exception):
    """Too many people are waiting for searches."""


class _Line:
    def __init__(self) -> None:
        self._moved = threading.Condition()
        self._threads: deque[int] = deque()
        self._turn_ends = 0.0

    def __enter__(self) -> None:
        with self._moved:
            self._threads.append(threading.get_ident())
            self._moved.wait_for(lambda: self._threads[0] == threading.get_ident())
        self._turn_ends = time.monotonic() + TURN_SECONDS

    def __exit__(self, *_: object) -> None:
        with self._moved:
            self._threads.popleft()
            self._moved.notify_all()

    def give_way(self) -> None:
        if time.monotonic() > self._turn_ends:
            self.__exit__()
            self.__enter__()


@dataclass
class _Search:
    lock: threading.Lock = field(default_factory=threading.Lock)
    trace: Trace | None = None


_line = _Line()
_places = threading.Semaphore(MOST_AT_ONCE)


@lru_cache(maxsize=32)
def _shared(_question: Question, _warnsdorff: bool) -> _Search:
    """A whole class asks for the same search, and it is run once."""
    return _Search()


def traced(question: Question, warnsdorff: bool) -> Trace:
    """Raises BusyError."""
    search = _shared(question, warnsdorff)
    if search.trace:
        return search.trace
    if not _places.acquire(blocking=False):
        raise BusyError
    try:
        with search.lock, _line:
            search.trace = search.trace or trace_search(
                question.board,
                question.squares[0],
                end=question.end,
                closed=question.closed,
                warnsdorff=warnsdorff,
                pause=_line.give_way,
            )
            return search.trace
    finally:
        _places.release()
