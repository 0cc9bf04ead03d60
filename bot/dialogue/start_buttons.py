"""The buttons that are offered to someone who does not know what to do, and the start links behind them."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.buttons import Button, Keyboard, in_rows, keyboard
from bot.core.feature import Decorator
from bot.core.handlers import Tap, find_tap, read_payload
from bot.core.payloads import Link, Payload, StaleButtonError, pack_link
from bot.core.replies import Replies
from bot.core.request import Request
from bot.storage import optional
from bot.wording import LANGUAGES, Words


class StartButtons(Decorator[Callable[[Request], list[Button]]]):
    """A feature's buttons for someone who does not know what to do."""


class FollowLink(Payload, verb="go"):
    link: str


class ChooseLanguage(Payload, verb="speak"):
    language: str


def start_keyboard(request: Request) -> Keyboard:
    """Every feature's buttons: the main one first, then single ones three to a row, whole rows and the language."""
    rows = [each.answer(request) for each in request.features.all(StartButtons)]
    singles = [row[0] for row in rows if len(row) == 1 and not row[0].is_main]
    first = [row for row in rows if row and row[0].is_main]
    return keyboard(*first, *in_rows(singles, 3), *(row for row in rows if len(row) > 1), language_buttons(request))


def language_buttons(request: Request) -> list[Button]:
    """In private, a button for the other language."""
    others = [code for code in LANGUAGES if code != request.words.language and not request.chat.is_group]
    return [request.labelled(Words(code)("settings.language"), ChooseLanguage(code)) for code in others]


def lacks_language(request: Request) -> bool:
    """Whether the sender's Telegram is in none of our languages, and this chat has chosen none."""
    return request.sender.is_language_guessed and request.store.chats.choices(request.chat.id).language is None


def in_club_language(request: Request, language: str) -> Request:
    """Gives someone who lacks a language that of the group whose link they follow, until they choose another."""
    with optional():
        if language != request.words.language and lacks_language(request):
            request = replace(request, words=replace(request.words, language=language))
            request.store.chats.choose(request.chat.id, "language", language)
    return request


def link_button(request: Request, key: str, link: Link, *, is_main: bool = False, **values: object) -> Button:
    """A button that follows a start link: in private at once, and from a group by opening the private chat."""
    if request.chat.is_group:
        button = request.link(request.words(key, **values), link, prefix=f"{request.words.language}-")
        return replace(button, is_main=is_main)
    return request.button(key, FollowLink(pack_link(link)), is_main=is_main, **values)


def follow_link(request: Request, text: str) -> Replies | None:
    """Answers the start link. Returns None in a group, or if no feature has an answer to it."""
    language = next((code for code in LANGUAGES if text.startswith(f"{code}-")), request.words.language)
    text = text.removeprefix(f"{language}-")
    if request.chat.is_group or "|" in text or find_tap(request.features, text) is None:
        return None
    request = in_club_language(request, language)
    try:
        tap, link = read_payload(request, text)
    except StaleButtonError:
        raise request.refusal("problem.stale-link") from None
    tap.admit(request)
    return tap.answer(request, link) or None


@Tap(FollowLink)
def _press_link(request: Request, payload: FollowLink) -> Replies:
    if (replies := follow_link(request, payload.link)) is None:
        raise StaleButtonError
    return replies
