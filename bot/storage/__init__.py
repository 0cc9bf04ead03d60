"""Everything that outlives a restart, in one SQLite file."""

from bot.storage.database import StorageError
from bot.storage.store import Store

__all__ = ["StorageError", "Store"]
