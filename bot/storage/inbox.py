"""Events, from before Telegram hears that they arrived until they are answered. After that only ids stay."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage import limits
from bot.storage.database import Table, optional

BUCKETS = 4093
"""Events are counted by the remainder of their sender's id, which bounds each person's without recording who it was.

A delivery has no sender, so its chat's id stands in.
"""


class Waiting(NamedTuple):
    id: str
    event: str
    replies: str | None
    sent: int
    crashes: int


class Inbox(Table):
    def add(self, event_id: str, event: str, message: str | None, fingerprint: str | None) -> None:
        """Stores an event. Past its sender's limit, the ids of their oldest answered events go."""
        (bucket,) = self.database.row(
            "INSERT INTO inbox (id, received, event, message, fingerprint, bucket) "
            "VALUES (?1, ?2, ?3, ?4, ?5, iif(json_valid(?3), '#' || (json_extract(?3, "
            "iif(json_extract(?3, '$.kind') = 'Delivered', '$.chat.id', '$.sender.id')) % ?6), NULL)) "
            "RETURNING bucket",
            *(event_id, self.now(), event, message, fingerprint, BUCKETS),
        )
        self.database.run(
            "DELETE FROM inbox WHERE bucket = ?1 AND event IS NULL "
            "AND place <= (SELECT place FROM inbox WHERE bucket = ?1 ORDER BY place DESC LIMIT 1 OFFSET ?2)",
            *(bucket, limits.ANSWERED_EVENTS),
        )

    def is_repeat(self, event_id: str, message: str | None, fingerprint: str | None) -> bool:
        """Whether it was seen before, or is an edit that changed nothing."""
        if self.database.row("SELECT 1 FROM inbox WHERE id = ?", event_id):
            return True
        last = self.database.row("SELECT fingerprint FROM inbox WHERE message = ? ORDER BY place DESC", message)
        return bool(last == (fingerprint,))

    def unanswered(self) -> list[Waiting]:
        rows = self.database.run(
            "SELECT id, event, replies, sent, crashes FROM inbox WHERE event IS NOT NULL ORDER BY place"
        )
        return [Waiting(*row) for row in rows]

    def keep_replies(self, event_id: str, replies: str) -> None:
        self.database.run("UPDATE inbox SET replies = ? WHERE id = ?", replies, event_id)

    @optional()
    def count_crash(self, event_id: str, change: int) -> None:
        """Adds to an event's crashes. One is added before a replay, and taken back if the process lives through it."""
        self.database.run("UPDATE inbox SET crashes = max(crashes + ?, 0) WHERE id = ?", change, event_id)

    @optional()
    def clear_crashes(self) -> None:
        """Forgets the counts. Call it at a clean stop, which is no crash whatever was being replayed."""
        self.database.run("UPDATE inbox SET crashes = 0 WHERE crashes > 0")

    def note_sent(self, event_id: str, chat: int) -> None:
        """Strikes the event's next message to this chat from its stored replies, or counts it if they are not stored.

        A count alone would not do for reminders: one chat's messages go in order, but different chats' do not.
        """
        with self.database.transaction():
            if stored := self.database.row(
                "SELECT reply.fullkey FROM inbox, json_each(inbox.replies) AS reply WHERE inbox.id = ? "
                "AND json_extract(reply.value, '$.kind') = 'send' AND json_extract(reply.value, '$.chat.id') = ? "
                "ORDER BY reply.key",
                *(event_id, chat),
            ):
                self.database.run("UPDATE inbox SET replies = json_remove(replies, ?) WHERE id = ?", *stored, event_id)
            else:
                self.database.run("UPDATE inbox SET sent = sent + 1 WHERE id = ? AND replies IS NULL", event_id)

    def finish(self, event_ids: Iterable[str]) -> None:
        with self.database.transaction():
            self.database.save_postponed(*self.database.postponed)
            for event_id in event_ids:
                self.database.run("UPDATE inbox SET event = NULL, replies = NULL WHERE id = ?", event_id)
