"""A duel, and the pairs that win it."""

from renderer import marks
from renderer.layout import Point
from renderer.outlines import SQUARE
from renderer.pen import Pen
from renderer.routes import shown_route
from renderer.scenes import DuelPicture, PairingPicture
from renderer.stamps import Stamp
from renderer.themes import BLACK, GOLD

_DISC = 0.68
_SQUARE = 0.6
_PAIR = 0.6
_LETTERS = "JLMSTUVWXYZ"
"""With its colour, one tells a pair from every other. None is a number, a file or a piece."""


def duel_stamps(pen: Pen, picture: DuelPicture) -> list[Stamp]:
    board, places = picture.board, [pen.centre(square) for square in shown_route(picture.route)]
    stamps = marks.ground(pen, board) + _turning_point(pen, picture)
    for number, at in enumerate(places[:-1]):
        stamps += _move(pen, at, number) if number else marks.footprint(pen, at, _DISC)
    stamps += _knight(pen, places[-1], len(places) - 1)
    for square in picture.choices:
        stamps += marks.name(pen, pen.centre(square), board.name(square), True)
    if picture.winning_move is not None:
        at = pen.centre(picture.winning_move)
        stamps += marks.corner_star(pen, at) if at in places else marks.star(pen, at, 0.74)
    if picture.losing_step is not None:
        stamps += marks.mistake(pen, places[picture.losing_step], is_empty=False)
    return stamps


def pairing_stamps(pen: Pen, picture: PairingPicture) -> list[Stamp]:
    *left, knight = shown_route(picture.route)
    stamps, labels = marks.ground(pen, picture.board), {}
    for index, (one, other) in enumerate(picture.pairs):
        colour = pen.colours.stops[index * 2 % len(pen.colours.stops)]  # Neighbours get colours that are far apart.
        labels[one] = labels[other] = (_LETTERS[index % len(_LETTERS)], colour)
        stamps.append(pen.line(pen.centre(one), pen.centre(other), colour, 0.07, (0, 0), head=0))
    for square in left:
        stamps += marks.unreachable(pen, pen.centre(square))
    for square in labels.keys() - {knight}:
        stamps += marks.disc(pen, pen.centre(square), _PAIR, labels[square])
    at = pen.centre(knight)
    return stamps + marks.standing_knight(pen, at) + marks.badges(pen, at, [labels[knight]] if knight in labels else [])


def _turning_point(pen: Pen, picture: DuelPicture) -> list[Stamp]:
    """What lies under the numbers: arrows for the move that lost, and for the one that would have won."""
    route, step = picture.route, picture.losing_step
    if step is None:
        return []
    if not 0 < step < len(route):
        raise ValueError(f"a route of {len(route)} squares has no move {step}")
    origin, wrong = pen.centre(route[step - 1]), pen.centre(route[step])
    stamps = [*marks.mistake_frame(pen, wrong), pen.line(origin, wrong, pen.colours.danger, 0.08, (0.3, 0.5), head=0.3)]
    if picture.winning_move is not None:
        right = pen.centre(picture.winning_move)
        stamps += marks.highlight(pen, right) + marks.advised_move(pen, origin, right, is_bent=False)
    return stamps


def _move(pen: Pen, at: Point, number: int) -> list[Stamp]:
    if number % 2:
        return marks.disc(pen, at, _DISC, (str(number), pen.colours.blue))
    return [*_yellow_square(pen, at, _SQUARE), pen.write(str(number), at, _DISC * 0.68, BLACK, _SQUARE * 0.9)]


def _knight(pen: Pen, at: Point, number: int) -> list[Stamp]:
    """The knight, on the shape of the player who moved it here."""
    if not number:
        return marks.standing_knight(pen, at)
    pad = marks.pad(pen, at, pen.colours.blue) if number % 2 else _yellow_square(pen, at, 0.8)
    return pad + marks.knight(pen, at) + marks.badges(pen, at, [(str(number), pen.colours.ink)])


def _yellow_square(pen: Pen, at: Point, size: float) -> list[Stamp]:
    return [pen.fill(SQUARE, at, size + 2 * marks.RIM, BLACK), pen.fill(SQUARE, at, size, GOLD)]
