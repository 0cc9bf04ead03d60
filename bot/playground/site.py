"""The playground as a whole: the chat page, what it asks of the server, and the unchanged bot behind it."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tornado.routing import URLSpec
from tornado.web import HTTPError

from bot.domain.people import Person
from bot.playground.server import LocalHandler, serving
from bot.playground.standin import StandIn
from bot.playground.wire import Json, Refusal, bad_request
from bot.playground.world import Chat, User
from bot.settings import Settings
from bot.storage import Store
from bot.transport.service import serve
from bot.wording import LANGUAGES, table
from renderer.lettering import FONT_FILE

BOT_ID = 42
ROLES = ("coach", "first_pupil", "second_pupil", "guest")
SHOWN_MESSAGES = 200
STATE_SECONDS = 25
TOAST_SECONDS = 15
# Not `mimetypes`, which on Windows may call a script plain text.
CONTENT_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; font-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


async def run_playground(port: int, stop: asyncio.Event, ready: Callable[[str], None], lichess_url: str = "") -> None:
    """Run until `stop` is set, calling `ready` with the page's URL once it is served. Raises OSError for a busy port.

    The token is made up and the database is temporary, so the real ones are never touched.
    """
    standin = StandIn(f"{BOT_ID}:{secrets.token_urlsafe(26)}")
    with TemporaryDirectory(prefix="knightbot-") as folder:
        routes, database = page_routes(standin), Path(folder, "club.db")
        coach = next(iter(standin.users.values()))
        with closing(Store(database)) as store:  # The coach is the host, so that /status can be tried.
            store.host.claim(store.host.invite(), Person(coach.id, language=LANGUAGES[0]), store.now())
        async with serving(standin, port, routes) as url:
            ready(url)
            await serve(Settings(standin.token, url, database, lichess_url=lichess_url), stop)


class Club:
    """A coach, two pupils, their group and a guest who is not in it, on a stand-in whose changes can be waited for."""

    def __init__(self, standin: StandIn) -> None:
        self.standin = standin
        self.people = {role: standin.add_user(role) for role in ROLES}
        coach, *pupils, _ = self.people.values()
        self.group = standin.add_group("group", admins=[coach], members=pupils)
        self.speak(LANGUAGES[0])
        standin.add_bot(self.group)
        self.version = 0
        self._changed = asyncio.Event()
        standin.on_change = self._note_change

    def speak(self, language: str) -> None:
        """Switch everyone's Telegram, and their names, to a language."""
        labels = table(language, "page")
        self.group.title = labels["group"]
        for role, user in self.people.items():
            user.language = language
            user.name = self.standin.private_chat(user).title = labels[role]

    async def wait_until(self, condition: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._changed.wait()

    def state(self) -> Json:
        standin = self.standin
        return {
            "version": self.version,
            "bot": standin.me,
            "users": [
                {"id": user.id, "role": role, "admin": user in self.group.admins} for role, user in self.people.items()
            ],
            "group": self.group.id,
            "withheld": sorted(self.group.withheld)[-SHOWN_MESSAGES:],
            "messages": {
                chat.id: [
                    message | {"reaction": chat.reactions.get(message["message_id"])}
                    for message in chat.messages[-SHOWN_MESSAGES:]
                ]
                for chat in standin.chats.values()
            },
            "menus": {
                f"{user.id}/{chat.id}/{language}": standin.menu(user, chat, language)
                for user in self.people.values()
                for chat in (self.group, standin.private_chat(user))
                for language in LANGUAGES
            },
            "descriptions": standin.descriptions,
        }

    def _note_change(self) -> None:
        self.version += 1
        self._changed.set()
        self._changed.clear()


class PageHandler(LocalHandler):
    def initialize(self, club: Club) -> None:
        self.club = club

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Cross-Origin-Resource-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")


class Asset(PageHandler):
    def get(self, name: str | None) -> None:
        name = name or "index.html"
        asset = FONT_FILE if name == "roboto.ttf" else files("bot.playground").joinpath("page").joinpath(name)
        if not asset.is_file():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{CONTENT_TYPES[name.partition('.')[2]]}; charset=utf-8")
        self.write(asset.read_bytes())


class Labels(PageHandler):
    def get(self) -> None:
        self.write({language: table(language, "page") for language in LANGUAGES})


class State(PageHandler):
    """A long poll: it answers once the state is not the version that the page has."""

    async def get(self) -> None:
        await self.finish_with(self._state_after(self.get_argument("version", "")), long_poll=True)

    async def _state_after(self, version: str) -> Json:
        await self.club.wait_until(lambda: str(self.club.version) != version, STATE_SECONDS)
        return self.club.state()


class Attachment(PageHandler):
    def get(self, file_id: str) -> None:
        try:
            file = self.standin.files.get(file_id)
        except Refusal:
            raise HTTPError(404) from None
        # A document is anyone's bytes, so the browser may only save it.
        self.set_header("Content-Type", file.picture_type or "application/octet-stream")
        self.set_header("Cache-Control", "private, max-age=86400, immutable")
        self.write(file.data)


class Action(PageHandler):
    """Something that a person does. It names the user, the chat, the language, and perhaps a message."""

    async def post(self, action: str) -> None:
        user, chat = self._chosen("user", self.standin.users), self._chosen("chat", self.standin.chats)
        self.club.speak(self._chosen("language", {language: language for language in LANGUAGES}))
        messages = {message["message_id"]: message for message in chat.messages}
        text = self.get_argument("text", "")
        if action == "press":
            query_id = self.standin.press(user, chat, self._chosen("message", messages), self._button_data())
            await self.finish_with(self._toast(query_id), long_poll=True)
            return
        if action == "edit":
            self._edit(user, chat, self._chosen("message", messages), text)
        else:
            self._send(
                user, chat, self._chosen("message", messages) if self.get_argument("message", "") else None, text
            )
        self.write({})

    def _chosen(self, name: str, choices: dict[Any, Any]) -> Any:
        wanted = self.get_argument(name, "")
        for key, choice in choices.items():
            if str(key) == wanted:
                return choice
        raise bad_request(f"{name} not found")

    def _button_data(self) -> str:
        """Untouched, which `get_argument` would not leave it."""
        return self.decode_argument(self.request.arguments.get("data", [b""])[-1])

    def _send(self, user: User, chat: Chat, reply_to: Json | None, text: str) -> None:
        if chat is self.club.group and user is self.club.people["guest"]:
            raise bad_request(table(user.language or LANGUAGES[0], "page")["not_in_group"])
        if upload := self.uploads().get("file"):
            self.standin.upload(user, chat, *upload, reply_to=reply_to, caption=text)
        else:
            self.standin.say(user, chat, text, reply_to=reply_to)

    def _edit(self, user: User, chat: Chat, message: Json, text: str) -> None:
        if message["from"]["id"] != user.id or "text" not in message:
            raise bad_request("message can't be edited")
        self.standin.edit(chat, message, text)

    async def _toast(self, query_id: str) -> Json:
        await self.club.wait_until(lambda: query_id in self.standin.toasts, TOAST_SECONDS)
        return self.standin.toasts.get(query_id, {})


def page_routes(standin: StandIn) -> list[URLSpec]:
    """Gather a club on the stand-in, and return the routes of the page that shows it."""
    handlers = {
        rf"/([a-z]+\.(?:{'|'.join(CONTENT_TYPES)}))?": Asset,
        r"/page/labels": Labels,
        r"/page/state": State,
        r"/page/files/([\w-]+)": Attachment,
        r"/page/(send|edit|press)": Action,
    }
    club = Club(standin)
    return [URLSpec(pattern, handler, {"club": club}) for pattern, handler in handlers.items()]
