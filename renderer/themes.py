"""The colours of each theme, and the fixed palette that holds them and their blends."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from renderer.scenes import Theme

Colour = tuple[int, int, int]
RAMP_STEPS = 25


def blend(first: Colour, second: Colour, share: float) -> Colour:
    """The colour this share of the way from the first to the second."""
    # Pillow ignores the two lowest bits when it matches a palette, so only multiples of four match exactly.
    red, green, blue = (round((a + (b - a) * share) / 4) * 4 for a, b in zip(first, second, strict=True))
    return red, green, blue


WHITE: Colour = (252, 252, 252)
BLACK: Colour = (24, 24, 28)
SHADE: Colour = blend(WHITE, BLACK, 1 / 6)
GOLD: Colour = (252, 200, 40)
RED: Colour = (212, 28, 36)
GREEN: Colour = (12, 124, 92)


@dataclass(frozen=True, eq=False)
class Colours:
    frame: Colour
    coordinates: Colour
    light_square: Colour
    dark_square: Colour
    paper: Colour
    """Digits on the ramp's colours, and rims."""
    ink: Colour
    """Digits on paper."""
    brick: Colour
    mortar: Colour
    piece_rim: Colour
    danger: Colour
    hint: Colour
    """Where the knight may go."""
    blue: Colour
    """The first mover in a duel."""
    stops: tuple[Colour, ...]
    """The colours that a route runs through, each lighter than the last."""
    halves: tuple[Colour, Colour]
    """Two of the stops, for the halves of a symmetric tour."""
    soft_squares: tuple[Colour, Colour]
    """A dark and a light square under a tour, where a strong chequer would fight with the line."""
    threat: Colour
    """Under a piece that would take the knight."""
    moved: tuple[Colour, Colour]
    """A light and a dark square of the last move."""

    @cached_property
    def ramp(self) -> tuple[Colour, ...]:
        spans = len(self.stops) - 1
        places = (divmod(step * spans / (RAMP_STEPS - 1), 1) for step in range(RAMP_STEPS - 1))
        return (*(blend(self.stops[int(n)], self.stops[int(n) + 1], share) for n, share in places), self.stops[-1])

    def along(self, index: int, count: int) -> Colour:
        """The colour of one of `count` things in a row, counted from 0."""
        return self.ramp[round(max(index, 0) * (RAMP_STEPS - 1) / max(count - 1, 1))]

    @cached_property
    def palette(self) -> tuple[Colour, ...]:
        """At most 255 colours: a GIF needs one more index for "unchanged"."""
        blends = (blend(a, b, step / steps) for a, b, steps in self._edges() for step in range(steps + 1))
        return tuple(dict.fromkeys((*self.ramp, *blends, self.threat, *self.moved, *self.soft_squares)))

    def _edges(self) -> Iterator[tuple[Colour, Colour, int]]:
        """Colours that meet, and in how many steps one fades into the other. Rarer pairs borrow the nearest blend."""
        yield from ((self.frame, self.coordinates, 2), (WHITE, BLACK, 6), (self.brick, self.mortar, 2))
        yield from ((GOLD, BLACK, 2), (GREEN, WHITE, 4), (GREEN, BLACK, 2), (RED, WHITE, 4), (self.paper, self.ink, 2))
        yield from ((self.hint, self.paper, 4), (self.blue, self.paper, 2))
        for square in (self.light_square, self.dark_square):
            yield from ((square, self.danger, 8), (square, self.hint, 2), (square, BLACK, 4), (square, WHITE, 2))
        for colour in self.ramp:
            yield from ((colour, self.paper, 2), (colour, self.light_square, 2), (colour, self.dark_square, 2))


COLOURS = {
    Theme.LIGHT: Colours(
        frame=(56, 40, 32),
        coordinates=(244, 232, 204),
        light_square=(244, 232, 204),
        dark_square=(208, 172, 128),
        paper=WHITE,
        ink=BLACK,
        brick=(92, 92, 100),
        mortar=(176, 176, 176),
        piece_rim=WHITE,
        danger=RED,
        hint=GREEN,
        blue=(20, 92, 212),
        stops=((20, 32, 104), (84, 32, 156), (156, 32, 132), (196, 44, 76), (196, 76, 0)),
        halves=((20, 32, 104), (196, 76, 0)),
        soft_squares=((228, 208, 172), (244, 232, 204)),
        threat=(236, 132, 116),
        moved=((228, 224, 124), (196, 184, 76)),
    ),
    Theme.DARK: Colours(
        frame=(20, 24, 36),
        coordinates=(196, 204, 224),
        light_square=(76, 88, 116),
        dark_square=(44, 52, 76),
        paper=BLACK,
        ink=WHITE,
        brick=(140, 140, 148),
        mortar=(60, 60, 64),
        piece_rim=SHADE,
        danger=(252, 104, 104),
        hint=(88, 220, 164),
        blue=(84, 168, 252),
        stops=((156, 120, 252), (84, 168, 252), (60, 204, 204), (156, 228, 116), (252, 236, 92)),
        halves=((84, 168, 252), (252, 236, 92)),
        soft_squares=((44, 52, 76), (56, 64, 92)),
        threat=(168, 68, 80),
        moved=((124, 144, 96), (92, 116, 68)),
    ),
}
