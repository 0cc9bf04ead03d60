"""The shapes of the pieces and signs.

An outline is written like an SVG path on a square of 100 by 100, y downwards: M starts a stroke, L draws lines and
C draws cubic curves.
"""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from solver import Piece

Stroke = list[complex]
_CURVE_STEPS = 14


def strokes(outline: str) -> Iterator[Stroke]:
    """The outline as runs of straight lines, on a square of side 1 around the origin."""
    for part in outline.split("M")[1:]:
        stroke: Stroke = []
        for command, text in re.findall(r"([LC])([^LC]+)", "L" + part):
            points = [complex(float(x) - 50, float(y) - 50) / 100 for x, y in re.findall(r"(\S+),(\S+)", text)]
            if command == "L":
                stroke += points
            else:
                for first in range(0, len(points), 3):
                    stroke += _curve(stroke[-1], *points[first : first + 3])
        yield stroke


def _curve(a: complex, b: complex, c: complex, d: complex) -> Stroke:
    times = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [(1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d for t in times]


def _round(x: float, y: float, *radii: float, corners: int = 48) -> str:
    """A regular figure with a corner at the top, whose corners take these radii in turn."""
    turns = ((math.tau * corner / corners, radii[corner % len(radii)]) for corner in (*range(corners), 0))
    return " M " + " ".join(f"{x + r * math.sin(angle):.2f},{y - r * math.cos(angle):.2f}" for angle, r in turns)


def _mirrored(outline: str) -> str:
    return re.sub(r"(\S+),", lambda x: f"{100 - float(x[1]):.2f},", outline)


def _symmetric(left_half: str) -> str:
    return f"{left_half} {_mirrored(left_half)}"


class Figure(NamedTuple):
    body: str
    lines: str
    """Drawn on the body in the opposite colour."""


_BASE = " M 22,91 L 22,87 C 22,83 25,80 30,80 L 70,80 C 75,80 78,83 78,87 L 78,91 22,91"
_BASE_LINE = " M 30,80 L 70,80"

KNIGHT = Figure(
    body="M 30,80 C 27,68 37,61 43,54 C 45,52 46,50 46,47 C 42,50 37,51 33,51 C 30,52 29,57 25,59 C 22,60 20,59 19,58 "
    "C 15,58 11,54 12,49 C 14,44 20,37 23,30 C 25,25 28,21 33,18 C 32,14 32,10 33,6 C 38,8 41,11 43,14 "
    "C 44,11 46,8 48,6 C 50,9 51,12 51,15 C 70,16 82,34 80,55 C 79,65 74,72 71,80 L 30,80" + _BASE,
    lines="M 46,47 C 50,44 52,40 51,35 M 19,58 L 24,52 M 17.5,48.5 L 18,47.5" + _BASE_LINE,
)
KNIGHT_EYE = "M 28,34 C 28.5,30 32,27 37,27.5 C 36,32 33,34 28,34"
KNIGHT_MANE = "M 51,15 C 70,16 82,34 80,55 C 79,65 74,72 71,80 L 61,80 C 65,70 70,62 70,51 C 70,37 63,25 49,22 L 51,15"
KNIGHT_LOCKS = "M 59,26 L 64,19 M 65,34 L 73,28 M 69,43 L 78,39 M 70,52 L 80,51 M 68,61 L 78,63 M 65,70 L 74,73"

PIECES = {
    Piece.KING: Figure(
        _symmetric(
            "M 50,80 L 30,80 28,68 C 20,60 12,54 13,44 C 14,31 31,28 41,38 C 40,32 43,27 47,26 "
            "L 47,19 40,19 40,13 47,13 47,6 50,6"
        )
        + _BASE,
        _symmetric("M 50,66 C 42,66 36,67 32,69 M 50,64 C 49,54 46,46 41,40") + _BASE_LINE,
    ),
    Piece.QUEEN: Figure(
        _symmetric("M 50,80 L 30,80 27,66 13,29 31,51 30,20 43,48 50,15" + _round(13, 28, 5) + _round(30, 18, 5))
        + _round(50, 13, 5)
        + _BASE,
        "M 31,68 C 42,64 58,64 69,68" + _BASE_LINE,
    ),
    Piece.ROOK: Figure(
        _symmetric("M 50,80 L 28,80 28,75 33,69 35,39 26,32 26,13 37,13 37,21 44.5,21 44.5,13 50,13") + _BASE,
        "M 37,38 L 63,38 M 36,69 L 64,69" + _BASE_LINE,
    ),
    Piece.BISHOP: Figure(
        _symmetric("M 50,80 L 33,80 38,66 C 22,54 30,34 50,18") + _round(50, 13, 6) + _BASE,
        "M 59,33 L 49,48 M 40,67 L 60,67" + _BASE_LINE,
    ),
    # It faces the other way from the white one.
    Piece.KNIGHT: Figure(
        _mirrored(KNIGHT.body), _mirrored(KNIGHT.lines + " M 31,32 L 34,30 M 55,23 C 72,30 76,52 66,72")
    ),
    Piece.PAWN: Figure(
        _symmetric("M 50,80 L 31,80 C 38,72 42,63 43,53 L 35,53 C 34,48 39,45 44,43 L 50,43")
        + _round(50, 32, 13)
        + _BASE,
        _BASE_LINE,
    ),
}

DISC = _round(50, 50, 50)
DIAMOND = _round(50, 50, 50, corners=4)
STAR = _round(50, 52, 50, 26, corners=10)
SQUARE = "M 0,0 L 100,0 100,100 0,100 0,0"
TILE = (
    "M 16,0 L 84,0 C 93,0 100,7 100,16 L 100,84 C 100,93 93,100 84,100 L 16,100 C 7,100 0,93 0,84 L 0,16 C 0,7 7,0 16,0"
)
DASH = "M 0,50 L 100,50"
CROSS = "M 0,0 L 100,100 M 100,0 L 0,100"
NO_ENTRY = DISC + " M 15,85 L 85,15"
TURN_BACK = "M 36,4 L 8,30 36,56 M 8,30 L 60,30 C 104,30 104,94 60,94 L 36,94"
SKIP = "M 10,22 L 50,50 10,78 10,22 M 52,22 L 92,50 52,78 52,22"
BRICKS = " ".join(
    f"M {left},{top} L {right},{top} {right},{top + 20} {left},{top + 20}"
    for top, joints in ((4, (4, 52, 100)), (28, (4, 28, 76, 100)), (52, (4, 52, 100)), (76, (4, 28, 76, 100)))
    for left, right in ((joints[n], joints[n + 1] - 4) for n in range(len(joints) - 1))
)
