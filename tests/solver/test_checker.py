"""The checker judges every other test, so it has to be seen to reject what is wrong."""

import pytest

from tests.support.checker import check_moves, check_path, check_tour, distance, free_points, point

RING = "A1 B3 C1 A2 C3 B1 A3 C2"  # The rim of 3×3.
RIM = {"files": 3, "ranks": 3, "walls": ["B2"]}


def test_good_routes_pass():
    check_path(["A5", "B3", "D4", "B5", "C7"], "A5", "C7")
    check_path(["A1"], "A1", "A1")
    check_moves(["A1", "B3", "A1"])
    check_moves(["A8", "B6"], pieces={"D5": "Q"})  # The start may be attacked.
    check_tour(RING.split(), "A1", **RIM, end="C2", closed=True)


@pytest.mark.parametrize(
    ("route", "position", "complaint"),
    [
        ("", {}, "empty"),
        ("A1 B2", {}, "not a knight's move"),
        ("A1 A1", {}, "not a knight's move"),
        ("H8 J9", {}, "may not land"),
        ("A9 B7", {}, "cannot start"),
        ("a1 B3", {}, "not a square's name"),
        ("A1 B3", {"walls": ["A1"]}, "cannot start"),
        ("A1 B3", {"pieces": {"A1": "P"}}, "cannot start"),
        ("A1 B3", {"walls": ["B3"]}, "may not land"),
        ("A1 B3", {"pieces": {"B3": "P"}}, "may not land"),
        ("A1 B3", {"pieces": {"D5": "Q"}}, "may not land"),
    ],
)
def test_illegal_moves_are_rejected(route, position, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_moves(route.split(), **position)


@pytest.mark.parametrize(
    ("route", "complaint"), [("C1 B3", "starts on"), ("A1 C2", "ends on"), ("A1 C2 D4 B3", "1 are enough")]
)
def test_wrong_paths_are_rejected(route, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_path(route.split(), "A1", "B3")


@pytest.mark.parametrize(
    ("route", "options", "complaint"),
    [
        (RING[:-3], {}, "misses 1"),
        (RING + " A1", {}, "twice"),
        (RING[3:] + " A1", {}, "starts on"),
        (RING, {"end": "B3"}, "ends on"),
        (RING[:-3], {"walls": ["B2", "C2"], "closed": True}, "not a knight's move"),
        (RING, {"walls": []}, "misses 1"),
    ],
)
def test_wrong_tours_are_rejected(route, options, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_tour(route.split(), "A1", **RIM | options)


@pytest.mark.parametrize(("letter", "attacked"), [("K", 8), ("Q", 27), ("R", 14), ("B", 13), ("N", 8), ("P", 2)])
def test_pieces_attack_as_in_chess(letter, attacked):
    assert len(free_points(pieces={"D5": letter})) == 63 - attacked


def test_rays_stop_at_obstacles_and_pawns_attack_downwards():
    assert point("D2") in free_points(walls=["D3"], pieces={"D5": "R"})
    assert point("C4") not in free_points(pieces={"D5": "P"})


def test_distances():
    assert distance("A1", "H8") == 6
    assert distance("A1", "B2", files=3, ranks=3) is None
