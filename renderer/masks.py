"""Smooth grey shapes, each drawn once at four times its size and then kept. Lengths are in pixels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from renderer.cache import ByteCache
from renderer.outlines import Stroke, strokes

_SCALE = 4
_ENTRY_OVERHEAD = 1500
"""Bytes for the objects around one mask's pixels."""


@dataclass(frozen=True, eq=False, slots=True)
class Mask:
    image: Image.Image
    box: tuple[int, int, int, int]
    """Where the image lies around the point that it is stamped at."""


cached_mask: ByteCache[Mask] = ByteCache(
    16_000_000, lambda mask: mask.image.width * mask.image.height + _ENTRY_OVERHEAD
)


@cached_mask
def solid(outline: str, size: float, grow: float) -> Mask:
    """The inside of an outline, grown by this much all round."""
    shape = [[point * size for point in stroke] for stroke in strokes(outline)]
    return _rasterise(areas=shape, lines=shape if grow else [], width=2 * grow)


@cached_mask
def traced(outline: str, size: float, width: float) -> Mask:
    """The outline itself, in a round pen."""
    return _rasterise(areas=[], lines=[[point * size for point in stroke] for stroke in strokes(outline)], width=width)


@cached_mask
def arrow(start: complex, end: complex, width: float, head: float) -> Mask:
    """A line whose head, if it has a length, points at the end."""
    forward = (end - start) / abs(end - start)
    neck, side = end - forward * head, forward * 1j
    shaft = [start + side * width / 2, neck + side * width / 2, neck - side * width / 2, start - side * width / 2]
    barb = neck - forward * head * 0.2
    return _rasterise(
        areas=[shaft, [end, barb + side * head * 0.55, neck, barb - side * head * 0.55]], lines=[], width=0
    )


@cached_mask
def hatching(cell: int) -> Mask:
    """A tinted square with slanting stripes that carry on into its neighbours."""
    side = cell * _SCALE
    image = Image.new("L", (side, side), 255 // 6)
    for stripe in range(9):
        reach = stripe * side / 4
        ImageDraw.Draw(image).line((reach + side, -side, -side, reach + side), fill=255 // 2, width=side // 22)
    return Mask(image.reduce(_SCALE), (-cell // 2, -cell // 2, cell // 2, cell // 2))


def _rasterise(areas: Sequence[Stroke], lines: Sequence[Stroke], width: float) -> Mask:
    points = [point for stroke in (*areas, *lines) for point in stroke]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    left, top = math.floor(min(xs) - width / 2), math.floor(min(ys) - width / 2)
    right, bottom = math.ceil(max(xs) + width / 2), math.ceil(max(ys) + width / 2)
    image = Image.new("L", ((right - left) * _SCALE, (bottom - top) * _SCALE))
    draw = ImageDraw.Draw(image)

    def enlarged(stroke: Stroke) -> list[tuple[float, float]]:
        return [((point.real - left) * _SCALE, (point.imag - top) * _SCALE) for point in stroke]

    for area in areas:
        draw.polygon(enlarged(area), fill=255)
    for line in map(enlarged, lines):
        draw.line(line, fill=255, width=round(width * _SCALE))
        for joint in line:
            draw.circle(joint, max(width * _SCALE - 1, 0) / 2, fill=255)
    return Mask(image.reduce(_SCALE), (left, top, right, bottom))
