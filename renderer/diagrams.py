"""A board for a black-and-white printer: lines and one pale grey, with every mark told by its shape.

Lengths are in points, and y goes upwards, as in a PDF.
"""

from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Final

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from renderer import outlines
from renderer.lettering import FONT_FILE
from renderer.outlines import BRICKS, CROSS, DISC, SQUARE, STAR, Figure
from renderer.scenes import RoutePicture
from solver import Board, Piece, Square
from solver.board import file_name

FONT = "Roboto"
BLACK, PALE, WHITE = 0.0, 0.89, 1.0
COORDINATES = 0.05
"""The share of a diagram's side that they take."""
_FILL_OVERLAPS: Final = 1

registerFont(TTFont(FONT, BytesIO(FONT_FILE.read_bytes())))


class Printer:
    """Draws the marks of one size of square, each around a point."""

    def __init__(self, canvas: Canvas, cell: float) -> None:
        self.canvas, self.cell = canvas, cell

    def shape(
        self,
        outline: str,
        at: complex,
        size: float,
        fill: float | None,
        line: float | None = BLACK,
        width: float = 0.03,
    ) -> None:
        canvas, path = self.canvas, _path(outline, size * self.cell)
        canvas.setLineWidth(width * self.cell)
        canvas.setFillGray(fill or BLACK)
        canvas.setStrokeGray(line or BLACK)
        canvas.saveState()
        canvas.translate(at.real, at.imag)
        canvas.drawPath(path, stroke=line is not None, fill=fill is not None, fillMode=_FILL_OVERLAPS)
        canvas.restoreState()

    def write(self, text: str, at: complex, size: float) -> None:
        self.canvas.setFillGray(BLACK)
        self.canvas.setFont(FONT, size)
        self.canvas.drawCentredString(at.real, at.imag - 0.36 * size, text)

    def piece(self, figure: Figure, at: complex, is_black: bool, size: float) -> None:
        body, lines = (BLACK, WHITE) if is_black else (WHITE, BLACK)
        self.shape(figure.body, at, size, None, width=0.07)  # The body then hides the lines between its parts.
        self.shape(figure.body, at, size, body, body, width=0.005)
        self.shape(figure.lines, at, size, None, lines)

    def knight(self, at: complex, is_black: bool) -> None:
        """The knight that moves. Its frame tells it from the other knights."""
        self.shape(outlines.TILE, at, 0.96, WHITE, width=0.06)
        self.piece(Figure(outlines.KNIGHT.body, f"{outlines.KNIGHT.lines} {outlines.KNIGHT_EYE}"), at, is_black, 0.76)

    def goal(self, at: complex) -> None:
        self.shape(DISC, at, 0.9, WHITE, width=0.06)
        self.shape(STAR, at, 0.62, WHITE, width=0.045)

    def star(self, at: complex) -> None:
        self.shape(STAR, at, 0.84, WHITE, width=0.05)

    def attacked(self, at: complex) -> None:
        self.shape(CROSS, at, 0.26, None, width=0.035)

    def attack(self, origin: complex, target: complex) -> None:
        """A dotted line, which is not taken for a move."""
        for dot in range(2, 8):
            self.shape(DISC, origin + (target - origin) * dot / 9, 0.14, BLACK, None)

    def wall(self, at: complex) -> None:
        self.shape(SQUARE, at, 1, WHITE)
        self.shape(BRICKS, at, 1, WHITE)


def print_diagram(canvas: Canvas, picture: RoutePicture, corner: complex, side: float, *, is_solved: bool) -> None:
    """Prints the position, and its route if `is_solved`, within a square whose top left corner is given."""
    board, route, margin = picture.board, picture.route, side * COORDINATES
    printer = Printer(canvas, (side - margin) / max(board.files, board.ranks))
    top_left = corner + margin

    def centre(square: Square) -> complex:
        file, rank = board.coordinates(square)
        right, down = (board.files - 1 - file, rank) if board.knight_is_black else (file, board.ranks - 1 - rank)
        return top_left + complex(right + 0.5, -down - 0.5) * printer.cell

    centres = list(map(centre, range(board.area)))
    _print_board(printer, board, centres, top_left, margin)
    shows_attacks = not picture.is_diagram and (is_solved or not picture.hides_attacks)
    for square in board.attackers.keys() - board.occupied - {route[0]} if shows_attacks else ():
        printer.attacked(centres[square])
    for square in picture.stars:
        printer.star(centres[square])
    if picture.goal is not None:
        printer.goal(centres[picture.goal])
    for square in picture.fork_from(route[-1]) if is_solved else ():
        printer.attack(centres[route[-1]], centres[square])
    hides_knight = picture.is_diagram and not is_solved
    _print_pieces(
        printer, board.with_own_pieces({route[0]: Piece.KNIGHT} if hides_knight else {}), centres, picture.goal
    )
    if is_solved:
        _print_route(printer, [centres[square] for square in route], {centres[star] for star in picture.stars})
    if not hides_knight:
        printer.knight(centres[route[0]], board.knight_is_black)


def _print_pieces(printer: Printer, board: Board, centres: list[complex], goal: Square | None) -> None:
    for pieces, is_black in ((board.pieces, not board.knight_is_black), (board.own_pieces, board.knight_is_black)):
        for square, kind in pieces:
            if square == goal:
                printer.shape(DISC, centres[square], 0.8, WHITE, None)
            printer.piece(outlines.PIECES[kind], centres[square], is_black, 0.72 if square == goal else 0.92)


def _print_board(printer: Printer, board: Board, centres: list[complex], top_left: complex, margin: float) -> None:
    width, height, size = board.files * printer.cell, board.ranks * printer.cell, min(margin, printer.cell) * 0.75
    for square, at in enumerate(centres):
        if square in board.walls:
            printer.wall(at)
        else:
            printer.shape(SQUARE, at, 1, PALE if board.is_dark(square) else None, 0.55, width=0.01)
    printer.canvas.setStrokeGray(BLACK)
    printer.canvas.setLineWidth(0.7)
    printer.canvas.rect(top_left.real, top_left.imag - height, width, height)
    for file in range(board.files):
        printer.write(file_name(file), complex(centres[file].real, top_left.imag - height - margin * 0.6), size)
    for rank in range(board.ranks):
        printer.write(str(rank + 1), complex(top_left.real - margin * 0.55, centres[rank * board.files].imag), size)


def _print_route(printer: Printer, route: list[complex], stars: set[complex]) -> None:
    printer.canvas.setStrokeGray(BLACK)
    printer.canvas.setLineWidth(0.05 * printer.cell)
    printer.canvas.lines([(start.real, start.imag, end.real, end.imag) for start, end in pairwise(route)])
    for at in dict.fromkeys(route[1:]):
        numbers = ",".join(str(move) for move, square in enumerate(route) if square == at)
        if at in stars:
            printer.shape(STAR, at, 1.2, WHITE, width=0.05)
        else:
            printer.shape(DISC, at, 0.76, WHITE, width=0.05)
        printer.write(numbers, at, printer.cell * min(0.52, 1.2 / len(numbers)))


@lru_cache
def _path(outline: str, size: float) -> PDFPathObject:
    """The outline around the origin. It is kept, since writing out its numbers is most of the work of printing."""
    path = PDFPathObject()
    for stroke in outlines.strokes(outline):
        first, *rest = (point.conjugate() * size for point in stroke)
        path.moveTo(first.real, first.imag)
        for point in rest:
            path.lineTo(point.real, point.imag)
    return path
