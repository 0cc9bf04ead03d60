"""A message split into its command and the words after it."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from bot.reading.folding import fold, is_invisible

_COMMAND = re.compile(
    r"""[/／]
    (?P<name>\w(?:
        [\w\u0300-\u036f]            # some keyboards send й and ї in two parts
        | [\xad\u200c-\u200f]        # invisible, and not spaces
        | ['’`](?=[яюєїЯЮЄЇ])        # the Ukrainian apostrophe
    )*)
    (?:@(?P<addressee>[A-Za-z0-9_]+))?
    [,:;]?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class TypedCommand:
    name: str
    """In lower case, without the slash."""
    addressee: str | None
    """The bot named after @, as typed."""
    words: str


def split_command(text: str) -> TypedCommand | None:
    """The command that the text begins with, if any."""
    text = _from_first_visible(text)
    match = _COMMAND.match(text)
    if not match:
        return None
    words = _from_first_visible(text[match.end() :]).rstrip()
    return TypedCommand(fold(match["name"]).strip().lower(), match["addressee"], words)


def _from_first_visible(text: str) -> str:
    return "".join(dropwhile(is_invisible, text))
