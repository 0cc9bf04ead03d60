"""Stage 1: proofs of "no" that need only counting, and what is known about empty boards."""

from solver.board import Board, Square
from solver.ends import require_landing
from solver.reasons import (
    ClosedNeedsEqualColours,
    ColoursUnbalanced,
    EndAlreadyVisited,
    EndFarFromStart,
    EndOnWrongColour,
    FourLinesNeverClose,
    InnerLine,
    NoRoute,
    Reason,
    SchwenkException,
    StartAttacked,
    StartOnMinorityColour,
    TooNarrow,
)
from solver.tours.question import Question


def check_request(question: Question) -> None:
    """Raises NoRoute if the end, or closing, is impossible on its face, or the board leaves no room to move."""
    board, start, end = question.board, question.start, question.end
    width = min(board.files, board.ranks)
    if width <= 2 and not board.forbidden and board.area > 1:
        raise NoRoute(TooNarrow(width))
    if question.closed and start in board.attackers:
        raise NoRoute(StartAttacked(start, board.attackers[start]))
    if end is None:
        end = None if question.squares_left else question.head
    elif end not in question.prefix:
        require_landing(board, end)
    elif end != question.head or question.squares_left:
        raise NoRoute(EndAlreadyVisited(end))
    if question.closed and end is not None and end not in board.jumps(start):
        raise NoRoute(EndFarFromStart(start, end))


def counting_proof(question: Question) -> Reason | None:
    """A reason why there is no tour, if counting or a theorem gives one."""
    return _colour_proof(question) or _narrow_board_proof(question)


def _colour_proof(question: Question) -> Reason | None:
    board, length = question.board, question.length
    dark = (board.area + 1) // 2
    for square in board.forbidden:
        dark -= square != question.start and board.is_dark(square)
    light = length - dark
    if abs(dark - light) > 1:
        return ColoursUnbalanced(dark, light)
    if dark != light and question.closed:
        return ClosedNeedsEqualColours(dark, light)
    if dark != light and board.is_dark(question.start) != (dark > light):
        return StartOnMinorityColour(dark, light)
    if question.end is not None and board.is_dark(question.end) != question.ends_on_dark:
        return EndOnWrongColour(question.end, length - 1, question.ends_on_dark)
    return None


def _narrow_board_proof(question: Question) -> Reason | None:
    board = question.board
    if board.forbidden:
        return None
    if 4 in (board.files, board.ranks):
        if question.closed:
            return FourLinesNeverClose(lines_are_files=board.files == 4)
        for square in (question.start, question.end):
            if square is not None and _on_inner_line(board, square):
                return InnerLine(square, lines_are_files=board.files == 4 and square % 4 in (1, 2))
    if question.closed and sorted((board.files, board.ranks)) in ([3, 6], [3, 8]):
        return SchwenkException(board.files, board.ranks)
    return None


def _on_inner_line(board: Board, square: Square) -> bool:
    """Whether the square is on one of the two middle files of four, or the two middle ranks of four."""
    file, rank = board.coordinates(square)
    return (board.files == 4 and file in (1, 2)) or (board.ranks == 4 and rank in (1, 2))


def corner_starts_a_tour(board: Board) -> bool:
    """Whether the board is empty and known to have an open tour from A1. All but the smallest have."""
    narrow, long = sorted((board.files, board.ranks))
    return not board.forbidden and narrow >= 3 and (narrow, long) not in ((3, 3), (3, 5), (3, 6), (4, 4))
