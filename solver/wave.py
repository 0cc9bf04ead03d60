"""The wave (breadth-first search): how many moves the knight needs to each square."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from solver import game
from solver.board import Board, Route, Square
from solver.ends import first_moves, require_start


@dataclass(frozen=True)
class Wave:
    """What the wave found. Squares that it never reached are in none of these."""

    rings: tuple[tuple[Square, ...], ...]
    """Ring n holds the squares n moves away, in the order they were reached. Ring 0 is the start."""
    distance: Mapping[Square, int]
    parent: Mapping[Square, Square]
    """The square from which each was first reached. The start has none."""
    way_back: Route = ()
    """The start and a move that ends a check, if the knight can then return to the start and make its other moves."""
    routes: Mapping[Square, Route] = field(default_factory=dict)
    """In a game, the route to each square. Parents cannot tell it, since it matters what was captured on the way."""

    def route_to(self, square: Square) -> Route:
        """The route from the start to this square, read back by the parents."""
        if self.routes:
            return self.routes[square]
        route = [square]
        while route[-1] in self.parent:
            route.append(self.parent[route[-1]])
        detour = self.way_back if len(route) <= self.distance.get(square, 0) else ()
        return (*detour, *reversed(route))


def spread_wave(board: Board, start: Square, finish: Square | None = None) -> Wave:
    """Spread from the start, ring by ring. Parents, read back from any square, give the route of `shortest_path`.

    With a finish it is the textbook's wave: it scans each ring in the order A1, A2, … H8, which picks other parents,
    and stops when the ring that holds the finish is complete.
    """
    require_start(board, start)
    if board.is_game:
        return _game_wave(board, start, finish)
    rings: list[tuple[Square, ...]] = []
    distance = {start: 0}
    parent = {}
    way_back: Route = ()
    first = first_moves(board, start)
    may_return = first != board.moves(start)  # A check has barred some moves, but only as the first.
    ring = [start]
    while ring:
        rings.append(tuple(square for square in ring if distance[square] == len(rings)))
        next_ring = []
        if finish in distance:
            break
        for square in ring if finish is None else sorted(ring, key=board.coordinates):
            for landing in board.moves(square) if len(rings) > 1 else first:
                if landing not in distance:  # The first arrival is by a shortest route.
                    distance[landing] = len(rings)
                    parent[landing] = square
                    next_ring.append(landing)
                elif may_return and landing == start and not way_back:
                    way_back = (start, square)
                    next_ring.append(start)
        ring = next_ring
    if not rings[-1]:  # It held only the start.
        rings.pop()
    return Wave(tuple(rings), distance, parent, way_back)


def _game_wave(board: Board, start: Square, finish: Square | None) -> Wave:
    routes = game.reach(board, start)
    length = len(routes[finish]) if finish in routes else max(map(len, routes.values()))
    distance = {square: len(route) - 1 for square, route in routes.items() if len(route) <= length}
    rings = tuple(tuple(square for square in distance if distance[square] == moves) for moves in range(length))
    return Wave(rings, distance, {square: routes[square][-2] for square in distance if square != start}, routes=routes)


def textbook_code(board: Board, square: Square) -> str:
    """10 × file + rank, as the textbook writes a square. A board too large for that keeps the square's name."""
    file, rank = board.coordinates(square)
    return f"{file + 1}{rank + 1}" if max(board.files, board.ranks) <= 9 else board.name(square)
