"""Which text is meant for the bot. It is decided before anything is stored."""

from bot.core.events import Event, Typed
from bot.features.bare_text import implied_command
from bot.features.commands import BY_ANY_NAME, COMMANDS
from bot.features.schedule import is_zone_question
from bot.reading import split_command


def text_to_answer(text: str, username: str, about: str | None, *, in_group: bool) -> str | None:
    """The text to keep, or None for silence. Private chatter gets a pointer to /help, but its words are not kept.

    `about` is None unless the text is a reply to something that the bot asked.
    """
    if command := split_command(text):
        if command.addressee and command.addressee.casefold() != username.casefold():
            return None
        return text if command.name in BY_ANY_NAME else None if in_group else "/unknown"
    if in_group:
        return text if about is not None and (implied_command(text) or is_zone_question(about)) else None
    if (command := split_command(f"/{text.lstrip()}")) and command.name in COMMANDS and implied_command(command.words):
        return f"/{text.lstrip()}"  # Only the slash is missing.
    return text if implied_command(text) else ""


def label(event: Event) -> str:
    """What kind of event it is, for the log. Nothing that a person wrote."""
    if isinstance(event, Typed) and (command := split_command(event.text)) and command.name in BY_ANY_NAME:
        return f"/{BY_ANY_NAME[command.name].name}"
    return f"event {type(event).__name__}"
