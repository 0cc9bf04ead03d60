"""/start, the links that lead to it, and /help."""

from bot.core.buttons import Press, StaleButtonError, Verb
from bot.core.replies import Content, Replies, in_rows, keyboard
from bot.domain.codes import decode
from bot.features import puzzles, solving
from bot.features.questions import ask
from bot.features.request import Request
from bot.reading import Level, Question
from bot.wording import lines, paragraphs
from solver import Board

PAGES = ("main", "boards", "learn", "club", "chat")


def start(request: Request, payload: str) -> Replies:
    kind, _, key = payload.partition("_")
    if kind in ("p", "d", "g", "puzzle") and not request.chat.is_group:
        return _follow_link(request, kind, key)
    if request.chat.is_group:
        offers = [request.link("button.puzzle", "puzzle_easy"), request.link("button.play", "g_")]
    else:
        offers = [
            request.button("button.puzzle", Verb.RUN, "puzzle", Level.EASY),
            request.button("button.play", Verb.RUN, "play", "5x5"),
        ]
    route = request.button("button.route", Verb.RUN, "path", "")
    return request.say(request.words("help.welcome"), keyboard(offers, [route]))


def _follow_link(request: Request, kind: str, key: str) -> Replies:
    """Links stay in old messages, so they are a stored format: see docs/formats.md."""
    if kind == "puzzle":
        return puzzles.puzzle(request, key if key in tuple(Level) else "")
    if kind == "g" and not key:
        return ask(request, "play", Question(Board(5, 5), ()))
    if kind == "g" and (code := request.store.questions.get(key)):
        return ask(request, "play", decode(code)[0])
    if puzzle := request.store.puzzles.with_key(key):
        return solving.begin(request, puzzle) if kind == "p" else puzzles.digest(request, puzzle)
    raise request.refusal("problem.stale-link")


def show_help(request: Request, _: str) -> Replies:
    return request.send(_page(request, PAGES[0]))


def press_page(request: Request, press: Press) -> Replies:
    if press.text(0) not in PAGES:
        raise StaleButtonError
    return request.redraw(_page(request, press.text(0)))


def _page(request: Request, page: str) -> Content:
    words = request.words
    rows = [
        words("help.row", example=f"/{name} {command.example}".strip(), purpose=words(f"command.{name}"))
        for name, command in request.commands.items()
        if command.page == page
    ]
    others = [request.button(f"help.{other}-title", Verb.HELP, other) for other in PAGES if other != page]
    title = words("help.title", title=words(f"help.{page}-title"))
    return request.content(paragraphs(title, lines(*rows), words(f"help.{page}")), keyboard(*in_rows(others, 2)))
