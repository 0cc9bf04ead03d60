import io

from PIL import Image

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
    assert "Moves made: 24. Taken back: 0.\nFixed order: 40 and 16." in text(answer)


def test_a_tour_too_long_for_the_caption_is_given_as_text_too(club, monkeypatch):
    monkeypatch.setattr("solver.trace.MOVE_BUDGET", 2000)
    club.press(club.ask("/search A1 14x14"), "Warnsdorff")
    check_tour(route(club.last()), "A1", 14, 14)


def test_a_teacher_can_stop_on_a_retreat(club):
    answer = club.ask("/search A1 5x5")
    for count in (1, 2):
        club.press(answer, "Next retreat")
        assert "back to" in text(answer)
        assert f"Taken back: {count}." in text(answer)
    assert "photo" in answer


def test_a_search_that_gives_up_does_not_deny_the_tour(club, monkeypatch):
    monkeypatch.setattr("solver.trace.MOVE_BUDGET", 2000)
    answer = club.ask("/search D4")
    assert "gave up" in text(answer)
    assert "abridged" in text(answer)


def test_a_search_that_tries_everything_says_so(club):
    assert "none is a tour" in text(club.ask("/search A1 3x3"))
