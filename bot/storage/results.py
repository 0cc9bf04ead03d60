"""How each person is getting on with each puzzle, who is who in each group, and the scores that follow."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from bot.domain.people import Person, alphabetical
from bot.domain.tasks import Progress
from bot.storage.database import Table
from bot.storage.puzzles import Puzzle


class Result(NamedTuple):
    person: int
    name: str
    progress: Progress


class Score(NamedTuple):
    person: int
    this_month: int
    in_all: int


class Pupil(NamedTuple):
    number: int
    person: int
    name: str
    """The one that the coach gave, or else Telegram's."""
    is_told: bool


class Members(Table):
    def pupils(self, group: int) -> list[Pupil]:
        """Those who have opened any of the group's puzzles, and are not its admins. By name."""
        rows = self.database.run(
            "SELECT number, person, coalesce(members.name, people.name), is_told "
            "FROM members JOIN people ON people.id = person WHERE chat = ?1 AND NOT is_admin "
            "AND EXISTS (SELECT 1 FROM results WHERE results.chat = ?1 AND results.person = members.person)",
            group,
        )
        return sorted((Pupil(*row) for row in rows), key=lambda pupil: alphabetical(pupil.name))

    def group_of(self, number: int) -> int | None:
        row = self.database.row("SELECT chat FROM members WHERE number = ?", number)
        return int(row[0]) if row else None

    def rename(self, number: int, name: str | None) -> str:
        """Returns what the pupil is now called."""
        self.database.run("UPDATE members SET name = ? WHERE number = ?", name, number)
        query = "SELECT coalesce(members.name, people.name) FROM members JOIN people ON id = person WHERE number = ?"
        return str(self.database.row(query, number)[0])

    def tell(self, group: int, person: int) -> bool:
        """True the first time: they are to be told what the group's admins see."""
        told = self.database.run(
            "UPDATE members SET is_told = 1 WHERE chat = ? AND person = ? AND NOT is_told RETURNING 1", group, person
        )
        return bool(told)

    def set_admins(self, group: int, admins: Collection[int]) -> None:
        """Only so that their solves are not ranked. Rights are never read from here."""
        known = {
            person for (person,) in self.database.run("SELECT person FROM members WHERE chat = ? AND is_admin", group)
        }
        for person in known.symmetric_difference(admins):
            self.database.run(
                "INSERT INTO members (chat, person, is_admin) VALUES (?1, ?2, ?3) "
                "ON CONFLICT (chat, person) DO UPDATE SET is_admin = ?3",
                *(group, person, person in admins),
            )


class Results(Table):
    def begin(self, puzzle: Puzzle, person: Person) -> None:
        """Does nothing but refresh the name if they have begun already."""
        self.database.run("REPLACE INTO people VALUES (?, ?)", person.id, person.name)
        self.database.run(
            "INSERT OR IGNORE INTO results (puzzle, person, chat, route) VALUES (?, ?, ?, ?)",
            *(puzzle.id, person.id, puzzle.chat.id, json.dumps([puzzle.task.start])),
        )
        if puzzle.chat.is_group:  # OR IGNORE would use up a pupil's number each time.
            self.database.run(
                "INSERT INTO members (chat, person) SELECT ?1, ?2 "
                "WHERE NOT EXISTS (SELECT 1 FROM members WHERE chat = ?1 AND person = ?2)",
                *(puzzle.chat.id, person.id),
            )

    def of(self, puzzle: Puzzle, person: int) -> Progress | None:
        row = self.database.row(f"{_RESULTS} AND person = ?", puzzle.id, person)
        return row and _result(puzzle, row).progress

    def all_of(self, puzzle: Puzzle) -> list[Result]:
        """By name, since speed earns nothing."""
        results = (_result(puzzle, row) for row in self.database.run(_RESULTS, puzzle.id))
        return sorted(results, key=lambda result: alphabetical(result.name))

    def save(self, puzzle_id: int, person: int, progress: Progress, sent: int) -> None:
        self.database.run(
            "UPDATE results SET route = ?, attempts = ?, hint_kinds = ?, mistake = ?, faults = ?, played = ?, "
            "solved = ? WHERE puzzle = ? AND person = ?",
            *(json.dumps(progress.route), progress.attempts, " ".join(progress.hints), progress.mistake),
            *(" ".join(progress.faults), sent, sent if progress.is_solved else None, puzzle_id, person),
        )

    def count_solved(self, person: int) -> int:
        """In groups and in practice."""
        return int(self.database.row("SELECT count(solved) FROM results WHERE person = ?", person)[0])

    def scores(self, group: int, month_start: int) -> list[Score]:
        """Of pupils. Homework counts once it is revealed, since until then the group is to see only a number."""
        rows = self.database.run(
            "SELECT person, this_month, in_all FROM ("
            "  SELECT chat, person, sum(solved >= ?1) AS this_month, count(*) AS in_all FROM results"
            "  WHERE chat = ?2 AND solved IS NOT NULL"
            "  AND (puzzle NOT IN (SELECT id FROM puzzles WHERE chat = ?2 AND revealed = 0 AND NOT is_contest)"
            "    OR (puzzle, person) IN (SELECT puzzle, person FROM results WHERE was_ranked))"
            "  GROUP BY person"
            ") LEFT JOIN members USING (chat, person) WHERE is_admin IS NOT 1",
            *(month_start, group),
        )
        return [Score(*row) for row in rows]


_RESULTS = (
    "SELECT person, coalesce(members.name, people.name), route, attempts, hint_kinds, mistake, faults, "
    "solved FROM results JOIN people ON people.id = person LEFT JOIN members USING (chat, person) WHERE puzzle = ?"
)


def _result(puzzle: Puzzle, row: Any) -> Result:
    person, name, route, attempts, hints, mistake, faults, solved = row
    route, hints, faults = tuple(json.loads(route)), tuple(hints.split()), tuple(faults.split())
    progress = Progress(puzzle.task, route, attempts, hints, mistake, solved is not None, puzzle.is_revealed, faults)
    return Result(person, name, progress)
