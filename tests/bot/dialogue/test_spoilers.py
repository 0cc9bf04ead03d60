"""The spoiler guard follows the person, into any chat."""

import pytest

from tests.support.checker import check_path
from tests.support.club import route, sentence, text

ASKING = ["/path A1 D4", "/map A1", "/collect A1 D4 H8", "/puzzle A1 D4", "/puzzle H8 G6; A1 D4"]


@pytest.fixture
def den(club):
    """A group of the pupil's own. The club knows the pupil from a puzzle that has closed."""
    club.follow(club.ask("/puzzle H1 G3", club.coach, club.group), "Solve")
    club.say("/reveal", club.coach, club.group)
    return club.telegram.add_group("Den", [club.pupil], [club.coach])


@pytest.mark.parametrize(("command", "refusal"), [("puzzle", "puzzle.no-spoilers"), ("race", "race.no-spoilers")])
def test_a_known_pupil_gets_no_solution_anywhere_until_it_is_over(club, den, command, refusal):
    earlier = club.ask("/path A1 D4", chat=den)
    club.ask(f"/{command} A1 D4", club.coach, club.group)
    asked = [("/race A1 D4", den), ("/check A1 B3 D4", den), ("/sheet A1 D4", None)]
    asked += [(each, chat) for each in ASKING for chat in (den, None)]
    for question, chat in asked:
        club.wait(5)
        assert text(club.ask(question, chat=chat)) == sentence(refusal), (question, chat)
    assert club.press(earlier, "Why") == sentence(refusal)
    for chat in (den, None):
        check_path(route(club.ask("/path A1 D4", club.coach, chat)), "A1", "D4")
    club.say("/reveal", club.coach, club.group)
    club.skip(hours=1)
    check_path(route(club.ask("/path A1 D4", chat=den)), "A1", "D4")


def test_a_copy_that_was_set_earlier_is_neither_closed_nor_printed(club, den):
    panel = club.follow(club.ask("/puzzle A1 D4", chat=den), "digest")
    club.ask("/puzzle A1 D4", club.coach, club.group)
    refusal = sentence("puzzle.no-spoilers")
    assert text(club.ask("/reveal", chat=den)) == refusal
    for way, last in ((["Close"], "Yes"), (["Back", "More"], "Print")):
        for label in way:
            club.press(panel, label)
        assert club.press(panel, last) == refusal


def test_a_coach_who_has_tried_a_puzzle_may_set_and_close_it_in_another_group(club):
    club.follow(club.ask("/puzzle A1 D4", club.coach, club.group), "Solve", club.coach)
    other = club.telegram.add_group("Other", [club.coach])
    club.ask("/puzzle A1 D4", club.coach, other)
    check_path(route(club.ask("/reveal", club.coach, other)), "A1", "D4")


def test_a_racer_is_known_from_the_first_move(club):
    club.press(club.ask("/race A1 D4", club.coach, club.group), "B3")
    assert text(club.ask("/path A1 D4")) == sentence("race.no-spoilers")
