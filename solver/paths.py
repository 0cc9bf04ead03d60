"""Shortest routes: the first in board order, how many there are, and any one of them by number.

This is the wave of `solver.wave`, made fast. A set of squares is one integer with a bit for each square, so a whole
ring moves with a few shifts. The wave starts at the end: the knight can then set out from the start and at each step
take the first square that is nearer.
"""

from functools import lru_cache

from solver.board import Board, Route, Square
from solver.ends import first_moves, king_danger, require_first_move, require_landing, require_start
from solver.pieces import jump_offsets
from solver.reasons import CutOff, NoRoute

Bits = int
"""A set of squares: square n is in it if bit n is set."""


class _BitBoard:
    """A board on which a set of knights moves at once."""

    def __init__(self, board: Board) -> None:
        self.files = board.files
        digits = bytearray(b"1" * board.area)
        for square in board.forbidden:
            digits[square] = ord("0")
        self.free = int(digits[::-1], 2)
        # A shift must not carry a square round the edge into the next rank.
        self.room_for_one, self.room_for_two = (
            int(("1" * (board.files - room)).zfill(board.files) * board.ranks, 2) for room in (1, 2)
        )
        # `self.targets[square % files] << square >> self.margin` is the squares a move from one square.
        self.margin = 2 * board.files + 2
        self.targets = [sum({1 << self.margin + offset for offset in offsets}) for offsets in jump_offsets(board.files)]

    def spread(self, start: Square, end: Square, first: Bits) -> tuple[int, list[Bits]]:
        """The number of moves, and the nearer squares, sorted by their distance from the end modulo 3.

        `first` is the squares that the first move may go to. If there is no route, the list is empty.
        A move changes the distance by one, so the remainder is enough to tell nearer from farther, in little memory.
        """
        files, room_for_one, room_for_two = self.files, self.room_for_one, self.room_for_two
        ring = 1 << end
        rings = [ring, 0, 0]
        if start == end:
            return 0, rings
        unseen = self.free ^ ring
        moves = 1
        while not ring & first:
            if moves == 1:
                ring = self.targets[end % files] << end >> self.margin & unseen
            else:
                one_aside = (ring & room_for_one) << 1 | ring >> 1 & room_for_one
                two_aside = (ring & room_for_two) << 2 | ring >> 2 & room_for_two
                ring = ((one_aside << files | two_aside) << files | (one_aside >> files | two_aside) >> files) & unseen
            if not ring:
                return 0, []
            unseen ^= ring
            rings[moves % 3] |= ring
            moves += 1
        return moves, rings


_bit_board = lru_cache(maxsize=16)(_BitBoard)


def shortest_path(board: Board, start: Square, end: Square, *, capture: bool = False) -> Route:
    """The shortest route that comes first in board order, start included.

    With `capture`, a piece of the other side on the end is taken, defended or not.
    Raises NoRoute if there is none, and ValueError if a square is off the board or the start is occupied.
    """
    if capture:
        board = board.capturing(end)
    return shortest_leg(board, start, end, is_first=True)


def shortest_leg(board: Board, start: Square, end: Square, *, is_first: bool) -> Route:
    """`shortest_path` for one leg of a longer route. A pin or a check binds only the first leg."""
    bits = _bit_board(board)
    moves, rings, landings = _spread(board, bits, start, end, is_first)
    route = [start]
    while moves > 1:
        moves -= 1
        nearer = landings & rings[moves % 3]
        square = (nearer & -nearer).bit_length() - 1  # The lowest bit.
        route.append(square)
        landings = bits.targets[square % bits.files] << square >> bits.margin
    if moves:
        route.append(end)
    return tuple(route)


def count_shortest_paths(board: Board, start: Square, end: Square, *, is_first: bool = True) -> int:
    """How many shortest routes there are. Raises as `shortest_path` does."""
    return _routes_onward(board, start, end, is_first)[0][start]


def nth_shortest_path(board: Board, start: Square, end: Square, index: int, *, is_first: bool = True) -> Route:
    """The shortest route with this place, counted from 0, in board order. Raises ValueError if there are too few."""
    first, *later = _routes_onward(board, start, end, is_first)
    if not 0 <= index < first[start]:
        raise ValueError(f"the shortest routes are numbered 0 to {first[start] - 1}, not {index}")
    route = [start]
    for onward in later:
        for square in board.jumps(route[-1]):
            if index < onward.get(square, 0):
                route.append(square)
                break
            index -= onward.get(square, 0)
    return tuple(route)


def _spread(board: Board, bits: _BitBoard, start: Square, end: Square, is_first: bool) -> tuple[int, list[Bits], Bits]:
    """Checks the ends and spreads the wave. Gives the number of moves, the rings, and where the first move may go."""
    board.require(start)
    board.require(end)
    first = bits.targets[start % bits.files] << start >> bits.margin
    danger = None
    if board.occupied:
        if is_first:  # A later leg starts where the knight has landed, which may be on its prey.
            require_start(board, start)
        if end != start:
            if danger := king_danger(board, start) if is_first else None:
                require_first_move(board, start)
                first = sum(1 << square for square in first_moves(board, start))
            require_landing(board, end)
    moves, rings = bits.spread(start, end, first)
    if not rings:
        raise NoRoute(danger or CutOff(end))
    return moves, rings, first


def _routes_onward(board: Board, start: Square, end: Square, is_first: bool) -> list[dict[Square, int]]:
    """For each step, the squares that a shortest route can be on, with the number of ways to finish from each."""
    moves, rings, _ = _spread(board, _bit_board(board), start, end, is_first)
    digits = [f"{ring:0{board.area}b}"[::-1] for ring in rings]
    steps = [{start: 1}]
    for moves_left in reversed(range(moves)):
        nearer = digits[moves_left % 3]
        is_free = steps[1:] or not is_first
        landings = (to for at in steps[-1] for to in board.jumps(at)) if is_free else first_moves(board, start)
        steps.append({to: 1 for to in landings if nearer[to] == "1"})
    for step in reversed(range(moves)):
        for square in steps[step]:
            steps[step][square] = sum(steps[step + 1].get(to, 0) for to in board.jumps(square))
    return steps
