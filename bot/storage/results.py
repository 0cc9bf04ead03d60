"""How each person is getting on with each puzzle, and the scores that follow from it."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.core.events import Person
from bot.storage.puzzles import Puzzle
from bot.storage.tables import Table
from solver import Route


@dataclass(frozen=True)
class Result:
    name: str
    route: Route
    """The moves of the attempt in hand."""
    attempts: int
    hints: int
    is_solved: bool


class Score(NamedTuple):
    name: str
    this_month: int
    in_all: int


class Results(Table):
    def begin(self, puzzle: Puzzle, person: Person) -> None:
        """Does nothing but refresh the name if they have begun already."""
        self.database.run("REPLACE INTO people VALUES (?, ?)", person.id, person.name)
        self.database.run(
            "INSERT OR IGNORE INTO results (puzzle, person, chat, route) VALUES (?, ?, ?, ?)",
            *(puzzle.id, person.id, puzzle.chat.id, json.dumps([puzzle.task.start])),
        )

    def of(self, puzzle: Puzzle, person: Person) -> Result | None:
        row = self.database.row(f"{_SELECT} AND person = ?", puzzle.id, person.id)
        return _result(row) if row else None

    def all_of(self, puzzle: Puzzle) -> list[Result]:
        """By name, since speed earns nothing."""
        results = map(_result, self.database.run(_SELECT, puzzle.id))
        return sorted(results, key=lambda result: result.name.casefold())

    def save(self, puzzle: Puzzle, person: Person, result: Result) -> None:
        self.database.run(
            "UPDATE results SET route = ?, attempts = ?, hints = ?, solved = coalesce(solved, ?) "
            "WHERE puzzle = ? AND person = ?",
            *(json.dumps(result.route), result.attempts, result.hints, self.now() if result.is_solved else None),
            *(puzzle.id, person.id),
        )

    def scores(self, group: int, month_start: int) -> list[Score]:
        rows = self.database.run(
            "SELECT name, this_month, in_all FROM people JOIN ("
            "  SELECT person, sum(solved >= ?) AS this_month, count(*) AS in_all FROM results"
            "  WHERE chat = ? AND solved IS NOT NULL GROUP BY person"
            ") ON person = people.id",
            *(month_start, group),
        )
        return [Score(*row) for row in rows]


_SELECT = "SELECT name, route, attempts, hints, solved FROM results JOIN people ON people.id = person WHERE puzzle = ?"


def _result(row: Any) -> Result:
    name, route, attempts, hints, solved = row
    return Result(name, tuple(json.loads(route)), attempts, hints, solved is not None)
