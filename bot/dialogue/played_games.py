"""Takes a command's position from a game that was played, and asks which game and which move if they are not named."""

from functools import partial
from typing import TYPE_CHECKING

from bot.core.buttons import in_rows, keyboard
from bot.core.handlers import Command
from bot.core.layout import step_buttons
from bot.core.needs import LichessGame
from bot.core.payloads import Payload, Text
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue.commands import QuestionCommand, implied_form
from bot.domain.questions import Form
from bot.reading import Mistake, has_unknown_words
from bot.reading.games import Games, as_line, named_ply, read_games, words_at
from bot.reading.pgn import Source
from bot.wording import lines
from bot.wording.problems import mistake_text
from renderer import PositionPicture
from solver.tactics import turned

if TYPE_CHECKING:
    from solver.game.notation import Game

MOST_LISTED = 12


class ShowMove(Payload, verb="ply"):
    """Shows a game at a ply."""

    command: str
    ply: int
    is_black: bool
    game: Text
    """Three lines: any FEN that it starts from, its moves, and the question's words."""


class AskAtMove(ShowMove, verb="here"):
    """Asks the question at that ply."""


class ChooseGame(ShowMove, verb="pgn"):
    """Goes on with one of several games."""


def games_in(request: Request, source: Source) -> Games:
    """The games of a PGN or a link. Raises Mistake."""
    if source.lichess_id:
        source = source._replace(pgn=request.fetch(LichessGame(source.lichess_id)))
    return request.compute(0.2, read_games, source)


def choose(request: Request, command: Command, games: Games) -> str | Replies:
    """The command's words with the position among them, or else the message that asks which one. Raises Mistake."""
    if len(games.entries) > 1:
        return _which_game(request, command, games)
    game = games.only()
    ply, words = named_ply(game, games.words, games.ply, is_black=games.is_black)
    if ply is not None:
        return words_at(game, ply, words)
    if game.fen and not words and implied_form(command) is Form.ROUTE:
        return as_line(game)
    if isinstance(command, QuestionCommand) and has_unknown_words(words):
        return words_at(game, 0, words)  # To be refused now, and not once the move has been found.
    ply = 0 if game.fen else len(game.moves)
    return request.send(move_chooser(request, game, ShowMove(command.name, ply, games.is_black, _carried(game, words))))


def move_chooser(request: Request, game: "Game", shown: ShowMove) -> Content:
    """The board after a move, with buttons to step, to leap to a move's number, and to ask there."""

    def showing(ply: int) -> ShowMove:
        return ShowMove(shown.command, ply, shown.is_black, shown.game)

    board, last = game.board(shown.ply), len(game.moves)
    move, squares = game.last_move(shown.ply) if shown.ply else ("", None)
    gap = 5 * (last // 80 + 1)
    plies = {number: game.ply_before(number, is_black=shown.is_black) for number in range(gap, game.number(last), gap)}
    leaps = [request.labelled(str(number), showing(ply)) for number, ply in plies.items() if ply > 0]
    here = request.button("played.here", AskAtMove(**vars(shown)), is_main=True)
    say = partial(request.words, move=move)
    text = lines(say("played.after" if move else "played.start"), say("played.choose"))
    scene = PositionPicture(board if board.knight_is_black == shown.is_black else turned(board), last_move=squares)
    return request.content(text, keyboard(step_buttons(request, shown.ply, last, showing), leaps[:8], [here]), scene)


def _carried(game: "Game", words: str) -> Text:
    return Text("\n".join([game.fen, " ".join(game.moves), words]))


def _which_game(request: Request, command: Command, games: Games) -> Replies:
    rows, buttons = [], []
    for number, (title, game) in enumerate(games.entries[:MOST_LISTED], 1):
        rows.append(request.words("played.entry", number=number, name=title))
        if isinstance(game, Mistake):
            rows.append(mistake_text(request.words, game))
        else:
            buttons.append(
                request.labelled(str(number), ChooseGame(command.name, 0, False, _carried(game, games.words)))
            )
    more = request.words("played.more", found=len(games.entries)) if games.entries[MOST_LISTED:] else ""
    return request.say(lines(request.words("played.which"), *rows, more), keyboard(*in_rows(buttons, 6)))
