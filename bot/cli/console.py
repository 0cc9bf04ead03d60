"""Printing and logging that are safe on any console, and never show the token."""

import codecs
import io
import logging
import os
import re
import sys
from pathlib import Path

from bot.wording import plain

ANSWERED, NO_ANSWER, BAD_INPUT = 0, 1, 2

_TOKEN = re.compile(r"[0-9]{3,}(:|%3[Aa])[A-Za-z0-9_-]{12,}")
_STAND_INS = {"→": "->", "×": "x", "—": "-", "…": "...", "“": '"', "”": '"', "«": '"', "»": '"', "і": "i", "І": "I"}
_STAND_INS |= {"✅": "[+]", "❌": "[-]"}


class InputError(Exception):
    """Ends the command with exit status 2. Its text says what to do."""


def prepare_console() -> None:
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in", line_buffering=True)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_STAND_INS.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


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


def start_logging(token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """If it fails, a file that was there is left as it was."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        try:
            draft.touch(mode)
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
