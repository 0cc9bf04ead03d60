from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations, product

import pytest
from PIL import Image

from renderer import MovesPicture, RouteAnimation, RoutePicture, SearchAnimation, Theme, WavePicture, draw
from renderer.layout import Layout
from renderer.themes import BLACK, COLOURS, GREEN, WHITE
from solver import Board, Piece
from tests.renderer.looking import LIGHT, View, same, squares

BOARD = Board()


def test_every_board_fits_a_chat():
    fits = Layout.of_picture, Layout.of_task, Layout.of_animation
    for files, ranks, fit, is_tour in product(range(1, 27), range(1, 27), fits, (False, True)):
        layout = fit(Board(files, ranks))
        layout = layout.for_tour() if is_tour else layout
        assert max(layout.size) <= min(1280, 2 * min(layout.size))
        assert min(layout.corner) >= layout.margin
        assert all(side % 2 == 0 for side in layout.size)  # Telegram turns a GIF into video.


def test_the_usual_board_is_a_png_of_800_pixels():
    image = Image.open(BytesIO(draw(RoutePicture(BOARD, (0,)))))
    assert (image.format, image.size) == ("PNG", (800, 800))


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("size", [(1, 1), (1, 26), (26, 2), (5, 6), (8, 8), (26, 26)])
def test_squares_have_their_colours_and_the_knight_stands_on_the_start(size, theme):
    board, colours = Board(*size), COLOURS[theme]
    view = View.of(RoutePicture(board, (board.area - 1,)), theme)
    for square in range(board.area - 1):
        assert view.colours(square, 1) == [colours.dark_square if board.is_dark(square) else colours.light_square]
    assert view.colours(board.area - 1, 0.4)[0] == WHITE
    assert GREEN in view.colours(board.area - 1, 0.8)


def test_every_file_and_rank_has_a_label_of_its_own_on_both_sides():
    board = Board(26, 26)
    view = View.of(RoutePicture(board, (40,)))
    edge = 0.5 + view.layout.margin / 2 / view.layout.cell
    bottom = [view.part(square, 0.8, down=edge).tobytes() for square in range(26)]
    top = [view.part(650 + square, 0.8, down=-edge).tobytes() for square in range(26)]
    left = [view.part(26 * rank, 0.8, right=-edge).tobytes() for rank in range(26)]
    right = [view.part(26 * rank + 25, 0.8, right=edge).tobytes() for rank in range(26)]
    assert (bottom, left) == (top, right)
    assert len({*bottom, *left}) == 52


def test_walls_pieces_and_attacked_squares_are_marked_and_nothing_else():
    queen, wall = squares(BOARD, "D5 D3")
    board = BOARD.without([wall]).with_pieces({queen: Piece.QUEEN})
    view = View.of(RoutePicture(board, (0,)))
    assert view.changed(View.of(RoutePicture(BOARD, (0,))), 1) == board.forbidden
    assert view.colours(wall)[0] == LIGHT.brick
    assert all(len(view.colours(square, 1)) > 1 for square in board.attackers)  # A line, not just a tint.


def test_the_six_pieces_are_black_and_all_differ():
    views = [View.of(RoutePicture(BOARD.with_pieces({36: piece}), (1,))) for piece in Piece]
    assert all(view.colours(36, 0.3)[0] == BLACK for view in views)
    assert not any(same(first.part(36), second.part(36)) for first, second in combinations(views, 2))


def test_an_attacked_start_shows_both_the_knight_and_the_attack():
    view = View.of(RoutePicture(BOARD.with_pieces({7: Piece.ROOK}), (0,)))
    plain = View.of(RoutePicture(BOARD, (0,)))
    assert same(view.part(0, 0.5), plain.part(0, 0.5))
    assert not same(view.part(0), plain.part(0))


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (RoutePicture(Board(27, 3), (0,)), "up to 26x26"),
        (RoutePicture(BOARD, ()), "at least its start"),
        (RouteAnimation(RoutePicture(BOARD, ())), "at least its start"),
        (SearchAnimation(BOARD, ()), "at least one route"),
        (RoutePicture(BOARD, (0, 10), step=2), "no step 2"),
        (RoutePicture(BOARD, (0, 10), step=-1), "no step -1"),
        (RoutePicture(BOARD, (0, 64)), "64 is not a square"),
        (RoutePicture(BOARD, (0,), mistake=-1), "-1 is not a square"),
        (MovesPicture(BOARD, 64), "64 is not a square"),
        (WavePicture(BOARD, 64), "64 is not a square"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(scene, cause):
    with pytest.raises(ValueError, match=cause):
        draw(scene)


def test_threads_draw_what_one_thread_draws():
    boards = [Board(side, side - 1) for side in (7, 9, 14, 17)]
    jobs = [
        (scene, theme)
        for board, theme in product(boards, Theme)
        for scene in (WavePicture(board, 0, parents=True), RouteAnimation(RoutePicture(board, (0, board.at(1, 2)))))
    ]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda job: draw(*job), jobs * 2))
    assert together == [draw(*job) for job in jobs] * 2


@pytest.mark.parametrize("theme", Theme)
def test_a_board_to_play_on_is_light_enough_for_a_class_on_one_thin_line(theme, light_packing):
    light_packing.undo()
    board = BOARD.with_pieces({BOARD.square("E5"): Piece.QUEEN})
    route, choices = squares(board, "A8 B6 C4"), squares(board, "A3 B6 D2")
    assert len(draw(RoutePicture(board, route, step=2, goal=7, is_task=True, choices=choices), theme)) < 12_000
