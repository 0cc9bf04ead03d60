"""A slip costs a child nothing: moves that are taken back can be restored, and no hint is paid for by accident."""

import pytest

from bot.domain.course import LESSONS
from tests.support.club import button, labels, route, sentence, text

QUEEN = "/puzzle H8 B8 avoid Qd5"


def lesson(club, number):
    club.press_data(club.ask("/privacy"), f"1|lesson|{number}")
    return club.last()


def taken_back(moves):
    return sentence("play.taken-back", moves=moves)


def test_a_correction_from_one_move_back_solves(club):
    club.ask(QUEEN)
    club.ask("g6 f8 h7 f6 g4")
    assert text(club.ask("e8 c7 a6 b8")).startswith("🎉")


def test_a_typo_is_a_wrong_move_from_the_knight(club):
    club.ask(QUEEN)
    club.ask("g6 f4 e2 c3")
    verdict = club.ask("a5 b6")
    assert "Move 5" in text(verdict)
    assert route(verdict) == ["H8", "G6", "F4", "E2", "C3"]


def test_in_a_drill_legal_moves_go_on_and_each_goal_gets_a_word(club):
    board = lesson(club, 29)
    praised = []
    for move in ["G6", "F8", "H7", "F6", "G4", "F6", "E8"]:
        club.press(board, move)
        praised += [move] if sentence("play.reached", squares=move) in text(board) else []
    assert praised == ["F8", "E8"]
    club.ask("f6 h7 f8")
    assert len(club.store.lessons.get(club.pupil.id, LESSONS[29]).route) == 11


@pytest.mark.parametrize("command", [None, QUEEN, "/play 8x8 H8"])
def test_one_undo_restores_a_restart_or_a_correction_even_after_the_bot_restarts(club, command):
    club.ask(command) if command else lesson(club, 30)
    walked = route(club.ask("g6 f4 e2 c3"))
    assert route(club.ask("h8")) == walked
    for slip, count in (("again", "4 moves"), ("f4 h3", "2 moves")):
        assert taken_back(count) in text(club.ask(slip))
        club.restart()
        assert route(club.ask("undo")) == walked
    assert route(club.ask("undo")) == walked[:-1]
    assert route(club.ask("undo")) == walked[:-2]


def test_a_route_that_was_too_long_is_restored_up_to_its_last_move(club):
    club.ask("/puzzle A1 D4")
    board = club.ask("b3 c5 e6 d4")
    assert taken_back("3 moves") in text(board)
    club.press(board, "Undo")
    assert route(board) == ["A1", "B3", "C5", "E6"]


def test_a_hint_stays_after_its_take_back_and_undo_restores_the_moves(club):
    club.ask("/puzzle A1 D4")
    board = club.ask("b3 c5 e6")
    for label in ("Hint", "Hint", "Take back 2"):
        club.press(board, label)
    assert text(board).splitlines()[:2] == [sentence("puzzle.hint-next-move", move="B3 → D4"), taken_back("2 moves")]
    club.press(board, "Undo")
    assert route(board) == ["A1", "B3", "C5", "E6"]


def test_a_hint_is_free_under_an_arrow_and_elsewhere_shows_its_cost_until_it_is_paid(club):
    free, costly = sentence("button.hint"), sentence("button.hint-for-a-star")
    board = lesson(club, 1)
    assert free in labels(board)
    club.press(board, "Hint")
    club.press(board, "C3")
    assert club.store.lessons.totals(club.pupil.id) == (1, 3)
    board = lesson(club, 6)
    club.press(board, costly)
    assert free in labels(board)


@pytest.mark.parametrize(("first", "second"), [("Learn", "Hint"), ("Puzzle", "Hint"), ("Puzzle", "Answer")])
def test_the_second_half_of_a_double_tap_gives_nothing_away(club, first, second):
    welcome = club.ask("/start")
    club.telegram.press(club.pupil, club.private(), welcome, button(welcome, first)["callback_data"])
    club.wait(0.25)
    board, before = club.last(), text(club.last())
    club.telegram.press(club.pupil, club.private(), board, button(board, second)["callback_data"])
    club.settle()
    assert text(club.last()) == before
    club.press(board, second)
    assert text(club.last()) != before
