"""Where the board and its squares lie in the image."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from solver import Board, Square

Point = tuple[int, int]

MAX_BOARD_SIDE = 26
# Few sizes, so that boards share their masks.
_CELLS = (160, 118, 92, 76, 60, 46, 36)
_SHARP_CELL = 76
"""Below this, the small numbers on a board to play on begin to blur."""
_MIN_SIDE = 480
_LOW_SHAPE = 11 / 9


class Chequer(Enum):
    """How far apart the two colours of the squares are."""

    STRONG = auto()
    SOFT = auto()
    NONE = auto()


def is_crowded(board: "Board | Layout") -> bool:
    """Whether numbers need most of their squares to be read on a phone, which leaves no room for a tour's line."""
    return max(board.files, board.ranks) > 12


@dataclass(frozen=True)
class Layout:
    files: int
    ranks: int
    cell: int
    margin: int
    from_black: bool = False
    """The board is seen from Black's side, and the knight is black."""
    is_low: bool = False
    """The picture is padded to be wider than it is high, which leaves a phone room for words and buttons."""
    chequer: Chequer = Chequer.STRONG

    def __post_init__(self) -> None:
        if max(self.files, self.ranks) > MAX_BOARD_SIDE:
            raise ValueError(f"pictures go up to {MAX_BOARD_SIDE}x{MAX_BOARD_SIDE}, not {self.files}x{self.ranks}")

    @classmethod
    def of_picture(cls, board: Board) -> "Layout":
        if board.ranks > board.files:
            return cls._low(board)
        if board.files > 8:
            return cls._fit(board, side=1280, margin=40)
        return cls._fit(board, side=800, margin=32)

    @classmethod
    def of_task(cls, board: Board) -> "Layout":
        """The layout of a board to play on. It is uploaded at every move, so it is scaled down to save bytes."""
        full = cls._low(board)
        usual = min(full.cell, _CELLS[1])
        cell = min(usual, max(cls._fit(board, side=660, margin=26).cell, _SHARP_CELL))
        return replace(full, cell=cell, margin=2 * round(full.margin * cell / usual / 2))

    @classmethod
    def of_animation(cls, board: Board) -> "Layout":
        return cls._fit(board, side=720, margin=28)

    @classmethod
    def _low(cls, board: Board) -> "Layout":
        return replace(cls._fit(board, side=1040, margin=40), is_low=True)

    @classmethod
    def _fit(cls, board: Board, side: int, margin: int) -> "Layout":
        """The largest cells that keep the image within this side, or else the smallest that can be read."""
        room = (side - 2 * margin) // max(board.files, board.ranks)
        cell = next((cell for cell in _CELLS if cell <= room), _CELLS[-1])
        return cls(board.files, board.ranks, cell, margin, board.knight_is_black)

    def for_tour(self, shows_sums: bool = False, hides_numbers: bool = False) -> "Layout":
        """This layout under a tour, whose line needs a quiet ground. It marks every square, so bytes limit its size."""
        longest = max(self.files, self.ranks)
        room = 736 if longest <= 8 else 680 if is_crowded(self) and not hides_numbers else 630
        cell = min(self.cell, room // longest // 2 * 2)
        chequer = Chequer.NONE if hides_numbers and is_crowded(self) else Chequer.SOFT
        return replace(self, cell=cell, margin=60 if shows_sums else min(self.margin, 32), chequer=chequer)

    @property
    def size(self) -> Point:
        """Width and height, padded to between 1:1 and 2:1. Taller pushes words off a phone, and wider is cropped."""
        width, height = (count * self.cell + 2 * self.margin for count in (self.files, self.ranks))
        least = max(_MIN_SIDE, (max(width, height) + 3) // 4 * 2)
        height = max(height, least)
        return max(width, 2 * round(height * _LOW_SHAPE / 2) if self.is_low else height), height

    @property
    def corner(self) -> Point:
        """The top left of the squares."""
        width, height = self.size
        return (width - self.files * self.cell) // 2, (height - self.ranks * self.cell) // 2

    def centres(self) -> dict[Square, Point]:
        left, top = (edge + self.cell // 2 for edge in self.corner)
        rows = reversed(range(self.ranks))
        points = [(left + file * self.cell, top + row * self.cell) for row in rows for file in range(self.files)]
        return dict(enumerate(reversed(points) if self.from_black else points))
