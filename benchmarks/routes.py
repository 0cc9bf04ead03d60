"""The solver against its peers: `python -m benchmarks.routes`.

No finished answer is cached on our side. What is cached is one table of knight's moves for each size of board up to
5,000 squares, and three bit masks for each board on which paths are asked. The peers get a like head start: networkx
its graph, and CP-SAT its model, whose building is not timed. The textbook walk, as in the textbooks, keeps no table.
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
from time import process_time, sleep

import networkx
import psutil
from ortools.sat.python import cp_model

from benchmarks.measure import Comparison, Row, compare, duration, print_table
from solver import Board, NoRoute, Route, Square, Undecided, find_tour, shortest_path

Case = tuple[Board, Square, bool]
"""A board, a start, and whether the tour is to be closed."""

STEPS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))


def rows() -> Iterator[Row]:
    yield every_start()
    yield from against_warnsdorff()
    yield from against_cp_sat()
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
        "none undecided",
    )


def textbook_warnsdorff(side: int, start: Square) -> list[tuple[int, int]]:
    """Count each candidate's onward moves afresh at every step. A walk that gets stuck just ends sooner."""
    visited = [[False] * side for _ in range(side)]

    def onward(x: int, y: int) -> int:
        count = 0
        for dx, dy in STEPS:
            if 0 <= x + dx < side and 0 <= y + dy < side and not visited[x + dx][y + dy]:
                count += 1
        return count

    walk = []
    best: tuple[int, int] | None = divmod(start, side)
    while best:
        walk.append(best)
        x, y = best
        visited[x][y] = True
        best, fewest = None, 9
        for dx, dy in STEPS:
            if 0 <= x + dx < side and 0 <= y + dy < side and not visited[x + dx][y + dy]:
                count = onward(x + dx, y + dy)
                if count < fewest:
                    best, fewest = (x + dx, y + dy), count
    return walk


def starts_with_tours(board: Board) -> list[Square]:
    """For a square board of side 5 or more."""
    return [start for start in range(board.area) if board.area % 2 == 0 or board.is_dark(start)]


def against_warnsdorff() -> Iterator[Row]:
    def walk_all(cases: Sequence[Case]) -> None:
        for board, start, _ in cases:
            textbook_warnsdorff(board.files, start)

    for label, sides, repeats, rounds in (("8×8", [8], 20, 7), ("5×5 to 26×26", range(5, 27), 1, 1)):
        boards = [Board(side, side) for side in sides]
        cases = checked([(board, start, False) for board in boards for start in starts_with_tours(board)] * repeats)
        times = compare(partial(solve_all, cases), partial(walk_all, cases), rounds=rounds)
        yield Row(f"Open tours, {label}, every start, against textbook Warnsdorff", each(times, len(cases)), "≥ 5×")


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
        "Open tours, empty": [(Board(side, side), dice.randrange(side * side), False) for side in sides * 3],
        "Closed tours, empty": [(Board(side, side), dice.randrange(side * side), True) for side in sides * 3],
        "Tours with walls": [case_with_walls(side, closed, dice) for side in sides for closed in (False, True)],
    }
    for label, cases in groups.items():
        ratios = []
        for case in checked(cases):
            times = compare(partial(solve_all, [case] * 50), partial(cp_sat_solve_all, [cp_sat_model(*case)]), rounds=1)
            ratios.append(50 * times.ratio)
        result = f"median {median(ratios):,.0f}×, least {min(ratios):,.0f}×, over {len(ratios)} questions"
        yield Row(f"{label}, 6×6 to 26×26, against CP-SAT", result, "≥ 10×" if "walls" in label else "≥ 100×")


def peak_megabytes(side: int) -> float:
    """The most memory that a fresh Python holds while it finds one tour, sampled from outside."""
    code = f"from solver import Board, find_tour; find_tour(Board({side}, {side}), 0)"
    peak = 0
    with psutil.Popen([sys.executable, "-c", code]) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, child.memory_info().rss)
            sleep(0.002)
        if child.returncode:
            raise AssertionError(f"no tour of {side}x{side}")
    return peak / 1e6


def large_boards() -> Iterator[Row]:
    def walk_and_note(side: int, lengths: list[int]) -> None:
        lengths.append(len(textbook_warnsdorff(side, 0)))

    small = checked([(Board(100, 100), 0, False)] * 100)
    for side in (1000, 999):
        large = partial(solve_all, checked([(Board(side, side), 0, False)]))
        lengths: list[int] = []
        times = compare(large, partial(walk_and_note, side, lengths), rounds=3)
        walked = lengths[0] / side**2
        note = "" if walked == 1 else f"; the textbook walk is stuck after {walked:.1%} of the board"
        yield Row(f"Tour of {side}×{side}, against textbook Warnsdorff", f"{times}{note}", "≥ 3×")
        yield Row(f"Tour of {side}×{side}, peak memory", f"{peak_megabytes(side):.0f} MB", "under 300 MB")
        times = compare(large, partial(solve_all, small), rounds=2)
        growth = (times.ours / side**2) / (times.peer / (len(small) * 100**2))
        yield Row(f"Tour of {side}×{side}, time per square against 100×100", f"{growth:.2f}×", "within 2×")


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
        yield Row(f"Shortest paths, {side}×{side}, against networkx", each(times, len(pairs)), "≥ 1.5×")


def each(times: Comparison, count: int) -> str:
    """The ratio, with the mean time for one question."""
    return str(Comparison(times.ours / count, times.peer / count))


if __name__ == "__main__":
    print_table(rows())
