from hypothesis import given, settings
from hypothesis import strategies as st

from bot.domain.codes import decode, encode
from bot.reading import Question
from solver import Board, Piece

seeded = settings(derandomize=True, database=None, deadline=None)


@seeded
@given(st.integers(3, 26), st.integers(3, 26), st.lists(st.integers(0, 7), max_size=70), st.sampled_from(Piece))
def test_a_question_and_its_route_come_back_whole(files, ranks, turns, piece):
    board = Board(files, ranks).without([1]).with_pieces({files * ranks - 1: piece})
    route = [0]
    for turn in turns:
        if moves := board.moves(route[-1]):
            route.append(moves[turn % len(moves)])
    question = Question(board, (0, 3), end=2, closed=len(turns) % 2 == 0)
    assert decode(encode(question, tuple(route))) == (question, tuple(route))


@seeded
@given(st.lists(st.text("0123456789x,-Qc_A", max_size=4), min_size=5, max_size=5))
def test_any_other_line_is_refused_or_is_a_question_on_its_board(fields):
    try:
        question, route = decode(";".join(["8x8", *fields]))
    except ValueError:
        return
    assert all(0 <= square < 64 for square in (*question.squares, *route))
