"""What a coach waits for: a report, and a sheet to print."""

import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, cpu_seconds, duration, print_table
from bot.domain.people import Chat, Person
from bot.domain.puzzles import Selection, make_set
from bot.domain.tasks import Progress
from bot.domain.timetable import local
from bot.storage import Store
from bot.wording.report import make_report
from renderer import draw

GROUP, ZONE = Chat(-1), "Europe/Kyiv"
PUPILS, SETS, SET_SIZE = 100, 100, 10
DAY = 24 * 60 * 60


def fill(path: Path) -> None:
    """A set a day, which everyone works on at some time in the next week."""
    random, tasks, now = Random(0), make_set(Selection(SET_SIZE, None), "report"), 0
    with closing(Store(path, lambda: now)) as store, store.transaction():
        for day in range(SETS):
            now = began = 1_800_000_000 + day * DAY
            for puzzle in store.sets.add(GROUP, "uk", tasks).puzzles:
                for person in range(1, PUPILS + 1):
                    now = began + random.randrange(7 * DAY)
                    faults = tuple(random.choices(("attacked", "too-long", "not-a-jump"), k=random.randrange(4)))
                    hints, is_solved = ("danger", "aim", "move")[: random.randrange(4)], random.random() < 0.7
                    route, attempts = (puzzle.task.start,), len(faults) + is_solved
                    store.results.begin(puzzle, Person(person, f"Учень {person}"))
                    store.members.tell(GROUP.id, person)
                    progress = Progress(puzzle.task, route, attempts, hints, is_solved=is_solved, faults=faults)
                    store.results.save(puzzle.id, person, progress, now)


def rows() -> Iterator[Row]:
    yield report()
    yield sheet()


def report() -> Row:
    """All of 100,000 stored results are that one group's."""
    with TemporaryDirectory() as folder:
        fill(path := Path(folder, "club.db"))
        with closing(Store(path)) as store:

            def whole() -> None:
                """With the trips to a worker and back."""
                term = pickle.loads(pickle.dumps(store.term(GROUP.id)))
                made = pickle.loads(pickle.dumps(make_report(term, "uk", ZONE, local(store.now(), ZONE).date())))
                draw(made.table)

            total = median(cpu_seconds(whole) for _ in range(5))
            holds: list[float] = []
            store.term(GROUP.id, lambda query, *given: holds.append(cpu_seconds(lambda: query(*given))))
            holds.append(cpu_seconds(lambda: store.term(GROUP.id, lambda *_: "[]")))
    return Row(
        f"`/report` on {PUPILS * SETS * SET_SIZE:,} results of one group: queries, picture and CSV",
        f"{duration(total)}; the longest query takes {duration(max(holds))}",
    )


def sheet() -> Row:
    with TemporaryDirectory() as folder:
        path, runs = Path(folder, "sheet.pdf"), []
        for _ in range(5):
            began = time.perf_counter()
            command = [sys.executable, "-m", "bot", "sheet", "12", "hard", "-o", str(path)]
            subprocess.run(command, check=True, capture_output=True)
            runs.append((time.perf_counter() - began, path.stat().st_size))
    seconds, size = map(median, zip(*runs, strict=True))
    return Row("`knightbot sheet 12 hard`, from start to exit", f"{duration(seconds)}; {size / 1000:.0f} kB")


if __name__ == "__main__":
    print_table(rows())
