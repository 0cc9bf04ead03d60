import json
from string import ascii_lowercase

import pytest

from bot.domain.marking import mark_route
from bot.reading import Cause, Form, Mistake, guess_form, read_question
from bot.wording import Words, plain
from bot.wording.problems import other_reading_text
from tests.support.checker import check_tour

ROWS = [[10, 5, 8], [7, 2, 11], [4, 9, 6], [1, 12, 3]]
TOUR = ["A1", "B3", "C1", "A2", "B4", "C2", "A3", "C4", "B2", "A4", "C3", "B1"]


def named(question):
    return [question.board.name(square) for square in question.squares]


def printed(rows, between=" ", cell="{}", line="{cells}"):
    return "\n".join(
        line.format(cells=between.join(map(cell.format, row)), rank=len(rows) - place) for place, row in enumerate(rows)
    )


@pytest.mark.parametrize(
    "typed",
    [
        printed(ROWS),
        printed([[move - 1 for move in row] for row in ROWS]),
        printed([[move - 1 for move in row] for row in ROWS], line="{rank} {cells}"),
        json.dumps(ROWS),
        json.dumps(ROWS, separators=(",", ":")),
        str(tuple(map(tuple, ROWS))),
        printed(ROWS, ","),
        printed(ROWS, ";"),
        printed(ROWS, ",", "{}.0"),
        printed(ROWS, "\t", "{:03}"),
        printed(ROWS, "", "[{:2}]"),
        printed(ROWS, " | ", line="| {cells} |\n+---+---+---+"),
        printed(ROWS, "│", line="{rank}│{cells}│{rank}\n├──┼──┤"),
        printed(ROWS, line="{rank} | {cells}") + "\n  A B C",
        "a b c\n" + printed(ROWS),
        "1 2 3\n" + printed(ROWS, line="{rank}: {cells}"),
        "1 1 12 3\n2 4 9 6\n3 7 2 11\n4 10 5 8",
        printed([row[::-1] for row in ROWS]) + "\nc b a",
        "3x4 please\n" + printed(ROWS),
    ],
)
def test_a_grid_is_read_however_it_is_printed(typed):
    question = read_question(typed, Form.ROUTE)
    assert named(question) == TOUR
    check_tour(named(question), "A1", 3, 4)
    assert mark_route(question).is_right
    assert guess_form(typed) is Form.ROUTE


def test_the_widest_grid_fits_a_message_with_its_labels():
    rows = [[rank * 26 + file + 1 for file in range(26)] for rank in reversed(range(26))]
    rows[-1][:2] = [2, 1]
    typed = " ".join(ascii_lowercase) + "\n" + printed(rows, " |", "{:3}", "{rank} |{cells}")
    assert read_question(typed, Form.ROUTE).squares == (1, 0, *range(2, 676))


@pytest.mark.parametrize(
    ("typed", "cause", "details"),
    [
        ("10 5 8;7 2 11;4 5 6;1 12 3", Cause.NUMBER_TWICE, {"number": 5, "squares": "B2 B4", "missing": 9}),
        ("10 5 8;7 2 11;4 19 6;1 12 3", Cause.NUMBER_MISSING, {"missing": 9, "number": 19, "square": "B2"}),
        ("10 5 8;7 2;4 9 6;1 12 3", Cause.GRID_ROW, {"row": 2, "found": 2, "expected": 3}),
        ("10 5 8;7 2 11;4 9 6;1 12 3;clsoed", Cause.UNKNOWN_WORD, {"text": "clsoed"}),
        ("5 7 9;" * 27, Cause.SIZE_LIMITS, {"text": "3x27", "limit": 26}),
    ],
)
def test_a_faulty_grid_gets_its_cause(typed, cause, details):
    with pytest.raises(Mistake) as raised:
        read_question(typed, Form.ROUTE)
    assert (raised.value.cause, raised.value.details) == (cause, details)


@pytest.mark.parametrize("blank", ["0", ".", "-1"])
def test_an_unfinished_grid_is_an_unfinished_tour(blank):
    question = read_question("_ 5 8;7 2 _;4 9 6;1 _ 3".replace("_", blank), Form.ROUTE)
    assert named(question) == TOUR[:9]
    assert not mark_route(question).is_right


@pytest.mark.parametrize("typed", ["(1,1) (2,2)", "[1; 1] -> [2; 2]", "from (1 1) to (2 2)", "1,1 2,2", "a1 (2,2)"])
def test_pairs_count_from_one(typed):
    question = read_question(typed, Form.PAIR)
    assert named(question) == ["A1", "B2"]
    assert named(question.other_reading)[1] == "C3"
    assert guess_form(typed) is Form.PAIR


@pytest.mark.parametrize(("typed", "squares"), [("[[0,0],[2,1],[4,0]]", "A1 C2 E1"), ("(8,8) (7,6)", "H8 G6")])
def test_a_zero_or_the_edge_of_the_board_leaves_one_reading(typed, squares):
    question = read_question(typed, Form.ROUTE)
    assert (named(question), question.other_reading) == (squares.split(), None)


def test_without_buttons_both_readings_are_told():
    note = plain(other_reading_text(Words("en"), read_question("(1,1) (2,2)", Form.PAIR)))
    assert "from 1" in note
    assert "B2 C3" in note


@pytest.mark.parametrize("typed", ["1,5", "067 123 45 67\n050 765 43 21\n093 111 22 33", "see you at 5,30"])
def test_other_numbers_are_chatter(typed):
    assert guess_form(typed) is None
