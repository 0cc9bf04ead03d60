"""The sentences of one language, from locales/<language>/*.toml.

A sentence is Telegram HTML with {named} gaps. One that depends on a number is a table of the language's plural
forms, chosen by `count`. Whatever fills a gap is escaped, so users' text stays text. The gaps in
`_PEOPLES_GAP` hold people's names and what they typed, which are also kept from becoming links: see `inert`.

An example is a command in <code>, and is always written with the Latin name. A command outside <code> is there to be
tapped, which Telegram allows only in Latin.
"""

import html
import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from babel import Locale
from babel.dates import format_datetime, format_timedelta
from babel.numbers import get_group_symbol

from bot.catalogue import LANGUAGES, catalogue
from bot.domain.questions import Phrase

_EXAMPLE = re.compile(r"(?<=<code>)/[^<]+")
_PEOPLES_GAP = re.compile(r"\{(names?|before|text|first|second|meant)\}")
_WORD = re.compile(r"[^\s,]+")
_LIVE = re.compile(r"[/@$]|\.\S|#(?![0-9]+$)|\+[0-9]|[0-9]{7}")
"""A sign by which Telegram may take a word for a command, mention, link, tag or phone number."""


def table(language: str, name: str) -> dict[str, str]:
    """One table of sentences, with their gaps unfilled."""
    return catalogue(language)[name]


def command_words(name: str) -> list[str]:
    """Every word by which a command can be typed, in any language."""
    return [word for language in LANGUAGES for word in table(language, "command-words").get(name, "").split()]


def language_of_command(word: str) -> str | None:
    """The language that has this word for a command."""
    return next((each for each in LANGUAGES if word in " ".join(table(each, "command-words").values()).split()), None)


@cache
def locale(language: str) -> Locale:
    return Locale(language)


@dataclass(frozen=True)
class Words:
    """Call it with a key such as "route.path" to get that sentence."""

    language: str
    in_private: bool = False
    """Examples use the language's own commands. In a group, Telegram may keep those from the bot."""

    def __call__(self, key: str, /, **values: object) -> str:
        section, name = key.split(".")
        sentence = catalogue(self.language)[section][name]
        if isinstance(sentence, dict):
            count = values["count"]
            assert isinstance(count, int)
            sentence = sentence[locale(self.language).plural_form(count)]
        fillings = {gap: self._filling(value) for gap, value in values.items()}
        parts = _PEOPLES_GAP.split(sentence)  # These are filled in apart, so that none is translated as an example.
        parts[::2] = [_EXAMPLE.sub(self._translated, part.format_map(fillings)) for part in parts[::2]]
        for place in range(1, len(parts), 2):
            as_text = escape if parts[place - 1].endswith("<code>") else inert
            parts[place] = as_text(str(values[parts[place]]))
        return "".join(parts)

    def phrase(self, phrase: Phrase) -> str:
        return self(phrase.key, **phrase.gaps)

    def _translated(self, example: re.Match[str]) -> str:
        """An example with its words in this language."""
        typed = table(self.language, "typed")
        command, *words = re.findall(r"[0-9]+ (?:easy|medium)\b|[^ ]+", example[0])
        if self.in_private and (own := table(self.language, "command-words").get(command[1:])):
            command = f"/{own.split()[0]}"
        return " ".join([command, *(typed.get(word, word) for word in words)])

    def _filling(self, value: object) -> str:
        if isinstance(value, Phrase):
            return self.phrase(value)
        if isinstance(value, int) and value >= 10_000:  # Babel's format_decimal fails on a huge number.
            return f"{value:,}".replace(",", get_group_symbol(locale(self.language)))
        return escape(str(value))

    def moves(self, count: int) -> str:
        return self("count.moves", count=count)

    def moment(self, moment: datetime) -> str:
        return format_datetime(moment, "EEEE, d MMMM, HH:mm", locale=locale(self.language))

    def period(self, seconds: float) -> str:
        """A length of time in its largest unit, such as "3 days"."""
        return format_timedelta(round(seconds), threshold=0.98, locale=locale(self.language))

    def ago(self, seconds: float) -> str:
        past = -max(round(seconds), 1)
        return format_timedelta(past, threshold=0.98, add_direction=True, locale=locale(self.language))

    def squares(self, count: int) -> str:
        return self("count.squares", count=count)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def inert(text: str) -> str:
    """Escapes what a person wrote, and puts in <code> each word that Telegram would otherwise make tappable."""
    return _WORD.sub(lambda word: f"<code>{word[0]}</code>" if _LIVE.search(word[0]) else word[0], escape(text))


def plain(markup: str) -> str:
    """The text as its reader sees it, without the tags."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def length(markup: str) -> int:
    """The length that Telegram holds against its limits."""
    return len(plain(markup).encode("utf-16-le")) // 2


def lines(*parts: str) -> str:
    """The parts that are not empty, one under another."""
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(filter(None, parts))
