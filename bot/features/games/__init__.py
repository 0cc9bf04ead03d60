"""Games to play: a tour by hand, the duel and the race."""
