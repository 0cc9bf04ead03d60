"""`knightbot olympiad`."""

import os
from argparse import Namespace
from pathlib import Path

from bot.cli.console import ANSWERED, NO_ANSWER, InputError, read_input, show, write_output
from bot.domain.solutions import solve_path
from bot.features.routes.olympiad import SOLUTION_FILE, TASK_FILE, mark, solution_text
from bot.judge.cases import in_any_case
from bot.reading import MAX_FILE_BYTES, Mistake, read_task
from bot.settings import load_language
from bot.wording import Words, lines, plain
from bot.wording.problems import mistake_text, other_reading_text
from bot.wording.routes import chain, heading


def answer(arguments: Namespace) -> int:
    words = Words(load_language())
    task_path = in_any_case(arguments.task or Path(TASK_FILE))
    solution_path = arguments.solution or in_any_case(task_path.parent / SOLUTION_FILE)
    try:
        task = read_task(_read(words, task_path))
    except Mistake as mistake:
        raise InputError(plain(f"{task_path}: {mistake_text(words, mistake)} {words('olympiad.example')}")) from None
    if note := other_reading_text(words, task):
        show(note)
    if arguments.check:
        is_right, verdict = mark(words, task, _read(words, in_any_case(solution_path)))
        show(verdict)
        return ANSWERED if is_right else NO_ANSWER
    if solution_path.exists() and solution_path.samefile(task_path):
        raise InputError(f"{solution_path} is the task itself. Give the solution another name.")
    solution = solve_path(task)
    write_output(solution_path, solution_text(task.board, solution.route).replace("\n", os.linesep).encode())
    show(
        lines(
            heading(words, solution), chain(task.board, solution.route), words("olympiad.written", file=solution_path)
        )
    )
    return ANSWERED


def _read(words: Words, path: Path) -> bytes:
    if len(data := read_input(words, path)) > MAX_FILE_BYTES:
        raise InputError(plain(f"{path}: {words('olympiad.too-large')}"))
    return data
