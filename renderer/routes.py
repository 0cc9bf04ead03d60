"""Paths and tours, whole or in part."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from renderer import marks
from renderer.pen import Pen
from renderer.scenes import RoutePicture
from renderer.stamps import Stamp
from renderer.themes import GREEN, Colour
from solver import Route, Square

_LONGEST_SIDE_WITH_DISCS = 12
"""Past this, a tour's three digits no longer read on a disc, so it gets tiles and no lines."""


def route_stamps(pen: Pen, picture: RoutePicture) -> list[Stamp]:
    artist, shown = RouteArtist(pen, picture), shown_route(picture)
    dotted: list[tuple[Square | None, Colour]] = [
        (picture.route[0] if picture.closed and shown == picture.route else None, pen.colours.ink),
        (picture.mistake, pen.colours.danger),
        (picture.retreat, pen.colours.danger),
    ]
    stamps = artist.lines(shown)
    for square, colour in dotted:
        if square is not None:
            stamps += pen.dots(pen.centre(shown[-1]), pen.centre(square), colour)
    if picture.mistake is not None:
        stamps += marks.mistake_frame(pen, pen.centre(picture.mistake))
    stamps += artist.position(shown, knight_at=picture.step or 0)
    for square, onward_moves in picture.counts:
        stamps += marks.count(pen, pen.centre(square), onward_moves)
    if picture.retreat is not None:
        stamps += marks.retreat(pen, pen.centre(picture.retreat))
    if picture.mistake is not None:
        taken = {*shown, *picture.board.occupied, *picture.stars, *dict(picture.counts), picture.retreat}
        stamps += marks.mistake(pen, pen.centre(picture.mistake), empty=picture.mistake not in taken)
    return stamps


def shown_route(picture: RoutePicture) -> Route:
    route, step = picture.route, picture.step
    if not route:
        raise ValueError("a route needs at least its start")
    if step is not None and not 0 <= step < len(route):
        raise ValueError(f"a route of {len(route)} squares has no step {step}")
    return route if step is None else route[: step + 1]


def goal_of(picture: RoutePicture) -> Square | None:
    finished = picture.step is None and picture.mistake is None and len(picture.route) > 1
    return picture.route[-1] if picture.goal is None and finished else picture.goal


class RouteArtist:
    """Draws routes on the board of one picture, in its style and colours."""

    def __init__(self, pen: Pen, picture: RoutePicture) -> None:
        board, route = picture.board, picture.route
        self._pen = pen
        self._board = board
        self._tour = picture.tour
        self._stars = picture.stars
        self._goal = goal_of(picture)
        crowded = max(board.files, board.ranks) > _LONGEST_SIDE_WITH_DISCS
        self._tiled = picture.tour and crowded
        self._disc = 0.8 if crowded else 0.62 if picture.tour else 0.66
        free_squares = board.area - len(board.forbidden.difference(route[:1]))
        self._numbers = max(free_squares, len(route)) if picture.tour else len(route) - 1
        self._ground = marks.ground(pen, board)
        self._pieces = marks.black_pieces(pen, board)
        # The frames of an animation ask for the same marks again and again.
        self._move = cache(self._draw_move)
        self._visited = cache(self._draw_visited)

    def lines(self, route: Route) -> list[Stamp]:
        """The ground and the moves over it."""
        moves = () if self._tiled else enumerate(pairwise(route), start=1)
        return self._ground + [stamp for index, squares in moves for stamp in self._move(index, *squares)]

    def position(self, route: Route, knight_at: int | None, pad: Colour = GREEN) -> list[Stamp]:
        """All that stands over the lines: pieces, stars, numbers, and the knight unless it is in the air."""
        pen, goal = self._pen, self._goal
        visits: dict[Square, tuple[int, ...]] = defaultdict(tuple)
        for index, square in enumerate(route):
            visits[square] += (index,)
        stamps = list(self._pieces)
        if goal is not None and goal not in visits:
            stamps += marks.ring(pen, pen.centre(goal), marks.RING)
        for square in sorted(self._stars - visits.keys()):
            stamps += marks.star(pen, pen.centre(square), 0.74)
        knight = None if knight_at is None else route[knight_at]
        # The goal comes last, since its ring may reach into the next squares.
        for square in sorted(visits, key=lambda square: square == goal):
            if square != knight:
                stamps += self._visited(square, visits[square])
        if knight is not None:
            stamps += self._knight(knight, sorted(visits[knight], key=lambda index: index != knight_at), pad)
        return stamps

    def _colour(self, index: int) -> Colour:
        """The colour of the route's square with this index, and of the move to it."""
        return self._pen.colours.along(index if self._tour else index - 1, self._numbers)

    def _labels(self, indices: Sequence[int]) -> list[marks.Label]:
        """A tour counts squares and a path counts moves, so the start of a path has no number."""
        if self._tour:
            return [(str(index + 1), self._colour(index)) for index in indices]
        return [(str(index), self._colour(index)) for index in indices if index]

    def _draw_move(self, index: int, origin: Square, target: Square) -> list[Stamp]:
        pen, colour, radius = self._pen, self._colour(index), self._disc / 2
        start, end = pen.centre(origin), pen.centre(target)
        (x0, y0), (x1, y1) = map(self._board.coordinates, (origin, target))
        if abs((x1 - x0) * (y1 - y0)) != 2:  # No knight's move.
            return pen.dots(start, end, colour)
        if self._tour:
            return [pen.line(start, end, colour, 0.055, (radius, radius), head=0)]
        gap = 0.5 if target == self._goal or target in self._stars else radius + 0.05
        return [pen.line(start, end, colour, self._disc / 7, (radius * 0.8, gap), head=self._disc * 0.44)]

    def _draw_visited(self, square: Square, indices: tuple[int, ...]) -> list[Stamp]:
        """The first visit in the middle, later ones in the corners."""
        pen, at = self._pen, self._pen.centre(square)
        first, starred = self._labels(indices[:1]), square in self._stars
        if self._tiled and not starred:
            stamps = marks.goal_tile(pen, at, first[0][0]) if square == self._goal else marks.tile(pen, at, first[0])
        else:
            size = self._disc * 0.8 if starred else self._disc
            stamps = marks.ring(pen, at, self._disc + 0.22) if square == self._goal else []
            stamps += marks.star(pen, at, 1.04) if starred else []
            stamps += marks.disc(pen, at, size, first[0]) if first else marks.footprint(pen, at, size)
        return stamps + marks.badges(pen, at, self._labels(indices[1:]), corners=4)

    def _knight(self, square: Square, indices: Sequence[int], pad: Colour) -> list[Stamp]:
        pen, at = self._pen, self._pen.centre(square)
        stamps = marks.ring(pen, at, marks.WIDE_RING) if square == self._goal else []
        stamps += marks.standing_knight(pen, at, pad) + marks.badges(pen, at, self._labels(indices), corners=3)
        return stamps + marks.corner_star(pen, at) if square in self._stars else stamps
