"""What the classes that each look after a table share."""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass

from bot.storage.database import Database

DAY = 24 * 60 * 60
YEAR = 366 * DAY


@dataclass(frozen=True)
class Table:
    database: Database
    now: Callable[[], int]


def hashed(text: str) -> str:
    """Sixteen characters that stand for the text and do not show it."""
    return urlsafe_b64encode(hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()).decode()
