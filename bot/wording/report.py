"""A group's term as a picture, a few lines and a CSV file. It is all worked out in a worker, from what was stored."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any

from babel.dates import format_date

from bot.domain.codes import decode
from bot.domain.course import LESSONS
from bot.domain.timetable import local
from bot.storage.reports import Term
from bot.storage.results import Pupil
from bot.wording.routes import listed
from bot.wording.words import Words, lines, locale, paragraphs, plain
from renderer import TermTable

MOST_WEEKS, MOST_PUPILS = 16, 40
QUIET_AFTER = timedelta(days=14)
MOST_QUIET_NAMED = 40
MOST_ROWS = 200_000
"""Past this, puzzles that a pupil never opened get no row, so that the file stays small enough to send."""
_LETTER = re.compile("[a-zа-я]", re.IGNORECASE)

Results = dict[int, dict[int, list[Any]]]
"""The rows of `Term.results`, by person and puzzle."""
PERSON, PUZZLE, SOLVED, PLAYED, ATTEMPTS, HINTS, FAULTS = range(7)
_QUARTER_HOUR = 900
"""In every time zone, a day begins on one."""


@dataclass(frozen=True)
class Report:
    table: TermTable
    caption: str
    findings: str
    csv: str

    @property
    def weight(self) -> int:
        """About how many bytes it takes, with the term that it is remembered by."""
        return 3 * len(self.csv) + 10_000


def make_report(term: Term, language: str, zone: str, today: date) -> Report:
    words = Words(language)
    results: Results = defaultdict(dict)
    for row in json.loads(term.results):
        results[row[PERSON]][row[PUZZLE]] = row
    created = {puzzle.id: puzzle.created for puzzle in term.puzzles}
    mondays = {puzzle: _monday(local(moment, zone).date()) for puzzle, moment in created.items()}
    weeks = sorted(set(mondays.values()))[-MOST_WEEKS:]
    week_of = {puzzle: weeks.index(monday) for puzzle, monday in mondays.items() if monday >= weeks[0]}
    # Someone who only opened a puzzle was there no earlier than it was set.
    seen = {
        pupil: max(result[PLAYED] or created[puzzle] for puzzle, result in results[pupil.person].items())
        for pupil, _ in term.pupils
    }
    shown = set(sorted(seen, key=seen.__getitem__, reverse=True)[:MOST_PUPILS])
    called = labels(list(seen))
    sizes = Counter(week_of.values())
    table = TermTable(
        plain(words("report.title")),
        (plain(words("report.set")), plain(words("report.solved")), plain(words("report.lessons"))),
        tuple((week.day, _date(words, week, "LLL")[:3], sizes[place]) for place, week in enumerate(weeks)),
        len(LESSONS),
        tuple(
            (
                called[pupil.person],
                _by_week(results[pupil.person], week_of, len(weeks)),
                course.lessons if course else None,
            )
            for pupil, course in term.pupils
            if pupil in shown
        ),
    )
    caption = lines(
        words("report.caption", since=_date(words, weeks[0], "d MMMM y"), zone=zone),
        words("report.some-pupils", shown=len(shown), total=len(seen)) if len(seen) > len(shown) else "",
        words("report.some-weeks") if len(week_of) < len(created) else "",
        words("report.not-told") if any(course is None for pupil, course in term.pupils if pupil in shown) else "",
    )
    faults = " ".join(
        result[FAULTS] for pupil in seen for puzzle, result in results[pupil.person].items() if puzzle in week_of
    )
    findings = paragraphs(_quiet(words, seen, max(created.values()), zone, today), _mistakes(words, faults))
    return Report(table, caption, findings, "\ufeff" + "".join(_csv_lines(words, term, results, zone)))


def labels(pupils: list[Pupil]) -> dict[int, str]:
    """By person. The number goes before a name that repeats, or that a picture's font may have no letters for."""
    uses = Counter(pupil.name for pupil in pupils)
    return {
        pupil.person: f"#{pupil.number} " * (uses[pupil.name] > 1 or not _LETTER.search(pupil.name)) + pupil.name
        for pupil in pupils
    }


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _date(words: Words, day: date, pattern: str) -> str:
    return format_date(day, pattern, locale=locale(words.language))


def _by_week(results: dict[int, list[Any]], week_of: dict[int, int], weeks: int) -> tuple[int | None, ...]:
    solved: Counter[int] = Counter()
    for puzzle, result in results.items():
        if puzzle in week_of:
            solved[week_of[puzzle]] += result[SOLVED] is not None
    return tuple(solved.get(week) for week in range(weeks))


def _quiet(words: Words, seen: dict[Pupil, int], latest_puzzle: int, zone: str, today: date) -> str:
    """Nobody has gone quiet who has had nothing new to solve. The latest to go come first."""
    days = ((pupil, local(moment, zone).date()) for pupil, moment in seen.items() if moment < latest_puzzle)
    quiet = sorted((each for each in days if today - each[1] >= QUIET_AFTER), key=lambda each: each[1], reverse=True)
    if not quiet:
        return words("report.nobody-quiet")
    names = (f"{pupil.name} ({_date(words, day, 'd MMM')})" for pupil, day in quiet)
    return words("report.quiet", names=listed(words, names, MOST_QUIET_NAMED))


def _mistakes(words: Words, faults: str) -> str:
    commonest = Counter(faults.split()).most_common(3)
    rows = [words("report.mistake", kind=words(f"fault-kind.{kind}"), times=times) for kind, times in commonest]
    return lines(words("report.mistakes"), *rows) if rows else words("report.no-mistakes")


def _csv_lines(words: Words, term: Term, results: Results, zone: str) -> Iterator[str]:
    """Excel splits at the separator of the computer's region, for which the language is the best guess.

    A line is joined from parts that repeat, which is several times quicker than the csv module.
    """
    separator = words("csv.separator")

    def cells(*values: object) -> str:
        return separator.join("" if value is None else str(value) for value in values)

    @cache
    def day(quarter: int) -> str:
        return local(quarter * _QUARTER_HOUR, zone).date().isoformat()

    @cache
    def outcome(is_solved: bool, is_played: bool, attempts: int, hints: str, faults: str) -> str:
        return cells(
            words("csv.solved" if is_solved else "csv.tried" if is_played else "csv.opened"),
            attempts,
            _quoted(" / ".join(words(f"digest.hint-{hint}") for hint in dict.fromkeys(hints.split()))),
            _quoted(" / ".join(words(f"fault-kind.{fault}") for fault in dict.fromkeys(faults.split()))),
        )

    sets = {first: number for number, first in enumerate(dict.fromkeys(each.first for each in term.puzzles), 1)}
    puzzles = {}
    for number, puzzle in enumerate(term.puzzles, 1):
        question, _ = decode(puzzle.position)
        start, *goals = map(question.board.name, question.squares)
        level, task = puzzle.level and words(f"level.{puzzle.level}"), f"{start} → {' '.join(goals)}"
        puzzles[puzzle.id] = cells(sets[puzzle.first], number, day(puzzle.created // _QUARTER_HOUR), level, task)
    unopened = cells(words("csv.not-opened"), None, None, None, None)
    has_room = len(term.pupils) * len(puzzles) <= MOST_ROWS

    yield cells(*words("csv.columns").split("|")) + "\r\n"
    for pupil, course in term.pupils:
        who, own = cells(_quoted(pupil.name), pupil.number, *(course or (None, None))), results[pupil.person]
        for puzzle_id, what in puzzles.items():
            if result := own.get(puzzle_id):
                played = result[PLAYED]
                how = outcome(bool(result[SOLVED]), bool(played), result[ATTEMPTS], result[HINTS], result[FAULTS])
                when = day(played // _QUARTER_HOUR) if played else ""
                yield f"{who}{separator}{what}{separator}{how}{separator}{when}\r\n"
            elif has_room:
                yield f"{who}{separator}{what}{separator}{unopened}\r\n"


def _quoted(text: str) -> str:
    """An apostrophe goes before whatever a spreadsheet could take for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", text)[:1]
    mark = "'" if first and first.isascii() and not first.isalpha() else ""
    return '"' + mark + text.replace('"', '""') + '"'
