"""Tries a program on cases of the olympiad task: its score, and the cause of its first failure."""

import os
import re
import shutil
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path, PureWindowsPath

from bot.features.routes.olympiad import SOLUTION_FILE, TASK_FILE, mark
from bot.judge.excerpts import SHOWN_WIDTH, error_lines, excerpt, rows_of
from bot.judge.processes import MEGABYTE, Confinement, Ending, Limits, Stop, new_cell, run
from bot.judge.programs import NotReadyError, Program
from bot.reading import MAX_FILE_BYTES, Question
from bot.wording import Words, lines
from solver import Board

LIMITS = Limits(seconds=5, output=MEGABYTE)
"""For each case. The task needs none of the seconds, but Java on a school's computer is slow to start."""
MOST_TIME_OUTS = 3

CASES = (
    "A5 C7",  # The task's own example.
    *("A1 A1", "E4 E4"),
    *("D4 E6", "D4 F3", "D4 C2", "D4 B5", "D4 F5", "D4 E2", "D4 B3", "D4 C6"),  # Each of the eight jumps.
    *("D4 E5", "D4 D5", "C3 E5"),  # Near squares that are far for a knight.
    *("A1 B2", "H8 G7"),  # Four moves in a corner, and two anywhere else.
    *("H1 A2", "A4 H4", "B8 H1"),  # Squares that are near if the board wraps round.
    *("A1 H8", "H1 A8"),
)
_BOARD = Board()
EVERY_PAIR = tuple(map(" ".join, product(map(_BOARD.name, range(_BOARD.area)), repeat=2)))

_TASK_NAMES = (TASK_FILE, TASK_FILE.lower())
_NO_SUCH_FILE = re.compile(
    r"[Nn]o such file or directory(?::|, open) '(.+)'"  # Python and Node.js
    r"|(?:FileNotFound|NoSuchFile)Exception: (.+?\.\w+)(?: \(|$)"  # Java
    r"|Runtime error [23] |EInOutError: File not found"  # Pascal
)
_NO_SUCH_PROGRAM = re.compile(r"Could not find or load main class|: No module named \w|: can't open file")
_QUOTED_INPUT = re.compile(rb"""["']([^"'\n]{0,200}(?:\w\.dat|\w\.in|input\.txt))["']""", re.IGNORECASE)


@dataclass(frozen=True)
class Failure:
    """Its texts are markup."""

    cause: str
    case: str | None = None
    """None if the program could not be started."""
    evidence: str = ""


@dataclass
class Score:
    cases: int
    passed: int = 0
    tried: int = 0
    time_outs: int = 0
    failure: Failure | None = None
    waits: bool = False
    """Whether it wrote a right answer and then waited for a key."""


@dataclass(frozen=True)
class _Trial:
    """What a program did with one case."""

    case: str
    ending: Ending
    written: bytes | None
    """Its CHESS.SOL."""
    other_files: list[str]
    missed_input: str | None
    """The input file that its source names, if there was no such file."""
    wrote_beside_itself: bool

    @property
    def timed_out(self) -> bool:
        """One that stands idle after any answer is taken to wait for a key, and is marked by that answer."""
        return self.ending.stop is Stop.TIME or (self.ending.stop is Stop.IDLE and not self.written)


def score(
    words: Words, program: Program, confinement: Confinement | None, cases: Sequence[str], advance: Callable[[], object]
) -> Score:
    """Tries the cases in turn, and calls `advance` after each. Raises NotReadyError."""
    result = Score(len(cases))
    for case in cases:
        trial = _try(words, program, confinement, case)
        if _is_right(words, trial):
            result.passed += 1
            result.waits |= trial.ending.read_keyboard or trial.ending.stop is Stop.IDLE
        elif not result.failure:
            warning = program.warning and words("judge.warned", warning=program.warning)
            result.failure = Failure(lines(_cause(words, trial), warning), case, _evidence(words, trial))
        result.tried += 1
        result.time_outs += trial.timed_out
        advance()
        if result.time_outs == MOST_TIME_OUTS:
            break
    return result


def _try(words: Words, program: Program, confinement: Confinement | None, case: str) -> _Trial:
    with new_cell(confinement) as cell:
        copy, folder = shutil.copytree(program.folder, cell.folder / "program"), cell.folder / "task"
        folder.mkdir()
        for name in _TASK_NAMES:
            (folder / name).write_text(f"{case}\n")
        missed_input, command = _missed_input(program, folder), program.command_in(copy)
        variables = {"CLASSPATH": str(copy), "PYTHONPATH": str(copy), "PYTHONIOENCODING": "utf-8"}

        def is_done() -> bool:
            return _mark(words, case, _solution_in(folder))[0]

        try:
            ending = run(command, cell, folder, LIMITS, variables, program.tools(), is_done)
        except OSError as error:
            name = Path(command[0]).name
            raise NotReadyError(words("judge.cannot-run", program=name, cause=error.strerror)) from None
        others = sorted(path.name for path in folder.glob("*") if path.name not in _TASK_NAMES)
        beside = (copy / word.parent for word in program.command if isinstance(word, Path))
        wrote_beside_itself = any(_solution_in(place) is not None for place in beside)
        return _Trial(case, ending, _solution_in(folder), others, missed_input, wrote_beside_itself)


def _solution_in(folder: Path) -> bytes | None:
    with suppress(OSError):
        if (path := in_any_case(folder / SOLUTION_FILE)).is_file():
            with path.open("rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
    return None


def in_any_case(path: Path) -> Path:
    """The file as it was really saved: perhaps in lower case, or with the .txt that Notepad adds."""
    if path.exists():
        return path
    spellings = (path.name.lower(), f"{path.name.lower()}.txt")
    return next((other for other in sorted(path.parent.glob("*")) if other.name.lower() in spellings), path)


def _missed_input(program: Program, folder: Path) -> str | None:
    """Pascal and C++ do not say which file they could not open, but the source does."""
    names = [row for quoted in _QUOTED_INPUT.findall(program.source()) for row in rows_of(quoted)]
    is_found = any(os.path.exists(folder / name) for name in names)  # noqa: PTH110 - Path.exists raises for a long name
    return names[0] if names and not is_found else None


def _is_right(words: Words, trial: _Trial) -> bool:
    ended_well = trial.ending.stop is Stop.IDLE or not (trial.ending.stop or trial.ending.status)
    return ended_well and _mark(words, trial.case, trial.written)[0]


def _mark(words: Words, case: str, written: bytes | None) -> tuple[bool, str]:
    return mark(words, Question(_BOARD, tuple(map(_BOARD.square, case.split()))), written or b"")


def _cause(words: Words, trial: _Trial) -> str:
    """Why a case failed. A program that never got its input is told that, and not what came of it."""
    return _input_fault(words, trial) or _ending_fault(words, trial) or _answer_fault(words, trial)


def _input_fault(words: Words, trial: _Trial) -> str | None:
    last_rows = rows_of(trial.ending.printed, from_end=True)[-20:]
    if trial.ending.status and any(map(_NO_SUCH_PROGRAM.search, last_rows)):
        return words("judge.not-started")
    complaint = next(filter(None, map(_NO_SUCH_FILE.search, last_rows)), None)
    if missed := (complaint and (complaint[1] or complaint[2])) or trial.missed_input:
        name = PureWindowsPath(missed).name[:SHOWN_WIDTH]  # It reads both kinds of slash.
        is_elsewhere = name in _TASK_NAMES or (name != missed and name.upper() in (TASK_FILE, SOLUTION_FILE))
        return words("judge.other-folder" if is_elsewhere else "judge.other-input", file=name)
    if complaint:
        return words("judge.no-input")
    return words("judge.keyboard") if trial.ending.read_keyboard and not trial.written else None


def _ending_fault(words: Words, trial: _Trial) -> str | None:
    ending = trial.ending
    if trial.timed_out:
        return words("judge.too-slow", seconds=LIMITS.seconds)
    if ending.stop is Stop.OUTPUT:
        return words("judge.endless")
    if ending.stop is Stop.MEMORY:
        return words("judge.memory")
    if ending.status and not ending.stop:
        error = "".join(error_lines(ending.printed, from_end=True)[-1:])
        if not error and ending.status < 0:  # The system ended it, as for a bad index in C++.
            error = signal.strsignal(-ending.status) or ""
        return words("judge.crashed", status=str(ending.status), error=error).rstrip()
    return None


def _answer_fault(words: Words, trial: _Trial) -> str:
    if trial.written is None and trial.wrote_beside_itself:
        return words("judge.other-folder", file=SOLUTION_FILE)
    if trial.written is None and trial.other_files:
        return words("judge.other-output", file=trial.other_files[0])
    if trial.written is None:
        return words("judge.no-file")
    return _mark(words, trial.case, trial.written)[1] if trial.written else words("judge.empty-file")


def _evidence(words: Words, trial: _Trial) -> str:
    written = excerpt(trial.written or b"")
    printed = excerpt(trial.ending.printed, from_end=True)  # A crash is explained last.
    return lines(
        words("judge.file", file=TASK_FILE, text=excerpt(trial.case.encode())),
        written and words("judge.file", file=SOLUTION_FILE, text=written),
        printed and words("judge.printed", text=printed),
    )
