"""The one table of commands, which feeds the handlers, /help, Telegram's menu and the command line."""

from collections.abc import Callable

from bot.core.buttons import Press, Verb
from bot.core.replies import Replies
from bot.features import (
    bare_text,
    check,
    play,
    preferences,
    privacy,
    puzzles,
    questions,
    routes,
    schedule,
    search,
    solving,
    top,
    wave,
    welcome,
)
from bot.features.request import Asks, Command, Request
from bot.reading import Form

_TABLE = (
    Command("path", Asks(Form.PAIR, 2, routes.path), "A5 C7", "main", ("шлях", "маршрут", "путь")),
    Command("tour", Asks(Form.TOUR, 1, routes.tour), "E4", "main", ("обхід", "обход", "тур")),
    Command("puzzle", puzzles.puzzle, "easy", "main", ("задача",)),
    Command("play", Asks(Form.SQUARE, 0, play.play), "5x5", "main", ("гра", "грати", "игра")),
    Command(
        "check", Asks(Form.ROUTE, 2, check.check), "A5 B3 D4 B5 C7", "learn", ("перевір", "перевірити", "перевірка")
    ),
    Command("collect", Asks(Form.STARS, 2, routes.collect), "E4 C5 D7 G2", "learn", ("збери", "зібрати", "зірки")),
    Command("moves", Asks(Form.SQUARE, 1, wave.moves), "E6", "learn", ("ходи", "ходы")),
    Command("map", Asks(Form.SQUARE, 1, wave.distances), "A5", "learn", ("карта", "мапа", "хвиля")),
    Command("search", Asks(Form.TOUR, 1, search.search), "A1 5x5", "learn", ("пошук", "поиск")),
    Command("top", top.top, "", "club", ("топ", "рейтинг"), for_groups_only=True),
    Command("reveal", puzzles.reveal, "", "club", ("розв'язок", "розвязок", "відповідь")),
    Command("schedule", schedule.schedule, "daily 18:00 Europe/Kyiv", "club", ("розклад",), for_groups_only=True),
    Command("settings", preferences.settings, "", "chat", ("налаштування",)),
    Command("privacy", privacy.privacy, "", "chat", ("приватність",)),
    Command("forget", privacy.forget, "", "chat", ("забудь", "забути")),
    Command("help", welcome.show_help, "", None, ("допомога", "довідка")),
    Command("start", welcome.start, "", None, ("старт", "почати")),
)
COMMANDS = {command.name: command for command in _TABLE}
BY_ANY_NAME = {name: command for command in _TABLE for name in (command.name, *command.aliases)}

PRESSES: dict[Verb, Callable[[Request, Press], Replies]] = {
    Verb.PATH: routes.press_route,
    Verb.TOUR: routes.press_route,
    Verb.COLLECT: routes.press_route,
    Verb.WHY: routes.press_why,
    Verb.MAP: wave.press_map,
    Verb.SEARCH: search.press_search,
    Verb.ASK: questions.press_ask,
    Verb.PICK: questions.press_square,
    Verb.HELP: welcome.press_page,
    Verb.SET: preferences.press_setting,
    Verb.FORGET: privacy.press_forget,
    Verb.ZONE: schedule.press_zone,
    Verb.PUZZLE_MOVE: solving.press_move,
    Verb.PUZZLE_UNDO: solving.press_undo,
    Verb.PUZZLE_HINT: solving.press_hint,
    Verb.GAME_MOVE: play.press_move,
    Verb.GAME_UNDO: play.press_undo,
    Verb.GAME_HINT: play.press_hint,
    Verb.LEAVE: bare_text.press_leave,
}
