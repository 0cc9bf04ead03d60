"""Everything that outlives a restart, in one SQLite file, and the changes that cut across its tables."""

import logging
import operator
import os
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from bot.storage.chats import Chats, Schedules
from bot.storage.conversations import Conversations
from bot.storage.database import (
    DAY,
    YEAR,
    BusyError,
    Database,
    LostError,
    StorageError,
    automatic_copy,
    optional,
    refresh_copy,
)
from bot.storage.drafts import Coaches, Drafts
from bot.storage.host import Groups, Host
from bot.storage.inbox import Inbox
from bot.storage.lessons import Lessons
from bot.storage.pictures import Pictures
from bot.storage.posts import Posts
from bot.storage.puzzles import Puzzles, Sets
from bot.storage.questions import Questions
from bot.storage.reports import RESULTS_IN_A_PART, Reports, Term
from bot.storage.results import Members, Results
from bot.storage.tours import Tours

__all__ = ["MEMORY_OF_MESSAGES", "BusyError", "LostError", "StorageError", "Store", "optional"]

log = logging.getLogger(__name__)

MEMORY_OF_MESSAGES = 2 * DAY
RETRY_COPY_AFTER = 600
BETWEEN_ERASURES = 600
"""Seconds. A clean-up rewrites the whole file, so all who are forgotten within this time share the next one."""
_FORGOTTEN = "forgotten"
"""The id of an inbox row that says that someone has been erased since the last clean-up. It outlives a restart."""


class Store:
    def __init__(self, path: Path, now: Callable[[], int] = lambda: int(time.time())) -> None:
        self.now = now
        self._copy_failed_at = self._erased_at = 0
        self.database = database = Database(path)
        self.transaction = database.transaction
        self.close = database.close
        self.chats = Chats(database, now)
        self.coaches = Coaches(database, now)
        self.conversations = Conversations(database, now)
        self.drafts = Drafts(database, now)
        self.groups = Groups(database, now)
        self.host = Host(database, now)
        self.inbox = Inbox(database, now)
        self.lessons = Lessons(database, now)
        self.members = Members(database, now)
        self.pictures = Pictures(database, now)
        self.posts = Posts(database, now)
        self.puzzles = Puzzles(database, now)
        self.questions = Questions(database, now)
        self.reports = Reports(database, now)
        self.results = Results(database, now)
        self.schedules = Schedules(database, now)
        self.tours = Tours(database, now)
        self.sets = Sets(database, now)

    def term(self, group: int, read: Callable[..., str] = operator.call) -> Term:
        """All that a report is made from. Each part of its results is read by `read(query, *arguments)`."""
        pupils = tuple(
            (pupil, self.lessons.totals(pupil.person) if pupil.is_told else None)
            for pupil in self.members.pupils(group)
        )
        puzzles = self.reports.puzzles(group)
        since = self.reports.oldest_that_fits(puzzles)
        ids, step = [each.id for each in puzzles if each.id >= since], RESULTS_IN_A_PART // (len(pupils) + 1) + 1
        parts = pairwise([since, *ids[step::step], sys.maxsize])
        results = tuple(read(self.reports.results, group, first, end) for first, end in parts)
        return Term(pupils, puzzles, since, results, self.reports.seen_before(group, since))

    def forget(self, person: int) -> None:
        """Erases a person everywhere, but for their hints in open sets. A private chat's id is its person's."""
        self.results.keep_hints(person)
        for table in (
            "results",
            "tours",
            "lessons",
            "boards",
            "prompts",
            "effects",
            "sent_tasks",
            "coaches",
            "drafts",
            "reminders",
        ):
            self.database.run(f"DELETE FROM {table} WHERE person = ?", person)
        self.questions.disown(person)
        self.posts.forget(person)
        self.database.run("UPDATE host SET person = NULL, language = NULL, online = NULL WHERE person = ?", person)
        self.database.run("DELETE FROM members WHERE person = ?", person)
        self.database.run("DELETE FROM sets WHERE chat = ?", person)
        self.database.run("DELETE FROM chats WHERE id = ?", person)
        self.database.run("DELETE FROM people WHERE id = ?", person)
        self._owe_clean_up()

    def _owe_clean_up(self) -> None:
        self.database.run("REPLACE INTO inbox (id, received) VALUES (?, ?)", _FORGOTTEN, self.now())

    def move_group(self, old: int, new: int) -> None:
        """Gives all that a group had to the supergroup that it became. Its old posts cannot be edited there."""
        self.database.run("UPDATE OR REPLACE chats SET id = ? WHERE id = ?", new, old)
        self.database.run("UPDATE OR REPLACE groups SET chat = ? WHERE chat = ?", new, old)
        self.database.run("UPDATE sets SET chat = ?, post = NULL WHERE chat = ?", new, old)
        self.database.run("UPDATE results SET chat = ? WHERE chat = ?", new, old)
        self.database.run("UPDATE OR REPLACE members SET chat = ? WHERE chat = ?", new, old)
        self.database.run("UPDATE OR REPLACE coaches SET chat = ? WHERE chat = ?", new, old)
        self.posts.move(old, new)
        self.database.run("UPDATE drafts SET chat = ? WHERE chat = ?", new, old)
        self.database.run("UPDATE OR REPLACE schedules SET chat = ? WHERE chat = ?", new, old)
        self.database.run("REPLACE INTO inbox (id, received) VALUES (?, ?)", f"moved {new}", self.now())

    def has_just_moved(self, group: int) -> bool:
        """Whether a group became this supergroup within the last minute."""
        recent = "SELECT 1 FROM inbox WHERE id = ? AND received > ?"
        return bool(self.database.row(recent, f"moved {group}", self.now() - 60))

    def leave_group(self, group: int) -> None:
        """Ends what was under way in a group that the bot has left.

        Nobody could close its sets later, so they are closed now. Its scores stay, in case the bot is added again.
        """
        self.groups.remove(group)
        self.schedules.remove(group)
        self.database.run("DELETE FROM posts WHERE chat = ?", group)
        self.database.run("UPDATE chats SET greeted = 0 WHERE id = ?", group)
        self.database.run("UPDATE sets SET is_closed = 1 WHERE chat = ?", group)

    def tidy(self) -> None:
        """Does the periodic work that is due. Call it every minute. What fails is logged and is tried again later."""
        with optional():
            self.database.check()
            self._erase_expired()
            if self._is_clean_up_due():
                self._clean_up()

    def _is_clean_up_due(self) -> bool:
        if abs(self.now() - self._copy_failed_at) < RETRY_COPY_AFTER:
            return False
        copy = automatic_copy(self.database.path)
        is_fresh = copy.is_file() and abs(self.now() - copy.stat().st_mtime) < DAY
        is_owed = bool(self.database.row("SELECT 1 FROM inbox WHERE id = ?", _FORGOTTEN))
        return not is_fresh or (is_owed and abs(self.now() - self._erased_at) >= BETWEEN_ERASURES)

    def _clean_up(self) -> None:
        """Rewrites the file and its copy, since SQLite leaves traces of erased rows in pages that it has rearranged."""
        self.database.run("VACUUM")
        try:
            refresh_copy(self.database.path)
            os.utime(automatic_copy(self.database.path), (self.now(), self.now()))
        except (StorageError, OSError) as error:
            log.error("%s", error)
            self._copy_failed_at = self.now()
        else:
            if self.database.run("DELETE FROM inbox WHERE id = ? RETURNING id", _FORGOTTEN):
                self._erased_at = self.now()

    def _erase_expired(self) -> None:
        """Erases what has been kept for as long as /privacy says."""
        run, now = self.database.run, self.now()
        with self.transaction():
            run("DELETE FROM inbox WHERE event IS NULL AND received < ?", now - MEMORY_OF_MESSAGES)
            if self.results.drop_kept_hints():
                self._owe_clean_up()
            run("DELETE FROM effects WHERE written < ?", now - MEMORY_OF_MESSAGES)
            run("DELETE FROM sent_tasks WHERE sent < ?", now - MEMORY_OF_MESSAGES)
            run("DELETE FROM prompts WHERE asked < ?", now - MEMORY_OF_MESSAGES)
            run(
                "UPDATE boards SET state = 'ended', since = ? WHERE kind = 'puzzle' AND state = 'left' "
                "AND (SELECT is_revealed OR NOT is_open FROM puzzles_in_sets WHERE id = boards.id)",
                now,
            )
            run("DELETE FROM boards WHERE state = 'ended' AND since < ?", now - MEMORY_OF_MESSAGES)
            run(
                "DELETE FROM posts WHERE kind = 'race' AND changed < ? AND (due IS NULL OR message = 0)",
                now - MEMORY_OF_MESSAGES,
            )
            run("DELETE FROM posts WHERE changed < ? AND (due IS NULL OR message = 0)", now - 30 * DAY)
            run("DELETE FROM questions WHERE used < ?", now - YEAR)
            run("DELETE FROM pictures WHERE used < ?", now - YEAR)
            run("DELETE FROM tours WHERE used < ?", now - YEAR)
            run("DELETE FROM drafts WHERE used < ?", now - YEAR)
            run("DELETE FROM coaches WHERE used < ?", now - YEAR)
            run("UPDATE chats SET title = '' WHERE title != '' AND id NOT IN (SELECT chat FROM coaches)")
            run(
                "DELETE FROM sets WHERE chat IN (SELECT chat FROM sets GROUP BY chat HAVING max(created) < ?)",
                now - YEAR,
            )
            run(
                "DELETE FROM lessons WHERE person IN (SELECT person FROM lessons GROUP BY person HAVING max(used) < ?)",
                now - YEAR,
            )
            run("DELETE FROM boards WHERE kind = 'lesson' AND person NOT IN (SELECT person FROM lessons)")
            run("DELETE FROM members WHERE chat NOT IN (SELECT chat FROM sets UNION SELECT chat FROM schedules)")
            run("DELETE FROM people WHERE id NOT IN (SELECT person FROM results)")
            run("UPDATE people SET solved_earlier = 0 WHERE solved_earlier AND id NOT IN (SELECT chat FROM sets)")
            run("DELETE FROM boards WHERE kind = 'duel' AND id NOT IN (SELECT id FROM posts WHERE kind = 'duel')")
            run("DELETE FROM boards WHERE kind = 'game' AND id NOT IN (SELECT id FROM tours)")
            run("DELETE FROM boards WHERE kind = 'puzzle' AND id NOT IN (SELECT id FROM puzzles)")
