"""Magic tours of 8×8: every rank and file adds up to 260. One that is turned, reflected or reversed stays magic."""

from collections.abc import Iterator
from itertools import product

from solver.board import Board, Route, Square

_BEVERLEY = """
A8 C7 B5 D6 E8 G7 H5 F6 E4 G3 H1 F2 D1 B2 C4 A3 C2 A1 B3 D4 E2 G1 H3 F4 E6 G5 H7 F8 D7 B8 A6 C5
A4 C3 B1 D2 F1 H2 G4 E3 F5 H6 G8 E7 D5 B6 C8 A7 C6 A5 B7 D8 F7 H8 G6 E5 F3 H4 G2 E1 D3 B4 A2 C1
"""
"""The first magic tour, which William Beverley published in 1848. It begins in a corner."""
_FOUND = """
B1 D2 C4 A3 C2 A1 B3 D4 B5 A7 C8 D6 E8 G7 H5 F6 G8 E7 F5 H6 F7 H8 G6 E5 G4 H2 F1 E3 D1 B2 A4 C3
D5 B6 A8 C7 E6 F8 H7 G5 E4 G3 H1 F2 H3 F4 E2 G1 F3 H4 G2 E1 D3 C1 A2 B4 A6 C5 D7 B8 C6 A5 B7 D8
B1 A3 C4 D2 E4 F2 H1 G3 F5 H6 G8 E7 D5 C7 A8 B6 D7 B8 A6 C5 E6 F8 H7 G5 F3 H4 G2 E1 C2 A1 B3 D4
B5 A7 C8 D6 E8 G7 H5 F6 G4 H2 F1 E3 D1 C3 A4 B2 D3 B4 A2 C1 E2 G1 H3 F4 G6 H8 F7 E5 C6 A5 B7 D8
C1 A2 B4 D3 E1 G2 H4 F3 G5 H7 F8 E6 D8 B7 A5 C6 E7 G8 H6 F5 D6 C8 A7 B5 C3 A4 B2 D1 F2 H1 G3 E4
C5 A6 B8 D7 E5 F7 H8 G6 F4 H3 G1 E2 D4 B3 A1 C2 E3 G4 H2 F1 D2 B1 A3 C4 B6 A8 C7 D5 F6 H5 G7 E8
D1 B2 A4 C3 B1 D2 C4 A3 B5 A7 C8 D6 E8 G7 H5 F6 G8 E7 F5 H6 F7 H8 G6 E5 G4 H2 F1 E3 C2 A1 B3 D4
C6 A5 B7 D8 E6 F8 H7 G5 E4 G3 H1 F2 H3 F4 E2 G1 F3 H4 G2 E1 D3 C1 A2 B4 D5 B6 A8 C7 A6 C5 D7 B8
B2 D1 C3 A4 C5 A6 B8 D7 B6 A8 C7 D5 F6 E8 G7 H5 G3 H1 F2 E4 G5 H7 F8 E6 F4 H3 G1 E2 C1 A2 B4 D3
E5 F7 H8 G6 H4 F3 E1 G2 E3 G4 H2 F1 D2 B1 A3 C4 D6 C8 A7 B5 D4 C2 A1 B3 A5 B7 D8 C6 E7 G8 H6 F5
C2 A1 B3 D4 E2 G1 H3 F4 D3 C1 A2 B4 D5 B6 A8 C7 E8 G7 H5 F6 G4 H2 F1 E3 F5 H6 G8 E7 C6 A5 B7 D8
F7 H8 G6 E5 D7 B8 A6 C5 E6 F8 H7 G5 E4 G3 H1 F2 D1 B2 A4 C3 B5 A7 C8 D6 C4 A3 B1 D2 F3 H4 G2 E1
C2 A1 B3 D4 E2 G1 H3 F4 D3 C1 A2 B4 C6 A5 B7 D8 F7 H8 G6 E5 G4 H2 F1 E3 F5 H6 G8 E7 D5 B6 A8 C7
E8 G7 H5 F6 D7 B8 A6 C5 E6 F8 H7 G5 E4 G3 H1 F2 D1 B2 A4 C3 B5 A7 C8 D6 C4 A3 B1 D2 F3 H4 G2 E1
D2 B1 A3 C4 E3 F1 H2 G4 E5 G6 H8 F7 D8 B7 A5 C6 E7 G8 H6 F5 D6 C8 A7 B5 C3 A4 B2 D1 F2 H1 G3 E4
F6 H5 G7 E8 C7 A8 B6 D5 B4 A2 C1 D3 F4 H3 G1 E2 D4 B3 A1 C2 E1 G2 H4 F3 G5 H7 F8 E6 C5 A6 B8 D7
C3 D1 B2 A4 C5 A6 B8 D7 E5 F7 H8 G6 H4 F3 E1 G2 E3 F1 H2 G4 H6 G8 E7 F5 D6 C8 A7 B5 D4 C2 A1 B3
A5 B7 D8 C6 B4 A2 C1 D3 F4 E2 G1 H3 G5 H7 F8 E6 G7 E8 F6 H5 G3 H1 F2 E4 D2 B1 A3 C4 B6 A8 C7 D5
D3 C1 A2 B4 C2 A1 B3 D4 E2 G1 H3 F4 D5 B6 A8 C7 E8 G7 H5 F6 G4 H2 F1 E3 F5 H6 G8 E7 C6 A5 B7 D8
E6 F8 H7 G5 F7 H8 G6 E5 D7 B8 A6 C5 E4 G3 H1 F2 D1 B2 A4 C3 B5 A7 C8 D6 C4 A3 B1 D2 F3 H4 G2 E1
D4 C2 A1 B3 C1 A2 B4 D3 C5 A6 B8 D7 F6 E8 G7 H5 G3 H1 F2 E4 D6 B5 A7 C8 E7 G8 H6 F5 H4 G2 E1 F3
E5 F7 H8 G6 F8 H7 G5 E6 F4 H3 G1 E2 C3 D1 B2 A4 B6 A8 C7 D5 E3 G4 H2 F1 D2 B1 A3 C4 A5 B7 D8 C6
"""
"""What `scripts/find_magic_tours.py` prints: two lines for each tour."""


def magic_tours(start: Square) -> Iterator[Route]:
    """A few magic tours of the empty 8×8 board from the start, always in the same order."""
    board = Board()
    board.require(start)
    squares = tuple(map(board.square, (_BEVERLEY + _FOUND).split()))
    tours = [squares[first : first + 64] for first in range(0, len(squares), 64)]
    tours += [tour[::-1] for tour in tours]
    views = product(tours, range(8))
    return iter(
        dict.fromkeys(tuple(_moved(at, way) for at in tour) for tour, way in views if _moved(tour[0], way) == start)
    )


def is_magic(board: Board, tour: Route) -> bool:
    """Whether a whole tour's numbers add up to the same on every rank and file."""
    sums = [0] * (board.files + board.ranks)
    for number, square in enumerate(tour, 1):
        sums[square % board.files] += number
        sums[board.files + square // board.files] += number
    return len(tour) == board.area > 1 and len(set(sums)) == 1


def _moved(square: Square, way: int) -> Square:
    """Where the square goes under one of the board's eight symmetries, each a choice of three reflections."""
    rank, file = divmod(square, 8)
    file, rank = 7 - file if way & 1 else file, 7 - rank if way & 2 else rank
    return 8 * file + rank if way & 4 else 8 * rank + file
