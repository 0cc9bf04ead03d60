"""The things that stand on squares. Each differs from the others in shape as well as in colour."""

from collections.abc import Collection, Sequence

from renderer import outlines
from renderer.layout import Point
from renderer.outlines import CROSS, DIAMOND, DISC, SQUARE, STAR, TILE
from renderer.pen import Pen, fused
from renderer.scenes import Move, Notes
from renderer.stamps import Stamp
from renderer.themes import BLACK, GOLD, GREEN, RED, SHADE, WHITE, Colour
from solver import Board, Piece, Square

Label = tuple[str, Colour]

RING = 0.86
WIDE_RING = 0.98
"""Fits around the knight."""
RIM = 0.025
MOST_BADGES = 2
_BADGE = 0.34
_TOP_RIGHT = (0.33, -0.33)


def ground(pen: Pen, board: Board, notes: Notes | None = None) -> list[Stamp]:
    """What lies under the lines: walls, and either the notes or every attacked square."""
    notes = notes or Notes(lost=frozenset(board.attackers), contested=board.contested)
    stamps = [pen.danger(pen.centre(square)) for square in sorted(notes.lost)]
    for square in sorted(notes.contested):
        stamps += gilded(pen, DIAMOND, pen.beside(pen.centre(square), -0.37, -0.37), 0.24)
    for at in map(pen.centre, board.walls):
        stamps += (pen.fill(SQUARE, at, 1, pen.colours.mortar), pen.fill(outlines.BRICKS, at, 1, pen.colours.brick))
    for square in sorted(notes.outposts):
        stamps += ring(pen, pen.centre(square), 0.9)
    for origin, victim in notes.forks:
        stamps += pad(pen, pen.centre(victim), GOLD) + _attack_dots(pen, origin, victim, pen.colours.hint)
    return stamps + _threats(pen, board, notes)


def _threats(pen: Pen, board: Board, notes: Notes) -> list[Stamp]:
    """Each attacker stands on red, and a piece of the knight's side that it aims at has a frame."""
    threats = (*notes.attacks, notes.reply) if notes.reply else notes.attacks
    stamps: list[Stamp] = []
    for attacker in dict(threats):
        stamps += pad(pen, pen.centre(attacker), pen.colours.threat)
    for attacker, square in threats:
        if square in dict(board.own_pieces):
            stamps += mistake_frame(pen, pen.centre(square))
        if (attacker, square) == notes.reply:
            stamps += threat(pen, pen.centre(attacker), pen.centre(square))
        else:
            stamps += _attack_dots(pen, attacker, square, pen.colours.danger)
    return stamps


def _attack_dots(pen: Pen, attacker: Square, square: Square, colour: Colour) -> list[Stamp]:
    return pen.dots(pen.centre(attacker), pen.centre(square), colour, size=0.13, clear=0.3)


def crosses(pen: Pen, board: Board, notes: Notes | None, busy: Collection[Square | None]) -> list[Stamp]:
    """A cross on each square that the notes show to be covered, unless the picture is busy with it."""
    covered = {square for _, square in notes.attacks}.difference(busy, dict(board.own_pieces)) if notes else ()
    return [stamp for at in sorted(covered) for stamp in mistake(pen, pen.centre(at), at not in board.occupied)]


def threat(pen: Pen, origin: Point, target: Point) -> list[Stamp]:
    """A bold red arrow at a piece that can be taken."""
    return [
        pen.line(origin, target, pen.colours.paper, 0.17, (0.3, 0.4), head=0.48),
        pen.line(origin, target, RED, 0.11, (0.3, 0.46), head=0.36),
    ]


def last_move(pen: Pen, board: Board, move: Move | None) -> list[Stamp]:
    """Tints the squares that a piece has left and come to."""
    return [pen.fill(SQUARE, pen.centre(at), 1, pen.colours.moved[board.is_dark(at)]) for at in move or ()]


def attack(pen: Pen, board: Board, attacker: Square, target: Square) -> list[Stamp]:
    """A frame round the attacker, and dots to its target. In a pin or a check that is the king, which stands on red."""
    origin, end = pen.centre(attacker), pen.centre(target)
    stamps = mistake_frame(pen, origin) + pen.dots(origin, end, pen.colours.ink)
    return stamps + pad(pen, end, RED) if target in dict(board.own_pieces) else stamps


def pieces(pen: Pen, board: Board, taken: Collection[Square] = ()) -> list[Stamp]:
    """Both sides' pieces, except those that have been taken."""
    stamps: list[Stamp] = []
    for side, is_black in ((board.pieces, not board.knight_is_black), (board.own_pieces, board.knight_is_black)):
        for square, kind in side:
            if square not in taken:
                stamps += piece(pen, pen.centre(square), kind, is_black, 0.94)
    return stamps


def taken_piece(pen: Pen, board: Board, square: Square) -> list[Stamp]:
    """The piece that has been taken, on a plate in the corner of the square where the knight now stands."""
    at = pen.beside(pen.centre(square), 0.38, -0.36)
    figure = piece(pen, at, dict(board.pieces)[square], not board.knight_is_black, 0.37)
    return [pen.fill(DISC, at, 0.47, RED), pen.fill(DISC, at, 0.42, WHITE), *figure]


def prey(pen: Pen, board: Board, square: Square, labels: Sequence[Label]) -> list[Stamp]:
    """A piece that the knight takes. It keeps its square, and makes room in a corner for the move's number."""
    at = pen.centre(square)
    figure = piece(pen, pen.beside(at, -0.07, -0.07), dict(board.pieces)[square], not board.knight_is_black, 0.68)
    return figure + badges(pen, at, labels)


def capture_ring(pen: Pen, at: Point, colour: Colour, is_goal: bool) -> list[Stamp]:
    """What a piece on the route stands on: a plate that sets it off, ringed as the goal or in the move's colour."""
    rim = ring(pen, at, WIDE_RING) if is_goal else [pen.trace(DISC, at, 0.92, colour, 0.06)]
    return [pen.fill(DISC, at, 0.92, colour if pen.layout.from_black else WHITE), *rim]


@fused
def piece(pen: Pen, at: Point, kind: Piece, is_black: bool, size: float) -> list[Stamp]:
    figure = outlines.PIECES[kind]
    rim, body, lines = (pen.colours.piece_rim, BLACK, SHADE) if is_black else (BLACK, WHITE, BLACK)
    return [
        pen.fill(figure.body, at, size, rim, grow=0.037 * size),
        pen.fill(figure.body, at, size, body, grow=0.01 * size),
        pen.trace(figure.lines, at, size, lines, 0.03 * size),
    ]


def pad(pen: Pen, at: Point, colour: Colour) -> list[Stamp]:
    """The disc under the knight, which lets the eye find it in a crowded tour."""
    return [pen.fill(DISC, at, 0.88, colour)]


def knight(pen: Pen, at: Point) -> list[Stamp]:
    return _knight(pen, at, pen.layout.from_black)


@fused
def _knight(pen: Pen, at: Point, is_black: bool) -> list[Stamp]:
    size, figure = 0.8, outlines.KNIGHT
    body, lines = (BLACK, WHITE) if is_black else (WHITE, BLACK)
    return [
        pen.fill(figure.body, at, size, lines, grow=0.026),
        pen.fill(figure.body, at, size, body),
        pen.fill(outlines.KNIGHT_MANE, at, size, BLACK if is_black else SHADE),
        pen.trace(f"{figure.lines} {outlines.KNIGHT_LOCKS}", at, size, lines, 0.02),
        pen.fill(outlines.KNIGHT_EYE, at, size, lines),
    ]


def standing_knight(pen: Pen, at: Point, colour: Colour = GREEN) -> list[Stamp]:
    return pad(pen, at, colour) + knight(pen, at)


def plate(pen: Pen, outline: str, at: Point, size: float, colour: Colour) -> list[Stamp]:
    """A disc or a tile with a rim, which parts it from the lines that pass."""
    return [pen.fill(outline, at, size + 2 * RIM, pen.colours.paper), pen.fill(outline, at, size, colour)]


@fused
def disc(pen: Pen, at: Point, size: float, label: Label) -> list[Stamp]:
    text, colour = label
    return [*plate(pen, DISC, at, size, colour), pen.write(text, at, size * 0.68, pen.colours.paper, size * 0.84)]


@fused
def station(pen: Pen, at: Point, size: float, label: Label) -> list[Stamp]:
    """A square of a tour. It is pale, so that the line is what the eye follows."""
    text, colour = label
    return [pen.fill(DISC, at, size, pen.colours.paper), pen.write(text, at, size * 0.76, colour, size * 0.88)]


def first_station(pen: Pen, at: Point) -> list[Stamp]:
    """The start of a tour that the knight has left."""
    return [*plate(pen, TILE, at, 0.66, GREEN), pen.write("1", at, 0.52, WHITE, 0.6)]


def total(pen: Pen, at: Point, number: int) -> list[Stamp]:
    """The sum of a rank or a file, in place of its name in the margin."""
    room = pen.layout.margin / pen.layout.cell
    blank = pen.fill(SQUARE, at, room * 0.9, pen.colours.frame)
    return [blank, pen.write(str(number), at, room * 0.6, GOLD, room * 0.86)]


def footprint(pen: Pen, at: Point, size: float) -> list[Stamp]:
    """The start of a path that the knight has left."""
    return [*plate(pen, DISC, at, size, GREEN), pen.fill(outlines.KNIGHT.body, at, size * 0.72, WHITE)]


def badges(pen: Pen, at: Point, labels: Sequence[Label]) -> list[Stamp]:
    """Small numbers along the bottom of a square, from the right. One alone has room to grow wider."""
    stamps: list[Stamp] = []
    for side, (text, colour) in zip((1, -1), _fitted(pen, labels, MOST_BADGES), strict=False):
        extra = min(0.15 * (len(text) - 1), 0.3 if len(labels) == 1 else 0.1)
        place = pen.beside(at, side * (0.31 - extra / 2), 0.31)
        stamps += (
            pen.trace(outlines.DASH, place, extra, pen.colours.paper, _BADGE + 2 * RIM),
            pen.trace(outlines.DASH, place, extra, colour, _BADGE),
            pen.write(text, place, 0.3, pen.colours.paper, extra + 0.24),
        )
    return stamps


def grid(pen: Pen, at: Point, labels: Sequence[Label]) -> list[Stamp]:
    """The numbers of a square that is visited too often for badges, in reading order."""
    columns = 2 if len(labels) <= 4 else 3
    pitch, middle = 0.84 / columns, (columns - 1) / 2
    stamps: list[Stamp] = []
    for number, (text, colour) in enumerate(_fitted(pen, labels, columns**2)):
        row, column = divmod(number, columns)
        place = pen.beside(at, (column - middle) * pitch, (row - middle) * pitch)
        stamps += plate(pen, TILE, place, pitch - RIM, colour)
        stamps.append(pen.write(text, place, pitch * 0.72, pen.colours.paper, pitch * 0.86))
    return stamps


def _fitted(pen: Pen, labels: Sequence[Label], places: int) -> Sequence[Label]:
    """If there are too many, the last place counts the rest."""
    if len(labels) <= places:
        return labels
    return [*labels[: places - 1], (f"+{len(labels) - places + 1}", pen.colours.ink)]


def ring(pen: Pen, at: Point, size: float) -> list[Stamp]:
    """The ring that marks a route's goal."""
    return [pen.trace(DISC, at, size, pen.colours.paper, 0.13), pen.trace(DISC, at, size, pen.colours.ink, 0.075)]


def target(pen: Pen, at: Point, is_empty: bool) -> list[Stamp]:
    """The goal of a task: a star in a ring, or a golden ring around the piece to take."""
    golden = [pen.trace(DISC, at, 0.9, BLACK, 0.13), pen.trace(DISC, at, 0.9, GOLD, 0.08)]
    return golden + star(pen, at, 0.7) if is_empty else golden


@fused
def name(pen: Pen, at: Point, text: str, is_empty: bool) -> list[Stamp]:
    """A square that has a button. Its name keeps to the bottom if something stands there."""
    place, size = (at, 0.4) if is_empty else (pen.beside(at, 0, 0.33), 0.29)
    length = size * 0.33 * len(text)
    return [
        pen.trace(outlines.DASH, place, length, pen.colours.ink, size * 1.1 + 0.06),
        pen.trace(outlines.DASH, place, length, pen.colours.paper, size * 1.1),
        pen.write(text, place, size, pen.colours.ink, length + size * 0.7),
    ]


def highlight(pen: Pen, at: Point) -> list[Stamp]:
    return [pen.fill(TILE, at, 0.96, pen.colours.paper), pen.fill(TILE, at, 0.9, pen.colours.hint)]


def advised_move(pen: Pen, origin: Point, target: Point, is_bent: bool) -> list[Stamp]:
    if is_bent:
        return pen.bent_line(origin, target, pen.colours.hint, 0.14, (0.3, 0.36), head=0.36)
    return [pen.line(origin, target, pen.colours.hint, 0.14, (0.3, 0.42), head=0.42)]


def gilded(pen: Pen, outline: str, at: Point, size: float) -> list[Stamp]:
    """A golden star or diamond, with a black rim."""
    return [pen.fill(outline, at, size, BLACK, grow=0.028), pen.fill(outline, at, size, GOLD)]


def star(pen: Pen, at: Point, size: float) -> list[Stamp]:
    return gilded(pen, STAR, at, size)


def corner_star(pen: Pen, at: Point) -> list[Stamp]:
    return star(pen, pen.beside(at, *_TOP_RIGHT), 0.4)


def star_to_collect(pen: Pen, board: Board, square: Square) -> list[Stamp]:
    """A star, which keeps to a corner if something stands on the square."""
    at = pen.centre(square)
    return corner_star(pen, at) if square in board.occupied else star(pen, at, 0.74)


def mistake(pen: Pen, at: Point, is_empty: bool) -> list[Stamp]:
    """A cross, which keeps to a corner if something stands on the square."""
    place, size = (at, 0.4) if is_empty else (pen.beside(at, *_TOP_RIGHT), 0.22)
    return [
        pen.trace(CROSS, place, size, WHITE, size * 0.3 + 0.07),
        pen.trace(CROSS, place, size, RED, size * 0.3),
    ]


def mistake_frame(pen: Pen, at: Point) -> list[Stamp]:
    return [pen.trace(SQUARE, at, 0.94, WHITE, 0.11), pen.trace(SQUARE, at, 0.94, RED, 0.07)]


def retreat(pen: Pen, at: Point) -> list[Stamp]:
    """The sign on the square that the knight has stepped back from."""
    return [
        pen.fill(DISC, at, 0.66, RED),
        pen.fill(DISC, at, 0.56, WHITE),
        pen.trace(outlines.TURN_BACK, at, 0.3, RED, 0.06),
    ]


def count(pen: Pen, at: Point, onward_moves: int) -> list[Stamp]:
    """A possible next move. Hollow and pointed, so that it is not taken for a move's number."""
    return [
        pen.fill(DIAMOND, at, 0.62, pen.colours.hint, grow=0.05),
        pen.fill(DIAMOND, at, 0.62, pen.colours.paper),
        pen.write(str(onward_moves), at, 0.36, pen.colours.hint, 0.4),
    ]


def unreachable(pen: Pen, at: Point) -> list[Stamp]:
    return [pen.trace(outlines.NO_ENTRY, at, 0.4, pen.colours.ink, 0.055)]


def skip(pen: Pen) -> list[Stamp]:
    """The fast-forward sign over the middle of the board."""
    width, height = pen.layout.size
    at, size = (width // 2, height // 2), 120 / pen.layout.cell
    return [
        pen.fill(TILE, at, size * 1.06, WHITE),
        pen.fill(TILE, at, size, BLACK),
        pen.fill(outlines.SKIP, at, size * 0.75, WHITE),
    ]
