"""Decoding images and finding their squares."""

from io import BytesIO

from PIL import Image, ImageChops, ImageSequence

from renderer import Theme, draw
from renderer.drawing import layout_of
from renderer.layout import Layout
from renderer.themes import COLOURS
from solver import find_tour
from tests.support.checker import check_tour

LIGHT = COLOURS[Theme.LIGHT]


def squares(board, names):
    return tuple(map(board.square, names.split()))


def tour_of(board, start, closed=False):
    route = find_tour(board, board.square(start), closed=closed)
    check_tour([board.name(square) for square in route], start, board.files, board.ranks, closed=closed)
    return route


class View:
    """A decoded picture or frame."""

    def __init__(self, image, layout):
        self.image, self.layout = image.convert("RGB"), layout

    @classmethod
    def of(cls, picture, theme=Theme.LIGHT):
        return cls(Image.open(BytesIO(draw(picture, theme))), layout_of(picture))

    def part(self, square, share=1.0, right=0.0, down=0.0):
        """This share of a square's side, around a point given in cells from its centre."""
        layout, cell = self.layout, self.layout.cell
        rank, file = divmod(square, layout.files)
        x = (self.image.width - layout.files * cell) / 2 + (file + 0.5 + right) * cell
        y = (self.image.height + layout.ranks * cell) / 2 - (rank + 0.5 - down) * cell
        reach = max(share * cell / 2, 1)
        return self.image.crop((round(x - reach), round(y - reach), round(x + reach), round(y + reach)))

    def colours(self, square, share=0.5, right=0.0, down=0.0):
        """The commonest first."""
        counts = self.part(square, share, right, down).getcolors()
        return [colour for _, colour in sorted(counts, reverse=True)]

    def changed(self, other, share=0.4):
        """The squares whose middles differ. Lines that only pass by stay out of the middle."""
        every = range(self.layout.files * self.layout.ranks)
        return {square for square in every if not same(self.part(square, share), other.part(square, share))}


def same(first, second):
    return first.size == second.size and ImageChops.difference(first, second).getbbox() is None


def frames(gif, board):
    """Each picture, with the milliseconds for which its frames last."""
    layout = Layout.of_animation(board)
    runs = []
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        assert frame.disposal_method <= 1  # Each frame stays under the next, so only its own box can have changed.
        box = frame.dispose_extent
        if not (runs and same(runs[-1][0].image.crop(box), frame.crop(box).convert("RGB"))):
            runs.append([View(frame, layout), 0])
        runs[-1][1] += frame.info["duration"]
    return runs


def held(timed_views):
    """Runs of equal views, each as one view with their whole time."""
    runs = []
    for view, time in timed_views:
        if runs and same(runs[-1][0].image, view.image):
            time += runs.pop()[1]
        runs.append((view, time))
    return runs
