"""The empty board, and the pressing of stamps onto it."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from PIL import Image

from renderer.cache import ByteCache
from renderer.layout import Chequer, Layout, Point
from renderer.lettering import lettering
from renderer.scenes import Theme
from renderer.stamps import Box, Stamp, bounds, press
from renderer.themes import COLOURS, Colour
from solver.board import file_name

_STRIP = 280
"""Rows painted at a time. A whole picture in RGB is 6 MB, which every thread's allocator would hold on to."""

_cached_board: ByteCache[Image.Image] = ByteCache(8_000_000, lambda image: image.width * image.height)


class Canvas:
    """A paletted image that begins as the empty board."""

    def __init__(self, layout: Layout, theme: Theme) -> None:
        self._theme = theme
        self._empty = _empty_board(layout, theme)
        self.image = self._empty.copy()

    def repaint(self, box: Box, stamps: Sequence[Stamp]) -> None:
        """Makes this box show the empty board under these stamps, the last on top."""
        left, top, right, bottom = box
        for y in range(top, bottom, _STRIP):
            strip = (left, y, right, min(y + _STRIP, bottom))
            self.image.paste(_pressed(self._empty, strip, stamps, self._theme), strip)


def _pressed(background: Image.Image, box: Box, stamps: Sequence[Stamp], theme: Theme) -> Image.Image:
    patch = background.crop(box).convert("RGB")
    press(stamps, patch, box)
    return patch.quantize(palette=_palette(theme), dither=Image.Dither.NONE)


@cache
def _palette(theme: Theme) -> Image.Image:
    """An image that holds the theme's palette. Pillow keeps its table of nearest colours with it."""
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(chain.from_iterable(COLOURS[theme].palette)))
    image.load()
    return image


@_cached_board
def _empty_board(layout: Layout, theme: Theme) -> Image.Image:
    colours, cell = COLOURS[theme], layout.cell
    index = colours.palette.index
    image = Image.new("P", layout.size, index(colours.frame))
    image.putpalette(bytes(chain.from_iterable(colours.palette)))
    dark, light = {
        Chequer.STRONG: (colours.dark_square, colours.light_square),
        Chequer.SOFT: colours.soft_squares,
        Chequer.NONE: (colours.paper, colours.paper),
    }[layout.chequer]
    shades = index(dark), index(light)
    for square, centre in layout.centres().items():
        x, y = (middle - cell // 2 for middle in centre)
        image.paste(shades[sum(divmod(square, layout.files)) % 2], (x, y, x + cell, y + cell))
    for edge in _coordinates(layout, colours.coordinates):
        image.paste(_pressed(image, bounds(edge), edge, theme), bounds(edge))
    return image


def _coordinates(layout: Layout, colour: Colour) -> list[list[Stamp]]:
    """The letters or numbers of each of the four edges."""
    cell, gap, size = layout.cell, layout.margin // 2, min(layout.margin, layout.cell, 44)
    left, top = layout.corner
    right, bottom = left + layout.files * cell, top + layout.ranks * cell

    def label(text: str, at: Point) -> Stamp:
        return Stamp(lettering(text, size * 0.72, size * 0.8), colour, at)

    centres = layout.centres()
    files = [(file_name(file), centres[file][0]) for file in range(layout.files)]
    ranks = [(str(rank + 1), centres[rank * layout.files][1]) for rank in range(layout.ranks)]
    return [
        *([label(text, (x, y)) for text, x in files] for y in (top - gap, bottom + gap)),
        *([label(text, (x, y)) for text, y in ranks] for x in (left - gap, right + gap)),
    ]
