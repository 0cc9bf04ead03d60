"""A picture is a list of stamps: small cached images, pressed one over another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from renderer.layout import Point
from renderer.themes import Colour

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""

_PART_OVERHEAD = 1500
"""Bytes for the objects around an image's pixels."""


@dataclass(frozen=True, eq=False, slots=True)
class Sprite:
    """A grey mask or a finished RGBA image. Its boxes lie around the point that it is stamped at."""

    box: Box
    parts: tuple[tuple[Image.Image, Box], ...]

    @classmethod
    def whole(cls, image: Image.Image, box: Box) -> "Sprite":
        return cls(box, ((image, box),))

    def weight(self) -> int:
        return sum(image.width * image.height * len(image.mode) + _PART_OVERHEAD for image, _ in self.parts)


class Stamp(NamedTuple):
    sprite: Sprite
    colour: Colour | None
    """Fills a mask. A finished image has none."""
    at: Point


def bounds(stamps: Iterable[Stamp]) -> Box:
    """The box around these stamps; one pixel if there are none."""
    boxes = [_moved(sprite.box, *at) for sprite, _, at in stamps] or [(0, 0, 1, 1)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def press(stamps: Iterable[Stamp], patch: Image.Image, box: Box) -> None:
    """Presses the stamps, in order, onto an RGB patch that shows this box of the picture."""
    left, top, right, bottom = box
    for sprite, colour, (x, y) in stamps:
        x0, y0, x1, y1 = sprite.box
        if left - x1 < x < right - x0 and top - y1 < y < bottom - y0:
            for image, place in sprite.parts:
                patch.paste(colour or image, _moved(place, x - left, y - top), image)


def fuse(stamps: Sequence[Stamp]) -> Sprite:
    """One finished image in place of several stamps around the origin."""
    left, top, right, bottom = box = bounds(stamps)
    fused = Image.new("RGBA", (right - left, bottom - top))
    for sprite, colour, (x, y) in stamps:
        for mask, place in sprite.parts:
            layer = Image.new("RGB", mask.size, colour)
            layer.putalpha(mask)
            fused.alpha_composite(layer, _moved(place, x - left, y - top)[:2])
    return Sprite.whole(fused, box)


def _moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down
