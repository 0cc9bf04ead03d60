"""Reads a position that is written as in a book: "White: Kg1, Nf3, e4 Black: Kg8, Ra8"."""

import re

from bot.reading.mistakes import Cause, Mistake
from bot.reading.tokens import Place, Token, read_tokens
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
    named, has_commas = None, False
    for token in read_tokens(text, Board()):
        if isinstance(token.meaning, Piece):
            named = token.meaning
        elif isinstance(place := token.meaning, Place):
            if isinstance(place.square, Mistake):
                raise Mistake(place.square.cause, **place.square.details)
            if earlier and pieces and not named and _begins_question(token, place, earlier | pieces, has_commas):
                return pieces, text[token.start :]
            piece = named or PIECE_MARKS.get(place.mark, Piece.PAWN)
            if place.square in earlier | pieces or (piece is Piece.PAWN and not 8 <= place.square < 56):
                raise Mistake(Cause.UNCLEAR_PIECES, text=token.text)
            pieces[place.square] = piece
            named, has_commas = None, "," in token.before and piece is not Piece.PAWN
        elif token.meaning not in (Keyword.FILLER, Keyword.ONTO):
            return pieces, text[token.start :]
    return pieces, ""


def _begins_question(token: Token, place: Place, pieces: dict[Square, Piece], has_commas: bool) -> bool:
    """Whether a square ends the last list: it is a knight's, or follows a full stop, a line or the commas."""
    if isinstance(place.square, int) and pieces.get(place.square) is Piece.KNIGHT:
        return True
    return not place.mark and "," not in token.before and (has_commas or bool(re.search("[.\n]", token.before)))
