"""Questions that are too long for a button, under a hash of their content.

Several people may have asked the same one. It is kept while it is among the latest questions of any of them.
"""

from bot.storage import limits
from bot.storage.database import DAY, Table, hashed, optional

_NOBODY = 0


class Questions(Table):
    def put(self, position: str, person: int) -> str:
        """Stores an encoded question as this person's latest, and returns the key to get it by."""
        if self.database.failure:
            raise self.database.failure
        key = hashed(position)
        if self.get(key) is None:
            self.database.run("INSERT OR IGNORE INTO questions VALUES (?, ?, ?)", key, position, self.now())
            self._add_asker(key, person)
        elif self.database.row("SELECT key FROM askers WHERE person = ? ORDER BY turn DESC LIMIT 1", person) != (key,):
            with optional():  # The button works as it is.
                self._add_asker(key, person)
        return key

    def get(self, key: str) -> str | None:
        """The encoded question with this key, or None. Reading it keeps it stored for another year."""
        row = self.database.row("SELECT position, used FROM questions WHERE key = ?", key)
        if row is None:
            return None
        if row[1] < self.now() - DAY and not self.database.failure:
            with optional():
                self.database.run("UPDATE questions SET used = ? WHERE key = ?", self.now(), key)
        return str(row[0])

    def disown(self, person: int) -> None:
        """Erases who asked the person's questions. Their buttons go on working, within one limit for all such."""
        self.database.run("UPDATE OR REPLACE askers SET person = ? WHERE person = ?", _NOBODY, person)
        self._drop_oldest(_NOBODY)

    def _add_asker(self, key: str, person: int) -> None:
        self.database.run("REPLACE INTO askers (person, key) VALUES (?, ?)", person, key)
        self._drop_oldest(person)

    def _drop_oldest(self, person: int) -> None:
        dropped = self.database.run(
            "DELETE FROM askers WHERE turn IN "
            "(SELECT turn FROM askers WHERE person = ? ORDER BY turn DESC LIMIT -1 OFFSET ?) RETURNING key",
            *(person, limits.QUESTIONS),
        )
        for (key,) in dropped:
            self.database.run(
                "DELETE FROM questions WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM askers WHERE key = ?1)", key
            )
