"""Animations, as frames made one at a time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from renderer import marks
from renderer.canvas import Stamp
from renderer.encoding import Frame
from renderer.layout import Point
from renderer.pen import Pen, between
from renderer.routes import RouteArtist, goal_of
from renderer.scenes import RoutePicture, SearchAnimation
from renderer.themes import GREEN, RED, Colour
from solver import Route

MAX_FRAMES = 900
_MOST_MOVES = 700
"""A longer route advances several moves at a time."""
_MOST_ROUTES = 220
"""A longer search is thinned out."""

# Milliseconds.
_OPENING = 700
_FLIGHT = 40
_TURNING_BACK = 400
_CUT = 600
_REST = 4000


def route_frames(pen: Pen, picture: RoutePicture) -> Iterator[Frame]:
    artist, goal = RouteArtist(pen, picture), goal_of(picture)
    route = picture.route if picture.step is None else picture.route[: picture.step + 1]
    returns = picture.closed and len(route) == len(picture.route) > 1 and route[0] != route[-1]
    ending = artist.stamps(replace(picture, goal=goal, step=0 if not route else len(route) - 1))
    moves = len(route) - 1
    flights = max(0, min(9, 260 // max(moves, 1) - 1))
    pause = 300 if moves <= 16 else 120 if flights else 60
    stride = math.ceil(max(moves, 1) / _MOST_MOVES)
    yield Frame(_standing(artist, route[:1], goal), _OPENING)
    for step in range(1, moves + 1, stride):
        yield from _flight(pen, artist, route[:step], route[step], goal, flights, GREEN)
        if step < moves:
            yield Frame(_standing(artist, route[: step + 1], goal), pause)
    if returns:
        yield Frame(_standing(artist, route, goal), pause)
        yield from _flight(pen, artist, route, route[0], goal, flights, GREEN)
        ending = artist.stamps(replace(picture, goal=goal, step=None))
    yield Frame(ending, _REST)


def search_frames(pen: Pen, search: SearchAnimation) -> Iterator[Frame]:
    if not search.routes or not all(search.routes):
        raise ValueError("a search needs at least one route, and a route at least its start")
    stride = math.ceil(len(search.routes) / _MOST_ROUTES)
    routes = (*search.routes[:-1:stride], search.routes[-1])
    artist = RouteArtist(pen, RoutePicture(search.board, max(routes, key=len), tour=True))
    flights = min(5, MAX_FRAMES // len(routes) - 2)
    stamps, pause = _standing(artist, routes[0], None), _OPENING
    yield Frame(stamps, pause)
    for before, after in pairwise(routes):
        if after[:-1] == before:
            yield from _flight(pen, artist, before, after[-1], None, flights, GREEN)
            stamps, pause = _standing(artist, after, None), 120
        elif after == before[:-1]:
            stuck = _standing(artist, before, None, RED)
            yield Frame(stuck, _TURNING_BACK // 2)
            scene = RoutePicture(search.board, after, tour=True, step=len(after) - 1, retreat=before[-1])
            backdrop = artist.lines(after, None) + artist.squares(after, None, None)
            backdrop += marks.retreat(pen, pen.centre(before[-1]))
            for at in _glide(pen.centre(before[-1]), pen.centre(after[-1]), flights):
                yield Frame(backdrop + marks.knight(pen, at, RED), _FLIGHT)
            stamps, pause = artist.stamps(scene), _TURNING_BACK // 2
        else:
            yield Frame(stamps + marks.skip(pen), _CUT)
            stamps, pause = _standing(artist, after, None), _CUT
        yield Frame(stamps, pause)
    yield Frame(_standing(artist, routes[-1], None), _REST)


def _standing(artist: RouteArtist, route: Route, goal: int | None, backdrop: Colour = GREEN) -> list[Stamp]:
    return artist.lines(route, goal) + artist.squares(route, goal, knight_at=len(route) - 1)


def _flight(
    pen: Pen, artist: RouteArtist, route: Route, target: int, goal: int | None, frames: int, colour: Colour
) -> Iterator[Frame]:
    if frames:
        backdrop = artist.lines(route, goal) + artist.squares(route, goal, knight_at=None)
        for at in _glide(pen.centre(route[-1]), pen.centre(target), frames):
            yield Frame(backdrop + marks.knight(pen, at, colour), _FLIGHT)


def _glide(start: Point, end: Point, frames: int) -> list[Point]:
    """Places on the way, closer together near both ends."""
    return [between(start, end, (1 - math.cos(math.pi * frame / (frames + 1))) / 2) for frame in range(1, frames + 1)]
