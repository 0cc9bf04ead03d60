"""The puzzles that have been set. They come in sets, which share a post and close together; most sets are of one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.domain.codes import decode, encode
from bot.domain.people import Chat
from bot.domain.questions import Level, Question
from bot.domain.tasks import Task, kinds, makers
from bot.storage import limits
from bot.storage.chats import Chats
from bot.storage.database import Table


@dataclass(frozen=True)
class PuzzleSet:
    """Puzzles that were set together in a chat."""

    id: int
    """That of its first puzzle."""
    chat: Chat
    language: str
    post: int | None
    created: int
    deadline: int | None
    copy_of: int | None
    """The id of the group's closed set that this one repeats, as practice with no score."""
    is_contest: bool
    is_withdrawn: bool
    is_open: bool
    """It is neither closed nor withdrawn."""
    puzzles: list["Puzzle"] = field(default_factory=list, compare=False, repr=False)

    @property
    def key(self) -> str:
        return self.puzzles[0].key

    @property
    def tasks(self) -> tuple[Task, ...]:
        return tuple(puzzle.task for puzzle in self.puzzles)

    def is_overdue(self, moment: int) -> bool:
        return self.deadline is not None and moment >= self.deadline


@dataclass(frozen=True)
class Puzzle:
    """One task of a set."""

    id: int
    key: str
    """The random part of a link to its set. Whoever has it may take part."""
    set: PuzzleSet
    columns: tuple[str, str, str | None]
    """Its task, as it is stored. A group may have thousands open, so that is read only on demand."""
    is_revealed: bool
    """In practice, its answer has been shown. A group sees solutions only when their whole set closes."""

    @cached_property
    def task(self) -> Task:
        return stored_task(*self.columns)

    @property
    def is_closed(self) -> bool:
        return self.is_revealed or not self.set.is_open


class Sets(Table):
    def add(
        self, chat: Chat, language: str, tasks: Sequence[Task], deadline: int | None = None, *, is_contest: bool = False
    ) -> PuzzleSet:
        """Stores the tasks as one set."""
        (set_id,) = self.database.row(
            "INSERT INTO sets (id, chat, topic, language, created, deadline, is_contest) "
            "SELECT coalesce(max(seq), 0) + 1, ?, ?, ?, ?, ?, ? FROM sqlite_sequence WHERE name = 'puzzles' "
            "RETURNING id",
            *(chat.id, chat.topic, language, self.now(), deadline, is_contest),
        )
        for task in tasks:
            self.database.run(
                "INSERT INTO puzzles (in_set, key, position, kind, level) VALUES (?, ?, ?, ?, ?)",
                *(set_id, secrets.token_hex(12), *task_columns(task)),
            )
        if chat.is_group:
            Chats(self.database, self.now).choose(chat.id, "topic", chat.topic)
        else:
            self._drop_oldest_practice(chat.id)
        return _sets(self, "id = ?", set_id)[0]

    def copy_for(self, person: int, original: PuzzleSet) -> PuzzleSet:
        """Stores a group's set again, as this person's own practice."""
        copy = self.add(Chat(person), original.language, original.tasks)
        self.database.run("UPDATE sets SET copy_of = ? WHERE id = ?", original.id, copy.id)
        return _sets(self, "id = ?", copy.id)[0]

    def _drop_oldest_practice(self, person: int) -> None:
        """Erases whole sets until the person is within their limit. Those that they solved still count."""
        run, old = self.database.run, "SELECT id FROM puzzles_in_sets WHERE chat = ?1 AND in_set <= ?2"
        newest_to_go = self.database.row(
            "SELECT in_set FROM puzzles_in_sets WHERE chat = ? ORDER BY in_set DESC LIMIT 1 OFFSET ?",
            *(person, limits.PRACTICE_PUZZLES),
        )
        if newest_to_go:
            solved = f"SELECT count(solved) FROM results WHERE person = ?1 AND puzzle IN ({old} AND copy_of IS NULL)"
            run(f"UPDATE people SET solved_earlier = solved_earlier + ({solved}) WHERE id = ?1", person, *newest_to_go)
            run(f"DELETE FROM boards WHERE person = ?1 AND kind = 'puzzle' AND id IN ({old})", person, *newest_to_go)
            run("DELETE FROM sets WHERE chat = ? AND id <= ?", person, *newest_to_go)

    def has_room_for(self, group: int, count: int) -> bool:
        """Whether the group may keep so many more puzzles."""
        (kept,) = self.database.row("SELECT count(*) FROM puzzles_in_sets WHERE chat = ?", group)
        return bool(kept + count <= limits.GROUP_PUZZLES)

    def count_open(self, group: int) -> int:
        return int(self.database.row("SELECT count(*) FROM sets WHERE chat = ? AND is_open", group)[0])

    def with_id(self, number: int | None) -> PuzzleSet | None:
        """The set with this id, which may be that of any of its puzzles."""
        return self._last("id = (SELECT in_set FROM puzzles WHERE id = ?)", number)

    def with_key(self, key: str) -> PuzzleSet | None:
        return self._last("id = (SELECT in_set FROM puzzles WHERE key = ?)", key)

    def open_in(self, chat: int) -> list[PuzzleSet]:
        return _sets(self, "chat = ? AND is_open", chat)

    def latest(self, group: int, count: int) -> list[PuzzleSet]:
        """The group's newest sets, the newest first, except those that were withdrawn."""
        return _sets(self, "chat = ? AND NOT is_withdrawn ORDER BY id DESC LIMIT ?", group, count)[::-1]

    def latest_copy(self, person: int, original: int) -> PuzzleSet | None:
        return self._last("chat = ? AND copy_of = ?", person, original)

    def is_on_its_way(self, set_id: int) -> bool:
        """Whether the set's post is still being sent."""
        return self._last("id = ? AND post = 0", set_id) is not None

    def overdue(self) -> list[PuzzleSet]:
        """The open sets whose time is up, except those still being posted (their post is 0)."""
        return _sets(self, "is_open AND deadline <= ? AND post IS NOT 0", self.now())

    def has_closed_after(self, chat: int, set_id: int) -> bool:
        """Whether a set of the chat that is newer than this one is no longer open."""
        return self._last("chat = ? AND id > ? AND NOT is_open", chat, set_id) is not None

    def any_unknown_to(self, person: int) -> bool:
        """Whether a set is open in any group where this person has opened none."""
        condition = "chat < 0 AND is_open AND chat NOT IN (SELECT chat FROM results WHERE person = ?)"
        return self._last(condition, person) is not None

    def set_post(self, set_id: int, chat: int, message_id: int | None, date: int = 0) -> None:
        """Records the set's message, or None if its id is unknown. A contest runs from `date`, or else from now."""
        self.database.run(
            "UPDATE sets SET deadline = deadline + ?1 - created, created = ?1 "
            "WHERE id = ?2 AND is_contest AND post = 0",
            *(date or self.now(), set_id),
        )
        self.database.run("UPDATE sets SET chat = ?, post = ? WHERE id = ?", chat, message_id, set_id)

    def set_deadline(self, set_id: int, deadline: int | None) -> None:
        self.database.run("UPDATE sets SET deadline = ? WHERE id = ?", deadline, set_id)

    def set_withdrawn(self, set_id: int, *, withdrawn: bool) -> None:
        """While it is withdrawn, a set is not open, counted or practised. Afterwards it stands as it did."""
        self.database.run("UPDATE sets SET is_withdrawn = ? WHERE id = ?", withdrawn, set_id)

    def leave_uncounted(self, set_id: int) -> None:
        """Leaves the set out of the report and the scores."""
        self.database.run("UPDATE sets SET is_uncounted = 1 WHERE id = ?", set_id)

    def close(self, set_id: int) -> None:
        self.database.run("UPDATE sets SET is_closed = 1 WHERE id = ?", set_id)

    def remove(self, set_id: int) -> None:
        self.database.run("DELETE FROM sets WHERE id = ?", set_id)

    def _last(self, condition: str, *values: object) -> PuzzleSet | None:
        return next(iter(_sets(self, f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)


class Puzzles(Table):
    def with_id(self, puzzle_id: int | None) -> Puzzle | None:
        return next(iter(self._all("id = ?", puzzle_id)), None)

    def open_in(self, chat: int) -> list[Puzzle]:
        return self._all("chat = ? AND is_open AND NOT is_revealed", chat)

    def latest_in(self, chat: int, count: int) -> list[Puzzle]:
        return self._all("chat = ? ORDER BY id DESC LIMIT ?", chat, count)[::-1]

    def open_for(self, person: int) -> list[Puzzle]:
        """The open puzzles of the groups in which this person is a pupil, and any that they opened as an admin."""
        return self._all(
            "chat IN (SELECT chat FROM members WHERE person = ?1) AND is_open "
            "AND (chat IN (SELECT chat FROM members WHERE person = ?1 AND NOT is_admin) "
            "OR EXISTS (SELECT 1 FROM results WHERE puzzle = id AND person = ?1)) "
            "UNION SELECT id, in_set FROM puzzles_in_sets WHERE is_open "
            "AND in_set IN (SELECT in_set FROM kept_hints CROSS JOIN puzzles ON id = puzzle WHERE person = ?1)",
            person,
        )

    def waiting_for(self, person: int) -> list[Puzzle]:
        """The newest open puzzles that this person has not opened, in the groups where they have opened any."""
        return self._all(
            "chat IN (SELECT chat FROM results WHERE person = ?1 AND chat < 0) AND is_open "
            "AND id NOT IN (SELECT puzzle FROM results WHERE person = ?1) ORDER BY id DESC LIMIT 100",
            person,
        )[::-1]

    def solved_by(self, person: int) -> list[Puzzle]:
        """The group puzzles, open or closed, that this person has solved."""
        return self._all("id IN (SELECT puzzle FROM results WHERE person = ? AND chat < 0 AND solved NOT NULL)", person)

    def met(self, chat: int, topic: str) -> tuple[str, ...]:
        """The positions from the topic's stock that a chat was given, or that a person opened in any group."""
        if not (maker := makers()[topic]).has_stock:
            return ()
        rows = self.database.run(
            "SELECT position FROM puzzles WHERE kind = ?2 AND id IN (SELECT id FROM puzzles_in_sets "
            "WHERE chat = ?1 AND copy_of IS NULL UNION SELECT puzzle FROM results WHERE person = ?1 AND chat < 0)",
            *(chat, maker.tag),
        )
        return tuple(position for (position,) in rows)

    def reveal(self, puzzle_id: int) -> None:
        self.database.run("UPDATE puzzles SET is_revealed = 1 WHERE id = ?", puzzle_id)

    def _all(self, condition: str, *values: object) -> list[Puzzle]:
        """The puzzles that meet the condition, the oldest first."""
        set_of = dict(self.database.run(f"SELECT id, in_set FROM puzzles_in_sets WHERE {condition}", *values))
        sets = _sets(self, "id IN (SELECT value FROM json_each(?))", str(list(set_of.values()))) if set_of else []
        return [puzzle for each in sets for puzzle in each.puzzles if puzzle.id in set_of]


def _sets(table: Table, condition: str, *values: object) -> list[PuzzleSet]:
    """The sets that meet the condition, the oldest first, each with its puzzles."""
    rows = table.database.run(  # CROSS makes SQLite begin with the sets, and not walk through every puzzle.
        "SELECT puzzles.id, key, position, kind, level, is_revealed, in_set, chat, topic, language, nullif(post, 0), "
        "created, deadline, copy_of, is_contest, is_withdrawn, is_open "
        f"FROM (SELECT * FROM sets WHERE {condition}) AS sets "
        "CROSS JOIN puzzles ON in_set = sets.id ORDER BY puzzles.id",
        *values,
    )
    sets: dict[int, PuzzleSet] = {}
    for puzzle_id, key, position, kind, level, is_revealed, set_id, chat, topic, *rest in rows:
        if set_id not in sets:
            sets[set_id] = PuzzleSet(set_id, Chat(chat, topic), *rest[:-3], *map(bool, rest[-3:]))
        sets[set_id].puzzles.append(Puzzle(puzzle_id, key, sets[set_id], (position, kind, level), bool(is_revealed)))
    return list(sets.values())


def task_columns(task: Task) -> tuple[str, str, str | None]:
    """The position, kind and level that a task is stored as."""
    return encode(Question(task.board, task.squares)), task.tag, task.level


def stored_task(position: str, kind: str, level: str | None) -> Task:
    """The task that these three columns of a puzzle hold."""
    question, _ = decode(position)
    return kinds()[kind](question.board, question.squares[0], question.squares[1:], Level(level) if level else None)
