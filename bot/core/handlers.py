"""The declarations by which a feature answers events. The core enforces their options, so no feature can forget to."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from enum import Flag, auto
from functools import partial
from typing import Any, TypeVar

from bot.core.buttons import Button
from bot.core.events import Delivered, Event, Pressed, Typed, Uploaded
from bot.core.feature import Declaration, Decorator, Features
from bot.core.payloads import (
    ForGroup,
    Link,
    P,
    Payload,
    StaleButtonError,
    split_data,
    unpack,
    unpack_link,
)
from bot.core.replies import Later, Replies
from bot.core.request import Context, RefusalError, Request
from bot.reading import split_command
from bot.reading.intents import Intent
from bot.storage import Store
from bot.wording.words import command_words, table

E = TypeVar("E")


@dataclass(kw_only=True, eq=False)
class Handler(Declaration):
    """The options that commands, buttons and uploads share."""

    for_admins: bool = False
    anonymous_advice: str = ""
    """The key of a sentence that tells an anonymous admin what to type, since a tap does not show they are one."""
    for_groups: bool = False
    for_host: bool = False
    """To anyone else, and in a group, the button is one that no longer works."""
    is_read_only: bool = False
    """It changes nothing that a group keeps, so it need not wait while the group moves to a supergroup."""
    is_heavy: bool = False
    """It may take long, so the person's later events go ahead of it. It must change nothing."""
    is_closing: bool = False
    """It may close what a group answers in private, so it runs between the earlier answers and the later ones."""
    redraws: bool = False
    """It changes the message that was pressed and posts none, so the flood guard allows more of it."""
    is_game: bool = False
    """All that it answers, even a refusal, is paced as a game's."""

    def admit(self, request: Request) -> None:
        """Raises RefusalError if this person may not use it in this chat."""
        if self.for_host and not request.is_host:
            raise request.refusal("problem.stale-button")
        if self.for_groups and not request.chat.is_group:
            raise request.refusal("problem.groups-only")
        if self.for_admins and not request.is_admin(request.chat):
            advice = request.words(self.anonymous_advice or "problem.ask-an-admin")
            raise RefusalError(f"{request.words('problem.admins-only')} {advice}")


class Menu(Flag):
    """Whose menus list a command. It works just as well without being in any."""

    NONE = 0
    PRIVATE = auto()
    MEMBERS = auto()
    """Everyone's in a group, its admins' too."""
    ADMINS = auto()
    ALL = PRIVATE | MEMBERS


@dataclass(eq=False)
class Command(Handler):
    """What the menu and /help know of a command. `bot.dialogue.commands` has the kinds of command."""

    name: str
    _: KW_ONLY
    page: str
    """The page of /help that lists it."""
    menu: Menu
    example: str = ""
    in_private: str = ""
    """The command that is run in its place in a private chat."""
    has_button: bool = False
    """A button may run it."""
    ignores_edits: bool = False
    """In a group, editing the message does not run it again once it has stored an `Effect` for that message."""
    takes_replied_person: bool = False
    """In a group, it is told whose message it was sent in reply to."""

    def names(self) -> Iterable[object]:
        return self.name, *command_words(self.name)

    def kind(self) -> type[Declaration]:
        return Command

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.example}".strip()


@dataclass(eq=False)
class Tap(Handler, Decorator[Callable[[Request, P], Replies]]):
    """Answers the buttons, or the start links, that carry one class of payload."""

    payload: type[P]
    _: KW_ONLY
    intents: tuple[Intent, ...] = ()
    """Typed requests, such as "hint", that press this button if the person's current exercise has it."""

    def __post_init__(self) -> None:
        if not self.payload.verb:
            raise TypeError(f"{self.payload.__name__} has no verb.")
        self.payload.field_types()

    def names(self) -> Iterable[object]:
        return [("link" if issubclass(self.payload, Link) else "button", self.payload.verb)]


@dataclass(eq=False)
class OnReply(Decorator[Callable[[Request, Any, str], Replies | None]]):
    """Answers text that is sent in reply to a message with this payload. Returning None passes the text on."""

    payload: type[Payload]
    _: KW_ONLY
    takes_any_reply: bool = False
    """In a group, such a reply is read even if it holds no squares."""
    takes_time: bool = False
    """In private, it also gets a day or a time that is typed while this button's message asks for one."""

    def names(self) -> Iterable[object]:
        return [self.payload]


@dataclass(eq=False)
class OldButtons(Declaration):
    """Reads buttons that are no longer made as today's: `OldButtons({"gh|{}": "hint|game|{}|1"})`."""

    forms: dict[str, str]

    def names(self) -> Iterable[object]:
        return self.forms


@dataclass(eq=False)
class MessageHandler(Handler, Decorator[Callable[[Request, Any], Replies]]):
    """Answers every typed message, or every uploaded file."""

    event: type[Typed | Uploaded]

    def names(self) -> Iterable[object]:
        return [self.event]


@dataclass(eq=False)
class Listener(Decorator[Callable[[Context, E], Replies]]):
    """Answers an event that nobody typed or tapped, or news that another feature announces."""

    event: type[E]


class Timer(Decorator[Callable[[Context], Iterable[Event]]]):
    """A timed job. Every few seconds, `due` is asked for the events whose time has come."""


class FallbackButton(Decorator[Callable[[Request], Button]]):
    """Gives the button for a private answer that would otherwise be words alone, as most refusals would."""


class Answerers(Decorator[Callable[[Store, int, list[Event]], set[int]]]):
    """Given a group and some private events, says whose of them may be answers that a closing there must wait for."""


def announce(context: Context, event: object) -> Replies:
    """Tells every feature that listens for such an event, and returns what they reply."""
    listeners = [each for each in context.features.all(Listener) if each.event is type(event)]
    return [reply for listener in listeners for reply in listener.answer(context, event)]


def find_tap(features: Features, data: str) -> Tap[Any] | None:
    """Who answers this button's data, or this start link."""
    name = ("button", _upgraded_data(features, data)[0]) if "|" in data else ("link", data.partition("_")[0])
    return features.find(Tap, name)


def find_on_reply(features: Features, data: str) -> OnReply | None:
    """Who answers a reply to the message with this button or link."""
    tap = find_tap(features, data)
    return features.find(OnReply, tap.payload) if tap else None


def listed_commands(features: Features) -> list[Command]:
    """The commands in the order of the menus and of /help, which is that of their sentences."""
    return [command for name in table("en", "command") if (command := features.find(Command, name))]


def read_payload(request: Request, data: str) -> tuple[Tap[Any], Payload]:
    """What a button's data or a start link carries, and who answers it. Raises StaleButtonError if nobody does."""
    if (tap := find_tap(request.features, data)) is None:
        raise StaleButtonError
    if issubclass(tap.payload, Link):
        return tap, unpack_link(tap.payload, data.partition("_")[2])
    return tap, unpack(tap.payload, _upgraded_data(request.features, data)[1], request.store.questions.get)


def press(request: Request, data: str) -> Replies:
    """Answers the button with this data."""
    if "|" not in data:  # A link is followed only by /start, which keeps it to private chats.
        raise StaleButtonError
    tap, payload = read_payload(request, data)
    tap.admit(request)
    answer = partial(tap.answer, request, payload)
    return [Later(answer)] if tap.is_heavy else answer()


def _upgraded_data(features: Features, data: str) -> tuple[str, list[str]]:
    """The verb and fields of a button's data, converted to the current form if an older version made it."""
    verb, fields = split_data(data)
    form = verb + "|{}" * len(fields)
    if old := features.find(OldButtons, form):
        verb, *fields = old.forms[form].format(*fields).split("|")
    return verb, fields


def options_of(features: Features, event: Event) -> Handler:
    """The options that apply to an event, as far as they are known before it is answered."""
    match event:
        case Pressed():
            return ("|" in event.data and find_tap(features, event.data)) or Handler(redraws=True)
        case Typed():
            typed = split_command(event.text)
            return (typed and features.find(Command, typed.name)) or Handler()
        case Uploaded():
            return Handler()
    return Handler(is_closing=not isinstance(event, Delivered))


def group_closed_by(features: Features, event: Event) -> int | None:
    """The group in which an event may close something: its own chat, or the one that its private button names."""
    handler = options_of(features, event)
    if not handler.is_closing:
        return None
    if event.chat.is_group:
        return event.chat.id
    if isinstance(event, Pressed) and isinstance(handler, Tap) and issubclass(handler.payload, ForGroup):
        with suppress(StaleButtonError, ValueError):
            return int(unpack(handler.payload, split_data(event.data)[1], lambda _: None).group)
    return None


def label_of(features: Features, event: Event) -> str:
    """Names the kind of an event for the log, with nothing that a person wrote."""
    handler = options_of(features, event)
    return f"/{handler.name}" if isinstance(handler, Command) else f"event {type(event).__name__}"
