"""Finds a position among other words: lists of pieces, or a FEN, also cut short or in a link, a PGN or an EPD."""

import re
from urllib.parse import unquote

from bot.domain import positions
from bot.domain.questions import Phrase
from bot.reading.mistakes import Cause, Mistake, quoted
from bot.reading.pgn import LINK, Source, find_game
from bot.reading.piece_lists import has_piece_lists, split_piece_lists
from bot.reading.vocabulary import is_known
from solver import Board, Piece, Square

_GAP, _NONE, _END = r"[\s_+]+", "[-‐‑‒–—―−]{1,2}", r"(?![^\W_])"
_FEN = re.compile(
    rf"""(?:\[FEN\s+|\bFEN\b:?\s*)?(?<![^\W_])"?
    (?P<ranks>[A-Z0-9]+(?:/[A-Z0-9]*){{3,}})(?:\[[A-Z]*\])?
    (?:{_GAP}(?P<side>[wb]){_END}(?![ ][1-8]\b(?![ ][0-9]|\.+[ ]*[^\W0-9]))
        (?:{_GAP}(?:{_NONE}|[KQ]{{1,4}}|[KQA-H]{{1,4}}(?={_GAP}(?:{_NONE}|[a-h][36]))){_END}
            (?:{_GAP}(?:{_NONE}|(?P<passed>[a-h][36])){_END})?
        )?
        (?P<counters>(?:{_GAP}[0-9]+{_END}(?![ ]?[x×*][ ]?[0-9]|[.)]+[ ]*(?:[^\W0-9]|[♔-♟]))){{1,2}})?
    )?""",
    re.VERBOSE | re.IGNORECASE,
)
EPD_OPERATION = r"""
    (?:[abps]m|pv|dm|ce|ac[dns]|hmvc|fmvn|id|eco)[ ]+(?:"[^"\n]*"|[^;"\n])+;
    | (?:id|[cv][0-9])[ ]+"[^"\n]*";?
"""
_ANY_OPERATION = rf"""[ ;]*(?:{EPD_OPERATION}
    | (?![A-Za-z]{{1,3}}[0-9]\b(?![ ]+[0-9]+[ ]*(?:;|$)))(?P<code>[A-Za-z]\w+)(?:[ ]+(?:"[^"\n]*"|[^;"\s]+))*[ ]*;
    | D[0-9][ ]+[0-9]+\b)"""
_TAG = r'\[[A-Z]\w+\s+["“]'
_SQUARES_WITH_SLASHES = re.compile(r"(?:[a-z][0-9]{1,2}/)+[a-z][0-9]{1,2}", re.IGNORECASE)
_LINK_BEFORE_FEN = re.compile(r".*(?:/(?:editor|analysis|standard|fromPosition|chess960)/|fen=)", re.IGNORECASE)
_VARIANT = r"/(crazyhouse|antichess|atomic|horde|kingOfTheHill|racingKings|threeCheck)\b"
PLAYED = "[played {}]"
"""Stands in a question's words for the squares that a game's knights went on to visit: "[played B1-D2-F1 F3-H4]"."""
_PLAYED = re.compile(r"\[played ([A-H1-8 -]+)\]")
SIDE = 8
UNREADABLE = "?"
"""Stands for a position that was offered and cannot be read, such as a picture."""


def has_position(text: str) -> bool:
    """Whether the text holds a position, even a faulty one, a game, or a link to a chess site."""
    is_link = re.search(r"lichess\.org|chess\.com", text, re.IGNORECASE)
    return bool(is_link or _find_fen(unquote(text)) or has_piece_lists(text) or find_game(text))


def position_in(text: str) -> str:
    """The position or game in a folded text, without the talk around it. Empty if it has none."""
    if not has_position(text):
        return ""
    if source := game_in(text):
        return source.link or source.pgn
    try:
        board = split_position(text)[0]
    except Mistake:  # What is kept raises the same again, if it can.
        links = [link for link in LINK.findall(text) if has_position(link)]
        return " ".join(links or [match["ranks"] for match in _FEN.finditer(text)]) or UNREADABLE
    return f"{positions.fen(board)} - - 0 1" if board else UNREADABLE


def game_in(text: str) -> Source | None:
    """The game in a folded text, unless a position is given beside it."""
    source = find_game(text)
    return None if source is None or _find_fen(source.words) or has_piece_lists(source.words) else source


def split_position(text: str) -> tuple[Board | None, str]:
    """The position, with the side to move as the knight's, and the rest of the text. Raises Mistake.

    Of a game it takes only the FEN tag. `games` plays the moves.
    """
    text = _PLAYED.sub(" ", text)
    if source := game_in(text):
        if not (starts := re.findall(r'\[FEN\s+["“]([^"”]*)', source.pgn)):
            raise Mistake(Cause.GAME_MOVES)
        text = "\n".join([*starts, source.words])
    links, text = [unquote(link) for link in LINK.findall(text)], LINK.sub(" ", text)
    if fen := _find_fen(text):
        board, before, after = _board(fen), text[: fen.start()], text[fen.end() :]
        if fen["passed"] and not fen["counters"] and not _may_be_passed(board, board.square(fen["passed"].upper())):
            after = fen["passed"] + after
        while (operation := re.match(_ANY_OPERATION, after, re.X)) and not is_known((operation["code"] or "").lower()):
            after = after[operation.end() :]
        if _find_fen(after):
            raise Mistake(Cause.SEVERAL_POSITIONS)
        return board, f"{before} {after}"
    if has_piece_lists(text):
        return split_piece_lists(text)
    if len(links) > 1:
        raise Mistake(Cause.SEVERAL_POSITIONS)
    return _board_in_link(links[0]) if links else None, text


def game_notes(text: str) -> tuple[Phrase, ...]:
    """A note that the moves of a PGN were passed over, if it has any: its position is the one in its FEN tag."""
    moves = (source := game_in(text)) and re.search(r"\]\s*((?:\{|[0-9]+\.).*)", source.pgn, re.DOTALL)
    return (Phrase("note.passed-over", {"text": quoted(moves[1])}),) if moves else ()


def played_in(text: str) -> str:
    """The text's `PLAYED`, or nothing."""
    return played[0] if (played := _PLAYED.search(text)) else ""


def has_tags(text: str) -> bool:
    """Whether the text holds the tags of a PGN."""
    return bool(re.search(_TAG, text))


def _board_in_link(link: str) -> Board:
    """The position in a link. Raises Mistake, which says what to send instead."""
    if variant := re.search(_VARIANT, link, re.IGNORECASE):
        raise Mistake(Cause.VARIANT, text=variant[1])
    if _LINK_BEFORE_FEN.match(link) and (fen := _find_fen(_LINK_BEFORE_FEN.sub("", link))):
        return _board(fen)
    if "lichess.org/study" in link.lower():
        raise Mistake(Cause.STUDY)
    raise Mistake(Cause.CHESS_COM if "chess.com/" in link.lower() else Cause.NO_POSITION)


def _may_be_passed(board: Board, square: Square) -> bool:
    """Whether a pawn of the side that has just moved stands where it could be taken en passant on this square."""
    rank, pawn = (2, square + SIDE) if board.knight_is_black else (5, square - SIDE)
    return square // SIDE == rank and square not in board.occupied and (pawn, Piece.PAWN) in board.pieces


def _find_fen(text: str) -> re.Match[str] | None:
    """The first FEN in the text. Squares with slashes between them, as in a1/b3/c5/d7, are not one."""
    matches = _FEN.finditer(text) if text.count("/") >= 3 else ()
    return next((match for match in matches if not _SQUARES_WITH_SLASHES.fullmatch(match["ranks"])), None)


def _board(fen: re.Match[str]) -> Board:
    """The board that a FEN describes. Raises Mistake."""
    from solver.game.notation import read_fen  # Only now: python-chess is slow to load.

    ranks = fen["ranks"].removesuffix("/").split("/")
    if len(ranks) != SIDE:
        raise Mistake(Cause.FEN_RANKS, found=len(ranks))
    for rank, written in enumerate(reversed(ranks), 1):
        if odd := re.search("[^KQRBNPkqrbnp0-9]", written):
            raise Mistake(Cause.FEN_LETTER, text=odd[0], rank=rank)
        if (length := sum(int(char) if char.isdigit() else 1 for char in written)) != SIDE:
            raise Mistake(Cause.FEN_RANK_LENGTH, text=written, rank=rank, found=length)
    # People write a gap as "44" or "1111", which python-chess refuses.
    placement = re.sub("[0-9]+", lambda gap: str(sum(map(int, gap[0])) or ""), "/".join(ranks))
    return read_fen(f"{placement} {(fen['side'] or 'w').lower()}")
