"""Ranges of walls, programs' output and positions, as people bring them."""

import random
import tracemalloc

import pytest

from bot.domain.marking import mark_route
from bot.reading import Cause, Form, Mistake, guess_form, read_question, with_file
from tests.support.checker import check_tour

T = "10 5 8\n7 2 11\n4 9 6\n1 12 3"
TOUR = ["A1", "B3", "C1", "A2", "B4", "C2", "A3", "C4", "B2", "A4", "C3", "B1"]
F = "4k3/8/2p5/8/8/8/8/1N2K3"
PAIRS = [("ABC".index(file) + 1, rank) for file, rank in TOUR]
WAYS = [
    T,
    T.replace(" ", ","),
    T.replace(" ", "\t"),
    " ".join(TOUR),
    "\n".join(TOUR),
    "\n".join(f"Move {step}: {square.lower()}" for step, square in enumerate(TOUR, 1)),
    "\n".join(f"{step} {file} {rank}" for step, (file, rank) in enumerate(PAIRS, 1)),
    "\n".join(f"Крок {step}: ({file}, {rank})" for step, (file, rank) in enumerate(PAIRS, 1)),
]
HEADINGS = ["Solution:", "Process finished with exit code 0", "Розв'язок 2:", "Time: 0,25 s", "Knight's tour, 3x4"]


def named(question, squares=None):
    return [question.board.name(square) for square in (question.squares if squares is None else squares)]


def notes(question):
    return {note.key.partition(".")[2] for note in question.notes}


def test_a_printout_gives_its_first_route_and_tells_all_that_was_left_out():
    chance = random.Random(1)
    for _ in range(150):
        above, between, below = (chance.choice(["", chance.choice(HEADINGS)]) for _ in range(3))
        first, second = chance.choice(WAYS), chance.choice(["", chance.choice(WAYS)])
        typed = f"{above}\n{first}\n{between}\n{second}\n{below}"
        question = read_question(typed, Form.ROUTE)
        assert named(question) == TOUR, typed
        assert ("more-routes" in notes(question)) == bool(second), typed
        assert "passed-over" in notes(question) or not (above or (not second and (between or below))), typed
        assert guess_form(typed) is Form.ROUTE, typed
    check_tour(named(question), "A1", 3, 4)


def test_no_square_or_row_is_ever_passed_over():
    chance = random.Random(2)
    for _ in range(60):
        lines = chance.choice(WAYS).splitlines()
        lines[chance.randrange(len(lines))] += " " + chance.choice(["oops", "глухий кут"])
        with pytest.raises(Mistake) as raised:
            read_question("\n".join(["Solution:", *lines]), Form.ROUTE)
        assert raised.value.cause in (Cause.UNCLEAR_LINE, Cause.UNCLEAR_ROWS)


def test_a_range_is_every_square_between_its_ends_and_other_dashes_separate():
    chance = random.Random(3)
    for _ in range(100):
        files, ranks = chance.choices("BCDEFG", k=2), chance.choices("2345", k=2)
        ends, joint = list(map("".join, zip(files, ranks, strict=True))), chance.choice(["-", " – ", "..", "…", ", "])
        box = {
            f + r for f in "BCDEFG" for r in "2345" if min(files) <= f <= max(files) and min(ranks) <= r <= max(ranks)
        }
        is_range = joint in ("..", "…") or (joint != ", " and (files[0] == files[1] or ranks[0] == ranks[1]))
        question = read_question(f"a1-a8 avoid {joint.join(ends)}", Form.PAIR)
        assert set(named(question, question.board.walls)) == (box if is_range else set(ends))
    assert len(read_question("a1 a8 avoid a4-g4 a5-g5", Form.PAIR).board.walls) == 14
    assert len(read_question("a1 a8 avoid d4-d6-f6", Form.PAIR).board.walls) == 3


@pytest.mark.parametrize("typed", ["1. ♘b3 2. ♘d4", "1. N b3 2. N d4", "8x8 1. ♞b3 2. ♞d4", "Move 1: Nb3\nMove 2: Nd4"])
def test_numbered_moves_lack_their_start_whatever_marks_the_knight(typed):
    assert read_question(typed, Form.ROUTE).lacks_start
    assert not read_question("1. ♘a1-b3 2. ♘b3-d4", Form.ROUTE).lacks_start


def test_a_grid_twice_with_no_gap_and_rows_of_steps():
    assert named(read_question(f"{T}\n{T}", Form.ROUTE)) == TOUR
    for rows in ("1 1 1\n2 3 2\n3 5 3", "step;x;y\n1;1;1\n;;\n2;3;2\n3;5;3", "1.0,1.0,1.0\n2.0,3.0,2.0\n3.0,5.0,3.0"):
        assert named(read_question(rows, Form.ROUTE)) == ["A1", "C2", "E3"]
    with pytest.raises(Mistake):
        read_question("1 1 1\n2 3 -2\n3 5 3", Form.ROUTE)


def test_an_illegal_move_comes_before_a_later_repeat():
    question = read_question("10 5 8\n7 3 11\n4 9 6\n1 11 2", Form.ROUTE)
    assert named(question, [mark_route(question).wrong_move.square]) == ["C1"]
    assert notes(question) == {"number-twice"}


@pytest.mark.parametrize(
    "typed",
    [
        f"{F} w – – 0 1 e4",
        f"{F} w - 0 1 e4",
        f"{F} w - e4",
        f"{F} w KQ e6 0 1 e4",
        f'{F} w - - bm Nc3; id "x"; c0 "a; b1"; e4',
        f'[Site "https://lichess.org/a1"]\n[Date "2026.01.02"]\n[FEN "{F} w - - 0 1"]\n[SetUp "1"]\n\n* e4',
        f'e4\n[Event "?"]\n[FEN "{F} w - - 0 1"]\n\n1. Nc3 {{ [%clk 0:01:00] }} Kd7 1-0',
        f"https://lichess.org/analysis/chess960/{F}_w_-_-_0_1 e4",
        with_file("e4", f"{F} w - - 0 1\r\n".encode("utf-16")),
    ],
)
def test_a_position_is_read_as_books_and_files_have_it(typed):
    assert read_question(typed, Form.PAIR) == read_question(f"{F} b1 e4", Form.PAIR)


def test_a_square_after_castling_is_en_passant_only_behind_a_pawn():
    assert named(read_question(f"{F} w - c3", Form.PAIR)) == ["B1", "C3"]
    assert named(read_question("4k3/8/8/2pP4/8/8/8/1N2K3 w - c6 a3", Form.PAIR)) == ["B1", "A3"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5", Cause.GAME_MOVES),
        ('[Event "?"]\n\n1. d4 d5 2. c4 *', Cause.GAME_MOVES),
        (f"{F} w - -\n{F} b - -", Cause.SEVERAL_POSITIONS),
        ("a1 b3 avoid Pa7-h7", Cause.RANGE_OF_PIECES),
        ("1 1 1\n3 2 2\n5 3 3", Cause.UNCLEAR_ROWS),
    ],
)
def test_what_has_no_one_reading_is_refused(typed, cause):
    with pytest.raises(Mistake) as raised:
        read_question(typed, Form.ROUTE)
    assert raised.value.cause is cause


def test_overlapping_ranges_take_no_more_memory_than_their_walls():
    tracemalloc.start()
    question = read_question("a1 b3 100x100 avoid " + "c1:cv100 " * 400, Form.PAIR, max_side=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(question.board.walls) == 9800
    assert peak < 10_000_000


@pytest.mark.parametrize("obstacles", ["Qd4 c3:e5", "c3:e5 Qd4", f"c5:d7 {F}"])
def test_a_range_may_not_cover_a_piece(obstacles):
    with pytest.raises(Mistake, match=Cause.TWO_OBSTACLES):
        read_question(f"b1 h8 avoid {obstacles}", Form.PAIR)
