import os
import shutil
import subprocess
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import GifImagePlugin, Image, ImageChops, ImageSequence

from renderer import RouteAnimation, RoutePicture, SearchAnimation, Theme, draw
from renderer.canvas import Canvas
from renderer.drawing import layout_of
from renderer.films import route_frames, search_frames
from renderer.layout import Layout
from renderer.pen import Pen
from renderer.routes import route_stamps
from renderer.themes import BLACK, COLOURS, RED, WHITE
from solver import Board, Piece
from tests.renderer.looking import LIGHT, View, frames, held, same, squares, tour_of

BOARD = Board()
PATH = RoutePicture(BOARD, squares(BOARD, "A5 B3 D4 B5 C7"))
SMALL = Board(5, 5)


@pytest.fixture(autouse=True)
def _keep_the_palette(monkeypatch):
    """Pillow would turn each frame into RGB as it passes, which is most of the cost of decoding."""
    strategy = GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    monkeypatch.setattr(GifImagePlugin, "LOADING_STRATEGY", strategy)


def pen_for(scene, theme=Theme.LIGHT):
    return Pen(layout_of(scene), COLOURS[theme])


def painted(layout, stamps, theme=Theme.LIGHT):
    """Painted whole, with none of the savings of an animation."""
    canvas = Canvas(layout, theme)
    canvas.repaint((0, 0, *canvas.image.size), stamps)
    return canvas.image.convert("RGB")


def still(picture, theme=Theme.LIGHT):
    pen = pen_for(RouteAnimation(picture), theme)
    return painted(pen.layout, route_stamps(pen, picture), theme)


@pytest.mark.parametrize("theme", Theme)
def test_the_knight_pauses_on_each_step_and_rests_on_the_last(theme):
    film = frames(draw(RouteAnimation(PATH), theme), BOARD)
    pauses = [view for view, time in film if time > 100]
    assert len(pauses) == 5
    for step, view in enumerate(pauses):
        assert same(view.image, still(replace(PATH, step=step, goal=PATH.route[-1]), theme))
    assert film[-1][1] >= 3000


def test_the_knight_moves_in_small_steps():
    pen = pen_for(RouteAnimation(PATH))
    film = list(route_frames(pen, PATH))
    knight = film[1].stamps[-1].sprite
    places = [next(complex(*stamp.at) for stamp in frame.stamps if stamp.sprite is knight) for frame in film]
    assert all(0 < abs(after - before) < 0.4 * pen.layout.cell for before, after in pairwise(places))


@pytest.mark.parametrize("scene", [RouteAnimation(PATH), SearchAnimation(SMALL, ((0,), (0, 7), (0,), (0, 11, 2)))])
def test_every_frame_has_the_same_delay(scene):
    assert {frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(BytesIO(draw(scene))))} == {40}


@pytest.mark.parametrize("timing", [[], ["-r", "25"]], ids=["delays kept", "delays lost"])
def test_the_ending_survives_conversion_to_video(tmp_path, timing):
    if not shutil.which("ffmpeg"):
        give_up = pytest.fail if os.environ.get("REQUIRE_FFMPEG") else pytest.skip
        give_up("conversion to video is untested: no ffmpeg on PATH")
    (tmp_path / "path.gif").write_bytes(draw(RouteAnimation(PATH)))
    for arguments in (
        [*timing, "-i", "path.gif", "-pix_fmt", "yuv420p", "-preset", "ultrafast", "path.mp4"],
        ["-sseof", "-3", "-i", "path.mp4", "-r", "2", "ending%d.png"],
    ):
        subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *arguments], cwd=tmp_path, check=True)
    finished = still(replace(PATH, step=4, goal=PATH.route[-1]))
    endings = list(tmp_path.glob("ending*.png"))
    assert len(endings) >= 6
    for ending in endings:
        with Image.open(ending) as image:
            assert ImageChops.difference(image, finished).convert("L").getextrema()[1] < 100


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("start", ["A1", "D1", "B7", "E4"])
def test_a_tour_is_under_600_kilobytes(start, closed):
    picture = RoutePicture(BOARD, tour_of(BOARD, start, closed), tour=True, closed=closed)
    assert len(draw(RouteAnimation(picture))) < 600_000


def test_a_closed_tour_comes_home():
    picture = RoutePicture(BOARD, tour_of(BOARD, "E4", closed=True), tour=True, closed=True)
    image = Image.open(BytesIO(draw(RouteAnimation(picture))))
    image.seek(image.n_frames - 1)
    assert same(image.convert("RGB"), still(picture))


def test_the_largest_tour_ends_on_the_right_picture():
    board = Board(26, 26)
    picture = RoutePicture(board, tour_of(board, "A1"), tour=True)
    image = Image.open(BytesIO(draw(RouteAnimation(picture))))
    image.seek(image.n_frames - 1)
    assert same(image.convert("RGB"), still(replace(picture, step=675, goal=picture.route[-1])))


@pytest.mark.parametrize("length", [1, 2, 26, 130, 201, 202, 700, 701])
def test_no_route_has_more_than_900_frames(length):
    picture = RoutePicture(Board(13, 13), ((0, 15) * length)[:length], tour=True, closed=True)
    assert 2 <= sum(1 for _ in route_frames(pen_for(RouteAnimation(picture)), picture)) <= 900


@pytest.mark.parametrize("length", [1, 146, 147, 220, 221, 5000])
def test_no_search_has_more_than_900_frames(length):
    search = SearchAnimation(SMALL, (((0,), (0, 7)) * length)[:length])
    assert 2 <= sum(1 for _ in search_frames(pen_for(search), search)) <= 900


@pytest.mark.parametrize("scene", [SearchAnimation(SMALL, ((0,),)), RouteAnimation(RoutePicture(SMALL, (0,)))])
def test_a_film_of_one_position_is_still_an_animation(scene):
    image = Image.open(BytesIO(draw(scene)))
    assert (image.format, image.is_animated, image.info["loop"]) == ("GIF", True, 0)


def test_a_move_taken_back_shows_the_dead_end_and_then_the_retreat():
    route = squares(SMALL, "A1 B3 C5")
    film = [view for view, _ in frames(draw(SearchAnimation(SMALL, (route, route[:2]))), SMALL)]
    assert RED not in film[0].colours(route[-1], 0.8)
    assert RED in film[1].colours(route[-1], 0.8)
    back = RoutePicture(SMALL, route[:2], tour=True, step=1)
    assert same(film[-2].image, still(replace(back, retreat=route[-1])))
    assert same(film[-1].image, still(back))


def test_a_cut_shows_the_fast_forward_sign():
    route, centre = squares(SMALL, "A1 B3 C5 E4"), SMALL.square("C3")
    before, cut, after = (view for view, _ in frames(draw(SearchAnimation(SMALL, (route[:1], route))), SMALL))
    assert set(cut.colours(centre, 0.9)[:2]) == {BLACK, WHITE}
    assert before.colours(centre) == after.colours(centre) == [LIGHT.soft_squares[0]]


@st.composite
def odd_pictures(draw):
    """Any marks on any squares, legal or not."""
    files, ranks = draw(st.sampled_from([(1, 1), (3, 3), (4, 3), (1, 7), (13, 2)]))
    square = st.integers(0, files * ranks - 1)
    obstacles = draw(st.dictionaries(square, st.none() | st.sampled_from(Piece), max_size=2))
    walls = frozenset(place for place, piece in obstacles.items() if piece is None)
    board = Board(files, ranks, walls, tuple(item for item in obstacles.items() if item[1]))
    route = [draw(square)]
    for _ in range(draw(st.integers(0, 4))):
        route.append(draw(st.sampled_from(board.jumps(route[-1]) or route) | square))
    return RoutePicture(
        board,
        tuple(route),
        tour=draw(st.booleans()),
        closed=draw(st.booleans()),
        hides_numbers=draw(st.booleans()),
        shows_halves=draw(st.booleans()),
        shows_sums=draw(st.booleans()),
        step=draw(st.none() | st.integers(0, len(route) - 1)),
        goal=draw(st.none() | square),
        stars=draw(st.frozensets(square, max_size=3)),
        mistake=draw(st.none() | square),
        retreat=draw(st.none() | square),
        counts=tuple(draw(st.dictionaries(square, st.integers(0, 7), max_size=2)).items()),
    )


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(odd_pictures(), st.sampled_from(Theme), st.sampled_from([120, 240, 240, 360, 720]))
@example(RoutePicture(Board(1, 1), (0, 0, 0)), Theme.LIGHT, 720)  # The same stamps in another order.
def test_decoded_frames_equal_frames_painted_whole(picture, theme, side):
    """Most of the films are smaller than real ones, which makes them quicker to paint."""
    assert draw(picture, theme).startswith(b"\x89PNG")
    with (
        patch.object(Layout, "of_animation", lambda board: Layout._fit(board, side, margin=28)),
        patch("renderer.layout._MIN_SIDE", 0),
    ):
        check_frames(picture, theme)


def check_frames(picture, theme):
    film = RouteAnimation(picture)
    decoded, pen = frames(draw(film, theme), picture.board), pen_for(film, theme)
    whole = held(
        (View(painted(pen.layout, stamps, theme), pen.layout), time) for stamps, time in route_frames(pen, picture)
    )
    for (view, time), (expected, expected_time) in zip(decoded, whole, strict=True):
        assert same(view.image, expected.image)
        assert time == expected_time
