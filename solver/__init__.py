"""Knight's routes and tours on any rectangular board."""

from solver import reasons
from solver.backtracking import Step, backtrack
from solver.board import Board, Route, Square
from solver.paths import shortest_path
from solver.pieces import Piece
from solver.reasons import NoRoute, Undecided
from solver.tours import all_tours, find_tour, magic_tours, symmetric_tours

__all__ = [
    "Board",
    "NoRoute",
    "Piece",
    "Route",
    "Square",
    "Step",
    "Undecided",
    "all_tours",
    "backtrack",
    "find_tour",
    "magic_tours",
    "reasons",
    "shortest_path",
    "symmetric_tours",
]
