"""Short-lived notes: half-finished taps, and what a message has already done.

A message can be handled twice, after a crash or an edit. A feature that changes something notes what it started
from, under the message's key and in the same transaction, and so does the same thing again and not a second thing.
"""

import json
from typing import Any

from bot.storage.tables import Table


class Memos(Table):
    def get(self, key: str) -> Any:
        row = self.database.row("SELECT value FROM memos WHERE key = ?", key)
        return json.loads(row[0]) if row else None

    def put(self, key: str, person: int, value: object) -> None:
        self.database.run("REPLACE INTO memos VALUES (?, ?, ?, ?)", key, person, json.dumps(value), self.now())
