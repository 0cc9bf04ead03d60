"""What was said earlier still counts after a prompt."""

import pytest

from bot.reading import Form, read_question
from tests.support.checker import check_path
from tests.support.club import route, sentence, text

G = "r4rk1/pp1q1ppp/2p5/3n4/3P4/2N5/PP3PPP/R2Q1RK1 w"


@pytest.mark.parametrize("walls", ["a4-g4 a5-g5", "a4..g5", "a4:g5"])
def test_a_route_goes_round_a_range_of_walls(club, walls):
    found = route(club.ask(f"/path a1 a8 avoid {walls}"))
    check_path(found, "A1", "A8", walls=[file + rank for file in "ABCDEFG" for rank in "45"])
    assert len(found) - 1 == 9


def test_lines_with_the_same_start_and_end_are_separate_routes():
    question = read_question("a1 b3 d4\na1 c2 d4", Form.ROUTE)
    assert (question.squares, [note.key for note in question.notes]) == ((0, 17, 27), ["note.more-routes"])
    assert len(read_question("a1 b3\na1 c2 d4", Form.ROUTE).squares) == 5


def test_the_answer_after_a_prompt_says_that_words_were_passed_over(club):
    note = sentence("note.abridged")
    club.press(club.ask("/check Solution:\n1. Nb3 2. Nd4"), "A1")
    assert note in text(club.last())
    club.ask("/check 1. Nb3 2. Nd4")
    assert note not in text(club.ask("a1"))


@pytest.mark.parametrize(("option", "rest"), [("ignore", "c3 e6"), ("чорний кінь", "to e6")])
def test_an_option_alone_is_added_to_a_prompt_and_is_otherwise_talk(club, option, rest):
    assert text(club.ask(option)) == text(club.ask("zzz"))
    whole = text(club.ask(f"{G} {option} {rest}"))
    club.ask(G)
    club.ask(option)
    assert text(club.ask(rest)) == whole
