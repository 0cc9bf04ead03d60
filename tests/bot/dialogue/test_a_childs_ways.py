"""Stray taps, intents in a child's own words, and homework that was never opened."""

import pytest

from bot.reading.intents import Intent, read_intent, read_take_back
from tests.support.club import button, labels, route, sentence, text


@pytest.mark.parametrize("first", ["Learn", "Puzzle"])
def test_no_button_of_a_new_board_answers_the_second_half_of_a_double_tap(club, first):
    welcome = club.ask("/start")
    club.telegram.press(club.pupil, club.private(), welcome, button(welcome, first)["callback_data"])
    club.wait(0.25)
    board, before = club.last(), text(club.last())
    for label in labels(board):
        club.telegram.press(club.pupil, club.private(), board, button(board, label)["callback_data"])
    club.settle()
    assert club.last() is board
    assert text(board) == before
    club.press(board, labels(board)[0])
    assert text(board) != before


@pytest.mark.parametrize(
    ("intent", "spellings"),
    [
        (Intent.UNDO, ["go back", "take it back", "undo my last move", "one step back", "крок назад", "поверни хід"]),
        (Intent.KNIGHT, ["How does the knight move?", "як ходить кінь?", "а як кінь стрибає"]),
        (Intent.CONTINUE, ["back to the board", "what are the rules?", "правила"]),
    ],
)
def test_intents_in_other_words(intent, spellings):
    assert {read_intent(each) for each in [*spellings, intent.value]} == {intent}


def test_a_number_of_moves_to_take_back_is_never_a_square():
    asked = ["undo 3", "Take back 3 moves", "3 moves back", "назад на 3", "Скасуйте 3 ходи", "на 3 ходи назад"]
    assert {read_take_back(each) for each in asked} == {3}
    assert {read_take_back(each) for each in ["back a3", "назад на а3", "undo 0", "3", "3 moves"]} == {None}


@pytest.mark.parametrize(("asked", "left"), [("take back 2 moves", "F8"), ("назад на 3", "G6"), ("undo 99", "H8")])
def test_moves_are_taken_back_by_number_and_one_undo_restores_them(club, asked, left):
    club.ask("/puzzle H8 B8 avoid Qd5")
    club.ask("g6 f8 h7 f6")
    board = club.ask(asked)
    assert route(board)[-1] == left
    assert "taken back" in text(board)
    assert route(club.ask("undo")) == ["H8", "G6", "F8", "H7", "F6"]


def test_asking_what_to_do_repeats_the_task_after_moves_too(club):
    task = text(club.ask("/puzzle H8 B8 avoid Qd5")).splitlines()[1]
    assert task not in text(club.ask("g6 f8"))
    board = club.ask("what do I do?")
    assert task in text(board)
    assert route(board) == ["H8", "G6", "F8"]
    assert text(club.ask("how does the knight move?")) == sentence("chatter.knight")


def test_unopened_homework_is_told_how_to_count_and_nothing_is_given_away(club):
    advice = sentence("check.no-credit")
    assert advice not in text(club.ask("a1 b3 c5"))
    post = club.ask("/puzzle A1 C5", club.coach, club.group)
    for typed in ("a1 b3 c5", "/check a1 b3 c5", "h1 g3 f5"):
        assert advice in text(club.ask(typed))
    club.follow(post, "Solve")
    assert text(club.ask("a1 b3 c5")).startswith("🎉")
    assert advice not in text(club.ask("/check h1 g3 f5"))


def test_a_tap_after_typing_is_no_half_of_a_double_tap(club):
    welcome = club.ask("/start")
    club.telegram.press(club.pupil, club.private(), welcome, button(welcome, "Learn")["callback_data"])
    club.telegram.say(club.pupil, club.private(), "/play 5x5 A1")
    club.wait(0.5)
    board = club.last()
    club.telegram.press(club.pupil, club.private(), board, button(board, "B3")["callback_data"])
    club.settle()
    assert route(board) == ["A1", "B3"]
