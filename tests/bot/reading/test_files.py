"""Olympiad files as they are really saved."""

import re
from itertools import product

import pytest

from bot.reading import MAX_FILE_BYTES, Cause, Mistake, Question, SolutionFile, read_solution, read_task, with_file
from solver import Board

A5_C7 = Question(Board(), (32, 50))
ROUTE = (17, 27, 33, 50)
TITLES = ["Задача 3", "Тест №1, 2024", "CHESS.DAT", "# Task 2 (8x8)", "7А клас\n=====", "Задача Б 2", "25.12.2026"]

encodings = pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(("\ufeff", encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
        ("", "utf-8"),
        ("", "cp1251"),
        ("", "cp866"),
    ],
)


def mistake(read, data):
    with pytest.raises(Mistake) as raised:
        read(data)
    return raised.value


def is_refused_for_its_code_page(read, text, encoding):
    """A few squares are too little to tell the old code pages apart. The person is then told how to save the file."""
    try:
        read(text.encode(encoding))
    except Mistake as refusal:
        return refusal.cause is Cause.UNCLEAR_ENCODING and encoding.startswith("cp") and not re.search("[А-я]{3}", text)
    return False


@encodings
@pytest.mark.parametrize(
    "text",
    [
        *["A5 C7", "a5\tc7\r\n", "\n\nA5\rC7\r\r", "A5 C7\r\n\x1a", "А5 С7\x1a"],
        *["А5 С7", "а5 с7", "А5\r\nС7", "а5\nс7", "а5с7", "A5\xa0\xa0\xa0C7", "A5\xa0C7\xa0", "А5\xa0С7"],
        *(f"{title}\r\nА5 С7\r\n" for title in TITLES),
    ],
)
def test_tasks(mark, encoding, text):
    assert (
        is_refused_for_its_code_page(read_task, mark + text, encoding)
        or read_task((mark + text).encode(encoding)) == A5_C7
    )


@encodings
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("4\nB3\nD4\nB5\nC7\n", (2, 3, 4, 5)),
        ("Задача 3\r\n 4 \r\n\r\nВ3\r\nd4\r\nв5\r\nС7\x1a", (4, 5, 6, 7)),
        ("4 b3 d4\nb5 c7", (1, 1, 2, 2)),
        ("4\n1. b3\n2. d4\n3. b5\n4. c7", (2, 3, 4, 5)),
    ],
)
def test_solutions(mark, encoding, text, lines):
    assert read_solution((mark + text).encode(encoding)) == SolutionFile(4, ROUTE, lines)


@encodings
def test_a_solution_of_no_moves(mark, encoding):
    assert read_solution(f"{mark}0".encode(encoding)) == SolutionFile(0, (), ())


def test_a_wrong_solution_is_kept_as_written():
    assert read_solution(b"7\nB3\nB3") == SolutionFile(7, (17, 17), (2, 3))


@pytest.mark.parametrize("data", ["A5 C7".encode("utf-16") + b"\x1a", b"A5 C7\x1a\x1a\x1a"])
def test_padding_at_the_end(data):
    assert read_task(data) == A5_C7


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_a_route_in_a_code_page_is_read_right_or_refused_with_advice(encoding):
    for text in map(" ".join, product(("а5", "А5", "a5"), ("в3", "В3", "b3"), ("д4", "d4"), ("с2", "С2", "е2"))):
        try:
            found = with_file("", text.encode(encoding))
        except Mistake as refusal:
            found = refusal.cause
        assert found in (text, Cause.UNCLEAR_ENCODING)


def test_ef_leaves_a_doubt():
    assert read_task("ф5\nс7".encode()).other_reading == A5_C7


@pytest.mark.parametrize("title", ["Задача про коня", "╔═══╗\n║ Задача ║\n╚═══╝"])
def test_a_title_can_settle_the_code_page(title):
    assert read_task(f"{title}\na5 с7".encode("cp866")) == A5_C7


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_a_code_page_is_read_right_or_refused_with_advice(encoding):
    """Every pair of letters, and each letter on either side of every gap."""
    gaps = [" ", "\r\n", "\xa0"]
    for (first, start), (second, goal) in product(enumerate("абвсцдеєэфгжнАБВСДЕНb"), repeat=2):
        text = f"{start}5{gaps[(first + second) % 3]}{goal}7"
        try:
            found = read_task(text.encode(encoding)).squares
        except Mistake as refusal:
            found = refusal.cause
        assert found in (read_task(text.encode()).squares, Cause.UNCLEAR_ENCODING), text


@encodings
@pytest.mark.parametrize(
    ("read", "text", "cause", "line"),
    [
        (read_task, "", Cause.NO_SQUARES, None),
        (read_task, "Задача 3\n", Cause.NO_SQUARES, None),
        (read_task, "\nA5\n", Cause.TWO_SQUARES_EXPECTED, 2),
        (read_task, "А5 С7\nB1 B2", Cause.TWO_SQUARES_EXPECTED, 2),
        (read_task, "С1 A5 C7", Cause.TWO_SQUARES_EXPECTED, 1),
        (read_task, "Задача\nА9 С7\nA5 C7", Cause.OFF_BOARD, 2),
        (read_task, "Example: B1 B2\nA5 C7", Cause.UNKNOWN_WORD, 1),
        (read_task, "Приклад В1 В2\nA5 C7", Cause.UNKNOWN_WORD, 1),
        (read_task, "Board 10x10\nA5 C7", Cause.OPTION_NOT_TAKEN, 1),
        (read_task, "A5 C7\navoid D4", Cause.OPTION_NOT_TAKEN, 2),
        (read_task, "10\nA5 C7", Cause.STRAY_NUMBER, 1),
        (read_task, "1 5 3 7", Cause.UNCLEAR_NUMBERS, 1),
        (read_task, "Задача 3\nA5\nу4", Cause.WRONG_LAYOUT, 3),
        (read_solution, "", Cause.COUNT_MISSING, None),
        (read_solution, "\nB3\nD4", Cause.COUNT_MISSING, 2),
        (read_solution, "В3\nd4", Cause.COUNT_MISSING, 1),
        (read_solution, "1. B3\n2. D4", Cause.COUNT_MISSING, 1),
        (read_solution, "2\nВ3\nD9", Cause.OFF_BOARD, 3),
        (read_solution, "2\nB3\n5", Cause.STRAY_NUMBER, 3),
    ],
)
def test_faults_carry_their_line(mark, encoding, read, text, cause, line):
    found = mistake(read, (mark + text).encode(encoding))
    assert (found.cause, found.line) == (cause, line) or (
        is_refused_for_its_code_page(read, mark + text, encoding) and not text.isascii()
    )


@pytest.mark.parametrize("read", [read_task, read_solution])
@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0\x06\0\x08\0", bytes(range(256))])
def test_other_kinds_of_file(read, data):
    assert mistake(read, data).cause is Cause.NOT_TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", ["A5 C7", "Задача\r\nА5 С7"])
def test_wide_text_needs_its_mark(text, encoding):
    assert mistake(read_task, text.encode(encoding)).cause is Cause.NOT_TEXT


def test_a_long_document_is_refused_before_it_is_read():
    assert mistake(read_solution, b"1\n" + b"a1" * 30_000).cause is Cause.TOO_LONG


def test_the_size_limit():
    largest = b"A5 C7".ljust(MAX_FILE_BYTES)
    assert read_task(largest) == A5_C7
    assert mistake(read_task, largest + b" ").cause is Cause.FILE_TOO_BIG


def test_padding_with_zeros_does_no_harm():
    assert read_task(b"A5 C7\r\n\0\0\0") == read_task(b"A5 C7")
