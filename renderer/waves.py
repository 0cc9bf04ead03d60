"""Where the knight can get to: in one move, or in any number."""

from itertools import pairwise

from renderer import marks
from renderer.layout import Point, is_crowded
from renderer.outlines import DISC, TILE
from renderer.pen import Pen
from renderer.scenes import MovesPicture, WavePicture
from renderer.stamps import Stamp
from renderer.themes import Colour
from solver.ends import first_moves
from solver.wave import spread_wave, textbook_code

_PLATE = 0.7
"""Small enough to leave the colour of the square in sight."""
_PLATE_WHEN_CROWDED = 0.82


def moves_stamps(pen: Pen, picture: MovesPicture) -> list[Stamp]:
    board, start, colour = picture.board, pen.centre(picture.start), pen.colours.hint
    arrows, discs = [], []
    squares = first_moves(board, picture.start) if picture.squares is None else picture.squares
    for square in squares:
        at = pen.centre(square)
        arrows.append(pen.line(start, at, colour, 0.08, (0.4, _PLATE / 2 + 0.05), head=0.26))
        discs += marks.plate(pen, DISC, at, _PLATE, colour)
        discs.append(pen.write(board.name(square), at, 0.38, pen.colours.paper, 0.56))
    for at in map(pen.centre, picture.captures):
        arrows.append(pen.line(start, at, colour, 0.08, (0.4, 0.5), head=0.26))
        discs += marks.target(pen, at, is_empty=False)
    return [
        *marks.ground(pen, board, picture.notes),
        *arrows,
        *marks.pieces(pen, board),
        *discs,
        *marks.crosses(pen, board, picture.notes, {picture.start, *squares}),
        *marks.standing_knight(pen, start),
    ]


def wave_stamps(pen: Pen, picture: WavePicture) -> list[Stamp]:
    board, reached = picture.board, picture.reached
    if reached is None:
        wave = spread_wave(board, picture.start, picture.finish)
        reached = tuple((square, parent, wave.distance[square]) for square, parent in wave.parent.items())
    farthest = max((distance for _, _, distance in reached), default=0)
    spread = farthest if picture.rings is None else picture.rings
    route = picture.route[: spread + 1]
    size = _PLATE_WHEN_CROWDED if is_crowded(pen.layout) or picture.finish is not None else _PLATE
    pointers, plates = [], []
    numbered = {picture.start, *(square for square, _, distance in reached if distance <= spread)}
    taken = dict(board.pieces).keys() & numbered
    goal = picture.route[-1] if len(picture.route) > 1 else picture.finish
    for square, parent, distance in reached:
        at = pen.centre(square)
        if distance <= spread:
            colour = pen.colours.along(distance - 1, farthest)
            hollow = bool(picture.route) and square not in route
            if picture.parents and not hollow and not route:
                pointers.append(pen.pointer(at, pen.centre(parent), colour, reach=size / 2 + 0.27, head=0.26))
            name = board.name(parent) if picture.finish is None else textbook_code(board, parent)
            if square in taken:
                is_picked = square in (goal, *route)
                plates += marks.capture_ring(pen, at, colour, square == goal) if is_picked else []
                plates += marks.prey(pen, board, square, [(str(distance), colour)])
            else:
                plates += _plate(pen, at, size, colour, distance, name if picture.parents else None, hollow)
    stamps = marks.ground(pen, board, picture.notes) + pointers
    for origin, target in pairwise(map(pen.centre, route)):
        stamps.append(pen.line(origin, target, pen.colours.ink, 0.08, (0.3, 0.47), head=0.28))
    if goal is not None and goal not in taken:
        stamps += marks.ring(pen, pen.centre(goal), min(size + 0.2, marks.WIDE_RING))
    if picture.rings is None and picture.reached is None:
        cut_off = set(range(board.area)).difference(numbered, board.forbidden)
        stamps += [stamp for square in cut_off for stamp in marks.unreachable(pen, pen.centre(square))]
    stamps += marks.pieces(pen, board, taken) + plates + marks.crosses(pen, board, picture.notes, numbered)
    return stamps + marks.standing_knight(pen, pen.centre(picture.start))


def _plate(
    pen: Pen, at: Point, size: float, colour: Colour, distance: int, parent: str | None, hollow: bool
) -> list[Stamp]:
    """A square's number of moves, on a plate: round if it is even and square if odd, as the colours alternate."""
    if hollow and parent is None:
        size *= 0.8
    shape, width = (TILE, size * 0.92) if distance % 2 else (DISC, size)
    if hollow:
        stamps = [pen.fill(shape, at, width, colour), pen.fill(shape, at, width - 0.08, pen.colours.paper)]
    else:
        stamps = marks.plate(pen, shape, at, width, colour)
    ink = pen.colours.ink if hollow else pen.colours.paper
    if parent is None:
        return [*stamps, pen.write(str(distance), at, size * 0.72, ink, size * 0.8)]
    return [
        *stamps,
        pen.write(str(distance), pen.beside(at, 0, -0.23 * size), size * 0.42, ink, size * 0.66),
        pen.write(parent, pen.beside(at, 0, 0.16 * size), size * 0.48, ink, size * 0.68),
    ]
