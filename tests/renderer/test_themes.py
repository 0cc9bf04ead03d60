from itertools import pairwise

import pytest

from renderer import Theme
from renderer.themes import COLOURS

pytestmark = pytest.mark.parametrize("colours", COLOURS.values(), ids=list(Theme))


def luminance(colour):
    """As WCAG defines it."""
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (c / 255 for c in colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def test_digits_and_coordinates_have_enough_contrast(colours):
    for background in (*colours.ramp, colours.hint, colours.blue, colours.ink):
        assert contrast(colours.paper, background) >= 4.5
    assert contrast(colours.coordinates, colours.frame) >= 4.5


def test_the_ramp_grows_lighter_at_every_step_and_never_leaps(colours):
    lightness = [116 * luminance(colour) ** (1 / 3) - 16 for colour in colours.ramp]
    steps = [after - before for before, after in pairwise(lightness)]
    assert min(steps) > 0
    assert max(steps) < 3
    assert sum(steps) > 25


def test_light_and_dark_squares_differ_clearly(colours):
    assert luminance(colours.light_square) > luminance(colours.dark_square)
    assert contrast(colours.light_square, colours.dark_square) > 1.7


def test_a_tour_stands_out_from_its_squares_and_its_halves_from_each_other(colours):
    assert min(contrast(line, square) for line in colours.stops for square in colours.soft_squares) >= 3
    assert luminance(colours.soft_squares[0]) < luminance(colours.soft_squares[1])
    assert contrast(*colours.halves) > 2


def test_the_palette_fills_a_gif_table_but_leaves_its_last_index(colours):
    assert 128 < len(colours.palette) <= 255
