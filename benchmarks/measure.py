"""Fair timing, and the table that reports it."""

import gc
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    work: str
    result: str


@dataclass(frozen=True)
class Comparison:
    """CPU seconds for the same work."""

    ours: float
    peer: float

    @property
    def ratio(self) -> float:
        """How many times faster ours is."""
        return self.peer / self.ours

    def __str__(self) -> str:
        return f"{self.ratio:.3g}× ({duration(self.ours)} against {duration(self.peer)})"


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of one call, on all threads. Other programs disturb it less than they do the clock."""
    gc.collect()
    began = time.process_time()
    work()
    return time.process_time() - began


def compare(ours: Callable[[], object], peer: Callable[[], object], rounds: int = 5) -> Comparison:
    """The median of each side. They take turns, so that a slow spell of the machine falls on both."""
    times = [(cpu_seconds(ours), cpu_seconds(peer)) for _ in range(rounds)]
    return Comparison(median(pair[0] for pair in times), median(pair[1] for pair in times))


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 0.0009995 else f"{seconds * 1e6:.3g} µs"


def print_table(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("| Work | Result |\n| --- | --- |")
    for row in rows:
        print(f"| {row.work} | {row.result} |", flush=True)
