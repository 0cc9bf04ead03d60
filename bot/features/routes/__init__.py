"""Questions about a board: routes, tours, waves, searches, verdicts and olympiad files."""
