"""What a feature is given to answer with: who asks, in what language, and the means to read, work and reply.

A feature runs in one transaction, and never waits. When it needs something slow it is stopped and undone, and is run
again once that is known.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, TypeVarTuple

from bot.core.buttons import MAX_BYTES, Button, Keyboard, Press, StaleButtonError, in_rows, keyboard, pack
from bot.core.events import Action, Pressed
from bot.core.feature import Features, Rules, Spoils
from bot.core.needs import INSTANT, Admins, EarlierClosings, Job, Need, NeedError
from bot.core.replies import Content, Edit, Replies, Send
from bot.domain.codes import decode
from bot.domain.marking import is_meant_as_tour
from bot.domain.people import Chat, Person
from bot.domain.puzzles import gives_away
from bot.domain.questions import Question
from bot.storage import StorageError, Store
from bot.storage.puzzles import Puzzle
from bot.wording import LANGUAGES, Words, lines, plain
from renderer import Scene, Theme
from solver import Board, Route, Square

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class RefusalError(Exception):
    """Ends an answer, and undoes what it changed. Its text is the reply."""

    def __init__(self, text: str, keyboard: Keyboard = ()) -> None:
        self.text, self.keyboard = text, keyboard


@dataclass(frozen=True)
class Context:
    """What there is even when nobody asks."""

    store: Store
    features: Features
    username: str
    known: dict[Need, Any] = field(default_factory=dict, kw_only=True)
    can_save: bool = field(default=True, kw_only=True)
    """False after the database has failed: an answer that can do without it does."""

    def fetch(self, need: Need) -> Any:
        if need not in self.known:
            raise NeedError(need)
        if isinstance(self.known[need], Exception):
            raise self.known[need]
        return self.known[need]

    def note_admins(self, group: int) -> None:
        """Remembers who they are, so that they are left out of scores that nobody asked for, as a post's are."""
        admins = self.fetch(Admins(group))
        if admins and self.can_save:
            self.store.members.set_admins(group, admins)

    def link(self, label: str, payload: str) -> Button:
        """A button that opens the private chat and sends `/start payload`."""
        return Button(plain(label), url=f"https://t.me/{self.username}?start={payload}")

    def announce(self, event: object) -> Replies:
        """Tells every feature that listens for such an event."""
        listeners = [feature.hears.get(type(event)) for feature in self.features.all]
        return [reply for hear in listeners if hear for reply in hear(self, event)]


@dataclass(frozen=True)
class Request(Context):
    event: Action
    words: Words
    theme: Theme
    rules: Rules = Rules()  # noqa: RUF009 - frozen

    @property
    def chat(self) -> Chat:
        return self.event.chat

    @property
    def sender(self) -> Person:
        return self.event.sender

    @property
    def quoted(self) -> int | None:
        """In a group, each message quotes the one that it answers."""
        return self.event.message_id if self.chat.is_group else None

    def compute(self, seconds: float, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The result of a pure function that takes about so long."""
        result: T = work(*arguments) if seconds < INSTANT else self.fetch(Job(seconds, work, arguments))
        return result

    def is_admin(self, chat: Chat) -> bool:
        """Asks Telegram for each event. Everyone is the admin of their own private chat."""
        return self.sender.id == chat.id or (chat.is_group and self.sender.id in self.fetch(Admins(chat.id)))

    def under(self, rules: Rules) -> "Request":
        """The request, bound by a declaration. Raises RefusalError if that turns it away."""
        if rules.for_groups and not self.chat.is_group:
            raise self.refusal("problem.groups-only")
        if rules.for_admins and not self.is_admin(self.chat):
            advice = self.words(rules.typed_instead or "problem.ask-an-admin")
            raise RefusalError(f"{self.words('problem.admins-only')} {advice}")
        return replace(self, rules=rules)

    def guarded(self, question: Question) -> Question:
        """Raises RefusalError if answering it, in the declared way, would give an open puzzle away."""
        spoils = self.rules.spoils
        if spoils is Spoils.VERDICT and self.chat.is_group and self._guarded_puzzles():
            raise self.not_in_the_group(self.store.puzzles.latest_open(self.chat))
        if spoils and not (spoils is Spoils.VERDICT and is_meant_as_tour(question)):
            self.guard(question.board, question.squares, shows_all_routes=spoils is Spoils.EVERY_ROUTE)
        return question

    def guard(self, board: Board, squares: Iterable[Square], *, shows_all_routes: bool = False) -> None:
        for puzzle in self._guarded_puzzles():
            if gives_away(puzzle.task, board, squares, shows_all_routes=shows_all_routes):
                self.fetch(EarlierClosings())
                raise self.refusal("puzzle.no-spoilers")

    def _guarded_puzzles(self) -> list[Puzzle]:
        puzzles, chat = self.store.puzzles, self.chat
        with suppress(StorageError):  # Routes are answered even with no database.
            return puzzles.open_in(chat.id) if chat.is_group else puzzles.opened_by(chat.id)
        return []

    def not_in_the_group(self, puzzle: Puzzle | None) -> RefusalError:
        solve = [self.link(self.words("button.solve"), puzzle.link)] if puzzle else []
        return RefusalError(self.words("check.not-here"), keyboard(solve))

    def refusal(self, key: str, **values: object) -> RefusalError:
        return RefusalError(self.words(key, **values))

    def example(self, name: str) -> str:
        return self.words("problem.example", example=f"/{name} {self.features.commands[name].example}".strip())

    def content(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Content:
        return Content(text, keyboard, scene, self.theme)

    def send(self, *contents: Content) -> Replies:
        """In a group, the answer to a tap has no message of its asker's to quote, so it names them."""
        if contents and self.chat.is_group and isinstance(self.event, Pressed):
            signed = lines(contents[0].text, self.words("picker.asked-by", name=self.sender.name))
            contents = (replace(contents[0], text=signed), *contents[1:])
        return [Send(self.chat, content, self.quoted) for content in contents]

    def say(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Replies:
        return self.send(self.content(text, keyboard, scene))

    def redraw(self, content: Content) -> Replies:
        """Changes the message whose button was pressed. If the button's word was typed, it sends a new one."""
        return (
            [Edit(self.chat, self.event.message_id, content)] if isinstance(self.event, Pressed) else self.send(content)
        )

    def way_in(self, key: str, payload: str, *, is_main: bool = False, **values: object) -> Button:
        """A button that follows a start link. From a group it leads to the private chat."""
        if self.chat.is_group:
            return replace(self.link(self.words(key, **values), payload), is_main=is_main)
        return self.button(key, pack("go", payload), is_main=is_main, **values)

    def offers(self) -> Keyboard:
        """The ways in, from each feature."""
        rows = [offers(self) for feature in self.features.all if (offers := feature.offers)]
        singles = [row[0] for row in rows if len(row) == 1 and not row[0].is_main]
        first = [row for row in rows if row and row[0].is_main]
        return keyboard(*first, *in_rows(singles, 3), *(row for row in rows if len(row) > 1))

    def languages(self) -> list[Button]:
        """The choice of them, for someone whose Telegram is in none of ours."""
        is_unsure = self.sender.is_language_guessed and not self.store.chats.choices(self.chat.id).language
        languages = LANGUAGES if is_unsure and not self.chat.is_group else ()
        return [Button(Words(code)("settings.language"), pack("speak", code)) for code in languages]

    def button(self, key: str, data: str, *, is_main: bool = False, **values: object) -> Button:
        return Button(plain(self.words(key, **values)), data, is_main=is_main)

    def carrying(self, code: str, verb: str, *fields: str | int) -> str:
        """A button's data with a question last: its code if there is room, or else its stored key."""
        if len(data := pack(verb, *fields, code)) <= MAX_BYTES:
            return data
        if not self.can_save:
            raise StorageError("There is no room for a question on its button.")
        return pack(verb, *fields, f"#{self.store.questions.put(code)}")

    def unload(self, press: Press, *, squares: range) -> tuple[Question, Route]:
        """The question that a button carries. Raises StaleButtonError unless it has this many squares."""
        last = press.fields[-1] if press.fields else ""
        code = self.store.questions.get(last[1:]) if last.startswith("#") else last
        try:
            question, route = decode(code or "")
        except ValueError:
            raise StaleButtonError from None
        if len(question.squares) not in squares:
            raise StaleButtonError
        return question if question.lacks_start else self.guarded(question), route
