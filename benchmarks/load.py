"""The whole bot under load, on loopback."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from itertools import islice, permutations
from math import inf
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.hosted import Crowd, Wait, hosted
from benchmarks.measure import Row, duration, print_table
from bot.core.payloads import pack
from bot.domain import people
from bot.domain.course import LESSONS, Lesson
from bot.domain.kinds.target import TargetTask
from bot.features.course.lessons import OpenLesson
from bot.playground import Chat
from bot.storage import Store
from renderer import RoutePicture, draw
from solver import Board, shortest_path

KNIGHTBOT = ("-m", "bot", "run")
CEILING = 30


def rows() -> Iterator[Row]:
    yield from asyncio.run(cost())
    yield from asyncio.run(lessons())
    yield asyncio.run(steady())
    for call_seconds in (0, 0.2, 0.4):
        yield asyncio.run(backlog(call_seconds))
    yield asyncio.run(beside("13 people run `/search`", searches))
    yield asyncio.run(beside("13 people animate a 26×26 tour", animations))
    yield asyncio.run(beside("30 people run a ten-star `/collect` on 26×26", collections))
    yield asyncio.run(stranger())
    yield asyncio.run(memory())
    yield scoreboard()


def new_paths() -> Iterator[str]:
    board = Board()
    pairs = list(permutations(map(board.name, range(board.area)), 2))
    Random(1).shuffle(pairs)
    return (f"/path {start} {end}" for start, end in pairs)


async def cost() -> list[Row]:
    """The three take turns, 75 commands at a time."""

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
            for _ in range(5):
                commands = list(islice(paths, 75))
                rounds.append([await cpu_for_each(crowd, commands) for crowd in (peer, ours, ours)])
    bare, new, repeated = map(median, zip(*rounds, strict=True))
    return [
        Row(f"CPU for a {kind} `/path`", f"{own / bare:.2f}× ({duration(own)} against {duration(bare)})")
        for kind, own in (("new", new), ("repeated", repeated))
    ]


async def lessons(rounds: int = 5) -> list[Row]:
    """Each round has a fresh bot, since one that has sent a lesson's picture does not draw it again."""
    opening, moving, routing = map(median, zip(*[await lesson_round() for _ in range(rounds)], strict=True))
    return [
        Row(
            f"CPU for {work}, against a new `/path`",
            f"{own / routing:.2f}× ({duration(own)} against {duration(routing)})",
        )
        for work, own in (("opening a lesson", opening), ("a move in a lesson", moving))
    ]


async def lesson_round() -> list[float]:
    """CPU seconds for opening a lesson, for a move in it, and for a new /path."""

    def open_lesson(chat: Chat, lesson: Lesson) -> Wait:
        return crowd.push(chat, chat.messages[-1], pack(OpenLesson(lesson.id)), is_redraw=False)

    def move(chat: Chat, lesson: Lesson) -> Wait:
        return crowd.tap(chat, lesson.task.board.name(lesson.task.board.moves(lesson.task.start)[0]))

    def route(chat: Chat, _: Lesson) -> Wait:
        return crowd.ask(next(paths), chat)

    paths, costs = new_paths(), []
    async with hosted(*KNIGHTBOT) as crowd:
        chats = private_chats(crowd, len(LESSONS))
        await asyncio.gather(*(crowd.ask(next(paths), chat) for chat in chats))
        for size in sorted({f"{lesson.task.board.files}x{lesson.task.board.ranks}" for lesson in LESSONS.values()}):
            for command in ("/play A3", "/collect A3 B1 C2"):  # A bot that is up has these boards and sprites cached.
                await crowd.ask(f"{command} {size}")
        for act in (open_lesson, move, route):
            await asyncio.sleep(1)
            before = crowd.cpu_seconds()
            for chat, lesson in zip(chats, LESSONS.values(), strict=True):
                await act(chat, lesson)
            await asyncio.sleep(0.1)
            costs.append((crowd.cpu_seconds() - before) / len(chats))
    return costs


async def steady() -> Row:
    async with hosted(*KNIGHTBOT) as crowd:
        cpu, began = crowd.cpu_seconds(), time.perf_counter()
        waits = await crowd.play(islice(new_paths(), 30 * CEILING), CEILING)
        share = (crowd.cpu_seconds() - cpu) / (time.perf_counter() - began)
    result = f"all {len(waits):,} answered on {share:.2f} of a core; {percentiles(waits)}"
    return Row("30 new `/path` a second for half a minute", result)


async def backlog(call_seconds: float) -> Row:
    async with hosted(*KNIGHTBOT, call_seconds=call_seconds) as crowd:
        waits = await crowd.play(islice(new_paths(), 14 * CEILING), inf)
        times = crowd.message_times
    # The first second's messages wait for no limit, so they would flatter the rate.
    rate = (len(times) - CEILING) / (times[-1] - times[CEILING - 1])
    most = max(bisect_left(times, moment + 1) - number for number, moment in enumerate(times))
    calls = f"calls of {duration(call_seconds)}" if call_seconds else "instant calls"
    return Row(
        f"A backlog of {len(waits)} new `/path`, with {calls}", f"{rate:.1f} a second; at most {most} in any second"
    )


async def searches(crowd: Crowd, group: Chat) -> list[Wait]:
    board, chats = Board(), [*private_chats(crowd, 12), group]
    return [crowd.ask(f"/search {board.name(start)}", chat) for start, chat in enumerate(chats)]


async def animations(crowd: Crowd, group: Chat) -> list[Wait]:
    board, chats = Board(26, 26), [*private_chats(crowd, 12), group]
    await asyncio.gather(*(crowd.ask(f"/tour {board.name(start)} 26x26", chat) for start, chat in enumerate(chats)))
    await asyncio.sleep(3)  # The chats' allowances recover from the tours.
    return [crowd.tap(chat, "Animate") for chat in chats]


async def collections(crowd: Crowd, group: Chat) -> list[Wait]:
    board, random = Board(26, 26), Random(1)
    return [
        crowd.ask(f"/collect {' '.join(map(board.name, random.sample(range(board.area), 11)))} 26x26", chat)
        for chat in (*private_chats(crowd, 29), group)
    ]


def private_chats(crowd: Crowd, count: int) -> list[Chat]:
    return [crowd.private_chat(person) for person in islice(crowd.people, count)]


async def beside(load: str, begin: Callable[[Crowd, Chat], Awaitable[list[Wait]]]) -> Row:
    """The load's last request is made in the group. While it lasts, others ask once a second, eight times at most."""
    paths = new_paths()
    async with hosted(*KNIGHTBOT) as crowd:
        group = crowd.add_group("Club", members=crowd.users.values())
        heavy = await begin(crowd, group)
        in_private: list[Wait] = []
        in_group: list[Wait] = []
        await asyncio.sleep(0.1)
        while not in_group or (len(in_group) < 8 and not all(wait.done() for wait in heavy)):
            in_private.append(crowd.ask(next(paths)))
            in_group.append(crowd.ask(next(paths), group))
            await asyncio.sleep(1)
        private, busy = [duration(max(await asyncio.gather(*waits))) for waits in (in_private, in_group)]
    return Row(f"`/path` while {load}", f"slowest of {len(in_group)}: {private} in private, {busy} in the busy group")


async def stranger(pupils: int = 8) -> Row:
    """The stranger, who has no rights, sends /reveal in the pupils' own group before each tap."""
    async with hosted(*KNIGHTBOT) as crowd:
        coach, visitor, *chats = private_chats(crowd, 2 + pupils)
        group = crowd.add_group("Club", admins=coach.members, members=visitor.members)
        crowd.say(coach.members[0], group, "/puzzle A1 H8")
        await asyncio.sleep(2)
        link = group.messages[-1]["reply_markup"]["inline_keyboard"][0][0]["url"].partition("=")[2]
        await asyncio.gather(*(crowd.ask(f"/start {link}", chat) for chat in chats))
        sheets, waits = [crowd.ask("/sheet 24 hard", visitor) for _ in range(30)], []
        for chat in chats:
            crowd.say(visitor.members[0], group, "/reveal")
            waits.append(await crowd.tap(chat, "B3"))
            await asyncio.sleep(1)
        unmade = sum(not sheet.done() for sheet in sheets)
    return Row(
        "A pupil's tap after a stranger's thirty `/sheet 24 hard` and `/reveal`",
        f"slowest of {pupils}: {duration(max(waits))}, with {unmade} sheets still to come",
    )


async def memory(commands: int = 10_000) -> Row:
    random, readings, peak = Random(1), [], 0.0
    async with hosted(*KNIGHTBOT) as crowd:
        for _ in range(4):
            quarter = [mixed_command(random) for _ in range(commands // 4)]
            playing = asyncio.create_task(crowd.play(quarter, CEILING))
            while not playing.done():
                await asyncio.sleep(0.5)
                peak = max(peak, held := crowd.megabytes())
            await playing
            readings.append(f"{held:.0f}")
    result = f"{', '.join(readings)} MB after each quarter; {peak:.0f} MB at most"
    return Row(f"Memory of all processes over {commands:,} mixed commands, boards 3×3 to 26×26", result)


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
        group, task = people.Chat(-1), TargetTask(Board(), 0, (10,))
        with store.transaction():
            for _ in range(500):
                puzzle = store.sets.add(group, "en", [task]).puzzles[0]
                for person in range(1, 201):
                    store.results.begin(puzzle, people.Person(person, f"Pupil {person}"))
            store.database.run("UPDATE results SET solved = 1")
            store.database.run("UPDATE sets SET is_closed = 1")
        began = time.perf_counter()
        solved = sum(score.in_all for score in store.results.scores(group.id, 0))
        return Row(
            f"The scores for `/top`, with {solved:,} results in one group",
            duration(time.perf_counter() - began),
        )


def percentiles(waits: list[float]) -> str:
    cuts = quantiles(waits, n=100)
    return f"p50 {duration(cuts[49])}, p99 {duration(cuts[98])}"


if __name__ == "__main__":
    print_table(rows())
