"""A message split into its command and the words after it."""

import re
from dataclasses import dataclass
from itertools import dropwhile

from bot.reading.folding import fold, is_invisible
from bot.reading.vocabulary import LATIN_KEYS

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
# Telegram makes every bot's name end so, which tells it from a person's.
_BOT = r"@(\w{1,29}bot)\b"
_BOT_FIRST = re.compile(rf"{_BOT}[,:]?\s*", re.IGNORECASE)
_BOT_AMONG_WORDS = re.compile(rf"(?<!\w){_BOT}", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:(?:please|find|show|me|the|shortest|knight['’]?s?|знайди|покажи|найкоротший|найди|кратчайший)\s+)*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TypedCommand:
    name: str
    """In lower case, without the slash."""
    addressee: str | None
    """The bot named after @, as typed: on the command, before it or among its words."""
    words: str


def split_command(text: str) -> TypedCommand | None:
    """The command that the text begins with, if any."""
    text = _from_first_visible(text)
    named = _BOT_FIRST.match(text)
    match = _COMMAND.match(text, named.end() if named else 0)
    if not match:
        return None
    addressee, words = match["addressee"] or (named and named[1]), text[match.end() :]
    if not addressee and (named := _BOT_AMONG_WORDS.search(words)):
        addressee, words = named[1], words[: named.start()] + words[named.end() :]
    return TypedCommand(fold(match["name"]).strip().lower(), addressee, _from_first_visible(words).rstrip())


def slashed(text: str) -> str:
    """The text as a command, less the words that lead up to one: "find the shortest path a5 c7"."""
    return "/" + _LEAD_IN.sub("", _from_first_visible(text), count=1)


def in_latin_layout(text: str) -> str:
    """What the same keys give in the Latin layout: "/path A5 C7" for ".зфер ф5 с7". The / key types a dot."""
    keys = text.strip().lstrip("./").lower().translate(LATIN_KEYS)
    return "/" + re.sub(r"\b[a-z][0-9]+\b", lambda square: square[0].upper(), keys)


def _from_first_visible(text: str) -> str:
    return "".join(dropwhile(is_invisible, text))
