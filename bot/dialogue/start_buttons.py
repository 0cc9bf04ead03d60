"""The buttons that are offered to someone who does not know what to do, and the start links behind them."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.buttons import Button, Keyboard, in_rows, keyboard
from bot.core.feature import Decorator
from bot.core.handlers import Tap, find_tap, read_payload
from bot.core.payloads import Link, Payload, StaleButtonError, pack_link
from bot.core.replies import Replies
from bot.core.request import Request
from bot.wording import LANGUAGES, Words


class StartButtons(Decorator[Callable[[Request], list[Button]]]):
    """A feature's buttons for someone who does not know what to do."""


class FollowLink(Payload, verb="go"):
    link: str


class ChooseLanguage(Payload, verb="speak"):
    language: str


def start_keyboard(request: Request) -> Keyboard:
    """Every feature's buttons: the main one first, then single buttons three to a row, then whole rows."""
    rows = [each.answer(request) for each in request.features.all(StartButtons)]
    singles = [row[0] for row in rows if len(row) == 1 and not row[0].is_main]
    first = [row for row in rows if row and row[0].is_main]
    return keyboard(*first, *in_rows(singles, 3), *(row for row in rows if len(row) > 1))


@StartButtons()
def language_buttons(request: Request) -> list[Button]:
    """A choice of languages for someone whose Telegram is in none of ours. Others get no buttons."""
    is_unsure = request.sender.is_language_guessed and not request.store.chats.choices(request.chat.id).language
    languages = LANGUAGES if is_unsure and not request.chat.is_group else ()
    return [request.labelled(Words(code)("settings.language"), ChooseLanguage(code)) for code in languages]


def link_button(request: Request, key: str, link: Link, *, is_main: bool = False, **values: object) -> Button:
    """A button that follows a start link: in private at once, and from a group by opening the private chat."""
    if request.chat.is_group:
        return replace(request.link(request.words(key, **values), link), is_main=is_main)
    return request.button(key, FollowLink(pack_link(link)), is_main=is_main, **values)


def follow_link(request: Request, text: str) -> Replies | None:
    """Answers the start link. Returns None in a group, or if no feature has an answer to it."""
    if request.chat.is_group or "|" in text or find_tap(request.features, text) is None:
        return None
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
