"""All that a group's report is made from."""

import json
from typing import NamedTuple

from bot.storage.database import Table
from bot.storage.lessons import Totals
from bot.storage.results import Pupil

MOST_RESULTS = 120_000
"""A report covers the latest puzzles that have at most so many results in all, which bounds its memory."""
RESULTS_IN_A_PART = 20_000


class PuzzleRow(NamedTuple):
    """A puzzle as it is stored. Reading its position is left to a worker."""

    id: int
    in_set: int
    created: int
    level: str | None
    position: str
    kind: str


class ResultRow(NamedTuple):
    """How one person got on with one puzzle."""

    person: int
    puzzle: int
    solved: int | None
    """When it was solved, if that counts."""
    played: int | None
    """When the last move was made."""
    attempts: int
    hints: str
    """The kinds of hint taken, with spaces between them."""
    faults: str
    """The kind of each mistake made, with spaces between them."""


class Term(NamedTuple):
    """A group's pupils, puzzles and results, in a form that can be sent to a worker."""

    pupils: tuple[tuple[Pupil, Totals | None], ...]
    """With their progress in the course, if they have been told that admins see it."""
    puzzles: tuple[PuzzleRow, ...]
    since: int
    """The id of the oldest puzzle whose results are here."""
    results: tuple[str, ...]
    """The result rows as lists in JSON, since a string goes quickly to a worker."""
    seen_before: tuple[tuple[int, int], ...]
    """Each person who has only older results, and when they were last active."""

    @property
    def covered(self) -> list[PuzzleRow]:
        """The puzzles whose results are here: all of them, unless the group is huge."""
        return [puzzle for puzzle in self.puzzles if puzzle.id >= self.since]

    def result_rows(self) -> list[ResultRow]:
        return [ResultRow._make(row) for part in self.results for row in json.loads(part)]


class Reports(Table):
    def key(self, group: int) -> str | None:
        """The key in the link to a group's report. It is its first puzzle's, so it survives a change to supergroup."""
        row = self.database.row("SELECT key FROM puzzles_in_sets WHERE chat = ? ORDER BY id LIMIT 1", group)
        return str(row[0]) if row else None

    def puzzles(self, group: int) -> tuple[PuzzleRow, ...]:
        columns = ", ".join(PuzzleRow._fields)
        query = f"SELECT {columns} FROM puzzles_in_sets WHERE chat = ? AND is_counted ORDER BY id"
        return tuple(PuzzleRow(*row) for row in self.database.run(query, group))

    def oldest_that_fits(self, puzzles: tuple[PuzzleRow, ...]) -> int:
        """The id of the oldest of these puzzles that a report has room for, or 0 for all. The newest always fits."""
        total = since = 0
        for puzzle in reversed(puzzles):
            total += self.database.row("SELECT count(*) FROM results WHERE puzzle = ?", puzzle.id)[0]
            if total > MOST_RESULTS and since:
                return since
            since = puzzle.id
        return 0

    def seen_before(self, group: int, since: int) -> tuple[tuple[int, int], ...]:
        """Each person whose results in the group are all older than this puzzle, and when they were last active."""
        query = (
            "SELECT person, max(coalesce(played, created)) FROM results JOIN puzzles_in_sets ON id = puzzle "
            "WHERE results.chat = ?1 AND person IN (SELECT person FROM members WHERE chat = ?1 AND NOT EXISTS "
            "(SELECT 1 FROM results WHERE person = members.person AND puzzle >= ?2 AND +chat = ?1)) GROUP BY person"
        )
        return tuple(self.database.run(query, group, since)) if since else ()

    def results(self, group: int, first: int, end: int) -> str:
        """The group's results from puzzle `first` until `end`, as a JSON list of `ResultRow`'s fields."""
        query = (
            "SELECT json_group_array("
            "json_array(person, puzzle, iif(is_aided, NULL, solved), played, attempts, hint_kinds, faults)) "
            "FROM results WHERE puzzle IN (SELECT id FROM puzzles_in_sets WHERE chat = ? AND id >= ? AND id < ?)"
        )
        return str(self.database.row(query, group, first, end)[0])

    def last_moves(self, group: int) -> dict[int, int | None]:
        """When each person last moved in any of the group's puzzles."""
        return dict(self.database.run("SELECT person, max(played) FROM results WHERE chat = ? GROUP BY person", group))
