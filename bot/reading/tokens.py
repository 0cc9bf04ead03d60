"""Turns text into tokens, which say what each word and number means on a given board.

What cannot be read becomes a token that holds a Mistake, so nothing is skipped in silence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.reading.atoms import Atom, Shape, may_be_rank, number, split_atoms
from bot.reading.mistakes import Cause, Mistake
from bot.reading.vocabulary import (
    CYRILLIC_FILES,
    FOREIGN_MARKS,
    KEYWORDS,
    LATIN_KEYS,
    LOOK_ALIKES,
    PIECE_MARKS,
    PIECE_NAMES,
    Keyword,
    is_known,
)
from solver import Board, Piece, Square
from solver.board import parse_file

_GLUED_WORDS = tuple(sorted((word for word in KEYWORDS | PIECE_NAMES if len(word) > 1), key=len, reverse=True))
_CAPTURE = "xх"
_LONGEST_FILE = 3
_WHICH_KNIGHT = re.compile(r"\bN([a-h1-8])(?=x?[a-h][1-8])")
"""How chess notation tells two knights apart, as in Nbd2. The start says it already."""
_ROUTE_ROW = re.compile(r"(?:[0-9]+\. )?[A-Z][0-9]+(?: → [A-Z][0-9]+)+(?: →)?")


@dataclass(frozen=True)
class Size:
    files: int
    ranks: int


@dataclass(frozen=True)
class Place:
    """Letters and a number that are meant as a square. In Nc7 the `mark` is "n" and the `file` is "c"."""

    square: Square | Mistake
    mark: str = ""
    file: str = ""


class Token(NamedTuple):
    """A piece of the text, and what it means."""

    meaning: Place | Piece | Keyword | Size | Mistake
    text: str
    start: int
    retyped: str | None = None
    """The text in the Latin keyboard layout or with our letter for its piece, where that would mean something."""
    before: str = ""
    """For a square: the spaces and punctuation that lead up to it."""


def read_tokens(text: str, board: Board) -> list[Token]:
    """The tokens of a folded text, without its punctuation and move numbers."""
    return list(_tokens(text, board.files, board.ranks))


@lru_cache(maxsize=64)
def _tokens(text: str, files: int, ranks: int) -> tuple[Token, ...]:
    """A message is tried in many ways, and on the board of each exercise, but is scanned once for each size."""
    return tuple(_Scanner(text, Board(files, ranks)).tokens())


def retype(text: str, tokens: list[Token]) -> str:
    """The text as it would be had its Cyrillic squares and garbled words been typed in the Latin layout."""
    parts, done = [], 0
    for token in tokens:
        if token.retyped:
            parts += [text[done : token.start], token.retyped]
            done = token.start + len(token.text)
    return " ".join("".join([*parts, text[done:]]).split())


def is_written_as_square(token: Token) -> bool:
    """Whether the token is plainly typed as a square: letters and then a number, with no gap.

    Other spellings also turn up in ordinary talk: "a 5", "о 5", "7А".
    """
    close_up = token.text.isalnum() and not token.text[0].isdigit()
    return isinstance(token.meaning, Place) and close_up and not is_small_talk(token)


def is_small_talk(token: Token) -> bool:
    """Whether the token is a word and a number that only look like a square, such as "о 5" or "mp3"."""
    place = token.meaning
    if not isinstance(place, Place) or not isinstance(place.square, Mistake):
        return False
    return " " in token.text or (len(place.file) > 1 and place.file.isascii())


def without_heading_question(text: str) -> str:
    """The text without the question that ends the first line of one of the bot's own captions."""
    return re.sub(r"(?<=[^\W\d]{3}) · (?:from|від) .*", "", text, count=1)


def strip_pasted_caption(text: str, board: Board) -> str:
    """Cuts one of the bot's own captions, pasted back, down to its squares and options. Other text is unchanged."""
    lines = without_heading_question(text).splitlines()
    if not any(_ROUTE_ROW.fullmatch(line.strip()) for line in lines):
        return text
    return "\n".join(_without_prose(line, board) for line in lines)


def _without_prose(line: str, board: Board) -> str:
    """One line of a caption. If it is a sentence that names no square or obstacle, only its board size is kept."""
    tokens = read_tokens(line, board)
    if any(is_written_as_square(token) or token.meaning is Keyword.AVOID for token in tokens):
        return line
    if not any(isinstance(token.meaning, Mistake) and token.meaning.cause is Cause.UNKNOWN_WORD for token in tokens):
        return line
    return " ".join(token.text for token in tokens if isinstance(token.meaning, Size))


class _Scanner:
    """Reads the atoms from left to right, and joins them into tokens."""

    def __init__(self, text: str, board: Board) -> None:
        self.text = text
        self.board = board
        self.ahead = split_atoms(_WHICH_KNIGHT.sub(" N", text) if board.is_chessboard else text)[::-1]
        self.last_move_number = 0

    def tokens(self) -> Iterator[Token]:
        while self.ahead:
            atom = self.ahead.pop()
            if atom.shape is Shape.SIZE:
                yield Token(Size(*atom.sides), atom.text, atom.start)
            elif self.is_article(atom):
                continue
            elif atom.shape is Shape.WORD:
                word = self.split_off_keyword(atom)
                yield self.place(word) or _word(self.with_digits(word))
            elif self.is_move_number(atom):
                self.last_move_number = number(atom.text)
            else:
                yield self.loose_number(atom)

    def peek(self, skip: int = 0) -> Atom | None:
        return self.ahead[-1 - skip] if skip < len(self.ahead) else None

    def quote(self, first: Atom, last: Atom) -> str:
        return self.text[first.start : last.stop]

    def split_off_keyword(self, atom: Atom) -> Atom:
        """Splits a known word from the square that is typed against it, as "to" from "h8" in "e4toh8".

        Returns the word, and puts the rest back to be read next. Any other atom is returned as it is.
        """
        rank = self.peek()
        if not rank or not atom.word.startswith(_GLUED_WORDS) or not may_be_rank(rank):
            return atom
        if is_known(atom.word) or _split_mark(atom.word, rank.text, self.board):
            return atom
        for word in filter(atom.word.startswith, _GLUED_WORDS):
            rest = atom.text[len(word) :]
            if len(rest) <= 2 and _split_mark(rest.lower(), rank.text, self.board):
                self.ahead.append(Atom(Shape.WORD, rest, atom.start + len(word), ""))
                return atom._replace(text=atom.text[: len(word)])
        return atom

    def place(self, letters: Atom) -> Token | None:
        """The token for the square that these letters begin, with the rank that follows. None if they begin none."""
        rank = self.peek()
        if not rank or not may_be_rank(rank) or (rank.before and len(letters.word) > 1 and is_known(letters.word)):
            return None
        if foreign := self.foreign_piece(letters, rank):
            return foreign
        split = _split_mark(letters.word, rank.text, self.board)
        if split is None:
            return None
        self.ahead.pop()
        mark, file = split
        text = self.quote(letters, rank)
        key = _latin_key(file, rank.text, self.board)
        square = _read_square(file, rank.text, key, self.board, text)
        if isinstance(square, Mistake) and (unclear := self.glued_size(letters, rank)):
            return unclear
        retyped = letters.text[: -len(file)] + key.upper() + rank.text if key else None
        return Token(Place(square, mark, file), text, letters.start, retyped, letters.before)

    def foreign_piece(self, letters: Atom, rank: Atom) -> Token | None:
        """A mistake if a square has another language's piece before it, as in Sb1 or Dxd5, or else None."""
        mark, file = letters.word[0], letters.word[-1]
        if mark not in FOREIGN_MARKS or letters.word[1:] not in (file, f"x{file}") or rank.before:
            return None
        if _locate(file, rank.text, self.board) is None or _locate(letters.word, rank.text, self.board) is not None:
            return None
        if mark == "a" and not letters.text.istitle():  # AA1 is a square of a wider board.
            return None
        text = self.quote(letters, self.ahead.pop())
        place = Place(Mistake(Cause.PIECE_LETTER, text=text), file=letters.word)
        return Token(place, text, letters.start, FOREIGN_MARKS[mark] + text[1:].lower())

    def with_digits(self, letters: Atom) -> Atom:
        """Joins an unknown word to the digits after it, so that "ю4" is quoted whole in the mistake."""
        digits = self.peek()
        if not digits or digits.shape is not Shape.NUMBER or digits.before or is_known(letters.word):
            return letters
        return letters._replace(text=self.quote(letters, self.ahead.pop()))

    def glued_size(self, letters: Atom, rank: Atom) -> Token | None:
        """A mistake if a square runs into a size, or else None: a15x5 could be A1 on 5×5, or A15 and X5."""
        times, ranks = self.peek(), self.peek(1)
        if len(rank.text) < 2 or not times or not ranks or times.before or ranks.before:
            return None
        if times.word not in ("x", "х") or ranks.shape is not Shape.NUMBER:
            return None
        del self.ahead[-2:]
        text = self.quote(letters, ranks)
        return Token(Place(Mistake(Cause.UNCLEAR_SIZE, text=text)), text, letters.start)

    def is_article(self, atom: Atom) -> bool:
        """Whether the atom is the English article before a size, as in "on a 10x10 board"."""
        size = self.peek()
        return bool(atom.word in ("a", "an") and size and size.shape is Shape.SIZE and size.before)

    def is_move_number(self, atom: Atom) -> bool:
        """Whether this number only numbers the next move: "9.", "9)", "9:", or a bare 9 after move 8."""
        move = self.peek()
        if not move or move.shape is not Shape.WORD or not move.before:
            return False
        if move.before.lstrip(" ").startswith((".", ")", ":")):
            return True
        stands_apart = atom.before[-1:].isspace() or atom.start == 0
        return stands_apart and number(atom.text) == self.last_move_number + 1

    def loose_number(self, first: Atom) -> Token:
        """The mistake for a number that is no rank, size or move number: "5a", "5" or "5 7"."""
        letter = self.peek()
        if (
            letter
            and letter.shape is Shape.WORD
            and not letter.before
            and len(letter.text) == 1
            and letter.word not in "xх"
        ):
            rank = self.peek(1)
            if not rank or rank.before:
                text = self.quote(first, self.ahead.pop())
                return Token(Place(Mistake(Cause.UNCLEAR_ORDER, text=text)), text, first.start)
        last = first
        while self.ahead and self.ahead[-1].shape is Shape.NUMBER:
            last = self.ahead.pop()
        text = self.quote(first, last)
        return Token(
            Mistake(Cause.STRAY_NUMBER if last is first else Cause.UNCLEAR_NUMBERS, text=text), text, first.start
        )


def _word(atom: Atom) -> Token:
    """The token for a word that is not a square: a keyword, a piece, or a mistake."""
    word, text = atom.word, atom.text
    if meaning := KEYWORDS.get(word) or PIECE_NAMES.get(word) or PIECE_MARKS.get(word):
        return Token(meaning, text, atom.start)
    if len(word) == 1 and (word.isascii() or word in CYRILLIC_FILES):
        return Token(Mistake(Cause.NO_RANK, text=text), text, atom.start)
    retyped = word.translate(LATIN_KEYS)
    if len(word) > 1 and is_known(retyped):
        return Token(Mistake(Cause.WRONG_LAYOUT, text=text, meant=retyped), text, atom.start, retyped)
    return Token(Mistake(Cause.UNKNOWN_WORD, text=text), text, atom.start)


@lru_cache(maxsize=1024)
def _split_mark(letters: str, rank: str, board: Board) -> tuple[str, str] | None:
    """Splits a square's letters into the piece's mark, which may be empty, and the file: "nc" gives "n", "c".

    None if they cannot begin a square, on the board or off it.
    """
    splits = list(_splits(letters))
    # A square that is on the board beats a mark: NA5 on a very wide one.
    for mark, file in splits:
        if _locate(file, rank, board) is not None:
            return mark, file
    for mark, file in splits:
        if file in CYRILLIC_FILES or (len(file) == 1 and _is_latin(LOOK_ALIKES.get(file, file).translate(LATIN_KEYS))):
            return mark, file
    longest = _LONGEST_FILE if board.files > 26 else 2
    return ("", letters) if _is_latin(letters) and len(letters) <= longest else None


def _read_square(file: str, rank: str, key: str | None, board: Board, typed: str) -> Square | Mistake:
    """The square with this file and rank, or what is wrong with them."""
    name = CYRILLIC_FILES.get(file) or LOOK_ALIKES.get(file, file)
    square = _locate(name, rank, board)
    if file == "х":
        return Mistake(Cause.UNCLEAR_LETTER, text=typed, first=f"H{rank}", second=f"X{rank}")
    if key and square is None and (file == "ф" or file not in CYRILLIC_FILES):
        return Mistake(Cause.WRONG_LAYOUT, text=typed, meant=key.upper() + rank)
    if key and file in LOOK_ALIKES:
        return Mistake(Cause.UNCLEAR_LETTER, text=typed, first=key.upper() + rank, second=name.upper() + rank)
    if square is None:
        return Mistake(Cause.OFF_BOARD, text=name.upper() + rank, files=board.files, ranks=board.ranks)
    return square


def _latin_key(file: str, rank: str, board: Board) -> str | None:
    """The Latin letter on the same key as this Cyrillic one, if it makes a square of the board."""
    key = file.translate(LATIN_KEYS)
    return key if len(file) == 1 and key != file and _locate(key, rank, board) is not None else None


def _splits(letters: str) -> Iterator[tuple[str, str]]:
    """Every way to take a mark and a capture's x off the front: c7, xc7, Nc7, Nxc7, xNc7."""
    for marked in _with_and_without_capture(letters):
        for mark in filter(marked.startswith, ("", *PIECE_MARKS)):
            yield from ((mark, file) for file in _with_and_without_capture(marked[len(mark) :]) if file)


def _with_and_without_capture(letters: str) -> tuple[str, ...]:
    return (letters, letters[1:]) if letters.startswith(tuple(_CAPTURE)) else (letters,)


def _is_latin(letters: str) -> bool:
    return letters.isascii() and letters.isalpha()


def _locate(file: str, rank: str, board: Board) -> Square | None:
    if _is_latin(file) and len(file) <= _LONGEST_FILE:
        return board.at(parse_file(file), number(rank) - 1)
    return None


def which_knight(text: str) -> str:
    """The file or rank by which a move such as Nbd2 names its knight, in upper case. Empty if it names none."""
    return named[1].upper() if (named := _WHICH_KNIGHT.search(text)) else ""
