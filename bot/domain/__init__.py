"""The rules of the club: making puzzles, marking routes, and when to post. No storage and no sentences."""
