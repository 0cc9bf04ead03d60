"""/start, which also follows start links, and /help."""

from dataclasses import replace

from bot.core import asking
from bot.core.buttons import Press, StaleButtonError, in_rows, keyboard, pack
from bot.core.events import Joined
from bot.core.feature import Command, Feature, Reads, Tap
from bot.core.replies import Content, Replies, Send
from bot.core.request import Context, Request
from bot.reading import read_no_words
from bot.wording import Words, lines, paragraphs

PAGES = ("main", "boards", "learn", "club", "chat")


def start(request: Request, payload: str) -> Replies:
    words, is_group = request.words, request.chat.is_group
    if is_group and payload and request.store.chats.choices(request.chat.id).is_greeted:
        return []  # It comes from the link that added the bot, which has just said hello.
    if (replies := asking.follow_link(request, payload)) is not None:
        return replies
    note = words("problem.unknown-link") if payload and not is_group else ""
    welcome = words("help.welcome", bot=f"@{request.username}" if is_group else "")
    return request.say(paragraphs(note, welcome), request.offers())


def greet(context: Context, event: Joined) -> Replies:
    """With privacy mode on, only a command that names the bot is sure to reach it."""
    chosen = context.store.chats.choices(event.chat.id)
    if chosen.is_greeted:
        return []
    context.store.chats.choose(event.chat.id, "greeted", True)
    return [Send(event.chat, Content(Words(chosen.language or event.language)("help.greeting", bot=context.username)))]


def show_help(request: Request, text: str) -> Replies:
    """With a command's name, opens the page that has it."""
    command = request.features.by_alias.get(text.lower().removeprefix("/"))
    if command is None:
        read_no_words(text)
    return request.send(_page(request, (command and command.page) or PAGES[0]))


def press_page(request: Request, press: Press) -> Replies:
    if press.text(0) not in PAGES:
        raise StaleButtonError
    return request.redraw(_page(request, press.text(0)))


def _page(request: Request, page: str) -> Content:
    """The club's examples are for typing in a group, wherever they are read."""
    words = replace(request.words, in_private=False) if page == "club" else request.words
    rows = [
        words("help.row", example=f"/{name} {command.example}".strip(), purpose=words(f"command.{name}"))
        for name, command in request.features.commands.items()
        if command.page == page
    ]
    others = [request.button(f"help.{other}-title", pack("help", other)) for other in PAGES if other != page]
    title = words("help.title", title=words(f"help.{page}-title"))
    return request.content(paragraphs(title, lines(*rows), words(f"help.{page}")), keyboard(*in_rows(others, 2)))


FEATURE = Feature(
    commands=(
        Command("help", Reads(show_help), None, aliases="допомога довідка"),
        Command("start", Reads(start), None, aliases="старт почати"),
    ),
    buttons=(Tap("help", press_page, redraws=True),),  # page
    hears={Joined: greet},
)
