"""The progress card: totals, a medal for each homework, and a board with a square for each lesson."""

from PIL import Image

from renderer import marks
from renderer.layout import Point
from renderer.lettering import lettering, writing
from renderer.outlines import DISC, SQUARE, STAR
from renderer.pen import Pen
from renderer.scenes import ProgressCard
from renderer.stamps import Stamp, press
from renderer.themes import GOLD, WHITE, Colours, blend

WIDTH = 1024
_MARGIN = 48
_HEADER = 212
_EMBLEM = 152
_TOTALS = 188
_MEDAL = 116
_BOTTOM = 1280
"""Telegram scales down a taller photo."""
_BOARD_WIDTH = 520
_LARGEST_CELL = 128
_FOOTER_LINE = 60
_STARS = (
    (),
    ((0, 0, 0.56),),
    ((-0.19, 0.15, 0.46), (0.19, -0.15, 0.46)),
    ((-0.22, 0.19, 0.42), (0.22, 0.19, 0.42), (0, -0.19, 0.44)),
)
"""For each number of stars, where they lie on a square and how large they are."""


def card_image(card: ProgressCard, colours: Colours) -> Image.Image:
    if any(stars not in range(len(_STARS)) for _, lessons in card.chapters for stars in lessons):
        raise ValueError(f"a lesson has from 0 to {len(_STARS) - 1} stars")
    medals = _HEADER + _TOTALS * bool(card.totals)
    board = medals + (_MEDAL + _MARGIN // 2) * bool(card.homework)
    below = len(card.footer) * _FOOTER_LINE + _MARGIN
    ranks = len(card.chapters)
    files = max([1, *(len(lessons) for _, lessons in card.chapters)])
    cell = min(_LARGEST_CELL, _BOARD_WIDTH // files, (_BOTTOM - board - below) // max(ranks, 1)) // 2 * 2
    footer = board + ranks * cell + _MARGIN // 2 * bool(ranks)
    size = WIDTH, footer + below - _MARGIN // 2

    stamps = _header(card.title, colours) + _totals(card) + _medals(card, Pen.without_board(_MEDAL, colours), medals)
    stamps += _board(card, Pen.without_board(cell, colours), files, board)
    for number, line in enumerate(card.footer):
        at = _MARGIN, footer + number * _FOOTER_LINE + _FOOTER_LINE // 2
        stamps.append(Stamp(writing(line, 46, WIDTH - 2 * _MARGIN), WHITE, at))
    image = Image.new("RGB", size, colours.frame)
    press(stamps, image, (0, 0, *size))
    return image


def _header(title: str, colours: Colours) -> list[Stamp]:
    pen, middle = Pen.without_board(_EMBLEM, colours), _HEADER // 2
    at, left = (_MARGIN + _EMBLEM // 2, middle), _MARGIN + _EMBLEM + 36
    return [
        pen.trace(DISC, at, 0.98, GOLD, 0.04),
        *marks.standing_knight(pen, at),
        Stamp(writing(title, 80, WIDTH - _MARGIN - left), WHITE, (left, middle)),
    ]


def _totals(card: ProgressCard) -> list[Stamp]:
    stamps: list[Stamp] = []
    for column, (count, label) in enumerate(card.totals):
        width = (WIDTH - 2 * _MARGIN) // len(card.totals)
        left = _MARGIN + column * width
        stamps.append(Stamp(writing(str(count), 104, width - 16), GOLD, (left, _HEADER + 52)))
        stamps.append(Stamp(writing(label, 36, width - 16), WHITE, (left, _HEADER + 130)))
    return stamps


def _medals(card: ProgressCard, pen: Pen, top: int) -> list[Stamp]:
    """A ring for each of the latest sets. It holds a star if the set is finished, or else the number solved."""
    stamps: list[Stamp] = []
    for place, (solved, size) in enumerate(card.homework[-((WIDTH - 2 * _MARGIN) // _MEDAL) :]):
        at = _MARGIN + place * _MEDAL + _MEDAL // 2, top + _MEDAL // 2
        stamps.append(pen.trace(DISC, at, 0.88, GOLD if solved == size else pen.colours.coordinates, 0.05))
        stamps += marks.star(pen, at, 0.68) if solved == size else [Stamp(lettering(str(solved), 60, 70), WHITE, at)]
    return stamps


def _board(card: ProgressCard, pen: Pen, files: int, top: int) -> list[Stamp]:
    """A row of squares for each chapter. Its name stands where a rank's number would, in gold once it is passed."""
    colours, cell = pen.colours, pen.layout.cell
    left = WIDTH - _MARGIN - files * cell
    stamps: list[Stamp] = []
    for row, (name, lessons) in enumerate(card.chapters):
        y = top + row * cell + cell // 2
        colour = GOLD if all(lessons) else colours.coordinates
        stamps.append(Stamp(writing(name, min(42, cell * 2 // 3), left - _MARGIN - 16), colour, (_MARGIN, y)))
        for file in range(files):
            at = left + file * cell + cell // 2, y
            shade = colours.dark_square if (len(card.chapters) - row + file) % 2 else colours.light_square
            if file >= len(lessons):
                stamps.append(pen.fill(SQUARE, at, 1, blend(shade, colours.frame, 0.85)))
            else:
                stamps += pen.fill(SQUARE, at, 1, shade), *_stars(pen, at, lessons[file])
    return stamps


def _stars(pen: Pen, at: Point, count: int) -> list[Stamp]:
    """The stars on a lesson's square. One that is not yet passed has the outline of a star."""
    if not count:
        return [pen.trace(STAR, at, 0.44, blend(pen.colours.dark_square, pen.colours.ink, 0.35), 0.03)]
    return [stamp for x, y, size in _STARS[count] for stamp in marks.star(pen, pen.beside(at, x, y), size)]
