"""The host, who looks after the bot, and the groups that it is in."""

import secrets
from collections.abc import Callable

from bot.domain.people import Person
from bot.storage.database import DAY, Database, Table, hashed, optional


class Host:
    def __init__(self, database: Database, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._last_read: Person | None = None

    def person(self) -> Person | None:
        """The host. While the database fails it is whoever was read last, since that is when /status is wanted."""
        with optional():
            person, language = self._database.row("SELECT person, language FROM host")
            self._last_read = Person(person, language=language) if person else None
        return self._last_read

    def invite(self) -> str:
        """Makes the secret for a link, in place of any earlier one. It ends in its time. Only its hash is stored."""
        secret = f"{secrets.token_hex(16)}{self._now():x}"
        self._database.run("UPDATE host SET invitation = ?", hashed(secret))
        return secret

    def is_newest(self, secret: str) -> bool:
        """Whether this is the secret that was made last, and is unused. It may be too old all the same."""
        return bool(self._database.row("SELECT 1 FROM host WHERE invitation = ?", hashed(secret)))

    def claim(self, secret: str, person: Person, date: int) -> bool:
        """Makes the person the host and uses the secret up, if it is the newest and at most a day old."""
        if not self.is_newest(secret) or abs(date - int(secret[32:] or "0", 16)) > DAY:
            return False
        self._database.run(
            "UPDATE host SET person = ?, language = ?, online = coalesce(online, ?), invitation = NULL",
            *(person.id, person.language, date),
        )
        return True

    def since_online(self) -> int:
        """Seconds since the last `note_online`. It is 0 while there is no host."""
        return int(self._database.row("SELECT coalesce(? - online, 0) FROM host", self._now())[0])

    def note_online(self) -> None:
        self._database.run("UPDATE host SET online = ? WHERE person NOT NULL", self._now())


class Groups(Table):
    def all(self) -> list[int]:
        """Their ids, the newest first."""
        return [chat for (chat,) in self.database.run("SELECT chat FROM groups ORDER BY turn DESC")]

    def of_pupil(self, person: int) -> set[int]:
        """The groups in which the person is known as a pupil, or is racing now."""
        query = (
            "SELECT chat FROM members WHERE person = ?1 AND NOT is_admin "
            "UNION SELECT chat FROM kept_hints JOIN puzzles_in_sets ON id = puzzle WHERE person = ?1 "
            "UNION SELECT chat FROM posts WHERE serial IN (SELECT race FROM racers WHERE person = ?1)"
        )
        return {chat for (chat,) in self.database.run(query, person)}

    def add(self, group: int) -> None:
        if not self.database.row("SELECT 1 FROM groups WHERE chat = ?", group):  # Reading takes no write lock.
            self.database.run("INSERT INTO groups (chat) VALUES (?)", group)

    def remove(self, group: int) -> None:
        self.database.run("DELETE FROM groups WHERE chat = ?", group)
