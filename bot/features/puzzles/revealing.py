"""/reveal and Show answer. A reveal is for good, so it never guesses which puzzle is meant."""

from bot.core import playing
from bot.core.buttons import Press, StaleButtonError, keyboard
from bot.core.events import Typed
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.questions import Form, Question
from bot.domain.tasks import Task
from bot.features.puzzles import posts, solving
from bot.reading import read_question
from bot.storage.conversations import BoardId
from bot.storage.puzzles import Puzzle
from solver import Board

SECOND_THOUGHTS = 60 * 60
"""Seconds after a set is posted or runs out in which a /reveal may be about just that."""


def reveal(request: Request, text: str) -> Replies:
    return _reveal(request, _meant(request, text))


def press_answer(request: Request, press: Press) -> Replies:
    puzzle = _puzzle_on(request, playing.board_of(press))
    if puzzle is None or puzzle.chat.is_group or puzzle.chat.id != request.chat.id:
        raise StaleButtonError
    return _reveal(request, puzzle)


def _reveal(request: Request, puzzle: Puzzle) -> Replies:
    if puzzle.chat.id != request.chat.id:
        raise request.refusal("puzzle.revealed-in-group")
    if request.chat.is_group:
        puzzles = request.store.puzzles.in_set(puzzle.first)
        if request.event.date - puzzle.created < SECOND_THOUGHTS and not request.store.results.all_of(puzzle):
            request.store.puzzles.withdraw(puzzle.first)
        return posts.close(request, puzzles, request.words, request.chat, request.quoted)
    request.guard(puzzle.task.board, puzzle.task.squares)  # It may be a copy of a group's.
    request.store.conversations.set_state(request.chat.id, BoardId("puzzle", puzzle.id), "ended")
    return posts.close(request, [puzzle], request.words, request.chat, None, keyboard(solving.sequel(request, puzzle)))


def _meant(request: Request, text: str) -> Puzzle:
    """The one that is named or replied to, or else the latest."""
    puzzles, event = request.store.puzzles, request.event
    named = read_question(text, Form.STARS)
    if isinstance(event, Typed) and event.reply_to:
        choices = [puzzle] if (puzzle := replied_to(request, event)) else []
    elif named != Question(Board(), ()):
        choices = puzzles.open_in(request.chat.id)
    elif puzzle := _in_front(request) or puzzles.latest_open(request.chat):
        choices = [] if _may_mean_a_closed_one(request, puzzle) else [puzzle]
    else:
        raise request.refusal("puzzle.none-open")
    choices = [puzzle for puzzle in choices if _is_named(puzzle.task, named)]
    if len({puzzle.first for puzzle in choices}) != 1:
        raise request.refusal("puzzle.which-one")
    return choices[0]


def _may_mean_a_closed_one(request: Request, puzzle: Puzzle) -> bool:
    """Homework is not cut short by a /reveal that was sent twice, or that came just after a contest's end."""
    if not request.chat.is_group:
        return False
    (latest,) = request.store.puzzles.latest_in(request.chat.id, 1)
    has_just_ended = latest.deadline is not None and request.event.date - latest.deadline < SECOND_THOUGHTS
    return latest.is_revealed and (has_just_ended or puzzle.deadline is not None)


def _is_named(task: Task, named: Question) -> bool:
    squares = {task.board.name(square) for square in task.squares}
    return set(map(named.board.name, named.squares)) <= squares and named.board in (Board(), task.board)


def replied_to(request: Request, event: Typed) -> Puzzle | None:
    """The puzzle whose post, board or command is being answered."""
    tap, press = request.features.tap(event.about)
    if tap and tap in request.features.links.values():
        return request.store.puzzles.with_key(press.text(0))
    memo = request.store.conversations.memo(request.chat.id, event.reply_to)
    return _puzzle_on(request, playing.board_of(press) if tap and tap.names_board else memo.board if memo else None)


def _in_front(request: Request) -> Puzzle | None:
    boards = request.store.conversations.boards(request.chat.id)
    return _puzzle_on(request, boards[0].board) if boards and boards[0].state == "open" else None


def _puzzle_on(request: Request, board: BoardId | None) -> Puzzle | None:
    return request.store.puzzles.with_id(board.id) if board and board.kind == "puzzle" else None
