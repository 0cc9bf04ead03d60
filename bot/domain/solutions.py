"""A question together with its route, as the chat and the command line both show it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.domain.marking import is_ring, shortest
from bot.domain.notes import noted_route
from bot.domain.questions import Question
from renderer import RoutePicture
from solver import Board, Route, find_tour, game
from solver.stars import collect
from solver.trace import Trace, trace_search


class Kind(Enum):
    PATH = auto()
    TOUR = auto()
    STARS = auto()


@dataclass(frozen=True)
class Solution:
    kind: Kind
    question: Question
    route: Route
    index: int = 0
    """Which of the shortest routes this is, from 0."""
    total: int = 1

    @property
    def moves(self) -> int:
        """The number of moves, counting a closed tour's move back to the start."""
        return len(self.route) - 1 + self.is_closed

    @property
    def is_closed(self) -> bool:
        return self.question.closed and len(self.route) > 1

    @property
    def could_close(self) -> bool:
        """Whether it is a tour that ends one move from its start."""
        return self.kind is Kind.TOUR and is_ring(self.question.board, self.route)

    def picture(self, step: int | None = None) -> RoutePicture:
        picture = RoutePicture(
            self.question.board,
            self.route,
            tour=self.kind is Kind.TOUR,
            closed=self.is_closed,
            step=step,
            goal=self.route[-1],
            stars=frozenset(self.question.stops[1 : None if self.kind is Kind.STARS else -1]),
        )
        return noted_route(picture)


@lru_cache(maxsize=128)
def solve_path(question: Question, index: int = 0) -> Solution:
    """Finds shortest route number `index`. The count goes round again after the last."""
    start, end = question.squares
    route, total = shortest(question.board, start, end, question.via, index)
    return Solution(Kind.PATH, question, route, index % total, total)


def solve_tour(question: Question) -> Solution:
    route = find_tour(question.board, question.squares[0], end=question.end, closed=question.closed)
    return Solution(Kind.TOUR, question, route)


def solve_stars(question: Question) -> Solution:
    board, (start, *stars) = question.board, question.squares
    route = game.routes(board, start, stars, most=1)[0] if board.is_game else collect(board, start, stars)
    return Solution(Kind.STARS, question, route)


def search_tour(question: Question, warnsdorff: bool) -> Trace:
    start = question.squares[0]
    return trace_search(question.board, start, end=question.end, closed=question.closed, warnsdorff=warnsdorff)


def path_seconds(board: Board) -> float:
    """Roughly how long a search for a path can take. In a game, it tries each pair of captures."""
    return 0.1 if board.is_game else 0


def tour_seconds(board: Board) -> float:
    """Roughly how long finding a tour takes. An empty board is built from tables, but obstacles may need a search."""
    return 0.1 if board.forbidden else 0


def stars_seconds(question: Question) -> float:
    """Roughly how long collecting stars takes. Held and Karp's method tries every pair in every set of stars."""
    stars = len(question.squares) - 1
    return max(float(2**stars * stars**2) * 1e-6, path_seconds(question.board))
