"""How long each command and each kind of button holds the deciding thread, which all clubs share.

A story is what someone types. Every kind of button that its answers lead to is then tapped. Each story is told at the
usual size and at ten times that, and the texts and files of `LIMITS` are sent wherever words are read.
"""

import gc
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from benchmarks.measure import Row, duration, print_table
from bot.core.handlers import Command, Tap, find_tap
from bot.dialogue.commands import HostCommand
from bot.features import FEATURES
from bot.reading import MAX_FILE_BYTES
from bot.reading.folding import MAX_TEXT
from bot.transport.threads import Threads
from solver import Board, find_tour
from tests.support.club import Club, labels, sentence
from tests.support.club import rows as keyboard_rows

LONGEST_STALL = 0.05
MOST_GROWTH = 20
"""For ten times the input. The rest is room for the noise in a time of under a millisecond."""
MOST_VARIANTS = 40
"""So many buttons of one kind, that differ in more than their numbers, are tapped by a person in a story."""
STALE = sentence("problem.stale-button")
FEN = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w"
GAME = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6"
WIDEST = Board(26, 26)
TOUR = [WIDEST.name(square) for square in find_tour(WIDEST, 0)]


def stories(scale: int) -> list[str]:
    """Messages with ` | ` between them. The coach sends them in private, but see `Stopwatch.tell`."""
    side = 8 if scale == 1 else 26
    board, count = Board(side, side), 1 if scale == 1 else 10
    size, corner = f"{side}x{side}", board.name(board.area - 1)
    walls = "avoid " + " ".join(board.name(square) for square in range(3 * side, board.area - side, 7)[: 4 * scale])
    tour = " ".join(map(board.name, find_tour(board, 0)))
    own = "; ".join(f"a1 {file}{rank}" for file, rank in zip("cdefghcdef"[:count], "5555556666", strict=False))
    return [
        f"/path a1 {corner} {size} {walls} | /path | /path ф1 c2 | /path f3 h8 {FEN}",
        f"/tour e4 {size} | /search a1 {size}",
        f"/collect a1 {' '.join(TOUR[1 : count + 1]) if scale > 1 else 'c5 d7'} {size}",
        f"/check {tour} | /moves e6 {size} {walls} | /map a1 {size} {walls} | /map f3 {FEN}",
        "/start | /help | /learn | /me | /start me | /start learn | /start puzzle | /start g_5x5",
        f"/play a1 {size} | {' '.join(tour.split()[1 : 4 * scale])} | undo 2 | /play 5x5 a1 | b3 c5 e4 | restart",
        f"/puzzle a1 h8 | b3 c5 | /puzzle {count} easy | /puzzle ф1 c2 | /sheet {count} easy",
        "/puzzle a1 d4 | /puzzle a1 d4 avoid h8 | /puzzle a1 h8 | a1 b3 d4",
        f"group /puzzle {own} | pupil a1 b3 c5 | group /top | group /name | group /report | group /reveal",
        f"group /puzzle {count} easy for 15 min | group /reveal | group /sheet {count} easy",
        f"group /puzzle {count} easy until fri 18:00 | group /puzzle easy until fri 5",
        f"group /schedule tue 17:00 {count} easy | group /settings | /settings",
        f"group /homework | /homework | {own}",
        f"group /settings Kyiv | group /puzzle {count} easy | group /puzzle easy until fri 5 | /homework",
        "group /race easy | later | group /duel 5x5 | /duel 5x5",
        "/privacy | /forget",
        "group /help | host | /status",
        f"group /puzzle {own} | group /puzzle a1 h7 | group /reveal h2 | reply /sheet",
        "group /puzzle a1 d4 for 15 min | link | pupil b3 d4 | group /report",
        "group /puzzle a1 d4 for 15 min | link | pupil hint | pupil hint | pupil hint | pupil hint",
        "/puzzle a1 c5 | c2 e1 g2 h4 | hint | hint | hint | /puzzle a1 d4 | b3 d4 | a1 c2 d4",
        "/puzzle a1 d4 | b3 d4 | a1 c2 d4",
        "/duel 5x5 | c3 | hello | ok",
        "/duel 6x6 a1 hard | play on",
        "group /puzzle a1 d4 | guest | group /reveal",
        "stranger /start",
        f"/path b1 f5 {GAME} | /path b1 f5 {GAME} *\n\n{GAME} * | /path a1 b2 3x3 | /path a1 {corner} via c5 {size}",
        "group /race easy | group /race | /duel 3x4 a1 | play on | /duel 3x4 b1 | play on | /duel 3x3 a1 | play on",
        "group /puzzle 12 hard | " * scale + f"group /path f3 h8 {FEN} | group /map a1 {size} {walls} | group /top",
    ]


def filled(start: str, unit: str) -> str:
    return start + unit * ((MAX_TEXT - len("/homework !") - len(start)) // len(unit))


UNITS = ("a ", "1 ", "1", " ", "a", "a/", "a\n", "ой ", "[", "]{", ";")
LIMITS = {
    "ranges": filled("a1 c2 26x26 avoid ", "d1:z26 "),
    "a list with ranges": filled("a1 c2; a1 b3 26x26 avoid ", "c1:z26 "),
    "a list": filled("", "a1 c2\n"),
    "a list of large boards": "a1 b3 26x26 avoid d1:z26\n" * 160,
    "a list of positions": filled("", f"{FEN} f3 h8\n"),
    "squares": filled("", "a1b3"),
    "a tour": " ".join(TOUR),
    "pieces": "a1 b3 26x26 exchanges avoid " + " ".join(f"Q{name.lower()}" for name in TOUR[2:]),
    "scattered pieces": "a1 b3 26x26 exchanges avoid " + " ".join(f"Q{name.lower()}" for name in TOUR[3::2]),
    "scattered walls": "a1 26x26 avoid " + " ".join(TOUR[3::7]),
    "a crowd of queens": "1qQq1qQk/Qq1qQq1q/1QqQ1QqQ/qQ1QqQ1Q/1qQq1qQq/Qq1qQq1q/1QqQ1QqQ/NQ1QqQ1K w a1 g7",
    "a full set": "\n".join(f"{' '.join(TOUR[first:400:37])} 26x26 avoid {TOUR[-1]}" for first in range(12)),
    "wide grids": "\n".join(" ".join(str(1 + (row * 26 + file) % 99) for file in range(26)) for row in range(52)),
    "the wrong layout": filled("", "ф1 и3 "),
    "pairs": filled("", "(1,1)(2,3)"),
    "a grid": filled("", "1 2 3\n"),
    "different lines": "\n".join(map("".join, product(ascii_lowercase, ascii_lowercase[:13], "abc"))),
    "different squares": "\n".join(TOUR),
    "different numbers": "\n".join(f"{row % 10} {row // 10 % 10} {row // 100}" for row in range(680)),
    "a deadline": filled("easy until ", "fri 5 "),
    "times": filled("", "fri 5 "),
    **{repr(unit): filled("a1 ", unit) + "!" for unit in UNITS},
}
FILES = {
    "a long route": b"1000\n" + b"B3\nA1\n" * 1000,
    "headings": b"abc\n" * 1300,
    "blank lines": b"A1" + b"\n" * (MAX_FILE_BYTES - 4) + b"B3",
    "returns": b"A1" + b"\r" * (MAX_FILE_BYTES - 4) + b"B3",
    "squares": b"a1b3" * (MAX_FILE_BYTES // 4),
    "prose": ("Кінь ходить так. " * MAX_FILE_BYTES).encode("cp1251")[:MAX_FILE_BYTES],
}


class Stopwatch:
    """Acts in a club, and keeps the longest CPU time for which each kind of action held the deciding thread."""

    def __init__(self, club: Any, holds: dict[str, float]) -> None:
        self.club, self.holds = club, holds
        self.longest = 0.0
        self.tapped: dict[tuple[int, Tap[Any] | None], set[str]] = defaultdict(set)

    def timed(self, job: Callable[[], object]) -> object:
        gc.disable()  # A collection would walk the stand-in's objects too.
        began = time.thread_time()
        try:
            return job()
        finally:
            self.longest = max(self.longest, time.thread_time() - began)
            gc.enable()

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        self.longest = 0
        yield
        self.club.settle()
        self.holds[name] = max(self.holds.get(name, 0), self.longest)

    def tell(self, story: str) -> None:
        """Acts a story out. A first word may say where a message goes, who sends it, or what happens instead."""
        club = self.club
        for line in story.split(" | "):
            if line == "later":
                club.skip(hours=1)
            elif line == "host":
                self.type(f"/start host_{club.store.host.invite()}", club.coach)
            elif line in ("link", "guest"):
                user = club.pupil if line == "link" else club.telegram.add_user("Guest")
                self.type(f"/start {next(buttons(club.last(club.group)))}", user)
            elif line == "play on":
                board = club.last(club.private(club.coach))
                while squares := [label for label in labels(board) if re.fullmatch("[A-Z][0-9]+", label)]:
                    club.press(board, squares[0], club.coach)
            elif line.startswith("reply "):
                post = club.answers(club.group)[0]
                self.type(line.removeprefix("reply "), club.coach, club.group, reply_to=post)
            else:
                club.pupil.language = "de" if line.startswith("stranger ") else "en"
                user = club.pupil if line.startswith(("pupil ", "stranger ")) else club.coach
                chat = club.group if line.startswith("group ") else None
                self.type(re.sub("^(group|pupil|stranger) ", "", line), user, chat)
        self.tap_everything()

    def type(self, text: str, user: Any, chat: Any = None, **how: Any) -> None:
        link = find_tap(FEATURES, text.removeprefix("/start "))
        with self.timing(button_name(link) if link else text.split()[0] if text[0] == "/" else "squares"):
            self.club.say(text, user, chat, **how)

    def tap_everything(self) -> None:
        """Taps each kind of button that is in sight, the newest first, and then those that it brings."""
        club = self.club
        seats = [(club.group, club.pupil), (club.group, club.coach)]
        seats += [(club.private(user), user) for user in (club.pupil, club.coach)]
        in_sight = [
            (user, message, data)
            for chat, user in seats
            for message in reversed(club.answers(chat))
            for data in buttons(message)
        ]
        for user, message, data in in_sight:
            tap, variant = find_tap(FEATURES, data), re.sub(r"[0-9<>]|[^|]*[;#].*", "", data)
            tapped = self.tapped[user.id, tap]
            if not tap or variant in tapped or len(tapped) == MOST_VARIANTS:
                continue
            tapped.add(variant)
            if "|" not in data:
                self.type(f"/start {data}", user)
            else:
                self.longest = 0
                if club.press_data(message, data, user) != STALE:
                    self.holds[button_name(tap)] = max(self.holds.get(button_name(tap), 0), self.longest)
            self.tap_everything()


def buttons(message: Any) -> Iterator[str]:
    """The data or the start link of each button."""
    for row in keyboard_rows(message):
        yield from (key.get("callback_data") or re.sub(r".*start=(en-|uk-)?", "", key["url"]) for key in row)


def button_name(tap: Tap[Any]) -> str:
    return f"{tap.payload.__name__} ({tap.payload.verb})"


@contextmanager
def new_club(holds: dict[str, float]) -> Iterator[Stopwatch]:
    """A club whose deciding thread is timed. It is the only pool of one thread."""
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch, Club(Path(folder, "db"), patch) as club:
        watch, run = Stopwatch(club, holds), Threads.run

        def timed_run(pool: Threads, job: Callable[..., object], *given: object, **named: object) -> object:
            work = lambda: job(*given, **named)  # noqa: E731
            return run(pool, watch.timed, work) if pool._most == 1 else run(pool, work)

        patch.setattr(Threads, "run", timed_run)
        yield watch


def told(scale: int) -> dict[str, float]:
    holds: dict[str, float] = {}
    for story in stories(scale):
        with new_club(holds) as watch:
            watch.tell(story)
    return holds


def at_the_limits() -> dict[str, float]:
    holds: dict[str, float] = {}
    commands = ["", *(f"/{command.name} " for command in FEATURES.all(Command))]
    for name, words in LIMITS.items():
        with new_club(holds) as watch:
            club = watch.club
            for command in commands:
                club.wait(30)  # Or the flood guard would answer.
                is_for_groups = command and FEATURES.find(Command, command[1:-1]).for_groups
                with watch.timing(f"{command}with {name}"):
                    club.say(command + words, club.coach, club.group if is_for_groups else None)
            club.say("/play a1 26x26")
            with watch.timing(f"a game with {name}"):
                club.say(words)
    for name, data in FILES.items():
        with new_club(holds) as watch:
            club = watch.club
            for file, caption in (("CHESS.DAT", None), ("CHESS.SOL", "a1 b3"), ("a.txt", None), ("a.txt", "/check")):
                with watch.timing(f"{file} {caption or ''} with {name}"):
                    club.telegram.upload(club.pupil, club.private(), file, data, caption=caption)
    return holds


def slowest(holds: dict[str, float]) -> str:
    name = max(holds, key=holds.__getitem__)
    return f"{duration(holds[name])} at most, for {name}"


def rows() -> Iterator[Row]:
    """The figures, and then a row for each complaint."""
    usual, large, limits = told(1), told(10), at_the_limits()
    yield Row(f"{len(usual)} commands and kinds of button, on a usual input", slowest(usual))
    yield Row("The same, on ten times the input", slowest(large))
    yield Row(f"{len(limits)} texts and files at the limits", slowest(limits))
    declared = [f"/{command.name}" for command in (*FEATURES.all(Command), *FEATURES.all(HostCommand))]
    for name in (*declared, *map(button_name, FEATURES.all(Tap))):
        if name not in usual or name not in large:
            yield Row(f"❌ {name}", "no story reaches it")
        elif large[name] > MOST_GROWTH * usual[name]:
            yield Row(f"❌ {name}", f"grows from {duration(usual[name])} to {duration(large[name])}")
    for name, seconds in (*usual.items(), *large.items(), *limits.items()):
        if seconds > LONGEST_STALL:
            yield Row(f"❌ {name}", f"holds the thread for {duration(seconds)}")


if __name__ == "__main__":
    print_table(rows())
