"""The shortest route through several squares in any order, by the method of Held and Karp."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from solver.board import Board, Route, Square
from solver.ends import require_start
from solver.paths import shortest_path

MAX_STARS = 10


def collect(board: Board, start: Square, stars: Iterable[Square]) -> Route:
    """A shortest route from the start that stands on every star. It may stand on a square more than once.

    Raises NoRoute if a star cannot be reached, and ValueError for an occupied start or too many stars.
    """
    require_start(board, start)
    wanted = frozenset(stars) - {start}
    if len(wanted) > MAX_STARS:
        raise ValueError(f"at most {MAX_STARS} stars can be collected, not {len(wanted)}")
    in_order = sorted(wanted)
    legs = {(here, star): shortest_path(board, here, star) for here in (start, *in_order) for star in in_order}

    @cache
    def best(here: Square, left: frozenset[Square]) -> tuple[int, tuple[Square, ...]]:
        """The fewest moves that collect what is left, and the order. How the knight came here does not matter."""
        plans = []
        for star in left:
            moves, order = best(star, left - {star})
            plans.append((len(legs[here, star]) - 1 + moves, (star, *order)))
        return min(plans, default=(0, ()))

    _, order = best(start, wanted)
    best.cache_clear()  # It refers to itself, so it would otherwise linger until the garbage collector runs.
    return (start, *(square for leg in pairwise((start, *order)) for square in legs[leg][1:]))
