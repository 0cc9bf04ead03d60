"""Only one running bot may use a database, or both would answer the events that wait in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.storage.database import StorageError


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Holds a lock on an empty file beside it. SQLite's locks work on every system, and end with the process."""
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
