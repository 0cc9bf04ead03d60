"""Knight's tours. `method` says how the stages fit together, and docs/how-it-works.md explains each."""

from solver.tours.method import find_tour

__all__ = ["find_tour"]
