"""The puzzles that have been set, how each person is getting on with them, and the scores that follow."""

import json
import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.domain.codes import decode, encode
from bot.domain.people import Chat, Person
from bot.domain.questions import Level, Question
from bot.domain.tasks import Aim, Progress, Task
from bot.storage.database import Table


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

    @property
    def link(self) -> str:
        return f"p_{self.key}"


class Puzzles(Table):
    def add(self, chat: Chat, language: str, task: Task) -> Puzzle:
        position = encode(Question(task.board, (task.start, *task.goals)))
        return _puzzle(
            self.database.row(
                "INSERT INTO puzzles (key, chat, topic, language, position, has_stars, level, created) "
                f"VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING {_COLUMNS}",
                *(secrets.token_hex(12), chat.id, chat.topic, language, position, task.aim is Aim.STARS, task.level),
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

    def latest_in(self, chat: int, count: int) -> list[Puzzle]:
        return self._all("chat = ? ORDER BY id DESC LIMIT ?", chat, count)

    def opened_by(self, person: int) -> list[Puzzle]:
        """The open group puzzles whose link this person has followed."""
        return self._all("id IN (SELECT puzzle FROM results WHERE person = ? AND chat < 0) AND revealed = 0", person)

    def solved_by(self, person: int) -> list[Puzzle]:
        """The group puzzles, open or closed, whose posts count this person."""
        return self._all("id IN (SELECT puzzle FROM results WHERE person = ? AND chat < 0 AND solved NOT NULL)", person)

    def set_post(self, puzzle_id: int, message_id: int) -> None:
        self.database.run("UPDATE puzzles SET post = ? WHERE id = ?", message_id, puzzle_id)

    def remove(self, puzzle_id: int) -> None:
        self.database.run("DELETE FROM puzzles WHERE id = ?", puzzle_id)

    def reveal(self, puzzle: Puzzle) -> None:
        self.database.run("UPDATE puzzles SET revealed = 1 WHERE id = ?", puzzle.id)

    def _last(self, condition: str, *values: object) -> Puzzle | None:
        return next(iter(self._all(f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)

    def _all(self, condition: str, *values: object) -> list[Puzzle]:
        return [_puzzle(row) for row in self.database.run(f"SELECT {_COLUMNS} FROM puzzles WHERE {condition}", *values)]


_COLUMNS = "id, key, chat, topic, language, position, has_stars, level, post, revealed"


def _puzzle(row: Any) -> Puzzle:
    puzzle_id, key, chat, topic, language, position, has_stars, level, post, revealed = row
    question, _ = decode(position)
    aim = Aim.STARS if has_stars else Aim.TARGET
    task = Task(question.board, question.squares[0], question.squares[1:], aim, level and Level(level))
    return Puzzle(puzzle_id, key, Chat(chat, topic), language, task, post, bool(revealed))


class Result(NamedTuple):
    name: str
    progress: Progress


class Score(NamedTuple):
    name: str
    this_month: int
    in_all: int


class Results(Table):
    def begin(self, puzzle: Puzzle, person: Person) -> None:
        """Does nothing but refresh the name if they have begun already."""
        self.database.run("REPLACE INTO people VALUES (?, ?)", person.id, person.name)
        self.database.run(
            "INSERT OR IGNORE INTO results (puzzle, person, chat, route) VALUES (?, ?, ?, ?)",
            *(puzzle.id, person.id, puzzle.chat.id, json.dumps([puzzle.task.start])),
        )

    def of(self, puzzle: Puzzle, person: int) -> Progress | None:
        row = self.database.row(f"{_RESULTS} AND person = ?", puzzle.id, person)
        return row and _result(puzzle, row).progress

    def all_of(self, puzzle: Puzzle) -> list[Result]:
        """By name, since speed earns nothing."""
        results = (_result(puzzle, row) for row in self.database.run(_RESULTS, puzzle.id))
        return sorted(results, key=lambda result: result.name.casefold())

    def save(self, puzzle_id: int, person: int, progress: Progress) -> None:
        self.database.run(
            "UPDATE results SET route = ?, attempts = ?, hint_kinds = ?, mistake = ?, solved = ? "
            "WHERE puzzle = ? AND person = ?",
            *(json.dumps(progress.route), progress.attempts, " ".join(progress.hints), progress.mistake),
            *(self.now() if progress.is_solved else None, puzzle_id, person),
        )

    def count_solved(self, person: int) -> int:
        """In groups and in practice."""
        return int(self.database.row("SELECT count(solved) FROM results WHERE person = ?", person)[0])

    def scores(self, group: int, month_start: int) -> list[Score]:
        rows = self.database.run(
            "SELECT name, this_month, in_all FROM people JOIN ("
            "  SELECT person, sum(solved >= ?) AS this_month, count(*) AS in_all FROM results"
            "  WHERE chat = ? AND solved IS NOT NULL GROUP BY person"
            ") ON person = people.id",
            *(month_start, group),
        )
        return [Score(*row) for row in rows]


_RESULTS = (
    "SELECT name, route, attempts, hint_kinds, mistake, solved FROM results JOIN people ON people.id = person "
    "WHERE puzzle = ?"
)


def _result(puzzle: Puzzle, row: Any) -> Result:
    name, route, attempts, hints, mistake, solved = row
    route, hints, is_solved = tuple(json.loads(route)), tuple(hints.split()), solved is not None
    return Result(name, Progress(puzzle.task, route, attempts, hints, mistake, is_solved, puzzle.is_revealed))
