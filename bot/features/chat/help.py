"""/start, which also follows start links, and /help."""

from dataclasses import replace

from bot.core.buttons import in_rows, keyboard
from bot.core.events import Joined
from bot.core.handlers import Command, Listener, Menu, Tap, listed_commands
from bot.core.needs import Pause
from bot.core.payloads import Payload, require
from bot.core.replies import Content, Later, Replies, Send
from bot.core.request import Context, Request
from bot.dialogue.chatter import back_to_board
from bot.dialogue.commands import WordsCommand
from bot.dialogue.start_buttons import follow_link, start_keyboard
from bot.reading import read_no_words
from bot.wording import Words, lines, paragraphs

PAGES = ("main", "boards", "learn", "club", "chat")
WAIT_FOR_AN_UPGRADE = 3
"""Seconds. A group's upgrade looks like joining a new group, and the news that it was an upgrade may come second."""


class ShowPage(Payload, verb="help"):
    page: str


@WordsCommand("start", page="chat", menu=Menu.NONE)
def start(request: Request, payload: str) -> Replies:
    words, is_group = request.words, request.chat.is_group
    if is_group and payload and request.store.chats.choices(request.chat.id).is_greeted:
        return []  # It comes from the link that added the bot, which has just said hello.
    if (replies := follow_link(request, payload)) is not None:
        return replies
    note = words("problem.unknown-link") if payload and not is_group else ""
    welcome = words("help.welcome", bot=f"@{request.username}" if is_group else "")
    return request.say(paragraphs(note, welcome), start_keyboard(request))


@Listener(Joined)
def greet(context: Context, event: Joined) -> Replies:
    """Greets a new group, and says to name the bot in commands, since privacy mode may hold back the rest."""
    chosen = context.store.chats.choices(event.chat.id)
    if chosen.is_greeted:
        return []
    context.store.chats.choose(event.chat.id, "greeted", True)
    greeting = Content(Words(chosen.language or event.language)("help.greeting", bot=context.username))

    def unless_upgraded() -> Replies:
        for second in range(WAIT_FOR_AN_UPGRADE):
            context.fetch(Pause(second))
        return [] if context.store.has_just_moved(event.chat.id) else [Send(event.chat, greeting)]

    return [Later(unless_upgraded)]


@WordsCommand("help", page="chat", menu=Menu.ALL, has_button=True)
def show_help(request: Request, text: str) -> Replies:
    """Shows the first page of help, or the one that lists the command that is named."""
    command = request.features.find(Command, text.lower().removeprefix("/"))
    if command is None:
        read_no_words(text)
    page = _page(request, command.page if command else PAGES[0])
    return request.send(replace(page, keyboard=page.keyboard + keyboard(back_to_board(request))))


@Tap(ShowPage, redraws=True)
def press_page(request: Request, payload: ShowPage) -> Replies:
    require(payload.page in PAGES)
    return request.redraw(_page(request, payload.page))


def _page(request: Request, page: str) -> Content:
    """One page of help. The examples of the club and of games must work in a group, wherever they are read."""
    for_a_group = replace(request.words, in_private=False)
    words = for_a_group if page == "club" else request.words
    rows = [
        (for_a_group if command.is_game else words)(
            "help.row", example=command.usage, purpose=words(f"command.{command.name}")
        )
        for command in listed_commands(request.features)
        if command.page == page
    ]
    others = [request.button(f"help.{other}-title", ShowPage(other)) for other in PAGES if other != page]
    title = words("help.title", title=words(f"help.{page}-title"))
    return request.content(paragraphs(title, lines(*rows), words(f"help.{page}")), keyboard(*in_rows(others, 2)))
