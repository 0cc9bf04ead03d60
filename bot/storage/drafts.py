"""The sets that coaches are preparing with /homework, and the groups that each coach may give them to."""

import json
from dataclasses import dataclass, replace
from datetime import datetime

from bot.domain.puzzles import Selection
from bot.domain.tasks import Task
from bot.storage import limits
from bot.storage.database import DAY, Table
from bot.storage.puzzles import stored_task, task_columns


@dataclass(frozen=True)
class Draft:
    """A set that only its coach has seen. Once it is posted, it is kept as their last choices for its group."""

    person: int
    group: int
    language: str
    selection: Selection
    """What fresh puzzles are made by."""
    tasks: tuple[Task, ...] = ()
    minutes: int = 0
    """The length of a contest, or 0."""
    due: datetime | None = None
    """Homework's deadline by the group's clock, with no time zone."""
    posted: int | None = None
    """The id of the first puzzle of the set that it became."""
    message: int | None = None
    """The message on which Post was tapped."""
    id: int = 0
    """0 until it is saved."""


class Drafts(Table):
    def get(self, person: int, draft_id: int) -> Draft | None:
        return self._latest("person = ? AND id = ?", person, draft_id)

    def latest(self, person: int) -> Draft | None:
        """The draft that the person saved last, posted or not."""
        return self._latest("person = ?", person)

    def latest_for(self, person: int, group: int) -> Draft | None:
        return self._latest("person = ? AND chat = ?", person, group)

    def last_posted(self, person: int, group: int) -> Draft | None:
        return self._latest("person = ? AND chat = ? AND posted NOT NULL", person, group)

    def posted_as(self, first: int) -> Draft | None:
        """The draft that became the set whose first puzzle has this id."""
        return self._latest("posted = ?", first)

    def is_in_hand(self, draft_id: int) -> bool:
        """Whether its coach has worked on it within the last hour."""
        return bool(self.database.row("SELECT 1 FROM drafts WHERE id = ? AND used > ?", draft_id, self.now() - 60 * 60))

    def save(self, draft: Draft) -> Draft:
        """Stores the draft as its person's latest, and returns it with its id. Their oldest makes room for it."""
        (turn,) = self.database.row("SELECT coalesce(max(turn), 0) + 1 FROM drafts WHERE person = ?", draft.person)
        (draft_id,) = self.database.row(
            f"REPLACE INTO drafts (turn, used, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(turn, self.now(), draft.person, draft.group, draft.language, draft.selection.count, draft.selection.name),
            *(json.dumps(list(map(task_columns, draft.tasks))), draft.minutes, draft.due and draft.due.isoformat()),
            *(draft.posted, draft.message, draft.id or None),
        )
        self._keep_latest("drafts", draft.person, limits.DRAFTS)
        return replace(draft, id=draft_id)

    def _latest(self, condition: str, *values: object) -> Draft | None:
        row = self.database.row(f"SELECT {_COLUMNS} FROM drafts WHERE {condition} ORDER BY turn DESC LIMIT 1", *values)
        if row is None:
            return None
        person, group, language, count, name, tasks, minutes, due, *posting = row
        tasks, due = tuple(stored_task(*task) for task in json.loads(tasks)), due and datetime.fromisoformat(due)
        return Draft(person, group, language, Selection.named(count, name), tasks, minutes, due, *posting)


_COLUMNS = "person, chat, language, count, selection, tasks, minutes, due, posted, message, id"


class Coaches(Table):
    def groups(self, person: int) -> list[int]:
        """The groups where the person has used an admin's command, the latest first. They may be no admin now."""
        rows = self.database.run("SELECT chat FROM coaches WHERE person = ? ORDER BY used DESC, chat", person)
        return [group for (group,) in rows]

    def note(self, person: int, group: int) -> None:
        """Records that the person has acted as an admin of the group. It writes at most once a day."""
        recent = "SELECT 1 FROM coaches WHERE person = ? AND chat = ? AND used > ?"
        if not self.database.row(recent, person, group, self.now() - DAY):
            self.database.run("REPLACE INTO coaches VALUES (?, ?, ?)", person, group, self.now())
            self.database.run(
                "DELETE FROM coaches WHERE person = ?1 AND chat IN "
                "(SELECT chat FROM coaches WHERE person = ?1 AND chat != ?2 ORDER BY used DESC LIMIT -1 OFFSET ?3)",
                *(person, group, limits.GROUPS_OF_A_COACH - 1),
            )
