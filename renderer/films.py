"""Animations, as frames made one at a time. Times are in milliseconds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from renderer import marks
from renderer.encoding import DELAY, Frame
from renderer.pen import Pen, between
from renderer.routes import RouteArtist, goal_of, route_stamps, shown_route
from renderer.scenes import Notes, RoutePicture, SearchAnimation
from renderer.stamps import Stamp
from renderer.themes import GREEN, RED
from solver import Route, Square

# With these two, no animation has more than 900 frames to draw.
_MOST_MOVES = 700
_MOST_ROUTES = 220

_OPENING = 720
_STUCK = 320
_CUT = 400
_TIME_LAPSE = 120
_REST = 4000


def route_frames(pen: Pen, picture: RoutePicture) -> Iterator[Frame]:
    """The frames in which the knight travels a route. Its notes wait for the last.

    The longer the route, the fewer frames a move gets; past `_MOST_MOVES`, a frame takes several moves.
    """
    route = shown_route(picture.route, picture.step)
    artist = RouteArtist(pen, replace(picture, notes=picture.notes and Notes()))
    moves = len(route) - 1
    in_flight = min(9, max(260 // len(route) - 1, 1 if moves <= 200 else 0))
    pause = 320 if moves <= 16 else 120 if in_flight else 80
    comes_home = picture.closed and route == picture.route and route[0] != route[-1]
    yield Frame(_standing(artist, route[:1]), _OPENING)
    for step in range(1, moves + 1, math.ceil(len(route) / _MOST_MOVES)):
        yield from _move(pen, artist, route[: step + 1], in_flight)
        if step < moves or comes_home:
            yield Frame(_standing(artist, route[: step + 1]), pause)
    if comes_home:
        way = route + route[:1] if picture.tour else route
        backdrop = _lines(artist, way) + artist.position(route, knight_at=None)
        yield from _flight(pen, backdrop, route[-1], route[0], in_flight)
    ending = replace(picture, goal=goal_of(picture), step=None if comes_home else moves)
    yield Frame(route_stamps(pen, ending), _REST)


def search_frames(pen: Pen, search: SearchAnimation) -> Iterator[Frame]:
    """The frames of a search for a tour. Past `_MOST_ROUTES`, its middle is cut out."""
    routes = search.routes
    if not routes or not all(routes):
        raise ValueError("a search needs at least one route, and a route at least its start")
    if len(routes) > _MOST_ROUTES:
        routes = routes[: _MOST_ROUTES // 2] + routes[-_MOST_ROUTES // 2 :]
    longest = max(routes, key=len)
    artist = RouteArtist(pen, RoutePicture(search.board, longest, tour=True, step=0))
    in_flight = min(4, 4 * _MOST_ROUTES // len(routes) - 2)
    yield Frame(_standing(artist, routes[0]), _OPENING)
    cutting = False
    for before, after in pairwise(routes):
        was_cutting, cutting = cutting, False
        if after[:-1] == before:
            yield from _move(pen, artist, after, in_flight)
            yield Frame(_standing(artist, after), 120)
        elif after == before[:-1]:
            yield from _take_back(pen, artist, before, in_flight)
        else:
            cutting = True
            yield Frame(_standing(artist, after) + marks.skip(pen), _TIME_LAPSE if was_cutting else _CUT)
    yield Frame(_standing(artist, routes[-1]), _REST)


def _lines(artist: RouteArtist, route: Route) -> list[Stamp]:
    return artist.ground + artist.lines(route, knight=route[-1])


def _standing(artist: RouteArtist, route: Route) -> list[Stamp]:
    return _lines(artist, route) + artist.position(route, knight_at=len(route) - 1)


def _move(pen: Pen, artist: RouteArtist, route: Route, frames: int) -> Iterator[Frame]:
    """The line and the pad show where the route's last move goes, and the knight follows."""
    if frames:
        landing = marks.pad(pen, pen.centre(route[-1]), GREEN)
        position = artist.position(route[:-1], knight_at=None)
        is_capture = route[-1] in artist.captures  # The piece stays in sight until the knight lands.
        backdrop = _lines(artist, route) + (landing + position if is_capture else position + landing)
        yield from _flight(pen, backdrop, route[-2], route[-1], frames)


def _take_back(pen: Pen, artist: RouteArtist, route: Route, frames: int) -> Iterator[Frame]:
    """The pad turns red, and the knight goes back, leaving a sign on the dead end."""
    rest, dead_end = route[:-1], pen.centre(route[-1])
    yield Frame(_lines(artist, route) + artist.position(route, knight_at=len(rest), pad=RED), _STUCK)
    lines = _lines(artist, rest) + pen.dots(pen.centre(rest[-1]), dead_end, pen.colours.danger)
    sign = marks.retreat(pen, dead_end)
    yield from _flight(pen, lines + artist.position(rest, knight_at=None) + sign, route[-1], rest[-1], frames)
    yield Frame(lines + artist.position(rest, knight_at=len(rest) - 1) + sign, 160)


def _flight(pen: Pen, backdrop: list[Stamp], origin: Square, target: Square, frames: int) -> Iterator[Frame]:
    """The frames of one jump, in which the knight gathers speed and slows down again."""
    for frame in range(1, frames + 1):
        share = (1 - math.cos(math.pi * frame / (frames + 1))) / 2
        yield Frame(backdrop + marks.knight(pen, between(pen.centre(origin), pen.centre(target), share)), DELAY)
