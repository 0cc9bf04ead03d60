"""`knightbot path` and `knightbot tour`."""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from bot.cli.console import ANSWERED, NO_ANSWER, InputError, complain, show, write_whole
from bot.domain.solutions import Kind, Solution, solve_path, solve_tour
from bot.reading import MAX_SIDE as MAX_PICTURE_SIDE
from bot.reading import Mistake, Question, read_question
from bot.settings import load_language
from bot.wording import Words, lines, plain
from bot.wording.problems import mistake_text, no_route_text, other_reading_text
from bot.wording.routes import heading, remarks, route_text
from renderer import RouteAnimation, draw
from solver import NoRoute, Undecided
from solver.board import MAX_SIDE

SOLVERS: dict[str, Callable[[Question], Solution]] = {"path": solve_path, "tour": solve_tour}


def answer(arguments: Namespace) -> int:
    words, name = Words(load_language()), arguments.command.name
    if arguments.output and arguments.output.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"The name after -o must end in .png or .gif, and {arguments.output} does not.")
    question = _read(words, arguments)
    if note := other_reading_text(words, question):
        complain(plain(note))
    try:
        solution = SOLVERS[name](question)
    except NoRoute as error:
        return _say_no(arguments, "impossible", no_route_text(words, question, error, tour=name == "tour"))
    except Undecided:
        return _say_no(arguments, "undecided", words("problem.undecided"))
    if arguments.output:
        _draw(solution, arguments.output)
    if arguments.json:
        print(json.dumps(_as_json(solution)))
    else:
        route = route_text(question.board, solution.route, tour=solution.kind is Kind.TOUR)
        show(lines(heading(words, solution), route, remarks(words, solution)))
    return ANSWERED


def _read(words: Words, arguments: Namespace) -> Question:
    command = arguments.command
    example = words("problem.example", example=f"knightbot {command.name} {command.example}")
    try:
        max_side = MAX_PICTURE_SIDE if arguments.output else MAX_SIDE
        question = read_question(" ".join(arguments.words), command.answer.form, max_side=max_side)
    except Mistake as mistake:
        raise InputError(plain(lines(mistake_text(words, mistake), example))) from None
    if len(question.squares) < command.answer.squares or question.lacks_start:
        raise InputError(plain(lines(words("problem.square-missing"), example)))
    return question


def _draw(solution: Solution, path: Path) -> None:
    picture = solution.picture()
    write_whole(path, draw(RouteAnimation(picture) if path.suffix.lower() == ".gif" else picture))


def _as_json(solution: Solution) -> dict[str, object]:
    route = list(map(solution.question.board.name, solution.route))
    more = {"closed": solution.could_close} if solution.kind is Kind.TOUR else {"shortest_routes": solution.total}
    return {"status": "found", "route": route, "moves": solution.moves, **more}


def _say_no(arguments: Namespace, status: str, text: str) -> int:
    if arguments.json:
        print(json.dumps({"status": status, "route": None, "moves": None, "reason": " ".join(plain(text).split())}))
    else:
        show(text)
    return NO_ANSWER
