"""The puzzles that have been set."""

import secrets
from dataclasses import dataclass
from typing import Any

from bot.core.events import Chat
from bot.domain.codes import decode, encode
from bot.domain.puzzles import Task
from bot.reading import Level, Question
from bot.storage.tables import Table


@dataclass(frozen=True)
class Puzzle:
    id: int
    key: str
    """Unguessable: whoever has it may take part."""
    chat: Chat
    language: str
    task: Task
    post: int | None
    is_revealed: bool


class Puzzles(Table):
    def add(self, chat: Chat, language: str, task: Task) -> Puzzle:
        position = encode(Question(task.board, (task.start, *task.goals)))
        return _puzzle(
            self.database.row(
                "INSERT INTO puzzles (key, chat, topic, language, position, has_stars, level, created) "
                f"VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING {_COLUMNS}",
                *(secrets.token_hex(12), chat.id, chat.topic, language, position, task.has_stars, task.level),
                self.now(),
            )
        )

    def with_id(self, puzzle_id: int | None) -> Puzzle | None:
        return self._last("id = ?", puzzle_id)

    def with_key(self, key: str) -> Puzzle | None:
        return self._last("key = ?", key)

    def latest_open(self, chat: Chat) -> Puzzle | None:
        """One in this topic, if there is any."""
        in_topic = self._last("chat = ? AND revealed = 0 AND topic IS ?", chat.id, chat.topic)
        return in_topic or self._last("chat = ? AND revealed = 0", chat.id)

    def open_in(self, group: int) -> list[Puzzle]:
        return self._all("chat = ? AND revealed = 0", group)

    def opened_by(self, person: int) -> list[Puzzle]:
        """The open group puzzles whose link this person has followed."""
        return self._all("id IN (SELECT puzzle FROM results WHERE person = ? AND chat < 0) AND revealed = 0", person)

    def set_post(self, puzzle: Puzzle, message_id: int) -> None:
        self.database.run("UPDATE puzzles SET post = ? WHERE id = ?", message_id, puzzle.id)

    def reveal(self, puzzle: Puzzle) -> None:
        self.database.run("UPDATE puzzles SET revealed = 1 WHERE id = ?", puzzle.id)
        self.database.run("DELETE FROM focus WHERE kind = 'puzzle' AND id = ?", puzzle.id)

    def _last(self, condition: str, *values: object) -> Puzzle | None:
        return next(iter(self._all(f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)

    def _all(self, condition: str, *values: object) -> list[Puzzle]:
        return [_puzzle(row) for row in self.database.run(f"SELECT {_COLUMNS} FROM puzzles WHERE {condition}", *values)]


_COLUMNS = "id, key, chat, topic, language, position, has_stars, level, post, revealed"


def _puzzle(row: Any) -> Puzzle:
    puzzle_id, key, chat, topic, language, position, has_stars, level, post, revealed = row
    question, _ = decode(position)
    task = Task(question.board, question.squares[0], question.squares[1:], bool(has_stars), level and Level(level))
    return Puzzle(puzzle_id, key, Chat(chat, topic), language, task, post, bool(revealed))
