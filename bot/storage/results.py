"""How each person is getting on with each puzzle, who is who in each group, and the scores that follow."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from bot.domain.people import Person, alphabetical
from bot.domain.tasks import Progress
from bot.storage import limits
from bot.storage.database import Table, incidental
from bot.storage.puzzles import Puzzle, PuzzleSet

_IS_PUPIL = "NOT is_admin AND NOT is_guest AND is_listed"
"""Of a row of `members`: the person may be counted and named in the group."""

_MAY_BE_SOLVED = "(is_open OR NOT is_closed AND coalesce(deadline, 0) > ?1)"
"""A puzzle is open, or was withdrawn while open and can still be restored before its deadline."""


class Result(NamedTuple):
    person: int
    name: str
    progress: Progress
    is_aided: bool
    """A hint has shown them a move in a contest."""

    @property
    def counts(self) -> bool:
        """Whether it earns a point."""
        return self.progress.is_solved and not self.is_aided


class Score(NamedTuple):
    person: int
    this_month: int
    in_all: int


class Pupil(NamedTuple):
    number: int
    person: int
    name: str
    """The name that the coach gave them, or else their Telegram name."""
    is_told: bool
    """Whether they have been told what the group's admins see."""


class Members(Table):
    def pupils(self, group: int, *, listed: bool = True) -> list[Pupil]:
        """The group's pupils, sorted by name: all who have opened any of its puzzles, except its admins and guests.

        They are those on its lists, or else those whom the coach has taken off.
        """
        return self._sorted(group, _IS_PUPIL if listed else "NOT is_admin AND NOT is_guest AND NOT is_listed")

    def guests(self, group: int) -> list[Pupil]:
        """Those who have opened its puzzles, but whom neither Telegram nor an admin has vouched for."""
        return self._sorted(group, "NOT is_admin AND is_guest")

    def _sorted(self, group: int, condition: str) -> list[Pupil]:
        rows = self.database.run(
            "SELECT number, person, coalesce(members.name, people.name), is_told "
            f"FROM members JOIN people ON people.id = person WHERE chat = ?1 AND {condition} "
            "AND EXISTS (SELECT 1 FROM results WHERE results.chat = ?1 AND results.person = members.person)",
            group,
        )
        return sorted((Pupil(*row) for row in rows), key=lambda pupil: alphabetical(pupil.name))

    def is_known(self, group: int, person: int) -> bool:
        """Whether the person has been vouched for in this group."""
        query = "SELECT 1 FROM members WHERE chat = ? AND person = ? AND NOT is_guest"
        return bool(self.database.row(query, group, person))

    def everyone(self, group: int) -> set[int]:
        """All who have opened any of the group's puzzles, and its admins as far as they are known."""
        return {person for (person,) in self.database.run("SELECT person FROM members WHERE chat = ?", group)}

    def group_of(self, number: int) -> int | None:
        """The group of the pupil with this number, or None."""
        row = self.database.row("SELECT chat FROM members WHERE number = ?", number)
        return int(row[0]) if row else None

    def rename(self, number: int, name: str | None) -> str:
        """Gives the pupil a name in their group, or with None their Telegram name again. Returns the name in use."""
        self.database.run("UPDATE members SET name = ? WHERE number = ?", name, number)
        query = "SELECT coalesce(members.name, people.name) FROM members JOIN people ON id = person WHERE number = ?"
        return str(self.database.row(query, number)[0])

    def set_listed(self, group: int, number: int, *, listed: bool) -> None:
        """Puts the group's pupil with this number on its lists, or takes them off. Their results stay.

        A guest who is put on the lists becomes a pupil.
        """
        self.database.run(
            "UPDATE members SET is_listed = ?1, is_guest = is_guest AND NOT ?1 WHERE chat = ?2 AND number = ?3",
            *(listed, group, number),
        )

    def language_of(self, person: int) -> str | None:
        """The language of the person's Telegram when they last opened a puzzle, if that is known."""
        row = self.database.row("SELECT language FROM people WHERE id = ?", person)
        return row[0] if row else None

    def reminded(self, set_id: int) -> set[int]:
        """Who has been reminded of this set."""
        return {person for (person,) in self.database.run("SELECT person FROM reminders WHERE puzzle = ?", set_id)}

    def note_reminder(self, set_id: int, person: int) -> None:
        self.database.run("INSERT INTO reminders VALUES (?, ?)", set_id, person)

    def tell(self, group: int, person: int) -> bool:
        """Records that the pupil has been told what the group's admins see. Returns True only the first time."""
        told = self.database.run(
            "UPDATE members SET is_told = 1 WHERE chat = ? AND person = ? AND NOT is_told RETURNING 1", group, person
        )
        return bool(told)

    @incidental
    def set_admins(self, group: int, admins: Collection[int]) -> None:
        """Records who the group's admins are, to leave them out of rankings. Rights are never read from here."""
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
    def begin(self, puzzle: Puzzle, person: Person, *, is_guest: bool = False) -> None:
        """Starts the person's exercise on the puzzle, with any hints that they took before they were forgotten.

        If they have begun, their progress stays. A guest may become a pupil here, but never the reverse.
        """
        self.database.run(
            "INSERT INTO people (id, name, language) VALUES (?1, ?2, ?3) "
            "ON CONFLICT (id) DO UPDATE SET name = ?2, language = ?3",
            *(person.id, person.name, person.language),
        )
        (hints,) = self.database.row(
            "DELETE FROM kept_hints WHERE puzzle = ? AND person = ? RETURNING hint_kinds", puzzle.id, person.id
        ) or ("",)
        self.database.run(
            "INSERT OR IGNORE INTO results (puzzle, person, chat, route, hint_kinds) VALUES (?, ?, ?, ?, ?)",
            *(puzzle.id, person.id, puzzle.set.chat.id, json.dumps([puzzle.task.start]), hints),
        )
        if puzzle.set.chat.is_group:  # OR IGNORE would use up a pupil's number each time.
            self.database.run(
                "INSERT INTO members (chat, person, is_guest) SELECT ?1, ?2, ?3 "
                "WHERE NOT EXISTS (SELECT 1 FROM members WHERE chat = ?1 AND person = ?2)",
                *(puzzle.set.chat.id, person.id, is_guest),
            )
            self.database.run(
                "UPDATE members SET is_guest = ? WHERE chat = ? AND person = ? AND is_guest",
                *(is_guest, puzzle.set.chat.id, person.id),
            )

    def keep_hints(self, person: int) -> None:
        """Puts aside the hints that the person took in groups' open sets, before their results are erased."""
        self.database.run(
            "REPLACE INTO kept_hints SELECT puzzle, person, hint_kinds FROM results JOIN puzzles_in_sets "
            f"ON id = puzzle WHERE person = ?2 AND results.chat < 0 AND {_MAY_BE_SOLVED} AND hint_kinds != ''",
            *(self.now(), person),
        )

    def drop_kept_hints(self) -> bool:
        """Erases the hints that were put aside for sets that have closed. Returns whether there were any."""
        is_over = f"SELECT NOT {_MAY_BE_SOLVED} FROM puzzles_in_sets WHERE id = puzzle"
        return bool(self.database.run(f"DELETE FROM kept_hints WHERE ({is_over}) RETURNING 1", self.now()))

    def of(self, puzzle: Puzzle, person: int) -> Progress | None:
        """The person's progress on the puzzle, or None if they have not opened it."""
        row = self.database.row(f"{_RESULTS} AND person = ?", puzzle.id, person)
        return row and _result(puzzle, row).progress

    def all_of(self, puzzle: Puzzle) -> list[Result]:
        """The result of everyone who has opened the puzzle, sorted by name, since speed earns nothing."""
        results = (_result(puzzle, row) for row in self.database.run(_RESULTS, puzzle.id))
        return sorted(results, key=lambda result: alphabetical(result.name))

    def is_begun(self, set_id: int) -> bool:
        """Whether anybody has opened the set."""
        return bool(self.database.row("SELECT 1 FROM results WHERE puzzle = ? LIMIT 1", set_id))

    def count_begun(self, set_id: int) -> int:
        """How many pupils have opened the set."""
        query = f"SELECT count(*) FROM results JOIN members USING (chat, person) WHERE puzzle = ? AND {_IS_PUPIL}"
        return int(self.database.row(query, set_id)[0])

    def points(self, puzzle_set: PuzzleSet) -> dict[int, int]:
        """The points of each pupil who has any in this set."""
        rows = self.database.run(
            "SELECT person, points FROM ("
            "  SELECT person, count(*) AS points FROM results WHERE solved NOT NULL AND NOT is_aided"
            "  AND puzzle IN (SELECT id FROM puzzles WHERE in_set = ?) GROUP BY +person"
            f") JOIN members USING (person) WHERE chat = ? AND {_IS_PUPIL}",
            *(puzzle_set.id, puzzle_set.chat.id),
        )
        return dict(rows)

    def save(self, puzzle_id: int, person: int, progress: Progress, sent: int) -> None:
        self.database.run(
            "UPDATE results SET route = ?, attempts = ?, hint_kinds = ?, mistake = ?, faults = ?, played = ?, "
            "solved = ?, former_route = ? WHERE puzzle = ? AND person = ?",
            *(json.dumps(progress.route), progress.attempts, " ".join(progress.hints), progress.mistake),
            *(" ".join(progress.faults[-limits.FAULTS_IN_A_RESULT :]), sent, sent if progress.is_solved else None),
            *(json.dumps(progress.former_route), puzzle_id, person),
        )

    def note_aid(self, puzzle_id: int, person: int) -> None:
        """Records for good that the person's result in a contest earns nothing."""
        self.database.run("UPDATE results SET is_aided = 1 WHERE puzzle = ? AND person = ?", puzzle_id, person)

    def is_aided(self, puzzle_id: int, person: int) -> bool:
        query = "SELECT 1 FROM results WHERE puzzle = ? AND person = ? AND is_aided"
        return bool(self.database.row(query, puzzle_id, person))

    def count_solved(self, person: int) -> int:
        """How many puzzles the person has solved, in groups and in practice, even practice that is no longer kept."""
        query = (
            "SELECT count(solved) + coalesce((SELECT solved_earlier FROM people WHERE id = ?1), 0) "
            "FROM results WHERE person = ?1 "
            "AND puzzle NOT IN (SELECT id FROM puzzles_in_sets WHERE chat = ?1 AND copy_of NOT NULL)"
        )
        return int(self.database.row(query, person)[0])

    def homework(self, person: int) -> list[tuple[int, int]]:
        """How many puzzles the person solved, and of how many, in each homework where they solved any, oldest first."""
        query = (
            "SELECT count(*), (SELECT count(*) FROM puzzles WHERE in_set = solved_in.in_set) "
            "FROM results JOIN puzzles_in_sets AS solved_in ON id = puzzle "
            "WHERE person = ? AND solved NOT NULL AND +solved_in.chat < 0 AND NOT is_contest "
            "GROUP BY in_set ORDER BY in_set"
        )
        return list(self.database.run(query, person))

    def scores(self, group: int, month_start: int) -> list[Score]:
        """How many of the group's puzzles each pupil has solved, this month and in all.

        Homework counts once it is closed, since until then the group is to see only how many have solved it.
        """
        rows = self.database.run(
            "SELECT person, this_month, in_all FROM ("
            "  SELECT chat, person, sum(solved >= ?1) AS this_month, count(*) AS in_all FROM results"
            "  WHERE chat = ?2 AND solved IS NOT NULL AND NOT is_aided"
            "  AND puzzle NOT IN (SELECT id FROM puzzles_in_sets"
            "    WHERE chat = ?2 AND (NOT is_counted OR is_open AND NOT is_contest))"
            "  GROUP BY person"
            f") JOIN members USING (chat, person) WHERE {_IS_PUPIL}",
            *(month_start, group),
        )
        return [Score(*row) for row in rows]


_RESULTS = (
    "SELECT person, coalesce(members.name, people.name), route, attempts, hint_kinds, mistake, faults, solved, "
    "former_route, is_aided FROM results JOIN people ON people.id = person LEFT JOIN members USING (chat, person) "
    "WHERE puzzle = ?"
)


def _result(puzzle: Puzzle, row: Any) -> Result:
    person, name, route, attempts, hints, mistake, faults, solved, former, is_aided = row
    route, hints, faults = tuple(json.loads(route)), tuple(hints.split()), tuple(faults.split())
    progress = Progress(puzzle.task, route, attempts, hints, mistake, solved is not None, puzzle.is_closed, faults)
    progress = replace(progress, former_route=tuple(json.loads(former)), is_withdrawn=puzzle.set.is_withdrawn)
    return Result(person, name, progress, bool(is_aided))
