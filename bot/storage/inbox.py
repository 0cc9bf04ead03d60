"""Events, from before Telegram hears that they arrived until they are answered. After that only ids stay."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.events import Event, Typed, Uploaded, from_json, to_json
from bot.storage.tables import Table, hashed


@dataclass(frozen=True)
class Received:
    id: str
    event: Event
    is_replay: bool = False
    """It was left over from an earlier run."""
    sent: int = 0
    """How many of its new messages went in that run."""
    crashes: int = 0
    """How often the process has died while replaying it."""


class Inbox(Table):
    def add(self, letters: Iterable[Received]) -> list[Received]:
        """Stores and returns those that are news: not seen before, and not an edit that changed nothing."""
        with self.database.transaction():
            return [received for received in letters if self._add(received)]

    def _add(self, received: Received) -> bool:
        if self.is_repeat(received):
            return False
        self.database.run(
            "INSERT INTO inbox (id, received, event, message, fingerprint) VALUES (?, ?, ?, ?, ?)",
            *(received.id, self.now(), to_json(received.event), *hashes(received.event)),
        )
        return True

    def is_repeat(self, received: Received) -> bool:
        if self.database.row("SELECT 1 FROM inbox WHERE id = ?", received.id):
            return True
        message, fingerprint = hashes(received.event)
        last = self.database.row("SELECT fingerprint FROM inbox WHERE message = ? ORDER BY place DESC", message)
        return bool(last == (fingerprint,))

    def unanswered(self) -> list[Received]:
        """What an earlier run left, in order."""
        rows = self.database.run("SELECT id, event, sent, crashes FROM inbox WHERE event IS NOT NULL ORDER BY place")
        return [Received(letter_id, from_json(event), True, sent, crashes) for letter_id, event, sent, crashes in rows]

    def count_crash(self, received: Received, change: int) -> None:
        """Counted before a replay is handled, and taken back if the process lives through it."""
        self.database.run("UPDATE inbox SET crashes = max(crashes + ?, 0) WHERE id = ?", change, received.id)

    def pardon(self) -> None:
        """A clean stop is no crash, whatever was being replayed."""
        self.database.run("UPDATE inbox SET crashes = 0 WHERE crashes > 0")

    def count_sent(self, received: Received) -> None:
        self.database.run("UPDATE inbox SET sent = sent + 1 WHERE id = ?", received.id)

    def finish(self, letter_ids: Iterable[str]) -> None:
        with self.database.transaction():
            for letter_id in letter_ids:
                self.database.run("UPDATE inbox SET event = NULL WHERE id = ?", letter_id)


def hashes(event: Event) -> tuple[str, str] | tuple[None, None]:
    """Which message this is, and what it says, without regard to case or spacing."""
    if not isinstance(event, Typed | Uploaded):
        return None, None
    message = f"{event.chat.id}/{event.message_id}"
    content = " ".join(event.text.casefold().split()) if isinstance(event, Typed) else event.file_id
    return hashed(message), hashed(f"{message}/{content}")
