"""The kinds of command, by how each reads the words after it. `asking` runs them."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from bot.core.feature import Decorator, Features
from bot.core.handlers import Command
from bot.core.payloads import Payload
from bot.core.replies import Replies
from bot.core.request import Request
from bot.domain.questions import Form, Question
from bot.reading import read_question, split_command
from bot.reading.commands import in_latin_layout
from bot.wording.words import command_words


class BareCommand(Command, Decorator[Callable[[Request], Replies]]):
    """A command that takes no words."""


@dataclass(eq=False)
class WordsCommand(Command, Decorator[Callable[[Request, str], Replies]]):
    """A command that reads its own words. It may raise Mistake."""

    _: KW_ONLY
    may_take_squares: bool = False
    takes_studies: bool = False
    """It takes all the chapters of a study, and does not ask which."""


@dataclass(eq=False)
class QuestionCommand(Command, Decorator[Callable[[Request, Question], Replies]]):
    """A command whose words are a question about a board. It is answered once the question has enough squares."""

    form: Form
    _: KW_ONLY
    fewest_squares: int
    guard: Callable[[Request, Question], None] | None = None
    """Raises RefusalError if the answer would give an open puzzle away. See `spoilers`."""
    explain: Callable[[Request, Question], Replies] | None = None
    """Answers "why?" in reply to its answer."""
    is_implied: bool = False
    """Squares of this form that come with no command are a question for this one."""
    takes_warnsdorff: bool = False
    """It can be asked to go by Warnsdorff's rule."""
    takes_via: bool = False
    takes_patterns: bool = False
    """It can be asked for a symmetric tour, a magic one, or another."""
    prefers_exchanges: bool = False
    """It counts exchanges in a position with both kings, unless it is told to be strict."""

    def read(self, text: str, earlier: str = "") -> Question:
        """The question that these words ask, after any earlier ones. Raises Mistake."""
        return read_question(
            text,
            self.form,
            earlier,
            prefers_exchanges=self.prefers_exchanges,
            takes_via=self.takes_via,
            takes_patterns=self.takes_patterns,
        )

    def names(self) -> Iterable[object]:
        return *super().names(), *([self.form] if self.is_implied else [])


@dataclass(eq=False)
class HostCommand(Decorator[Callable[[Request], Replies]]):
    """A command for the host's private chat. It is no `Command`, so everywhere else it is simply unknown."""

    name: str

    def names(self) -> Iterable[object]:
        return self.name, *command_words(self.name)


class Run(Payload, verb="run"):
    """Runs a command that has `has_button`."""

    command: str
    words: str = ""


def implied_command(features: Features, form: Form) -> QuestionCommand:
    """The command that answers squares of this form when none is named."""
    command = features.find(QuestionCommand, form)
    assert command, f"No command is implied by {form}."
    return command


def implied_form(command: Command | None) -> Form | None:
    """The form of squares that goes to this command when no command is typed, or None if none does."""
    return command.form if isinstance(command, QuestionCommand) and command.is_implied else None


def retyped_command(features: Features, text: str) -> str | None:
    """What was meant, if the text begins with a command's name that was typed in the Cyrillic keyboard layout."""
    first = "".join(text.split(maxsplit=1)[:1])
    typed = None if first.isascii() else split_command(in_latin_layout(first))
    is_known = typed and typed.name not in first.lower() and features.find(Command, typed.name)
    return in_latin_layout(text) if is_known else None


def takes_squares(command: Command) -> bool:
    return isinstance(command, QuestionCommand) or (isinstance(command, WordsCommand) and command.may_take_squares)


def takes_studies(command: Command | None) -> bool:
    return isinstance(command, WordsCommand) and command.takes_studies


def takes_games(command: Command) -> bool:
    """Whether its position may come from a played game, by way of buttons."""
    return takes_squares(command) and not command.is_closing


def example_line(request: Request, command: Command) -> str:
    """The line "For example: /path A5 C7"."""
    return request.words("problem.example", example=command.usage)
