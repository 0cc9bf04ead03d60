"""How a feature declares itself. The core enforces what is declared, so no feature can forget to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from bot.core.buttons import Button, Keyboard, Press, unpack, unpack_link
from bot.core.events import Event, Posted, Pressed, Typed, Uploaded
from bot.core.replies import Replies
from bot.domain.questions import Form, Question
from bot.domain.tasks import Progress
from bot.reading import split_command
from bot.storage import Store
from bot.storage.conversations import BoardId
from bot.wording.tasks import reminder

if TYPE_CHECKING:
    from bot.core.playing import Play
    from bot.core.request import Context, Request


class Spoils(Enum):
    """How an answer could give an open puzzle away."""

    ROUTE = auto()
    EVERY_ROUTE = auto()
    VERDICT = auto()


@dataclass(frozen=True, kw_only=True)
class Rules:
    for_admins: bool = False
    typed_instead: str = ""
    """The sentence for an anonymous admin, whose taps Telegram does not vouch for."""
    for_groups: bool = False
    is_heavy: bool = False
    """It may take long, and changes nothing."""
    spoils: Spoils | None = None
    is_once: bool = False
    """In a group, an edit of the message does not do it a second time."""
    closes: bool = False
    """It closes a puzzle: after all that was sent before it, in any chat, and before all that was sent after."""
    redraws: bool = False
    """It changes the message that was pressed, and posts none."""


@dataclass(frozen=True)
class Asks:
    """How to answer a command whose words are a question about a board."""

    form: Form
    squares: int
    """The fewest that it needs."""
    answer: "Callable[[Request, Question], Replies]"


@dataclass(frozen=True)
class Reads:
    """How to answer a command that reads its own words."""

    answer: "Callable[[Request, str], Replies]"


@dataclass(frozen=True)
class Command(Rules):
    name: str
    answer: "Asks | Reads | Callable[[Request], Replies]"
    """A bare function takes no words."""
    page: str | None
    """The page of /help that lists it."""
    example: str = ""
    aliases: str = ""
    has_button: bool = False
    """A button may run it."""
    reads_squares: bool = False
    """Its own words may be a question about a board."""
    in_private: str = ""
    """The command that stands in for it outside a group."""

    @property
    def takes_squares(self) -> bool:
        return self.reads_squares or isinstance(self.answer, Asks)


@dataclass(frozen=True)
class Tap(Rules):
    """A button, or a start link."""

    verb: str
    answer: "Callable[[Request, Press], Replies]"
    on_reply: "Callable[[Request, Press, str], Replies | None] | None" = None
    """Answers text that is sent in reply to a message with this button. None passes it on."""
    takes_words: bool = False
    """Such a reply need not be squares."""
    names_board: bool = False
    """Its first fields are a board's kind and id, and a reply to its message is a move there."""


@dataclass(frozen=True)
class Upload(Rules):
    answer: "Callable[[Request, Uploaded], Replies]"


class BoardKind(ABC):
    """Boards that stay open for a person's moves. `bot.core.playing` runs them all."""

    name: str
    """Stands on buttons, and names the table of sentences with `was-solved` and `was-left`."""

    @abstractmethod
    def load(self, request: "Request", board_id: int) -> Progress | None:
        """None unless the board is this person's to play."""

    @abstractmethod
    def save(self, play: "Play") -> Replies:
        """Returns what others are to be told."""

    @abstractmethod
    def heading(self, play: "Play", *, is_fresh: bool) -> str:
        """Says which board it is. Only a fresh one has room for its rules."""

    @abstractmethod
    def finale(self, play: "Play") -> tuple[str, Keyboard]:
        """The words and buttons under a solved board."""

    def reminder(self, play: "Play") -> str:
        """Says which board it is, away from its picture."""
        return reminder(play.request.words, play.task)

    def following(self, play: "Play") -> BoardId | None:
        """The board that a move may be meant for, once this one is solved."""
        return None

    def extras(self, play: "Play") -> list[Button]:
        """Its own buttons, beside Leave."""
        return []


@dataclass(frozen=True)
class Feature:
    commands: tuple[Command, ...] = ()
    buttons: tuple[Tap, ...] = ()
    links: tuple[Tap, ...] = ()
    upload: Upload | None = None
    board: BoardKind | None = None
    offers: "Callable[[Request], list[Button]] | None" = None
    """Its buttons for someone who does not know what to do."""
    due: Callable[[Store], Iterable[Event]] | None = None
    """Its timed jobs: the events whose time has come."""
    hears: "Mapping[type, Callable[[Context, Any], Replies]]" = field(default_factory=dict)
    """Its answers to events that nobody typed or tapped."""
    can_score: bool = True
    """If not, its answers in a group need not wait while a puzzle is being closed."""


class Features:
    """All the declarations, by the names that they answer to."""

    def __init__(self, *features: Feature) -> None:
        self.all = features
        self.commands = {command.name: command for feature in features for command in feature.commands}
        self.by_alias = {name: each for each in self.commands.values() for name in (each.name, *each.aliases.split())}
        self.buttons = {tap.verb: tap for feature in features for tap in feature.buttons}
        self.links = {tap.verb: tap for feature in features for tap in feature.links}
        self.boards = {feature.board.name: feature.board for feature in features if feature.board}
        self.unscored: set[Rules] = {
            rules for each in features if not each.can_score for rules in (*each.commands, *each.buttons)
        }
        self.upload = next(feature.upload for feature in features if feature.upload)

    def tap(self, data: str) -> tuple[Tap | None, Press]:
        """What a button's data, or a start link, stands for."""
        taps, press = (self.buttons, unpack(data)) if "|" in data else (self.links, unpack_link(data))
        return taps.get(press.verb), press

    def rules(self, event: Event) -> Rules:
        match event:
            case Pressed():
                return self.buttons.get(unpack(event.data).verb, Rules(redraws=True))
            case Typed():
                command = split_command(event.text)
                return self.by_alias.get(command.name, Rules()) if command else Rules()
            case Uploaded():
                return self.upload
            case _:
                return Rules(closes=not isinstance(event, Posted))

    def label(self, event: Event) -> str:
        """What kind of event it is, for the log. Nothing that a person wrote."""
        rules = self.rules(event)
        return f"/{rules.name}" if isinstance(rules, Command) else f"event {type(event).__name__}"
