"""Runs a pupil's program or a compiler within limits, and ends whatever it has started."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory, TemporaryFile
from typing import IO
from uuid import uuid4

import psutil

MEGABYTE = 1024 * 1024
MOST_MEMORY = 1024 * MEGABYTE
IDLE_SECONDS = 1.0
MOST_SLOWDOWN = 4
"""How many times longer than its limit a program may take, when a busy computer keeps it from working."""
_KEYS = b"\n" * 10
_TAG = "KNIGHTBOT_PROCESS_TAG"
"""A variable that a program's children inherit. They are found by it even when they have lost their parent."""
_INHERITED = ("PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC", "LANG", "LC_ALL", "LC_CTYPE", "PYENV_VERSION")
_PROBE = """
import os, socket, sys
open("own", "w").close()
for attempt in (
    lambda: open(sys.argv[1]),
    lambda: open(sys.argv[1], "w"),
    lambda: socket.socket(type=socket.SOCK_DGRAM),
    lambda: os.kill(os.getppid(), 0),
):
    try:
        attempt()
    except OSError:
        print("refused")
"""

Confinement = Callable[[Path, Sequence[Path]], Callable[[], None]]
"""Given a folder to write in and the tools to run, makes the function by which a new process confines itself."""
_Family = Callable[[], set[psutil.Process]]

_OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""On Windows. Or a program could clear the teacher's screen, and take their keys."""


class Stop(Enum):
    """Why a program was not left to end by itself."""

    TIME = auto()
    OUTPUT = auto()
    MEMORY = auto()
    IDLE = auto()


@dataclass(frozen=True)
class Limits:
    seconds: float
    output: int
    """The bytes that it prints, and those that it adds to its folder."""


@dataclass(frozen=True)
class Ending:
    stop: Stop | None
    status: int
    printed: bytes
    read_keyboard: bool


@dataclass(frozen=True)
class Cell:
    """A temporary folder, and what keeps a program in it. There is no confinement for one that is trusted."""

    folder: Path
    confinement: Confinement | None


@contextmanager
def new_cell(confinement: Confinement | None) -> Iterator[Cell]:
    scratch = TemporaryDirectory(prefix="knightbot-", ignore_cleanup_errors=True)
    try:
        yield Cell(Path(scratch.name), confinement)
    finally:
        with suppress(RecursionError):  # Folders nested too deep to delete must not stop the marking of a class.
            scratch.cleanup()


def proven_confinement(private: Sequence[Path]) -> Confinement | None:
    """The confinement, if a probe in it cannot read or write outside its cell, open a socket or signal us."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, RuntimeError, subprocess.SubprocessError):  # Such as no libseccomp.
            from bot.judge.confinement import restriction

            with new_cell(partial(restriction, private)) as cell, NamedTemporaryFile() as outside:
                ending = run([sys.executable, "-ISc", _PROBE, outside.name], cell, cell.folder, Limits(10, MEGABYTE))
            if ending.printed.split() == [b"refused"] * 4:
                return cell.confinement
    return None


def run(
    command: Sequence[str],
    cell: Cell,
    folder: Path,
    limits: Limits,
    variables: Mapping[str, str] = {},
    tools: Sequence[Path] = (),
    is_done: Callable[[], bool] = lambda: False,
) -> Ending:
    """Runs the command in a folder of the cell, with Enter as all its input. Raises OSError if it cannot start.

    On Windows, a wait for any key does not read that input. So a program that stands idle is stopped: at once if its
    job is done, and else when its time is up.
    """
    tag, earlier = uuid4().hex, set(psutil.pids())
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), str(cell.folder))
    limits = Limits(limits.seconds, limits.output + _bytes_in(cell.folder))
    with TemporaryFile(buffering=0, dir=cell.folder) as keyboard, TemporaryFile(buffering=0, dir=cell.folder) as screen:
        keyboard.write(_KEYS)
        keyboard.seek(0)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**environment, **variables, _TAG: tag},
            stdin=keyboard,
            stdout=screen,
            stderr=screen,
            start_new_session=True,
            creationflags=_OWN_CONSOLE,
            preexec_fn=cell.confinement(cell.folder, tools) if cell.confinement else None,
        )
        family = partial(_family, process, tag, earlier)
        try:
            stop = _watch(process, family, cell.folder, screen, limits, is_done)
        finally:
            _end(process, family)
        screen.seek(0)
        # The program shares our place in the file, so that has moved if it has read anything.
        return Ending(stop, process.returncode, screen.read(limits.output), read_keyboard=keyboard.tell() > 0)


def _watch(
    process: subprocess.Popen[bytes],
    family: _Family,
    folder: Path,
    screen: IO[bytes],
    limits: Limits,
    is_done: Callable[[], bool],
) -> Stop | None:
    """Waits until the program ends, or has to be stopped."""
    started = last_active = last_undone = time.monotonic()
    last_work = 0.0
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
            return None
        now, (memory, work) = time.monotonic(), _usage(family)
        if abs(work - last_work) > IDLE_SECONDS / 20:
            last_active, last_work = now, work
        if not is_done():
            last_undone = now
        if os.fstat(screen.fileno()).st_size + _bytes_in(folder) > limits.output:
            return Stop.OUTPUT
        if memory > MOST_MEMORY:
            return Stop.MEMORY
        is_late = now - started > limits.seconds
        if now - last_active > IDLE_SECONDS and (is_late or now - last_undone > IDLE_SECONDS):
            return Stop.IDLE
        if is_late and (work > limits.seconds or now - started > limits.seconds * MOST_SLOWDOWN):
            return Stop.TIME


def _usage(family: _Family) -> tuple[int, float]:
    """The bytes of memory and the seconds of work that the program and its children have taken."""
    memory, work = 0, 0.0
    for member in family():
        with suppress(psutil.Error):
            memory += member.memory_info().rss
            work += sum(member.cpu_times()[:2])
    return memory, work


def _bytes_in(folder: Path) -> int:
    try:
        return sum(path.lstat().st_size for path in folder.rglob("*"))
    except FileNotFoundError:  # A file has gone meanwhile.
        return 0
    except (OSError, RecursionError):  # What cannot be measured is too much.
        return sys.maxsize


def _family(process: subprocess.Popen[bytes], tag: str, earlier: set[int]) -> set[psutil.Process]:
    """The program and all that it has started: its descendants, its process group and whatever carries its tag."""
    members = set()
    if process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            members = {parent, *parent.children(recursive=True)}
    for pid in set(psutil.pids()) - earlier:
        with suppress(psutil.Error, OSError):
            in_group = sys.platform != "win32" and os.getpgid(pid) == process.pid
            if in_group or psutil.Process(pid).environ().get(_TAG) == tag:
                members.add(psutil.Process(pid))
    return members


def _end(process: subprocess.Popen[bytes], family: _Family) -> None:
    """Ends the program's family, and any members that it gains meanwhile."""
    ended: set[psutil.Process] = set()
    members = family()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    while members:
        for member in members:
            with suppress(psutil.Error):
                member.kill()
        ended |= members
        members = family() - ended
    process.wait()
