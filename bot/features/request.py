"""What a feature is given to answer with: who asks, in what language, and the means to reply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from bot.core import buttons
from bot.core.buttons import Press, StaleButtonError, Verb
from bot.core.events import Action, Chat, Person, Pressed
from bot.core.replies import Button, Content, Edit, Keyboard, Replies, Send
from bot.domain.codes import decode, encode
from bot.reading import Form, Question
from bot.storage import Store
from bot.wording import Words, plain
from renderer import Scene, Theme
from solver import Route


class Lookups(Protocol):
    """What a feature may ask of Telegram. The calls block."""

    @property
    def username(self) -> str: ...

    def admins(self, group: int) -> set[int]: ...

    def download(self, file_id: str, limit: int) -> bytes | None:
        """None if the file has more bytes than the limit."""


class RefusalError(Exception):
    """Ends an answer early. Its text is the reply."""


@dataclass(frozen=True)
class Asks:
    """How to answer a command whose words are a question about a board."""

    form: Form
    squares: int
    """The fewest that it needs."""
    answer: "Callable[[Request, Question], Replies]"


@dataclass(frozen=True)
class Command:
    name: str
    answer: "Asks | Callable[[Request, str], Replies]"
    example: str
    page: str | None
    """The page of /help that lists it."""
    aliases: tuple[str, ...] = ()
    for_groups_only: bool = False


@dataclass(frozen=True)
class Request:
    event: Action
    words: Words
    theme: Theme
    store: Store
    telegram: Lookups
    commands: Mapping[str, Command]

    @property
    def chat(self) -> Chat:
        return self.event.chat

    @property
    def sender(self) -> Person:
        return self.event.sender

    @property
    def origin(self) -> str:
        """The same when this event is handled again, or its message is edited. The key of its memo."""
        if isinstance(self.event, Pressed):
            return f"press/{self.event.query_id}"
        return message_origin(self.chat, self.event.message_id)

    @property
    def quoted(self) -> int | None:
        """In a group, each message quotes the one that it answers."""
        return self.event.message_id if self.chat.is_group else None

    def asks(self, name: str) -> Asks:
        """Raises StaleButtonError unless this command takes a question, as only a forged button could claim."""
        command = self.commands.get(name)
        if command is None or not isinstance(command.answer, Asks):
            raise StaleButtonError
        return command.answer

    def example(self, name: str) -> str:
        return self.words("problem.example", example=f"/{name} {self.commands[name].example}".strip())

    def is_admin(self, chat: Chat) -> bool:
        """Asks Telegram each time. Everyone is the admin of their own private chat."""
        return self.sender.id == chat.id or (chat.is_group and self.sender.id in self.telegram.admins(chat.id))

    def require_admin(self) -> None:
        if not self.is_admin(self.chat):
            raise self.refusal("problem.admins-only")

    def refusal(self, key: str, **values: object) -> RefusalError:
        return RefusalError(self.words(key, **values))

    def content(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Content:
        return Content(text, keyboard, scene, self.theme)

    def send(self, *contents: Content) -> Replies:
        return [Send(self.chat, content, self.quoted) for content in contents]

    def say(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Replies:
        return self.send(self.content(text, keyboard, scene))

    def redraw(self, content: Content) -> Replies:
        """Changes the message whose button was pressed."""
        return [Edit(self.chat, self.event.message_id, content)]

    def button(self, key: str, verb: Verb, *fields: str | int, **values: object) -> Button:
        return Button(plain(self.words(key, **values)), buttons.pack(verb, *fields))

    def link(self, key: str, payload: str) -> Button:
        return start_link(self.words, self.telegram, key, payload)

    def carried(self, question: Question, route: Route = ()) -> str:
        """A button's last field: the question itself if it leaves room for the others, or else its stored key."""
        code = encode(question, route)
        return code if len(code) <= _ROOM_FOR_A_QUESTION else f"#{self.store.questions.put(code)}"

    def unload(self, press: Press, *, squares: range) -> tuple[Question, Route]:
        """The question that a button carries. Raises StaleButtonError unless it has this many squares."""
        field = press.fields[-1] if press.fields else ""
        code = self.store.questions.get(field[1:]) if field.startswith("#") else field
        try:
            question, route = decode(code or "")
        except ValueError:
            raise StaleButtonError from None
        if len(question.squares) not in squares:
            raise StaleButtonError
        return question, route


_ROOM_FOR_A_QUESTION = buttons.MAX_BYTES - len(buttons.pack(Verb.PICK, "search", 63, ""))


def message_origin(chat: Chat, message_id: int | None) -> str:
    return f"message/{chat.id}/{message_id}"


def start_link(words: Words, telegram: Lookups, key: str, payload: str) -> Button:
    """A button that opens the private chat and sends `/start payload`."""
    return Button(plain(words(key)), url=f"https://t.me/{telegram.username}?start={payload}")
