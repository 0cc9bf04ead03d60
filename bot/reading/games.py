"""Reads the games that a text holds, and turns one position of a game into words that any command can read."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bot.domain.positions import fen, knights
from bot.reading.fen import PLAYED
from bot.reading.mistakes import Cause, Mistake, quoted
from bot.reading.pgn import Source, tidied
from bot.reading.tokens import Place, read_tokens
from bot.reading.vocabulary import Keyword
from solver import Board

if TYPE_CHECKING:
    from solver.game.notation import Game, Record

MAX_MOVES = 300
_MOVE_NUMBER = r"""(?:\b(?:before|перед)\s+)?
    (?:\b(?:move|хід|ход[^\W\d]{0,2})\s*[№\#:]?\s*(?P<after>[0-9]{1,4})\b(?P<dots>\.\.\.)?
    | \b(?P<before>[0-9]{1,4})(?:st|nd|rd|th|-?[а-яі]{1,2})?\s+(?:move|хід|ход[^\W\d]{0,2})\b(?!\s*[0-9]))"""
_GAME_NUMBER = r"\b(?:game|парті[яї]|партия)\s*[№\#:]?\s*([0-9]{1,4})\b"
_STANDARD = ("", "standard", "chess", "normal", "from position")


class Entry(NamedTuple):
    """A game under its title, or why it cannot be used."""

    title: str
    game: "Game | Mistake"


@dataclass(frozen=True)
class Games:
    """What a text with a game in it asks about."""

    words: str
    """The question, and any number of a move."""
    entries: tuple[Entry, ...]
    """Several if the game is still to be chosen."""
    ply: int | None
    """As named by the link."""
    is_black: bool
    """Whether the link shows the board from Black's side."""

    def only(self) -> "Game":
        """The one game that is meant. Raises Mistake."""
        if len(self.entries) > 1:
            raise Mistake(Cause.WHICH_GAME, found=len(self.entries))
        if isinstance(game := self.entries[0].game, Mistake):
            raise game
        return game


def read_games(source: Source) -> Games:
    """Plays through the PGN, which takes long enough to be a worker's job. Raises Mistake."""
    from solver.game.notation import read_pgn  # Only now: python-chess is slow to load.

    if not (records := read_pgn(tidied(source.pgn))):
        raise Mistake(Cause.NO_POSITION)
    if source.lichess_id and records[0].tags.get("Result", "*") == "*":
        raise Mistake(Cause.GAME_RUNNING)
    if named := re.search(_GAME_NUMBER, source.words, re.IGNORECASE):
        if not 1 <= int(named[1]) <= len(records):
            raise Mistake(Cause.WHICH_GAME, found=len(records))
        records = [records[int(named[1]) - 1]]
    ply, is_black = re.search(r"#([0-9]{1,4})\W*$", source.link), bool(re.search(r"(/|color=)black\b", source.link))
    words = re.sub(_GAME_NUMBER, " ", source.words, count=1, flags=re.IGNORECASE)
    return Games(" ".join(words.split()), tuple(map(_entry, records)), int(ply[1]) if ply else None, is_black)


def named_ply(game: "Game", words: str, ply: int | None, *, is_black: bool) -> tuple[int | None, str]:
    """The ply that the words name, or else the one given, and the other words. Raises Mistake if the game lacks it.

    `move 10` is that of the side whose knight stands on the first square, or else of the side named, or else White's.
    """
    if named := re.search(_MOVE_NUMBER, words, re.VERBOSE | re.IGNORECASE):
        words = f"{words[: named.start()]} {words[named.end() :]}"
        meanings = [token.meaning for token in read_tokens(words, Board())]
        squares = [each.square for each in meanings if isinstance(each, Place)]
        is_black = bool(named["dots"]) or Keyword.BLACK in meanings or (is_black and Keyword.WHITE not in meanings)
        number = int(named["after"] or named["before"])
        plies = [game.ply_before(number, is_black=side) for side in (is_black, not is_black)]
        played = [each for each in plies if 0 <= each <= len(game.moves)]
        ply = next((each for at in squares for each in played if at in knights(game.board(each))), None)
        if ply is None:  # The side is said, so that only its knights are offered.
            ply, words = plies[0], f"{'black' if is_black else 'white'} {words}"
    if ply is not None and not 0 <= ply <= len(game.moves):
        raise Mistake(Cause.NO_SUCH_MOVE, first=game.number(0), last=game.number(max(len(game.moves) - 1, 0)))
    return (ply if game.moves else 0), words


def words_at(game: "Game", ply: int, words: str) -> str:
    """The question's words with the position at this ply, and where its knights went afterwards."""
    journeys = " ".join("-".join(map(Board().name, route)) for route in game.journeys(ply))
    return f"{words}\n{fen(game.board(ply))} - - 0 1\n" + (PLAYED.format(journeys) if journeys else "")


def names_place(words: str) -> bool:
    """Whether the words name a move, or one of several games."""
    return bool(re.search(f"{_MOVE_NUMBER} | {_GAME_NUMBER}", words, re.VERBOSE | re.IGNORECASE))


def is_variant(tags: dict[str, str]) -> bool:
    return tags.get("Variant", "").lower() not in _STANDARD


def as_line(game: "Game") -> str:
    """A game that has its own start, as a FEN and a line of moves to check."""
    return " ".join([game.fen, *(game.last_move(ply + 1)[0] for ply in range(len(game.moves)))])


def _entry(record: "Record") -> Entry:
    tags, game, fault = record
    title = " – ".join(quoted(tags[side]) for side in ("White", "Black") if tags.get(side, "?") != "?")
    title = title or quoted(tags.get("Event", "?"))
    if is_variant(tags):
        return Entry(title, Mistake(Cause.VARIANT, text=tags["Variant"]))
    if fault:
        return Entry(title, Mistake(Cause.ILLEGAL_MOVE, text=fault))
    if len(game.moves) > 2 * MAX_MOVES:
        return Entry(title, Mistake(Cause.GAME_TOO_LONG, limit=MAX_MOVES))
    return Entry(title, game if game.moves or "FEN" in tags else Mistake(Cause.NO_MOVES))
