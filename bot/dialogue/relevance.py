"""Which text is meant for the bot, and how much of it is kept. That is decided before anything is stored."""

from collections.abc import Iterable

from bot.core.feature import Features
from bot.core.handlers import Command, find_on_reply, find_tap
from bot.dialogue.asking import OnAnswer
from bot.dialogue.commands import (
    HostCommand,
    QuestionCommand,
    implied_form,
    retyped_command,
    takes_games,
    takes_squares,
)
from bot.dialogue.engine import OnGame
from bot.domain.questions import Form
from bot.reading import guess_form, has_unknown_words, is_grid, read_level, slashed, split_command
from bot.reading.choices import read_topic
from bot.reading.deadlines import is_deadline_alone, is_time_alone
from bot.reading.fen import UNREADABLE, has_position, position_in
from bot.reading.folding import fold
from bot.reading.guessing import is_follow_up, is_options_alone, is_why
from bot.reading.intents import Intent, read_intent, read_take_back, squares_among_words
from bot.reading.pgn import without_secrets

GLANCE = 300
"""How many characters are looked at to tell squares from chatter. That comes before flood control, so must be quick."""


def identifying_button(features: Features, buttons: Iterable[str]) -> str:
    """The first of a message's buttons and links that identifies its game, prompt or question. Empty if none does."""
    taps = ((data, find_tap(features, data)) for data in buttons)
    return next(
        (
            data
            for data, tap in taps
            if tap and (find_on_reply(features, data) or issubclass(tap.payload, OnGame | OnAnswer))
        ),
        "",
    )


def text_to_keep(
    features: Features, text: str, username: str, replied_button: str | None, *, in_group: bool, replied_text: str = ""
) -> str | None:
    """What to store of a message, or None if the bot is to stay silent. Private chatter is stored without its words.

    `replied_button` is None unless the text is a reply to something that the bot asked, and is then that message's
    `identifying_button`. `replied_text` is a person's message that it replies to, which is kept only if it is the
    squares that a bare command lacks.
    """
    text, replied_text = without_secrets(text), without_secrets(replied_text)
    if not in_group and retyped_command(features, text):
        return text
    if typed := split_command(text):
        if typed.addressee and typed.addressee.casefold() != username.casefold():
            return None
        if (command := features.find(Command, typed.name)) is None:
            name = typed.name if features.find(HostCommand, typed.name) else "unknown"
            return None if in_group else f"/{name}"
        if takes_squares(command) and not typed.words:
            words = earlier.words if (earlier := split_command(replied_text)) else replied_text
            if _has_squares(words) and not has_unknown_words(words):
                return f"/{typed.name} {words}"
        return text
    if in_group:
        return None if replied_button is None else _reply_to_keep(features, text, replied_button)
    return _private_text_to_keep(features, text, username)


def _reply_to_keep(features: Features, text: str, button: str) -> str | None:
    """Of a reply in a group. A move in a game may stand among other words, which are not kept."""
    on_reply, tap = find_on_reply(features, button), find_tap(features, button)
    if tap and issubclass(tap.payload, OnAnswer):
        is_question = is_follow_up(text) or is_why(text) or (has_position(text) and not has_unknown_words(text))
        return text if is_question else None
    is_taken = on_reply and (on_reply.takes_any_reply or (on_reply.takes_time and is_deadline_alone(text)))
    if is_taken or _has_squares(text):
        return text
    return (tap and issubclass(tap.payload, OnGame) and mentioned_squares(text)) or None


def _private_text_to_keep(features: Features, text: str, username: str) -> str:
    address, _, payload = text.strip().removeprefix("https://").partition("?start=")
    if address.casefold() == f"t.me/{username}".casefold():  # A pasted link to this bot is as good as a tapped one.
        return f"/start {payload}"
    if intent := read_intent(text):
        if is_follow_up(text):  # As "back" may be.
            return text
        return intent
    if count := read_take_back(text):
        return f"{Intent.UNDO} {count}"
    if _is_command(features, slashed(text)):
        return slashed(text)
    is_read = any(test(text) for test in (_has_squares, is_options_alone, is_time_alone, is_follow_up, is_why))
    return text if is_read else ""


def offered_position(features: Features, kept: str, replied_text: str, *, has_picture: bool) -> str:
    """The position that a question is to take from the message that it answers, if it has none itself."""
    command = (typed := split_command(kept)) and features.find(Command, typed.name)
    if has_position(kept) or (typed and not (command and takes_games(command))):
        return ""
    if not (isinstance(command, QuestionCommand) or _has_squares(typed.words if typed else kept)):
        return ""
    return position_in(fold(without_secrets(replied_text))) or (UNREADABLE if has_picture else "")


def mentioned_squares(text: str) -> str:
    """The squares among chatter, whose other words are not kept."""
    squares = squares_among_words(text) if len(text) <= GLANCE else ""
    return squares if squares and _has_squares(squares) else ""


def _has_squares(text: str) -> bool:
    return bool(guess_form(text[:GLANCE])) or is_grid(text)


def _is_command(features: Features, text: str) -> bool:
    """Whether a message that had no slash is meant as the command that its first word names."""
    typed = split_command(text)
    command = typed and features.find(Command, typed.name)
    if not typed or not command:
        return False
    choices = [read_level(word) or read_topic(word) for word in typed.words.strip("0123456789 .!").split()]
    if not any(map(str.isalnum, typed.words)) or (command.has_button and choices and all(choices)):
        return True
    # "path a1 c5" is the command /path, but "path a1 b3 c5" is a route to check.
    if implied_form(command) in (Form.PAIR, Form.TOUR):
        return guess_form(typed.words[:GLANCE]) in (Form.PAIR, Form.TOUR)
    return (takes_squares(command) or typed.name == command.name) and _has_squares(typed.words)
