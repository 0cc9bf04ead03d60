"""What each chat has chosen: its settings, and its schedule of puzzles."""

import secrets
from dataclasses import dataclass, replace
from datetime import time
from typing import Any, Literal

from bot.domain.people import Chat
from bot.domain.puzzles import Selection
from bot.domain.timetable import Days
from bot.storage.database import Table
from renderer import Theme


@dataclass(frozen=True)
class Choices:
    """A chat's settings."""

    language: str | None = None
    """The chat's language, or empty to answer each sender in their own. None if it was never chosen."""
    theme: Theme = Theme.LIGHT
    zone: str | None = None
    is_greeted: bool = False
    title: str = ""
    """A group's name, as Telegram last gave it. Empty if it was never asked."""
    topic: int | None = None
    """Where a group last had /homework or a set."""
    has_games: bool = True
    """Whether a group's members may race and duel in it."""

    @property
    def zone_or_utc(self) -> str:
        return self.zone or "UTC"


class Chats(Table):
    def choices(self, chat: int) -> Choices:
        columns = "language, theme, zone, greeted, title, topic, games"
        if not (row := self.database.row(f"SELECT {columns} FROM chats WHERE id = ?", chat)):
            return Choices()
        language, theme, zone, greeted, title, topic, games = row
        return Choices(language, Theme(theme or Theme.LIGHT), zone, bool(greeted), title, topic, bool(games))

    def choose(
        self,
        chat: int,
        setting: Literal["language", "theme", "zone", "greeted", "title", "topic", "games"],
        value: str | int | None,
    ) -> None:
        self.database.run(
            f"INSERT INTO chats (id, {setting}) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET {setting} = ?2",
            *(chat, value),
        )

    def key_of(self, group: int) -> str:
        """The random word that names the group in a start link. It is made when it is first asked for."""
        (key,) = self.database.row(
            "INSERT INTO chats (id, key) VALUES (?1, ?2) "
            "ON CONFLICT (id) DO UPDATE SET key = coalesce(key, ?2) RETURNING key",
            *(group, secrets.token_hex(12)),
        )
        return str(key)

    def with_key(self, key: str) -> int | None:
        row = self.database.row("SELECT id FROM chats WHERE key = ?", key)
        return int(row[0]) if row else None


@dataclass(frozen=True)
class Schedule:
    """When a group gets its regular puzzles, which ones, and how the last posts went."""

    chat: Chat
    language: str
    days: Days
    time: time
    selection: Selection
    due: int | None = None
    """When the next post is due. None while the schedule is paused, or waiting for the group's time zone."""
    puzzle: int | None = None
    """The id of the first puzzle in the set that was posted last."""
    untried: int = 0
    """How many posts in a row nobody has tried."""
    trouble: str = ""
    """Why its last puzzle could not be posted."""

    @property
    def needs_zone(self) -> bool:
        return self.due is None and not self.untried


class Schedules(Table):
    def get(self, chat: int) -> Schedule | None:
        row = self.database.row(f"SELECT {_COLUMNS} FROM schedules WHERE chat = ?", chat)
        return _schedule(row) if row else None

    def due(self) -> list[Schedule]:
        """The schedules whose next post is due now."""
        rows = self.database.run(f"SELECT {_COLUMNS} FROM schedules WHERE due <= ?", self.now())
        return list(map(_schedule, rows))

    def save(self, schedule: Schedule) -> None:
        self.database.run(
            f"REPLACE INTO schedules ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(schedule.chat.id, schedule.chat.topic, schedule.language),
            *("".join(map(str, schedule.days)), f"{schedule.time:%H:%M}"),
            *(schedule.selection.count, schedule.selection.level_name, schedule.selection.topic),
            *(schedule.due, schedule.puzzle, schedule.untried, schedule.trouble),
        )

    def remove(self, chat: int) -> None:
        self.database.run("DELETE FROM schedules WHERE chat = ?", chat)


_COLUMNS = "chat, topic, language, days, time, count, level, kind, due, puzzle, untried, trouble"


def _schedule(row: Any) -> Schedule:
    chat, topic, language, days, clock, count, level, kind, *progress = row
    selection = replace(Selection.named(count, level), topic=kind)
    plan = (tuple(map(int, days)), time.fromisoformat(clock), selection)
    return Schedule(Chat(chat, topic), language, *plan, *progress)
