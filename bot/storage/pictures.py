"""Telegram's ids for the pictures that it already has, so that a restart need not upload them again.

A row names no person and no chat. Its *edition* stands for the code that drew the picture and the bot that sent it.
"""

from bot.storage import limits
from bot.storage.database import Table, optional


class Pictures(Table):
    def load(self, edition: str) -> dict[str, str]:
        """Erases the ids of every other edition, and returns this one's by their keys, the oldest first."""
        with optional():
            self.database.run("DELETE FROM pictures WHERE edition != ?", edition)
            return dict(self.database.run("SELECT key, file_id FROM pictures ORDER BY turn"))
        return {}

    @optional()
    def save(self, edition: str, file_ids: dict[str, str]) -> None:
        """Stores these ids as the latest, by their keys. The oldest make room. A lost one costs only an upload."""
        with self.database.transaction():
            for key, file_id in file_ids.items():
                self.database.run(
                    "REPLACE INTO pictures (key, file_id, edition, used) VALUES (?, ?, ?, ?)",
                    *(key, file_id, edition, self.now()),
                )
            self.database.run(
                "DELETE FROM pictures WHERE turn <= (SELECT turn FROM pictures ORDER BY turn DESC LIMIT 1 OFFSET ?)",
                limits.PICTURES,
            )
