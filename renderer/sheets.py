"""A4 pages of puzzles, six to a page, and the key on a last page of its own."""

from collections.abc import Callable
from io import BytesIO
from math import ceil

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from renderer.diagrams import BLACK, FONT, Printer, print_diagram
from renderer.scenes import Sheet, SheetPuzzle

COLUMNS, ROWS = 2, 3
_MARGIN = 28
_LEFT, _RIGHT, _TOP = _MARGIN, A4[0] - _MARGIN, A4[1] - _MARGIN
_HEADING, _FOOTER, _GUTTER = 30, 16, 16
_TASK_BAND, _ANSWER_LINE = 27, 16.4
"""The lines beside a board are the same for every task, so they do not tell the number of moves."""


def sheet_pdf(sheet: Sheet) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, A4, invariant=True, initialFontName=FONT)  # type: ignore[arg-type]  # the stubs err
    canvas.setTitle(sheet.title)
    canvas.setAuthor("")
    numbered = list(enumerate(sheet.exercises, 1))
    for first in range(0, len(numbered), COLUMNS * ROWS):
        _print_tasks(canvas, sheet, numbered[first : first + COLUMNS * ROWS])
    _print_key(canvas, sheet, numbered)
    canvas.save()
    return file.getvalue()


def _print_tasks(canvas: Canvas, sheet: Sheet, numbered: list[tuple[int, SheetPuzzle]]) -> None:
    """Prints a page of puzzles. One that is alone fills it, since a coach's own may be on a large board."""
    _begin_page(canvas, sheet.title)
    canvas.setFont(FONT, 11)
    canvas.drawRightString(_RIGHT - 175, _TOP - 14, sheet.name_label)
    _rule(canvas, _RIGHT - 170, _RIGHT, _TOP - 16)
    is_alone = len(sheet.exercises) == 1
    corners, width, height = _cells(1, 1) if is_alone else _cells(COLUMNS, ROWS)
    band = _TASK_BAND * (1 + is_alone)
    side = min(height - band - 10, width - 56)
    for (number, exercise), corner in zip(numbered, corners, strict=False):
        _write(canvas, f"{number}) {exercise.task}", corner, width, band - 3, 14 if is_alone else 10)
        print_diagram(canvas, exercise.solution, corner - band * 1j, side, is_solved=False)
        for line in range(1, int(side / _ANSWER_LINE) + 1):
            _rule(canvas, corner.real + side + 8, corner.real + width, corner.imag - band - line * _ANSWER_LINE)
    _print_legend(canvas, sheet, [exercise for _, exercise in numbered])
    canvas.showPage()


def _print_key(canvas: Canvas, sheet: Sheet, numbered: list[tuple[int, SheetPuzzle]]) -> None:
    _begin_page(canvas, sheet.key_title)
    columns = 1 if len(numbered) == 1 else 2 if len(numbered) <= 6 else 3 if len(numbered) <= 12 else 4
    corners, width, height = _cells(columns, max(ceil(len(numbered) / columns), columns))
    band = {1: 120, 2: 27, 3: 25, 4: 21}[columns]
    for (number, exercise), corner in zip(numbered, corners, strict=False):
        _write(canvas, f"{number}) {exercise.answer}", corner, width, band - 2, 14 if columns == 1 else 12 - columns)
        print_diagram(canvas, exercise.solution, corner - band * 1j, min(width, height - band - 6), is_solved=True)
    canvas.showPage()


def _print_legend(canvas: Canvas, sheet: Sheet, exercises: list[SheetPuzzle]) -> None:
    """Prints the name of each mark that is on this page."""
    printer, pictures = Printer(canvas, 13), [each.solution for each in exercises if not each.solution.is_diagram]
    marks: tuple[tuple[Callable[[complex], None], bool], ...] = (
        (lambda at: printer.knight(at, pictures[0].board.knight_is_black), bool(pictures)),
        (printer.goal, any(each.goal is not None for each in pictures)),
        (printer.star, any(each.stars for each in pictures)),
        (printer.attacked, any(each.board.attackers and not each.hides_attacks for each in pictures)),
        (printer.wall, any(each.board.walls for each in pictures)),
    )
    left = _LEFT
    for (mark, is_used), name in zip(marks, sheet.legend, strict=True):
        if is_used:
            mark(complex(left + 7, _MARGIN + 7))
            _write(canvas, name, complex(left + 18, _MARGIN + 13), 200, 12, 9)
            left += round(canvas.stringWidth(name, FONT, 9)) + 36


def _begin_page(canvas: Canvas, title: str) -> None:
    canvas.setLineJoin(1)
    canvas.setLineCap(1)
    _write(canvas, title, complex(_LEFT, _TOP), 300, 20, 15)


def _cells(columns: int, rows: int) -> tuple[list[complex], float, float]:
    """Divides a page into cells. Returns their top left corners in reading order, and their width and height."""
    across, down = (_RIGHT - _LEFT + _GUTTER) / columns, (_TOP - _HEADING - _MARGIN - _FOOTER) / rows
    places = (divmod(place, columns) for place in range(columns * rows))
    corners = [complex(_LEFT + column * across, _TOP - _HEADING - row * down) for row, column in places]
    return corners, across - _GUTTER, down


def _write(canvas: Canvas, text: str, corner: complex, width: float, height: float, size: float) -> None:
    """Prints text in a box: wrapped, and as much smaller as it takes to fit."""
    while len(lines := simpleSplit(text, FONT, size, width)) * size * 1.17 > height:
        size *= 0.95
    canvas.setFillGray(BLACK)
    canvas.setFont(FONT, size)
    for number, line in enumerate(lines):
        canvas.drawString(corner.real, corner.imag - size * (0.95 + 1.17 * number), line)


def _rule(canvas: Canvas, left: float, right: float, height: float) -> None:
    canvas.setStrokeGray(BLACK)
    canvas.setLineWidth(0.3)
    canvas.line(left, height, right, height)
