"""All that a group's report is made from."""

from typing import NamedTuple

from bot.storage.database import Table
from bot.storage.lessons import Totals
from bot.storage.results import Pupil


class Entry(NamedTuple):
    """A puzzle as it is stored. Reading its position is left to a worker."""

    id: int
    first: int
    created: int
    level: str | None
    position: str


class Term(NamedTuple):
    pupils: tuple[tuple[Pupil, Totals | None], ...]
    """With their progress in the course, if they have been told that admins see it."""
    puzzles: tuple[Entry, ...]
    results: str
    """JSON rows of person, puzzle, solved, played, attempts, hints and faults. One string goes quickly to a worker."""


class Reports(Table):
    def key(self, group: int) -> str | None:
        """That of its first puzzle, which goes with the group when it becomes a supergroup."""
        row = self.database.row("SELECT key FROM puzzles WHERE chat = ? ORDER BY id LIMIT 1", group)
        return str(row[0]) if row else None

    def puzzles(self, group: int) -> tuple[Entry, ...]:
        query = (
            "SELECT id, first, created, level, position FROM puzzles WHERE chat = ? AND NOT is_withdrawn ORDER BY id"
        )
        return tuple(Entry(*row) for row in self.database.run(query, group))

    def results(self, group: int) -> str:
        query = (
            "SELECT json_group_array(json_array(person, puzzle, solved, played, attempts, hint_kinds, faults)) "
            "FROM results WHERE puzzle IN (SELECT id FROM puzzles WHERE chat = ?)"
        )
        return str(self.database.row(query, group)[0])

    def last_moves(self, group: int) -> dict[int, int | None]:
        return dict(self.database.run("SELECT person, max(played) FROM results WHERE chat = ? GROUP BY person", group))
