"""The solver against its peers: `python -m benchmarks.routes`.

No finished answer is cached on our side. What is cached is one table of knight's moves for each size of board up to
5,000 squares, the solved blocks of large boards, and three bit masks for each board on which paths are asked.
The peers get a like head start, built outside the timing: Warnsdorff's rule its table of moves, networkx its graph,
and CP-SAT its model.
Every tour of ours is checked, outside the timing.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, product
from statistics import median
from subprocess import PIPE
from time import process_time, sleep

import networkx
import psutil
from ortools.sat.python import cp_model

from benchmarks.measure import Comparison, Row, compare, cpu_seconds, duration, print_table
from solver import Board, NoRoute, Route, Square, Undecided, find_tour, shortest_path, symmetric_tours

Case = tuple[Board, Square, bool]
"""A board, a start, and whether the tour is to be closed."""

STEPS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))
LARGE_TOURS = (
    (1000, 1000, "A1", False),
    (1000, 1000, "SF377", True),
    (999, 999, "SF500", False),
    (101, 75, "AK37", False),
    (3, 1000, "A1", False),
    (3, 1000, "B500", True),
    (1000, 4, "SF1", False),
    (5, 999, "C501", False),
)
"""Files, ranks, start, and whether the tour is closed."""


def rows() -> Iterator[Row]:
    yield every_start()
    yield from against_warnsdorff()
    yield from against_cp_sat()
    yield symmetric_against_cp_sat()
    yield from large_boards()
    yield from against_networkx()


def check(tour: Route, board: Board, start: Square, closed: bool) -> None:
    files = board.files
    moves = pairwise((*tour, start) if closed else tour)
    legal = all(abs((a % files - b % files) * (a // files - b // files)) == 2 for a, b in moves)
    if not legal or tour[0] != start or sorted(tour) != [at for at in range(board.area) if at not in board.walls]:
        raise AssertionError(f"not a tour of {board} from {start}")


def solve_all(cases: Sequence[Case]) -> None:
    for board, start, closed in cases:
        find_tour(board, start, closed=closed)


def checked(cases: Sequence[Case]) -> Sequence[Case]:
    for board, start, closed in cases:
        check(find_tour(board, start, closed=closed), board, start, closed)
    return cases


def every_start() -> Row:
    outcomes: Counter[str] = Counter()
    slowest = 0.0
    for files, ranks, closed in product(range(1, 27), range(1, 27), (False, True)):
        board = Board(files, ranks)
        for start in range(board.area):
            began, tour = process_time(), None
            try:
                tour = find_tour(board, start, closed=closed)
            except (NoRoute, Undecided) as refusal:
                outcomes[type(refusal).__name__] += 1
            slowest = max(slowest, process_time() - began)
            if tour:
                check(tour, board, start, closed)
                outcomes["tour"] += 1
    return Row(
        "Every board and start to 26×26, open and closed",
        f"{outcomes['tour']:,} tours, {outcomes['NoRoute']:,} proved impossible, {outcomes['Undecided']:,} undecided; "
        f"slowest {duration(slowest)}",
    )


class Warnsdorff:
    """The rule alone, tuned as our own walk is: a table of moves, running counts, and ties broken toward the edge."""

    def __init__(self, files: int, ranks: int) -> None:
        squares = list(product(range(ranks), range(files)))
        closeness = [-((2 * x + 1 - ranks) ** 2) - (2 * y + 1 - files) ** 2 for x, y in squares]
        jumps = (
            [(x + dx) * files + y + dy for dx, dy in STEPS if 0 <= x + dx < ranks and 0 <= y + dy < files]
            for x, y in squares
        )
        self.landings = [tuple(sorted(landings, key=closeness.__getitem__)) for landings in jumps]
        self.counts = [len(landings) for landings in self.landings]

    def walk(self, square: Square) -> list[Square]:
        """A walk that gets stuck just ends sooner."""
        landings, onward, walk = self.landings, self.counts.copy(), []
        while True:
            walk.append(square)
            onward[square] = 100  # Out of the running, even after it has lost all its neighbours.
            fewest = 9
            for landing in landings[square]:
                onward[landing] = count = onward[landing] - 1
                if count < fewest:
                    square, fewest = landing, count
            if fewest == 9:
                return walk


def starts_with_tours(board: Board) -> list[Square]:
    """For a square board of side 5 or more."""
    return [start for start in range(board.area) if board.area % 2 == 0 or board.is_dark(start)]


def against_warnsdorff() -> Iterator[Row]:
    peers = {side: Warnsdorff(side, side) for side in range(5, 27)}

    def count_stuck(cases: Sequence[Case]) -> int:
        return sum(len(peers[board.files].walk(start)) < board.area for board, start, _ in cases)

    for label, sides, repeats, rounds in (("8×8", [8], 20, 7), ("5×5 to 26×26", range(5, 27), 1, 3)):
        boards = [Board(side, side) for side in sides]
        cases = checked([(board, start, False) for board in boards for start in starts_with_tours(board)])
        times = compare(partial(solve_all, [*cases] * repeats), partial(count_stuck, [*cases] * repeats), rounds)
        result = f"{each(times, len(cases) * repeats)}; the rule is stuck on {count_stuck(cases)} of {len(cases):,}"
        yield Row(f"Open tours, {label}, every start, against Warnsdorff's rule", result)


def cp_sat_model(board: Board, start: Square, closed: bool) -> cp_model.CpModel:
    """One circuit through the free squares. For an open tour, any square may lead back to the start."""
    model = cp_model.CpModel()
    number = {square: index for index, square in enumerate(at for at in range(board.area) if at not in board.walls)}
    arcs = {(square, landing) for square in number for landing in board.moves(square)}
    if not closed:
        arcs |= {(square, start) for square in number if square != start}
    model.add_circuit([(number[a], number[b], model.new_bool_var("")) for a, b in sorted(arcs)])
    return model


def cp_sat_solve_all(models: Sequence[cp_model.CpModel]) -> None:
    for model in models:
        peer = cp_model.CpSolver()
        peer.parameters.num_workers = 1
        peer.parameters.max_time_in_seconds = 5  # Giving up early only flatters the peer.
        if peer.solve(model) == cp_model.INFEASIBLE:
            raise AssertionError("CP-SAT denies a tour that we found")


def case_with_walls(side: int, closed: bool, dice: random.Random) -> Case:
    """About one square in twelve is a wall. Drawn again until there is a tour; Undecided is let through, and fails."""
    while True:
        *walls, start = dice.sample(range(side * side), 2 * (side * side // 24) + 1)
        board = Board(side, side).without(walls)
        with suppress(NoRoute):
            find_tour(board, start, closed=closed)
            return board, start, closed


def against_cp_sat() -> Iterator[Row]:
    dice = random.Random(1)
    sides = (6, 8, 10, 12, 16, 20, 26)
    groups = {
        "Open tours, empty": [(Board(side, side), dice.randrange(side * side), False) for side in sides * 2],
        "Closed tours, empty": [(Board(side, side), dice.randrange(side * side), True) for side in sides * 2],
        "Tours with walls": [case_with_walls(side, closed, dice) for side in sides for closed in (False, True)],
    }
    for label, cases in groups.items():
        ratios = []
        for case in checked(cases):
            times = compare(partial(solve_all, [case] * 50), partial(cp_sat_solve_all, [cp_sat_model(*case)]), rounds=1)
            ratios.append(50 * times.ratio)
        result = f"median {median(ratios):,.0f}×, least {min(ratios):,.0f}×, over {len(ratios)} questions"
        yield Row(f"{label}, 6×6 to 26×26, against CP-SAT", result)


def symmetric_model(board: Board) -> cp_model.CpModel:
    """One circuit, in which a move and its half-turn share a variable."""
    model, last = cp_model.CpModel(), board.area - 1
    arcs = []
    for square in range(board.area // 2):
        for landing in board.moves(square):
            is_made = model.new_bool_var("")
            arcs += [(square, landing, is_made), (last - square, last - landing, is_made)]
    model.add_circuit(arcs)
    return model


def symmetric_against_cp_sat() -> Row:
    """Ours is timed on every board, with its check. The peer, which takes seconds, is timed on the square ones."""

    def solve(board: Board) -> None:
        tour, half = next(symmetric_tours(board, 0)), board.area // 2
        check(tour, board, 0, closed=True)
        if any(a + b != board.area - 1 for a, b in zip(tour[:half], tour[half:], strict=True)):
            raise AssertionError(f"not a symmetric tour of {board}")

    boards = [Board(files, ranks) for files, ranks in product(range(6, 27, 2), repeat=2)]
    slowest = max(cpu_seconds(partial(solve, board)) for board in boards)
    ratios = [
        compare(partial(solve, board), partial(cp_sat_solve_all, [symmetric_model(board)]), rounds=1).ratio
        for board in boards
        if board.files == board.ranks
    ]
    result = f"median {median(ratios):,.0f}×, least {min(ratios):,.0f}×, over {len(ratios)} square boards"
    result += f"; slowest of all {len(boards)} boards {duration(slowest)}"
    return Row("Symmetric tours, 6×6 to 26×26, against CP-SAT", result)


def first_tour(board: Board, start: Square, closed: bool) -> str:
    """The CPU time of a fresh Python's first tour, and the most memory that it holds, sampled from outside."""
    code = (
        "from solver import Board, find_tour; from time import process_time, sleep; began = process_time();"
        f"tour = find_tour({board}, {start}, closed={closed}); print(process_time() - began); sleep(0.05)"
    )
    peak = 0
    with psutil.Popen([sys.executable, "-c", code], stdout=PIPE) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, child.memory_info().rss)
            sleep(0.002)
        if child.returncode:
            raise AssertionError(f"no tour of {board}")
        return f"first call {duration(float(child.stdout.read()))}, {peak / 1e6:.0f} MB"


def large_boards() -> Iterator[Row]:
    for files, ranks, name, closed in LARGE_TOURS:
        board = Board(files, ranks)
        yield large_against_warnsdorff(board, board.square(name), closed)


def large_against_warnsdorff(board: Board, start: Square, closed: bool) -> Row:
    """The rule is only asked for an open walk, and its time counts as it is, even where it gets stuck early."""
    peer, repeats = Warnsdorff(board.files, board.ranks), max(1, 200_000 // board.area)
    cases = [*checked([(board, start, closed)])] * repeats

    def walk_all() -> None:
        for _ in cases:
            peer.walk(start)

    times = compare(partial(solve_all, cases), walk_all)
    result = f"{each(times, repeats)}; {first_tour(board, start, closed)}"
    if (covered := len(peer.walk(start))) < board.area:
        result += f"; the rule is stuck at {covered:,}, so {times.ratio * board.area / covered:.2g}× per square"
    kind = "Closed" if closed else "Open"
    return Row(
        f"{kind} tour of {board.files}×{board.ranks} from {board.name(start)}, against Warnsdorff's rule", result
    )


def against_networkx() -> Iterator[Row]:
    def ours(board: Board, pairs: Sequence[tuple[Square, Square]]) -> list[int]:
        return [len(shortest_path(board, start, end)) for start, end in pairs]

    def peer(graph: networkx.Graph, pairs: Sequence[tuple[Square, Square]]) -> list[int]:
        return [len(networkx.shortest_path(graph, start, end)) for start, end in pairs]

    dice = random.Random(1)
    for side in (8, 26):
        board = Board(side, side)
        graph = networkx.Graph((square, landing) for square in range(board.area) for landing in board.moves(square))
        pairs = dice.sample(list(product(range(board.area), range(board.area))), 4096)
        if ours(board, pairs) != peer(graph, pairs):
            raise AssertionError("networkx finds routes of another length")
        times = compare(partial(ours, board, pairs), partial(peer, graph, pairs))
        yield Row(f"Shortest paths, {side}×{side}, against networkx", each(times, len(pairs)))


def each(times: Comparison, count: int) -> str:
    """The ratio, with the mean time for one question."""
    return str(Comparison(times.ours / count, times.peer / count))


if __name__ == "__main__":
    print_table(rows())
