"""A group's term as a picture, a few lines and a CSV file. It is all worked out in a worker, from what was stored."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import format_date

from bot.domain.course import LESSONS
from bot.domain.timetable import local
from bot.storage.puzzles import stored_task
from bot.storage.reports import ResultRow, Term
from bot.storage.results import Pupil
from bot.wording.routes import listed
from bot.wording.words import Words, lines, locale, paragraphs, plain
from bot.wording.zones import zone_name
from renderer import TermTable

MOST_WEEKS, MOST_PUPILS = 16, 40
QUIET_AFTER = timedelta(days=14)
MOST_QUIET_NAMED = 40
MOST_ROWS = 200_000
"""Past this, puzzles that a pupil never opened get no row."""
MOST_BYTES = 25_000_000
"""Of the file. Telegram takes twice as much, but the bot holds a file in memory several times over."""
_ROOM_FOR_NOTES = 1000
"""Bytes, for the headings and the note of a cut."""
_LETTER = re.compile("[a-zа-я]", re.IGNORECASE)
_QUARTER_HOUR = 900
"""Seconds. In every time zone a day begins on a quarter of an hour, so all moments within one share a date."""

_Results = dict[int, dict[int, ResultRow]]
"""By person, and then by puzzle."""


@dataclass(frozen=True)
class Report:
    table: TermTable
    caption: str
    findings: str
    file: bytes
    """As bytes, since one emoji in a name would make a string several times as large."""
    file_caption: str
    """It says what the file leaves out, if anything."""

    @property
    def weight(self) -> int:
        """About how many bytes it takes in the workers' cache, counting the term that is its key there."""
        return 2 * len(self.file) + 10_000


class _Weeks(NamedTuple):
    """The weeks that the picture shows: the latest that had a puzzle."""

    mondays: list[date]
    column_of: dict[int, int]
    """For each puzzle that was set in one of them, that week's place in `mondays`."""


def make_report(term: Term, language: str, zone: str, today: date) -> Report:
    """The report on a term that has at least one pupil and one puzzle."""
    words, results = Words(language), _by_person(term)
    weeks, last_seen = _latest_weeks(term, zone), _last_seen(term, results)
    shown = set(sorted(last_seen, key=last_seen.__getitem__, reverse=True)[:MOST_PUPILS])
    latest_puzzle = max(puzzle.created for puzzle in term.puzzles)
    return Report(
        _table(words, term, results, weeks, shown),
        _caption(words, term, weeks, shown, zone),
        paragraphs(_quiet(words, last_seen, latest_puzzle, zone, today), _mistakes(words, term, results, weeks)),
        *_csv_file(words, term, results, zone),
    )


def labels(pupils: list[Pupil]) -> dict[int, str]:
    """What to call each person in a picture: their name, after their number if the name alone would not do.

    That is when it repeats, or when the picture's font may have no letters for it.
    """
    uses = Counter(pupil.name for pupil in pupils)
    return {
        pupil.person: f"#{pupil.number} " * (uses[pupil.name] > 1 or not _LETTER.search(pupil.name)) + pupil.name
        for pupil in pupils
    }


def _by_person(term: Term) -> _Results:
    results: _Results = defaultdict(dict)
    for row in term.result_rows():
        results[row.person][row.puzzle] = row
    return results


def _latest_weeks(term: Term, zone: str) -> _Weeks:
    monday_of = {puzzle.id: _monday(local(puzzle.created, zone).date()) for puzzle in term.covered}
    mondays = sorted(set(monday_of.values()))[-MOST_WEEKS:]
    return _Weeks(mondays, {puzzle: mondays.index(day) for puzzle, day in monday_of.items() if day >= mondays[0]})


def _last_seen(term: Term, results: _Results) -> dict[Pupil, int]:
    """When each pupil was last active. A puzzle that was only opened counts from when it was set, if it counts."""
    created = {puzzle.id: puzzle.created for puzzle in term.puzzles}
    before = dict(term.seen_before)
    return {
        pupil: before.get(pupil.person)
        or max(result.played or created.get(result.puzzle, 0) for result in results[pupil.person].values())
        for pupil, _ in term.pupils
    }


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _date(words: Words, day: date, pattern: str) -> str:
    return format_date(day, pattern, locale=locale(words.language))


def _table(words: Words, term: Term, results: _Results, weeks: _Weeks, shown: set[Pupil]) -> TermTable:
    """The picture: a row for each pupil who is shown, and a column for each week."""
    called, sizes = labels([pupil for pupil, _ in term.pupils]), Counter(weeks.column_of.values())
    return TermTable(
        plain(words("report.title")),
        (plain(words("report.set")), plain(words("report.solved")), plain(words("report.lessons"))),
        tuple((day.day, _date(words, day, "LLL")[:3], sizes[column]) for column, day in enumerate(weeks.mondays)),
        len(LESSONS),
        tuple(
            (called[pupil.person], _solved_by_week(results[pupil.person], weeks), course.lessons if course else None)
            for pupil, course in term.pupils
            if pupil in shown
        ),
    )


def _solved_by_week(results: dict[int, ResultRow], weeks: _Weeks) -> tuple[int | None, ...]:
    """How many of each week's puzzles one pupil solved. None for a week in which they opened none."""
    solved: Counter[int] = Counter()
    for puzzle, result in results.items():
        if puzzle in weeks.column_of:
            solved[weeks.column_of[puzzle]] += result.solved is not None
    return tuple(solved.get(column) for column in range(len(weeks.mondays)))


def _caption(words: Words, term: Term, weeks: _Weeks, shown: set[Pupil], zone: str) -> str:
    """Says what the picture covers, and what it leaves out."""
    total = len(term.pupils)
    return lines(
        words("report.caption", since=_date(words, weeks.mondays[0], "d MMMM y"), zone=zone_name(words, zone)),
        words("report.some-pupils", shown=len(shown), total=total) if total > len(shown) else "",
        words("report.some-weeks") if len(weeks.column_of) < len(term.covered) else "",
        words("report.cut", shown=len(term.covered), total=len(term.puzzles)) if term.since else "",
        words("report.not-told") if any(course is None for pupil, course in term.pupils if pupil in shown) else "",
    )


def _quiet(words: Words, seen: dict[Pupil, int], latest_puzzle: int, zone: str, today: date) -> str:
    """Names those who have been away for long though a newer puzzle was set, the most recently seen first."""
    days = ((pupil, local(moment, zone).date()) for pupil, moment in seen.items() if 0 < moment < latest_puzzle)
    quiet = sorted((each for each in days if today - each[1] >= QUIET_AFTER), key=lambda each: each[1], reverse=True)
    if not quiet:
        return words("report.nobody-quiet")
    names = (f"{pupil.name} ({_date(words, day, 'd MMM')})" for pupil, day in quiet)
    return words("report.quiet", names=listed(words, names, MOST_QUIET_NAMED))


def _mistakes(words: Words, term: Term, results: _Results, weeks: _Weeks) -> str:
    """Lists the pupils' three commonest kinds of mistake in the picture's weeks."""
    own = (result for pupil, _ in term.pupils for result in results[pupil.person].values())
    faults = " ".join(result.faults for result in own if result.puzzle in weeks.column_of)
    commonest = Counter(faults.split()).most_common(3)
    rows = [words("report.mistake", kind=words(f"fault-kind.{kind}"), times=times) for kind, times in commonest]
    return lines(words("report.mistakes"), *rows) if rows else words("report.no-mistakes")


def _csv_file(words: Words, term: Term, results: _Results, zone: str) -> tuple[bytes, str]:
    """The file and its caption. Each pupil and puzzle has a row: the pupil's cells, the puzzle's, the result's.

    Each of those parts is written once and then reused, which is quick, and tells the size before the file is made.
    """
    end, separator = "\r\n", words("csv.separator")
    who = {
        pupil.person: _written((_as_text(pupil.name), pupil.number, *(course or (None, None))), separator, separator)
        for pupil, course in term.pupils
    }
    what = {puzzle: _written(cells, separator, separator) for puzzle, *cells in _puzzle_cells(words, term, zone)}
    write_result = _result_writer(words, zone)
    unopened = _written((words("csv.not-opened"), None, None, None, None), separator, end)
    how = {person: {puzzle: write_result(row) for puzzle, row in results[person].items()} for person in who}

    def puzzles_that_fit(filler: bytes) -> list[int]:
        """The latest puzzles that there is room for, if a pupil who has not opened one gets this result, or no row."""
        room, fitting = MOST_BYTES - _ROOM_FOR_NOTES, []
        for puzzle, cells in reversed(what.items()):
            room -= sum(len(who[one]) + len(cells) + len(last) for one in who if (last := how[one].get(puzzle, filler)))
            if room < 0:
                break
            fitting.append(puzzle)
        return fitting[::-1]

    kept = puzzles_that_fit(unopened) if len(who) * len(what) <= MOST_ROWS else []
    filler, kept = (unopened, kept) if len(kept) == len(what) else (b"", puzzles_that_fit(b""))
    cut = words("report.cut", shown=len(kept), total=len(term.puzzles)) if len(kept) < len(term.puzzles) else ""

    headings = words("csv.columns").split("|")
    file = io.BytesIO()
    file.write(f"\ufeff{separator.join(headings)}{end}".encode())
    for person, own in how.items():
        file.writelines(who[person] + what[puzzle] + last for puzzle in kept if (last := own.get(puzzle, filler)))
    if cut:
        file.write(_written([plain(cut)], separator, end))
    is_short_of_rows = not filler and any(puzzle not in own for own in how.values() for puzzle in kept)
    left_out = lines(cut, words("report.only-opened") if is_short_of_rows else "")
    return file.getvalue(), left_out or words("report.file")


def _written(cells: Iterable[object], separator: str, end: str) -> bytes:
    """Some cells of a row, followed by `end`.

    Excel splits at the separator of its region, for which the language is the best guess. All text is quoted, so that
    a name such as "a;=1" stays one cell even where the guess is wrong.
    """
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="").writerow(cells)
    return (text.getvalue() + end).encode()


def _result_writer(words: Words, zone: str) -> Callable[[ResultRow], bytes]:
    """A function that writes a result's cells, and remembers what it has written."""
    separator = words("csv.separator")

    @cache
    def named(key: str, kinds: str) -> str:
        return " / ".join(words(key.format(kind)) for kind in dict.fromkeys(kinds.split()))

    @cache
    def outcome(key: str, attempts: int, hints: str, faults: str) -> bytes:
        cells = (words(key), attempts, named("digest.hint-{}", hints), named("fault-kind.{}", faults))
        return _written(cells, separator, separator)

    @cache
    def day(quarter: int | None) -> bytes:
        text = "" if quarter is None else local(quarter * _QUARTER_HOUR, zone).date().isoformat()
        return _written([text], separator, "\r\n")

    def write(row: ResultRow) -> bytes:
        key = "csv.solved" if row.solved else "csv.tried" if row.played else "csv.opened"
        quarter = row.played // _QUARTER_HOUR if row.played else None
        return outcome(key, row.attempts, row.hints, row.faults) + day(quarter)

    return write


def _puzzle_cells(words: Words, term: Term, zone: str) -> Iterator[tuple[int, int, int, str, str | None, str]]:
    """The id and the cells of each puzzle that is covered. Sets and puzzles are counted from the group's first."""
    puzzles = term.puzzles
    set_numbers = {first: number for number, first in enumerate(dict.fromkeys(each.in_set for each in puzzles), 1)}
    for number, puzzle in enumerate(term.covered, 1 + len(puzzles) - len(term.covered)):
        task = stored_task(puzzle.position, puzzle.kind, puzzle.level)
        start, *stated = map(task.board.name, (task.start, *task.stated))
        day, level = local(puzzle.created, zone).date().isoformat(), puzzle.level and words(f"level.{puzzle.level}")
        rule = words(task.sentence("report"), start=start, goals=" ".join(stated))
        yield puzzle.id, set_numbers[puzzle.in_set], number, day, level, rule


def _as_text(name: str) -> str:
    """The name, with an apostrophe before it if a spreadsheet could take it for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[:1]
    return f"'{name}" if first and first.isascii() and not first.isalpha() else name
