import io
import threading
import time

import pytest
from PIL import Image

from bot.features import searching
from bot.reading import Question
from solver import Board
from tests.support.checker import check_tour
from tests.support.club import route, text


def test_moves_lists_the_squares(club):
    assert "D4, F4, C5, G5, C7, G7, D8, F8" in club.ask("/moves E6")["caption"]
    assert "no move" in club.ask("/moves B2 3x3")["caption"]


def test_the_map_spreads_ring_by_ring_and_shows_parents(club):
    answer = club.ask("/map A1")
    assert "6 moves away: H8" in text(answer)
    club.press(answer, "⏮")
    club.press(answer, "▶")
    assert "Ring 1: C2, B3" in text(answer)
    without_parents = club.image(answer)
    club.press(answer, "Where from?")
    assert "Ring 1" in text(answer)
    assert club.image(answer) != without_parents


def test_the_map_counts_unreachable_squares(club):
    assert "Out of reach: 1 square" in text(club.ask("/map A1 3x3"))


def test_search_counts_its_moves_and_compares_with_warnsdorff(club):
    answer = club.ask("/search A1 5x5")
    assert "Moves made: 40. Taken back: 16." in text(answer)
    assert Image.open(io.BytesIO(club.image(answer))).n_frames > 56
    check_tour(route(answer), "A1", 5, 5)
    club.press(answer, "Warnsdorff")
    assert "Moves made: 24. Taken back: 0." in text(answer)


def test_a_teacher_can_stop_on_a_retreat(club):
    answer = club.ask("/search A1 5x5")
    for _ in range(25):
        club.press(answer, "▶")
        if "back to" in text(answer):
            break
    assert "Taken back: 1." in text(answer)
    assert "photo" in answer


def test_a_search_that_gives_up_does_not_deny_the_tour(club, monkeypatch):
    monkeypatch.setattr("solver.trace.MOVE_BUDGET", 2000)
    answer = club.ask("/search D4")
    assert "gave up" in text(answer)
    assert "abridged" in text(answer)


def test_a_search_that_tries_everything_says_so(club):
    assert "none is a tour" in text(club.ask("/search A1 3x3"))


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("A5 B3 D4 B5 C7", "Correct! 4 moves"),
        ("A5 B3 D4 E6 C7", "Correct! 4 moves"),
        ("A5 B3 D5 C7", "Move 2, from B3 to D5, is not a knight's move"),
        ("A1 B3 C5 E6 D4", "longer than needed: 4 moves\nThe shortest route takes 2 moves"),
        ("H8 F7 avoid Qd5", "F7, which the black queen on D5 attacks"),
        ("A1 B3 avoid B3", "B3, which is a wall"),
        ("A1 B3 avoid Pb3", "black pawn on B3"),
        ("A1 C2 A3 B1 C3 A2 C1 B3 A1 3x3 avoid B2", "closed tour! 8 squares, 8 moves"),
    ],
)
def test_check_draws_the_route_and_gives_a_verdict(club, typed, verdict):
    assert verdict in club.ask(f"/check {typed}")["caption"]


def test_the_bots_own_tour_pasted_back_is_a_full_tour(club):
    caption = text(club.ask("/tour A1 5x5"))
    assert "full open tour! 25 squares, 24 moves" in text(club.ask(f"/check {caption}"))


def upload(club, data, chat=None, **how):
    chat = chat or club.private()
    before = len(club.answers(chat))
    club.telegram.upload(club.pupil, chat, "chess.dat", data, **how)
    club.settle()
    return club.answers(chat)[before:]


def test_a_task_file_is_answered_with_the_picture_and_the_solution(club):
    picture, file = upload(club, "а5\r\nс7\r\n".encode("cp1251"))
    assert route(picture) == ["A5", "B3", "D4", "B5", "C7"]
    assert file["document"]["file_name"] == "CHESS.SOL"
    assert club.telegram.file(file["document"]["file_id"]) == b"4\nB3\nD4\nB5\nC7\n"


def test_a_bad_file_is_refused_with_its_line(club):
    (answer,) = upload(club, b"A5\nC9\n")
    assert "Line 2: C9 is off the board" in answer["text"]


def test_a_large_file_is_refused_unread(club):
    (answer,) = upload(club, b"A5 C7" + b" " * 70_000)
    assert "64 kB" in answer["text"]
    assert not club.telegram.calls_of("getFile")


def test_in_a_group_only_a_file_sent_as_a_reply_is_read(club):
    club.telegram.privacy_mode = False
    assert not upload(club, b"A5 C7", club.group)
    assert len(upload(club, b"A5 C7", club.group, reply_to=club.ask("/help", chat=club.group))) == 2


def test_a_small_search_does_not_wait_for_a_long_one(monkeypatch):
    finished, is_running = [], threading.Event()

    def search(board, start, pause, **_):
        is_running.set()
        for _ in range(5000 if board.files == 7 else 0):
            if finished:
                break
            time.sleep(0.001)
            pause()
        finished.append(board.files)

    monkeypatch.setattr(searching, "trace_search", search)
    long_one = threading.Thread(target=searching.traced, args=[Question(Board(7, 7), (0,)), False])
    long_one.start()
    is_running.wait()
    searching.traced(Question(Board(4, 4), (0,)), False)
    long_one.join()
    assert finished == [4, 7]
