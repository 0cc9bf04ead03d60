"""`knightbot sheet`."""

import json
from argparse import Namespace
from itertools import count
from pathlib import Path
from secrets import token_hex

from bot.cli.console import ANSWERED, InputError, write_output
from bot.domain.puzzles import MOST_ON_A_SHEET, USUAL_SHEET, make_set
from bot.domain.tasks import Task
from bot.features.sets.own import check_own, is_own, refusal_text, split_own
from bot.features.sets.sheets import make_sheet
from bot.program import spell
from bot.reading import Mistake
from bot.reading.lists import names_start_and_goal
from bot.reading.selections import read_selection
from bot.settings import load_language
from bot.wording import Words, lines, plain
from bot.wording.problems import mistake_text
from renderer import draw


def answer(arguments: Namespace) -> int:
    words, path = Words(load_language()), arguments.output or _free_name()
    if path.suffix.lower() != ".pdf":
        raise InputError(f"The name after -o must end in .pdf, and {path} does not.")
    try:
        tasks = _tasks(words, _text(arguments.words))
    except Mistake as mistake:
        example = words("problem.example", example=spell("sheet 6 medium"))
        raise InputError(plain(lines(mistake_text(words, mistake), example))) from None
    write_output(path, draw(make_sheet(words, tasks)))
    print(
        json.dumps({"puzzles": list(map(_as_json, tasks))}) if arguments.json else f"{path}: {words('sheet.caption')}"
    )
    return ANSWERED


def _text(arguments: list[str]) -> str:
    """The arguments as one text. If each is a whole puzzle, each gets a line of its own."""
    return ("\n" if all(map(names_start_and_goal, arguments)) else " ").join(arguments)


def _tasks(words: Words, text: str) -> tuple[Task, ...]:
    """The person's own puzzles if the text has squares, or else fresh ones. Raises Mistake or InputError."""
    if not is_own(text):
        return make_set(read_selection(text, USUAL_SHEET, MOST_ON_A_SHEET), token_hex())
    own = check_own(words, split_own(text, MOST_ON_A_SHEET))
    if own.wrong:
        raise InputError(plain(refusal_text(words, own)))
    return own.tasks


def _free_name() -> Path:
    """A sheet cannot be made again, so none is overwritten unasked."""
    paths = (Path(f"sheet-{number}.pdf" if number > 1 else "sheet.pdf") for number in count(1))
    return next(path for path in paths if not path.exists())


def _as_json(task: Task) -> dict[str, object]:
    name = task.board.name
    return {
        "board": f"{task.board.files}x{task.board.ranks}",
        "start": name(task.start),
        "goals": list(map(name, task.goals)),
        "avoid": [
            *(f"{piece}{name(square).lower()}" for square, piece in task.board.pieces),
            *(name(square).lower() for square in sorted(task.board.occupied - dict(task.board.pieces).keys())),
        ],
        "moves": task.optimum,
        "route": list(map(name, task.solution)),
        **task.extra_json,
    }
