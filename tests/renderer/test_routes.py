from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from renderer import RoutePicture, Theme, draw, marks, routes
from renderer.drawing import layout_of
from renderer.pen import Pen
from renderer.themes import COLOURS, GOLD, GREEN, RED, WHITE, blend
from solver import Board, Piece, shortest_path
from tests.renderer.looking import LIGHT, View, same, squares, tour_of
from tests.support.checker import check_path

BOARD = Board()
PATH = RoutePicture(BOARD, squares(BOARD, "A5 B3 D4 B5 C7"))
TOUR = RoutePicture(BOARD, tour_of(BOARD, "E4", closed=True), tour=True)


@pytest.fixture
def written(monkeypatch):
    """The texts of a picture, by the square that they stand on."""

    def texts(picture):
        layout, found = layout_of(picture), {}
        centres, write = layout.centres(), Pen.write

        def note(text, at):
            square = min(centres, key=lambda square: abs(complex(*centres[square]) - complex(*at)))
            found.setdefault(square, []).append(text)

        with monkeypatch.context() as patch:
            patch.setattr(Pen, "write", lambda pen, text, at, *rest: note(text, at) or write(pen, text, at, *rest))
            patch.setattr(marks, "disc", marks.disc.__wrapped__)
            patch.setattr(marks, "station", marks.station.__wrapped__)
            routes.route_stamps(Pen(layout, LIGHT), picture)
        return found

    return texts


def disc_colour(view, square):
    return view.colours(square, 0.02, down=-0.22)[0]


def has_line(view, board, origin, target, colour):
    (x0, y0), (x1, y1) = board.coordinates(origin), board.coordinates(target)
    return colour in view.colours(origin, 0.1, right=(x1 - x0) / 2, down=(y0 - y1) / 2)


def has_ring(view, square):
    return all(LIGHT.ink in view.colours(square, 0.14, right=side * 0.45) for side in (-1, 1))


@pytest.mark.parametrize("theme", Theme)
def test_a_path_marks_its_squares_in_colours_from_first_to_last(theme):
    view, ramp = View.of(PATH, theme), COLOURS[theme].ramp
    assert view.changed(View.of(replace(PATH, route=PATH.route[:1]), theme)) == set(PATH.route[1:])
    colours = [disc_colour(view, square) for square in PATH.route[1:]]
    assert colours == list(ramp[::8])
    for move, colour in zip(pairwise(PATH.route), colours, strict=True):
        assert has_line(view, BOARD, *move, colour)


def test_a_path_numbers_its_moves_and_a_tour_its_squares(written):
    assert written(PATH) == {square: [str(n)] for n, square in enumerate(PATH.route) if n}
    assert written(TOUR) == {square: [str(n)] for n, square in enumerate(TOUR.route, start=1)}


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("shows_halves", [False, True])
def test_each_square_of_a_tour_shows_a_number_of_its_own_in_the_colour_of_its_leg(theme, shows_halves):
    view, colours = View.of(replace(TOUR, shows_halves=shows_halves), theme), COLOURS[theme]
    legs = colours.halves if shows_halves else colours.stops
    for index, square in enumerate(TOUR.route[1:], start=1):
        assert set(view.colours(square, 0.38)[:2]) == {colours.paper, legs[index * len(legs) // 64]}
    assert len({view.part(square, 0.38).tobytes() for square in TOUR.route}) == 64


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("hides_numbers", [False, True])
@pytest.mark.parametrize("side", [6, 8, 12])
def test_every_move_of_a_closed_tour_is_in_sight_between_its_squares(side, hides_numbers, theme):
    board = Board(side, side)
    route = tour_of(board, "A1", closed=True)
    view = View.of(RoutePicture(board, route, tour=True, closed=True, hides_numbers=hides_numbers), theme)
    for move in pairwise(route + route[:1]):
        assert any(has_line(view, board, *move, colour) for colour in COLOURS[theme].stops)


def test_lines_alone_have_no_numbers_and_their_ends_stand_out(written):
    lines = replace(TOUR, hides_numbers=True)
    view = View.of(lines)
    assert written(lines) == {}
    assert [square for square in range(64) if GREEN in view.colours(square, 0.8)] == [TOUR.route[0]]
    assert [square for square in TOUR.route[1:] if LIGHT.ink in view.colours(square, 0.1, down=0.33)] == [
        TOUR.route[-1]
    ]


def test_sums_are_those_of_the_numbers_and_stand_beyond_two_edges_of_a_whole_tour(written):
    picture = replace(TOUR, shows_sums=True)
    numbers = {square: int(texts[0]) for square, texts in written(TOUR).items()}
    texts, view = written(picture), View.of(picture)
    assert written(replace(picture, step=62)) == written(replace(TOUR, step=62))
    for line in range(7):
        assert texts[56 + line][-1] == str(sum(numbers[square] for square in range(line, 64, 8)))
        assert texts[8 * line + 7][-1] == str(sum(numbers[8 * line + file] for file in range(8)))
        assert GOLD in view.colours(56 + line, down=-0.82)
        assert GOLD in view.colours(8 * line + 7, right=0.82)


@pytest.mark.parametrize("hides_numbers", [False, True])
@pytest.mark.parametrize("side", [8, 11, 12, 17, 22, 26])
def test_a_tour_is_under_50_kilobytes(side, hides_numbers, light_packing):
    light_packing.undo()
    board = Board(side, side)
    picture = RoutePicture(board, tour_of(board, "A1"), tour=True, hides_numbers=hides_numbers, shows_sums=side == 8)
    assert max(len(draw(picture, theme)) for theme in Theme) < 50_000


def test_edges_are_smooth():
    edge = View.of(PATH).colours(PATH.route[1], 0.2, right=-0.24, down=0.24)
    assert {blend(LIGHT.paper, side, 0.5) for side in (LIGHT.light_square, LIGHT.ramp[0])} <= set(edge)


def test_the_ring_is_on_the_goal_or_else_on_the_end_of_a_finished_route():
    end = PATH.route[-1]
    assert has_ring(View.of(PATH), end)
    assert has_ring(View.of(replace(PATH, step=1, goal=end)), end)
    assert has_ring(View.of(RoutePicture(BOARD, (end,), goal=end)), end)
    for ringless in (
        replace(PATH, step=1),
        replace(PATH, mistake=0),
        replace(PATH, goal=0),
        replace(PATH, route=(end,)),
    ):
        assert not has_ring(View.of(ringless), end)


def test_a_closed_tour_joins_its_ends_once_it_is_shown_whole():
    closed = replace(TOUR, closed=True)
    assert not same(View.of(closed).image, View.of(TOUR).image)
    assert View.of(closed).changed(View.of(TOUR), share=0.3) == set()
    assert LIGHT.ink not in View.of(replace(closed, goal=TOUR.route[-1])).colours(TOUR.route[-1], 0.8)
    assert same(View.of(replace(closed, step=62)).image, View.of(replace(TOUR, step=62)).image)


@pytest.mark.parametrize("picture", [PATH, TOUR], ids=["path", "tour"])
def test_a_step_moves_the_knight_keeps_the_past_and_hides_the_future(picture, written):
    stepped, route = replace(picture, step=3), picture.route
    view, whole = View.of(stepped), View.of(picture)
    assert same(view.part(route[3], 0.2), whole.part(route[0], 0.2))
    assert view.changed(whole, share=0.36) == {route[0], *route[3:]}
    assert written(stepped) == {square: texts for square, texts in written(picture).items() if square in route[:4]}


def test_a_tour_being_played_has_the_colours_of_a_whole_one_and_shows_counts(written):
    counts = ((TOUR.route[10], 5), (TOUR.route[30], 0))
    played = replace(TOUR, route=TOUR.route[:10], step=9, counts=counts)
    view = View.of(played)
    assert view.changed(View.of(replace(TOUR, step=9))) == set(dict(counts))
    for square, count in counts:
        assert written(played)[square] == [str(count)]
        assert view.colours(square, 0.4)[:2] == [LIGHT.paper, LIGHT.hint]


def test_a_retreat_is_marked_on_the_square_that_was_left():
    stepped, left = replace(TOUR, step=9), TOUR.route[10]
    view = View.of(replace(stepped, retreat=left))
    assert view.changed(View.of(stepped)) == {left}
    assert RED in view.colours(left)


@pytest.mark.parametrize("visits", [2, 3, 4, 9])
def test_a_revisited_square_keeps_every_number(visits, written):
    route = squares(BOARD, "A1" + " B3 D4" * visits)
    assert written(RoutePicture(BOARD, route))[route[1]] == [str(n) for n in range(1, 2 * visits, 2)]


def test_numbers_that_do_not_fit_are_counted(written):
    route = squares(BOARD, "A1 B3 " * 200)
    texts = written(RoutePicture(BOARD, route, step=398))
    assert texts[route[1]] == ["1", "3", "5", "7", "9", "11", "13", "15", "+191"]
    assert texts[route[0]] == ["398", "+198"]


def test_a_path_that_ends_on_its_start_shows_the_knight_the_number_and_the_ring(written):
    picture = RoutePicture(BOARD, squares(BOARD, "E4 C5 D7 F6 E4"))
    view, start = View.of(picture), picture.route[0]
    assert written(picture)[start] == ["4"]
    assert view.colours(start, 0.3)[0] == WHITE
    assert has_ring(view, start)


def test_stars_stay_in_sight_and_collected_ones_differ():
    stars = under_knight, collected, waiting = squares(BOARD, "A5 D4 H2")
    view = View.of(replace(PATH, stars=frozenset(stars)))
    assert all(GOLD in view.colours(star, 1) for star in stars)
    assert view.colours(waiting, 0.2) == [GOLD]
    assert GOLD not in view.colours(collected, 0.3)
    assert GREEN in view.colours(under_knight, 0.8)


@pytest.mark.parametrize("name", ["H1", "H8", "B3", "C7", "A5"], ids=["wall", "piece", "visited", "same", "start"])
def test_a_mistake_does_not_hide_what_stands_on_its_square(name):
    board = BOARD.without([7]).with_pieces({63: Piece.PAWN})
    picture, square = replace(PATH, board=board, goal=0), board.square(name)
    view, before = View.of(replace(picture, mistake=square)), View.of(picture)
    assert view.colours(square, 0.02, right=0.33, down=-0.33) == [RED]
    assert same(view.part(square, 0.26), before.part(square, 0.26))


def test_a_mistake_on_an_empty_square_is_a_cross():
    view = View.of(replace(PATH, mistake=7))
    assert all(view.colours(7, 0.02, right=x, down=y) == [RED] for x in (-0.15, 0.15) for y in (-0.15, 0.15))
    assert RED not in view.colours(7, 0.02, right=0.2)


def test_a_large_tour_is_a_table_of_numbers_that_all_differ():
    board = Board(26, 26)
    picture = RoutePicture(board, tour_of(board, "A1"), tour=True)
    view = View.of(picture)
    assert all(LIGHT.ink in view.colours(square, 0.6) for square in picture.route[1:])
    assert len({view.part(square, 0.9).tobytes() for square in picture.route}) == 676


def test_a_long_path_on_a_large_board_keeps_its_lines():
    board = Board(26, 26)
    route = shortest_path(board, 0, 675)
    check_path([board.name(square) for square in route], "A1", "Z26", 26, 26)
    view = View.of(RoutePicture(board, route))
    for index, move in enumerate(pairwise(route)):
        assert has_line(view, board, *move, LIGHT.along(index, len(route) - 1))


def test_start_goal_wall_star_and_mistake_differ_in_shape():
    plain = RoutePicture(BOARD, (0,))
    changes = [{"route": (36,)}, {"goal": 36}, {"board": BOARD.without([36])}, {"stars": {36}}, {"mistake": 36}]
    parts = [View.of(replace(plain, **change)).part(36) for change in changes]
    shapes = [{n for n, byte in enumerate(part.tobytes()[::3]) if byte != LIGHT.dark_square[0]} for part in parts]
    for first, second in combinations(shapes, 2):
        assert len(first ^ second) > len(first | second) / 4
