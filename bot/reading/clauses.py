"""Sorts tokens into the knight's squares, the `avoid` list and the other options, in whatever order they come."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from enum import IntEnum, auto

from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, Size, Token
from bot.reading.vocabulary import PATTERNS, PIECE_MARKS, RULES, Keyword
from solver import Board, Piece, Square

_CAPTURE = re.compile(r"[nkк]?[xх][^\W0-9]", re.IGNORECASE)
_AFTER_THE_LIST = (
    Keyword.FROM,
    Keyword.TO,
    Keyword.TAKE,
    Keyword.VIA,
    Keyword.BACK,
    Keyword.IGNORE,
    *RULES,
    Keyword.CLOSED,
    Keyword.OPEN,
    *PATTERNS,
    Keyword.WARNSDORFF,
    Keyword.NEXT_MESSAGE,
)


class Role(IntEnum):
    """Whether a square follows "from" (START), "to" or "take" (END), or neither."""

    START = auto()
    PLAIN = auto()
    END = auto()


@dataclass
class Clauses:
    """The squares, obstacles and options that a text names."""

    squares: list[tuple[Role, Square]] = field(default_factory=list)
    obstacles: dict[Square, Piece | None] = field(default_factory=dict)
    """The piece on each square to avoid, or None for a wall."""
    via: Square | None = None
    is_via_first: bool = False
    """Whether it was named before any other square."""
    is_back: bool = False
    closed: bool = False
    is_tour: bool = False
    pattern: Keyword | None = None
    """The "symmetric" or "magic" of the last message that says either."""
    takes: bool = False
    ignores_attacks: bool = False
    rule: Keyword | None = None
    """The "exchanges" or "strict" of the last message that says either."""
    begins_with_a_move: bool = False
    """Whether the first square is written as a move, like Nb3, and so may not be the start."""
    begins_with_a_capture: bool = False
    """Whether the first square is written as a capture, like Nxd5."""
    side: Token | None = None
    """The "black" or "white" that is said of the knight."""
    unfinished_to: Token | None = None
    """A "to" or "take" that no square has followed."""


def read_clauses(tokens: list[Token], board: Board) -> Clauses:
    """Sorts the tokens into clauses. Raises the first Mistake among them, or one in how they are put together."""
    reader = _Reader(board)
    for token in tokens:
        reader.take(token)
    reader.end_avoid_list()
    if reader.via:
        raise Mistake(Cause.SQUARE_MISSING, text=reader.via.text)
    return reader.clauses


def in_avoid_list(tokens: list[Token]) -> Iterator[bool]:
    """For each token, whether it is an `avoid` or in the list after one."""
    avoiding = False
    for previous, token in zip([None, *tokens], tokens, strict=False):
        avoiding = token.meaning is Keyword.AVOID or (avoiding and not _ends_avoid_list(token, previous))
        yield avoiding


def _ends_avoid_list(token: Token, previous: Token | None) -> bool:
    """Whether this token ends the list after `avoid`.

    Any other option does, and so does "на" straight after a square: "а5 без d4 на с7".
    """
    if token.meaning is Keyword.ONTO:
        return previous is not None and isinstance(previous.meaning, Place)
    if token.text == "С":  # In capitals, and in this list, it is a bishop and not "from".
        return False
    return isinstance(token.meaning, Size) or token.meaning in _AFTER_THE_LIST


class _Reader:
    """Fills in the clauses, one token at a time."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.clauses = Clauses()
        self.role = Role.PLAIN
        self.avoiding = False
        self.piece: Piece | None = None
        self.awaiting_obstacle: Token | None = None
        self.closure: Token | None = None
        self.rule: Token | None = None
        self.pattern: Token | None = None
        self.previous: Token | None = None
        self.via: Token | None = None
        """A "via" that waits for its square."""
        self.has_via = False
        """Whether this message has named one."""

    def take(self, token: Token) -> None:
        if self.avoiding and _ends_avoid_list(token, self.previous):
            self.end_avoid_list()
        if token.meaning in (Keyword.AVOID, Keyword.CLOSED, Keyword.OPEN, *PATTERNS):
            self.role = Role.PLAIN  # A preposition does not reach past another option.
        match token.meaning:
            case (Mistake() as mistake) | Place(square=Mistake() as mistake):
                raise copy(mistake)  # Tokens are cached, and whoever catches it may add its line.
            case Place(square=int(square), mark=mark, file=file) if self.avoiding:
                self.refuse_two_readings(file, self.board.name(square), token)
                self.add_obstacle(square, PIECE_MARKS.get(mark), token)
            case Place(square=int(square)) if self.via:
                self.clauses.via, self.via, self.has_via = square, None, True
                self.clauses.is_via_first = not self.clauses.squares
            case Place(square=int(square), mark=mark):
                self.add_square(square, mark, token)
            case Piece() as piece:
                self.name_piece(piece, token)
            case Keyword.FROM if self.avoiding:
                self.name_piece(Piece.BISHOP, token)
            case Keyword() as keyword:
                self.take_keyword(keyword, token)
        self.previous = token

    def take_keyword(self, keyword: Keyword, token: Token) -> None:  # noqa: C901 - one case for each keyword
        match keyword:
            case Keyword.FROM:
                self.role = Role.START
            case Keyword.BLACK | Keyword.WHITE if not self.avoiding:
                self.clauses.side = token
            case Keyword.WHITE:
                raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)
            case Keyword.VIA if self.has_via:
                raise Mistake(Cause.ONE_VIA)
            case Keyword.VIA:
                self.via = token
            case Keyword.BACK:
                self.clauses.is_back = not self.clauses.is_back
            case Keyword.IGNORE:
                self.clauses.ignores_attacks = True
            case Keyword.TO | Keyword.TAKE:
                self.clauses.takes |= keyword is Keyword.TAKE
                self.role, self.clauses.unfinished_to = Role.END, token
            case Keyword.AVOID if not self.awaiting_obstacle:
                self.avoiding, self.awaiting_obstacle = True, token
            case Keyword.EXCHANGES | Keyword.STRICT:
                self.name_rule(keyword, token)
            case Keyword.NEXT_MESSAGE:
                self.rule, self.closure, self.pattern, self.has_via = None, None, None, False
            case Keyword.TOUR:
                self.clauses.is_tour = True
            case Keyword.CLOSED | Keyword.OPEN:
                self.clauses.is_tour = True
                _require_agreement(self.closure, token)
                self.closure, self.clauses.closed = token, keyword is Keyword.CLOSED
            case Keyword.SYMMETRIC | Keyword.MAGIC:
                _require_agreement(self.pattern, token)
                self.pattern, self.clauses.pattern, self.clauses.is_tour = token, keyword, True

    def name_rule(self, rule: Keyword, token: Token) -> None:
        """Notes the rule. A later message may change it, but one message may not name both."""
        _require_agreement(self.rule, token)
        # "Ignore exchanges" could ask for either rule.
        if rule is Keyword.EXCHANGES and self.previous and self.previous.meaning is Keyword.IGNORE:
            raise Mistake(Cause.CONFLICT, first=self.previous.text, second=token.text)
        self.rule, self.clauses.rule = token, rule
        if self.role is Role.START:  # The "з" of "з розмінами" names no start.
            self.role = Role.PLAIN

    def add_square(self, square: Square, mark: str, token: Token) -> None:
        if mark:
            _require_knight(PIECE_MARKS[mark], mark, token)
        self.clauses.begins_with_a_move |= bool(mark) and not self.clauses.squares
        if not self.clauses.squares:
            self.clauses.begins_with_a_capture = self.is_capture(token)
        self.clauses.squares.append((self.role, square))
        if self.role is Role.END:
            self.clauses.unfinished_to = None
        self.role = Role.PLAIN

    def is_capture(self, token: Token) -> bool:
        """Whether an x stands before this square, as in Nxd5 and N x d5."""
        before = self.previous.text if self.previous and self.previous.meaning is Keyword.FILLER else ""
        return before.lower() in ("x", "х") or bool(_CAPTURE.match(token.text))

    def add_obstacle(self, square: Square, marked: Piece | None, token: Token) -> None:
        if self.awaiting_obstacle and self.piece and marked not in (None, self.piece):
            raise Mistake(Cause.CONFLICT, first=self.awaiting_obstacle.text, second=token.text)
        piece = marked or self.piece
        if self.clauses.obstacles.setdefault(square, piece) is not piece:
            raise Mistake(Cause.TWO_OBSTACLES, square=self.board.name(square))
        self.piece = self.awaiting_obstacle = None

    def refuse_two_readings(self, file: str, name: str, token: Token) -> None:
        """Raises Mistake if an obstacle could be either a piece or a wall.

        On a very wide board, Qd5 is a queen on D5 or the square QD5. In capitals it is the square, as we write it.
        """
        begins_like_a_piece = len(file) == 2 and file[0] in PIECE_MARKS and token.text.lower().startswith(file)
        if begins_like_a_piece and not self.piece and not token.text.isupper():
            raise Mistake(Cause.UNCLEAR_OBSTACLE, text=token.text, piece=f"{name[0]} {name[1:].lower()}", wall=name)

    def name_piece(self, piece: Piece, token: Token) -> None:
        """Notes the piece that stands on the next obstacle. Outside the `avoid` list only the knight may be named."""
        if not self.avoiding:
            _require_knight(piece, token.text.lower(), token)
            self.clauses.begins_with_a_move |= not self.clauses.squares and self.role is Role.PLAIN
        elif self.awaiting_obstacle and self.piece:
            raise Mistake(Cause.SQUARE_MISSING, text=self.awaiting_obstacle.text)
        else:
            self.piece, self.awaiting_obstacle = piece, token

    def end_avoid_list(self) -> None:
        if self.awaiting_obstacle:
            raise Mistake(Cause.SQUARE_MISSING, text=self.awaiting_obstacle.text)
        self.avoiding = False


def _require_agreement(earlier: Token | None, token: Token) -> None:
    """Raises Mistake if the message has already made this choice the other way."""
    if earlier and earlier.meaning is not token.meaning:
        raise Mistake(Cause.CONFLICT, first=earlier.text, second=token.text)


def _require_knight(piece: Piece, mark: str, token: Token) -> None:
    """Raises Mistake unless the piece that is said to move is the knight."""
    # Latin K cannot be told by eye from Cyrillic К, the knight's mark.
    if piece is Piece.KNIGHT or mark == "k":
        return
    # A lone "b" is more likely half a square than a bishop.
    raise Mistake(Cause.NO_RANK if token.text.lower() in ("b", "ф") else Cause.ONLY_KNIGHT, text=token.text)
