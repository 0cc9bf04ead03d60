"""What a feature is given to answer with: who asks, in what language, and the means to read, work and reply.

A feature never waits. Asking for something slow raises NeedError, which rolls back the feature's transaction. Once the
result has been fetched, the feature runs again from the top, and this time gets it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, TypeVarTuple

from bot.core.buttons import Button, Keyboard
from bot.core.events import Action, Pressed
from bot.core.feature import Features
from bot.core.needs import INSTANT, Admins, Job, Need, NeedError
from bot.core.payloads import Link, Payload, pack, pack_link
from bot.core.replies import Content, Edit, Replies, Send, Toast
from bot.domain.people import Chat, Person
from bot.storage import Store
from bot.storage.conversations import Effect
from bot.wording import Words, lines, plain
from renderer import Scene, Theme

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_JOBS = 50
"""For one event. A feature that asks for more is passing `compute` something new on each run, and would never end."""


class RefusalError(Exception):
    """Ends an answer, and undoes what it changed. Its text is the reply."""

    def __init__(self, text: str, keyboard: Keyboard = ()) -> None:
        self.text, self.keyboard = text, keyboard


@dataclass(frozen=True)
class Context:
    """The store and the features: all that a timed job needs, since it has no sender."""

    store: Store
    features: Features
    username: str
    known: dict[Need, Any] = field(default_factory=dict, kw_only=True)
    """What has been fetched for this event so far."""

    def fetch(self, need: Need) -> Any:
        """Returns something slow if it is known. Otherwise stops the feature, to be run again when it is."""
        if need not in self.known:
            raise NeedError(need)
        if isinstance(self.known[need], Exception):
            raise self.known[need]
        return self.known[need]

    def compute(self, seconds: float, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Calls a pure function that takes about so long: at once if it is quick, or else in a worker process."""
        if seconds < INSTANT:
            return work(*arguments)
        job = Job(seconds, work, arguments)
        if job not in self.known and sum(isinstance(need, Job) for need in self.known) >= MOST_JOBS:
            raise RuntimeError(f"The arguments of {work!r} change from run to run. They must be the same each time.")
        result: T = self.fetch(job)
        return result

    def words_for(self, chat: Chat, fallback: str) -> Words:
        """The sentences for a post: in the language that its chat has chosen, or else in that of whoever made it."""
        return Words(self.store.chats.choices(chat.id).language or fallback)

    def link(self, label: str, link: Link, *, prefix: str = "") -> Button:
        """A button that opens the private chat and follows a start link there."""
        return Button(plain(label), url=f"https://t.me/{self.username}?start={prefix}{pack_link(link)}")


@dataclass(frozen=True)
class Request(Context):
    """A context with a person's action, and the language and theme to answer it in."""

    event: Action
    words: Words
    """The translator: `words(key)` gives the bot's sentence with that key, in the language of the answer."""
    theme: Theme

    @property
    def chat(self) -> Chat:
        return self.event.chat

    @property
    def sender(self) -> Person:
        return self.event.sender

    @property
    def quoted(self) -> int | None:
        """The message that a reply should quote: in a group the one that it answers, and in private none."""
        return self.event.message_id if self.chat.is_group else None

    @property
    def is_host(self) -> bool:
        """Whether this is the host, in their private chat."""
        host = self.store.host.person()
        return host is not None and host.id == self.sender.id == self.chat.id

    def is_admin(self, chat: Chat) -> bool:
        """Whether the sender is an admin there now, by Telegram's word. Everyone is one in their own private chat."""
        return self.sender.id == chat.id or (chat.is_group and self.sender.id in self.fetch(Admins(chat.id)))

    def refusal(self, key: str, **values: object) -> RefusalError:
        """An error to raise, with this sentence as its reply."""
        return RefusalError(self.words(key, **values))

    def toast(self, key: str, **values: object) -> Toast:
        """A toast with this sentence."""
        return Toast(plain(self.words(key, **values)))

    def effect(self) -> Effect | None:
        """What this message did before it was edited, if that was noted."""
        return self.store.conversations.effect(self.chat.id, self.event.message_id)

    def set_effect(self, effect: Effect) -> None:
        """Notes what this message did, for when it is edited."""
        self.store.conversations.set_effect(self.chat.id, self.event.message_id, self.sender.id, effect)

    def content(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Content:
        """A message in this chat's theme."""
        return Content(text, keyboard, scene, self.theme, language=self.words.language)

    def send(self, *contents: Content) -> Replies:
        """Sends messages to this chat. In a group, the answer to a tap names who tapped, having nothing to quote."""
        if contents and self.chat.is_group and isinstance(self.event, Pressed):
            signed = lines(contents[0].text, self.words("picker.asked-by", name=self.sender.name))
            contents = (replace(contents[0], text=signed), *contents[1:])
        return [Send(self.chat, content, self.quoted) for content in contents]

    def say(self, text: str, keyboard: Keyboard = (), scene: Scene | None = None) -> Replies:
        """Sends one message to this chat."""
        return self.send(self.content(text, keyboard, scene))

    def redraw(self, content: Content) -> Replies:
        """Changes the message whose button was pressed. If the person typed, say, "undo", it sends a new one."""
        return (
            [Edit(self.chat, self.event.message_id, content)] if isinstance(self.event, Pressed) else self.send(content)
        )

    def button(self, key: str, payload: Payload, *, is_main: bool = False, **values: object) -> Button:
        """A button that is labelled with this sentence."""
        return self.labelled(plain(self.words(key, **values)), payload, is_main=is_main)

    def labelled(self, label: str, payload: Payload, *, is_main: bool = False) -> Button:
        """A button with this very label."""
        return Button(label, self.data(payload), is_main=is_main)

    def option(self, label: str, payload: Payload, *, is_chosen: bool) -> Button:
        """A button for one of several choices, with a tick if it is the chosen one."""
        return self.labelled(f"✓ {label}" if is_chosen else label, payload)

    def data(self, payload: Payload) -> str:
        """What a button carries. A question that is too long for it is stored, which a failing database refuses."""
        return pack(payload, lambda code: self.store.questions.put(code, self.sender.id))
