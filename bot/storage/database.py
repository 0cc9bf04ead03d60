"""The SQLite file: opening, migrating, transactions and backup."""

import hashlib
import os
import sqlite3
import threading
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

DAY = 24 * 60 * 60
YEAR = 366 * DAY

APPLICATION_ID = int.from_bytes(b"Knig")
_SCRIPTS = sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda file: int(file.name[:-4]))
MIGRATIONS = [script.read_text(encoding="utf-8") for script in _SCRIPTS]
"""A database at version N has had the first N. Add one at the end, and never change one."""

_BUGS = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_RANGE}


class StorageError(Exception):
    """The database cannot be read or written. The text is one line for the host."""


class Database:
    """One connection that threads take turns on."""

    def __init__(self, path: Path) -> None:
        """Creates or upgrades the file. Raises StorageError, and leaves the file alone, if it is not usable."""
        self._turn = threading.RLock()
        version = inspect(path) if path.exists() else 0
        with _explained(f"Cannot open the database {path}"):
            if version == 0:
                _create_private(path)
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(path, version)
        except StorageError:
            self.close()
            raise

    def _prepare(self, path: Path, version: int) -> None:
        # The default rollback journal keeps all data in one file, which a coach can copy, and it needs no free
        # space to read. secure_delete makes "erased" true of the file's bytes too.
        with _explained(f"Cannot set up the database {path}"):
            self._connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            if steps := MIGRATIONS[version:]:
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {';'.join(steps)}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"
                )

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def run(self, sql: str, *values: object) -> list[Any]:
        """The rows that one statement gives. Outside a transaction, its change is on disk on return."""
        with self._turn:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                # A mistake in our SQL is no fault of the disk, so it keeps its traceback.
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _BUGS:
                    raise
                raise StorageError(f"The database failed: {error}.") from error

    @property
    def changes(self) -> int:
        """How many rows have been written since it was opened."""
        return self._connection.total_changes

    def row(self, sql: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the changes inside, or none. Other threads wait, so do no slow work in it."""
        with self._turn:
            self.run("BEGIN")
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")


@dataclass(frozen=True)
class Table:
    """Looks after one kind of row."""

    database: Database
    now: Callable[[], int]


def hashed(text: str) -> str:
    """Sixteen characters that stand for the text and do not show it."""
    return urlsafe_b64encode(hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()).decode()


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Keeps a second bot off the database, or both would answer the events that wait in it.

    It locks an empty file beside it. SQLite's locks work on every system, and end with the process.
    """
    path = Path(f"{database}-lock")
    with ExitStack() as stack:
        try:
            path.touch(mode=0o600)
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=1)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:  # A full disk must not stop the bot.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StorageError(f"Another copy of this bot is running on {database}. Stop one of them.") from None
        yield


def inspect(path: Path) -> int:
    """The schema version of an existing file. Raises StorageError if this release cannot use it."""
    advice = "It is unchanged. Restore a backup, or set KNIGHTBOT_DATABASE to a new file."
    damaged = StorageError(f"The database {path} is damaged or is not Knightbot's. {advice}")
    try:
        with closing(sqlite3.connect(path)) as connection:
            application, version, verdict, tables = (
                connection.execute(sql).fetchone()[0]
                for sql in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "PRAGMA quick_check",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot open the database {path}: {error}.") from None
    except sqlite3.DatabaseError:
        raise damaged from None
    if version > len(MIGRATIONS):
        raise StorageError(
            f"The database {path} is from a newer release of Knightbot. It is unchanged: upgrade the bot."
        )
    is_ours = application == APPLICATION_ID and version > 0
    if verdict != "ok" or not (is_ours or tables == version == 0):
        raise damaged
    return int(version)


def back_up(path: Path, copy: Path) -> None:
    """Writes a consistent copy, even while the bot runs. An older copy is replaced only by a whole new one."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Run this in the bot's folder, or set KNIGHTBOT_DATABASE.")
    if copy.exists() and copy.samefile(path):
        raise StorageError("That is the database itself. Give the backup another name.")
    inspect(path)
    draft = copy.parent / f"{copy.name}.{os.getpid()}.part"
    with _explained(f"Cannot write the backup {copy}"):
        _create_private(draft)
        try:
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
                source.backup(target)
            draft.replace(copy)
        finally:
            draft.unlink(missing_ok=True)


def _create_private(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"{what}: {getattr(error, 'strerror', error)}.") from error
