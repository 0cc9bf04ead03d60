"""Routes in played positions, against a plain breadth-first search on python-chess: `python -m benchmarks.games`.

The peer is the tests' checker. It makes and unmakes moves on a board, visits each state once, and stops at the first
ring that holds the end. Both sides list every shortest route in the rule's order, and must agree. Our caches are
emptied before each question. The positions come from seeded games of random moves that favour winning captures.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

import chess

from benchmarks.measure import Comparison, Row, compare, cpu_seconds, duration, print_table
from solver import Board, NoRoute, Route, Square, game
from solver.game.exchanges import position
from tests.support.games import best_routes, lifted, played

QUESTIONS = 300


def ours(board: Board, start: Square, goals: list[Square], most: int | None = None) -> list[Route]:
    position.cache_clear()
    game.giveaway.cache_clear()
    with suppress(NoRoute):
        return game.routes(board, start, goals, most)
    return []


def rows() -> Iterator[Row]:
    dice, paths, maps, stars = Random(1), [], [], []
    for now, start in islice(played(dice), QUESTIONS):
        board = lifted(now, start)
        end = dice.choice(list(chess.SquareSet(~now.occupied_co[now.turn] & ~now.kings)))
        if ours(board, start, [end]) != best_routes(now, start, end):
            raise AssertionError(f"the peer finds other routes from {start} to {end} in {now.fen()}")
        paths.append(compare(partial(ours, board, start, [end]), partial(best_routes, now, start, end), rounds=1))
        maps.append(cpu_seconds(partial(game.reach, board, start)))
        free = sorted(game.reach(board, start).keys() - board.occupied)
        stars.append(cpu_seconds(partial(ours, board, start, dice.sample(free, min(len(free), 10)), 1)))
    mean = Comparison(sum(each.ours for each in paths) / QUESTIONS, sum(each.peer for each in paths) / QUESTIONS)
    slowest = duration(max(each.ours for each in paths))
    yield Row(f"Paths in {QUESTIONS} played positions, against a search on python-chess", f"{mean}; slowest {slowest}")
    yield Row("The slowest map there, and the slowest ten stars", f"{duration(max(maps))}; {duration(max(stars))}")


if __name__ == "__main__":
    print_table(rows())
