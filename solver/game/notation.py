"""Reads FEN and PGN, and plays a game's moves."""

from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from typing import NamedTuple

import chess
import chess.pgn

from solver.board import Board, Route, Square
from solver.pieces import Piece


class IllegalMoveError(ValueError):
    """Its argument is the move as it was written."""


@dataclass(frozen=True)
class Game:
    """A game's moves, and nothing else that its record said. A ply is a count of half-moves from its start."""

    moves: tuple[str, ...]
    """In UCI notation."""
    fen: str = ""
    """Where it starts, if not in the usual position."""

    def check(self) -> None:
        """Raises ValueError unless every move is legal."""
        position = self._after(0)
        for move in self.moves:
            position.push_uci(move)

    def ply_before(self, number: int, *, is_black: bool) -> int:
        """The ply at which that side is to make the move with this number. The game may not have it."""
        return 2 * (number - 1) + is_black - self._after(0).ply()

    def number(self, ply: int) -> int:
        """The number of the move that is to be made at this ply."""
        return (self._after(0).ply() + ply) // 2 + 1

    def board(self, ply: int) -> Board:
        """The position, with the side to move as the knight's."""
        return _board(self._after(ply))

    def last_move(self, ply: int) -> tuple[str, tuple[Square, Square] | None]:
        """The move that led to this ply, as "10. Nbd2" and as its two squares."""
        move = chess.Move.from_uci(self.moves[ply - 1])
        position = self._after(ply - 1)
        return _numbered(position, position.san(move)), (move.from_square, move.to_square) if move else None

    def journeys(self, ply: int) -> list[Route]:
        """For each knight that stands on the board at this ply and moves later, the squares that it visits."""
        knights: dict[int, Route] = {square: (square,) for square in chess.SquareSet(self._after(ply).knights)}
        captured = []
        for move in filter(None, map(chess.Move.from_uci, self.moves[ply:])):
            captured.append(knights.pop(move.to_square, ()))
            if move.from_square in knights:
                knights[move.to_square] = (*knights.pop(move.from_square), move.to_square)
        return sorted(route for route in (*captured, *knights.values()) if len(route) > 1)

    def _after(self, ply: int) -> chess.Board:
        position = chess.Board(self.fen or chess.STARTING_FEN)
        for move in self.moves[:ply]:
            position.push(chess.Move.from_uci(move))
        return position


class Record(NamedTuple):
    """One game of a PGN."""

    tags: dict[str, str]
    game: Game
    fault: str
    """The first move that cannot be played, or the FEN that cannot be read. Empty if all is well."""


@lru_cache(maxsize=256)
def read_fen(fen: str) -> Board:
    """The position, with the side to move as the knight's. Raises ValueError."""
    return _board(chess.Board(fen))


def read_pgn(pgn: str) -> list[Record]:
    """The main line of each game."""
    file = StringIO(pgn)
    return list(iter(lambda: chess.pgn.read_game(file, Visitor=_MainLine), None))


def play_line(fen: str, line: list[str]) -> tuple[Route, tuple[Board, ...]]:
    """The squares of the first knight that moves in a line, and the position before each of its moves.

    The line may begin with either side. An illegal move of that knight ends its squares, to be marked as wrong.
    Raises IllegalMoveError for any other.
    """
    position, route, boards = chess.Board(fen), list[int](), []
    position.set_castling_fen("KQkq")  # A short FEN does not say, so a king and rook at home may castle.
    if not _legal(position, line[0]):
        position.turn = not position.turn
    is_taken = False
    for san in line:
        move, knight = _legal(position, san), route[-1] if route and not is_taken else None
        if move is None and not (knight is not None and position.color_at(knight) == position.turn and san[0] == "N"):
            raise IllegalMoveError(san)
        if move and not route and position.piece_type_at(move.from_square) == chess.KNIGHT:
            route.append(knight := move.from_square)
        if move is None or move.from_square == knight:
            boards.append(_board(position))
            route.append(chess.parse_square(san.rstrip("+#")[-2:]))
        if move is None:
            break
        is_taken = is_taken or move.to_square == knight
        position.push(move)
    return tuple(route), tuple(boards)


class _MainLine(chess.pgn.BaseVisitor[Record]):
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.moves: list[str] = []
        self.reading = self.fault = ""

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.tags[tagname] = tagvalue

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def begin_parse_san(self, board: chess.Board, san: str) -> None:
        self.reading = _numbered(board, san)

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.moves.append(move.uci())

    def visit_result(self, result: str) -> None:
        self.tags["Result"] = result

    def handle_error(self, error: Exception) -> None:
        self.fault = self.fault or self.reading or self.tags.get("FEN", "?")

    def result(self) -> Record:
        fen = self.tags.get("FEN", "")
        return Record(self.tags, Game(tuple(self.moves), "" if fen == chess.STARTING_FEN else fen), self.fault)


def _legal(position: chess.Board, san: str) -> chess.Move | None:
    try:
        return position.parse_san(san)
    except ValueError:
        return None


def _numbered(position: chess.Board, san: str) -> str:
    return f"{position.fullmove_number}{'.' if position.turn else '...'} {san}"


def _board(position: chess.Board) -> Board:
    theirs, ours = (
        tuple((at, Piece(piece.symbol().upper())) for at, piece in position.piece_map(mask=side).items())
        for side in (position.occupied_co[not position.turn], position.occupied_co[position.turn])
    )
    return Board(pieces=theirs, own_pieces=ours, knight_is_black=position.turn == chess.BLACK)
