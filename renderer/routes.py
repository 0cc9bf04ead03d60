"""Paths and tours, whole or in part."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from renderer import marks
from renderer.layout import Point, is_crowded
from renderer.outlines import DISC
from renderer.pen import Pen
from renderer.scenes import Notes, RoutePicture
from renderer.stamps import Stamp
from renderer.themes import GREEN, Colour
from solver import Piece, Route, Square
from solver.ends import tour_length


def route_stamps(pen: Pen, picture: RoutePicture) -> list[Stamp]:
    artist, shown = RouteArtist(pen, picture), shown_route(picture.route, picture.step)
    is_ring = picture.closed and shown == picture.route
    dotted: list[tuple[Square | None, Colour]] = [
        (shown[0] if is_ring and not picture.tour else None, pen.colours.ink),
        (picture.mistake, pen.colours.ink if picture.notes else pen.colours.danger),  # In notes, red dots are attacks.
        (picture.retreat, pen.colours.danger),
    ]
    stamps = list(artist.ground)
    for square in picture.marked:
        stamps += marks.highlight(pen, pen.centre(square))
    if picture.mistake is not None:
        stamps += marks.mistake_frame(pen, pen.centre(picture.mistake))
    stamps += artist.lines(shown + shown[:1] if is_ring and picture.tour else shown, knight=shown[picture.step or 0])
    for end, colour in dotted:
        if end is not None and not picture.is_diagram:
            stamps += pen.dots(pen.centre(shown[-1]), pen.centre(end), colour)
    for origin, target in pairwise(map(pen.centre, picture.arrows)):
        stamps += marks.advised_move(pen, origin, target, picture.is_bent)
    stamps += _fork(pen, picture, shown[-1])
    stamps += artist.position(shown, knight_at=picture.step or 0)
    stamps += marks.crosses(pen, picture.board, picture.notes, {*picture.route, picture.mistake})
    for square, onward_moves in picture.counts:
        stamps += marks.count(pen, pen.centre(square), onward_moves)
    if picture.retreat is not None:
        stamps += marks.retreat(pen, pen.centre(picture.retreat))
    taken = {*shown, *picture.board.occupied, *picture.stars, *dict(picture.counts), picture.retreat}
    taken.add(picture.goal if picture.is_task else None)
    for square in picture.choices:
        is_empty = square not in taken and square != picture.mistake
        stamps += marks.name(pen, pen.centre(square), picture.board.name(square), is_empty)
    if picture.mistake is not None:
        stamps += marks.mistake(pen, pen.centre(picture.mistake), is_empty=picture.mistake not in taken)
    return stamps + _sums(pen, shown) if picture.shows_sums and shown == picture.route else stamps


def _sums(pen: Pen, route: Route) -> list[Stamp]:
    """What a tour's numbers add up to, above each file and to the right of each rank."""
    layout = pen.layout
    (left, top), gap = layout.corner, layout.margin // 2
    sums: Counter[Point] = Counter()
    for number, (x, y) in enumerate(map(pen.centre, route), start=1):
        sums[x, top - gap] += number
        sums[left + layout.files * layout.cell + gap, y] += number
    return [stamp for at, total in sums.items() for stamp in marks.total(pen, at, total)]


def _fork(pen: Pen, picture: RoutePicture, end: Square) -> list[Stamp]:
    """A ring around each piece to fork, and an arrow to each if the route's end attacks them all."""
    stamps = [stamp for square in picture.forked for stamp in marks.target(pen, pen.centre(square), is_empty=False)]
    for at in map(pen.centre, picture.fork_from(end)):
        stamps += marks.threat(pen, pen.centre(end), at)
    return stamps


def shown_route(route: Route, step: int | None = None) -> Route:
    if not route:
        raise ValueError("a route needs at least its start")
    if step is not None and not 0 <= step < len(route):
        raise ValueError(f"a route of {len(route)} squares has no step {step}")
    return route if step is None else route[: step + 1]


def goal_of(picture: RoutePicture) -> Square | None:
    finished = picture.step is None and picture.mistake is None and len(picture.route) > 1
    goal = picture.route[-1] if picture.goal is None and finished else picture.goal
    return None if picture.tour and picture.closed and goal == picture.route[-1] else goal  # A ring has no end.


def _sizes(picture: RoutePicture) -> tuple[float, float]:
    """The widths of a visited square's disc and of a move's line, in cells."""
    board = picture.board
    if not picture.tour:
        return (0.8, 0.8 / 7) if is_crowded(board) else (0.66, 0.66 / 7)
    if picture.hides_numbers:
        return (0.12, 0.12) if is_crowded(board) else (0.22, 0.08)
    return (0.56, 0.065) if board.area < 100 else (0.68, 0.075)


class RouteArtist:
    """Draws routes on the board of one picture, in its style and colours."""

    def __init__(self, pen: Pen, picture: RoutePicture) -> None:
        board, route = picture.board, picture.route
        self._pen = pen
        self._board = board
        self._tour = picture.tour
        self._stars = picture.stars
        self._goal = goal_of(picture)
        self._picture = picture
        # On a crowded board the numbers fill their squares, and leave no room for the line.
        self._is_table = picture.tour and is_crowded(board) and not picture.hides_numbers
        self._disc, self._width = _sizes(picture)
        # Among the lines of a large board, the two ends would be lost at the size of a square.
        self._end_pen = Pen.without_board(max(pen.layout.cell, 48), pen.colours) if picture.hides_numbers else pen
        self._numbers = max(tour_length(board, route[0]), len(route)) if picture.tour else len(route) - 1
        self.ground = marks.ground(pen, board, Notes() if picture.hides_attacks else picture.notes)
        self.captures = dict(board.pieces).keys() & route[1:]
        # The frames of an animation ask for the same marks again and again.
        self._moves: dict[tuple[int, Square, Square, bool], list[Stamp]] = {}
        self._visited: dict[Square, tuple[tuple[int, ...], list[Stamp]]] = {}

    def lines(self, route: Route, knight: Square) -> list[Stamp]:
        """The moves. An arrow stops short of the knight, the goal, a star and a piece, which are wider than a disc."""
        wide = {knight, self._goal, *self._stars, *self.captures}
        stamps: list[Stamp] = []
        for index, (origin, target) in enumerate(() if self._is_table else pairwise(route), start=1):
            move = (index, origin, target, target in wide)
            if move not in self._moves:
                self._moves[move] = self._draw_move(*move)
            stamps += self._moves[move]
        return stamps

    def position(self, route: Route, knight_at: int | None, pad: Colour = GREEN) -> list[Stamp]:
        """All that stands over the lines: pieces, stars, numbers, and the knight unless it is in the air."""
        pen, goal = self._pen, self._goal
        visits: dict[Square, tuple[int, ...]] = defaultdict(tuple)
        for index, square in enumerate(route):
            visits[square] += (index,)
        taken = self.captures & visits.keys()
        stamps = marks.pieces(pen, self._board, taken)
        if goal is not None and goal not in visits:
            at, is_empty = pen.centre(goal), goal not in self._board.occupied
            if self._picture.is_task:
                stamps += marks.target(pen, at, is_empty)
            else:  # The ring goes under a piece.
                stamps = marks.ring(pen, at, marks.RING if is_empty else marks.WIDE_RING) + stamps
        for square in sorted(self._stars - visits.keys()):
            stamps += marks.star_to_collect(pen, self._board, square)
        knight = None if knight_at is None else route[knight_at]
        # The goal comes last, since its ring may reach into the next squares.
        for square in sorted(visits, key=lambda square: square == goal):
            if square != knight:
                stamps += self._visited_square(square, visits[square])
        if knight is not None:
            stamps += self._knight(knight, sorted(visits[knight], key=lambda index: index != knight_at), pad)
            if knight in taken and visits[knight][0] == knight_at:
                stamps += marks.taken_piece(pen, self._board, knight)
        return stamps

    def _colour(self, index: int) -> Colour:
        """The colour of the route's square with this index, and of a path's move to it or a tour's move from it."""
        colours = self._pen.colours
        if not self._tour:
            return colours.along(index - 1, self._numbers)
        legs = colours.halves if self._picture.shows_halves else colours.stops
        return legs[index * len(legs) // self._numbers]

    def _labels(self, indices: Sequence[int]) -> list[marks.Label]:
        """A tour counts squares and a path counts moves, so the start of a path has no number."""
        if self._tour:
            return [(str(index + 1), self._colour(index)) for index in indices if not self._picture.hides_numbers]
        return [(str(index), self._colour(index)) for index in indices if index]

    def _draw_move(self, index: int, origin: Square, target: Square, wide_target: bool) -> list[Stamp]:
        pen, colour, radius = self._pen, self._colour(index - 1 if self._tour else index), self._disc / 2
        start, end = pen.centre(origin), pen.centre(target)
        (x0, y0), (x1, y1) = map(self._board.coordinates, (origin, target))
        if abs((x1 - x0) * (y1 - y0)) != 2:  # No knight's move.
            return pen.dots(start, end, colour)
        if self._tour:
            gap = 0 if self._picture.hides_numbers else radius * 0.9
            return [pen.line(start, end, colour, self._width, (gap, gap), head=0)]
        gap = 0.49 if wide_target else radius + 0.05
        arrow = (start, end, colour, self._width, (radius * 0.8, gap), self._disc * 0.44)
        return pen.bent_line(*arrow) if self._picture.is_bent else [pen.line(*arrow)]

    def _visited_square(self, square: Square, indices: tuple[int, ...]) -> list[Stamp]:
        if square not in self._visited or self._visited[square][0] != indices:
            self._visited[square] = indices, self._draw_visited(square, indices)
        return self._visited[square][1]

    def _draw_visited(self, square: Square, indices: tuple[int, ...]) -> list[Stamp]:
        """The first visit on a disc, and later ones on badges."""
        pen, at = self._pen, self._pen.centre(square)
        first, later = self._labels(indices[:1]), self._labels(indices[1:])
        is_goal, starred, gridded = square == self._goal, square in self._stars, len(later) > marks.MOST_BADGES
        if square in self.captures:
            stamps = marks.capture_ring(pen, at, self._colour(indices[0]), is_goal)
            stamps += marks.prey(pen, self._board, square, first + later)
            return stamps + marks.corner_star(pen, at) if starred else stamps
        if self._tour and not starred and not later:
            return self._station(at, indices[0], is_goal)
        size = self._disc * 0.8 if starred or later else self._disc
        ring = marks.WIDE_RING if starred or later else self._disc + 0.17
        stamps = marks.ring(pen, at, ring) if is_goal else []
        if starred:
            stamps += marks.star(pen, at, 1.04)
        if gridded:
            return stamps + ([] if first else marks.footprint(pen, at, size)) + marks.grid(pen, at, first + later)
        place = pen.beside(at, 0, -0.07) if later else at
        stamps += marks.disc(pen, place, size, first[0]) if first else marks.footprint(pen, place, size)
        return stamps + marks.badges(pen, at, later)

    def _station(self, at: Point, index: int, is_goal: bool) -> list[Stamp]:
        """A square of a tour: its number, or else a dot."""
        pen, end_pen, colour = self._pen, self._end_pen, self._colour(index)
        size = 1.1 if self._is_table else max(self._disc, 0.56) + 0.15
        ring = marks.ring(end_pen, at, size) if is_goal else []
        if not index:
            return ring + marks.first_station(end_pen, at)
        if self._picture.hides_numbers:
            return [*ring, end_pen.fill(DISC, at, 0.36, colour) if is_goal else pen.fill(DISC, at, self._disc, colour)]
        if self._is_table:
            return [*ring, pen.write(str(index + 1), at, 0.58, pen.colours.ink, 0.86)]
        return ring + marks.station(pen, at, self._disc, (str(index + 1), colour))

    def _knight(self, square: Square, indices: Sequence[int], pad: Colour) -> list[Stamp]:
        pen, at = self._end_pen, self._pen.centre(square)
        if self._picture.is_diagram and len(self._picture.route) == 1:
            return marks.piece(pen, at, Piece.KNIGHT, self._board.knight_is_black, 0.94)
        stamps = marks.ring(pen, at, marks.WIDE_RING) if square == self._goal else []
        stamps += marks.standing_knight(pen, at, pad) + marks.badges(pen, at, self._labels(indices))
        return stamps + marks.corner_star(pen, at) if square in self._stars else stamps
