"""Proofs of "no" that can be pointed at on the board: a square that is cut off, and too many dead ends."""

from solver.reasons import CutOff, DeadEnds
from solver.tours.moves import Jumps
from solver.tours.question import Question


def cut_off(question: Question) -> CutOff | None:
    """The first square that the knight can no longer reach, or the end if that is one."""
    jumps = Jumps(question.board)
    waiting = bytearray([True]) * question.board.area
    for square in (*question.gone, question.head):
        waiting[square] = False
    reached = [question.head]
    for square in reached:
        for landing in jumps[square]:
            if waiting[landing]:
                waiting[landing] = False
                reached.append(landing)
    if question.end is not None and waiting[question.end]:
        return CutOff(question.end)
    return CutOff(waiting.index(True)) if True in waiting else None


def dead_ends(question: Question) -> DeadEnds | None:
    """The squares that could only come last, if they cannot all do so."""
    board, gone = question.board, question.gone
    jumps = Jumps(board)
    # The move that closes a tour leads to the start, so the start still counts as a way out.
    closed_off = gone - {question.start} if question.closed else gone
    # The knight need not enter the square that it stands on, unless that is where the tour closes.
    exempt = gone if question.closed and question.head == question.start else gone | {question.head}
    squares = tuple(
        square for square in range(board.area) if square not in exempt and len(set(jumps[square]) - closed_off) == 1
    )
    if question.closed:
        too_many = bool(squares) and question.length > 2
    else:
        too_many = len(squares) > 1 or (len(squares) == 1 and question.end not in (None, squares[0]))
    return DeadEnds(squares) if too_many else None
