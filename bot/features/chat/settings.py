"""/settings: a chat's language and theme, and a group's games and time zone."""

from dataclasses import replace

from bot.core.buttons import Button, keyboard
from bot.core.handlers import Menu, Tap, announce
from bot.core.payloads import Payload, require
from bot.core.replies import Content, Replies
from bot.core.request import Request
from bot.dialogue.commands import WordsCommand
from bot.dialogue.group_games import GamesTurnedOff
from bot.dialogue.start_buttons import ChooseLanguage, start_keyboard
from bot.dialogue.zones import OnZone, set_zone, zone_rows
from bot.domain.timetable import local
from bot.reading import read_settings
from bot.wording import LANGUAGES, Words, lines, paragraphs
from bot.wording.zones import zone_name
from renderer import Theme


@WordsCommand("settings", page="chat", menu=Menu.ADMINS, example="uk dark", for_admins=True)
def settings(request: Request, text: str) -> Replies:
    chosen = read_settings(text)
    zone, games = chosen.pop("zone", None), chosen.pop("games", None)
    if games and not request.chat.is_group:
        raise request.refusal("settings.games-for-groups")
    if zone and not request.chat.is_group:
        raise request.refusal("settings.zone-for-groups")
    for setting, value in chosen.items():
        request = _choose(request, setting, value)
    edits = set_zone(request, request.chat.id, zone) if zone else []
    edits += _switch_games(request, is_on=games == "on") if games else []
    return request.send(_panel(request)) + edits


@OnZone("settings", for_admins=True, for_groups=True, anonymous_advice="settings.other-zone")
def take_zone(request: Request, _: str, zone: str) -> Replies:
    edits = set_zone(request, request.chat.id, zone)
    return request.redraw(_panel(request)) + edits


class SwitchGames(Payload, verb="games"):
    is_on: bool


@Tap(SwitchGames, for_admins=True, for_groups=True, anonymous_advice="settings.games-typed", redraws=True)
def press_games(request: Request, payload: SwitchGames) -> Replies:
    endings = _switch_games(request, is_on=payload.is_on)
    return request.redraw(_panel(request)) + endings


def _switch_games(request: Request, *, is_on: bool) -> Replies:
    """Stores the switch. Turning it off ends the games that are running, and returns their last redraws."""
    request.store.chats.choose(request.chat.id, "games", is_on)
    return [] if is_on else announce(request, GamesTurnedOff(request.chat))


class Choose(Payload, verb="set"):
    setting: str
    value: str


@Tap(Choose, for_admins=True, anonymous_advice="settings.typed-instead", redraws=True)
def press_setting(request: Request, payload: Choose) -> Replies:
    return request.redraw(_panel(_choose(request, payload.setting, payload.value)))


def _choose(request: Request, setting: str, value: str) -> Request:
    """Stores one setting, and returns the request in the language that now holds."""
    if setting == "language" and value in (*LANGUAGES, ""):
        request.store.chats.choose(request.chat.id, "language", value)
        return replace(request, words=replace(request.words, language=value or request.sender.language))
    require(setting == "theme" and value in tuple(Theme))
    request.store.chats.choose(request.chat.id, "theme", value)
    return request


def _panel(request: Request) -> Content:
    words, chosen = request.words, request.store.chats.choices(request.chat.id)

    def option(label: str, setting: str, value: str, current: str) -> Button:
        return request.option(label, Choose(setting, value), is_chosen=value == current)

    language = chosen.language or ""
    buttons = keyboard(
        [option(Words(code)("settings.language"), "language", code, language) for code in LANGUAGES],
        [option(words("settings.own-language"), "language", "", language)],
        [option(words(f"settings.{theme}"), "theme", theme, chosen.theme) for theme in Theme],
    )
    if not request.chat.is_group:
        return request.content(words("settings.title"), buttons)
    text = paragraphs(words("settings.title"), lines(_zone_line(request, chosen.zone), words("settings.other-zone")))
    games = [
        request.option(label, SwitchGames(is_on), is_chosen=is_on == chosen.has_games)
        for is_on, label in ((True, words("settings.games-on")), (False, words("settings.games-off")))
    ]
    return request.content(text, buttons + keyboard(games, *zone_rows(request, "settings", current=chosen.zone)))


def _zone_line(request: Request, zone: str | None) -> str:
    """Names the zone, with the time there, by which a wrong one is noticed."""
    if zone is None:
        return request.words("settings.no-zone")
    now = local(request.store.now(), zone)
    return request.words("settings.zone-now", zone=zone_name(request.words, zone), time=f"{now:%H:%M}")


@Tap(ChooseLanguage, for_admins=True, redraws=True)
def press_language(request: Request, payload: ChooseLanguage) -> Replies:
    request = _choose(request, "language", payload.language)
    return request.redraw(request.content(request.words("help.welcome", bot=""), start_keyboard(request)))
