"""Finds a game among other words: as a PGN, in a link that holds its moves, or as a link to lichess."""

import re
from typing import NamedTuple
from urllib.parse import unquote_plus

from bot.reading.mistakes import Cause, Mistake

_TAG = r"""\[[ ]*(?P<name>[A-Z]\w*)\s+["“„«](?P<value>.{0,255}?)["”“»]\s*\]"""
_MOVE = r"""(?:(?:[KQRBN][a-h]?[1-8]?[-x:]?[a-h][1-8] | (?:[a-h][1-8]?[-x:]?)?[a-h](?:[2-7]|[18]=?[QRBN])
    | [O0]-[O0](?:-[O0])? | --)(?!\w)[+\#]*)"""
_MISSPELT = r"[^\W\d]\w{0,2}[a-h][0-9]"
_PART = rf"""(?P<tag>{_TAG}) | (?P<comment>\{{[^}}]*\}}? | ^%.* | \$[0-9]+ | e\.p\.) | (?P<aside>;.*)
    | (?P<result>1-0 | 0-1 | 1/2-1/2 | ½-½ | 1⁄2-1⁄2 | \*) | (?P<bracket>[()])
    | (?P<number>[0-9]+[ ]?\.[. ]*(?=\s*(?:{_MOVE}|{_MISSPELT}|\{{)) | [0-9]+\.+(?=\s*$))
    | (?P<move>{_MOVE}) | (?P<word>\w+)"""
_OPENING = r"""(?:\{[^{}]*\}\s*)?(?<!\w)1\.\s*(?:[a-h]2-?)?(?:[a-h][34]|[NK](?:[bg]1-?)?[acfh]3)[!?]*\s*
    (?:[{$] | \(\s*1\. | 1\.\.\. | (?:[a-h]7-?)?(?:[a-h][56]|[NK](?:[bg]8-?)?[acfh]6)[!?]*\s*(?:2\.|[{($*;]|$))"""
"""A first move by White and one by Black, or a remark between them."""
_LATIN = str.maketrans("КФТЛСОасех×–—‑♔♕♖♗♘♚♛♜♝♞", "NQRRBOacexx---KQRBNKQRBN")
_PAGES = "analysis|training|practice|streamer|insights|features|timeline"
_LICHESS = rf"""(?<![\w.-])(?:https?://)?(?:www\.)?lichess\.org/(?:game/export/|embed/(?:game/)?)?
    (?!(?:{_PAGES})\b)(?P<id>[A-Za-z0-9]{{8}})(?P<secret>[A-Za-z0-9]{{4}})?(?![\w-])"""
_MOVES_IN_LINK = r"/analysis/pgn/(?P<path>[^?]*?)(?:\?|#[0-9]*$|$)|[?&]pgn=(?P<query>[^&#]*)"
LINK = re.compile(r"(?:https?://|www\.|\b(?:lichess\.org|chess\.com)/)\S*", re.IGNORECASE)
_LINE_WITH_REPLY = rf"""[0-9]\.\s*{_MOVE}[!?]*\s+(?:[0-9]+\.\.\.\s*)?{_MOVE}
    | [0-9]\.\.\.\s*{_MOVE}[!?]*\s+[0-9]+\.\s*{_MOVE} | (?=N){_MOVE}[!?]*\s+(?=[KQRB]){_MOVE}"""


class Source(NamedTuple):
    """Where a game is to be had, and the words around it."""

    words: str
    pgn: str = ""
    lichess_id: str = ""
    link: str = ""
    """Its end may name a side or a ply."""


def find_game(text: str) -> Source | None:
    """The game in a folded text, if any. A PGN comes before a link, since its tags hold links."""
    latin = _in_latin(text)
    starts = [match.start() for pattern in (_TAG, _OPENING) if (match := re.search(pattern, latin, re.VERBOSE))]
    if starts:
        start, stop = min(starts), _end_of_game(latin, min(starts))
        return Source(LINK.sub(" ", f"{text[:start]} {text[stop:]}"), pgn=text[start:stop])
    for link in LINK.findall(text):
        if moves := re.search(_MOVES_IN_LINK, link):
            pgn = unquote_plus(moves["query"] or (moves["path"] or "").replace("_", " "))
            return Source(LINK.sub(" ", text), pgn=pgn, link=link)
        if game := re.match(_LICHESS, link, re.VERBOSE | re.IGNORECASE):
            return Source(LINK.sub(" ", text), lichess_id=game["id"], link=link)
    return None


def without_secrets(text: str) -> str:
    """The text without the last four characters of any player's own link, by which anyone could move for them."""
    return re.sub(_LICHESS, lambda link: link[0].removesuffix(link["secret"] or ""), text, flags=re.X | re.I)


def tidied(pgn: str) -> str:
    """The PGN without its remarks, in Latin letters and the standard's layout.

    Raises Mistake for a word that is no move. python-chess would skip it, and read "Sf3" as a pawn's move.
    """
    tidy, previous, depth = [], "tag", 0
    for part in _parts(_in_latin(pgn)):
        kind = part.lastgroup or ""
        if kind == "tag":
            value = pgn[part.start("value") : part.end("value")]
            tidy.append(("" if previous == "tag" else "\n\n") + f'[{part["name"]} "{value}"]\n')
        elif kind == "word" and not depth and previous != "result" and not part[0].isdigit():
            raise Mistake(Cause.ILLEGAL_MOVE, text=pgn[part.start() : part.end()])
        elif kind in ("move", "bracket") or (kind == "result" and not depth):
            depth += {"(": 1, ")": -1}.get(part[0], 0)
            tidy.append(part[0].replace(":", "x") + ("\n\n" if kind == "result" else " "))
        else:
            continue
        previous = kind
    return "".join(tidy)


def tags_of_each(pgn: str) -> list[dict[str, str]]:
    """The tags of each game. Its moves are not played, so a wrong one does no harm."""
    games: list[dict[str, str]] = []
    previous = None
    for part in _parts(pgn):
        if part.lastgroup == "tag":
            if previous != "tag" or part["name"] in games[-1]:
                games.append({})
            games[-1][part["name"]] = part["value"]
        previous = part.lastgroup
    return games


def find_line(text: str) -> tuple[list[str], str]:
    """The moves of a line in which both sides move, and the words around it. No moves if there is no such line."""
    latin = _in_latin(text)
    if not re.search(_LINE_WITH_REPLY, latin, re.VERBOSE):
        return [], text
    parts = [part for part in _parts(latin) if part.lastgroup in ("number", "move")]
    start, stop = parts[0].start(), max(parts[-1].end(), _end_of_game(latin, 0))
    moves = re.sub(r"\([^()]*\)", " ", tidied(text[start:stop])).split()
    return [move for move in moves if re.fullmatch(_MOVE, move, re.VERBOSE)], f"{text[:start]} {text[stop:]}"


def _end_of_game(latin: str, start: int) -> int:
    """Where the games end: after a result, or else two moves after the last number. Any more are the question's."""
    end, room = start, 0
    for part in _parts(latin, start):
        kind = "move" if re.fullmatch(_MISSPELT, part[0]) else part.lastgroup or ""
        if kind == "word":
            room = 0
        elif room or kind not in ("move", "aside"):
            end = part.end()
            room = {"number": 1 if ".." in part[0] else 2, "move": room - 1, "result": 0}.get(kind, room)
    return end


def _parts(latin: str, start: int = 0) -> list[re.Match[str]]:
    return list(re.compile(_PART, re.VERBOSE | re.MULTILINE).finditer(latin, start))


def _in_latin(text: str) -> str:
    """The text with Cyrillic and figurine notation in Latin letters. Each character keeps its place."""
    return re.sub("[КK][рp](?=[a-hасеxх:])", " K", text).translate(_LATIN)
