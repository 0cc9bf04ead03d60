"""Draws the proof that there is no route."""

from renderer import marks
from renderer.layout import Point, is_crowded
from renderer.outlines import DIAMOND, DISC
from renderer.pen import Pen
from renderer.scenes import ProofPicture
from renderer.stamps import Stamp
from renderer.themes import BLACK, WHITE
from solver.board import file_name


def proof_stamps(pen: Pen, picture: ProofPicture) -> list[Stamp]:
    board, start, colours = picture.board, picture.start, pen.colours
    labels = {
        square: (file_name(index), colours.along(index, len(picture.groups)))
        for index, group in enumerate(picture.groups)
        for square in group
    }
    stamps = marks.ground(pen, board, picture.notes)
    for origin, target in sorted({tuple(sorted(move)) for move in picture.moves}):
        colour = labels[origin][1] if origin in labels else colours.ink
        stamps.append(pen.line(pen.centre(origin), pen.centre(target), colour, 0.05, (0, 0), head=0))
    if picture.attack:
        stamps += marks.attack(pen, board, *picture.attack)
    if picture.goal is not None:
        is_wide = picture.goal == start or picture.goal in board.occupied
        stamps += marks.ring(pen, pen.centre(picture.goal), marks.WIDE_RING if is_wide else marks.RING)
    stamps += marks.pieces(pen, board)
    for square in picture.dotted - {start}:
        size = 0.8 if square in picture.stars else 0.5 if is_crowded(board) else 0.36  # It must show around a star.
        stamps += marks.plate(pen, DISC, pen.centre(square), size, colours.hint)
    for square in picture.counted - {start}:
        stamps += _counter(pen, pen.centre(square), 0.5, board.is_dark(square))
    for square in picture.marked - {start}:
        stamps += marks.gilded(pen, DIAMOND, pen.centre(square), 0.66)
    for square in labels.keys() - {start}:
        stamps += marks.disc(pen, pen.centre(square), 0.56, labels[square])
    for square in sorted(picture.stars - {start}):
        stamps += marks.star_to_collect(pen, board, square)
    stamps += _start(pen, picture, labels.get(start))
    stamps += marks.crosses(pen, board, picture.notes, {start, *picture.crossed})
    for square in sorted(picture.crossed):
        is_empty = square != start and not board.piece_at(square) and square not in picture.stars
        stamps += marks.mistake(pen, pen.centre(square), is_empty)
    return stamps


def _start(pen: Pen, picture: ProofPicture, label: marks.Label | None) -> list[Stamp]:
    """The knight on its start. It hides that square's mark, so the mark goes in a corner."""
    at = pen.centre(picture.start)
    corner = pen.beside(at, 0.29, 0.29)
    stamps = marks.standing_knight(pen, at)
    if picture.start in picture.counted:
        stamps += _counter(pen, corner, 0.36, picture.board.is_dark(picture.start))
    if picture.start in picture.marked:
        stamps += marks.gilded(pen, DIAMOND, corner, 0.42)
    return stamps + marks.disc(pen, corner, 0.38, label) if label else stamps


def _counter(pen: Pen, at: Point, size: float, is_dark: bool) -> list[Stamp]:
    """A counter of a square's colour. It is black or white, as the dark theme's light squares are not very light."""
    rim, body = (WHITE, BLACK) if is_dark else (BLACK, WHITE)
    return [pen.fill(DISC, at, size + 0.05, rim), pen.fill(DISC, at, size, body)]
