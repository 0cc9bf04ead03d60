"""The puzzles that have been set. They come in sets, which share a post and close together; most sets are of one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.domain.codes import decode, encode
from bot.domain.kinds import ForkTask, StarsTask, TargetTask
from bot.domain.people import Chat
from bot.domain.questions import Level, Question
from bot.domain.tasks import Task
from bot.storage import limits
from bot.storage.chats import Chats
from bot.storage.database import Table

_KINDS: dict[str, type[Task]] = {"target": TargetTask, "stars": StarsTask, "fork": ForkTask}
"""The kinds that can be stored, by what the column `kind` holds."""
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}


@dataclass(frozen=True)
class Puzzle:
    """A task that has been set in a chat."""

    id: int
    key: str
    """The random part of the puzzle's link. Whoever has it may take part."""
    chat: Chat
    language: str
    columns: tuple[str, str, str | None]
    """Its task, as it is stored. A group may have thousands open, so that is read only on demand."""
    post: int | None
    is_revealed: bool
    first: int
    """The id of the first puzzle of its set."""
    deadline: int | None
    is_contest: bool
    created: int
    is_withdrawn: bool
    copy_of: int | None
    """The id of the first puzzle of the group's closed set that this one repeats, as practice with no score."""

    @cached_property
    def task(self) -> Task:
        return stored_task(*self.columns)


class Puzzles(Table):
    def add(
        self, chat: Chat, language: str, tasks: Sequence[Task], deadline: int | None = None, *, is_contest: bool = False
    ) -> list[Puzzle]:
        """Stores the tasks as one set. Raises TypeError, and stores nothing, if a kind could not be read back."""
        if unknown := {type(task).__name__ for task in tasks if type(task) not in _KIND_NAMES}:
            raise TypeError(f"A puzzle of this kind cannot be stored: {', '.join(sorted(unknown))}")
        first = None
        for task in tasks:
            (puzzle_id,) = self.database.row(
                "INSERT INTO puzzles (key, chat, topic, language, position, kind, level, created, deadline, "
                "is_contest, post) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
                *(secrets.token_hex(12), chat.id, chat.topic, language, *task_columns(task)),
                *(self.now(), deadline, is_contest),
            )
            first = first or puzzle_id
            self.database.run("UPDATE puzzles SET first = ? WHERE id = ?", first, puzzle_id)
        if chat.is_group:
            Chats(self.database, self.now).choose(chat.id, "topic", chat.topic)
        else:
            self._drop_oldest_practice(chat.id)
        return self.in_set(first)

    def copy_for(self, person: int, puzzles: list[Puzzle]) -> list[Puzzle]:
        """Stores a group's set again, as this person's own practice."""
        first = self.add(Chat(person), puzzles[0].language, [puzzle.task for puzzle in puzzles])[0].id
        self.database.run("UPDATE puzzles SET copy_of = ? WHERE first = ?", puzzles[0].first, first)
        return self.in_set(first)

    def latest_copy(self, person: int, first: int) -> Puzzle | None:
        """The first puzzle of the person's newest copy of a group's set."""
        return self._last("chat = ? AND copy_of = ? AND id = first", person, first)

    def _drop_oldest_practice(self, person: int) -> None:
        """Erases whole sets until the person is within their limit. Those that they solved still count."""
        run, old = self.database.run, "SELECT id FROM puzzles WHERE chat = ?1 AND first <= ?2"
        newest_to_go = self.database.row(
            "SELECT first FROM puzzles WHERE id = "
            "(SELECT id FROM puzzles WHERE chat = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
            *(person, limits.PRACTICE_PUZZLES),
        )
        if newest_to_go:
            solved = f"SELECT count(solved) FROM results WHERE person = ?1 AND puzzle IN ({old} AND copy_of IS NULL)"
            run(f"UPDATE people SET solved_earlier = solved_earlier + ({solved}) WHERE id = ?1", person, *newest_to_go)
            run(f"DELETE FROM boards WHERE person = ?1 AND kind = 'puzzle' AND id IN ({old})", person, *newest_to_go)
            run(f"DELETE FROM puzzles WHERE id IN ({old})", person, *newest_to_go)

    def has_room_for(self, group: int, count: int) -> bool:
        """Whether the group may keep so many more puzzles."""
        (kept,) = self.database.row("SELECT count(*) FROM puzzles WHERE chat = ?", group)
        return bool(kept + count <= limits.GROUP_PUZZLES)

    def count_open_sets(self, group: int) -> int:
        query = "SELECT count(DISTINCT first) FROM puzzles WHERE chat = ? AND revealed = 0"
        return int(self.database.row(query, group)[0])

    def in_set(self, first: int | None) -> list[Puzzle]:
        """The puzzles of the set whose first puzzle has this id, in order."""
        return self._all("first = ? ORDER BY id", first)

    def overdue(self) -> list[Puzzle]:
        """The first puzzle of each open set whose time is up, except sets still being posted (their post is 0)."""
        return self._all(
            "NOT revealed AND deadline NOT NULL AND deadline <= ? AND id = first AND post IS NOT 0", self.now()
        )

    def with_id(self, puzzle_id: int | None) -> Puzzle | None:
        return self._last("id = ?", puzzle_id)

    def with_key(self, key: str) -> Puzzle | None:
        return self._last("key = ?", key)

    def latest_open(self, chat: Chat) -> Puzzle | None:
        """The newest open puzzle in this topic, or else in the whole chat."""
        in_topic = self._last("chat = ? AND revealed = 0 AND topic IS ?", chat.id, chat.topic)
        return in_topic or self._last("chat = ? AND revealed = 0", chat.id)

    def open_in(self, group: int) -> list[Puzzle]:
        return self._all("chat = ? AND revealed = 0", group)

    def latest_in(self, chat: int, count: int) -> list[Puzzle]:
        return self._all("chat = ? ORDER BY id DESC LIMIT ?", chat, count)

    def latest_sets(self, group: int, count: int) -> list[Puzzle]:
        """The first puzzle of each of the group's newest sets, except those that were withdrawn."""
        return self._all("chat = ? AND id = first AND NOT is_withdrawn ORDER BY id DESC LIMIT ?", group, count)

    def open_for(self, person: int) -> list[Puzzle]:
        """The open puzzles of the groups in which this person is a pupil, and any that they opened as an admin."""
        return self._all(
            "chat IN (SELECT chat FROM members WHERE person = ?1) AND revealed = 0 "
            "AND (chat IN (SELECT chat FROM members WHERE person = ?1 AND NOT is_admin) "
            "OR EXISTS (SELECT 1 FROM results WHERE puzzle = id AND person = ?1)) "
            "OR first IN (SELECT first FROM kept_hints JOIN puzzles ON id = puzzle WHERE person = ?1 AND revealed = 0)",
            person,
        )

    def waiting_for(self, person: int) -> list[Puzzle]:
        """The newest open puzzles that this person has not opened, in the groups where they have opened any."""
        return self._all(
            "chat IN (SELECT chat FROM results WHERE person = ?1 AND chat < 0) AND revealed = 0 "
            "AND id NOT IN (SELECT puzzle FROM results WHERE person = ?1) ORDER BY id DESC LIMIT 100",
            person,
        )

    def any_unknown_to(self, person: int) -> bool:
        """Whether a puzzle is open in any group where this person has opened none."""
        condition = "chat < 0 AND revealed = 0 AND chat NOT IN (SELECT chat FROM results WHERE person = ?)"
        return self._last(condition, person) is not None

    def has_newer_closed(self, puzzle: Puzzle) -> bool:
        """Whether a puzzle that was set after this one, in the same chat, is closed already."""
        return self._last("chat = ? AND id > ? AND revealed = 1", puzzle.chat.id, puzzle.id) is not None

    def solved_by(self, person: int) -> list[Puzzle]:
        """The group puzzles, open or closed, that this person has solved."""
        return self._all("id IN (SELECT puzzle FROM results WHERE person = ? AND chat < 0 AND solved NOT NULL)", person)

    def set_post(self, first: int, chat: int, message_id: int | None, date: int = 0) -> None:
        """Records the set's message, or None if its id is unknown. A contest runs from `date`, or else from now."""
        self.database.run(
            "UPDATE puzzles SET deadline = deadline + ?1 - created, created = ?1 "
            "WHERE first = ?2 AND is_contest AND post = 0",
            *(date or self.now(), first),
        )
        self.database.run("UPDATE puzzles SET chat = ?, post = ? WHERE first = ?", chat, message_id, first)

    def remove(self, first: int) -> None:
        self.database.run("DELETE FROM puzzles WHERE first = ?", first)

    def set_deadline(self, first: int, deadline: int | None) -> None:
        self.database.run("UPDATE puzzles SET deadline = ? WHERE first = ?", deadline, first)

    def leave_uncounted(self, first: int) -> None:
        """Leaves the set out of the report and the scores."""
        self.database.run("UPDATE puzzles SET is_uncounted = 1 WHERE first = ?", first)

    def withdraw(self, first: int) -> None:
        """Closes the set, leaves it uncounted, and keeps it from being practised.

        `is_withdrawn` remembers how it stood: 1, plus 2 if it was open, plus 4 if it was uncounted.
        """
        self.database.run(
            "UPDATE puzzles SET is_withdrawn = 1 + 2 * (NOT revealed) + 4 * is_uncounted, revealed = 1, "
            "is_uncounted = 1 WHERE first = ? AND NOT is_withdrawn",
            first,
        )

    def restore(self, first: int) -> None:
        """Puts a withdrawn set back as it stood."""
        self.database.run(
            "UPDATE puzzles SET revealed = is_withdrawn & 2 = 0, is_uncounted = is_withdrawn & 4 > 0, "
            "is_withdrawn = 0 WHERE first = ? AND is_withdrawn",
            first,
        )

    def reveal(self, puzzle: Puzzle) -> None:
        self.database.run("UPDATE puzzles SET revealed = 1 WHERE id = ?", puzzle.id)

    def _last(self, condition: str, *values: object) -> Puzzle | None:
        return next(iter(self._all(f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)

    def _all(self, condition: str, *values: object) -> list[Puzzle]:
        return [_puzzle(row) for row in self.database.run(f"SELECT {_COLUMNS} FROM puzzles WHERE {condition}", *values)]


_COLUMNS = (
    "id, key, chat, topic, language, position, kind, level, "
    "post, revealed, first, deadline, is_contest, created, is_withdrawn, copy_of"
)


def task_columns(task: Task) -> tuple[str, str, str | None]:
    """The position, kind and level that a task is stored as."""
    return encode(Question(task.board, task.squares)), _KIND_NAMES[type(task)], task.level


def stored_task(position: str, kind: str, level: str | None) -> Task:
    """The task that these three columns of a puzzle hold."""
    question, _ = decode(position)
    return _KINDS[kind](question.board, question.squares[0], question.squares[1:], Level(level) if level else None)


def _puzzle(row: Any) -> Puzzle:
    puzzle_id, key, chat, topic, language, position, kind, level, *state = row
    post, revealed, first, deadline, is_contest, created, is_withdrawn, copy_of = state
    closing = (bool(revealed), first, deadline, bool(is_contest), created, bool(is_withdrawn))
    return Puzzle(puzzle_id, key, Chat(chat, topic), language, (position, kind, level), post or None, *closing, copy_of)
