"""Which text is meant for the bot, and how much of it is kept. That is decided before anything is stored."""

from collections.abc import Iterable

from bot.core.conversation import IMPLIED
from bot.core.feature import Features
from bot.domain.questions import Form
from bot.reading import guess_form, has_unknown_words, is_grid, read_level, slashed, split_command
from bot.reading.wishes import read_wish, squares_among_words

GLANCE = 300
"""Characters that tell squares from chatter. That is done before any flood control, so it must be quick."""


def telling_button(features: Features, buttons: Iterable[str]) -> str:
    """Of a quoted message's buttons and links, one that tells what the message asks."""
    return next((data for data in buttons if (tap := features.tap(data)[0]) and (tap.on_reply or tap.names_board)), "")


def text_to_keep(
    features: Features, text: str, username: str, about: str | None, *, in_group: bool, quoted: str = ""
) -> str | None:
    """Decided before anything is stored. None is silence. Private chatter is answered, but its words are not kept.

    `about` is None unless the text is a reply to something that the bot asked. `quoted` is a person's message that
    it replies to, which is kept only if it is the squares that a bare command lacks.
    """
    if typed := split_command(text):
        if typed.addressee and typed.addressee.casefold() != username.casefold():
            return None
        if (command := features.by_alias.get(typed.name)) is None:
            return None if in_group else "/unknown"
        if command.takes_squares and not typed.words:
            words = earlier.words if (earlier := split_command(quoted)) else quoted
            if _has_squares(words) and not has_unknown_words(words):
                return f"/{command.name} {words}"
        return text
    if in_group:
        tap = features.tap(about)[0] if about else None
        return text if about is not None and ((tap and tap.takes_words) or _has_squares(text)) else None
    if wish := read_wish(text):
        return wish
    if _is_command(features, slashed(text)):
        return slashed(text)
    return text if _has_squares(text) else ""


def mentioned_squares(text: str) -> str:
    """Of chatter that is not kept, the squares."""
    squares = squares_among_words(text) if len(text) <= GLANCE else ""
    return squares if squares and _has_squares(squares) else ""


def _has_squares(text: str) -> bool:
    return bool(guess_form(text[:GLANCE])) or is_grid(text)


def _is_command(features: Features, text: str) -> bool:
    """Whether the first word is meant as one. Before a whole route, "path" or "tour" only says what that is."""
    typed = split_command(text)
    command = typed and features.by_alias.get(typed.name)
    if typed and command and not any(map(str.isalnum, typed.words)):
        return True
    if typed and command and command.has_button and read_level(typed.words.strip("0123456789 ")):
        return True
    if not typed or not command or not (command.takes_squares or typed.name == command.name):
        return False
    if command.name in (IMPLIED[Form.PAIR], IMPLIED[Form.TOUR]):
        return guess_form(typed.words[:GLANCE]) in (Form.PAIR, Form.TOUR)
    return _has_squares(typed.words)
