"""The lessons, in the order in which they are taught, and the stars that they earn.

A lesson's id is on buttons and in the database. It is never changed or used again, and a new position takes a new id.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.domain.kinds.fork import ForkTask, forking_squares
from bot.domain.kinds.game_fork import GameForkTask
from bot.domain.kinds.in_turn import InTurnTask
from bot.domain.kinds.stars import StarsTask
from bot.domain.kinds.target import TargetTask
from bot.domain.kinds.tour import TourTask
from bot.domain.questions import Level
from bot.domain.tasks import Progress, Task
from solver import Board, Piece

MOST_STARS = 3


@dataclass(frozen=True)
class Lesson:
    id: int
    name: str
    """The key of its sentences."""
    task: Task


def _board(side: int, pieces: str = "", own: str = "") -> Board:
    board = Board(side, side)
    theirs, ours = ({board.square(each[1:]): Piece(each[0]) for each in army.split()} for army in (pieces, own))
    return board.with_pieces(theirs).with_own_pieces(ours)


def _stars(board: Board, squares: str) -> Task:
    """A task to start on the first square and collect stars on the others."""
    start, *goals = map(board.square, squares.split())
    return StarsTask(board, start, tuple(goals), is_lesson=True)


def _capture(board: Board, squares: str) -> Task:
    """A task to start on the first square and take the piece on the second."""
    start, prey = map(board.square, squares.split())
    return TargetTask(board.capturing(prey), start, (prey,), is_lesson=True)


def _fork(board: Board, squares: str) -> Task:
    """A task to start on the first square and fork the pieces on the other two."""
    start, one, other = map(board.square, squares.split())
    return ForkTask(board, start, forking_squares(board, one, other), is_lesson=True)


def _game_fork(pieces: str, own: str, move: str, *, is_black: bool = False) -> Task:
    """A task to find this move. The knight that makes it is not among `own`."""
    board = replace(_board(8, pieces, own), knight_is_black=is_black, counts_exchanges=True)
    start, goal = map(board.square, move.split())
    return GameForkTask(board, start, (goal,), is_lesson=True)


def _tour(board: Board) -> Task:
    return TourTask(board, board.square("A1"), is_lesson=True)


def _drill(ranks: int) -> Task:
    """A task to visit in turn each square of the top ranks that the queen leaves safe, winding down from H8."""
    board = _board(8, "QD5")
    rows = [range(rank * 8, rank * 8 + 8)[:: -1 if rank % 2 else 1] for rank in range(7, 7 - ranks, -1)]
    start, *goals = (square for row in rows for square in row if square not in board.forbidden)
    return InTurnTask(board, start, tuple(goals), is_lesson=True)


def _guided(task: Task) -> Task:
    return replace(task, is_guided=True)


def _unmarked(task: Task) -> Task:
    return replace(task, level=Level.MEDIUM)


_SMALL, _LARGER = _board(5), _board(6)
_FENCED = _board(5, own="PB2 PC2 PD2")
_ENDGAME = _board(8, "KG8 PA7 PB7 PD6 PE5 PF7 PG7 PH7", own="KG1 PA2 PB2 PE4 PF2 PG2 PH2")
_MIDDLEGAME = _board(
    8, "KG8 QD8 RA8 RF8 BE7 PA7 PB7 PD6 PE5 PF7 PG7 PH7", own="KG1 QD1 RA1 RF1 PA2 PB2 PC2 PE4 PF2 PG2 PH2"
)
_LOOSE_ROOK = _game_fork("KG8 RC8 PA7 PF7 PG7 PH6", "KG1 PA2 PB2 PF2 PG2 PH3", "D5 E7")
_AS_BLACK = _game_fork("KG1 QC3 RA1 BE3 PA2 PB2 PF2 PG2 PH3", "KG8 QD7 RD8 PA7 PB7 PF7 PG7 PH6", "D4 E2", is_black=True)
_LURES = _game_fork("KG8 QD7 RC8 BB7 PA7 PF7 PG6 PH7", "KG1 QB3 RA1 PA2 PF2 PG2 PH3", "D5 F6")

CHAPTERS: dict[str, tuple[Lesson, ...]] = {
    "jump": (
        Lesson(1, "first-jump", _guided(_stars(_SMALL, "B1 C3"))),
        Lesson(2, "sideways", _guided(_stars(_SMALL, "D4 B3"))),
        Lesson(3, "fence", _guided(_stars(_FENCED, "C1 D3"))),
        Lesson(4, "two-stars", _guided(_stars(_SMALL, "E1 D3 B4"))),
    ),
    "alone": (
        Lesson(5, "no-arrow", _stars(_SMALL, "C3 A4")),
        Lesson(6, "two-jumps", _stars(_SMALL, "A1 C5")),
        Lesson(7, "backwards", _stars(_SMALL, "A3 E5")),
        Lesson(8, "three-jumps", _stars(_SMALL, "A1 E4")),
    ),
    "colours": (
        Lesson(9, "dark-light", _stars(_SMALL, "A1 C2 E3 D5 B4")),
        Lesson(10, "same-colour", _stars(_LARGER, "B2 F4")),
        Lesson(11, "other-colour", _stars(_LARGER, "A2 F2")),
    ),
    "near": (
        Lesson(12, "slant", _stars(_SMALL, "C3 D4")),
        Lesson(13, "next-door", _stars(_SMALL, "C2 C3")),
        Lesson(14, "long-slant", _stars(_LARGER, "B2 D4")),
        Lesson(15, "corner", _stars(_SMALL, "A1 B2")),
    ),
    "order": (
        Lesson(16, "chain", _stars(_SMALL, "E1 C2 A3 C4")),
        Lesson(17, "which-first", _stars(_SMALL, "C1 B3 D4 E2 C3")),
        Lesson(18, "five-stars", _stars(_LARGER, "A1 C2 F3 E5 C4 A5")),
    ),
    "guards": (
        Lesson(19, "pawn", _stars(_board(5, "PD4"), "D1 C4")),
        Lesson(20, "rook", _stars(_board(6, "RB5"), "A1 E6")),
        Lesson(21, "bishop", _stars(_board(6, "BC5"), "F1 E5")),
        Lesson(22, "queen", _stars(_board(6, "QB5"), "E1 F6")),
        Lesson(23, "unmarked", _unmarked(_stars(_board(6, "RC5"), "D1 F4"))),
    ),
    "captures": (
        Lesson(24, "take-pawn", _capture(_board(5, "PC4"), "B1 C4")),
        Lesson(25, "take-rook", _capture(_board(6, "RD4"), "B1 D4")),
        Lesson(26, "take-queen", _unmarked(_capture(_board(6, "QC5"), "F1 C5"))),
    ),
    "master": (
        Lesson(27, "small-tour", _tour(Board(4, 3))),
        Lesson(28, "tour", _tour(_SMALL)),
        Lesson(29, "short-drill", _drill(1)),
        Lesson(30, "drill", _unmarked(_drill(8))),
    ),
    "forks": (
        Lesson(31, "first-fork", _fork(_board(8, "KE8 RA8"), "D5 E8 A8")),
        Lesson(32, "royal-fork", _fork(_board(8, "KG8 QC6"), "E3 G8 C6")),
        Lesson(33, "safe-fork", _fork(_board(8, "KC6 RE6 PC5"), "F3 C6 E6")),
        Lesson(34, "outpost", _stars(_ENDGAME, "F1 D5")),
        Lesson(35, "real-game", _stars(_MIDDLEGAME, "D2 D5")),
        Lesson(36, "find-fork", _LOOSE_ROOK),
        Lesson(37, "black-fork", _AS_BLACK),
        Lesson(38, "false-forks", _LURES),
    ),
}
LESSONS = {lesson.id: lesson for chapter in CHAPTERS.values() for lesson in chapter}


def number(lesson: Lesson) -> int:
    """The lesson's place in the course, from 1."""
    return list(LESSONS).index(lesson.id) + 1


def is_beginner(stars: Mapping[int, int]) -> bool:
    """Whether someone with these stars has begun the course, and passed nothing after its first two chapters."""
    first = {lesson.id for lesson in CHAPTERS["jump"] + CHAPTERS["alone"]}
    return bool(stars) and all(lesson in first for lesson, earned in stars.items() if earned)


def stars_for(progress: Progress) -> int:
    """The stars that a lesson earned: three if solved, less one for any hints and one for a longer route."""
    is_longer = len(progress.route) - 1 > progress.task.optimum
    return MOST_STARS - bool(progress.hints) - is_longer if progress.is_solved else 0


def following(lesson: Lesson, stars: Mapping[int, int]) -> Lesson:
    """The lesson to offer next: the first unpassed one after this, going round, or else one with a star to win.

    The chapter on forks builds on all the others, so from those it comes after any lesson that was skipped.
    """
    lessons, place, forks = list(LESSONS.values()), number(lesson), CHAPTERS["forks"]
    others = lessons[place:] + lessons[: place - 1]
    if lesson not in forks:
        others.sort(key=forks.__contains__)
    return min(others, key=lambda other: (stars.get(other.id, 0) > 0, stars.get(other.id) == MOST_STARS))
