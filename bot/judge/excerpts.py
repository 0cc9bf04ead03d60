"""What a pupil's program wrote or printed, as a little text with nothing in it that a terminal would obey."""

import codecs
import re

from bot.reading import MAX_FILE_BYTES, decode

SHOWN_LINES, SHOWN_WIDTH = 12, 200
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SCREEN_CODES = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0e-\x1f]")
_ERROR = re.compile(r"error|exception|fatal|undefined reference", re.IGNORECASE)
_AROUND_ERRORS = re.compile(r"(?:warning|note): |: In function|^[0-9 ]*\|", re.IGNORECASE)
"""A compiler's other remarks and its quotes of the source, where a pupil's variable may be called `error`."""


def excerpt(data: bytes, *, from_end: bool = False) -> str:
    """A few indented lines."""
    rows = rows_of(data, from_end=from_end)
    if len(rows) > SHOWN_LINES:
        rows = ["…", *rows[-SHOWN_LINES:]] if from_end else [*rows[:SHOWN_LINES], "…"]
    return "\n".join(f"    {row[:SHOWN_WIDTH]}" for row in rows)


def error_lines(printed: bytes, *, from_end: bool = False) -> list[str]:
    """The lines that speak of an error."""
    return [row.strip()[:SHOWN_WIDTH] for row in rows_of(printed, from_end=from_end) if _ERROR.search(row)]


def first_error(printed: bytes) -> str:
    """A compiler's first error, if it printed any."""
    return next((line for line in error_lines(printed) if not _AROUND_ERRORS.search(line)), "")


def first_warning(printed: bytes) -> str:
    """A compiler's first warning, if it printed any."""
    return next((row.strip()[:SHOWN_WIDTH] for row in rows_of(printed) if "warning: " in row.lower()), "")


def rows_of(data: bytes, *, from_end: bool = False) -> list[str]:
    """The printable lines at one end of some output."""
    if len(data) > MAX_FILE_BYTES:  # It is cut at ASCII, since half a letter would hide the encoding.
        data = data[-MAX_FILE_BYTES:] if from_end else data[:MAX_FILE_BYTES]
        data = data.strip(bytes(range(128, 256))) or data
    if not data.startswith(UTF_16_MARKS):
        data = _SCREEN_CODES.sub(b"", data)
    return [printable(row) for row in decode(data).expandtabs().rstrip().splitlines()]


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)
