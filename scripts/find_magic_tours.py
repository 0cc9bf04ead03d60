"""Finds the magic tours of `solver/tours/magic.py`: from each kind of start but the corner.

    python -m scripts.find_magic_tours

Each quarter of the board splits into four circuits of four squares. The search walks these sixteen one after another,
and gives up a branch when a rank or a file can no longer add up to 260.
"""

from collections.abc import Iterator
from itertools import islice

from solver import Board, Route, Square

BOARD, SUM = Board(), 260
STARTS = ("B1", "C1", "D1", "B2", "C2", "D2", "C3", "D3", "D4")
JUMPS = [BOARD.jumps(square) for square in range(64)]


def circuits_from(square: Square) -> list[Route]:
    """The two ways round the circuit that the square is on."""

    def quarter(at: Square) -> tuple[int, int]:
        return at % 8 // 4, at // 32

    def is_on_a_square_circuit(at: Square) -> bool:  # The others are diamonds, which hold a quarter's diagonals.
        return (at % 4 in (0, 3)) != (at // 8 % 4 in (0, 3))

    def kind(at: Square) -> object:
        return quarter(at), is_on_a_square_circuit(at)

    ways = [(square,)]
    for _ in range(3):
        ways = [(*way, to) for way in ways for to in JUMPS[way[-1]] if kind(to) == kind(square) and to not in way]
    return ways


CIRCUITS = [circuits_from(square) for square in range(64)]


def can_add_up(route: Route) -> bool:
    """Whether every rank and file can still reach the sum with the numbers that are left."""
    sums, gaps = [0] * 16, [8] * 16
    for number, square in enumerate(route, 1):
        for line in (square % 8, 8 + square // 8):
            sums[line] += number
            gaps[line] -= 1
    low = len(route) + 1
    # A circuit crosses a line only once, so a line's missing numbers come from different runs of four.
    return all(
        total + gap * low + 2 * gap * (gap - 1) <= SUM <= total + gap * 64 - 2 * gap * (gap - 1)
        for total, gap in zip(sums, gaps, strict=True)
    )


def magic_tours(route: Route, landings: list[Square]) -> Iterator[Route]:
    if len(route) == 64:
        yield route
    for landing in landings:
        for circuit in CIRCUITS[landing] if landing not in route else ():
            if can_add_up(route + circuit):
                yield from magic_tours(route + circuit, JUMPS[circuit[-1]])


if __name__ == "__main__":
    for start in STARTS:
        # Every other start gets a second tour by reflecting one, or by walking one backwards.
        for tour in islice(magic_tours((), [BOARD.square(start)]), 2 if start in ("B1", "C2") else 1):
            names = [BOARD.name(square) for square in tour]
            print(*names[:32], flush=True)
            print(*names[32:], flush=True)
