"""A question together with its route, as the chat and the command line both show it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from bot.domain.marking import is_ring, shortest
from bot.domain.notes import noted_route
from bot.domain.questions import Question
from renderer import RoutePicture
from solver import Board, Route, all_tours, game, magic_tours, symmetric_tours
from solver.stars import collect
from solver.tours.magic import is_magic
from solver.tours.symmetric import has_symmetric_tours, is_symmetric
from solver.trace import Trace, trace_search

MOST_TOURS = 1000
"""After so many, the tours begin again: each is found by going through all the earlier ones."""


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
    """How many routes there are. For a tour it is 0 unless they have run out."""
    hides_numbers: bool = False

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
            hides_numbers=self.hides_numbers,
            step=step,
            goal=self.route[-1],
            stars=frozenset(self.question.stops[1 : None if self.kind is Kind.STARS else -1]),
        )
        return noted_route(with_pattern(picture) if picture.tour else picture)


def with_pattern(picture: RoutePicture) -> RoutePicture:
    """The picture of a whole tour, which shows it if the tour is symmetric or magic."""
    has_halves, has_sums = is_symmetric(picture.board, picture.route), is_magic(picture.board, picture.route)
    return replace(picture, closed=picture.closed or has_halves, shows_halves=has_halves, shows_sums=has_sums)


@lru_cache(maxsize=128)
def solve_path(question: Question, index: int = 0) -> Solution:
    """Finds shortest route number `index`. The count goes round again after the last."""
    start, end = question.squares
    route, total = shortest(question.board, start, end, question.via, index)
    return Solution(Kind.PATH, question, route, index % total, total)


def is_on_offer(question: Question) -> bool:
    """False if the question asks for a symmetric or magic tour where we make none."""
    is_even = question.end is None and has_symmetric_tours(question.board)
    if question.magic:
        return is_even and question.board.is_chessboard and not question.closed
    return is_even or not question.symmetric


def solve_tour(question: Question, looks_ahead: bool = False) -> Solution:
    """Finds the tour with the question's index. The count goes round again after the last.

    With `looks_ahead`, it also learns whether the first tour is the only one.
    """
    index = question.index % MOST_TOURS
    wanted = max(index + 1, 1 + looks_ahead)
    tours = list(islice(_tours(question), wanted))
    index, total = index % len(tours), len(tours) if len(tours) < wanted else 0
    return Solution(Kind.TOUR, replace(question, index=index), tours[index], total=total)


def _tours(question: Question) -> Iterator[Route]:
    """The tours that answer the question. The symmetric ones come first, wherever they are on offer."""
    board, start = question.board, question.squares[0]
    others = all_tours(board, start, question.end, question.closed)
    if question.magic:
        yield from magic_tours(start)
    elif is_on_offer(replace(question, symmetric=True)):
        yield from symmetric_tours(board, start)
        yield from () if question.symmetric else (tour for tour in others if not is_symmetric(board, tour))
    else:
        yield from others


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


def tour_seconds(question: Question) -> float:
    """Roughly how long finding a tour takes. Obstacles may need a search, and a later tour needs the earlier ones."""
    return 0.1 + question.index % MOST_TOURS / 1000 if question.board.forbidden or question.index else 0


def stars_seconds(question: Question) -> float:
    """Roughly how long collecting stars takes. Held and Karp's method tries every pair in every set of stars."""
    stars = len(question.squares) - 1
    return max(float(2**stars * stars**2) * 1e-6, path_seconds(question.board))
