"""Posts that end by themselves, which races and duels are, and the route of each racer."""

import json
from dataclasses import dataclass, replace
from typing import Any

from bot.domain.people import Chat, Person
from bot.storage import limits
from bot.storage.database import Table
from solver import Route

ON_ITS_WAY = 0
LEFT_BEHIND = -1
"""Stands for the message of a running post whose group has just become a supergroup."""
_NAMES = "? IN (SELECT json_extract(value, '$[0]') FROM json_each(people))"


@dataclass(frozen=True)
class Post:
    kind: str
    chat: Chat
    language: str
    state: dict[str, Any]
    """What its kind keeps, as JSON."""
    people: tuple[Person, ...] = ()
    """Those whom it names. It is erased with any of them."""
    message: int | None = ON_ITS_WAY
    """None if Telegram never said which it is."""
    due: int | None = None
    """When it ends by itself. None once it has ended."""
    changed: int = 0
    id: int = 0


class Posts(Table):
    def save(self, post: Post) -> Post:
        """Stores a post. A new one gets its id, and may displace the chat's oldest that has ended."""
        if not post.id:
            self.database.run(
                "DELETE FROM posts WHERE serial IN (SELECT serial FROM posts WHERE chat = ? AND kind = ? "
                "AND due IS NULL ORDER BY changed DESC, id DESC LIMIT -1 OFFSET ?)",
                *(post.chat.id, post.kind, limits.POSTS - 1),
            )
            (serial,) = self.database.row(
                "INSERT INTO posts (kind, chat, topic, language) VALUES (?, ?, ?, ?) RETURNING serial",
                *(post.kind, post.chat.id, post.chat.topic, post.language),
            )
            self.database.run("UPDATE posts SET id = serial WHERE serial = ?", serial)
            post = replace(post, id=serial)
        people = json.dumps([(person.id, person.name) for person in post.people], ensure_ascii=False)
        self.database.run(
            "UPDATE posts SET state = ?, people = ?, message = ?, due = ?, changed = ? WHERE kind = ? AND id = ?",
            *(json.dumps(post.state), people, post.message, post.due, post.changed, post.kind, post.id),
        )
        return post

    def remove(self, post: Post) -> None:
        self.database.run("DELETE FROM posts WHERE kind = ? AND id = ?", post.kind, post.id)

    def forget(self, person: int) -> None:
        self.database.run("DELETE FROM racers WHERE person = ?", person)
        self.database.run(f"DELETE FROM posts WHERE {_NAMES}", person)

    def move(self, old: int, new: int) -> None:
        """Gives a group's posts to the supergroup that it became, where their messages cannot be edited."""
        self.database.run(
            "UPDATE posts SET chat = ?1, message = iif(message = ?3, ?3, iif(due, ?4, NULL)) WHERE chat = ?2",
            *(new, old, ON_ITS_WAY, LEFT_BEHIND),
        )

    def get(self, kind: str, number: int) -> Post | None:
        return next(iter(self._where("kind = ? AND id = ?", kind, number)), None)

    def latest(self, kind: str, chat: Chat) -> Post | None:
        """The newest of its kind in this chat or topic. In a group, no other there can be running."""
        newest = "kind = ? AND chat = ? AND topic IS ? ORDER BY id DESC LIMIT 1"
        return next(iter(self._where(newest, kind, chat.id, chat.topic)), None)

    def running_in(self, chat: int) -> list[Post]:
        """Those that have not ended, in any of the chat's topics."""
        return self._where("chat = ? AND due NOT NULL", chat)

    def running_with(self, person: int) -> list[Post]:
        return self._where(f"due NOT NULL AND {_NAMES}", person)

    def overdue(self) -> list[Post]:
        """Those whose time is up, unless they are still being sent."""
        return self._where("due < ? AND message IS NOT ?", self.now(), ON_ITS_WAY)

    def rounds(self, race: Post) -> list[Post]:
        """The races that share a tally with this one, oldest first."""
        shared = "chat = ? AND kind = ? AND coalesce(json_extract(state, '$.first'), id) = ? ORDER BY id"
        return self._where(shared, race.chat.id, race.kind, race.state["first"] or race.id)

    def route(self, race: Post, person: int) -> Route:
        """A racer's route so far, which is empty until they move."""
        row = self.database.row("SELECT route FROM racers WHERE race = ? AND person = ?", race.id, person)
        return tuple(json.loads(row[0])) if row else ()

    def set_route(self, race: Post, person: int, route: Route) -> None:
        self.database.run("REPLACE INTO racers VALUES (?, ?, ?)", race.id, person, json.dumps(route))

    def erase_routes(self, race: Post) -> None:
        self.database.run("DELETE FROM racers WHERE race = ?", race.id)

    def _where(self, condition: str, *values: object) -> list[Post]:
        columns = "kind, chat, topic, language, state, people, message, due, changed, id"
        return list(map(_post, self.database.run(f"SELECT {columns} FROM posts WHERE {condition}", *values)))


def _post(row: Any) -> Post:
    kind, chat, topic, language, state, people, *rest = row
    named = tuple(Person(*each) for each in json.loads(people))
    return Post(kind, Chat(chat, topic), language, json.loads(state), named, *rest)
