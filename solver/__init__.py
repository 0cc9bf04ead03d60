"""Knight's routes and tours on any rectangular board."""

from solver.board import Board, Route, Square
from solver.pieces import Piece

__all__ = ["Board", "Piece", "Route", "Square"]
