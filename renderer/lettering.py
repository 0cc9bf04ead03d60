"""Numbers and square names as masks, scaled down from large glyphs."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from string import ascii_uppercase, digits

from PIL import Image, ImageDraw, ImageFont

from renderer.masks import cached_mask
from renderer.stamps import Sprite

_GLYPH_SIZE = 96
_GLYPH_HEIGHT = 88
_BASELINE = 78
"""Puts the middle of a digit in the middle of the glyph's height."""


@cached_mask
def lettering(text: str, size: float, room: float) -> Sprite:
    """Centred text of this font size, or as much narrower and smaller as it takes to fit the room."""
    scale = size / _GLYPH_SIZE
    line = _line(text, condensed=False)
    if line.width * scale > room:
        line = _line(text, condensed=True)
        scale = min(scale, 1.12 * room / line.width)
    # Even sides keep the middle on the stamped point.
    half_width, half_height = round(min(line.width * scale, room) / 2), round(line.height * scale / 2)
    image = line.resize((2 * half_width, 2 * half_height), Image.Resampling.HAMMING)
    return Sprite.whole(image, (-half_width, -half_height, half_width, half_height))


def _line(text: str, condensed: bool) -> Image.Image:
    glyphs = [_glyphs(condensed)[character] for character in text]
    line = Image.new("L", (sum(glyph.width for glyph in glyphs), _GLYPH_HEIGHT))
    left = 0
    for glyph in glyphs:
        line.paste(glyph, (left, 0))
        left += glyph.width
    return line


@cache
def _glyphs(condensed: bool) -> dict[str, Image.Image]:
    """The font lives only in this call, because threads must not share a FreeType face."""
    font_file = files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf"
    font = ImageFont.truetype(BytesIO(font_file.read_bytes()), _GLYPH_SIZE, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([700, 75 if condensed else 100])
    glyphs = {}
    for character in f"{digits}{ascii_uppercase}+":
        glyphs[character] = Image.new("L", (round(font.getlength(character)), _GLYPH_HEIGHT))
        ImageDraw.Draw(glyphs[character]).text((0, _BASELINE), character, fill=255, font=font, anchor="ls")
    return glyphs
