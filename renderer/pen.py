"""Shapes, text and lines as stamps. Lengths are in cells, so that a mark looks alike on every board."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

from renderer import masks
from renderer.cache import ByteCache
from renderer.layout import Layout, Point
from renderer.lettering import lettering
from renderer.outlines import DISC
from renderer.stamps import Sprite, Stamp, fuse
from renderer.themes import Colour, Colours
from solver import Square

Details = TypeVarTuple("Details")

_cached_mark: ByteCache[Sprite] = ByteCache(7_000_000, Sprite.weight)
"""Every worker process has its own, so it is sized for one picture: the largest needs 5.3 MB."""


class Pen:
    def __init__(self, layout: Layout, colours: Colours) -> None:
        self.layout = layout
        self.colours = colours
        self._cell = layout.cell
        self._centres = layout.centres()

    @classmethod
    def without_board(cls, cell: int, colours: Colours) -> "Pen":
        """A pen for marks that stand on no board, as large as on a square of this many pixels."""
        return cls(Layout(files=1, ranks=1, cell=cell, margin=0), colours)

    def centre(self, square: Square) -> Point:
        """Raises ValueError for a square off the board."""
        if square not in self._centres:
            raise ValueError(f"{square!r} is not a square of the {self.layout.files}x{self.layout.ranks} board")
        return self._centres[square]

    def beside(self, at: Point, right: float, down: float) -> Point:
        return at[0] + round(right * self._cell), at[1] + round(down * self._cell)

    def fill(self, outline: str, at: Point, size: float, colour: Colour, grow: float = 0) -> Stamp:
        return Stamp(masks.solid(outline, size * self._cell, grow * self._cell), colour, at)

    def trace(self, outline: str, at: Point, size: float, colour: Colour, width: float) -> Stamp:
        return Stamp(masks.traced(outline, size * self._cell, width * self._cell), colour, at)

    def write(self, text: str, at: Point, size: float, colour: Colour, room: float) -> Stamp:
        return Stamp(lettering(text, size * self._cell, room * self._cell), colour, at)

    def danger(self, at: Point) -> Stamp:
        return Stamp(masks.danger(self._cell), self.colours.danger, at)

    def line(
        self, start: Point, end: Point, colour: Colour, width: float, gaps: tuple[float, float], head: float
    ) -> Stamp:
        """A line or arrow with these gaps at its ends. Only for a knight's move: each length is a mask of its own."""
        span = _span(start, end)
        forward = span / abs(span) * self._cell
        mask = masks.arrow(forward * gaps[0], span - forward * gaps[1], width * self._cell, head * self._cell)
        return Stamp(mask, colour, start)

    def bent_line(
        self, start: Point, end: Point, colour: Colour, width: float, gaps: tuple[float, float], head: float
    ) -> list[Stamp]:
        """A knight's move as the letter L: two squares straight, then one to the side."""
        span = _span(start, end)
        bend = (end[0], start[1]) if abs(span.real) > abs(span.imag) else (start[0], end[1])
        return [
            self.line(start, bend, colour, width, (gaps[0], -width / 2), head=0),
            self.line(bend, end, colour, width, (0, gaps[1]), head),
        ]

    def pointer(self, start: Point, towards: Point, colour: Colour, reach: float, head: float) -> Stamp:
        """A short arrow that ends this far from its start."""
        span = _span(start, towards)
        tip = span / abs(span) * self._cell * reach
        return Stamp(masks.arrow(tip / 2, tip, head * self._cell / 3, head * self._cell), colour, start)

    def dots(self, start: Point, end: Point, colour: Colour, size: float = 0.11, clear: float = 0.35) -> list[Stamp]:
        """A dotted line of any length, which stays clear of the middles of its two squares."""
        length = abs(_span(start, end)) / self._cell
        count = round(length / size / 1.7)
        shares = (dot / count for dot in range(count) if clear < length * dot / count < length - clear)
        return [self.fill(DISC, between(start, end, share), size, colour) for share in shares]


def fused(mark: Callable[[Pen, Point, *Details], list[Stamp]]) -> Callable[[Pen, Point, *Details], list[Stamp]]:
    """Keeps a mark of several layers as one image, which is three times quicker to press."""

    @_cached_mark
    def sprite(cell: int, colours: Colours, details: tuple[*Details]) -> Sprite:
        return fuse(mark(Pen.without_board(cell, colours), (0, 0), *details))

    @wraps(mark)
    def stamps(pen: Pen, at: Point, /, *details: *Details) -> list[Stamp]:
        return [Stamp(sprite(pen.layout.cell, pen.colours, details), None, at)]

    return stamps


def between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def _span(start: Point, end: Point) -> complex:
    return complex(*end) - complex(*start)
