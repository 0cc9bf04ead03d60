"""Printing and logging that are safe on any console, and never show the token."""

import io
import logging
import os
import re
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from typing import TextIO

from bot.program import is_double_clicked, spell
from bot.reading import MAX_FILE_BYTES
from bot.settings import ENV_FILE, SettingsError, load_language
from bot.storage.database import is_database, is_in_use, replacing
from bot.wording import LANGUAGES, Words, plain

ANSWERED, NO_ANSWER, BAD_INPUT = 0, 1, 2
MOST_LINES_WAITING, LONGEST_LINE = 1000, 10_000
"""The bounds of the log's buffer. A traceback counts as one line."""

_TOKEN = re.compile(r"[0-9]{3,}(:|%3[Aa])[A-Za-z0-9_-]{12,}")
_ANSWERS = dict.fromkeys(["y", "yes", "так"], True) | dict.fromkeys(["n", "no", "ні"], False)
"""Not "т" or "н": on a Ukrainian keyboard, those are what the N and Y keys type."""
NO_TOKEN = (
    f"TELEGRAM_BOT_TOKEN is not set. Send /newbot to @BotFather in Telegram to get one, then run `{spell('setup')}`."
)


class InputError(Exception):
    """Ends the command with exit status 2. Its text says what to do."""


def prepare_console() -> None:
    """Makes all output UTF-8, whatever the system's code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)


def sentence(key: str, between: str = "\n", **values: object) -> str:
    """A sentence for the host. After a double click it is in every language, since nobody has chosen one."""
    try:
        languages = LANGUAGES if is_double_clicked() else [load_language()]
    except SettingsError:  # Whatever needs the settings will say so.
        languages = ["en"]
    return between.join(plain(Words(language)(key, **values)) for language in languages)


def ask(key: str) -> str:
    """The words of the reply, in small letters and with no full stop."""
    return " ".join(input(f"\n{sentence(key)} ").lower().replace(".", " ").split())


def answer_to(key: str) -> bool | None:
    """Asks until it gets a yes or a no, in either language. Enter alone gives None, and a script is not asked."""
    with suppress(EOFError):
        while sys.stdin.isatty() and (typed := ask(key)):
            if typed in _ANSWERS:
                return _ANSWERS[typed]
    return None


def show(markup: str) -> None:
    print(plain(markup))


def complain(text: str) -> None:
    print(without_token(text), file=sys.stderr)


def without_token(text: str) -> str:
    return _TOKEN.sub("<token>", text)


class _Formatter(logging.Formatter):
    """Works on the finished line, so tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = without_token(super().format(record))
        return line.replace(self._token, "<token>") if self._token else line


class BackgroundLog(logging.Handler):
    """Writes the log from a thread of its own, since a click in a Windows console, or Ctrl+S, stops whoever writes.

    Lines that find the buffer full are dropped, and the log says how many.
    """

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream
        self._lines: Queue[str] = Queue(MOST_LINES_WAITING)
        self._dropped = 0
        threading.Thread(target=self._write, daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"Lines dropped while the console was not taking any: {self._dropped}.\n" if self._dropped else ""
        try:
            line = self.format(record)
            if len(line) > LONGEST_LINE:
                line = f"{line[: LONGEST_LINE // 2]} ... {line[-LONGEST_LINE // 2 :]}"
            self._lines.put_nowait(f"{gap}{line}\n")
            self._dropped = 0
        except Full:
            self._dropped += 1
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        """Waits until all is written, but for a second at most. The logging module calls this at exit."""
        with self._lines.all_tasks_done:
            self._lines.all_tasks_done.wait_for(lambda: not self._lines.unfinished_tasks, timeout=1)

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(Exception):  # There is no console any more, and there is nowhere to say so.
                self._stream.write(line)
            self._lines.task_done()


def _unbuffered_stderr() -> TextIO:
    """Standard error without its buffer. A thread that is stuck there holds a lock, which Python needs to exit."""
    if raw := getattr(getattr(sys.stderr, "buffer", None), "raw", None):
        own = open(raw.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115 - it lasts as long as the program
        return io.TextIOWrapper(own, sys.stderr.encoding, sys.stderr.errors, write_through=True)
    return sys.stderr


def start_logging(token: str = "") -> None:
    handler = BackgroundLog(_unbuffered_stderr())
    handler.setFormatter(_Formatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)


def read_input(words: Words, path: Path) -> bytes:
    """The bytes of a file that the user has named. Of one that is too large, only enough to show that."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(plain(words("olympiad.unreadable", file=path, cause=error.strerror))) from None


def refuse_settings_file(path: Path) -> None:
    if path.name.lower() == ENV_FILE.name or os.path.realpath(path) == os.path.realpath(ENV_FILE):
        raise InputError(f"{path} is for the bot's settings. Choose another name.")


def write_output(path: Path, data: bytes) -> None:
    """Writes a file that the user has named, but never over the settings, a database or a backup."""
    refuse_settings_file(path)
    if is_database(path) or is_in_use(path):
        raise InputError(f"{path} is for the club's data. Choose another name.")
    write_whole(path, data)


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """If it fails, a file that was there is left as it was."""
    try:
        with replacing(path, path.parent / f".{path.name}.{os.getpid()}.part", mode) as part:
            part.write_bytes(data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
