from tests.support.checker import check_path, check_tour
from tests.support.club import labels, route, rows, text
from tests.support.faults import EDITS, MESSAGES


def test_two_taps_give_the_typed_answer_even_across_a_restart(club):
    picker = club.ask("/path")
    assert [row[0]["text"] for row in rows(picker)] == [f"A{rank}" for rank in range(8, 0, -1)]
    assert "A5" in club.press(picker, "A5")
    club.restart()
    club.press(picker, "C7")
    assert text(club.last()) == text(club.ask("/path A5 C7"))


def test_one_tap_gives_what_is_missing_and_keeps_the_options(club):
    club.press(club.ask("/path a5"), "C7")
    check_path(route(club.last()), "A5", "C7")
    club.press(club.ask("/tour 6x6 closed"), "B2")
    check_tour(route(club.last()), "B2", 6, 6, closed=True)


def test_two_people_share_a_keyboard_and_first_taps_cost_nothing(club):
    picker = club.ask("/path", chat=club.group)
    club.press(picker, "A5", club.pupil)
    club.press(picker, "H1", club.coach)
    assert len(club.telegram.calls_of(*MESSAGES, *EDITS)) == 1
    club.press(picker, "C7", club.pupil)
    check_path(route(club.last(club.group)), "A5", "C7")
    club.press(picker, "A8", club.coach)
    check_path(route(club.last(club.group)), "H1", "A8")


def test_a_forgotten_first_tap_expires(club):
    picker = club.ask("/path")
    club.press(picker, "A5")
    club.skip(hours=1)
    assert "From C7" in club.press(picker, "C7")


def test_a_wall_is_no_start(club):
    picker = club.ask("/path avoid D4")
    assert "D4 is taken" in club.press(picker, "✖")


def test_a_large_board_asks_for_typing_with_an_example_that_works(club):
    request = club.ask("/path 10x10 avoid A1")
    assert not labels(request)
    check_path(route(club.ask(text(request).rpartition(": ")[2])), "B1", "J10", 10, 10, walls=["A1"])
