"""The SQLite file: opening, migrating, transactions, copies, and riding out a lock or a lost file."""

import hashlib
import logging
import os
import sqlite3
import threading
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import wraps
from importlib.resources import files
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
YEAR = 366 * DAY

APPLICATION_ID = int.from_bytes(b"Knig")
_FILES = {file.name: file for file in files("bot.storage").joinpath("migrations").iterdir()}
_NUMBERS = sorted(int(name[:-4]) for name in _FILES if name.endswith(".sql") and name[:-4].isdecimal())
MIGRATIONS = [_FILES[f"{number}.sql"].read_text(encoding="utf-8") for number in _NUMBERS]
"""The scripts that build the schema. Version N has had the first N. Add one at the end, and never change one."""

_BUGS = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_RANGE}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}

BRIEF_WAIT = 0.2
"""Seconds for which the running bot waits for another program's lock. Every answer waits with it."""
LONG_WAIT = 3
CLAIM_WAIT = 1


class StorageError(Exception):
    """The database cannot be read or written. The text is one line for the host."""


class BusyError(StorageError):
    """Another program is reading or writing the database."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"Another program has locked the database {path}. Close it there, so that the bot can save.")


class LostError(StorageError):
    """The file is missing or damaged, or something unusable has taken its place."""


class Database:
    """The one connection to the file, which threads take turns on.

    It logs each trouble once, and again when it ends, so callers need not.
    """

    def __init__(self, path: Path) -> None:
        """Creates or upgrades the file. Raises StorageError, and leaves the file alone, if it is not usable."""
        self.path = path
        self._turn = threading.RLock()
        self._trouble: StorageError | None = None
        self.failure: StorageError | None = None
        """Why nothing is being saved, inside `without_saving`."""
        self.postponed: dict[int, Callable[[], None]] = {}
        """For each person, a note that is not worth its own commit. It is saved with the next finished event."""
        self._changes_at_begin = 0
        self._file: tuple[int, int] | None = None
        """The `_identity` of the open file. None while it is lost."""
        if is_new(path):
            with _explained(f"Cannot open the database {path}"):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
                path.chmod(0o600)
            self._open(0)
        else:
            self._open(inspect(path))

    def _open(self, version: int) -> None:
        # The default rollback journal keeps all data in one file, which a coach can copy, and it needs no free
        # space to read. secure_delete overwrites most of what is erased at once, and VACUUM the rest.
        # A commit is the deletion of the journal, which only EXTRA makes sure of before a power cut.
        steps, file = MIGRATIONS[version:], _identity(self.path)
        if steps and version:
            refresh_copy(self.path)
        with _explained(f"Cannot set up the database {self.path}", self.path), ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(_connect(self.path, BRIEF_WAIT)))
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA")
            if steps:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {';'.join(steps)}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {len(MIGRATIONS)}; COMMIT"
                )
            on_failure.pop_all()
        self._connection, self._file = connection, file

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def run(self, sql: str, *values: object) -> list[Any]:
        """Runs one statement and returns its rows. Outside a transaction, its change is on disk on return."""
        with self._turn:
            if not self._connection.in_transaction:
                self._follow_file()
                self._changes_at_begin = self.changes
            try:
                rows = self._connection.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                if (trouble := self._cause_of(error)) is None:
                    raise  # A mistake in our SQL is no fault of the disk, so it keeps its traceback.
                self._note(trouble)
                raise trouble from error
            has_ended = not self._connection.in_transaction and sql != "ROLLBACK"
            if has_ended and self._file and self.changes != self._changes_at_begin:
                self._note(None)
            return rows

    def check(self) -> None:
        """Tests that the file can be used at this moment. Raises StorageError if it is locked or lost."""
        with self._turn:
            with self.transaction("EXCLUSIVE"):
                self.run("SELECT 1 FROM chats LIMIT 1")
            if isinstance(self._trouble, BusyError):
                self._note(None)

    def _cause_of(self, error: sqlite3.Error) -> StorageError | None:
        """The StorageError that explains an error from SQLite, or None if the mistake is in our SQL."""
        if self._file is None:
            return LostError(str(self._trouble))
        if _code(error) == sqlite3.SQLITE_BUSY:
            return BusyError(self.path)
        if _code(error) in _DAMAGE or _identity(self.path) != self._file or self._is_overwritten():
            self._file = None
            return LostError(f"The database {self.path} was damaged, deleted or replaced while in use.")
        return None if _code(error) in _BUGS else StorageError(f"The database failed: {error}.")

    def _is_overwritten(self) -> bool:
        with suppress(sqlite3.Error):
            return self._connection.execute("PRAGMA user_version").fetchall() != [(len(MIGRATIONS),)]
        return False

    def _follow_file(self) -> None:
        """Reopens the database if its file was replaced or put back, and is sound. Never creates a file."""
        if self._file and self._file == _identity(self.path):
            return
        self._connection.close()
        try:
            if not (version := inspect(self.path, wait=0) if self.path.exists() else 0):
                raise _missing(self.path)
            self._open(version)
        except StorageError as error:
            # With no tables, a transaction that needs nothing stored still goes through.
            self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            self._file = None
            self._note(error)
        else:
            log.warning("The database %s was replaced or put back. The bot now uses the file that is there.", self.path)
            self._trouble = None

    def _note(self, trouble: StorageError | None) -> None:
        """Records the present trouble, or None for none, and logs it if it has changed."""
        if str(trouble) == str(self._trouble):
            return
        self._trouble = trouble
        if trouble:
            log.error("%s", trouble)
        else:
            log.info("The database works again.")
        wait = 0 if isinstance(trouble, BusyError) else BRIEF_WAIT  # A known lock is not waited for again.
        self._connection.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")

    @property
    def changes(self) -> int:
        """How many rows have been written since it was opened."""
        return self._connection.total_changes

    def row(self, sql: str, *values: object) -> Any:
        """Runs one statement and returns its first row, or None."""
        return next(iter(self.run(sql, *values)), None)

    @contextmanager
    def transaction(self, kind: str = "DEFERRED") -> Iterator[None]:
        """Saves all of the changes made inside it, or none. Other threads wait, so do no slow work in it."""
        with self._turn:
            self.run(f"BEGIN {kind}")
            try:
                yield
                if self.failure and self.changes != self._changes_at_begin:
                    raise self.failure
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")

    def save_postponed(self, *people: int) -> None:
        """Writes these people's postponed notes. One that cannot be written is dropped."""
        for person in people:
            if write := self.postponed.pop(person, None):
                with suppress(StorageError):
                    write()

    @contextmanager
    def without_saving(self, failure: StorageError) -> Iterator[None]:
        """Skips `incidental` writes. A transaction that changes anything else is undone, and raises `failure`."""
        with self._turn:
            self.failure = failure
            try:
                yield
            finally:
                self.failure = None


@dataclass(frozen=True)
class Table:
    """The base of the classes that each read and write one kind of row."""

    database: Database
    now: Callable[[], int]

    def _keep_latest(self, table: str, person: int, most: int) -> None:
        oldest = f"SELECT rowid FROM {table} WHERE person = ? ORDER BY turn DESC LIMIT -1 OFFSET ?"
        self.database.run(f"DELETE FROM {table} WHERE rowid IN ({oldest})", person, most)


_T = TypeVar("_T", bound=Table)
_P = ParamSpec("_P")


def incidental(write: Callable[Concatenate[_T, _P], None]) -> Callable[Concatenate[_T, _P], None]:
    """Marks a write that nobody is told of, so that an answer is still true without it."""

    @wraps(write)
    def unless_failing(table: _T, /, *arguments: _P.args, **options: _P.kwargs) -> None:
        if not table.database.failure:
            write(table, *arguments, **options)

    return unless_failing


@contextmanager
def optional() -> Iterator[None]:
    """Leaves out the rest of a block, or of a function, if the database fails. The database logs why."""
    with suppress(StorageError):
        yield


def hashed(text: str) -> str:
    """A hash of the text, sixteen characters long."""
    return urlsafe_b64encode(hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()).decode()


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Keeps a second bot off the database, or both would answer the events that wait in it.

    It locks an empty file beside it. SQLite's locks work on every system, and end with the process.
    """
    path = Path(f"{database}-lock")
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=CLAIM_WAIT)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:  # A full disk must not stop the bot.
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise StorageError(f"Another copy of this bot is running on {database}. Stop one of them.") from None
        yield


def automatic_copy(path: Path) -> Path:
    return Path(f"{path}-copy")


def is_new(path: Path) -> bool:
    """Whether the database is yet to be made. Raises LostError if its automatic copy shows that there was one."""
    if os.path.exists(path) and path.stat().st_size:  # noqa: PTH110 - Path.exists raises in a forbidden folder
        return False
    if os.path.exists(automatic_copy(path)):  # noqa: PTH110
        raise _missing(path)
    return True


def _missing(path: Path) -> LostError:
    copy = automatic_copy(path)
    if copy.exists():
        advice = f"To restore it, copy {copy} to {path}; to start afresh, delete {copy} and start the bot."
    else:
        advice = "Put it back, or restart the bot to start afresh."
    return LostError(f"The database {path} is missing or empty. {advice}")


def inspect(path: Path, wait: float = LONG_WAIT) -> int:
    """Checks an existing file and returns its schema version. Raises StorageError if this release cannot use it."""
    backup = automatic_copy(path) if automatic_copy(path).exists() else "a backup"
    advice = f"It is unchanged. Restore {backup}, or set KNIGHTBOT_DATABASE to a new file."
    damaged = LostError(f"The database {path} is damaged or is not Knightbot's. {advice}")
    try:
        with closing(_connect(path, wait)) as connection:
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
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise BusyError(path) from None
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


def check_unlocked(path: Path, wait: float) -> None:
    """Tests that the file can be locked. Raises BusyError if a program holds it for over so many seconds."""
    with _explained(f"Cannot open the database {path}", path), closing(_connect(path, wait)) as connection:
        connection.executescript("BEGIN EXCLUSIVE; ROLLBACK")


def refresh_copy(path: Path) -> None:
    """Replaces the automatic copy, but only with a whole copy of a sound database."""
    if not inspect(path, BRIEF_WAIT):
        raise _missing(path)
    copy = automatic_copy(path)
    part = Path(f"{copy}.part")  # Always this name, so that what a crash left is erased the next time.
    with (
        _explained(f"Cannot write the automatic copy {copy}", path),
        replacing(copy, part),
        closing(_connect(path, BRIEF_WAIT)) as source,
        closing(_connect(part, 0)) as target,
    ):
        source.execute("VACUUM INTO ?", [str(part.absolute())])
        # Waiting commands hold names, that of a /forget too, and would be answered again after a restore.
        target.executescript("PRAGMA journal_mode = OFF; DELETE FROM inbox WHERE event IS NOT NULL; VACUUM")


def is_database(path: Path) -> bool:
    """Whether a file's header says that it is a database of Knightbot's, or a copy of one."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(72)[68:] == APPLICATION_ID.to_bytes(4)
    return False


def is_in_use(path: Path) -> bool:
    """Whether a bot has run on this database, or keeps a file of this name beside one."""
    stem, _, ending = str(path).rpartition("-")
    is_companion = ending.lower() in ("copy", "journal", "lock", "wal", "shm") and is_database(Path(stem))
    return is_companion or os.path.exists(f"{path}-lock")  # noqa: PTH110


def back_up(path: Path, copy: Path) -> None:
    """Writes a consistent copy, even while the bot runs. An older copy is replaced only by a whole new one."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}. Run this in the bot's folder, or set KNIGHTBOT_DATABASE.")
    if is_in_use(copy) or (copy.exists() and copy.samefile(path)):
        raise StorageError(f"{copy} is one of a bot's own files. Give the backup another name.")
    with _explained(f"Cannot write the backup {copy}"):
        if copy.exists() and not (copy.is_file() and (is_database(copy) or not copy.stat().st_size)):
            raise StorageError(f"{copy} is not an earlier backup, so it is left alone. Give the backup another name.")
        copy.parent.mkdir(parents=True, exist_ok=True)
    inspect(path)
    part = copy.parent / f"{copy.name}.{os.getpid()}.part"
    with (
        _explained(f"Cannot write the backup {copy}"),
        replacing(copy, part),
        closing(sqlite3.connect(path)) as source,
        closing(sqlite3.connect(part)) as target,
    ):
        source.backup(target)


@contextmanager
def replacing(file: Path, part: Path, mode: int = 0o600) -> Iterator[Path]:
    """Makes `part` an empty file for the block to write. It takes the place of `file` only if the block succeeds."""
    part.unlink(missing_ok=True)
    part.touch(mode)
    try:
        yield part
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


def _connect(path: Path, wait: float) -> sqlite3.Connection:
    """Opens a connection to a file that exists. It never creates one."""
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"
    return sqlite3.connect(uri, timeout=wait, isolation_level=None, check_same_thread=False, uri=True)


def _identity(path: Path) -> tuple[int, int] | None:
    """The file's device and inode, which change when it is replaced. None if it cannot be found."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


@contextmanager
def _explained(what: str, database: Path | None = None) -> Iterator[None]:
    """Turns an error from SQLite or the system into a StorageError whose text begins with `what`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if database and _code(error) == sqlite3.SQLITE_BUSY:
            raise BusyError(database) from error
        raise StorageError(f"{what}: {getattr(error, 'strerror', error)}.") from error
