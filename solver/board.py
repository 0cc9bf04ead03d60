"""The board: its size, its obstacles and the names of its squares."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property
from string import ascii_uppercase

from solver.pieces import DIRECTIONS, KNIGHT_JUMPS, LINE_PIECES, VALUES, Piece

Square = int
"""A square's place in board order: A1 is 0, B1 is 1, and so on, rank by rank."""

Route = tuple[Square, ...]
"""The squares that the knight stands on, start included."""

MAX_SIDE = 1000
_SQUARE_NAME = re.compile(r"([A-Za-z]{1,3})([0-9]{1,4})")


def file_name(file: int) -> str:
    """The letters of a file counted from 0: A … Z, AA, AB, …"""
    earlier, letter = divmod(file, 26)
    return (file_name(earlier - 1) if earlier else "") + ascii_uppercase[letter]


def parse_file(letters: str) -> int:
    """The file, counted from 0, that these Latin letters name."""
    file = 0
    for letter in letters.upper():
        file = file * 26 + ascii_uppercase.index(letter) + 1
    return file - 1


@dataclass(frozen=True, repr=False)
class Board:
    """A rectangle with walls and pieces. Immutable and hashable."""

    files: int = 8
    ranks: int = 8
    walls: frozenset[Square] = frozenset()
    pieces: tuple[tuple[Square, Piece], ...] = ()
    """The other side's. They block, and guard the squares that they attack."""
    _: KW_ONLY
    own_pieces: tuple[tuple[Square, Piece], ...] = ()
    """The knight's side's. They only block."""
    knight_is_black: bool = False
    """Then the other side is White, whose pawns attack upwards."""
    ignores_attacks: bool = False
    prey: Square | None = None
    """The piece that the route is to end by capturing. Until then it blocks and guards as the others do."""
    counts_exchanges: bool = False
    """Then an attacked square is forbidden only if the knight is lost there, and the first move must be legal chess."""

    def __post_init__(self) -> None:
        if not all(isinstance(side, int) and 1 <= side <= MAX_SIDE for side in (self.files, self.ranks)):
            raise ValueError(f"a board has 1 to {MAX_SIDE} files and ranks, not {self.files!r}x{self.ranks!r}")
        # One spelling for each board, so that equal boards compare and hash alike.
        object.__setattr__(self, "walls", frozenset(self.walls))
        for side in ("pieces", "own_pieces"):
            object.__setattr__(self, side, tuple(sorted({(at, Piece(piece)) for at, piece in getattr(self, side)})))
        taken: set[Square] = set()
        for square in (*self.walls, *(square for square, _ in self.pieces + self.own_pieces)):
            self.require(square)
            if square in taken:
                raise ValueError(f"{self.name(square)} holds two obstacles")
            taken.add(square)
        if self.prey is not None and self.prey not in dict(self.pieces):
            raise ValueError(f"there is nothing to capture on {self.name(self.prey)}")
        if self.counts_exchanges and self.own_pieces and not self.is_chessboard:
            raise ValueError(f"exchanges with own pieces are counted only on 8x8, not on {self.files}x{self.ranks}")

    def __repr__(self) -> str:
        shown = (field for field in fields(self) if not field.kw_only or getattr(self, field.name) != field.default)
        return f"Board({', '.join(f'{field.name}={getattr(self, field.name)!r}' for field in shown)})"

    @cached_property
    def area(self) -> int:
        return self.files * self.ranks

    @property
    def is_chessboard(self) -> bool:
        return self.files == self.ranks == 8

    @cached_property
    def is_game(self) -> bool:
        """Whether it is a chessboard with both kings. Any other board is a maze."""
        return self.is_chessboard and all(Piece.KING in dict(side).values() for side in (self.pieces, self.own_pieces))

    def square(self, name: str) -> Square:
        """The square with this name, in either case. Raises ValueError if the board has none."""
        if isinstance(name, str) and (match := _SQUARE_NAME.fullmatch(name.strip())):
            square = self.at(parse_file(match[1]), int(match[2]) - 1)
            if square is not None:
                return square
        raise ValueError(f"{name!r} is not a square of the {self.files}x{self.ranks} board")

    def name(self, square: Square) -> str:
        """The name of a square, such as "A5". Raises ValueError if it is off the board."""
        self.require(square)
        file, rank = self.coordinates(square)
        return f"{file_name(file)}{rank + 1}"

    def without(self, squares: Iterable[Square]) -> "Board":
        """The same board with walls on these squares."""
        return replace(self, walls=self.walls.union(squares))

    def with_pieces(self, pieces: Mapping[Square, Piece]) -> "Board":
        """The same board with these pieces of the other side added."""
        return replace(self, pieces=(*self.pieces, *pieces.items()))

    def with_own_pieces(self, pieces: Mapping[Square, Piece]) -> "Board":
        """The same board with these pieces of the knight's side added."""
        return replace(self, own_pieces=(*self.own_pieces, *pieces.items()))

    def capturing(self, square: Square) -> "Board":
        """The same board with the other side's piece on this square as the prey, if one stands there."""
        return replace(self, prey=square) if square in dict(self.pieces) else self

    def require(self, square: Square) -> None:
        """Raises ValueError unless the square is on this board."""
        if not isinstance(square, int) or not 0 <= square < self.area:
            raise ValueError(f"{square!r} is not a square of the {self.files}x{self.ranks} board")

    def at(self, file: int, rank: int) -> Square | None:
        """The square at these coordinates, counted from 0, or None off the board."""
        return rank * self.files + file if 0 <= file < self.files and 0 <= rank < self.ranks else None

    def coordinates(self, square: Square) -> tuple[int, int]:
        """(file, rank), counted from 0."""
        return square % self.files, square // self.files

    def is_dark(self, square: Square) -> bool:
        """A1 is dark."""
        return sum(self.coordinates(square)) % 2 == 0

    def piece_at(self, square: Square) -> Piece | None:
        return dict(self.pieces + self.own_pieces).get(square)

    def jumps(self, square: Square) -> list[Square]:
        """The squares a knight's move away, in board order, obstacles or not."""
        self.require(square)
        file, rank = self.coordinates(square)
        return [
            square + up * self.files + right
            for right, up in KNIGHT_JUMPS
            if 0 <= file + right < self.files and 0 <= rank + up < self.ranks
        ]

    def moves(self, square: Square) -> list[Square]:
        """The squares that the knight may move to from here, in board order. See also `ends.first_moves`."""
        return [landing for landing in self.jumps(square) if landing not in self.forbidden]

    @cached_property
    def occupied(self) -> frozenset[Square]:
        """The squares with a wall or a piece."""
        return self.walls.union(square for square, _ in self.pieces + self.own_pieces)

    @cached_property
    def attackers(self) -> Mapping[Square, Square]:
        """For each empty square that an attack forbids, where the first piece that attacks it stands.

        If exchanges count, these are the squares where the knight is lost, each with the cheapest piece that takes it.
        """
        attacked = {target: square for target, square in self._attacked.items() if target not in self.occupied}
        if not self.counts_exchanges:
            return attacked
        if not self.own_pieces:  # Nothing takes back or pins, so every attack wins the knight.
            guards = sorted(self.pieces, key=lambda guard: (VALUES[guard[1]], guard[0]), reverse=True)
            return {at: square for square, piece in guards for at in self._attacks(square, piece) if at in attacked}
        from solver.game.exchanges import losing_squares, position  # Slow to import, and a maze has no need of it.

        return losing_squares(position(self.pieces, self.own_pieces, self.knight_is_black), self.walls, attacked)

    @cached_property
    def contested(self) -> frozenset[Square]:
        """The empty squares that are attacked but safe. There are none unless exchanges count."""
        return frozenset(self._attacked).difference(self.occupied, self.attackers)

    def defender(self, square: Square) -> Square | None:
        """Where the first piece stands that could take back on this square."""
        return self._attacked.get(square)

    @cached_property
    def _attacked(self) -> Mapping[Square, Square]:
        guards = () if self.ignores_attacks else reversed(self.pieces)
        return {target: square for square, piece in guards for target in self._attacks(square, piece)}

    @cached_property
    def forbidden(self) -> frozenset[Square]:
        """The squares that the knight may not land on."""
        return self.occupied.union(self.attackers) - {self.prey}

    def _attacks(self, square: Square, piece: Piece) -> Iterator[Square]:
        file, rank = self.coordinates(square)
        reach = max(self.files, self.ranks) if piece in LINE_PIECES else 1
        facing = -1 if self.knight_is_black else 1
        for right, up in DIRECTIONS[piece]:
            for distance in range(1, reach + 1):
                if (target := self.at(file + right * distance, rank + facing * up * distance)) is not None:
                    yield target
                if target is None or target in self.occupied:
                    break
