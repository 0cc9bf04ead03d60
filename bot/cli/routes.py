"""`knightbot path`, `tour` and `check`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from bot.cli.console import ANSWERED, NO_ANSWER, InputError, complain, read_input, show, write_output
from bot.domain.marking import mark_route
from bot.domain.proofs import prove
from bot.domain.solutions import Kind, Solution, is_on_offer, solve_path, solve_tour
from bot.program import spell
from bot.reading import MAX_FILE_BYTES, Form, Mistake, Question, read_question, with_file
from bot.reading import MAX_SIDE as MAX_PICTURE_SIDE
from bot.reading.fen import game_in
from bot.reading.folding import fold
from bot.reading.games import as_line, named_ply, read_games, words_at
from bot.settings import load_language, load_lichess_url
from bot.wording import Words, lines, plain
from bot.wording.problems import (
    mistake_text,
    no_route_text,
    notes_text,
    other_reading_text,
    verdict_position,
    verdict_remarks,
    verdict_text,
)
from bot.wording.routes import heading, not_on_offer, remarks, route_text, with_question
from renderer import RouteAnimation, draw
from solver import NoRoute, Undecided
from solver.board import MAX_SIDE

SOLVERS: dict[str, Callable[[Question], Solution]] = {"path": solve_path, "tour": solve_tour}


def answer(arguments: Namespace) -> int:
    words, name = Words(load_language()), arguments.command.name
    if arguments.output and arguments.output.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"The name after -o must end in .png or .gif, and {arguments.output} does not.")
    question = _read(words, arguments, _typed(words, arguments), MAX_PICTURE_SIDE if arguments.output else MAX_SIDE)
    if question.notes:
        complain(plain(notes_text(words, question)))
    if not is_on_offer(question):
        raise InputError(plain(not_on_offer(words, question)))
    try:
        solution = SOLVERS[name](question)
    except NoRoute as error:
        return _say_no(arguments, "impossible", no_route_text(words, prove(question, error, tour=name == "tour")))
    except Undecided:
        return _say_no(arguments, "undecided", words("problem.undecided"))
    if arguments.output:
        _draw(solution, arguments.output)
    if arguments.json:
        print(json.dumps(_as_json(solution)))
    else:
        route = route_text(question.board, solution.route, tour=solution.kind is Kind.TOUR)
        title = with_question(words, heading(words, solution), question)
        show(lines(title, route, remarks(words, solution)))
    return ANSWERED


def check(arguments: Namespace) -> int:
    words = Words(load_language())
    typed = _typed(words, arguments) or _with_file(words, "", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    try:
        question = _read(words, arguments, typed, MAX_PICTURE_SIDE)
        verdict = mark_route(question)
    except Mistake as wrong_answer:
        return _say_no(arguments, "wrong", mistake_text(words, wrong_answer))
    text = lines(verdict_text(words, verdict), verdict_remarks(words, verdict))
    text = lines(text, verdict_position(words, question), notes_text(words, question))
    if arguments.json:
        route = list(map(verdict.board.name, verdict.route))
        status, reason = "right" if verdict.is_right else "wrong", plain(text)
        print(json.dumps({"status": status, "route": route, "moves": verdict.moves, "reason": reason}))
    else:
        show(text)
    return ANSWERED if verdict.is_right else NO_ANSWER


def _typed(words: Words, arguments: Namespace) -> str:
    """The command's words. One that has a dot in it and names a file stands for that file's text."""
    name = next((word for word in arguments.words if "." in word and os.path.isfile(word)), None)  # noqa: PTH113
    typed = " ".join(word for word in arguments.words if word != name)
    return typed if name is None else _with_file(words, typed, read_input(words, Path(name)))


def _with_file(words: Words, typed: str, data: bytes) -> str:
    try:
        return with_file(typed, data)
    except Mistake as mistake:
        raise InputError(plain(mistake_text(words, mistake))) from None


def _in_its_game(text: str, form: Form) -> str:
    """The words with any game in them replaced by the position that they name. Raises Mistake."""
    if (source := game_in(fold(text))) is None:
        return text
    if source.lichess_id:
        import asyncio  # Only now, since no other question needs the network.

        from bot.transport.lichess import Lichess

        source = source._replace(pgn=asyncio.run(Lichess(load_lichess_url()).pgn(source.lichess_id)))
    games = read_games(source)
    game = games.only()
    ply, words = named_ply(game, games.words, games.ply, is_black=games.is_black)
    if ply is not None:
        return words_at(game, ply, words)
    return as_line(game) if game.fen and not words and form is Form.ROUTE else text


def _read(words: Words, arguments: Namespace, text: str, max_side: int) -> Question:
    command = arguments.command
    example = words("problem.example", example=spell(f"{command.name} {command.example}"))
    try:
        text = _in_its_game(text, command.form)
        is_tour = command.name == "tour"
        question = read_question(
            text, command.form, max_side=max_side, prefers_exchanges=not is_tour, takes_via=True, takes_patterns=is_tour
        )
    except Mistake as mistake:
        if mistake.is_wrong_answer:
            raise
        raise InputError(plain(lines(mistake_text(words, mistake), example if mistake.needs_example else ""))) from None
    if question.warnsdorff:
        raise InputError(plain(lines(words("search.only-here"), example)))
    if question.lacks_start and command.name == "check":
        raise InputError(plain(lines(words("check.start-missing"), example)))
    if len(question.squares) < command.fewest_squares or question.lacks_start:
        raise InputError(plain(lines(words("problem.square-missing"), example)))
    if note := other_reading_text(words, question):
        complain(plain(note))
    return question


def _draw(solution: Solution, path: Path) -> None:
    picture = solution.picture()
    write_output(path, draw(RouteAnimation(picture) if path.suffix.lower() == ".gif" else picture))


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
