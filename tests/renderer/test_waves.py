from dataclasses import replace

import pytest

from bot.domain.notes import noted_moves, noted_wave
from renderer import MovesPicture, RoutePicture, WavePicture
from renderer.themes import GOLD
from solver import Board, Piece
from solver.wave import spread_wave
from tests.renderer.looking import LIGHT, View, same, squares

BOARD = Board()
ALONE = View.of(RoutePicture(BOARD, (0,)))
RINGS = ("B3 C2", "A3 A5 B4 C1 C5 D2 D4 E1 E3")


def test_moves_marks_the_squares_that_the_knight_may_land_on():
    board, start = BOARD.with_pieces({BOARD.square("G1"): Piece.ROOK}), BOARD.square("E6")
    view = View.of(MovesPicture(board, start))
    assert view.changed(View.of(RoutePicture(board, (start,)))) == set(squares(board, "C5 C7 D4 D8 F4 F8"))


@pytest.mark.parametrize("rings", [0, 1, 2])
def test_the_wave_spreads_ring_by_ring_in_the_colours_of_the_whole_map(rings):
    view, reached = View.of(WavePicture(BOARD, 0, rings=rings)), set(squares(BOARD, " ".join(RINGS[:rings])))
    assert view.changed(ALONE) == reached
    assert view.changed(View.of(WavePicture(BOARD, 0))) == set(range(1, 64)) - reached


def test_the_map_shows_one_mark_for_each_distance_and_leaves_the_colours_of_the_squares():
    view = View.of(WavePicture(BOARD, 0))
    for ring in RINGS:
        assert len({view.part(square, 0.4).tobytes() for square in squares(BOARD, ring)}) == 1
    assert len({view.part(square, 0.4).tobytes() for square in range(1, 64)}) == 6
    for square in range(1, 64):
        assert view.colours(square, 1)[0] == ALONE.colours(square)[0]


def test_an_unreachable_square_is_marked_only_when_the_wave_has_spread_all_the_way():
    board = Board(3, 3)
    view = View.of(WavePicture(board, 0))
    assert view.changed(View.of(WavePicture(board, 0, rings=99))) == {board.square("B2")}
    assert LIGHT.ink in view.colours(board.square("B2"))


def test_squares_with_the_same_parent_name_it_alike():
    view = View.of(WavePicture(BOARD, 0, parents=True))
    from_b3, also_from_b3, from_c2 = (view.part(square, 0.4) for square in squares(BOARD, "A5 C5 E3"))
    assert same(from_b3, also_from_b3)
    assert not same(from_b3, from_c2)


def test_a_pointer_looks_towards_the_parent():
    view, b3 = View.of(WavePicture(BOARD, 0, rings=1, parents=True)), BOARD.square("B3")
    assert view.colours(b3, 0.02, right=-0.22, down=0.44) == [LIGHT.ramp[0]]
    assert view.colours(b3, 0.02, right=0.22, down=-0.44) == [LIGHT.light_square]


def test_only_the_route_keeps_its_solid_colour():
    picture = WavePicture(BOARD, BOARD.square("A5"), route=squares(BOARD, "A5 B3 D4 B5 C7"))
    view = View.of(picture)
    assert view.changed(View.of(replace(picture, route=()))) == set(range(64)) - set(picture.route)


def test_moves_draws_the_attacks_of_a_fork():
    board = BOARD.with_pieces({BOARD.square("A8"): Piece.ROOK, BOARD.square("E8"): Piece.KING})
    picture = MovesPicture(board, BOARD.square("D5"))
    changed = View.of(noted_moves(replace(picture, squares=tuple(board.moves(picture.start))))).changed(
        View.of(picture), share=1
    )
    assert set(squares(board, "B8 D8")) <= changed <= set(squares(board, "A8 B8 B7 C7 D7 D8 E8"))


@pytest.mark.parametrize("scene", [MovesPicture, WavePicture])
@pytest.mark.parametrize("start", ["C3", "F3"], ids=["pin", "check"])
def test_a_pin_or_a_check_is_drawn_from_the_attacker_to_the_king(scene, start):
    bishop, king = squares(BOARD, "A5 E1")
    board = BOARD.with_pieces({bishop: Piece.BISHOP}).with_own_pieces({king: Piece.KING})
    strict, real = (scene(replace(board, counts_exchanges=rule), BOARD.square(start)) for rule in (False, True))
    real = noted_moves(real) if scene is MovesPicture else noted_wave(real, spread_wave(real.board, real.start))
    strict, real = View.of(strict), View.of(real)
    assert {bishop, king} <= real.changed(strict, share=0.9)


def test_a_contested_square_has_a_gold_mark_and_a_lost_one_has_none():
    board = Board(pieces=((59, Piece.ROOK),), own_pieces=((26, Piece.PAWN),), counts_exchanges=True)
    view = View.of(MovesPicture(board, 0))
    corners = {at: view.colours(at, 0.04, right=-0.37, down=-0.37) for at in range(board.area)}
    assert [board.name(at) for at, colours in corners.items() if GOLD in colours] == ["D5"]
