"""Paths and tours, whole or in part."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from renderer import marks
from renderer.canvas import Stamp
from renderer.pen import Pen
from renderer.scenes import RoutePicture
from renderer.themes import Colour
from solver import Route, Square

_LONGEST_SIDE_WITH_LINES = 12
"""Past this, a tour's three digits no longer read on a disc, so it gets tiles."""


class RouteArtist:
    """Draws the stages of one route in one style. It keeps its marks, since the frames of an animation repeat them."""

    def __init__(self, pen: Pen, picture: RoutePicture) -> None:
        board, route = picture.board, picture.route
        if not route:
            raise ValueError("a route needs at least its start")
        self._pen = pen
        self._board = board
        self._tour = picture.tour
        self._stars = picture.stars
        longest_side = max(board.files, board.ranks)
        self._tiled = picture.tour and longest_side > _LONGEST_SIDE_WITH_LINES
        self._disc = 0.62 if picture.tour else 0.66 if longest_side <= _LONGEST_SIDE_WITH_LINES else 0.78
        free_squares = board.area - len(board.forbidden - {route[0]})
        self._numbers = max(free_squares, len(route)) if picture.tour else len(route) - 1
        self._ground = marks.ground(pen, board)
        self._pieces = marks.black_pieces(pen, board)
        self._moves: dict[tuple[int, Square, Square, bool], list[Stamp]] = {}
        self._visits: dict[tuple[Square, tuple[int, ...]], list[Stamp]] = {}

    def stamps(self, picture: RoutePicture) -> list[Stamp]:
        route, step = picture.route, picture.step
        if step is not None and not 0 <= step < len(route):
            raise ValueError(f"a route of {len(route)} squares has no step {step}")
        shown = route if step is None else route[: step + 1]
        goal = goal_of(picture)
        lines = self.lines(shown, goal)
        if picture.closed and len(shown) == len(route):
            lines += self._dots(route[-1], route[0], self._pen.colours.ink)
        if picture.mistake is not None:
            lines += self._dots(shown[-1], picture.mistake, self._pen.colours.danger)
        if picture.retreat is not None:
            lines += self._dots(shown[-1], picture.retreat, self._pen.colours.danger)
        stamps = lines + self.squares(shown, goal, knight_at=step or 0, mistake=picture.mistake)
        return stamps + self._remarks(picture, shown)

    def lines(self, route: Route, goal: Square | None) -> list[Stamp]:
        """The ground and the moves on it."""
        stamps = list(self._ground)
        for index, (origin, target) in enumerate(() if self._tiled else pairwise(route), start=1):
            key = (index, origin, target, target == goal or target in self._stars)
            if key not in self._moves:
                self._moves[key] = self._move(*key)
            stamps += self._moves[key]
        return stamps

    def squares(
        self, route: Route, goal: Square | None, knight_at: int | None, mistake: Square | None = None
    ) -> list[Stamp]:
        """All that stands on the lines: pieces, stars, numbers, and the knight unless it is in the air."""
        pen = self._pen
        visits: dict[Square, tuple[int, ...]] = defaultdict(tuple)
        for index, square in enumerate(route):
            visits[square] += (index,)
        stamps = list(self._pieces)
        if mistake is not None:
            stamps += marks.frame(pen, pen.centre(mistake))
        if goal is not None and not self._tiled:
            stamps += marks.ring(pen, pen.centre(goal))
        for square in sorted(self._stars - visits.keys()):
            stamps += marks.star(pen, pen.centre(square), 0.74)
        knight = None if knight_at is None else route[knight_at]
        for key in visits.items():
            if key[0] != knight:
                if key not in self._visits:
                    self._visits[key] = self._visited(*key)
                stamps += self._visits[key]
        if goal is not None and self._tiled:
            stamps += marks.wide_ring(pen, pen.centre(goal))
        if knight is not None:
            if knight == goal:
                stamps += marks.wide_ring(pen, pen.centre(knight))
            stamps += self._knight(knight, sorted(visits[knight], key=lambda index: index != knight_at))
        return stamps

    def colour(self, index: int) -> Colour:
        """The colour of the route's square with this index, and of the move to it."""
        return self._pen.colours.along(index if self._tour else index - 1, self._numbers)

    def _labels(self, indices: Sequence[int]) -> list[marks.Label]:
        """The start of a path has no number."""
        return [(str(index + self._tour), self.colour(index)) for index in indices if index or self._tour]

    def _move(self, index: int, origin: Square, target: Square, wide_target: bool) -> list[Stamp]:
        pen, colour, radius = self._pen, self.colour(index), self._disc / 2
        if target not in self._board.jumps(origin):
            return self._dots(origin, target, colour)
        start, end = pen.centre(origin), pen.centre(target)
        if self._tour:
            return [pen.line(start, end, colour, 0.055, (radius, radius), head=0)]
        gap = marks.RING_RADIUS if wide_target else radius + marks.RIM
        return [pen.line(start, end, colour, self._disc / 7, (radius * 0.8, gap + 0.02), head=self._disc * 0.42)]

    def _dots(self, origin: Square, target: Square, colour: Colour) -> list[Stamp]:
        return self._pen.dots(self._pen.centre(origin), self._pen.centre(target), colour, 0.1)

    def _visited(self, square: Square, indices: Sequence[int]) -> list[Stamp]:
        """The first visit in the middle, later ones in the corners."""
        pen, at = self._pen, self._pen.centre(square)
        starred = square in self._stars
        size = self._disc * 0.8 if starred else self._disc
        stamps = marks.star(pen, at, 1.0) if starred else []
        if not (labels := self._labels(indices[:1])):
            stamps += marks.footprint(pen, at, size)
        elif self._tiled and not starred:
            stamps += marks.tile(pen, at, labels[0])
        else:
            stamps += marks.disc(pen, at, size, labels[0])
        return stamps + marks.badges(pen, at, self._labels(indices[1:]), corners=4)

    def _knight(self, square: Square, indices: Sequence[int]) -> list[Stamp]:
        pen, at = self._pen, self._pen.centre(square)
        stamps = marks.knight(pen, at) + marks.badges(pen, at, self._labels(indices), corners=3)
        return stamps + marks.corner_star(pen, at) if square in self._stars else stamps

    def _remarks(self, picture: RoutePicture, shown: Route) -> list[Stamp]:
        pen = self._pen
        stamps = [stamp for square, moves in picture.counts for stamp in marks.count(pen, pen.centre(square), moves)]
        if picture.retreat is not None:
            stamps += marks.retreat(pen, pen.centre(picture.retreat))
        if picture.mistake is not None:
            taken = {*shown, *self._board.occupied, *self._stars, *dict(picture.counts), picture.retreat}
            stamps += marks.mistake(pen, pen.centre(picture.mistake), empty=picture.mistake not in taken)
        return stamps


def goal_of(picture: RoutePicture) -> Square | None:
    """The square with the ring."""
    finished = picture.step is None and picture.mistake is None and len(picture.route) > 1
    return picture.route[-1] if picture.goal is None and finished else picture.goal
