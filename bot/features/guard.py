"""Keeps the bot from solving a group's open puzzle for its pupils."""

from collections.abc import Iterable

from bot.domain.spoilers import gives_away
from bot.features.request import Request
from solver import Board, Square


def refuse_spoiler(
    request: Request, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False
) -> None:
    puzzles, chat = request.store.puzzles, request.chat
    for puzzle in puzzles.open_in(chat.id) if chat.is_group else puzzles.opened_by(chat.id):
        if gives_away(puzzle.task, board, squares, shows_all_routes=shows_all_routes):
            raise request.refusal("puzzle.no-spoilers")
