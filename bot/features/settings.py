"""/settings: a chat's language and board."""

from dataclasses import replace

from bot.core.buttons import Button, Press, StaleButtonError, keyboard, pack
from bot.core.feature import Command, Feature, Tap
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.wording import LANGUAGES, Words
from renderer import Theme


def settings(request: Request) -> Replies:
    return request.send(_panel(request))


def press_setting(request: Request, press: Press) -> Replies:
    setting, value = press.text(0), press.text(1)
    if setting == "language" and value in (*LANGUAGES, ""):
        request.store.chats.choose(request.chat.id, "language", value or None)
        request = replace(request, words=Words(value or request.sender.language))
    elif setting == "theme" and value in tuple(Theme):
        request.store.chats.choose(request.chat.id, "theme", value)
    else:
        raise StaleButtonError
    return request.redraw(_panel(request))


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


FEATURE = Feature(
    (Command("settings", settings, "chat", aliases="налаштування", for_admins=True),),
    (Tap("set", press_setting, for_admins=True, redraws=True),),  # setting, value
)
