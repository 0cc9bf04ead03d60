"""Setting a puzzle, opening it, and revealing it."""

from dataclasses import replace
from random import Random

from bot.core import asking, playing
from bot.core.buttons import Press, StaleButtonError, keyboard
from bot.core.events import Typed
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.proofs import Proof, prove
from bot.domain.puzzles import make_task
from bot.domain.questions import Form, Level, Question
from bot.domain.tasks import Task
from bot.features.puzzles import posts, solving
from bot.reading import read_level, read_question
from bot.storage.conversations import BoardId
from bot.storage.puzzles import Puzzle
from solver import Board, NoRoute


def set_puzzle(request: Request, text: str) -> Replies:
    chat, words = request.chat, request.words
    if not request.is_admin(chat):
        link = request.link(words("button.practise"), f"puzzle_{read_level(text) or Level.EASY}")
        return request.say(words("puzzle.admins-set"), keyboard([link]))
    task = _task(request, text)
    if isinstance(task, Proof):
        return asking.say_no(request, task)
    puzzle = request.store.puzzles.add(chat, words.language, task)
    return posts.post(request, puzzle, request.quoted) if chat.is_group else open_puzzle(request, puzzle)


def _task(request: Request, text: str) -> Task | Proof:
    """The task, or the proof that it cannot be solved."""
    if level := read_level(text) if text else Level.EASY:
        return make_task(level, Random())
    if any(map(read_level, text.split())):
        raise request.refusal("puzzle.needs-two-squares")
    question = read_question(text, Form.PAIR)
    if len(set(question.squares)) < 2 or question.lacks_start:
        raise request.refusal("puzzle.needs-two-squares")
    task = Task(question.board, question.squares[0], question.squares[1:])
    _guard_copy(request, task)
    try:
        task.solution  # noqa: B018 - solving it is the test
    except NoRoute as error:
        return prove(question, error, tour=False)
    return task


def _guard_copy(request: Request, task: Task) -> None:
    """A private copy of a group's puzzle would give its solution."""
    if not request.chat.is_group:
        request.guard(task.board, (task.start, *task.goals))


def open_puzzle(request: Request, puzzle: Puzzle) -> Replies:
    if not puzzle.is_revealed:
        request.store.results.begin(puzzle, request.sender)
    elif request.store.results.of(puzzle, request.sender.id) is None:
        raise request.refusal("puzzle.is-over")
    return playing.begin(request, BoardId("puzzle", puzzle.id))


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
    _guard_copy(request, puzzle.task)
    request.store.puzzles.reveal(puzzle)
    request.store.conversations.set_state(request.chat.id, BoardId("puzzle", puzzle.id), "ended")
    sequel = () if request.chat.is_group else keyboard(solving.more_practice(request, puzzle))
    return posts.solution(request, replace(puzzle, chat=request.chat), request.words, request.quoted, sequel)


def _meant(request: Request, text: str) -> Puzzle:
    """The one that is named or replied to, or else the latest. A reveal is for good, so it never guesses."""
    puzzles, event = request.store.puzzles, request.event
    named = read_question(text, Form.STARS)
    if isinstance(event, Typed) and event.reply_to:
        choices = [puzzle] if (puzzle := _replied_to(request, event)) else []
    elif named != Question(Board(), ()):
        choices = puzzles.open_in(request.chat.id)
    elif puzzle := _in_front(request) or puzzles.latest_open(request.chat):
        return puzzle
    else:
        raise request.refusal("puzzle.none-open")
    choices = [puzzle for puzzle in choices if _is_named(puzzle.task, named)]
    if len(choices) != 1:
        raise request.refusal("puzzle.which-one")
    return choices[0]


def _is_named(task: Task, named: Question) -> bool:
    squares = {task.board.name(square) for square in (task.start, *task.goals)}
    return set(map(named.board.name, named.squares)) <= squares and named.board in (Board(), task.board)


def _replied_to(request: Request, event: Typed) -> Puzzle | None:
    """The puzzle whose post, board or command is being answered."""
    tap, press = request.features.tap(event.about)
    if tap and tap.on_reply is reply_to_post:
        return request.store.puzzles.with_key(press.text(0))
    memo = request.store.conversations.memo(request.chat.id, event.reply_to)
    return _puzzle_on(request, playing.board_of(press) if tap and tap.names_board else memo.board if memo else None)


def _in_front(request: Request) -> Puzzle | None:
    boards = request.store.conversations.boards(request.chat.id)
    return _puzzle_on(request, boards[0].board) if boards and boards[0].state == "open" else None


def _puzzle_on(request: Request, board: BoardId | None) -> Puzzle | None:
    return request.store.puzzles.with_id(board.id) if board and board.kind == "puzzle" else None


def reply_to_post(request: Request, press: Press, _: str) -> Replies | None:
    """A route in the group would give the puzzle away."""
    puzzle = request.store.puzzles.with_key(press.text(0))
    if puzzle is None or not request.chat.is_group:
        return None
    if puzzle.is_revealed:
        return []
    raise request.not_in_the_group(puzzle)
