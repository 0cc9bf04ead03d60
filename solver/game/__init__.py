"""The knight in a real game, on python-chess. It is slow to import, so import it only once a game is asked about."""
