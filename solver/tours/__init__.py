"""Knight's tours. `method` says how the stages fit together, and docs/how-it-works.md explains each."""

from solver.tours.magic import magic_tours
from solver.tours.method import find_tour
from solver.tours.others import all_tours
from solver.tours.symmetric import symmetric_tours

__all__ = ["all_tours", "find_tour", "magic_tours", "symmetric_tours"]
