"""Reads routes written in numbers alone, as books and programs print them: a grid, or pairs such as (1,1).

Both are spelled out as ordinary squares, so the rest of the reader treats them like any other text.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from string import ascii_lowercase

from bot.domain.questions import Phrase
from bot.reading.atoms import number
from bot.reading.mistakes import Cause, Mistake
from solver import Board
from solver.board import MAX_SIDE

_BRACKETED_PAIR = re.compile(r"[(\[{]\s*([0-9]+)(?:\s*[,;]\s*|\s+)([0-9]+)\s*[)\]}]")
_BARE_PAIR = re.compile(r"(?<![\w,.])([0-9]+),([0-9]+)(?!\w|[,.][0-9])")
_BOXED_CELL = re.compile(r"\[ *([0-9]+) *\]")
_SPREADSHEET_ROW = re.compile(r'^(?: *[-0-9.#"]* *;){2,} *[-0-9.#"]* *$', re.MULTILINE)
"""Cells with semicolons between them. Anywhere else a semicolon ends a row."""
_POINT_ZERO = re.compile(r"(?<=[0-9])\.0+\b")
_ROW_END = re.compile(r"[\n\r;()\[\]{}]")
_CELL = re.compile(r"[^\s,:+|¦`\"\u2500-\u257f]+")
_RULE = re.compile(r"[-=_–—]*")
_UNVISITED = (".", "#", "-1")
_NARROWEST = 3
"""The fewest rows and columns of a grid. No narrower board has a tour, and rows of two are pairs."""
_WIDEST = Board(MAX_SIDE, MAX_SIDE)

_Row = list[int | None]


@dataclass(frozen=True)
class Grid:
    rows: list[_Row]
    """From the last rank down, without labels. None is a square that was not visited."""
    rest: str
    """The words around it."""


def coordinate_base(text: str) -> int | None:
    """The number that coordinates such as (1, 2) count from: 1, or 0 if any is 0. None if the text has none."""
    numbers = [number(digits) for pair in _pair_pattern(text).findall(text) for digits in pair]
    return min(1, *numbers) if numbers else None


def spell_pairs(text: str, first: int) -> str:
    """The text with a square for each (file, rank). A pair that no board has is left for the reader to refuse."""

    def name(pair: re.Match[str]) -> str:
        square = _WIDEST.at(number(pair[1]) - first, number(pair[2]) - first)
        return pair[0] if square is None else f" {_WIDEST.name(square)} "

    return _pair_pattern(text).sub(name, text)


def _pair_pattern(text: str) -> re.Pattern[str]:
    """The pattern of this text's pairs: (1,5) or 1,5. Bare ones take two or more, since one may be a fraction."""
    is_bare = not _BRACKETED_PAIR.search(text) and len(_BARE_PAIR.findall(text)) > 1
    return _BARE_PAIR if is_bare else _BRACKETED_PAIR


def find_grid(text: str) -> Grid | None:
    """The grid of move numbers in a folded text, even a faulty one. None if there is no grid."""
    rows: list[_Row] = []
    rest, letters = [], ""
    text = _SPREADSHEET_ROW.sub(lambda row: row[0].replace(";", " "), _POINT_ZERO.sub("", text))
    for line in _ROW_END.split(_BOXED_CELL.sub(r" \1 ", text)):
        cells, row = _cells(line)
        if _RULE.fullmatch("".join(cells)):
            continue
        if row is not None:
            rows.append(row)
        elif len(cells) >= _NARROWEST and sorted(cells) == list(ascii_lowercase[: len(cells)]):
            letters = "".join(cells)
        else:
            rest.append(line)
    numbers = [cell for row in rows for cell in row if cell is not None]
    area = sum(map(len, rows))
    if sum(len(row) >= _NARROWEST for row in rows) < _NARROWEST or 2 * sum(n <= area for n in numbers) <= len(numbers):
        return None
    if len(set(numbers)) < len(numbers):  # Labels in figures repeat some of the move numbers.
        rows = _without_labels(rows)
    return Grid([row[::-1] for row in rows] if letters.endswith("a") else rows, "\n".join(rest))


@lru_cache(maxsize=128)
def _cells(line: str) -> tuple[list[str], _Row | None]:
    """A line's cells, and their numbers if it is a grid's row. The search for a second grid asks again and again."""
    cells = _CELL.findall(line.lower())
    if all(cell in _UNVISITED or re.fullmatch(r"[0-9]+\.?", cell) for cell in cells):
        return cells, [None if cell in _UNVISITED else number(cell.rstrip(".")) for cell in cells]
    return cells, None


def _without_labels(rows: list[_Row]) -> list[_Row]:
    """The rows without the numbers that label files and ranks, and with the last rank on top.

    An edge that counts up or down must be labels, since a knight never steps to the next square.
    """
    if len(rows) > _NARROWEST and _is_consecutive(rows[0]):
        rows = rows[1:]
    if len(rows) > _NARROWEST and _is_consecutive(rows[-1]):
        rows = rows[:-1]
    is_upside_down = False
    for side, others in ((0, slice(1, None)), (-1, slice(-1))):
        if min(map(len, rows)) > 1 and _is_consecutive(ranks := [row[side] for row in rows]):
            rows, is_upside_down = [row[others] for row in rows], ranks[:2] == [1, 2]
    return rows[::-1] if is_upside_down else rows


def _is_consecutive(line: _Row) -> bool:
    """Whether the numbers count up from 0 or 1, read from either end."""
    return any(list(range(first, first + len(line))) in (line, line[::-1]) for first in (0, 1))


def spell_grid(grid: Grid, max_side: int) -> tuple[str, tuple[Phrase, ...]]:
    """The grid as words for /check, such as "3x4 tour A1 B3 …". Raises Mistake.

    A repeated or missing number is only a note if an illegal move comes before the gap, so that the move can be shown.
    """
    files, ranks = Counter(map(len, grid.rows)).most_common(1)[0][0], len(grid.rows)
    for line, row in enumerate(grid.rows, 1):
        if len(row) != files:
            raise Mistake(Cause.GRID_ROW, row=line, found=len(row), expected=files)
    if max(files, ranks) > max_side:
        raise Mistake(Cause.SIZE_LIMITS, text=f"{files}x{ranks}", limit=max_side)
    board = Board(files, ranks)
    places: dict[int, list[str]] = defaultdict(list)
    for square, cell in enumerate(cell for row in reversed(grid.rows) for cell in row):
        if cell is not None:
            places[cell].append(board.name(square))
    if 0 in places and 1 in places and max(places) == len(places) - 1 and not _begins_at_zero(board, places):
        del places[0]  # A program that got stuck leaves zeros where it has not been.
    fault = _misnumbering(places)
    walked = _to_wrong_move(board, places) if fault else []
    if fault and not walked:
        raise fault
    route = " ".join(dict.fromkeys([*walked, *(square for move in sorted(places) for square in places[move])]))
    notes = (Phrase(f"mistake.{fault.cause}", fault.details),) if fault else ()
    return f"{grid.rest}\n; {files}x{ranks} tour {route}", notes


def _to_wrong_move(board: Board, places: dict[int, list[str]]) -> list[str]:
    """The route up to its first move that is no knight's jump. Empty if the numbering fails before that.

    Of a repeated number it takes the copy that is a jump away, and of two such the one that leads further.
    """
    first = 0 if len(places.get(0, ())) == 1 else 1
    routes = {square: [square] for square in places.get(first, ())}
    for move in count(first + 1):
        copies = places.get(move, [])
        longer = {
            square: [*route, square]
            for end, route in routes.items()
            for square in map(board.name, board.jumps(board.square(end)))
            if square in copies
        }
        if not longer:
            break
        routes = longer
    return [*next(iter(routes.values())), *copies] if routes and len(copies) == 1 else []


def _begins_at_zero(board: Board, places: dict[int, list[str]]) -> bool:
    """Whether the grid counts from 0: it has just one zero, on a square that a knight can jump from.

    A zero at the centre of 3×3, for example, only marks a square that was not visited.
    """
    return len(places[0]) == 1 and bool(board.jumps(board.square(places[0][0])))


def _misnumbering(places: dict[int, list[str]]) -> Mistake | None:
    """The mistake for a move number that is repeated or missing, if one is."""
    first = min(1, *places)
    expected = range(first, first + sum(map(len, places.values())))
    missing = next((move for move in expected if move not in places), None)
    if missing is None:
        return None
    for move, squares in sorted(places.items()):
        if len(squares) > 1:
            return Mistake(Cause.NUMBER_TWICE, number=move, squares=" ".join(squares), missing=missing)
    return Mistake(Cause.NUMBER_MISSING, missing=missing, number=max(places), square=places[max(places)][0])
