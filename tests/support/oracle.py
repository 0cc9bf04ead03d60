"""Second opinions on the solver's answers: a SAT solver for tours, and a test of each reason's own claim."""

from itertools import combinations, pairwise

from pysat.formula import IDPool
from pysat.solvers import Solver

from solver import Board, Piece, reasons
from tests.support import checker
from tests.support.checker import distances, free_points, is_knight_move, neighbours, point


def position(board):
    """The board as the checker's keyword arguments."""
    pieces = {board.name(square): piece.value for square, piece in board.pieces}
    return {"files": board.files, "ranks": board.ranks, "walls": names(board, board.walls), "pieces": pieces}


def names(board, squares):
    return [board.name(square) for square in squares]


def make_board(size="8x8", obstacles=""):
    """Such as ("5x6", "B2 Qd5")."""
    board = Board(*map(int, size.split("x")))
    walls = [board.square(word) for word in obstacles.split() if word.isupper()]
    pieces = {board.square(word[1:]): Piece(word[0]) for word in obstacles.split() if not word.isupper()}
    return board.without(walls).with_pieces(pieces)


def random_board(dice, sides, most_walls):
    board = Board(dice.choice(sides), dice.choice(sides))
    *walls, spare = dice.sample(range(board.area), 1 + dice.randint(0, min(most_walls, board.area // 3)))
    board = board.without(walls)
    if board.area > 8 and dice.random() < 0.25:
        board = board.with_pieces({spare: dice.choice([*Piece, Piece.PAWN, Piece.KNIGHT])})
    return board


def check_tour(board, tour, prefix, end=None, closed=False):
    assert tour[: len(prefix)] == tuple(prefix)
    end = None if end is None else board.name(end)
    checker.check_tour(names(board, tour), board.name(prefix[0]), **position(board), end=end, closed=closed)


class Problem:
    """A tour question in the checker's terms."""

    def __init__(self, board, prefix, end=None, closed=False):
        self.board, self.closed, self.position = board, closed, position(board)
        self.prefix = [self.at(square) for square in prefix]
        self.start, self.end = self.prefix[0], None if end is None else self.at(end)
        self.free = free_points(**self.position)
        self.squares = self.free | {self.start}
        self.left = self.squares - set(self.prefix)
        self.occupied = {self.at(square) for square in (*board.walls, *dict(board.pieces))}
        self.dark = sum(map(is_dark, self.squares))
        self.light = len(self.squares) - self.dark

    def at(self, square):
        return point(self.board.name(square))

    def may_be_last(self, at):
        closes = self.start in self.free and is_knight_move(at, self.start)
        return self.end in (None, at) and (closes or not self.closed)

    def has_tour(self, one_piece=True):
        """Give each square one arrow in and one out, and forbid each short ring that turns up.

        Without `one_piece`, rings of four or more are allowed: that asks whether there is a cover.
        """
        moves = [(a, b) for a in sorted(self.squares) for b in neighbours(a, self.squares - {self.start})]
        lasts = [at for at in sorted(self.squares) if self.may_be_last(at)]
        arrows = [*moves, *((at, "home") for at in lasts), ("home", self.start)]
        number = IDPool().id
        with Solver() as sat:
            for node in (*self.squares, "home"):
                for side in (0, 1):
                    choices = [number(arrow) for arrow in arrows if arrow[side] == node]
                    if not choices:
                        return False
                    sat.append_formula([choices, *([-a, -b] for a, b in combinations(choices, 2))])
            sat.append_formula([[-number((a, b)), -number((b, a))] for a, b in moves])
            sat.append_formula([[number(move)] for move in pairwise(self.prefix)])
            while sat.solve():
                true = set(sat.get_model())
                found = rings(dict(arrow for arrow in arrows if number(arrow) in true))
                if len(found) == 1 or not one_piece:
                    return True
                for ring in found:
                    sat.add_clause([number((a, b)) for a, b in arrows if a in ring and b not in ring])
        return False

    def bears_out(self, reason):
        """Whether what the reason says about the position is so."""
        return CLAIMS[type(reason)](self, reason)

    def is_attacked_from(self, target, attacker):
        letter = self.position["pieces"][self.board.name(attacker)]
        return checker.attacks(letter, self.at(attacker), self.at(target), self.occupied)

    def has_counts(self, reason):
        return (reason.dark, reason.light) == (self.dark, self.light)

    def is_empty_with_four(self, lines_are_files):
        return not self.occupied and self.position["files" if lines_are_files else "ranks"] == 4

    def has_too_many_dead_ends(self, squares):
        dead_ends = [self.at(square) for square in squares]
        to_enter = self.left | ({self.start} if self.closed else set())
        ways = to_enter | {self.prefix[-1]}
        if not dead_ends or not all(at in to_enter and len(neighbours(at, ways)) == 1 for at in dead_ends):
            return False
        return self.closed or len(set(dead_ends)) > 1 or self.end not in (None, dead_ends[0])


def is_dark(at):
    return sum(at) % 2 == 0


def rings(following):
    found = []
    while following:
        ring, node = set(), next(iter(following))
        while node in following:
            ring.add(node)
            node = following.pop(node)
        found.append(ring)
    return found


CLAIMS = {
    reasons.TargetOccupied: lambda p, r: p.at(r.target) == p.end and p.end in p.occupied,
    reasons.TargetAttacked: lambda p, r: p.at(r.target) == p.end and p.is_attacked_from(r.target, r.attacker),
    reasons.StartAttacked: lambda p, r: (
        p.closed and p.at(r.start) == p.start and p.is_attacked_from(r.start, r.attacker)
    ),
    reasons.EndAlreadyVisited: lambda p, r: p.at(r.end) == p.end and p.end in p.prefix,
    reasons.EndFarFromStart: lambda p, r: (
        p.closed and p.at(r.end) == (p.end or p.prefix[-1]) and not is_knight_move(p.at(r.start), p.at(r.end))
    ),
    reasons.ColoursUnbalanced: lambda p, r: p.has_counts(r) and abs(p.dark - p.light) >= 2,
    reasons.StartOnMinorityColour: lambda p, r: p.has_counts(r) and p.dark - p.light == (-1 if is_dark(p.start) else 1),
    reasons.ClosedNeedsEqualColours: lambda p, r: p.has_counts(r) and p.closed and p.dark != p.light,
    reasons.EndOnWrongColour: lambda p, r: (
        p.at(r.end) == p.end
        and r.moves == len(p.squares) - 1
        and r.must_be_dark == ((sum(p.start) + r.moves) % 2 == 0) != is_dark(p.end)
    ),
    reasons.TooNarrow: lambda p, r: not p.occupied and r.width == min(p.board.files, p.board.ranks) <= 2,
    reasons.InnerLine: lambda p, r: (
        p.is_empty_with_four(r.lines_are_files)
        and p.at(r.square) in (p.start, p.end)
        and p.at(r.square)[0 if r.lines_are_files else 1] in (2, 3)
    ),
    reasons.FourLinesNeverClose: lambda p, r: p.closed and p.is_empty_with_four(r.lines_are_files),
    reasons.SchwenkException: lambda p, r: (
        p.closed
        and not p.occupied
        and (r.files, r.ranks) == (p.board.files, p.board.ranks)
        and {r.files, r.ranks} in ({3, 6}, {3, 8})
    ),
    reasons.CutOff: lambda p, r: p.at(r.square) in p.left - set(distances(p.prefix[-1], p.left)),
    reasons.DeadEnds: lambda p, r: p.has_too_many_dead_ends(r.squares),
    reasons.NoCover: lambda p, r: not p.has_tour(one_piece=False),
    reasons.ExhaustiveSearch: lambda p, r: not p.has_tour(),
}
