"""Puzzles: set by a coach, by a schedule or for practice, solved in private, and scored for the group."""
