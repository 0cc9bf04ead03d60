"""Turns a file's bytes into text, and reads the olympiad's two files.

CHESS.DAT holds two squares; CHESS.SOL the number of moves, then the square after each.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import dropwhile
from typing import TypeVar

from bot.domain.questions import Form, Question
from bot.reading.atoms import number
from bot.reading.fen import game_in
from bot.reading.folding import MAX_TEXT, fold
from bot.reading.grammar import names, read_bare_squares, read_question
from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, Size, is_written_as_square, read_tokens
from bot.reading.vocabulary import Keyword
from solver import Board, Square

MAX_FILE_BYTES = 64 * 1024

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251", "cp866")
_CTRL_Z = b"\x1a"
_NOT_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ufffd]")
"""Signs that a file is binary, or is UTF-16 with no mark or appended to other text."""
_CYRILLIC_WORD = re.compile(r"([А-я])(?!\1)[А-я]{2}")
_FILES_IN_BOTH_CODE_PAGES = set("бджнҐ".encode("cp1251"))
"""Bytes that spell a square's letter in both Windows-1251 and CP866, where they are с, ф, ц, э and е."""
_BOARD = Board()
_DATE = re.compile(r"\s*[0-9]+([./-])[0-9]{2}\1[0-9]+\s*")
_COUNT = re.compile(r"[\s\"']*([0-9]{1,9})(?:[\s\"',;.\x1a]*$|[\s,;]+)")


@dataclass(frozen=True)
class SolutionFile:
    count: int
    """The number of moves that the file claims."""
    squares: tuple[Square, ...]
    lines: tuple[int, ...]
    """The line of each square, counted from 1."""


_Line = tuple[int, str]
_Reading = TypeVar("_Reading")


def decode(data: bytes) -> str:
    """The text in some bytes, whichever editor or program wrote them. A byte that fits nowhere becomes U+FFFD."""
    # DOS tools end a file with Ctrl-Z. They add it as one byte, even to UTF-16.
    data = data.removesuffix(_CTRL_Z) if len(data) % 2 else data
    return data.decode(_encoding(data), "replace").rstrip("\x1a\0")


def _encoding(data: bytes) -> str:
    if data.isascii():
        return "ascii"
    import chardet  # Only now: loading it takes a seventh of a second, and most files are ASCII.

    sample = data.replace(_CTRL_Z, b" ") * 2  # Twice, since it takes a wrong byte near the end for UTF-8 cut short.
    return chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="cp1251")["encoding"] or "utf-8"


def file_text(data: bytes) -> str:
    """The text of a file that a person has given. Raises Mistake."""
    if len(data) > MAX_FILE_BYTES:
        raise Mistake(Cause.FILE_TOO_BIG, limit=MAX_FILE_BYTES // 1024)
    if _NOT_IN_TEXT.search(text := decode(data)):
        raise Mistake(Cause.NOT_TEXT)
    return text


def with_file(words: str, data: bytes) -> str:
    """A command's words with a file's text among them: after their squares, and before any `avoid`. Raises Mistake."""
    words, text = fold(words), re.sub(r"[ \t]+", " ", re.sub(r"(?<!\r)\r+\n", "\n", file_text(data)))
    if (source := game_in(fold(text))) and source.pgn:  # Whatever stands around a game in its file is no question.
        return f"{words}\n{source.link or source.pgn}"
    if _is_guessed(data):  # It is trusted only if it spells nothing but squares.
        _read(data, lambda _: read_bare_squares(fold(text), _BOARD))
    cut = next((token.start for token in read_tokens(words, _BOARD) if token.meaning is Keyword.AVOID), len(words))
    return "\n".join(filter(None, (words[:cut], text.strip(), words[cut:])))


def read_task(data: bytes) -> Question:
    """The two squares of a CHESS.DAT. Raises Mistake."""
    return _read(data, _task)


def read_typed_task(text: str) -> Question:
    """The two squares of a task that is typed as a caption, read as a CHESS.DAT is. Raises Mistake."""
    with _on_line(None):
        return _task(_body(text))


def read_solution(data: bytes) -> SolutionFile:
    """A CHESS.SOL as it is written, right or wrong. Raises Mistake."""
    return _read(data, _solution)


def _read(data: bytes, parse: Callable[[list[_Line]], _Reading]) -> _Reading:
    """Decodes a file of squares and parses it. Raises Mistake."""
    text = file_text(data)
    if not data.isascii() and {byte for byte in data if byte > 127} <= _FILES_IN_BOTH_CODE_PAGES:
        raise Mistake(Cause.UNCLEAR_ENCODING)
    try:
        return parse(_body(text))
    except Mistake as mistake:
        if not _is_guessed(data):
            raise
        with _on_line(mistake.line):
            raise Mistake(Cause.UNCLEAR_ENCODING) from None


def _is_guessed(data: bytes) -> bool:
    """Whether it is in an old code page, with no word to tell which. Text that makes no sense may then be our fault."""
    return not (_encoding(data).lower().startswith(("ascii", "utf")) or _CYRILLIC_WORD.search(decode(data)))


def _body(content: str) -> list[_Line]:
    """The file's lines with their numbers, without blank lines and without the title at the top."""
    lines = enumerate(re.split(r"\r{0,2}\n|[\r\x85\u2028\u2029]", fold(content)), start=1)
    written = [(line, " ".join(text.split())) for line, text in lines if any(map(str.isalnum, text))]
    if sum(len(text) for _, text in written) > MAX_TEXT:
        raise Mistake(Cause.TOO_LONG, limit=MAX_TEXT)
    return list(dropwhile(lambda line: _is_title(line[1]), written))


def _is_title(line: str) -> bool:
    """Whether the line is a title: a date or words, with nothing that is meant as a square or another board size."""
    tokens = read_tokens(line, _BOARD)
    if any(isinstance(token.meaning, Size) and token.meaning != Size(8, 8) for token in tokens):
        return False
    places = [token for token in tokens if isinstance(token.meaning, Place)]
    if len(places) > 1 or any(map(is_written_as_square, places)):
        return False
    others = [token for token in tokens if not isinstance(token.meaning, Place)]
    if places:  # "Задача А 2" is a title, and "from a 2" is not.
        others = [token for token in others if isinstance(token.meaning, Mistake)]
    return bool(_DATE.fullmatch(line)) or any(sum(map(str.isalpha, token.text)) > 1 for token in others)


def _task(lines: list[_Line]) -> Question:
    squares: list[Square] = []
    for line, text in lines:
        with _on_line(line):
            squares += read_bare_squares(text, _BOARD)
            if len(squares) > 2:
                raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, _BOARD))
    if not squares:
        raise Mistake(Cause.NO_SQUARES)
    with _on_line(lines[-1][0]):
        if len(squares) < 2:
            raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, _BOARD))
        return read_question("\n".join(text for _, text in lines), Form.PAIR)


def _solution(lines: list[_Line]) -> SolutionFile:
    if not lines:
        raise Mistake(Cause.COUNT_MISSING)
    (first_line, first_text), *rest = lines
    with _on_line(first_line):
        count = _COUNT.match(first_text)
        if not count:
            raise Mistake(Cause.COUNT_MISSING)
    squares: list[Square] = []
    square_lines: list[int] = []
    for line, text in [(first_line, first_text[count.end() :]), *rest]:
        with _on_line(line):
            found = read_bare_squares(text, _BOARD)
        squares += found
        square_lines += [line] * len(found)
    return SolutionFile(number(count[1]), tuple(squares), tuple(square_lines))


@contextmanager
def _on_line(line: int | None) -> Iterator[None]:
    """Gives this line number to any Mistake that is raised inside."""
    try:
        yield
    except Mistake as mistake:
        mistake.line = line
        raise
