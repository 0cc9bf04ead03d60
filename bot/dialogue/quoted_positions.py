"""A command takes the position in the message that it replies to. One that cannot be read is never an empty board."""

from contextlib import suppress

from bot.core.buttons import keyboard
from bot.core.handlers import Command
from bot.core.replies import Replies
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, played_games
from bot.dialogue.commands import QuestionCommand
from bot.reading import Mistake
from bot.reading.fen import UNREADABLE, game_in, split_position
from bot.storage import optional
from bot.wording.problems import mistake_text


def run(request: Request, command: Command, words: str, position: str) -> Replies:
    """Answers the command in the position, which is as `position_in` gives it."""
    if position == UNREADABLE:
        raise unreadable(request, command, words)
    try:
        if (source := game_in(position)) is None:
            split_position(position)
        elif len((games := played_games.games_in(request, source)).entries) == 1:
            games.only()
    except Mistake as mistake:
        raise unreadable(request, command, words, mistake_text(request.words, mistake)) from None
    return asking.run(request, command, f"{words}\n{position}")


def unreadable(request: Request, command: Command | None, words: str, cause: str = "") -> RefusalError:
    """Says that the position cannot be read and how to send one, with a button that asks without it."""
    buttons = []
    with suppress(Mistake), optional():
        if isinstance(command, QuestionCommand):
            buttons.append(request.button("button.empty-board", asking.Ask(command.name, command.read(words))))
    return RefusalError(f"{cause} {request.words('problem.no-position')}".strip(), keyboard(buttons))
