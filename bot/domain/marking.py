"""Marking a route that a person made, by the rules and never against a stored answer."""

from dataclasses import dataclass
from enum import StrEnum

from solver import Board, Route, Square, shortest_path
from solver.ends import tour_length


class Fault(StrEnum):
    NOT_A_JUMP = "not-a-jump"
    WALL = "wall"
    PIECE = "piece"
    ATTACKED = "attacked"
    VISITED = "visited"


@dataclass(frozen=True)
class WrongMove:
    fault: Fault
    before: Route
    """The legal moves that led up to it."""
    square: Square


class Grade(StrEnum):
    SHORTEST = "shortest"
    LONGER = "longer"
    OPEN_TOUR = "open-tour"
    CLOSED_TOUR = "closed-tour"


def first_wrong_move(board: Board, route: Route, *, once_each: bool = False) -> WrongMove | None:
    for place, square in enumerate(route[1:], 1):
        faults = {
            Fault.NOT_A_JUMP: square not in board.jumps(route[place - 1]),
            Fault.WALL: square in board.walls,
            Fault.PIECE: square in board.occupied,
            Fault.ATTACKED: square in board.attackers,
            Fault.VISITED: once_each and square in route[:place],
        }
        for fault, applies in faults.items():
            if applies:
                return WrongMove(fault, route[:place], square)
    return None


def grade(board: Board, route: Route) -> Grade:
    """The grade of a route that has no wrong move. A closed tour may or may not repeat its start."""
    start, end = route[0], route[-1]
    squares = route[:-1] if start == end else route
    if len(set(squares)) == len(squares) == tour_length(board, start) > 2:
        return Grade.CLOSED_TOUR if start in board.moves(squares[-1]) else Grade.OPEN_TOUR
    return Grade.SHORTEST if len(route) == len(shortest_path(board, start, end)) else Grade.LONGER
