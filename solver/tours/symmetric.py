"""Symmetric tours: closed tours that a half-turn of the board maps onto themselves, as Euler's of 1759 do.

Walk half the board, counting each square's opposite as visited too, until the end is a jump from the opposite of the
start. The second half is then the first, turned. Square n's opposite is `area - 1 - n`.
"""

from collections.abc import Iterator
from random import Random

from solver.board import Board, Route, Square
from solver.tours.moves import move_table

SIDES = range(6, 27, 2)
_PATIENCE = 300
"""After so many repeats in a row, a small board is taken to have no more."""


def has_symmetric_tours(board: Board) -> bool:
    """Whether the board is empty, with even sides from 6 to 26."""
    return board.files in SIDES and board.ranks in SIDES and not board.occupied


def symmetric_tours(board: Board, start: Square) -> Iterator[Route]:
    """Symmetric tours from the start, always in the same order, and none twice, not even backwards.

    Raises ValueError unless the board is empty, with even sides from 6 to 26.
    """
    board.require(start)
    if not has_symmetric_tours(board):
        raise ValueError("a symmetric tour needs an empty board with even sides from 6 to 26")
    return _without_repeats(board, start)


def is_symmetric(board: Board, tour: Route) -> bool:
    """Whether the second half of a whole tour is its first half, turned."""
    half = len(tour) // 2
    return half > 1 and tour[half:] == tuple(board.area - 1 - square for square in tour[:half])


def _without_repeats(board: Board, start: Square) -> Iterator[Route]:
    random, repeats = Random(start), 0
    seen: set[Route] = set()
    middle = (board.area + board.files) // 2  # The walk ends near the middle, so it closes soonest from there.
    while repeats < _PATIENCE:
        half = _half_tour(board, middle, random)
        ring = (*half, *(board.area - 1 - square for square in half))
        tour = ring[(place := ring.index(start)) :] + ring[:place]
        repeats = repeats + 1 if tour in seen else 0
        if not repeats:
            seen.update((tour, (start, *tour[:0:-1])))
            yield tour


def _half_tour(board: Board, start: Square, random: Random) -> list[Square]:
    """A walk over one square of each opposite pair, which ends a jump from the opposite of its start."""
    table, last = move_table(board.files, board.ranks), board.area - 1
    landings, onward, is_taken = table.landings, list(table.counts), bytearray(board.area)
    walk: list[Square] = []
    free = [start]
    while True:
        while free:  # Warnsdorff's rule, with ties left to chance.
            square = min(free, key=lambda landing: onward[landing] + random.random())
            walk.append(square)
            is_taken[square] = is_taken[last - square] = True
            for landing in landings[square] + landings[last - square]:
                onward[landing] -= 1
            free = [landing for landing in landings[square] if not is_taken[landing]]
        if 2 * len(walk) == board.area and last - start in landings[walk[-1]]:
            return walk
        _turn_tail(walk, random.choice(landings[walk[-1]]), last)
        free = [landing for landing in landings[walk[-1]] if not is_taken[landing]]


def _turn_tail(walk: list[Square], pivot: Square, last: Square) -> None:
    """Gives the walk another end: it jumps from a square that the end attacks, and walks its tail backwards.

    If it has visited only that square's opposite, the tail is also given a half-turn.
    """
    if pivot in walk:
        after = walk.index(pivot) + 1
        walk[after:] = reversed(walk[after:])
    else:
        after = walk.index(last - pivot) + 1
        walk[after:] = [last - square for square in reversed(walk[after:])]
