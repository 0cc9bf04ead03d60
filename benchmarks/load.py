"""The whole bot under load, on loopback."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, permutations
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.hosted import Crowd, hosted
from benchmarks.measure import Row, duration, print_table
from bot.domain.people import Chat, Person
from bot.domain.tasks import Task
from bot.storage import Store
from renderer import RoutePicture, draw
from solver import Board, shortest_path

KNIGHTBOT = ("-m", "bot", "run")
CEILING = 30


def rows() -> Iterator[Row]:
    for measure in (cost, ceiling, beside_a_search, memory):
        yield from asyncio.run(measure())
    yield scoreboard()


def new_paths() -> Iterator[str]:
    board = Board()
    pairs = list(permutations(map(board.name, range(board.area)), 2))
    Random(1).shuffle(pairs)
    return (f"/path {start} {end}" for start, end in pairs)


async def cost() -> list[Row]:
    """The three take turns, 100 commands at a time."""

    async def cpu_for_each(crowd: Crowd, commands: list[str]) -> float:
        before = crowd.cpu_seconds()
        await crowd.play(commands, 25)
        return (crowd.cpu_seconds() - before) / len(commands)

    board, paths, rounds = Board(), new_paths(), []
    with TemporaryDirectory() as folder:
        picture = Path(folder, "route.png")
        await asyncio.to_thread(picture.write_bytes, draw(RoutePicture(board, shortest_path(board, 32, 50))))
        baseline = str(Path(__file__).with_name("baseline_bot.py"))
        async with hosted(*KNIGHTBOT) as ours, hosted(baseline, str(picture)) as peer:
            for _ in range(7):
                commands = list(islice(paths, 100))
                rounds.append([await cpu_for_each(crowd, commands) for crowd in (peer, ours, ours)])
    bare, new, repeated = map(median, zip(*rounds, strict=True))
    return [
        Row(f"CPU for a {kind} `/path`", f"{own / bare:.2f}× ({duration(own)} against {duration(bare)})", target)
        for kind, own, target in (("new", new, "≤ 4× the baseline"), ("repeated", repeated, "≤ 1.5×"))
    ]


async def ceiling() -> list[Row]:
    paths = new_paths()
    async with hosted(*KNIGHTBOT) as crowd:
        cpu, began = crowd.cpu_seconds(), time.perf_counter()
        await crowd.play(islice(paths, 60 * CEILING), CEILING)
        share = (crowd.cpu_seconds() - cpu) / (time.perf_counter() - began)
        steady = f"{len(crowd.waits):,} of 1,800 answered on {share:.2f} of a core; {percentiles(crowd.waits)}"
        await crowd.play(islice(paths, 5 * 10 * CEILING), 10 * CEILING)
        rate = (len(crowd.waits) - CEILING) / (crowd.answered_at[-1] - crowd.answered_at[CEILING - 1])
        burst = f"{len(crowd.waits):,} of 1,500 answered, at {rate:.1f} a second"
    return [
        Row("30 new `/path` a second for a minute, from 1,000 chats", steady, "all, on under one core"),
        Row("300 a second for five seconds", burst, "none lost; drains at 30 a second"),
    ]


async def beside_a_search() -> list[Row]:
    async with hosted(*KNIGHTBOT) as crowd:
        crowd.ask("/search A1")
        await crowd.play(islice(new_paths(), 20), 10)
    *paths, search = sorted(crowd.waits)
    result = f"median {duration(median(paths))}, slowest {duration(paths[-1])}; the search took {duration(search)}"
    return [Row("`/path` while another chat runs `/search A1`", result, "not held up")]


async def memory() -> list[Row]:
    random, readings = Random(1), []
    async with hosted(*KNIGHTBOT) as crowd:
        for _ in range(4):
            await crowd.play((mixed_command(random) for _ in range(2500)), CEILING)
            readings.append(f"{crowd.megabytes():.0f}")
    result = f"{', '.join(readings)} MB after each quarter"
    return [Row("Memory over 10,000 mixed commands, boards 3×3 to 26×26", result, "flat, under 250 MB")]


def mixed_command(random: Random) -> str:
    board = Board(random.randint(3, 26), random.randint(3, 26))
    a, b, c, d = map(board.name, random.sample(range(board.area), 4))
    size = f"{board.files}x{board.ranks}"
    common = [
        *(f"/path {a} {b} {size}", f"/path {a} {b} {size} avoid {c} N{d.lower()}", f"/tour {a} {size}", "/tour E4"),
        *(f"/map {a} {size}", f"/moves {a} {size}", f"/collect {a} {b} {c} {d} {size}", f"/check {a} {b} {size}"),
        *(f"/play {size}", "/puzzle", "/help", "/path A9"),
    ]
    return random.choice(common) if random.random() > 0.005 else f"/search {random.choice(['A1', 'E1', 'C3'])} 5x5"


def scoreboard() -> Row:
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "club.db"))) as store:
        group, task = Chat(-1), Task(Board(), 0, (10,))
        with store.transaction():
            for _ in range(500):
                puzzle = store.puzzles.add(group, "en", task)
                for person in range(1, 201):
                    store.results.begin(puzzle, Person(person, f"Pupil {person}"))
            store.database.run("UPDATE results SET solved = 1")
        began = time.perf_counter()
        solved = sum(score.in_all for score in store.results.scores(group.id, 0))
        return Row(
            f"The scores for `/top`, with {solved:,} results in one group",
            duration(time.perf_counter() - began),
            "instant",
        )


def percentiles(waits: list[float]) -> str:
    cuts = quantiles(waits, n=100)
    return f"p50 {duration(cuts[49])}, p99 {duration(cuts[98])}"


if __name__ == "__main__":
    print_table(rows())
