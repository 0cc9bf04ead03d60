"""/settings: a chat's language and board."""

from dataclasses import replace

from bot.core.buttons import Button, Press, StaleButtonError, keyboard, pack
from bot.core.feature import Command, Feature, Reads, Tap
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.reading import read_settings
from bot.wording import LANGUAGES, Words
from renderer import Theme


def settings(request: Request, text: str) -> Replies:
    for setting, value in read_settings(text).items():
        request = _choose(request, setting, value)
    return request.send(_panel(request))


def press_setting(request: Request, press: Press) -> Replies:
    return request.redraw(_panel(_choose(request, press.text(0), press.text(1))))


def _choose(request: Request, setting: str, value: str) -> Request:
    """Returns the request in the language that now holds."""
    if setting == "language" and value in (*LANGUAGES, ""):
        request.store.chats.choose(request.chat.id, "language", value or None)
        return replace(request, words=replace(request.words, language=value or request.sender.language))
    if setting != "theme" or value not in tuple(Theme):
        raise StaleButtonError
    request.store.chats.choose(request.chat.id, "theme", value)
    return request


def _panel(request: Request) -> Content:
    words, chosen = request.words, request.store.chats.choices(request.chat.id)

    def option(label: str, setting: str, value: str, current: str) -> Button:
        return Button(f"✓ {label}" if value == current else label, pack("set", setting, value))

    language = chosen.language or ""
    buttons = keyboard(
        [option(Words(code)("settings.language"), "language", code, language) for code in LANGUAGES],
        [option(words("settings.own-language"), "language", "", language)],
        [option(words(f"settings.{theme}"), "theme", theme, chosen.theme) for theme in Theme],
    )
    return request.content(words("settings.title"), buttons)


def press_language(request: Request, press: Press) -> Replies:
    request = _choose(request, "language", press.text(0))
    return request.redraw(request.content(request.words("help.welcome", bot=""), request.offers()))


FEATURE = Feature(
    (Command("settings", Reads(settings), "chat", "uk dark", "налаштування", for_admins=True),),
    (
        Tap(
            "set", press_setting, for_admins=True, typed_instead="settings.typed-instead", redraws=True
        ),  # setting, value
        Tap("speak", press_language, for_admins=True, redraws=True),  # language
    ),
    offers=Request.languages,
)
