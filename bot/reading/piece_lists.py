"""Reads a position that is written as in a book: "White: Kg1, Nf3, e4 Black: Kg8, Ra8"."""

import re

from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, read_tokens
from bot.reading.vocabulary import PIECE_MARKS, Keyword
from solver import Board, Piece, Square

_LABEL = re.compile(r"\b(?:(?P<white>white|білі|белые)|black|чорні|ч[её]рные)\s*[:—–-]", re.IGNORECASE)
_TO_MOVE = r"\b(?:(?:white|(black))\s+to\s+(?:move|play)|(?:хід|ход)\s+(?:білих|белых|(чорних|ч[её]рных)))\b"
_PAWNS = r"\b(?:pawns|пішаки|пешки|пп)\b"


def has_piece_lists(text: str) -> bool:
    return len(labels := _LABEL.findall(text)) == 2 and bool(labels[0]) != bool(labels[1])


def split_piece_lists(text: str) -> tuple[Board, str]:
    """The position, with the side to move as the knight's, and the rest of the text. Raises Mistake."""
    to_move = re.search(_TO_MOVE, text, re.IGNORECASE)
    text = re.sub(_TO_MOVE, " ", text, flags=re.IGNORECASE)
    first, second = _LABEL.finditer(text)
    one, between = _read_list(text[first.end() : second.start()], {})
    if re.search(r"\w", between):
        raise Mistake(Cause.UNCLEAR_PIECES, text=between)
    other, after = _read_list(text[second.end() :], one)
    is_black = bool(to_move and to_move.lastindex)
    ours, theirs = (one, other) if bool(first["white"]) != is_black else (other, one)
    return Board(knight_is_black=is_black).with_pieces(theirs).with_own_pieces(ours), f"{text[: first.start()]} {after}"


def _read_list(text: str, earlier: dict[Square, Piece]) -> tuple[dict[Square, Piece], str]:
    """One side's pieces, and the words after them. `earlier` is the other side's, if they came first."""
    pieces: dict[Square, Piece] = {}
    text = re.sub(r"\([0-9]+\)", " ", re.sub(_PAWNS, "pawn", text, flags=re.IGNORECASE))  # A book counts the pieces.
    named, previous, done, needs_comma = None, None, 0, False
    for token in read_tokens(text, Board()):
        if isinstance(token.meaning, Piece):
            named = token.meaning
        elif isinstance(place := token.meaning, Place):
            if isinstance(square := place.square, Mistake):
                raise Mistake(square.cause, **square.details)
            gap, placed = text[done : token.start], earlier | pieces
            # The last list ends at a knight's square, or at a bare one after a full stop, a line or the last comma.
            is_apart = not (named or place.mark or re.search(r"[,\w]", gap)) and (
                needs_comma or re.search("[.\n]", gap)
            )
            if earlier and pieces and (is_apart or placed.get(square) is Piece.KNIGHT):
                return pieces, text[done:]
            piece = named or PIECE_MARKS.get(place.mark, Piece.PAWN)
            if square in placed or (piece is Piece.PAWN and not 8 <= square < 56):
                raise Mistake(Cause.UNCLEAR_PIECES, text=token.text)
            needs_comma = "," in gap and (piece is not Piece.PAWN or previous is Piece.PAWN)
            pieces[square], named, previous, done = piece, None, piece, token.start + len(token.text)
        elif token.meaning not in (Keyword.FILLER, Keyword.ONTO):
            break
    return pieces, text[done:]
