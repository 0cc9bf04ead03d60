"""Finds the route in what a program printed: among headings, with numbered steps, or followed by more routes.

Whatever is left out is told to the person, in a note.
"""

import re
from functools import lru_cache
from itertools import groupby, pairwise

from bot.domain.questions import MAX_SIDE, Phrase
from bot.reading.atoms import Shape, split_atoms
from bot.reading.mistakes import Cause, Mistake, quoted
from bot.reading.numerals import coordinate_base, find_grid, spell_pairs
from bot.reading.tokens import Place, is_small_talk, read_tokens
from bot.reading.vocabulary import Keyword
from solver import Board

_STEP_LABEL = re.compile(
    r"\b(?:move|step|jump|хід|крок|стрибок|ход|шаг) *(?:[#№]|n[or]\.?|num(?:ber|\.)?|номер)? *([0-9]+)\b *[-–—:.)=]* *"
    r"(?:(?:knight|кінь|конь):? +(?!to\b))?(?=[\w(\[♘♞])",
    re.IGNORECASE,
)
"""It takes in the word "knight", after which the first square would be read as a move and not as the start."""
_THREE_NUMBERS = re.compile(r"[^\w-]*" + r"[^\w-]+".join([r"([0-9]{1,4})(?:\.0+)?+"] * 3) + r"\W*")
_ROW_OF_NUMBERS = re.compile(r"[0-9][,;|]?\s+[0-9]|[0-9]\s*[;|]\s*[0-9]|[0-9],[0-9]+\b(?! *[^\W0-9])")
"""Two numbers side by side. A fraction with its unit, such as "0,25 s", is one number."""
_WORDY = re.compile(r"[^\W0-9_]{3}|=")
_WIDEST = Board(MAX_SIDE, MAX_SIDE)
_TALLEST_GRID = 2 * MAX_SIDE + 8
"""In lines, with its rules, labels and headings."""
_SHORTEST_TOUR = 8
_MOST_QUOTED = 3


@lru_cache(maxsize=8)
def read_printout(text: str) -> tuple[str, tuple[Phrase, ...]]:
    """The first route of a folded text, with its options, and notes on what was left out. Raises Mistake."""
    lines = _STEP_LABEL.sub(r"\1. ", text).strip().splitlines()
    if not any(above.strip() and below.strip() for above, below in pairwise(lines)):  # It is double-spaced.
        lines = [line for above, line in pairwise(["", *lines]) if not above.strip()]
    if len(lines) < 2:
        return "".join(lines), ()
    lines = _with_steps_as_pairs(lines)
    headings = {place: line for place, line in enumerate(lines) if _is_heading(line)}
    lines = [_sizes(line) if place in headings else line for place, line in enumerate(lines)]
    unfilled = _unfilled_grids(lines)
    headings |= {places[0]: lines[places[0]] for places in unfilled}
    lines = ["" if any(place in places for places in unfilled) else line for place, line in enumerate(lines)]
    first = coordinate_base("\n".join(lines))
    squares = [_squares(line if first is None else spell_pairs(line, first)) for line in lines]
    if not any(squares) and not find_grid("\n".join(lines)):
        return text, ()
    end = _second_route(lines, squares, set(headings))
    options = [line for line in lines[end:] if _is_option(line)]
    notes = [Phrase("note.more-routes")] if end < len(lines) else []
    if passed := [quoted(line) for place, line in sorted(headings.items()) if place < end]:
        shown = [*passed[:_MOST_QUOTED], "…"] if len(passed) > _MOST_QUOTED else passed
        notes.append(Phrase("note.passed-over", {"text": " | ".join(shown)}))
    return "\n".join(lines[:end] + options), tuple(notes)


def _with_steps_as_pairs(lines: list[str]) -> list[str]:
    """Rewrites rows of step, file and rank as pairs. Raises Mistake if the steps are not the first column, in order.

    No grid has a column that counts up, since a knight never steps to the next square.
    """
    rewritten: list[str] = []
    for are_rows, group in groupby(_without_gaps_in_steps(lines), lambda line: bool(_row(line))):
        block = list(group)
        rows = list(map(_row, block)) if are_rows else []
        steps, lasts = [row[0] for row in rows], [row[-1] for row in rows]
        if _counts_up(steps):
            block = [f"{step}. ({file}, {rank})" for step, file, rank in rows]
        elif len(rows) > 2 and (_counts_up(lasts) or _counts_up(steps[:3]) or _nearly_counts_up(steps)):
            raise Mistake(Cause.UNCLEAR_ROWS)
        rewritten += block
    return rewritten


def _row(line: str) -> list[int]:
    """The numbers of a line that holds just three, or else none."""
    match = _THREE_NUMBERS.fullmatch(line)
    return list(map(int, match.groups())) if match else []


def _without_gaps_in_steps(lines: list[str]) -> list[str]:
    """The lines, less any empty one between a step and the next."""
    steps = [_row(line)[:1] for line in ["", *lines, ""]]
    return [
        line
        for line, above, below in zip(lines, steps, steps[2:], strict=False)
        if any(map(str.isalnum, line)) or not above or below != [above[0] + 1]
    ]


def _counts_up(column: list[int]) -> bool:
    return len(column) > 1 and column[0] <= 1 and column == list(range(column[0], column[0] + len(column)))


def _nearly_counts_up(column: list[int]) -> bool:
    """Whether most of the numbers are one more than the number above."""
    return 2 * sum(below == above + 1 for above, below in pairwise(column)) >= len(column)


def _unfilled_grids(lines: list[str]) -> list[list[int]]:
    """The lines of each grid that stands between blank lines and holds no move, as a program may print first."""
    lines = [re.sub(r"-1\b|(?<![0-9])[.#]", "0", line) for line in lines]  # A grid needs numbers to be found.
    blocks = (list(places) for _, places in groupby(range(len(lines)), lambda place: bool(lines[place].strip())))
    grids = [(places, grid) for places in blocks if (grid := find_grid("\n".join(lines[place] for place in places)))]
    return [places for places, grid in grids if all((cell or 0) <= 1 for row in grid.rows for cell in row)]


def _is_heading(line: str) -> bool:
    """Whether the line is words to pass over. Raises Mistake if such words stand beside squares or numbers."""
    tokens = read_tokens(line, _WIDEST) if _WORDY.search(line) else []
    causes = {token.meaning.cause for token in tokens if isinstance(token.meaning, Mistake)}
    if not causes or Cause.WRONG_LAYOUT in causes or any(token.meaning is Keyword.AVOID for token in tokens):
        return False
    has_square = any(isinstance(token.meaning, Place) and not is_small_talk(token) for token in tokens)
    if not has_square and not _ROW_OF_NUMBERS.search(line):
        return True
    if Cause.UNKNOWN_WORD in causes:
        raise Mistake(Cause.UNCLEAR_LINE, text=line)
    return False


def _sizes(line: str) -> str:
    return " ".join(atom.text for atom in split_atoms(line) if atom.shape is Shape.SIZE)


def _is_option(line: str) -> bool:
    return any(token.meaning in (Keyword.AVOID, Keyword.CLOSED) for token in read_tokens(line, _WIDEST))


def _squares(line: str) -> list[str]:
    """The squares on a line, in a form to compare. An `avoid` list has none."""
    tokens = read_tokens(line, _WIDEST) if any(map(str.isdigit, line)) else []
    if any(token.meaning is Keyword.AVOID for token in tokens):
        return []
    return [str(token.meaning.square) for token in tokens if isinstance(token.meaning, Place)]


def _second_route(lines: list[str], squares: list[list[str]], headings: set[int]) -> int:
    """The line on which a second route begins, or the number of lines if there is only one."""
    ends = [len(lines), *_second_list(lines, squares, headings)]
    numbers = ["" if found else line for line, found in zip(lines, squares, strict=True)]
    if find_grid("\n".join(numbers)):
        ends += _second_grid(numbers)
        if sum(map(len, squares)) > 2:
            first_list = next(place for place, found in enumerate(squares) if found)
            rows = (place for place, line in enumerate(numbers) if _ROW_OF_NUMBERS.search(line))
            ends.append(max(first_list, next(rows, len(lines))))
    return min(ends)


def _second_list(lines: list[str], squares: list[list[str]], headings: set[int]) -> list[int]:
    """The lines where a list of squares begins again.

    That is from its start, after a gap or a tour or to the same end; or else under a heading, after a tour.
    """
    route = [square for found in squares for square in found]
    places, seen = [], 0
    for place, found in enumerate(squares):
        if found and seen > 1 and len(route) - seen > 1:
            is_long, has_heading = seen >= _SHORTEST_TOUR, place - 1 in headings
            has_gap = has_heading or not lines[place - 1].strip()
            ends_alike = len(found) > 2 and found[-1] == route[seen - 1]
            if (found[0] == route[0] and (has_gap or is_long or ends_alike)) or (has_heading and is_long):
                places.append(place)
        seen += len(found)
    return places


def _second_grid(lines: list[str]) -> list[int]:
    """The line where a grid begins again, if one does: after a whole grid, or else after a gap."""
    everything = _numbers(lines)
    if everything.count(1) < 2 and len(set(everything)) > 0.75 * len(everything):
        return []
    after_whole, after_gap = [], []
    for place in range(1, min(len(lines), _TALLEST_GRID)):
        first = _numbers(lines[:place])
        shared = set(first) & set(_numbers(lines[place : place + _TALLEST_GRID])) if first else set()
        if 2 * len(shared) > len(first) or (1 in shared and not lines[place].strip()):
            if _counts_up(sorted(first)):
                after_whole.append(place)
            elif not lines[place].strip():
                after_gap.append(place)
    return after_whole[-1:] or after_gap[:1]


def _numbers(lines: list[str]) -> list[int]:
    """The move numbers of the grid on these lines, without the zeros that may fill it."""
    grid = find_grid("\n".join(lines))
    return [cell for row in grid.rows for cell in row if cell] if grid else []
