"""The wave (breadth-first search): how many moves the knight needs to each square."""

from collections.abc import Mapping
from dataclasses import dataclass

from solver.board import Board, Square
from solver.ends import require_start


@dataclass(frozen=True)
class Wave:
    """What the wave found. Squares that it never reached are in none of these."""

    rings: tuple[tuple[Square, ...], ...]
    """Ring n holds the squares n moves away, in the order they were reached. Ring 0 is the start."""
    distance: Mapping[Square, int]
    parent: Mapping[Square, Square]
    """The square from which each was first reached. The start has none."""


def spread_wave(board: Board, start: Square) -> Wave:
    """Spread from the start, ring by ring. Parents, read back from any square, give the route of `shortest_path`."""
    require_start(board, start)
    rings: list[tuple[Square, ...]] = []
    distance = {start: 0}
    parent = {}
    ring = [start]
    while ring:
        rings.append(tuple(ring))
        next_ring = []
        for square in ring:
            for landing in board.moves(square):
                if landing not in distance:  # The first arrival is by a shortest route.
                    distance[landing] = distance[square] + 1
                    parent[landing] = square
                    next_ring.append(landing)
        ring = next_ring
    return Wave(tuple(rings), distance, parent)
