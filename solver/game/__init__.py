"""The knight in a real game, on python-chess.

That library is slow to import, so the names here are loaded when first used: write `game.play(...)`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.game.search import reach, routes
    from solver.game.tactics import (
        Giveaway,
        Move,
        danger,
        fight,
        forked,
        giveaway,
        is_mated,
        mating_reply,
        moves,
        play,
        takes_next,
    )

__all__ = [
    "Giveaway",
    "Move",
    "danger",
    "fight",
    "forked",
    "giveaway",
    "is_mated",
    "mating_reply",
    "moves",
    "play",
    "reach",
    "routes",
    "takes_next",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("solver.game.search" if name in ("reach", "routes") else "solver.game.tactics"), name)
