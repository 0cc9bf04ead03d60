import re

import pytest

from tests.support.checker import check_path, check_tour
from tests.support.club import labels, route, rows, sentence, squares, text
from tests.support.faults import EDITS


def test_two_taps_give_the_typed_answer_even_across_a_restart(club):
    picker = club.ask("/path")
    assert [row[0]["text"] for row in rows(picker)[:-1]] == [f"A{rank}" for rank in range(8, 0, -1)]
    assert "A5" in club.press(picker, "A5")
    club.restart()
    club.press(picker, "C7")
    assert text(club.last()) == text(club.ask("/path A5 C7"))


def test_one_tap_gives_what_is_missing_and_keeps_the_options(club):
    club.press(club.ask("/path a5"), "C7")
    check_path(route(club.last()), "A5", "C7")
    club.press(club.ask("/tour 6x6 closed"), "B2")
    check_tour(route(club.last()), "B2", 6, 6, closed=True)


def test_two_people_share_a_keyboard_that_is_never_edited(club):
    picker = club.ask("/path", chat=club.group)
    assert club.press(picker, "A5", club.pupil) == sentence("picker.first-tap", start="A5")
    club.press(picker, "B2", club.coach)
    club.press(picker, "Cancel", club.coach)
    assert club.press(picker, "H1", club.coach) == sentence("picker.first-tap", start="H1")
    club.press(picker, "C7", club.pupil)
    check_path(route(club.last(club.group)), "A5", "C7")
    assert "Asked by Pupil 1" in text(club.last(club.group))
    club.press(picker, "A8", club.coach)
    check_path(route(club.last(club.group)), "H1", "A8")
    assert not club.telegram.calls_of(*EDITS)


def test_cancel_withdraws_a_question_that_lacks_one_square(club):
    club.press(club.ask("/path A5"), "Cancel")
    assert club.store.conversations.prompt(club.pupil.id, club.pupil.id) is None


@pytest.mark.parametrize("undo", ["♞", "Cancel"])
def test_a_first_tap_is_seen_and_can_be_taken_back(club, undo):
    picker = club.ask("/path")
    club.press(picker, "A5")
    assert rows(picker)[3][0]["text"] == "♞"
    club.press(picker, undo)
    assert "♞" not in labels(picker)
    assert "From C7" in club.press(picker, "C7")


@pytest.mark.parametrize("asked", ["/path", "/path avoid ф4"])
@pytest.mark.parametrize("in_group", [False, True])
def test_no_tap_moves_the_keys(club, asked, in_group):
    picker = club.ask(asked, chat=club.group if in_group else None)
    shape, asking = [len(row) for row in rows(picker)[:-1]], text(picker)
    for label in ("A5", "Cancel", "Cancel", "B2", "C7"):
        club.press(picker, label)
        assert [len(row) for row in rows(picker)[:-1]] == shape == [8] * 8
        assert text(picker) == asking


def test_a_marked_key_has_its_sign_alone_and_a_colour(club):
    keys = squares(club.ask("/path to C7 avoid Qd5 B2"))
    shown = [(keys[name]["text"], keys[name].get("style")) for name in ("C7", "D5", "B2", "A1")]
    assert shown == [("🎯", "success"), ("♛", None), ("✖", "danger"), ("A1", None)]


def test_a_first_tap_that_is_shown_outlasts_other_questions_and_days(club):
    picker = club.ask("/path")
    club.press(picker, "A5")
    club.ask("/tour E4")
    club.skip(days=5)
    club.press(picker, "C7")
    check_path(route(club.last()), "A5", "C7")


def test_a_wall_is_no_start(club):
    picker = club.ask("/path avoid D4")
    assert "D4 is taken" in club.press(picker, "✖")


def test_a_large_board_asks_for_typing_with_an_example_that_works(club):
    request = club.ask("/path 10x10 avoid A1")
    assert labels(request) == ["Cancel"]
    check_path(route(club.ask(text(request).rpartition(": ")[2])), "B1", "J10", 10, 10, walls=["A1"])


def test_a_path_that_names_only_its_end_asks_for_the_start(club):
    club.press(club.ask("/path to c7"), "A5")
    check_path(route(club.last()), "A5", "C7")


@pytest.mark.parametrize(
    ("asked", "typed", "whole"),
    [
        ("/path 10x10", "a1 j10", "/path a1 j10 10x10"),
        ("/path a5 avoid b3", "c7", "/path a5 c7 avoid b3"),
        ("/path a5", "h1 h8", "/path h1 h8"),
        ("/map", "e4", "/map e4"),
        ("/tour 6x6 closed", "a1", "/tour a1 6x6 closed"),
    ],
)
@pytest.mark.parametrize("in_group", [False, True])
def test_typed_squares_complete_the_question_that_was_asked(club, asked, typed, whole, in_group):
    chat = club.group if in_group else None
    answer = club.ask(typed, chat=chat, reply_to=club.ask(asked, chat=chat))
    assert text(answer) == text(club.ask(whole))


def test_a_prompt_outlasts_a_mistake_but_not_its_answer(club):
    club.ask("/map 10x10")
    assert "which is 10×10" in text(club.ask("k11"))
    assert "Moves from J10" in text(club.ask("j10"))
    assert "Moves from E4" in text(club.ask("e4"))
    assert club.store.conversations.prompt(club.pupil.id, club.pupil.id) is None


@pytest.mark.parametrize("asked", ["/path z26 26x26", "/tour 10x10 to a1", "/path 9x9 to a1"])
def test_an_example_never_repeats_the_square_that_was_given(club, asked):
    squares = re.findall(r"[A-Z]\d+", text(club.ask(asked)))
    assert len(set(squares)) == len(squares) == 2


def test_the_other_reading_is_offered_on_a_keyboard_and_for_a_wall(club):
    assert labels(club.ask("/path ф5"))[-1] == "A5?"
    assert labels(club.ask("/path a5 c7 avoid ф4"))[-1] == "A4?"
