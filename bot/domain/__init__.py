"""Questions, solutions, marking and the rules of puzzles. No typed text, no SQL and no sentences."""
