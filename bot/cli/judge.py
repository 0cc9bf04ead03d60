"""`knightbot judge`: marks one program for the olympiad task, or a whole class's."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from bot.cli.console import ANSWERED, NO_ANSWER, InputError, complain, show, without_token
from bot.judge import programs
from bot.judge.cases import CASES, EVERY_PAIR, Failure, Score, score
from bot.judge.excerpts import printable
from bot.judge.processes import Confinement, new_cell, proven_confinement
from bot.judge.programs import NotReadyError
from bot.program import spell
from bot.settings import SettingsError, load_language, load_settings
from bot.wording import Words, lines, plain

ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")


def answer(arguments: Namespace) -> int:
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # As with Ctrl+C, the program is ended first.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    words = Words(load_language())
    marking = _mark_each if arguments.each else _mark_one
    confinement = None if arguments.trust else _confinement(words)
    try:
        with new_cell(None) as copies:
            scores = marking(words, arguments, copies.folder, confinement)
    except NotReadyError as error:
        raise InputError(plain(str(error))) from None
    if arguments.json:
        print(json.dumps({"programs": [_as_json(words, name, result) for name, result in scores.items()]}))
    return NO_ANSWER if any(result.failure for result in scores.values()) else ANSWERED


def _confinement(words: Words) -> Confinement:
    private = [Path.cwd()]
    with suppress(SettingsError):  # Marking needs no settings.
        private.append(load_settings().database.resolve().parent)
    if not (confinement := proven_confinement(private)):
        raise InputError(plain(words("judge.unconfined", judge=spell("judge"))))
    return confinement


def _mark_one(words: Words, arguments: Namespace, copies: Path, confinement: Confinement | None) -> dict[str, Score]:
    command, cases = arguments.program, EVERY_PAIR if arguments.all else CASES
    program = programs.copy_command(words, command, copies)
    if programs.names_several(command):
        complain(plain(words("judge.several", judge=spell("judge"))))
    try:
        with _progress_bar(len(cases)) as progress:
            result = score(words, program, confinement, cases, progress.update)
    except NotReadyError as error:
        raise InputError(plain(f"{error} {words('judge.interpreter', judge=spell('judge'))}")) from None
    if not arguments.json:
        _report(words, result, cases)
    return {" ".join(command): result}


def _report(words: Words, result: Score, cases: Sequence[str]) -> None:
    failure, remarks = result.failure, _remarks(words, result)
    if not failure:
        show(lines(words("judge.right", total=result.cases), *remarks))
        return
    show(lines(words("judge.score", passed=result.passed, total=result.cases), *remarks))
    show(words("judge.first-failure", number=cases.index(failure.case) + 1))
    print(_text(failure.cause))
    show(without_token(failure.evidence))


def _mark_each(words: Words, arguments: Namespace, copies: Path, confinement: Confinement | None) -> dict[str, Score]:
    places, cases = arguments.program, EVERY_PAIR if arguments.all else CASES
    paths, others = programs.find(words, places)
    if others:  # All are named, since any may be a pupil's only work.
        complain(_text(words("judge.passed-over", files=", ".join(others))))
    if archives := [name for name in others if name.lower().endswith(ARCHIVES)]:
        complain(_text(words("judge.unpack", files=", ".join(archives))))
    if not paths:
        raise InputError(_text(words("judge.no-programs", places=", ".join(places))))
    scores: dict[str, Score] = {}
    sources, width = {}, max(map(len, paths))
    for number, (name, path) in enumerate(paths.items()):  # All are copied first: a trusted one could change another.
        try:
            sources[name] = programs.copy_file(words, path, copies / str(number))
        except NotReadyError as error:
            scores[name] = Score(len(cases), failure=Failure(str(error)))
    with _progress_bar(len(paths) * len(cases)) as progress:
        for number, (name, path) in enumerate(paths.items(), 1):
            try:
                if name in sources:
                    program = programs.prepare(words, sources[name], path.name, confinement)
                    scores[name] = score(words, program, confinement, cases, progress.update)
            except NotReadyError as error:
                scores[name] = Score(len(cases), failure=Failure(str(error)))
            progress.update(number * len(cases) - progress.n)
            if not arguments.json:
                progress.write(_row(words, name.ljust(width), scores[name]))
    return {name: scores[name] for name in paths}


def _progress_bar(total: int) -> "tqdm[NoReturn]":
    return tqdm(total=total, leave=False, unit="", disable=not sys.stderr.isatty())


def _row(words: Words, name: str, result: Score) -> str:
    fraction = words("judge.fraction", passed=result.passed, total=result.cases)
    width = len(words("judge.fraction", passed=result.cases, total=result.cases))
    notes = _remarks(words, result)
    if failure := result.failure:
        notes.insert(0, f"{failure.case}: {failure.cause}" if failure.case else failure.cause)
    return f"{printable(name)}  {fraction:>{width}}  {_text(' '.join(notes))}".rstrip()


def _remarks(words: Words, result: Score) -> list[str]:
    remarks = [words("judge.waits")] if result.waits else []
    if result.time_outs and result.tried < result.cases:
        remarks.append(words("judge.gave-up", time_outs=result.time_outs, untried=result.cases - result.tried))
    return remarks


def _as_json(words: Words, name: str, result: Score) -> dict[str, object]:
    failure = result.failure
    return {
        "name": name,
        "passed": result.passed,
        "cases": result.cases,
        "tried": result.tried,
        "case": failure and failure.case,
        "fault": failure and _text(failure.cause),
        "remarks": list(map(_text, _remarks(words, result))),
    }


def _text(markup: str) -> str:
    """One line that is safe to print, whatever of a pupil's it quotes."""
    return printable(without_token(" ".join(plain(markup).split())))
