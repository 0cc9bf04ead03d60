"""Where the knight can get to: in one move, or in any number."""

from itertools import pairwise

from renderer import marks
from renderer.layout import Point
from renderer.outlines import DISC, TILE
from renderer.pen import Pen
from renderer.scenes import MovesPicture, WavePicture
from renderer.stamps import Stamp
from renderer.themes import Colour
from solver.wave import spread_wave

_PLATE = 0.7
"""Small enough to leave the colour of the square in sight."""


def moves_stamps(pen: Pen, picture: MovesPicture) -> list[Stamp]:
    board, start, colour = picture.board, pen.centre(picture.start), pen.colours.hint
    arrows, discs = [], []
    for square in board.moves(picture.start):
        at = pen.centre(square)
        arrows.append(pen.line(start, at, colour, 0.08, (0.4, _PLATE / 2 + 0.05), head=0.26))
        discs += marks.plate(pen, DISC, at, _PLATE, colour)
        discs.append(pen.write(board.name(square), at, 0.38, pen.colours.paper, 0.56))
    return [
        *marks.ground(pen, board),
        *arrows,
        *marks.black_pieces(pen, board),
        *discs,
        *marks.standing_knight(pen, start),
    ]


def wave_stamps(pen: Pen, picture: WavePicture) -> list[Stamp]:
    board, start = picture.board, pen.centre(picture.start)
    wave = spread_wave(board, picture.start)
    farthest = len(wave.rings) - 1
    spread = farthest if picture.rings is None else picture.rings
    route = picture.route[: spread + 1]
    stamps = marks.ground(pen, board)
    for origin, target in pairwise(map(pen.centre, route)):
        stamps.append(pen.line(origin, target, pen.colours.ink, 0.08, (0.3, 0.45), head=0.26))
    stamps += marks.black_pieces(pen, board)
    if len(picture.route) > 1:
        stamps += marks.ring(pen, pen.centre(picture.route[-1]), marks.RING)
    for distance, ring in enumerate(wave.rings[1 : spread + 1], start=1):
        colour = pen.colours.along(distance - 1, farthest)
        for square in ring:
            at, hollow = pen.centre(square), bool(route) and square not in route
            parent = wave.parent[square]
            if picture.parents:
                stamps.append(pen.pointer(at, pen.centre(parent), colour, reach=0.6, head=0.24))
            # The shape repeats the colour argument: every move changes the colour of the square.
            shape = TILE if distance % 2 else DISC
            stamps += _plate(pen, shape, at, colour, hollow)
            ink = pen.colours.ink if hollow else pen.colours.paper
            stamps += _text(pen, at, ink, distance, board.name(parent) if picture.parents else None)
    if picture.rings is None:
        reached = {square for ring in wave.rings for square in ring}
        for square in sorted(set(range(board.area)) - reached - board.forbidden):
            stamps += marks.unreachable(pen, pen.centre(square))
    return stamps + marks.standing_knight(pen, start)


def _plate(pen: Pen, shape: str, at: Point, colour: Colour, hollow: bool) -> list[Stamp]:
    size = _PLATE if shape == DISC else _PLATE * 0.92
    if hollow:
        return [pen.fill(shape, at, size, colour), pen.fill(shape, at, size - 0.07, pen.colours.paper)]
    return marks.plate(pen, shape, at, size, colour)


def _text(pen: Pen, at: Point, ink: Colour, distance: int, parent: str | None) -> list[Stamp]:
    if parent is None:
        return [pen.write(str(distance), at, 0.5, ink, 0.56)]
    return [
        pen.write(str(distance), pen.beside(at, 0, -0.13), 0.36, ink, 0.46),
        pen.write(parent, pen.beside(at, 0, 0.16), 0.26, ink, 0.48),
    ]
