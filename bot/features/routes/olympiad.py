"""Files: a CHESS.DAT is answered with CHESS.SOL, a CHESS.SOL is marked, and other text goes where typed text would."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.core.events import Typed, Uploaded
from bot.core.handlers import Command, MessageHandler
from bot.core.needs import Download
from bot.core.replies import Content, Replies, TextFile
from bot.core.request import RefusalError, Request
from bot.dialogue import asking, conversation, prompts, quoted_positions, spoilers
from bot.dialogue.commands import implied_command, implied_form
from bot.domain.marking import first_wrong_move
from bot.domain.questions import Form, Question
from bot.domain.solutions import solve_path
from bot.reading import (
    MAX_FILE_BYTES,
    Mistake,
    SolutionFile,
    decode,
    guess_form,
    has_unknown_words,
    read_solution,
    read_task,
    read_typed_task,
    split_command,
    with_file,
)
from bot.reading.fen import UNREADABLE, game_in, position_in
from bot.reading.folding import MAX_TEXT, fold
from bot.reading.selections import topic_in
from bot.wording import Words, lines
from bot.wording.problems import mistake_text, other_reading_text, wrong_move_text
from bot.wording.routes import spelled
from solver import Board, Route, shortest_path

TASK_FILE = "CHESS.DAT"
SOLUTION_FILE = "CHESS.SOL"
_QUICK_BYTES = 500
"""So much ASCII is read on the spot. Any other file goes to a worker, since finding its encoding alone is slow."""

T = TypeVar("T")
Source = TypeVar("Source")


@dataclass(frozen=True)
class _Readings:
    """Each way to read a file, or why it cannot be read so."""

    task: Question | Mistake
    solution: SolutionFile | Mistake
    words: str | Mistake
    """Its text among the words of its caption."""
    form: Form | None
    """The form of its question, if it holds one."""
    is_empty: bool
    offered: str
    """Its position alone, if it has words around that which no question has."""


def solution_text(board: Board, route: Route) -> str:
    """The text of CHESS.SOL: the number of moves, then the square after each."""
    return "".join(f"{line}\n" for line in (len(route) - 1, *map(board.name, route[1:])))


def mark(words: Words, task: Question, data: bytes) -> tuple[bool, str]:
    """Whether a CHESS.SOL is right, and why. One that cannot be understood is a wrong answer, not bad input."""
    return _mark(words, task, _tried(read_solution, data))


def _mark(words: Words, task: Question, answer: SolutionFile | Mistake) -> tuple[bool, str]:
    if isinstance(answer, Mistake):
        return False, mistake_text(words, answer)
    fault = _fault_in(words, task, answer)
    return not fault, fault or words("olympiad.correct", moves=words.moves(answer.count))


def _fault_in(words: Words, task: Question, answer: SolutionFile) -> str | None:
    """The first thing wrong with an answer, or None if it is one of the shortest routes."""
    board, (start, end) = task.board, task.squares
    route, fewest = (start, *answer.squares), len(shortest_path(board, start, end)) - 1
    if answer.squares[:1] == (start,):
        return words("olympiad.start-listed", line=answer.lines[0], square=board.name(start))
    if answer.count != len(answer.squares):
        return words("olympiad.miscounted", count=answer.count, squares=words.squares(len(answer.squares)))
    if wrong := first_wrong_move(board, route):
        line = words("problem.line", line=answer.lines[len(wrong.before) - 1])
        return f"{line} {wrong_move_text(words, board, wrong)}"
    if route[-1] != end:
        return words("olympiad.wrong-end", square=board.name(route[-1]), end=board.name(end))
    if answer.count != fewest:
        return words("olympiad.too-long", moves=words.moves(answer.count), fewest=words.moves(fewest))
    return None


@MessageHandler(Uploaded)
def upload(request: Request, event: Uploaded) -> Replies:
    """Answers any file: as one of the olympiad's if it is shaped like one, or else as the words of a command."""
    if event.suffix in ("picture", "other"):
        return request.say(request.words(f"olympiad.{event.suffix}"))
    typed = split_command(event.caption)
    form = implied_form(request.features.find(Command, typed.name)) if typed else None
    if typed:
        event = replace(event, caption=typed.words)
    file = _download(request, event.file_id, event.size, event.caption)
    may_be_solution = event.suffix != "dat" and (not typed or form is Form.ROUTE or (form and not typed.words))
    if event.suffix == "sol" or (may_be_solution and _is_solution(file.solution)):
        return _verdict(request, event, file.solution)
    if typed and (typed.words or form is not Form.PAIR):
        return _as_words(request, event, f"/{typed.name}", file)
    if file.form and not (typed or event.suffix) and _is_awaited(request, event):
        return _as_words(request, event, "", file)
    if isinstance(task := file.task, Mistake):
        if not event.suffix and (form := form or file.form):
            return _as_words(request, event, f"/{implied_command(request.features, form).name}", file)
        advice = request.words("olympiad.example" if event.suffix else "olympiad.other")
        return request.say(lines(mistake_text(request.words, task), advice))
    request.store.conversations.set_last_task(request.chat.id, request.sender.id, task)
    answer = Content("", file=TextFile(SOLUTION_FILE, solution_text(task.board, solve_path(task).route)))
    return asking.ask(request, implied_command(request.features, Form.PAIR), task) + request.send(answer)


def _is_awaited(request: Request, event: Uploaded) -> bool:
    """Whether the file answers something: by a reply, or in private while squares or puzzles are asked for."""
    prompt = None if request.chat.is_group else prompts.awaited(request)
    return bool(event.about or (prompt and prompt.awaits in ("squares", "puzzles")))


def _as_words(request: Request, event: Uploaded, command: str, file: _Readings) -> Replies:
    """Answers as if the command, if there is one, the caption and the file's text had been typed."""
    asked = request.features.find(Command, command.removeprefix("/"))
    if file.is_empty:
        raise quoted_positions.unreadable(request, asked, event.caption, request.words("olympiad.empty"))
    if isinstance(file.words, Mistake):
        raise quoted_positions.unreadable(request, asked, event.caption, mistake_text(request.words, file.words))
    is_list = implied_form(asked) is Form.ROUTE or topic_in(event.caption)  # Of moves, or of puzzles.
    if asked and file.offered and event.caption and not is_list:
        return quoted_positions.run(request, asked, event.caption, file.offered)
    text = f"{command} {file.words}".strip()
    typed = Typed(event.chat, event.sender, event.message_id, event.date, text, event.reply_to, event.about)
    return conversation.answer(replace(request, event=typed), typed)


def _is_solution(answer: SolutionFile | Mistake) -> bool:
    """Whether a file is shaped like a CHESS.SOL. A list of moves that are numbered from 1 is not."""
    return isinstance(answer, SolutionFile) and (answer.count > 1 or len(answer.squares) <= 1)


def _download(request: Request, file_id: str, size: int | None = None, caption: str = "") -> _Readings:
    data: bytes | None = None if (size or 0) > MAX_FILE_BYTES else request.fetch(Download(file_id, MAX_FILE_BYTES))
    if data is None:
        raise request.refusal("olympiad.too-large")
    return request.compute(0 if data.isascii() and len(data) <= _QUICK_BYTES else 0.2, _read_file, data, caption)


def _read_file(data: bytes, caption: str) -> _Readings:
    form = guess_form(text := decode(data))
    words = _tried(partial(with_file, caption), data)
    folded = fold(text[:MAX_TEXT])
    offered = (position_in(folded) or UNREADABLE) if has_unknown_words(folded) and not game_in(folded) else ""
    is_empty = not any(map(str.isalnum, text))
    return _Readings(_tried(read_task, data), _tried(read_solution, data), words, form, is_empty, offered)


def _tried(read: Callable[[Source], T], source: Source) -> T | Mistake:
    try:
        return read(source)
    except Mistake as mistake:
        return mistake


def _verdict(request: Request, event: Uploaded, answer: SolutionFile | Mistake) -> Replies:
    words, task = request.words, _task_of(request, event)
    spoilers.guard_verdict(request, task)
    if isinstance(answer, SolutionFile):  # It may pass through a puzzle that the task does not.
        spoilers.guard_squares(request, task.board, (*task.squares, *answer.squares))
    is_right, why = _mark(words, task, answer)
    title = words("olympiad.right" if is_right else "olympiad.wrong", task=spelled(task))
    return request.say(lines(title, why, other_reading_text(words, task)))


def _task_of(request: Request, event: Uploaded) -> Question:
    """The task that a CHESS.SOL answers: in its caption, in the file that it replies to, or else the last sent."""
    task: Question | Mistake | None
    if event.caption:
        task = _tried(read_typed_task, event.caption)
    elif event.replied_file_id:
        task = _download(request, event.replied_file_id).task
    else:
        task = request.store.conversations.last_task(request.chat.id, request.sender.id)
    if isinstance(task, Question):
        return task
    raise RefusalError(lines(request.words("olympiad.which-task"), mistake_text(request.words, task) if task else ""))
