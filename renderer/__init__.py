"""Scenes in, image bytes out. Internal.

A scene becomes a list of stamps. They are pressed onto a cached empty board, and only the box that they touch is
matched to the theme's fixed palette.
"""

from renderer.drawing import draw, drawing_seconds
from renderer.layout import is_crowded
from renderer.scenes import (
    Animation,
    DuelPicture,
    Gallery,
    MovesPicture,
    Notes,
    PairingPicture,
    PositionPicture,
    ProgressCard,
    ProofPicture,
    RouteAnimation,
    RoutePicture,
    Scene,
    SearchAnimation,
    Sheet,
    SheetPuzzle,
    Standings,
    TermTable,
    Theme,
    WavePicture,
)

__all__ = [
    "Animation",
    "DuelPicture",
    "Gallery",
    "MovesPicture",
    "Notes",
    "PairingPicture",
    "PositionPicture",
    "ProgressCard",
    "ProofPicture",
    "RouteAnimation",
    "RoutePicture",
    "Scene",
    "SearchAnimation",
    "Sheet",
    "SheetPuzzle",
    "Standings",
    "TermTable",
    "Theme",
    "WavePicture",
    "draw",
    "drawing_seconds",
    "is_crowded",
]
