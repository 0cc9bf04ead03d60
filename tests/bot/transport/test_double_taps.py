"""The second half of a double tap lands on whatever the first half has put under the finger."""

from copy import deepcopy

import pytest

from bot.transport.flood import STRAY_TAP
from tests.support.club import labels, rows, sentence, text


def buttons(message):
    return {key["callback_data"]: key["text"] for row in rows(message) for key in row if "callback_data" in key}


def tap(club, message, data, user):
    """Taps at once, and returns the toast."""
    query = club.telegram.press(user, club.telegram.chats[message["chat"]["id"]], message, data)
    club.wait(0.15)
    return club.telegram.toasts[query].get("text")


def check_the_second_half_is_ignored(club, message, first, user):
    """Whichever of the new buttons it lands on. The same tap counts once there has been time to read."""
    before = buttons(message)
    club.wait(5)
    tap(club, message, next(data for data, label in before.items() if first in label), user)
    shown, new = deepcopy(message), [data for data in buttons(message) if data not in before]
    chat = message["chat"]["id"]
    queries = [club.telegram.press(user, club.telegram.chats[chat], message, data) for data in new]
    club.settle()
    assert {club.telegram.toasts[query].get("text") for query in queries} == {sentence("problem.tap-skipped")}
    assert message == shown
    club.wait(STRAY_TAP)
    assert tap(club, message, new[0], user) != sentence("problem.tap-skipped")


def test_it_plays_no_move_of_a_duel(club):
    duel = club.ask("/duel 8x8 D4")
    check_the_second_half_is_ignored(club, duel, labels(duel)[0], club.pupil)


@pytest.fixture
def draft(club):
    club.ask("/schedule 17:00 Europe/Kyiv", club.coach, club.group)
    return club.ask("/homework", club.coach)


def test_it_sets_no_hour_of_a_deadline(club, draft):
    club.press(draft, "Deadline", club.coach)
    club.press(draft, "day and hour", club.coach)
    check_the_second_half_is_ignored(club, draft, "Fri", club.coach)


def test_it_replaces_no_puzzles_of_a_draft(club, draft):
    check_the_second_half_is_ignored(club, draft, "Puzzles", club.coach)


def test_it_takes_no_pupil_off_the_lists(club):
    post = club.ask("/puzzle A1 H1", club.coach, club.group)
    club.follow(post, "Solve")
    digest = club.follow(post, "digest", club.coach)
    club.press(digest, "More", club.coach)
    check_the_second_half_is_ignored(club, digest, "Pupils", club.coach)


def test_the_step_buttons_take_every_tap(club):
    answer = club.ask("/tour E4")
    for _ in range(3):
        assert not tap(club, answer, next(data for data, label in buttons(answer).items() if "▶" in label), club.pupil)
    club.settle()
    assert text(answer).startswith("Square 4 of 64")


def test_a_button_that_was_there_already_takes_a_quick_tap(club):
    picker = club.ask("/path", chat=club.group)
    keys = {label: data for data, label in buttons(picker).items()}
    for square in ("A5", "C7"):
        tap(club, picker, keys[square], club.pupil)
    club.settle()
    assert "A5 → B3" in text(club.last(club.group))
