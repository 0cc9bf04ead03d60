"""The buttons that choose a played game, and the move at which to ask about it."""

from typing import TYPE_CHECKING

from bot.core.handlers import Command, Tap
from bot.core.payloads import StaleButtonError, require
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking
from bot.dialogue.commands import takes_games
from bot.dialogue.played_games import AskAtMove, ChooseGame, ShowMove, choose, move_chooser
from bot.reading import Mistake
from bot.reading.games import Entry, Games, words_at
from bot.wording.problems import mistake_text

if TYPE_CHECKING:
    from solver.game.notation import Game


@Tap(ShowMove, redraws=True, is_read_only=True)
def press_step(request: Request, payload: ShowMove) -> Replies:
    return request.redraw(move_chooser(request, _read(request, payload)[1], payload))


@Tap(AskAtMove)
def press_here(request: Request, payload: AskAtMove) -> Replies:
    command, game, words = _read(request, payload)
    return asking.run(request, command, words_at(game, payload.ply, words))


@Tap(ChooseGame)
def press_game(request: Request, payload: ChooseGame) -> Replies:
    command, game, words = _read(request, payload)
    try:
        chosen = choose(request, command, Games(words, (Entry("", game),), None, payload.is_black))
    except Mistake as mistake:
        raise RefusalError(mistake_text(request.words, mistake)) from None
    return asking.run(request, command, chosen) if isinstance(chosen, str) else chosen


def _read(request: Request, payload: ShowMove) -> tuple[Command, "Game", str]:
    """A button's command, game and words. Raises StaleButtonError if it is forged."""
    from solver.game.notation import Game  # Only now: python-chess is slow to load.

    command = request.features.find(Command, payload.command)
    try:
        fen, moves, words = payload.game.split("\n")
        game = Game(tuple(moves.split()), fen)
        game.check()
    except ValueError:
        raise StaleButtonError from None
    require(command and takes_games(command) and payload.ply <= len(game.moves))
    assert command
    return command, game, words
