"""What each chat has chosen."""

from dataclasses import dataclass
from typing import Literal

from bot.storage.tables import Table
from renderer import Theme


@dataclass(frozen=True)
class Choices:
    language: str | None = None
    """None: each sender's own."""
    theme: Theme = Theme.LIGHT
    zone: str | None = None


class Chats(Table):
    def choices(self, chat: int) -> Choices:
        row = self.database.row("SELECT language, theme, zone FROM chats WHERE id = ?", chat)
        return Choices(row[0], Theme(row[1] or Theme.LIGHT), row[2]) if row else Choices()

    def choose(self, chat: int, setting: Literal["language", "theme", "zone"], value: str | None) -> None:
        self.database.run(
            f"INSERT INTO chats (id, {setting}) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET {setting} = ?2",
            *(chat, value),
        )
