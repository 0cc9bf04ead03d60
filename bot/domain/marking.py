"""Marking a route that a person made, by the rules and never against a stored answer."""

from dataclasses import dataclass
from enum import StrEnum

from bot.domain.questions import Question
from solver import Board, Route, Square, shortest_path
from solver.ends import tour_length


class Fault(StrEnum):
    NOT_A_JUMP = "not-a-jump"
    WALL = "wall"
    PIECE = "piece"
    ATTACKED = "attacked"
    VISITED = "visited"
    AFTER_CAPTURE = "after-capture"


@dataclass(frozen=True)
class WrongMove:
    fault: Fault
    before: Route
    """The legal moves that led up to it."""
    square: Square


@dataclass(frozen=True)
class Verdict:
    """On a route that is a question of its own, and no answer to a puzzle."""

    board: Board
    route: Route
    """A tour that came home does not repeat its start."""
    wrong_move: WrongMove | None
    is_tour: bool = False
    fewest: int = 0
    """For a legal path: the moves of the shortest."""
    missing: tuple[Square, ...] = ()
    must_close: bool = False

    @property
    def closes(self) -> bool:
        return len(self.route) > 2 and self.route[0] in self.board.moves(self.route[-1])

    @property
    def moves(self) -> int:
        """A tour that closes counts its move home."""
        return len(self.route) - 1 + (self.is_tour and self.closes)

    @property
    def is_right(self) -> bool:
        if self.wrong_move:
            return False
        if self.is_tour:
            return not self.missing and (self.closes or not self.must_close)
        return len(self.route) - 1 == self.fewest


def first_wrong_move(board: Board, route: Route, *, once_each: bool = False) -> WrongMove | None:
    for place, square in enumerate(route[1:], 1):
        faults = {
            Fault.AFTER_CAPTURE: route[place - 1] == board.prey,
            Fault.NOT_A_JUMP: square not in board.jumps(route[place - 1]),
            Fault.WALL: square in board.walls,
            Fault.PIECE: square in board.occupied and square != board.prey,
            Fault.ATTACKED: square in board.attackers,
            Fault.VISITED: once_each and square in route[:place],
        }
        for fault, applies in faults.items():
            if applies:
                return WrongMove(fault, route[:place], square)
    return None


def is_meant_as_tour(question: Question) -> bool:
    """It is called one, or it covers most of its board and is no shortest path through a maze."""
    board, route = question.board, question.squares
    if question.is_tour or question.closed:
        return True
    if len(set(route)) == tour_length(board, route[0]) > 2:
        return True
    covers_most = 2 * len(set(route)) > tour_length(board, route[0]) and len(route) > 5
    return covers_most and (bool(first_wrong_move(board, route)) or len(route) - 1 > _fewest(board, route))


def judge(question: Question) -> Verdict:
    board, route = question.board, question.squares
    if not is_meant_as_tour(question):
        wrong_move = first_wrong_move(board, route)
        return Verdict(board, route, wrong_move, fewest=0 if wrong_move else _fewest(board, route))
    missing = tuple(sorted(set(range(board.area)) - board.forbidden - set(route)))
    came_home = route[0] == route[-1] and (question.closed or not missing)
    squares = route[:-1] if came_home else route
    wrong_move = first_wrong_move(board, squares, once_each=True) or first_wrong_move(board, route)
    return Verdict(board, squares, wrong_move, is_tour=True, missing=missing, must_close=question.closed)


def _fewest(board: Board, route: Route) -> int:
    return len(shortest_path(board, route[0], route[-1])) - 1
